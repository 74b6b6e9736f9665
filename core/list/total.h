/* total.h: adding up a list. */
#pragma once
#include "vm/vm.h"

/* What `+` would give, from the first item to the last. UNSET if any is not a number. */
Value list_total(Vm *vm, const List *list);

/* Adds to `*total` one at a time, and gives how many it has added. It stops before a sum that is
 * NaN or may have been rounded. Unless it is NULL, `totals` gets the sum after each. */
uint32_t numbers_add_in_order(const Vm *vm, const Value *numbers, uint32_t count, double *total,
                              Value *totals);
