/* report.h: errors for people. */
#pragma once
#include "vm/vm.h"

/* Writes `vm->error` to standard error. Off a terminal that is the language's own report, exactly.
 * On one it has the source line and any hint, and colour unless NO_COLOR is set. */
void report_error(Vm *vm, void *unused);
