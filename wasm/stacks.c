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
    HELD_VECTORS = 1024,
    /* Of 16 kB each. V8 wants 40 kB free to compile a JavaScript function, such as an import. */
    PROBE_FRAMES = 4,
};

/* JavaScript has no way to ask how much stack is left, so this takes some and sees if that throws.
 * Both pointers are always NULL. But the branch that would use them holds many vectors across a
 * call, so an engine must give every frame room for them, which costs no time. */
NEVER_INLINE static v128_t descend(int frames, volatile v128_t *source, volatile int *target) {
    if (!frames) return wasm_f64x2_const_splat(0);
    if (!source) return wasm_f64x2_neg(descend(frames - 1, source, target));
    v128_t held[HELD_VECTORS];
#pragma clang loop unroll(full)
    for (int i = 0; i < HELD_VECTORS; i++) {
        *target = 0; /* Or an engine would see that all the loads give one value. */
        held[i] = *source;
    }
    v128_t result = descend(frames - 1, source, target);
#pragma clang loop unroll(full)
    for (int i = HELD_VECTORS - 1; i >= 0; i--) result = wasm_f64x2_sub(held[i], result);
    return result;
}

/* False if the C stack is short. If JavaScript's is, it throws, having changed nothing. */
EXPORT(probe) bool bridge_probe(volatile v128_t *source, volatile int *target) {
    /* The result is zero. Were it not used, an engine could drop the frames. */
    return wasm_f64x2_extract_lane(descend(PROBE_FRAMES, source, target), 0) == 0 &&
           (char *)__builtin_frame_address(0) - &__stack_low > LEAST_C_STACK;
}

/* For when an exception has passed through every call in progress. */
EXPORT(unwind) void bridge_unwind(void) { _emscripten_stack_restore(&__stack_high); }
