/* calls.c: entering optimised code, and serving its calls. Read activation.h first. */
#include "optimize/runtime/activation.h"
#include "vm/run/interpret.h"
#include "vm/run/slow.h"
#include "vm/run/stack.h"
#include "vm/vm.h"

/* In values. The largest keeps the machine's own stack to a few hundred kilobytes. */
enum { FEWEST_ACTIVATION_VALUES = 1024, MOST_ACTIVATION_VALUES = 8192 };

/* So many activation values take well under the machine stack that a host's has_stack promises. */
enum { PROBED_VALUES = 768 };

/* A function that optimised code has to call through the run loop is soon worth optimising. */
enum { CALL_OUT_WEIGHT = 60 };

void activation_leave_all(Vm *vm) {
    if (!vm->tier.innermost) return;
    vm->tier.optimizer->leave_below = vm->tier.innermost;
    vm->wants_checkpoint = true;
}

static bool must_leave(Vm *vm, const Value *outgoing) {
    return outgoing <= vm->tier.optimizer->leave_below ||
           (vm->budget.wants_pause && vm->budget.may_pause);
}

static void deliver(const Vm *vm, Value result) {
    *frame_register(vm->stack.frame, vm->stack.frame->result) = result;
}

static Value leave(Vm *vm, Value *outgoing) {
    activation_leave_all(vm);
    activation_rebuild(vm, outgoing);
    return PENDING;
}

/* Has the run loop go on until it is back at the frame below the lowest script frame that is above
 * the activation's. A task below that one may make its caller jump, which would undo the stop. */
static void interpret_above(Vm *vm, Link *link) {
    Frame *frame = vm->stack.frames + link->frame;
    while (!frame_is_script(frame + 1)) frame++;
    link->stopped_frame = (uint32_t)(frame - vm->stack.frames);
    link->stop[0] = (Word){.handler = OP_HALT, .plain = OP_HALT};
    link->stop[1].target = frame->pc;
    frame->pc = link->stop;
    interpret(vm);
    vm->stack.frames[link->stopped_frame].pc = link->stop[1].target;
    link->stopped_frame = 0;
}

static bool has_script_frame_above(const Vm *vm, const Link *link) {
    for (const Frame *frame = vm->stack.frame; frame > vm->stack.frames + link->frame; frame--)
        if (frame_is_script(frame)) return true;
    return false;
}

/* Runs the frames that a call has pushed. False if the activation must leave instead. */
static bool run_frames_above(Vm *vm, Value *outgoing) {
    Link *link = link_before(outgoing);
    link->held = 0;
    for (bool is_first = true;; is_first = false) {
        if (vm->wants_checkpoint) vm_checkpoint(vm);
        if (must_leave(vm, outgoing)) return false;
        Frame *frame = vm->stack.frame;
        if (frame == vm->stack.frames + link->frame) return true;
        if (frame->pc == &entry_code && tiering_enter_function(vm, is_first ? CALL_OUT_WEIGHT : 1))
            continue;
        if (has_script_frame_above(vm, link)) {
            interpret_above(vm, link);
            continue;
        }
        heap_begin_operation(vm);
        const Value result = frame->stage(vm, frame->base, frame->base[TASK_RESULT]);
        if (result == PENDING) continue;
        task_end(vm);
        deliver(vm, result);
    }
}

/* Sees to whatever a call has left to do, and gives its result, or PENDING once it has left. */
NEVER_INLINE static Value conclude(Vm *vm, Value *outgoing, Value result) {
    if (result == PENDING) {
        if (!run_frames_above(vm, outgoing)) return leave(vm, outgoing);
        return *frame_register(vm->stack.frame, vm->stack.frame->result);
    }
    outgoing[0] = result;
    link_before(outgoing)->held = 1;
    vm_checkpoint(vm);
    if (!must_leave(vm, outgoing)) return result;
    activation_show(vm, outgoing);
    deliver(vm, result);
    return leave(vm, outgoing);
}

static Value call_in_frame(Vm *vm, Value *outgoing, uint32_t count) {
    activation_show(vm, outgoing);
    Value *call = vm->stack.values + link_before(outgoing)->callee;
    memcpy(call, outgoing, count * sizeof(Value));
    return call_in_place(vm, call, count - 2);
}

static Value run_slow_path(Vm *vm, Value *outgoing, const Site *site) {
    const Snapshot *snapshot = &site->snapshot;
    const IrEntry *registers = site->unit->entries + snapshot->first_entry + snapshot->entry_count;
    Word *pc = (Word *)snapshot->subject;
    activation_show(vm, outgoing);
    for (uint32_t index = 0; index < snapshot->outgoing_count; index++)
        vm->stack.frame->base[registers++->place] = outgoing[index];
    const Value result = slow_path_of(pc)(vm, pc, vm->stack.frame->base);
    if (result != PENDING) deliver(vm, result);
    if (!run_frames_above(vm, outgoing)) return leave(vm, outgoing);
    for (uint32_t index = 0; index < snapshot->output_count; index++)
        outgoing[index] = vm->stack.frame->base[registers++->place];
    return boolean_value(vm->stack.frame->pc != snapshot->pc);
}

