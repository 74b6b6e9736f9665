/* stacks.c: making sure of room on the two stacks that wasm code uses.
 *
 * Its calls are on JavaScript's stack, whose overflow is an exception that would leave a state half
 * changed. Its larger locals are on the C stack, which all the states of a memory share. */
#include <wasm_simd128.h>

#include "bridge.h"

extern char __stack_low, __stack_high;
void _emscripten_stack_restore(void *pointer);

enum {
    /* The deepest source that the parsers accept takes about 1 MB. */
    LEAST_C_STACK = 3 << 19,
    /* Of 4 kB each: larger ones take engines long to optimise. V8 wants 40 kB free to compile a
     * JavaScript function, such as an import. */
    PROBE_FRAMES = 16,
};

typedef struct Link {
    v128_t vector;
    const struct Link *next;
} Link;

/* No engine can tell that any two of these give the same value. */
static inline __attribute__((always_inline)) v128_t follow(const volatile Link **link) {
    *link = (*link)->next;
    return (*link)->vector;
}

#define HOLD_1(inner) wasm_f64x2_sub(follow(&chain), inner)
#define HOLD_4(inner) HOLD_1(HOLD_1(HOLD_1(HOLD_1(inner))))
#define HOLD_16(inner) HOLD_4(HOLD_4(HOLD_4(HOLD_4(inner))))
#define HOLD_64(inner) HOLD_16(HOLD_16(HOLD_16(HOLD_16(inner))))
#define HOLD_256(inner) HOLD_64(HOLD_64(HOLD_64(HOLD_64(inner))))

/* JavaScript has no way to ask how much stack is left, so this takes some and sees if that throws.
 * `chain` is always NULL. But the branch that would follow it holds 256 vectors across a
 * call, so an engine must give every frame room for them, which costs no time. */
NEVER_INLINE static v128_t descend(int frames, const volatile Link *chain) {
    if (!frames) return wasm_f64x2_const_splat(0);
    if (chain) return HOLD_256(descend(frames - 1, chain));
    return wasm_f64x2_neg(descend(frames - 1, chain));
}

/* False if the C stack is short. If JavaScript's is, it throws, having changed nothing. */
EXPORT(probe) bool bridge_probe(const volatile Link *chain) {
    /* The result is zero. Were it not used, an engine could drop the frames. */
    return wasm_f64x2_extract_lane(descend(PROBE_FRAMES, chain), 0) == 0 &&
           (char *)__builtin_frame_address(0) - &__stack_low > LEAST_C_STACK;
}

/* For when an exception has passed through every call in progress. */
EXPORT(unwind) void bridge_unwind(void) { _emscripten_stack_restore(&__stack_high); }
