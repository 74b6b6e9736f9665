/* slots.h: lists and maps that are too big to look into all at once.
 *
 * A list or map is *big* if its storage is a large object. The collector sees that storage as an
 * array of values, its *slots*, and can deal with a few of them at a time: a store is reported with
 * a card that names the slot, and incremental marking keeps its place in the storage's header. */
#pragma once
#include "vm/memory/pages.h"
#include "vm/object/list.h"
#include "vm/object/table.h"

typedef struct Slots {
    const Value *all;    /* A table's keys may have FIELD_BIT set. */
    uint32_t first, end; /* Those that may refer to objects. */
    Large *storage;      /* NULL unless their owner is big. */
} Slots;

ALWAYS_INLINE Large *large_if_any(const void *blob) {
    const Object *object = (const Object *)blob - 1;
    return object->size_class ? NULL : large_of(object);
}

/* They count from the start of the storage, so taking an item from the front renumbers none. */
ALWAYS_INLINE Slots slots_of_list(const List *list) {
    const Value *all = list->items - list->head;
    const uint32_t count = list->header.flags & LIST_NUMBERS ? 0 : list_length(list);
    return (Slots){all, list->head, list->head + count,
                   all == (const Value *)(list + 1) ? NULL : large_if_any(all)};
}

ALWAYS_INLINE Slots slots_of_table(const Table *table) {
    return (Slots){(const Value *)table->pairs, 0, table->used * 2, large_if_any(table)};
}

/* No slots at all for any other kind of object. */
ALWAYS_INLINE Slots slots_of(const Object *object) {
    if (object->type == TYPE_LIST) return slots_of_list((const List *)object);
    const Map *map = (const Map *)object;
    return object->type == TYPE_MAP && map->shape->is_table ? slots_of_table(map->table)
                                                            : (Slots){0};
}

/* Those that are from `first` and before `end`. */
ALWAYS_INLINE Slots slots_within(Slots slots, uint32_t first, uint32_t end) {
    if (slots.end > end) slots.end = end;
    if (slots.first < first) slots.first = first;
    if (slots.first > slots.end) slots.first = slots.end;
    return slots;
}

/* What a value in a slot refers to. */
ALWAYS_INLINE Object *slot_object(Value value) { return as_object(value & ~(Value)FIELD_BIT); }
