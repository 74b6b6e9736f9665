/* order.h: ordering items by keys that have been worked out already, one for each item.
 *
 * A key is a number, a string or a list of them. The order is that of a sort: strings go by their
 * bytes and NaN is the greatest number. Lists go as words do in a dictionary. Any other key, and
 * comparing two keys of different types, is a type error. */
#pragma once
#include "vm/vm.h"

/* Negative, zero or positive. The first is the general case of the second. */
int keys_compare_any(Vm *vm, Value left, Value right);
ALWAYS_INLINE int keys_compare(Vm *vm, Value left, Value right) {
    vm_charge(vm, 1);
    const int order = (as_number(left) > as_number(right)) - (as_number(left) < as_number(right));
    return order ? order : keys_compare_any(vm, left, right);
}

/* The position of the first least or greatest key. There must be at least one. */
uint32_t keys_find_extreme(Vm *vm, const List *keys, bool wants_greatest);
/* The same for plain numbers, where the first NaN counts as both. It takes no steps. */
uint32_t numbers_find_extreme(const double *numbers, uint32_t count, bool wants_greatest);

/* The first position whose key is not less than `wanted`, in keys that are in order. */
uint32_t keys_search(Vm *vm, const List *keys, Value wanted);

/* A new list of the first `count` items in order, or of them all if there are fewer. Items with
 * equal keys stay in the order that they had. */
List *list_in_order(Vm *vm, const List *items, List *keys, uint32_t count, bool is_descending);
