/* interpret.h: the run loop. */
#pragma once
#include "vm/state.h"

/* Runs the current frame and those that follow, until the run halts, the budget has been refilled
 * or a checkpoint is due. Everything needed to go on is then in the frames. For translated code, it
 * can run just one instruction. */
void interpret(Vm *vm, bool just_one);
