/* broadcast.h: arithmetic on whole lists. */
#pragma once
#include "vm/vm.h"

/* ADD to MODULO, item by item, for a language's `operate` hook. Each operand is a number or a
 * list, and at least one is a list. Shapes that do not fit, a ragged list, an item that is not a
 * number and a zero divisor all raise ERROR_VALUE. */
Value list_operate(Vm *vm, Operator operation, Value left, Value right);
