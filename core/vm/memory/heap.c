/* heap.c: handing out cells, large objects and blobs, under the memory limit. */
#include "vm/memory/collector.h"
#include "vm/memory/pages.h"
#include "vm/run/error.h"
#include "vm/timeline.h"

const uint16_t cell_sizes[SIZE_CLASS_COUNT] = {0,   8,   16,  24,  32,  40,  48,  56,  64,  72,
                                               80,  88,  96,  104, 112, 120, 128, 160, 192, 224,
                                               256, 320, 384, 448, 512, 640, 768, 1024};

Value object_value(const void *object) {
    static const uint8_t tag_offsets[TYPE_PROTOTYPE + 1] = {
        [TYPE_CLOSURE] = TAG_CLOSURE - TAG_OBJECT,   [TYPE_STRING] = TAG_STRING - TAG_OBJECT,
        [TYPE_LIST] = TAG_LIST - TAG_OBJECT,         [TYPE_MAP] = TAG_MAP - TAG_OBJECT,
        [TYPE_INSTANCE] = TAG_INSTANCE - TAG_OBJECT, [TYPE_MODULE] = TAG_INSTANCE - TAG_OBJECT,
        [TYPE_USERDATA] = TAG_INSTANCE - TAG_OBJECT};
    return TAGGED(TAG_OBJECT + tag_offsets[((const Object *)object)->type], (uintptr_t)object);
}

static bool passes_limit(const Vm *vm, uint64_t old_size, uint64_t new_size) {
    return new_size > old_size && vm->heap.total + (new_size - old_size) > vm->heap.limit;
}

RAISES static void refuse(Vm *vm, bool by_limit) {
    enum { MOST_RECOVERIES = 16 };
    if (heap_is_crowded(vm, vm->heap.total)) vm->heap.recoveries_left = MOST_RECOVERIES;
    vm->heap.needs_full_collection = vm->wants_checkpoint = true;
    if (by_limit && vm->heap.limit != SIZE_MAX)
        vm_throw(vm, ERROR_MEMORY_LIMIT, string_value(vm->strings.over_memory_limit));
    vm_throw(vm, ERROR_MEMORY,
             vm->strings.out_of_memory ? string_value(vm->strings.out_of_memory) : NIL);
}

void *heap_try_resize(Vm *vm, void *memory, size_t old_size, size_t new_size) {
    Heap *heap = &vm->heap;
    if (passes_limit(vm, old_size, new_size) || (!memory && !new_size)) return NULL;
    void *moved = heap->allocator(heap->allocator_context, memory, old_size, new_size);
    if (moved || !new_size) heap->total += new_size - old_size;
    return moved;
}

/* Frees what can be freed before another try, or raises if that has been done. */
static void make_room(Vm *vm, size_t old_size, size_t new_size) {
    if (vm->heap.spare_large) heap_free_spare_large(vm, SIZE_MAX);
    else if (vm->heap.spare_pages) heap_release_spares(vm, 0);
    else if (!collector_run_emergency(vm)) refuse(vm, passes_limit(vm, old_size, new_size));
}

void *heap_resize(Vm *vm, void *memory, size_t old_size, size_t new_size) {
    for (;;) {
        void *moved = heap_try_resize(vm, memory, old_size, new_size);
        if (moved || !new_size) return moved;
        make_room(vm, old_size, new_size);
    }
}

/* Moves on to the next run of free cells in the current page. */
static bool find_run(Vm *vm, SizeClass *cells) {
    Page *page = cells->used;
    const size_t size = page->cell_size;
    const char *end = page_end(page);
    char *start = cells->limit;
    while (start < end && is_marked(vm, start)) start += size;
    char *stop = start;
    /* A recording numbers each object, so its runs are one cell long and no allocation is quick. */
    if (UNLIKELY(vm->timeline) && start < end) end = start + size;
    while (stop < end && !is_marked(vm, stop)) stop += size;
    cells->cursor = start;
    cells->limit = stop;
    return start != stop;
}

static void use_page(Vm *vm, SizeClass *cells, Page *page) {
    page->next = cells->used;
    page->free_bytes = 0;
    cells->used = page;
    cells->cursor = cells->limit = page_start(page);
    vm->wants_checkpoint = true;
}

/* With no room at all on its lists, marking walks the whole heap for each link of a chain. At the
 * memory limit it is too late to ask for some. */
static void reserve_for_marking(Vm *vm) {
    Heap *heap = &vm->heap;
    if (heap->total < (size_t)16 * PAGE_BYTES) return;
    if (!heap->gray.capacity) work_list_grow(vm, &heap->gray, sizeof(Object *));
    if (!heap->backlog.capacity) work_list_grow(vm, &heap->backlog, sizeof(Object *));
}

static Page *try_empty_page(Vm *vm) {
    Heap *heap = &vm->heap;
    Page *page = heap->spare_pages;
    if (!page) {
        heap_free_spare_large(vm, PAGE_BYTES);
        reserve_for_marking(vm);
        return heap_try_resize(vm, NULL, 0, PAGE_BYTES);
    }
    heap->spare_pages = page->next;
    heap->spare_page_count--;
    return page;
}

