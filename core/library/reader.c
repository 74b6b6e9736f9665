/* reader.c: taking text and numbers from a Reader. */
#include "library/reader.h"

#include "vm/vm.h"

Reader reader_past_mark(Vm *vm, const String *text) {
    Reader reader = reader_of(text);
    if ((uint8_t)reader_peek(&reader) < 0x80) return reader;
    if (reader_take_text(&reader, "\xFF\xFE") || reader_take_text(&reader, "\xFE\xFF"))
        vm_raise(vm, ERROR_VALUE, "the text is UTF-16; save it as UTF-8");
    reader_take_text(&reader, "\xEF\xBB\xBF");
    return reader;
}

#include "vm/object/characters.h"

bool reader_take_text(Reader *reader, const char *text) {
    Reader ahead = *reader;
    for (; *text; text++)
        if (!reader_take(&ahead, *text)) return false;
    reader->at = ahead.at;
    return true;
}

int reader_take_any(Reader *reader, const char *choices) {
    for (int place = 0; choices[place]; place++)
        if (reader_take(reader, choices[place])) return place;
    return -1;
}

int32_t reader_take_number(Reader *reader, unsigned base, uint32_t fewest, uint32_t most) {
    uint32_t number = 0, count = 0;
    for (unsigned digit; count < most && (digit = digit_value(reader_peek(reader))) < base;
         count++) {
        if (number <= LAST_CODE_POINT) number = number * base + digit;
        reader->at++;
    }
    return count < fewest ? -1 : (int32_t)number;
}
