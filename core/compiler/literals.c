/* literals.c: lists, maps and templates. */
#include "compiler/generate.h"

/* How many values of a long literal are in registers at once. */
enum { BATCH_SIZE = 32 };

bool has_spread(const Node *node) {
    for (const Node *item = node->second; item; item = item->next)
        if (item->kind == NODE_SPREAD) return true;
    return false;
}

/* Near the end of the registers, deep nesting still compiles, one item at a time. */
static uint32_t batch_size(const Emitter *emitter) {
    return emitter->next_free < MAX_REGISTERS / 4 ? BATCH_SIZE : 2;
}

void compile_gathered(Emitter *emitter, const Node *node, bool as_arguments, Register list) {
    emit_location(emitter, node);
    emit_with_constant(emitter, OP_BEGIN_LIST, list, 0, 0,
                       number_value(as_arguments ? 0 : node->count));
    const Register first = emitter->next_free;
    const uint32_t most = batch_size(emitter);
    for (Node *item = node->second; item; emitter->next_free = first) {
        if (item->kind == NODE_SPREAD) {
            const Register items = compile_operand(emitter, item->first, 0);
            emit_location(emitter, item);
            emit(emitter, OP_SPREAD, list, items, as_arguments);
            item = item->next;
            continue;
        }
        uint32_t count = 0;
        for (; item && item->kind != NODE_SPREAD && count < most; item = item->next, count++)
            compile_temporary(emitter, item);
        emit(emitter, OP_APPEND, list, first, count);
        emit_occasional_tick(emitter);
    }
}

void compile_list(Emitter *emitter, Node *node, Register to) {
    const Register first = emitter->next_free;
    if (node->count > batch_size(emitter) || has_spread(node)) {
        compile_gathered(emitter, node, false, reserve_registers(emitter, 1));
        emit_location(emitter, node);
        emit(emitter, OP_END_LIST, to, first, 0);
        return;
    }
    for (Node *item = node->second; item; item = item->next) compile_temporary(emitter, item);
    emit_location(emitter, node);
    emit(emitter, OP_NEW_LIST, to, first, node->count);
}

static void emit_record(Emitter *emitter, const Node *node, Register to, Register values,
                        Shape *shape) {
    emitter_keep(emitter, object_value(shape));
    emit_location(emitter, node);
    emit(emitter, OP_NEW_RECORD, to, values, 0)[1].shape = shape;
}

/* The shape of a literal made of distinct fields, or NULL. */
static Shape *literal_shape(const Emitter *emitter, const Node *node, Shape *shape) {
    if (!OPTIMIZING(emitter->vm) || node->count > batch_size(emitter)) return NULL;
    for (const Node *entry = node->second; entry && shape; entry = entry->next) {
        String *name = as_string(entry->first->constant);
        if (!(entry->flags & NODE_IS_FIELD) || shape_find(shape, name) >= 0) return NULL;
        shape = shape_with(emitter->vm, shape, name);
    }
    return shape;
}

void compile_map(Emitter *emitter, Node *node, Register to) {
    Shape *empty = class_of_type(emitter->vm, TYPE_MAP)->root_shape;
    Shape *shape = literal_shape(emitter, node, empty);
    if (shape) {
        const Register first = emitter->next_free;
        for (Node *entry = node->second; entry; entry = entry->next)
            compile_temporary(emitter, entry->second);
        emit_record(emitter, node, to, first, shape);
        return;
    }
    const Register map = working_register(emitter, to);
    const Register first = emitter->next_free;
    emit_record(emitter, node, map, map, empty);
    for (Node *entry = node->second; entry; entry = entry->next, emitter->next_free = first) {
        const bool is_field = entry->flags & NODE_IS_FIELD;
        const Register key =
            is_field ? 0 : compile_operand(emitter, entry->first, effects_of(entry->second));
        const Register value = compile_operand(emitter, entry->second, 0);
        emit_location(emitter, entry);
        if (is_field)
            emit_with_constant(emitter, OP_PUT_FIELD, map, value, 0, entry->first->constant);
        else emit(emitter, OP_SET_INDEX, value, map, key);
        emit_occasional_tick(emitter);
    }
    emit_move(emitter, to, map);
}

/* Joins the parts that wait in the registers from `first`. With `has_text` the first is an earlier
 * join, and is appended to rather than copied again. */
static void join_parts(Emitter *emitter, Register to, Register first, bool has_text) {
    const Register parts = first + has_text;
    emit(emitter, OP_INTERPOLATE, has_text ? parts : to, parts, emitter->next_free - parts);
    if (has_text) emit(emitter, OP_ADD, to, first, parts);
}

/* Parts wait in registers and are joined once. They are joined early when a later part could
 * change what an earlier one shows, or when there are too many. */
void compile_template(Emitter *emitter, Node *node, Register to) {
    const Register first = emitter->next_free;
    const uint32_t most = batch_size(emitter);
    bool has_text = false;
    bool may_be_stale = false;
    for (Node *part = node->second; part; part = part->next) {
        const uint32_t waiting = emitter->next_free - first;
        if (waiting >= most || (may_be_stale && part->flags & NODE_CALLS)) {
            emit_location(emitter, node);
            join_parts(emitter, first, first, has_text);
            emitter->next_free = first + 1;
            has_text = true;
            may_be_stale = false;
        }
        compile_temporary(emitter, part);
        may_be_stale = may_be_stale || part->kind != NODE_CONSTANT;
    }
    emit_location(emitter, node);
    join_parts(emitter, to, first, has_text);
}