/* The run loop goes on from the site, and takes again the steps that were taken since. */
static Value take_exit(Vm *vm, Value *outgoing, const Site *site) {
    const Value blame = site->snapshot.occasion == AT_EXIT ? outgoing[0] : 0;
    vm->budget.left -= site->snapshot.owed;
    activation_show(vm, outgoing);
    activation_rebuild(vm, outgoing);
    if (site->snapshot.occasion != AT_REENTRY) vm->tier.optimizer->exited_to = site->snapshot.pc;
    vm->tier.innermost = outgoing - site->unit->size;
    if (blame) tiering_note_exit(vm, site->unit, &site->unit->blames[blame]);
    return PENDING;
}

/* Near its step limit a run is left to the run loop, which finds the very step that passes it. */
static Value refill(Vm *vm, Value *outgoing, const Site *site) {
    vm_check_limits(vm);
    if (site->snapshot.occasion == AT_REFILL && vm->budget.left >= REENTRY_CREDIT) {
        vm_checkpoint(vm);
        if (!must_leave(vm, outgoing)) return NIL;
    }
    const Prototype *prototype = site->unit->frames[site->snapshot.frame].prototype;
    if (prototype && prototype->profile && vm->budget.wants_pause)
        prototype->profile->paused_at = site->snapshot.pc;
    return take_exit(vm, outgoing, site);
}

ALWAYS_INLINE Vm *arrive(Value *outgoing, const Site *site, int64_t budget) {
    Vm *vm = site->unit->vm;
    Link *link = link_before(outgoing);
    link->site = (uintptr_t)site;
    link->held = site->snapshot.outgoing_count;
    link->stopped_frame = 0;
    vm->tier.innermost = outgoing;
    vm->tier.is_hidden = true;
#ifdef STEEP_TESTING
    vm->stack.frame = (Frame *)sizeof(Frame); /* So that code which does not show them crashes. */
#endif
    vm->budget.left = (int32_t)budget;
    heap_begin_operation(vm);
    return vm;
}

ALWAYS_INLINE Value end_call(Vm *vm, Value *outgoing, Value result) {
    const bool is_done =
        result != PENDING && !vm->wants_checkpoint && outgoing > vm->tier.optimizer->leave_below;
    return LIKELY(is_done) ? result : conclude(vm, outgoing, result);
}

/* Every occasion that needs frames. This is kept apart so that a call of a built-in, which is by
 * far the commonest, has few values to save. */
NEVER_INLINE static Value serve_in_frames(Vm *vm, Value *outgoing, const Site *site) {
    const Snapshot *snapshot = &site->snapshot;
    if (snapshot->occasion == AT_SLOW_PATH) return run_slow_path(vm, outgoing, site);
    if (snapshot->occasion == AT_CODE) {
        if (!as_closure(outgoing[0])->prototype->is_method) outgoing[1] = UNSET;
        vm->budget.left++; /* The call takes its step again. */
    } else if (snapshot->occasion != AT_CALL) {
        return (snapshot->occasion >= AT_REFILL ? refill : take_exit)(vm, outgoing, site);
    }
    return end_call(vm, outgoing, call_in_frame(vm, outgoing, snapshot->outgoing_count));
}

Value activation_call_out(Value *outgoing, const Site *site, int64_t budget) {
    if (UNLIKELY((uintptr_t)site == LINK_SHOWN)) return UNSET; /* The host has evicted the code. */
    Vm *vm = arrive(outgoing, site, budget);
    const Snapshot *snapshot = &site->snapshot;
    const uint32_t count = snapshot->outgoing_count;
    Value result;
    if (snapshot->occasion == AT_BODY)
        result = ((NativeFunction)snapshot->subject)(vm, UNSET, args_of(outgoing, count));
    else if (snapshot->occasion == AT_CALL && is_object(outgoing[0]) &&
             as_object(outgoing[0])->type == TYPE_NATIVE)
        result = native_call(vm, outgoing, count - 2);
    else return serve_in_frames(vm, outgoing, site);
    return end_call(vm, outgoing, result);
}

Value activation_finish(Value *outgoing, const Site *site, int64_t budget) {
    Vm *vm = site->unit->vm;
    link_before(outgoing)->stopped_frame = 0;
    vm->tier.innermost = outgoing;
    return conclude(vm, outgoing, PENDING);
}

