/* marker.c: what each type refers to, and the work list that keeps marking off the C stack. */
#include "vm/memory/marker.h"

#include "vm/bytecode/source.h"
#include "vm/object/class.h"
#include "vm/object/function.h"
#include "vm/object/list.h"
#include "vm/object/module.h"
#include "vm/object/objects.h"
#include "vm/object/table.h"

/* Marking mostly waits for cache misses, so it prefetches objects this many places ahead. */
enum { LOOK_AHEAD = 16 };

ALWAYS_INLINE void set_mark(Vm *vm, Object *object) {
    ASSERT(object->type != TYPE_NIL); /* Stress gives dead objects that type. */
    object->mark = vm->heap.epoch;
    vm->heap.old_bytes += object_size(object);
}

static void mark_block(Vm *vm, void *block) {
    if (block && !is_marked(vm, (Object *)block - 1)) set_mark(vm, (Object *)block - 1);
}

/* A *gray* object is marked, but what it refers to is not yet. If the list of them cannot grow, the
 * object is flagged instead, and marker_finish finds it by walking the whole heap. */
ALWAYS_INLINE void push_gray(Vm *vm, Object *object) {
    ObjectStack *gray = &vm->heap.gray;
    if (LIKELY(gray->count < gray->capacity) ||
        (!vm->heap.has_deferred && object_stack_grow(vm, gray))) {
        gray->items[gray->count++] = object;
    } else {
        object->flags |= OBJECT_DEFERRED;
        vm->heap.has_deferred = true;
    }
}

ALWAYS_INLINE void mark(Vm *vm, Object *object) {
    if (is_marked(vm, object)) return;
    set_mark(vm, object);
    if (object->type != TYPE_STRING || object->flags & STRING_SHARED) push_gray(vm, object);
}

void mark_object(Vm *vm, void *object) {
    if (object) mark(vm, object);
}

void mark_values(Vm *vm, const Value *values, size_t count) {
    vm->heap.traced_bytes += count * sizeof(Value);
    for (size_t index = 0; index < count; index++) {
        if (!is_object(values[index])) continue;
        if (index + LOOK_AHEAD < count) __builtin_prefetch(as_address(values[index + LOOK_AHEAD]));
        mark(vm, as_object(values[index]));
    }
}

void mark_again(Vm *vm, Object *object) {
    if (!is_marked(vm, object)) set_mark(vm, object);
    push_gray(vm, object);
}

static void trace_map(Vm *vm, const Map *map) {
    mark(vm, &map->shape->header);
    if (!map->shape->is_table) {
        if (map->slots != (const Value *)(map + 1)) mark_block(vm, map->slots);
        mark_values(vm, map->slots, map_count(map));
        return;
    }
    mark_block(vm, map->table);
    mark_block(vm, map->table->ranks);
    mark_object(vm, map->table->version);
    if (map == vm->heap.weak.notes) return;
    for (uint32_t position = 0; position < map->table->used; position++) {
        const Pair *pair = &map->table->pairs[position];
        mark_values(vm, (const Value[]){pair_key(pair), pair->value}, 2);
    }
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

static void trace_prototype(Vm *vm, const Prototype *prototype) {
    mark_block(vm, prototype->code);
    mark_block(vm, prototype->captures);
    mark_block(vm, prototype->locations);
    mark_block(vm, prototype->promotions);
    mark_block(vm, prototype->formula);
    mark_object(vm, prototype->constants);
    mark_object(vm, prototype->stand_in);
    mark_object(vm, prototype->name);
    mark_object(vm, prototype->source);
}

/* Marks all that `object` refers to. It is old from now on, so its next change must be reported. */
static void trace(Vm *vm, Object *object) {
    object->flags |= OBJECT_WATCHED;
    void *any = object;
    switch (object->type) {
    case TYPE_STRING:
        if (object->flags & STRING_SHARED) mark_block(vm, ((String *)any)->bytes);
        break;
    case TYPE_LIST: {
        const List *list = any;
        Value *storage = list->items - list->head;
        if (storage != (const Value *)(list + 1)) mark_block(vm, storage);
        if (!(object->flags & LIST_NUMBERS)) mark_values(vm, list->items, list_length(list));
        break;
    }
    case TYPE_MAP:
    case TYPE_INSTANCE: trace_map(vm, any); break;
    case TYPE_MODULE:
        trace_map(vm, any);
        mark_object(vm, ((Module *)any)->name);
        mark_object(vm, ((Module *)any)->variables);
        break;
    case TYPE_USERDATA:
        trace_map(vm, any);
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
    case TYPE_SHAPE: {
        const Shape *shape = any;
        mark_object(vm, shape->owner);
        mark_object(vm, shape->parent);
        if (object->length) mark_object(vm, shape->keys[object->length - 1]);
        break;
    }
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

static void drain(Vm *vm) {
    ObjectStack *gray = &vm->heap.gray;
    while (gray->count) {
        if (gray->count > LOOK_AHEAD) __builtin_prefetch(gray->items[gray->count - LOOK_AHEAD]);
        trace(vm, gray->items[--gray->count]);
    }
}

static void resume_if_deferred(Vm *vm, Object *object) {
    if (!(object->flags & OBJECT_DEFERRED)) return;
    object->flags &= (uint8_t)~OBJECT_DEFERRED;
    trace(vm, object);
    drain(vm);
}

void marker_finish(Vm *vm) {
    drain(vm);
    while (vm->heap.has_deferred) {
        vm->heap.has_deferred = false;
        heap_visit_all(vm, resume_if_deferred);
    }
}

static void verify(Vm *vm, Object *object) {
    if (!is_marked(vm, object)) return;
    if (object->type == TYPE_LIST) {
        const List *list = (List *)object;
        ASSERT(list_length(list) <= list->capacity);
        for (uint32_t index = 0; object->flags & LIST_NUMBERS && index < object->length; index++)
            ASSERT(is_number(list->items[index]));
    }
    if (!(object->flags & OBJECT_WATCHED)) return;
    const size_t marked_bytes = vm->heap.old_bytes;
    trace(vm, object);
    /* If tracing marked anything, a store into this old object skipped heap_changed. */
    ASSERT(vm->heap.old_bytes == marked_bytes);
}

void marker_verify(Vm *vm) { heap_visit_all(vm, verify); }
