/* pages.c: walking the heap, and taking back the memory of dead objects. */
#include "vm/memory/pages.h"

/* A page with less room than this is not searched again until the next full collection. */
enum { WORTHWHILE_FREE_BYTES = PAGE_BYTES / 8 };

static void empty_ring(Large *ring) { ring->previous = ring->next = ring; }

void heap_open(Vm *vm) {
    empty_ring(&vm->heap.young_large);
    empty_ring(&vm->heap.old_large);
    vm->heap.epoch = 1;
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
        /* The size must be exact, or a block's capacity would depend on past collections. */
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

/* Large objects are on two circular lists, young and old. This keeps the unmarked ones of `ring`
 * for reuse, and moves the rest to the old list. */
static void sweep_ring(Vm *vm, Large *ring, bool frees_all) {
    Large *old = &vm->heap.old_large;
    Large *large = ring->next;
    empty_ring(ring);
    for (Large *next; large != ring; large = next) {
        next = large->next;
        if (frees_all || !is_marked(vm, large_object(large))) {
            large->next = vm->heap.spare_large;
            vm->heap.spare_large = large;
            continue;
        }
        vm->heap.large_bytes += large->size;
        large->previous = old;
        large->next = old->next;
        old->next = old->next->previous = large;
    }
}

void heap_close(Vm *vm) {
    Heap *heap = &vm->heap;
    for (SizeClass *cells = heap->classes; cells < heap->classes + SIZE_CLASS_COUNT; cells++) {
        while (cells->used) make_spare(vm, &cells->used);
        while (cells->available) make_spare(vm, &cells->available);
        while (cells->full) make_spare(vm, &cells->full);
    }
    heap_release_spares(vm, 0);
    sweep_ring(vm, &heap->young_large, true);
    sweep_ring(vm, &heap->old_large, true);
    heap_free_spare_large(vm, SIZE_MAX);
    object_stack_free(vm, &heap->remembered);
    object_stack_free(vm, &heap->gray);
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

static bool page_is_empty(const Vm *vm, Page *page) {
    const char *end = page_end(page);
    for (const char *cell = page_start(page); cell < end; cell += page->cell_size)
        if (is_marked(vm, cell)) return false;
    return true;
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

void heap_reclaim(Vm *vm, bool is_full) {
    Heap *heap = &vm->heap;
    if (STRESSING(vm)) heap_visit_all(vm, poison_if_dead);
    for (SizeClass *cells = heap->classes; cells < heap->classes + SIZE_CLASS_COUNT; cells++) {
        cells->cursor = cells->limit = NULL;
        while (cells->used) {
            const bool is_worthwhile = cells->used->free_bytes >= WORTHWHILE_FREE_BYTES;
            move_page(&cells->used, is_worthwhile ? &cells->available : &cells->full);
        }
        if (!is_full) continue;
        while (cells->full) move_page(&cells->full, &cells->available);
        for (Page **link = &cells->available; *link;) {
            if (page_is_empty(vm, *link)) make_spare(vm, link);
            else link = &(*link)->next;
        }
    }
    heap_free_spare_large(vm, SIZE_MAX);
    heap->large_bytes = 0;
    if (is_full) sweep_ring(vm, &heap->old_large, false);
    sweep_ring(vm, &heap->young_large, false);
    const bool keeps_spares = OPTIMIZING(vm) && !STRESSING(vm);
    if (!keeps_spares || ISOLATING(vm)) heap_free_spare_large(vm, SIZE_MAX);
}

static void visit_large(Vm *vm, bool only_newest, Visitor visit) {
    Large *const rings[] = {&vm->heap.young_large, &vm->heap.old_large};
    for (size_t ring = 0; ring < COUNT_OF(rings); ring++)
        for (Large *large = rings[ring]->next; large != rings[ring]; large = large->next)
            if (!only_newest || large->stamp == vm->heap.checkpoint) visit(vm, large_object(large));
}

void heap_visit_newest(Vm *vm, Visitor visit) {
    Heap *heap = &vm->heap;
    for (SizeClass *cells = heap->classes; cells < heap->classes + SIZE_CLASS_COUNT; cells++) {
        for (Page *page = cells->used; page; page = page->next) {
            if (page != cells->used && page->stamp != heap->checkpoint) break;
            const char *end = page == cells->used ? cells->cursor : page_end(page);
            for (char *cell = page_start(page); cell < end; cell += page->cell_size)
                if (((Object *)cell)->mark == 0) visit(vm, (Object *)cell);
        }
    }
    visit_large(vm, true, visit);
}

void heap_visit_all(Vm *vm, Visitor visit) {
    Heap *heap = &vm->heap;
    for (SizeClass *cells = heap->classes; cells < heap->classes + SIZE_CLASS_COUNT; cells++) {
        Page *const lists[] = {cells->used, cells->available, cells->full};
        for (size_t list = 0; list < COUNT_OF(lists); list++)
            for (Page *page = lists[list]; page; page = page->next)
                visit_cells(vm, page, page_end(page), visit);
    }
    visit_large(vm, false, visit);
}
