/* check.h: `--check`, which reports a script's mistakes without running it. */
#pragma once
#include "vm/vm.h"

/* Writes the script's errors and warnings to standard error. False if there was an error. */
bool check_script(Vm *vm, String *path, String *text);
