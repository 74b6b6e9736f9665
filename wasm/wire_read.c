/* wire_read.c: from a message to values.
 *
 * The message stays in JavaScript and is pulled through a small window, or straight into the list
 * or string that it fills, so large data is never in wasm memory twice. */
#include "wire.h"

typedef struct Reader {
    Vm *vm;
    List *nodes;     /* NULL if nothing will ask for them. */
    List *templates; /* For each shape, a map of its keys that every such record is copied from. */
    List *later;     /* The bodies that have been put off: each node, then its tag and count. */
    Buffer shorts;
    size_t next_short;
    size_t position, filled;
    char window[4096];
} Reader;

static RAISES void malformed(Reader *reader) {
    vm_raise(reader->vm, ERROR_CONVERT, "malformed message");
}

static void read_bytes(Reader *reader, char *bytes, size_t length) {
    while (length > reader->filled - reader->position) {
        size_t ready = reader->filled - reader->position;
        memcpy(bytes, reader->window + reader->position, ready);
        bytes += ready;
        length -= ready;
        reader->position = reader->filled = 0;
        if (length >= sizeof reader->window) {
            if (wire_pull(bytes, length) < length) malformed(reader);
            return;
        }
        reader->filled = wire_pull(reader->window, sizeof reader->window);
        if (reader->filled == 0) malformed(reader);
    }
    memcpy(bytes, reader->window + reader->position, length);
    reader->position += length;
}

ALWAYS_INLINE uint64_t read_word_inline(Reader *reader) {
    uint64_t word;
    if (LIKELY(reader->filled - reader->position >= sizeof word)) {
        memcpy(&word, reader->window + reader->position, sizeof word);
        reader->position += sizeof word;
    } else read_bytes(reader, (char *)&word, sizeof word);
    return word;
}

NEVER_INLINE static uint64_t read_word(Reader *reader) { return read_word_inline(reader); }

static uint32_t word_tag(uint64_t word) { return (uint32_t)(word >> 32) - WIRE_MARK; }

static void read_padded(Reader *reader, char *bytes, uint32_t length) {
    char padding[8];
    read_bytes(reader, bytes, length);
    read_bytes(reader, padding, -length % sizeof padding);
}

static void read_shorts(Reader *reader, uint32_t length) {
    reader->next_short = reader->shorts.length = 0;
    read_padded(reader, buffer_reserve(reader->vm, &reader->shorts, length), length);
    reader->shorts.length = length;
}

static String *read_string(Reader *reader, uint32_t length) {
    String *string = string_allocate(reader->vm, length);
    read_padded(reader, string->bytes, length);
    return string;
}

static String *read_short(Reader *reader, uint32_t units, bool is_name) {
    if (!units) return reader->vm->strings.empty;
    const size_t left = reader->shorts.length - reader->next_short;
    if (!left) malformed(reader);
    const char *start = reader->shorts.bytes + reader->next_short;
    size_t length = 0;
    for (uint32_t seen = 0; seen < units && length < left;) {
        /* Most text is ASCII, whose units are bytes. */
        const uint32_t run = units - seen < 8 ? units - seen : 8;
        const uint64_t high_bits = 0x8080808080808080 >> (8 - run) * 8;
        if (left - length >= 8 && !(bytes_as_word(start + length, 8) & high_bits)) {
            seen += run;
            length += run;
            continue;
        }
        const uint8_t lead = (uint8_t)start[length];
        seen += 1 + (lead >= 0xF0);
        length += 1 + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    }
    if (length > left) malformed(reader);
    reader->next_short += length;
    return is_name ? string_intern(reader->vm, start, length)
                   : string_new(reader->vm, start, length);
}

/* Interning a name at once saves a copy, but is wasted on the keys of a table. */
static String *read_key(Reader *reader, bool is_name) {
    uint64_t word;
    while (word_tag(word = read_word(reader)) == WIRE_SHORTS) read_shorts(reader, (uint32_t)word);
    if (word_tag(word) == WIRE_SHORT) return read_short(reader, (uint32_t)word, is_name);
    return read_string(reader, (uint32_t)word);
}

static Value read_date(Reader *reader) {
    const double milliseconds = as_number(read_word(reader));
    if (!(fabs(milliseconds) <= FURTHEST_DATE)) malformed(reader);
    return date_from_milliseconds(reader->vm, (int64_t)milliseconds);
}

static Value read_numbers(Reader *reader, uint32_t count) {
    List *list = list_new(reader->vm, count);
    Value *items = list->items;
    read_bytes(reader, (char *)items, count * sizeof(Value));
    for (uint32_t i = 0; i < count; i++) items[i] = foreign_number(as_number(items[i]));
    list->header.length = count;
    return list_value(list);
}

void wire_add(Vm *vm, List **list, Value item) {
    if (!*list) *list = list_new(vm, 2);
    list_append(vm, *list, item);
}

static Value read_template(Reader *reader, uint32_t key_count) {
    Vm *vm = reader->vm;
    Map *template = map_new(vm);
    for (uint32_t i = 0; i < key_count; i++)
        map_set_field(vm, template, read_key(reader, true), NIL);
    if (map_count(template) != key_count) /* Lone surrogates all become U+FFFD. */
        vm_raise(vm, ERROR_CONVERT, "two keys are the same in UTF-8");
    wire_add(vm, &reader->templates, map_value(template));
    return map_value(template);
}

