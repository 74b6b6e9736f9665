/* calls.h: the fast paths that make functions, call them and return. */
#pragma once
#include "vm/run/fast_paths/cursor.h"
#include "vm/tier.h"

FAST_PATH fast_path_CLOSURE(Cursor *at) {
    at->frame->pc = at->pc + 2;
    Prototype *prototype = at->pc[1].prototype;
    Closure *closure = closure_new(at->vm, prototype);
    RA = closure_value(closure); /* First, since it may capture itself. */
    const Value *outer = as_closure(at->base[-1])->captures;
    for (uint32_t index = 0; index < prototype->capture_count; index++) {
        const uint32_t from = prototype->captures[index];
        closure->captures[index] =
            from < CAPTURE_OUTER ? at->base[from] : outer[from - CAPTURE_OUTER];
    }
    return advance_or_stop(at, 2);
}

ALWAYS_INLINE bool has_room(const Cursor *at, const Prototype *callee) {
    return call_has_room(at->vm, at->frame, &RA, callee);
}

/* Whether `callee` is a closure that can take the arguments as they lie. */
ALWAYS_INLINE bool can_enter(const Cursor *at, Value callee, uint32_t entry_kind) {
    return LIKELY(is_closure(callee) &&
                  prototype_takes(as_closure(callee)->prototype, at->pc->b, entry_kind)) &&
           has_room(at, as_closure(callee)->prototype);
}

/* Finding where a callee starts takes up to five loads in a row, and every instruction after the
 * call would wait for them. So this gives `start` by another way, one load of where the same call
 * went last time, and only a branch that the processor predicts depends on the five. */
ALWAYS_INLINE Word *guessed_start(const Cursor *at, Word *start) {
    if (IS_WASM) return start;
    const size_t slot = (uintptr_t)at->pc / sizeof(Word) % COUNT_OF(at->vm->call_guesses);
    Word *volatile *guess = &at->vm->call_guesses[slot];
    return LIKELY(*guess == start) ? *guess : (*guess = start);
}

FAST_PATH enter(Cursor *at, Value closure, uint32_t entry_kind, uint32_t words, uint32_t result) {
    const Prototype *prototype = as_closure(closure)->prototype;
    Word *start = guessed_start(at, prototype->start);
    Value *call = &RA;
    if (UNLIKELY(prototype->entry != at->pc->b + entry_kind))
        for (uint32_t index = at->pc->b; index < prototype->parameter_count; index++)
            call[2 + index] = prototype_omitted(prototype, index);
    await_in(at, words, result);
    call[0] = closure;
    at->frame = call_enter(at->vm, at->frame, call);
    at->base = call + 1;
    return go_to(at, start);
}

FAST_PATH fast_path_CALL(Cursor *at) {
    if (!can_enter(at, RA, 0)) return TO_OTHER_CALLEE;
    return enter(at, RA, 0, 1, at->pc->c);
}

FAST_PATH fast_path_CALL_GLOBAL(Cursor *at) {
    const Value callee = *at->pc[1].global->location;
    if (can_enter(at, callee, 0)) return enter(at, callee, 0, 2, at->pc->c);
    RA = callee;
    return callee == UNSET ? slowly(at, slow_execute, at->pc->c) : TO_OTHER_CALLEE;
}

FAST_PATH fast_path_CALL_METHOD(Cursor *at) {
    if (!can_enter(at, RA, ENTRY_METHOD)) return slowly(at, slow_execute, at->pc->c);
    return enter(at, RA, ENTRY_METHOD, 1, at->pc->c);
}

FAST_PATH fast_path_CALL_SPREAD(Cursor *at) { return slowly(at, slow_execute, at->pc->c); }

/* Ends a call that was worked out here. */
FAST_PATH give_number(Cursor *at, double result, uint32_t words) {
    NUMBER(at->pc->c) = at->carry = result;
    return advance(at, words);
}

/* Calls R[a], whatever it is, with no receiver. */
FAST_PATH fast_path_OTHER_CALLEE(Cursor *at) {
    Value *call = &RA;
    const uint32_t given = at->pc->b;
    call[1] = UNSET;
    const uint32_t words = opcode_length(at->pc->plain);
    call_out(at, words, at->pc->c);
    if (type_of(call[0]) != TYPE_NATIVE) return finish(at, call_in_place(at->vm, call, given));
    const double result =
        math_quickly(as_native(call[0])->method, call + (given ? 2 : 1), call + 3, given);
    if (!isnan(result)) return give_number(at, result, words);
    return finish_in(at, &RC, words, native_call(at->vm, call, given));
}

FAST_PATH fast_path_PRIMITIVE(Cursor *at) {
    call_out(at, 2, at->pc->c);
    return finish_in(at, &RC, 2,
                     at->pc[1].method->body(at->vm, UNSET, args_of(&RA + 2, at->pc->b)));
}

FAST_PATH fast_path_RETURN(Cursor *at) {
    const Value result = stored_value(at);
    at->carry = as_number(result);
    at->vm->stack.frame = --at->frame;
    at->base = at->frame->base;
    OPERAND(at->frame->result) = result;
    return go_to(at, at->frame->pc);
}

FAST_PATH fast_path_HALT(Cursor *at) { return STOPS; }

FAST_PATH fast_path_WATCHED(Cursor *at) {
    if (!HAS_OPTIMIZER) __builtin_unreachable();
    if (at->vm->tier.hooks->watch(at->vm, at->pc)) return finish(at, PENDING);
    at->frame = at->vm->stack.frame; /* It may have moved the stack. */
    at->base = at->frame->base;
    drop_carry(at);
    return RUNS_PLAIN;
}
