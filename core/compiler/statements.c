/* statements.c: compounds, conditionals and loops. A loop's test is at its bottom, so that each
 * pass takes one jump. */
#include "compiler/generate.h"
#include "compiler/recovery.h"

void compile_compound(Emitter *emitter, Node *node, Register to) {
    const Register first = emitter->next_free;
    const uint32_t locals = marks_local_count(emitter);
    if (node->scope) open_scope(emitter, node->scope);
    if (node->scope && emitter->marks) mark_scope(emitter, node->scope);
    if (!node->second) emit_load(emitter, to, NIL);
    for (Node *statement = node->second; statement; statement = statement->next) {
        emit_location(emitter, statement);
        emit_occasional_tick(emitter);
        compile_into(emitter, statement, statement->next ? DISCARD : to);
        if (statement->next) emit_recovery(emitter, statement);
    }
    /* A function's own variables can still be seen as it returns. */
    if (emitter->marks && node != emitter->function->body) marks_close(emitter, locals, first);
}

/* If the node is only a `break` or `continue`, the jumps that it would join, and otherwise NULL.
 * Then `if done { break }` can be one conditional jump. */
static Jumps *lone_jump(const Emitter *emitter, const Node *node) {
    while (node->kind == NODE_COMPOUND && node->second && !node->second->next) node = node->second;
    if (node->kind == NODE_BREAK) return &emitter->loop->breaks;
    return node->kind == NODE_CONTINUE ? &emitter->loop->continues : NULL;
}

void compile_if(Emitter *emitter, Node *node, Register to) {
    Jumps done = 0;
    for (; node && node->kind == NODE_IF; node = node->third) {
        emit_occasional_tick(emitter);
        Jumps *leaving = lone_jump(emitter, node->second);
        if (leaving) {
            compile_branch(emitter, node->first, true, leaving);
            continue;
        }
        Jumps otherwise = 0;
        compile_branch(emitter, node->first, false, &otherwise);
        compile_into(emitter, node->second, to);
        if (node->third || to != DISCARD) emit_goto(emitter, &done);
        land_jumps(emitter, otherwise);
    }
    if (node) compile_into(emitter, node, to);
    else emit_load(emitter, to, NIL);
    land_jumps(emitter, done);
}

/* Gives the jumps of its `break`s. Those of its `continue`s land after it. */
static Jumps compile_body(Emitter *emitter, const Node *node) {
    Loop loop = {0};
    Loop *outer = emitter->loop;
    emitter->loop = &loop;
    const uint32_t locals = marks_local_count(emitter);
    if (emitter->marks && node->kind == NODE_FOR_IN) mark_loop_variables(emitter, node);
    compile_into(emitter, node->second, DISCARD);
    if (emitter->marks) marks_close(emitter, locals, 0);
    emitter->loop = outer;
    land_jumps(emitter, loop.continues);
    emit_location(emitter, node);
    return loop.breaks;
}

/* In `while i < n`, where n is captured and never changes, reads n into a register before the loop
 * and gives a copy of the test that uses it. */
static Node *with_bound_at_hand(Emitter *emitter, Node *test) {
    if (test->kind != NODE_BINARY || !name_is_fixed_capture(emitter, test->second) ||
        !OPTIMIZING(emitter->vm))
        return test;
    Node *copies = tree_allocate(emitter->tree, 2 * sizeof *copies);
    copies[0] = *test;
    copies[0].second = &copies[1];
    copies[1] = (Node){.kind = NODE_REGISTER,
                       .count = compile_temporary(emitter, test->second),
                       .span = test->second->span,
                       .extent = test->second->extent};
    return copies;
}

void compile_loop(Emitter *emitter, Node *node) {
    Jumps entry = 0;
    Jumps again = 0;
    const bool is_endless = !node->first || (node->first->kind == NODE_CONSTANT &&
                                             value_is_true(emitter->vm, node->first->constant));
    Node *test = is_endless ? NULL : with_bound_at_hand(emitter, node->first);
    if (!is_endless && !(node->flags & NODE_TESTS_LAST)) emit_goto(emitter, &entry);
    const uint32_t top = emitter_label(emitter);
    const Jumps breaks = compile_body(emitter, node);
    if (node->counter && variable_is_boxed(node->counter->variable)) {
        const Register carried = compile_temporary(emitter, node->counter);
        initialize_name(emitter, node->counter, carried);
    }
    if (node->third) compile_into(emitter, node->third, DISCARD);
    /* A run that is paused at the tick is reported at the instruction before it, so even an empty
     * loop needs one of its own there. */
    if (emitter->prototype->code_length == top) emit_goto(emitter, &entry);
    land_jumps(emitter, entry);
    emit_location(emitter, node);
    emit(emitter, OP_TICK, 0, 0, 0);
    if (is_endless) emit_goto(emitter, &again);
    else compile_branch(emitter, test, true, &again);
    aim_jumps(emitter, again, top);
    land_jumps(emitter, breaks);
}

/* Where the loop's instruction puts each value for `name`. */
static Register loop_register(Emitter *emitter, const Node *name) {
    return name_is_register(emitter, name) ? name->variable->slot : reserve_registers(emitter, 1);
}

