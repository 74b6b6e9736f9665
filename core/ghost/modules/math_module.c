/* math_module.c: the table of `ghost:math`, its constants, and the functions that go item by item.
 * In a signature, `numbers` means a number or a list of them to any depth. */
#include "ghost/modules/math_module.h"

#include "ghost/numbers.h"
#include "list/broadcast.h"

#define CONSTANTS(X) /* name, value, doc */                                \
    X(pi, M_PI, "Half a turn, in radians.")                                \
    X(tau, 2 * M_PI, "A whole turn, in radians.")                          \
    X(e, M_E, "Euler's number.")                                           \
    X(phi, 1.61803398874989484820, "The golden ratio.")                    \
    X(sqrt2, M_SQRT2, "sqrt(2).")                                          \
    X(sqrtPi, 1.77245385090551602730, "sqrt(pi).")                         \
    X(ln2, M_LN2, "log(2).")                                               \
    X(ln10, M_LN10, "log(10).")                                            \
    X(log2e, M_LOG2E, "log2(e).")                                          \
    X(log10e, M_LOG10E, "log10(e).")                                       \
    X(epsilon, 0x1p-52, "The gap from 1 to the next number.")              \
    X(smallestNumber, 0x1p-1074, "The smallest number above 0.")           \
    X(largestNumber, 0x1.fffffffffffffp1023, "The largest finite number.") \
    X(infinity, INFINITY, "Infinity.")                                     \
    X(nan, NAN, "Not a number.")                                           \
    X(smallestInteger, -0x1p63, "-2^63, the least exact whole number.")

#define AS_CONSTANT_NAME(name, value, doc) CONSTANT_##name,
#define AS_CONSTANT_VALUE(name, value, doc) value,
enum { CONSTANTS(AS_CONSTANT_NAME) };

static Value constant(Vm *vm, Value self, Args args) {
    static const double values[] = {CONSTANTS(AS_CONSTANT_VALUE)};
    return number_value(values[args_method(args)->variant]);
}

static Value largest_integer(Vm *vm, Value self, Args args) { return whole_value(vm, INT64_MAX); }

static double sign(double x) { return (x > 0) - (x < 0); }
static double degrees(double x) { return x * 180 / M_PI; }
static double radians(double x) { return x * M_PI / 180; }

/* Some C libraries miss the root of an exact cube, such as 27. */
static double cube_root(double x) {
    const double root = cbrt(x), whole = rint(root);
    return whole * whole * whole == x ? whole : root;
}

/* They miss some factorials too. */
static double gamma_of(double x) {
    enum { LAST_EXACT = 23 };
    if (x != floor(x) || x < 1 || x > LAST_EXACT) return tgamma(x);
    double product = 1;
    for (int factor = 2; factor < x; factor++) product *= factor;
    return product;
}

/* lgamma would write a global. */
static double log_gamma(double x) {
    int sign_of_gamma;
    return lgamma_r(x, &sign_of_gamma);
}

static bool is_close(double a, double b, double tolerance) {
    double gap = fabs(a - b);
    return a == b || gap <= tolerance ||
           (gap < INFINITY && gap <= tolerance * fmax(fabs(a), fabs(b)));
}

static double smoothstep(double low, double high, double x) {
    if (low == high) return x >= low;
    double fraction = (x - low) / (high - low);
    return math_smooth(fraction < 0 ? 0 : fraction > 1 ? 1 : fraction);
}

/* The `variant` of an item-by-item row. The last ones give booleans. */
enum {
    EACH_UNARY, /* Of the row's `unary`, or of one of the next two if there is a second number. */
    EACH_ROUND,
    EACH_LOG,
    EACH_POW,
    EACH_HYPOT,
    EACH_ATAN2,
    EACH_REMAINDER,
    EACH_COPY_SIGN,
    EACH_MAXIMUM,
    EACH_MINIMUM,
    EACH_CLAMP,
    EACH_LERP,
    EACH_SMOOTHSTEP,
    EACH_IS_CLOSE,
    EACH_TEST, /* Plus a NumberTest. */
};

