/* text.c: walking nested values into text, and pausing where a script's method gives it. */
#include "library/text.h"

#include "library/bytes.h"
#include "library/number.h"
#include "library/streams.h"

/* Each list or map that is open takes these values in a walk's `levels`. The counts are stored as
 * bare integers, which the collector takes for tiny numbers. */
enum { LEVEL_CONTAINER, LEVEL_POSITION, LEVEL_IS_IN_KEY, LEVEL_ENTRY_VALUE, LEVEL_SIZE };

/* Cycles are found by scanning this many levels, and by a map for any beyond. */
enum { SCANNED_LEVELS = 16 };

typedef struct Walk {
    const Value *items;
    uint32_t count, next;
    String *separator;
    List *levels; /* NULL until needed, as is `deep`. */
    Map *deep;
    Buffer *text;
    size_t limit;
    bool calls_methods, quotes_strings;
    Value receiver; /* Of the method that the walk has stopped for. */
} Walk;

enum { FEW_ITEMS = 32 };

typedef enum { GIVE_STRING, PRINT, PRINT_LINE } Ending;

static uint32_t depth_of(const Walk *walk) {
    return walk->levels ? list_length(walk->levels) / LEVEL_SIZE : 0;
}

static bool is_open(Vm *vm, const Walk *walk, Value container) {
    uint32_t depth = depth_of(walk);
    for (uint32_t i = 0; i < depth && i < SCANNED_LEVELS; i++)
        if (walk->levels->items[i * LEVEL_SIZE + LEVEL_CONTAINER] == container) return true;
    return walk->deep && map_find(vm, walk->deep, container);
}

static void open_container(Vm *vm, Walk *walk, Value container) {
    if (is_open(vm, walk, container)) {
        buffer_add_c(vm, walk->text, is_list(container) ? "[...]" : "{...}");
        return;
    }
    buffer_add_byte(vm, walk->text, is_list(container) ? '[' : '{');
    if (depth_of(walk) >= SCANNED_LEVELS) {
        if (!walk->deep) walk->deep = map_new(vm);
        map_set(vm, walk->deep, container, TRUE_VALUE);
    }
    if (!walk->levels) walk->levels = list_new(vm, 3 * LEVEL_SIZE);
    list_append_items(vm, walk->levels, (Value[LEVEL_SIZE]){container}, LEVEL_SIZE);
}

static void close_container(Vm *vm, Walk *walk, Value container) {
    buffer_add_byte(vm, walk->text, is_list(container) ? ']' : '}');
    if (depth_of(walk) > SCANNED_LEVELS) map_remove(vm, walk->deep, container);
    walk->levels->header.length -= LEVEL_SIZE;
}

static void add_pair(Vm *vm, Buffer *text, const char pair[2]) {
    memcpy(buffer_reserve(vm, text, 2), pair, 2);
    text->length += 2;
}

static void add_string(Vm *vm, Walk *walk, const String *string, bool is_quoted) {
    size_t length = string_length(string);
    if (length > walk->limit) length = walk->limit + 1;
    vm_charge_bytes(vm, length);
    if (is_quoted) buffer_add_byte(vm, walk->text, '"');
    buffer_add(vm, walk->text, string->bytes, length);
    if (is_quoted) buffer_add_byte(vm, walk->text, '"');
}

static bool looks_like_name(const String *key) {
    for (uint32_t i = 0; i < string_length(key); i++)
        if (!byte_is_word(key->bytes[i])) return false;
    return string_length(key) > 0 && !byte_is_digit(key->bytes[0]);
}

/* Writes what comes before the next value of the innermost container, and gives that value. At
 * the container's end, closes it and gives UNSET. */
static Value next_in_container(Vm *vm, Walk *walk) {
    bool is_literal = vm->language->text_style->is_literal;
    Value *level = walk->levels->items + list_length(walk->levels) - LEVEL_SIZE;
    Value container = level[LEVEL_CONTAINER];
    uint32_t position = (uint32_t)level[LEVEL_POSITION];
    Entry entry = {UNSET};
    if (level[LEVEL_IS_IN_KEY]) {
        level[LEVEL_IS_IN_KEY] = false;
        buffer_add_c(vm, walk->text, is_literal ? "]: " : ": ");
        return level[LEVEL_ENTRY_VALUE];
    }
    if (is_list(container) && position < list_length(as_list(container))) {
        entry.value = as_list(container)->items[position++];
    } else if (is_list(container) || !map_next(as_map(container), &position, &entry)) {
        close_container(vm, walk, container);
        return UNSET;
    }
    if (level[LEVEL_POSITION]) add_pair(vm, walk->text, ", ");
    level[LEVEL_POSITION] = position;
    if (entry.key == UNSET) return entry.value;
    if (is_string(entry.key)) {
        String *key = as_string(entry.key);
        add_string(vm, walk, key, is_literal && !looks_like_name(key));
        add_pair(vm, walk->text, ": ");
        return entry.value;
    }
    if (is_literal) buffer_add_byte(vm, walk->text, '[');
    level[LEVEL_IS_IN_KEY] = true;
    level[LEVEL_ENTRY_VALUE] = entry.value;
    list_stored(vm, walk->levels, entry.value);
    return entry.key;
}