Value activation_call_closure(Value *outgoing, const Site *site, int64_t budget) {
    return as_closure(outgoing[0])->prototype->optimized(outgoing, site, budget);
}

static bool has_machine_stack(Vm *vm) { return !vm->host->has_stack || vm->host->has_stack(vm); }

Value activation_overflow(Value *outgoing, const Site *site, int64_t budget) {
    Vm *vm = site->unit->vm;
    Optimizer *optimizer = vm->tier.optimizer;
    if (optimizer->limit < optimizer->room_end && has_machine_stack(vm)) {
        const ptrdiff_t left = optimizer->room_end - optimizer->limit;
        optimizer->limit += left < PROBED_VALUES ? left : PROBED_VALUES;
        return activation_call_closure(outgoing, site, budget);
    }
    optimizer->wants_room = true;
    optimizer->leave_below = outgoing;
    if ((uintptr_t)site == LINK_SHOWN) return UNSET;
    return serve_in_frames(arrive(outgoing, site, budget), outgoing, site);
}

/* Only while there are no activations. */
static void grow_activations(Vm *vm, Optimizer *optimizer) {
    const uint32_t capacity =
        optimizer->capacity ? optimizer->capacity * 2 : FEWEST_ACTIVATION_VALUES;
    optimizer->wants_room = false;
    if (capacity > MOST_ACTIVATION_VALUES) return;
    Value *grown = heap_try_resize(vm, optimizer->activations, optimizer->capacity * sizeof(Value),
                                   capacity * sizeof(Value));
    if (!grown) return;
    optimizer->activations = grown;
    optimizer->capacity = capacity;
}

/* How many values the activations from `start` may take up. */
static uint32_t find_room(Vm *vm, const Value *start) {
    const Optimizer *optimizer = vm->tier.optimizer;
    const ptrdiff_t left = optimizer->activations + optimizer->capacity - start;
    if (left <= 0) return 0;
    stack_try_reserve(vm, (size_t)left, (uint32_t)left / VALUES_FOR_A_FRAME);
    const ptrdiff_t values = vm->stack.value_limit - vm->stack.frame->base;
    const ptrdiff_t frames = (vm->stack.frame_limit - vm->stack.frame) * VALUES_FOR_A_FRAME;
    const ptrdiff_t least = values < frames ? values : frames;
    return (uint32_t)(least < 0 ? 0 : least < left ? least : left);
}

void activation_return_to_outer(Vm *vm, const Link *entry) {
    vm->tier.optimizer->limit = entry->outer_limit;
    vm->tier.optimizer->room_end = entry->outer_room_end;
    vm->tier.innermost = entry->outer;
}

bool activation_enter(Vm *vm, Unit *unit) {
    Optimizer *optimizer = vm->tier.optimizer;
    Value *outer = vm->tier.innermost;
    if (!outer && (optimizer->wants_room || !optimizer->capacity)) grow_activations(vm, optimizer);
    if (!optimizer->capacity) return false;
    Value *activation = (outer ? outer + MAX_OUTGOING : optimizer->activations) + LINK_VALUES;
    const uint32_t room = find_room(vm, activation);
    const bool is_deep = activation - optimizer->activations > PROBED_VALUES;
    if (room < unit->reach || (is_deep && !has_machine_stack(vm))) {
        optimizer->wants_room = true;
        if (outer && outer > optimizer->leave_below) activation_leave_all(vm);
        return false;
    }
    const bool is_task = !frame_is_script(vm->stack.frame);
    const Value *places = vm->stack.frame->base + (is_task ? TASK_RESULT : -1);
    for (uint32_t index = 0; index < unit->parameter_count; index++)
        activation[index] = places[unit->parameters[index]];
    Link *link = link_before(activation);
    link->site = LINK_SHOWN;
    link->outer = outer;
    link->entered = unit;
    link->frame = (uint32_t)(vm->stack.frame - vm->stack.frames) - 1;
    link->callee = (uint32_t)(places - vm->stack.values);
    link->task_count = vm->stack.task_count - is_task;
    link->outer_limit = optimizer->limit;
    link->outer_room_end = optimizer->room_end;
    optimizer->room_end = activation + room;
    optimizer->limit =
        activation + (room < unit->reach + PROBED_VALUES ? room : unit->reach + PROBED_VALUES);
    if (!outer || optimizer->leave_below > outer) optimizer->leave_below = outer;

    const Value result = unit->code(activation, (const Site *)LINK_SHOWN, vm->budget.left);
    activation_return_to_outer(vm, link);
    if (result == UNSET) tiering_discard(vm, unit);
    if (result == UNSET || result == PENDING) return result == PENDING;
    activation_show(vm, activation);
    deliver(vm, result);
    return true;
}
