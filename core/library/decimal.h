/* decimal.h: exact arithmetic between powers of two and powers of ten, on which all printing and
 * parsing of numbers rests. Everyday sizes need one 128-bit product. The rest go the long way,
 * through a Big, which spares the usual kilobytes of tables. */
#pragma once
#include "vm/vm.h"

/* A double's size as `mantissa * 2^twos`. */
typedef struct Binary {
    uint64_t mantissa;
    int twos;
} Binary;

/* `number` is finite. */
static inline Binary binary_of(double number) {
    const uint64_t hidden_bit = (uint64_t)1 << 52;
    uint64_t fraction = number_value(number) & (hidden_bit - 1);
    int exponent = (int)(number_value(number) >> 52 & 0x7FF);
    return exponent ? (Binary){fraction | hidden_bit, exponent - 1075} : (Binary){fraction, -1074};
}

/* `mantissa` is not 0. */
static inline int bit_length(uint64_t mantissa) { return 64 - __builtin_clzll(mantissa); }

/* The decimal exponent of a number that is not 0, or one less than that. */
static inline int decimal_exponent_estimate(Binary number) {
    return (number.twos + bit_length(number.mantissa) - 1) * 78913 >> 18;
}

/* The whole part of `mantissa * 2^twos * 10^tens`, which must fit. Its lowest bit is also set if
 * anything was cut off, so that with two spare bits it can still be rounded in any direction. */
uint64_t decimal_scale(uint64_t mantissa, int twos, int tens);

/* Drops those two spare bits, to the nearest and with ties to even. */
static inline uint64_t round_quarters(uint64_t quarters) {
    return (quarters + 1 + (quarters >> 2 & 1)) >> 2;
}

enum { MOST_WHOLE_DIGITS = 20 };

int decimal_digit_count(uint64_t whole);
/* Writes the digits of `whole`, and gives their end. */
char *decimal_write(uint64_t whole, char *text);

/* Appends all the digits of the size of `number * 10^tens`, rounded to a whole number. */
void decimal_add_digits(Vm *vm, Buffer *text, double number, int tens);

/* No double depends on more than 768 decimal digits, which fill 80 limbs. */
enum { BIG_USEFUL_LIMBS = 82, BIG_LIMBS = 96 };

typedef struct Big {
    uint32_t count;
    uint32_t limbs[BIG_LIMBS]; /* Lowest first. */
} Big;

void big_multiply_add(Big *big, uint32_t factor, uint32_t addend);

/* The double nearest to `mantissa * 10^tens`. */
double decimal_to_double(uint64_t mantissa, int tens);
/* The same, times `2^twos`. `is_cut` says that the true mantissa is a little larger. The Big is
 * used up. */
double big_to_double(Big *mantissa, int64_t twos, int64_t tens, bool is_cut);
