/* list_methods.c: Ghost's lists. Most methods give a new list. A position that does not exist is
 * forgiven, but a range is checked. */
#include "ghost/language.h"
#include "library/text.h"
#include "list/reshape.h"
#include "list/search.h"
#include "list/sort.h"
#include "list/value_set.h"
#include "list/walk.h"

enum { AT_FRONT, AT_BACK };

static uint32_t length_of(Value list) { return list_length(as_list(list)); }

/* The position of the item at the end that the row names. It may not exist. */
static int64_t end_position(Value self, Args args) {
    return args_method(args)->variant == AT_BACK ? (int64_t)length_of(self) - 1 : 0;
}

static Value length(Vm *vm, Value self, Args args) { return number_value(length_of(self)); }

static Value is_empty(Vm *vm, Value self, Args args) { return boolean_value(!length_of(self)); }

static Value peek(Vm *vm, Value self, Args args) {
    return length_of(self) ? as_list(self)->items[end_position(self, args)] : NIL;
}

static Value push(Vm *vm, Value self, Args args) {
    list_append(vm, as_list(self), args.at[0]);
    return number_value(length_of(self));
}

/* Also `unshift`, which has no index. */
static Value insert_at(Vm *vm, Value self, Args args) {
    int64_t index = args.count == 2 ? arg_index(args, 0) : 0;
    if (index > length_of(self)) index = length_of(self);
    list_insert(vm, as_list(self), index < 0 ? 0 : index, args.at[args.count - 1]);
    return number_value(length_of(self));
}

/* Also `shift` and `pop`. */
static Value remove_at(Vm *vm, Value self, Args args) {
    int64_t index = args.count ? arg_index(args, 0) : end_position(self, args);
    Value removed;
    return list_remove_at(vm, as_list(self), index, &removed) ? removed : NIL;
}

static Value contains(Vm *vm, Value self, Args args) {
    return boolean_value(list_index_of(vm, as_list(self), args.at[0]) >= 0);
}

static Value index_of(Vm *vm, Value self, Args args) {
    return number_value(list_index_of(vm, as_list(self), args.at[0]));
}

Bounds ghost_bounds(Vm *vm, Args args, uint32_t position, uint32_t length) {
    const double start = nearest_double(arg_or(args, position, number_value(0)));
    const double end = nearest_double(arg_or(args, position + 1, number_value(length)));
    const double first = trunc(start), last = trunc(end);
    if (first >= 0 && first <= last && last <= length)
        return (Bounds){(int32_t)first, (int32_t)last};
    vm_raise(vm, ERROR_INDEX, "the range from %g to %g does not fit a length of %u", start, end,
             length);
}

static Value slice(Vm *vm, Value self, Args args) {
    Bounds bounds = ghost_bounds(vm, args, 0, length_of(self));
    return list_value(list_take(vm, as_list(self), bounds.start, 1, bounds.end - bounds.start));
}

static Value tail(Vm *vm, Value self, Args args) {
    if (!length_of(self)) return NIL;
    return list_value(list_take(vm, as_list(self), 1, 1, length_of(self) - 1));
}

static Value reverse(Vm *vm, Value self, Args args) {
    uint32_t count = length_of(self);
    return list_value(list_take(vm, as_list(self), (int64_t)count - 1, -1, count));
}

static Value concat(Vm *vm, Value self, Args args) {
    return list_value(list_concat(vm, as_list(self), arg_list(args, 0)));
}

static Value fill(Vm *vm, Value self, Args args) {
    Bounds bounds = ghost_bounds(vm, args, 1, length_of(self));
    List *filled = list_copy(vm, as_list(self));
    list_fill(vm, filled, args.at[0], bounds.start, bounds.end);
    return list_value(filled);
}

static Value chunk(Vm *vm, Value self, Args args) {
    int64_t size = arg_index(args, 0);
    if (size < 1) vm_raise(vm, ERROR_VALUE, "`chunk` needs a size of at least 1");
    return list_value(list_chunk(vm, as_list(self), (uint64_t)size));
}

