/* inlining.c: building a callee's code in place of the call.
 *
 * Its frame exists only in the builder's state and in snapshots. The gain is less the call itself
 * than what the other passes can then see: that a callback is a known closure, that a shape has
 * been checked, that an object never escapes. The cost is code for the host to compile while the
 * script waits, so each unit has an allowance, which calls that are seldom made do not get. */
#include "optimize/builder.h"

/* Sizes are in instructions that have run. */
enum {
    TINY = 8,
    SMALL = 48,
    LARGEST_INLINED = 120,
    DEEPEST_INLINING = 9,
    LONGEST_INLINED_CODE = 800
};

/* A call is inlined only if it is made, for each of the callee's instructions, at least once in so
 * many runs of the unit's busiest instruction. */
enum { RUNS_PER_INSTRUCTION = 25 };

static uint32_t size_of(const Prototype *callee) {
    uint32_t size = 0;
    for (uint32_t offset = 0; offset < callee->code_length; offset++)
        size += callee->profile->feedback[offset].count != 0;
    return size;
}

static bool passes_sunk_object(const Builder *builder, const Call *call) {
    bool passes = sunk_slots(builder, call->callee) || sunk_slots(builder, call->receiver);
    for (uint32_t index = 0; index < call->count; index++)
        passes = passes || sunk_slots(builder, call->arguments[index]);
    return passes;
}

bool may_be_inlined(const Prototype *callee) {
    return callee->profile && !callee->is_top_level && callee->profile->feedback[0].count &&
           callee->code_length <= LONGEST_INLINED_CODE && size_of(callee) <= LARGEST_INLINED;
}

bool should_inline(const Builder *builder, const Call *call, const Prototype *callee) {
    if (!uses_pass(builder, PASS_INLINING) || !may_be_inlined(callee) ||
        builder->frame->depth >= DEEPEST_INLINING || !is_reachable(builder) ||
        !frame_fits(builder, call->place + 1, callee->frame_size))
        return false;
    const uint32_t size = size_of(callee);
    uint32_t copies = 0;
    for (const OpenFrame *frame = builder->frame; frame; frame = frame->caller)
        copies += frame->prototype == callee;
    if (copies > 1 || (copies && size > TINY * 2)) return false;
    if (builder->graph->node_count >
        builder->allowance + (size <= TINY ? builder->allowance / 2 : 0))
        return false;
    const bool saves_allocation = passes_sunk_object(builder, call);
    return size <= (saves_allocation ? LARGEST_INLINED : SMALL) &&
           builder->frequency * RUNS_PER_INSTRUCTION * (saves_allocation ? 3 : 1) >= (float)size;
}

static Ref gather_rest(Builder *builder, const Call *call, uint32_t start) {
    const uint32_t count = call->count > start ? call->count - start : 0;
    const Ref list = sink_object(builder, TYPE_LIST, NULL, count);
    memcpy(sunk_slots(builder, list) + SUNK_PARTS, call->arguments + start, count * sizeof(Ref));
    return list;
}

void inline_call(Builder *builder, const Call *call, Prototype *callee, Ref guard) {
    const Instruction instruction = builder->instruction;
    Feedback *feedback = builder->feedback;
    const float frequency = builder->frequency;
    take_steps(builder, 1);
    OpenFrame frame;
    push_frame(builder, &frame, callee, call->place + 1, call->result);
    frame.guard = guard;
    frame.frequency = frequency / (float)callee->profile->feedback[0].count;
    write_register(builder, -1, call->callee);
    write_register(builder, 0, call->receiver ? call->receiver : value_constant(builder, UNSET));
    for (uint32_t index = 0; index < callee->parameter_count; index++)
        write_register(builder, 1 + (int32_t)index,
                       index < call->count
                           ? call->arguments[index]
                           : value_constant(builder, prototype_omitted(callee, index)));
    if (callee->has_rest)
        write_register(builder, 1 + callee->parameter_count,
                       gather_rest(builder, call, callee->parameter_count));
    build_body(builder);
    pop_frame(builder);
    builder->instruction = instruction;
    builder->feedback = feedback;
    builder->frequency = frequency;
    place_label(builder, &frame.returned);
}
