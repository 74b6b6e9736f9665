/* marker.c: what each type refers to, and the work lists that keep marking off the C stack.
 *
 * A young object that is reached goes on the gray list, which each collection empties. An old one
 * goes on the backlog, which is worked off in slices. */
#include "vm/memory/marker.h"

#include "vm/bytecode/source.h"
#include "vm/object/class.h"
#include "vm/object/function.h"
#include "vm/object/list.h"
#include "vm/object/module.h"
#include "vm/object/objects.h"
#include "vm/object/slots.h"

/* Marking mostly waits for cache misses, so it prefetches objects this many places ahead. */
enum { LOOK_AHEAD = 16 };

/* How many slots of a big object a slice marks before it turns to what they refer to. */
enum { STRETCH = 1024 };

/* Looking into an object costs about as much as reading this many bytes of values. */
enum { OBJECT_COST = 32 };

/* Says whether the object was old already. */
ALWAYS_INLINE bool set_mark(Vm *vm, Object *object) {
    ASSERT(object->type != TYPE_NIL); /* Stress gives dead objects that type. */
    Heap *heap = &vm->heap;
    const bool is_old = object->mark == heap->last_epoch;
    const size_t size = object_size(object);
    object->mark = heap->epoch;
    heap->reached_bytes += size;
    if (!is_old) heap->old_bytes += size;
    if (UNLIKELY(!object->size_class)) heap->large_bytes += size;
    return is_old;
}

static void mark_blob(Vm *vm, const void *blob) {
    if (blob && !is_reached(vm, (Object *)blob - 1)) set_mark(vm, (Object *)blob - 1);
}

/* If the list cannot grow, the object is flagged instead, and marker_finish finds it by walking the
 * whole heap. */
ALWAYS_INLINE void push(Vm *vm, WorkList *list, Object *object) {
    if (LIKELY(list->count < list->capacity) ||
        (!vm->heap.has_deferred && work_list_grow(vm, list, sizeof(Object *)))) {
        list->objects[list->count++] = object;
    } else {
        object->flags |= OBJECT_DEFERRED;
        vm->heap.has_deferred = true;
    }
}

/* A blob must stay off the backlog, since it may be freed or moved before the next slice. */
ALWAYS_INLINE void mark(Vm *vm, Object *object) {
    if (is_reached(vm, object)) return;
    const bool is_old = set_mark(vm, object);
    if (object->type == TYPE_STRING ? object->flags & STRING_SHARED : object->type != TYPE_BLOB)
        push(vm, is_old ? &vm->heap.backlog : &vm->heap.gray, object);
}

void mark_object(Vm *vm, void *object) {
    if (object) mark(vm, object);
}

void mark_values(Vm *vm, const Value *values, size_t count) {
    vm->heap.traced_bytes += count * sizeof(Value);
    for (size_t index = 0; index < count; index++) {
        if (!is_object(values[index])) continue;
        if (index + LOOK_AHEAD < count) __builtin_prefetch(as_address(values[index + LOOK_AHEAD]));
        mark(vm, slot_object(values[index]));
    }
}

ALWAYS_INLINE void mark_slots(Vm *vm, Slots slots) {
    if (slots.first < slots.end) mark_values(vm, slots.all + slots.first, slots.end - slots.first);
}

static uint32_t scanned_slots(const Vm *vm, const Large *storage) {
    return storage->scanned_epoch == vm->heap.epoch ? storage->scanned : 0;
}

/* A slice marks only the next stretch of the slots, and puts their owner back on the backlog. */
NEVER_INLINE static void trace_big(Vm *vm, Object *owner, const Slots *all, bool is_in_slice) {
    const uint32_t stretch = SLICING(vm) ? 2 : STRETCH;
    Slots slots = *all;
    Large *storage = slots.storage;
    if (is_in_slice) slots = slots_within(slots, scanned_slots(vm, storage), slots.end);
    storage->scanned = ALL_SCANNED;
    storage->scanned_epoch = vm->heap.epoch;
    storage->stores = 0;
    if (is_in_slice && slots.end - slots.first > stretch) {
        storage->scanned = slots.end = slots.first + stretch;
        push(vm, &vm->heap.backlog, owner);
    }
    mark_slots(vm, slots);
}

ALWAYS_INLINE void trace_slots(Vm *vm, Object *owner, Slots slots, bool is_in_slice) {
    if (UNLIKELY(slots.storage)) trace_big(vm, owner, &slots, is_in_slice);
    else mark_slots(vm, slots);
}

static void trace_shared_string(Vm *vm, const String *string) {
    const Object *blob = (const Object *)string->bytes - 1;
    mark_blob(vm, string->bytes);
    if (!blob->size_class && large_of(blob)->longest_string < string_length(string))
        large_of(blob)->longest_string = string_length(string);
}

