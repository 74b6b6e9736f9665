/* search.h: finding items by value. All of these compare as values_equal does, and charge the
 * budget for what they look at. */
#pragma once
#include "vm/vm.h"

/* The position of the first item equal to `wanted`, or -1. */
int32_t list_index_of(Vm *vm, List *list, Value wanted);
uint32_t list_count(Vm *vm, List *list, Value wanted);
