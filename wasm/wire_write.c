/* wire_write.c: from values to a message. It takes no steps, so tracing can use it unnoticed. */
#include "hosted.h"

enum {
    LONGEST_ARRAY = 100 * 1000000, /* Not far past this, V8 ends the process. */
    MOST_SHORTS_BYTES = 64 << 20,  /* They become one string, and then an array. */
};

/* The number that a node or a shape has in the message. */
typedef struct Seen {
    const void *address;
    uint32_t number;
} Seen;

typedef struct Writer {
    Vm *vm;
    Buffer words, shorts;
    List *later; /* The nodes whose bodies have been put off. */
    Seen *seen;  /* Open addressing, at most half full. */
    uint32_t seen_mask, node_count, shape_count;
    bool has_again;
    double text_size; /* Strings may share their bytes here, but will not in JavaScript. */
} Writer;

ALWAYS_INLINE char *extend(Vm *vm, Buffer *buffer, size_t extra) {
    if (UNLIKELY(extra >= buffer->capacity - buffer->length)) buffer_grow(vm, buffer, extra);
    buffer->length += extra;
    return buffer->bytes + buffer->length - extra;
}

static void write_word(Writer *writer, uint64_t word) {
    memcpy(extend(writer->vm, &writer->words, sizeof word), &word, sizeof word);
}

static void write_tag(Writer *writer, WireTag tag, uint32_t payload) {
    write_word(writer, (uint64_t)(WIRE_MARK + tag) << 32 | payload);
}

static void write_bytes(Writer *writer, WireTag tag, const void *bytes, uint32_t count) {
    write_tag(writer, tag, count);
    write_word(writer, (uintptr_t)bytes);
}

/* Rows mostly lie in order of address, so first tries that do too are kind to the cache. Later
 * ones take strides that depend on the whole address, or dense pages would pile up in long runs. */
ALWAYS_INLINE Seen *find_seen(const Writer *writer, const void *address) {
    const uint32_t stride = (uint32_t)((uintptr_t)address * 0x9E3779B97F4A7C15 >> 32) | 1;
    for (uint32_t index = (uint32_t)((uintptr_t)address / 32);; index += stride) {
        Seen *seen = &writer->seen[index & writer->seen_mask];
        if (!seen->address || seen->address == address) return seen;
    }
}

/* Makes room for `more` nodes and shapes. */
static void reserve_seen(Writer *writer, uint32_t more) {
    Seen *old = writer->seen;
    const uint32_t old_count = writer->seen_mask + 1;
    uint32_t count = old_count;
    while (writer->node_count + writer->shape_count + more > count / 2) count *= 2;
    if (count == old_count) return;
    const uint64_t size = (uint64_t)count * sizeof(Seen);
    writer->seen = memset(blob_new(writer->vm, size), 0, size);
    writer->seen_mask = count - 1;
    for (uint32_t i = 0; i < old_count; i++)
        if (old[i].address) *find_seen(writer, old[i].address) = old[i];
    if (old_count > 8) blob_free(writer->vm, old); /* The first is on the stack. */
}

/* Writes a reference to something met before, or else gives it `number` and returns false. */
static bool write_again(Writer *writer, WireTag tag, const void *address, uint32_t number) {
    if (writer->node_count + writer->shape_count > writer->seen_mask / 2) reserve_seen(writer, 1);
    Seen *seen = find_seen(writer, address);
    if (seen->address) {
        write_tag(writer, tag, seen->number);
        return true;
    }
    *seen = (Seen){address, number};
    return false;
}

static void write_string(Writer *writer, WireTag tag, const String *string) {
    writer->text_size += string_length(string);
    if (writer->text_size > writer->vm->budget.limits.memory_bytes)
        vm_raise(writer->vm, ERROR_MEMORY_LIMIT, "the value's text is over the memory limit");
    const uint32_t length = string_length(string);
    if (tag == WIRE_TEXT || length >= SHORTEST_TEXT || writer->shorts.length > MOST_SHORTS_BYTES ||
        memchr(string->bytes, 0, length)) {
        write_bytes(writer, tag, string->bytes, length);
        return;
    }
    char *end = extend(writer->vm, &writer->shorts, length + 1);
    memcpy(end, string->bytes, length);
    end[length] = 0;
    write_tag(writer, WIRE_SHORT, 0);
}

/* Gives whether it has a body. */
static bool announce_list(Writer *writer, List *list) {
    uint32_t count = list_length(list);
    if (count > LONGEST_ARRAY)
        vm_raise(writer->vm, ERROR_CONVERT, "a list of %u items is too long for an Array", count);
    /* Growing by steps would take as long as all the rest. But the items may all be one map, so
     * this guess must stay well within the size of the heap. */
    if (count && is_map(list->items[0]) && count < writer->vm->heap.total / 64)
        reserve_seen(writer, count + 1);
    const bool has_body = !list_holds_numbers(list);
    if (has_body) write_tag(writer, WIRE_LIST, count);
    else write_bytes(writer, WIRE_NUMBERS, list->items, count);
    return has_body;
}

