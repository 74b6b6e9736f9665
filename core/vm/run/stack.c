/* stack.c: growing, shrinking and unwinding the stack, and the frames of tasks. */
#include "vm/run/stack.h"

#include "vm/bytecode/feedback.h"
#include "vm/vm.h"

enum { SMALLEST_STACK = 512, LARGEST_STACK = 12 << 20, FEWEST_FRAMES = 32 };

const Word resume_code = {.handler = OP_RESUME, .plain = OP_RESUME};

static size_t stack_size(const Vm *vm) {
    return (size_t)(vm->stack.value_limit - vm->stack.values);
}

void stack_open(Vm *vm) {
    vm->stack.frames = heap_resize(vm, NULL, 0, FEWEST_FRAMES * sizeof(Frame));
    vm->stack.frame_capacity = FEWEST_FRAMES;
    vm->stack.values = heap_resize(vm, NULL, 0, SMALLEST_STACK * sizeof(Value));
    vm->stack.value_limit = vm->stack.values + SMALLEST_STACK;
    memset(vm->stack.values, 0, SMALLEST_STACK * sizeof(Value));
    stack_push_task(vm, vm->stack.frames, vm->stack.values - TASK_RESULT, NULL, 0);
}

/* An outgrown stack is *retired* until the next checkpoint, because a built-in may still be reading
 * its arguments there. Its first two slots, which none reads, link to the next and give its size.
 */
void stack_free_retired(Vm *vm) {
    while (vm->stack.retired) {
        Value *stack = vm->stack.retired;
        vm->stack.retired = as_address(stack[0]);
        heap_try_resize(vm, stack, (size_t)stack[1] * sizeof(Value), 0);
    }
}

void stack_close(Vm *vm) {
    stack_free_retired(vm);
    heap_try_resize(vm, vm->stack.values, stack_size(vm) * sizeof(Value), 0);
    heap_try_resize(vm, vm->stack.frames, vm->stack.frame_capacity * sizeof(Frame), 0);
    heap_try_resize(vm, vm->stack.open_globals, vm->stack.open_global_capacity * sizeof(OpenGlobal),
                    0);
}

static void move_stack(Vm *vm, Value *moved, size_t size) {
    Value *old = vm->stack.values;
    const size_t old_size = stack_size(vm);
    const size_t kept = old_size < size ? old_size : size;
    memcpy(moved, old, kept * sizeof(Value));
    memset(moved + kept, 0, (size - kept) * sizeof(Value));
    for (Frame *frame = vm->stack.frames; frame <= vm->stack.frame; frame++)
        frame->base = moved + (frame->base - old);
    for (uint32_t index = 0; index < vm->stack.open_global_count; index++)
        vm->stack.open_globals[index].global->location = moved + vm->stack.open_globals[index].slot;
    vm->stack.values = moved;
    vm->stack.value_limit = moved + size;
    old[0] = (uintptr_t)vm->stack.retired;
    old[1] = old_size;
    vm->stack.retired = old;
    vm->wants_checkpoint = true;
}

static void set_frames(Vm *vm, Frame *frames, size_t depth, uint32_t capacity) {
    vm->stack.frames = frames;
    vm->stack.frame = frames + depth;
    vm->stack.frame_capacity = capacity;
    stack_update_frame_limit(vm);
}

Value *stack_make_room(Vm *vm, Value *start, size_t count) {
    const size_t depth = (size_t)(vm->stack.frame - vm->stack.frames);
    if (depth + 1 == vm->stack.frame_capacity) {
        const size_t size = vm->stack.frame_capacity * sizeof(Frame);
        set_frames(vm, heap_resize(vm, vm->stack.frames, size, size * 2), depth,
                   vm->stack.frame_capacity * 2);
    }
    const size_t offset = (size_t)(start - vm->stack.values);
    if (count <= stack_size(vm) - offset) return start;
    if (count > LARGEST_STACK - offset)
        vm_fail(vm, FAULT_CALL_DEPTH, number_value(vm->stack.depth_limit), NIL, 0);
    const size_t roomy = (offset + count) * 2;
    const size_t size = roomy < LARGEST_STACK ? roomy : LARGEST_STACK;
    move_stack(vm, heap_resize(vm, NULL, 0, size * sizeof(Value)), size);
    return vm->stack.values + offset;
}