bool heap_try_refill(Vm *vm, size_t index) {
    SizeClass *cells = &vm->heap.classes[index];
    if (cells->cursor != cells->limit) return true;
    while (!cells->used || !find_run(vm, cells)) {
        Page *page = cells->available;
        if (page) {
            cells->available = page->next;
            use_page(vm, cells, page);
        } else if ((page = try_empty_page(vm))) {
            page->cell_size = cell_sizes[index];
            use_page(vm, cells, page);
            if (UNLIKELY(vm->timeline)) {
                memset(page->cells, 0, PAGE_BYTES - sizeof(Page));
                continue;
            }
            cells->limit = page_end(page);
            break;
        } else {
            return false;
        }
    }
    const size_t found = (size_t)(cells->limit - cells->cursor);
    cells->used->free_bytes += (uint32_t)found;
    vm->heap.young_bytes += found;
    return true;
}

static void count_large(Vm *vm, Large *large, size_t old_size, size_t size) {
    large->size = size;
    /* Size class 0 stands for the large objects. */
    large->operation = vm->heap.classes[0].operation = vm->heap.operation;
    large->previous->next = large->next->previous = large;
    if (size > old_size) {
        vm->heap.young_bytes += size - old_size;
        if (old_size && is_marked(vm, large_object(large))) vm->heap.old_bytes += size - old_size;
        if (old_size && is_reached(vm, large_object(large)))
            vm->heap.reached_bytes += size - old_size;
    }
    vm->wants_checkpoint = true;
}

void *heap_allocate_slowly(Vm *vm, Type type, size_t size) {
    size_t index = 0;
    Object *object;
    if (UNLIKELY(vm->timeline) && NUMBERED_TYPES & TYPE_BIT(type))
        size = (size + 7) / 8 * 8 + sizeof(double);
    if (size > LARGEST_CELL_SIZE || ISOLATING(vm)) {
        Large *large = heap_take_spare_large(vm, size);
        if (!large) large = heap_resize(vm, NULL, 0, sizeof(Large) + size);
        *large = (Large){&vm->heap.young_large, vm->heap.young_large.next};
        count_large(vm, large, 0, size);
        object = large_object(large);
    } else {
        index = (size <= LARGEST_EXACT_SIZE ? size + 7 : LARGEST_EXACT_SIZE) / 8;
        while (cell_sizes[index] < size) index++;
        SizeClass *cells = &vm->heap.classes[index];
        while (!heap_try_refill(vm, index)) make_room(vm, 0, PAGE_BYTES);
        object = heap_take_cell(vm, cells, cell_sizes[index]);
    }
    *object = (Object){.type = (uint8_t)type, .size_class = (uint8_t)index};
    if (UNLIKELY(vm->timeline)) timeline_note_birth(vm, object);
    return object;
}

void *heap_allocate_zeroed(Vm *vm, Type type, size_t size) {
    Object *object = heap_allocate_slowly(vm, type, size);
    memset(object + 1, 0, size - sizeof *object);
    return object;
}

bool work_list_grow(Vm *vm, WorkList *list, size_t entry_size) {
    const size_t capacity = list->capacity ? list->capacity * 2 : 256;
    void *entries = heap_try_resize(vm, (void *)list->objects, list->capacity * entry_size,
                                    capacity * entry_size);
    if (!entries) return false;
    list->objects = (Object **)entries;
    list->capacity = capacity;
    return true;
}

static size_t blob_object_size(Vm *vm, uint64_t size) {
    if (size > SIZE_MAX - PAGE_BYTES) refuse(vm, true);
    return sizeof(Object) + (size_t)size;
}

void *blob_new(Vm *vm, uint64_t size) {
    return (Object *)heap_allocate(vm, TYPE_BLOB, blob_object_size(vm, size)) + 1;
}

size_t blob_capacity(const void *blob) {
    return object_size((const Object *)blob - 1) - sizeof(Object);
}

void *blob_resize(Vm *vm, void *blob, uint64_t size) {
    if (!blob) return blob_new(vm, size);
    const Object *object = (Object *)blob - 1;
    const size_t new_size = blob_object_size(vm, size);
    const size_t old_size = object_size(object);
    if (object->size_class || new_size <= LARGEST_CELL_SIZE) {
        void *moved = blob_new(vm, size);
        memcpy(moved, blob, (old_size < new_size ? old_size : new_size) - sizeof(Object));
        blob_free(vm, blob);
        return moved;
    }
    Large *large = large_of(object);
    large->operation = vm->heap.operation;
    if (new_size > old_size) heap_free_spare_large(vm, new_size - old_size);
    large = heap_resize(vm, large, sizeof(Large) + old_size, sizeof(Large) + new_size);
    count_large(vm, large, old_size, new_size);
    return large_object(large) + 1;
}

static void discount(size_t *bytes, size_t size) { *bytes -= *bytes < size ? *bytes : size; }

void blob_free(Vm *vm, void *blob) {
    if (!blob || ((Object *)blob - 1)->size_class) return;
    const Object *object = (Object *)blob - 1;
    Large *large = large_of(object);
    discount(is_marked(vm, object) ? &vm->heap.old_bytes : &vm->heap.young_bytes, large->size);
    if (is_reached(vm, object)) {
        discount(&vm->heap.reached_bytes, large->size);
        discount(&vm->heap.large_bytes, large->size);
    }
    large->previous->next = large->next;
    large->next->previous = large->previous;
    heap_try_resize(vm, large, sizeof(Large) + large->size, 0);
}
