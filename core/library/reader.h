/* reader.h: a cursor over bytes that need not end in a zero, for the library's small parsers. */
#pragma once
#include "library/ascii.h"
#include "vm/object/string.h"

typedef struct Reader {
    const char *at, *end;
} Reader;

ALWAYS_INLINE Reader reader_of(const String *string) {
    return (Reader){string->bytes, string->bytes + string_length(string)};
}

/* For what may have come from a file: starts after any byte order mark. Raises for UTF-16. */
Reader reader_past_mark(Vm *vm, const String *text);

/* The next byte, or 0 at the end. */
static inline char reader_peek(const Reader *reader) {
    return reader->at < reader->end ? *reader->at : 0;
}

/* Each of these moves past what it is given, if that comes next. `byte` is not 0. */
static inline bool reader_take(Reader *reader, char byte) {
    if (reader_peek(reader) != byte) return false;
    reader->at++;
    return true;
}
bool reader_take_text(Reader *reader, const char *text);

/* Takes the next byte if it is one of `choices`, and gives its place there. Otherwise -1. */
int reader_take_any(Reader *reader, const char *choices);

/* Takes up to `most` digits and gives their value, or -1 if there were not even `fewest`. Any
 * value past the last code point may give another that is too. */
int32_t reader_take_number(Reader *reader, unsigned base, uint32_t fewest, uint32_t most);
