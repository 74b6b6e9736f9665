/* tuples.c: lining up the items of lists in short lists. */
#include "list/tuples.h"

#include "list/reshape.h"
#include "vm/memory/collector.h"

/* Item `at` of the result has item `at` of each column. Short tuples are made a run of free cells
 * at a time, each as a copy of the first. */
ALWAYS_INLINE List *join_any_columns(Vm *vm, const Value *const *columns, uint32_t width,
                                     uint32_t length) {
    const size_t size = sizeof(List) + width * sizeof(Value);
    List *tuples = list_new(vm, length);
    for (uint32_t at = 0; at < length;) {
        const uint32_t start = at;
        List *tuple = list_new(vm, width);
        const uint32_t more =
            width <= LIST_INLINE_LIMIT ? heap_take_neighbours(vm, tuple, size, length - at - 1) : 0;
        list_changed(vm, tuple);
        tuple->header.length = width;
        const List first = *tuple;
        for (Value *out = tuples->items, *items = first.items; at <= start + more; at++) {
            *tuple = first;
            tuple->items = items;
            for (uint32_t column = 0; column < width; column++) items[column] = columns[column][at];
            out[at] = list_value(tuple);
            tuple = (List *)((char *)tuple + size);
            items += size / sizeof(Value);
        }
        tuples->header.length = at;
        list_changed(vm, tuples);
        vm_charge(vm, (at - start) * (1 + width / 8));
    }
    return tuples;
}

/* Pairs are by far the commonest, and a known width takes the loops out of making each. */
static NEVER_INLINE List *join_columns(Vm *vm, const Value *const *columns, uint32_t width,
                                       uint32_t length) {
    if (width != 2) return join_any_columns(vm, columns, width, length);
    return join_any_columns(vm, (const Value *[]){columns[0], columns[1]}, 2, length);
}

List *list_zip(Vm *vm, const Value *lists, uint32_t count) {
    collector_prepare_for(vm, list_length(as_list(lists[0])));
    const Value **columns = (const Value **)blob_new(vm, (uint64_t)count * sizeof *columns);
    uint32_t length = MAX_LENGTH;
    for (uint32_t at = 0; at < count; at++) {
        const List *list = as_list(lists[at]);
        columns[at] = list->items;
        if (list_length(list) < length) length = list_length(list);
    }
    return join_columns(vm, columns, count, length);
}

List *list_enumerate(Vm *vm, const List *list) {
    const Value *columns[] = {list_sequence(vm, 0, 1, list_length(list))->items, list->items};
    return join_columns(vm, columns, 2, list_length(list));
}

List *list_windows(Vm *vm, const List *list, uint32_t size) {
    OBSERVE(vm, strides, 0, 1);
    if (size > list_length(list)) return list_new(vm, 0);
    collector_prepare_for(vm, list_length(list));
    const Value **columns = (const Value **)blob_new(vm, (uint64_t)size * sizeof *columns);
    for (uint32_t at = 0; at < size; at++) columns[at] = list->items + at;
    return join_columns(vm, columns, size, list_length(list) - size + 1);
}
