/* collections.c: lists and maps. A value stays on the stack until it has been stored, since storing
 * may collect.
 */
#include <limits.h>

#include "api/api.h"

enum { LARGEST_CAPACITY_HINT = 1 << 16 };

ALWAYS_INLINE List *list_at(tea_State *T, int index) {
    Value value = api_peek(T, index);
    if (!is_list(value)) api_bad_type(T, index, "list");
    return as_list(value);
}

ALWAYS_INLINE Map *map_at(tea_State *T, int index) {
    Value value = api_peek(T, index);
    if (!is_map(value)) api_bad_type(T, index, "map");
    return as_map(value);
}

int tea_len(tea_State *T, int index) {
    Value value = api_peek(T, index);
    if (is_list(value) || is_string(value) || is_map(value)) return (int)as_object(value)->length;
    if (!has_type(value, TYPE_USERDATA)) return -1;
    return as_userdata(value)->size < INT_MAX ? (int)as_userdata(value)->size : INT_MAX;
}

void tea_new_list(tea_State *T, size_t n) {
    List *list = list_new(&T->vm, n < LARGEST_CAPACITY_HINT ? n : LARGEST_CAPACITY_HINT);
    api_push_new(T, list_value(list));
}

void tea_add_item(tea_State *T, int list) {
    List *items = list_at(T, list);
    Value item = *api_operands(T, 1);
    if (UNLIKELY(list_length(items) == items->capacity)) list_reserve(&T->vm, items, 1);
    uint32_t length = list_length(items);
    Value *end = items->items + length;
    api_drop(T, 1);
    items->header.length = length + 1;
    *end = item;
    list_stored_at(&T->vm, items, length, 1, item);
}

bool tea_get_item(tea_State *T, int list, int n) {
    const List *items = list_at(T, list);
    if ((uint32_t)n >= list_length(items)) return false;
    api_push(T, items->items[n]);
    return true;
}

bool tea_set_item(tea_State *T, int list, int n) {
    List *items = list_at(T, list);
    Value item = *api_operands(T, 1);
    if ((uint32_t)n >= list_length(items)) return false;
    api_drop(T, 1);
    list_set(&T->vm, items, (uint32_t)n, item);
    return true;
}

bool tea_insert_item(tea_State *T, int list, int n) {
    List *items = list_at(T, list);
    if (!list_insert(&T->vm, items, n, *api_operands(T, 1))) return false;
    api_drop(T, 1);
    return true;
}

bool tea_delete_item(tea_State *T, int list, int n) {
    Value removed;
    return list_remove_at(&T->vm, list_at(T, list), n, &removed);
}

void steep_push_numbers(tea_State *T, const double *numbers, size_t count) {
    if (count > 0) API_REQUIRE(T, numbers);
    List *list = list_new(&T->vm, count);
    for (size_t index = 0; index < count; index++)
        list->items[index] = foreign_number(numbers[index]);
    list->header.length = (uint32_t)count;
    api_push_new(T, list_value(list));
}

const double *steep_borrow_numbers(tea_State *T, int index, size_t *count) {
    static const double no_numbers[1];
    Value value = api_peek(T, index);
    bool holds_numbers = is_list(value) && list_holds_numbers(as_list(value));
    size_t length = holds_numbers ? list_length(as_list(value)) : 0;
    if (count) *count = length;
    if (length > 0) return (const double *)as_list(value)->items;
    return holds_numbers ? no_numbers : NULL;
}

void tea_new_map(tea_State *T) { api_push_new(T, map_value(map_new(&T->vm))); }

bool tea_get_field(tea_State *T, int map) {
    const Map *entries = map_at(T, map);
    Value *key = api_operands(T, 1);
    const Value *found = map_find(&T->vm, entries, *key);
    if (found) *key = *found;
    return found != NULL;
}

void tea_set_field(tea_State *T, int map) {
    const Map *entries = map_at(T, map);
    const Value *pair = api_operands(T, 2);
    vm_set_index(&T->vm, map_value(entries), pair[0], pair[1]); /* It refuses the bad keys. */
    api_drop(T, 2);
}

bool tea_delete_field(tea_State *T, int map) {
    Map *entries = map_at(T, map);
    Value removed = map_remove(&T->vm, entries, *api_operands(T, 1));
    api_drop(T, 1);
    return removed != UNSET;
}

bool tea_get_key(tea_State *T, int map, const char *key) {
    Value owner = api_peek(T, map);
    if (!is_map(owner) && !has_type(owner, TYPE_MODULE)) api_bad_type(T, map, "map");
    return api_push_found(T, map_get(&T->vm, as_map(owner), string_value(api_name(T, key))));
}

ALWAYS_INLINE void store_top(tea_State *T, int map, Value key) {
    Map *entries = map_at(T, map);
    map_set(&T->vm, entries, key, *api_operands(T, 1));
    api_drop(T, 1);
    api_checkpoint(T);
}

void tea_set_key(tea_State *T, int map, const char *key) {
    store_top(T, map, string_value(api_name(T, key)));
}

bool tea_delete_key(tea_State *T, int map, const char *key) {
    Map *entries = map_at(T, map);
    Value removed = map_remove(&T->vm, entries, string_value(api_name(T, key)));
    api_checkpoint(T);
    return removed != UNSET;
}

bool tea_get_fieldi(tea_State *T, int map, tea_Integer key) {
    return api_push_found(T, map_get(&T->vm, map_at(T, map), whole_value(&T->vm, key)));
}

void tea_set_fieldi(tea_State *T, int map, tea_Integer key) {
    store_top(T, map, whole_value(&T->vm, key));
}

int tea_next(tea_State *T, int map) {
    const Map *entries = map_at(T, map);
    Value *key = api_operands(T, 1);
    uint32_t position = 0;
    if (*key != NIL && !map_position_after(&T->vm, entries, *key, &position))
        api_misuse(T, "Invalid key to 'next'");
    Entry entry;
    if (!map_next(entries, &position, &entry)) {
        api_drop(T, 1);
        return 0;
    }
    *key = entry.key;
    api_push(T, entry.value);
    return 1;
}
