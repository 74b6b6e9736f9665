/* short_text.c: writing text a word at a time. The lowest byte of a word is its first. */
#include "vm/run/short_text.h"

#include <math.h>

#define EACH_BYTE(byte) (0x0101010101010101U * (uint64_t)(byte))

/* The eight digits of a number below 10^8, one in each byte. It is halved three times, with all the
 * halves of a round divided by one multiplication. */
ALWAYS_INLINE uint64_t eight_digits(uint32_t whole) {
    const uint64_t fours = whole / 10000 | (uint64_t)(whole % 10000) << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & 0x7F0000007F;
    const uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    const uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
    return tens | (twos - tens * 10) << 8;
}

ALWAYS_INLINE char *put_word(char *text, uint64_t word, size_t length) {
    memcpy(text, &word, sizeof word);
    return text + length;
}

/* Every language writes a number alike if it has at most eight digits before the point and six
 * after, and is not tiny. Most do. */
char *number_write(const Vm *vm, double number, char *text) {
    const double size = fabs(number);
    if (LIKELY(size < 1e8 && (size >= 1e-4 || number_value(number) == 0))) {
        const int32_t whole = (int32_t)size;
        const uint64_t digits = eight_digits((uint32_t)whole);
        const size_t zeros = (size_t)__builtin_ctzll(digits | (uint64_t)1 << 56) / 8;
        char *at = text;
        if (UNLIKELY(number < 0)) *at++ = '-';
        at = put_word(at, (digits | EACH_BYTE('0')) >> zeros * 8, 8 - zeros);
        if (LIKELY(whole == size)) return at;
        const int32_t millionths = (int32_t)((size - whole) * 1e6 + 0.5);
        if ((whole * 1e6 + millionths) / 1e6 == size) {
            const uint64_t places = eight_digits((uint32_t)millionths) >> 8;
            return put_word(at, places | (EACH_BYTE('0') << 8 | '.'),
                            8 - (size_t)__builtin_clzll(places) / 8);
        }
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
        } else if (is_boolean(*item)) {
            const bool truth = *item == TRUE_VALUE;
            at = put_word(at, bytes_as_word(truth ? "true    " : "false   ", 8), 5 - truth);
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
