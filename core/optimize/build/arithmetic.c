/* arithmetic.c: operators on numbers, as whole numbers where that pays and as doubles elsewhere.
 *
 * Numbers in memory are doubles, so working on them as whole numbers takes a conversion each way.
 * That is worth it for a number that is whole already, such as a loop's counter, or that can be
 * converted once before the loop. `%` and the bit operators need whole numbers in any case. */
#include "optimize/builder.h"
#include "optimize/runtime/helpers.h"

static bool is_whole(const Builder *builder, Ref value) {
    return node_of(builder, value)->type == IR_WHOLE;
}

bool is_numeric(const Builder *builder, Ref value, uint32_t input) {
    return is_whole(builder, value) ||
           kinds_within(kinds_expected(builder, value, input), KINDS_NUMBER);
}

static bool may_be_whole(const Builder *builder, Ref value, uint32_t input, Kinds allowed) {
    return is_whole(builder, value) ||
           (builder->feedback->setbacks < SETBACKS_TO_BE_CAUTIOUS &&
            kinds_within(kinds_expected(builder, value, input), allowed));
}

static Ref whole_input(Builder *builder, Ref value, uint32_t input) {
    return to_whole(builder, value, kinds_expected(builder, value, input));
}

static bool is_cheaply_whole(const Builder *builder, Ref value, uint32_t input) {
    return is_whole(builder, value) ||
           (is_invariant(builder, value) && may_be_whole(builder, value, input, KINDS_WHOLE));
}

static Ref double_constant(Builder *builder, double number) {
    return constant_of(builder, IR_DOUBLE, number_value(number));
}

Ref compare_numbers(Builder *builder, Operator test, Ref left, Ref right) {
    const bool are_whole =
        is_cheaply_whole(builder, left, 0) && is_cheaply_whole(builder, right, 1);
    Ref first = are_whole ? whole_input(builder, left, 0) : to_double(builder, left);
    Ref second = are_whole ? whole_input(builder, right, 1) : to_double(builder, right);
    if (test == OPERATOR_GREATER || test == OPERATOR_GREATER_EQUAL) {
        const Ref other = first;
        first = second;
        second = other;
    }
    if (test == OPERATOR_LESS || test == OPERATOR_GREATER)
        return add_node(builder, are_whole ? IR_LESS : IR_DOUBLE_LESS, first, second);
    if (test == OPERATOR_LESS_EQUAL || test == OPERATOR_GREATER_EQUAL)
        return are_whole ? negate(builder, add_node(builder, IR_LESS, second, first))
                         : add_node(builder, IR_DOUBLE_AT_MOST, first, second);
    const Ref are_equal = add_node(builder, are_whole ? IR_EQUAL : IR_DOUBLE_EQUAL, first, second);
    return test == OPERATOR_NOT_EQUAL ? negate(builder, are_equal) : are_equal;
}

/* As number_to_bits. */
static Ref to_bits(Builder *builder, Ref value, uint32_t input) {
    Ref whole;
    if (may_be_whole(builder, value, input, KINDS_WHOLE)) {
        whole = whole_input(builder, value, input);
    } else {
        const Ref number = to_double(builder, value);
        require(builder,
                add_node(builder, IR_DOUBLE_LESS, add_node(builder, IR_DOUBLE_ABS, number, 0),
                         double_constant(builder, 0x1p63)));
        whole = add_node(builder, IR_DOUBLE_TO_WHOLE, number, 0);
    }
    return add_with(builder, IR_AND, whole, UINT32_MAX);
}

static Ref build_bits(Builder *builder, IrOp op, Ref left, Ref right) {
    const Ref first = to_bits(builder, left, 0);
    Ref second = to_bits(builder, right, 1);
    if (op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT) second = add_with(builder, IR_AND, second, 31);
    return add_with(builder, IR_AND, add_node(builder, op, first, second), UINT32_MAX);
}

static Ref ask_of_numbers(Builder *builder, Helper helper, Ref left, Ref right) {
    left = to_double(builder, left);
    const Ref result = consult(builder, helper, left, to_double(builder, right), REGION_FIXED, 0);
    return add_node(builder, IR_UNBOX_DOUBLE, result, 0);
}

/* A language may refuse a zero divisor, so that is always left to the run loop. */
static Ref require_divisor(Builder *builder, Ref divisor) {
    const Ref number = to_double(builder, divisor);
    require(builder, negate(builder, add_node(builder, IR_DOUBLE_EQUAL, number,
                                              double_constant(builder, 0))));
    return number;
}

static Ref build_remainder(Builder *builder, Ref left, Ref right) {
    const Kinds positive = KIND_SMALL | KIND_LARGE | KIND_HUGE;
    const Kinds seen = kinds_expected(builder, left, 0) | kinds_expected(builder, right, 1);
    if (!may_be_whole(builder, left, 0, positive) || !may_be_whole(builder, right, 1, positive) ||
        seen & KIND_NEGATIVE || builder->feedback->setbacks)
        return ask_of_numbers(builder, helper_modulo, left, require_divisor(builder, right));
    const Ref dividend = require_range(builder, whole_input(builder, left, 0), 0, INT64_MAX);
    const Ref divisor = require_range(builder, whole_input(builder, right, 1), 1, INT64_MAX);
    return add_node(builder, IR_REMAINDER, dividend, divisor);
}

static bool has_overflowed(const IrNode *node) {
    return node->low == INT64_MIN && node->high == INT64_MAX;
}

