/* globals.c: `type`, `console`, and the module `ghost:ghost`, which looks at the running file. */
#include "ghost/hooks.h"
#include "library/bytes.h"
#include "library/loader.h"
#include "library/streams.h"
#include "library/text.h"

/* A type's class keeps its name, which saves hashing it. */
static Value type_word(Vm *vm, Value self, Args args) {
    Type type = type_of(args.at[0]);
    if (type <= TYPE_MAP) return string_value(class_of_type(vm, type)->name);
    return string_value(string_intern_c(vm, ghost_type_name(args.at[0])));
}

const Method ghost_globals[] = {
    {"type", 1, 1, type_word, "(value: any) -> string", "The name of the value's type."},
    {0},
};

Value ghost_to_string(Vm *vm, Value self, Args args) { return text_of(vm, self); }

const Method ghost_plain_methods[] = {
    {"toString", 0, 0, ghost_to_string, "() -> string", "The value as text."},
    {0},
};

enum { PRINT_LINE, PRINT_INFO, PRINT_WARNING, PRINT_ERROR, PRINT_UNENDED };

static Value console_print(Vm *vm, Value self, Args args) {
    static const char labels[PRINT_UNENDED + 1][10] = {"", "info: ", "warning: ", "error: "};
    uint8_t variant = args_method(args)->variant;
    if (args.count && *labels[variant]) output_write(vm, labels[variant], strlen(labels[variant]));
    return text_print(vm, args.at, args.count, ' ', variant != PRINT_UNENDED);
}

static Value console_read(Vm *vm, Value self, Args args) {
    String *line = input_read_line(vm, args.count ? arg_string(args, 0) : NULL);
    if (!line) return NIL;
    uint32_t length = string_length(line);
    if (length && line->bytes[length - 1] == '\r') length--;
    return string_value(string_slice(vm, line, 0, length));
}

static Value console_clear(Vm *vm, Value self, Args args) {
    static const char go_home_and_erase[] = "\033[H\033[2J";
    if (vm->host->is_terminal(vm, STREAM_OUTPUT))
        output_write(vm, go_home_and_erase, sizeof go_home_and_erase - 1);
    return NIL;
}

const Method ghost_console[] = {
    {"log", 0, ANY_COUNT, console_print, "(...values: any)",
     "Prints the values on one line, with spaces between them."},
    {"write", 0, ANY_COUNT, console_print, "(...values: any)", "As log, without the line break.",
     .variant = PRINT_UNENDED},
    {"info", 0, ANY_COUNT, console_print, "(...values: any)", "As log, after \"info: \".",
     .variant = PRINT_INFO},
    {"warn", 0, ANY_COUNT, console_print, "(...values: any)", "As log, after \"warning: \".",
     .variant = PRINT_WARNING},
    {"error", 0, ANY_COUNT, console_print, "(...values: any)", "As log, after \"error: \".",
     .variant = PRINT_ERROR},
    {"newLine", 0, 0, console_print, "()", "Prints a line break."},
    {"read", 0, 1, console_read, "(prompt?: string) -> string | null",
     "Reads a line of input, or null at the end."},
    {"clear", 0, 0, console_clear, "()", "Clears the terminal."},
    {0},
};

static Value abort_program(Vm *vm, Value self, Args args) {
    if (args.at[0] != NIL) vm_throw(vm, ERROR_VALUE, args.at[0]);
    return NIL;
}

/* A host may call these functions itself, with no script running. */
static const Source *calling_file(Vm *vm) {
    const Source *source = loader_current_source(vm);
    if (!source) vm_raise(vm, ERROR_VALUE, "only a script can call this function");
    return source;
}

static Value execute(Vm *vm, Value self, Args args) {
    const Source *caller = calling_file(vm);
    vm_charge(vm, string_length(arg_string(args, 0)));
    Source *source =
        source_new(vm, caller->module, string_intern_c(vm, "<execute>"), arg_string(args, 0));
    source->real_path = caller->real_path;
    Closure *chunk = ghost_language.compile(vm, source, CHUNK_INTERACTIVE);
    return vm_tail_call(vm, closure_value(chunk), UNSET, NULL, 0);
}

static Value identifiers(Vm *vm, Value self, Args args) {
    return list_value(map_keys(vm, ghost_variables(vm, calling_file(vm)->module)));
}

static Value version(Vm *vm, Value self, Args args) {
    return string_value(string_intern_c(vm, "1.0.0"));
}

static Value extend(Vm *vm, Value self, Args args) {
    vm_raise(vm, ERROR_SYSTEM, "Steep does not load plugins");
}

const Method ghost_reflection[] = {
    {"abort", 1, 1, abort_program, "(reason: string | null)",
     "Stops the program with a value error, unless reason is null."},
    {"execute", 1, 1, execute, "(source: string) -> any",
     "Runs source at this file's top level and gives its last value."},
    {"identifiers", 0, 0, identifiers, "() -> list", "The names set at this file's top level."},
    {"version", 0, 0, version, "-> string", "The version of the language."},
    {"extend", 1, 1, extend, "(path: string)", "Always fails: Steep does not load plugins."},
    {0},
};
