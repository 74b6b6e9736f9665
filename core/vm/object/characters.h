/* characters.h: decoding and counting UTF-8. A byte that is part of no valid sequence is one
 * character. */
#pragma once
#include "vm/object/string.h"

enum { UTF8_MALFORMED = -1, REPLACEMENT_CHARACTER = 0xFFFD, LAST_CODE_POINT = 0x10FFFF };

/* The size of the character at `at`, which is before `end`. */
uint32_t utf8_decode(const char *at, const char *end, int32_t *code_point);
static inline uint32_t utf8_size(const char *at, const char *end) {
    int32_t code_point;
    return (uint8_t)*at < 0x80 ? 1 : utf8_decode(at, end, &code_point);
}
uint32_t utf8_count(const char *bytes, size_t length);

/* Counts once, and leaves the answer in `characters`. */
uint32_t utf8_length(Vm *vm, String *string);
