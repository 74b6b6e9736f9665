/* handlers.h: what the run loop dispatches on.
 *
 * Every opcode has a handler. There are three more kinds, and any can replace an instruction's
 * handler at any time, because the instruction itself stays as the compiler wrote it:
 *
 * - A specialised handler suits what the instruction's cache holds.
 * - A linked form takes a number from an earlier instruction, or leaves one for a later, in a
 * machine register.
 * - A fused handler runs this instruction and the next few with no dispatch between them. Those
 *   keep their own handlers, for jumps that land on them and slow paths that return to them. */
#pragma once
#include "vm/bytecode/opcodes.h"

#define SPECIALISED_HANDLERS(X)                                                  \
    X(WATCHED)         /* Seen by the optimiser first: see tier.h. */            \
    X(OBSERVED)        /* Perhaps a list operation, if observed. */              \
    X(INVOKE_NATIVE)   /* A built-in method. */                                  \
    X(INVOKE_FIELD)    /* Whatever a record's field holds. */                    \
    X(INVOKE_CONSTANT) /* A static method, or a function of a library module. */ \
    X(INVOKE_LENGTH)   /* The rest do an intrinsic's work. */                    \
    X(INVOKE_APPEND) X(INVOKE_PUSH) NATIVE_ONLY_HANDLERS(X)

/* Wasm never chooses these. Its hot code is optimised instead, and it is kept small. */
#define NATIVE_ONLY_HANDLERS(X) \
    X(INVOKE_CHARACTERS)        \
    X(INVOKE_DELETE)            \
    X(INVOKE_POP)               \
    X(INVOKE_SHIFT)             \
    X(INVOKE_LOOKUP)            \
    X(INVOKE_NUMBER)            \
    X(INVOKE_MATH)              \
    X(INVOKE_MATH_FIELD)

#include "vm/bytecode/fusions.h"
#include "vm/bytecode/links.h"

#define AS_HANDLER(name, ...) HANDLER_##name,
#define AS_SPECIALISED_HANDLER(name) HANDLER_##name,
#define AS_LINKED_HANDLER(opcode, link) HANDLER_##opcode##_##link,
#define AS_FUSED_HANDLER(first, second) HANDLER_##first##_THEN_##second,

typedef enum {
    OPCODES(AS_HANDLER) SPECIALISED_HANDLERS(AS_SPECIALISED_HANDLER) LINKED_FORMS(AS_LINKED_HANDLER)
        FUSIONS(AS_FUSED_HANDLER) HANDLER_COUNT
} Handler;

_Static_assert(HANDLER_COUNT <= 1 << HANDLER_BITS && OPCODE_COUNT <= 1 << (16 - HANDLER_BITS),
               "a handler and an opcode share two bytes");
