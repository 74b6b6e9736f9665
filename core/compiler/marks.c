/* marks.c: the MARK instructions that a recorded run counts its moments by. */
#include "compiler/marks.h"

#include "vm/timeline.h"

enum { STILL_OPEN = UINT32_MAX / 2 };

static Word *emit_mark(Emitter *emitter, const Node *place, MarkKind kind, Register operand) {
    emit_location(emitter, place);
    Word *mark = emit(emitter, OP_MARK, operand, kind, 0);
    mark[MARK_SITE].value = emitter->prototype->location_count - 1;
    return mark;
}

static void emit_write(Emitter *emitter, const Node *place, MarkKind kind, Register holder,
                       Value name) {
    if (name != NIL)
        emit_mark(emitter, place, kind, holder)[MARK_NAME].value = emitter_keep(emitter, name);
}

static void add_local(Emitter *emitter, const Variable *variable) {
    const Local local = {marks_name_of(emitter->vm, variable), variable->slot,
                         emitter->prototype->code_length, STILL_OPEN};
    if (local.name != NIL) ADD_ROW(emitter->vm, emitter->marks->symbols.locals, local);
}

void marks_begin(Emitter *emitter) {
    Vm *vm = emitter->vm;
    if (!vm->timeline) return;
    emitter->marks = tree_allocate(emitter->tree, sizeof(Marks));
    emitter->marks->symbols =
        (Symbols){list_value(list_new(vm, 0)), list_value(list_new(vm, 0)),
                  list_value(list_new(vm, 0)), object_value(emitter->prototype)};
    const Function *function = emitter->function;
    if (function->receiver) add_local(emitter, function->receiver);
    for (const Parameter *parameter = function->parameters; parameter; parameter = parameter->next)
        add_local(emitter, parameter->variable);
}

void marks_finish(Emitter *emitter) {
    Vm *vm = emitter->vm;
    const Symbols *symbols = &emitter->marks->symbols;
    for (uint32_t index = 0; index < emitter->prototype->capture_count; index++)
        list_append(vm, as_list(symbols->captures), marks_name_of(vm, emitter->captured[index]));
    subscripts_finish(emitter);
    vm->observer->compiled(vm, symbols);
}

void mark_parameters(Emitter *emitter) {
    const Function *function = emitter->function;
    const Node head = {.span = function->span, .extent = function->span};
    for (const Parameter *parameter = function->parameters; parameter; parameter = parameter->next)
        emit_write(emitter, &head, MARK_WRITE, 0, marks_name_of(emitter->vm, parameter->variable));
}

static void mark_name(Emitter *emitter, const Node *name, bool is_new) {
    const Variable *variable = name->variable;
    if (is_new && variable->function && !variable->starts_unset) add_local(emitter, variable);
    emit_write(emitter, &(Node){.span = name->span, .extent = name->span}, MARK_WRITE, 0,
               marks_name_of(emitter->vm, variable));
}

void mark_node(Emitter *emitter, const Node *node) {
    if (node->kind == NODE_MARK) emit_mark(emitter, node, MARK_STATEMENT, 0);
    if (node->kind == NODE_INDEX) subscripts_note_index(emitter, node);
    if (node->kind != NODE_DECLARE && node->kind != NODE_ASSIGN && node->kind != NODE_UPDATE)
        return;
    const Node *target = node->first;
    if (target->kind == NODE_INDEX) subscripts_note_index(emitter, target);
    if (target->kind != NODE_NAME) return;
    mark_name(emitter, target, node->kind == NODE_DECLARE);
    if (node->kind != NODE_UPDATE)
        subscripts_note_assignment(emitter, target->variable, node->second);
}

void mark_scope(Emitter *emitter, const Scope *scope) {
    for (const Variable *variable = scope->variables; variable; variable = variable->next)
        if (variable->starts_unset) add_local(emitter, variable);
}

void mark_field_write(Emitter *emitter, const Node *member, Register holder) {
    emit_write(emitter, member, MARK_WRITE_FIELD, holder, string_value(member->name));
}

void mark_entry_write(Emitter *emitter, const Node *entry, Register holder, Register key) {
    emit_mark(emitter, entry, MARK_WRITE_ENTRY, holder)[MARK_NAME].value = number_value(key);
}

void mark_return(Emitter *emitter, const Node *node, Register value) {
    /* The top level ends after its last token, and a function at its closing brace. */
    const uint32_t end =
        emitter->enclosing ? emitter->function->body->extent.end : emitter->tree->consumed;
    const Span last = {end - (emitter->enclosing != NULL), end};
    const Node ending = {.span = last, .extent = last};
    emit_mark(emitter, node && emitter->enclosing ? node : &ending,
              value == DISCARD ? MARK_RETURN_NIL : MARK_RETURN, value);
}

void mark_loop_variables(Emitter *emitter, const Node *loop) {
    mark_name(emitter, loop->counter, true);
    if (loop->third) mark_name(emitter, loop->third, true);
}

void marks_close(Emitter *emitter, uint32_t local_count, Register lowest) {
    Local *locals = ROWS_OF(Local, emitter->marks->symbols.locals);
    for (uint32_t index = local_count; index < marks_local_count(emitter); index++)
        if (locals[index].end == STILL_OPEN && locals[index].slot >= lowest)
            locals[index].end = emitter->prototype->code_length;
}
