/* random.c: Tea's `random` module. */
#include "library/random.h"

#include "tea/hooks.h"
#include "tea/modules/modules.h"

RAISES static void empty_range(Vm *vm) { vm_raise(vm, ERROR_VALUE, "Empty range"); }

static Value seed(Vm *vm, Value self, Args args) {
    random_seed(vm, arg_number(args, 0));
    return NIL;
}

static Value pick_fraction(Vm *vm, Value self, Args args) {
    return number_value(random_fraction(vm));
}

static Value pick_bool(Vm *vm, Value self, Args args) { return boolean_value(random_below(vm, 2)); }

static Value pick_whole(Vm *vm, Value self, Args args) {
    if (arg_index(args, 0) > arg_index(args, 1)) empty_range(vm);
    return number_value(random_whole(vm, arg_index(args, 0), arg_index(args, 1)));
}

static Value pick_number(Vm *vm, Value self, Args args) {
    return number_value(random_between(vm, arg_number(args, 0), arg_number(args, 1)));
}

static Value pick_from_range(Vm *vm, Value self, Args args) {
    const bool is_range = type_of(args.at[0]) == TYPE_RANGE;
    if (is_range && args.count > 1) tea_argument_type_error(vm, args, 0, "number");
    const Range *range = as_range(is_range ? args.at[0] : tea_range_construct(vm, self, args));
    int64_t count = number_to_index(tea_range_length(range));
    if (count < 1) empty_range(vm);
    return number_value(tea_range_value(range, (double)random_below(vm, (uint64_t)count)));
}

static Value pick_element(Vm *vm, Value self, Args args) {
    const List *list = arg_list(args, 0);
    if (!list_length(list)) tea_argument_error(vm, args, 0, "Empty list");
    return list->items[random_below(vm, list_length(list))];
}

static Value shuffle(Vm *vm, Value self, Args args) {
    List *list = arg_list(args, 0);
    list_will_move(vm, list, ANY_DISTANCE);
    for (uint32_t left = list_length(list); left > 1; left--) {
        vm_charge(vm, 4);
        Value *picked = &list->items[random_below(vm, left)];
        Value last = list->items[left - 1];
        list->items[left - 1] = *picked;
        *picked = last;
    }
    return args.at[0];
}

const Method tea_random_module[] = {
    {"seed", 1, 1, seed, "(seed: number) -> nil",
     "Restarts the generator. A seed always gives the same sequence."},
    {"random", 0, 0, pick_fraction, "() -> number", "From 0 up to, but not including, 1."},
    {"bool", 0, 0, pick_bool, "() -> bool", "true or false."},
    {"int", 2, 2, pick_whole, "(low: number, high: number) -> number",
     "A whole number from low to high, both included."},
    {"number", 2, 2, pick_number, "(low: number, high: number) -> number",
     "From low up to, but not including, high."},
    {"range", 1, 3, pick_from_range,
     "(start: number | range, end?: number, step?: number) -> number",
     "One of the values of a range. A lone number is its end."},
    {"choice", 1, 1, pick_element, "(items: list) -> any", "One of the items."},
    {"shuffle", 1, 1, shuffle, "(items: list) -> list",
     "Shuffles the list in place and returns it."},
    {0},
};
