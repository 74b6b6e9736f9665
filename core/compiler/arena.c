/* arena.c: a chain of chunks, each of which starts with the address of the one before. */
#include "compiler/arena.h"

/* The first chunk fits a heap cell, which keeps a one-line program cheap. */
enum { FIRST_CHUNK_SIZE = LARGEST_CELL_SIZE - sizeof(Object), LARGEST_CHUNK_SIZE = 1 << 16 };

static void **link_of(void *chunk) { return (void **)chunk; }
static char *start_of(void *chunk) { return (char *)chunk + sizeof(Value); }

static void add_chunk(Vm *vm, Arena *arena, size_t size) {
    size_t capacity = FIRST_CHUNK_SIZE;
    /* The second is as small, since a cell is much quicker to get than a large block. */
    if (arena->last_chunk && *link_of(arena->last_chunk))
        capacity = blob_capacity(arena->last_chunk) * 2;
    if (capacity > LARGEST_CHUNK_SIZE) capacity = LARGEST_CHUNK_SIZE;
    if (capacity < size + sizeof(Value)) capacity = size + sizeof(Value);
    void *chunk = memset(blob_new(vm, capacity), 0, capacity);
    *link_of(chunk) = arena->last_chunk;
    arena->last_chunk = chunk;
    arena->free_bytes = start_of(chunk);
    arena->free_end = (char *)chunk + capacity;
}

void *arena_allocate(Vm *vm, Arena *arena, size_t size) {
    vm_charge(vm, 1); /* Not by size, which differs from one machine to another. */
    size = (size + 7) / 8 * 8;
    if (UNLIKELY(size > (size_t)(arena->free_end - arena->free_bytes))) add_chunk(vm, arena, size);
    void *memory = arena->free_bytes;
    arena->free_bytes += size;
    return memory;
}

static void free_chunks(Vm *vm, void **link, const void *kept) {
    while (*link != kept) {
        void *chunk = *link;
        *link = *link_of(chunk);
        blob_free(vm, chunk);
    }
}

void arena_free(Vm *vm, Arena *arena) { free_chunks(vm, &arena->last_chunk, NULL); }

/* The newest chunk stays, or a nearly full one before it would have every use make another. */
void arena_release(Vm *vm, Arena *arena) {
    if (arena->last_chunk != arena->kept_chunk) {
        free_chunks(vm, link_of(arena->last_chunk), arena->kept_chunk);
        arena->kept_chunk = arena->last_chunk;
        arena->kept_end = start_of(arena->last_chunk);
    }
    if (arena->kept_end) memset(arena->kept_end, 0, (size_t)(arena->free_bytes - arena->kept_end));
    arena->free_bytes = arena->kept_end;
}
