/* process.c: arguments, the environment, sleeping and exiting, through the host. */
#include "library/system/process.h"

#include "library/streams.h"
#include "library/system/files.h"

Value process_system_name(Vm *vm, Value self, Args args) {
    return string_value(string_from_c(vm, vm->host->system_name));
}

Value process_arguments(Vm *vm, Value self, Args args) {
    List *arguments = list_new(vm, 4);
    vm->host->arguments(vm, receive_item, arguments);
    return list_value(arguments);
}

static void receive_variable(Vm *vm, void *map, const char *pair, size_t length) {
    const char *equals = memchr(pair, '=', length);
    if (!equals) return;
    size_t name_length = (size_t)(equals - pair);
    String *name = string_new(vm, pair, name_length);
    String *value = string_new(vm, equals + 1, length - name_length - 1);
    map_set(vm, map, string_value(name), string_value(value));
}

Map *process_environment(Vm *vm) {
    if (vm->roots[ROOT_ENVIRONMENT] == NIL) {
        Map *variables = map_new(vm);
        vm->host->environment(vm, receive_variable, variables);
        vm->roots[ROOT_ENVIRONMENT] = map_value(variables);
    }
    return as_map(vm->roots[ROOT_ENVIRONMENT]);
}

void process_exit(Vm *vm, double status) {
    /* A status that cannot be given must not turn into success. */
    vm_throw(vm, ERROR_EXIT, number_value(fabs(status) <= INT32_MAX ? (int32_t)status : 1));
}

static Value sleep_stage(Vm *vm, Value *slots, Value result) {
    vm_check_limits(vm);
    if (result != UNSET) return NIL;
    /* A wait that the limit cuts short must end on the far side of it. */
    double left = vm->budget.deadline - vm->host->now(vm, CLOCK_STEADY) + 1;
    double wait = left < as_number(slots[0]) ? left : as_number(slots[0]);
    return task_await(vm, vm->host->sleep(vm, wait > 0 ? wait : 0));
}

Value process_sleep(Vm *vm, double milliseconds) {
    stream_flush(vm, vm->host->stream(vm, STREAM_OUTPUT));
    task_begin(vm, sleep_stage, 1)[0] = number_value(milliseconds);
    return PENDING;
}
