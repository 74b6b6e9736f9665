/* radix.h: stable sorting by keys that are numbers or strings, in time linear in their size. */
#pragma once
#include "vm/vm.h"

typedef struct SortKey {
    const Value *values; /* One for each item: all numbers, or all strings. NaN is the largest. */
    bool is_descending;
} SortKey;

typedef struct SortOrder {
    const SortKey *keys; /* Each settles the ties of the one before. */
    uint32_t key_count;
    bool reverses_ties;
} SortOrder;

/* Checks the limits as it goes, and has moved nothing if it raises. It takes steps only for what
 * strings share after their first 64 bytes. */
void radix_sort(Vm *vm, Value *items, uint32_t count, SortOrder order);
