/* list.h: the one list store behind Tea, Ghost and the C API.
 *
 * Items are 8-byte Values side by side, so a list of numbers is already an array of doubles.
 * There may be free room before the first item as well as after the last, which makes both ends
 * O(1). Nothing here knows who is calling. A function reports what happened, and each language's
 * list_methods.c decides whether that is an error. */
#pragma once
#include "vm/memory/heap.h"

/* Aligned so that the items after it can be a Float64Array, even where pointers have 4 bytes. */
struct __attribute__((aligned(8))) List {
    Object header;     /* `length` counts items, and must never cover uninitialised ones. */
    Value *items;      /* Moves as the list grows: read it again after any call into a script. */
    uint32_t capacity; /* Room from `items` on. */
    uint32_t head;     /* Room before `items`. */
};

/* Promises that every item is a number. When it is clear, nothing is known. */
enum { LIST_NUMBERS = OBJECT_FIRST_FREE_FLAG };

/* Up to this many items are allocated in one piece with their list. */
enum { LIST_INLINE_LIMIT = (LARGEST_EXACT_SIZE - sizeof(List)) / sizeof(Value) };

/* `[]` is nearly always added to next, so it starts with this much room. */
enum { EMPTY_LIST_CAPACITY = 3 };

ALWAYS_INLINE uint32_t list_length(const List *list) { return list->header.length; }

ALWAYS_INLINE List *list_new_small(Vm *vm, uint32_t capacity) {
    ASSERT(capacity <= LIST_INLINE_LIMIT);
    List *list = heap_allocate(vm, TYPE_LIST, sizeof(List) + capacity * sizeof(Value));
    list->header.flags = LIST_NUMBERS;
    list->items = (Value *)(list + 1);
    list->capacity = capacity;
    list->head = 0;
    return list;
}

/* An empty list with room for `capacity` items. Raises if no list can be that long. */
List *list_new(Vm *vm, uint64_t capacity);
List *list_from(Vm *vm, const Value *items, uint32_t count);
/* A new list of `count` items from `start`, which must all exist. */
List *list_slice(Vm *vm, const List *list, uint32_t start, uint32_t count);

/* Makes room for `extra` items at the end. */
void list_reserve(Vm *vm, List *list, uint64_t extra);

/* Call after writing an item into `items` directly, at `count` places from `index`. */
ALWAYS_INLINE void list_stored_at(Vm *vm, List *list, uint32_t index, uint32_t count, Value item) {
    if (is_number(item) || !(list->header.flags & (LIST_NUMBERS | OBJECT_WATCHED))) return;
    list->header.flags &= (uint8_t)~LIST_NUMBERS;
    if (UNLIKELY(list->header.flags & OBJECT_WATCHED) && is_object(item))
        heap_remember_slots(vm, list, list->items + index, count, item);
}

/* The same, for anywhere. The collector will look at all of the list, however big. */
ALWAYS_INLINE void list_stored(Vm *vm, List *list, Value item) {
    if (is_number(item)) return;
    list->header.flags &= (uint8_t)~LIST_NUMBERS;
    heap_stored(vm, list, item);
}

/* For list_will_move. */
#define ANY_DISTANCE UINT32_MAX

/* Call before moving items about within a list, none by more than `distance` places toward its
 * front. The collector goes by positions in a big list, and would otherwise miss some items. */
ALWAYS_INLINE void list_will_move(Vm *vm, List *list, uint32_t distance) {
    if (UNLIKELY((list->header.flags & (LIST_NUMBERS | OBJECT_WATCHED)) == OBJECT_WATCHED))
        heap_forget_places(vm, list, distance);
}

/* Call after writing many items directly, unless all of them were numbers or were only moved
 * about, and before allocating again. */
ALWAYS_INLINE void list_changed(Vm *vm, List *list) {
    list->header.flags &= (uint8_t)~LIST_NUMBERS;
    heap_changed(vm, list);
}

ALWAYS_INLINE void list_set(Vm *vm, List *list, uint32_t index, Value item) {
    ASSERT(index < list->capacity);
    ASSERT(item != PENDING);
    list->items[index] = item;
    list_stored_at(vm, list, index, 1, item);
}

ALWAYS_INLINE void list_append(Vm *vm, List *list, Value item) {
    if (UNLIKELY(list_length(list) == list->capacity)) list_reserve(vm, list, 1);
    list_set(vm, list, list->header.length++, item);
}

void list_append_items(Vm *vm, List *list, const Value *items, uint32_t count);
/* `other` may be `list` itself. */
void list_extend(Vm *vm, List *list, const List *other);

/* These two shift whichever side is shorter. False, with nothing changed, for a bad index. */
bool list_insert(Vm *vm, List *list, int64_t index, Value item);
bool list_remove_at(Vm *vm, List *list, int64_t index, Value *removed);

/* The list must not be empty. */
ALWAYS_INLINE Value list_pop(List *list) {
    ASSERT(list_length(list) > 0);
    return list->items[--list->header.length];
}
ALWAYS_INLINE Value list_shift(List *list) {
    ASSERT(list_length(list) > 0);
    list->header.length--;
    list->capacity--;
    list->head++;
    return *list->items++;
}

/* Empties the list and lets go of its storage. */
void list_clear(List *list);

bool values_are_numbers(const Value *items, uint32_t count);
/* Whether every item is a number. Constant time once it has been true. */
bool list_holds_numbers(List *list);
