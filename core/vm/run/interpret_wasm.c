/* interpret_wasm.c: the run loop in wasm, where the host compiles it while a script waits.
 *
 * V8 starts to optimise a large function almost as soon as it runs. For one with every handler in
 * it, that takes 30 ms of a processor that the script's hot code needs too. So the loop has only
 * the commonest simple handlers. Each of the others, and each detour, is a function apart, which
 * costs nothing until it is used. */
#include "vm/run/interpret.h"

#if IS_WASM

#include "vm/run/fast_paths/combined.h"
#include "vm/run/fast_paths/observed.h"

// clang-format off
#define IN_THE_LOOP(X) \
    X(MOVE) X(LOAD) X(GET_GLOBAL) X(GET_CAPTURE) X(GET_OUTER) X(GET_INDEX) X(GET_FIELD) \
    X(ADD) X(SUBTRACT) X(MULTIPLY) X(ADD_K) X(SUBTRACT_K) X(MULTIPLY_K) \
    X(JUMP) X(JUMP_LT) X(JUMP_NOT_LT) X(JUMP_NOT_LE) X(JUMP_NOT_LT_K) X(JUMP_NOT_EQ_K) \
    X(TICK) X(COUNT_LT) X(RETURN) X(WATCHED) X(MARK)
// clang-format on

/* Gives the current frame's next instruction, or NULL to stop. `given` is a detour's slow path or
 * result. */
typedef Word *Apart(Vm *vm, Value *base, Word *pc, Value given);

#define DECLARE_APART(name) static Apart run_##name;
DETOURS(DECLARE_APART)

#define AS_DETOUR_CASE(name) \
    case TO_##name: return run_##name(at->vm, at->base, at->pc, given);

/* The outcome is a constant on each path that leads here, so just one case is left. */
ALWAYS_INLINE Word *obey(const Cursor *at, Outcome outcome) {
    const Value given = outcome == TO_SLOW_PATH ? (uintptr_t)at->slow_path : at->result;
    switch (outcome) {
        DETOURS(AS_DETOUR_CASE)
    case STOPS: return NULL;
    default: return at->pc;
    }
}

#define DEFINE_APART(name, ...)                                                        \
    NEVER_INLINE static Word *run_##name(Vm *vm, Value *base, Word *pc, Value given) { \
        Cursor at = {vm, vm->stack.frame, base,                                        \
                     pc, .result = given, .slow_path = (SlowPath)(uintptr_t)given};    \
        return obey(&at, fast_path_##name(&at));                                       \
    }
OPCODES(DEFINE_APART)
SPECIALISED_HANDLERS(DEFINE_APART)
DETOURS(DEFINE_APART)

#define AS_ENTRY(name, ...) run_##name,
#define AS_NO_ENTRY(name) [HANDLER_##name] = NULL,

#pragma clang diagnostic ignored "-Winitializer-overrides"
static Apart *const handlers[] = {OPCODES(AS_ENTRY) SPECIALISED_HANDLERS(AS_ENTRY)
                                      IN_THE_LOOP(AS_NO_ENTRY) NATIVE_ONLY_HANDLERS(AS_NO_ENTRY)};

#define AS_CASE(name)                        \
    case HANDLER_##name:                     \
        outcome = fast_path_##name(&at);     \
        if (outcome <= JUMPS) goto dispatch; \
        break;

void interpret_at(Vm *vm, Frame *frame, Value *base, Word *pc) {
    Cursor at = {vm, frame, base, pc};
    Handler handler;
    Outcome outcome;
dispatch:
    handler = at.pc->handler;
choose:
    switch (handler) {
        IN_THE_LOOP(AS_CASE)
    default: at.pc = handlers[handler](vm, at.base, at.pc, 0); goto come_back;
    }
    handler = at.pc->plain;
    if (outcome == RUNS_PLAIN) goto choose;
    at.pc = obey(&at, outcome);
come_back:
    if (!at.pc) return;
    at.frame = vm->stack.frame;
    at.base = at.frame->base;
    goto dispatch;
}

#endif
