/* reshape.c: sequences, slices, joins, chunks and flattening. */
#include "list/reshape.h"

#include "list/row.h"

static void charge_items(Vm *vm, uint64_t count) { vm_charge(vm, (uint32_t)(count / 8)); }

List *list_new_numbers(Vm *vm, uint64_t count) {
    List *list = list_new(vm, count);
    charge_items(vm, count);
    list->header.length = (uint32_t)count;
    return list;
}

List *list_sequence(Vm *vm, double start, double stride, uint64_t count) {
    List *list = list_new_numbers(vm, count);
    row_count_up(list->items, (uint32_t)count, start, stride);
    return list;
}

List *list_exact_sequence(Vm *vm, Value start, Value stride, uint64_t count) {
    const double reach = fabs(as_number(start)) + fabs(as_number(stride)) * (double)count;
    int64_t first, whole_stride;
    if (reach <= vm->exact_limit || !value_as_whole(start, &first) ||
        !value_as_whole(stride, &whole_stride))
        return list_sequence(vm, nearest_double(start), nearest_double(stride), count);
    List *list = list_new(vm, count);
    for (; list_length(list) < count; start = numbers_operate(vm, OPERATOR_ADD, start, stride)) {
        vm_charge(vm, 1);
        list_append(vm, list, start);
    }
    return list;
}

/* Call after copying items of `source` straight into `list`. */
static void note_items_from(Vm *vm, List *list, const List *source) {
    if (!(source->header.flags & LIST_NUMBERS)) list_changed(vm, list);
}

/* There must be room. */
static void append_run(Vm *vm, List *list, const List *source, uint32_t start, uint32_t count) {
    if (!count) return;
    memcpy(list->items + list_length(list), source->items + start, count * sizeof(Value));
    list->header.length += count;
    note_items_from(vm, list, source);
}

List *list_take(Vm *vm, const List *list, int64_t start, int64_t stride, uint32_t count) {
    OBSERVE(vm, strides, start, stride);
    List *taken = list_new_numbers(vm, count);
    if (!count) return taken;
    const Value *first = list->items + start;
    if (stride == 1) memcpy(taken->items, first, count * sizeof(Value));
    else if (stride == -1) row_reverse(taken->items, first - (count - 1), count);
    else
        for (uint32_t at = 0; at < count; at++) taken->items[at] = first[at * stride];
    note_items_from(vm, taken, list);
    return taken;
}

List *list_copy(Vm *vm, const List *list) { return list_take(vm, list, 0, 1, list_length(list)); }

List *list_concat(Vm *vm, const List *first, const List *second) {
    uint64_t length = (uint64_t)list_length(first) + list_length(second);
    List *joined = list_new(vm, length);
    charge_items(vm, length);
    append_run(vm, joined, first, 0, list_length(first));
    append_run(vm, joined, second, 0, list_length(second));
    return joined;
}

List *list_chunk(Vm *vm, const List *list, uint64_t size) {
    uint32_t length = list_length(list);
    List *chunks = list_new(vm, (length + size - 1) / size);
    for (uint64_t start = 0; start < length; start += size) {
        uint32_t count = (uint32_t)(length - start < size ? length - start : size);
        vm_charge(vm, 1 + count / 8);
        /* Chunks are mostly too short for calls to pay. */
        List *chunk = count <= LIST_INLINE_LIMIT ? list_new_small(vm, count) : list_new(vm, count);
        const Value *from = list->items + start;
        Value *to = chunk->items;
        for (uint32_t at = 1; at < count; at += 2)
            memcpy(to + at - 1, from + at - 1, 2 * sizeof *to);
        to[count - 1] = from[count - 1];
        chunk->header.length = count;
        note_items_from(vm, chunk, list);
        list_append(vm, chunks, list_value(chunk));
    }
    OBSERVE(vm, strides, 0, (int64_t)size);
    return chunks;
}

/* A list that is being opened, and the items of its parent that come after it. */
typedef struct Opening {
    const List *list;
    const Value *next, *end;
} Opening;

List *list_flatten(Vm *vm, const Value *items, uint32_t count) {
    List *flat = list_new(vm, count);
    Buffer path = {0}; /* Of Opening. */
    const Value *next = items;
    const Value *end = items + count;
    for (;;) {
        size_t depth = path.length / sizeof(Opening);
        const Opening *openings = (const Opening *)path.bytes;
        if (next == end) {
            if (!depth) return flat;
            next = openings[depth - 1].next;
            end = openings[depth - 1].end;
            path.length -= sizeof(Opening);
            continue;
        }
        Value item = *next++;
        vm_charge(vm, 1);
        if (!is_list(item)) {
            list_append(vm, flat, item);
            continue;
        }
        const List *inner = as_list(item);
        uint32_t length = list_length(inner);
        uint32_t leaves = inner->header.flags & LIST_NUMBERS ? length : 0;
        while (leaves < length && !is_list(inner->items[leaves])) leaves++;
        charge_items(vm, leaves);
        if (flat->capacity - list_length(flat) < leaves) {
            /* Rows tend to be alike, so make room for some that follow too. */
            uint64_t expected = (uint64_t)leaves * (uint64_t)(end - next + 1);
            list_reserve(vm, flat, leaves <= 4096 && expected <= 1 << 20 ? expected : leaves);
        }
        append_run(vm, flat, inner, 0, leaves);
        if (leaves == length) continue;
        /* Floyd's test for a cycle: inside one the path repeats, so its last list soon equals its
         * middle one. */
        if (depth && openings[depth / 2].list == inner) vm_fail(vm, FAULT_TOO_NESTED, NIL, NIL, 0);
        buffer_add(vm, &path, &(Opening){inner, next, end}, sizeof(Opening));
        next = inner->items + leaves;
        end = inner->items + length;
    }
}

void list_reverse(Vm *vm, List *list) {
    charge_items(vm, list_length(list));
    OBSERVE(vm, strides, (int64_t)list_length(list) - 1, -1);
    list_will_move(vm, list, ANY_DISTANCE);
    row_reverse(list->items, list->items, list_length(list));
}

void list_fill(Vm *vm, List *list, Value item, uint32_t start, uint32_t end) {
    if (start == end) return;
    charge_items(vm, end - start);
    row_fill(list->items + start, end - start, item);
    if (end - start == list_length(list)) list->header.flags |= LIST_NUMBERS;
    list_stored_at(vm, list, start, end - start, item);
}

void list_pad(Vm *vm, List *list, Value item, uint64_t length) {
    uint32_t start = list_length(list);
    if (length <= start) return;
    list_reserve(vm, list, length - start);
    charge_items(vm, length - start);
    row_fill(list->items + start, (uint32_t)length - start, item);
    list->header.length = (uint32_t)length;
    list_stored_at(vm, list, start, (uint32_t)length - start, item);
}
