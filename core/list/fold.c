/* fold.c: the arithmetic on a running total that an evaluation put off. See `is_fold` in formula.h.
 */
#include "list/evaluation.h"
#include "list/total.h"

enum { MOST_ADDENDS = 8 }; /* For each lane. */

/* One operator that the lanes apply to the total. */
typedef struct Fold {
    Operator operation;
    Row operands;
    Lanes lanes;
} Fold;

ALWAYS_INLINE uint32_t result_of(const Term *terms, uint32_t at) {
    return terms[at].op == IR_MOVE ? terms[at].right : at;
}

/* Lists the arithmetic that the evaluation put off, last first, with the lanes in which its result
 * goes on to be returned. Gives how many there are. */
static uint32_t find_folds(const Evaluation *evaluation, Fold *folds) {
    Lanes needing[MAX_TERMS];
    const Term *terms = evaluation->formula->terms;
    needing[0] = 0;
    for (uint32_t at = 0; at < evaluation->put_off_count; at++)
        needing[result_of(terms, evaluation->put_off[at].term)] = 0;
    for (uint32_t at = 0; at < evaluation->exit_count; at++)
        needing[evaluation->exits[at].term] |= evaluation->exits[at].lanes;
    uint32_t count = 0;
    for (uint32_t at = evaluation->put_off_count; at--;) {
        const Exit *each = &evaluation->put_off[at];
        const Term *term = &terms[each->term];
        const Lanes lanes = each->lanes & needing[result_of(terms, each->term)];
        needing[term->left] |= lanes;
        if (lanes && term->op == IR_OPERATE)
            folds[count++] = (Fold){operator_of(term), evaluation->columns[term->right].row, lanes};
    }
    return count;
}

/* Where the folds only add and subtract, the block is one long sum, with -0 in place of each that a
 * lane skips. That costs less than branches which cannot be foreseen. */
static bool add_folds(const Evaluation *evaluation, const Fold *folds, uint32_t count,
                      double *total) {
    Value addends[BLOCK_SIZE * MOST_ADDENDS];
    const uint32_t length = evaluation->count * count;
    const Value sign = number_value(-0.0);
    row_fill(addends, length, sign);
    for (uint32_t at = 0; at < count; at++) {
        const Fold fold = folds[count - 1 - at];
        if (fold.operation > OPERATOR_SUBTRACT) return false;
        const Value flip = fold.operation == OPERATOR_SUBTRACT ? sign : 0;
        FOR_EACH_LANE(lane, fold.lanes)
        addends[lane * count + at] = row_item(fold.operands, lane) ^ flip;
    }
    return numbers_add_in_order(evaluation->vm, addends, length, total, NULL) == length;
}

/* False, with `total` spoilt, unless there is a quick way. */
static bool fold_quickly(const Evaluation *evaluation, const Fold *folds, uint32_t count,
                         double *total, Value *totals) {
    if (count != 1 || folds->operation != OPERATOR_ADD)
        return !totals && count <= MOST_ADDENDS && add_folds(evaluation, folds, count, total);
    /* The commonest fold adds a number from every lane. */
    if (folds->lanes == first_lanes(evaluation->count) && folds->operands.mask)
        return numbers_add_in_order(evaluation->vm, folds->operands.at, evaluation->count, total,
                                    totals) == evaluation->count;
    if (totals) return false;
    double sum = *total;
    FOR_EACH_LANE(lane, folds->lanes) {
        sum += row_number(folds->operands, lane);
        if (may_be_rounded(evaluation->vm, sum)) return false;
    }
    *total = sum;
    return true;
}

bool fold_block(const Evaluation *evaluation, Value *outcome, Value *totals) {
    Fold folds[MAX_VALUES];
    const uint32_t count = find_folds(evaluation, folds);
    double quick_total = as_number(*outcome);
    if (fold_quickly(evaluation, folds, count, &quick_total, totals)) {
        *outcome = number_value(quick_total);
        return true;
    }
    double total = as_number(*outcome);
    Lanes changing = totals ? first_lanes(evaluation->count) : 0;
    for (uint32_t at = 0; at < count; at++) changing |= folds[at].lanes;
    FOR_EACH_LANE(lane, changing) {
        for (uint32_t at = count; at--;) {
            const Fold *fold = &folds[at];
            if (!(fold->lanes >> lane & 1)) continue;
            double operand = row_number(fold->operands, lane);
            if (fold->operation == OPERATOR_ADD) total += operand;
            else if (fold->operation == OPERATOR_MULTIPLY) total *= operand;
            else if (fold->operation == OPERATOR_MODULO) total = number_modulo(total, operand);
            else total = as_number(number_operate(fold->operation, total, operand));
            if (may_be_rounded(evaluation->vm, total)) return false;
        }
        if (totals) totals[lane] = number_value(total);
    }
    *outcome = number_value(total);
    return true;
}
