/* evaluate.c: working out a formula's terms for one block. Each function here handles just the
 * cases on which both languages agree and that take no steps, and gives false for the rest. */
#include "list/evaluation.h"

#include "vm/run/shortcuts.h"

/* Comparing longer strings takes steps. */
enum { LONGEST_COMPARED_STRING = 63 };

void evaluation_set_uniform(Evaluation *evaluation, uint32_t term, Value value) {
    evaluation->columns[term] =
        (Column){row_repeating(evaluation->room[term], value), is_number(value) ? UINT64_MAX : 0};
}

void evaluation_begin(Evaluation *evaluation, Vm *vm, Formula *formula, Value callback,
                      Calls *calls) {
    evaluation->calls = calls;
    evaluation->depth = 0;
    evaluation->vm = vm;
    evaluation->formula = formula;
    evaluation->closure = as_closure(callback);
    evaluation->puts_off_fold = false;
    evaluation->settled = evaluation->placed = 0;
#define STRIDE_OF(value) \
    { value, value, value, value, value, value, value, value }
    static const Value constants[][ROW_STRIDE] = {STRIDE_OF(NIL), STRIDE_OF(FALSE_VALUE),
                                                  STRIDE_OF(TRUE_VALUE)};
    for (uint32_t term = NIL_TERM; term <= TRUE_TERM; term++)
        evaluation->columns[term] = (Column){{constants[term - NIL_TERM], 0}, 0};
}

const Value *evaluation_pad(Evaluation *evaluation, uint32_t argument, const Value *items) {
    Value *padded = evaluation->room[argument];
    for (uint32_t lane = 0; lane < whole_vectors(evaluation->count); lane++)
        padded[lane] = items[lane < evaluation->count ? lane : 0];
    return padded;
}

/* Tests for numbers by x == x, which a boxed value fails. So does a real NaN, but the only harm is
 * that the block is given up. */
bool evaluation_finds_numbers(Evaluation *evaluation, uint32_t term, Lanes lanes) {
    Column *column = &evaluation->columns[term];
    if (!is_number(row_item(column->row, (uint32_t)__builtin_ctzll(lanes)))) return false;
    column->numbers |= row_compare(OPERATOR_EQUAL, column->row, column->row, evaluation->count);
    return !(lanes & ~column->numbers);
}

ALWAYS_INLINE bool has_number_operands(Evaluation *evaluation, const Term *term, Lanes lanes) {
    return evaluation_has_numbers(evaluation, term->right, lanes) &&
           evaluation_has_numbers(evaluation, term->left, lanes);
}

Lanes evaluation_finds_truths(const Evaluation *evaluation, uint32_t term, Lanes lanes) {
    Row row = evaluation->columns[term].row;
    if (!row.mask) return value_is_true(evaluation->vm, row.at[0]) ? lanes : 0;
    Lanes truths = 0;
    FOR_EACH_LANE(lane, lanes) {
        Value value = row.at[lane];
        truths |= (is_boolean(value) ? value & 1 : value_is_true(evaluation->vm, value)) << lane;
    }
    return truths;
}

/* Gives EQUAL if `test` holds, whichever test it is, UNEQUAL if not, and UNDECIDED to give up. */
static NEVER_INLINE Verdict compare_values(const Vm *vm, Operator test, Value left, Value right) {
    if (test == OPERATOR_EQUAL)
        return right == UNSET ? left == right : equal_quickly(vm, left, right);
    if (is_string(left) && is_string(right)) {
        const String *one = as_string(left);
        const String *other = as_string(right);
        if ((string_length(one) | string_length(other)) > LONGEST_COMPARED_STRING) return UNDECIDED;
        return (one == other ? 0 : string_compare(one, other)) < (test == OPERATOR_LESS_EQUAL);
    }
    if (is_any_number(left) && is_any_number(right))
        return order_satisfies(numbers_order(left, right), test);
    return UNDECIDED;
}

ALWAYS_INLINE bool is_short_name(Value value) {
    return is_string(value) && as_object(value)->flags & STRING_INTERNED &&
           as_object(value)->length <= LONGEST_COMPARED_STRING;
}

/* Takes out of `lanes` those that hold a short interned string, and gives those that hold `name`.
 */
static NEVER_INLINE Lanes find_name(const Value *items, Value name, Lanes *lanes) {
    Lanes found = 0;
    Lanes others = 0;
    FOR_EACH_LANE(lane, *lanes) {
        found |= (Lanes)(items[lane] == name) << lane;
        if (UNLIKELY(!is_short_name(items[lane]))) others |= (Lanes)1 << lane;
    }
    *lanes = others;
    return found;
}

static NEVER_INLINE bool compare_lanes(const Evaluation *evaluation, const Term *term, Lanes lanes,
                                       Lanes *holding) {
    Row left = evaluation->columns[term->left].row;
    Row right = evaluation->columns[term->right].row;
    bool is_uniform = !(left.mask | right.mask);
    Lanes found = 0;
    if (term->detail == OPERATOR_EQUAL && left.mask && !right.mask && is_short_name(right.at[0]))
        found = find_name(left.at, right.at[0], &lanes);
    FOR_EACH_LANE(lane, is_uniform ? 1 : lanes) {
        Verdict outcome = compare_values(evaluation->vm, term->detail, row_item(left, lane),
                                         row_item(right, lane));
        if (outcome == UNDECIDED) return false;
        found |= (Lanes)outcome << lane;
    }
    *holding = is_uniform ? 0 - found : found;
    return true;
}

