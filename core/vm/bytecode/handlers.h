/* handlers.h: what the run loop dispatches on.
 *
 * Every opcode has a handler. There are two more kinds, and either can replace an instruction's
 * handler at any time, because the instruction itself stays as the compiler wrote it:
 *
 * - A specialised handler suits what the instruction's cache holds.
 * - A fused handler runs this instruction and the next with no dispatch between them. The next
 *   keeps its own handler, for jumps that land on it and slow paths that return to it. */
#pragma once
#include "vm/bytecode/opcodes.h"

#define SPECIALISED_HANDLERS(X)                                                  \
    X(WATCHED)         /* Seen by the optimiser first: see tier.h. */            \
    X(OBSERVED)        /* Perhaps a list operation, if observed. */              \
    X(INVOKE_NATIVE)   /* A built-in method. */                                  \
    X(INVOKE_FIELD)    /* Whatever a record's field holds. */                    \
    X(INVOKE_CONSTANT) /* A static method, or a function of a library module. */ \
    X(INVOKE_LENGTH)   /* The rest do an intrinsic's work. */                    \
    X(INVOKE_CHARACTERS)                                                         \
    X(INVOKE_APPEND)                                                             \
    X(INVOKE_PUSH)                                                               \
    X(INVOKE_DELETE)                                                             \
    X(INVOKE_POP)                                                                \
    X(INVOKE_SHIFT)                                                              \
    X(INVOKE_LOOKUP)                                                             \
    X(INVOKE_NUMBER)                                                             \
    X(INVOKE_MATH)                                                               \
    X(INVOKE_MATH_FIELD)

#include "vm/bytecode/fusions.h"

#define AS_HANDLER(name, ...) HANDLER_##name,
#define AS_SPECIALISED_HANDLER(name) HANDLER_##name,
#define AS_PAIR_HANDLER(first, second) HANDLER_##first##_THEN_##second,
#define AS_TRIPLE_HANDLER(first, second, third) HANDLER_##first##_THEN_##second##_THEN_##third,

typedef enum {
    OPCODES(AS_HANDLER) SPECIALISED_HANDLERS(AS_SPECIALISED_HANDLER)
        FUSED_TRIPLES(AS_TRIPLE_HANDLER) FUSED_PAIRS(AS_PAIR_HANDLER) HANDLER_COUNT
} Handler;

_Static_assert(HANDLER_COUNT <= 256, "a handler is one byte");
