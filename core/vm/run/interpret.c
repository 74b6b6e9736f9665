/* interpret.c: the run loop, which only dispatches. What each handler does is in fast_paths/.
 *
 * The handlers come from the tables, so an opcode without a fast path does not compile. Each
 * ends in its own indirect jump. Wasm has none of those, and has interpret_wasm.c instead. */
#include "vm/run/interpret.h"

#if !IS_WASM

#include "vm/run/fast_paths/combined.h"
#include "vm/run/fast_paths/observed.h"

#define CASE(name) handle_##name:
#define NEXT() goto *handlers[at.pc->handler]

#define AS_DETOUR_CASE(name) \
    case TO_##name: goto detour_##name;

/* Each outcome has a dispatch of its own, whose targets are then easier to predict. */
#define OBEY(outcome)                                    \
    switch (outcome) {                                   \
    case GOES_ON: NEXT();                                \
    case JUMPS: NEXT();                                  \
    case STOPS: return;                                  \
    case RUNS_PLAIN: goto plain; DETOURS(AS_DETOUR_CASE) \
    }

/* An inlined fast path leaves only a jump of that switch. Fast paths that are not inlined, as in
 * the builds for coverage and sanitizers, share one copy of it. */
#ifdef STEEP_COLD
#define RUN(name)                    \
    outcome = fast_path_##name(&at); \
    goto obey;
#else
#define RUN(name) OBEY(fast_path_##name(&at))
#endif

#define SINGLE(name)                \
    CASE(name) at.link = LINK_NONE; \
    RUN(name)
#define OPCODE(name, ...) SINGLE(name)
#define LINKED(opcode, link) SINGLE(opcode##_##link)
#define FUSED(first, second) SINGLE(first##_THEN_##second)
#define DETOUR(name)                     \
    detour_##name : at.link = LINK_NONE; \
    drop_carry(&at);                     \
    RUN(name)

#define LABEL(name) &&handle_##name,
#define OPCODE_LABEL(name, ...) LABEL(name)
#define LINKED_LABEL(opcode, link) LABEL(opcode##_##link)
#define FUSED_LABEL(first, second) LABEL(first##_THEN_##second)

// clang-format off
// NOLINTNEXTLINE(readability-function-size): it is generated from the tables.
void interpret_at(Vm *vm, Frame *frame, Value *base, Word *pc) {
    Cursor at = {vm, frame, base, pc, NAN};
#ifdef STEEP_COLD
    Outcome outcome;
#endif

    static const void *const handlers[] = {
        OPCODES(OPCODE_LABEL) SPECIALISED_HANDLERS(LABEL) LINKED_FORMS(LINKED_LABEL)
        FUSIONS(FUSED_LABEL)
    };
    NEXT();
plain:
    drop_carry(&at);
    goto *handlers[at.pc->plain];

    // NOLINTBEGIN(bugprone-branch-clone): OBEY repeats its dispatch on purpose.
    OPCODES(OPCODE) SPECIALISED_HANDLERS(SINGLE) LINKED_FORMS(LINKED) FUSIONS(FUSED)

    DETOUR(OPERATE_SLOWLY) DETOUR(LARGE_RESULT) DETOUR(OTHER_EQUALITY) DETOUR(WALK_SLOWLY)
    DETOUR(OTHER_INDEX) DETOUR(OTHER_STORE) DETOUR(OTHER_FIELD) DETOUR(OTHER_FIELD_STORE)
    DETOUR(OTHER_METHOD) DETOUR(NATIVE_METHOD) DETOUR(CALL_RESULT) DETOUR(OTHER_CALLEE)
    DETOUR(REMEMBER) DETOUR(SLOW_PATH) DETOUR(FINISH) DETOUR(OUT_OF_BUDGET)
#ifdef STEEP_COLD
obey:
    OBEY(outcome)
#endif
    // NOLINTEND(bugprone-branch-clone)
}
// clang-format on

#endif
