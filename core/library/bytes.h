/* bytes.h: searching, cutting and building strings. Everything takes linear time, charges for its
 * work, and counts in bytes unless it says otherwise. */
#pragma once
#include "library/ascii.h"
#include "vm/vm.h"

/* Gives the end of the copy. */
static inline char *bytes_put(char *to, const char *from, size_t length) {
    copy_bytes(to, from, length);
    return to + length;
}

/* `start <= end <= length`. Gives `string` itself for the whole of it. */
String *string_slice(Vm *vm, String *string, uint32_t start, uint32_t end);

/* The first offset of `part` at or after `from`, which is at most the length; or the last; or -1.
 */
int64_t string_find(Vm *vm, const String *string, const String *part, uint32_t from);
int64_t string_find_last(Vm *vm, const String *string, const String *part);
/* Overlapping occurrences count too. An empty `part` occurs length + 1 times. */
uint32_t string_count(Vm *vm, const String *string, const String *part);
bool string_starts_with(const String *string, const String *part);
bool string_ends_with(const String *string, const String *part);

/* Cuts at most `most_cuts` times, and keeps every piece. `separator` must not be empty. */
List *string_split(Vm *vm, String *string, const String *separator, uint64_t most_cuts);
/* The same into single bytes or code points, with no piece for an empty string. */
List *string_split_each(Vm *vm, String *string, bool by_character, uint64_t most_cuts);

/* Every occurrence, left to right. An empty `old` changes nothing. */
String *string_replace(Vm *vm, String *string, const String *old, const String *replacement);
/* Empty if `count` is below 1. `separator` may be NULL. */
String *string_repeat(Vm *vm, const String *string, int64_t count, const String *separator);
String *string_reverse(Vm *vm, const String *string);
/* ASCII letters only: see also utf8_change_case. */
String *string_change_case(Vm *vm, const String *string, bool to_upper);

enum { TRIM_START = 1, TRIM_END = 2, TRIM_BOTH = 3, TRIM_UNICODE = 4 /* Its spaces too. */ };

/* What is left without the white space at the chosen ends. */
Span string_trimmed_span(Vm *vm, const String *string, unsigned sides);
String *string_trim(Vm *vm, String *string, unsigned sides);
