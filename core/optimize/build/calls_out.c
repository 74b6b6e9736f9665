/* calls_out.c: the calls that are really made, of other optimised code or into the engine.
 *
 * Each has a snapshot of the frames as they are while they wait for it. With that the engine can
 * find the values that are alive, report an error, or take the frames over: see runtime/. */
#include "optimize/builder.h"

/* Boxes all before passing any, since boxing may exit. A box may be in no snapshot, so the budget
 * is refilled, which may collect, before any is made. */
static void box_and_step(Builder *builder, Ref *values, uint32_t count, bool takes_step) {
    if (takes_step) prepare_for_task(builder, 1);
    for (uint32_t index = 0; index < count; index++)
        if (values[index]) values[index] = to_value(builder, values[index]);
    if (takes_step) take_steps(builder, 1);
}

static void pass_all(Builder *builder, const Ref *values, uint32_t count) {
    if (builder->graph->outgoing_count < count) builder->graph->outgoing_count = count;
    for (uint32_t index = 0; index < count; index++)
        if (values[index]) append_node(builder, IR_ARGUMENT, values[index], 0, index);
}

static Ref add_call(Builder *builder, IrOp op, Ref code, uint16_t snapshot, uint32_t changes) {
    const Ref call = append_node(builder, op, code, 0, 0);
    State *state = builder->state;
    node_of(builder, call)->snapshot = snapshot;
    state->snapshot = state->owed = state->credit = 0;
    forget_memory(builder, changes, call);
    return call;
}

static void make_call(Builder *builder, const Call *call, Occasion occasion, Ref prototype,
                      NativeFunction body, uint32_t changes) {
    Ref values[2 + MAX_ARGUMENTS_BUILT] = {call->callee, call->receiver};
    const uint32_t first = body ? 0 : 2;
    const uint32_t count = first + call->count;
    if (occasion == AT_CALL && !call->receiver) values[1] = value_constant(builder, UNSET);
    memcpy(values + first, call->arguments, call->count * sizeof(Ref));
    box_and_step(builder, values, count, occasion == AT_CODE);
    prepare_to_wait(builder, call->place, call->result);
    builder->pc = next_pc(builder);
    const uint16_t number = take_snapshot(builder, occasion, builder->pc);
    Snapshot *snapshot = &builder->graph->snapshots[number];
    snapshot->subject = (const void *)body;
    snapshot->result = call->result * (int32_t)sizeof(Value);
    snapshot->callee_place = place_of_slot(builder, register_slot(builder, (int32_t)call->place));
    snapshot->outgoing_count = (uint8_t)count;
    snapshot->is_rare = call->is_rare;
    pass_all(builder, values, count);
    const Ref code = prototype ? append_node(builder, IR_LOAD_POINTER, prototype, 0,
                                             offsetof(Prototype, optimized))
                               : 0;
    write_register(
        builder, call->result,
        add_call(builder, occasion == AT_CODE ? IR_CALL_CODE : IR_CALL_OUT, code, number, changes));
}

void call_code(Builder *builder, const Call *call, Ref prototype) {
    make_call(builder, call, AT_CODE, prototype, NULL, CHANGES_ALL);
}

void call_engine(Builder *builder, const Call *call, NativeFunction body, uint32_t changes) {
    make_call(builder, call, body ? AT_BODY : AT_CALL, 0, body, changes);
}

/* The registers that pass between optimised code and the frame of a slow path. */
typedef struct Transfer {
    uint32_t count;
    uint16_t registers[MAX_OUTGOING];
} Transfer;

/* A promoted variable is in the frame already. */
static void add_register(const Builder *builder, Transfer *transfer, uint32_t number) {
    const bool is_promoted = !builder->frame->caller && number - 1 < builder->promoted;
    if (number != NO_REGISTER && !is_promoted)
        transfer->registers[transfer->count++] = (uint16_t)number;
}

static void note_registers(Builder *builder, const Transfer *transfer) {
    Graph *graph = builder->graph;
    if (graph->entry_count + transfer->count > MAX_ENTRIES) refuse_as_too_large(builder);
    for (uint32_t index = 0; index < transfer->count; index++)
        graph->entries[graph->entry_count++] = (IrEntry){transfer->registers[index]};
}

static void find_transfers(const Builder *builder, Transfer *inputs, Transfer *outputs) {
    const Instruction *instruction = &builder->instruction;
    for (uint32_t index = 0; index < instruction->input_count; index++)
        add_register(builder, inputs, instruction->inputs[index].source);
    for (uint32_t index = 0; index < instruction->listed_count; index++)
        add_register(builder, inputs, instruction_listed(instruction, index));
    for (uint32_t index = 0; index < instruction->result_count; index++)
        add_register(builder, outputs, instruction->results[index]);
    /* The value of an assignment waits there, for a setter to replace. */
    if (instruction->action != ACTION_SET_FIELD && instruction->action != ACTION_SET_INDEX) return;
    add_register(builder, inputs, (uint32_t)discard_register(builder));
    add_register(builder, outputs, (uint32_t)discard_register(builder));
}

/* The instruction is done by the run loop's own slow path, in a real frame. */
void build_slowly(Builder *builder) {
    const Instruction *instruction = &builder->instruction;
    if (instruction->listed_count + 4 > MAX_OUTGOING) {
        build_exit(builder, AT_LOOP_END);
        return;
    }
    Transfer inputs = {0};
    Transfer outputs = {0};
    Ref values[MAX_OUTGOING];
    find_transfers(builder, &inputs, &outputs);
    for (uint32_t index = 0; index < inputs.count; index++)
        values[index] = read_register(builder, inputs.registers[index]);
    box_and_step(builder, values, inputs.count, instruction->traits & TAKES_STEP);
    if (instruction->traits & CALLS)
        prepare_to_wait(builder, instruction->listed_start - 2, (int32_t)instruction->results[0]);
    for (uint32_t index = 0; index < outputs.count; index++)
        builder->state->slots[register_slot(builder, outputs.registers[index])] = 0;

    const uint16_t number = take_snapshot(builder, AT_SLOW_PATH, instruction->next);
    Snapshot *snapshot = &builder->graph->snapshots[number];
    snapshot->subject = builder->pc;
    snapshot->result =
        (instruction->result_count ? (int32_t)instruction->results[0] : discard_register(builder)) *
        (int32_t)sizeof(Value);
    snapshot->outgoing_count = (uint8_t)inputs.count;
    snapshot->output_count = (uint8_t)outputs.count;
    note_registers(builder, &inputs);
    note_registers(builder, &outputs);
    pass_all(builder, values, inputs.count);
    const Ref has_jumped = add_call(builder, IR_CALL_OUT, 0, number, CHANGES_ALL);
    for (uint32_t index = 0; index < outputs.count; index++)
        write_register(builder, outputs.registers[index],
                       append_node(builder, IR_OUTPUT, 0, 0, index));
    if (instruction->traits & ENDS_PATH) jump_to(builder, target_label(builder));
    else if (instruction->target)
        jump_if(builder, is_exactly(builder, has_jumped, TRUE_VALUE), target_label(builder));
    builder->pc = instruction->next;
}