static void trace_map(Vm *vm, Map *map, bool is_in_slice) {
    mark(vm, &map->shape->header);
    if (!map->shape->is_table) {
        if (map->slots != (const Value *)(map + 1)) mark_blob(vm, map->slots);
        mark_values(vm, map->slots, map_count(map));
        return;
    }
    mark_blob(vm, map->table);
    mark_blob(vm, map->table->ranks);
    mark_object(vm, map->table->version);
    if (map != vm->heap.weak.notes)
        trace_slots(vm, &map->header, slots_of_table(map->table), is_in_slice);
}

static void trace_class(Vm *vm, const Class *class) {
    void *const parts[] = {class->name,
                           class->superclass,
                           class->root_shape,
                           class->table_shapes[0],
                           class->table_shapes[1],
                           class->initializers,
                           class->declared_fields};
    for (size_t index = 0; index < COUNT_OF(parts); index++) mark_object(vm, parts[index]);
    for (size_t kind = 0; kind < MEMBER_KIND_COUNT; kind++) mark_object(vm, class->members[kind]);
    mark_values(vm, &class->constructor, 1);
}

static void trace_shape(Vm *vm, const Shape *shape) {
    mark_object(vm, shape->owner);
    mark_object(vm, shape->parent);
    if (shape->header.length) mark_object(vm, shape->keys[shape->header.length - 1]);
    /* Between slices, a record may move on to any child of its shape without reporting that. */
    for (Shape *child = shape->first_child; vm->heap.is_marking && child;
         child = child->next_sibling)
        mark_object(vm, child);
}

static void trace_prototype(Vm *vm, const Prototype *prototype) {
    /* Whatever is cached from now on is kept, so the last slice need not search all the code. */
    if (vm->heap.is_marking) {
        prototype_empty_caches(vm, prototype, false);
        vm->heap.traced_bytes += prototype->code_length * sizeof(Value);
    }
    mark_blob(vm, prototype->code);
    mark_blob(vm, prototype->captures);
    mark_blob(vm, prototype->locations);
    mark_blob(vm, prototype->promotions);
    mark_blob(vm, prototype->formula);
    mark_object(vm, prototype->constants);
    mark_object(vm, prototype->stand_in);
    mark_object(vm, prototype->name);
    mark_object(vm, prototype->source);
}

/* Marks all that `object` refers to. It is old from now on, so its next change must be reported. */
static void trace(Vm *vm, Object *object, bool is_in_slice) {
    object->flags |= OBJECT_WATCHED;
    void *any = object;
    switch (object->type) {
    case TYPE_STRING:
        if (object->flags & STRING_SHARED) trace_shared_string(vm, any);
        break;
    case TYPE_LIST: {
        const Slots slots = slots_of_list(any);
        if (slots.all != (const Value *)((List *)any + 1)) mark_blob(vm, slots.all);
        trace_slots(vm, object, slots, is_in_slice);
        break;
    }
    case TYPE_MAP:
    case TYPE_INSTANCE: trace_map(vm, any, is_in_slice); break;
    case TYPE_MODULE:
        trace_map(vm, any, is_in_slice);
        mark_object(vm, ((Module *)any)->name);
        mark_object(vm, ((Module *)any)->variables);
        break;
    case TYPE_USERDATA:
        trace_map(vm, any, is_in_slice);
        mark_values(vm, ((Userdata *)any)->values, ((Userdata *)any)->value_count);
        break;
    case TYPE_CLOSURE:
        mark(vm, &((Closure *)any)->prototype->header);
        mark_values(vm, ((Closure *)any)->captures, object->length);
        break;
    case TYPE_NATIVE: mark_values(vm, ((Native *)any)->values, object->length); break;
    case TYPE_BOUND: mark_values(vm, &((Bound *)any)->method, 2); break;
    case TYPE_CLASS: trace_class(vm, any); break;
    case TYPE_DATE:
    case TYPE_DURATION: mark_values(vm, &((Datum *)any)->reference, 1); break;
    case TYPE_CELL: mark_values(vm, &((Cell *)any)->value, 1); break;
    case TYPE_GLOBAL:
        mark_values(vm, &((Global *)any)->value, 1);
        mark_object(vm, ((Global *)any)->name);
        mark_object(vm, ((Global *)any)->builtin);
        break;
    case TYPE_SHAPE: trace_shape(vm, any); break;
    case TYPE_SOURCE:
        mark_object(vm, ((Source *)any)->path);
        mark_object(vm, ((Source *)any)->text);
        mark_object(vm, ((Source *)any)->module);
        mark_object(vm, ((Source *)any)->real_path);
        break;
    case TYPE_PROTOTYPE: trace_prototype(vm, any); break;
    default: break;
    }
}

