/* string_methods.c: the members of Tea's String, which counts in bytes. */
#include "library/bytes.h"
#include "tea/hooks.h"
#include "tea/modules/modules.h"

static Value length(Vm *vm, Value self, Args args) {
    return number_value(string_length(as_string(self)));
}

static Value byte_at(Vm *vm, Value self, Args args) {
    const String *string = as_string(self);
    double position = tea_position(vm, "String", arg_number(args, 0), string_length(string));
    return number_value((uint8_t)string->bytes[(uint32_t)position]);
}

static Value change_case(Vm *vm, Value self, Args args) {
    return string_value(string_change_case(vm, as_string(self), args_method(args)->variant));
}

static Value reverse(Vm *vm, Value self, Args args) {
    return string_value(string_reverse(vm, as_string(self)));
}

static Value contains(Vm *vm, Value self, Args args) {
    return boolean_value(string_find(vm, as_string(self), arg_string(args, 0), 0) >= 0);
}

static Value starts_with(Vm *vm, Value self, Args args) {
    vm_charge_bytes(vm, string_length(arg_string(args, 0)));
    return boolean_value(string_starts_with(as_string(self), arg_string(args, 0)));
}

static Value ends_with(Vm *vm, Value self, Args args) {
    vm_charge_bytes(vm, string_length(arg_string(args, 0)));
    return boolean_value(string_ends_with(as_string(self), arg_string(args, 0)));
}

static Value strip(Vm *vm, Value self, Args args) {
    return string_value(string_trim(vm, as_string(self), args_method(args)->variant));
}

static Value count(Vm *vm, Value self, Args args) {
    return number_value(string_count(vm, as_string(self), arg_string(args, 0)));
}

static Value find(Vm *vm, Value self, Args args) {
    const String *part = arg_string(args, 0);
    int64_t wanted = args.count > 1 ? arg_index(args, 1) : 1;
    int64_t found = -1;
    for (uint32_t from = 0; wanted > 0; wanted--) {
        found = string_find(vm, as_string(self), part, from);
        if (found < 0 || string_length(part) == 0) break;
        from = (uint32_t)found + string_length(part);
        vm_charge(vm, 1);
    }
    return number_value((double)found);
}

static Value replace(Vm *vm, Value self, Args args) {
    return string_value(
        string_replace(vm, as_string(self), arg_string(args, 0), arg_string(args, 1)));
}

static Value repeat(Vm *vm, Value self, Args args) {
    const String *separator = args.count > 1 ? arg_string(args, 1) : NULL;
    return string_value(string_repeat(vm, as_string(self), arg_index(args, 0), separator));
}

static Value split(Vm *vm, Value self, Args args) {
    const String *separator = args.count > 0 ? arg_string(args, 0) : string_of_byte(vm, ' ');
    /* A negative limit wraps around to one that is never reached. */
    uint64_t most_cuts = args.count > 1 ? (uint64_t)arg_index(args, 1) : UINT64_MAX;
    if (string_length(separator) == 0)
        return list_value(string_split_each(vm, as_string(self), false, most_cuts));
    List *pieces = string_split(vm, as_string(self), separator, most_cuts);
    if (string_length(as_string(pieces->items[list_length(pieces) - 1])) == 0)
        pieces->header.length--;
    return list_value(pieces);
}

const Method tea_string_methods[] = {
    {"new", 1, 1, tea_convert_to_string, "static (value: any) -> string", "The same as tostring."},
    {"len", 0, 0, length, "-> number", "The number of bytes.", INTRINSIC_LENGTH},
    {"byte", 1, 1, byte_at, "(index: number) -> number", "The byte at index, from 0 to 255.",
     INTRINSIC_BYTE_AT},
    {"upper", 0, 0, change_case, "() -> string", "A copy with ASCII letters in upper case.",
     .variant = true},
    {"lower", 0, 0, change_case, "() -> string", "A copy with ASCII letters in lower case."},
    {"reverse", 0, 0, reverse, "() -> string", "The bytes in reverse order."},
    {"contains", 1, 1, contains, "(part: string) -> bool", "Whether part occurs in the string."},
    {"startswith", 1, 1, starts_with, "(part: string) -> bool",
     "Whether the string starts with part."},
    {"endswith", 1, 1, ends_with, "(part: string) -> bool", "Whether the string ends with part."},
    {"leftstrip", 0, 0, strip, "() -> string", "A copy without white space at the start.",
     .variant = TRIM_START},
    {"rightstrip", 0, 0, strip, "() -> string", "A copy without white space at the end.",
     .variant = TRIM_END},
    {"strip", 0, 0, strip, "() -> string", "A copy without white space at either end.",
     .variant = TRIM_BOTH},
    {"count", 1, 1, count, "(part: string) -> number", "How often part occurs, overlaps included."},
    {"find", 1, 2, find, "(part: string, n?: number) -> number",
     "The index of the first or n-th occurrence of part, or -1."},
    {"replace", 2, 2, replace, "(old: string, new: string) -> string",
     "A copy with every old replaced by new."},
    {"repeat", 1, 2, repeat, "(count: number, separator?: string) -> string",
     "That many copies, with the separator between them."},
    {"split", 0, 2, split, "(separator?: string, max?: number) -> list",
     "Cuts at each separator, or space, and drops an empty last piece."},
    {"format", 0, ANY_COUNT, tea_string_format, "(...values: any) -> string",
     "Fills in the string as a printf template."},
    {"iter", 0, 0, tea_iterator_new, "() -> function",
     "A function that returns each byte as a string, then nil."},
    {0},
};