static bool run_test(Evaluation *evaluation, const Term *term, Lanes lanes, Lanes *holding) {
    if (term->detail == OPERATOR_NOT) {
        *holding = ~evaluation_truths(evaluation, term->left, lanes);
        return true;
    }
    if (!has_number_operands(evaluation, term, lanes))
        return compare_lanes(evaluation, term, lanes, holding);
    *holding = row_compare(term->detail, evaluation->columns[term->left].row,
                           evaluation->columns[term->right].row, evaluation->count);
    return true;
}

static NEVER_INLINE bool has_zero(const Evaluation *evaluation, Row row, Lanes lanes) {
    static const Value zeros[ROW_STRIDE] = {0};
    if (!row.mask) return row_number(row, 0) == 0;
    return row_compare(OPERATOR_EQUAL, row, (Row){zeros, 0}, evaluation->count) & lanes;
}

static NEVER_INLINE bool run_arithmetic(Evaluation *evaluation, const Term *term, Lanes lanes,
                                        uint32_t at) {
    const Column *left = &evaluation->columns[term->left];
    const Column *right = &evaluation->columns[term->right];
    if (!has_number_operands(evaluation, term, lanes)) return false;
    if ((term->detail == OPERATOR_DIVIDE || term->detail == OPERATOR_MODULO) &&
        has_zero(evaluation, right->row, lanes))
        return false;
    Row result = {evaluation->room[at], left->row.mask | right->row.mask};
    evaluation->columns[at] = (Column){result, UINT64_MAX};
    if (evaluation->puts_off_fold && term->uses & 1) return true;
    Value *out = evaluation->room[at];
    const uint32_t count = result.mask ? whole_vectors(evaluation->count) : ROW_STRIDE;
    const double limit = evaluation->vm->exact_limit;
    if (row_operate(term->detail, out, left->row, right->row, count, limit) == count) return true;
    /* What may be rounded matters only in a lane that is on this path. */
    row_operate(term->detail, out, left->row, right->row, count, INFINITY);
    FOR_EACH_LANE(lane, lanes)
    if (may_be_rounded(evaluation->vm, row_number(result, lane))) return false;
    return true;
}

/* The value of a term that is the same in every lane. UNSET is a valid result, so PENDING means
 * failure. */
static Value read_uniform(const Evaluation *evaluation, const Term *term) {
    if (term->kind == TERM_CONSTANT) return term->word.value;
    if (term->kind == TERM_CAPTURE) return evaluation->closure->captures[term->word.value];
    if (term->kind == TERM_CELL) return as_cell(evaluation->columns[term->left].row.at[0])->value;
    Global *global = as_address(term->word.value);
    if (*global->location != UNSET || term->detail) return *global->location;
    Value value = global_read(evaluation->vm, global);
    return value == UNSET ? PENDING : value;
}

/* Goes down the terms in order. Where a test splits the lanes, those that fail it wait in `forks`
 * until the others have returned. */
bool evaluate_lanes(Evaluation *evaluation, Lanes lanes) {
    Exit forks[MAX_TERMS / 2];
    uint32_t fork_count = 0;
    evaluation->exit_count = 0;
    for (uint32_t at = FIRST_TERM;; at++) {
        ASSERT(at < evaluation->formula->count); /* Every path ends in a return or gives up. */
        const Term *term = &evaluation->formula->terms[at];
        if (!term->uses && term->kind < TERM_TEST) {
            if (evaluation->settled >> at & 1) continue;
            evaluation->settled |= (uint64_t)1 << at;
        }
        Lanes holding;
        switch (term->kind) {
        case TERM_CONSTANT ... TERM_CELL: {
            Value value = read_uniform(evaluation, term);
            if (value == PENDING) return false;
            evaluation_set_uniform(evaluation, at, value);
            break;
        }
        case TERM_ARITHMETIC:
            if (!run_arithmetic(evaluation, term, lanes, at)) return false;
            break;
        case TERM_ITEM ... TERM_CALL:
            if (!evaluate_lookup(evaluation, at, lanes)) return false;
            break;
        case TERM_ARGUMENT: break;
        case TERM_BOOLEAN:
            FOR_EACH_LANE(lane, lanes)
            if (!is_boolean(row_item(evaluation->columns[term->left].row, lane))) return false;
            break;
        case TERM_TEST:
            if (!run_test(evaluation, term, lanes, &holding)) return false;
            if (!(lanes & holding)) {
                at = term->otherwise - 1U;
            } else if (lanes & ~holding) {
                ASSERT(fork_count < COUNT_OF(forks));
                forks[fork_count++] = (Exit){term->otherwise, lanes & ~holding};
                lanes &= holding;
            }
            break;
        case TERM_RETURN:
            ASSERT(evaluation->exit_count < COUNT_OF(evaluation->exits));
            evaluation->exits[evaluation->exit_count++] = (Exit){term->left, lanes};
            if (!fork_count--) return true;
            at = forks[fork_count].term - 1;
            lanes = forks[fork_count].lanes;
            break;
        default: return false;
        }
    }
}

bool evaluation_collect(Evaluation *evaluation, Value *out) {
    bool are_numbers = true;
    for (uint32_t at = 0; at < evaluation->exit_count; at++) {
        Exit exit = evaluation->exits[at];
        Row row = evaluation->columns[exit.term].row;
        are_numbers &= evaluation_has_numbers(evaluation, exit.term, exit.lanes);
        /* The first may write every lane, since the others then put theirs right. */
        if (at) FOR_EACH_LANE(lane, exit.lanes) out[lane] = row_item(row, lane);
        else if (row.mask) memcpy(out, row.at, evaluation->count * sizeof *out);
        else row_fill(out, evaluation->count, row.at[0]);
    }
    return are_numbers;
}
