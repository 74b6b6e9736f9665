/* string_methods.c: the methods of Ghost's strings, which count in code points. */
#include "ghost/hooks.h"
#include "ghost/modules/modules.h"
#include "library/bytes.h"
#include "library/number.h"
#include "library/pattern.h"
#include "library/utf8.h"

static Value length(Vm *vm, Value self, Args args) {
    return number_value(utf8_length(vm, as_string(self)));
}

static Value is_empty(Vm *vm, Value self, Args args) {
    return boolean_value(string_length(as_string(self)) == 0);
}

static Value char_at(Vm *vm, Value self, Args args) {
    String *text = as_string(self);
    uint64_t index = (uint64_t)arg_index(args, 0);
    if (index < string_length(text) && text->characters == string_length(text))
        return string_value(string_of_byte(vm, text->bytes[index]));
    Value character = ghost_get_index(vm, self, args.at[0]);
    return character == NIL ? string_value(vm->strings.empty) : character;
}

static Value slice(Vm *vm, Value self, Args args) {
    Bounds bounds = ghost_bounds(vm, args, 0, utf8_length(vm, as_string(self)));
    return string_value(utf8_slice(vm, as_string(self), bounds.start, bounds.end));
}

static Value contains(Vm *vm, Value self, Args args) {
    return boolean_value(string_find(vm, as_string(self), arg_string(args, 0), 0) >= 0);
}

/* The variant of a row that has a twin for the other end. */
enum { AT_END = 1 };

static Value has_affix(Vm *vm, Value self, Args args) {
    const String *text = as_string(self), *part = arg_string(args, 0);
    vm_charge_bytes(vm, string_length(part));
    return boolean_value(args_method(args)->variant == AT_END ? string_ends_with(text, part)
                                                              : string_starts_with(text, part));
}

static Value index_of(Vm *vm, Value self, Args args) {
    const String *text = as_string(self), *part = arg_string(args, 0);
    int64_t offset = args_method(args)->variant == AT_END ? string_find_last(vm, text, part)
                                                          : string_find(vm, text, part, 0);
    if (offset <= 0 || text->characters == string_length(text)) return number_value((double)offset);
    vm_charge(vm, (uint32_t)offset / 8);
    return number_value(utf8_count(text->bytes, (size_t)offset));
}

static Value split(Vm *vm, Value self, Args args) {
    const String *separator = arg_string(args, 0);
    return list_value(string_length(separator)
                          ? string_split(vm, as_string(self), separator, UINT64_MAX)
                          : string_split_each(vm, as_string(self), true, UINT64_MAX));
}

static Value replace(Vm *vm, Value self, Args args) {
    String *text = as_string(self);
    const String *old = arg_string(args, 0), *new = arg_string(args, 1);
    if (string_length(old)) return string_value(string_replace(vm, text, old, new));
    /* The empty string stands before each character, and at the end. */
    uint64_t gaps = (uint64_t)utf8_length(vm, text) + 1;
    String *result = string_allocate(vm, string_length(text) + gaps * string_length(new));
    char *to = result->bytes;
    for (const char *at = text->bytes, *end = at + string_length(text); gaps--;) {
        uint32_t size = gaps ? utf8_size(at, end) : 0;
        vm_charge(vm, 1 + string_length(new) / 64);
        memcpy(to, new->bytes, string_length(new));
        memcpy(to + string_length(new), at, size);
        to += string_length(new) + size;
        at += size;
    }
    return string_value(result);
}

static Value repeat(Vm *vm, Value self, Args args) {
    int64_t count = arg_index(args, 0);
    if (count < 0) vm_raise(vm, ERROR_VALUE, "cannot repeat a string a negative number of times");
    return string_value(string_repeat(vm, as_string(self), count, NULL));
}

static Value reverse(Vm *vm, Value self, Args args) {
    return string_value(utf8_reverse(vm, as_string(self)));
}

static Value pad(Vm *vm, Value self, Args args) {
    String *text = as_string(self);
    String *filler = args.count > 1 ? arg_string(args, 1) : string_of_byte(vm, ' ');
    int64_t missing = arg_index(args, 0) - utf8_length(vm, text);
    uint32_t width = utf8_length(vm, filler);
    if (missing <= 0 || width == 0) return self;
    if (missing > MAX_LENGTH - string_length(text)) vm_fail(vm, FAULT_TOO_LONG, NIL, NIL, 0);
    String *padding = string_repeat(vm, filler, missing / width, NULL);
    if (missing % width)
        padding = string_join(vm, padding, utf8_slice(vm, filler, 0, missing % width));
    return string_value(args_method(args)->variant == AT_END ? string_join(vm, text, padding)
                                                             : string_join(vm, padding, text));
}

static Value change_case(Vm *vm, Value self, Args args) {
    return string_value(utf8_change_case(vm, as_string(self), args_method(args)->variant));
}

static Value trim(Vm *vm, Value self, Args args) {
    return string_value(string_trim(vm, as_string(self), args_method(args)->variant));
}

