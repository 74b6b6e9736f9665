/* refusals.h: runs a test twice for every allocation that it makes.
 *
 * First that one allocation is refused, which forces an emergency collection at just that point,
 * and the test must pass. Then it and all later ones are refused, so that the test's own checks no
 * longer hold. The state must still work afterwards, and give back all its memory and files. */
#pragma once
#include <limits.h>
#include <setjmp.h>
#include <unistd.h>

static struct {
    long requests, refuse_from, refuse_before;
    size_t held_bytes;
    jmp_buf rescue;
} refusing;

static inline void *refuse_some(void *unused, void *block, size_t old_size, size_t new_size) {
    if (new_size > old_size) {
        const long request = refusing.requests++;
        if (request >= refusing.refuse_from && request < refusing.refuse_before) return NULL;
    }
    void *moved = new_size ? realloc(block, new_size) : (free(block), NULL);
    if (moved || !new_size) refusing.held_bytes += new_size - old_size;
    return moved;
}

static inline void abandon_test(tea_State *T) { longjmp(refusing.rescue, 1); }

static inline int lowest_free_descriptor(void) {
    const int descriptor = dup(STDERR_FILENO);
    close(descriptor);
    return descriptor;
}

/* Refuses `count` allocations, from the test's own `first`. Gives how many it asked for. */
static inline long run_refusing(tea_CFunction test, steep_Language language, long first,
                                long count) {
    const int descriptor = lowest_free_descriptor();
    refusing.refuse_before = 0;
    tea_State *T = steep_new_state(&(steep_Options){language, .alloc = refuse_some});
    tea_atpanic(T, abandon_test);
    refusing.requests = 0;
    refusing.refuse_from = first;
    refusing.refuse_before = first + count;
    are_checks_waived = count > 1;
    if (setjmp(refusing.rescue)) CHECK_TEXT(tea_get_string(T, -1), "no unprotected error");
    else test(T);
    are_checks_waived = false;
    const long requests = refusing.requests;

    refusing.refuse_before = 0;
    steep_set_limits(T, NULL);
    tea_set_top(T, 0);
    tea_gc(T);
    CHECK_EVAL("[1, 2].map(function (x) { return [x * 2] })", "[[2], [4]]");
    tea_close(T);
    CHECK(refusing.held_bytes == 0 && lowest_free_descriptor() == descriptor);
    return requests;
}

/* Gives the number of allocations. */
static inline long refuse_each_allocation(tea_CFunction test, steep_Language language) {
    const long count = run_refusing(test, language, 0, 0);
    for (long point = 0; point < count && !failures; point++) {
        run_refusing(test, language, point, 1);
        run_refusing(test, language, point, LONG_MAX / 2);
        if (failures) fprintf(stderr, "with allocation %ld refused\n", point);
    }
    return count;
}
