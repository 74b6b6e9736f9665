/* table.h: the hash table behind a map that is not a record.
 *
 * One blob holds the pairs, in insertion order, and then an index of two or four times as many
 * slots. A slot has a pair's position, from 1, under the upper bits of its hash, so a probe seldom
 * reads a pair that it does not want. Removing a pair only empties it; growing closes the gaps.
 *
 * While its keys are consecutive whole numbers the table is *dense*: a key gives its own position,
 * and the index is not even written.
 *
 * A walk may outlast the closing of gaps, so it keeps its place by *rank*: the position that a pair
 * would have if no gap had ever been closed. */
#pragma once
#include "vm/object/map.h"

typedef struct Pair {
    Value value; /* Once removed: a later position to skip to, with only removed pairs between. */
    Value key;   /* UNSET once removed. A field's name has FIELD_BIT set in its address. */
} Pair;

enum { FIELD_BIT = 1 };

typedef struct Ranks {
    uint32_t count;   /* The pairs that were left when gaps were last closed. */
    uint32_t dropped; /* For any pair added since, its rank less its position. */
    uint32_t hint;    /* The position that a walk is likely to ask for next. */
    uint32_t of_pair[];
} Ranks;

struct Table {
    uint32_t used, capacity;
    uint32_t mask;              /* For the index. */
    uint32_t eager_copies : 4;  /* How many more snapshots are to be plain copies. */
    uint32_t changes_left : 28; /* Before the trail of versions ends: see snapshot.c. */
    List *version;              /* The latest on that trail, or NULL. */
    Ranks *ranks;               /* A blob, or NULL while each rank is a position. */
    double dense_from; /* The key at position 0 while the table is dense, and otherwise NaN. */
    Pair pairs[];
};

ALWAYS_INLINE bool pair_is_field(const Pair *pair) {
    return is_string(pair->key) && pair->key & FIELD_BIT;
}
ALWAYS_INLINE Value pair_key(const Pair *pair) { return pair->key - pair_is_field(pair); }

/* Empty, with room for at least `count` pairs. */
Table *table_new(Vm *vm, uint32_t count);
Table *table_copy(Vm *vm, const Table *table);
/* The pair of what table_find gave, or NULL. */
ALWAYS_INLINE Pair *pair_of(Value *value) { return (Pair *)value; }
/* Adds a key that the map's table does not have. The caller sets its value. */
Pair *table_add(Vm *vm, Map *map, Value key);
/* The position of a key that is a plain number, which is added with `first_value`, another, if it
 * is new. One probe does both. The map must have no snapshot. */
uint32_t table_place_number(Vm *vm, Map *map, Value key, Value first_value);
/* Closes the gaps, and makes room for half as many pairs again as are left, which may mean a
 * smaller table. */
void table_rebuild(Vm *vm, Map *map);
/* The same, with room for `extra` more pairs. */
void table_reserve(Vm *vm, Map *map, uint32_t extra);
void table_remove(Table *table, Pair *pair);
/* The first position from a removed pair's on that has a pair, or else `used`. */
uint32_t table_skip_gap(Table *table, uint32_t position);

ALWAYS_INLINE uint32_t table_rank(const Table *table, uint32_t position) {
    const Ranks *ranks = table->ranks;
    if (LIKELY(!ranks)) return position;
    return position < ranks->count ? ranks->of_pair[position] : position + ranks->dropped;
}
/* The first position whose rank is not below `rank`. */
uint32_t ranks_find(Ranks *ranks, uint32_t rank);

/* Whether a walk that is at `position` finds its next entry just there, as it mostly does. */
ALWAYS_INLINE bool map_has_entry_at(const Map *map, uint32_t position) {
    if (!map->shape->is_table) return position < map_count(map);
    const Table *table = map->table;
    return !table->ranks && position < table->used && table->pairs[position].key != UNSET;
}

ALWAYS_INLINE Entry map_entry_at(const Map *map, uint32_t position) {
    if (!map->shape->is_table)
        return (Entry){string_value(map->shape->keys[position]), map->slots[position], true};
    const Pair *pair = &map->table->pairs[position];
    return (Entry){pair_key(pair), pair->value, pair_is_field(pair)};
}

/* map_next, for the walks that do little else. */
ALWAYS_INLINE bool map_next_inline(const Map *map, uint32_t *position, Entry *entry) {
    uint32_t next = *position, rank = next;
    if (UNLIKELY(!map_has_entry_at(map, next))) {
        if (!map->shape->is_table) return false;
        Table *table = map->table;
        if (table->ranks) next = ranks_find(table->ranks, next);
        if (next < table->used && table->pairs[next].key == UNSET)
            next = table_skip_gap(table, next);
        if (next >= table->used) return false;
        rank = table_rank(table, next);
    }
    *entry = map_entry_at(map, next);
    *position = rank + 1;
    return true;
}
