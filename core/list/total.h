/* total.h: adding up a list. */
#pragma once
#include "vm/vm.h"

/* What `+` would give, from the first item to the last. UNSET if any is not a number. */
Value list_total(Vm *vm, const List *list);
