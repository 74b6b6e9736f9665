/* number_methods.c: the methods of Ghost's numbers. */
#include "ghost/language.h"
#include "ghost/numbers.h"

static bool is_whole(double number) { return number - trunc(number) == 0; }

bool ghost_test_number(NumberTest test, double number) {
    switch (test) {
    case TEST_INTEGER: return is_whole(number);
    case TEST_EVEN: return is_whole(number) && is_whole(number / 2);
    case TEST_ODD: return is_whole(number) && !is_whole(number / 2);
    case TEST_ZERO: return number == 0;
    case TEST_POSITIVE: return number > 0;
    case TEST_NEGATIVE: return number < 0;
    case TEST_NAN: return isnan(number);
    case TEST_INFINITE: return isinf(number);
    default: return isfinite(number);
    }
}

double ghost_round(double number, double places) {
    if (places == 0) return round(number);
    double scale = pow(10, trunc(places));
    return round(number * scale) / scale;
}

double ghost_clamp(Vm *vm, double number, double low, double high) {
    if (low > high) vm_raise(vm, ERROR_VALUE, "the low end of `clamp` is above the high end");
    return number < low ? low : number > high ? high : number;
}

static Value apply_unary(Vm *vm, Value self, Args args) {
    return number_value(args_method(args)->unary(as_number(self)));
}

static Value round_to(Vm *vm, Value self, Args args) {
    if (is_whole(as_number(self))) return self;
    return number_value(ghost_round(as_number(self), args.count ? arg_number(args, 0) : 0));
}

static Value power(Vm *vm, Value self, Args args) {
    return number_value(pow(as_number(self), arg_number(args, 0)));
}

static Value clamp(Vm *vm, Value self, Args args) {
    return number_value(ghost_clamp(vm, as_number(self), arg_number(args, 0), arg_number(args, 1)));
}

static Value apply_test(Vm *vm, Value self, Args args) {
    return boolean_value(ghost_test_number(args_method(args)->variant, as_number(self)));
}

#define AS_TEST_ROW(name, constant, doc) \
    {name, 0, 0, apply_test, "() -> boolean", doc, INTRINSIC_NUMERIC, constant},

const Method ghost_number_methods[] = {
    {"abs", 0, 0, apply_unary, "() -> number", "Its size, without the sign.", INTRINSIC_ABS,
     .unary = fabs},
    {"floor", 0, 0, apply_unary, "() -> number", "Rounds down.", INTRINSIC_FLOOR, .unary = floor},
    {"ceil", 0, 0, apply_unary, "() -> number", "Rounds up.", INTRINSIC_UNARY, .unary = ceil},
    {"round", 0, 1, round_to, "(places?: number) -> number",
     "Rounds to the nearest, halves away from zero.", INTRINSIC_NUMERIC},
    {"pow", 1, 1, power, "(exponent: number) -> number", "Raises it to a power."},
    {"clamp", 2, 2, clamp, "(low: number, high: number) -> number",
     "The nearest number from low to high."},
    {"toString", 0, 0, ghost_to_string, "() -> string", "The value as text."},
    NUMBER_TESTS(AS_TEST_ROW){0},
};
