/* map.c: the operations on a map, whether it is a record or a table. */
#include "vm/object/class.h"
#include "vm/object/list.h"
#include "vm/object/shape.h"
#include "vm/object/snapshot.h"
#include "vm/run/budget.h"

Map *map_new(Vm *vm) {
    return record_new(vm, TYPE_MAP, class_of_type(vm, TYPE_MAP)->root_shape, 0);
}

Map *map_copy(Vm *vm, const Map *map) {
    if (!map->shape->is_table) {
        Map *copy = record_new(vm, TYPE_MAP, map->shape, map_count(map));
        for (uint32_t slot = 0; slot < map_count(map); slot++) copy->slots[slot] = map->slots[slot];
        return copy;
    }
    if (map_count(map) < map->table->capacity / 8) { /* Its gaps are not worth copying. */
        Map *copy = map_new(vm);
        map_update(vm, copy, map);
        return copy;
    }
    Table *table = table_copy(vm, map->table);
    Map *copy = record_new(vm, TYPE_MAP, map->shape, 0);
    copy->header.length = map_count(map);
    copy->table = table;
    return copy;
}

Value *record_find(Vm *vm, const Map *record, Value key) {
    if (!is_string(key)) return NULL;
    vm_owe_bytes(vm, string_length(as_string(key)));
    const int32_t slot = shape_find(record->shape, as_string(key));
    return slot < 0 ? NULL : &record->slots[slot];
}

Value map_get_c(Vm *vm, const Map *map, const char *key) {
    /* A lookup only reads its key, so this one need not be on the heap. */
    String name = {.header = {.type = TYPE_STRING, .length = (uint32_t)strlen(key)},
                   .bytes = (char *)key};
    return map_get(vm, map, string_value(&name));
}

static Shape *table_shape(Vm *vm, Class *owner, bool may_hide_members) {
    Shape **shape = &owner->table_shapes[may_hide_members];
    if (!*shape) {
        *shape = shape_new_root(vm, owner);
        (*shape)->is_table = true;
        (*shape)->may_hide_members = may_hide_members;
        heap_changed(vm, owner);
    }
    return *shape;
}

Map *map_new_hidden(Vm *vm) {
    Shape *shape = table_shape(vm, class_of_type(vm, TYPE_MAP), true);
    Table *table = table_new(vm, 0);
    Map *map = record_new(vm, TYPE_MAP, shape, 0);
    map->table = table;
    return map;
}

static bool keys_are_fields(const Map *map) { return map->shape->owner->keys_are_fields; }

/* Whether a field called `name` might hide a method, which keeps calls on the map from being
 * cached. Where every key is a field that would slow nearly every map, but there the methods never
 * change, so they can be consulted. */
static bool may_hide_member(Vm *vm, const Map *map, String *name) {
    return !keys_are_fields(map) || map->header.type != TYPE_MAP ||
           class_find(vm, map->shape->owner, MEMBER_METHOD, name) != UNSET;
}

static void add_pair(Vm *vm, Map *map, Value key, Value value, bool is_field) {
    const bool marks_fields = !keys_are_fields(map);
    if (!map->shape->may_hide_members && (marks_fields ? is_field : is_string(key)) &&
        may_hide_member(vm, map, as_string(key))) {
        map->shape = table_shape(vm, map->shape->owner, true);
    }
    snapshot_before_change(vm, map, map->table->pairs + map->table->used);
    Pair *pair = table_add(vm, map, key + (is_field && marks_fields));
    pair->value = value;
    if (map->header.flags & OBJECT_WATCHED && (is_object(key) || is_object(value)))
        heap_remember_slots(vm, map, &pair->value, 2, UNSET);
}

NEVER_INLINE static void become_table(Vm *vm, Map *map) {
    const Shape *record = map->shape;
    const Value *slots = map->slots;
    const uint32_t count = map_count(map);
    const bool marks_fields = !keys_are_fields(map);
    bool may_hide = false;
    for (uint32_t slot = 0; slot < count; slot++)
        may_hide = may_hide || may_hide_member(vm, map, record->keys[slot]);
    Shape *shape = table_shape(vm, record->owner, may_hide);
    map->table = table_new(vm, count + 1);
    map->shape = shape;
    map->header.length = 0;
    for (uint32_t slot = 0; slot < count; slot++)
        table_add(vm, map, string_value(record->keys[slot]) + marks_fields)->value = slots[slot];
    heap_changed(vm, map);
}

void map_set(Vm *vm, Map *map, Value key, Value value) {
    Value *place = map_find(vm, map, key);
    if (place) {
        if (map->shape->is_table) snapshot_before_change(vm, map, pair_of(place));
        *place = value;
        heap_stored_at(vm, map, place, value);
        return;
    }
    map_add(vm, map, key, value);
}

