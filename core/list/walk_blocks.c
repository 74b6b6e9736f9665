/* walk_blocks.c: what each kind of walk does with a block that has been evaluated. Each takes one
 * step for every call that it stands in for. */
#include "list/formula.h"
#include "list/walk.h"

/* Writes what each lane returned, and says whether that was surely a number. */
static bool collect(Evaluation *evaluation, Value *out) {
    bool are_numbers = true;
    for (uint32_t at = 0; at < evaluation->exit_count; at++) {
        Exit exit = evaluation->exits[at];
        Row row = evaluation->columns[exit.term].row;
        are_numbers &= evaluation_has_numbers(evaluation, exit.term, exit.lanes);
        if (evaluation->exit_count == 1 && row.mask) {
            memcpy(out, row.at, evaluation->count * sizeof *out);
        } else {
            FOR_EACH_LANE(lane, exit.lanes) out[lane] = row_item(row, lane);
        }
    }
    return are_numbers;
}

static Lanes passing_lanes(const Evaluation *evaluation) {
    Lanes passing = 0;
    for (uint32_t at = 0; at < evaluation->exit_count; at++)
        passing |=
            evaluation_truths(evaluation, evaluation->exits[at].term, evaluation->exits[at].lanes);
    return passing;
}

static void map_block(Evaluation *evaluation, List *results) {
    bool are_numbers = collect(evaluation, results->items + list_length(results));
    results->header.length += evaluation->count;
    if (!are_numbers) list_changed(evaluation->vm, results);
}

static void filter_block(Evaluation *evaluation, const Walk *walk) {
    const List *list = as_list(walk->list);
    List *kept = as_list(walk->outcome);
    Lanes passing = passing_lanes(evaluation);
    if (!passing) return;
    if (kept->capacity - list_length(kept) < evaluation->count) {
        /* Expect the rest to pass as often as those so far did, but do not count on it far. */
        uint64_t length = list_length(kept) + (uint64_t)__builtin_popcountll(passing);
        uint64_t seen = walk->position + evaluation->count;
        uint64_t expected = length * (walk->end < seen * 16 ? walk->end : seen * 16) / seen;
        list_reserve(evaluation->vm, kept, expected + expected / 16 - list_length(kept));
    }
    const Value *items = list->items + walk->position;
    Value *out = kept->items + list_length(kept);
    FOR_EACH_LANE(lane, passing) *out++ = items[lane];
    kept->header.length = (uint32_t)(out - kept->items);
    if (!(list->header.flags & LIST_NUMBERS)) list_changed(evaluation->vm, kept);
}

/* Does the arithmetic on the total that the evaluation put off, in the order of the items. */
static NEVER_INLINE double fold_block(const Evaluation *evaluation, double total) {
    const Term *terms = evaluation->formula->terms;
    Lanes lanes_of[MAX_TERMS];
    uint64_t folding = 0; /* A bit for each term. */
    Lanes changing = 0;
    for (const Exit *exit = evaluation->exits; exit < evaluation->exits + evaluation->exit_count;
         exit++) {
        for (uint32_t at = exit->term; at; at = terms[at].left) {
            lanes_of[at] = (folding >> at & 1 ? lanes_of[at] : 0) | exit->lanes;
            folding |= (uint64_t)1 << at;
            changing |= exit->lanes;
        }
    }
    if (!folding) return total;
    const Term *first = &terms[__builtin_ctzll(folding)];
    if (!(folding & (folding - 1)) && first->detail == OPERATOR_ADD) {
        Row operands = evaluation->columns[first->right].row;
        FOR_EACH_LANE(lane, changing) total += row_number(operands, lane);
        return total;
    }
    FOR_EACH_LANE(lane, changing) {
        for (uint64_t left = folding; left; left &= left - 1) {
            int at = __builtin_ctzll(left);
            if (!(lanes_of[at] >> lane & 1)) continue;
            double operand = row_number(evaluation->columns[terms[at].right].row, lane);
            if (terms[at].detail == OPERATOR_ADD) total += operand;
            else if (terms[at].detail == OPERATOR_MULTIPLY) total *= operand;
            else total = as_number(number_operate(terms[at].detail, total, operand));
        }
    }
    return total;
}

