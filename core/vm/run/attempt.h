/* attempt.h: the bodies of the built-ins that catch and raise errors. */
#pragma once
#include "vm/state.h"

/* Calls its first argument with the others, and gives [true, result] or [false, error]. */
Value attempt_call(Vm *vm, Value self, Args args);
/* Its task, which has no slots. */
Value attempt_stage(Vm *vm, Value *slots, Value result);
/* Raises its argument. */
Value attempt_raise(Vm *vm, Value self, Args args);
