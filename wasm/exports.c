/* exports.c: opening a state, and running one command in it with every error caught. */
#include <math.h>

#include "commands.h"
#include "ghost/language.h"
#include "jit/translator.h"
#include "libc/memory.h"
#include "library/text.h"
#include "list/trace.h"
#include "tea/language.h"
#include "vm/run/stack.h"

/* `perform` gives 0 for a pause, or the address of a message, with this bit set for an error. */
enum { OUTCOME_FAILED = 1 };

typedef struct Request {
    Command command;
    const uint64_t *message;
} Request;

static void keep_roots(Vm *vm, void *unused) {
    vm->roots[ROOT_HOST] = LIST_OF(vm, map_value(map_new(vm)), NIL, NIL, NIL, NIL);
}

/* NULL if memory runs out. */
EXPORT(open) Vm *bridge_open(bool is_ghost) {
    memory_limit_growth(INFINITY);
    Vm *vm = vm_new(&(VmOptions){is_ghost ? &ghost_language : &tea_language, &bridge_host});
    if (vm) vm->translator = &wasm_translator;
    if (!vm || vm_protect(vm, keep_roots, NULL)) return vm;
    vm_free(vm);
    return NULL;
}

EXPORT(close) void bridge_close(Vm *vm) { vm_free(vm); }

/* A negative depth stands for the language's own. */
EXPORT(limit)
void bridge_limit(Vm *vm, double time, double steps, double memory, double output, double depth) {
    depth = depth < 0 ? limits_none().depth : depth < MAX_LENGTH ? depth : MAX_LENGTH;
    vm_set_limits(vm, (Limits){time, steps, memory, output, depth});
    memory_limit_growth(2 * memory);
}

EXPORT(deadline) double bridge_deadline(const Vm *vm) { return vm->budget.deadline; }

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
    request->message = wire_write(vm, result);
}

static Value start_text(Vm *vm, void *unused) { return text_of(vm, vm->error.value); }

/* A script may throw any value, and one with its own way to become text is still under limits. */
static void word_error(Vm *vm, void *unused) {
    vm->error.value = vm_run(vm, start_text, NULL, false);
}

static void write_error(Vm *vm, void *context) {
    if (!is_string(vm->error.value) && vm->error.kind != ERROR_EXIT) {
        Buffer text = {0};
        text_add_preview(vm, &text, vm->error.value, false, 1000);
        vm->error.value = string_value(buffer_finish(vm, &text));
    }
    ((Request *)context)->message = wire_write(vm, describe_error(vm));
}

/* The limit that ended a run must not also stop its report. */
static void report_error(Vm *vm, Request *request) {
    if (!is_string(vm->error.value) && vm->error.kind != ERROR_EXIT)
        vm_protect(vm, word_error, NULL);
    Limits limits = vm->budget.limits;
    double deadline = vm->budget.deadline;
    vm_set_limits(vm, limits_none());
    vm->budget.deadline = INFINITY;
    vm_protect(vm, write_error, request);
    vm_set_limits(vm, limits);
    vm->budget.deadline = deadline;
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

/* `begins` starts the clock and the counts. A run pauses at each call of a host function.
 * If `pause_at` is finite, it also pauses then, and to sleep. */
EXPORT(perform) uintptr_t bridge_perform(Vm *vm, Command command, bool begins, double pause_at) {
    Request request = {command};
    if (begins) begin(vm);
    vm->budget.pause_at = pause_at;
    bool succeeded = vm_protect(vm, serve, &request);
    bridge_kept(vm)->items[KEPT_RESULT] = NIL;
    command_allow(vm, 0);
    if (succeeded) return (uintptr_t)request.message;
    report_error(vm, &request);
    return (uintptr_t)request.message | OUTCOME_FAILED;
}
