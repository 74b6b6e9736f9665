/* variables.c: where each variable lives, and how to read and write it there.
 *
 * A local is a register. One that closures capture is copied into them if it never changes, and is
 * otherwise a register that holds a cell. A top-level variable is a Global, which top-level code
 * with a loop promotes to a register. */
#include "compiler/early.h"
#include "compiler/generate.h"

enum { MAX_PROMOTIONS = 1000, MAX_CAPTURES = 2048 };

static void promote(Emitter *emitter, Variable *variable) {
    Prototype *prototype = emitter->prototype;
    if (variable->is_promoted || prototype->promotion_count == MAX_PROMOTIONS) return;
    const Map *own = emitter->tree->source->module->variables;
    if (global_find(emitter->vm, own, variable->global->name) != variable->global) return;
    variable->is_promoted = true;
    variable->slot = reserve_registers(emitter, 1);
    prototype->promotions =
        emitter_grow(emitter, prototype->promotions, prototype->promotion_count, sizeof(Promotion));
    prototype->promotions[prototype->promotion_count++] =
        (Promotion){variable->global, variable->slot};
    emitter_keep(emitter, object_value(variable->global));
}

static void note_use(Tree *tree, const Node *use, Variable *variable) {
    const bool is_target = use->flags & NODE_IS_TARGET;
    if (is_target && variable->is_read_late) early_give_up(tree);
    if (is_target) variable->is_assigned = true;
    /* Each pass of a loop has a counter of its own, so the loop's `i += 1` changes none that a
     * closure has captured, and the counter needs no cell. */
    if (is_target && (use != variable->advanced || !OPTIMIZING(tree->vm)))
        variable->changes_for_closures = true;
    if (variable->function) {
        if (variable->function != use->user) variable->is_captured = true;
        return;
    }
    Map *own = tree->source->module->variables;
    if (!variable->global) variable->global = global_declare(tree->vm, own, variable->name);
    const bool is_declared = use->flags & NODE_IS_DECLARED;
    variable->is_declared |= is_declared;
    if (is_declared) variable->global->is_constant = variable->is_constant;
    if (is_target && use->user != tree->function) variable->global->is_assigned_by_function = true;
}

/* Turns a list of uses round, onto the front of `rest`. */
static Node *reversed(Node *uses, Node *rest) {
    for (Node *next; uses; uses = next) {
        next = uses->next_use;
        uses->next_use = rest;
        rest = uses;
    }
    return rest;
}

Node *analyze_uses(Tree *tree) {
    Node *uses = reversed(tree->uses, NULL);
    tree->uses = NULL;
    for (const Node *use = uses; use; use = use->next_use)
        for (const Node *name = use; name && name->variable; name = name->first)
            note_use(tree, use, name->variable);
    return uses;
}

static void promote_if_set(Emitter *emitter, const Node *use, Variable *variable) {
    const bool is_written = use->flags & (NODE_IS_DECLARED | NODE_IS_TARGET);
    if (variable->function || (!is_written && *variable->global->location == UNSET)) return;
    promote(emitter, variable);
    if (variable->is_promoted && is_written)
        emitter->prototype->promotions[variable->slot - 1].is_assigned = true;
}

void analyze_variables(Emitter *top_level) {
    Tree *tree = top_level->tree;
    Node *uses = analyze_uses(tree);
    if (!top_level->function->has_loop || !top_level->prototype->is_top_level ||
        !OPTIMIZING(tree->vm))
        return;
    for (const Node *use = reversed(tree->analyzed_uses, uses); use; use = use->next_use) {
        if (use->user != top_level->function) continue;
        for (const Node *name = use; name && name->variable; name = name->first)
            promote_if_set(top_level, use, name->variable);
    }
}

bool variable_is_boxed(const Variable *variable) {
    return variable->is_captured && (variable->changes_for_closures || variable->starts_unset);
}

static bool is_in_register(const Emitter *emitter, const Variable *variable) {
    if (!variable->function) return variable->is_promoted && !emitter->enclosing;
    return variable->function == emitter->function && !variable_is_boxed(variable);
}

bool name_is_register(const Emitter *emitter, const Node *name) {
    return name->kind == NODE_NAME && !(name->flags & NODE_MAY_BE_UNSET) &&
           is_in_register(emitter, name->variable);
}

bool name_is_fixed_capture(const Emitter *emitter, const Node *name) {
    return name->kind == NODE_NAME && !(name->flags & NODE_MAY_BE_UNSET) && !name->first &&
           name->variable->function && name->variable->function != emitter->function &&
           !variable_is_boxed(name->variable);
}

void open_scope(Emitter *emitter, const Scope *scope) {
    for (Variable *variable = scope->variables; variable; variable = variable->next) {
        variable->slot = reserve_registers(emitter, 1);
        if (!variable->starts_unset) continue;
        emit_load(emitter, variable->slot, UNSET);
        if (variable_is_boxed(variable))
            emit(emitter, OP_NEW_CELL, variable->slot, variable->slot, 0);
    }
}

