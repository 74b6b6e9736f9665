/* attempt.c: a call whose errors a script catches, and the errors that a script raises itself. */
#include "vm/run/attempt.h"

#include "vm/run/run.h"
#include "vm/vm.h"

/* A compile error is no use without its place, which is not that of the call that caught it. */
static Value caught_error(Vm *vm) {
    if (vm->error.kind != ERROR_SYNTAX) return vm->error.value;
    Buffer text = {0};
    vm->language->report(vm, &text);
    text.length--;
    return string_value(buffer_finish(vm, &text));
}

Value attempt_stage(Vm *vm, Value *slots, Value result) {
    const bool failed = result == UNSET;
    const Value pair[] = {boolean_value(!failed), failed ? caught_error(vm) : result};
    List *outcome = list_from(vm, pair, 2);
    /* Only now, since nothing else keeps it through an emergency collection. */
    if (failed) vm->error.value = NIL;
    return list_value(outcome);
}

Value attempt_call(Vm *vm, Value self, Args args) {
    task_begin(vm, attempt_stage, 0);
    task_catch(vm, false);
    return vm_tail_call(vm, args.at[0], UNSET, args.at + 1, args.count - 1);
}

/* By now no optimised code of this run is left on the C stack, so there is nothing to jump over. */
static Value raise_stage(Vm *vm, Value *slots, Value result) {
    vm_set_error(vm, ERROR_THROWN, slots[0]);
    error_capture_frames(vm);
    if (!run_unwind_to_catch(vm)) vm_rethrow(vm);
    return PENDING;
}

/* In wasm a long jump takes as long as a thousand calls. */
Value attempt_raise(Vm *vm, Value self, Args args) {
    if (!tier_has_begun(vm) || vm->observer) vm_throw(vm, ERROR_THROWN, args.at[0]);
    task_begin(vm, raise_stage, 1)[0] = args.at[0];
    vm->tier.hooks->leave_all(vm);
    return PENDING;
}
