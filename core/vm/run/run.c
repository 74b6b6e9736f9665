/* run.c: entering the run loop from a host, and sending each error to its catcher. */
#include "vm/run/run.h"

#include "vm/run/interpret.h"
#include "vm/tier.h"
#include "vm/vm.h"

const Word halt_code = {.handler = OP_HALT, .plain = OP_HALT};

typedef Value (*Start)(Vm *vm, void *context);

/* Goes on until the run halts or pauses. The run loop returns here often, because a wasm engine
 * swaps in its optimised code only between calls. */
NEVER_INLINE static void drive(Vm *vm, Start start, void *context) {
    if (start) task_await(vm, start(vm, context));
    for (;;) {
        /* It is between two instructions, and so awaits nothing: see leftovers.c. */
        if (frame_is_script(vm->stack.frame)) vm->stack.frame->result = 0;
        vm_checkpoint(vm);
        if (vm->stack.frame->pc == &halt_code) return;
        if (vm->budget.wants_pause && vm->budget.may_pause) break;
        interpret(vm);
    }
    vm->budget.wants_pause = false;
}

bool run_unwind_to_catch(Vm *vm) {
    if (UNLIKELY(vm->timeline)) vm->observer->fails(vm);
    const bool is_fatal = vm->error.kind >= FIRST_FATAL_ERROR;
    for (Frame *frame = vm->stack.frame;; frame--) {
        const Value catches = frame->base[TASK_CATCH];
        if (frame->pc == &halt_code) {
            stack_unwind(vm, frame);
            return false;
        }
        if (catches == CATCHES_EVERYTHING || (catches == CATCHES_ORDINARY && !is_fatal)) {
            stack_unwind(vm, frame);
            frame->base[TASK_CATCH] = CATCHES_NOTHING;
            frame->base[TASK_RESULT] = UNSET;
            return true;
        }
    }
}

/* `innermost` is the call out of optimised code, if any, within which this run began. */
NEVER_INLINE static bool catch_error(Vm *vm, Value *innermost) {
    const bool is_caught = run_unwind_to_catch(vm);
    if (tier_is_running(vm)) vm->tier.hooks->unwind(vm, innermost);
    return is_caught;
}

ALWAYS_INLINE void begin_run(Vm *vm, Catcher *catcher) {
    catcher->outer = vm->stack.catcher;
    vm->stack.catcher = catcher;
    vm->stack.host_depth++;
}

ALWAYS_INLINE bool end_run(Vm *vm, const Catcher *catcher, bool succeeded) {
    vm->stack.catcher = catcher->outer;
    vm->stack.host_depth--;
    /* Collect the failed run's garbage now, or the host's next allocation would fail too. */
    if (!succeeded && (vm->error.kind == ERROR_MEMORY || vm->error.kind == ERROR_MEMORY_LIMIT))
        vm_checkpoint(vm);
    return succeeded;
}

/* Runs the frames above the nearest one that halts, after `start` unless that is NULL. False if an
 * error ends them, which it does not raise. */
static bool run_frames(Vm *vm, Start start, void *context) {
    Value *const innermost = HAS_OPTIMIZER ? vm->tier.innermost : NULL;
    Catcher catcher;
    begin_run(vm, &catcher);
    if (CATCHER_SET(catcher) == 0) drive(vm, start, context);
    else if (catch_error(vm, innermost)) drive(vm, NULL, NULL);
    else return end_run(vm, &catcher, false);
    return end_run(vm, &catcher, true);
}

/* `base` and `code` could be read from the new frame, but those loads would take about as long as a
 * short call does. */
bool run_host_call(Vm *vm, Frame *host, Value *base, Word *code) {
    Value *const innermost = HAS_OPTIMIZER ? vm->tier.innermost : NULL;
    Catcher catcher;
    begin_run(vm, &catcher);
    bool succeeded;
    if (LIKELY(CATCHER_SET(catcher) == 0)) {
        interpret_at(vm, host + 1, base, code);
        if (LIKELY(vm->stack.frame == host && host->pc == &halt_code && !vm->wants_checkpoint)) {
            host->pc = (Word *)&resume_code;
            return end_run(vm, &catcher, true);
        }
        succeeded = true;
    } else {
        succeeded = catch_error(vm, innermost);
    }
    if (succeeded) drive(vm, NULL, NULL);
    vm->stack.frame->pc = (Word *)&resume_code;
    return end_run(vm, &catcher, succeeded);
}

/* Gives the result of a run whose first frame is its own, or PENDING if it pauses. */
static Value run_to_result(Vm *vm, Start start, void *context, bool may_pause) {
    const bool outer_may_pause = vm->budget.may_pause;
    vm->budget.may_pause = may_pause;
    const bool succeeded = run_frames(vm, start, context);
    vm->budget.may_pause = outer_may_pause;
    if (vm->stack.frame->pc != &halt_code) return PENDING;
    const Value result = vm->stack.frame->base[TASK_RESULT];
    stack_pop_task(vm);
    if (!succeeded) vm_rethrow(vm);
    return result;
}

Value vm_run(Vm *vm, Value (*start)(Vm *vm, void *context), void *context, bool may_pause) {
    if (vm->stack.host_depth >= MAX_HOST_DEPTH)
        vm_fail(vm, FAULT_CALL_DEPTH, number_value(vm->stack.depth_limit), NIL, 0);
    task_begin(vm, NULL, 0)[TASK_RESULT] = NIL;
    vm->stack.frame->pc = (Word *)&halt_code;
    if (may_pause || vm->stack.host_depth == 0) vm->budget.wants_pause = false;
    return run_to_result(vm, start, context, may_pause);
}

Value vm_continue(Vm *vm, Value (*answer)(Vm *vm, void *context), void *context) {
    return run_to_result(vm, answer, context, true);
}

bool vm_can_pause(const Vm *vm) { return vm->budget.may_pause; }

typedef struct Call {
    Value callee, receiver;
    const Value *arguments;
    uint32_t count;
} Call;

static Value start_call(Vm *vm, void *context) {
    const Call *call = context;
    return vm_tail_call(vm, call->callee, call->receiver, call->arguments, call->count);
}

Value vm_call(Vm *vm, Value callee, Value receiver, const Value *arguments, uint32_t count) {
    return vm_run(vm, start_call, &(Call){callee, receiver, arguments, count}, false);
}
