/* json_decode.c: reading JSON, with a stack of the open containers in place of recursion.
 *
 * Most JSON is many objects with the same keys, which become records of one shape. So a key is
 * first looked for among those that have followed the record's shape before, and each container is
 * given the room that the last one at its depth turned out to need. */
#include "library/decimal.h"
#include "library/json.h"
#include "library/number.h"
#include "library/reader.h"
#include "library/utf8.h"

enum { DEPTHS_REMEMBERED = 8, SHAPES_TRIED = 4 };

/* The functions below pass the position along as `at`, which keeps it in a register. */
typedef struct Decoder {
    Vm *vm;
    const char *start, *end;
    bool checks_utf8;
    Value value;                                /* What was read last. */
    uint8_t last_lengths[DEPTHS_REMEMBERED][2]; /* Of a map, and of a list. */
} Decoder;

/* The next few characters of the line, for an error. */
static String *describe_found(const Decoder *decoder, const char *at) {
    enum { MOST_BYTES = 12 };
    const char *end = at;
    for (int32_t point; end < decoder->end && end - at < MOST_BYTES;) {
        const uint32_t size = utf8_decode(end, decoder->end, &point);
        if (point < ' ') break;
        end += size;
    }
    if (at == decoder->end) return string_from_c(decoder->vm, "the end");
    if (end == at) return string_format(decoder->vm, "the byte 0x%02X", (uint8_t)*at);
    return string_format(decoder->vm, "`%.*s`", (int)(end - at), at);
}

RAISES static void refuse(const Decoder *decoder, const char *at, const char *expected) {
    vm_charge(decoder->vm, (uint32_t)(at - decoder->start) / 4);
    uint32_t line = 1;
    const char *line_start = decoder->start;
    for (const char *byte = line_start; byte < at; byte++) {
        if (*byte != '\n') continue;
        line++;
        line_start = byte + 1;
    }
    vm_raise(decoder->vm, ERROR_VALUE, "bad JSON: expected %s at line %u, column %u, found %p",
             expected, line, utf8_count(line_start, (size_t)(at - line_start)) + 1,
             describe_found(decoder, at));
}

ALWAYS_INLINE char peek(const Decoder *decoder, const char *at) {
    return at < decoder->end ? *at : 0;
}

