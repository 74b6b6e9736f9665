/* math_numbers.c: the functions of `ghost:math` that take single numbers. */
#include "ghost/modules/math_module.h"
#include "ghost/numbers.h"
#include "library/random.h"

/* `%`, exact also for a dividend past 64 bits, which is a smaller one doubled some times. */
static Value rest_of(Vm *vm, Value dividend, Value divisor) {
    if (!is_wide(divisor)) return numbers_operate(vm, OPERATOR_MODULO, dividend, divisor);
    double size = as_number(dividend);
    int doublings = 0;
    for (; size >= 0x1p63; size /= 2) doublings++;
    const uint64_t unit = (uint64_t)as_wide(divisor);
    uint64_t rest = (uint64_t)size % unit;
    while (doublings--) rest = rest * 2 % unit;
    return whole_value(vm, (int64_t)rest);
}

Value math_gcd(Vm *vm, Value left, Value right) {
    int64_t first, second;
    while (!value_as_whole(left, &first) || !value_as_whole(right, &second)) {
        if (right == number_value(0)) return left;
        Value rest = rest_of(vm, left, right);
        left = right;
        right = rest;
    }
    while (second) {
        int64_t rest = first % second;
        first = second;
        second = rest;
    }
    return whole_value(vm, first);
}

Value math_quotient(Vm *vm, Value dividend, Value divisor) {
    int64_t left, right;
    if (value_as_whole(dividend, &left) && value_as_whole(divisor, &right))
        return whole_value(vm, left / right);
    return numbers_operate(vm, OPERATOR_DIVIDE, dividend, divisor);
}

typedef struct Choice {
    Value chosen, left_out;
} Choice;

/* Of `k` things from `n`, or of all if there is no `k`. */
static Choice read_choice(Vm *vm, Args args) {
    Value n = ghost_whole_part(args.at[0]), k = ghost_whole_part(args.at[args.count - 1]);
    if (!(nearest_double(k) >= 0 && numbers_order(k, n) & (ORDER_LESS | ORDER_EQUAL)))
        math_needs(vm, args, args.count == 1 ? "n >= 0" : "0 <= k <= n");
    return (Choice){k, n == k ? number_value(0) : numbers_operate(vm, OPERATOR_SUBTRACT, n, k)};
}

/* (left_out + 1) * ... * (left_out + chosen), divided by chosen! unless the order counts. It at
 * least doubles with each factor, so the loop soon ends in infinity. */
static Value count_choices(Vm *vm, Choice choice, bool is_ordered) {
    Value count = number_value(1);
    const double chosen = nearest_double(choice.chosen);
    for (int taken = 1; taken <= chosen && nearest_double(count) < INFINITY; taken++) {
        const Value divisor = number_value(taken);
        Value factor = numbers_operate(vm, OPERATOR_ADD, choice.left_out, divisor);
        if (!is_ordered) {
            /* Dividing first keeps every count exact that can be. */
            Value common = nearest_double(count) < 0x1p63 ? math_gcd(vm, count, divisor) : divisor;
            count = math_quotient(vm, count, common);
            factor = math_quotient(vm, factor, math_quotient(vm, divisor, common));
        }
        count = numbers_operate(vm, OPERATOR_MULTIPLY, count, factor);
    }
    return count;
}

MATH_BODY(permutations) { return count_choices(vm, read_choice(vm, args), true); }

MATH_BODY(combinations) {
    Choice choice = read_choice(vm, args);
    if (numbers_order(choice.left_out, choice.chosen) == ORDER_LESS)
        choice = (Choice){choice.left_out, choice.chosen};
    return count_choices(vm, choice, false);
}

Value math_exact_remainder(Vm *vm, Value dividend, Value divisor) {
    int64_t left, right;
    if (!value_as_whole(dividend, &left) || !value_as_whole(divisor, &right) || right == 0)
        return number_value(remainder(nearest_double(dividend), nearest_double(divisor)));
    const uint64_t size = whole_size(left), unit = whole_size(right), rest = size % unit;
    const bool rounds_up = rest > unit - rest || (rest == unit - rest && size / unit % 2);
    const int64_t left_over = rounds_up ? -(int64_t)(unit - rest) : (int64_t)rest;
    return whole_value(vm, left < 0 ? -left_over : left_over);
}

