/* host.c: the host table, whose entries are mostly imports from web/imports.ts.
 *
 * An import that must raise, or hand over text, leaves a reply and calls `answer`. */
#include "bridge.h"

IMPORT(pull) size_t js_pull(void *bytes, size_t most);
IMPORT(now) double js_now(Clock clock, double steps_used);
IMPORT(hasStack) bool js_has_stack(Vm *);
IMPORT(sleep) void js_sleep(double milliseconds);
IMPORT(zone) bool js_zone(Vm *, const char *, double, int32_t *, bool *, char *);
IMPORT(isTerminal) bool js_is_terminal(Vm *, Stream);
IMPORT(open) int js_open(Vm *, const char *, const char *, HostFile **);
IMPORT(close) int js_close(Vm *, HostFile *);
IMPORT(read) int js_read(Vm *, HostFile *, char *, size_t *, bool);
IMPORT(write) int js_write(Vm *, HostFile *, const char *, size_t);
IMPORT(seek) int js_seek(Vm *, HostFile *, int, double *);
IMPORT(status) int js_status(Vm *, const char *, FileStatus *);
IMPORT(listFolder) int js_list_folder(Vm *, const char *, TextReceiver, void *);
IMPORT(makeFolder) int js_make_folder(Vm *, const char *);
IMPORT(remove) int js_remove(Vm *, const char *);
IMPORT(rename) int js_rename(Vm *, const char *, const char *);
IMPORT(copy) int js_copy(Vm *, const char *, const char *);
IMPORT(realPath) int js_real_path(Vm *, const char *, TextReceiver, void *);
IMPORT(moduleSource) bool js_module_source(Vm *, const char *, TextReceiver, void *);
IMPORT(ready) Readiness js_ready(Vm *, Need, const char *, double, bool can_pause);
IMPORT(environment) void js_environment(Vm *, TextReceiver, void *);
IMPORT(arguments) void js_arguments(Vm *, TextReceiver, void *);

size_t wire_pull(void *bytes, size_t most) { return js_pull(bytes, most); }

static double read_clock(Vm *vm, Clock clock) { return js_now(clock, vm->budget.steps_used); }

void bridge_check_clock(Vm *vm) {
    double now = read_clock(vm, CLOCK_STEADY);
    if (now >= vm->budget.deadline || now >= vm->budget.pause_at) vm_check_limits(vm);
}

Value bridge_read_reply(Vm *vm, const List **nodes) {
    const List *reply = as_list(wire_read(vm, nodes));
    bridge_check_clock(vm);
    if (list_length(reply) == 1) return reply->items[0];
    vm_set_error(vm, (ErrorKind)as_number(reply->items[0]), reply->items[1]);
    vm->error.cause = reply->items[2];
    if (reply->items[3] != NIL) vm->error.hint = as_string(reply->items[3]);
    vm_rethrow(vm);
}

Value bridge_take_reply(Vm *vm, void *unused) { return bridge_read_reply(vm, NULL); }

/* Unless it raises, the reply is a list of strings for `receive`. */
EXPORT(answer) void bridge_answer(Vm *vm, TextReceiver receive, void *receiver) {
    const List *texts = as_list(bridge_take_reply(vm, NULL));
    for (uint32_t i = 0; i < list_length(texts); i++) {
        const String *text = as_string(texts->items[i]);
        receive(vm, receiver, text->bytes, string_length(text));
    }
}

/* A file is a number from 1, and the standard streams come first. */
static HostFile *standard_stream(Vm *vm, Stream stream) {
    return (HostFile *)(uintptr_t)(stream + 1);
}

static int write_file(Vm *vm, HostFile *file, const char *bytes, size_t length) {
    int error = js_write(vm, file, bytes, length);
    bridge_check_clock(vm); /* Even one byte may fill a long gap after a seek. */
    return error;
}

static int copy_file(Vm *vm, const char *from, const char *to) {
    int error = js_copy(vm, from, to);
    bridge_check_clock(vm);
    return error;
}

/* Input comes a line at a time, and there may be no end to it. */
static bool is_ready(Vm *vm, Need need, const char *name, double amount) {
    Readiness readiness;
    while ((readiness = js_ready(vm, need, name, amount, vm_can_pause(vm))) == READINESS_ASK_AGAIN)
        bridge_check_clock(vm);
    return readiness == READINESS_NOW;
}

/* Nothing is buffered on this side. */
static int flush(Vm *vm, HostFile *file) { return 0; }
static int set_buffering(Vm *vm, HostFile *file, int mode, size_t size) { return 0; }

static Value sleep_for(Vm *vm, double milliseconds) {
    if (vm_can_pause(vm) && vm->budget.pause_at < INFINITY) {
        js_sleep(milliseconds);
        return vm_pause(vm);
    }
    /* A page's main thread has no way to block but to spin. */
    double end = read_clock(vm, CLOCK_STEADY) + milliseconds;
    while (read_clock(vm, CLOCK_STEADY) <= end) {
    }
    bridge_check_clock(vm);
    return NIL;
}

const Host bridge_host = {
    .system_name = "web",
    .processor_name = "wasm32",
    .stream = standard_stream,
    .is_terminal = js_is_terminal,
    .open = js_open,
    .close = js_close,
    .read = js_read,
    .write = write_file,
    .flush = flush,
    .seek = js_seek,
    .set_buffering = set_buffering,
    .status = js_status,
    .list_folder = js_list_folder,
    .make_folder = js_make_folder,
    .remove = js_remove,
    .rename = js_rename,
    .copy = copy_file,
    .real_path = js_real_path,
    .module_source = js_module_source,
    .is_ready = is_ready,
    .environment = js_environment,
    .arguments = js_arguments,
    .has_stack = js_has_stack,
    .now = read_clock,
    .sleep = sleep_for,
    .zone_offset = js_zone,
};