void mark_reported(Vm *vm) {
    Heap *heap = &vm->heap;
    while (heap->remembered.count) {
        Object *object = heap->remembered.objects[--heap->remembered.count];
        if (object->flags & OBJECT_WATCHED) { /* It has not changed: see heap_keep. */
            mark(vm, object);
            continue;
        }
        if (!is_reached(vm, object)) set_mark(vm, object);
        push(vm, &heap->gray, object);
    }
    while (heap->cards.count) {
        const Card card = heap->cards.cards[--heap->cards.count];
        const Slots slots = slots_of(card.owner);
        if (slots.storage) slots.storage->stores = 0;
        if (heap->cards.count > LOOK_AHEAD) {
            const Card *later = &heap->cards.cards[heap->cards.count - LOOK_AHEAD];
            if (later->owner == card.owner && later->first < slots.end)
                __builtin_prefetch(slots.all + later->first);
        }
        mark_slots(vm, slots_within(slots, card.first, card.end));
    }
}

ALWAYS_INLINE Object *pop(WorkList *list) {
    if (list->count > LOOK_AHEAD) __builtin_prefetch(list->objects[list->count - LOOK_AHEAD]);
    return list->objects[--list->count];
}

static void drain(Vm *vm) {
    while (vm->heap.gray.count) trace(vm, pop(&vm->heap.gray), false);
}

static void resume_if_deferred(Vm *vm, Object *object) {
    if (!(object->flags & OBJECT_DEFERRED)) return;
    object->flags &= (uint8_t)~OBJECT_DEFERRED;
    trace(vm, object, false);
    drain(vm);
}

void marker_finish(Vm *vm) {
    drain(vm);
    while (vm->heap.has_deferred) {
        vm->heap.has_deferred = false;
        heap_visit_all(vm, resume_if_deferred);
    }
}

/* Old objects may lie anywhere, so this fetches what an object further down the backlog seems to
 * refer to. The first values of a record or short list come after three words. */
ALWAYS_INLINE void prefetch_children(const WorkList *backlog) {
    enum { FIRST_WORD = 3, MOST_WORDS = 8 };
    if (IS_WASM || backlog->count < LOOK_AHEAD / 2) return;
    const Object *object = backlog->objects[backlog->count - LOOK_AHEAD / 2];
    for (uint32_t word = FIRST_WORD; word < object->size_class && word < MOST_WORDS; word++) {
        Value value;
        memcpy(&value, object + word, sizeof value);
        if (is_object(value)) __builtin_prefetch(as_address(value));
    }
}

bool marker_advance(Vm *vm, size_t bytes) {
    Heap *heap = &vm->heap;
    const size_t traced_before = heap->traced_bytes;
    for (size_t cost = 0;
         heap->backlog.count && cost + (heap->traced_bytes - traced_before) < bytes;
         cost += OBJECT_COST) {
        prefetch_children(&heap->backlog);
        trace(vm, pop(&heap->backlog), true);
    }
    marker_finish(vm);
    return !heap->backlog.count;
}

/* Tracing an object that is watched and off the backlog must find nothing new. */
static void verify(Vm *vm, Object *object) {
    if (!is_reached(vm, object)) return;
    if (object->type == TYPE_LIST) {
        const List *list = (List *)object;
        ASSERT(list_length(list) <= list->capacity);
        for (uint32_t index = 0; object->flags & LIST_NUMBERS && index < object->length; index++)
            ASSERT(is_number(list->items[index]));
    }
    if (!(object->flags & OBJECT_WATCHED)) return;
    /* A new shape may be waiting to be reached by way of the old one. */
    const bool has_shape = object->type >= TYPE_MAP && object->type <= TYPE_USERDATA;
    if (has_shape && vm->heap.backlog.count && !is_reached(vm, ((Map *)object)->shape)) return;
    if (!(object->flags & OBJECT_DEFERRED)) {
        trace(vm, object, false);
        return;
    }
    const Slots slots = slots_of(object);
    if (slots.storage && object != (Object *)vm->heap.weak.notes)
        mark_slots(vm, slots_within(slots, 0, scanned_slots(vm, slots.storage)));
}

void marker_verify(Vm *vm) {
    Heap *heap = &vm->heap;
    const Heap before = *heap;
    heap->is_marking = false;
    for (size_t index = 0; index < before.backlog.count; index++)
        heap->backlog.objects[index]->flags |= OBJECT_DEFERRED;
    heap_visit_all(vm, verify);
    ASSERT(heap->reached_bytes == before.reached_bytes);
    /* After a real deferral the flags can all stay, as marker_finish will see to them. */
    for (size_t index = 0; index < before.backlog.count && !heap->has_deferred; index++)
        heap->backlog.objects[index]->flags &= (uint8_t)~OBJECT_DEFERRED;
    heap->is_marking = before.is_marking;
    heap->traced_bytes = before.traced_bytes;
}
