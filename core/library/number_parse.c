/* number_parse.c: text to the nearest double. Up to 19 digits need no Big. */
#include "library/decimal.h"
#include "library/number.h"
#include "library/reader.h"

static bool take_letter(Reader *reader, char lower) {
    return reader_take(reader, lower) || reader_take(reader, (char)(lower - 32));
}

static bool take_minus(Reader *reader) {
    return !reader_take(reader, '+') && reader_take(reader, '-');
}

static bool take_prefix(Reader *reader, char letter) {
    if (reader->end - reader->at < 2 || reader->at[0] != '0' || (reader->at[1] | 32) != letter)
        return false;
    reader->at += 2;
    return true;
}

static bool rest_is(Reader reader, const char *word) {
    while (*word && take_letter(&reader, *word)) word++;
    return !*word && reader.at == reader.end;
}

/* Adds decimal digits to `whole`, which may wrap, and gives their number. */
static size_t take_digits(Reader *reader, uint64_t *whole) {
    const char *start = reader->at;
    for (; byte_is_digit(reader_peek(reader)); reader->at++)
        *whole = *whole * 10 + (unsigned)(*reader->at - '0');
    return (size_t)(reader->at - start);
}

/* Reads what may follow the digits. False if that is anything but an exponent. */
static bool finish_with_exponent(Reader reader, char letter, int64_t *exponent) {
    *exponent = 0;
    if (reader.at == reader.end) return true;
    if (!take_letter(&reader, letter)) return false;
    bool is_negative = take_minus(&reader);
    if (reader.at == reader.end) return false;
    for (; reader.at < reader.end; reader.at++) {
        if (!byte_is_digit(*reader.at)) return false;
        /* Far past any that the digits of a string could make up for. */
        if (*exponent < (int64_t)1 << 36) *exponent = *exponent * 10 + (*reader.at - '0');
    }
    if (is_negative) *exponent = -*exponent;
    return true;
}

/* Any number of digits. A fraction is allowed only along with an `exponent_letter`. */
NEVER_INLINE static bool parse_long(Reader reader, unsigned base, char exponent_letter,
                                    double *number) {
    Big mantissa;
    mantissa.count = 0;
    int64_t places = 0;
    bool has_digits = false, has_point = false, is_cut = false;
    for (;; reader.at++) {
        if (exponent_letter && !has_point) has_point = reader_take(&reader, '.');
        unsigned digit = digit_value(reader_peek(&reader));
        if (digit >= base) break;
        has_digits = true;
        places -= has_point;
        if (mantissa.count < BIG_USEFUL_LIMBS) {
            big_multiply_add(&mantissa, base, digit);
        } else {
            is_cut |= digit != 0;
            places++;
        }
    }
    int64_t exponent;
    if (!has_digits || (!exponent_letter && reader.at < reader.end)) return false;
    if (!finish_with_exponent(reader, exponent_letter, &exponent)) return false;
    /* Outside bases 10 and 16, a number with `places` is infinite anyway. */
    *number = base == 10 ? big_to_double(&mantissa, 0, exponent + places, is_cut)
                         : big_to_double(&mantissa, exponent + places * 4, 0, is_cut);
    return true;
}

NEVER_INLINE static bool parse_other_forms(Reader reader, unsigned forms, double *number) {
    if (forms & NUMBER_PREFIXES) {
        if (take_prefix(&reader, 'x')) return parse_long(reader, 16, 'p', number);
        if (take_prefix(&reader, 'o')) return parse_long(reader, 8, 0, number);
        if (take_prefix(&reader, 'b')) return parse_long(reader, 2, 0, number);
    }
    bool is_nan = rest_is(reader, "nan");
    if (forms & NUMBER_WORDS && (is_nan || rest_is(reader, "inf") || rest_is(reader, "infinity"))) {
        *number = is_nan ? NAN : INFINITY;
        return true;
    }
    return parse_long(reader, 10, 'e', number);
}

bool number_parse(const char *text, size_t length, unsigned forms, double *number) {
    enum { DIGITS_IN_64_BITS = 19, LARGE_EXPONENT = 1000 };
    Reader reader = {text, text + length};
    bool is_negative = forms & NUMBER_SIGN && take_minus(&reader);
    Reader after_sign = reader;
    uint64_t mantissa = 0;
    size_t digits = take_digits(&reader, &mantissa);
    size_t places = reader_take(&reader, '.') ? take_digits(&reader, &mantissa) : 0;
    int64_t exponent;
    if (digits + places > 0 && digits + places <= DIGITS_IN_64_BITS &&
        finish_with_exponent(reader, 'e', &exponent) && exponent > -LARGE_EXPONENT &&
        exponent < LARGE_EXPONENT)
        *number = decimal_to_double(mantissa, (int)exponent - (int)places);
    else if (!parse_other_forms(after_sign, forms, number)) return false;
    if (is_negative) *number = -*number;
    return true;
}

Value number_read(Vm *vm, const char *text, size_t length, unsigned forms) {
    double number;
    if (!number_parse(text, length, forms, &number)) return UNSET;
    if (!may_be_rounded(vm, number)) return foreign_number(number);
    Reader reader = {text, text + length};
    const bool is_negative = take_minus(&reader);
    uint64_t size = 0;
    take_digits(&reader, &size);
    if (reader.at < reader.end || size > INT64_MAX) return number_value(number);
    return whole_value(vm, is_negative ? -(int64_t)size : (int64_t)size);
}

bool number_parse_in_base(const char *text, size_t length, unsigned base, double *number) {
    Reader reader = {text, text + length};
    bool is_negative = take_minus(&reader);
    if (base == 16) take_prefix(&reader, 'x');
    if (!parse_long(reader, base, 0, number)) return false;
    if (is_negative) *number = 0 - *number;
    return true;
}
