/* evaluate.c: working out a formula's terms for one block. Each function here handles just the
 * cases on which both languages agree and that take no steps, and gives false for the rest. */
#include "list/evaluation.h"

#include "vm/run/shortcuts.h"

/* Comparing longer strings takes steps. */
enum { LONGEST_COMPARED_STRING = 63 };

void evaluation_set_uniform(Evaluation *evaluation, uint32_t term, Value value) {
    evaluation->columns[term] = (Column){row_repeating(evaluation_room(evaluation, term), value),
                                         is_number(value) ? UINT64_MAX : 0};
}

void evaluation_begin(Evaluation *evaluation, Room *room, Vm *vm, Formula *formula, Value callback,
                      Calls *calls) {
    evaluation->room = room;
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
    evaluation->truths[FALSE_TERM] = 0;
    evaluation->truths[TRUE_TERM] = UINT64_MAX;
    for (uint32_t term = FIRST_TERM; term < formula->count; term++) {
        evaluation->waiting[term] = 0;
        if (formula->terms[term].op == IR_CONSTANT)
            evaluation_set_uniform(evaluation, term, formula->terms[term].word.value);
    }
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

NEVER_INLINE Lanes evaluation_finds_truths(const Evaluation *evaluation, uint32_t term,
                                           Lanes lanes) {
    Row row = evaluation->columns[term].row;
    Lanes truths = 0;
    FOR_EACH_LANE(lane, row.mask ? lanes : 1) {
        Value value = row.at[lane];
        truths |= (is_boolean(value) ? value & 1 : value_is_true(evaluation->vm, value)) << lane;
    }
    return row.mask ? truths : 0 - truths;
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
    if (operator_of(term) == OPERATOR_EQUAL && left.mask && !right.mask &&
        is_short_name(right.at[0]))
        found = find_name(left.at, right.at[0], &lanes);
    FOR_EACH_LANE(lane, is_uniform ? 1 : lanes) {
        Verdict outcome = compare_values(evaluation->vm, operator_of(term), row_item(left, lane),
                                         row_item(right, lane));
        if (outcome == UNDECIDED) return false;
        found |= (Lanes)outcome << lane;
    }
    *holding = is_uniform ? 0 - found : found;
    return true;
}

static bool run_comparison(Evaluation *evaluation, const Term *term, Lanes lanes, Lanes *holding) {
    if (!has_number_operands(evaluation, term, lanes))
        return compare_lanes(evaluation, term, lanes, holding);
    *holding = row_compare(operator_of(term), evaluation->columns[term->left].row,
                           evaluation->columns[term->right].row, evaluation->count);
    return true;
}

static NEVER_INLINE bool run_truth(const Evaluation *evaluation, const Term *term, Lanes lanes,
                                   Lanes *holding) {
    const Row row = evaluation->columns[term->left].row;
    FOR_EACH_LANE(lane, term->word.value ? lanes : 0)
    if (!is_boolean(row_item(row, lane))) return false;
    *holding = evaluation_finds_truths(evaluation, term->left, lanes);
    return true;
}

static NEVER_INLINE bool has_zero(const Evaluation *evaluation, Row row, Lanes lanes) {
    static const Value zeros[ROW_STRIDE] = {0};
    if (!row.mask) return row_number(row, 0) == 0;
    return row_compare(OPERATOR_EQUAL, row, (Row){zeros, 0}, evaluation->count) & lanes;
}

/* False unless the term is on the total, and is left for fold_block. */
ALWAYS_INLINE bool put_off(Evaluation *evaluation, const Term *term, uint32_t at, Lanes lanes) {
    if (!evaluation->puts_off_fold || !(term->uses & 1)) return false;
    evaluation->put_off[evaluation->put_off_count++] = (Exit){at, lanes};
    return true;
}

static NEVER_INLINE bool run_arithmetic(Evaluation *evaluation, const Term *term, Lanes lanes,
                                        uint32_t at) {
    const Column *left = &evaluation->columns[term->left];
    const Column *right = &evaluation->columns[term->right];
    if (!has_number_operands(evaluation, term, lanes)) return false;
    const Operator operation = operator_of(term);
    if ((operation == OPERATOR_DIVIDE || operation == OPERATOR_MODULO) &&
        has_zero(evaluation, right->row, lanes))
        return false;
    Value *out = evaluation->room[term->number];
    Row result = {out, left->row.mask | right->row.mask};
    evaluation->columns[at] = (Column){result, UINT64_MAX};
    if (put_off(evaluation, term, at, lanes)) return true;
    const uint32_t count = result.mask ? whole_vectors(evaluation->count) : ROW_STRIDE;
    const double limit = evaluation->vm->exact_limit;
    if (row_operate(operation, out, left->row, right->row, count, limit) == count) return true;
    /* What may be rounded matters only in a lane that is on this path. */
    row_operate(operation, out, left->row, right->row, count, INFINITY);
    FOR_EACH_LANE(lane, lanes)
    if (may_be_rounded(evaluation->vm, row_number(result, lane))) return false;
    return true;
}

/* The value of a term that is the same in every lane. UNSET is a valid result, so PENDING means
 * failure. */
static Value read_uniform(const Evaluation *evaluation, const Term *term) {
    if (term->op == IR_CAPTURE) return evaluation->closure->captures[term->word.value];
    if (term->op == IR_CELL) return as_cell(evaluation->columns[term->left].row.at[0])->value;
    Global *global = as_address(term->word.value);
    if (*global->location != UNSET || term->op == IR_PEEK_GLOBAL) return *global->location;
    Value value = global_read(evaluation->vm, global);
    return value == UNSET ? PENDING : value;
}

/* The first path to bring lanes may write them all, since the others then put theirs right. */
static void copy_lanes(Value *out, Row row, Lanes lanes, bool is_first, uint32_t count) {
    if (!is_first) FOR_EACH_LANE(lane, lanes) out[lane] = row_item(row, lane);
    else if (row.mask) memcpy(out, row.at, count * sizeof *out);
    else row_fill(out, count, row.at[0]);
}

ALWAYS_INLINE void merge_bits(Lanes *into, Lanes from, Lanes lanes) {
    *into = (*into & ~lanes) | (from & lanes);
}

/* `is_alone` says that no lanes come to the PHI by another path. */
static NEVER_INLINE void run_move(Evaluation *evaluation, uint32_t at, Lanes lanes, bool is_alone) {
    const Term *term = &evaluation->formula->terms[at];
    const Term *phi = &evaluation->formula->terms[term->right];
    const Column *from = &evaluation->columns[term->left];
    Column *to = &evaluation->columns[term->right];
    const bool is_first = !(evaluation->moved >> phi->number & 1);
    evaluation->moved |= (uint64_t)1 << phi->number;
    if (phi->type == IR_BOOLEAN) {
        merge_bits(&evaluation->truths[term->right], evaluation->truths[term->left], lanes);
    } else if (put_off(evaluation, term, at, lanes) || is_alone) {
        *to = *from;
    } else {
        Value *out = evaluation->room[phi->number];
        copy_lanes(out, from->row, lanes, is_first, whole_vectors(evaluation->count));
        if (is_first) *to = (Column){row_of(out), from->numbers};
        else merge_bits(&to->numbers, from->numbers, lanes);
    }
}

static NEVER_INLINE void box_booleans(Evaluation *evaluation, uint32_t at, Lanes truths) {
    Value *out = evaluation_room(evaluation, at);
    for (uint32_t lane = 0; lane < whole_vectors(evaluation->count); lane++)
        out[lane] = boolean_value(truths >> lane & 1);
    evaluation->columns[at] = (Column){row_of(out), 0};
}

ALWAYS_INLINE void add_exit(Evaluation *evaluation, uint32_t term, Lanes lanes) {
    if (lanes) evaluation->exits[evaluation->exit_count++] = (Exit){term, lanes};
}

/* Goes down the terms in order, which every jump does too. So by the time that it reaches a term,
 * all the lanes that will come there are waiting. */
bool evaluate_lanes(Evaluation *evaluation, Lanes lanes) {
    Lanes *truths = evaluation->truths;
    Lanes *waiting = evaluation->waiting;
    Lanes running = lanes; /* Those that have yet to return. */
    evaluation->exit_count = evaluation->put_off_count = 0;
    evaluation->moved = 0;
    for (uint32_t at = evaluation->formula->start;; at++) {
        ASSERT(at < evaluation->formula->count && lanes);
        const Term *term = &evaluation->formula->terms[at];
        if (!term->uses) {
            if (evaluation->settled >> term->number & 1) continue;
            evaluation->settled |= (uint64_t)1 << term->number;
        }
        switch (term->op) {
        case IR_GLOBAL ... IR_CELL: {
            Value value = read_uniform(evaluation, term);
            if (value == PENDING) return false;
            evaluation_set_uniform(evaluation, at, value);
            continue;
        }
        case IR_OPERATE:
            if (!run_arithmetic(evaluation, term, lanes, at)) return false;
            continue;
        case IR_COMPARE:
            if (!run_comparison(evaluation, term, lanes, &truths[at])) return false;
            continue;
        case IR_TRUTH:
            if (!run_truth(evaluation, term, lanes, &truths[at])) return false;
            continue;
        case IR_ITEM ... IR_APPLY:
            if (!evaluate_lookup(evaluation, at, lanes)) return false;
            continue;
        case IR_LISTED: continue;
        case IR_NOT: truths[at] = ~truths[term->left]; continue;
        case IR_BOX_BOOLEAN: box_booleans(evaluation, at, truths[term->left]); continue;
        case IR_MOVE: run_move(evaluation, at, lanes, lanes == running); continue;
        case IR_IF:
            waiting[term->consequence] |= lanes & truths[term->left];
            lanes &= ~truths[term->left];
            /* fall through */
        case IR_JUMP: waiting[term->target] |= lanes; break;
        case IR_RETURN_BOOLEAN:
            add_exit(evaluation, TRUE_TERM, lanes & truths[term->left]);
            add_exit(evaluation, FALSE_TERM, lanes & ~truths[term->left]);
            running &= ~lanes;
            break;
        case IR_RETURN:
            add_exit(evaluation, term->left, lanes);
            running &= ~lanes;
            break;
        default: return false;
        }
        if (!running) return true;
        while (!waiting[at + 1]) at++;
        lanes = waiting[at + 1];
        waiting[at + 1] = 0;
    }
}

bool evaluation_collect(Evaluation *evaluation, Value *out) {
    bool are_numbers = true;
    for (uint32_t at = 0; at < evaluation->exit_count; at++) {
        Exit exit = evaluation->exits[at];
        are_numbers &= evaluation_has_numbers(evaluation, exit.term, exit.lanes);
        copy_lanes(out, evaluation->columns[exit.term].row, exit.lanes, !at, evaluation->count);
    }
    return are_numbers;
}
