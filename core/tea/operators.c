/* operators.c: the operators, for the operands that the run loop does not handle itself. */
#include "library/bytes.h"
#include "list/reshape.h"
#include "list/search.h"
#include "tea/hooks.h"

static bool contains(Vm *vm, Value container, Value item) {
    switch (type_of(container)) {
    case TYPE_LIST: return list_index_of(vm, as_list(container), item) >= 0;
    case TYPE_MAP: return map_find(vm, as_map(container), item) != NULL;
    case TYPE_STRING:
        if (!is_string(item)) tea_fail_argument(vm, 2, "string", item);
        return string_find(vm, as_string(container), as_string(item), 0) >= 0;
    case TYPE_RANGE:
        if (!is_number(item)) tea_fail_argument(vm, 2, "number", item);
        return tea_range_contains(as_range(container), as_number(item));
    default: tea_type_complaint(vm, container, "is not iterable");
    }
}

static Value operate_in(Vm *vm, Value item, Value container) {
    Value method = tea_special_method(vm, container, SPECIAL_CONTAINS);
    if (method != UNSET) return vm_tail_call(vm, method, container, &item, 1);
    return boolean_value(contains(vm, container, item));
}

static Value find_overload(Vm *vm, Value operand, Operator operation) {
    if (tag_of(operand) != TAG_INSTANCE) return UNSET;
    return class_find_special(vm, as_map(operand)->shape->owner, operation, MEMBER_STATIC,
                              operator_symbol(operation));
}

static RAISES void fail_operands(Vm *vm, Operator operation, Value left, Value right) {
    const char *symbol = operator_symbol(operation);
    if (operation == OPERATOR_NEGATE || operation == OPERATOR_BIT_NOT)
        vm_raise(vm, ERROR_TYPE, "Attempt to use '%s' unary operator with '%s'", symbol,
                 tea_type_name(left));
    const char *hint = NULL;
    if (operation == OPERATOR_ADD && (is_string(left) || is_string(right)))
        hint = "to put a value in a string, write \"${value}\"";
    else if (operation <= OPERATOR_POWER && (is_list(left) || is_list(right)) &&
             (is_number(left) || is_number(right)))
        hint = "to work on each item of a list, use its 'map' method";
    vm_raise_hinted(vm, ERROR_TYPE, hint ? string_from_c(vm, hint) : NULL,
                    "Attempt to use '%s' operator with '%s' and '%s'", symbol, tea_type_name(left),
                    tea_type_name(right));
}

Value tea_operate(Vm *vm, Operator operation, Value left, Value right) {
    if (operation == OPERATOR_IN) return operate_in(vm, left, right);
    /* Two numbers come here for a zero divisor, which gives infinity or NaN. */
    if (is_any_number(left) && is_any_number(right))
        return numbers_operate(vm, operation, left, right);
    if (operation == OPERATOR_ADD && is_list(left) && is_list(right))
        return list_value(list_concat(vm, as_list(left), as_list(right)));
    if (operation == OPERATOR_ADD && is_map(left) && is_map(right)) {
        Map *joined = map_copy(vm, as_map(left));
        map_update(vm, joined, as_map(right));
        return map_value(joined);
    }
    if (operation >= OPERATOR_LESS && type_of(left) == TYPE_DATE && type_of(right) == TYPE_DATE)
        return number_operate(operation, dates_compare(left, right), 0);
    Value overload = find_overload(vm, left, operation);
    if (overload == UNSET) overload = find_overload(vm, right, operation);
    if (overload != UNSET) return vm_tail_call(vm, overload, UNSET, (Value[]){left, right}, 2);
    if (operation == OPERATOR_EQUAL) return boolean_value(values_equal(vm, left, right));
    fail_operands(vm, operation, left, right);
}
