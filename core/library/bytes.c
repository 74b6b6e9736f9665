/* bytes.c: searching, splitting and building strings, byte by byte. */
#include "library/bytes.h"

#include "library/utf8.h"

ALWAYS_INLINE String *cut_out(Vm *vm, String *string, uint32_t start, uint32_t end) {
    if (end - start == string_length(string)) return string;
    if (end - start == 1) return string_of_byte(vm, (uint8_t)string->bytes[start]);
    vm_charge_bytes(vm, end - start);
    String *slice = string_new(vm, string->bytes + start, end - start);
    /* Where each byte is a character, so it is in any part. */
    if (string->characters == string_length(string)) slice->characters = end - start;
    return slice;
}

String *string_slice(Vm *vm, String *string, uint32_t start, uint32_t end) {
    return cut_out(vm, string, start, end);
}

/* Knuth, Morris and Pratt's search, which is linear whatever the text. `text` and `part` point at
 * the first bytes to read, going in the direction of `stride`. */
typedef struct SteadySearch {
    const char *text, *part;
    ptrdiff_t stride, length, part_length;
    ptrdiff_t read, matched;
    uint32_t *borders;
} SteadySearch;

static void steady_advance(SteadySearch *search, char byte) {
    while (search->matched && search->part[search->matched * search->stride] != byte)
        search->matched = (ptrdiff_t)search->borders[search->matched - 1];
    search->matched += search->part[search->matched * search->stride] == byte;
}

/* Goes on until it has read the next occurrence, and says whether there was one. */
static bool steady_next(Vm *vm, SteadySearch *search) {
    if (!search->borders) {
        search->borders = blob_new(vm, (uint64_t)search->part_length * sizeof(uint32_t));
        search->borders[0] = 0;
        for (ptrdiff_t i = 1; i < search->part_length; i++) {
            vm_charge(vm, 1);
            steady_advance(search, search->part[i * search->stride]);
            search->borders[i] = (uint32_t)search->matched;
        }
        search->matched = 0;
    }
    while (search->read < search->length) {
        vm_charge(vm, 1);
        steady_advance(search, search->text[search->read++ * search->stride]);
        if (search->matched < search->part_length) continue;
        search->matched = (ptrdiff_t)search->borders[search->matched - 1];
        return true;
    }
    return false;
}

static SteadySearch steady_forwards(const String *string, const String *part, uint32_t from) {
    return (SteadySearch){string->bytes,         part->bytes,         1,
                          string_length(string), string_length(part), from};
}

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));

/* The first place before `stop` that has `first` there and `last` at `distance`, or `stop`. */
ALWAYS_INLINE const char *find_ends(const char *at, const char *stop, char first, char last,
                                    size_t distance) {
    for (; stop - at >= (ptrdiff_t)sizeof(Bytes); at += sizeof(Bytes)) {
        Bytes here, there;
        memcpy(&here, at, sizeof here);
        memcpy(&there, at + distance, sizeof there);
        Halves hits = (Halves)((here == (uint8_t)first) & (there == (uint8_t)last));
        if (hits[0]) return at + __builtin_ctzll(hits[0]) / 8;
        if (hits[1]) return at + 8 + __builtin_ctzll(hits[1]) / 8;
    }
    while (at < stop && (*at != first || at[distance] != last)) at++;
    return at;
}

NEVER_INLINE static int64_t find_steadily(Vm *vm, const String *string, const String *part,
                                          uint32_t from) {
    SteadySearch search = steady_forwards(string, part, from);
    return steady_next(vm, &search) ? (int64_t)search.read - string_length(part) : -1;
}

