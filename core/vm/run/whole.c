/* whole.c: arithmetic, order and counting in 64 bits. */
#include "vm/run/whole.h"

#include "vm/bytecode/handlers.h"
#include "vm/run/stack.h"

/* False if the result does not fit, or the operator is not one that keeps numbers whole. */
ALWAYS_INLINE bool whole_operate(Operator operation, int64_t left, int64_t right, int64_t *result) {
    switch (operation) {
    case OPERATOR_ADD: return !__builtin_add_overflow(left, right, result);
    case OPERATOR_SUBTRACT: return !__builtin_sub_overflow(left, right, result);
    case OPERATOR_MULTIPLY: return !__builtin_mul_overflow(left, right, result);
    case OPERATOR_NEGATE: return !__builtin_sub_overflow(0, left, result);
    case OPERATOR_MODULO:
        if (right == 0) return false;
        *result = right == -1 ? 0 : left % right; /* C's % overflows on the least number and -1. */
        return true;
    default: return false;
    }
}

bool values_are_any_numbers(const Value *items, uint32_t count) {
    for (uint32_t at = 0; at < count; at++)
        if (!is_any_number(items[at])) return false;
    return true;
}

int32_t number_excess(Value number) {
    if (!is_wide(number)) return 0;
    const double nearest = nearest_double(number);
    /* The largest round up to 2^63, which only an unsigned number holds. */
    const uint64_t rounded = nearest < 0 ? (uint64_t)(int64_t)nearest : (uint64_t)nearest;
    return (int32_t)((uint64_t)as_wide(number) - rounded);
}

uint32_t numbers_order(Value left, Value right) {
    const uint32_t order = number_order(nearest_double(left), nearest_double(right));
    return order == ORDER_EQUAL ? number_order(number_excess(left), number_excess(right)) : order;
}

Value numbers_operate(Vm *vm, Operator operation, Value left, Value right) {
    if (is_comparison(operation))
        return boolean_value(order_satisfies(numbers_order(left, right), operation));
    if (operation == OPERATOR_NEGATE) right = left;
    const Value rounded = number_operate(operation, nearest_double(left), nearest_double(right));
    if (!is_wide(left) && !is_wide(right) && !may_be_rounded(vm, as_number(rounded)))
        return rounded;
    int64_t first, second, result;
    if (value_as_whole(left, &first) && value_as_whole(right, &second) &&
        whole_operate(operation, first, second, &result))
        return whole_value(vm, result);
    const bool is_all_left_over =
        operation == OPERATOR_MODULO && is_wide(left) && fabs(nearest_double(right)) >= 0x1p63;
    return is_all_left_over ? left : rounded;
}

/* Does the instruction with `*total` in place of its operand b, whose register may be stale. False
 * if it is not exact in 64 bits, or gives a zero that in doubles might be -0. */
ALWAYS_INLINE bool continue_run(const Word *pc, const Value *base, int64_t *total) {
    const int64_t left = *total;
    int64_t right = left;
    const OpcodeInfo *info = &opcode_info[pc->plain];
    if (info->action != ACTION_OPERATE || info->operation > OPERATOR_MODULO ||
        opcode_has(pc->plain, CONSTANT_LEFT))
        return false;
    if (opcode_has(pc->plain, CONSTANT_RIGHT)
            ? !value_as_whole(pc[1].value, &right)
            : pc->c != pc->b && !value_as_whole(REGISTER(pc->c), &right))
        return false;
    return whole_operate(info->operation, left, right, total) &&
           (*total || (left > 0 && right > 0));
}

Word *whole_run(Vm *vm, Word *pc, Value *base) {
    int64_t total;
    if (!value_as_whole(REGISTER(pc->b), &total) || !continue_run(pc, base, &total)) return NULL;
    for (;;) {
        Word *next = pc + opcode_length(pc->plain);
        const int64_t result = total;
        const bool goes_on = next->handler != HANDLER_WATCHED &&
                             fabs((double)result) > vm->exact_limit && next->b == pc->a &&
                             continue_run(next, base, &total);
        if (!goes_on || next->a != pc->a) REGISTER(pc->a) = whole_value(vm, result);
        if (!goes_on) return next;
        pc = next;
    }
}

void whole_start_count(Vm *vm, Value *start, Value *end) {
    int64_t first, last;
    const double size = fabs(nearest_double(*start));
    const double nearest_end = nearest_double(*end);
    if (size >= LARGEST_PLAIN_START && vm->exact_limit < INFINITY &&
        value_as_whole(*start, &first) && nearest_end >= -0x1p63)
        *end = wide_new(vm, value_as_whole(*end, &last) ? last : INT64_MAX);
    else if (is_wide(*end) && size < 0x1p63) *end = number_value(nearest_end);
}

Value whole_count(Vm *vm, Word *pc, Value *base) {
    int64_t counter;
    const int64_t end = as_wide(REGISTER(pc->b));
    if (!value_as_whole(REGISTER(pc->a), &counter) || counter >= end) return PENDING;
    REGISTER(pc->a) = whole_value(vm, ++counter);
    if (pc->plain == OP_COUNT_LE || counter < end) vm->stack.frame->pc = pc[1].target;
    return PENDING;
}
