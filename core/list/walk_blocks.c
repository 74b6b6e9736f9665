/* walk_blocks.c: what each kind of walk does with a block that has been evaluated. Each takes one
 * step for every call that it stands in for. */
#include "list/evaluation.h"
#include "list/walk.h"

static Lanes passing_lanes(const Evaluation *evaluation) {
    Lanes passing = 0;
    for (uint32_t at = 0; at < evaluation->exit_count; at++)
        passing |=
            evaluation_truths(evaluation, evaluation->exits[at].term, evaluation->exits[at].lanes);
    return passing;
}

static void map_block(Evaluation *evaluation, List *results) {
    ASSERT(evaluation->count <= results->capacity - list_length(results));
    bool are_numbers = evaluation_collect(evaluation, results->items + list_length(results));
    results->header.length += evaluation->count;
    if (!are_numbers) list_changed(evaluation->vm, results);
}

/* The commonest key, as in `sale => sale.cups`, only reads a field. Once a block has found where
 * that lies, as many more as the budget has steps for can go straight to the results. */
static void map_fields(const Evaluation *evaluation, Walk *walk) {
    const Term *field = &evaluation->formula->terms[FIRST_TERM];
    if (field->op != IR_FIELD || field->left != 0 || field[1].op != IR_RETURN ||
        field[1].left != FIRST_TERM)
        return;
    List *results = as_list(walk->outcome);
    const uint32_t left = (uint32_t)(walk->end - walk->position);
    const uint32_t allowed = (uint32_t)evaluation->vm->budget.left;
    bool are_numbers;
    const uint32_t count = records_read_field(
        results->items + list_length(results), as_list(walk->list)->items + walk->position,
        left < allowed ? left : allowed, evaluation->places[FIRST_TERM], &are_numbers);
    results->header.length += count;
    if (!are_numbers) list_changed(evaluation->vm, results);
    walk->position += count;
    vm_charge(evaluation->vm, count);
}

