/* math.c: the functions that JavaScript's Math already has, whose C versions and tables would be an
 * eighth of the module. */
#include <math.h>

#include "vm/object/value.h"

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
UNARY(exp)
UNARY(expm1)
UNARY(cbrt)

FROM_MATH(atan2)(double, double);
double atan2(double y, double x) { return checked(js_atan2(y, x)); }

/* A number to about 100 bits, as the sum of two doubles. */
typedef struct Wide {
    double high, low;
} Wide;

/* The upper 26 bits, so that products of such halves are exact. */
static double upper_half(double x) {
    double scaled = x * 0x8000001p0;
    return scaled - (scaled - x);
}

/* Dekker's product. */
static Wide multiply(Wide left, Wide right) {
    double a = upper_half(left.high), b = left.high - a;
    double c = upper_half(right.high), d = right.high - c;
    double product = left.high * right.high;
    double error = a * c - product + a * d + b * c + b * d;
    error += left.high * right.low + left.low * right.high;
    double high = product + error;
    return (Wide){high, error - (high - product)};
}

/* Up to this power of a number from a half to 1, no part of a Wide underflows. */
enum { MOST_WHOLE_POWER = 900 };

FROM_MATH(pow)(double, double);

/* V8's is a bit out even for 10 ** -5, which scripts print, so whole powers are worked out here. */
double pow(double x, double y) {
    if (y == 2) return x * x;
    if (x == 1 || (x == -1 && isinf(y))) return 1; /* NaN in JavaScript. */
    if (y != trunc(y) || fabs(y) > MOST_WHOLE_POWER || x == 0 || !isfinite(x))
        return checked(js_pow(x, y));
    int exponent;
    Wide base = {frexp(x, &exponent)}, power = {1};
    for (int bits = (int)fabs(y); bits; bits >>= 1) {
        if (bits & 1) power = multiply(power, base);
        if (bits > 1) base = multiply(base, base);
    }
    double result = power.high;
    if (y < 0) {
        result = 1 / result;
        Wide one = multiply(power, (Wide){result});
        result += result * (1 - one.high - one.low);
    }
    return ldexp(result, exponent * (int)y);
}

/* Built with -fno-builtin, or the compiler would turn this call back into exp2. */
double exp2(double x) { return pow(2, x); }

/* The nearest multiple is taken away, the even one in a tie. No step rounds. */
double remainder(double x, double y) {
    double size = fabs(y), rest = fmod(fabs(x), 2 * size);
    if (rest > size - rest) {
        rest -= size;
        if (rest >= size - rest) rest -= size;
    }
    return signbit(x) ? -rest : rest;
}

/* Within this, `tgamma` is finite and normal. */
enum { MOST_GAMMA = 160 };

/* `tgamma` is here anyway, and beyond its range three terms of Stirling's series are enough.
 * Nothing asks for the sign. */
double lgamma_r(double x, int *sign) {
    if (!isfinite(x)) return x * x;
    if (x <= 0 && x == trunc(x)) return INFINITY;
    if (fabs(x) < 0x1p-60) return -log(fabs(x));
    if (fabs(x) < MOST_GAMMA) return log(fabs(tgamma(x)));
    double size = fabs(x), square = x * x;
    double series = (1.0 / 12 - (1.0 / 360 - 1 / (1260 * square)) / square) / size;
    double result = (size - 0.5) * (log(size) - 1) + (log(2 * M_PI) / 2 - 0.5 + series);
    return x > 0 ? result : log(M_PI / fabs(x * sin(M_PI * remainder(x, 1)))) - result;
}
