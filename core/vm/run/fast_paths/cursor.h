/* cursor.h: what the fast paths of the run loop share.
 *
 * A fast path is the common case of one handler. It is a function of the cursor, and says by its
 * outcome what the loop should do next. Fast paths are all inlined, so the cursor lives in machine
 * registers and each outcome becomes a plain jump. A fused handler is several fast paths in a row,
 * so an instruction is written once however many fusions it is part of.
 *
 * A fast path that is part of fusions calls no function, and leaves that to a detour. Values that
 * live across calls in so many places would crowd the cursor out of its registers.
 *
 * Anything that may raise or allocate needs `pc` saved in the frame first, and anything that may
 * push a frame must end in TO_FINISH, which reads the cursor again. */
#pragma once
#include "vm/bytecode/handlers.h"
#include "vm/run/combine.h"
#include "vm/run/shortcuts.h"
#include "vm/run/slow.h"
#include "vm/run/stack.h"

typedef struct Cursor {
    Vm *vm;
    Frame *frame;
    Value *base;
    Word *pc;
    double carry;   /* See links.h. */
    CarryLink link; /* Of the form that is running. It is a constant wherever this is inlined. */
    Value result;   /* What a detour works on, if it is not in a register. */
    SlowPath slow_path; /* For TO_SLOW_PATH. */
} Cursor;

/* The less common cases, which are fast paths too. There is one copy of each. */
#define DETOURS(X)                                                                \
    X(OPERATE_SLOWLY)    /* An operator on anything but ordinary numbers. */      \
    X(LARGE_RESULT)      /* Or one that is NaN, from + - or *. */                 \
    X(OTHER_EQUALITY)    /* Values that a glance does not tell apart. */          \
    X(WALK_SLOWLY)       /* A for-in over anything but a list. */                 \
    X(OTHER_INDEX)       /* Anything but an item of a list. */                    \
    X(OTHER_STORE)       /* The same, for a store. */                             \
    X(OTHER_FIELD)       /* A shape that is not the cached one. */                \
    X(OTHER_FIELD_STORE) /* The same, for a store. */                             \
    X(OTHER_METHOD)      /* The same, for a method. */                            \
    X(NATIVE_METHOD)     /* Calls the cached built-in. */                         \
    X(CALL_RESULT)       /* Calls what a member held. */                          \
    X(OTHER_CALLEE)      /* Anything but a closure that fits. */                  \
    X(REMEMBER)          /* Tells the collector of a store that has been made. */ \
    X(SLOW_PATH)         /* See slow.h. */                                        \
    X(FINISH)            /* Stores a result and reads the cursor again. */        \
    X(OUT_OF_BUDGET)

#define AS_OUTCOME(name) TO_##name,

typedef enum {
    GOES_ON,    /* `pc` is at the instruction that follows, or where a JUMP leads. */
    JUMPS,      /* `pc` is at some other. */
    STOPS,      /* The run loop returns. The frames say where to go on. */
    RUNS_PLAIN, /* The same instruction, by its opcode's own handler. */
    DETOURS(AS_OUTCOME)
} Outcome;

/* Without optimisation, inlining would give the run loop a vast stack frame. */
#ifdef __OPTIMIZE__
#define FAST_PATH ALWAYS_INLINE Outcome
#else
#define FAST_PATH static inline Outcome
#endif

/* The current instruction's registers, where the cursor is `at`. */
#define OPERAND(offset) (*(Value *)((char *)at->base + (offset)))
#define RA OPERAND(at->pc->a)
#define RB OPERAND(at->pc->b)
#define RC OPERAND(at->pc->c)
/* The same read as doubles, which are NaN unless they hold numbers. */
#define NUMBER(offset) (*(double *)((char *)at->base + (offset)))
#define NA (takes_carry(at, LINK_FROM_A) ? at->carry : NUMBER(at->pc->a))
#define NB (takes_carry(at, LINK_FROM_B) ? at->carry : NUMBER(at->pc->b))
#define NC (takes_carry(at, LINK_FROM_C) ? at->carry : NUMBER(at->pc->c))

ALWAYS_INLINE bool takes_carry(const Cursor *at, CarryLink link) {
    return (at->link & ~LINK_CARRIED) == link;
}

/* Follows any call into C, so that the carry need not be saved across it. */
ALWAYS_INLINE void drop_carry(Cursor *at) { at->carry = NAN; }

/* The value that an instruction stores or returns, which is operand a. */
ALWAYS_INLINE Value stored_value(const Cursor *at) {
    if (!takes_carry(at, LINK_FROM_A)) return RA;
    if (!is_number(number_value(at->carry))) __builtin_unreachable(); /* See combined.h. */
    return number_value(at->carry);
}

