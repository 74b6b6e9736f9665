#include "library/utf8.h"

#include "library/bytes.h"
#include "library/cache.h"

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

uint32_t utf8_count(const char *bytes, size_t length) {
    const char *end = bytes + length;
    uint32_t count = 0;
    while (bytes < end) {
        uint64_t word = UINT64_MAX;
        if (end - bytes >= 8) memcpy(&word, bytes, 8);
        bool is_ascii = !(word & 0x8080808080808080);
        bytes += is_ascii ? 8 : utf8_size(bytes, end);
        count += is_ascii ? 8 : 1;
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

static uint32_t skip_characters(const String *string, uint32_t offset, uint32_t count) {
    const char *end = string->bytes + string_length(string);
    while (count--) offset += utf8_size(string->bytes + offset, end);
    return offset;
}

/* A long string that is not ASCII gets an index: the offset of every STRIDE-th character, filled
 * in as far as it has been needed. The state keeps those of the last few strings. */
enum { STRIDE = 16, SHORT_WALK = 64 };

typedef struct Index {
    uint32_t known;
    uint32_t offsets[];
} Index;

uint32_t utf8_offset(Vm *vm, String *string, uint32_t index) {
    uint32_t characters = utf8_length(vm, string);
    if (characters == string_length(string)) return index;
    if (index == characters) return string_length(string);
    if (index <= SHORT_WALK) return skip_characters(string, 0, index);

    Index *marks = cache_find(vm, ROOT_TEXT_CACHE, string, false);
    if (!marks) {
        marks = block_new(vm, sizeof *marks + (characters / STRIDE + 1) * sizeof(uint32_t));
        marks->known = marks->offsets[0] = 0;
        cache_add(vm, ROOT_TEXT_CACHE, string, marks);
    }
    for (; marks->known < index / STRIDE; marks->known++) {
        vm_charge(vm, STRIDE);
        uint32_t last = marks->offsets[marks->known];
        marks->offsets[marks->known + 1] = skip_characters(string, last, STRIDE);
    }
    return skip_characters(string, marks->offsets[index / STRIDE], index % STRIDE);
}

String *utf8_slice(Vm *vm, String *string, uint32_t start, uint32_t end) {
    uint32_t first = utf8_offset(vm, string, start);
    uint32_t last =
        end - start == 1 ? skip_characters(string, first, 1) : utf8_offset(vm, string, end);
    return string_slice(vm, string, first, last);
}

String *utf8_reverse(Vm *vm, String *string) {
    uint32_t length = string_length(string);
    if (utf8_length(vm, string) == length) return string_reverse(vm, string);
    String *result = string_allocate(vm, length);
    for (uint32_t done = 0, size; done < length; done += size) {
        vm_charge(vm, 1);
        size = utf8_size(string->bytes + done, string->bytes + length);
        memcpy(result->bytes + length - done - size, string->bytes + done, size);
    }
    return result;
}
