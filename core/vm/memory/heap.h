/* heap.h: allocation.
 *
 * Objects never move. They are collected at checkpoints, which are in the run loop and in
 * vm_checkpoint, and at times as an operation makes its first object. So C code may hold what it
 * has made, or what the roots still hold, in a local variable for as long as it runs no script
 * code. It has three duties:
 *
 * - After storing a reference in an object that this operation has not made, call
 *   heap_changed. The functions of list.h and map.h do that themselves.
 * - Before moving the items of such a list about, call list_will_move.
 * - Leave every object whole whenever it allocates, because a refused allocation is tried again
 *   after an emergency collection. That one keeps all that the current operation has made.
 *
 * Every allocation raises when it fails, and nothing needs freeing on the way out. */
#pragma once
#include "vm/state.h"

enum { LARGEST_EXACT_SIZE = 128, LARGEST_CELL_SIZE = 1024 };

/* Says that C code holds no object which the roots do not, as when an instruction or a built-in is
 * about to start. So an emergency collection need not keep what was made before. Each checkpoint
 * begins an operation too, but costs far more. */
ALWAYS_INLINE void heap_begin_operation(Vm *vm) { vm->heap.operation++; }

/* The size class must have one ready. */
ALWAYS_INLINE Object *heap_take_cell(Vm *vm, SizeClass *cells, size_t size) {
    char *cell = cells->cursor;
    cells->cursor = cell + size;
    if (cells->operation != vm->heap.operation) {
        cells->operation = vm->heap.operation;
        cells->newest = cell;
    }
    return (Object *)cell;
}

void *heap_allocate_slowly(Vm *vm, Type type, size_t size);

/* An object with a clean header and `size` bytes in all, the rest of them uninitialised. */
ALWAYS_INLINE void *heap_allocate(Vm *vm, Type type, size_t size) {
    if (size <= LARGEST_EXACT_SIZE) {
        size_t index = (size + 7) / 8;
        SizeClass *cells = &vm->heap.classes[index];
        if (LIKELY(cells->cursor != cells->limit)) {
            Object *object = heap_take_cell(vm, cells, index * 8);
            *object = (Object){.type = (uint8_t)type, .size_class = (uint8_t)index};
            return object;
        }
    }
    return heap_allocate_slowly(vm, type, size);
}

/* How many more objects of the size of `latest`, which has just been allocated, lie ready straight
 * after it, up to `most`. They are the caller's, who must fill them in before allocating again. */
ALWAYS_INLINE uint32_t heap_take_neighbours(Vm *vm, const void *latest, size_t size,
                                            uint32_t most) {
    SizeClass *cells = &vm->heap.classes[size / 8];
    if (cells->cursor != (const char *)latest + size) return 0;
    const size_t ready = (size_t)(cells->limit - cells->cursor) / size;
    const uint32_t count = ready < most ? (uint32_t)ready : most;
    cells->cursor += count * size;
    return count;
}

/* Sees that a size class has a cell ready. It never collects or raises: false if it cannot. */
bool heap_try_refill(Vm *vm, size_t index);

/* As heap_allocate, filled with zeros. */
void *heap_allocate_zeroed(Vm *vm, Type type, size_t size);

/* Has the next minor collection keep `object` and look into it. */
void heap_remember(Vm *vm, void *object);

/* For a reference that the collector does not follow, such as a cache's. The object, which must not
 * be a blob, lives at least until the end of a full collection that has yet to begin. */
void heap_keep(Vm *vm, void *object);

ALWAYS_INLINE void heap_changed(Vm *vm, void *object) {
    if (UNLIKELY(((Object *)object)->flags & OBJECT_WATCHED)) heap_remember(vm, object);
}

/* heap_changed for one stored value. */
ALWAYS_INLINE void heap_stored(Vm *vm, void *object, Value value) {
    if (UNLIKELY(((Object *)object)->flags & OBJECT_WATCHED) && is_object(value))
        heap_remember(vm, object);
}

/* The next three are for a list or map that is OBJECT_WATCHED, and spare the collector from looking
 * into the whole of a big one. Here `count` slots from `place` have been given `value`, or else
 * various values and it is UNSET. Reading it back from `place` would wait for a cache miss. */
void heap_remember_slots(Vm *vm, void *object, const Value *place, uint32_t count, Value value);
/* The storage has grown, with every value at the same position. */
void heap_remember_storage(Vm *vm, void *object);
/* Values are about to move: see list_will_move. */
void heap_forget_places(Vm *vm, void *object, uint32_t distance);

/* heap_stored for a list or map, and a value that has been written to `place`. */
ALWAYS_INLINE void heap_stored_at(Vm *vm, void *object, const Value *place, Value value) {
    if (UNLIKELY(((Object *)object)->flags & OBJECT_WATCHED) && is_object(value))
        heap_remember_slots(vm, object, place, 1, value);
}

/* A blob is raw memory, aligned to 8 bytes, that the collector frees but never looks into. It
 * serves as scratch space, and outlives a checkpoint only if its blob_value is kept somewhere.
 * Sizes are 64 bits wide so that a product of two lengths is refused rather than wrapped. */
void *blob_new(Vm *vm, uint64_t size);
/* Keeps the contents, as far as they fit. `blob` may be NULL, and must not be used again. */
void *blob_resize(Vm *vm, void *blob, uint64_t size);
/* Optional: gives a large blob back at once. Nothing may refer to it any more. */
void blob_free(Vm *vm, void *blob);
/* At least the size that was asked for. */
size_t blob_capacity(const void *blob);

ALWAYS_INLINE Value blob_value(const void *blob) {
    return TAGGED(TAG_OBJECT, (uintptr_t)((const Object *)blob - 1));
}
ALWAYS_INLINE void *as_blob(Value value) { return as_object(value) + 1; }

/* Whether dropping data could make a real difference to a heap that holds this much. */
ALWAYS_INLINE bool heap_is_crowded(const Vm *vm, size_t bytes) {
    return bytes > vm->heap.limit / 4;
}

/* Memory that the limit counts and the caller frees, by asking for size 0. NULL if refused. */
void *heap_try_resize(Vm *vm, void *memory, size_t old_size, size_t new_size);
/* The same, but collects and tries again, and then raises. */
void *heap_resize(Vm *vm, void *memory, size_t old_size, size_t new_size);