FAST_PATH advance(Cursor *at, uint32_t words) {
    at->pc += words;
    return GOES_ON;
}

/* Ends an instruction that has stored `value` in `object`, as heap_stored would. */
FAST_PATH advance_after_store(Cursor *at, const Object *object, Value value, uint32_t words) {
    advance(at, words);
    if (LIKELY(!(object->flags & OBJECT_WATCHED) || !is_object(value))) return GOES_ON;
    at->result = (uintptr_t)object;
    return TO_REMEMBER;
}

FAST_PATH fast_path_REMEMBER(Cursor *at) {
    heap_remember(at->vm, as_address(at->result));
    drop_carry(at);
    return JUMPS;
}

FAST_PATH go_to(Cursor *at, Word *target) {
    at->pc = target;
    return JUMPS;
}

FAST_PATH jump(Cursor *at) { return go_to(at, at->pc[1].target); }

/* `result` is the register that the slow path's result goes to. */
FAST_PATH slowly(Cursor *at, SlowPath path, uint32_t result) {
    at->frame->result = (int32_t)result;
    at->slow_path = path;
    return TO_SLOW_PATH;
}

FAST_PATH execute_slowly(Cursor *at) { return slowly(at, slow_execute, at->pc->a); }

/* Before calling something whose result, or PENDING, goes to `finish`. */
ALWAYS_INLINE void await_in(Cursor *at, uint32_t words, uint32_t result) {
    at->frame->pc = at->pc + words;
    at->frame->result = (int32_t)result;
}

/* The same, for what is written in C. */
ALWAYS_INLINE void call_out(Cursor *at, uint32_t words, uint32_t result) {
    await_in(at, words, result);
    heap_begin_operation(at->vm);
}

FAST_PATH finish(Cursor *at, Value result) {
    drop_carry(at);
    at->result = result;
    return TO_FINISH;
}

FAST_PATH finish_slow_path(Cursor *at, Value result) {
    if (!IS_WASM && at->vm->stack.frame != at->frame) combine_unlink_after(at->pc);
    return finish(at, result);
}

/* After a call into C: whether the cursor still holds, and the run loop may go on. */
ALWAYS_INLINE bool is_undisturbed(const Cursor *at) {
    const Vm *vm = at->vm;
    return LIKELY(vm->stack.frame == at->frame && at->frame->base == at->base &&
                  !vm->wants_checkpoint);
}

/* `finish`, for what seldom pushes a frame. The next instruction need not wait for the frame to be
 * read. */
FAST_PATH finish_in(Cursor *at, Value *place, uint32_t words, Value result) {
    if (IS_WASM || UNLIKELY(result == PENDING) || !is_undisturbed(at)) return finish(at, result);
    *place = result;
    at->carry = as_number(result);
    return advance(at, words);
}

/* `slowly`, for a slow path that is common and seldom pushes a frame: it is called from here, and
 * its result goes to operand a unless it chooses otherwise. */
FAST_PATH slowly_in_place(Cursor *at, SlowPath path, uint32_t words) {
    call_out(at, words, at->pc->a);
    const Value result = path(at->vm, at->pc, at->base);
    if (!is_undisturbed(at)) return finish_slow_path(at, result);
    if (result != PENDING) OPERAND(at->frame->result) = result;
    drop_carry(at);
    return advance(at, words);
}

/* Ends an instruction that has saved `pc` and allocated. */
FAST_PATH advance_or_stop(Cursor *at, uint32_t words) {
    drop_carry(at);
    return UNLIKELY(at->vm->wants_checkpoint) ? STOPS : advance(at, words);
}

ALWAYS_INLINE bool is_out_of_budget(Cursor *at) { return UNLIKELY(--at->vm->budget.left < 0); }

FAST_PATH fast_path_SLOW_PATH(Cursor *at) {
    at->frame->pc = at->pc + opcode_length(at->pc->plain);
    heap_begin_operation(at->vm);
    return finish_slow_path(at, at->slow_path(at->vm, at->pc, at->base));
}

FAST_PATH fast_path_FINISH(Cursor *at) {
    at->frame = at->vm->stack.frame;
    at->base = at->frame->base;
    if (at->result != PENDING) OPERAND(at->frame->result) = at->result;
    return UNLIKELY(at->vm->wants_checkpoint) ? STOPS : go_to(at, at->frame->pc);
}

/* The instruction has done nothing yet. It will run again, and take its step again. */
FAST_PATH fast_path_OUT_OF_BUDGET(Cursor *at) {
    at->frame->pc = at->pc + 1;
    vm_check_limits(at->vm);
    at->vm->budget.left++;
    at->frame->pc = at->pc;
    return STOPS;
}
