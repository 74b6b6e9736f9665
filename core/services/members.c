/* members.c: gathering the names that may follow a dot. */
#include "library/ascii.h"
#include "services/guess.h"

static const Guess anything = {GUESS_ANYTHING};

Gathering gathering_begin(Survey *survey, const String *wanted) {
    return (Gathering){survey, wanted, map_new(survey->vm), .fuel = FUEL};
}

static bool is_name(const String *text) {
    for (uint32_t i = 0; i < string_length(text); i++)
        if (!byte_is_word(text->bytes[i]) && !(text->bytes[i] & 0x80)) return false;
    return string_length(text) && !byte_is_digit(text->bytes[0]);
}

void gather(Gathering *gathering, Named named) {
    Vm *vm = gathering->survey->vm;
    if (gathering->wanted) {
        if (gathering->found.length || !string_equal(named.name, gathering->wanted)) return;
    } else {
        const Value key = string_value(named.name);
        if (!is_name(named.name) || map_find(vm, gathering->seen, key)) return;
        map_set(vm, gathering->seen, key, NIL);
    }
    buffer_add(vm, &gathering->found, &named, sizeof named);
}

void gather_values(Gathering *gathering, const Map *map) {
    Entry entry;
    for (uint32_t position = 0; map && map_next(map, &position, &entry);) {
        Value value = entry.value;
        if (type_of(value) == TYPE_GLOBAL) value = *((Global *)as_address(value))->location;
        if (is_string(entry.key) && value != UNSET)
            gather(gathering, (Named){as_string(entry.key), of_value(value)});
    }
}

static void gather_of_class(Gathering *gathering, Class *class) {
    Vm *vm = gathering->survey->vm;
    /* The constructor is among the methods, but is not called on a value. */
    if (gathering->seen)
        map_set(vm, gathering->seen, string_value(vm->strings.constructor_name), NIL);
    gather_values(gathering, class_members(vm, class, MEMBER_METHOD));
    gather_values(gathering, class_members(vm, class, MEMBER_GETTER));
}

static void gather_of_value(Gathering *gathering, Value value) {
    Vm *vm = gathering->survey->vm;
    if (has_fields(value)) gather_values(gathering, as_map(value));
    if (type_of(value) != TYPE_CLASS) return gather_of_class(gathering, class_of(vm, value));
    Class *class = as_class(value);
    gather_values(gathering, class_members(vm, class, MEMBER_STATIC));
    if (class->needs_constructor && class->constructor != UNSET)
        gather(gathering, (Named){vm->strings.constructor_name, of_value(class->constructor)});
}

/* Whether `name`, which is a class's variable or a method's receiver, leads to `class`. It follows
 * names alone, since looking for a member on the way would come back here. */
static bool belongs_to(const Survey *survey, const Node *name, const Node *class) {
    enum { MOST_STEPS = 4 };
    for (int step = 0; step < MOST_STEPS && name->kind == NODE_NAME && name->definition; step++) {
        const Node *definition = name->definition;
        if (meaning_of(survey, definition) == MEANS_TRAIT) return definition == class;
        name = definition->kind == NODE_PRIMITIVE ? definition->first : definition->second;
    }
    return name == class;
}

static void gather_inherited(Gathering *gathering, const Node *parent, bool of_instance) {
    Guess guess = guess_settle(gathering, of_node(parent));
    if (of_instance) guess = guess_instance(guess);
    if (guess.kind > GUESS_FOREIGN) gather_members(gathering, guess);
}

static void gather_method(Gathering *gathering, const Node *definition, bool of_instance) {
    const Vm *vm = gathering->survey->vm;
    const Value key = definition->second->constant;
    const Node *function = definition->second->next;
    String *name = is_string(key) ? as_string(key) : function->function->name;
    const bool is_constructor = name == vm->strings.constructor_name;
    /* A constructor with a key of its own is not written after a dot. */
    if (is_constructor && is_string(key)) return;
    if (of_instance == (is_constructor || key == number_value(MEMBER_STATIC))) return;
    const bool is_attribute = is_number(key) && as_number(key) >= MEMBER_GETTER;
    gather(gathering, (Named){name, is_attribute ? anything : of_node(function), definition});
}

/* The members of a class in the source: its methods, the fields that they set, and its parents'. */
static void gather_defined(Gathering *gathering, const Node *class, bool of_instance) {
    const Survey *survey = gathering->survey;
    for (int is_inherited = 0; is_inherited < 2; is_inherited++) {
        for (uint32_t i = 0; i < list_length(survey->members); i++) {
            const Node *node = as_address(survey->members->items[i]);
            const Meaning meaning = meaning_of(survey, node);
            const bool is_field = node->kind == NODE_ASSIGN;
            if (is_inherited != (meaning == MEANS_INHERIT) ||
                !belongs_to(survey, is_field ? node->first->first : node->first, class))
                continue;
            if (is_inherited) gather_inherited(gathering, node->second, of_instance);
            else if (!is_field) gather_method(gathering, node, of_instance);
            else if (of_instance)
                gather(gathering, (Named){node->first->name, of_node(node->second), node->first});
        }
    }
    if (meaning_of(survey, class) == MEANS_CLASS && class->second)
        gather_inherited(gathering, class->second, of_instance);
}

void gather_members(Gathering *gathering, Guess owner) {
    Vm *vm = gathering->survey->vm;
    switch (owner.kind) {
    case GUESS_ANYTHING:
        gather_of_class(gathering, class_of_type(vm, TYPE_LIST));
        for (Type type = VISIBLE_TYPE_COUNT; type-- > 0;)
            if (vm->language->types[type].rows) gather_of_class(gathering, class_of_type(vm, type));
        break;
    case GUESS_VALUE: gather_of_value(gathering, owner.value); break;
    case GUESS_OF_CLASS: gather_of_class(gathering, owner.class); break;
    case GUESS_LIBRARY:
        for (const Method *row = owner.library->rows; row->name; row++)
            gather(gathering, (Named){string_intern_c(vm, row->name), {GUESS_ROW, .row = row}});
        break;
    case GUESS_NODE:
    case GUESS_INSTANCE:
        if (owner.node->kind == NODE_PRIMITIVE)
            gather_defined(gathering, owner.node, owner.kind == GUESS_INSTANCE);
        if (owner.node->kind != NODE_MAP) break;
        for (const Node *entry = owner.node->second; entry; entry = entry->next)
            if (entry->first->kind == NODE_CONSTANT && is_string(entry->first->constant))
                gather(gathering,
                       (Named){as_string(entry->first->constant), of_node(entry->second), entry});
        gather_of_class(gathering, class_of_type(vm, TYPE_MAP));
        break;
    default: break;
    }
}
