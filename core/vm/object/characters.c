/* characters.c: decoding one character, and counting many. */
#include "vm/object/characters.h"

#include "vm/run/budget.h"

uint32_t utf8_decode(const char *at, const char *end, int32_t *code_point) {
    static const int32_t smallest[] = {[2] = 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)*at;
    uint32_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    *code_point = lead < 0x80 ? lead : UTF8_MALFORMED;
    if (lead < 0xC2 || lead > 0xF4 || (size_t)(end - at) < size) return 1;
    int32_t point = lead & (0x7F >> size);
    for (uint32_t i = 1; i < size; i++) {
        if ((at[i] & 0xC0) != 0x80) return 1;
        point = point << 6 | (at[i] & 0x3F);
    }
    bool is_surrogate = point >= 0xD800 && point <= 0xDFFF;
    if (point < smallest[size] || point > LAST_CODE_POINT || is_surrogate) return 1;
    *code_point = point;
    return size;
}

#define HIGH_BITS 0x8080808080808080

uint32_t utf8_count(const char *bytes, size_t length) {
    const char *end = bytes + length;
    uint32_t count = 0;
    for (uint64_t words[4]; end - bytes >= (ptrdiff_t)sizeof words;
         bytes += sizeof words, count += sizeof words) {
        memcpy(words, bytes, sizeof words);
        if ((words[0] | words[1] | words[2] | words[3]) & HIGH_BITS) break;
    }
    while (bytes < end) {
        /* The last word may overlap the one before. */
        const size_t span = end - bytes < 8 ? (size_t)(end - bytes) : 8;
        const bool is_ascii = length >= 8 && !(bytes_as_word(bytes + span - 8, 8) & HIGH_BITS);
        bytes += is_ascii ? span : utf8_size(bytes, end);
        count += is_ascii ? (uint32_t)span : 1;
    }
    return count;
}

uint32_t utf8_length(Vm *vm, String *string) {
    if (!string->characters) {
        vm_charge(vm, string_length(string) / 8);
        string->characters = utf8_count(string->bytes, string_length(string));
    }
    return string->characters;
}
