/* budget_state.h: the limits of a run, and how much of each it has used. See budget.h. */
#pragma once
#include <stdatomic.h>

#include "vm/base.h"

/* Infinity lifts a limit. */
typedef struct Limits {
    double time_ms, steps, memory_bytes, output_bytes, depth;
} Limits;

typedef struct Budget {
    int32_t left;              /* Steps until the limits are next checked. */
    int32_t granted;           /* What `left` was last refilled to. */
    Limits limits;             /* Change them with vm_set_limits. */
    double deadline, pause_at; /* On the steady clock. */
    double steps_used, output_used;
    atomic_bool cancelled; /* The one field that another thread or a signal handler may set. */
    bool wants_pause, may_pause;
} Budget;
