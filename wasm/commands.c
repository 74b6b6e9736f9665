/* commands.c: the body of each command that JavaScript can send. */
#include "commands.h"
#include "compiler/disassemble.h"
#include "inspect/preview.h"
#include "inspect/trace.h"
#include "library/routines.h"
#include "library/system/files.h"
#include "library/system/loader.h"
#include "library/text.h"
#include "reports/services.h"

IMPORT(trace) void js_trace(const uint64_t *event);

void command_allow(Vm *vm, double extra) {
    double bytes = vm->budget.limits.memory_bytes + extra;
    vm->heap.limit = bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX;
    states_limit_growth(
        extra > vm->budget.limits.memory_bytes ? bytes : 2 * vm->budget.limits.memory_bytes);
}

/* The module in which every `eval` runs, or NULL before the first. */
static Module *main_module(const Vm *vm) {
    Value module = bridge_kept(vm)->items[KEPT_MAIN_MODULE];
    return module == NIL ? NULL : as_module(module);
}

static uint32_t as_count(Value number) {
    return as_number(number) < MAX_LENGTH ? (uint32_t)as_number(number) : MAX_LENGTH;
}

static Global *find_top_level(Vm *vm, Value name) {
    const Module *module = main_module(vm);
    return module ? global_find(vm, module->variables, as_string(name)) : NULL;
}

/* The top-level variable of that name if it has a value, or else the global, or else NULL. */
static Global *find_variable(Vm *vm, Value name) {
    Global *global = find_top_level(vm, name);
    if (global && *global->location != UNSET) return global;
    return global_find(vm, vm->globals, as_string(name));
}

static Value get_variable(Vm *vm, Value name) {
    const Global *global = find_variable(vm, name);
    return global ? *global->location : UNSET;
}

static Value require_variable(Vm *vm, Value name) {
    Value value = get_variable(vm, name);
    if (value != UNSET) return value;
    vm_raise(vm, ERROR_USAGE, "there is no variable '%p'", as_string(name));
}

static void set_variable(Vm *vm, Value name, Value value) {
    Global *global = find_variable(vm, name);
    if (!global) {
        vm_define_global(vm, string_terminated(vm, as_string(name)), value);
        /* A Ghost function from before would not see that, and would assign a local. */
        global = find_top_level(vm, name);
        if (!global || !global->is_assigned_by_function) return;
    }
    if (global->is_constant) vm_raise(vm, ERROR_USAGE, "'%p' is a constant", as_string(name));
    global_set(vm, global, value);
}

static Value set_variables(Vm *vm, const Map *values) {
    Entry entry;
    for (uint32_t position = 0; map_next(values, &position, &entry);)
        set_variable(vm, entry.key, entry.value);
    return NIL;
}

static Value call(Vm *vm, Value function, const Value *arguments, uint32_t count) {
    if (is_string(function)) function = require_variable(vm, function);
    const bool is_full = vm->heap.total + DROPPING_ALLOWANCE > vm->budget.limits.memory_bytes;
    command_allow(vm, is_full ? DROPPING_ALLOWANCE : 0);
    return vm_tail_call(vm, function, UNSET, arguments, count);
}

static Value call_with_numbers(Vm *vm) {
    Value at[1 + MOST_CALL_NUMBERS];
    const uint32_t count = wire_pull(at, sizeof at) / sizeof(Value);
    for (uint32_t i = 1; i < count; i++) at[i] = foreign_number(as_number(at[i]));
    return call(vm, handle_find(vm, (uint32_t)as_number(at[0])), at + 1, count - 1);
}

static Value evaluate(Vm *vm, String *text, String *path) {
    Closure *chunk = loader_compile_main(vm, main_module(vm), path, text, CHUNK_INTERACTIVE);
    list_set(vm, bridge_kept(vm), KEPT_MAIN_MODULE, object_value(chunk->prototype->source->module));
    return call(vm, closure_value(chunk), NULL, 0);
}

/* For compiling as `evaluate` would, without declaring anything. */
static Module *copy_main_module(Vm *vm) {
    const Module *module = main_module(vm);
    Module *copy = module_new(vm, module ? module->name : vm->strings.empty, NULL);
    Entry entry;
    for (uint32_t position = 0; module && map_next(module->variables, &position, &entry);) {
        const Global *global = as_address(entry.value);
        Global *twin = global_declare(vm, copy->variables, global->name);
        global_set(vm, twin, *global->location);
        twin->is_constant = global->is_constant;
    }
    return copy;
}

static Prototype *compile_aside(Vm *vm, String *text, String *path) {
    return loader_compile(vm, copy_main_module(vm), path, text, false, CHUNK_INTERACTIVE)
        ->prototype;
}

