/* math.c: the functions that JavaScript's Math already has, whose C versions and tables would be a
 * tenth of the module. `pow` stays in C: V8's is inexact even for 10 ** -5, which scripts print. */
#include <math.h>

#include "vm/value.h"

#define FROM_MATH(name) __attribute__((import_module("Math"), import_name(#name))) double js_##name

/* An engine may hand a NaN back with any bits. */
static double checked(double result) { return as_number(foreign_number(result)); }

#define UNARY(name)          \
    FROM_MATH(name)(double); \
    double name(double x) { return checked(js_##name(x)); }

UNARY(sin)
UNARY(cos)
UNARY(tan)
UNARY(asin)
UNARY(acos)
UNARY(atan)
UNARY(sinh)
UNARY(cosh)
UNARY(tanh)
UNARY(asinh)
UNARY(acosh)
UNARY(atanh)
UNARY(log)
UNARY(log2)
UNARY(log10)
UNARY(log1p)
UNARY(expm1)
UNARY(cbrt)

FROM_MATH(atan2)(double, double);
double atan2(double y, double x) { return checked(js_atan2(y, x)); }
