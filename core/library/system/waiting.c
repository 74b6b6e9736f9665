/* waiting.c: asking the host whether it is ready, and calling a built-in again once it is. */
#include "library/system/waiting.h"

bool host_is_ready(Vm *vm, Need need, String *name, double amount) {
    const Host *host = vm->host;
    return !host->is_ready ||
           host->is_ready(vm, need, name ? string_terminated(vm, name) : "", amount);
}

bool host_has_input(Vm *vm, double bytes) { return host_is_ready(vm, NEED_INPUT, NULL, bytes); }

/* The body's address has no tag, so the collector takes it for a small number. */
enum { SLOT_BODY, SLOT_SELF, SLOT_ARGUMENTS };

static Value call_again(Vm *vm, Value *slots, Value unused) {
    const Args args = args_of(slots + SLOT_ARGUMENTS, vm->stack.frame->size - SLOT_ARGUMENTS);
    vm->stack.frame->stage = task_give_result;
    return ((NativeFunction)(uintptr_t)slots[SLOT_BODY])(vm, slots[SLOT_SELF], args);
}

Value call_when_ready(Vm *vm, NativeFunction body, Value self, Args args) {
    Value *slots = task_begin(vm, call_again, SLOT_ARGUMENTS + args.count);
    slots[SLOT_BODY] = (uintptr_t)body;
    slots[SLOT_SELF] = self;
    for (uint32_t index = 0; index < args.count; index++)
        slots[SLOT_ARGUMENTS + index] = args.at[index];
    return vm_pause(vm);
}
