/* wire_read.c: from a message to values.
 *
 * The message stays in JavaScript and is pulled through a small window, or straight into the list
 * or string that it fills, so large data is never in wasm memory twice. */
#include "wire.h"

typedef struct Reader {
    Vm *vm;
    List *nodes;
    List *templates; /* For each shape, a map of its keys that every such record is copied from. */
    const char *next_short, *shorts_end;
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

static uint64_t read_word(Reader *reader) {
    uint64_t word;
    if (LIKELY(reader->filled - reader->position >= sizeof word)) {
        memcpy(&word, reader->window + reader->position, sizeof word);
        reader->position += sizeof word;
    } else read_bytes(reader, (char *)&word, sizeof word);
    return word;
}

static uint32_t word_tag(uint64_t word) { return (uint32_t)(word >> 32) - WIRE_MARK; }

static String *read_string(Reader *reader, uint32_t length) {
    char padding[8];
    String *string = string_allocate(reader->vm, length);
    read_bytes(reader, string->bytes, length);
    read_bytes(reader, padding, -length % sizeof padding);
    return string;
}

static String *read_short(Reader *reader, bool interns) {
    const char *start = reader->next_short;
    if (start >= reader->shorts_end) malformed(reader);
    const size_t length = strlen(start);
    reader->next_short += length + 1;
    return (interns ? string_intern : string_new)(reader->vm, start, length);
}

/* A string that will be compared by its address. */
static String *read_name(Reader *reader) {
    const uint64_t word = read_word(reader);
    if (word_tag(word) == WIRE_SHORT) return read_short(reader, true);
    const String *name = read_string(reader, (uint32_t)word);
    return string_intern(reader->vm, name->bytes, string_length(name));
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

static Value read_template(Reader *reader, uint32_t key_count) {
    Vm *vm = reader->vm;
    Map *template = map_new(vm);
    while (key_count--) map_set_field(vm, template, read_name(reader), NIL);
    if (!reader->templates) reader->templates = list_new(vm, 1);
    list_append(vm, reader->templates, map_value(template));
    return map_value(template);
}

static Value known(Reader *reader, const List *list, uint32_t index) {
    if (!list || index >= list_length(list)) malformed(reader);
    return list->items[index];
}

static Value read_value(Reader *reader, uint64_t word) {
    if (as_number(word) == as_number(word)) return word;
    Vm *vm = reader->vm;
    uint32_t payload = (uint32_t)word;
    Value value;
    switch (word_tag(word)) {
    case WIRE_NULL: return NIL;
    case WIRE_BOOLEAN: return boolean_value(payload);
    case WIRE_NAN: return CANONICAL_NAN;
    case WIRE_WHOLE:
        if (vm->exact_limit == INFINITY)
            vm_raise(vm, ERROR_CONVERT, "cannot convert a bigint that is not a safe integer");
        return whole_value(vm, (int64_t)read_word(reader));
    case WIRE_STRING:
    case WIRE_NAME: return string_value(read_string(reader, payload));
    case WIRE_AGAIN: return known(reader, reader->nodes, payload);
    case WIRE_SHORT: return string_value(read_short(reader, false));
    case WIRE_DATE: return read_date(reader);
    case WIRE_HOSTED: return hosted_value(vm, payload, NULL);
    case WIRE_FOREIGN: return hosted_value(vm, payload, read_name(reader));
    case WIRE_REF:
        value = handle_find(vm, payload);
        if (value == UNSET) malformed(reader);
        return value;
    case WIRE_NUMBERS: value = read_numbers(reader, payload); break;
    case WIRE_LIST: value = list_value(list_new(vm, payload)); break;
    case WIRE_OBJECT:
    case WIRE_MAP: value = map_value(map_new(vm)); break;
    case WIRE_SHAPE: value = map_value(map_copy(vm, as_map(read_template(reader, payload)))); break;
    case WIRE_RECORD:
        value = map_value(map_copy(vm, as_map(known(reader, reader->templates, payload))));
        break;
    default: malformed(reader);
    }
    list_append(vm, reader->nodes, value);
    return value;
}

/* A record already has its keys, and any other map is still empty. */
static void read_record_values(Reader *reader, Map *map) {
    Vm *vm = reader->vm;
    Entry entry;
    for (uint32_t i = 0, position = 0; i < map_count(map); i++) {
        Value value = read_value(reader, read_word(reader));
        if (!map->shape->is_table) map->slots[i] = value;
        else if (map_next(map, &position, &entry)) *map_find(vm, map, entry.key) = value;
        heap_stored(vm, map, value);
    }
}

static void read_body(Reader *reader, Value node) {
    Vm *vm = reader->vm;
    if (is_map(node)) read_record_values(reader, as_map(node));
    for (uint64_t word; word_tag(word = read_word(reader)) != WIRE_END;) {
        Value item = read_value(reader, word);
        if (is_list(node)) {
            list_append(vm, as_list(node), item);
            continue;
        }
        Value value = read_value(reader, read_word(reader));
        const bool is_field =
            word_tag(word) == WIRE_NAME || (word_tag(word) == WIRE_SHORT && (uint32_t)word);
        if (is_field) map_set_field(vm, as_map(node), as_string(item), value);
        else map_set(vm, as_map(node), item, value);
    }
}

Value wire_read_nodes(Vm *vm, const List **nodes) {
    Reader reader; /* Not cleared: the window would cost more than most messages. */
    reader.vm = vm;
    reader.nodes = list_new(vm, 2);
    reader.templates = NULL;
    reader.position = reader.filled = 0;
    reader.next_short = reader.shorts_end = NULL;
    uint64_t word = read_word(&reader);
    if (word_tag(word) == WIRE_SHORTS) {
        String *shorts = read_string(&reader, (uint32_t)word);
        reader.next_short = string_terminated(vm, shorts);
        reader.shorts_end = reader.next_short + string_length(shorts) + 1;
        word = read_word(&reader);
    }
    *nodes = reader.nodes;
    Value value = read_value(&reader, word);
    for (uint32_t i = 0; i < list_length(reader.nodes); i++)
        read_body(&reader, reader.nodes->items[i]);
    return value;
}

Value wire_read(Vm *vm) { return wire_read_nodes(vm, &(const List *){NULL}); }
