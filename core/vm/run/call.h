/* call.h: calling script code from C without recursing on the C stack.
 *
 * A built-in never waits for a script. It pushes frames and returns PENDING, and the run loop
 * takes over. To hand over entirely, it ends with
 *
 *     return vm_tail_call(vm, function, receiver, arguments, count);
 *
 * To get the result back it becomes a *task*: a frame with slots, which the collector sees, and a
 * stage function. Each stage ends either with vm_tail_call or with the built-in's result.
 *
 *     static Value twice_stage(Vm *vm, Value *slots, Value result) {
 *         if (slots[1] == TRUE_VALUE) return result;
 *         if (result != UNSET) slots[1] = TRUE_VALUE;
 *         return vm_tail_call(vm, slots[0], UNSET, NULL, 0);
 *     }
 *     static Value twice(Vm *vm, Value self, Args args) {
 *         task_begin(vm, twice_stage, 2)[0] = args.at[0];
 *         return PENDING;                 // The first stage gets UNSET as its result.
 *     }
 *
 * The hooks of a Language follow the same rules. A checkpoint may pass between two stages, so an
 * object kept in a slot needs heap_changed like any old one. Pushing a frame may move the stack:
 * `args` and `slots` can still be read until the function returns, but no longer written. */
#pragma once
#include "vm/bytecode/opcodes.h"
#include "vm/object/function.h"

/* How deep a host and scripts may call each other in turn. Each such call nests on the C stack. */
enum { MAX_HOST_DEPTH = 1100 };

/* Pushes a task with `slot_count` slots, all NIL, and gives them. The caller must return PENDING,
 * or what vm_tail_call or task_await gives. */
Value *task_begin(Vm *vm, Stage stage, uint32_t slot_count);

/* Has errors that scripts may catch resume the current task, with UNSET as the result and the
 * error in `vm->error`. It holds for one error. With `even_fatal` the stage must rethrow. */
void task_catch(Vm *vm, bool even_fatal);

/* Calls anything callable, and always gives PENDING. `receiver` is UNSET unless `callee` is a
 * method. In a task, the next stage gets the result; to go on elsewhere, first set
 * `vm->stack.frame->stage`. */
Value vm_tail_call(Vm *vm, Value callee, Value receiver, const Value *arguments, uint32_t count);

/* Every call of a closure ends in call_push. `call` is where it is laid out: the closure, then the
 * receiver, which becomes register 0, then the arguments. `caller` is the current frame. The new
 * frame's `pc` is left unset, since the run loop keeps that in a machine register. */
ALWAYS_INLINE Frame *call_push(Vm *vm, Frame *caller, Value *call) {
    ASSERT(caller == vm->stack.frame && caller + 1 < vm->stack.frames + vm->stack.frame_capacity);
    vm->stack.frame = caller + 1;
    caller[1].base = call + 1;
    return caller + 1;
}

/* Whether a call needs no more stack and passes no limit, so that call_enter can make it. Otherwise
 * it goes the general way, through call.c. */
ALWAYS_INLINE bool call_has_room(const Vm *vm, const Frame *caller, const Value *call,
                                 const Prototype *callee) {
    return LIKELY(caller < vm->stack.frame_limit &&
                  call + callee->frame_size < vm->stack.value_limit && vm->budget.left > 0);
}

/* Takes the call's step from the budget, and pushes its frame. */
ALWAYS_INLINE Frame *call_enter(Vm *vm, Frame *caller, Value *call) {
    vm->budget.left--;
    return call_push(vm, caller, call);
}

/* Makes the commonest kind of call at `call`: that of a closure, with up to three arguments that
 * are just what it takes. False, with nothing done, for any other. */
ALWAYS_INLINE bool call_plainly(Vm *vm, Value *call, Value callee, Value receiver,
                                const Value *arguments, uint32_t count) {
    if (UNLIKELY(!is_closure(callee) || count > 3)) return false;
    Frame *frame = vm->stack.frame;
    const Prototype *prototype = as_closure(callee)->prototype;
    if (UNLIKELY((prototype->entry & ~(uint32_t)ENTRY_METHOD) != count ||
                 !call_has_room(vm, frame, call, prototype)))
        return false;
    call[0] = callee;
    call[1] = receiver;
    /* Unrolled, since a compiler would call memcpy. */
    if (count > 0) call[2] = arguments[0];
    if (count > 1) call[3] = arguments[1];
    if (count > 2) call[4] = arguments[2];
    call_enter(vm, frame, call)->pc = prototype->start;
    return true;
}

