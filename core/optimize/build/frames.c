/* frames.c: the registers and frames of the builder's state, snapshots of them, and the budget.
 *
 * The state lays frames out as the run loop would, except that it leaves out the promoted variables
 * of top-level code. Those are read and written as the globals that they are. */
#include "optimize/builder.h"
#include "optimize/profile.h"
#include "vm/run/stack.h"

/* Steps are counted exactly, but the budget is looked at only once for this many. */
enum { STEP_CREDIT = 64 };

static Global *promoted_global(const Builder *builder, int32_t number) {
    if (builder->frame->caller || number < 1 || (uint32_t)number > builder->promoted) return NULL;
    return builder->frame->prototype->promotions[number - 1].global;
}

uint32_t register_slot(const Builder *builder, int32_t number) {
    const bool is_shifted = !builder->frame->caller && number > 0;
    return builder->frame->base + (uint32_t)number - (is_shifted ? builder->promoted : 0);
}

uint16_t place_of_slot(const Builder *builder, uint32_t slot) {
    return (uint16_t)(slot > 1 ? slot + builder->promoted : slot);
}

Ref read_register(Builder *builder, int32_t number) {
    Global *global = promoted_global(builder, number);
    if (global) return read_global(builder, global);
    const Ref value = builder->state->slots[register_slot(builder, number)];
    return value ? resolve_sunk(builder, builder->state, value) : value_constant(builder, NIL);
}

void write_register(Builder *builder, int32_t number, Ref value) {
    Global *global = promoted_global(builder, number);
    value = unwrapped(builder, value);
    if (global) write_global(builder, global, value);
    else builder->state->slots[register_slot(builder, number)] = value;
}

Ref read_input(Builder *builder, uint32_t index) {
    const Input *input = &builder->instruction.inputs[index];
    return input->source == NO_REGISTER ? value_constant(builder, input->constant)
                                        : read_register(builder, (int32_t)input->source);
}

void write_result(Builder *builder, Ref value) {
    write_register(builder, (int32_t)builder->instruction.results[0], value);
}

static uint64_t live_registers(const OpenFrame *frame, const Word *pc) {
    const Prototype *prototype = frame->prototype;
    return prototype ? profile_live_registers(prototype->profile, pc) : UINT64_MAX;
}

void forget_dead_registers(const Builder *builder, State *state, const Word *pc) {
    const OpenFrame *frame = builder->frame;
    const uint64_t live = live_registers(frame, pc);
    for (uint32_t index = 0; index < TRACKED_REGISTERS && frame->base + index < frame->top; index++)
        if (!(live >> index & 1)) state->slots[frame->base + index] = 0;
}

uint32_t frame_end(const Builder *builder) {
    return builder->graph->frames[builder->frame->number].size;
}

int32_t discard_register(const Builder *builder) { return (int32_t)frame_end(builder) - 1; }

const Word *next_pc(const Builder *builder) {
    return builder->frame->prototype ? builder->instruction.next : &resume_code;
}

bool frame_fits(const Builder *builder, uint32_t base, uint32_t size) {
    /* The margin is for a task or two, and the arguments of a call from those. */
    return register_slot(builder, (int32_t)base) + size + 3 * MAX_ARGUMENTS_BUILT < MAX_PLACES &&
           builder->graph->frame_count + 8 < MAX_FRAMES;
}

static void clear_slots(Builder *builder, uint32_t start, uint32_t end) {
    for (uint32_t slot = start; slot < end; slot++) builder->state->slots[slot] = 0;
}

void prepare_to_wait(Builder *builder, uint32_t place, int32_t result) {
    forget_dead_registers(builder, builder->state, next_pc(builder));
    clear_slots(builder, register_slot(builder, (int32_t)place), builder->frame->top);
    if (!promoted_global(builder, result))
        builder->state->slots[register_slot(builder, result)] = 0;
}

static void push(Builder *builder, OpenFrame *frame, IrFrame record, uint32_t base,
                 int32_t result) {
    OpenFrame *caller = builder->frame;
    Graph *graph = builder->graph;
    const uint32_t slot = register_slot(builder, (int32_t)base);
    if (graph->frame_count == MAX_FRAMES || slot + record.size > MAX_PLACES)
        refuse_as_too_large(builder);
    record.caller_pc = next_pc(builder);
    record.caller_result = result * (int32_t)sizeof(Value);
    record.caller = (uint16_t)caller->number;
    record.base = place_of_slot(builder, slot);
    const uint32_t path = (caller->path * 31 + (uint32_t)(uintptr_t)record.caller_pc) * 31 +
                          (uint32_t)(uintptr_t)record.prototype;
    *frame = (OpenFrame){caller,
                         record.prototype,
                         graph->frame_count,
                         slot,
                         slot + record.size,
                         path,
                         caller->depth + 1,
                         caller->frequency,
                         {record.caller_pc}};
    graph->frames[graph->frame_count++] = record;
    builder->frame = frame;
    clear_slots(builder, slot - 1, frame->top);
}

void push_frame(Builder *builder, OpenFrame *frame, Prototype *prototype, uint32_t base,
                int32_t result) {
    object_constant(builder, prototype);
    prepare_to_wait(builder, base - 1, result);
    push(builder, frame, (IrFrame){prototype, .size = (uint16_t)prototype->frame_size}, base,
         result);
}

