/* arena.h: memory for many small things that are freed together. */
#pragma once
#include "vm/vm.h"

/* All zeros is an empty one. Its chunks are blocks, so an error leaks none. */
typedef struct Arena {
    char *free_bytes, *free_end;
    void *last_chunk;
    void *kept_chunk; /* These two say how far arena_release goes back. */
    char *kept_end;
} Arena;

/* Zeroed memory. */
void *arena_allocate(Vm *vm, Arena *arena, size_t size);
void arena_free(Vm *vm, Arena *arena);

/* Takes back what has been allocated since the last arena_keep, to be used again. */
void arena_release(Vm *vm, Arena *arena);
static inline void arena_keep(Arena *arena) {
    arena->kept_chunk = arena->last_chunk;
    arena->kept_end = arena->free_bytes;
}
