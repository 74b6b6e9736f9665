/* map.h: entries in insertion order. Maps are made of this, and so are the fields of instances,
 * modules and userdata, so one inline cache serves them all.
 *
 * A map starts as a record: its keys are in a shape, which it shares with every map that gained
 * the same names in the same order, and its values are an array. Any other kind of key, a
 * removal or too many names turn it into a hash table for good. Positions survive that change.
 *
 * A *field* is an entry whose key was written as a name. Only a field hides a built-in method.
 * Keys are compared by value for numbers, strings and pointers, and otherwise by identity. The
 * callers refuse the keys that their language does not allow. */
#pragma once
#include "vm/object/string.h"

typedef struct Table Table;

struct Map {
    Object header; /* `length` counts entries; the six free flags are a record's capacity. */
    Shape *shape;
    union {
        Value *slots;
        Table *table;
    };
};

struct Shape {
    Object header; /* `length` counts keys. */
    Class *owner;  /* The class of whatever has this shape. */
    Shape *parent, *first_child, *next_sibling;
    Shape *next; /* In the state's list of shapes. */
    bool is_table;
    bool may_hide_members; /* Of a table: it may have a field named like a member of its class. */
    String *keys[];
};

enum { MAX_RECORD_FIELDS = 63 };

typedef struct Entry {
    Value key, value;
    bool is_field;
} Entry;

ALWAYS_INLINE uint32_t map_count(const Map *map) { return map->header.length; }
ALWAYS_INLINE uint32_t record_capacity(const Map *map) {
    return map->header.flags / OBJECT_FIRST_FREE_FLAG;
}

/* A record with room for `capacity` values. The caller fills in one for each key of `shape`. */
ALWAYS_INLINE Map *record_new(Vm *vm, Type type, Shape *shape, uint32_t capacity) {
    ASSERT(capacity <= MAX_RECORD_FIELDS);
    Map *map = heap_allocate(vm, type, sizeof(Map) + capacity * sizeof(Value));
    map->header.flags = (uint8_t)(capacity * OBJECT_FIRST_FREE_FLAG);
    map->header.length = shape->header.length;
    map->shape = shape;
    map->slots = (Value *)(map + 1);
    return map;
}

/* Moves a record that has room to `shape`, which has one more key. The caller sets its value. */
ALWAYS_INLINE void record_add(Map *map, Shape *shape) {
    ASSERT(shape->parent == map->shape && map_count(map) < record_capacity(map));
    map->shape = shape;
    map->header.length++;
}

Map *map_new(Vm *vm);
/* For the engine's own tables of names, on which no script calls a method. */
Map *map_new_hidden(Vm *vm);
Map *map_copy(Vm *vm, const Map *map);

/* The two halves of map_find. */
Value *record_find(Vm *vm, const Map *record, Value key);
Value *table_find(Vm *vm, Table *table, Value key);

/* Where the value of `key` is, until the map next changes, or NULL. A store there would go unseen
 * by a snapshot: see snapshot.h. */
ALWAYS_INLINE Value *map_find(Vm *vm, const Map *map, Value key) {
    return map->shape->is_table ? table_find(vm, map->table, key) : record_find(vm, map, key);
}

/* The value of `key`, or UNSET. */
static inline Value map_get(Vm *vm, const Map *map, Value key) {
    const Value *place = map_find(vm, map, key);
    return place ? *place : UNSET;
}
Value map_get_c(Vm *vm, const Map *map, const char *key);

void map_set(Vm *vm, Map *map, Value key, Value value);
/* The same for a key that it is known not to have. The map is a table afterwards. */
void map_add(Vm *vm, Map *map, Value key, Value value);
/* Stores a field. `name` need not be interned, but it is faster if it is. */
void map_set_field(Vm *vm, Map *map, String *name, Value value);
void map_set_field_c(Vm *vm, Map *map, const char *name, Value value);
bool map_has_field(Vm *vm, const Map *map, String *name);
/* Stores every entry of `other`, fields as fields. */
void map_update(Vm *vm, Map *map, const Map *other);

/* Gives the removed value, or UNSET. No other entry changes position. */
Value map_remove(Vm *vm, Map *map, Value key);
void map_clear(Map *map);

/* Reads the first entry at or after `*position`, which starts at 0, and moves past it. A
 * position keeps its meaning however entries come and go. */
bool map_next(const Map *map, uint32_t *position, Entry *entry);
/* The position just after `key`, for map_next. False if there is no such key. */
bool map_position_after(Vm *vm, const Map *map, Value key, uint32_t *position);

List *map_keys(Vm *vm, const Map *map);
List *map_values(Vm *vm, const Map *map);