static Value flatten(Vm *vm, Value self, Args args) {
    return list_value(list_flatten(vm, as_list(self)->items, length_of(self)));
}

static Value unique(Vm *vm, Value self, Args args) {
    return list_value(list_unique(vm, as_list(self), as_list(self)));
}

static Value sort(Vm *vm, Value self, Args args) {
    List *sorted = list_copy(vm, as_list(self));
    if (args.count) return list_sort_by(vm, sorted, args.at[0], ANSWER_NEGATIVE);
    if (!list_sort(vm, sorted, false))
        vm_raise(vm, ERROR_ARGUMENT,
                 "`sort` needs a comparator unless the items are all numbers or all strings");
    return list_value(sorted);
}

static Value join(Vm *vm, Value self, Args args) {
    return text_join(vm, as_list(self)->items, length_of(self), arg_string(args, 0));
}

static Value walk(Vm *vm, Value self, Args args) {
    WalkKind kind = args_method(args)->variant;
    Value seed = arg_or(args, 1, UNSET);
    if (kind == WALK_REDUCE && seed == UNSET && !length_of(self))
        vm_raise(vm, ERROR_ARGUMENT, "`reduce` needs a seed when the list is empty");
    return list_walk(vm, kind, self, args.at[0], true, seed);
}

const Method ghost_list_methods[] = {
    {"length", 0, 0, length, "() -> number", "The number of items.", INTRINSIC_LENGTH,
     .effect = EFFECT_MEASURE},
    {"isEmpty", 0, 0, is_empty, "() -> boolean", "Whether there are no items.", INTRINSIC_EMPTY,
     .effect = EFFECT_MEASURE},
    {"first", 0, 0, peek, "() -> any", "The first item, or null.", INTRINSIC_FIRST, AT_FRONT,
     .effect = EFFECT_READ},
    {"last", 0, 0, peek, "() -> any", "The last item, or null.", INTRINSIC_LAST, AT_BACK,
     .effect = EFFECT_READ, .place = PLACE_LAST},
    {"push", 1, 1, push, "(value: any) -> number", "Adds value at the end and gives the length.",
     INTRINSIC_APPEND_LENGTH, .effect = EFFECT_SPLICE, .place = PLACE_END},
    {"unshift", 1, 1, insert_at, "(value: any) -> number",
     "Adds value at the front and gives the length.", .effect = EFFECT_SPLICE},
    {"insertAt", 2, 2, insert_at, "(index: number, value: any) -> number",
     "Puts value at index, or the nearest end, and gives the length.", .effect = EFFECT_SPLICE,
     .place = PLACE_FIRST_ARGUMENT},
    {"pop", 0, 0, remove_at, "() -> any", "Takes out the last item and gives it, or null.",
     INTRINSIC_POP, AT_BACK, .effect = EFFECT_SPLICE, .place = PLACE_LAST},
    {"shift", 0, 0, remove_at, "() -> any", "Takes out the first item and gives it, or null.",
     INTRINSIC_SHIFT, AT_FRONT, .effect = EFFECT_SPLICE},
    {"removeAt", 1, 1, remove_at, "(index: number) -> any",
     "Takes out the item at index and gives it, or null.", .effect = EFFECT_SPLICE,
     .place = PLACE_FIRST_ARGUMENT},
    {"contains", 1, 1, contains, "(value: any) -> boolean", "Whether any item is equal to value.",
     INTRINSIC_CONTAINS, .effect = EFFECT_FIND},
    {"indexOf", 1, 1, index_of, "(value: any) -> number",
     "The position of the first item equal to value, or -1.", .effect = EFFECT_FIND},
    {"slice", 1, 2, slice, "(start: number, end?: number) -> list",
     "A new list of the items from start up to, not including, end.", .effect = EFFECT_SLICE},
    {"tail", 0, 0, tail, "() -> list | null",
     "A new list of all but the first item, or null if there are none.", .effect = EFFECT_SLICE},
    {"reverse", 0, 0, reverse, "() -> list", "A new list of the items in reverse.",
     .effect = EFFECT_REVERSE},
    {"concat", 1, 1, concat, "(other: list) -> list",
     "A new list of these items, then those of other.", .effect = EFFECT_JOIN},
    {"fill", 1, 3, fill, "(value: any, start?: number, end?: number) -> list",
     "A new list with value from start up to, not including, end.", .effect = EFFECT_FILL,
     .place = PLACE_SECOND_ARGUMENT},
    {"chunk", 1, 1, chunk, "(size: number) -> list", "The items in new lists of at most size.",
     .effect = EFFECT_CHUNK},
    {"flatten", 0, 0, flatten, "() -> list", "A new list with nested lists opened, to any depth.",
     .effect = EFFECT_FLATTEN},
    {"unique", 0, 0, unique, "() -> list", "A new list without repeats, in the order first seen.",
     .effect = EFFECT_PICK},
    {"sort", 0, 1, sort, "(compare?: function) -> list",
     "A sorted list, keeping ties in order. compare(a, b) is negative if a goes first.",
     .effect = EFFECT_SORT},
    {"join", 1, 1, join, "(separator: string) -> string",
     "The items as text, with separator between them.", .effect = EFFECT_SCAN},
    {"toString", 0, 0, ghost_to_string, "() -> string", "The list as text.", .effect = EFFECT_SCAN},
    {"each", 1, 1, walk, "(action: function) -> list", "Calls action on each item and its index.",
     .intrinsic = INTRINSIC_WALK_WITH_INDEX, .variant = WALK_EACH, .effect = EFFECT_SCAN},
    {"map", 1, 1, walk, "(transform: function) -> list",
     "A new list of what transform gives for each item and its index.",
     .intrinsic = INTRINSIC_WALK_WITH_INDEX, .variant = WALK_MAP, .effect = EFFECT_TRANSFORM},
    {"flatMap", 1, 1, walk, "(transform: function) -> list",
     "As map, with the lists that transform gives opened one level.",
     .intrinsic = INTRINSIC_WALK_WITH_INDEX, .variant = WALK_FLAT_MAP, .effect = EFFECT_TRANSFORM},
    {"filter", 1, 1, walk, "(test: function) -> list", "A new list of the items that pass test.",
     .intrinsic = INTRINSIC_WALK_WITH_INDEX, .variant = WALK_FILTER, .effect = EFFECT_SELECT},
    {"find", 1, 1, walk, "(test: function) -> any", "The first item that passes test, or null.",
     .intrinsic = INTRINSIC_WALK_WITH_INDEX, .variant = WALK_FIND, .effect = EFFECT_SEARCH},
    {"findIndex", 1, 1, walk, "(test: function) -> number",
     "The position of the first item that passes test, or -1.",
     .intrinsic = INTRINSIC_WALK_WITH_INDEX, .variant = WALK_FIND_INDEX, .effect = EFFECT_SEARCH},
    {"some", 1, 1, walk, "(test: function) -> boolean", "Whether any item passes test.",
     .intrinsic = INTRINSIC_WALK_WITH_INDEX, .variant = WALK_SOME, .effect = EFFECT_SEARCH},
    {"every", 1, 1, walk, "(test: function) -> boolean", "Whether every item passes test.",
     .intrinsic = INTRINSIC_WALK_WITH_INDEX, .variant = WALK_EVERY, .effect = EFFECT_CHECK},
    {"reduce", 1, 2, walk, "(combine: function, seed?: any) -> any",
     "Folds the items with combine(total, item, index), starting from seed or the first.",
     .intrinsic = INTRINSIC_WALK_WITH_INDEX, .variant = WALK_REDUCE, .effect = EFFECT_SCAN},
    {0},
};