static void announce_map(Writer *writer, const Map *map) {
    const Shape *shape = map->shape;
    if (shape->is_table) {
        WireTag tag = WIRE_OBJECT;
        Entry entry;
        for (uint32_t position = 0; map_next(map, &position, &entry);)
            if (!is_string(entry.key)) tag = WIRE_MAP;
        write_tag(writer, tag, map_count(map));
    } else if (!write_again(writer, WIRE_RECORD, shape, writer->shape_count)) {
        writer->shape_count++;
        write_tag(writer, WIRE_SHAPE, map_count(map));
        for (uint32_t i = 0; i < map_count(map); i++)
            write_string(writer, WIRE_STRING, shape->keys[i]);
    }
}

static void write_handle(Writer *writer, Value value) {
    Type type = type_of(value);
    uint32_t hosted = hosted_number(value);
    if (hosted) write_tag(writer, WIRE_HOSTED, hosted);
    else if (type == TYPE_CLOSURE || type == TYPE_NATIVE || type == TYPE_BOUND)
        write_tag(writer, WIRE_FUNCTION, handle_hold(writer->vm, value));
    else {
        const char *name = writer->vm->language->type_name(value);
        write_tag(writer, WIRE_REF, handle_hold(writer->vm, value));
        write_bytes(writer, WIRE_STRING, name, strlen(name));
    }
}

static void write_wide(Writer *writer, Value wide) {
    write_tag(writer, WIRE_WHOLE, 0);
    write_word(writer, (uint64_t)as_wide(wide));
}

static void write_date(Writer *writer, Value date) {
    const double milliseconds = date_milliseconds(date);
    if (fabs(milliseconds) > FURTHEST_DATE)
        vm_raise(writer->vm, ERROR_CONVERT, "the date is too far off for a Date");
    write_tag(writer, WIRE_DATE, 0);
    write_word(writer, number_value(milliseconds));
}

static void write_body(Writer *writer, Value node, uint32_t depth);

static void write_node(Writer *writer, Value node, uint32_t depth) {
    if (write_again(writer, WIRE_AGAIN, as_address(node), writer->node_count)) {
        writer->has_again = true;
        return;
    }
    writer->node_count++;
    if (is_string(node)) {
        write_string(writer, WIRE_TEXT, as_string(node));
        return;
    }
    if (is_map(node)) announce_map(writer, as_map(node));
    else if (!announce_list(writer, as_list(node))) return;
    if (depth < DEEPEST_BODY) write_body(writer, node, depth + 1);
    else wire_add(writer->vm, &writer->later, node);
}

/* `depth` counts the bodies around it. */
static void write_value(Writer *writer, Value value, uint32_t depth) {
    if (is_number(value)) write_word(writer, value);
    else if (is_string(value) && string_length(as_string(value)) < SHORTEST_TEXT)
        write_string(writer, WIRE_STRING, as_string(value));
    else if (is_wide(value)) write_wide(writer, value);
    else if (is_boolean(value)) write_tag(writer, WIRE_BOOLEAN, value == TRUE_VALUE);
    else if (!is_object(value)) write_tag(writer, value == NIL ? WIRE_NULL : WIRE_ABSENT, 0);
    else if (is_string(value) || is_list(value) || is_map(value)) write_node(writer, value, depth);
    else if (type_of(value) == TYPE_DATE) write_date(writer, value);
    else write_handle(writer, value);
}

static void write_body(Writer *writer, Value node, uint32_t depth) {
    if (is_map(node) && as_map(node)->shape->is_table) {
        Entry entry;
        for (uint32_t position = 0; map_next(as_map(node), &position, &entry);) {
            write_value(writer, entry.key, depth);
            write_value(writer, entry.value, depth);
        }
        return;
    }
    const Value *values = is_map(node) ? as_map(node)->slots : as_list(node)->items;
    for (uint32_t i = 0; i < as_object(node)->length; i++) {
        if (is_number(values[i])) write_word(writer, values[i]);
        else write_value(writer, values[i], depth);
    }
}

const uint64_t *wire_write(Vm *vm, Value value) {
    static uint64_t lone_word;
    if (as_number(value) == as_number(value)) {
        lone_word = value;
        return &lone_word;
    }
    Seen first[8] = {0};
    Writer writer = {vm, .seen = first, .seen_mask = COUNT_OF(first) - 1};
    write_bytes(&writer, WIRE_SHORTS, NULL, 0);
    write_value(&writer, value, 0);
    for (uint32_t i = 0; writer.later && i < list_length(writer.later); i++)
        write_body(&writer, writer.later->items[i], 1);
    uint64_t *words = (uint64_t *)writer.words.bytes;
    words[0] |= writer.shorts.length;
    words[1] = (uint64_t)writer.has_again << 32 | (uintptr_t)writer.shorts.bytes;
    return words;
}
