/* globals.c: `type`, `toString` and `console`, which need no import. */
#include "ghost/hooks.h"
#include "library/streams.h"
#include "library/text.h"

/* A type's class keeps its name, which saves hashing it. */
static Value known_type_word(Vm *vm, Value value, Value unused) {
    const Type type = type_of(value);
    return type <= TYPE_MAP && vm->classes[type] ? string_value(vm->classes[type]->name) : UNSET;
}

static Value type_word(Vm *vm, Value self, Args args) {
    Type type = type_of(args.at[0]);
    if (type <= TYPE_MAP) return string_value(class_of_type(vm, type)->name);
    return string_value(string_intern_c(vm, ghost_type_name(args.at[0])));
}

const Method ghost_globals[] = {
    {"type", 1, 1, type_word, "(value: any) -> string", "The name of the value's type.",
     INTRINSIC_QUICK, .quickly = known_type_word},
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
    {"read", 0, 1, input_ask, "(prompt?: string) -> string | null",
     "Reads a line of input, or null at the end."},
    {"clear", 0, 0, console_clear, "()", "Clears the terminal."},
    {0},
};
