/* pages.c: walking the heap, and taking back the memory of dead objects. */
#include "vm/memory/pages.h"

/* A page with less room than this is not searched again until the next full collection. */
enum { WORTHWHILE_FREE_BYTES = PAGE_BYTES / 8 };

/* A large object's header is a cache miss, which takes as long as sweeping this much of a page. */
enum { LARGE_SWEEP_COST = 1024 };

static void empty_ring(Large *ring) { ring->previous = ring->next = ring; }

void heap_open(Vm *vm) {
    empty_ring(&vm->heap.young_large);
    empty_ring(&vm->heap.old_large);
    empty_ring(&vm->heap.unswept_large);
    vm->heap.epoch = vm->heap.last_epoch = 1;
}

static void move_page(Page **from, Page **to) {
    Page *page = *from;
    *from = page->next;
    page->next = *to;
    *to = page;
}

static void make_spare(Vm *vm, Page **from) {
    move_page(from, &vm->heap.spare_pages);
    vm->heap.spare_page_count++;
}

void heap_release_spares(Vm *vm, size_t kept) {
    Heap *heap = &vm->heap;
    for (; heap->spare_page_count > kept; heap->spare_page_count--) {
        Page *page = heap->spare_pages;
        heap->spare_pages = page->next;
        heap_try_resize(vm, page, PAGE_BYTES, 0);
    }
}

void heap_free_spare_large(Vm *vm, size_t size) {
    for (size_t freed = 0; vm->heap.spare_large && freed < size;) {
        Large *large = vm->heap.spare_large;
        vm->heap.spare_large = large->next;
        freed += large->size;
        heap_try_resize(vm, large, sizeof(Large) + large->size, 0);
    }
}

/* Reuse avoids page faults, which on fresh memory cost more than filling a list does. */
Large *heap_take_spare_large(Vm *vm, size_t size) {
    enum { MOST_TRIED = 8 };
    Large **link = &vm->heap.spare_large;
    for (int tried = 0; *link && tried < MOST_TRIED; tried++, link = &(*link)->next) {
        Large *large = *link;
        if (large->size < size || large->size - size > size / 4) continue;
        /* The size must be exact, or a blob's capacity would depend on past collections. */
        Large *next = large->next;
        if (large->size != size)
            large = heap_try_resize(vm, large, sizeof(Large) + large->size, sizeof(Large) + size);
        if (!large) break;
        *link = next;
        return large;
    }
    heap_free_spare_large(vm, size);
    return NULL;
}

static bool ring_is_empty(const Large *ring) { return ring->next == ring; }

/* Takes the first large object off a ring. It joins the old ones, or else is kept for reuse. */
static size_t sweep_large(Vm *vm, Large *ring, bool frees_all) {
    Large *old = &vm->heap.old_large;
    Large *large = ring->next;
    ring->next = large->next;
    ring->next->previous = ring;
    if (frees_all || !is_marked(vm, large_object(large))) {
        large->next = vm->heap.spare_large;
        vm->heap.spare_large = large;
        return LARGE_SWEEP_COST + large->size / 16;
    }
    large->previous = old;
    large->next = old->next;
    old->next = old->next->previous = large;
    return LARGE_SWEEP_COST;
}

static void sweep_ring(Vm *vm, Large *ring, bool frees_all) {
    while (!ring_is_empty(ring)) sweep_large(vm, ring, frees_all);
}

static void clear_work_list(Vm *vm, WorkList *list, size_t entry_size, size_t kept) {
    list->count = 0;
    if (list->capacity <= kept) return;
    void *entries =
        heap_try_resize(vm, (void *)list->objects, list->capacity * entry_size, kept * entry_size);
    if (!entries && kept) return;
    list->objects = (Object **)entries;
    list->capacity = kept;
}

void heap_clear_work_lists(Vm *vm, size_t kept) {
    clear_work_list(vm, &vm->heap.remembered, sizeof(Object *), kept);
    clear_work_list(vm, &vm->heap.cards, sizeof(Card), kept);
    clear_work_list(vm, &vm->heap.gray, sizeof(Object *), kept);
    clear_work_list(vm, &vm->heap.backlog, sizeof(Object *), kept);
}

void heap_close(Vm *vm) {
    Heap *heap = &vm->heap;
    heap_sweep(vm, SIZE_MAX);
    for (SizeClass *cells = heap->classes; cells < heap->classes + SIZE_CLASS_COUNT; cells++) {
        while (cells->used) make_spare(vm, &cells->used);
        while (cells->available) make_spare(vm, &cells->available);
        while (cells->full) make_spare(vm, &cells->full);
    }
    heap_release_spares(vm, 0);
    sweep_ring(vm, &heap->young_large, true);
    sweep_ring(vm, &heap->old_large, true);
    heap_free_spare_large(vm, SIZE_MAX);
    heap_clear_work_lists(vm, 0);
}

void heap_end_runs(Vm *vm) {
    for (size_t index = 1; index < SIZE_CLASS_COUNT; index++) {
        SizeClass *cells = &vm->heap.classes[index];
        /* The unused cells of a new page hold stray bytes, which could read as a mark. */
        for (char *cell = cells->cursor; cell != cells->limit; cell += cell_sizes[index])
            *(Object *)cell = (Object){0};
        cells->limit = cells->cursor;
    }
}

/* A page is available if it has at least `wanted` free bytes. */
static void sweep_page(Vm *vm, Page **from, SizeClass *cells, size_t wanted) {
    const size_t size = (*from)->cell_size;
    const char *cell = page_start(*from), *end = page_end(*from);
    while (cell < end && !is_marked(vm, cell)) cell += size;
    if (cell == end) {
        make_spare(vm, from);
        return;
    }
    size_t free_bytes = (size_t)(cell - page_start(*from));
    for (; cell < end && free_bytes < wanted; cell += size)
        if (!is_marked(vm, cell)) free_bytes += size;
    move_page(from, free_bytes < wanted ? &cells->full : &cells->available);
}

