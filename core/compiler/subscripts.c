/* subscripts.c: finding which variables stand for positions in which lists.
 *
 * In `xs[middle]` that is plain. `low` and `high` never appear in brackets, but they count too,
 * because `middle` is worked out from them. */
#include "compiler/marks.h"

/* How deep an expression or a path is looked into. */
enum { MAX_NESTING = 6 };

Value marks_name_of(Vm *vm, const Variable *variable) {
    if (variable->name) return string_value(variable->name);
    const bool is_receiver = variable->function && variable == variable->function->receiver;
    return is_receiver ? string_value(string_intern_c(vm, "self")) : NIL;
}

static Value name_in(Vm *vm, const Node *node) {
    return node->kind == NODE_NAME ? marks_name_of(vm, node->variable) : NIL;
}

/* False unless `node` is like `xs`, `self.items` or `grid[row]`. */
static bool add_path(Vm *vm, List *path, const Node *node, uint32_t nesting) {
    /* The links of a long chain have been taken apart by now. */
    if (!node || nesting == MAX_NESTING) return false;
    const bool is_field = node->kind == NODE_MEMBER;
    const bool is_link = is_field || node->kind == NODE_INDEX;
    if (is_link && !add_path(vm, path, node->first, nesting + 1)) return false;
    const Value name =
        is_field ? string_value(node->name) : name_in(vm, is_link ? node->second : node);
    list_append_items(vm, path, (Value[]){name, boolean_value(is_field)}, 1 + is_link);
    return name != NIL;
}

static void add_subscript(Emitter *emitter, const Variable *variable, Value path, uint32_t offset,
                          bool is_direct) {
    Marks *marks = emitter->marks;
    const Value known = marks->symbols.subscripts;
    const uint32_t count = ROW_COUNT(Subscript, known);
    for (uint32_t index = 0; index < count; index++)
        if (marks->subscripts[index] == variable &&
            values_equal(emitter->vm, ROWS_OF(Subscript, known)[index].path, path))
            return;
    if (count == MAX_SUBSCRIPTS) return;
    const Subscript subscript = {string_value(variable->name), path, offset,
                                 boolean_value(is_direct)};
    marks->subscripts[count] = variable;
    ADD_ROW(emitter->vm, known, subscript);
}

/* Adds a flow from each variable that `node` is a sum, a half or a range of, rounded or not. */
static void add_flows(Emitter *emitter, const Variable *target, const Node *node,
                      uint32_t nesting) {
    Marks *marks = emitter->marks;
    if (!node || nesting == MAX_NESTING || marks->flow_count == MAX_FLOWS) return;
    const Node *first = node->first;
    const Node *rest = node->second;
    switch (node->kind) {
    case NODE_NAME:
        if (node->variable->name && node->variable != target)
            marks->flows[marks->flow_count++] =
                (Flow){target, node->variable, emitter->prototype->code_length - 1};
        return;
    case NODE_BINARY:
        if (node->operation == OPERATOR_DIVIDE || node->operation == OPERATOR_SHIFT_RIGHT)
            rest = NULL;
        else if (node->operation != OPERATOR_ADD && node->operation != OPERATOR_SUBTRACT) return;
        break;
    case NODE_CALL:
    case NODE_INVOKE:
        /* Only a call like `floor(a / 2)` or `(a / 2).floor()` keeps a position a position. */
        if (rest) first = rest->next ? NULL : rest;
        if (!first || first->kind != NODE_BINARY) return;
        rest = NULL;
        break;
    case NODE_PRIMITIVE: break;
    default: return;
    }
    add_flows(emitter, target, first, nesting + 1);
    add_flows(emitter, target, rest, nesting + 1);
}

void subscripts_note_assignment(Emitter *emitter, const Variable *target, const Node *value) {
    add_flows(emitter, target, value, 0);
}

void subscripts_note_index(Emitter *emitter, const Node *index) {
    Marks *marks = emitter->marks;
    List *path = list_new(emitter->vm, 0);
    if (!add_path(emitter->vm, path, index->first, 0)) return;
    const uint32_t first = marks->flow_count;
    add_flows(emitter, NULL, index->second, 0);
    for (uint32_t flow = first; flow < marks->flow_count; flow++)
        add_subscript(emitter, marks->flows[flow].source, list_value(path),
                      marks->flows[flow].offset, true);
    marks->flow_count = first;
}

void subscripts_finish(Emitter *emitter) {
    const Marks *marks = emitter->marks;
    const Value known = marks->symbols.subscripts;
    for (uint32_t index = 0; index < ROW_COUNT(Subscript, known); index++)
        for (const Flow *flow = marks->flows; flow < marks->flows + marks->flow_count; flow++)
            if (flow->target == marks->subscripts[index])
                add_subscript(emitter, flow->source, ROWS_OF(Subscript, known)[index].path,
                              flow->offset, false);
}
