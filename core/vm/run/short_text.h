/* short_text.h: the text of a few plain values, put together on the C stack.
 *
 * Nearly every template, `join` and `print` is a few numbers and short strings. They come here
 * first, and only what is left over goes through the walker in library/text.h. */
#pragma once
#include "vm/language.h"

enum { SHORT_TEXT_LENGTH = 512 };

/* Past its length there is room for one more number, and for the spare bytes of a whole word. */
typedef char ShortText[SHORT_TEXT_LENGTH + NUMBER_TEXT_SIZE + 8];

/* Writes a number as scripts print it, and gives the end. It needs NUMBER_TEXT_SIZE bytes. */
char *number_write(const Vm *vm, double number, char *text);

/* Writes strings, numbers, booleans and nil, and gives the end. NULL if there is anything else, or
 * too much. `separator` may be NULL. */
char *short_text_write(const Vm *vm, const Value *items, uint32_t count, const String *separator,
                       ShortText text);

/* The same as a string, or else UNSET. */
Value short_text_join(Vm *vm, const Value *items, uint32_t count, const String *separator);

/* The texts of the parts of a template, joined. May give PENDING. */
Value vm_interpolate(Vm *vm, const Value *parts, uint32_t count);