typedef struct Count {
    Register counter, end;
    bool is_inclusive;
} Count;

/* Adds to `jumps` one that is taken if the counter has yet to reach the end, or if it has. */
static void test_count(Emitter *emitter, Count count, bool rises, bool has_more, Jumps *jumps) {
    const Operator test = count.is_inclusive ? OPERATOR_LESS_EQUAL : OPERATOR_LESS;
    emit_jump(emitter, opcode_for(test, has_more ? 0 : NEGATED), rises ? count.counter : count.end,
              rises ? count.end : count.counter, test, jumps);
}

/* The test of a loop with a stride, for each direction that it may have. A stride of 0 or NaN goes
 * neither way, so its range is empty. */
static void test_stride(Emitter *emitter, Count count, const Node *stride, Register size,
                        Jumps *again) {
    for (int rises = 1; rises >= 0; rises--) {
        Jumps other_way = 0;
        if (!node_is_number(stride))
            emit_jump(emitter, rises ? OP_JUMP_NOT_GT_K : OP_JUMP_NOT_LT_K, size, 0,
                      rises ? OPERATOR_GREATER : OPERATOR_LESS, &other_way);
        else if (!(as_number(stride->constant) * (rises ? 1 : -1) > 0)) continue;
        test_count(emitter, count, rises, true, again);
        land_jumps(emitter, other_way);
    }
}

static void compile_count(Emitter *emitter, Node *node) {
    const Node *name = node->counter;
    const Node *range = node->first;
    Count count = {.is_inclusive = range->flags & NODE_IS_INCLUSIVE};
    count.counter =
        name->variable->is_assigned ? reserve_registers(emitter, 1) : loop_register(emitter, name);
    compile_into(emitter, range->first, count.counter);
    count.end = compile_temporary(emitter, range->second);
    const Register stride = range->third ? compile_temporary(emitter, range->third) : 0;
    Jumps skips = 0;
    Jumps again = 0;
    emit_location(emitter, range);
    emit(emitter, OP_COUNT_START, count.counter, count.end, (range->flags & NODE_CUTS_ENDS) != 0);
    if (range->third) {
        emit(emitter, OP_COUNT_START, stride, stride, 0);
        emit_goto(emitter, &skips);
    } else {
        test_count(emitter, count, true, false, &skips);
    }
    const uint32_t top = emitter_label(emitter);
    initialize_name(emitter, name, count.counter);
    const Jumps breaks = compile_body(emitter, node);
    if (range->third) {
        emit(emitter, OP_ADD, count.counter, count.counter, stride);
        land_jumps(emitter, skips);
        emit(emitter, OP_TICK, 0, 0, 0);
        test_stride(emitter, count, range->third, stride, &again);
    } else {
        emit_jump(emitter, count.is_inclusive ? OP_COUNT_LE : OP_COUNT_LT, count.counter, count.end,
                  0, &again);
        land_jumps(emitter, skips);
    }
    aim_jumps(emitter, again, top);
    land_jumps(emitter, breaks);
}

static Opcode advancing_opcode(const Node *loop) {
    if (loop->flags & NODE_TAKES_ITEMS) return loop->third ? OP_FOR_NEXT_PAIR : OP_FOR_NEXT;
    return loop->third ? OP_FOR_KEY_VALUE : OP_FOR_VALUE;
}

void compile_for_in(Emitter *emitter, Node *node) {
    if (node->first->kind == NODE_RANGE) {
        compile_count(emitter, node);
        return;
    }
    const Register state = reserve_registers(emitter, 3);
    const Register first = loop_register(emitter, node->counter);
    const Register second = node->third ? loop_register(emitter, node->third) : 0;
    const Register subject = compile_operand(emitter, node->first, 0);
    Jumps entry = 0;
    Jumps again = 0;
    emit_location(emitter, node);
    emit(emitter, OP_ITERABLE, state, subject, 0);
    emit_jump(emitter, OP_FOR_START, state, (node->flags & NODE_KEEPS_LENGTH) != 0, 0, &entry);
    const uint32_t top = emitter_label(emitter);
    initialize_name(emitter, node->counter, first);
    if (node->third) initialize_name(emitter, node->third, second);
    const Jumps breaks = compile_body(emitter, node);
    land_jumps(emitter, entry);
    emit_jump(emitter, advancing_opcode(node), state, first, second, &again);
    aim_jumps(emitter, again, top);
    land_jumps(emitter, breaks);
}

void compile_return(Emitter *emitter, const Node *node) {
    Node *value = node ? node->first : NULL;
    const Register result =
        value ? compile_operand(emitter, value, 0) : reserve_registers(emitter, 1);
    if (emitter->marks) mark_return(emitter, node, value ? result : DISCARD);
    if (!value) emit_load(emitter, result, NIL);
    if (emitter->prototype->promotion_count) emit(emitter, OP_CLOSE_GLOBALS, 0, 0, 0);
    emit(emitter, OP_RETURN, result, 0, 0);
}
