/* complete.c: finding what is being typed, and gathering the names that fit it. */
#include "cli/complete.h"

#include <stdlib.h>

#include "cli/session.h"
#include "library/bytes.h"
#include "library/number.h"

typedef struct Search {
    const char *start, *end;
    String *prefix;
    Map *found; /* As a set. */
    Completion *completion;
} Search;

static bool is_name_byte(char byte) { return digit_value(byte) < 36 || byte == '_' || byte & 0x80; }

static const char *name_start(const char *start, const char *end) {
    while (end > start && is_name_byte(end[-1])) end--;
    return end;
}

/* Whether the name at `name` follows a dot that is not part of `..` or `...`. */
static bool is_member(const char *start, const char *name) {
    return name > start && name[-1] == '.' && (name - start < 2 || name[-2] != '.');
}

static Value variable_value(Vm *vm, const Map *variables, String *name) {
    const Global *global = global_find(vm, variables, name);
    return global ? *global->location : UNSET;
}

/* The value of the `a.b.c` or the string that ends at `end`, or UNSET. */
static Value find_receiver(Vm *vm, const char *start, const char *end) {
    if (end > start && strchr("\"'`", end[-1])) return string_value(vm->strings.empty);
    const char *first = name_start(start, end);
    String *name = string_intern(vm, first, (size_t)(end - first));
    if (is_member(start, first)) {
        Value owner = first < end ? find_receiver(vm, start, first - 1) : UNSET;
        return has_fields(owner) ? map_get(vm, as_map(owner), string_value(name)) : UNSET;
    }
    Value value = variable_value(vm, session_module(vm)->variables, name);
    return value != UNSET ? value : variable_value(vm, vm->globals, name);
}

static void offer_keys(Vm *vm, Search *search, const Map *map) {
    Entry entry;
    for (uint32_t position = 0; map && map_next(map, &position, &entry);) {
        if (!is_string(entry.key)) continue;
        const String *name = as_string(entry.key);
        bool is_name = name_start(name->bytes, name->bytes + string_length(name)) == name->bytes;
        bool is_unset = has_type(entry.value, TYPE_GLOBAL) &&
                        *((Global *)as_address(entry.value))->location == UNSET;
        if (is_name && !is_unset && string_starts_with(name, search->prefix))
            map_set(vm, search->found, entry.key, NIL);
    }
}

static void offer_members(Vm *vm, Search *search, Value receiver) {
    if (has_type(receiver, TYPE_CLASS)) {
        Class *class = as_class(receiver);
        if (class->constructor != UNSET && class->needs_constructor &&
            string_starts_with(vm->strings.constructor_name, search->prefix))
            map_set(vm, search->found, string_value(vm->strings.constructor_name), NIL);
        return offer_keys(vm, search, class_members(vm, class, MEMBER_STATIC));
    }
    if (has_fields(receiver)) offer_keys(vm, search, as_map(receiver));
    offer_keys(vm, search, class_members(vm, class_of(vm, receiver), MEMBER_METHOD));
    offer_keys(vm, search, class_members(vm, class_of(vm, receiver), MEMBER_GETTER));
    map_remove(vm, search->found, string_value(vm->strings.constructor_name));
}

static int compare_names(const void *left, const void *right) {
    return string_compare(as_string(*(const Value *)left), as_string(*(const Value *)right));
}

/* Sorted names have in common what the first and the last have. */
static String *common_part(Vm *vm, const List *names, uint32_t from) {
    if (list_length(names) == 0) return vm->strings.empty;
    String *first = as_string(names->items[0]);
    const String *last = as_string(names->items[list_length(names) - 1]);
    uint32_t end = from;
    while (end < string_length(first) && first->bytes[end] == last->bytes[end]) end++;
    return string_slice(vm, first, from, end);
}

static void search_names(Vm *vm, void *context) {
    Search *search = context;
    const char *first = name_start(search->start, search->end);
    search->prefix = string_new(vm, first, (size_t)(search->end - first));
    search->found = map_new(vm);
    if (is_member(search->start, first)) {
        Value receiver = find_receiver(vm, search->start, first - 1);
        if (receiver != UNSET) offer_members(vm, search, receiver);
    } else {
        offer_keys(vm, search, session_module(vm)->variables);
        offer_keys(vm, search, vm->globals);
    }
    List *names = map_keys(vm, search->found);
    qsort(names->items, list_length(names), sizeof(Value), compare_names);
    String *addition = common_part(vm, names, string_length(search->prefix));
    *search->completion = (Completion){names, string_terminated(vm, addition)};
}

bool complete(Vm *vm, const char *start, const char *end, Completion *completion) {
    if (end == start || !(is_name_byte(end[-1]) || end[-1] == '.')) return false;
    vm_begin_run(vm);
    return vm_protect(vm, search_names, &(Search){start, end, .completion = completion});
}
