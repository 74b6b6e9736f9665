/* call.c: every kind of call that the run loop does not make itself. */
#include "vm/run/stack.h"
#include "vm/vm.h"

/* How many bound methods and `call` members may wrap a function. */
enum { MAX_WRAPPING = 100 };

/* Grows the stack for a call, or refuses it as too deep, and gives where `call` is now. The
 * top-level code that a run began with does not count towards the depth. */
NEVER_INLINE static Value *make_call_room(Vm *vm, Value *call, const Prototype *prototype) {
    const Frame *outermost = vm->stack.frames;
    while (outermost <= vm->stack.frame && !frame_is_script(outermost)) outermost++;
    const bool has_free_frame =
        (outermost <= vm->stack.frame ? frame_prototype(outermost) : prototype)->is_top_level;
    if (stack_call_depth(vm) >= vm->stack.depth_limit + has_free_frame)
        vm_fail(vm, FAULT_CALL_DEPTH, number_value(vm->stack.depth_limit), NIL, 0);
    return stack_make_room(vm, call, (size_t)prototype->frame_size + 1);
}

/* Pushes the closure's frame just above `call`, where the arguments may already be. */
ALWAYS_INLINE Value enter(Vm *vm, Value *call, Value closure, Value receiver,
                          const Value *arguments, uint32_t count, bool may_omit) {
    const Prototype *prototype = as_closure(closure)->prototype;
    const uint32_t wanted = prototype->parameter_count;
    Value rest = NIL;
    if (UNLIKELY(count < prototype->required_count
                     ? !may_omit
                     : count > wanted && !prototype->has_rest && !prototype->drops_extra_arguments))
        vm_fail(vm, FAULT_ARGUMENT_COUNT, closure, number_value(count), 0);
    vm_charge(vm, 1);
    if (UNLIKELY(prototype->has_rest))
        rest = list_value(count > wanted ? list_from(vm, arguments + wanted, count - wanted)
                                         : list_new(vm, 0));
    if (UNLIKELY(vm->stack.frame >= vm->stack.frame_limit ||
                 prototype->frame_size >= (size_t)(vm->stack.value_limit - call)))
        call = make_call_room(vm, call, prototype);
    call[0] = closure;
    call[1] = receiver;
    for (uint32_t index = 0; index < wanted && index < count; index++)
        call[2 + index] = arguments[index];
    if (UNLIKELY(count < wanted)) prototype_fill_omitted(prototype, call + 2, count);
    if (UNLIKELY(prototype->has_rest)) call[2 + wanted] = rest;
    call_push(vm, vm->stack.frame, call)->pc = prototype->start;
    return PENDING;
}

NEVER_INLINE static Value enter_strictly(Vm *vm, Value *call, Value closure, Value receiver,
                                         const Value *arguments, uint32_t count) {
    return enter(vm, call, closure, receiver, arguments, count, false);
}

/* Gives the closure or native that calling `callee` runs. */
ALWAYS_INLINE Value unwrap(Vm *vm, Value callee, Value *receiver) {
    for (int layers = 0; layers < MAX_WRAPPING; layers++) {
        const Type type = type_of(callee);
        if (type == TYPE_CLOSURE || type == TYPE_NATIVE) return callee;
        *receiver = type == TYPE_BOUND ? as_bound(callee)->receiver : callee;
        callee = type == TYPE_BOUND ? as_bound(callee)->method
                                    : vm->language->find_call_method(vm, callee);
    }
    vm_fail(vm, FAULT_CALL_DEPTH, number_value(vm->stack.depth_limit), NIL, 0);
}

Value call_in_place(Vm *vm, Value *call, uint32_t count) {
    call[0] = unwrap(vm, call[0], &call[1]);
    if (!is_closure(call[0])) return native_call(vm, call, count);
    if (call_plainly(vm, call, call[0], call[1], call + 2, count)) return PENDING;
    return enter_strictly(vm, call, call[0], call[1], call + 2, count);
}

Value task_give_result(Vm *vm, Value *slots, Value result) { return result; }

