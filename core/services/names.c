/* names.c: finding the word at an offset, and the names that it is or could be. */
#include "services/names.h"

#include "library/ascii.h"
#include "services/guess.h"

/* The word at the focus, and the node that says what kind of name belongs there. */
typedef struct Focus {
    Span span;
    String *word;
    const Node *node; /* NULL where no name is expected, as in a string or a comment. */
} Focus;

static Focus focus_among(const Survey *survey, const Node *primitive, const Node *argument) {
    for (; argument; argument = argument->next)
        if (argument->kind == NODE_CONSTANT && is_string(argument->constant) &&
            survey_focuses_on(survey, argument->span))
            return (Focus){argument->span, as_string(argument->constant), primitive};
    return (Focus){0};
}

static bool is_spelled(const Survey *survey, Focus focus) {
    const uint32_t length = string_length(focus.word);
    return focus.span.end - focus.span.start == length &&
           memcmp(survey->source->text->bytes + focus.span.start, focus.word->bytes, length) == 0;
}

/* Hidden variables and the like borrow the spans of other tokens, so this checks the spelling.
 * An imported name is a variable too, but is taken as its module's member. */
static Focus find_focus(const Survey *survey) {
    Focus variable = {0};
    for (uint32_t i = 0; i < list_length(survey->nodes); i++) {
        const Node *node = as_address(survey->nodes->items[i]);
        Focus focus = {node->span, NULL, node};
        const Meaning meaning = meaning_of(survey, node);
        if (node->kind == NODE_NAME && node->variable) focus.word = node->variable->name;
        if (node->kind == NODE_MEMBER) focus.word = node->name;
        if (meaning == MEANS_IMPORT) focus = focus_among(survey, node, node->first);
        if (meaning == MEANS_EXPORT || meaning == MEANS_SUPER)
            focus = focus_among(survey, node, node->second);
        if (!focus.word || !survey_focuses_on(survey, focus.span) || !is_spelled(survey, focus))
            continue;
        if (node->kind != NODE_NAME) return focus;
        if (!variable.node) variable = focus;
    }
    return variable;
}

static Named name_variable(const Node *name) {
    const Node *definition = name->definition;
    const bool is_stored = definition && definition->kind != NODE_PRIMITIVE;
    return (Named){name->variable->name, of_node(name), is_stored ? definition->first : NULL};
}

static void gather_scope(Gathering *gathering) {
    const Survey *survey = gathering->survey;
    for (uint32_t i = 0; i < list_length(survey->in_scope); i++)
        gather(gathering, name_variable(as_address(survey->in_scope->items[i])));
    gather_values(gathering, survey->source->module->variables);
    gather_values(gathering, survey->vm->globals);
}

/* For a focus that is not a variable. */
static void gather_at(Gathering *gathering, const Node *node) {
    Survey *survey = gathering->survey;
    const Meaning meaning = meaning_of(survey, node);
    if (meaning != MEANS_IMPORT) {
        const Guess owner = guess_node(survey, node->first);
        return gather_members(gathering, meaning == MEANS_SUPER ? guess_instance(owner) : owner);
    }
    for (const Library *library = survey->vm->language->libraries; library->name; library++)
        if (library_is_module(library))
            gather(gathering, (Named){string_intern_c(survey->vm, library->name),
                                      {GUESS_LIBRARY, .library = library}});
}

static bool has_row(const Method *rows, const Method *row) {
    for (; rows && rows->name && rows <= row; rows++)
        if (rows == row) return true;
    return false;
}

/* NIL for a host's function. The reference gives every type a capital. */
static Value owner_of(Vm *vm, const Method *row) {
    for (const Library *library = vm->language->libraries; library->name; library++)
        if (has_row(library->rows, row)) return string_value(string_intern_c(vm, library->name));
    for (Type type = 0; type < VISIBLE_TYPE_COUNT; type++) {
        const TypeInfo *info = &vm->language->types[type];
        if (has_row(info->rows, row))
            return string_value(
                string_format(vm, "%c%s", *info->class_name & ~32, info->class_name + 1));
    }
    return NIL;
}

static String *list_parameters(Vm *vm, const Function *function) {
    Buffer text = {0};
    buffer_add_byte(vm, &text, '(');
    for (const Parameter *parameter = function->parameters; parameter; parameter = parameter->next)
        buffer_format(vm, &text, "%s%p%s%s", function->has_rest && !parameter->next ? "..." : "",
                      parameter->variable->name, parameter->default_value ? "?" : "",
                      parameter->next ? ", " : "");
    buffer_add_byte(vm, &text, ')');
    return buffer_finish(vm, &text);
}

static Value make_description(Vm *vm, const String *name, const char *kind) {
    const Value items[NAME_ITEM_COUNT] = {
        string_value(name), string_value(string_intern_c(vm, kind)), NIL, NIL, NIL, NIL};
    return list_value(list_from(vm, items, NAME_ITEM_COUNT));
}

