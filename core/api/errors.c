/* errors.c: raising errors, and handing caught ones to the host. */
#include <stdlib.h>

#include "api/api.h"

void api_bad_count(tea_State *T, int count) {
    if (count < 0) api_misuse(T, "Expected a count of 0 or more, got %d", count);
    api_misuse(T, "Expected %d values on the stack, got %d", count, tea_get_top(T));
}

void api_bad_type(tea_State *T, int index, const char *wanted) {
    api_misuse(T, "Expected %s at stack index %d, got %s", wanted, index, tea_typeof(T, index));
}

void api_bad_argument_type(tea_State *T, int index, const char *wanted) {
    vm_raise(&T->vm, ERROR_ARGUMENT, "Bad argument %d, Expected %s, got %s",
             tea_absindex(T, index) + 1, wanted, tea_typeof(T, index));
}

void tea_throw(tea_State *T) { vm_throw(&T->vm, ERROR_THROWN, *api_operands(T, 1)); }

int tea_error(tea_State *T, const char *fmt, ...) {
    va_list arguments;
    va_start(arguments, fmt);
    String *message = api_format(T, fmt, arguments);
    va_end(arguments);
    vm_throw(&T->vm, ERROR_THROWN, string_value(message));
}

int tea_arg_error(tea_State *T, int index, const char *msg) {
    API_REQUIRE(T, msg);
    vm_raise(&T->vm, ERROR_ARGUMENT, "Bad argument %d, %s", tea_absindex(T, index) + 1, msg);
}

int tea_type_error(tea_State *T, int index, const char *want) {
    API_REQUIRE(T, want);
    api_bad_argument_type(T, index, want);
}

int tea_arglimit_error(tea_State *T, int n, const char *msg) {
    if (n <= tea_get_top(T)) return 0;
    vm_raise(&T->vm, ERROR_ARGUMENT, "Expected %d arguments, but got %d", tea_get_top(T), n);
}

void api_obey_exit(tea_State *T) {
    if (T->vm.error.kind != ERROR_EXIT || T->vm.host != &os_host) return;
    const int status = (int)number_to_bits(as_number(T->vm.error.value));
    const bool is_flushed = fflush(NULL) == 0;
    if (!is_flushed) perror("Cannot write output");
    exit(status == 0 && (!is_flushed || T->vm.has_lost_write) ? EXIT_FAILURE : status);
}

/* Without the last line break. */
static String *report_error(Vm *vm) {
    Buffer text = {0};
    vm->language->report(vm, &text);
    if (text.length > 0) text.length--;
    return buffer_finish(vm, &text);
}

static void prepare_error(Vm *vm, void *context) {
    Value *value = context;
    if (vm->error.kind == ERROR_SYNTAX) *value = string_value(report_error(vm));
    vm_reserve_slots(vm, 1 + API_SPARE_SLOTS);
}

static int status_of(ErrorKind kind) {
    switch (kind) {
    case ERROR_SYNTAX: return TEA_ERROR_SYNTAX;
    case ERROR_FILE: return TEA_ERROR_FILE;
    case ERROR_MEMORY:
    case ERROR_MEMORY_LIMIT: return TEA_ERROR_MEMORY;
    default: return TEA_ERROR_RUNTIME;
    }
}

int api_push_error(tea_State *T) {
    Vm *vm = &T->vm;
    Value value = vm->error.value;
    bool is_ready =
        vm->error.kind != ERROR_SYNTAX && vm->stack.value_limit - api_top(T) > API_SPARE_SLOTS;
    if (!is_ready && !vm_protect(vm, prepare_error, &value)) value = vm->error.value;
    /* Only a host that lets failure after failure pile up can use all of the spare slots. */
    if (api_top(T) >= vm->stack.value_limit) api_drop(T, 1);
    vm->stack.frame->base[vm->stack.frame->size++] = value;
    T->has_failed = true;
    return status_of(vm->error.kind);
}

steep_Stop steep_get_stop(tea_State *T) {
    if (!T->has_failed) return STEEP_NOT_STOPPED;
    switch (T->vm.error.kind) {
    case ERROR_TIMEOUT: return STEEP_STOP_TIME;
    case ERROR_STEPS: return STEEP_STOP_STEPS;
    case ERROR_OUTPUT: return STEEP_STOP_OUTPUT;
    case ERROR_MEMORY_LIMIT: return STEEP_STOP_MEMORY;
    case ERROR_ABORT: return STEEP_STOP_CANCELLED;
    case ERROR_EXIT: return STEEP_STOP_EXIT;
    default: return STEEP_NOT_STOPPED;
    }
}

const char *steep_push_report(tea_State *T) {
    api_enter(T);
    return api_push_string(T, T->has_failed ? report_error(&T->vm) : T->vm.strings.empty);
}