static Value to_number(Vm *vm, Value self, Args args) {
    String *text = as_string(self);
    Span span = string_trimmed_span(vm, text, TRIM_BOTH | TRIM_UNICODE);
    vm_charge(vm, string_length(text) / 8);
    Value number = number_read(vm, text->bytes + span.start, span.end - span.start,
                               NUMBER_SIGN | NUMBER_WORDS);
    if (number != UNSET) return number;
    const uint32_t most_shown = 40;
    bool is_long = utf8_length(vm, text) > most_shown;
    if (is_long) text = utf8_slice(vm, text, 0, most_shown);
    vm_raise_hinted(vm, ERROR_VALUE,
                    string_from_c(vm, "`number` from \"steep:text\" gives null instead"),
                    "cannot read \"%p%s\" as a number", text, is_long ? "..." : "");
}

static Matches find_up_to(Vm *vm, Value self, Args args, uint32_t most) {
    return pattern_match(vm, arg_string(args, 0), as_string(self), PATTERN_PLAIN, most);
}

static Value matches(Vm *vm, Value self, Args args) {
    return boolean_value(find_up_to(vm, self, args, 1).count);
}

static Value find(Vm *vm, Value self, Args args) {
    const Matches found = find_up_to(vm, self, args, 1);
    const Span span = found.count ? *found.spans : (Span){0};
    return string_value(string_slice(vm, as_string(self), span.start, span.end));
}

static Value find_all(Vm *vm, Value self, Args args) {
    const Matches found = find_up_to(vm, self, args, UINT32_MAX);
    List *texts = list_new(vm, found.count);
    for (const Span *span = found.spans; list_length(texts) < found.count; span++) {
        vm_charge(vm, 1);
        list_append(vm, texts,
                    string_value(string_slice(vm, as_string(self), span->start, span->end)));
    }
    return list_value(texts);
}

const Method ghost_string_methods[] = {
    {"length", 0, 0, length, "() -> number", "The number of characters.", INTRINSIC_CHARACTERS},
    {"isEmpty", 0, 0, is_empty, "() -> boolean", "Whether there are no characters.",
     INTRINSIC_EMPTY},
    {"charAt", 1, 1, char_at, "(index: number) -> string",
     "The character at index, or \"\" if there is none.", INTRINSIC_CHARACTER_AT},
    {"slice", 1, 2, slice, "(start: number, end?: number) -> string",
     "The characters from start up to, but not including, end."},
    {"contains", 1, 1, contains, "(part: string) -> boolean", "Whether part occurs in it."},
    {"startsWith", 1, 1, has_affix, "(part: string) -> boolean", "Whether it starts with part."},
    {"endsWith", 1, 1, has_affix, "(part: string) -> boolean", "Whether it ends with part.",
     .variant = AT_END},
    {"indexOf", 1, 1, index_of, "(part: string) -> number", "The first position of part, or -1."},
    {"lastIndexOf", 1, 1, index_of, "(part: string) -> number", "The last position of part, or -1.",
     .variant = AT_END},
    {"split", 1, 1, split, "(separator: string) -> list",
     "The pieces between separators. \"\" gives the characters."},
    {"replace", 2, 2, replace, "(old: string, new: string) -> string",
     "A copy with new in place of every old."},
    {"repeat", 1, 1, repeat, "(count: number) -> string", "The string, count times over."},
    {"reverse", 0, 0, reverse, "() -> string", "The characters backwards."},
    {"padStart", 1, 2, pad, "(width: number, pad?: string) -> string",
     "A copy filled to width at the start."},
    {"padEnd", 1, 2, pad, "(width: number, pad?: string) -> string",
     "A copy filled to width at the end.", .variant = AT_END},
    {"toUpperCase", 0, 0, change_case, "() -> string", "A copy in upper case.", .variant = true},
    {"toLowerCase", 0, 0, change_case, "() -> string", "A copy in lower case."},
    {"trim", 0, 0, trim, "() -> string", "A copy without white space at either end.",
     .variant = TRIM_BOTH | TRIM_UNICODE},
    {"trimStart", 0, 0, trim, "() -> string", "A copy without white space at the start.",
     .variant = TRIM_START},
    {"trimEnd", 0, 0, trim, "() -> string", "A copy without white space at the end.",
     .variant = TRIM_END},
    {"toNumber", 0, 0, to_number, "() -> number", "The decimal number that it spells."},
    {"matches", 1, 1, matches, "(pattern: string) -> boolean",
     "Whether the regular expression matches anywhere."},
    {"find", 1, 1, find, "(pattern: string) -> string",
     "The first match of the regular expression, or \"\"."},
    {"findAll", 1, 1, find_all, "(pattern: string) -> list",
     "Every match of the regular expression."},
    {"format", 0, ANY_COUNT, ghost_string_format, "(...values: any) -> string",
     "Puts the values in place of %s, %d, %f and the like."},
    {"toString", 0, 0, ghost_to_string, "() -> string", "The value as text."},
    {0},
};