static double work_out(const Method *row, const Value *given) {
    double a = nearest_double(given[0]);
    double b = nearest_double(given[1]);
    switch (row->variant) {
    case EACH_LOG: return log(a) / log(b);
    case EACH_POW: return pow(a, b);
    case EACH_HYPOT: return hypot(a, b);
    case EACH_ATAN2: return atan2(a, b);
    case EACH_REMAINDER: return remainder(a, b);
    case EACH_COPY_SIGN: return copysign(a, b);
    case EACH_LERP: return a + (b - a) * nearest_double(given[2]);
    default: return smoothstep(a, b, nearest_double(given[2]));
    }
}

static Value apply_to_numbers(Vm *vm, const Broadcast *job, const Value *given) {
    const Method *row = job->context;
    const Value a = given[0], b = given[1];
    if (row->unary && job->operand_count == 1) return ghost_apply_unary(vm, row, a);
    if (row->variant >= EACH_TEST)
        return boolean_value(ghost_test_number(row->variant - EACH_TEST, a));
    switch (row->variant) {
    case EACH_ROUND: return ghost_round(vm, a, nearest_double(b));
    case EACH_CLAMP: return ghost_clamp(vm, a, b, given[2]);
    case EACH_MAXIMUM:
    case EACH_MINIMUM: {
        uint32_t winning = row->variant == EACH_MAXIMUM ? ORDER_GREATER : ORDER_LESS;
        return numbers_order(a, b) == winning || isnan(nearest_double(a)) ? a : b;
    }
    case EACH_IS_CLOSE:
        return boolean_value(is_close(nearest_double(a), nearest_double(b),
                                      job->operand_count == 3 ? nearest_double(given[2]) : 1e-9));
    case EACH_COPY_SIGN:
        if (!is_wide(a)) break;
        return (as_wide(a) < 0) == !!signbit(nearest_double(b)) ? a : whole_value(vm, -as_wide(a));
    case EACH_REMAINDER:
        if (is_wide(a) || is_wide(b)) return math_exact_remainder(vm, a, b);
        break;
    default: break;
    }
    return number_value(work_out(row, given));
}

/* Only the functions of one number have a loop of their own. */
static uint32_t apply_row(Vm *vm, const Broadcast *job, Value *out, const Row *rows,
                          uint32_t count) {
    const Method *row = job->context;
    if (!row->unary || job->operand_count != 1) return 0;
    row_apply(row, out, rows[0], count);
    return count;
}

static Value each(Vm *vm, Value self, Args args) {
    const Method *row = args_method(args);
    Broadcast job = {
        apply_row, apply_to_numbers, row, {0}, args.count, 0, row->variant >= EACH_IS_CLOSE};
    for (uint32_t side = 0; side < args.count; side++) job.operands[side] = args.at[side];
    return list_broadcast(vm, &job);
}

static Value square(Vm *vm, Value self, Args args) {
    const Value x = args.at[0];
    return is_number(x) ? numbers_operate(vm, OPERATOR_MULTIPLY, x, x)
                        : list_arithmetic(vm, OPERATOR_MULTIPLY, x, x, 0);
}

/* With one argument, the left operand is 1. */
static Value arithmetic(Vm *vm, Value self, Args args) {
    Value left = args.count == 2 ? args.at[0] : number_value(1);
    return list_arithmetic(vm, args_method(args)->variant, left, args.at[args.count - 1], 0);
}