static Value compile(Vm *vm, String *text, String *path, const List *parameters) {
    if (!main_module(vm))
        list_set(vm, bridge_kept(vm), KEPT_MAIN_MODULE, object_value(module_new(vm, path, NULL)));
    String *real = path_real(vm, path);
    Closure *routine =
        routine_compile(vm, main_module(vm), parameters, path, real ? real : path, text);
    List *fields = list_new(vm, list_length(parameters));
    for (uint32_t index = 0; index < list_length(parameters); index++) {
        const List *read = routine_fields_read(vm, routine->prototype, index);
        list_append(vm, fields, read ? list_value(read) : NIL);
    }
    return LIST_OF(vm, closure_value(routine), list_value(fields));
}

/* The name of a file may be given as an import gives it, with no extension. */
static Value forget_module(Vm *vm, String *name) {
    static const char endings[][10] = {"", ".tea", "/init.tea", ".gs", ".ghost"};
    for (size_t index = 0; index < COUNT_OF(endings); index++)
        loader_forget(vm, string_format(vm, "%p%s", name, endings[index]));
    return NIL;
}

static Value lend_numbers(Vm *vm, Value name, Value zero_count) {
    if (zero_count != NIL) {
        List *zeros = list_new(vm, as_count(zero_count));
        zeros->header.length = as_count(zero_count);
        memset(zeros->items, 0, list_length(zeros) * sizeof(Value));
        set_variable(vm, name, list_value(zeros));
    }
    Value list = require_variable(vm, name);
    if (!is_list(list) || !list_holds_numbers(as_list(list)))
        vm_raise(vm, ERROR_CONVERT, "'%p' is not a list of numbers%s", as_string(name),
                 is_list(list) &&
                         values_are_any_numbers(as_list(list)->items, list_length(as_list(list)))
                     ? " that doubles hold: divide it by 1 to round them"
                     : "");
    return LIST_OF(vm, number_value((uintptr_t)as_list(list)->items),
                   number_value(list_length(as_list(list))));
}

static Value inspect(Vm *vm, const Value *arguments) {
    Value value = vm_identified(vm, as_count(arguments[0]));
    if (value == UNSET) return UNSET;
    return preview_new(vm, value, window_of(as_count(arguments[1]), as_count(arguments[2])));
}

static void send_event(Vm *vm, Value event, Source *source, Span span) {
    js_trace(wire_write(vm, LIST_OF(vm, event, describe_span(vm, source, span))));
    bridge_check_clock(vm);
}

/* A call's arguments are all alive as they arrive, and are often garbage once it is over. So they
 * do not count toward the next collection until then, which would only have marked them. */
static const List *read_arguments(Vm *vm, Command command) {
    Heap *heap = &vm->heap;
    const size_t before = heap->young_bytes;
    const List *arguments = as_list(wire_read(vm, NULL));
    if (command == COMMAND_CALL && heap->young_bytes > before) {
        bridge_state(vm)->argument_bytes += heap->young_bytes - before;
        heap->young_bytes = before;
    }
    return arguments;
}

Value command_start(Vm *vm, void *context) {
    Command command = *(Command *)context;
    if (command == COMMAND_CALL_NUMBERS) return call_with_numbers(vm);
    bool only_looks = command >= COMMAND_GET;
    command_allow(vm, only_looks ? result_allowance(vm, command) : STARTING_ALLOWANCE);
    vm->locates_exactly = command == COMMAND_DISASSEMBLE;
    const List *message = read_arguments(vm, command);
    const Value *at = message->items;
    switch (command) {
    case COMMAND_EVAL: return evaluate(vm, as_string(at[0]), as_string(at[1]));
    case COMMAND_CALL: return call(vm, at[0], at + 1, list_length(message) - 1);
    case COMMAND_TEXT: command_allow(vm, 0); return text_of(vm, at[0]);
    case COMMAND_GET: return get_variable(vm, at[0]);
    case COMMAND_SET: return set_variables(vm, as_map(at[0]));
    case COMMAND_CHECK: compile_aside(vm, as_string(at[0]), as_string(at[1])); return NIL;
    case COMMAND_DISASSEMBLE:
        return list_value(disassemble(vm, compile_aside(vm, as_string(at[0]), as_string(at[1]))));
    case COMMAND_COMPILE: return compile(vm, as_string(at[0]), as_string(at[1]), as_list(at[2]));
    case COMMAND_FORGET: return forget_module(vm, as_string(at[0]));
    case COMMAND_OPTIMIZED: return describe_optimizations(vm);
    case COMMAND_LINT:
        return services_lint(vm, copy_main_module(vm), as_string(at[0]), as_string(at[1]));
    case COMMAND_COMPLETE:
        return services_complete(vm, copy_main_module(vm), as_string(at[0]), as_string(at[1]));
    case COMMAND_DESCRIBE:
        return services_describe(vm, copy_main_module(vm), as_string(at[0]), as_string(at[1]));
    case COMMAND_LEND: return lend_numbers(vm, at[0], at[1]);
    case COMMAND_VARIABLES: return describe_variables(vm, main_module(vm), as_count(at[0]));
    case COMMAND_INSPECT: return inspect(vm, at);
    default: trace_start(vm, send_event, as_count(at[0]), as_count(at[1])); return NIL;
    }
}
