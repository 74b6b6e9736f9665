/* number.h: numbers to text and back. All of it is exact, and none of it depends on the locale. */
#pragma once
#include "library/ascii.h"
#include "vm/vm.h"

/* These write at most NUMBER_TEXT_SIZE bytes, with no zero after them, and give the length. */
/* C's "%.14g", with `nan` for every NaN. A whole number up to 2^53 that would lose digits by that
 * is written in full. */
size_t number_write_rounded(double number, char *text);
/* The fewest digits that read back the same, with no exponent. `0` for -0; `+Inf`, `-Inf`, `NaN`.
 */
size_t number_write_shortest(double number, char *text);
/* The same digits as in `1.5e+21` or `1e-7`, for a finite number that is not 0. */
size_t number_write_scientific(double number, char *text);

/* As the state's language prints it. */
static inline void buffer_add_number(Vm *vm, Buffer *buffer, double number) {
    const char *end = number_write(vm, number, buffer_reserve(vm, buffer, NUMBER_TEXT_SIZE));
    buffer->length = (size_t)(end - buffer->bytes);
}

/* What number_parse accepts besides decimals such as `7`, `.5`, `5.` and `1E+3`. */
enum {
    NUMBER_SIGN = 1,
    NUMBER_WORDS = 2,    /* `inf`, `infinity` and `nan`, in any case. */
    NUMBER_PREFIXES = 4, /* `0x1.8p4`, `0b101`, `0o17`. */
};

/* False unless all `length` bytes are one number. There may be no white space or underscore. */
bool number_parse(const char *text, size_t length, unsigned forms, double *number);
/* As a script's number: digits alone that fit 64 bits are exact, if the language keeps them so.
 * UNSET if the text is not a number. */
Value number_read(Vm *vm, const char *text, size_t length, unsigned forms);
/* As number_parse, for a signed whole number in a base from 2 to 36. Base 16 allows `0x`. */
bool number_parse_in_base(const char *text, size_t length, unsigned base, double *number);
