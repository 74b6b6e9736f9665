/* ascii.h: kinds of byte, whatever the locale. */
#pragma once
#include "vm/base.h"

/* 0 to 35 for `0-9a-z` in either case, else 36. */
static inline unsigned digit_value(char byte) {
    unsigned letter = (unsigned)((byte | 32) - 'a');
    if ((unsigned)(byte - '0') < 10) return (unsigned)(byte - '0');
    return letter < 26 ? letter + 10 : 36;
}

static inline bool byte_is_digit(char byte) { return (unsigned)(byte - '0') < 10; }

/* A letter, a digit or an underscore. */
static inline bool byte_is_word(char byte) { return digit_value(byte) < 36 || byte == '_'; }

/* Space, \t, \n, \v, \f or \r. */
static inline bool byte_is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}
