/* run.h: the quickest way for a host to call a script function. */
#pragma once
#include "vm/run/stack.h"

enum { FEW_ARGUMENTS = 4 };

/* The code of the frame at which a run ends. */
extern const Word halt_code;

/* Runs the frame above `host`, which is the current one, from `code`. False if an error ends it,
 * which it does not raise. */
bool run_host_call(Vm *vm, Frame *host, Value *base, Word *code);

/* Whether the host's frame ends in a closure and just the `count` arguments that it declares, and
 * calling it needs no more room and passes no limit. The host must be one that never pauses. */
ALWAYS_INLINE bool run_can_call_in_place(const Vm *vm, uint32_t count) {
    const Value *call = vm->stack.frame->base + (vm->stack.frame->size - count - 1);
    if (!OPTIMIZING(vm) || UNLIKELY(!is_closure(*call))) return false;
    const Prototype *prototype = as_closure(*call)->prototype;
    return LIKELY(prototype->entry == count && count <= FEW_ARGUMENTS &&
                  call_has_room(vm, vm->stack.frame, call, prototype) &&
                  vm->stack.host_depth < MAX_HOST_DEPTH);
}

/* Makes that call, which takes the arguments and leaves its result in place of the closure. The
 * host's own frame is the one that halts. False for an error, as above. */
ALWAYS_INLINE bool run_call_in_place(Vm *vm, uint32_t count) {
    Frame *frame = vm->stack.frame;
    const uint32_t slot = frame->size - count - 1;
    Value *call = frame->base + slot;
    Word *code = as_closure(*call)->prototype->start;
    call_enter(vm, frame, call)->pc = code;
    frame->pc = (Word *)&halt_code;
    frame->result = (int32_t)(slot * sizeof(Value));
    frame->size = slot + 1;
    /* The receiver pushes the arguments along. Unrolled, since a compiler would call memmove. */
    if (count > 3) call[5] = call[4];
    if (count > 2) call[4] = call[3];
    if (count > 1) call[3] = call[2];
    if (count > 0) call[2] = call[1];
    call[1] = UNSET;
    return run_host_call(vm, frame, call + 1, code);
}

/* Unwinds to the task that catches the current error. False if it comes to one that halts first. */
bool run_unwind_to_catch(Vm *vm);
