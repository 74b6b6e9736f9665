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
    /* Of 3 kB each. */
    PROBE_FRAMES = 22,
};

#define HOLD_1(inner) wasm_f64x2_sub(*source, inner)
#define HOLD_4(inner) HOLD_1(HOLD_1(HOLD_1(HOLD_1(inner))))
#define HOLD_16(inner) HOLD_4(HOLD_4(HOLD_4(HOLD_4(inner))))
#define HOLD_64(inner) HOLD_16(HOLD_16(HOLD_16(HOLD_16(inner))))

/* JavaScript has no way to ask how much stack is left, so this takes some and sees if that throws.
 * `source` is always NULL. But the branch that would read it holds 192 vectors across a call, so an
 * engine must give every frame room for them, which costs no time. */
NEVER_INLINE static v128_t descend(uint32_t frames, volatile const v128_t *source) {
    if (!frames) return wasm_f64x2_const_splat(0);
    if (source) return HOLD_64(HOLD_64(HOLD_64(descend(frames - 1, source))));
    return wasm_f64x2_sqrt(descend(frames - 1, source));
}

/* False if the C stack is short. If JavaScript's is, it throws, having changed nothing. */
EXPORT(probe) bool bridge_probe(volatile const v128_t *null) {
    descend(PROBE_FRAMES, null);
    return (char *)__builtin_frame_address(0) - &__stack_low > LEAST_C_STACK;
}

/* For when an exception has passed through every call in progress. */
EXPORT(unwind) void bridge_unwind(void) { _emscripten_stack_restore(&__stack_high); }
