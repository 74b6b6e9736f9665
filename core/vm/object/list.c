/* list.c: a list's storage, as it grows and shrinks at either end. */
#include "vm/object/list.h"
#include "vm/language.h"
#include "vm/memory/collector.h"
#include "vm/run/budget.h"

static bool has_blob(const List *list) {
    return list->items - list->head != (const Value *)(list + 1);
}

static void check_length(Vm *vm, uint64_t length) {
    if (length > MAX_LENGTH) vm_fail(vm, FAULT_TOO_LONG, NIL, NIL, 0);
}

static void move_items(Value *to, const Value *from, uint32_t count) {
    if (count) memmove(to, from, count * sizeof(Value));
}

/* Gives the list a blob of at least `size` items, with `head` of them before the first. */
static void set_storage(Vm *vm, List *list, uint32_t head, uint64_t size) {
    const bool resizes = has_blob(list);
    if (head != list->head) list_will_move(vm, list, ANY_DISTANCE);
    Value *storage =
        blob_resize(vm, resizes ? list->items - list->head : NULL, size * sizeof(Value));
    const Value *items = resizes ? storage + list->head : list->items;
    if (items != storage + head) move_items(storage + head, items, list_length(list));
    const uint64_t capacity = blob_capacity(storage) / sizeof(Value) - head;
    list->items = storage + head;
    list->head = head;
    list->capacity = capacity < MAX_LENGTH ? (uint32_t)capacity : MAX_LENGTH;
    if (list->header.flags & OBJECT_WATCHED) heap_remember_storage(vm, list);
}

/* Slides the items within their storage. */
static void set_head(Vm *vm, List *list, uint32_t head) {
    list_will_move(vm, list, ANY_DISTANCE);
    Value *items = list->items - list->head + head;
    move_items(items, list->items, list_length(list));
    list->capacity += list->head - head;
    list->items = items;
    list->head = head;
}

List *list_new(Vm *vm, uint64_t capacity) {
    if (capacity <= LIST_INLINE_LIMIT) return list_new_small(vm, (uint32_t)capacity);
    check_length(vm, capacity);
    collector_prepare_for(vm, (uint32_t)capacity);
    List *list = list_new_small(vm, 0);
    set_storage(vm, list, 0, capacity);
    return list;
}

void list_reserve(Vm *vm, List *list, uint64_t extra) {
    const uint32_t length = list_length(list);
    if (extra <= list->capacity - length) return;
    check_length(vm, extra);
    const uint64_t needed = length + extra;
    check_length(vm, needed);
    /* A queue leaves room behind it at the front. Sliding the items back into it takes amortised
     * constant time, as long as that room is over half their number. */
    if (list->head > length / 2 && needed <= (uint64_t)list->head + list->capacity) {
        set_head(vm, list, (uint32_t)(list->head + list->capacity - needed) / 4);
        return;
    }
    const uint64_t roomy = length < 4096 ? length * 2 + 6 : (uint64_t)length + length / 2;
    set_storage(vm, list, list->head, list->head + (needed > roomy ? needed : roomy));
}

static void reserve_head(Vm *vm, List *list) {
    const uint32_t length = list_length(list);
    const uint32_t spare = list->capacity - length;
    if (spare > length / 2 + 1) set_head(vm, list, spare / 2);
    else set_storage(vm, list, length / 2 + 2, (uint64_t)length / 2 + 2 + list->capacity);
}

bool values_are_numbers(const Value *items, uint32_t count) {
    enum { STRIDE = 16 };
    uint32_t index = 0;
    for (; index + STRIDE <= count; index += STRIDE) {
        /* Only a boxed value's tag carries into bit 16. Written this way, it vectorises. */
        Value carries = 0;
        for (uint32_t lane = 0; lane < STRIDE; lane++)
            carries |= (items[index + lane] >> 48) + (0x10000 - TAG_SPECIAL);
        if (carries & 0x10000) return false;
    }
    for (; index < count; index++)
        if (!is_number(items[index])) return false;
    return true;
}

