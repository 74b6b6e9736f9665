/* tuples.h: making a list of many short lists. Each function charges the budget. */
#pragma once
#include "vm/vm.h"

/* A list of the first item of each of `lists`, then one of the second, until any runs out. */
List *list_zip(Vm *vm, const Value *lists, uint32_t count);
/* Each item after its index. */
List *list_enumerate(Vm *vm, const List *list);
/* Every run of `size` neighbours. `size` is at least 1. */
List *list_windows(Vm *vm, const List *list, uint32_t size);
