/* services.h: the commands that serve an editor. web/services.ts names the items of their lists.
 *
 * `module` is a copy of the main module. A place in a source arrives as the text before
 * it and the text after it, so that neither side has to count the other's units. */
#pragma once
#include "../bridge.h"

Value services_lint(Vm *vm, Module *module, String *text, String *path);
Value services_complete(Vm *vm, Module *module, String *before, String *after);
Value services_describe(Vm *vm, Module *module, String *before, String *after);
