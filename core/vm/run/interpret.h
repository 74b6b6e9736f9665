/* interpret.h: the run loop. */
#pragma once
#include "vm/state.h"

/* Runs the current frame and those that follow, until the run halts, the budget has been refilled
 * or a checkpoint is due. Everything needed to go on is then in the frames. */
void interpret_at(Vm *vm, Frame *frame, Value *base, Word *pc);

/* The same, for a caller that does not have the current frame's fields at hand. */
ALWAYS_INLINE void interpret(Vm *vm) {
    interpret_at(vm, vm->stack.frame, vm->stack.frame->base, vm->stack.frame->pc);
}
