/* json_encode.c: writing JSON, with a stack of the open containers in place of recursion. */
#include "library/json.h"
#include "library/number.h"
#include "library/text.h"
#include "library/utf8.h"
#include "list/sort.h"
#include "vm/object/table.h"

/* A list or map that is being written. */
typedef struct Level {
    Value container;
    const Map *map;   /* With keys that are all strings, or NULL for a list. */
    const List *keys; /* Sorted, or NULL to take the map in its own order. */
    uint32_t next;
} Level;

typedef struct Encoder {
    Vm *vm;
    JsonStyle style;
    Buffer text;
    Buffer outer; /* Of Level. */
} Encoder;

static bool needs_escape(int32_t point, bool is_classic) {
    if ((uint32_t)point < ' ' || point == '"' || point == '\\') return true;
    return is_classic &&
           (point == '<' || point == '>' || point == '&' || point == 0x2028 || point == 0x2029);
}

static NEVER_INLINE void add_any_string(Encoder *encoder, const String *string) {
    Vm *vm = encoder->vm;
    Buffer *text = &encoder->text;
    const bool is_classic = encoder->style.is_classic;
    const char *at = string->bytes, *end = at + string_length(string);
    const char *plain = at;
    buffer_add_byte(vm, text, '"');
    for (uint32_t size; (at = is_classic ? at : json_skip_plain(at, end)) < end; at += size) {
        int32_t point = (uint8_t)*at;
        size = point < 0x80 ? 1 : utf8_decode(at, end, &point);
        if (point == UTF8_MALFORMED && !is_classic)
            vm_raise(vm, ERROR_VALUE, "JSON cannot hold a string that is not UTF-8");
        if (!needs_escape(point, is_classic)) continue;
        vm_charge(vm, 2);
        buffer_add(vm, text, plain, (size_t)(at - plain));
        plain = at + size;
        const char *pair = is_classic ? "\"\"\\\\\nn\rr\tt" : "\"\"\\\\\nn\rr\tt\bb\ff";
        while (*pair && *pair != point) pair += 2;
        if (*pair) buffer_add(vm, text, (char[]){'\\', pair[1]}, 2);
        else buffer_format(vm, text, "\\u%04x", (unsigned)point);
    }
    buffer_add(vm, text, plain, (size_t)(end - plain));
    buffer_add_byte(vm, text, '"');
}

static void add_string(Encoder *encoder, const String *string) {
    const uint32_t length = string_length(string);
    const char *end = string->bytes + length;
    vm_charge(encoder->vm, length / 4);
    if (encoder->style.is_classic || json_skip_plain(string->bytes, end) < end)
        return add_any_string(encoder, string);
    char *to = buffer_reserve(encoder->vm, &encoder->text, length + 2);
    to[0] = to[length + 1] = '"';
    copy_bytes(to + 1, string->bytes, length);
    encoder->text.length += length + 2;
}

static void add_number(Encoder *encoder, double number) {
    if (!isfinite(number))
        vm_raise(encoder->vm, ERROR_VALUE, "JSON cannot hold NaN or an infinity");
    if (number_value(number) == number_value(-0.0) && !encoder->style.is_classic)
        buffer_add_byte(encoder->vm, &encoder->text, '-');
    const bool is_plain = number == 0 || (fabs(number) >= 1e-6 && fabs(number) < 1e21);
    char *end = buffer_reserve(encoder->vm, &encoder->text, NUMBER_TEXT_SIZE);
    encoder->text.length +=
        is_plain ? number_write_shortest(number, end) : number_write_scientific(number, end);
}

/* Anything but a string, list, map or instance. */
static void add_scalar(Encoder *encoder, Value value) {
    Vm *vm = encoder->vm;
    Buffer *text = &encoder->text;
    if (is_number(value)) {
        add_number(encoder, as_number(value));
    } else if (value == NIL || is_boolean(value)) {
        buffer_add(vm, text,
                   value == NIL          ? "null"
                   : value == TRUE_VALUE ? "true"
                                         : "false",
                   value == FALSE_VALUE ? 5 : 4);
    } else if (is_wide(value)) {
        text_add(vm, text, value);
    } else if (type_of(value) == TYPE_DATE || type_of(value) == TYPE_DURATION) {
        buffer_add_byte(vm, text, '"');
        vm->language->text_style->describe_time(vm, text, value);
        buffer_add_byte(vm, text, '"');
    } else {
        vm_raise(vm, ERROR_VALUE, "JSON cannot hold a value of type %s",
                 vm->language->type_name(value));
    }
}