/* Gives UNSET at the end or the limit, or else the method whose result must be written next. */
static Value walk_on(Vm *vm, Walk *walk) {
    const TextStyle *style = vm->language->text_style;
    while (walk->text->length <= walk->limit) {
        bool is_inside = depth_of(walk) > 0;
        Value value;
        vm_charge(vm, 4);
        if (is_inside) {
            value = next_in_container(vm, walk);
        } else {
            if (walk->next == walk->count) break;
            if (walk->next && walk->separator) add_string(vm, walk, walk->separator, false);
            value = walk->items[walk->next++];
        }
        if (is_number(value)) {
            buffer_add_number(vm, walk->text, as_number(value));
        } else if (is_string(value)) {
            bool is_quoted = walk->quotes_strings || (style->is_literal && is_inside);
            add_string(vm, walk, as_string(value), is_quoted);
        } else if (is_list(value) || is_map(value)) {
            open_container(vm, walk, value);
        } else if (value != UNSET) {
            walk->receiver = value;
            Value method = walk->calls_methods ? style->find_method(vm, value) : UNSET;
            if (method != UNSET) return method;
            style->describe(vm, walk->text, value);
        }
    }
    return UNSET;
}

bool text_add_preview(Vm *vm, Buffer *text, Value value, bool quotes_strings, size_t limit) {
    Walk walk = {&value, 1, .text = text, .limit = limit, .quotes_strings = quotes_strings};
    walk_on(vm, &walk);
    return text->length <= limit;
}

void text_add(Vm *vm, Buffer *text, Value value) {
    text_add_preview(vm, text, value, false, SIZE_MAX);
}

/* One allocation of the exact size, or NULL if an item is not a string. */
static String *join_strings(Vm *vm, const Value *items, uint32_t count, const String *separator) {
    uint32_t gap = separator ? string_length(separator) : 0;
    uint64_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_string(items[i])) return NULL;
        length += (uint64_t)string_length(as_string(items[i])) + (i ? gap : 0);
    }
    if (count == 1) return as_string(items[0]);
    vm_charge(vm, count);
    String *joined = string_allocate(vm, length);
    vm_charge_bytes(vm, length);
    char *at = joined->bytes;
    for (uint32_t i = 0; i < count; i++) {
        if (i && gap) at = bytes_put(at, separator->bytes, gap);
        at = bytes_put(at, as_string(items[i])->bytes, string_length(as_string(items[i])));
    }
    return joined;
}

/* NULL if an item is not a number. */
static String *join_numbers(Vm *vm, const Value *items, uint32_t count, const String *separator) {
    if (!values_are_numbers(items, count)) return NULL;
    const uint32_t gap = separator ? string_length(separator) : 0;
    Buffer text = {0};
    for (uint32_t i = 0; i < count; i++) {
        vm_charge(vm, 4 + gap / 64);
        char *at = buffer_reserve(vm, &text, (uint64_t)gap + NUMBER_TEXT_SIZE);
        if (i && gap) at = bytes_put(at, separator->bytes, gap);
        text.length = (size_t)(number_write(vm, as_number(items[i]), at) - text.bytes);
    }
    return buffer_finish(vm, &text);
}

/* While a method runs, the walk waits in the slots of a task, with its text so far in pieces. */
enum { ITEMS, NEXT, SEPARATOR, LEVELS, DEEP, PIECES, ENDING, SLOT_COUNT };

static Value pause_for_method(Vm *vm, Walk *walk, Value *slots, Value method) {
    slots[NEXT] = walk->next;
    if (walk->levels) slots[LEVELS] = list_value(walk->levels);
    if (walk->deep) slots[DEEP] = map_value(walk->deep);
    list_append(vm, as_list(slots[PIECES]), string_value(buffer_finish(vm, walk->text)));
    return vm_tail_call(vm, method, walk->receiver, NULL, 0);
}

static Value finish(Vm *vm, Buffer *text, Ending ending) {
    if (ending == GIVE_STRING) return string_value(buffer_finish(vm, text));
    if (ending == PRINT_LINE) buffer_add_byte(vm, text, '\n');
    output_write(vm, text->bytes, text->length);
    return NIL;
}

