/* math_module.h: the bodies that the rows of `ghost:math` share among its files. */
#pragma once
#include "ghost/language.h"
#include "ghost/modules/modules.h"

/* Numbers side by side. They may be an argument's own, so they are only to be read. */
typedef struct Sample {
    const double *at;
    uint32_t count;
    const Value *exact; /* If any is wide: the numbers themselves, of which `at` has the nearest. */
} Sample;

ALWAYS_INLINE const Value *sample_values(Sample sample) {
    return sample.exact ? sample.exact : (const Value *)sample.at;
}

/* The items of a list. `at` is NULL unless they are all numbers. */
Sample math_sample_of(Vm *vm, List *list);

/* The numbers in the first `count` arguments, to any depth. Anything else is an argument error. */
Sample math_sample(Vm *vm, Args args, uint32_t count);
List *math_sample_list(Vm *vm, Sample sample);

/* A value error: "`NAME` needs WHAT". */
RAISES void math_needs(Vm *vm, Args args, const char *what);

/* Of whole numbers of either form that are not negative. The divisor goes exactly. */
Value math_gcd(Vm *vm, Value left, Value right);
Value math_quotient(Vm *vm, Value dividend, Value divisor);

/* C's remainder, for numbers of either form. */
Value math_exact_remainder(Vm *vm, Value dividend, Value divisor);

/* The `variant` of the rows of math_summarize. */
typedef enum {
    SUMMARY_SUM,
    SUMMARY_PRODUCT,
    SUMMARY_MEAN,
    SUMMARY_MIN,
    SUMMARY_MAX,
    SUMMARY_ARGMIN,
    SUMMARY_ARGMAX,
    SUMMARY_VARIANCE,
    SUMMARY_DEVIATION,
    SUMMARY_SAMPLE_VARIANCE,
    SUMMARY_SAMPLE_DEVIATION,
    SUMMARY_MEDIAN,
    SUMMARY_MODE,
    SUMMARY_GCD,
    SUMMARY_LCM,
} Summary;

#define MATH_BODY(name) Value math_##name(Vm *vm, Value self, Args args)

/* math_statistics.c */
MATH_BODY(summarize);
MATH_BODY(accumulate); /* SUMMARY_SUM or SUMMARY_PRODUCT. */
MATH_BODY(quantile);   /* The variant is the fraction that stands for the whole. */
MATH_BODY(flatten);
MATH_BODY(unique);
MATH_BODY(sort);

/* math_numbers.c */
MATH_BODY(permutations); /* Of all `n` if there is no `k`. */
MATH_BODY(combinations);
MATH_BODY(is_prime);
MATH_BODY(random_int);
MATH_BODY(noise);
double math_smooth(double fraction);

/* math_vectors.c */
MATH_BODY(arange);
MATH_BODY(linspace);
MATH_BODY(full); /* The variant is the item, or LAST_ARGUMENT. */
enum { LAST_ARGUMENT = 2 };
MATH_BODY(reshape);
MATH_BODY(shape);
MATH_BODY(cross);
MATH_BODY(outer);
MATH_BODY(norm);
MATH_BODY(normalize);
MATH_BODY(distance);
MATH_BODY(angle);
/* A list of `height` new rows of `width` zeros. */
List *math_zeros(Vm *vm, uint64_t height, uint64_t width);
/* A size, which must not be negative. */
uint64_t math_size(Vm *vm, Args args, uint32_t position);

ALWAYS_INLINE double *math_row(const List *matrix, uint32_t row) {
    return (double *)as_list(matrix->items[row])->items;
}

/* math_matrices.c */
MATH_BODY(identity);
MATH_BODY(transpose);
MATH_BODY(dot);
MATH_BODY(trace);
MATH_BODY(determinant);
MATH_BODY(solve); /* With one argument, the inverse. */
