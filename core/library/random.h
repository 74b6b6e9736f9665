/* random.h: each state's one generator. It is fast and even, but not fit for secrets. */
#pragma once
#include "vm/vm.h"

void random_seed(Vm *vm, double seed);
/* Until it is seeded, a generator does this itself. */
void random_seed_from_clock(Vm *vm);
double random_current_seed(Vm *vm);

/* From 0 up to, not including, 1. */
double random_fraction(Vm *vm);
/* From `low` up to, not including, `high`. */
double random_between(Vm *vm, double low, double high);
/* From 0 up to, not including, `count`, which is not 0. Every value is equally likely. */
uint64_t random_below(Vm *vm, uint64_t count);
/* From `low` to `high`, both included. They come from number_to_index, and `low <= high`. */
static inline double random_whole(Vm *vm, int64_t low, int64_t high) {
    return (double)(int64_t)((uint64_t)low + random_below(vm, (uint64_t)high - (uint64_t)low + 1));
}
