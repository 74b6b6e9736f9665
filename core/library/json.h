/* json.h: JSON text to values and back. Bad input raises ERROR_VALUE. */
#pragma once
#include "vm/vm.h"

/* Any JSON value. Keys keep the order of the text. Unless it `checks_utf8`, a string may hold any
 * bytes. */
Value json_decode(Vm *vm, const String *text, bool checks_utf8);

typedef struct JsonStyle {
    /* As `ghost:json` writes: with keys sorted by their bytes, with escapes for what is special in
     * a page or a script, with 0 for -0, and with any bytes in a string. */
    bool is_classic;
    const String
        *indent; /* Unless NULL or empty, each item has a line, with this for each level. */
} JsonStyle;

/* An instance is written as its fields, and a date or duration as its ISO text. Any other value
 * that JSON lacks is refused. */
String *json_encode(Vm *vm, Value value, JsonStyle style);

/* The first byte from `at` that is a quote, a backslash, a control character or not ASCII, or
 * `end`. Both directions spend much of their time on the bytes between those. */
ALWAYS_INLINE const char *json_skip_plain(const char *at, const char *end) {
    const uint64_t ones = 0x0101010101010101;
    for (; end - at >= 8; at += 8) {
        /* A byte that is below what is taken from it borrows, which sets its top bit. */
        const uint64_t word = bytes_as_word(at, 8);
        const uint64_t stops = (word | (word - ' ' * ones) | ((word ^ '"' * ones) - ones) |
                                ((word ^ '\\' * ones) - ones)) &
                               0x80 * ones;
        if (stops) return at + __builtin_ctzll(stops) / 8;
    }
    while (at < end && (signed char)*at >= ' ' && *at != '"' && *at != '\\') at++;
    return at;
}
