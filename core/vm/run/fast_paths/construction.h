/* construction.h: the fast paths that make an instance and run its initializers and constructor.
 *
 * In general a task makes those calls one after another: see vm_construct. Here the constructor's
 * frame is pushed where its arguments already lie, but as a task, which no trace or limit counts.
 * It waits under the initializer, and turns into the constructor when that returns. */
#pragma once
#include "vm/run/fast_paths/calls.h"

/* The instance is the result whatever its constructor returns, so it is stored beforehand. */
ALWAYS_INLINE void make_instance(Cursor *at, const Class *class) {
    at->frame->pc = at->pc + 1;
    const Map *instance = record_new(at->vm, TYPE_INSTANCE, class->root_shape, class->field_hint);
    RC = (&RA)[1] = TAGGED(TAG_INSTANCE, (uintptr_t)instance);
    drop_carry(at);
}

/* Leaves the call of `method` at `call` waiting, with the method in a slot after its arguments.
 * Gives where the next call goes. */
ALWAYS_INLINE Value *put_off_call(Cursor *at, Value *call, Value method, uint32_t count) {
    const uint32_t size = count + 2;
    call[0] = CATCHES_NOTHING;
    call[size] = method;
    *++at->frame = (Frame){(Word *)&resume_code, call + 1, (int32_t)(size * sizeof(Value)), size,
                           vm_start_waiting_call};
    Value *next = call + 1 + size;
    next[1] = call[1];
    return next;
}

FAST_PATH enter_at(Cursor *at, Value *call, Value method) {
    call[0] = method;
    at->vm->stack.frame = at->frame;
    at->frame = call_enter(at->vm, at->frame, call);
    at->base = call + 1;
    return go_to(at, as_closure(method)->prototype->start);
}

/* For a class with several methods to run. */
FAST_PATH construct_in_turn(Cursor *at, const Class *class) {
    Vm *vm = at->vm;
    const Value *initializers = class->initializers->items;
    const uint32_t count = list_length(class->initializers), given = at->pc->b;
    const bool has_constructor = class->constructor != UNSET;
    if (IS_WASM || tier_has_begun(vm) || vm->observer || !OPTIMIZING(vm) ||
        (has_constructor ? !is_closure(class->constructor) : given) ||
        !call_has_room(vm, at->frame + count, &RA + given + 3 * (size_t)count,
                       as_closure(initializers[0])->prototype))
        return slowly(at, slow_execute, at->pc->c);
    make_instance(at, class);
    at->frame->result = at->pc->a;
    Value *call = &RA;
    if (has_constructor) call = put_off_call(at, call, class->constructor, given);
    for (uint32_t index = count - 1; index > 0; index--)
        call = put_off_call(at, call, initializers[index], 0);
    vm->stack.task_count += count - !has_constructor;
    stack_update_frame_limit(vm);
    return enter_at(at, call, initializers[0]);
}

FAST_PATH fast_path_NEW(Cursor *at) {
    const Class *class = as_class(RA);
    if (UNLIKELY(type_of(RA) != TYPE_CLASS || at->vm->wants_checkpoint))
        return slowly(at, slow_execute, at->pc->c);
    Value method = class->constructor;
    if (class->initializers) {
        if (method != UNSET || list_length(class->initializers) > 1)
            return construct_in_turn(at, class);
        method = class->initializers->items[0];
    }
    if (!can_enter(at, method, ENTRY_METHOD)) return slowly(at, slow_execute, at->pc->c);
    make_instance(at, class);
    return enter(at, method, ENTRY_METHOD, 1, at->pc->a);
}

/* What vm_start_waiting_call does, if the arguments are just what the method takes. */
ALWAYS_INLINE bool can_start_waiting_call(const Cursor *at) {
    if (IS_WASM || at->frame->stage != vm_start_waiting_call) return false;
    const Prototype *prototype = as_closure(at->base[at->frame->size - 1])->prototype;
    return prototype->entry == at->frame->size - 2 + ENTRY_METHOD &&
           call_has_room(at->vm, at->frame, at->base - 1, prototype);
}

FAST_PATH fast_path_RESUME(Cursor *at) {
    if (can_start_waiting_call(at)) {
        const Value method = at->base[at->frame->size - 1];
        at->frame--;
        stack_pop_task(at->vm);
        return enter_at(at, at->base - 1, method);
    }
    heap_begin_operation(at->vm);
    const Value result = at->frame->stage(at->vm, at->base, at->base[TASK_RESULT]);
    if (result != PENDING) task_end(at->vm);
    return finish(at, result);
}
