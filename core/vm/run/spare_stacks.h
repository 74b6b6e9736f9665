/* spare_stacks.h: more script stacks than one, so that several runs can wait at once.
 *
 * The engine only ever works on `vm->stack`. A host that wants to start a run while another is
 * paused exchanges that stack for an empty spare, and exchanges them again to go on. A spare keeps
 * the values on it alive. The budget is not exchanged, since two runs may share one. */
#pragma once
#include "vm/state.h"

/* A small empty one, or NULL if there is no memory for it. Never raises. */
SpareStack *spare_stack_new(Vm *vm);
/* With any run that is paused on it. */
void spare_stack_free(Vm *vm, SpareStack *spare);

/* Only between runs or in a pause, with no call into the engine in progress. Never raises. */
void spare_stack_exchange(Vm *vm, SpareStack *spare);
