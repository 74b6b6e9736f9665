/* calls.c: laying out a callee, a receiver and arguments, and calling. */
#include "compiler/generate.h"

static void compile_arguments(Emitter *emitter, Node *first) {
    for (Node *argument = first; argument; argument = argument->next)
        compile_temporary(emitter, argument);
}

/* Whether to use CALL_GLOBAL. That reads the callee after the arguments and not before, so it is
 * only for when no script could tell. */
static bool calls_global(const Emitter *emitter, const Node *node) {
    const Node *callee = node->first;
    if (!OPTIMIZING(emitter->vm) || callee->kind != NODE_NAME || callee->first) return false;
    Variable *variable = callee->variable;
    if (variable->function) return false;
    if (variable->global->is_assigned_by_function) return false;
    /* A name that nothing defines must fail before its arguments can. */
    if (!variable->is_declared && !variable->is_assigned &&
        global_read(emitter->vm, variable->global) == UNSET)
        return false;
    variable->is_read_late = true;
    return !(effects_of_all(node->second) & (NODE_CALLS | NODE_ASSIGNS)) ||
           (!variable->is_assigned && !(callee->flags & NODE_MAY_BE_UNSET));
}

static Register place_operand(Emitter *emitter, Node *node, const Node *later, Register home) {
    const Register in_place = operand_in_place(emitter, node, effects_of_all(later));
    if (in_place != DISCARD) return in_place;
    compile_into(emitter, node, home);
    return home;
}

/* The instruction copies the receiver and the first argument from wherever they are. */
static void compile_invoke(Emitter *emitter, Node *node, Register to) {
    const Register call = reserve_registers(emitter, 2);
    const Register receiver = place_operand(emitter, node->first, node->second, call + 1);
    Register argument = reserve_registers(emitter, 1);
    if (node->second) {
        argument = place_operand(emitter, node->second, node->second->next, argument);
        compile_arguments(emitter, node->second->next);
    }
    emit_location(emitter, node);
    const uint32_t count = node->second ? emitter->next_free - (call + 2) : 0;
    Word *invoke =
        emit_with_constant(emitter, OP_INVOKE, call, count, to, string_value(node->name));
    invoke[2].d = (uint16_t)receiver;
    invoke[2].e = (uint16_t)argument;
}

static Opcode opcode_of(const Node *node) {
    switch (node->kind) {
    case NODE_CALL: return OP_CALL;
    case NODE_CALL_METHOD: return OP_CALL_METHOD;
    case NODE_INVOKE: return OP_INVOKE;
    case NODE_NEW: return OP_NEW;
    default: return OP_PRIMITIVE;
    }
}

void compile_call(Emitter *emitter, Node *node, Register to) {
    const Opcode opcode = opcode_of(node);
    const bool spreads = has_spread(node);
    if (opcode == OP_INVOKE && !spreads) {
        compile_invoke(emitter, node, to);
        return;
    }
    /* NEW stores the instance before its constructor runs. */
    const Register result = opcode == OP_NEW ? working_register(emitter, to) : to;
    const bool is_global = opcode == OP_CALL && !spreads && calls_global(emitter, node);
    const Register call = reserve_registers(emitter, 2);
    if (opcode == OP_PRIMITIVE) compile_temporary(emitter, node->first);
    else if (!is_global) compile_into(emitter, node->first, call + (opcode == OP_INVOKE));
    if (opcode == OP_CALL_METHOD) compile_into(emitter, node->third, call + 1);
    if (spreads) compile_gathered(emitter, node, true, reserve_registers(emitter, 1));
    else compile_arguments(emitter, node->second);

    const uint32_t count = emitter->next_free - call - 2;
    emit_location(emitter, node);
    if (spreads) {
        const Value name = opcode == OP_INVOKE ? string_value(node->name) : NIL;
        emit_with_constant(emitter, OP_CALL_SPREAD, call, opcode, result, name);
    } else if (is_global) {
        emit_with_global(emitter, OP_CALL_GLOBAL, call, count, result, node->first->variable);
    } else if (opcode == OP_PRIMITIVE) {
        emit(emitter, opcode, call, count, result)[1].method = node->primitive;
    } else {
        emit(emitter, opcode, call, count, result);
    }
    emit_move(emitter, to, result);
}
