/* sort.c: the natural order, and a merge sort that can wait for a comparator.
 *
 * The merge sort is a task with two stages. The first cuts the items into runs that are already in
 * order or in reverse, and the second merges neighbouring runs until one is left. Neither trusts
 * the comparator: whatever it answers, each stage moves on by one item. */
#include "list/sort.h"

#include "list/row.h"

uint32_t sort_add_columns(Vm *vm, SortKey *columns, List *values) {
    const uint32_t count = list_length(values);
    const Value *all = columns[0].values = values->items;
    uint32_t strings = 0;
    while (strings < count && is_string(all[strings])) strings++;
    if (strings == count || list_holds_numbers(values)) return 1;
    if (!values_are_any_numbers(all, count)) return 0;
    Value *parts = blob_new(vm, (uint64_t)count * 2 * sizeof(Value));
    for (uint32_t at = 0; at < count; at++) {
        parts[at] = number_value(nearest_double(all[at]));
        parts[count + at] = number_value(number_excess(all[at]));
    }
    columns[0].values = parts;
    columns[1].values = parts + count;
    return 2;
}

bool list_sort(Vm *vm, List *list, bool is_descending) {
    const uint32_t count = list_length(list);
    if (count < 2) return true;
    SortKey keys[] = {{NULL, is_descending}, {NULL, is_descending}};
    const uint32_t key_count = sort_add_columns(vm, keys, list);
    if (!key_count) return false;
    sort_charge(vm, (uint64_t)count * 4);
    list_will_move(vm, list, ANY_DISTANCE);
    radix_sort(vm, list->items, count, (SortOrder){keys, key_count, false});
    return true;
}

void sort_charge(Vm *vm, uint64_t steps) {
    for (; steps > MAX_LENGTH; steps -= MAX_LENGTH) vm_charge(vm, MAX_LENGTH);
    vm_charge(vm, (uint32_t)steps);
}

/* The snapshot keeps the items alive while they move about in the blob. */
enum { SORT_LIST, SORT_COMPARATOR, SORT_SNAPSHOT, SORT_BLOB, SORT_SLOT_COUNT };

typedef struct Merge {
    Value *from, *to;
    uint32_t *run_ends;
    uint32_t count, run_count;
    uint32_t next_run;         /* The first that this pass has not begun to merge. */
    uint32_t left, left_end;   /* While finding runs, `left` is the start of the current one, */
    uint32_t right, right_end; /* and `right` the item that may continue it. */
    uint32_t out;
    bool is_falling;
    Answer answer;
    uint64_t steps_left;
    Value room[];
} Merge;

static NEVER_INLINE Value compare(Vm *vm, Value *slots, Value later, Value earlier) {
    Value pair[] = {later, earlier};
    ((Merge *)as_blob(slots[SORT_BLOB]))->steps_left--;
    OBSERVE(vm, calls_back, pair, 2);
    return task_call_back(vm, slots[SORT_COMPARATOR], pair, 2);
}

static inline bool later_goes_first(Vm *vm, const Merge *merge, Value result) {
    OBSERVE(vm, called_back, result);
    if (merge->answer == ANSWER_TRUE) {
        if (LIKELY(is_boolean(result))) return result == TRUE_VALUE;
        /* `a - b` is true whichever is the larger, so it would shuffle the list. */
        if (is_number(result))
            vm_raise(vm, ERROR_TYPE, "A comparator must return a bool, not a number: write a < b");
        return value_is_true(vm, result);
    }
    if (UNLIKELY(!is_any_number(result)))
        vm_raise_hinted(vm, ERROR_TYPE, string_from_c(vm, "to put numbers in order, return a - b"),
                        "a comparator must return a number, not %s",
                        vm->language->type_name(result));
    return nearest_double(result) < 0;
}

static Value write_back(Vm *vm, Value *slots, Merge *merge) {
    List *list = as_list(slots[SORT_LIST]);
    sort_charge(vm, merge->steps_left);
    if (list_length(list) < merge->count) list_reserve(vm, list, merge->count - list_length(list));
    list->header.length = 0;
    list_append_items(vm, list, merge->from, merge->count);
    return slots[SORT_LIST];
}