static void drop_unwanted_large(Vm *vm) {
    if (!OPTIMIZING(vm) || STRESSING(vm) || ISOLATING(vm)) heap_free_spare_large(vm, SIZE_MAX);
}

/* Each round takes a little from every list, since any size of object may be the next in demand. */
void heap_sweep(Vm *vm, size_t bytes) {
    Heap *heap = &vm->heap;
    /* Allocation that searched one nearly full page after another would be a pause in itself. But a
     * sweep of everything at once may be the last resort of a heap that is short of memory. */
    const size_t wanted = bytes == SIZE_MAX ? 1 : WORTHWHILE_FREE_BYTES;
    for (size_t done = 0; heap->is_sweeping && done < bytes;) {
        const size_t before = done;
        for (size_t list = 0; list < COUNT_OF(heap->unswept); list++) {
            if (!heap->unswept[list]) continue;
            sweep_page(vm, &heap->unswept[list], &heap->classes[list / 2], wanted);
            done += PAGE_BYTES;
        }
        if (!ring_is_empty(&heap->unswept_large))
            done += sweep_large(vm, &heap->unswept_large, false);
        if (heap->spare_page_count > heap->spare_page_limit) {
            heap_release_spares(vm, heap->spare_page_count - 1);
            done += PAGE_BYTES;
        }
        heap->is_sweeping = done != before;
    }
    drop_unwanted_large(vm);
}

static void visit_cells(Vm *vm, Page *page, const char *end, Visitor visit) {
    for (char *cell = page_start(page); cell < end; cell += page->cell_size)
        visit(vm, (Object *)cell);
}

/* Makes any later use of a dead object go wrong at once. */
static void poison_if_dead(Vm *vm, Object *object) {
    if (is_marked(vm, object) || object->type == TYPE_NIL) return;
    memset(object, 0xDD, object_size(object));
    *object = (Object){0};
}

/* Hands every page and old large object to heap_sweep, in a time that does not depend on them. */
static void begin_sweep(Heap *heap) {
    for (size_t index = 0; index < SIZE_CLASS_COUNT; index++) {
        SizeClass *cells = &heap->classes[index];
        heap->unswept[index * 2] = cells->available;
        heap->unswept[index * 2 + 1] = cells->full;
        cells->available = cells->full = NULL;
    }
    if (!ring_is_empty(&heap->old_large)) {
        Large *ring = &heap->unswept_large;
        *ring = heap->old_large;
        ring->next->previous = ring->previous->next = ring;
        empty_ring(&heap->old_large);
    }
    heap->is_sweeping = true;
}

void heap_reclaim(Vm *vm, bool is_full) {
    Heap *heap = &vm->heap;
    if (STRESSING(vm)) heap_visit_all(vm, poison_if_dead);
    for (SizeClass *cells = heap->classes; cells < heap->classes + SIZE_CLASS_COUNT; cells++) {
        cells->cursor = cells->limit = cells->newest = NULL;
        while (cells->used) {
            const bool is_worthwhile = cells->used->free_bytes >= WORTHWHILE_FREE_BYTES;
            move_page(&cells->used, is_worthwhile ? &cells->available : &cells->full);
        }
    }
    heap_free_spare_large(vm, SIZE_MAX);
    if (is_full) {
        heap_sweep(vm, SIZE_MAX); /* The last sweep has nearly always finished. */
        begin_sweep(heap);
    }
    sweep_ring(vm, &heap->young_large, false);
    drop_unwanted_large(vm);
}

static void visit_large(Vm *vm, bool only_newest, Visitor visit) {
    Large *const rings[] = {&vm->heap.young_large, &vm->heap.old_large, &vm->heap.unswept_large};
    for (size_t ring = 0; ring < COUNT_OF(rings); ring++)
        for (Large *large = rings[ring]->next; large != rings[ring]; large = large->next)
            if (!only_newest || large->operation == vm->heap.operation)
                visit(vm, large_object(large));
}

void heap_visit_newest(Vm *vm, Visitor visit) {
    Heap *heap = &vm->heap;
    for (SizeClass *cells = heap->classes; cells < heap->classes + SIZE_CLASS_COUNT; cells++) {
        bool has_more = cells->operation == heap->operation;
        for (Page *page = cells->used; page && has_more; page = page->next) {
            has_more = (uintptr_t)cells->newest - (uintptr_t)page >= PAGE_BYTES;
            const char *end = page == cells->used ? cells->cursor : page_end(page);
            for (char *cell = has_more ? page_start(page) : cells->newest; cell < end;
                 cell += page->cell_size)
                if (((Object *)cell)->mark == 0) visit(vm, (Object *)cell);
        }
    }
    visit_large(vm, true, visit);
}

bool heap_has_newest(const Vm *vm) {
    for (size_t index = 0; index < SIZE_CLASS_COUNT; index++)
        if (vm->heap.classes[index].operation == vm->heap.operation) return true;
    return false;
}

void heap_visit_all(Vm *vm, Visitor visit) {
    Heap *heap = &vm->heap;
    for (size_t index = 0; index < SIZE_CLASS_COUNT; index++) {
        const SizeClass *cells = &heap->classes[index];
        Page *const lists[] = {cells->used, cells->available, cells->full, heap->unswept[index * 2],
                               heap->unswept[index * 2 + 1]};
        for (size_t list = 0; list < COUNT_OF(lists); list++)
            for (Page *page = lists[list]; page; page = page->next)
                visit_cells(vm, page, page_end(page), visit);
    }
    visit_large(vm, false, visit);
}
