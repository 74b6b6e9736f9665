/* utf8.c: from a character's position to its bytes, with an index for long strings. */
#include "library/utf8.h"

#include "library/bytes.h"

static uint32_t skip_characters(const String *string, uint32_t offset, uint32_t count) {
    const char *end = string->bytes + string_length(string);
    while (count--) offset += utf8_size(string->bytes + offset, end);
    return offset;
}

/* A character that ends at an offset is the valid sequence that ends there, or else one byte. */
static uint32_t skip_back(const String *string, uint32_t count) {
    const char *at = string->bytes + string_length(string);
    while (count--) {
        const char *start = at - 1;
        while (start != string->bytes && at - start < 4 && (*start & 0xC0) == 0x80) start--;
        at = start + utf8_size(start, at) == at ? start : at - 1;
    }
    return (uint32_t)(at - string->bytes);
}

/* A long string that is not ASCII gets an index: the offset of every STRIDE-th character, filled
 * in as far as it has been needed. Strings that grow in one blob share an index, which is safe
 * because none uses it near its end, where more bytes could complete a character. */
enum { STRIDE = 16, SHORT_WALK = 64 };

typedef struct Index {
    uint32_t known;
    uint32_t offsets[];
} Index;

static Index *index_of(Vm *vm, String *string) {
    const bool is_shared = string->header.flags & STRING_SHARED;
    void *owner = is_shared ? as_object(blob_value(string->bytes)) : &string->header;
    const Value known = vm_note(vm, owner);
    if (known != UNSET) return as_blob(known);
    const size_t most = is_shared ? blob_capacity(string->bytes) : string->characters;
    Index *marks = blob_new(vm, sizeof *marks + (most / STRIDE + 1) * sizeof(uint32_t));
    marks->known = marks->offsets[0] = 0;
    vm_add_note(vm, owner, blob_value(marks));
    return marks;
}

uint32_t utf8_offset(Vm *vm, String *string, uint32_t index) {
    uint32_t characters = utf8_length(vm, string);
    if (characters == string_length(string)) return index;
    if (characters - index <= STRIDE) return skip_back(string, characters - index);
    if (index <= SHORT_WALK) return skip_characters(string, 0, index);

    Index *marks = index_of(vm, string);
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