void stack_try_reserve(Vm *vm, size_t values, uint32_t frames) {
    const size_t depth = (size_t)(vm->stack.frame - vm->stack.frames);
    const uint32_t capacity = vm->stack.frame_capacity;
    if (depth + frames >= capacity && tier_has_memory(vm, (depth + frames) * 2 * sizeof(Frame))) {
        const uint32_t roomy = ((uint32_t)depth + frames) * 3 / 2;
        Frame *grown =
            heap_try_resize(vm, vm->stack.frames, capacity * sizeof(Frame), roomy * sizeof(Frame));
        if (grown) set_frames(vm, grown, depth, roomy);
    }
    const size_t needed = (size_t)(vm->stack.frame->base - vm->stack.values) + values;
    const size_t size = needed * 3 / 2;
    if (needed <= stack_size(vm) || size > LARGEST_STACK ||
        !tier_has_memory(vm, size * sizeof(Value)))
        return;
    Value *moved = heap_try_resize(vm, NULL, 0, size * sizeof(Value));
    if (moved) move_stack(vm, moved, size);
}

static void fit(Vm *vm, size_t fewest_values, uint32_t fewest_frames) {
    if (tier_is_running(vm)) return; /* It counts on the room that there is. */
    size_t needed = fewest_values;
    for (const Frame *frame = vm->stack.frames; frame <= vm->stack.frame; frame++) {
        const size_t top = (size_t)(frame_top(frame) - vm->stack.values);
        if (needed < top) needed = top;
    }
    const size_t size = stack_size(vm) > needed * 8 ? needed * 2 : stack_size(vm);
    if (size != stack_size(vm) || STRESSING(vm)) {
        Value *moved = heap_try_resize(vm, NULL, 0, size * sizeof(Value));
        if (moved) move_stack(vm, moved, size);
        stack_free_retired(vm);
    }
    const size_t depth = (size_t)(vm->stack.frame - vm->stack.frames);
    const uint32_t capacity = (uint32_t)depth * 2 + fewest_frames;
    if (vm->stack.frame_capacity <= capacity * 4) return;
    Frame *frames = heap_try_resize(vm, vm->stack.frames, vm->stack.frame_capacity * sizeof(Frame),
                                    capacity * sizeof(Frame));
    if (frames) set_frames(vm, frames, depth, capacity);
}

void stack_fit(Vm *vm) { fit(vm, SMALLEST_STACK, FEWEST_FRAMES); }

void stack_fit_tightly(Vm *vm) { fit(vm, SMALLEST_STACK / 8, FEWEST_FRAMES / 8); }

Value *task_begin(Vm *vm, Stage stage, uint32_t slot_count) {
    Value *slots = stack_task_room(vm, slot_count);
    for (uint32_t slot = 0; slot < slot_count; slot++) slots[slot] = NIL;
    stack_push_task(vm, vm->stack.frame + 1, slots, stage, slot_count);
    return slots;
}

void task_end(Vm *vm) {
    /* A slot may name a blob that the task has freed, and a later frame would cover it. */
    for (uint32_t slot = 0; slot < vm->stack.frame->size; slot++) vm->stack.frame->base[slot] = NIL;
    stack_pop_task(vm);
}

void task_catch(Vm *vm, bool even_fatal) {
    ASSERT(!frame_is_script(vm->stack.frame));
    vm->stack.frame->base[TASK_CATCH] = even_fatal ? CATCHES_EVERYTHING : CATCHES_ORDINARY;
}

Value task_await(Vm *vm, Value outcome) {
    ASSERT(outcome == PENDING || !frame_is_script(vm->stack.frame));
    if (outcome != PENDING) vm->stack.frame->base[TASK_RESULT] = outcome;
    return PENDING;
}

void vm_reserve_slots(Vm *vm, uint32_t extra) {
    Value *top = vm->stack.frame->base + vm->stack.frame->size;
    if (extra > (size_t)(vm->stack.value_limit - top)) stack_make_room(vm, top, extra);
}

void stack_unwind(Vm *vm, const Frame *frame) {
    if (vm->stack.frame > frame) globals_close(vm, frame[1].base);
    while (vm->stack.frame > frame) {
        if (frame_is_script(vm->stack.frame)) vm->stack.frame--;
        else task_end(vm);
    }
}

const Frame *vm_script_frame(const Vm *vm) {
    tier_show_frames(vm);
    for (const Frame *frame = vm->stack.frame; frame > vm->stack.frames; frame--)
        if (frame_is_script(frame)) return frame;
    return NULL;
}

const Word *frame_pc(const Frame *frame) {
    const Prototype *prototype = frame_prototype(frame);
    const uintptr_t offset = (uintptr_t)frame->pc - (uintptr_t)prototype->code;
    if (!HAS_OPTIMIZER || offset <= prototype->code_length * sizeof(Word)) return frame->pc;
    return frame->pc == &entry_code ? prototype->code : frame->pc[1].target;
}

const Location *frame_location(const Frame *frame) {
    const Prototype *prototype = frame_prototype(frame);
    const uint32_t next = (uint32_t)(frame_pc(frame) - prototype->code);
    const bool has_paused_before =
        HAS_OPTIMIZER && prototype->profile && prototype->profile->paused_at == frame->pc;
    return prototype_location(prototype, next && !has_paused_before ? next - 1 : next);
}
