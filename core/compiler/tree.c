/* tree.c: the tree's memory, errors, scopes and functions. */
#include "compiler/tree.h"

void tree_begin(Tree *tree, Vm *vm, Source *source) {
    *tree = (Tree){.vm = vm, .source = source};
    tree_begin_function(tree, (Span){0, 0}, NULL);
    const uint8_t *text = (const uint8_t *)source->text->bytes;
    if (string_length(source->text) < 2) return;
    /* A host that has decoded the file as UTF-8 has made two U+FFFD of the mark. */
    const bool has_mark =
        text[0] + text[1] == 0xFE + 0xFF || strncmp(source->text->bytes, "\uFFFD\uFFFD", 6) == 0;
    /* Without a mark, every other byte of ASCII text is zero. */
    const bool alternates = string_length(source->text) >= 4 && !text[0] != !text[1] &&
                            !text[0] == !text[2] && !text[1] == !text[3];
    if (has_mark || alternates)
        tree_error_between(tree, 0, 0, NULL, "This file is UTF-16; save it as UTF-8");
}

static void *allocate_for(Tree *tree, const Function *function, size_t size) {
    const bool passes = tree->is_early && function && function->enclosing;
    return arena_allocate(tree->vm, passes ? &tree->passing : &tree->lasting, size);
}

void *tree_allocate(Tree *tree, size_t size) { return allocate_for(tree, tree->function, size); }

void tree_free(Tree *tree) {
    arena_free(tree->vm, &tree->lasting);
    arena_free(tree->vm, &tree->passing);
}

RAISES static void raise_syntax(Tree *tree, Span span, String *message, String *hint,
                                bool needs_more_input) {
    Error *error = &tree->vm->error;
    vm_set_error(tree->vm, ERROR_SYNTAX, string_value(message));
    error->hint = hint;
    error->needs_more_input = needs_more_input;
    error_capture_frames_around(tree->vm, (ErrorFrame){tree->source, NULL, span, true});
    vm_rethrow(tree->vm);
}

void tree_error_between(Tree *tree, uint32_t start, uint32_t end, String *hint, const char *format,
                        ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(tree->vm, &message, format, arguments);
    va_end(arguments);
    raise_syntax(tree, (Span){start, end}, buffer_finish(tree->vm, &message), hint,
                 start >= string_length(tree->source->text));
}

void tree_error_unfinished(Tree *tree, Span span, const char *message) {
    raise_syntax(tree, span, string_from_c(tree->vm, message), NULL, true);
}

void tree_error_too_deep(Tree *tree, Span span) {
    tree_error(tree, span, NULL, "Code is nested too deeply");
}

void tree_descend_within(Tree *tree, Span span, uint32_t most) {
    enum { LEVELS_BETWEEN_PROBES = 8 };
    const Host *host = tree->vm->host;
    if (++tree->depth > most ||
        (tree->depth % LEVELS_BETWEEN_PROBES == 0 && host->has_stack && !host->has_stack(tree->vm)))
        tree_error_too_deep(tree, span);
}

void tree_descend(Tree *tree, Span span) { tree_descend_within(tree, span, MAX_TREE_DEPTH); }

Scope *tree_scope(Tree *tree) { return tree_allocate(tree, sizeof(Scope)); }

Variable *tree_variable_of(Tree *tree, Function *function, Scope *scope, String *name) {
    Variable *variable = allocate_for(tree, function, sizeof(Variable));
    variable->name = name;
    variable->function = function;
    if (scope) {
        variable->next = scope->variables;
        scope->variables = variable;
    }
    return variable;
}

Variable *tree_variable(Tree *tree, Scope *scope, String *name) {
    return tree_variable_of(tree, tree->function, scope, name);
}

Variable *tree_top_variable(Tree *tree, String *name) {
    return tree_variable_of(tree, NULL, NULL, name);
}

Function *tree_begin_function(Tree *tree, Span span, String *name) {
    Function *function = tree_allocate(tree, sizeof(Function));
    function->enclosing = tree->function;
    function->drops_extra_arguments = tree->function && tree->function->drops_extra_arguments;
    function->name = name;
    function->span = span;
    return tree->function = function;
}

void tree_add_parameter(Tree *tree, Variable *variable, Node *default_value) {
    Function *function = tree->function;
    Parameter *parameter = tree_allocate(tree, sizeof(Parameter));
    *parameter = (Parameter){variable, default_value, NULL};
    *(function->parameters ? &function->last_parameter->next : &function->parameters) = parameter;
    function->last_parameter = parameter;
}