/* The number of the capture that holds an enclosing function's variable. */
static uint32_t capture(Emitter *emitter, Variable *variable) {
    Prototype *prototype = emitter->prototype;
    const uint32_t count = prototype->capture_count;
    for (uint32_t index = 0; index < count; index++)
        if (emitter->captured[index] == variable) return index;
    if (count == MAX_CAPTURES)
        tree_error(emitter->tree, emitter->span, NULL, "Too many captured variables");
    Emitter *outer = emitter->enclosing;
    const uint32_t from = variable->function == outer->function
                              ? variable->slot
                              : CAPTURE_OUTER + capture(outer, variable);
    emitter->captured =
        (Variable **)emitter_grow(emitter, (void *)emitter->captured, count, sizeof(void *));
    prototype->captures = emitter_grow(emitter, prototype->captures, count, sizeof(uint16_t));
    emitter->captured[count] = variable;
    prototype->captures[count] = (uint16_t)from;
    return prototype->capture_count++;
}

void emit_with_global(Emitter *emitter, Opcode opcode, uint32_t a, uint32_t b, uint32_t c,
                      const Variable *variable) {
    emitter_keep(emitter, object_value(variable->global));
    emit(emitter, opcode, a, b, c)[1].global = variable->global;
}

/* `global_opcode` says whether an unset top-level variable is an error. */
static void load(Emitter *emitter, Variable *variable, Opcode global_opcode, Register to) {
    if (!variable->function) emit_with_global(emitter, global_opcode, to, 0, 0, variable);
    else if (variable->function != emitter->function)
        emit(emitter, variable_is_boxed(variable) ? OP_GET_OUTER : OP_GET_CAPTURE, to,
             capture(emitter, variable), 0);
    else emit(emitter, variable_is_boxed(variable) ? OP_GET_CELL : OP_MOVE, to, variable->slot, 0);
}

static void store(Emitter *emitter, Variable *variable, Register from) {
    if (is_in_register(emitter, variable)) emit_move(emitter, variable->slot, from);
    else if (!variable->function) emit_with_global(emitter, OP_SET_GLOBAL, from, 0, 0, variable);
    else if (variable->function != emitter->function)
        emit(emitter, OP_SET_OUTER, from, capture(emitter, variable), 0);
    else emit(emitter, OP_SET_CELL, from, variable->slot, 0);
}

static bool is_receiver(const Variable *variable) {
    return variable == variable->function->receiver;
}

void compile_name(Emitter *emitter, const Node *name, Register to) {
    if (name_is_register(emitter, name)) {
        emit_move(emitter, to, name->variable->slot);
        return;
    }
    const bool may_be_unset = name->flags & NODE_MAY_BE_UNSET;
    const bool is_tested = name->first || (may_be_unset && name->variable->function);
    const Register value = is_tested ? working_register(emitter, to) : to;
    Jumps found = 0;
    emit_location(emitter, name);
    for (; name->first; name = name->first) {
        load(emitter, name->variable, OP_PEEK_GLOBAL, value);
        emit_jump(emitter, OP_JUMP_SET, value, 0, 0, &found);
    }
    Variable *last = name->variable;
    load(emitter, last, OP_GET_GLOBAL, value);
    if (may_be_unset && last->function)
        emit_with_constant(emitter, OP_CHECK_SET, value, 0, 0,
                           is_receiver(last) || !last->name ? NIL : string_value(last->name));
    land_jumps(emitter, found);
    emit_move(emitter, to, value);
}

static void jump_if_set(Emitter *emitter, Variable *variable, Register scratch, Jumps *jumps) {
    const bool is_direct = is_in_register(emitter, variable);
    if (!is_direct) load(emitter, variable, OP_PEEK_GLOBAL, scratch);
    emit_jump(emitter, OP_JUMP_SET, is_direct ? variable->slot : scratch, 0, 0, jumps);
}

/* Writes the first of the name's candidates that is set: see node_add_candidate. The innermost
 * one's store comes last, so that the usual case takes a single jump. */
void store_name(Emitter *emitter, const Node *name, Register from) {
    Jumps innermost = 0;
    Jumps done = 0;
    const Register scratch = name->first ? reserve_registers(emitter, 1) : 0;
    if (name->first) jump_if_set(emitter, name->variable, scratch, &innermost);
    for (const Node *outer = name->first; outer; outer = outer->first) {
        Jumps is_set = 0;
        Jumps is_unset = 0;
        jump_if_set(emitter, outer->variable, scratch, &is_set);
        emit_goto(emitter, &is_unset);
        land_jumps(emitter, is_set);
        store(emitter, outer->variable, from);
        emit_goto(emitter, &done);
        land_jumps(emitter, is_unset);
    }
    land_jumps(emitter, innermost);
    store(emitter, name->variable, from);
    land_jumps(emitter, done);
}

void initialize_name(Emitter *emitter, const Node *name, Register from) {
    Variable *variable = name->variable;
    if (variable_is_boxed(variable) && !variable->starts_unset)
        emit(emitter, OP_NEW_CELL, variable->slot, from, 0);
    else store(emitter, variable, from);
}
