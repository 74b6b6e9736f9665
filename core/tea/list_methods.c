/* list_methods.c: Tea's lists. Methods change the list in place and give it back, and a bad index
 * is an error. */
#include "library/text.h"
#include "list/reshape.h"
#include "list/search.h"
#include "list/sort.h"
#include "list/walk.h"
#include "tea/language.h"

/* A larger hint is not worth the memory before the items come. */
enum { LARGEST_RESERVATION = 1 << 16 };

static Value construct(Vm *vm, Value self, Args args) {
    double hint = args.count ? trunc(arg_number(args, 0)) : 0;
    if (!(hint >= 0)) tea_argument_error(vm, args, 0, "Number out of range");
    return list_value(list_new(vm, hint < LARGEST_RESERVATION ? (uint32_t)hint : 0));
}

static Value length(Vm *vm, Value self, Args args) {
    return number_value(list_length(as_list(self)));
}

static Value add(Vm *vm, Value self, Args args) {
    list_append_items(vm, as_list(self), args.at, args.count);
    return self;
}

static Value remove_value(Vm *vm, Value self, Args args) {
    Value removed;
    if (!list_remove_at(vm, as_list(self), list_index_of(vm, as_list(self), args.at[0]), &removed))
        vm_raise(vm, ERROR_VALUE, "Value does not exist within the list");
    return self;
}

static Value delete_at(Vm *vm, Value self, Args args) {
    List *list = as_list(self);
    Value removed;
    if (list_length(list) && !list_remove_at(vm, list, arg_index(args, 0), &removed))
        vm_raise(vm, ERROR_INDEX, "Index out of bounds");
    return self;
}

static Value clear(Vm *vm, Value self, Args args) {
    list_clear(as_list(self));
    return self;
}

static Value insert(Vm *vm, Value self, Args args) {
    if (!list_insert(vm, as_list(self), arg_index(args, 1), args.at[0]))
        vm_raise(vm, ERROR_INDEX, "Index out of bounds for the list given");
    return self;
}

static Value extend(Vm *vm, Value self, Args args) {
    list_extend(vm, as_list(self), arg_list(args, 0));
    return self;
}

static Value reverse(Vm *vm, Value self, Args args) {
    list_reverse(vm, as_list(self));
    return self;
}

static Value contains(Vm *vm, Value self, Args args) {
    return boolean_value(list_index_of(vm, as_list(self), args.at[0]) >= 0);
}

static Value count(Vm *vm, Value self, Args args) {
    return number_value(list_count(vm, as_list(self), args.at[0]));
}

static Value index_of(Vm *vm, Value self, Args args) {
    return number_value(list_index_of(vm, as_list(self), args.at[0]));
}

static Value fill(Vm *vm, Value self, Args args) {
    list_fill(vm, as_list(self), args.at[0], 0, list_length(as_list(self)));
    return self;
}

static Value sort(Vm *vm, Value self, Args args) {
    Value less = arg_or(args, 0, NIL);
    if (less != NIL) return list_sort_by(vm, as_list(self), less, ANSWER_TRUE);
    if (!list_sort(vm, as_list(self), false))
        vm_raise(vm, ERROR_TYPE, "Sorting without a comparator needs all numbers or all strings");
    return self;
}

static Value join(Vm *vm, Value self, Args args) {
    const List *list = as_list(self);
    return text_join(vm, list->items, list_length(list), args.count ? arg_string(args, 0) : NULL);
}

static Value copy(Vm *vm, Value self, Args args) {
    return list_value(list_copy(vm, as_list(self)));
}

static Value flat(Vm *vm, Value self, Args args) {
    return list_value(list_flatten(vm, as_list(self)->items, list_length(as_list(self))));
}

static Value walk(Vm *vm, Value self, Args args) {
    WalkKind kind = args_method(args)->variant;
    if (kind == WALK_REDUCE && !list_length(as_list(self))) return NIL;
    return list_walk(vm, kind, self, args.at[0], false, UNSET);
}

enum { ITERATED_LIST, ITERATED_COUNT, ITERATOR_VALUE_COUNT };

static Value next_item(Vm *vm, Value self, Args args) {
    Value *state = args_native(args)->values;
    const List *list = as_list(state[ITERATED_LIST]);
    return state[ITERATED_COUNT] < list_length(list) ? list->items[state[ITERATED_COUNT]++] : NIL;
}

