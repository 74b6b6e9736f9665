/* guess.c: from an expression to what it stands for. */
#include "services/guess.h"

#include "library/ascii.h"

static const Guess anything = {GUESS_ANYTHING}, foreign = {GUESS_FOREIGN};

static Guess of_type(Vm *vm, Type type) {
    return (Guess){GUESS_OF_CLASS, .class = class_of_type(vm, type)};
}

Class *guess_class(Vm *vm, Guess guess) {
    if (guess.kind == GUESS_VALUE) return class_of(vm, guess.value);
    if (guess.kind == GUESS_NODE && guess.node->kind == NODE_MAP)
        return class_of_type(vm, TYPE_MAP);
    return guess.kind == GUESS_OF_CLASS ? guess.class : NULL;
}

static Guess library_named(const Vm *vm, const char *name) {
    for (const Library *library = vm->language->libraries; library->name; library++)
        if (*name && strcmp(library->name, name) == 0)
            return (Guess){GUESS_LIBRARY, .library = library};
    return foreign;
}

static Guess imported(Vm *vm, const Node *path) {
    if (path->kind != NODE_CONSTANT) return foreign;
    const char *name = string_terminated(vm, as_string(path->constant));
    const char *prefix = vm->language->surveyor->module_prefix;
    if (strncmp(name, prefix, strlen(prefix)) == 0) return library_named(vm, name + strlen(prefix));
    return strchr(name, ':') ? library_named(vm, name) : foreign;
}

/* What a row gives, by the first type after the arrow of its signature. */
static Guess result_of(Vm *vm, const Method *row) {
    const char *arrow = row->signature ? strrchr(row->signature, '>') : NULL;
    if (!arrow) return anything;
    const char *word = arrow + 2;
    for (Type type = 0; type < VISIBLE_TYPE_COUNT; type++) {
        const char *name = vm->language->types[type].class_name;
        size_t length = 0;
        while (name && name[length] && (name[length] | 32) == word[length]) length++;
        if (length && !name[length] && !byte_is_word(word[length])) return of_type(vm, type);
    }
    return *word < 'a' ? library_named(vm, word) : anything;
}

static Guess settle_node(Gathering *gathering, const Node *node) {
    return guess_settle(gathering, of_node(node));
}

Guess guess_instance(Guess class) {
    if (class.kind == GUESS_NODE) return (Guess){GUESS_INSTANCE, .node = class.node};
    if (class.kind != GUESS_VALUE || type_of(class.value) != TYPE_CLASS) return foreign;
    return (Guess){GUESS_OF_CLASS, .class = as_class(class.value)};
}

static Guess member_of(Gathering *outer, const Node *receiver, const String *name) {
    const Guess owner = settle_node(outer, receiver);
    if (owner.kind <= GUESS_FOREIGN) return owner;
    Gathering gathering = {outer->survey, name, .fuel = outer->fuel};
    gather_members(&gathering, owner);
    outer->fuel = gathering.fuel;
    if (gathering.found.length) return guess_settle(outer, ((Named *)gathering.found.bytes)->guess);
    /* A map or an instance may gain the member later. */
    const bool is_open = owner.kind >= GUESS_NODE || guess_class(outer->survey->vm, owner) ==
                                                         class_of_type(outer->survey->vm, TYPE_MAP);
    return is_open ? anything : foreign;
}

static Guess callee_of(Gathering *gathering, const Node *call) {
    if (call->kind == NODE_CALL) return settle_node(gathering, call->first);
    return member_of(gathering, call->first, call->name);
}

static Guess follow_name(Gathering *gathering, const Node *name) {
    const Survey *survey = gathering->survey;
    const Node *definition = name->definition;
    const Variable *variable = name->variable;
    if (definition && definition->kind != NODE_PRIMITIVE) return of_node(definition->second);
    if (definition && meaning_of(survey, definition) == MEANS_TRAIT) return of_node(definition);
    if (definition) return guess_instance(settle_node(gathering, definition->first));
    if (!variable || variable->function) return anything;
    const Map *places[] = {survey->source->module->variables, survey->vm->globals};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const Global *global = global_find(survey->vm, places[i], variable->name);
        if (global && *global->location != UNSET) return of_value(*global->location);
    }
    return foreign;
}