ALWAYS_INLINE int64_t find_part(Vm *vm, const String *string, const String *part, uint32_t from) {
    uint32_t length = string_length(part);
    if (length > string_length(string) - from) return -1;
    if (!length) return from;
    const char *start = string->bytes + from;
    const char *stop = string->bytes + string_length(string) - length + 1;
    uint64_t wasted = 0;
    for (const char *at = start;; at++) {
        at = find_ends(at, stop, part->bytes[0], part->bytes[length - 1], length - 1);
        if (at == stop || length <= 2 || memcmp(at, part->bytes, length) == 0) {
            vm_charge(vm, (uint32_t)(at - start) / 16 + length / 64 + 1);
            return at == stop ? -1 : at - string->bytes;
        }
        /* Too many near misses would make this quadratic. */
        wasted += length;
        if (wasted > 16 * ((uint64_t)(at - start) + length))
            return find_steadily(vm, string, part, from);
    }
}

int64_t string_find(Vm *vm, const String *string, const String *part, uint32_t from) {
    return find_part(vm, string, part, from);
}

int64_t string_find_last(Vm *vm, const String *string, const String *part) {
    ptrdiff_t length = string_length(string), part_length = string_length(part);
    if (part_length > length) return -1;
    if (!part_length) return length;
    SteadySearch search = {string->bytes + length - 1, part->bytes + part_length - 1, -1, length,
                           part_length};
    return steady_next(vm, &search) ? length - search.read : -1;
}

uint32_t string_count(Vm *vm, const String *string, const String *part) {
    enum { SHORT_PART = 32 };
    uint32_t count = 0;
    if (!string_length(part)) return string_length(string) + 1;
    if (string_length(part) <= SHORT_PART) {
        for (int64_t at = 0; (at = string_find(vm, string, part, (uint32_t)at)) >= 0; at++) count++;
        return count;
    }
    for (SteadySearch search = steady_forwards(string, part, 0); steady_next(vm, &search);) count++;
    return count;
}

bool string_starts_with(const String *string, const String *part) {
    return string_length(part) <= string_length(string) &&
           memcmp(string->bytes, part->bytes, string_length(part)) == 0;
}

bool string_ends_with(const String *string, const String *part) {
    uint32_t length = string_length(part);
    return length <= string_length(string) &&
           memcmp(string->bytes + string_length(string) - length, part->bytes, length) == 0;
}

List *string_split(Vm *vm, String *string, const String *separator, uint64_t most_cuts) {
    List *pieces = list_new(vm, 8);
    for (uint32_t start = 0;; most_cuts--) {
        int64_t cut = most_cuts ? find_part(vm, string, separator, start) : -1;
        uint32_t end = cut < 0 ? string_length(string) : (uint32_t)cut;
        list_append(vm, pieces, string_value(cut_out(vm, string, start, end)));
        if (cut < 0) return pieces;
        start = end + string_length(separator);
    }
}

List *string_split_each(Vm *vm, String *string, bool by_character, uint64_t most_cuts) {
    uint32_t length = string_length(string);
    uint32_t count = by_character ? utf8_length(vm, string) : length;
    List *pieces = list_new(vm, count <= most_cuts ? count : most_cuts + 1);
    for (uint32_t start = 0, end; start < length; start = end, most_cuts--) {
        vm_charge(vm, 1);
        end = start + (by_character ? utf8_size(string->bytes + start, string->bytes + length) : 1);
        if (!most_cuts) end = length;
        list_append(vm, pieces, string_value(string_slice(vm, string, start, end)));
    }
    return pieces;
}

String *string_replace(Vm *vm, String *string, const String *old, const String *replacement) {
    uint32_t removed = string_length(old), added = string_length(replacement);
    if (!removed) return string;
    /* Counting first gives the exact size. The first places are kept, to be found only once. */
    uint32_t places[64];
    uint32_t count = 0;
    for (int64_t at = 0; (at = string_find(vm, string, old, (uint32_t)at)) >= 0; at += removed)
        if (count++ < COUNT_OF(places)) places[count - 1] = (uint32_t)at;
    if (!count) return string;
    uint64_t length = string_length(string) - count * removed + (uint64_t)count * added;
    String *result = string_allocate(vm, length);
    vm_charge_bytes(vm, length);
    char *to = result->bytes;
    uint32_t from = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at =
            i < COUNT_OF(places) ? places[i] : (uint32_t)string_find(vm, string, old, from);
        to = bytes_put(to, string->bytes + from, at - from);
        to = bytes_put(to, replacement->bytes, added);
        from = at + removed;
    }
    memcpy(to, string->bytes + from, string_length(string) - from);
    return result;
}