/* 0 if the result may not fit 64 bits. It fits a double too, unless `may_be_wide`. */
static Ref operate_on_wholes(Builder *builder, IrOp op, Ref left, Ref right, bool may_be_wide) {
    const Kinds small = KIND_SMALL | KIND_NEGATIVE;
    Ref first = whole_input(builder, left, 0);
    Ref second = whole_input(builder, right, 1);
    Ref result = add_node(builder, op, first, second);
    if (has_overflowed(node_of(builder, result))) {
        if (!kinds_within(kinds_expected(builder, left, 0) | kinds_expected(builder, right, 1),
                          small))
            return 0;
        first = require_range(builder, first, -(int64_t)UINT32_MAX, UINT32_MAX);
        second = require_range(builder, second, -INT32_MAX, INT32_MAX);
        result = add_node(builder, op, first, second);
    }
    const int64_t lows[] = {node_of(builder, first)->low, node_of(builder, second)->low};
    if (op == IR_MULTIPLY && lows[0] <= 0 && lows[1] <= 0 && (lows[0] | lows[1]) < 0) {
        /* Zero times a negative number is -0. */
        const Ref is_zero = add_with(builder, IR_EQUAL, result, 0);
        const Ref is_negative =
            add_with(builder, IR_LESS, add_node(builder, IR_OR, first, second), 0);
        require(builder, negate(builder, add_node(builder, IR_BOTH, is_zero, is_negative)));
    }
    if (!may_be_wide) result = require_range(builder, result, -LARGEST_EXACT, LARGEST_EXACT);
    if (kinds_within(builder->feedback->result, small))
        node_of(builder, result)->kinds = KIND_SMALL;
    return result;
}

static bool is_fraction(const Builder *builder, Ref value) {
    return is_constant(builder, value) && node_of(builder, value)->type == IR_DOUBLE &&
           !(kinds_of(node_of(builder, value)->bits) & KIND_HUGE);
}

/* As may_be_rounded. The second test is made only where results have been that large. */
static void require_exact(Builder *builder, Ref result) {
    const Ref size = add_node(builder, IR_DOUBLE_ABS, result, 0);
    Ref is_rounded =
        add_node(builder, IR_DOUBLE_LESS, double_constant(builder, builder->vm->exact_limit), size);
    if (builder->feedback->met & MET_ABSENCE)
        is_rounded =
            add_node(builder, IR_BOTH, is_rounded,
                     add_node(builder, IR_DOUBLE_AT_MOST, size, double_constant(builder, 0x1p63)));
    require(builder, negate(builder, is_rounded));
}

static Ref build_exact(Builder *builder, IrOp whole_op, IrOp double_op, Ref left, Ref right) {
    const Feedback *feedback = builder->feedback;
    const bool keeps_digits = builder->vm->exact_limit < INFINITY;
    const bool is_wide =
        keeps_digits && feedback->result & KIND_HUGE && !(feedback->result & KIND_FRACTION);
    const bool pays = is_cheaply_whole(builder, left, 0) && is_cheaply_whole(builder, right, 1) &&
                      kinds_within(feedback->result, KINDS_WHOLE) && !feedback->setbacks;
    if (pays || (is_wide && may_be_whole(builder, left, 0, KINDS_WHOLE) &&
                 may_be_whole(builder, right, 1, KINDS_WHOLE))) {
        const Ref result = operate_on_wholes(builder, whole_op, left, right, is_wide);
        if (result) return result;
    }
    const Ref first = to_double(builder, left);
    const Ref result = add_node(builder, double_op, first, to_double(builder, right));
    if (keeps_digits && !is_fraction(builder, left) && !is_fraction(builder, right))
        require_exact(builder, result);
    return result;
}

Ref build_arithmetic(Builder *builder, Ref left, Ref right) {
    switch (builder->instruction.operation) {
    case OPERATOR_ADD: return build_exact(builder, IR_ADD, IR_DOUBLE_ADD, left, right);
    case OPERATOR_SUBTRACT:
        return build_exact(builder, IR_SUBTRACT, IR_DOUBLE_SUBTRACT, left, right);
    case OPERATOR_MULTIPLY:
        return build_exact(builder, IR_MULTIPLY, IR_DOUBLE_MULTIPLY, left, right);
    case OPERATOR_DIVIDE: {
        const Ref dividend = to_double(builder, left);
        return add_node(builder, IR_DOUBLE_DIVIDE, dividend, require_divisor(builder, right));
    }
    case OPERATOR_MODULO: return build_remainder(builder, left, right);
    case OPERATOR_POWER:
        if (right != whole_constant(builder, 2))
            return ask_of_numbers(builder, helper_power, left, right);
        left = to_double(builder, left);
        return add_node(builder, IR_DOUBLE_MULTIPLY, left, left);
    case OPERATOR_BIT_AND: return build_bits(builder, IR_AND, left, right);
    case OPERATOR_BIT_OR: return build_bits(builder, IR_OR, left, right);
    case OPERATOR_BIT_XOR: return build_bits(builder, IR_XOR, left, right);
    case OPERATOR_SHIFT_LEFT: return build_bits(builder, IR_SHIFT_LEFT, left, right);
    case OPERATOR_SHIFT_RIGHT: return build_bits(builder, IR_SHIFT_RIGHT, left, right);
    case OPERATOR_BIT_NOT: return add_with(builder, IR_XOR, to_bits(builder, left, 0), UINT32_MAX);
    case OPERATOR_NEGATE: return add_node(builder, IR_DOUBLE_NEGATE, to_double(builder, left), 0);
    default: return 0;
    }
}
