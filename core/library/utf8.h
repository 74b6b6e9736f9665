/* utf8.h: strings as code points. A byte that is part of no valid sequence is one character. */
#pragma once
#include "vm/vm.h"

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
/* Where character `index` starts, for an index up to the length. Constant time, amortised. */
uint32_t utf8_offset(Vm *vm, String *string, uint32_t index);
/* `start <= end <= utf8_length`. */
String *utf8_slice(Vm *vm, String *string, uint32_t start, uint32_t end);
String *utf8_reverse(Vm *vm, String *string);

/* Unicode's one-to-one case mappings. */
int32_t code_point_change_case(int32_t code_point, bool to_upper);
String *utf8_change_case(Vm *vm, String *string, bool to_upper);
