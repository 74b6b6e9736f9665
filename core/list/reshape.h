/* reshape.h: making lists out of other lists' items, without looking at what the items are.
 * Each function charges the budget, and raises if its result would be too long. */
#pragma once
#include "vm/vm.h"

/* A new list of `count` numbers, which the caller must write before it allocates again. */
List *list_new_numbers(Vm *vm, uint64_t count);
/* A new list of `start + i * stride`, for `count` values of `i`. */
List *list_sequence(Vm *vm, double start, double stride, uint64_t count);
/* The same from numbers of either form, with whole ones kept exact. */
List *list_exact_sequence(Vm *vm, Value start, Value stride, uint64_t count);

/* A new list of `count` items from `start`, `stride` apart. They must all exist. */
List *list_take(Vm *vm, const List *list, int64_t start, int64_t stride, uint32_t count);
List *list_copy(Vm *vm, const List *list);
List *list_concat(Vm *vm, const List *first, const List *second);
/* New lists of `size` items each, or fewer in the last. `size` is at least 1. */
List *list_chunk(Vm *vm, const List *list, uint64_t size);
/* A new list of `items`, with every list among them opened to any depth. A cycle raises
 * FAULT_TOO_NESTED. */
List *list_flatten(Vm *vm, const Value *items, uint32_t count);

/* The rest change the list that they are given. */
void list_reverse(Vm *vm, List *list);
/* Positions `start` up to `end`, which must exist. */
void list_fill(Vm *vm, List *list, Value item, uint32_t start, uint32_t end);
/* Appends `item` until the list has `length` items. */
void list_pad(Vm *vm, List *list, Value item, uint64_t length);
