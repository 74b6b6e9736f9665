/* arithmetic.h: the operators on numbers that are more than one machine instruction. */
#pragma once
#include <math.h>

#include "vm/language.h"

/* Whether it is a whole number from 0 and below 2^63. Negative numbers have larger bits. */
ALWAYS_INLINE bool is_natural(double number) {
    return LIKELY(number_value(number) < number_value(0x1p63)) &&
           LIKELY((double)(int64_t)number >= number);
}

ALWAYS_INLINE bool is_whole_divisor(double number) {
    return is_natural(number) && number_value(number) != 0;
}

/* These two are a short cut past C's fmod, which is slow. False if they do not apply. */
ALWAYS_INLINE bool modulo_by(double left, uint64_t divisor, double *result) {
    if (!is_natural(left)) return false;
    *result = (double)(int64_t)((uint64_t)(int64_t)left % divisor);
    return true;
}

ALWAYS_INLINE bool modulo_whole(double left, double right, double *result) {
    return is_whole_divisor(right) && modulo_by(left, (uint64_t)(int64_t)right, result);
}

static inline double number_modulo(double left, double right) {
    double result;
    return modulo_whole(fabs(left), fabs(right), &result) ? copysign(result, left)
                                                          : fmod(left, right);
}

/* The upper 64 bits of a product. */
static inline uint64_t multiply_high(uint64_t left, uint64_t right) {
    const uint64_t inner =
        (left >> 32) * (uint32_t)right + ((uint64_t)(uint32_t)left * (uint32_t)right >> 32);
    const uint64_t outer = (uint32_t)left * (right >> 32) + (uint32_t)inner;
    return (left >> 32) * (right >> 32) + (inner >> 32) + (outer >> 32);
}

/* Whether a cast to int64_t is defined. False for every non-number. */
ALWAYS_INLINE bool fits_integer(double number) { return fabs(number) < 9e18; }

/* Cut toward zero and reduced modulo 2^32, as the bit operators see it. */
static inline uint32_t number_to_bits(double number) {
    if (LIKELY(fits_integer(number))) return (uint32_t)(int64_t)number;
    return isfinite(number) ? (uint32_t)(int64_t)fmod(number, 4294967296.0) : 0;
}

/* From BIT_AND to SHIFT_RIGHT. */
ALWAYS_INLINE uint32_t bits_operate(Operator operation, uint32_t left, uint32_t right) {
    if (operation == OPERATOR_BIT_AND) return left & right;
    if (operation == OPERATOR_BIT_OR) return left | right;
    if (operation == OPERATOR_BIT_XOR) return left ^ right;
    return operation == OPERATOR_SHIFT_LEFT ? left << right % 32 : left >> right % 32;
}

ALWAYS_INLINE double number_power(double base, double exponent) {
    return exponent == 2 ? base * base : pow(base, exponent);
}

/* How two values compare. With a NaN, none of these. */
enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4 };

ALWAYS_INLINE uint32_t number_order(double left, double right) {
    return (left < right) * ORDER_LESS + (left == right) * ORDER_EQUAL +
           (left > right) * ORDER_GREATER;
}

ALWAYS_INLINE bool is_comparison(uint32_t operation) {
    return operation >= OPERATOR_LESS && operation <= OPERATOR_SAME;
}

ALWAYS_INLINE bool order_satisfies(uint32_t order, Operator comparison) {
    static const uint8_t accepted[] = {ORDER_LESS,    ORDER_LESS | ORDER_EQUAL,
                                       ORDER_GREATER, ORDER_GREATER | ORDER_EQUAL,
                                       ORDER_EQUAL,   ORDER_EQUAL,
                                       ORDER_EQUAL};
    return ((accepted[comparison - OPERATOR_LESS] & order) != 0) !=
           (comparison == OPERATOR_NOT_EQUAL);
}

/* Any operator from ADD to BIT_NOT, by IEEE rules. */
Value number_operate(Operator operation, double left, double right);
