/* budget.h: one counter stands for every limit on a run.
 *
 * Loops and calls take one step each, and built-ins take steps in proportion to their work. Only
 * when the counter runs out does anything read the clock or look for a cancellation. */
#pragma once
#include "vm/state.h"

/* About some tenths of a millisecond of work. Work that cannot be counted is charged this much,
 * which forces a check. */
enum { STEPS_BETWEEN_CHECKS = 1 << 14 };

/* No limits but the language's own call depth. */
Limits limits_none(void);
/* May be called in the middle of a run, whose next check it does not put off. */
void vm_set_limits(Vm *vm, Limits limits);

/* Starts the clock and the counts of steps and output, and forgets an earlier cancellation. */
void vm_begin_run(Vm *vm);

/* Refills the counter, or raises the error of whichever limit has been passed. */
void vm_check_limits(Vm *vm);

/* A step is about the work of a few instructions: one element visited, compared or hashed. Long
 * work charges as it goes, a stretch at a time, at points where raising leaves its data whole. */
static inline void vm_charge(Vm *vm, uint32_t steps) {
    vm->budget.left -= (int32_t)(steps & MAX_LENGTH);
    if (UNLIKELY(vm->budget.left < 0)) vm_check_limits(vm);
}

/* For work that runs at the speed of memory. */
static inline void vm_charge_bytes(Vm *vm, size_t bytes) { vm_charge(vm, (uint32_t)(bytes / 64)); }

/* The same where nothing may raise. The next loop or call pays. */
static inline void vm_owe_bytes(Vm *vm, size_t bytes) {
    if (UNLIKELY(bytes >= 256) && vm->budget.left >= 0) vm->budget.left -= (int32_t)(bytes / 64);
}

/* Counts bytes about to be written to standard output or error. Raises past the limit. */
void vm_charge_output(Vm *vm, size_t bytes);
