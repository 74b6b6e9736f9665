/* folding.c: working out at once what a node would give, where its inputs allow. */
#include "optimize/builder.h"

/* The operation that this one undoes, or IR_NONE. */
static IrOp inverse_of(const IrNode *model) {
    switch (model->op) {
    case IR_BOX_DOUBLE: return IR_UNBOX_DOUBLE;
    case IR_UNBOX_DOUBLE: return IR_BOX_DOUBLE;
    case IR_UNBOX_POINTER: return IR_BOX_POINTER;
    case IR_AS_WHOLE: return model->bits ? IR_NONE : IR_AS_VALUE;
    case IR_NOT: return IR_NOT;
    default: return IR_NONE;
    }
}

/* A comparison of whole numbers whose ranges settle it. */
static Ref fold_comparison(Builder *builder, IrOp op, const IrNode *left, const IrNode *right) {
    if (op == IR_BELOW && (left->low < 0 || right->low < 0)) return 0;
    const bool is_less = left->high < right->low;
    const bool is_settled =
        is_less || (op == IR_EQUAL ? left->low > right->high : left->low >= right->high);
    return is_settled ? constant_of(builder, IR_BOOLEAN, is_less && op != IR_EQUAL) : 0;
}

/* The cases in which a constant on the right leaves the left as it is. */
static bool is_neutral(IrOp op, const IrNode *left, uint64_t right) {
    switch (op) {
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_OR:
    case IR_XOR:
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: return right == 0;
    case IR_MULTIPLY:
    case IR_BOTH: return right == 1;
    case IR_AND: return !(right & (right + 1)) && left->low >= 0 && (uint64_t)left->high <= right;
    case IR_REMAINDER: return left->low >= 0 && (uint64_t)left->high < right;
    default: return false;
    }
}

Ref fold_node(Builder *builder, const IrNode *model) {
    if (!ir_has(model, FOLDS) || !uses_pass(builder, PASS_FOLDING)) return 0;
    const IrNode *left = node_of(builder, model->inputs[0]);
    const IrNode *right = node_of(builder, model->inputs[1]);
    const bool has_constant_right = right->op == IR_CONSTANT;
    if (left->op == IR_CONSTANT && (has_constant_right || !model->inputs[1]))
        return constant_of(builder, model->type,
                           ir_compute(model->op, left->bits, right->bits, model->bits));
    if (left->op != IR_NONE && left->op == inverse_of(model)) return left->inputs[0];
    if (has_constant_right && is_neutral(model->op, left, right->bits)) return model->inputs[0];
    if (has_constant_right && model->op == IR_REMAINDER && !(right->bits & (right->bits - 1)))
        return add_with(builder, IR_AND, model->inputs[0], (int64_t)(right->bits - 1));
    if (model->op == IR_EQUAL || model->op == IR_LESS || model->op == IR_BELOW)
        return fold_comparison(builder, model->op, left, right);
    return 0;
}