static Value known(Reader *reader, const List *list, uint32_t index) {
    if (!list || index >= list_length(list)) malformed(reader);
    return list->items[index];
}

/* With room for its fields, if they are few enough for a record. */
static Value new_object(Vm *vm, uint32_t count) {
    Shape *empty = class_of_type(vm, TYPE_MAP)->root_shape;
    return map_value(record_new(vm, TYPE_MAP, empty, count <= MAX_RECORD_FIELDS ? count : 0));
}

static void read_body(Reader *reader, Value node, WireTag tag, uint32_t count, uint32_t depth);

static Value read_tagged(Reader *reader, uint64_t word, uint32_t depth);

/* `depth` counts the bodies around it. */
ALWAYS_INLINE Value read_value(Reader *reader, uint32_t depth) {
    const uint64_t word = read_word_inline(reader);
    return as_number(word) == as_number(word) ? word : read_tagged(reader, word, depth);
}

/* The same, for where a call costs less than a copy of that. */
static Value read_rare_value(Reader *reader, uint32_t depth) {
    return read_tagged(reader, read_word(reader), depth);
}

static Value read_tagged(Reader *reader, uint64_t word, uint32_t depth) {
    Vm *vm = reader->vm;
    for (; word_tag(word) == WIRE_SHORTS; word = read_word(reader))
        read_shorts(reader, (uint32_t)word);
    if (as_number(word) == as_number(word)) return word;
    const uint32_t payload = (uint32_t)word;
    Value value;
    switch (word_tag(word)) {
    case WIRE_NULL: return NIL;
    case WIRE_BOOLEAN: return boolean_value(payload);
    case WIRE_NAN: return CANONICAL_NAN;
    case WIRE_WHOLE:
        if (vm->exact_limit == INFINITY)
            vm_raise(vm, ERROR_CONVERT, "cannot convert a bigint that is not a safe integer");
        return whole_value(vm, (int64_t)read_word(reader));
    case WIRE_STRING: return string_value(read_string(reader, payload));
    case WIRE_AGAIN: return known(reader, reader->nodes, payload);
    case WIRE_SHORT: return string_value(read_short(reader, payload, false));
    case WIRE_DATE: return read_date(reader);
    case WIRE_HOSTED: return hosted_value(vm, payload, NULL);
    case WIRE_FOREIGN: return hosted_value(vm, payload, read_key(reader, true));
    case WIRE_REF:
        value = handle_find(vm, payload);
        if (value == UNSET) malformed(reader);
        return value;
    case WIRE_NUMBERS: value = read_numbers(reader, payload); break;
    case WIRE_LIST: value = list_value(list_new(vm, payload)); break;
    case WIRE_OBJECT: value = new_object(vm, payload); break;
    case WIRE_MAP: value = map_value(map_new(vm)); break;
    case WIRE_SHAPE: value = map_value(map_copy(vm, as_map(read_template(reader, payload)))); break;
    case WIRE_RECORD:
        value = map_value(map_copy(vm, as_map(known(reader, reader->templates, payload))));
        break;
    default: malformed(reader);
    }
    if (reader->nodes) list_append(vm, reader->nodes, value);
    if (word_tag(word) == WIRE_NUMBERS) return value;
    if (depth < DEEPEST_BODY) read_body(reader, value, word_tag(word), payload, depth + 1);
    else {
        wire_add(vm, &reader->later, value);
        /* With no WIRE_MARK, this passes for a number. */
        wire_add(vm, &reader->later, (uint64_t)word_tag(word) << 32 | payload);
    }
    return value;
}

/* A record already has its keys. */
static void read_record_values(Reader *reader, Map *map, uint32_t depth) {
    Vm *vm = reader->vm;
    Entry entry;
    for (uint32_t i = 0, position = 0; i < map_count(map); i++) {
        const Value value = read_value(reader, depth);
        if (!map->shape->is_table) {
            map->slots[i] = value;
            heap_stored(vm, map, value);
        } else if (map_next(map, &position, &entry)) map_set(vm, map, entry.key, value);
    }
}

static void read_body(Reader *reader, Value node, WireTag tag, uint32_t count, uint32_t depth) {
    Vm *vm = reader->vm;
    if (tag >= WIRE_SHAPE) {
        read_record_values(reader, as_map(node), depth);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const Value first = tag == WIRE_OBJECT
                                ? string_value(read_key(reader, count <= MAX_RECORD_FIELDS))
                                : read_rare_value(reader, depth);
        if (tag == WIRE_LIST) list_append(vm, as_list(node), first);
        else if (tag == WIRE_MAP) map_set(vm, as_map(node), first, read_rare_value(reader, depth));
        else map_set_field(vm, as_map(node), as_string(first), read_rare_value(reader, depth));
    }
}

Value wire_read(Vm *vm, const List **nodes) {
    Reader reader;
    memset(&reader, 0,
           offsetof(Reader, window)); /* The window would cost more than most messages. */
    reader.vm = vm;
    const bool has_again = read_rare_value(&reader, 0) == TRUE_VALUE;
    if (has_again || nodes) reader.nodes = list_new(vm, 2);
    if (nodes) *nodes = reader.nodes;
    const Value value = read_rare_value(&reader, 0);
    for (uint32_t i = 0; reader.later && i < list_length(reader.later); i += 2) {
        const uint64_t mention = reader.later->items[i + 1];
        read_body(&reader, reader.later->items[i], mention >> 32, (uint32_t)mention, 1);
    }
    return value;
}
