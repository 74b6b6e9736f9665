/* check.h: `--check`. */
#pragma once
#include "vm/vm.h"

/* Writes the script's errors and warnings to standard error. False if there was an error. */
bool check_script(Vm *vm, String *path, String *text);
