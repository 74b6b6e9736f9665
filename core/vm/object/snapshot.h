/* snapshot.h: the entries of a map as they were at one moment, for a loop to walk.
 *
 * Copying the map at the start of each loop would make it quadratic to empty a map by taking its
 * first entry again and again. So a loop walks a large map itself, and takes a copy only if it
 * goes on after the map has changed. */
#pragma once
#include "vm/object/function.h"
#include "vm/object/list.h"
#include "vm/object/table.h"

/* A copy of a small map, or else a Cell for snapshot_entries. */
Value snapshot_new(Vm *vm, Map *map);
static inline bool is_snapshot(Value value) {
    return tag_of(value) == TAG_OBJECT && as_object(value)->type == TYPE_CELL;
}
/* A map with the snapshot's entries, each at the position that it had, until the original next
 * changes. It serves map_next and nothing else. */
const Map *snapshot_entries(Vm *vm, Value snapshot);

/* A snapshot's cell holds a list that starts with these: see snapshot.c. */
enum { VERSION_MAP, VERSION_NEXT };

/* The entries of a map or snapshot. NULL for anything else, or if they would take a copy. */
ALWAYS_INLINE const Map *entries_at_hand(Value subject) {
    if (is_map(subject)) return as_map(subject);
    if (!is_snapshot(subject)) return NULL;
    const Value *version = as_list(as_cell(subject)->value)->items;
    return version[VERSION_NEXT] == NIL ? as_map(version[VERSION_MAP]) : NULL;
}

void snapshot_save_pair(Vm *vm, Map *map, const Pair *pair);

/* Call before a pair of the map's table is written or removed. To add a pair, give the place just
 * after the last. */
ALWAYS_INLINE void snapshot_before_change(Vm *vm, Map *map, const Pair *pair) {
    if (UNLIKELY(map->table->version)) snapshot_save_pair(vm, map, pair);
}
