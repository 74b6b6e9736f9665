/* operations.h: what each instruction does in general, for the run loop's slow paths and for C
 * code that must act exactly as a script would. Each may give PENDING. */
#pragma once
#include "vm/language.h"
#include "vm/run/budget.h"

/* string_compare, as an operator does it: a long comparison takes steps. */
ALWAYS_INLINE int strings_order(Vm *vm, const String *left, const String *right) {
    vm_charge_bytes(vm, string_length(left));
    return string_compare(left, right);
}

Value vm_operate(Vm *vm, Operator operation, Value left, Value right);
Value vm_get_index(Vm *vm, Value receiver, Value index);
Value vm_set_index(Vm *vm, Value receiver, Value index, Value value);
/* `name` must be interned. */
Value vm_get_member(Vm *vm, Value receiver, String *name);
Value vm_set_member(Vm *vm, Value receiver, String *name, Value value);
Value vm_invoke(Vm *vm, Value receiver, String *name, const Value *arguments, uint32_t count);

/* Inside `operate`: LEFT_IS_TEMPORARY and RIGHT_IS_TEMPORARY, for operands that may be reused. */
uint32_t vm_temporary_operands(const Vm *vm);
