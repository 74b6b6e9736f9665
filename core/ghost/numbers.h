/* numbers.h: what Ghost's number methods have in common with `ghost:math`. */
#pragma once
#include "vm/vm.h"

#define NUMBER_TESTS(X) /* name, constant, doc */                \
    X("isInteger", TEST_INTEGER, "Whether it is whole.")         \
    X("isEven", TEST_EVEN, "Whether it is whole and even.")      \
    X("isOdd", TEST_ODD, "Whether it is whole and odd.")         \
    X("isZero", TEST_ZERO, "Whether it is 0.")                   \
    X("isPositive", TEST_POSITIVE, "Whether it is above 0.")     \
    X("isNegative", TEST_NEGATIVE, "Whether it is below 0.")     \
    X("isNaN", TEST_NAN, "Whether it is NaN.")                   \
    X("isInfinite", TEST_INFINITE, "Whether it is an infinity.") \
    X("isFinite", TEST_FINITE, "Whether it is neither NaN nor an infinity.")

#define AS_NUMBER_TEST(name, constant, doc) constant,
typedef enum { NUMBER_TESTS(AS_NUMBER_TEST) } NumberTest;

#define NUMBER_TEST_INTRINSIC(test) \
    ((test) == TEST_EVEN ? INTRINSIC_EVEN : (test) == TEST_ODD ? INTRINSIC_ODD : INTRINSIC_NUMERIC)

/* These take numbers of either form: see whole.h. */
bool ghost_test_number(NumberTest test, Value value);

/* Cut toward zero. */
static inline Value ghost_whole_part(Value number) {
    return is_wide(number) ? number : number_value(trunc(as_number(number)) + 0.0);
}

/* The `unary` of a row. Those that round, and `abs`, keep a wide number exact. */
Value ghost_apply_unary(Vm *vm, const Method *row, Value number);

/* Halves go away from zero. `places` loses its fraction, and may be negative. */
Value ghost_round(Vm *vm, Value number, double places);

/* A value error if `low > high`. */
Value ghost_clamp(Vm *vm, Value number, Value low, Value high);
