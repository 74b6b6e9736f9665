/* math.c: Tea's `math` module. */
#include "list/order.h"
#include "tea/language.h"
#include "tea/modules/modules.h"

enum { PI, TAU, EULER, PHI, INFINITE, NOT_A_NUMBER, LARGEST_WHOLE, SMALLEST_WHOLE };

static Value math_constant(Vm *vm, Value self, Args args) {
    static const double constants[] = {M_PI,     2 * M_PI, M_E,        1.618033988749895,
                                       INFINITY, NAN,      0x1p53 - 1, 1 - 0x1p53};
    return number_value(constants[args_method(args)->variant]);
}

static Value math_unary(Vm *vm, Value self, Args args) {
    return number_value(args_method(args)->unary(arg_number(args, 0)));
}

static double degrees(double angle) { return angle * (180 / M_PI); }
static double radians(double angle) { return angle * (M_PI / 180); }
static double sign(double number) { return (number > 0) - (number < 0); }
/* A NaN on either side wins. */
static double smaller(double left, double right) {
    return right < left || isnan(right) ? right : left;
}
static double larger(double left, double right) {
    return right > left || isnan(right) ? right : left;
}

static Value math_atan2(Vm *vm, Value self, Args args) {
    return number_value(atan2(arg_number(args, 0), arg_number(args, 1)));
}

static Value math_extreme(Vm *vm, Value self, Args args) {
    const bool wants_largest = args_method(args)->intrinsic == INTRINSIC_MAX;
    Args numbers = args;
    if (args.count == 1 && is_list(args.at[0])) {
        numbers = args_of(arg_list(args, 0)->items, list_length(arg_list(args, 0)));
        vm_charge(vm, numbers.count / 4);
        if (!numbers.count || !list_holds_numbers(arg_list(args, 0)))
            tea_argument_error(vm, args, 0, "Expected a list of one or more numbers");
    } else {
        for (uint32_t i = 0; i < args.count; i++)
            if (!is_number(args.at[i])) tea_argument_type_error(vm, args, i, "number");
    }
    const double *all = (const double *)numbers.at;
    return numbers.at[numbers_find_extreme(all, numbers.count, wants_largest)];
}

static Value math_mid(Vm *vm, Value self, Args args) {
    double first = arg_number(args, 0), second = arg_number(args, 1);
    double high = smaller(larger(first, second), arg_number(args, 2));
    return number_value(larger(smaller(first, second), high));
}

static Value math_clamp(Vm *vm, Value self, Args args) {
    double raised = larger(arg_number(args, 0), arg_number(args, 1));
    return number_value(smaller(raised, arg_number(args, 2)));
}

static Value math_frexp(Vm *vm, Value self, Args args) {
    int exponent = 0;
    double mantissa = frexp(arg_number(args, 0), &exponent);
    return list_value(list_from(vm, (Value[]){number_value(mantissa), number_value(exponent)}, 2));
}

static Value math_ldexp(Vm *vm, Value self, Args args) {
    const double far = 10000;
    double exponent = arg_number(args, 1);
    if (isnan(exponent)) return CANONICAL_NAN;
    return number_value(ldexp(arg_number(args, 0), (int)smaller(larger(exponent, -far), far)));
}

static Value math_is_nan(Vm *vm, Value self, Args args) {
    return boolean_value(isnan(arg_number(args, 0)));
}

static Value math_is_infinite(Vm *vm, Value self, Args args) {
    return boolean_value(isinf(arg_number(args, 0)));
}

static Value math_classify(Vm *vm, Value self, Args args) {
    static const char *const names[] = {[FP_NAN] = "nan",
                                        [FP_INFINITE] = "infinity",
                                        [FP_ZERO] = "zero",
                                        [FP_SUBNORMAL] = "subnormal",
                                        [FP_NORMAL] = "normal"};
    return string_value(string_intern_c(vm, names[fpclassify(arg_number(args, 0))]));
}

#define CONSTANT(name, which, doc) \
    { name, 0, 0, math_constant, "-> number", doc, .variant = which }
#define UNARY(name, function, intrinsic, doc)                                        \
    {                                                                                \
        name, 1, 1, math_unary, "(x: number) -> number", doc, INTRINSIC_##intrinsic, \
            .unary = function                                                        \
    }

