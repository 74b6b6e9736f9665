/* process.h: what both languages show of the process that a script runs in. */
#pragma once
#include "vm/vm.h"

/* The bodies of rows: the name of the operating system, and a new list of the script's path and
 * its arguments. */
Value process_system_name(Vm *vm, Value self, Args args);
Value process_arguments(Vm *vm, Value self, Args args);

/* The state's own copy of the environment, made when first needed. */
Map *process_environment(Vm *vm);

/* Ends the run. The status is cut to a whole number that fits an int. */
RAISES void process_exit(Vm *vm, double status);

/* The result of a built-in that waits, within the time limit, and gives NIL. Always PENDING. */
Value process_sleep(Vm *vm, double milliseconds);