String *string_repeat(Vm *vm, const String *string, int64_t count, const String *separator) {
    uint32_t gap = separator ? string_length(separator) : 0;
    uint64_t unit = (uint64_t)string_length(string) + gap;
    if (count < 1 || !unit) return vm->strings.empty;
    /* Any more copies are just as much too long, and could wrap the product. */
    if (count > UINT32_MAX) count = UINT32_MAX;
    String *result = string_allocate(vm, unit * (uint64_t)count - gap);
    size_t length = string_length(result);
    vm_charge_bytes(vm, length);
    if (unit == 1 && !gap) { /* Padding, mostly. Copies of one byte never make up a character. */
        memset(result->bytes, string->bytes[0], length);
        result->characters = (uint32_t)length;
        return result;
    }
    memcpy(result->bytes, string->bytes, string_length(string));
    if (gap && count > 1) memcpy(result->bytes + string_length(string), separator->bytes, gap);
    for (size_t done = unit; done < length; done *= 2)
        memcpy(result->bytes + done, result->bytes, done < length - done ? done : length - done);
    return result;
}

String *string_reverse(Vm *vm, const String *string) {
    uint32_t length = string_length(string);
    String *result = string_allocate(vm, length);
    vm_charge(vm, length / 16);
    char *to = result->bytes;
    for (; length >= 8; length -= 8, to += 8) {
        uint64_t word;
        memcpy(&word, string->bytes + length - 8, 8);
        word = __builtin_bswap64(word);
        memcpy(to, &word, 8);
    }
    while (length) *to++ = string->bytes[--length];
    return result;
}

String *string_change_case(Vm *vm, const String *string, bool to_upper) {
    uint32_t length = string_length(string);
    String *result = string_allocate(vm, length);
    vm_charge(vm, length / 16);
    const char *from = string->bytes;
    char *to = result->bytes;
    uint8_t first = to_upper ? 'a' : 'A';
    uint32_t i = 0;
    for (; length - i >= sizeof(Bytes); i += sizeof(Bytes)) {
        Bytes bytes;
        memcpy(&bytes, from + i, sizeof bytes);
        bytes ^= (Bytes)((Bytes)(bytes - first) < 26) & 32;
        memcpy(to + i, &bytes, sizeof bytes);
    }
    for (; i < length; i++) to[i] = (char)(from[i] ^ ((uint8_t)(from[i] - first) < 26 ? 32 : 0));
    return result;
}

/* The size of the white space character at `at`, or 0. */
static uint32_t space_size(const char *at, const char *end, unsigned sides) {
    if ((uint8_t)*at < 0x80 || !(sides & TRIM_UNICODE)) return byte_is_space(*at);
    int32_t point;
    uint32_t size = utf8_decode(at, end, &point);
    static const uint16_t spaces[] = {0x85, 0xA0, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000};
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (point == spaces[i]) return size;
    return point >= 0x2000 && point <= 0x200A ? size : 0;
}

Span string_trimmed_span(Vm *vm, const String *string, unsigned sides) {
    const char *start = string->bytes;
    const char *end = start + string_length(string);
    for (uint32_t size; sides & TRIM_START && start < end; start += size)
        if (!(size = space_size(start, end, sides))) break;
    while (sides & TRIM_END && start < end) {
        const char *last = end - 1;
        while (last > start && end - last < 3 && (*last & 0xC0) == 0x80) last--;
        if (last + space_size(last, end, sides) != end) break;
        end = last;
    }
    vm_charge(vm, (string_length(string) - (uint32_t)(end - start)) / 4);
    return (Span){(uint32_t)(start - string->bytes), (uint32_t)(end - string->bytes)};
}

String *string_trim(Vm *vm, String *string, unsigned sides) {
    Span kept = string_trimmed_span(vm, string, sides);
    return string_slice(vm, string, kept.start, kept.end);
}
