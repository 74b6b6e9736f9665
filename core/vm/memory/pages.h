/* pages.h: the heap's layout, shared by the allocator and the collector.
 *
 * A small object is a cell in a page of cells of one size. Nothing writes to a dead one: a cell is
 * free when its mark is out of date, and allocation looks for the next run of such cells and moves
 * a pointer along it. That works because no object owns memory; a list's items, say, are a blob,
 * which is an object too. After a full collection, *sweeping* sorts the pages by whether they are
 * empty, have room or are full. */
#pragma once
#include "vm/memory/heap.h"

enum { PAGE_BYTES = 8192 };

struct Page {
    Page *next;
    uint32_t cell_size;
    uint32_t free_bytes; /* Of the free cells found since allocation last moved to this page. */
    uint64_t cells[];
};

extern const uint16_t cell_sizes[SIZE_CLASS_COUNT];

ALWAYS_INLINE char *page_start(Page *page) { return (char *)page->cells; }
ALWAYS_INLINE char *page_end(Page *page) {
    const uint32_t room = PAGE_BYTES - sizeof(Page);
    return page_start(page) + (room - room % page->cell_size);
}

ALWAYS_INLINE Object *large_object(Large *large) { return (Object *)(large + 1); }
ALWAYS_INLINE Large *large_of(const Object *object) {
    ASSERT(object->size_class == 0);
    return (Large *)object - 1;
}

ALWAYS_INLINE size_t object_size(const Object *object) {
    return object->size_class ? cell_sizes[object->size_class] : large_of(object)->size;
}

/* Whether the latest full collection, or a minor one since it began, has found the object alive. */
ALWAYS_INLINE bool is_reached(const Vm *vm, const void *object) {
    return ((const Object *)object)->mark == vm->heap.epoch;
}

/* Whether the object is old, and not known to be dead. It differs from is_reached only while a full
 * collection is part of the way through its marking. */
ALWAYS_INLINE bool is_marked(const Vm *vm, const void *object) {
    return is_reached(vm, object) || ((const Object *)object)->mark == vm->heap.last_epoch;
}

void heap_open(Vm *vm);
void heap_close(Vm *vm);

/* Abandons the free cells that each size class was handing out. Call it before marking begins. */
void heap_end_runs(Vm *vm);
/* Makes the memory of unmarked young objects available again. After a full collection, that of old
 * ones is left to heap_sweep. */
void heap_reclaim(Vm *vm, bool is_full);
/* Goes through about `bytes` of the memory that is waiting for it. SIZE_MAX is all. */
void heap_sweep(Vm *vm, size_t bytes);
/* Gives spare pages back to the allocator until no more than `kept` remain. */
void heap_release_spares(Vm *vm, size_t kept);

/* A dead large object of `size` bytes, to use again. If none fits, it frees that many bytes of the
 * others, to make room for a new one, and gives NULL. */
Large *heap_take_spare_large(Vm *vm, size_t size);
/* Gives spares back until they come to `size` bytes or there are none. */
void heap_free_spare_large(Vm *vm, size_t size);

typedef void (*Visitor)(Vm *vm, Object *object);
/* Visits every object that the current operation has made. */
void heap_visit_newest(Vm *vm, Visitor visit);
/* Whether there is any. */
bool heap_has_newest(const Vm *vm);
/* Visits every cell and large object, dead or alive. */
void heap_visit_all(Vm *vm, Visitor visit);

/* False if there is no memory for it. */
bool work_list_grow(Vm *vm, WorkList *list, size_t entry_size);
/* Empties the four lists, and frees each that has room for more than `kept` entries. */
void heap_clear_work_lists(Vm *vm, size_t kept);
