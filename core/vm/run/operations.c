/* operations.c: operators, indexing and templates in general. */
#include "vm/vm.h"

static Value negate_stage(Vm *vm, Value *slots, Value result) {
    return boolean_value(!value_is_true(vm, result));
}

static Value operate_equal(Vm *vm, Operator operation, Value left, Value right) {
    const bool may_overload =
        vm->has_equals_operator && (tag_of(left) == TAG_INSTANCE || tag_of(right) == TAG_INSTANCE);
    if (operation == OPERATOR_SAME ||
        (!may_overload && (left == NIL || right == NIL || type_of(left) == type_of(right))))
        return boolean_value(values_equal(vm, left, right) != (operation == OPERATOR_NOT_EQUAL));
    if (operation == OPERATOR_EQUAL) return vm->language->operate(vm, operation, left, right);
    task_begin(vm, negate_stage, 0);
    return task_await(vm, vm->language->operate(vm, OPERATOR_EQUAL, left, right));
}

Value vm_operate(Vm *vm, Operator operation, Value left, Value right) {
    if (is_string(left) && is_string(right)) {
        if (operation == OPERATOR_ADD)
            return string_value(string_join(vm, as_string(left), as_string(right)));
        if (is_comparison(operation)) {
            const int order = strings_order(vm, as_string(left), as_string(right));
            return boolean_value(order_satisfies(number_order(order, 0), operation));
        }
    }
    if (operation == OPERATOR_INCREMENT || operation == OPERATOR_DECREMENT) {
        if (!is_any_number(left)) vm_fail(vm, FAULT_OPERAND, left, NIL, operation);
        right = number_value(operation == OPERATOR_INCREMENT ? 1 : -1);
        operation = OPERATOR_ADD;
    }
    const bool is_unary = operation == OPERATOR_NEGATE || operation == OPERATOR_BIT_NOT;
    const bool divides = operation == OPERATOR_DIVIDE || operation == OPERATOR_MODULO;
    if (is_any_number(left) && (is_unary || is_any_number(right)) && operation != OPERATOR_IN &&
        !(divides && as_number(right) == 0))
        return numbers_operate(vm, operation, left, right);
    if (operation >= OPERATOR_EQUAL && operation <= OPERATOR_SAME)
        return operate_equal(vm, operation, left, right);
    return vm->language->operate(vm, operation, left, right);
}

Value vm_get_index(Vm *vm, Value receiver, Value index) {
    return vm->language->get_index(vm, receiver, index);
}

Value vm_set_index(Vm *vm, Value receiver, Value index, Value value) {
    return vm->language->set_index(vm, receiver, index, value);
}

uint32_t vm_temporary_operands(const Vm *vm) {
    tier_show_frames(vm);
    if (!OPTIMIZING(vm) || !frame_is_script(vm->stack.frame) || vm->observer) return 0;
    return frame_location(vm->stack.frame)->temporaries;
}
