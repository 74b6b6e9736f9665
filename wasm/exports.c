/* exports.c: running one command in a state, with every error caught. */
#include "commands.h"
#include "copies.h"
#include "inspect/trace.h"
#include "vm/run/stack.h"

/* `perform` gives 0 for a pause, or the address of a message, with this bit set for an error. */
enum { OUTCOME_FAILED = 1 };

typedef struct Request {
    Command command;
    bool ends_run; /* It is not inside another command. */
    const uint64_t *message;
} Request;

/* A negative depth stands for the language's own. */
EXPORT(limit)
void bridge_limit(Vm *vm, double time, double steps, double memory, double output, double depth) {
    depth = depth < 0 ? limits_none().depth : depth < MAX_LENGTH ? depth : MAX_LENGTH;
    vm_set_limits(vm, (Limits){time, steps, memory, output, depth});
    states_limit_growth(2 * memory);
}

EXPORT(untrace) void bridge_untrace(Vm *vm) { trace_stop(vm); }

/* Takes back the numbers that COMMAND_LEND lent. */
EXPORT(reclaim) void bridge_reclaim(Value *items, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) items[i] = foreign_number(as_number(items[i]));
}

static void serve(Vm *vm, void *context) {
    Request *request = context;
    Command command = request->command;
    Value result;
    if (command >= COMMAND_CONTINUE)
        result = vm_continue(vm, command == COMMAND_REPLY ? bridge_take_reply : NULL, NULL);
    else {
        vm_checkpoint(vm);
        if (command >= COMMAND_SET) result = command_start(vm, &command);
        else result = vm_run(vm, command_start, &command, true);
    }
    if (result == PENDING) return;
    /* It may have lived through a checkpoint, so an emergency collection would not spare it. */
    list_set(vm, bridge_kept(vm), KEPT_RESULT, result);
    command_allow(vm, result_allowance(vm, command));
    if (request->ends_run) copies_check_all(vm);
    request->message = wire_write(vm, result);
}

static void begin(Vm *vm) {
    vm_begin_run(vm);
    /* Registers start with whatever the last run left there, which would stay alive. */
    if (vm->heap.total < vm->heap.limit / 2) return;
    Value *top = frame_top(vm->stack.frame);
    memset(top, 0, (size_t)(vm->stack.value_limit - top) * sizeof *top);
    /* An emergency collection must spare what new garbage refers to. This one need not. */
    if (vm->heap.total + STARTING_ALLOWANCE > vm->heap.limit)
        vm->heap.needs_full_collection = vm->wants_checkpoint = true;
}

static uintptr_t fail(Vm *vm, const Request *request) {
    if (failure_needs_words(vm) && !failure_word(vm)) return 0;
    if (request->ends_run) copies_forgive(vm);
    return (uintptr_t)failure_write(vm) | OUTCOME_FAILED;
}

/* `begins` starts the clock and the counts. A run pauses where JavaScript asks it to. If
 * `pause_at` is finite, it also pauses then, and to sleep. */
EXPORT(perform) uintptr_t bridge_perform(Vm *vm, Command command, bool begins, double pause_at) {
    const bool runs_script = command < COMMAND_SET || command >= COMMAND_CONTINUE;
    const double outer_pause_at = vm->budget.pause_at;
    Request request = {command, runs_script && !vm->stack.catcher};
    if (begins) begin(vm);
    vm->budget.pause_at = pause_at;
    bool succeeded = vm_protect(vm, serve, &request);
    bridge_kept(vm)->items[KEPT_RESULT] = NIL;
    command_allow(vm, 0);
    const uintptr_t outcome = succeeded ? (uintptr_t)request.message : fail(vm, &request);
    vm->budget.pause_at = outer_pause_at;
    command_count_arguments(vm);
    return outcome;
}
