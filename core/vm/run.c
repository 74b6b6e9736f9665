/* run.c: entering the run loop from a host, and sending each error to its catcher. */
#include "vm/interpret.h"
#include "vm/stack.h"
#include "vm/tier.h"
#include "vm/vm.h"

/* A run's first frame is a task that halts when its result arrives. */
static const Word halt_code = {.handler = OP_HALT, .plain = OP_HALT};

typedef struct Run {
    Value (*start)(Vm *vm, void *context);
    void *context;
} Run;

/* Gives the run's result, or PENDING to pause. The run loop returns here often, because a wasm
 * engine swaps in its optimised code only between calls. */
NEVER_INLINE static Value drive(Vm *vm, Run *run) {
    if (run->start) {
        const Run first = *run;
        run->start = NULL;
        task_await(vm, first.start(vm, first.context));
    }
    while (vm->frame->pc != &halt_code) {
        vm_checkpoint(vm);
        if (vm->wants_pause && vm->may_pause) {
            vm->wants_pause = false;
            return PENDING;
        }
#if HAS_TIER
        if (vm->wants_sample) tier_sample(vm);
#endif
        interpret(vm, false);
    }
    vm_checkpoint(vm);
    const Value result = vm->frame->base[TASK_RESULT];
    task_end(vm);
    return result;
}

/* Unwinds to the task that catches the error, or else out of the run. */
NEVER_INLINE static bool catch_error(Vm *vm) {
    const bool is_fatal = vm->error.kind >= FIRST_FATAL_ERROR;
    for (Frame *frame = vm->frame;; frame--) {
        const Value catches = frame->base[TASK_CATCH];
        if (frame->pc == &halt_code) {
            stack_unwind(vm, frame - 1);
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

static Value run_protected(Vm *vm, Run *run, bool may_pause) {
    const bool outer_may_pause = vm->may_pause;
    const uint32_t outer_depth = vm->host_depth;
    Catcher catcher;
    catcher.outer = vm->catcher;
    vm->catcher = &catcher;
    vm->may_pause = may_pause && outer_depth == 0;
    vm->host_depth++;
    Value result = UNSET;
    if (setjmp(catcher.jump) == 0) result = drive(vm, run);
    else result = catch_error(vm) ? drive(vm, run) : UNSET;
    vm->catcher = catcher.outer;
    vm->may_pause = outer_may_pause;
    vm->host_depth = outer_depth;
    if (result != UNSET) return result;
    /* What the run left behind may be all that stands between the host and its memory limit. */
    if (vm->error.kind == ERROR_MEMORY || vm->error.kind == ERROR_MEMORY_LIMIT) vm_checkpoint(vm);
    vm_rethrow(vm);
}

Value vm_run(Vm *vm, Value (*start)(Vm *vm, void *context), void *context, bool may_pause) {
    if (vm->host_depth >= MAX_HOST_DEPTH)
        vm_fail(vm, FAULT_CALL_DEPTH, number_value(vm->depth_limit), NIL, 0);
    task_begin(vm, NULL, 0)[TASK_RESULT] = NIL;
    vm->frame->pc = (Word *)&halt_code;
    if (vm->host_depth == 0) vm->wants_pause = false;
    return run_protected(vm, &(Run){start, context}, may_pause);
}

Value vm_continue(Vm *vm, Value (*answer)(Vm *vm, void *context), void *context) {
    return run_protected(vm, &(Run){answer, context}, true);
}

bool vm_can_pause(const Vm *vm) { return vm->may_pause; }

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
