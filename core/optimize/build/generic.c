/* generic.c: the graph of a function about which nothing is guessed, for list/formula.h to run.
 *
 * With no feedback there is nothing to guard, so each instruction becomes one generic operation on
 * whatever values it is given. The graph has no effects and no loops: a path that comes to a store
 * or a backward jump ends in an EXIT. Its nodes are boxed values and booleans, and no other type.
 */
#include "optimize/workspace.h"

/* The outer variable that an instruction reads or writes, if any. */
static OuterVariable variable_in(const Instruction *instruction) {
    switch (instruction->action) {
    case ACTION_GET_GLOBAL:
    case ACTION_PEEK_GLOBAL:
    case ACTION_SET_GLOBAL:
        return (OuterVariable){IR_GLOBAL, (uintptr_t)instruction->subject.global};
    case ACTION_GET_OUTER:
    case ACTION_SET_OUTER: return (OuterVariable){IR_CAPTURE, instruction->number};
    default: return (OuterVariable){IR_NONE};
    }
}

static bool assigns_outward(const Instruction *instruction) {
    return instruction->action == ACTION_SET_GLOBAL || instruction->action == ACTION_SET_OUTER;
}

static Ref generic_input(Builder *builder, uint32_t index) {
    const Input *input = &builder->instruction.inputs[index];
    if (index >= builder->instruction.input_count) return 0;
    return input->source != NO_REGISTER || is_boolean(input->constant)
               ? read_input(builder, index)
               : constant_of(builder, IR_VALUE, input->constant);
}

/* It boxes the inputs, of which either may be 0. */
static Ref add_generic(Builder *builder, IrOp op, Ref first, Ref second, uint64_t bits) {
    if (first) first = to_value(builder, first);
    return add_guarded(builder, op, first, second ? to_value(builder, second) : 0, bits, 0);
}

static Ref truth_of(Builder *builder, Ref value, bool must_be_boolean) {
    if (node_of(builder, value)->type == IR_BOOLEAN) return value;
    return add_generic(builder, IR_TRUTH, value, 0, must_be_boolean);
}

static Ref is_unset(Builder *builder, Ref value) {
    return add_generic(builder, IR_COMPARE, value, constant_of(builder, IR_VALUE, UNSET),
                       OPERATOR_EQUAL);
}

/* 0 if the operator has no generic form. */
static Ref add_operation(Builder *builder, Operator operation, Ref left, Ref right) {
    if (operation == OPERATOR_NEGATE)
        return add_operation(builder, OPERATOR_MULTIPLY, left,
                             constant_of(builder, IR_VALUE, number_value(-1)));
    if (operation == OPERATOR_NOT_EQUAL)
        return negate(builder, add_operation(builder, OPERATOR_EQUAL, left, right));
    if (operation == OPERATOR_GREATER || operation == OPERATOR_GREATER_EQUAL)
        return add_operation(builder, operation - OPERATOR_GREATER + OPERATOR_LESS, right, left);
    if (operation == OPERATOR_SAME) operation = OPERATOR_EQUAL;
    if (operation > OPERATOR_EQUAL) return 0;
    return add_generic(builder, is_comparison(operation) ? IR_COMPARE : IR_OPERATE, left, right,
                       operation);
}

static Ref add_call(Builder *builder, Ref callee) {
    const Instruction *call = &builder->instruction;
    Ref listed = constant_of(builder, IR_VALUE, NIL);
    for (uint32_t index = call->listed_count; index--;)
        listed = add_generic(builder, IR_LISTED,
                             read_register(builder, (int32_t)instruction_listed(call, index)),
                             listed, 0);
    return add_generic(builder, IR_APPLY, callee, listed, 0);
}

/* What an instruction works out from its inputs, or 0 if it has no generic form. */
static Ref add_result(Builder *builder, Ref left, Ref right) {
    const Instruction *instruction = &builder->instruction;
    const Value name = instruction->subject.value;
    const uint64_t global = (uintptr_t)instruction->subject.global;
    if (instruction->listed_count > GENERIC_ARGUMENTS) return 0;
    switch (instruction->action) {
    case ACTION_MOVE: return left;
    case ACTION_GET_GLOBAL: return add_generic(builder, IR_GLOBAL, 0, 0, global);
    case ACTION_PEEK_GLOBAL: return add_generic(builder, IR_PEEK_GLOBAL, 0, 0, global);
    case ACTION_GET_CAPTURE: return add_generic(builder, IR_CAPTURE, 0, 0, instruction->number);
    case ACTION_GET_OUTER:
        left = add_generic(builder, IR_CAPTURE, 0, 0, instruction->number);
        /* fall through */
    case ACTION_GET_CELL: return add_generic(builder, IR_CELL, left, 0, 0);
    case ACTION_NOT: return negate(builder, truth_of(builder, left, false));
    case ACTION_OPERATE:
    case ACTION_COMPARE: return add_operation(builder, instruction->operation, left, right);
    case ACTION_GET_INDEX: return add_generic(builder, IR_ITEM, left, right, 0);
    case ACTION_GET_FIELD: return add_generic(builder, IR_FIELD, left, 0, name);
    case ACTION_INVOKE:
        if (!instruction->listed_count) return add_generic(builder, IR_METHOD, left, 0, name);
        return add_call(builder, add_generic(builder, IR_CALLEE, left, 0, name));
    case ACTION_CALL: return right ? 0 : add_call(builder, left); /* That would be a receiver. */
    case ACTION_CALL_GLOBAL:
        if (global == builder->graph->variable.bits) return 0;
        return add_call(builder, add_generic(builder, IR_GLOBAL, 0, 0, global));
    default: return 0;
    }
}