const Method tea_math_module[] = {
    CONSTANT("pi", PI, "Half a turn, in radians."),
    CONSTANT("tau", TAU, "A whole turn, in radians."),
    CONSTANT("e", EULER, "Euler's number."),
    CONSTANT("phi", PHI, "The golden ratio."),
    CONSTANT("infinity", INFINITE, "Positive infinity."),
    CONSTANT("nan", NOT_A_NUMBER, "Not a number."),
    CONSTANT("maxinteger", LARGEST_WHOLE, "2 ** 53 - 1."),
    CONSTANT("mininteger", SMALLEST_WHOLE, "1 - 2 ** 53."),
    UNARY("floor", floor, FLOOR, "Rounds down."),
    UNARY("ceil", ceil, UNARY, "Rounds up."),
    UNARY("trunc", trunc, UNARY, "Rounds toward zero."),
    UNARY("round", round, UNARY, "Rounds halves away from zero."),
    UNARY("abs", fabs, ABS, "The absolute value."),
    UNARY("sqrt", sqrt, SQRT, "The square root."),
    UNARY("exp", exp, UNARY, "e to the power x."),
    UNARY("log", log, UNARY, "The natural logarithm."),
    UNARY("log1p", log1p, UNARY, "The natural logarithm of 1 + x."),
    UNARY("log2", log2, UNARY, "The logarithm to base 2."),
    UNARY("log10", log10, UNARY, "The logarithm to base 10."),
    UNARY("sin", sin, UNARY, "The sine."),
    UNARY("cos", cos, UNARY, "The cosine."),
    UNARY("tan", tan, UNARY, "The tangent."),
    UNARY("asin", asin, UNARY, "The inverse sine."),
    UNARY("acos", acos, UNARY, "The inverse cosine."),
    UNARY("atan", atan, UNARY, "The inverse tangent."),
    UNARY("sinh", sinh, UNARY, "The hyperbolic sine."),
    UNARY("cosh", cosh, UNARY, "The hyperbolic cosine."),
    UNARY("tanh", tanh, UNARY, "The hyperbolic tangent."),
    UNARY("asinh", asinh, UNARY, "The inverse hyperbolic sine."),
    UNARY("acosh", acosh, UNARY, "The inverse hyperbolic cosine."),
    UNARY("atanh", atanh, UNARY, "The inverse hyperbolic tangent."),
    UNARY("deg", degrees, UNARY, "Radians to degrees."),
    UNARY("rad", radians, UNARY, "Degrees to radians."),
    UNARY("sign", sign, UNARY, "-1, 0 or 1."),
    {"atan2", 2, 2, math_atan2, "(y: number, x: number) -> number",
     "The angle of the point (x, y).", INTRINSIC_NUMERIC},
    {"min", 1, ANY_COUNT, math_extreme, "(...values: any) -> number",
     "The smallest of the numbers, or of one list of them.", INTRINSIC_MIN},
    {"max", 1, ANY_COUNT, math_extreme, "(...values: any) -> number",
     "The largest of the numbers, or of one list of them.", INTRINSIC_MAX},
    {"mid", 3, 3, math_mid, "(a: number, b: number, c: number) -> number", "The median.",
     INTRINSIC_NUMERIC},
    {"clamp", 3, 3, math_clamp, "(x: number, low: number, high: number) -> number",
     "x raised to low, then lowered to high.", INTRINSIC_CLAMP},
    {"frexp", 1, 1, math_frexp, "(x: number) -> list",
     "[mantissa, exponent], as ldexp takes them."},
    {"ldexp", 2, 2, math_ldexp, "(mantissa: number, exponent: number) -> number",
     "mantissa * 2 ** exponent."},
    {"isnan", 1, 1, math_is_nan, "(x: number) -> bool", "Whether x is NaN."},
    {"isinfinity", 1, 1, math_is_infinite, "(x: number) -> bool", "Whether x is infinite."},
    {"classify", 1, 1, math_classify, "(x: number) -> string",
     "\"zero\", \"subnormal\", \"normal\", \"infinity\" or \"nan\"."},
    {0},
};
