/* routines.h: functions that a host compiles from its users' text. See compiler/routine.h. */
#pragma once
#include "vm/vm.h"

/* A function of `parameters`, a list of strings, whose result is the value of the text's final
 * expression. It reads the top-level variables of `home`, and assigns only its own. Its imports
 * start from `real_path`, which may be NULL. Raises ERROR_SYNTAX, also for a name that nothing
 * defines, and ERROR_USAGE for a bad parameter. */
Closure *routine_compile(Vm *vm, Module *home, const List *parameters, String *path,
                         String *real_path, String *text);

/* The names of the fields that a routine reads of its parameter, if that is all that it does with
 * it, or else NULL. A host need pass no other fields. */
List *routine_fields_read(Vm *vm, const Prototype *prototype, uint32_t parameter);
