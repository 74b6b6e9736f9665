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

/* Writes nil or a boolean, and gives the length. */
static size_t write_word(const Vm *vm, Value value, char *text) {
    if (value != NIL) {
        memcpy(text, value == TRUE_VALUE ? "true\0\0\0" : "false\0\0", 8);
        return value == TRUE_VALUE ? 4 : 5;
    }
    const char *word = vm->language->type_name(NIL);
    const size_t length = strlen(word);
    copy_bytes(text, word, length);
    return length;
}

/* Short results are put together on the C stack, so that each number is formatted only once. */
Value vm_interpolate(Vm *vm, const Value *parts, uint32_t count) {
    char text[2 * NUMBER_TEXT_SIZE];
    size_t length = 0;
    const bool adds = count && is_long_head(parts[0]);
    for (uint32_t index = adds; index < count; index++) {
        const Value part = parts[index];
        if (is_string(part) && string_length(as_string(part)) <= sizeof text - length) {
            copy_bytes(text + length, as_string(part)->bytes, string_length(as_string(part)));
            length += string_length(as_string(part));
        } else if (is_object(part) || length > NUMBER_TEXT_SIZE) {
            return vm->language->interpolate(vm, UNSET, (Args){(Value *)parts, count});
        } else if (is_number(part)) {
            length += vm->language->format_number(as_number(part), text + length);
        } else {
            length += write_word(vm, part, text + length);
        }
    }
    return string_value(adds ? string_append(vm, as_string(parts[0]), text, length)
                             : string_new(vm, text, length));
}

uint32_t vm_temporary_operands(const Vm *vm) {
    tier_show_frames(vm);
    if (!OPTIMIZING(vm) || !frame_is_script(vm->stack.frame) || vm->observer) return 0;
    return frame_location(vm->stack.frame)->temporaries;
}
