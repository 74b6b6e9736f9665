/* barrier.c: noting what has changed in old objects, for the next collection to look at.
 *
 * A small object is simply looked into again. For a big one that would make a pause as long as the
 * object, so each store leaves a *card* with the slots that it wrote. */
#include "vm/object/slots.h"

/* Looking into this many slots takes a small part of a millisecond. */
enum { MOST_SLOTS_REVISITED = 1 << 15 };

/* An entry counts as an allocation. Otherwise an inline cache that keeps missing could grow a list
 * of them for ever, with no collection to empty it. False if there is no need to add it after all,
 * because the next collection will look at everything. */
static bool prepare_entry(Vm *vm, WorkList *list, size_t size) {
    Heap *heap = &vm->heap;
    if (heap->needs_full_collection) return false;
    heap->young_bytes += size;
    if (LIKELY(list->count < list->capacity)) return true;
    vm->wants_checkpoint = true;
    heap->needs_full_collection = !work_list_grow(vm, list, size);
    return !heap->needs_full_collection;
}

static void remember(Vm *vm, Object *object) {
    WorkList *remembered = &vm->heap.remembered;
    if (prepare_entry(vm, remembered, sizeof(Object *)))
        remembered->objects[remembered->count++] = object;
}

void heap_remember(Vm *vm, void *object) {
    ((Object *)object)->flags &= (uint8_t)~OBJECT_WATCHED;
    remember(vm, object);
}

void heap_keep(Vm *vm, void *object) {
    if (!is_reached(vm, object)) remember(vm, object);
}

void heap_remember_slots(Vm *vm, void *object, const Value *place, uint32_t count, Value value) {
    const Slots slots = slots_of(object);
    const uint32_t size = slots.end - slots.first;
    /* After many stores it is cheaper to look into the whole, and to hear of no more. */
    if (!slots.storage || (size <= MOST_SLOTS_REVISITED && ++slots.storage->stores > size / 4)) {
        heap_remember(vm, object);
        return;
    }
    if (is_object(value) && is_reached(vm, as_object(value))) return;
    const uint32_t first = (uint32_t)(place - slots.all), end = first + count;
    WorkList *cards = &vm->heap.cards;
    Card *last = cards->count ? &cards->cards[cards->count - 1] : NULL;
    if (last && last->owner == object && first <= last->end && end >= last->first) {
        if (last->first > first) last->first = first;
        if (last->end < end) last->end = end;
    } else if (prepare_entry(vm, cards, sizeof(Card))) {
        cards->cards[cards->count++] = (Card){object, first, end};
    }
}

void heap_remember_storage(Vm *vm, void *object) {
    Large *storage = slots_of(object).storage;
    if (!storage) {
        heap_remember(vm, object);
    } else if (!is_marked(vm, large_object(storage))) {
        /* No list of work may name a blob, since it can be freed or moved at any time. */
        large_object(storage)->mark = vm->heap.epoch;
        vm->heap.old_bytes += storage->size;
        vm->heap.reached_bytes += storage->size;
    }
}

/* Replaces the cards, which name places, with the objects that are now in those places. */
static void keep_carded(Vm *vm) {
    WorkList *cards = &vm->heap.cards;
    while (cards->count) {
        const Card card = cards->cards[--cards->count];
        const Slots slots = slots_within(slots_of(card.owner), card.first, card.end);
        for (uint32_t slot = slots.first; slot < slots.end; slot++) {
            if (!is_object(slots.all[slot])) continue;
            Object *object = slot_object(slots.all[slot]);
            if (object->type == TYPE_BLOB) heap_remember(vm, card.owner);
            else heap_keep(vm, object);
        }
    }
}

void heap_forget_places(Vm *vm, void *object, uint32_t distance) {
    Large *storage = slots_of(object).storage;
    if (!storage) return;
    keep_carded(vm);
    if (storage->scanned != ALL_SCANNED)
        storage->scanned -= distance < storage->scanned ? distance : storage->scanned;
}
