/* number_print.c: numbers as text, rounded or in the fewest digits that read back exactly. */
#include "library/decimal.h"
#include "library/number.h"

/* The number `whole * 10^tens`. */
typedef struct Decimal {
    uint64_t whole;
    int tens;
} Decimal;

static size_t write_word(const char *word, char *text) {
    size_t length = 0;
    for (; word[length]; length++) text[length] = word[length];
    return length;
}

static size_t write_whole(int64_t number, char *text) {
    uint64_t size = number < 0 ? -(uint64_t)number : (uint64_t)number;
    *text = '-';
    return (size_t)(decimal_write(size, text + (number < 0)) - text);
}

/* Writes a decimal that is not 0, with no exponent and no zeros at the end of a fraction. */
static size_t write_positional(bool is_negative, Decimal number, char *text) {
    for (; number.whole % 10000 == 0; number.tens += 4) number.whole /= 10000;
    for (; number.whole % 10 == 0; number.tens++) number.whole /= 10;
    int before_point = decimal_digit_count(number.whole) + number.tens;
    char *at = text;
    if (is_negative) *at++ = '-';
    if (before_point <= 0) {
        *at++ = '0';
        *at++ = '.';
        for (int i = before_point; i < 0; i++) *at++ = '0';
    }
    if (before_point > 0 && number.tens < 0) {
        char *end = decimal_write(number.whole, at + 1);
        for (char moved = '.'; before_point >= 0; before_point--) {
            char digit = at[before_point];
            at[before_point] = moved;
            moved = digit;
        }
        return (size_t)(end - text);
    }
    at = decimal_write(number.whole, at);
    for (int i = 0; i < number.tens; i++) *at++ = '0';
    return (size_t)(at - text);
}

static size_t write_exponent(int exponent, bool has_two_digits, char *text) {
    size_t length = write_word(exponent < 0 ? "e-" : "e+", text);
    if (exponent < 0) exponent = -exponent;
    if (exponent < 10 && has_two_digits) text[length++] = '0';
    return length + write_whole(exponent, text + length);
}

/* Whether a whole number of 15 or 16 digits has any but zeros after the 14th. */
static bool loses_digits(int64_t number) {
    return number % (fabs((double)number) < 1e15 ? 10 : 100) != 0;
}

size_t number_write_rounded(double number, char *text) {
    enum { DIGITS = 14 };
    const int64_t too_long = 100000000000000;
    if (fabs(number) <= 0x1p53 && (double)(int64_t)number == number &&
        (fabs(number) < (double)too_long || loses_digits((int64_t)number))) {
        if (number_value(number) == number_value(-0.0)) return write_word("-0", text);
        return write_whole((int64_t)number, text);
    }
    if (isnan(number)) return write_word("nan", text);
    if (isinf(number)) return write_word(number < 0 ? "-inf" : "inf", text);

    Binary binary = binary_of(number);
    int exponent = decimal_exponent_estimate(binary);
    uint64_t quarters = decimal_scale(binary.mantissa, binary.twos + 2, DIGITS - 1 - exponent);
    if (round_quarters(quarters) >= (uint64_t)too_long) {
        quarters = quarters / 10 | (quarters % 10 != 0);
        exponent++;
    }
    bool is_plain = exponent >= -4 && exponent < DIGITS;
    Decimal decimal = {round_quarters(quarters), (is_plain ? exponent : 0) - (DIGITS - 1)};
    size_t length = write_positional(number < 0, decimal, text);
    return is_plain ? length : length + write_exponent(exponent, true, text + length);
}

/* Scales the interval that reads back as `number` until it is from 1 to 10 wide. It then holds at
 * most one multiple of ten, which is the answer; failing that, the nearest whole number is. */
static Decimal shortest_decimal(Binary number) {
    /* Just below a power of two the doubles are twice as close together. */
    bool is_lopsided = number.mantissa == (uint64_t)1 << 52 && number.twos > -1074;
    int tens = (number.twos * 631305 - (is_lopsided ? 261663 : 0)) >> 21;
    uint64_t middle = number.mantissa * 4;
    uint64_t is_open = number.mantissa & 1;
    uint64_t low = (decimal_scale(middle - 2 + is_lopsided, number.twos, -tens) + is_open + 3) >> 2;
    uint64_t high = (decimal_scale(middle + 2, number.twos, -tens) - is_open) >> 2;
    if (high / 10 * 10 >= low) return (Decimal){high / 10, tens + 1};
    if (low == high) return (Decimal){low, tens};
    return (Decimal){round_quarters(decimal_scale(middle, number.twos, -tens)), tens};
}

size_t number_write_shortest(double number, char *text) {
    if (number >= -0x1p63 && number < 0x1p63 && (double)(int64_t)number == number)
        return write_whole((int64_t)number, text);
    if (isnan(number)) return write_word("NaN", text);
    if (isinf(number)) return write_word(number < 0 ? "-Inf" : "+Inf", text);
    return write_positional(number < 0, shortest_decimal(binary_of(number)), text);
}

size_t number_write_scientific(double number, char *text) {
    Decimal decimal = shortest_decimal(binary_of(number));
    int places = decimal_digit_count(decimal.whole) - 1;
    size_t length = write_positional(number < 0, (Decimal){decimal.whole, -places}, text);
    return length + write_exponent(decimal.tens + places, false, text + length);
}
