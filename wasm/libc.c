/* libc.c: the parts of libc that suit wasm badly as Emscripten supplies them. */
#include <stddef.h>
#include <stdint.h>

enum { WASM_PAGE = 1 << 16, MOST_SPARE_PAGES = 256 };

extern char __heap_base;

/* The module's one mutable global: all its states share its memory. */
static uintptr_t heap_end = (uintptr_t)&__heap_base;

/* Each memory.grow is a system call and a new ArrayBuffer, so this takes an eighth to spare. */
void *sbrk(intptr_t increment) {
    uint64_t end = (uint64_t)heap_end + (((uint64_t)(uintptr_t)increment + 15) & ~15ULL);
    size_t pages = __builtin_wasm_memory_size(0);
    if (end > UINT32_MAX) return (void *)-1;
    if (end > (uint64_t)pages * WASM_PAGE) {
        size_t needed = (size_t)((end - 1) / WASM_PAGE) + 1 - pages;
        size_t spare = pages / 8 < MOST_SPARE_PAGES ? pages / 8 : MOST_SPARE_PAGES;
        if (__builtin_wasm_memory_grow(0, needed + spare) == (size_t)-1 &&
            __builtin_wasm_memory_grow(0, needed) == (size_t)-1)
            return (void *)-1;
    }
    void *start = (void *)heap_end;
    heap_end = (uintptr_t)end;
    return start;
}

/* Emscripten's would import an exit from WASI. */
void abort(void) { __builtin_trap(); }