ALWAYS_INLINE const char *skip_spaces(const Decoder *decoder, const char *at) {
    while (at < decoder->end && *at <= ' ' &&
           (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r'))
        at++;
    return at;
}

/* Adds one or more digits to `whole`, which may wrap. */
ALWAYS_INLINE const char *read_digits(const Decoder *decoder, const char *at, uint64_t *whole) {
    if (!byte_is_digit(peek(decoder, at))) refuse(decoder, at, "a digit");
    do *whole = *whole * 10 + (unsigned)(*at++ - '0');
    while (byte_is_digit(peek(decoder, at)));
    return at;
}

ALWAYS_INLINE const char *read_number(Decoder *decoder, const char *start) {
    enum { ALWAYS_EXACT_DIGITS = 15 };
    const char *first = start + (*start == '-');
    uint64_t digits = 0;
    const char *point =
        peek(decoder, first) == '0' ? first + 1 : read_digits(decoder, first, &digits);
    const char *at = peek(decoder, point) == '.' ? read_digits(decoder, point + 1, &digits) : point;
    if ((peek(decoder, at) | ('a' - 'A')) == 'e') {
        at += 1 + (peek(decoder, at + 1) == '+' || peek(decoder, at + 1) == '-');
        at = read_digits(decoder, at, &digits);
    } else if (at - first <= ALWAYS_EXACT_DIGITS) {
        const double size = at == point ? (double)(int64_t)digits
                                        : decimal_to_double(digits, (int)(point + 1 - at));
        decoder->value = number_value(first == start ? size : -size);
        return at;
    }
    decoder->value = number_read(decoder->vm, start, (size_t)(at - start), NUMBER_SIGN);
    if (isinf(as_number(decoder->value))) refuse(decoder, at, "a smaller number");
    return at;
}

static uint32_t read_code_unit(const Decoder *decoder, Reader *reader) {
    const int32_t unit = reader_take_number(reader, 16, 4, 4);
    if (unit < 0) refuse(decoder, reader->at, "a hexadecimal digit");
    return (uint32_t)unit;
}

/* Reads what follows a backslash. */
static uint32_t read_escape(const Decoder *decoder, Reader *reader) {
    const int simple = reader_take_any(reader, "\"\\/bfnrt");
    if (simple >= 0) return (uint32_t) "\"\\/\b\f\n\r\t"[simple];
    if (!reader_take(reader, 'u')) refuse(decoder, reader->at, "an escape");
    uint32_t high = read_code_unit(decoder, reader) - 0xD800;
    if (high >= 0x800) return high + 0xD800;
    const char *after = reader->at;
    if (high < 0x400 && reader_take_text(reader, "\\u")) {
        uint32_t low = read_code_unit(decoder, reader) - 0xDC00;
        if (low < 0x400) return 0x10000 + (high << 10 | low);
    }
    reader->at = after;
    return REPLACEMENT_CHARACTER;
}

/* Reads a string that has escapes or is not ASCII. It starts at `plain`, and is plain up to `at`.
 */
static NEVER_INLINE const char *read_any_string(Decoder *decoder, const char *plain,
                                                const char *at) {
    Vm *vm = decoder->vm;
    Buffer text = {0};
    for (; peek(decoder, at) != '"'; at = json_skip_plain(at, decoder->end)) {
        vm_charge(vm, 1);
        if ((uint8_t)peek(decoder, at) >= 0x80) {
            int32_t point;
            const uint32_t size = utf8_decode(at, decoder->end, &point);
            if (point == UTF8_MALFORMED && decoder->checks_utf8) refuse(decoder, at, "UTF-8");
            at += size;
            continue;
        }
        if (peek(decoder, at) != '\\') refuse(decoder, at, "a closing quote");
        buffer_add(vm, &text, plain, (size_t)(at - plain));
        Reader reader = {at + 1, decoder->end};
        buffer_add_code_point(vm, &text, read_escape(decoder, &reader));
        plain = at = reader.at;
    }
    if (text.length) buffer_add(vm, &text, plain, (size_t)(at - plain));
    decoder->value = string_value(text.length ? buffer_finish(vm, &text)
                                              : string_new(vm, plain, (size_t)(at - plain)));
    return at + 1;
}

static const char *read_word(Decoder *decoder, const char *at) {
    const char first = peek(decoder, at);
    const size_t length = first == 'f' ? 5 : 4;
    const char *word = first == 'f' ? "false" : first == 't' ? "true" : "null";
    if ((size_t)(decoder->end - at) < length || !same_ends(at, word, length, 4))
        refuse(decoder, at, "a value");
    decoder->value = first == 'n' ? NIL : boolean_value(first == 't');
    return at + length;
}

/* A list or map comes back empty, with its items still to be read. */
ALWAYS_INLINE const char *read_value(Decoder *decoder, const char *at, Shape *empty, size_t depth) {
    Vm *vm = decoder->vm;
    const char first = peek(decoder, at);
    if (first == '"') {
        const char *end = json_skip_plain(++at, decoder->end);
        if (peek(decoder, end) != '"') return read_any_string(decoder, at, end);
        decoder->value = string_value(string_new(vm, at, (size_t)(end - at)));
        return end + 1;
    }
    if (first == '-' || byte_is_digit(first)) return read_number(decoder, at);
    if (first != '[' && first != '{') return read_word(decoder, at);
    const uint32_t room = decoder->last_lengths[depth % DEPTHS_REMEMBERED][first == '['];
    decoder->value = first == '[' ? list_value(list_new_small(vm, room))
                                  : map_value(record_new(vm, TYPE_MAP, empty, room));
    return at + 1;
}

/* The shape that `map` has room to take by gaining this key, if that is quickly found. */
ALWAYS_INLINE Shape *known_successor(const Map *map, const char *key, size_t length) {
    if (map_count(map) >= record_capacity(map)) return NULL;
    Shape *shape = map->shape->first_child;
    for (int tried = 0; shape && tried < SHAPES_TRIED; tried++, shape = shape->next_sibling) {
        const String *name = shape->keys[map_count(map)];
        if (string_length(name) == length &&
            (length <= FEW_BYTES ? same_few_bytes(name->bytes, key, length)
                                 : memcmp(name->bytes, key, length) == 0))
            return shape;
    }
    return NULL;
}

/* Reads a key and its colon. Gives either the map's `next` shape, or else the key as `value`. */
ALWAYS_INLINE const char *read_key(Decoder *decoder, const char *at, const Map *map, Shape **next) {
    if (peek(decoder, at) != '"') refuse(decoder, at, "a key in quotes");
    const char *key = at + 1;
    at = json_skip_plain(key, decoder->end);
    if (peek(decoder, at) != '"') {
        at = read_any_string(decoder, key, at);
    } else {
        const size_t length = (size_t)(at++ - key);
        if (OPTIMIZING(decoder->vm)) *next = known_successor(map, key, length);
        if (!*next) decoder->value = string_value(string_intern(decoder->vm, key, length));
    }
    at = skip_spaces(decoder, at);
    if (peek(decoder, at) != ':') refuse(decoder, at, "`:`");
    return skip_spaces(decoder, at + 1);
}

static void remember_length(Decoder *decoder, Value container, size_t depth) {
    const uint32_t most = is_list(container) ? LIST_INLINE_LIMIT : MAX_RECORD_FIELDS;
    const uint32_t length = as_object(container)->length;
    decoder->last_lengths[depth % DEPTHS_REMEMBERED][is_list(container)] =
        (uint8_t)(length < most ? length : most);
}

/* Reads one value into `holder`, which stands around the text's top level. */
static const char *read_nested(Decoder *decoder, const char *at, List *holder) {
    Vm *vm = decoder->vm;
    Shape *empty = class_of_type(vm, TYPE_MAP)->root_shape;
    List *outer = list_new(vm, DEPTHS_REMEMBERED);
    const char *charged = at;
    for (Value container = list_value(holder);;) {
        at = skip_spaces(decoder, at);
        Shape *next = NULL;
        if (!is_list(container)) at = read_key(decoder, at, as_map(container), &next);
        const Value key = decoder->value;
        at = read_value(decoder, at, empty, list_length(outer));
        const Value value = decoder->value;
        if (is_list(container)) {
            list_append(vm, as_list(container), value);
        } else if (next) {
            as_map(container)->slots[map_count(as_map(container))] = value;
            record_add(as_map(container), next);
            heap_changed(vm, as_map(container));
        } else {
            map_set_field(vm, as_map(container), as_string(key), value);
        }
        vm_charge(vm, 4 + (uint32_t)(at - charged) / 8);
        charged = at;
        if (is_list(value) || is_map(value)) {
            list_append(vm, outer, container);
            container = value;
        }
        for (; list_length(outer); at++) {
            at = skip_spaces(decoder, at);
            if (peek(decoder, at) != (is_list(container) ? ']' : '}')) break;
            remember_length(decoder, container, list_length(outer) - 1);
            container = list_pop(outer);
        }
        if (!list_length(outer)) break;
        if (!as_object(container)->length) continue;
        if (peek(decoder, at) != ',')
            refuse(decoder, at, is_list(container) ? "`,` or `]`" : "`,` or `}`");
        at++;
    }
    at = skip_spaces(decoder, at);
    vm_charge(vm, (uint32_t)(at - charged) / 8);
    return at;
}

Value json_decode(Vm *vm, const String *text, bool checks_utf8) {
    const Reader reader = reader_past_mark(vm, text);
    Decoder decoder = {vm, reader.at, reader.end, checks_utf8};
    memset(decoder.last_lengths, 4, sizeof decoder.last_lengths);
    List *holder = list_new(vm, 1);
    const char *at = read_nested(&decoder, reader.at, holder);
    if (at < decoder.end) refuse(&decoder, at, "the end");
    return holder->items[0];
}
