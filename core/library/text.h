/* text.h: the one walker that turns values into text, for printing, joining and interpolating.
 *
 * An element may have a method that supplies its text, so the functions that give a Value may give
 * PENDING, as in call.h. In a language with no `find_method` they never do. */
#pragma once
#include "vm/vm.h"

struct TextStyle {
    /* Inside a list or map, strings are quoted and keys look as they do in a literal. */
    bool is_literal;
    /* Writes a value that is not a number, string, list or map. Runs no script code. */
    void (*describe)(Vm *vm, Buffer *text, Value value);
    /* The method that supplies such a value's text instead, or UNSET. May be NULL. */
    Value (*find_method)(Vm *vm, Value value);
    const char *bad_method_result; /* The error when that method gives no string. */
    /* Writes a date or duration as ISO text that loses nothing. NULL if the language has none. */
    void (*describe_time)(Vm *vm, Buffer *text, Value value);
};

Value text_of(Vm *vm, Value value);
/* `separator` may be NULL. `items` may be a list's own: they are copied before any script runs. */
Value text_join(Vm *vm, const Value *items, uint32_t count, String *separator);
/* Serves as a Language's `interpolate`. */
Value text_interpolate(Vm *vm, Value self, Args args);
/* Writes the texts to standard output, and gives NIL. */
Value text_print(Vm *vm, const Value *items, uint32_t count, char separator, bool ends_line);

/* Appends the text without calling any method. */
void text_add(Vm *vm, Buffer *text, Value value);
/* The same, with every string in quotes if `quotes_strings`. It stops soon after `text` has
 * `limit` bytes, perhaps in the middle of a character, and then gives false. */
bool text_add_preview(Vm *vm, Buffer *text, Value value, bool quotes_strings, size_t limit);
