/* whole.h: whole numbers that stay exact up to 2^63, in a language that asks for that.
 *
 * Doubles hold every whole number up to 2^53, and only some beyond. The others that fit 64 bits are
 * boxed as a WideNumber (see value.h), so each number has just one form and a wide one never equals
 * a double.
 *
 * The rule: + - * and % of two whole numbers that fit 64 bits is exact if the result fits too.
 * Anything else is worked out on the nearest doubles. Fast paths compute with doubles first, and
 * come here only if `may_be_rounded` says so of the result, or if it is NaN. */
#pragma once
#include "vm/memory/heap.h"
#include "vm/run/arithmetic.h"

/* Whether a sum, difference or product of doubles may have lost digits that the state keeps. One
 * that came out past 2^63 was past it before rounding too. */
ALWAYS_INLINE bool may_be_rounded(const Vm *vm, double result) {
    return UNLIKELY(fabs(result) > vm->exact_limit) && fabs(result) <= 0x1p63;
}

/* False for a fraction, a number past 64 bits, and anything that is not a number. */
ALWAYS_INLINE bool value_as_whole(Value value, int64_t *whole) {
    const double number = as_number(value);
    if (LIKELY(number >= -0x1p63 && number < 0x1p63)) {
        *whole = (int64_t)number;
        return (double)*whole == number;
    }
    if (!is_wide(value)) return false;
    *whole = as_wide(value);
    return true;
}

ALWAYS_INLINE uint64_t whole_size(int64_t whole) {
    return whole < 0 ? -(uint64_t)whole : (uint64_t)whole;
}

/* Boxes it even if a double would do. Such a value must stay hidden from scripts. */
ALWAYS_INLINE Value wide_new(Vm *vm, int64_t whole) {
    WideNumber *wide = heap_allocate(vm, TYPE_NUMBER, sizeof(WideNumber));
    wide->whole = whole;
    return TAGGED(TAG_OBJECT, (uintptr_t)wide);
}

/* The number `whole`, or the nearest double in a language that has only those. May allocate. */
ALWAYS_INLINE Value whole_value(Vm *vm, int64_t whole) {
    const double nearest = (double)whole;
    if (LIKELY(fabs(nearest) <= vm->exact_limit) || (nearest < 0x1p63 && (int64_t)nearest == whole))
        return number_value(nearest);
    return wide_new(vm, whole);
}

/* Any operator from ADD to BIT_NOT, on numbers of either form. May allocate. */
Value numbers_operate(Vm *vm, Operator operation, Value left, Value right);

/* As number_order, for either form. */
uint32_t numbers_order(Value left, Value right);

/* Whether each is a number of either form. */
bool values_are_any_numbers(const Value *items, uint32_t count);

/* What a number has over its nearest double: from -512 to 512, and 0 unless it is wide. */
int32_t number_excess(Value number);

/* Does the arithmetic instruction at `pc` in 64 bits, with those after it that go on from its
 * result, and gives the next to run. So `(seed * 1103515245 + 12345) % 2147483648` leaves the run
 * loop once. NULL, with nothing done, if the first is not one for whole numbers. */
Word *whole_run(Vm *vm, Word *pc, Value *base);

/* Makes the ends of a counted loop, of either form, fit for COUNT_LT and COUNT_LE. A loop that may
 * count past 2^53 gets a boxed end, which sends each of its turns to whole_count. */
void whole_start_count(Vm *vm, Value *start, Value *end);
Value whole_count(Vm *vm, Word *pc, Value *base);

/* A loop that starts nearer to 0 than this would take months to reach 2^53. */
#define LARGEST_PLAIN_START 0x1p52