#define AS_CONSTANT_ROW(name, value, doc) \
    {#name, 0, 0, constant, "-> number", doc, INTRINSIC_CONSTANT, CONSTANT_##name},
#define AS_TEST_ROW(name, test, doc) \
    {name, 1, 1, each, "(x: numbers) -> boolean | list", doc, INTRINSIC_NUMERIC, EACH_TEST + test},
#define UNARY_AS(intrinsic, name, function, doc) \
    { name, 1, 1, each, "(x: numbers) -> numbers", doc, intrinsic, EACH_UNARY, function }
#define UNARY(name, function, doc) UNARY_AS(INTRINSIC_UNARY, name, function, doc)
#define BINARY_AS(intrinsic, name, body, variant, doc) \
    { name, 2, 2, body, "(a: numbers, b: numbers) -> numbers", doc, intrinsic, variant }
#define OPERATOR(name, variant, doc) BINARY_AS(INTRINSIC_NONE, name, arithmetic, variant, doc)
#define BINARY(name, variant, doc) BINARY_AS(INTRINSIC_NUMERIC, name, each, variant, doc)
#define SUMMARY_AS(intrinsic, name, variant, doc)                                             \
    {                                                                                         \
        name, 1, ANY_COUNT, math_summarize, "(...values: numbers) -> number", doc, intrinsic, \
            variant                                                                           \
    }
#define SUMMARY(name, variant, doc) SUMMARY_AS(INTRINSIC_NONE, name, variant, doc)
#define FLAT_LIST(name, body, variant, doc) \
    { name, 1, ANY_COUNT, body, "(...values: numbers) -> list", doc, 0, variant }

// clang-format off
const Method ghost_math_module[] = {
    CONSTANTS(AS_CONSTANT_ROW)
    {"largestInteger", 0, 0, largest_integer, "-> number",
     "2^63 - 1, the greatest exact whole number."},

    UNARY_AS(INTRINSIC_ABS, "abs", fabs, "The size, without the sign."),
    UNARY_AS(INTRINSIC_FLOOR, "floor", floor, "Rounds down."),
    UNARY_AS(INTRINSIC_SQRT, "sqrt", sqrt, "The square root."),
    UNARY("ceil", ceil, "Rounds up."),
    UNARY("truncate", trunc, "Rounds toward zero."),
    UNARY("cbrt", cube_root, "The cube root."),
    UNARY("exp", exp, "e to the power x."),
    UNARY("exp2", exp2, "2 to the power x."),
    UNARY("expm1", expm1, "exp(x) - 1, exact near 0."),
    UNARY("log2", log2, "The logarithm in base 2."),
    UNARY("log10", log10, "The logarithm in base 10."),
    UNARY("log1p", log1p, "log(1 + x), exact near 0."),
    UNARY("sin", sin, "The sine."),
    UNARY("cos", cos, "The cosine."),
    UNARY("tan", tan, "The tangent."),
    UNARY("asin", asin, "The inverse sine."),
    UNARY("acos", acos, "The inverse cosine."),
    UNARY("atan", atan, "The inverse tangent."),
    UNARY("sinh", sinh, "The hyperbolic sine."),
    UNARY("cosh", cosh, "The hyperbolic cosine."),
    UNARY("tanh", tanh, "The hyperbolic tangent."),
    UNARY("asinh", asinh, "The inverse hyperbolic sine."),
    UNARY("acosh", acosh, "The inverse hyperbolic cosine."),
    UNARY("atanh", atanh, "The inverse hyperbolic tangent."),
    UNARY("erf", erf, "The error function."),
    UNARY("erfc", erfc, "1 - erf(x)."),
    UNARY("gamma", gamma_of, "The gamma function."),
    UNARY("logGamma", log_gamma, "log(abs(gamma(x)))."),
    UNARY("sign", sign, "-1, 0 or 1."),
    {"square", 1, 1, square, "(x: numbers) -> numbers", "x * x.", INTRINSIC_NUMERIC},
    UNARY("degrees", degrees, "Radians as degrees."),
    UNARY("radians", radians, "Degrees as radians."),
    {"reciprocal", 1, 1, arithmetic, "(x: numbers) -> numbers", "1 / x.", 0, OPERATOR_DIVIDE},
    {"round", 1, 2, each, "(x: numbers, places?: number) -> numbers",
     "Rounds to the nearest, halves away from zero.", INTRINSIC_UNARY, EACH_ROUND, round},
    {"log", 1, 2, each, "(x: numbers, base?: number) -> numbers",
     "The logarithm, in base e unless given.", INTRINSIC_UNARY, EACH_LOG, log},
    OPERATOR("add", OPERATOR_ADD, "a + b."),
    OPERATOR("subtract", OPERATOR_SUBTRACT, "a - b."),
    OPERATOR("multiply", OPERATOR_MULTIPLY, "a * b."),
    OPERATOR("divide", OPERATOR_DIVIDE, "a / b."),
    OPERATOR("mod", OPERATOR_MODULO, "a % b."),
    BINARY("pow", EACH_POW, "a to the power b."),
    BINARY("hypot", EACH_HYPOT, "sqrt(a * a + b * b)."),
    BINARY("atan2", EACH_ATAN2, "The angle of the point (b, a)."),
    BINARY("remainder", EACH_REMAINDER, "a less the nearest multiple of b."),
    BINARY("copySign", EACH_COPY_SIGN, "a with the sign of b."),
    BINARY("maximum", EACH_MAXIMUM, "The larger of each pair."),
    BINARY("minimum", EACH_MINIMUM, "The smaller of each pair."),
    NUMBER_TESTS(AS_TEST_ROW)
    {"isClose", 2, 3, each, "(a: numbers, b: numbers, tolerance?: numbers) -> boolean | list",
     "Whether they are within tolerance, or 1e-9, outright or in proportion.", 0, EACH_IS_CLOSE},
    {"clamp", 3, 3, each, "(x: numbers, low: numbers, high: numbers) -> numbers",
     "The nearest number from low to high.", 0, EACH_CLAMP},
    {"lerp", 3, 3, each, "(a: numbers, b: numbers, t: numbers) -> numbers",
     "a + (b - a) * t.", INTRINSIC_NUMERIC, EACH_LERP},
    {"smoothstep", 3, 3, each, "(low: numbers, high: numbers, x: numbers) -> numbers",
     "Eases from 0 at low to 1 at high.", 0, EACH_SMOOTHSTEP},

    SUMMARY("sum", SUMMARY_SUM, "The sum."),
    SUMMARY("product", SUMMARY_PRODUCT, "The product."),
    SUMMARY("mean", SUMMARY_MEAN, "The mean."),
    SUMMARY_AS(INTRINSIC_MIN, "min", SUMMARY_MIN, "The smallest."),
    SUMMARY_AS(INTRINSIC_MAX, "max", SUMMARY_MAX, "The largest."),
    SUMMARY("argmin", SUMMARY_ARGMIN, "The position of the smallest."),
    SUMMARY("argmax", SUMMARY_ARGMAX, "The position of the largest."),
    SUMMARY("median", SUMMARY_MEDIAN, "The middle one, or the mean of the middle two."),
    SUMMARY("mode", SUMMARY_MODE, "The commonest; the smallest if several tie."),
    SUMMARY("variance", SUMMARY_VARIANCE, "The variance of a population."),
    SUMMARY("standardDeviation", SUMMARY_DEVIATION, "The standard deviation of a population."),
    SUMMARY("sampleVariance", SUMMARY_SAMPLE_VARIANCE, "The variance of a sample."),
    SUMMARY("sampleStandardDeviation", SUMMARY_SAMPLE_DEVIATION,
            "The standard deviation of a sample."),
    SUMMARY("gcd", SUMMARY_GCD, "The greatest common divisor."),
    SUMMARY("lcm", SUMMARY_LCM, "The least common multiple."),
    FLAT_LIST("cumulativeSum", math_accumulate, SUMMARY_SUM, "The running sums."),
    FLAT_LIST("cumulativeProduct", math_accumulate, SUMMARY_PRODUCT, "The running products."),
    FLAT_LIST("flatten", math_flatten, 0, "A flat list."),
    FLAT_LIST("unique", math_unique, 0, "A flat list without repeats."),
    {"sort", 1, 2, math_sort, "(values: numbers, descending?: boolean) -> list",
     "A flat list in order."},
    {"quantile", 2, 2, math_quantile, "(values: numbers, q: number) -> number",
     "The value at q, from 0 to 1, of the way through them in order.", 0, 1},
    {"percentile", 2, 2, math_quantile, "(values: numbers, p: number) -> number",
     "The value at p, from 0 to 100, of the way through them in order.", 0, 100},

    {"factorial", 1, 1, math_permutations, "(n: number) -> number", "1 * 2 * ... * n."},
    {"combinations", 2, 2, math_combinations, "(n: number, k: number) -> number",
     "The number of ways to choose k of n."},
    {"permutations", 2, 2, math_permutations, "(n: number, k: number) -> number",
     "The number of ways to choose k of n in order."},
    {"isPrime", 1, 1, math_is_prime, "(n: number) -> boolean", "Whether it is prime."},
    {"randomInt", 1, 2, math_random_int, "(low?: number, high: number) -> number",
     "A whole number from low, or 1, to high, both included."},
    {"randomSeed", 1, 1, ghost_random_seed, "(seed: number) -> null", "As random.seed."},
    {"noise", 1, 2, math_noise, "(x: number, y?: number) -> number",
     "Smooth, repeatable noise from 0 up to 1."},

    {"arange", 1, 3, math_arange, "(start?: number, stop: number, step?: number) -> list",
     "The numbers from start up to, not including, stop."},
    {"linspace", 3, 3, math_linspace, "(start: number, stop: number, n: number) -> list",
     "n evenly spaced numbers from start to stop."},
    {"zeros", 1, 2, math_full, "(n: number, m?: number) -> list", "n zeros, or n rows of m.", 0, 0},
    {"ones", 1, 2, math_full, "(n: number, m?: number) -> list", "n ones, or n rows of m.", 0, 1},
    {"full", 2, 3, math_full, "(n: number, m?: number, x: number) -> list",
     "n copies of x, or n rows of m.", 0, LAST_ARGUMENT},
    {"identity", 1, 1, math_identity, "(n: number) -> list", "The unit matrix."},
    {"reshape", 2, 3, math_reshape, "(values: numbers, n: number, m?: number) -> list",
     "The values as n numbers, or n rows of m. A size of -1 is worked out."},
    {"shape", 1, 1, math_shape, "(values: list) -> list", "The lengths, outermost first."},
    {"transpose", 1, 1, math_transpose, "(m: list) -> list", "The columns as rows."},
    {"dot", 2, 2, math_dot, "(a: list, b: list) -> numbers", "The product of vectors or matrices."},
    {"matmul", 2, 2, math_dot, "(a: list, b: list) -> numbers", "As dot."},
    {"cross", 2, 2, math_cross, "(a: list, b: list) -> numbers", "The cross product."},
    {"outer", 2, 2, math_outer, "(a: list, b: list) -> list", "The matrix of a[i] * b[j]."},
    {"norm", 1, 2, math_norm, "(values: numbers, p?: number) -> number",
     "The p-norm; the length unless p is given."},
    {"normalize", 1, 1, math_normalize, "(v: list) -> list", "The vector divided by its length."},
    {"distance", 1, ANY_COUNT, math_distance, "(...values: numbers) -> number",
     "The distance between two points."},
    {"angle", 1, ANY_COUNT, math_angle, "(...values: numbers) -> number",
     "The angle from one point to another."},
    {"trace", 1, 1, math_trace, "(m: list) -> number", "The sum of the diagonal."},
    {"determinant", 1, 1, math_determinant, "(m: list) -> number", "The determinant."},
    {"inverse", 1, 1, math_solve, "(m: list) -> list", "The inverse matrix."},
    {"solve", 2, 2, math_solve, "(m: list, b: list) -> list", "The x for which dot(m, x) is b."},
    {0},
};
// clang-format on
