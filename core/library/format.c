/* format.c: reading a template's directives, and writing numbers as they ask. */
#include "library/format.h"

#include "library/decimal.h"
#include "library/number.h"
#include "library/utf8.h"

static unsigned flag_of(char byte) {
    switch (byte) {
    case '-': return FLAG_LEFT;
    case '+': return FLAG_PLUS;
    case '0': return FLAG_ZEROS;
    case ' ': return FLAG_SPACE;
    case '#': return FLAG_ALTERNATE;
    default: return 0;
    }
}

/* False if there are too many digits. */
static bool read_count(const char **at, const char *end, int most_digits, int *count) {
    for (*count = 0; *at < end && digit_value(**at) < 10; ++*at)
        if (--most_digits >= 0) *count = *count * 10 + (**at - '0');
    return most_digits >= 0;
}

bool format_next(Vm *vm, Buffer *text, const String *template, Directive *directive,
                 int most_digits) {
    const char *at = directive->end;
    const char *end = template->bytes + string_length(template);
    for (;; at++) {
        const char *plain = at;
        while (at < end && *at != '%') at++;
        vm_charge(vm, 4 + (uint32_t)(at - plain) / 8);
        if (at > plain) buffer_add(vm, text, plain, (size_t)(at - plain));
        if (at++ == end) return false;
        if (at == end || *at != '%') break;
        buffer_add_byte(vm, text, '%');
    }
    *directive = (Directive){.start = at - 1, .precision = -1};
    for (; at < end && flag_of(*at); at++) directive->flags |= flag_of(*at);
    bool fits = read_count(&at, end, most_digits, &directive->width);
    if (at < end && *at == '.') {
        at++;
        fits &= read_count(&at, end, most_digits, &directive->precision);
    }
    if (at < end && fits) directive->letter = *at;
    directive->end = at < end ? at + utf8_size(at, end) : end;
    return true;
}

static void insert(Vm *vm, Buffer *text, size_t at, char byte, int64_t count) {
    if (count <= 0) return;
    vm_charge_bytes(vm, (size_t)count);
    buffer_reserve(vm, text, (uint64_t)count);
    memmove(text->bytes + at + count, text->bytes + at, text->length - at);
    memset(text->bytes + at, byte, (size_t)count);
    text->length += (size_t)count;
}

/* Puts zeros before what `text` holds from `start` until it has that many digits. */
static void widen(Vm *vm, Buffer *text, size_t start, int digits) {
    insert(vm, text, start, '0', digits - (int64_t)(text->length - start));
}

void format_pad(Vm *vm, Buffer *text, const Directive *directive, size_t start, size_t width) {
    bool is_left = directive->flags & FLAG_LEFT;
    char filler = directive->flags & FLAG_ZEROS && !is_left ? '0' : ' ';
    insert(vm, text, is_left ? text->length : start, filler, directive->width - (int64_t)width);
}

static void add_digits(Vm *vm, Buffer *text, uint64_t whole, unsigned base, int digits) {
    size_t start = text->length;
    int bits = base == 16 ? 4 : 3;
    char *end = buffer_reserve(vm, text, 64 / 3 + 1);
    if (whole && base == 10) end = decimal_write(whole, end);
    else if (whole)
        for (int shift = (bit_length(whole) - 1) / bits * bits; shift >= 0; shift -= bits)
            *end++ = "0123456789abcdef"[whole >> shift & (base - 1)];
    text->length = (size_t)(end - text->bytes);
    widen(vm, text, start, digits);
}

void format_add_whole(Vm *vm, Buffer *text, int64_t number, int digits) {
    if (number < 0) buffer_add_byte(vm, text, '-');
    add_digits(vm, text, number < 0 ? -(uint64_t)number : (uint64_t)number, 10, digits);
}

static void add_sign(Vm *vm, Buffer *text, unsigned flags, bool is_negative) {
    if (is_negative || flags & (FLAG_PLUS | FLAG_SPACE))
        buffer_add_byte(vm, text, is_negative ? '-' : flags & FLAG_PLUS ? '+' : ' ');
}

static void add_exponent(Vm *vm, Buffer *text, char letter, int exponent, int digits) {
    buffer_add_byte(vm, text, letter);
    if (exponent >= 0) buffer_add_byte(vm, text, '+');
    format_add_whole(vm, text, exponent, digits);
}

/* Every digit of a size of 2^63 or more. */
static void add_huge_digits(Vm *vm, Buffer *text, double size, unsigned base) {
    int64_t zeros = 0;
    for (; base != 10 && size >= 0x1p63; zeros++) size /= base;
    if (base == 10) decimal_add_digits(vm, text, size, 0);
    else add_digits(vm, text, (uint64_t)size, base, 1);
    insert(vm, text, text->length, '0', zeros);
}