static Guess follow_primitive(Gathering *gathering, const Node *node) {
    Vm *vm = gathering->survey->vm;
    switch (meaning_of(gathering->survey, node)) {
    case MEANS_RANGE: return of_type(vm, vm->language->surveyor->range_type);
    case MEANS_CLASS:
    case MEANS_TRAIT: return of_node(node);
    case MEANS_INHERIT: return of_node(node->second);
    case MEANS_IMPORT: return imported(vm, node->first);
    case MEANS_WHOLE: return of_node(node->first);
    case MEANS_EXPORT: return member_of(gathering, node->first, as_string(node->second->constant));
    default: return anything;
    }
}

/* One step towards what `node` stands for. A node that is settled gives itself. */
static Guess follow(Gathering *gathering, const Node *node) {
    Vm *vm = gathering->survey->vm;
    Guess inner;
    switch (node->kind) {
    case NODE_CONSTANT: return node->constant == NIL ? anything : of_value(node->constant);
    case NODE_NAME: return follow_name(gathering, node);
    case NODE_PRIMITIVE: return follow_primitive(gathering, node);
    case NODE_FUNCTION:
    case NODE_MAP: return of_node(node);
    case NODE_LIST: return of_type(vm, TYPE_LIST);
    case NODE_TEMPLATE: return of_type(vm, TYPE_STRING);
    case NODE_BINARY:
        /* Adding to a string or a list gives another. */
        inner = node->operation == OPERATOR_ADD ? settle_node(gathering, node->first) : anything;
        for (Type type = TYPE_STRING; type <= TYPE_LIST; type++)
            if (guess_class(vm, inner) == class_of_type(vm, type)) return of_type(vm, type);
        return anything;
    case NODE_COMPOUND: node = node_last_statement(node); return node ? of_node(node) : anything;
    case NODE_MEMBER:
        inner = member_of(gathering, node->first, node->name);
        return inner.kind == GUESS_ROW && method_is_attribute(inner.row) ? result_of(vm, inner.row)
                                                                         : inner;
    case NODE_CALL:
    case NODE_INVOKE:
        inner = callee_of(gathering, node);
        if (inner.kind == GUESS_ROW) return result_of(vm, inner.row);
        return inner.kind == GUESS_FOREIGN ? foreign : anything;
    case NODE_NEW: return guess_instance(settle_node(gathering, node->first));
    default: return anything;
    }
}

Guess guess_settle(Gathering *gathering, Guess guess) {
    while (guess.kind == GUESS_NODE) {
        const Node *node = guess.node;
        if (!gathering->fuel) return anything;
        gathering->fuel--;
        guess = follow(gathering, node);
        if (guess.kind == GUESS_NODE && guess.node == node) break;
    }
    if (guess.kind != GUESS_VALUE) return guess;
    if (type_of(guess.value) == TYPE_NATIVE)
        return (Guess){GUESS_ROW, .row = as_native(guess.value)->method};
    if (type_of(guess.value) != TYPE_MODULE) return guess;
    Vm *vm = gathering->survey->vm;
    const Guess library = library_named(vm, string_terminated(vm, as_module(guess.value)->name));
    return library.kind == GUESS_LIBRARY ? library : guess;
}

Guess guess_node(Survey *survey, const Node *node) {
    return settle_node(&(Gathering){survey, .fuel = FUEL}, node);
}

const Method *guess_callee(Survey *survey, const Node *call) {
    const Guess callee = callee_of(&(Gathering){survey, .fuel = FUEL}, call);
    return callee.kind == GUESS_ROW ? callee.row : NULL;
}
