/* utf8.c: Tea's `utf8` module. */
#include "library/utf8.h"

#include "library/bytes.h"
#include "tea/language.h"
#include "tea/modules/modules.h"

static Value count_characters(Vm *vm, Value self, Args args) {
    return number_value(utf8_length(vm, arg_string(args, 0)));
}

static Value encode(Vm *vm, Value self, Args args) {
    Buffer text = {0};
    int64_t code_point = arg_index(args, 0);
    if (code_point < 0) tea_argument_error(vm, args, 0, "Number out of range");
    if (code_point <= LAST_CODE_POINT) buffer_add_code_point(vm, &text, (uint32_t)code_point);
    return string_value(buffer_finish(vm, &text));
}

static Value decode(Vm *vm, Value self, Args args) {
    const String *text = arg_string(args, 0);
    int32_t code_point = 0;
    if (string_length(text))
        utf8_decode(text->bytes, text->bytes + string_length(text), &code_point);
    return number_value(code_point);
}

static Value reverse(Vm *vm, Value self, Args args) {
    return string_value(utf8_reverse(vm, arg_string(args, 0)));
}

enum { TEXT, OFFSET, VALUE_COUNT };

static Value next_character(Vm *vm, Value self, Args args) {
    Value *values = args_native(args)->values;
    String *text = as_string(values[TEXT]);
    uint32_t start = (uint32_t)as_number(values[OFFSET]);
    if (start == string_length(text)) return NIL;
    uint32_t end = start + utf8_size(text->bytes + start, text->bytes + string_length(text));
    values[OFFSET] = number_value(end);
    return string_value(string_slice(vm, text, start, end));
}

static Value iterate(Vm *vm, Value self, Args args) {
    static const Method row = {"iter", 0, 0, next_character};
    Value iterator = native_new(vm, &row, VALUE_COUNT);
    as_native(iterator)->values[TEXT] = args.at[0];
    as_native(iterator)->values[OFFSET] = number_value(0);
    return iterator;
}

const Method tea_utf8_module[] = {
    {"len", 1, 1, count_characters, "(text: string) -> number", "The number of code points."},
    {"char", 1, 1, encode, "(code: number) -> string", "The character with that code point."},
    {"ord", 1, 1, decode, "(text: string) -> number",
     "The first code point: 0 if there is none, -1 if it is malformed."},
    {"reverse", 1, 1, reverse, "(text: string) -> string", "The code points in reverse order."},
    {"iter", 1, 1, iterate, "(text: string) -> function",
     "A function that gives each code point as a string, then nil."},
    {0},
};