static void end_path(Builder *builder, IrOp op, Ref result) {
    append_node(builder, op, result, 0, 0);
    builder->block = DEAD_BLOCK;
}

/* The scratch slot holds the value of the graph's variable. */
static void build_instruction(Builder *builder) {
    const Instruction *instruction = &builder->instruction;
    const OuterVariable own = builder->graph->variable;
    const OuterVariable variable = variable_in(instruction);
    Ref *scratch = &builder->state->slots[SCRATCH_SLOT];
    Ref value = generic_input(builder, 0);
    if (own.op && variable.op == own.op && variable.bits == own.bits) {
        if (assigns_outward(instruction)) *scratch = value;
        else write_result(builder, *scratch);
        return;
    }
    const bool loops = instruction->target && instruction->target <= builder->pc;
    switch (loops ? ACTION_STOP : instruction->action) {
    case ACTION_STOP: end_path(builder, IR_EXIT, 0); return;
    case ACTION_JUMP: jump_to(builder, target_label(builder)); return;
    case ACTION_TEST: jump_on(builder, truth_of(builder, value, false)); return;
    case ACTION_TEST_SET: jump_on(builder, negate(builder, is_unset(builder, value))); return;
    case ACTION_CHECK_SET:
        jump_unless(builder, is_unset(builder, value), label_at(builder, instruction->next));
        end_path(builder, IR_EXIT, 0);
        return;
    case ACTION_CHECK_BOOLEAN:
        write_register(builder, (int32_t)instruction->inputs[0].source,
                       truth_of(builder, value, true));
        return;
    case ACTION_RETURN:
        if (own.op) value = *scratch;
        end_path(builder,
                 node_of(builder, value)->type == IR_BOOLEAN ? IR_RETURN_BOOLEAN : IR_RETURN,
                 value);
        return;
    default:
        value = add_result(builder, value, generic_input(builder, 1));
        if (value) use_result(builder, value);
        else end_path(builder, IR_EXIT, 0);
    }
}

/* Paths stay apart through these, which have no work to share. Each then needs no PHI to return its
 * value or, in a chain of `and` and `or`, to know the truth of it. */
static bool is_built_apart(OpcodeAction action) {
    return action == ACTION_MOVE || action == ACTION_JUMP || action == ACTION_TEST ||
           action == ACTION_RETURN;
}

/* Builds the instruction once on each path that comes to it. */
static void build_apart(Builder *builder, Waiting *waiting) {
    jump_to(builder, &waiting->label);
    const Label label = waiting->label;
    waiting->frame = NULL;
    for (Edge *edge = label.edges, *next; edge; edge = next) {
        resume_path(builder, edge, label.pc);
        build_instruction(builder);
        if (is_reachable(builder)) jump_to(builder, label_at(builder, builder->instruction.next));
        next = edge->next;
        edge->next = NULL;
        release_edges(builder, edge);
    }
}

static void build_function(Builder *builder) {
    const Prototype *prototype = builder->graph->prototype;
    const bool has_variable = builder->graph->variable.op;
    if (has_variable)
        builder->state->slots[SCRATCH_SLOT] = append_node(builder, IR_PARAMETER, 0, 0, 0);
    for (uint32_t index = 0; index < prototype->parameter_count; index++)
        write_register(builder, (int32_t)index + 1,
                       append_node(builder, IR_PARAMETER, 0, 0, index + has_variable));
    for (const Word *pc = prototype->code; pc < prototype->code + prototype->code_length;) {
        builder->instruction = instruction_decode(builder->pc = pc);
        Waiting *waiting = find_waiting(builder, builder->frame, pc);
        if (waiting && is_built_apart(builder->instruction.action)) build_apart(builder, waiting);
        else if (waiting) place_waiting(builder, waiting);
        if (is_reachable(builder)) build_instruction(builder);
        pc = builder->instruction.next;
    }
}

bool build_generic_graph(GenericWorkspace *space, Vm *vm, const Prototype *prototype) {
    Graph *graph = &space->graph;
    *graph = (Graph){
        vm, space->nodes, space->blocks, GENERIC_NODES, GENERIC_BLOCKS, .prototype = prototype};
    for (const Word *pc = prototype->code; pc < prototype->code + prototype->code_length;) {
        const Instruction instruction = instruction_decode(pc);
        if (assigns_outward(&instruction)) graph->variable = variable_in(&instruction);
        pc = instruction.next;
    }
    if (prototype->frame_size >= MAX_PLACES || prototype->has_rest || prototype->is_method ||
        prototype->parameter_count + !!graph->variable.op > GENERIC_ARGUMENTS)
        return false;
    /* The frame names no prototype, which would need a profile. So every register is live. */
    OpenFrame frame = {.base = 1, .top = 1 + prototype->frame_size};
    builder_begin(&space->builder, graph, space->edges, GENERIC_EDGES);
    space->builder.frame = &frame;
    const bool fits = attempt_build(&space->builder, build_function);
    space->builder.frame = NULL;
    if (fits) ir_finish(graph);
    return fits;
}
