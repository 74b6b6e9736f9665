/* stack.h: the value stack and the frames that divide it.
 *
 * A called function's frame overlaps its caller's, so arguments are never copied. A task's frame
 * lies above its caller's and starts with two more slots: the result that it awaits, and what it
 * catches. */
#pragma once
#include "vm/run/call.h"
#include "vm/tier.h"

enum { TASK_RESULT = -2, TASK_CATCH = -1 };

#define CATCHES_NOTHING NIL
#define CATCHES_ORDINARY FALSE_VALUE
#define CATCHES_EVERYTHING TRUE_VALUE

ALWAYS_INLINE Value *frame_top(const Frame *frame) {
    return frame->base +
           (frame_is_script(frame) ? frame_prototype(frame)->frame_size : frame->size);
}

ALWAYS_INLINE Value *frame_register(const Frame *frame, int32_t offset) {
    return (Value *)((char *)frame->base + offset);
}

/* An operand of the running instruction, where `base` is in scope. */
#define REGISTER(offset) (*(Value *)((char *)base + (offset)))

/* Sends the result that the current script frame awaits to the register that nothing reads. */
ALWAYS_INLINE void discard_result(Vm *vm) {
    vm->stack.frame->result =
        (int32_t)((frame_prototype(vm->stack.frame)->frame_size - 1) * sizeof(Value));
}

/* How many script frames there are. */
ALWAYS_INLINE uint32_t stack_call_depth(const Vm *vm) {
    tier_show_frames(vm);
    return (uint32_t)(vm->stack.frame - vm->stack.frames) + 1 - vm->stack.task_count;
}

void stack_open(Vm *vm);
void stack_close(Vm *vm);

/* Makes room for one more frame, with `count` slots from `start`, and gives where that is now. */
Value *stack_make_room(Vm *vm, Value *start, size_t count);

/* Makes room for so many values from the current frame's base, and frames after it, if it can. */
void stack_try_reserve(Vm *vm, size_t values, uint32_t frames);

ALWAYS_INLINE void stack_update_frame_limit(Vm *vm) {
    const uint32_t allowed = vm->stack.depth_limit + vm->stack.task_count;
    const uint32_t count = allowed < vm->stack.frame_capacity ? allowed : vm->stack.frame_capacity;
    vm->stack.frame_limit = vm->stack.frames + count - 1;
}

/* The parts of task_begin and task_end, for the calls between a host and a script. They leave the
 * slots alone. The first makes room for a task and gives where its slots will be. */
ALWAYS_INLINE Value *stack_task_room(Vm *vm, uint32_t slot_count) {
    tier_show_frames(vm);
    Value *start = frame_top(vm->stack.frame);
    const size_t count = (size_t)slot_count - TASK_RESULT;
    if (UNLIKELY(vm->stack.frame >= vm->stack.frame_limit ||
                 count > (size_t)(vm->stack.value_limit - start)))
        start = stack_make_room(vm, start, count);
    return start - TASK_RESULT;
}

extern const Word resume_code;

ALWAYS_INLINE void stack_push_task(Vm *vm, Frame *frame, Value *base, Stage stage,
                                   uint32_t slot_count) {
    vm->stack.frame = frame;
    vm->stack.task_count++;
    stack_update_frame_limit(vm);
    *frame = (Frame){(Word *)&resume_code, base, TASK_RESULT * (int32_t)sizeof(Value), slot_count,
                     stage};
    base[TASK_RESULT] = UNSET;
    base[TASK_CATCH] = CATCHES_NOTHING;
}

ALWAYS_INLINE void stack_pop_task(Vm *vm) {
    ASSERT(vm->stack.frame > vm->stack.frames && vm->stack.task_count > 1);
    vm->stack.frame--;
    vm->stack.task_count--;
    stack_update_frame_limit(vm);
}

/* Pops frames until `frame` is the current one. */
void stack_unwind(Vm *vm, const Frame *frame);

/* For one of the thousands that may be set aside: see spare_stacks.h. */
void stack_fit_tightly(Vm *vm);

/* For the collector. */
void stack_free_retired(Vm *vm);
void stack_fit(Vm *vm);
/* Clears registers that will not be read again. To find those that may be variables, it searches
 * up to `patience` instructions, from the innermost frame outwards. */
void stack_clear_leftovers(Vm *vm, uint32_t patience);
