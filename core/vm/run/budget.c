/* budget.c: the limits on a run. */
#include "vm/run/stack.h"
#include "vm/vm.h"

Limits limits_none(void) { return (Limits){INFINITY, INFINITY, INFINITY, INFINITY, INFINITY}; }

/* Counts the steps taken so far, and sets the counter to `grant` or to as many as the limit has. */
static void grant_steps(Vm *vm, int32_t grant) {
    vm->budget.steps_used += (double)vm->budget.granted - vm->budget.left;
    const double left = vm->budget.limits.steps - vm->budget.steps_used;
    vm->budget.left = vm->budget.granted = left >= grant ? grant : left > 0 ? (int32_t)left : 0;
}

static void refill(Vm *vm) { grant_steps(vm, STEPS_BETWEEN_CHECKS); }

void vm_set_limits(Vm *vm, Limits limits) {
    vm->budget.limits = limits;
    vm->heap.limit =
        limits.memory_bytes < (double)SIZE_MAX ? (size_t)limits.memory_bytes : SIZE_MAX;
    vm->stack.depth_limit =
        limits.depth <= MAX_LENGTH ? (uint32_t)limits.depth : vm->language->call_depth;
    stack_update_frame_limit(vm);
    /* No refill, or a run whose limits keep changing would never get to a check. */
    grant_steps(vm, vm->budget.left > 0 ? vm->budget.left : 0);
}

void vm_begin_run(Vm *vm) {
    vm->budget.steps_used = vm->budget.output_used = 0;
    vm->budget.left = vm->budget.granted = 0;
    refill(vm);
    vm->budget.deadline = vm->budget.limits.time_ms;
    if (vm->budget.deadline < INFINITY) vm->budget.deadline += vm->host->now(vm, CLOCK_STEADY);
    atomic_store_explicit(&vm->budget.cancelled, false, memory_order_relaxed);
}

void vm_check_limits(Vm *vm) {
    refill(vm);
    /* A wasm engine swaps in its faster version of the run loop only when that returns. */
    if (IS_WASM) vm->wants_checkpoint = true;
    if (!vm->stack.catcher) return; /* A host is working between runs. */
    if (vm->budget.steps_used > vm->budget.limits.steps)
        vm_raise(vm, ERROR_STEPS, "The step limit of %g was reached", vm->budget.limits.steps);
    if (vm->host->poll) vm->host->poll(vm);
    if (atomic_load_explicit(&vm->budget.cancelled, memory_order_relaxed))
        vm_raise(vm, ERROR_ABORT, "The run was cancelled");
    const bool watches_pause = vm->budget.may_pause && vm->budget.pause_at < INFINITY;
    if (vm->budget.deadline == INFINITY && !watches_pause) return;
    const double now = vm->host->now(vm, CLOCK_STEADY);
    if (now >= vm->budget.deadline)
        vm_raise(vm, ERROR_TIMEOUT, "The time limit of %g ms was reached",
                 vm->budget.limits.time_ms);
    if (watches_pause && now >= vm->budget.pause_at)
        vm->budget.wants_pause = vm->wants_checkpoint = true;
}

void vm_charge_output(Vm *vm, size_t bytes) {
    vm->budget.output_used += (double)bytes;
    if (vm->budget.output_used > vm->budget.limits.output_bytes)
        vm_raise(vm, ERROR_OUTPUT, "The output limit of %g bytes was reached",
                 vm->budget.limits.output_bytes);
}
