/* short_text.c: writing text a word at a time. The lowest byte of a word is its first. */
#include "vm/run/short_text.h"

#include <math.h>

#define EACH_BYTE(byte) (0x0101010101010101U * (uint64_t)(byte))

ALWAYS_INLINE char *put_word(char *text, uint64_t word, size_t length) {
    memcpy(text, &word, sizeof word);
    return text + length;
}

/* The digits of a number below 10,000, with zeros before them. Both of its halves are divided by
 * one multiplication. */
ALWAYS_INLINE uint32_t four_digits(uint32_t whole) {
    const uint32_t hundreds = whole * 10486 >> 20;
    const uint32_t halves = (whole << 16) - hundreds * ((100 << 16) - 1);
    const uint32_t tens = halves * 103 >> 10 & 0x000F000F;
    return (halves << 8) - tens * ((10 << 8) - 1) + (uint32_t)EACH_BYTE('0');
}

/* For a number below 10^8. The processor guesses the branches, and need not wait for the digits to
 * know where they end. */
ALWAYS_INLINE char *put_digits(char *text, uint32_t whole) {
    if (whole < 10) return put_word(text, '0' + whole, 1);
    const uint32_t first = whole < 10000 ? whole : whole / 10000;
    const uint32_t zeros = (first < 10) + (first < 100) + (first < 1000);
    text = put_word(text, four_digits(first) >> zeros * 8, 4 - zeros);
    return whole < 10000 ? text : put_word(text, four_digits(whole % 10000), 4);
}

/* Every language writes a number alike if it has at most eight digits before the point and four
 * after. Most do. */
char *number_write(const Vm *vm, double number, char *text) {
    const double size = fabs(number);
    if (LIKELY(size < 1e8 && number_value(number) != number_value(-0.0))) {
        const double shifted = size + 0x1p52; /* Its low bits are the nearest whole number. */
        uint32_t whole = (uint32_t)number_value(shifted), places = 0;
        if (shifted - 0x1p52 != size) {
            whole -= shifted - 0x1p52 > size;
            places = (uint32_t)number_value((size - whole) * 1e4 + 0x1p52);
            if ((whole * 1e4 + places) / 1e4 != size)
                return text + vm->language->format_number(number, text);
        }
        if (UNLIKELY(number < 0)) *text++ = '-';
        text = put_digits(text, whole);
        if (!places) return text;
        const uint32_t digits = four_digits(places);
        const uint32_t zeros = (uint32_t)__builtin_clz(digits ^ (uint32_t)EACH_BYTE('0')) / 8;
        return put_word(text, (uint64_t)digits << 8 | '.', 5 - zeros);
    }
    return text + vm->language->format_number(number, text);
}

ALWAYS_INLINE char *put_bytes(char *text, const char *bytes, size_t length) {
    copy_bytes(text, bytes, length);
    return text + length;
}

char *short_text_write(const Vm *vm, const Value *items, uint32_t count, const String *separator,
                       ShortText text) {
    const uint32_t gap = separator ? string_length(separator) : 0;
    if (gap > 8) return NULL;
    uint64_t between = 0;
    for (uint32_t index = gap; index > 0; index--)
        between = between << 8 | (uint8_t)separator->bytes[index - 1];
    char *at = text;
    for (const Value *item = items; item < items + count; item++) {
        if (item > items) at = put_word(at, between, gap);
        const ptrdiff_t room = text + SHORT_TEXT_LENGTH - at;
        if (UNLIKELY(room < 0)) return NULL;
        if (is_string(*item)) {
            const String *string = as_string(*item);
            if (UNLIKELY(string_length(string) > (size_t)room)) return NULL;
            at = put_bytes(at, string->bytes, string_length(string));
        } else if (is_number(*item)) {
            at = number_write(vm, as_number(*item), at);
        } else if (*item == TRUE_VALUE) {
            at = put_bytes(at, "true", 4);
        } else if (*item == FALSE_VALUE) {
            at = put_word(at, bytes_as_word("false   ", 8), 5);
        } else if (*item == NIL) {
            for (const char *word = vm->language->type_name(NIL); *word; word++) *at++ = *word;
        } else {
            return NULL;
        }
    }
    return at;
}

/* Seeing each byte anyway, it notes whether all are characters, which spares a count later. */
static String *string_of_words(Vm *vm, char *text, uint32_t length) {
    if (UNLIKELY(length <= 1)) return string_new(vm, text, length);
    put_word(text + length, 0, 0);
    String *string = string_allocate(vm, length);
    uint64_t all = 0;
    for (uint32_t done = 0; done <= length; done += 8) {
        const uint64_t word = bytes_as_word(text + done, 8);
        put_word(string->bytes + done, word, 0);
        all |= word;
    }
    if (!(all & EACH_BYTE(0x80))) string->characters = length;
    return string;
}

Value short_text_join(Vm *vm, const Value *items, uint32_t count, const String *separator) {
    ShortText text;
    const char *end = short_text_write(vm, items, count, separator, text);
    return end ? string_value(string_of_words(vm, text, (uint32_t)(end - text))) : UNSET;
}

Value vm_interpolate(Vm *vm, const Value *parts, uint32_t count) {
    ShortText text;
    const bool adds = count && is_long_head(parts[0]);
    const char *end = short_text_write(vm, parts + adds, count - adds, NULL, text);
    if (UNLIKELY(!end)) return vm->language->interpolate(vm, UNSET, args_of((Value *)parts, count));
    const uint32_t length = (uint32_t)(end - text);
    return string_value(adds ? string_append(vm, as_string(parts[0]), text, length)
                             : string_of_words(vm, text, length));
}