static void filter_block(Evaluation *evaluation, const Walk *walk) {
    const List *list = as_list(walk->list);
    List *kept = as_list(walk->outcome);
    Lanes passing = passing_lanes(evaluation);
    if (!passing) return;
    if (kept->capacity - list_length(kept) < evaluation->count) {
        /* Reserve as if items will go on passing at this rate, for up to 16 times as many as so
         * far. */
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

/* Any other reduction is evaluated on the guess that the total stays as it is, as a maximum mostly
 * does. The lanes up to the first that changes it are right, and it gives their number. */
static uint32_t reduce_by_guess(const Evaluation *evaluation, Value *total) {
    uint32_t settled = evaluation->count;
    Value guess = *total;
    for (uint32_t at = 0; at < evaluation->exit_count; at++) {
        Exit exit = evaluation->exits[at];
        FOR_EACH_LANE(lane, exit.term ? exit.lanes & first_lanes(settled) : 0) {
            Value result = row_item(evaluation->columns[exit.term].row, lane);
            if (result == guess) continue;
            *total = result;
            settled = (uint32_t)lane + 1;
            break;
        }
    }
    return settled;
}

/* These three give how many lanes they have used, which is 0 only if the block is given up. */
static uint32_t reduce_block(const Evaluation *evaluation, Value *total) {
    if (!evaluation->puts_off_fold) return reduce_by_guess(evaluation, total);
    return fold_block(evaluation, total, NULL) ? evaluation->count : 0;
}

static uint32_t scan_block(const Evaluation *evaluation, Value *total, List *results) {
    Value *totals = results->items + list_length(results);
    uint32_t used = evaluation->count;
    if (!evaluation->puts_off_fold) {
        row_fill(totals, used, *total);
        used = reduce_by_guess(evaluation, total);
        totals[used - 1] = *total;
    } else if (!fold_block(evaluation, total, totals)) {
        return 0;
    }
    results->header.length += used;
    list_stored(evaluation->vm, results, totals[0]);
    list_stored(evaluation->vm, results, *total);
    return used;
}

static uint32_t take_block(Evaluation *evaluation, Walk *walk) {
    if (walk->kind == WALK_MAP) map_block(evaluation, as_list(walk->outcome));
    if (walk->kind == WALK_FILTER) filter_block(evaluation, walk);
    if (walk->kind <= WALK_FILTER) return evaluation->count;
    Lanes settling = passing_lanes(evaluation);
    if (walk->kind >= WALK_EVERY) settling ^= first_lanes(evaluation->count);
    if (!settling) return evaluation->count;
    uint32_t lane = (uint32_t)__builtin_ctzll(settling);
    uint32_t position = (uint32_t)walk->position + lane;
    walk_settle(walk, position, as_list(walk->list)->items[position]);
    return lane + 1;
}

static void take_indexes(Evaluation *evaluation, uint32_t argument, uint32_t start) {
    Value *indexes = evaluation->room[argument];
    row_count_up(indexes, whole_vectors(evaluation->count), start, 1);
    evaluation->columns[argument] = (Column){row_of(indexes), UINT64_MAX};
}

/* `total` is the running value of a reduction, or NULL. If the callback keeps that in an outer
 * variable, as `x => sum += x` does, `owner` is the Global or Cell that holds it. */
static NEVER_INLINE void walk_by_formula(Vm *vm, Walk *walk, Formula *formula, Value *total,
                                         void *owner) {
    /* A guess that fails costs about as much as this many calls. */
    enum { GUESS_COST = 8, FREE_GUESSES = 12 };
    enum { MOST_BLOCK_STEPS = BLOCK_SIZE * (1 + MAX_CALLS) };
    const List *list = as_list(walk->list);
    uint32_t item_argument = total != NULL;
    bool reads_index =
        as_closure(walk->callback)->prototype->parameter_count > 1 + (total && !owner);
    Evaluation evaluation;
    Room room[formula->value_count];
    Calls calls;
    /* With an outer variable it may call nothing, since a callee could read that in mid-block. */
    evaluation_begin(&evaluation, room, vm, formula, walk->callback, owner ? NULL : &calls);
    evaluation.puts_off_fold = total && formula->is_fold && is_number(*total);
    if (walk->end > list_length(list)) walk->end = list_length(list);

    int64_t credit = (int64_t)GUESS_COST * FREE_GUESSES;
    if (credit > (int64_t)walk->end / 2) credit = (int64_t)walk->end / 2 + 1;
    while (walk->position < walk->end && credit > 0) {
        uint32_t start = (uint32_t)walk->position;
        uint32_t end = (uint32_t)walk->end;
        /* Near the step limit plain calls take over, so that the run stops at the very same place.
         */
        if (vm->budget.left < MOST_BLOCK_STEPS) vm_check_limits(vm);
        if (vm->budget.left < MOST_BLOCK_STEPS) return;
        evaluation_take_items(&evaluation, item_argument, list, start, end);
        if (total) evaluation_set_uniform(&evaluation, 0, *total);
        if (reads_index) take_indexes(&evaluation, item_argument + 1, start);
        calls.count = 0;
        if (!evaluate_block(&evaluation)) return;
        uint32_t used = walk->kind == WALK_SCAN
                            ? scan_block(&evaluation, total, as_list(walk->outcome))
                        : total ? reduce_block(&evaluation, total)
                                : take_block(&evaluation, walk);
        if (!used) return;
        if (owner) heap_stored(vm, owner, *total);
        walk->position += used;
        credit += (int64_t)used - GUESS_COST;
        uint32_t steps = used;
        while (calls.count--)
            steps += (uint32_t)__builtin_popcountll(calls.lanes[calls.count] & first_lanes(used));
        vm_charge(vm, steps);
        if (walk->kind == WALK_MAP && evaluation.placed) map_fields(&evaluation, walk);
    }
}

void walk_in_blocks(Vm *vm, Walk *walk) {
    enum { TERMS_PER_CALL = 3 };
    Formula *formula = formula_of(vm, walk->callback, (uint32_t)walk->argument_count, 0);
    if (!formula || walk->kind == WALK_FLAT_MAP) return;
    /* A block costs much the same however few items it has, and takes every path. */
    if ((walk->end - walk->position) * TERMS_PER_CALL + formula->start < formula->count) return;
    Value *total = walk->kind == WALK_REDUCE ? &walk->outcome
                   : walk->kind == WALK_SCAN ? &walk->item
                                             : NULL;
    void *owner = NULL;
    if (formula_has_variable(formula)) {
        Value word = formula->variable.bits;
        bool is_global = formula->variable.op == IR_GLOBAL;
        owner = as_address(is_global ? word : as_closure(walk->callback)->captures[word]);
        total = is_global ? ((Global *)owner)->location : &((Cell *)owner)->value;
        if (walk->kind != WALK_EACH || *total == UNSET) return;
    }
    walk_by_formula(vm, walk, formula, total, owner);
}
