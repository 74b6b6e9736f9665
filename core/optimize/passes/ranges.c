/* ranges.c: the least and greatest that each whole number can be.
 *
 * Whole numbers are worked out in 64 bits, which is exact as long as they stay within the 2^53 of a
 * double. A range shows when no guard is needed for that. It also settles comparisons, so that
 * `xs[i % 4]` needs no test of its sign and `(hash >> 8) & 255` no masking. */
#include "optimize/builder.h"

static int64_t lesser(int64_t left, int64_t right) { return left < right ? left : right; }
static int64_t greater(int64_t left, int64_t right) { return left > right ? left : right; }

/* The extremes are among the results at the corners. One that overflows leaves the full range. */
static void infer_from_corners(IrNode *model, const IrNode *left, const IrNode *right) {
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;
    for (int corner = 0; corner < 4; corner++) {
        const int64_t first = corner & 1 ? left->low : left->high;
        const int64_t second = corner & 2 ? right->low : right->high;
        int64_t result;
        if (model->op == IR_ADD        ? __builtin_add_overflow(first, second, &result)
            : model->op == IR_SUBTRACT ? __builtin_sub_overflow(first, second, &result)
                                       : __builtin_mul_overflow(first, second, &result))
            return;
        low = lesser(low, result);
        high = greater(high, result);
    }
    model->low = low;
    model->high = high;
}

static void set_range(IrNode *model, int64_t low, int64_t high) {
    model->low = low;
    model->high = high;
}

void infer_range(const Builder *builder, IrNode *model) {
    const IrNode *left = node_of(builder, model->inputs[0]);
    const IrNode *right = node_of(builder, model->inputs[1]);
    const bool are_positive = left->low >= 0 && right->low >= 0;
    switch (model->op) {
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_MULTIPLY: infer_from_corners(model, left, right); break;
    case IR_REMAINDER: set_range(model, 0, right->high - 1); break;
    case IR_AND:
        if (right->low >= 0)
            set_range(model, 0, are_positive ? lesser(left->high, right->high) : right->high);
        break;
    case IR_OR:
    case IR_XOR:
        if (are_positive)
            set_range(
                model, 0,
                (int64_t)(UINT64_MAX >> __builtin_clzll((uint64_t)(left->high | right->high | 1))));
        break;
    case IR_SHIFT_RIGHT:
        if (are_positive && right->high < 64) set_range(model, 0, left->high >> right->low);
        break;
    case IR_SHIFT_SIGNED:
        set_range(model, left->low >> right->low, left->high >> right->low);
        break;
    default: break;
    }
}

Ref narrowed(Builder *builder, Ref number, int64_t low, int64_t high, Ref guard) {
    const IrNode *node = node_of(builder, number);
    if (node->low >= low && node->high <= high) return number;
    /* `bits` only tells this narrowing from others of the same number. */
    IrNode model = {((uint64_t)low * 31 + (uint64_t)high) * 2 + 1,
                    greater(low, node->low),
                    lesser(high, node->high),
                    IR_AS_WHOLE,
                    IR_WHOLE,
                    {number},
                    0,
                    guard,
                    .kinds = node->kinds};
    return add_like(builder, &model);
}

Ref require_range(Builder *builder, Ref number, int64_t low, int64_t high) {
    const IrNode *node = node_of(builder, number);
    const bool trusts = uses_pass(builder, PASS_RANGES);
    const bool needs_low = node->low < low || !trusts;
    const bool needs_high = node->high > high || !trusts;
    if (!needs_low && !needs_high) return number;
    /* Counted from `low` and unsigned, a number below the range is a huge one. */
    const int64_t start = needs_low ? low : 0;
    const Ref holds = add_with(builder, needs_low ? IR_BELOW : IR_LESS,
                               add_with(builder, IR_SUBTRACT, number, start),
                               (int64_t)((uint64_t)high - (uint64_t)start + 1));
    return narrowed(builder, number, low, high, require(builder, holds));
}