static Value describe(Survey *survey, Named named, bool is_member) {
    Vm *vm = survey->vm;
    const Guess guess = guess_settle(&(Gathering){survey, .fuel = FUEL}, named.guess);
    const Node *node = guess.kind >= GUESS_NODE ? guess.node : NULL;
    const Type type = guess.kind == GUESS_VALUE ? type_of(guess.value) : TYPE_NIL;
    const Class *class = guess_class(vm, guess);
    const char *kind = is_member ? "property" : "variable";
    const String *detail = NULL;
    if (guess.kind == GUESS_INSTANCE) {
        if (meaning_of(survey, node) == MEANS_CLASS) detail = as_string(node->first->constant);
    } else if (guess.kind == GUESS_LIBRARY) {
        if (library_is_module(guess.library)) kind = "module";
        detail = string_intern_c(vm, guess.library->name);
    } else if (type == TYPE_CLASS || (node && node->kind == NODE_PRIMITIVE)) {
        kind = "class";
    } else if (guess.kind == GUESS_ROW || type == TYPE_CLOSURE || type == TYPE_BOUND ||
               (node && node->kind == NODE_FUNCTION)) {
        kind = is_member ? "method" : "function";
        if (node) detail = list_parameters(vm, node->function);
    } else if (class) {
        detail = class->name;
    }
    const Value description = make_description(vm, named.name, kind);
    Value *items = as_list(description)->items;
    if (detail) items[NAME_DETAIL] = string_value(detail);
    if (named.origin) items[NAME_DEFINITION] = number_value(named.origin->span.start);
    if (guess.kind == GUESS_ROW && (items[NAME_OWNER] = owner_of(vm, guess.row)) != NIL)
        items[NAME_ROW] = string_value(string_intern_c(vm, guess.row->name));
    return description;
}

static Focus survey_around(Survey *survey, Source *source, uint32_t offset) {
    survey_run(survey, source, CHUNK_INTERACTIVE, offset);
    return find_focus(survey);
}

static void add_keywords(Vm *vm, List *names) {
    const Surveyor *surveyor = vm->language->surveyor;
    for (uint32_t kind = 0; kind < surveyor->token_kinds; kind++) {
        const char *word = surveyor->spellings[kind];
        if (byte_is_word(*word))
            list_append(vm, names, make_description(vm, string_intern_c(vm, word), "keyword"));
    }
}

List *names_complete(Vm *vm, Module *module, const String *text, uint32_t offset) {
    /* With a letter put in, there is a name to find even after a bare `xs.`, and what has been
     * typed so far is not a keyword, as the `in` of `xs.insert` would be. */
    Buffer marked = {0};
    buffer_add(vm, &marked, text->bytes, offset);
    buffer_add_byte(vm, &marked, '_');
    buffer_add(vm, &marked, text->bytes + offset, string_length(text) - offset);
    Survey survey = {.vm = vm};
    Source *source = source_new(vm, module, vm->strings.empty, buffer_finish(vm, &marked));
    const Focus focus = survey_around(&survey, source, offset);
    Gathering gathering = gathering_begin(&survey, NULL);
    const bool is_variable = focus.node && focus.node->kind == NODE_NAME;
    const bool is_free = is_variable && survey.is_focus_free &&
                         !(focus.span.start && byte_is_digit(text->bytes[focus.span.start - 1]));
    if (is_free) gather_scope(&gathering);
    else if (focus.node && !is_variable) gather_at(&gathering, focus.node);

    List *names = list_new(vm, 0);
    const Named *found = (const Named *)gathering.found.bytes;
    for (size_t i = 0; i < gathering.found.length / sizeof *found; i++)
        if (found[i].name != focus.word)
            list_append(vm, names, describe(&survey, found[i], !is_variable));
    if (is_free) add_keywords(vm, names);
    tree_free(&survey.tree);
    return names;
}

Value names_describe(Vm *vm, Source *source, uint32_t offset, Span *span) {
    Survey survey = {.vm = vm};
    const Focus focus = survey_around(&survey, source, offset);
    Gathering gathering = gathering_begin(&survey, focus.word);
    const Node *node = focus.node;
    const bool is_variable = node && node->kind == NODE_NAME;
    if (node && !is_variable) gather_at(&gathering, node);
    else if (node && (node->definition || node->variable->function ||
                      guess_node(&survey, node).kind != GUESS_FOREIGN))
        gather(&gathering, name_variable(node));
    const Named *found = (const Named *)gathering.found.bytes;
    const Value description = found ? describe(&survey, *found, !is_variable) : NIL;
    tree_free(&survey.tree);
    *span = focus.span;
    return description;
}
