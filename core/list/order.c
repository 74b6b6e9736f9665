/* order.c: comparing keys, and the two ways to put items in order by them.
 *
 * The radix sort is linear, but it sorts everything and wants its keys in columns of one type. A
 * heap takes any keys, and needs only one comparison for most items when few are wanted. */
#include "list/order.h"

#include "list/sort.h"

static int compare_numbers(Value left, Value right) {
    const double one = nearest_double(left), other = nearest_double(right);
    if (one == other) return number_excess(left) - number_excess(right);
    return one < other ? -1 : one > other ? 1 : !!isnan(one) - !!isnan(other);
}

static int compare_parts(Vm *vm, Value left, Value right) {
    if (is_string(left) && is_string(right)) {
        vm_charge_bytes(vm, string_length(as_string(left)));
        return string_compare(as_string(left), as_string(right));
    }
    if (is_any_number(left) && is_any_number(right)) return compare_numbers(left, right);
    vm_raise_hinted(vm, ERROR_TYPE,
                    string_from_c(vm, "keys must be all numbers, all strings or all lists of them"),
                    "cannot put keys of type %s and %s in order", vm->language->type_name(left),
                    vm->language->type_name(right));
}

int keys_compare_any(Vm *vm, Value left, Value right) {
    if (!is_list(left) || !is_list(right)) return compare_parts(vm, left, right);
    const List *one = as_list(left), *other = as_list(right);
    for (uint32_t at = 0; at < list_length(one) && at < list_length(other); at++) {
        vm_charge(vm, 1);
        const int order = compare_parts(vm, one->items[at], other->items[at]);
        if (order) return order;
    }
    return (int)list_length(one) - (int)list_length(other);
}

/* The first position from `at` whose key might beat `bar`, or `count`. Anything but a plain number
 * reads as NaN, which stops it. */
static uint32_t skip_beaten(const Value *keys, uint32_t at, uint32_t count, Value bar,
                            bool is_descending) {
    typedef double Two __attribute__((vector_size(16), aligned(8)));
    const double sign = is_descending ? 1 : -1, limit = as_number(bar) * sign;
    for (; at + 8 <= count; at += 8) {
        const Two *next = (const Two *)(keys + at);
        const __auto_type beaten = (next[0] * sign <= limit) & (next[1] * sign <= limit) &
                                   (next[2] * sign <= limit) & (next[3] * sign <= limit);
        if (!(beaten[0] & beaten[1])) break;
    }
    while (at < count && as_number(keys[at]) * sign <= limit) at++;
    return at;
}

uint32_t keys_find_extreme(Vm *vm, const List *keys, bool wants_greatest) {
    const Value *all = keys->items;
    const uint32_t count = list_length(keys);
    uint32_t best = 0;
    vm_charge(vm, count / 8);
    /* The first key meets itself, so that a lone key is checked too. */
    for (uint32_t at = 0; at < count;
         at = skip_beaten(all, at + 1, count, all[best], wants_greatest)) {
        const int order = keys_compare(vm, all[at], all[best]);
        if (wants_greatest ? order > 0 : order < 0) best = at;
    }
    return best;
}

uint32_t numbers_find_extreme(const double *numbers, uint32_t count, bool wants_greatest) {
    const Value *all = (const Value *)numbers;
    uint32_t best = 0;
    double extreme = numbers[0];
    for (uint32_t at = 1; at < count && extreme == extreme; at++) {
        if (wants_greatest ? numbers[at] <= extreme : numbers[at] >= extreme)
            at = skip_beaten(all, at + 1, count, all[best], wants_greatest);
        if (at < count) extreme = numbers[best = at];
    }
    return best;
}

uint32_t keys_search(Vm *vm, const List *keys, Value wanted) {
    const Value *low = keys->items;
    const bool is_plain = as_number(wanted) == as_number(wanted);
    vm_charge(vm, 1);
    /* Which part to keep cannot be predicted, so it is worked out without a branch. Each choice
     * then waits for the last, so among plain numbers three probes at once take two choices' place.
     */
    uint32_t count = list_length(keys);
    while (count >= 4 && is_plain) {
        const uint32_t quarter = count / 4;
        const double bar = as_number(wanted), first = as_number(low[quarter - 1]),
                     second = as_number(low[2 * quarter - 1]),
                     third = as_number(low[3 * quarter - 1]);
        if (UNLIKELY(isnan(first + second + third))) break;
        low += quarter * (uint32_t)((first < bar) + (second < bar) + (third < bar));
        count -= 3 * quarter;
    }
    for (; count; count /= 2) {
        const uint32_t half = count / 2;
        uint32_t is_less = as_number(low[half]) < as_number(wanted);
        if (UNLIKELY(!is_plain || !is_number(low[half])))
            is_less = keys_compare(vm, low[half], wanted) < 0;
        low += (count - half) & -is_less;
    }
    return (uint32_t)(low - keys->items);
}

