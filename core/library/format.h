/* format.h: the parts of printf-like templates on which the languages agree. */
#pragma once
#include "vm/vm.h"

enum { FLAG_LEFT = 1, FLAG_PLUS = 2, FLAG_ZEROS = 4, FLAG_SPACE = 8, FLAG_ALTERNATE = 16 };

/* `%`, flags, a width, a precision and a letter. */
typedef struct Directive {
    const char *start, *end; /* As written. Before the first, `end` is the template's start. */
    unsigned flags;
    int width, precision; /* The precision is -1 if absent. */
    char letter;          /* 0 if the template ends first or a number has too many digits. */
} Directive;

/* Copies `template` to `text` up to its next directive, and reads that. False at the end. */
bool format_next(Vm *vm, Buffer *text, const String *template, Directive *directive,
                 int most_digits);

/* Begins on `template`. If that starts with `%s` and `first`, its first value, is a long string, it
 * passes over those and gives the string, for format_finish to add the rest to. Otherwise NULL. */
static inline String *format_begin(const String *template, Value first, Directive *directive) {
    const bool has_head = is_long_head(first) && string_length(template) >= 2 &&
                          memcmp(template->bytes, "%s", 2) == 0;
    *directive = (Directive){.end = template->bytes + (has_head ? 2 : 0)};
    return has_head ? as_string(first) : NULL;
}

static inline Value format_finish(Vm *vm, String *head, Buffer *text) {
    return string_value(head ? string_append(vm, head, text->bytes, text->length)
                             : buffer_finish(vm, text));
}

static inline bool format_letter_is(const Directive *directive, const char *letters) {
    while (*letters && *letters != directive->letter) letters++;
    return *letters;
}

/* Appends a number of either form as C would, for any of the letters `diuoxXfFeEgGaA`. One that is
 * past 64 bits has all its digits and its sign, whatever the letter. */
void format_add_value(Vm *vm, Buffer *text, const Directive *directive, Value value);

static inline void format_add_number(Vm *vm, Buffer *text, const Directive *directive,
                                     double number) {
    format_add_value(vm, text, directive, number_value(number));
}

/* Widens what `text` holds from `start`, which is `width` wide, to the directive's width. Zeros
 * are used only if the directive has that flag. */
void format_pad(Vm *vm, Buffer *text, const Directive *directive, size_t start, size_t width);

/* Appends at least `digits` digits, after any minus sign. */
void format_add_whole(Vm *vm, Buffer *text, int64_t number, int digits);
