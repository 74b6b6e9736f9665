/* run.h: the quickest way for a host to call a script function. */
#pragma once
#include "vm/stack.h"

/* The code of the frame at which a run ends. */
extern const Word halt_code;

/* Runs the frames above the nearest one that halts, after `start` unless that is NULL. False if an
 * error ends them, which it does not raise. */
bool run_frames(Vm *vm, Value (*start)(Vm *vm, void *context), void *context);

/* Whether the host's frame ends in a closure and just the `count` arguments that it declares, and
 * calling it needs no more room and passes no limit. */
ALWAYS_INLINE bool run_can_call_in_place(const Vm *vm, uint32_t count) {
    const Value *call = vm->frame->base + vm->frame->size - count - 1;
    if (!OPTIMIZING(vm) || UNLIKELY(!is_closure(*call))) return false;
    const Prototype *prototype = as_closure(*call)->prototype;
    return LIKELY(prototype->entry == count && count < ENTRY_METHOD &&
                  vm->frame < vm->frame_limit && call + prototype->frame_size < vm->stack_limit &&
                  vm->budget > 0 && vm->host_depth < MAX_HOST_DEPTH && !vm->may_pause);
}

/* Makes that call, which takes the arguments and leaves its result in place of the closure. The
 * host's own frame is the one that halts. False for an error, as above. */
ALWAYS_INLINE bool run_call_in_place(Vm *vm, uint32_t count) {
    Frame *frame = vm->frame;
    const uint32_t slot = frame->size - count - 1;
    Value *call = frame->base + slot;
    Word *code = as_closure(*call)->prototype->code;
    vm->budget--;
    vm->frame = frame + 1;
    frame->pc = (Word *)&halt_code;
    frame->result = (int32_t)(slot * sizeof(Value));
    frame->size = slot + 1;
    frame[1].pc = code;
    frame[1].base = call + 1;
    Value moved = UNSET; /* The receiver, which pushes the arguments along. */
    for (Value *place = call + 1; place <= call + count + 1; place++) {
        const Value next = *place;
        *place = moved;
        moved = next;
    }
    const bool succeeded = run_frames(vm, NULL, NULL);
    vm->frame->pc = (Word *)&resume_code;
    return succeeded;
}
