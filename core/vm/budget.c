/* budget.c: the limits on a run. */
#include "vm/stack.h"
#include "vm/tier.h"
#include "vm/vm.h"

Limits limits_none(void) { return (Limits){INFINITY, INFINITY, INFINITY, INFINITY, INFINITY}; }

static void refill(Vm *vm) {
    vm->steps_used += (double)vm->budget_granted - vm->budget;
    const double left = vm->limits.steps - vm->steps_used;
    /* Grants vary, or a loop could keep in step with them, and always be sampled in one callee. */
    const int32_t grant =
        STEPS_BETWEEN_CHECKS - (int32_t)((uint32_t)(int64_t)vm->steps_used * 0x9E3779B1U >> 26);
    vm->budget = vm->budget_granted = left >= grant ? grant : left > 0 ? (int32_t)left : 0;
}

void vm_set_limits(Vm *vm, Limits limits) {
    vm->limits = limits;
    vm->memory_limit =
        limits.memory_bytes < (double)SIZE_MAX ? (size_t)limits.memory_bytes : SIZE_MAX;
    vm->depth_limit =
        limits.depth <= MAX_LENGTH ? (uint32_t)limits.depth : vm->language->call_depth;
    stack_update_frame_limit(vm);
    refill(vm);
}

void vm_begin_run(Vm *vm) {
    vm->steps_used = vm->output_used = 0;
    vm->budget = vm->budget_granted = 0;
    refill(vm);
    vm->deadline = vm->limits.time_ms;
    if (vm->deadline < INFINITY) vm->deadline += vm->host->now(vm, CLOCK_STEADY);
    atomic_store_explicit(&vm->cancelled, false, memory_order_relaxed);
}

void vm_check_limits(Vm *vm) {
    refill(vm);
    tier_interrupt(vm);
    if (!vm->catcher) return; /* A host is working between runs. */
    if (vm->steps_used > vm->limits.steps)
        vm_raise(vm, ERROR_STEPS, "The step limit of %g was reached", vm->limits.steps);
    if (atomic_load_explicit(&vm->cancelled, memory_order_relaxed))
        vm_raise(vm, ERROR_ABORT, "The run was cancelled");
    const bool watches_pause = vm->may_pause && vm->pause_at < INFINITY;
    if (vm->deadline == INFINITY && !watches_pause) return;
    const double now = vm->host->now(vm, CLOCK_STEADY);
    if (now >= vm->deadline)
        vm_raise(vm, ERROR_TIMEOUT, "The time limit of %g ms was reached", vm->limits.time_ms);
    if (watches_pause && now >= vm->pause_at) vm->wants_pause = vm->wants_checkpoint = true;
}

void vm_charge_output(Vm *vm, size_t bytes) {
    vm->output_used += (double)bytes;
    if (vm->output_used > vm->limits.output_bytes)
        vm_raise(vm, ERROR_OUTPUT, "The output limit of %g bytes was reached",
                 vm->limits.output_bytes);
}
