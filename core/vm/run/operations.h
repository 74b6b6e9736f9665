/* operations.h: what each instruction does in general, for the run loop's slow paths and for C
 * code that must act exactly as a script would. Each may give PENDING. */
#pragma once
#include "vm/run/arithmetic.h"
#include "vm/run/budget.h"

/* ADD or a comparison. It is inline because the run loop's slow paths mostly meet strings. */
ALWAYS_INLINE Value strings_operate(Vm *vm, Operator operation, String *left, String *right) {
    if (operation == OPERATOR_ADD) return string_value(string_join(vm, left, right));
    vm_charge_bytes(vm, string_length(left));
    return boolean_value(order_satisfies(number_order(string_compare(left, right), 0), operation));
}

Value vm_operate(Vm *vm, Operator operation, Value left, Value right);
Value vm_get_index(Vm *vm, Value receiver, Value index);
Value vm_set_index(Vm *vm, Value receiver, Value index, Value value);
/* `name` must be interned. */
Value vm_get_member(Vm *vm, Value receiver, String *name);
Value vm_set_member(Vm *vm, Value receiver, String *name, Value value);
Value vm_invoke(Vm *vm, Value receiver, String *name, const Value *arguments, uint32_t count);
/* The texts of `parts`, joined. */
Value vm_interpolate(Vm *vm, const Value *parts, uint32_t count);

/* Inside `operate`: LEFT_IS_TEMPORARY and RIGHT_IS_TEMPORARY, for operands that may be reused. */
uint32_t vm_temporary_operands(const Vm *vm);
