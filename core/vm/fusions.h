/* fusions.h: the runs of instructions that have a handler of their own. Each row costs one line
 * here and no other code: see steps.h. */
#pragma once
#include "vm/base.h"

#if HAS_TIER /* Hot code is translated instead, and wasm is kept small. */
#define FUSED_TRIPLES(X)
#define FUSED_PAIRS(X)
#else

#define FUSED_TRIPLES(X)      \
    X(ADD_K, TICK, JUMP_LT)   \
    X(ADD_K, TICK, JUMP_LE)   \
    X(ADD_K, TICK, JUMP_LT_K) \
    X(ADD_K, TICK, JUMP_LE_K)

#define FUSED_PAIRS(X) \
    X(TICK, JUMP)      \
    X(TICK, JUMP_LT)   \
    X(TICK, JUMP_LE)   \
    X(TICK, JUMP_LT_K) \
    X(MULTIPLY, ADD)
#endif