static Value iter(Vm *vm, Value self, Args args) {
    static const Method next = {"next", 0, 0, next_item, .intrinsic = INTRINSIC_NEXT};
    Value iterator = native_new(vm, &next, ITERATOR_VALUE_COUNT);
    as_native(iterator)->values[ITERATED_LIST] = self;
    as_native(iterator)->values[ITERATED_COUNT] = 0;
    return iterator;
}

const Method tea_list_methods[] = {
    {"new", 0, 1, construct, "(size?: number) -> list", "An empty list with room for size items."},
    {"len", 0, 0, length, "-> number", "The number of items.", INTRINSIC_LENGTH},
    {"add", 0, ANY_COUNT, add, "(...values: any) -> list", "Adds the values at the end.",
     INTRINSIC_APPEND, .effect = EFFECT_SPLICE, .place = PLACE_END},
    {"remove", 1, 1, remove_value, "(value: any) -> list",
     "Takes out the first item equal to value, which must exist.", .effect = EFFECT_SPLICE,
     .place = PLACE_MATCH},
    {"delete", 1, 1, delete_at, "(index: number) -> list", "Takes out the item at index.",
     INTRINSIC_DELETE, .effect = EFFECT_SPLICE, .place = PLACE_FIRST_ARGUMENT},
    {"clear", 0, 0, clear, "() -> list", "Takes out every item.", .effect = EFFECT_SPLICE},
    {"insert", 2, 2, insert, "(value: any, index: number) -> list",
     "Puts value at index, moving later items up.", .effect = EFFECT_SPLICE,
     .place = PLACE_SECOND_ARGUMENT},
    {"extend", 1, 1, extend, "(other: list) -> list", "Adds the items of other at the end.",
     .effect = EFFECT_SPLICE, .place = PLACE_END},
    {"reverse", 0, 0, reverse, "() -> list", "Reverses the items in place.",
     .effect = EFFECT_REVERSE},
    {"contains", 1, 1, contains, "(value: any) -> bool", "Whether any item is equal to value.",
     INTRINSIC_CONTAINS, .effect = EFFECT_FIND},
    {"count", 1, 1, count, "(value: any) -> number", "The number of items equal to value.",
     .effect = EFFECT_COUNT},
    {"fill", 1, 1, fill, "(value: any) -> list", "Replaces every item with value.",
     .effect = EFFECT_FILL},
    {"sort", 0, 1, sort, "(less?: function | nil) -> list",
     "Sorts in place, keeping ties in order. less(a, b) is true if a goes first.",
     .effect = EFFECT_SORT},
    {"index", 1, 1, index_of, "(value: any) -> number",
     "The position of the first item equal to value, or -1.", .effect = EFFECT_FIND},
    {"join", 0, 1, join, "(separator?: string) -> string",
     "The items as text, with separator between them.", .effect = EFFECT_SCAN},
    {"copy", 0, 0, copy, "() -> list", "A new list of the same items.", .effect = EFFECT_SLICE},
    {"find", 1, 1, walk, "(test: function) -> any", "The first item that passes test, or nil.",
     .intrinsic = INTRINSIC_WALK, .variant = WALK_FIND, .effect = EFFECT_SEARCH},
    {"flat", 0, 0, flat, "() -> list", "A new list with nested lists opened, to any depth.",
     .effect = EFFECT_FLATTEN},
    {"map", 1, 1, walk, "(transform: function) -> list",
     "A new list of what transform gives for each item.", .intrinsic = INTRINSIC_WALK,
     .variant = WALK_MAP, .effect = EFFECT_TRANSFORM},
    {"filter", 1, 1, walk, "(test: function) -> list", "A new list of the items that pass test.",
     .intrinsic = INTRINSIC_WALK, .variant = WALK_FILTER, .effect = EFFECT_SELECT},
    {"reduce", 1, 1, walk, "(combine: function) -> any",
     "Folds the items with combine(total, item), starting from the first.",
     .intrinsic = INTRINSIC_WALK, .variant = WALK_REDUCE, .effect = EFFECT_SCAN},
    {"foreach", 1, 1, walk, "(action: function) -> list", "Calls action on each item.",
     .intrinsic = INTRINSIC_WALK, .variant = WALK_EACH, .effect = EFFECT_SCAN},
    {"iter", 0, 0, iter, "() -> function", "A function that gives each item, then nil.",
     .effect = EFFECT_MEASURE},
    {0},
};
