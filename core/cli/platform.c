/* platform.c: a heap of huge pages for scripts that outgrow a small one. The command owns its
 * process, and so may tune the C heap.
 *
 * Touching fresh memory costs a fault for each page, which is a fifth of the time of a program that
 * builds much data. Linux gives a huge page only where all of it is already mapped and advised, so
 * glibc is told to move the end of its heap in long strides, and each stride is advised. */
#include "cli/platform.h"

#if defined(__linux__) && defined(__GLIBC__)
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
    STRIDE = 8 * HUGE_PAGE,
    OWN_MAPPING = 2 * HUGE_PAGE,
    SMALL_HEAP = 3 * HUGE_PAGE
};

static void advise_new_heap(void) {
    static char *advised_from, *advised_to;
    char *end = sbrk(0);
    if (!advised_from) {
        mallopt(M_TOP_PAD, STRIDE);
        mallopt(M_MMAP_THRESHOLD, OWN_MAPPING);
        /* Rounding up to a huge page would be a large part of a small heap. */
        char *small_end = end + SMALL_HEAP;
        advised_from = small_end - (uintptr_t)small_end % HUGE_PAGE + HUGE_PAGE;
    }
    if (end != advised_to && end > advised_from)
        madvise(advised_from, (size_t)(end - advised_from), MADV_HUGEPAGE);
    advised_to = end;
}
#else
static void advise_new_heap(void) {}
#endif

static void *allocate(void *context, void *memory, size_t old_size, size_t new_size) {
    void *moved = vm_default_allocator(context, memory, old_size, new_size);
    advise_new_heap();
    return moved;
}

tea_State *platform_new_state(steep_Language language) {
    return steep_new_state(&(steep_Options){.language = language, .alloc = allocate});
}
