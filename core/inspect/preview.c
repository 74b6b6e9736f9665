/* preview.c: making a preview, within its limits of size and depth. */
#include "inspect/preview.h"

#include "vm/timeline.h"

enum { TEXT_CHARACTERS = 80 };

Value preview_text(Vm *vm, Value value) {
    if (is_number(value)) return vm_interpolate(vm, &value, 1);
    Buffer whole = {0};
    Buffer line = {0};
    vm->language->add_preview(vm, &whole, value, true, (size_t)TEXT_CHARACTERS * 4);
    for (size_t at = 0, characters = 0; at < whole.length; at++) {
        char byte = whole.bytes[at];
        characters += ((uint8_t)byte & 0xC0) != 0x80;
        if (characters > TEXT_CHARACTERS) {
            buffer_add_c(vm, &line, "…");
            break;
        }
        if (byte == '\n' || byte == '\r') buffer_add_c(vm, &line, byte == '\n' ? "\\n" : "\\r");
        else buffer_add_byte(vm, &line, byte);
    }
    return string_value(buffer_finish(vm, &line));
}

/* A preview with no items yet. If it could have some, it joins the queue, after its value. */
static Value begin_preview(Vm *vm, Value value, List *queue) {
    Map *preview = map_new(vm);
    String *type = string_intern_c(vm, vm->language->type_name(value));
    map_set_field_c(vm, preview, "type", string_value(type));
    map_set_field_c(vm, preview, "text", preview_text(vm, value));
    if (preview_has_id(value)) {
        const double id = vm->timeline ? object_birth(as_object(value)) : vm_identity(vm, value);
        map_set_field_c(vm, preview, "id", number_value(id));
        map_set_field_c(vm, preview, "length", number_value(as_object(value)->length));
        list_append_items(vm, queue, (Value[]){value, map_value(preview)}, 2);
    }
    return map_value(preview);
}

/* Gives how many it added. */
static uint32_t add_items(Vm *vm, Map *preview, Value value, uint32_t offset, uint32_t most,
                          List *queue) {
    List *items = list_new(vm, 0);
    map_set_field_c(vm, preview, "offset", number_value(offset));
    map_set_field_c(vm, preview, "items", list_value(items));
    if (is_list(value)) {
        const List *list = as_list(value);
        for (uint32_t at = offset; at < list_length(list) && at - offset < most; at++)
            list_append(vm, items, begin_preview(vm, list->items[at], queue));
        return list_length(items);
    }
    List *keys = list_new(vm, 0);
    map_set_field_c(vm, preview, "keys", list_value(keys));
    Entry entry;
    for (uint32_t position = 0, at = 0;
         list_length(items) < most && map_next(as_map(value), &position, &entry);) {
        if (at++ < offset) continue;
        list_append(vm, keys, is_string(entry.key) ? entry.key : preview_text(vm, entry.key));
        list_append(vm, items, begin_preview(vm, entry.value, queue));
    }
    return list_length(items);
}

Value preview_new(Vm *vm, Value value, Window window) {
    List *queue = list_new(vm, 2);
    const Value preview = begin_preview(vm, value, queue);
    uint32_t left = window.total;
    for (uint32_t at = 0; at < list_length(queue) && (left || !at); at += 2)
        left -= add_items(vm, as_map(queue->items[at + 1]), queue->items[at],
                          at ? 0 : window.offset, left < window.count ? left : window.count, queue);
    return preview;
}