/* As vm_tail_call, for the callback of a list method. One that `drops_extra_arguments` may also
 * declare more parameters than it is given. */
Value task_call_back_slowly(Vm *vm, Value callee, const Value *arguments, uint32_t count);

ALWAYS_INLINE Value task_call_back(Vm *vm, Value callee, const Value *arguments, uint32_t count) {
    Value *call = vm->stack.frame->base + vm->stack.frame->size;
    return call_plainly(vm, call, callee, UNSET, arguments, count)
               ? PENDING
               : task_call_back_slowly(vm, callee, arguments, count);
}

/* Gives the next stage the outcome of a function that may or may not have pushed frames, as in
 * `return task_await(vm, vm_get_member(vm, object, name))`. Always gives PENDING. */
Value task_await(Vm *vm, Value outcome);

/* A last stage: ends the task with the result that it gets. */
Value task_give_result(Vm *vm, Value *slots, Value result);

/* Makes a call that is laid out at the top of the current frame. Gives its result, or PENDING. */
Value call_in_place(Vm *vm, Value *call, uint32_t count);
/* Makes an instance and runs its initializers and constructor. May give PENDING. */
Value vm_construct(Vm *vm, Value class, const Value *arguments, uint32_t count);

/* Its task, which runs each initializer, then the constructor, and then gives the instance. The
 * progress is a plain count of the calls that have returned. */
enum { NEW_CLASS, NEW_INSTANCE, NEW_PROGRESS, NEW_ARGUMENTS };
Value vm_construct_stage(Vm *vm, Value *slots, Value result);
/* The stage of a task whose slots are a receiver, arguments and a closure. The task gives way to
 * that call. See fast_paths/construction.h. */
Value vm_start_waiting_call(Vm *vm, Value *slots, Value result);

/* The innermost script frame, or NULL. */
const Frame *vm_script_frame(const Vm *vm);
ALWAYS_INLINE bool frame_is_script(const Frame *frame) { return is_closure(frame->base[-1]); }
ALWAYS_INLINE Prototype *frame_prototype(const Frame *frame) {
    ASSERT(frame_is_script(frame));
    return as_closure(frame->base[-1])->prototype;
}
/* A script frame's place in its code, even while the optimiser has put a word of its own there. */
const Word *frame_pc(const Frame *frame);
/* What a script frame is in the middle of. */
const Location *frame_location(const Frame *frame);

/* For hosts. The first frame is a task with no stage, and a host function may push another, to
 * hold values: they are `base[0]` up to `size`, which the host changes as it likes after making
 * room with vm_reserve_slots. */
void vm_reserve_slots(Vm *vm, uint32_t extra);
void task_end(Vm *vm);

/* Calls `start`, which may give PENDING, and runs until there is a result. This is the one place
 * where the C stack nests. It raises whatever the script does not catch, and is a checkpoint.
 * With `may_pause`, the run gives PENDING when the steady clock passes
 * `vm->budget.pause_at` or a host function calls vm_pause. */
Value vm_run(Vm *vm, Value (*start)(Vm *vm, void *context), void *context, bool may_pause);
/* vm_run for a plain call. */
Value vm_call(Vm *vm, Value callee, Value receiver, const Value *arguments, uint32_t count);

/* Whether the innermost run may pause. */
bool vm_can_pause(const Vm *vm);
/* Pauses the run until the host has this built-in's result. Gives PENDING. */
Value vm_pause(Vm *vm);
/* Goes on with a paused run, on the terms of vm_run. Unless it is NULL, `answer` runs first,
 * inside the run: it gives the result that vm_pause waits for, or raises. */
Value vm_continue(Vm *vm, Value (*answer)(Vm *vm, void *context), void *context);