static void copy_rest(Merge *merge, uint32_t start, uint32_t end) {
    for (uint32_t at = start; at < end; at++) merge->to[merge->out++] = merge->from[at];
}

/* Begins on the next two runs, in this pass or another. */
static Value merge_next_runs(Vm *vm, Value *slots, Merge *merge) {
    if (merge->next_run + 2 > merge->run_count) {
        copy_rest(merge, merge->out, merge->count);
        Value *merged = merge->to;
        merge->to = merge->from;
        merge->from = merged;
        merge->run_count = (merge->run_count + 1) / 2;
        merge->run_ends[merge->run_count - 1] = merge->count;
        merge->next_run = merge->out = 0;
        if (merge->run_count == 1) return write_back(vm, slots, merge);
    }
    merge->left = merge->out;
    merge->left_end = merge->right = merge->run_ends[merge->next_run];
    merge->right_end = merge->run_ends[merge->next_run + 1];
    merge->run_ends[merge->next_run / 2] = merge->right_end;
    merge->next_run += 2;
    return compare(vm, slots, merge->from[merge->right], merge->from[merge->left]);
}

static Value merge_stage(Vm *vm, Value *slots, Value result) {
    Merge *merge = as_blob(slots[SORT_BLOB]);
    bool takes_right = later_goes_first(vm, merge, result);
    merge->to[merge->out++] = merge->from[takes_right ? merge->right : merge->left];
    merge->right += takes_right;
    merge->left += !takes_right;
    if (merge->left < merge->left_end && merge->right < merge->right_end)
        return compare(vm, slots, merge->from[merge->right], merge->from[merge->left]);
    copy_rest(merge, merge->left, merge->left_end);
    copy_rest(merge, merge->right, merge->right_end);
    return merge_next_runs(vm, slots, merge);
}

static void end_run(Merge *merge) {
    Value *run = merge->from + merge->left;
    if (merge->is_falling) row_reverse(run, run, merge->right - merge->left);
    merge->run_ends[merge->run_count++] = merge->left = merge->right;
}

static Value find_runs_stage(Vm *vm, Value *slots, Value result) {
    Merge *merge = as_blob(slots[SORT_BLOB]);
    bool falls = later_goes_first(vm, merge, result);
    if (merge->right == merge->left + 1) merge->is_falling = falls;
    else if (falls != merge->is_falling) end_run(merge);
    if (++merge->right < merge->count)
        return compare(vm, slots, merge->from[merge->right], merge->from[merge->right - 1]);
    end_run(merge);
    vm->stack.frame->stage = merge_stage;
    return merge_next_runs(vm, slots, merge);
}

Value list_sort_by(Vm *vm, List *list, Value comparator, Answer answer) {
    uint32_t count = list_length(list);
    if (count < 2) return list_value(list);
    /* A sort takes a step for each call that it might need, however few it makes. */
    uint64_t steps = (uint64_t)count * (uint64_t)(33 - __builtin_clz(count));
    if (OPTIMIZING(vm) && !vm->observer && list_sort_by_keys(vm, list, comparator, answer, steps))
        return list_value(list);

    List *snapshot = list_from(vm, list->items, count);
    Merge *merge = blob_new(vm, sizeof(Merge) + (uint64_t)count * 2 * sizeof(Value) +
                                    (uint64_t)(count / 2 + 1) * sizeof(uint32_t));
    *merge = (Merge){.from = merge->room, .count = count, .right = 1, .answer = answer};
    merge->to = merge->from + count;
    merge->run_ends = (uint32_t *)(merge->to + count);
    merge->steps_left = steps;
    memcpy(merge->from, list->items, count * sizeof(Value));

    Value *slots = task_begin(vm, find_runs_stage, SORT_SLOT_COUNT);
    slots[SORT_LIST] = list_value(list);
    slots[SORT_COMPARATOR] = comparator;
    slots[SORT_SNAPSHOT] = list_value(snapshot);
    slots[SORT_BLOB] = blob_value(merge);
    return compare(vm, slots, merge->from[1], merge->from[0]);
}
