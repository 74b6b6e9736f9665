/* waiting.h: built-ins that need what the host may not have yet, such as a line of input.
 *
 * Such a built-in asks before it changes anything, and if the answer is no, starts over later:
 *
 *     if (!host_has_input(vm, A_LINE)) return call_when_ready(vm, read_line, self, args);      */
#pragma once
#include "vm/vm.h"

enum { A_LINE = -1 };

/* Whether reading that many bytes of standard input, or A_LINE, would not have to wait. */
bool host_has_input(Vm *vm, double bytes);
bool host_is_ready(Vm *vm, Need need, String *name, double amount);

/* Pauses the run until the host goes on with it, and then calls `body`. Gives PENDING. */
Value call_when_ready(Vm *vm, NativeFunction body, Value self, Args args);