static Value resume_walk(Vm *vm, Value *slots, Value result) {
    if (!is_string(result))
        vm_raise(vm, ERROR_TYPE, "%s", vm->language->text_style->bad_method_result);
    List *pieces = as_list(slots[PIECES]);
    list_append(vm, pieces, result);
    Buffer text = {0};
    /* The address in NIL is NULL. */
    Walk walk = {.items = as_list(slots[ITEMS])->items,
                 .count = list_length(as_list(slots[ITEMS])),
                 .next = (uint32_t)slots[NEXT],
                 .separator = as_string(slots[SEPARATOR]),
                 .levels = as_list(slots[LEVELS]),
                 .deep = as_map(slots[DEEP]),
                 .text = &text,
                 .limit = SIZE_MAX,
                 .calls_methods = true};
    Value method = walk_on(vm, &walk);
    if (method != UNSET) return pause_for_method(vm, &walk, slots, method);
    if (slots[ENDING] == PRINT_LINE) buffer_add_byte(vm, &text, '\n');
    list_append(vm, pieces, string_value(buffer_finish(vm, &text)));
    String *whole = join_strings(vm, pieces->items, list_length(pieces), NULL);
    if (slots[ENDING] == GIVE_STRING) return string_value(whole);
    output_write(vm, whole->bytes, string_length(whole));
    return NIL;
}

NEVER_INLINE static Value start_walk(Vm *vm, const Value *items, uint32_t count, String *separator,
                                     Ending ending) {
    Buffer text = {0};
    Walk walk = {items, count, .separator = separator, .text = &text, .limit = SIZE_MAX};
    walk.calls_methods = vm->language->text_style->find_method;
    Value method = walk_on(vm, &walk);
    if (method == UNSET) return finish(vm, &text, ending);
    List *snapshot = list_from(vm, items, count);
    Value *slots = task_begin(vm, resume_walk, SLOT_COUNT);
    slots[ITEMS] = list_value(snapshot);
    if (separator) slots[SEPARATOR] = string_value(separator);
    slots[PIECES] = list_value(list_new(vm, 4));
    slots[ENDING] = ending;
    return pause_for_method(vm, &walk, slots, method);
}

static bool may_be_short(const Vm *vm, uint32_t count) {
    return count <= FEW_ITEMS && OPTIMIZING(vm);
}

static Value join(Vm *vm, const Value *items, uint32_t count, String *separator) {
    const Value brief =
        may_be_short(vm, count) ? short_text_join(vm, items, count, separator) : UNSET;
    if (brief != UNSET) return brief;
    String *joined = join_strings(vm, items, count, separator);
    if (!joined && OPTIMIZING(vm)) joined = join_numbers(vm, items, count, separator);
    return joined ? string_value(joined) : start_walk(vm, items, count, separator, GIVE_STRING);
}

Value text_of(Vm *vm, Value value) { return is_string(value) ? value : join(vm, &value, 1, NULL); }

static Value add_to_head(Vm *vm, Value *slots, Value rest) {
    return string_value(string_join(vm, as_string(slots[0]), as_string(rest)));
}

/* Whether the first of a few items is long, and all the others are not. */
static bool adds_to_head(const Value *items, uint32_t count) {
    if (count < 2 || count > FEW_ITEMS || !is_long_head(items[0])) return false;
    uint64_t rest = 0;
    for (uint32_t i = 1; i < count; i++)
        if (is_string(items[i])) rest += string_length(as_string(items[i]));
    return rest < string_length(as_string(items[0]));
}

Value text_join(Vm *vm, const Value *items, uint32_t count, String *separator) {
    if (LIKELY(!adds_to_head(items, count))) return join(vm, items, count, separator);
    Value head = items[0];
    Value others[FEW_ITEMS] = {string_value(vm->strings.empty)};
    memcpy(others + 1, items + 1, (count - 1) * sizeof(Value));
    bool may_call = false;
    for (uint32_t i = 1; i < count; i++) may_call |= is_object(items[i]) && !is_string(items[i]);
    if (!may_call) return add_to_head(vm, &head, join(vm, others, count, separator));
    task_begin(vm, add_to_head, 1)[0] = head;
    return task_await(vm, join(vm, others, count, separator));
}

Value text_interpolate(Vm *vm, Value self, Args args) {
    return text_join(vm, args.at, args.count, NULL);
}

Value text_print(Vm *vm, const Value *items, uint32_t count, char separator, bool ends_line) {
    String *gap = string_of_byte(vm, (uint8_t)separator);
    ShortText line;
    char *end = may_be_short(vm, count) ? short_text_write(vm, items, count, gap, line) : NULL;
    if (!end) return start_walk(vm, items, count, gap, ends_line ? PRINT_LINE : PRINT);
    *end = '\n';
    output_write(vm, line, (size_t)(end - line) + ends_line);
    return NIL;
}
