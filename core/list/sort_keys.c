/* sort_keys.c: sorting by the keys that a comparator compares, instead of by calling it. Each
 * item's keys are worked out once and radix sorted. Read graphs/ordering.c first. */
#include "list/evaluation.h"
#include "list/radix.h"
#include "list/sort.h"

/* Copies out a block's values of a key. False unless they are all strings, as `model` is, or all
 * finite numbers. */
static bool take_key(const Evaluation *evaluation, uint32_t key, Value *out, const Value *model) {
    const Ordering *ordering = &evaluation->formula->ordering;
    Row row = evaluation->columns[ordering->keys[key]].row;
    for (uint32_t lane = 0; lane < evaluation->count; lane++) {
        out[lane] = row_item(row, lane);
        if (is_string(*model) ? !is_string(out[lane]) : !isfinite(as_number(out[lane])))
            return false;
    }
    return !is_string(*model) || !(ordering->subtracted >> key & 1);
}

/* Lays each key's values out after those of the key before. */
static NEVER_INLINE bool extract_keys(Vm *vm, const List *list, Value comparator, Formula *formula,
                                      Value *values) {
    uint32_t count = list_length(list);
    Evaluation evaluation;
    Room room[formula->value_count];
    evaluation_begin(&evaluation, room, vm, formula, comparator, NULL);
    for (uint32_t start = 0; start < count; start += BLOCK_SIZE) {
        evaluation_take_items(&evaluation, 0, list, start, count);
        evaluation.columns[1] = evaluation.columns[0];
        if (!evaluate_block(&evaluation)) return false;
        /* Only a NaN leaves the tie path, and it is caught here before any later key is read. */
        for (uint32_t key = 0; key < formula->ordering.key_count; key++) {
            Value *all = values + (size_t)key * count;
            if (!take_key(&evaluation, key, all + start, all)) return false;
        }
    }
    return true;
}

bool list_sort_by_keys(Vm *vm, List *list, Value comparator, Answer answer, uint64_t steps) {
    Formula *formula = formula_of(vm, comparator, 2, 0);
    if (!formula || formula_has_variable(formula)) return false;
    if (!formula->ordering.is_known) formula->ordering = formula_study_ordering(formula, answer);
    const Ordering *ordering = &formula->ordering;
    if (!ordering->key_count) return false;

    uint32_t count = list_length(list);
    Value *values = blob_new(vm, (uint64_t)count * ordering->key_count * sizeof(Value));
    bool has_keys = extract_keys(vm, list, comparator, formula, values);
    if (has_keys) {
        SortKey keys[MAX_SORT_KEYS];
        for (uint32_t key = 0; key < ordering->key_count; key++)
            keys[key] = (SortKey){values + (size_t)key * count, ordering->descending >> key & 1};
        sort_charge(vm, steps);
        list_will_move(vm, list, ANY_DISTANCE);
        radix_sort(vm, list->items, count,
                   (SortOrder){keys, ordering->key_count, ordering->reverses_ties});
    }
    blob_free(vm, values);
    return has_keys;
}
