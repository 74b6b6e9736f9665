/* tier_state.h: the optimiser's part of a state. See tier.h. */
#pragma once
#include "vm/object/value.h"

typedef struct TierHooks TierHooks;
typedef struct Backend Backend;
typedef struct Optimizer Optimizer;
typedef struct Site Site;

/* An optimised function or loop, or something that it calls: see optimize/runtime/activation.h. */
typedef Value (*Code)(Value *activation, const Site *site, int64_t budget);

typedef struct Tier {
    const TierHooks *hooks; /* NULL if nothing is to be optimised. */
    const Backend *backend;
    Optimizer *optimizer; /* NULL until some code has run often. */
    Value *innermost;     /* The last call out of optimised code that is in progress, or NULL. */
    uint32_t arrivals;    /* Calls and passes of loops, until there is an optimiser. */
    bool is_hidden;       /* That code's frames are not on the stack. */
} Tier;
