/* expressions.c: from any node to the part of the generator that knows it. */
#include "compiler/generate.h"

/* A chain longer than this is compiled by a loop. The guard on depth leaves room for a short chain
 * at every level of nesting that a parser accepts in practice. */
enum { LONGEST_RECURSIVE_CHAIN = 16, MAX_GENERATOR_DEPTH = 2 * MAX_TREE_DEPTH };

void generator_descend(Emitter *emitter, const Node *node) {
    tree_descend_within(emitter->tree, node->span, MAX_GENERATOR_DEPTH);
}

Register working_register(Emitter *emitter, Register to) {
    return to == DISCARD || to == emitter->exposed ? reserve_registers(emitter, 1) : to;
}

/* Compiles `a + b + c + ...` or `a.b.c...` without recursing. Each link points to the one before it
 * by `first`, so this first points them forward by `third`, which links do not use. It then
 * compiles each in turn, with the result so far standing in as its `first`. */
static void compile_chain(Emitter *emitter, Node *node, Register to) {
    Node *link = node;
    for (link->third = NULL; link->first->chain; link = link->first) link->first->third = link;
    const Register running = compile_temporary(emitter, link->first);
    for (; link; link = link->third) {
        Node previous = register_node(link->first, running);
        link->first = &previous;
        link->chain = 1;
        emit_occasional_tick(emitter);
        const Register exposed = emitter->exposed;
        if (link != node) emitter->exposed = running;
        compile_into(emitter, link, link == node ? to : running);
        emitter->exposed = exposed;
        link->first = NULL;
    }
}

static void compile_closure(Emitter *emitter, const Node *node, Register to) {
    Prototype *prototype = compile_function(emitter, node->function);
    emitter_keep(emitter, object_value(prototype));
    emit(emitter, OP_CLOSURE, to, 0, 0)[1].prototype = prototype;
}

static void compile_check_length(Emitter *emitter, Node *node, Register to) {
    const Register list = working_register(emitter, to);
    compile_into(emitter, node->first, list);
    emit_location(emitter, node);
    emit(emitter, OP_CHECK_LENGTH, list, node->count, 0);
    emit_move(emitter, to, list);
}

static void compile_statement(Emitter *emitter, Node *node, Register to) {
    switch (node->kind) {
    case NODE_LOOP: compile_loop(emitter, node); break;
    case NODE_FOR_IN: compile_for_in(emitter, node); break;
    case NODE_BREAK: emit_goto(emitter, &emitter->loop->breaks); break;
    case NODE_CONTINUE: emit_goto(emitter, &emitter->loop->continues); break;
    default: compile_return(emitter, node); break;
    }
    if (emitter->is_reachable) emit_load(emitter, to, NIL);
}

ALWAYS_INLINE void compile_kind(Emitter *emitter, Node *node, Register to) {
    switch (node->kind) {
    case NODE_MARK: break;
    case NODE_CONSTANT: emit_load(emitter, to, node->constant); break;
    case NODE_REGISTER: emit_move(emitter, to, node->count); break;
    case NODE_NAME: compile_name(emitter, node, to); break;
    case NODE_FUNCTION: compile_closure(emitter, node, to); break;
    case NODE_LIST: compile_list(emitter, node, to); break;
    case NODE_MAP: compile_map(emitter, node, to); break;
    case NODE_TEMPLATE: compile_template(emitter, node, to); break;
    case NODE_CHECK_LENGTH: compile_check_length(emitter, node, to); break;
    case NODE_UNARY: compile_unary(emitter, node, to); break;
    case NODE_BINARY: compile_operation(emitter, node, node->first, node->second, to); break;
    case NODE_LOGICAL: compile_logical(emitter, node, to); break;
    case NODE_INDEX:
    case NODE_MEMBER: compile_access(emitter, node, to); break;
    case NODE_CALL:
    case NODE_CALL_METHOD:
    case NODE_INVOKE:
    case NODE_NEW:
    case NODE_PRIMITIVE: compile_call(emitter, node, to); break;
    case NODE_DECLARE: compile_declare(emitter, node, to); break;
    case NODE_ASSIGN: compile_assign(emitter, node, to); break;
    case NODE_UPDATE: compile_update(emitter, node, to); break;
    case NODE_COMPOUND: compile_compound(emitter, node, to); break;
    case NODE_IF: compile_if(emitter, node, to); break;
    default: compile_statement(emitter, node, to); break;
    }
}

/* Usually only what can fail has a location, and the rest borrow the one before. For a listing,
 * each instruction has that of the node that wrote it. A compound has no place of its own. */
static void begin_detail(Emitter *emitter, Node *node) {
    emitter->node = emitter->vm->locates_exactly && node->kind != NODE_COMPOUND ? node : NULL;
    if (emitter->node) emit_location(emitter, node);
}

static void end_detail(Emitter *emitter, Node *node, const Node *outer) {
    if (emitter->node && outer) emit_location(emitter, outer);
    emitter->node = outer;
    if (emitter->marks) mark_node(emitter, node);
}

/* This recurses for each level of the tree, so it is one frame of the machine's stack, which in
 * wasm is small. */
void compile_into(Emitter *emitter, Node *node, Register to) {
    const Register first_temporary = emitter->next_free;
    const Node *outer = emitter->node;
    const bool is_in_detail = emitter->marks || emitter->vm->locates_exactly;
    generator_descend(emitter, node);
    if (UNLIKELY(is_in_detail)) begin_detail(emitter, node);
    if (node->chain > LONGEST_RECURSIVE_CHAIN) compile_chain(emitter, node, to);
    else compile_kind(emitter, node, to);
    if (UNLIKELY(is_in_detail)) end_detail(emitter, node, outer);
    tree_ascend(emitter->tree);
    emitter->next_free = first_temporary;
}

Register compile_temporary(Emitter *emitter, Node *node) {
    const Register temporary = reserve_registers(emitter, 1);
    compile_into(emitter, node, temporary);
    return temporary;
}

Effects effects_of(const Node *node) {
    if (!node || node->kind == NODE_CONSTANT || node->kind == NODE_NAME) return 0;
    return MAY_RUN_CODE | node->flags;
}

Effects effects_of_all(const Node *first) {
    Effects effects = 0;
    for (const Node *node = first; node; node = node->next) effects |= effects_of(node);
    return effects;
}

/* Whether a variable's register may change while code with the `later` effects runs. A local
 * changes only by assignment, since one that a closure assigns is in a cell. A top-level variable
 * can also be changed by any function that runs, getters and operator methods included. */
static bool may_change(const Emitter *emitter, const Variable *variable, Effects later) {
    if (variable->function) return variable->is_assigned && later & NODE_ASSIGNS;
    return later & (NODE_ASSIGNS | NODE_CALLS) ||
           (later && (variable->global->is_assigned_by_function || !emitter->vm->is_host_passive));
}

Register operand_in_place(const Emitter *emitter, const Node *node, Effects later) {
    if (node->kind == NODE_REGISTER) return node->count;
    const bool stays =
        name_is_register(emitter, node) && !may_change(emitter, node->variable, later);
    return stays ? node->variable->slot : DISCARD;
}

Register compile_operand(Emitter *emitter, Node *node, Effects later) {
    const Register in_place = operand_in_place(emitter, node, later);
    return in_place == DISCARD ? compile_temporary(emitter, node) : in_place;
}