bool list_holds_numbers(List *list) {
    if (list->header.flags & LIST_NUMBERS) return true;
    if (!values_are_numbers(list->items, list_length(list))) return false;
    list->header.flags |= LIST_NUMBERS;
    return true;
}

/* There must be room. `source` is the list that the items are in, if any. */
static void copy_in(Vm *vm, List *list, const Value *items, uint32_t count, const List *source) {
    ASSERT(count <= list->capacity - list_length(list));
    Value *place = list->items + list_length(list);
    move_items(place, items, count);
    list->header.length += count;
    if ((source && source->header.flags & LIST_NUMBERS) || values_are_numbers(place, count)) return;
    list->header.flags &= (uint8_t)~LIST_NUMBERS;
    if (list->header.flags & OBJECT_WATCHED) heap_remember_slots(vm, list, place, count, UNSET);
}

void list_append_items(Vm *vm, List *list, const Value *items, uint32_t count) {
    list_reserve(vm, list, count);
    copy_in(vm, list, items, count, NULL);
}

void list_extend(Vm *vm, List *list, const List *other) {
    vm_charge(vm, list_length(other) / 8);
    list_reserve(vm, list, list_length(other));
    copy_in(vm, list, other->items, list_length(other), other);
}

List *list_from(Vm *vm, const Value *items, uint32_t count) {
    List *list = list_new(vm, count);
    copy_in(vm, list, items, count, NULL);
    return list;
}

List *list_slice(Vm *vm, const List *list, uint32_t start, uint32_t count) {
    ASSERT((uint64_t)start + count <= list_length(list));
    vm_charge(vm, count / 8);
    List *slice = list_new(vm, count);
    copy_in(vm, slice, list->items + start, count, list);
    return slice;
}

ALWAYS_INLINE void grow_at_front(List *list) {
    list->items--;
    list->head--;
    list->capacity++;
}

NEVER_INLINE static bool insert_anywhere(Vm *vm, List *list, int64_t index, Value item) {
    const uint32_t length = list_length(list);
    if (index < 0 || index > length) return false;
    const uint32_t before = (uint32_t)index;
    const uint32_t after = length - before;
    vm_charge(vm, (before < after ? before : after) / 8);
    check_length(vm, (uint64_t)length + 1);
    if (before < after && length >= 8) {
        if (list->head == 0) reserve_head(vm, list);
        if (before) list_will_move(vm, list, 1);
        grow_at_front(list);
        move_items(list->items, list->items + 1, before);
    } else {
        list_reserve(vm, list, 1);
        if (after) list_will_move(vm, list, 0);
        move_items(list->items + before + 1, list->items + before, after);
    }
    list->header.length++;
    list_set(vm, list, before, item);
    return true;
}

bool list_insert(Vm *vm, List *list, int64_t index, Value item) {
    if (index != 0 || !list->head || list->capacity >= MAX_LENGTH)
        return insert_anywhere(vm, list, index, item);
    grow_at_front(list);
    list->header.length++;
    list_set(vm, list, 0, item);
    return true;
}

bool list_remove_at(Vm *vm, List *list, int64_t index, Value *removed) {
    if (index < 0 || index >= list_length(list)) return false;
    const uint32_t before = (uint32_t)index;
    const uint32_t after = list_length(list) - before - 1;
    vm_charge(vm, (before < after ? before : after) / 8);
    *removed = list->items[before];
    if (before && after) list_will_move(vm, list, 1);
    list->header.length--;
    if (before < after) {
        move_items(list->items + 1, list->items, before);
        list->items++;
        list->head++;
        list->capacity--;
    } else {
        move_items(list->items + before, list->items + before + 1, after);
    }
    return true;
}

void list_clear(List *list) {
    list->header.length = 0;
    list->header.flags |= LIST_NUMBERS;
    if (list->head + list->capacity <= LARGEST_CELL_SIZE / sizeof(Value)) return;
    list->items = (Value *)(list + 1);
    list->capacity = list->head = 0;
}
