/* memory.c: an allocator for a memory that can grow but never shrink.
 *
 * Emscripten's `realloc` moves a block rather than grow the memory behind it, so one growing list
 * would leave three times its size in holes. This one grows in place wherever it can. It has no
 * fast path for small sizes, since the engine asks mostly for pages and large blocks.
 *
 * Chunks lie side by side up to `top`, an empty one. No free chunk touches another or the top. */
#include "memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct Chunk {
    uint32_t size_before; /* Of the chunk below, if that is free, and otherwise 0. */
    uint32_t size;        /* With these two fields, which are all that a used chunk has. */
    struct Chunk *next, **link;
} Chunk;

enum {
    HEADER_SIZE = 8,
    WASM_PAGE = 1 << 16,
    MOST_PAGES = (1 << 16) - 1, /* So that no size or address wraps. */
    MOST_SPARE_PAGES = 256,
    BIN_COUNT = 64, /* Two for each power of two. */
    MOST_TRIES = 8,
};

extern Chunk __heap_base;

/* These belong to the memory, whichever states are in it. */
static Chunk *top = &__heap_base;
static Chunk *bins[BIN_COUNT];
static double growth_limit = (double)MOST_PAGES * WASM_PAGE;

static Chunk *offset(Chunk *chunk, uint32_t bytes) { return (Chunk *)((char *)chunk + bytes); }
static Chunk *above(Chunk *chunk) { return offset(chunk, chunk->size); }
static bool is_free(Chunk *chunk) { return chunk != top && above(chunk)->size_before; }

static uint32_t bin_of(uint32_t size) {
    uint32_t power = 31 - (uint32_t)__builtin_clz(size);
    return power * 2 + (size >> (power - 1) & 1);
}

void memory_limit_growth(double bytes) { growth_limit = bytes; }

void *memory_end(void) { return offset(top, HEADER_SIZE); }

/* Each memory.grow is a system call and a new ArrayBuffer, so this takes an eighth to spare. */
static bool make_room(const Chunk *chunk, uint32_t size) {
    uint32_t needed = (uint32_t)(((uint64_t)(uintptr_t)chunk + size + HEADER_SIZE) / WASM_PAGE) + 1;
    uint32_t pages = __builtin_wasm_memory_size(0);
    if (needed <= pages) return true;
    const double most_pages = ((uintptr_t)&__heap_base + growth_limit) / WASM_PAGE;
    const uint32_t page_limit = most_pages < MOST_PAGES ? (uint32_t)most_pages : MOST_PAGES;
    if (needed > page_limit) return false;
    uint32_t roomy = needed + (pages / 8 < MOST_SPARE_PAGES ? pages / 8 : MOST_SPARE_PAGES);
    return __builtin_wasm_memory_grow(0, (roomy < page_limit ? roomy : needed) - pages) != SIZE_MAX;
}

static void make_last(Chunk *chunk, uint32_t size) {
    chunk->size = size;
    top = above(chunk);
    top->size_before = 0;
}

/* Makes a free chunk a used one. */
static void take(Chunk *chunk) {
    *chunk->link = chunk->next;
    if (chunk->next) chunk->next->link = chunk->link;
    above(chunk)->size_before = 0;
}

static void join_above(Chunk *chunk) {
    Chunk *upper = above(chunk);
    if (!is_free(upper)) return;
    take(upper);
    chunk->size += upper->size;
}

static Chunk *join_below(Chunk *chunk) {
    if (!chunk->size_before) return chunk;
    Chunk *lower = (Chunk *)((char *)chunk - chunk->size_before);
    take(lower);
    lower->size += chunk->size;
    return lower;
}

static void release(Chunk *chunk) {
    join_above(chunk);
    chunk = join_below(chunk);
    if (above(chunk) == top) {
        top = chunk;
        return;
    }
    above(chunk)->size_before = chunk->size;
    chunk->link = &bins[bin_of(chunk->size)];
    chunk->next = *chunk->link;
    if (chunk->next) chunk->next->link = &chunk->next;
    *chunk->link = chunk;
}

/* Frees all but `size` bytes of a used chunk, and gives its contents. */
static void *trim(Chunk *chunk, uint32_t size) {
    if (chunk->size - size >= sizeof(Chunk)) {
        Chunk *rest = offset(chunk, size);
        rest->size_before = 0;
        rest->size = chunk->size - size;
        chunk->size = size;
        release(rest);
    }
    return offset(chunk, HEADER_SIZE);
}

static void *allocate(uint32_t size) {
    for (uint32_t bin = bin_of(size); bin < BIN_COUNT; bin++) {
        Chunk *chunk = bins[bin];
        for (uint32_t tries = MOST_TRIES; chunk && tries; chunk = chunk->next, tries--) {
            if (chunk->size < size) continue;
            take(chunk);
            return trim(chunk, size);
        }
    }
    Chunk *chunk = top;
    if (!make_room(chunk, size)) return NULL;
    make_last(chunk, size);
    return offset(chunk, HEADER_SIZE);
}

static Chunk *chunk_of(void *block) { return (Chunk *)((char *)block - HEADER_SIZE); }

void free(void *block) {
    if (block) release(chunk_of(block));
}

void *realloc(void *block, size_t bytes) {
    if (bytes > (size_t)MOST_PAGES * WASM_PAGE) return NULL;
    uint32_t size = bytes < HEADER_SIZE ? sizeof(Chunk) : (bytes + HEADER_SIZE + 7) & ~7U;
    if (!block) return allocate(size);

    Chunk *chunk = chunk_of(block);
    uint32_t old_size = chunk->size;
    join_above(chunk);
    if (chunk->size >= size) return trim(chunk, size);

    /* The last chunk slides into a hole below it only if that is worth the copy. */
    bool is_last = above(chunk) == top;
    uint32_t slide = is_last && chunk->size_before < old_size / 4 ? 0 : chunk->size_before;
    if (chunk->size + slide >= size ||
        (is_last && make_room((Chunk *)((char *)chunk - slide), size))) {
        if (slide) {
            chunk = join_below(chunk);
            memmove(offset(chunk, HEADER_SIZE), block, old_size - HEADER_SIZE);
        }
        if (chunk->size < size) make_last(chunk, size);
        return trim(chunk, size);
    }

    trim(chunk, old_size);
    void *moved = allocate(size);
    if (!moved) return NULL;
    memcpy(moved, block, old_size - HEADER_SIZE);
    release(chunk);
    return moved;
}

/* Emscripten's would import an exit from WASI. The command has that, and links Emscripten's. */
__attribute__((weak)) void abort(void) { __builtin_trap(); }
