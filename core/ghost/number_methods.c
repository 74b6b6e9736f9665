/* number_methods.c: the methods of Ghost's numbers. */
#include "ghost/language.h"
#include "ghost/numbers.h"

static bool is_whole(double number) { return number - trunc(number) == 0; }

bool ghost_test_number(NumberTest test, Value value) {
    if (is_wide(value) && (test == TEST_EVEN || test == TEST_ODD))
        return (as_wide(value) & 1) == (test == TEST_ODD);
    double number = nearest_double(value);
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

/* To a multiple of `unit`, by arithmetic that is exact on whole numbers. */
static Value round_whole(Vm *vm, Value number, double unit) {
    Value rest = numbers_operate(vm, OPERATOR_MODULO, number, number_value(unit));
    Value cut = numbers_operate(vm, OPERATOR_SUBTRACT, number, rest);
    Value away = number_value(copysign(unit, nearest_double(number)));
    uint32_t short_of_half = nearest_double(number) < 0 ? ORDER_GREATER : ORDER_LESS;
    if (numbers_order(rest, number_value(as_number(away) / 2)) == short_of_half) return cut;
    return numbers_operate(vm, OPERATOR_ADD, cut, away);
}

Value ghost_round(Vm *vm, Value number, double places) {
    enum { MOST_WHOLE_PLACES = 18 };
    double nearest = nearest_double(number);
    if (is_whole(nearest) && places > -1) return number;
    if (may_be_rounded(vm, nearest) && places >= -MOST_WHOLE_PLACES)
        return round_whole(vm, number, pow(10, -trunc(places)));
    if (places == 0) return number_value(round(nearest));
    double scale = pow(10, trunc(places));
    return number_value(round(nearest * scale) / scale);
}

Value ghost_clamp(Vm *vm, Value number, Value low, Value high) {
    if (numbers_order(low, high) == ORDER_GREATER)
        vm_raise(vm, ERROR_VALUE, "the low end of `clamp` is above the high end");
    if (numbers_order(number, low) == ORDER_LESS) return low;
    return numbers_order(number, high) == ORDER_GREATER ? high : number;
}

Value ghost_apply_unary(Vm *vm, const Method *row, Value number) {
    double (*unary)(double) = row->unary;
    if (is_wide(number)) {
        if (unary == floor || unary == ceil || unary == trunc || unary == round) return number;
        if (unary == fabs) return as_wide(number) < 0 ? whole_value(vm, -as_wide(number)) : number;
    }
    return number_value(unary(nearest_double(number)));
}

static Value apply_unary(Vm *vm, Value self, Args args) {
    return ghost_apply_unary(vm, args_method(args), self);
}

static Value round_to(Vm *vm, Value self, Args args) {
    if (is_whole(nearest_double(self))) return self;
    return ghost_round(vm, self, args.count ? arg_number(args, 0) : 0);
}

static Value power(Vm *vm, Value self, Args args) {
    return number_value(pow(nearest_double(self), arg_number(args, 0)));
}

static Value clamp(Vm *vm, Value self, Args args) {
    return ghost_clamp(vm, self, args.at[0], args.at[1]);
}

static Value apply_test(Vm *vm, Value self, Args args) {
    return boolean_value(ghost_test_number(args_method(args)->variant, self));
}

#define AS_TEST_ROW(name, constant, doc) \
    {name, 0, 0, apply_test, "() -> boolean", doc, NUMBER_TEST_INTRINSIC(constant), constant},

const Method ghost_number_methods[] = {
    {"abs", 0, 0, apply_unary, "() -> number", "Its size, without the sign.", INTRINSIC_ABS,
     .unary = fabs},
    {"floor", 0, 0, apply_unary, "() -> number", "Rounds down.", INTRINSIC_FLOOR, .unary = floor},
    {"ceil", 0, 0, apply_unary, "() -> number", "Rounds up.", INTRINSIC_UNARY, .unary = ceil},
    {"round", 0, 1, round_to, "(places?: number) -> number",
     "Rounds to the nearest, halves away from zero.", INTRINSIC_NUMERIC},
    {"pow", 1, 1, power, "(exponent: number) -> number", "Raises it to a power."},
    {"clamp", 2, 2, clamp, "(low: number, high: number) -> number",
     "The nearest number from low to high.", INTRINSIC_CLAMP},
    {"toString", 0, 0, ghost_to_string, "() -> string", "The value as text."},
    NUMBER_TESTS(AS_TEST_ROW){0},
};