static Value run_native(Vm *vm, Value *slots, Value result) {
    vm->stack.frame->stage = task_give_result;
    return native_call(vm, slots, vm->stack.frame->size - 2);
}

NEVER_INLINE static Value tail_call_slowly(Vm *vm, Value callee, Value receiver,
                                           const Value *arguments, uint32_t count) {
    callee = unwrap(vm, callee, &receiver);
    if (is_closure(callee))
        return enter_strictly(vm, frame_top(vm->stack.frame), callee, receiver, arguments, count);
    /* Natives go through the run loop too, or a chain of them would recurse on the C stack. */
    vm_charge(vm, 1);
    Value *call = task_begin(vm, run_native, count + 2);
    call[0] = callee;
    call[1] = receiver;
    for (uint32_t index = 0; index < count; index++) call[2 + index] = arguments[index];
    return PENDING;
}

Value vm_tail_call(Vm *vm, Value callee, Value receiver, const Value *arguments, uint32_t count) {
    tier_show_frames(vm);
    return call_plainly(vm, frame_top(vm->stack.frame), callee, receiver, arguments, count)
               ? PENDING
               : tail_call_slowly(vm, callee, receiver, arguments, count);
}

Value task_call_back_slowly(Vm *vm, Value callee, const Value *arguments, uint32_t count) {
    if (UNLIKELY(!is_closure(callee))) return vm_tail_call(vm, callee, UNSET, arguments, count);
    return enter(vm, vm->stack.frame->base + vm->stack.frame->size, callee, UNSET, arguments, count,
                 as_closure(callee)->prototype->drops_extra_arguments);
}

Value vm_construct_stage(Vm *vm, Value *slots, Value result) {
    const Class *class = as_class(slots[NEW_CLASS]);
    const uint32_t initializers = class->initializers ? list_length(class->initializers) : 0;
    const Value done = slots[NEW_PROGRESS] += result != UNSET;
    if (done < initializers)
        return vm_tail_call(vm, class->initializers->items[done], slots[NEW_INSTANCE], NULL, 0);
    if (done > initializers || class->constructor == UNSET) return slots[NEW_INSTANCE];
    return vm_tail_call(vm, class->constructor, slots[NEW_INSTANCE], slots + NEW_ARGUMENTS,
                        vm->stack.frame->size - NEW_ARGUMENTS);
}

Value vm_construct(Vm *vm, Value class, const Value *arguments, uint32_t count) {
    if (type_of(class) != TYPE_CLASS) vm_fail(vm, FAULT_NOT_CLASS, class, NIL, 0);
    class_members(vm, as_class(class), MEMBER_METHOD);
    const Value constructor = as_class(class)->constructor;
    if (type_of(constructor) == TYPE_NATIVE)
        return vm_tail_call(vm, constructor, class, arguments, count);
    if (constructor == UNSET && as_class(class)->needs_constructor)
        vm_fail(vm, FAULT_NO_CONSTRUCTOR, class, NIL, 0);
    const Value instance = instance_new(vm, as_class(class));
    if (constructor == UNSET && !as_class(class)->initializers) return instance;
    Value *slots = task_begin(vm, vm_construct_stage, NEW_ARGUMENTS + count);
    slots[NEW_CLASS] = class;
    slots[NEW_INSTANCE] = instance;
    slots[NEW_PROGRESS] = 0;
    for (uint32_t index = 0; index < count; index++)
        slots[NEW_ARGUMENTS + index] = arguments[index];
    return vm_construct_stage(vm, slots, UNSET);
}

Value vm_start_waiting_call(Vm *vm, Value *slots, Value result) {
    const uint32_t count = vm->stack.frame->size - 2;
    stack_pop_task(vm);
    return enter_strictly(vm, slots - 1, slots[count + 1], slots[0], slots + 1, count);
}

Value vm_pause(Vm *vm) {
    task_begin(vm, task_give_result, 0);
    vm->budget.wants_pause = vm->wants_checkpoint = true;
    return PENDING;
}
