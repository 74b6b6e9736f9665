/* runs.c: setting a paused run aside, so that another can use the state. See web/stage.ts.
 *
 * JavaScript numbers the spare stacks, and keeps what each waiting run has spent. */
#include "bridge.h"
#include "vm/run/spare_stacks.h"

static Map *spares(Vm *vm) { return bridge_kept_map(vm, KEPT_SPARE_STACKS); }

/* NULL if it has not been made. An address with no tag passes for a number. */
static SpareStack *spare_numbered(Vm *vm, uint32_t number) {
    const Value address = map_get(vm, spares(vm), number_value(number));
    return address == UNSET ? NULL : as_address(address);
}

static void make_spare(Vm *vm, void *context) {
    const uint32_t number = *(uint32_t *)context;
    if (spare_numbered(vm, number)) return;
    map_set(vm, spares(vm), number_value(number), 0);
    SpareStack *spare = spare_stack_new(vm);
    if (!spare) {
        vm_collect_garbage(vm);
        spare = spare_stack_new(vm);
    }
    if (!spare) vm_raise(vm, ERROR_MEMORY, "no room for a stack");
    *map_find(vm, spares(vm), number_value(number)) = (uintptr_t)spare;
}

/* Exchanges the state's stack for that spare, which is new and empty the first time. False if there
 * is no memory for it. */
EXPORT(exchange) bool bridge_exchange(Vm *vm, uint32_t number) {
    if (!vm_protect(vm, make_spare, &number)) return false;
    spare_stack_exchange(vm, spare_numbered(vm, number));
    return true;
}

EXPORT(dropSpare) void bridge_drop_spare(Vm *vm, uint32_t number) {
    spare_stack_free(vm, as_address(map_remove(vm, spares(vm), number_value(number))));
}

EXPORT(deadline) double bridge_deadline(const Vm *vm) { return vm->budget.deadline; }

EXPORT(stepsUsed) double bridge_steps_used(const Vm *vm) {
    return vm->budget.steps_used + vm->budget.granted - vm->budget.left;
}

EXPORT(outputUsed) double bridge_output_used(const Vm *vm) { return vm->budget.output_used; }

/* Puts back what those three gave. With no steps in hand, the first one checks the limits. */
EXPORT(resume) void bridge_resume(Vm *vm, double deadline, double steps, double output) {
    vm->budget.deadline = deadline;
    vm->budget.steps_used = steps;
    vm->budget.output_used = output;
    vm->budget.left = vm->budget.granted = 0;
}
