/* errors.c: the module `steep:errors`. */
#include "library/modules/modules.h"

/* A compile error is no use without its place, which is not that of the call that caught it. */
static Value caught_error(Vm *vm) {
    if (vm->error.kind != ERROR_SYNTAX) return vm->error.value;
    Buffer text = {0};
    vm->language->report(vm, &text);
    text.length--;
    return string_value(buffer_finish(vm, &text));
}

static Value finish_attempt(Vm *vm, Value *slots, Value result) {
    const bool failed = result == UNSET;
    const Value pair[] = {boolean_value(!failed), failed ? caught_error(vm) : result};
    List *outcome = list_from(vm, pair, 2);
    /* Only now, since nothing else keeps it through an emergency collection. */
    if (failed) vm->error.value = NIL;
    return list_value(outcome);
}

Value errors_attempt(Vm *vm, Value self, Args args) {
    task_begin(vm, finish_attempt, 0);
    task_catch(vm, false);
    return vm_tail_call(vm, args.at[0], UNSET, args.at + 1, args.count - 1);
}

Value errors_raise(Vm *vm, Value self, Args args) { vm_throw(vm, ERROR_THROWN, args.at[0]); }

const Method steep_errors_module[] = {
    {"attempt", 1, ANY_COUNT, errors_attempt, "(f: any, ...arguments: any) -> list",
     "Calls f and gives [true, result], or [false, error] if it fails."},
    {"raise", 1, 1, errors_raise, "(message: any) -> any",
     "Fails with the message, which attempt gives as the error."},
    {0},
};
