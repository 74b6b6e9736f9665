/* decimal.c: scaling by powers of ten, with big integers where 64 bits are not enough. */
#include "library/decimal.h"

enum { MOST_FIVES_IN_64_BITS = 27, MOST_FIVES_IN_32_BITS = 13 };

#define SEVEN_POWERS(first) \
    (first), (first)*5, (first)*25, (first)*125, (first)*625, (first)*3125, (first)*15625
static const uint64_t powers_of_five[] = {SEVEN_POWERS(1ULL), SEVEN_POWERS(78125ULL),
                                          SEVEN_POWERS(6103515625ULL),
                                          SEVEN_POWERS(476837158203125ULL)};

static int at_most(int count, int most) { return count < most ? count : most; }

static void big_set(Big *big, uint64_t value) {
    for (big->count = 0; value; value >>= 32) big->limbs[big->count++] = (uint32_t)value;
}

void big_multiply_add(Big *big, uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (uint32_t i = 0; i < big->count; i++) {
        carry += (uint64_t)big->limbs[i] * factor;
        big->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
    if (carry) big->limbs[big->count++] = (uint32_t)carry;
}

/* Gives the remainder. */
static uint32_t big_divide(Big *big, uint32_t divisor) {
    uint64_t rest = 0;
    for (uint32_t i = big->count; i-- > 0;) {
        rest = rest << 32 | big->limbs[i];
        big->limbs[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    if (big->count && !big->limbs[big->count - 1]) big->count--;
    return (uint32_t)rest;
}

/* As decimal_scale, in place. Gives the lowest 64 bits. */
static uint64_t big_scale(Big *big, int twos, int tens) {
    uint32_t cut = 0;
    twos += tens;
    for (; tens > 0; tens -= at_most(tens, MOST_FIVES_IN_32_BITS))
        big_multiply_add(big, (uint32_t)powers_of_five[at_most(tens, MOST_FIVES_IN_32_BITS)], 0);
    for (; twos > 0; twos -= at_most(twos, 31)) big_multiply_add(big, 1U << at_most(twos, 31), 0);
    for (; tens < 0; tens += MOST_FIVES_IN_32_BITS)
        cut |= big_divide(big, (uint32_t)powers_of_five[at_most(-tens, MOST_FIVES_IN_32_BITS)]);
    for (; twos < 0; twos += 31) cut |= big_divide(big, 1U << at_most(-twos, 31));
    while (big->count < 2) big->limbs[big->count++] = 0;
    big->limbs[0] |= cut != 0;
    return (uint64_t)big->limbs[1] << 32 | big->limbs[0];
}

NEVER_INLINE static uint64_t scale_slowly(uint64_t mantissa, int twos, int tens) {
    Big big;
    big_set(&big, mantissa);
    return big_scale(&big, twos, tens);
}

uint64_t decimal_scale(uint64_t mantissa, int twos, int tens) {
    int shift = twos + tens;
    if (tens < 0 || tens > MOST_FIVES_IN_64_BITS || shift < -127)
        return scale_slowly(mantissa, twos, tens);
    uint64_t low = mantissa * powers_of_five[tens];
    uint64_t high = multiply_high(mantissa, powers_of_five[tens]);
    if (shift >= 0) return low << shift;
    if (shift > -64) return high << (64 + shift) | low >> -shift | (low << (64 + shift) != 0);
    return high >> (-shift - 64) | (low != 0 || high << 1 << (127 + shift) != 0);
}

int decimal_digit_count(uint64_t whole) {
    int fewest = bit_length(whole | 1) * 1233 >> 12;
    return fewest + ((whole | 1) >= powers_of_five[fewest] << fewest);
}

#define TEN_PAIRS(tens) \
    tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"

char *decimal_write(uint64_t whole, char *text) {
    static const char pairs[] = TEN_PAIRS("0") TEN_PAIRS("1") TEN_PAIRS("2") TEN_PAIRS("3")
        TEN_PAIRS("4") TEN_PAIRS("5") TEN_PAIRS("6") TEN_PAIRS("7") TEN_PAIRS("8") TEN_PAIRS("9");
    char *end = text + decimal_digit_count(whole);
    char *at = end;
    for (; whole > UINT32_MAX; whole /= 100) memcpy(at -= 2, pairs + whole % 100 * 2, 2);
    uint32_t rest = (uint32_t)whole; /* Which divides faster. */
    for (; rest >= 100; rest /= 100) memcpy(at -= 2, pairs + rest % 100 * 2, 2);
    if (rest >= 10) memcpy(text, pairs + rest * 2, 2);
    else *text = (char)('0' + rest);
    return end;
}

NEVER_INLINE static void add_many_digits(Vm *vm, Buffer *text, Binary number, int tens) {
    char digits[BIG_LIMBS * 10];
    char *start = digits + sizeof digits;
    Big big;
    big_set(&big, number.mantissa);
    uint64_t lowest = big_scale(&big, number.twos + 2, tens);
    big_multiply_add(&big, 1, 1 + (lowest >> 2 & 1));
    big_divide(&big, 4);
    vm_charge(vm, big.count * big.count * 4);
    while (big.count) *--start = (char)('0' + big_divide(&big, 10));
    buffer_add(vm, text, start, (size_t)(digits + sizeof digits - start));
}

void decimal_add_digits(Vm *vm, Buffer *text, double number, int tens) {
    Binary binary = binary_of(number);
    if (number == 0) {
        buffer_add_byte(vm, text, '0');
    } else if (decimal_exponent_estimate(binary) + tens < 17) {
        uint64_t whole = round_quarters(decimal_scale(binary.mantissa, binary.twos + 2, tens));
        char *end = decimal_write(whole, buffer_reserve(vm, text, MOST_WHOLE_DIGITS));
        text->length = (size_t)(end - text->bytes);
    } else {
        /* Past the last binary place there are only zeros. */
        int exact_tens = at_most(tens, binary.twos < 0 ? -binary.twos : 0);
        size_t zeros = (size_t)(tens - exact_tens);
        add_many_digits(vm, text, binary, exact_tens);
        vm_charge_bytes(vm, zeros);
        memset(buffer_reserve(vm, text, zeros), '0', zeros);
        text->length += zeros;
    }
}

/* The number of bits in 10^tens, near enough. */
static int64_t bits_in_tens(int64_t tens) { return tens * 217706 >> 16; }

/* `scaled` has about SCALED_BITS bits, the lowest of them marking a cut. */
enum { SCALED_BITS = 60 };

static double round_to_double(uint64_t scaled, int twos) {
    if (bit_length(scaled) + twos > -1022) return ldexp((double)(int64_t)scaled, twos);
    /* A subnormal has fewer bits, and must be rounded just once. */
    return as_number(round_quarters(decimal_scale(scaled, twos + 1074 + 2, 0)));
}

double decimal_to_double(uint64_t mantissa, int tens) {
    const int most_exact_tens = 22;
    if (mantissa >> 53 == 0 && tens >= -most_exact_tens && tens <= most_exact_tens) {
        int size = tens < 0 ? -tens : tens;
        double power = (double)(int64_t)powers_of_five[size] * (1 << size);
        return tens < 0 ? (double)(int64_t)mantissa / power : (double)(int64_t)mantissa * power;
    }
    if (!mantissa || tens < -400) return 0;
    if (tens > 400) return INFINITY;
    int shift = SCALED_BITS - bit_length(mantissa) - (int)bits_in_tens(tens);
    return round_to_double(decimal_scale(mantissa, shift, tens), -shift);
}

double big_to_double(Big *mantissa, int64_t twos, int64_t tens, bool is_cut) {
    if (!mantissa->count) return 0;
    uint32_t top = mantissa->count - 1;
    int64_t bits = top * 32 + bit_length(mantissa->limbs[top]) + bits_in_tens(tens);
    if (bits + twos < -1100) return 0;
    if (bits + twos > 1100) return INFINITY;
    int shift = SCALED_BITS - (int)bits;
    return round_to_double(big_scale(mantissa, shift, (int)tens) | is_cut, (int)twos - shift);
}
