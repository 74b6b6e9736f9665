/* json_encode.c: writing JSON, with a stack of the open containers in place of recursion. */
#include "library/json.h"
#include "library/number.h"
#include "library/text.h"
#include "library/utf8.h"
#include "list/sort.h"

/* A list or map that is being written. */
typedef struct Level {
    const List *items; /* Of a map, its keys. */
    const Map *map;
    uint32_t next;
    Value container;
} Level;

static void add_string(Vm *vm, Buffer *text, const String *string) {
    const char *at = string->bytes, *end = at + string_length(string);
    const char *plain = at;
    vm_charge(vm, string_length(string) / 2);
    buffer_add_byte(vm, text, '"');
    for (uint32_t size; at < end; at += size) {
        int32_t point = (uint8_t)*at;
        size = point < 0x80 ? 1 : utf8_decode(at, end, &point);
        /* The last five are for JSON that is set in a page or a script. */
        if ((uint32_t)point >= ' ' && point != '"' && point != '\\' && point != '<' &&
            point != '>' && point != '&' && point != 0x2028 && point != 0x2029)
            continue;
        buffer_add(vm, text, plain, (size_t)(at - plain));
        plain = at + size;
        const char *pair = "\"\"\\\\\nn\rr\tt";
        while (*pair && *pair != point) pair += 2;
        if (*pair) buffer_add(vm, text, (char[]){'\\', pair[1]}, 2);
        else buffer_format(vm, text, "\\u%04x", (unsigned)point);
    }
    buffer_add(vm, text, plain, (size_t)(end - plain));
    buffer_add_byte(vm, text, '"');
}

static void add_number(Vm *vm, Buffer *text, double number) {
    if (!isfinite(number)) vm_raise(vm, ERROR_VALUE, "JSON cannot hold NaN or an infinity");
    bool is_plain = number == 0 || (fabs(number) >= 1e-6 && fabs(number) < 1e21);
    char *end = buffer_reserve(vm, text, NUMBER_TEXT_SIZE);
    text->length += (is_plain ? number_write_shortest : number_write_scientific)(number, end);
}

static Map *with_text_keys(Vm *vm, const Map *map) {
    Map *copy = map_new(vm);
    Entry entry;
    for (uint32_t position = 0; map_next(map, &position, &entry);) {
        Buffer key = {0};
        text_add(vm, &key, entry.key);
        String *name = buffer_finish(vm, &key);
        if (map_find(vm, copy, string_value(name)))
            vm_raise(vm, ERROR_VALUE, "JSON cannot hold two keys with the text `%p`", name);
        map_set(vm, copy, string_value(name), entry.value);
    }
    return copy;
}

static Level open_map(Vm *vm, const Map *map) {
    List *keys = map_keys(vm, map);
    for (uint32_t i = 0; i < list_length(keys); i++) {
        if (is_string(keys->items[i])) continue;
        map = with_text_keys(vm, map);
        keys = map_keys(vm, map);
        break;
    }
    list_sort(vm, keys, false);
    return (Level){keys, map};
}

/* Writes what comes before the next value and gives that value, or UNSET if there is no more. */
static Value next_value(Vm *vm, Buffer *text, Buffer *levels) {
    for (; levels->length; levels->length -= sizeof(Level)) {
        Level *level = (Level *)(levels->bytes + levels->length) - 1;
        if (level->next == list_length(level->items)) {
            buffer_add_byte(vm, text, level->map ? '}' : ']');
            continue;
        }
        if (level->next) buffer_add_byte(vm, text, ',');
        Value item = level->items->items[level->next++];
        if (!level->map) return item;
        add_string(vm, text, as_string(item));
        buffer_add_byte(vm, text, ':');
        return map_get(vm, level->map, item);
    }
    return UNSET;
}

static void add_other(Vm *vm, Buffer *text, Value value) {
    if (value == NIL || is_boolean(value)) {
        buffer_add_c(vm, text, value == NIL ? "null" : value == TRUE_VALUE ? "true" : "false");
    } else if (type_of(value) == TYPE_DATE || type_of(value) == TYPE_DURATION) {
        buffer_add_byte(vm, text, '"');
        vm->language->text_style->describe_time(vm, text, value);
        buffer_add_byte(vm, text, '"');
    } else {
        vm_raise(vm, ERROR_VALUE, "JSON cannot hold a value of type %s",
                 vm->language->type_name(value));
    }
}

String *json_encode(Vm *vm, Value value) {
    Buffer text = {0}, levels = {0};
    for (; value != UNSET; value = next_value(vm, &text, &levels)) {
        vm_charge(vm, 8);
        if (is_number(value)) {
            add_number(vm, &text, as_number(value));
        } else if (is_wide(value)) {
            text_add(vm, &text, value);
        } else if (is_string(value)) {
            add_string(vm, &text, as_string(value));
        } else if (is_list(value) || is_map(value) || type_of(value) == TYPE_INSTANCE) {
            /* A cycle comes round to where it was at half the depth, sooner or later. */
            size_t depth = levels.length / sizeof(Level);
            if (depth >= MAX_DATA_DEPTH ||
                (depth && ((Level *)levels.bytes)[depth / 2].container == value))
                vm_fail(vm, FAULT_TOO_NESTED, value, NIL, 0);
            Level level = is_list(value) ? (Level){as_list(value)} : open_map(vm, as_map(value));
            level.container = value;
            buffer_add(vm, &levels, &level, sizeof level);
            buffer_add_byte(vm, &text, level.map ? '{' : '[');
        } else {
            add_other(vm, &text, value);
        }
    }
    return buffer_finish(vm, &text);
}
