/* interpret.c: the run loop, which only dispatches. What each handler does is in fast_paths/.
 *
 * The handlers come from the tables, so an opcode without a fast path does not compile. Natively
 * each ends in its own indirect jump. In wasm, which has none, they share a switch. */
#include "vm/run/interpret.h"

#include "vm/run/fast_paths/invokes.h"
#include "vm/run/fast_paths/jumps.h"
#include "vm/run/fast_paths/observed.h"
#include "vm/run/fast_paths/operators.h"

#if IS_WASM
#define CASE(name) case HANDLER_##name:
#define NEXT() goto next
#define NEXT_PLAIN() goto plain
#else
#define CASE(name) handle_##name:
#define NEXT() goto *handlers[at.pc->handler]
#define NEXT_PLAIN() goto *handlers[at.pc->plain]
#endif

#define AS_DETOUR_CASE(name) \
    case TO_##name: goto detour_##name;

/* Carries on below only if the next instruction is the one that follows. */
#define OBEY(outcome)                                      \
    switch (outcome) {                                     \
    case GOES_ON: break;                                   \
    case JUMPS: NEXT();                                    \
    case STOPS: return;                                    \
    case RUNS_PLAIN: NEXT_PLAIN(); DETOURS(AS_DETOUR_CASE) \
    }

/* An inlined fast path leaves only a jump of that switch. Fast paths that are not inlined, as in
 * the builds for coverage and sanitizers, share one copy of it. */
#ifdef STEEP_COLD
#define RUN(name) \
    if ((outcome = fast_path_##name(&at)) != GOES_ON) goto obey;
#define RUN_LAST(name)               \
    outcome = fast_path_##name(&at); \
    goto obey;
#else
#define RUN(name) OBEY(fast_path_##name(&at))
#define RUN_LAST(name) RUN(name) NEXT();
#endif

#define SINGLE(name) CASE(name) RUN_LAST(name)
#define OPCODE(name, ...) SINGLE(name)
#define PAIR(first, second) CASE(first##_THEN_##second) RUN(first) RUN_LAST(second)
#define TRIPLE(first, second, third) \
    CASE(first##_THEN_##second##_THEN_##third) RUN(first) RUN(second) RUN_LAST(third)
#define DETOUR(name) detour_##name : RUN_LAST(name)

#define LABEL(name) &&handle_##name,
#define OPCODE_LABEL(name, ...) LABEL(name)
#define PAIR_LABEL(first, second) LABEL(first##_THEN_##second)
#define TRIPLE_LABEL(first, second, third) LABEL(first##_THEN_##second##_THEN_##third)

// clang-format off
// NOLINTNEXTLINE(readability-function-size): it is generated from the tables.
void interpret_at(Vm *vm, Frame *frame, Value *base, Word *pc) {
    Cursor at = {vm, frame, base, pc};
#ifdef STEEP_COLD
    Outcome outcome;
#endif

#if IS_WASM
    Handler handler;
    goto next;
plain:
    handler = at.pc->plain;
    goto dispatch;
next:
    handler = at.pc->handler;
dispatch:
    switch (handler) {
    default: __builtin_unreachable();
#else
    static const void *const handlers[] = {
        OPCODES(OPCODE_LABEL) SPECIALISED_HANDLERS(LABEL)
        FUSED_TRIPLES(TRIPLE_LABEL) FUSED_PAIRS(PAIR_LABEL)
    };
    NEXT();
    {
#endif
        OPCODES(OPCODE)
        SPECIALISED_HANDLERS(SINGLE)
        FUSED_TRIPLES(TRIPLE)
        FUSED_PAIRS(PAIR)
    }

    DETOUR(OPERATE_SLOWLY) DETOUR(WALK_SLOWLY) DETOUR(OTHER_INDEX) DETOUR(OTHER_STORE)
    DETOUR(OTHER_FIELD) DETOUR(OTHER_FIELD_STORE)
    DETOUR(OTHER_METHOD) DETOUR(NATIVE_METHOD) DETOUR(CALL_RESULT) DETOUR(OTHER_CALLEE)
    DETOUR(SLOW_PATH) DETOUR(FINISH) DETOUR(OUT_OF_BUDGET)
#ifdef STEEP_COLD
obey:
    OBEY(outcome) NEXT();
#endif
}
// clang-format on