/* By doubling, so that nothing passes 64 bits. The operands are below the modulus. */
static uint64_t multiply_modulo(uint64_t left, uint64_t right, uint64_t modulus) {
    uint64_t product = 0;
    for (; right; right /= 2, left = left * 2 % modulus)
        if (right % 2) product = (product + left) % modulus;
    return product;
}

/* The Miller-Rabin test, for an odd number above the base. */
static bool is_probable_prime(uint64_t number, uint64_t base) {
    uint64_t exponent = number - 1, power = 1;
    const int twos = __builtin_ctzll(exponent);
    for (exponent >>= twos; exponent; exponent /= 2, base = multiply_modulo(base, base, number))
        if (exponent % 2) power = multiply_modulo(power, base, number);
    if (power == 1) return true;
    for (int squared = 1; squared < twos && power != number - 1; squared++)
        power = multiply_modulo(power, power, number);
    return power == number - 1;
}

/* Trial division settles the small numbers. No composite of 64 bits passes for all these bases. */
MATH_BODY(is_prime) {
    enum { LAST_TRIED = 1 << 18 };
    static const uint8_t bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    int64_t given;
    if (!value_as_whole(args.at[0], &given) || given < 2) return FALSE_VALUE;
    const uint64_t whole = (uint64_t)given;
    if (whole % 2 == 0 || whole % 3 == 0) return boolean_value(whole <= 3);
    for (uint64_t factor = 5; factor < LAST_TRIED; factor += 6) {
        if (factor * factor > whole) return TRUE_VALUE;
        if (whole % factor == 0 || whole % (factor + 2) == 0) return FALSE_VALUE;
        vm_charge(vm, 1);
    }
    for (size_t at = 0; at < COUNT_OF(bases); at++)
        if (!is_probable_prime(whole, bases[at])) return FALSE_VALUE;
    return TRUE_VALUE;
}

/* Stops at the ends of 64 bits. */
static int64_t nearest_whole(Value number) {
    int64_t whole;
    if (value_as_whole(ghost_whole_part(number), &whole)) return whole;
    return as_number(number) > 0 ? INT64_MAX : INT64_MIN;
}

MATH_BODY(random_int) {
    int64_t low = args.count == 2 ? nearest_whole(args.at[0]) : 1;
    int64_t high = nearest_whole(args.at[args.count - 1]);
    if (low > high) math_needs(vm, args, "a range that is not empty");
    uint64_t span = (uint64_t)high - (uint64_t)low;
    return whole_value(vm, (int64_t)((uint64_t)low + random_below(vm, span + (span < UINT64_MAX))));
}

double math_smooth(double fraction) { return fraction * fraction * (3 - 2 * fraction); }

static double noise_at_corner(int64_t x, int64_t y) {
    uint64_t bits = ((uint64_t)x + 1) * 0x9E3779B97F4A7C15 + (uint64_t)y * 0xC2B2AE3D27D4EB4F;
    bits = (bits ^ bits >> 31) * 0xD6E8FEB86659FD93;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
    return (double)(uint32_t)(bits >> 32) / 0x1p32;
}

/* How far to blend toward the next grid line. */
static double noise_blend(double position) {
    return isfinite(position) ? math_smooth(position - floor(position)) : 0;
}

static double noise_along_line(double x, int64_t row) {
    int64_t column = number_to_index(floor(x));
    double left = noise_at_corner(column, row);
    return left + (noise_at_corner(column + 1, row) - left) * noise_blend(x);
}

MATH_BODY(noise) {
    double x = arg_number(args, 0);
    double y = args.count == 2 ? arg_number(args, 1) : 0;
    int64_t row = number_to_index(floor(y));
    double near = noise_along_line(x, row);
    return number_value(near + (noise_along_line(x, row + 1) - near) * noise_blend(y));
}
