/* combined.h: the fast paths of linked forms and fusions, which are made from those of their
 * opcodes. */
#pragma once
#include "vm/run/fast_paths/construction.h"
#include "vm/run/fast_paths/invokes.h"
#include "vm/run/fast_paths/jumps.h"
#include "vm/run/fast_paths/operators.h"

/* Arithmetic, comparisons and positions all notice a NaN. These would store it. */
ALWAYS_INLINE bool stores_carry(Opcode opcode, CarryLink link) {
    const bool stores = opcode == OP_SET_OUTER || opcode == OP_SET_FIELD ||
                        opcode == OP_SET_INDEX || opcode == OP_RETURN;
    return opcode == OP_MOVE || (stores && link == LINK_FROM_A);
}

FAST_PATH run_linked(Cursor *at, Opcode opcode, CarryLink link, Outcome (*fast_path)(Cursor *at)) {
    if (stores_carry(opcode, link) && UNLIKELY(isnan(at->carry))) return RUNS_PLAIN;
    const double carry = at->carry;
    at->link = link;
    const Outcome outcome = fast_path(at);
    at->link = LINK_NONE;
    return outcome > RUNS_PLAIN && outcome != TO_REMEMBER && link != LINK_CARRIED && isnan(carry)
               ? RUNS_PLAIN
               : outcome;
}

#define AS_LINKED_FAST_PATH(opcode, link)                                    \
    FAST_PATH fast_path_##opcode##_##link(Cursor *at) {                      \
        return run_linked(at, OP_##opcode, LINK_##link, fast_path_##opcode); \
    }

#define AS_FUSED_FAST_PATH(first, second)                             \
    FAST_PATH fast_path_##first##_THEN_##second(Cursor *at) {         \
        const Outcome outcome = fast_path_##first(at);                \
        return outcome == GOES_ON ? fast_path_##second(at) : outcome; \
    }

LINKED_FORMS(AS_LINKED_FAST_PATH)
FUSIONS(AS_FUSED_FAST_PATH)
