/* math_numbers.c: the functions of `ghost:math` that take single numbers. */
#include "ghost/modules/math_module.h"
#include "library/random.h"

#define LARGEST_EXACT 0x1p53

/* Gives `k`, which is `n` if there is none. */
static double read_choice(Vm *vm, Args args, double *n) {
    *n = trunc(arg_number(args, 0));
    double k = trunc(arg_number(args, args.count - 1));
    if (!(k >= 0 && k <= *n)) math_needs(vm, args, args.count == 1 ? "n >= 0" : "0 <= k <= n");
    return k;
}

/* Both products at least double with each factor, so their loops soon end in infinity. */
MATH_BODY(permutations) {
    double n;
    double k = read_choice(vm, args, &n);
    double count = 1;
    for (int factor = 1; factor <= k && count < INFINITY; factor++)
        count *= n == k ? factor : n - k + factor;
    return number_value(count);
}

MATH_BODY(combinations) {
    double n;
    double k = read_choice(vm, args, &n);
    if (n - k < k) k = n - k;
    double count = 1;
    for (int factor = 1; factor <= k && count < INFINITY; factor++) {
        /* Dividing first keeps every count exact that can be. */
        double common = count < LARGEST_EXACT ? math_gcd(count, factor) : factor;
        count = count / common * ((n - k + factor) / (factor / common));
    }
    return number_value(count);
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

MATH_BODY(is_prime) {
    double number = arg_number(args, 0);
    if (!(number >= 2 && number < LARGEST_EXACT) || number != trunc(number)) return FALSE_VALUE;
    uint64_t whole = (uint64_t)number;
    if (whole % 2 == 0 || whole % 3 == 0) return boolean_value(whole <= 3);
    for (uint64_t factor = 5; factor * factor <= whole; factor += 6) {
        if (whole % factor == 0 || whole % (factor + 2) == 0) return FALSE_VALUE;
        vm_charge(vm, 1);
    }
    return TRUE_VALUE;
}

MATH_BODY(random_int) {
    int64_t low = args.count == 2 ? arg_index(args, 0) : 1;
    int64_t high = arg_index(args, args.count - 1);
    if (low > high) math_needs(vm, args, "a range that is not empty");
    return number_value(random_whole(vm, low, high));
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