/* Any other reduction is evaluated on the guess that the total stays as it is, as a maximum mostly
 * does. The lanes up to the first that changes it are right, and it gives their number. */
static uint32_t reduce_by_guess(Evaluation *evaluation, Walk *walk) {
    uint32_t settled = evaluation->count;
    Value total = walk->outcome;
    for (uint32_t at = 0; at < evaluation->exit_count; at++) {
        Exit exit = evaluation->exits[at];
        FOR_EACH_LANE(lane, exit.term ? exit.lanes & first_lanes(settled) : 0) {
            Value result = row_item(evaluation->columns[exit.term].row, lane);
            if (result == total) continue;
            walk->outcome = result;
            settled = (uint32_t)lane + 1;
            break;
        }
    }
    return settled;
}

/* Gives how many lanes the walk has used. */
static uint32_t take_block(Evaluation *evaluation, Walk *walk) {
    switch (walk->kind) {
    case WALK_EACH: break;
    case WALK_MAP: map_block(evaluation, as_list(walk->outcome)); break;
    case WALK_FILTER: filter_block(evaluation, walk); break;
    case WALK_REDUCE:
        if (!evaluation->puts_off_fold) return reduce_by_guess(evaluation, walk);
        walk->outcome = number_value(fold_block(evaluation, as_number(walk->outcome)));
        break;
    default: {
        Lanes settling = passing_lanes(evaluation);
        if (walk->kind == WALK_EVERY) settling ^= first_lanes(evaluation->count);
        if (!settling) break;
        uint32_t lane = (uint32_t)__builtin_ctzll(settling);
        uint32_t position = (uint32_t)walk->position + lane;
        walk_settle(walk, position, as_list(walk->list)->items[position]);
        return lane + 1;
    }
    }
    return evaluation->count;
}

static NEVER_INLINE void walk_by_formula(Vm *vm, Walk *walk, Formula *formula) {
    /* A guess that fails costs about as much as this many calls. */
    enum { GUESS_COST = 8, FREE_GUESSES = 12 };
    static const double first_indexes[] = {0, 1, 2, 3};
    const List *list = as_list(walk->list);
    uint32_t item_argument = walk->kind == WALK_REDUCE;
    bool reads_index = as_closure(walk->callback)->prototype->parameter_count > item_argument + 1;
    Evaluation evaluation;
    evaluation_begin(&evaluation, vm, formula, walk->callback);
    evaluation.puts_off_fold = item_argument && formula->is_fold && is_number(walk->outcome);
    if (walk->end > list_length(list)) walk->end = list_length(list);

    int64_t credit = (int64_t)GUESS_COST * FREE_GUESSES;
    while (walk->position < walk->end && credit > 0) {
        uint32_t start = (uint32_t)walk->position;
        evaluation_take_items(&evaluation, item_argument, list, start, (uint32_t)walk->end);
        if (item_argument) evaluation_set_uniform(&evaluation, 0, walk->outcome);
        if (reads_index) {
            Value *indexes = evaluation.room[item_argument + 1];
            for (uint32_t at = 0; at < evaluation.count; at += VECTOR_WIDTH)
                for (int lane = 0; lane < VECTOR_WIDTH; lane++)
                    indexes[at + lane] = number_value((int32_t)(start + at) + first_indexes[lane]);
            evaluation.columns[item_argument + 1] = (Column){row_of(indexes), UINT64_MAX};
        }
        if (!evaluate_block(&evaluation)) return;
        uint32_t used = take_block(&evaluation, walk);
        walk->position += used;
        credit += (int64_t)used - GUESS_COST;
        vm_charge(vm, used);
    }
}

void walk_in_blocks(Vm *vm, Walk *walk) {
    if (walk->kind == WALK_FLAT_MAP) return;
    Formula *formula = formula_of(vm, walk->callback, (uint32_t)walk->argument_count);
    if (formula) walk_by_formula(vm, walk, formula);
}