void map_add(Vm *vm, Map *map, Value key, Value value) {
    if (!map->shape->is_table) become_table(vm, map);
    add_pair(vm, map, key, value, false);
}

static void set_record_storage(Map *map, Value *slots, uint32_t capacity) {
    map->slots = slots;
    map->header.flags =
        (uint8_t)(map->header.flags % OBJECT_FIRST_FREE_FLAG + capacity * OBJECT_FIRST_FREE_FLAG);
}

static bool add_to_record(Vm *vm, Map *map, String *name, Value value) {
    if (!(name->header.flags & STRING_INTERNED))
        name = string_intern(vm, name->bytes, string_length(name));
    Shape *shape = shape_with(vm, map->shape, name);
    if (!shape) return false;
    const uint32_t count = map_count(map);
    if (count == record_capacity(map)) {
        const uint32_t capacity = count < 30 ? count * 2 + 3 : MAX_RECORD_FIELDS;
        Value *slots = blob_new(vm, capacity * sizeof(Value));
        for (uint32_t slot = 0; slot < count; slot++) slots[slot] = map->slots[slot];
        set_record_storage(map, slots, capacity);
    }
    if (shape->owner->field_hint <= count) shape->owner->field_hint = count + 1;
    map->slots[map->header.length++] = value;
    map->shape = shape;
    heap_changed(vm, map);
    return true;
}

void map_set_field(Vm *vm, Map *map, String *name, Value value) {
    if (!map->shape->is_table) {
        const int32_t slot = shape_find(map->shape, name);
        if (slot >= 0) {
            map->slots[slot] = value;
            heap_stored(vm, map, value);
            return;
        }
        if (add_to_record(vm, map, name, value)) return;
        become_table(vm, map);
    }
    Pair *pair = pair_of(table_find(vm, map->table, string_value(name)));
    if (!pair) {
        add_pair(vm, map, string_value(name), value, true);
        return;
    }
    if (!keys_are_fields(map)) {
        map->shape = table_shape(vm, map->shape->owner, true);
        pair->key |= FIELD_BIT;
    }
    snapshot_before_change(vm, map, pair);
    pair->value = value;
    heap_stored_at(vm, map, &pair->value, value);
}

void map_set_field_c(Vm *vm, Map *map, const char *name, Value value) {
    map_set_field(vm, map, string_intern_c(vm, name), value);
}

bool map_has_field(Vm *vm, const Map *map, String *name) {
    if (!map->shape->is_table) return shape_find(map->shape, name) >= 0;
    const Pair *pair = pair_of(table_find(vm, map->table, string_value(name)));
    return pair && (keys_are_fields(map) || pair_is_field(pair));
}

void map_update(Vm *vm, Map *map, const Map *other) {
    Entry entry;
    for (uint32_t position = 0; map_next(other, &position, &entry);) {
        vm_charge(vm, 2);
        if (entry.is_field) map_set_field(vm, map, as_string(entry.key), entry.value);
        else map_set(vm, map, entry.key, entry.value);
    }
}

Value map_remove(Vm *vm, Map *map, Value key) {
    if (!map->shape->is_table) {
        if (!map_find(vm, map, key)) return UNSET;
        become_table(vm, map);
    }
    Pair *pair = pair_of(table_find(vm, map->table, key));
    if (!pair) return UNSET;
    const Value removed = pair->value;
    snapshot_before_change(vm, map, pair);
    table_remove(map->table, pair);
    map->header.length--;
    return removed;
}

void map_clear(Map *map) {
    map->shape = map->shape->owner->root_shape;
    map->header.length = 0;
    set_record_storage(map, NULL, 0);
}

bool map_next(const Map *map, uint32_t *position, Entry *entry) {
    return map_next_inline(map, position, entry);
}

bool map_position_after(Vm *vm, const Map *map, Value key, uint32_t *position) {
    const Value *place = map_find(vm, map, key);
    if (!place) return false;
    *position =
        1 + (map->shape->is_table
                 ? table_rank(map->table, (uint32_t)((place - &map->table->pairs[0].value) / 2))
                 : (uint32_t)(place - map->slots));
    return true;
}

static List *list_parts(Vm *vm, const Map *map, bool wants_keys) {
    vm_charge(vm, map_count(map));
    List *list = list_new(vm, map_count(map));
    Entry entry;
    for (uint32_t position = 0; map_next_inline(map, &position, &entry);)
        list_append(vm, list, wants_keys ? entry.key : entry.value);
    return list;
}

List *map_keys(Vm *vm, const Map *map) { return list_parts(vm, map, true); }
List *map_values(Vm *vm, const Map *map) { return list_parts(vm, map, false); }