/* The positions of the best items so far, with the worst of them first. */
typedef struct Best {
    Vm *vm;
    const Value *keys;
    bool is_descending;
    uint32_t *positions;
} Best;

static bool goes_before(const Best *best, uint32_t one, uint32_t other) {
    const int order = keys_compare(best->vm, best->keys[one], best->keys[other]);
    return order ? (order > 0) == best->is_descending : one < other;
}

/* Puts `position` in the place of the heap's `node`, or as far below it as it belongs. */
static void sink(const Best *best, uint32_t size, uint32_t node, uint32_t position) {
    uint32_t *heap = best->positions;
    for (uint32_t child; (child = 2 * node + 1) < size; node = child) {
        child += child + 1 < size && goes_before(best, heap[child], heap[child + 1]);
        if (!goes_before(best, position, heap[child])) break;
        heap[node] = heap[child];
    }
    heap[node] = position;
}

static List *order_by_heap(Vm *vm, const List *items, const List *keys, uint32_t count,
                           bool is_descending) {
    const uint32_t length = list_length(keys);
    uint32_t *heap = blob_new(vm, (uint64_t)count * sizeof *heap);
    const Best best = {vm, keys->items, is_descending, heap};
    for (uint32_t at = count; at--;) sink(&best, count, at, at);
    vm_charge(vm, length / 8);
    for (uint32_t at = count;
         (at = skip_beaten(best.keys, at, length, best.keys[heap[0]], is_descending)) < length;
         at++)
        if (goes_before(&best, at, heap[0])) sink(&best, count, 0, at);
    List *ordered = list_from(vm, items->items, count);
    while (count--) {
        list_set(vm, ordered, count, items->items[heap[0]]);
        sink(&best, count, 0, heap[count]);
    }
    return ordered;
}

enum { MOST_COLUMNS = 8 };

/* Gives the number of columns, or 0 if the keys do not fall into any. */
static uint32_t find_columns(Vm *vm, List *keys, SortKey *columns) {
    if (!is_list(keys->items[0])) return sort_add_columns(vm, columns, keys);
    uint32_t column_count = 0;
    const uint32_t count = list_length(keys), width = list_length(as_list(keys->items[0]));
    for (uint32_t part = 0; part < width; part++) {
        List *values = list_new(vm, count);
        vm_charge(vm, count);
        for (uint32_t at = 0; at < count; at++) {
            const Value key = keys->items[at];
            if (!is_list(key) || list_length(as_list(key)) != width) return 0;
            list_append(vm, values, as_list(key)->items[part]);
        }
        const uint32_t added = column_count + 2 > MOST_COLUMNS
                                   ? 0
                                   : sort_add_columns(vm, columns + column_count, values);
        if (!added) return 0;
        column_count += added;
    }
    return column_count;
}

List *list_in_order(Vm *vm, const List *items, List *keys, uint32_t count, bool is_descending) {
    const uint32_t length = list_length(items);
    if (count > length) count = length;
    if (!count) return list_new(vm, 0);
    keys_compare(vm, keys->items[0], keys->items[0]);
    SortKey columns[MOST_COLUMNS];
    /* With more than this share of the items, the heap would be slower than sorting them all. */
    const uint32_t column_count = count > length / 64 ? find_columns(vm, keys, columns) : 0;
    if (!column_count) return order_by_heap(vm, items, keys, count, is_descending);
    for (uint32_t at = 0; at < column_count; at++) columns[at].is_descending = is_descending;
    sort_charge(vm, (uint64_t)length * 4);
    List *sorted = list_from(vm, items->items, length);
    radix_sort(vm, sorted->items, length, (SortOrder){columns, column_count, false});
    return count < length ? list_from(vm, sorted->items, count) : sorted;
}