/* Of a finite number. Gives where the digits start, as does add_real. */
static size_t add_integer(Vm *vm, Buffer *text, const Directive *directive, char letter,
                          Value value) {
    int64_t whole = 0;
    const double number = trunc(nearest_double(value));
    const bool fits = value_as_whole(is_wide(value) ? value : number_value(number), &whole);
    const unsigned base = letter == 'x' ? 16 : letter == 'o' ? 8 : 10;
    bool is_signed = letter == 'd' || letter == 'i';
    bool is_alternate = directive->flags & FLAG_ALTERNATE;
    if (is_signed || (!fits && number < 0)) add_sign(vm, text, directive->flags, number < 0);
    if (letter == 'x' && is_alternate && number != 0) buffer_add_c(vm, text, "0x");
    size_t start = text->length;
    if (fits) add_digits(vm, text, is_signed ? whole_size(whole) : (uint64_t)whole, base, 0);
    else add_huge_digits(vm, text, fabs(number), base);
    widen(vm, text, start, directive->precision < 0 ? 1 : directive->precision);
    if (letter == 'o' && is_alternate && (text->length == start || text->bytes[start] != '0'))
        insert(vm, text, start, '0', 1);
    return start;
}

/* Makes a fraction of the last `places` of the digits from `start`. */
static void place_point(Vm *vm, Buffer *text, size_t start, int places, bool trims, bool insists) {
    widen(vm, text, start, places + 1);
    for (; trims && places && text->bytes[text->length - 1] == '0'; places--) text->length--;
    insert(vm, text, text->length - (size_t)places, '.', places || insists);
}

static void add_hexadecimal(Vm *vm, Buffer *text, double number, int precision, bool insists) {
    enum { ALL_PLACES = 13 };
    Binary binary = binary_of(number);
    int places = precision < 0 ? ALL_PLACES : precision;
    int kept = places < ALL_PLACES ? places : ALL_PLACES;
    uint64_t quarters = decimal_scale(binary.mantissa, 2 - 4 * (ALL_PLACES - kept), 0);
    size_t start = text->length;
    add_digits(vm, text, round_quarters(quarters), 16, 1);
    insert(vm, text, text->length, '0', places - kept);
    place_point(vm, text, start, places, precision < 0, insists);
    add_exponent(vm, text, 'p', number == 0 ? 0 : binary.twos + 4 * ALL_PLACES, 1);
}

static size_t add_real(Vm *vm, Buffer *text, const Directive *directive, char letter, Value value) {
    const double number = nearest_double(value);
    bool is_alternate = directive->flags & FLAG_ALTERNATE;
    add_sign(vm, text, directive->flags, signbit(number) && !isnan(number));
    if (!isfinite(number)) buffer_add_c(vm, text, isnan(number) ? "nan" : "inf");
    else if (letter == 'a') buffer_add_c(vm, text, "0x");
    size_t start = text->length;
    if (!isfinite(number)) return start;
    if (letter == 'a') {
        add_hexadecimal(vm, text, number, directive->precision, is_alternate);
        return start;
    }
    int places = directive->precision < 0 ? 6 : directive->precision;
    if (letter == 'g' && places) places--;
    int exponent = letter == 'f' || number == 0 ? 0 : decimal_exponent_estimate(binary_of(number));
    if (is_wide(value) && letter == 'f') {
        add_digits(vm, text, whole_size(as_wide(value)), 10, 1);
        insert(vm, text, text->length, '0', places);
    } else {
        decimal_add_digits(vm, text, number, places - exponent);
    }
    if (letter != 'f' && text->length - start > (size_t)places + 1) {
        text->length = start;
        decimal_add_digits(vm, text, number, places - ++exponent);
    }
    bool is_plain = letter == 'f' || (letter == 'g' && exponent >= -4 && exponent <= places);
    place_point(vm, text, start, is_plain ? places - exponent : places,
                letter == 'g' && !is_alternate, is_alternate);
    if (!is_plain) add_exponent(vm, text, 'e', exponent, 2);
    return start;
}

void format_add_value(Vm *vm, Buffer *text, const Directive *directive, Value value) {
    const double number = nearest_double(value);
    char letter = (char)(directive->letter | 32);
    bool is_real = letter == 'a' || (letter >= 'e' && letter <= 'g') || !isfinite(number);
    size_t start = text->length;
    size_t digits = (is_real ? add_real : add_integer)(vm, text, directive, letter, value);
    for (size_t i = start; letter != directive->letter && i < text->length; i++)
        text->bytes[i] = (char)code_point_change_case(text->bytes[i], true);
    if (!directive->width) return;
    Directive padding = *directive;
    if (is_real ? !isfinite(number) : directive->precision >= 0) padding.flags &= ~FLAG_ZEROS;
    format_pad(vm, text, &padding, padding.flags & FLAG_ZEROS ? digits : start,
               text->length - start);
}
