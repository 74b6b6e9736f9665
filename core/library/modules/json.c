/* json.c: the module `steep:json`. */
#include "library/json.h"

#include "library/bytes.h"
#include "library/modules/modules.h"

enum { WIDEST_INDENT = 16 };

static Value decode(Vm *vm, Value self, Args args) {
    return json_decode(vm, arg_string(args, 0), true);
}

static String *indent_of(Vm *vm, Value indent) {
    if (is_string(indent)) {
        String *blanks = as_string(indent);
        if (string_length(blanks) <= WIDEST_INDENT &&
            strspn(string_terminated(vm, blanks), " \t") == string_length(blanks))
            return blanks;
    } else if (as_number(indent) >= 0 && as_number(indent) <= WIDEST_INDENT) {
        return string_repeat(vm, string_of_byte(vm, ' '), (int64_t)as_number(indent), NULL);
    }
    vm_raise(vm, ERROR_VALUE, "encode needs an indent of 0 to %d spaces or tabs", WIDEST_INDENT);
}

static Value encode(Vm *vm, Value self, Args args) {
    const JsonStyle style = {.indent = args.count > 1 ? indent_of(vm, args.at[1]) : NULL};
    return string_value(json_encode(vm, args.at[0], style));
}

const Method steep_json_module[] = {
    {"decode", 1, 1, decode, "(text: string) -> any",
     "Reads any JSON value. An error gives its line and column."},
    {"encode", 1, 2, encode, "(value: any, indent?: number | string) -> string",
     "Writes JSON with keys in their own order. With an indent, each item has a line."},
    {0},
};
