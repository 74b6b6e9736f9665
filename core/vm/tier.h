/* tier.h: what the rest of the VM must tell an optimiser, and may ask of it.
 *
 * The optimiser is a later layer (core/optimize), and is reached only through its TierHooks. Where
 * HAS_OPTIMIZER is 0, everything here folds away.
 *
 * Optimised code pushes no frames. While it calls a built-in they are *hidden*, and the stack's
 * frames are out of date. So whatever reads or pushes frames must call tier_show_frames first, as
 * task_begin, vm_tail_call, vm_script_frame, vm_protect and raising an error all do. */
#pragma once
#include "vm/bytecode/feedback.h"
#include "vm/object/function.h"

struct TierHooks {
    Code unoptimized; /* What optimised code calls for a function that has no code of its own. */
    /* Comes before each watched instruction, and before each call of a function that starts at
     * `entry_code`. True if it has moved the frames on, and false to run the instruction. */
    bool (*watch)(Vm *vm, Word *pc);
    /* The rest are called only once there is an Optimizer. */
    /* As `watch`, for the current task, a Walk that is about to call back. The stack may move.
     * `variant` is not 0, and tells apart the walks that need different code. */
    bool (*enter_walk)(Vm *vm, Prototype *callback, uint32_t variant);
    void (*show_frames)(Vm *vm);
    void (*mark)(Vm *vm);
    /* After a caught error, for the optimised code that was entered since `innermost` was that. */
    void (*unwind)(Vm *vm, Value *innermost);
    /* Has all optimised code hand its frames to the run loop before any of those goes on. */
    void (*leave_all)(Vm *vm);
    /* Drops what relies on a Class's members or on a Global's value or, given NULL, on anything. */
    void (*forget)(Vm *vm, const Object *changed);
    /* After a full collection has marked. With `releases_all` it frees whatever it can. */
    void (*prune)(Vm *vm, bool releases_all);
};

/* A loop that has been optimised by itself is entered only with this many steps in the budget. */
enum { REENTRY_CREDIT = 2048 };

extern const Word entry_code;

ALWAYS_INLINE bool tier_is_running(const Vm *vm) { return HAS_OPTIMIZER && vm->tier.innermost; }
ALWAYS_INLINE bool tier_has_begun(const Vm *vm) { return HAS_OPTIMIZER && vm->tier.optimizer; }

ALWAYS_INLINE void tier_show_frames(const Vm *vm) {
    if (HAS_OPTIMIZER && UNLIKELY(vm->tier.is_hidden)) vm->tier.hooks->show_frames((Vm *)vm);
}

ALWAYS_INLINE void tier_forget(Vm *vm, const void *changed) {
    if (tier_has_begun(vm)) vm->tier.hooks->forget(vm, changed);
}

/* Whether the optimiser may take `bytes` more. It must never be what brings a run to its limit. */
static inline bool tier_has_memory(const Vm *vm, size_t bytes) {
    return vm->heap.total + bytes < vm->heap.limit - vm->heap.limit / 8;
}

/* From this length on, block evaluation of a list beats a loop in optimised code. */
enum { LONG_LIST = 256 };

/* Whether the optimiser has yet to see enough calls of this to inline it. */
static inline bool tier_wants_feedback(const Vm *vm, Value callee) {
    enum { ENOUGH_CALLS = 100 };
    if (!tier_has_begun(vm) || !is_closure(callee)) return false;
    const Prototype *prototype = as_closure(callee)->prototype;
    return prototype->start == &entry_code &&
           (!prototype->profile || prototype->profile->feedback[0].count < ENOUGH_CALLS);
}

/* Has the hook see every instruction between two offsets, or none. Unwatching a whole function
 * also stops it seeing the calls. */
void tier_watch(Prototype *prototype, uint32_t start, uint32_t end);
void tier_unwatch(Prototype *prototype, uint32_t start, uint32_t end);