/* A number keeps all its digits, which a language's own text for it may not. */
static String *key_text(Vm *vm, Value key) {
    if (is_string(key)) return as_string(key);
    if (!is_any_number(key) && !is_boolean(key))
        vm_raise(vm, ERROR_VALUE, "JSON cannot hold a key of type %s",
                 vm->language->type_name(key));
    char digits[NUMBER_TEXT_SIZE];
    if (is_number(key))
        return string_new(vm, digits, number_write_shortest(as_number(key), digits));
    Buffer text = {0};
    text_add(vm, &text, key);
    return buffer_finish(vm, &text);
}

static const Map *with_text_keys(Vm *vm, const Map *map) {
    Entry entry;
    bool has_others = false;
    for (uint32_t position = 0; !has_others && map_next(map, &position, &entry);)
        has_others = !is_string(entry.key);
    if (!has_others) return map;
    Map *copy = map_new(vm);
    for (uint32_t position = 0; map_next(map, &position, &entry);) {
        String *name = key_text(vm, entry.key);
        vm_charge(vm, 8);
        if (map_find(vm, copy, string_value(name)))
            vm_raise(vm, ERROR_VALUE, "JSON cannot hold two keys with the text `%p`", name);
        map_add(vm, copy, string_value(name), entry.value);
    }
    return copy;
}

static size_t depth_of(const Encoder *encoder) { return encoder->outer.length / sizeof(Level); }

/* Makes `container` the current level. */
static void open_level(Encoder *encoder, Level *level, Value container) {
    Vm *vm = encoder->vm;
    *(Level *)buffer_reserve(vm, &encoder->outer, sizeof *level) = *level;
    encoder->outer.length += sizeof *level;
    /* A cycle comes round to where it was at half the depth, sooner or later. */
    const size_t depth = depth_of(encoder);
    if (depth > MAX_DATA_DEPTH || ((Level *)encoder->outer.bytes)[depth / 2].container == container)
        vm_fail(vm, FAULT_TOO_NESTED, container, NIL, 0);
    *level = (Level){container};
    buffer_add_byte(vm, &encoder->text, is_list(container) ? '[' : '{');
    if (is_list(container)) return;
    level->map = as_map(container);
    if (level->map->shape->is_table) level->map = with_text_keys(vm, level->map);
    if (!encoder->style.is_classic) return;
    List *keys = map_keys(vm, level->map);
    list_sort(vm, keys, false);
    level->keys = keys;
}

static NEVER_INLINE void begin_line(Encoder *encoder, size_t depth) {
    vm_charge(encoder->vm, (uint32_t)depth);
    buffer_add_byte(encoder->vm, &encoder->text, '\n');
    while (depth--) buffer_add_string(encoder->vm, &encoder->text, encoder->style.indent);
}

ALWAYS_INLINE bool next_entry(Vm *vm, Level *level, Entry *entry) {
    if (level->map && !level->keys) return map_next_inline(level->map, &level->next, entry);
    const List *list = level->map ? level->keys : as_list(level->container);
    if (level->next == list_length(list)) return false;
    entry->key = list->items[level->next++];
    entry->value = level->map ? map_get(vm, level->map, entry->key) : entry->key;
    return true;
}

/* Writes what comes before the next value and gives that value, or UNSET if there is no more. */
ALWAYS_INLINE Value next_value(Encoder *encoder, Level *level) {
    Vm *vm = encoder->vm;
    Buffer *text = &encoder->text;
    const bool indents = encoder->style.indent;
    while (encoder->outer.length) {
        const bool is_first = !level->next;
        Entry entry;
        if (next_entry(vm, level, &entry)) {
            if (!is_first) buffer_add_byte(vm, text, ',');
            if (indents) begin_line(encoder, depth_of(encoder));
            if (!level->map) return entry.value;
            add_string(encoder, as_string(entry.key));
            buffer_add_byte(vm, text, ':');
            if (indents) buffer_add_byte(vm, text, ' ');
            return entry.value;
        }
        encoder->outer.length -= sizeof *level;
        if (indents && !is_first) begin_line(encoder, depth_of(encoder));
        buffer_add_byte(vm, text, level->map ? '}' : ']');
        *level = *(Level *)(encoder->outer.bytes + encoder->outer.length);
    }
    return UNSET;
}

String *json_encode(Vm *vm, Value value, JsonStyle style) {
    if (style.indent && !string_length(style.indent)) style.indent = NULL;
    Encoder encoder = {vm, style};
    for (Level level = {NIL}; value != UNSET; value = next_value(&encoder, &level)) {
        vm_charge(vm, 4);
        if (is_string(value)) add_string(&encoder, as_string(value));
        else if (is_list(value) || is_map(value) || type_of(value) == TYPE_INSTANCE)
            open_level(&encoder, &level, value);
        else add_scalar(&encoder, value);
    }
    char *room = encoder.text.bytes;
    String *text = buffer_finish(vm, &encoder.text);
    blob_free(vm, room);
    return text;
}