/* The instruction may yet jump, so every register that it needs is kept. A dead one must go:
 * earlier snapshots have left it out, so what it refers to may have been collected. */
void push_task(Builder *builder, OpenFrame *frame, Stage stage, uint32_t size, int32_t result) {
    forget_dead_registers(builder, builder->state, builder->pc);
    push(builder, frame, (IrFrame){.stage = stage, .size = (uint16_t)size},
         frame_end(builder) - TASK_RESULT, result);
    builder->pc = &resume_code;
    write_register(builder, TASK_RESULT, value_constant(builder, UNSET));
}

void leave_frame(Builder *builder, Ref result, Label *label) {
    OpenFrame *frame = builder->frame;
    if (!frame->caller) {
        const Ref boxed = to_value(builder, result);
        append_node(builder, IR_RETURN, boxed, 0, builder->state->owed);
        builder->block = DEAD_BLOCK;
        return;
    }
    const int32_t number =
        builder->graph->frames[frame->number].caller_result / (int32_t)sizeof(Value);
    builder->frame = frame->caller;
    const bool is_stored = promoted_global(builder, number);
    builder->frame = frame;
    if (result && is_stored)
        result = to_value(builder, result); /* It may exit, so not after this. */
    clear_slots(builder, frame->base + (frame->prototype ? -1 : TASK_RESULT), frame->top);
    builder->frame = frame->caller;
    if (result) write_register(builder, number, result);
    jump_to(builder, label);
    builder->frame = frame;
}

void pop_frame(Builder *builder) { builder->frame = builder->frame->caller; }

static void add_entry(Builder *builder, uint32_t place, Ref value) {
    Graph *graph = builder->graph;
    if (graph->entry_count == MAX_ENTRIES) refuse_as_too_large(builder);
    graph->entries[graph->entry_count++] = (IrEntry){(uint16_t)place, value};
}

uint16_t take_snapshot(Builder *builder, Occasion occasion, const Word *pc) {
    Graph *graph = builder->graph;
    if (graph->snapshot_count == MAX_SNAPSHOTS) refuse_as_too_large(builder);
    if (!is_reachable(builder)) return 0;
    const State *state = builder->state;
    const OpenFrame *frame = builder->frame;
    const uint32_t first = graph->entry_count;
    const Word *target = occasion == AT_SLOW_PATH ? builder->instruction.target : NULL;
    const uint64_t live = live_registers(frame, pc) | (target ? live_registers(frame, target) : 0);
    for (uint32_t slot = 0; slot < frame->top; slot++) {
        const uint32_t index = slot - frame->base;
        if (state->slots[slot] && (index >= TRACKED_REGISTERS || live >> index & 1))
            add_entry(builder, place_of_slot(builder, slot),
                      resolve_sunk(builder, state, state->slots[slot]));
    }
    /* Each sunk object is described once, and its parts may lead to more. */
    for (uint32_t next = first; next < graph->entry_count; next++) {
        const Ref object = graph->entries[next].value;
        uint32_t earliest = first;
        if (node_of(builder, object)->op != IR_SUNK) continue;
        while (graph->entries[earliest].value != object) earliest++;
        if (earliest < next) continue;
        const Ref *slots = state->slots + node_of(builder, object)->bits;
        add_entry(builder, PLACE_OBJECT, object);
        for (uint32_t part = 0; part <= sunk_part_count(builder, state, object); part++)
            add_entry(builder, PLACE_PART,
                      resolve_sunk(builder, state, slots[SUNK_SUBJECT + part]));
    }
    graph->snapshots[graph->snapshot_count] =
        (Snapshot){pc,
                   .frame = (uint16_t)frame->number,
                   .first_entry = (uint16_t)first,
                   .entry_count = (uint16_t)(graph->entry_count - first),
                   .owed = state->owed,
                   .occasion = (uint8_t)occasion};
    return (uint16_t)graph->snapshot_count++;
}

uint16_t current_snapshot(Builder *builder) {
    State *state = builder->state;
    if (!state->snapshot) state->snapshot = take_snapshot(builder, AT_EXIT, builder->pc);
    return state->snapshot;
}

/* A collection may happen here, and keeps only what this snapshot has. So no guard may go on using
 * an older one. */
void check_budget(Builder *builder, Occasion occasion) {
    State *state = builder->state;
    const uint32_t credit = occasion == AT_REENTRY   ? REENTRY_CREDIT
                            : STRESSING(builder->vm) ? INT32_MAX
                                                     : STEP_CREDIT;
    const uint32_t wanted = state->owed + credit;
    const uint16_t snapshot = take_snapshot(builder, occasion, builder->pc);
    node_of(builder, append_node(builder, IR_REFILL, 0, 0, wanted))->snapshot = snapshot;
    state->credit = STEP_CREDIT;
    state->snapshot = 0;
}

void take_steps(Builder *builder, uint32_t count) {
    State *state = builder->state;
    if (state->credit < count) check_budget(builder, AT_REFILL);
    state->credit -= (uint16_t)count;
    state->owed += (uint16_t)count;
}

void prepare_for_task(Builder *builder, uint32_t steps) {
    if (builder->state->credit < steps) check_budget(builder, AT_REFILL);
    current_snapshot(builder);
}

void spend_owed(Builder *builder) {
    State *state = builder->state;
    if (!state->owed) return;
    append_node(builder, IR_SPEND, 0, 0, state->owed);
    state->owed = state->snapshot = 0;
}
