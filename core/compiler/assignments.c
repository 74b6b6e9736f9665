/* assignments.c: declaring, assigning and updating names, items and members. */
#include "compiler/generate.h"

/* Compiles `value` straight into a variable's register. */
static void compile_exposed(Emitter *emitter, Node *value, Register variable, Register to) {
    const Register exposed = emitter->exposed;
    emitter->exposed = variable;
    compile_into(emitter, value, variable);
    emitter->exposed = exposed;
    emit_move(emitter, to, variable);
}

static void assign_name(Emitter *emitter, const Node *name, Node *value, Register to) {
    if (name_is_register(emitter, name)) {
        compile_exposed(emitter, value, name->variable->slot, to);
        return;
    }
    const Register result = compile_operand(emitter, value, 0);
    store_name(emitter, name, result);
    emit_move(emitter, to, result);
}

void compile_declare(Emitter *emitter, Node *node, Register to) {
    const Node *name = node->first;
    const Variable *variable = name->variable;
    if (variable->function && !variable->is_captured && !variable->starts_unset) {
        compile_into(emitter, node->second, variable->slot); /* It has no old value to keep. */
        emit_move(emitter, to, variable->slot);
    } else if (!variable_is_boxed(variable) || variable->starts_unset) {
        Node innermost = *name;
        innermost.first = NULL;
        innermost.flags = 0;
        assign_name(emitter, &innermost, node->second, to);
    } else if (node->second->kind == NODE_FUNCTION) { /* It may capture its own cell. */
        emit_load(emitter, variable->slot, NIL);
        initialize_name(emitter, name, variable->slot);
        assign_name(emitter, name, node->second, to);
    } else {
        const Register result = compile_operand(emitter, node->second, 0);
        initialize_name(emitter, name, result);
        emit_move(emitter, to, result);
    }
}

/* An item or member whose parts have been evaluated. */
typedef struct Place {
    const Node *node;
    Register receiver, index;
} Place;

static Place compile_place(Emitter *emitter, Node *node, Effects later) {
    Place place = {node, compile_operand(emitter, node->first, effects_of(node->second) | later)};
    if (node->kind == NODE_INDEX) place.index = compile_operand(emitter, node->second, later);
    return place;
}

static void emit_access(Emitter *emitter, Place place, bool writes, Register value) {
    const Opcode read = place.node->flags & NODE_IS_LENIENT ? OP_PEEK_INDEX : OP_GET_INDEX;
    emit_location(emitter, place.node);
    if (place.node->kind == NODE_INDEX)
        emit(emitter, writes ? OP_SET_INDEX : read, value, place.receiver, place.index);
    else
        emit_with_constant(emitter, writes ? OP_SET_FIELD : OP_GET_FIELD, value, place.receiver, 0,
                           string_value(place.node->name));
}

void compile_access(Emitter *emitter, Node *node, Register to) {
    if (node->kind == NODE_INDEX && node_is_number(node->second) && OPTIMIZING(emitter->vm)) {
        const double position = as_number(node->second->constant);
        if (position >= 0 && position <= UINT16_MAX &&
            node->second->constant == number_value((uint16_t)position)) {
            const Register receiver = compile_operand(emitter, node->first, 0);
            emit_location(emitter, node);
            emit(emitter, node->flags & NODE_IS_LENIENT ? OP_PEEK_ITEM : OP_GET_ITEM, to, receiver,
                 (uint16_t)position);
            return;
        }
    }
    emit_access(emitter, compile_place(emitter, node, 0), false, to);
}

/* The assignment's value is `value`, unless a setter runs: that leaves its result in the register
 * for discarded ones. */
static void store_place(Emitter *emitter, const Node *node, Place place, Register value,
                        Register to) {
    Node whole = *place.node;
    whole.extent = node->extent;
    place.node = &whole;
    if (to != DISCARD) emit(emitter, OP_MOVE, DISCARD, value, 0);
    emit_access(emitter, place, true, value);
    if (emitter->marks && whole.kind == NODE_MEMBER)
        mark_field_write(emitter, node->first, place.receiver);
    else if (emitter->marks) mark_entry_write(emitter, &whole, place.receiver, place.index);
    emit_move(emitter, to, DISCARD);
}

void compile_assign(Emitter *emitter, Node *node, Register to) {
    Node *target = node->first;
    if (target->kind == NODE_NAME) {
        assign_name(emitter, target, node->second, to);
    } else if (node->flags & NODE_VALUE_FIRST) {
        const Register value = compile_operand(emitter, node->second, effects_of(target));
        store_place(emitter, node, compile_place(emitter, target, 0), value, to);
    } else {
        const Place place = compile_place(emitter, target, effects_of(node->second));
        store_place(emitter, node, place, compile_operand(emitter, node->second, 0), to);
    }
}

/* `x++` and `x--`, from `old` into `changed`. */
static void emit_count(Emitter *emitter, const Node *node, Register changed, Register old) {
    emit_location(emitter, node);
    emit_with_constant(emitter, OP_ADD_K, changed, old, node->operation,
                       number_value(node->operation == OPERATOR_INCREMENT ? 1 : -1));
}

static void update_name(Emitter *emitter, Node *node, Register to) {
    Node *name = node->first;
    if (node->second) {
        Node operation = *node;
        operation.kind = NODE_BINARY;
        assign_name(emitter, name, &operation, to);
        return;
    }
    const bool is_direct = name_is_register(emitter, name);
    const Register old =
        to == DISCARD ? compile_operand(emitter, name, 0) : compile_temporary(emitter, name);
    const Register changed = is_direct ? name->variable->slot : reserve_registers(emitter, 1);
    emit_count(emitter, node, changed, old);
    if (!is_direct) store_name(emitter, name, changed);
    emit_move(emitter, to, old);
}

void compile_update(Emitter *emitter, Node *node, Register to) {
    if (node->first->kind == NODE_NAME) {
        update_name(emitter, node, to);
        return;
    }
    /* Reading the place may itself run a getter, so its parts must outlast that too. */
    const Place place = compile_place(emitter, node->first, effects_of(node));
    Node old = register_node(node->first, reserve_registers(emitter, 1));
    const Register changed = reserve_registers(emitter, 1);
    emit_access(emitter, place, false, old.count);
    if (node->second) compile_operation(emitter, node, &old, node->second, changed);
    else emit_count(emitter, node, changed, old.count);
    store_place(emitter, node, place, changed, node->second ? to : DISCARD);
    if (!node->second) emit_move(emitter, to, old.count);
}
