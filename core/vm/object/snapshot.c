/* snapshot.c: a trail of the changes to a map, from which an earlier state can be rebuilt.
 *
 * A snapshot holds a *version*, and the table holds its latest one. Each change writes the pair's
 * old contents into the latest version and links it to a new one. Links lead only forward, so the
 * part of the trail that no loop still needs is garbage.
 *
 * Nothing says when a loop has ended. So that a map does not pay for one for ever, the trail ends
 * in a whole copy of the table after a number of changes in proportion to its size. */
#include "vm/object/snapshot.h"

enum { SMALLEST_SHARED_MAP = 256, PAIRS_FOR_EACH_CHANGE = 16, EAGER_COPIES = 8 };

/* A version is a list of these. It is the state of MAP as long as NEXT is NIL. Otherwise it is
 * that of NEXT with one pair put back. POSITION is a bare integer, and KEY is NIL for an addition.
 */
enum { MAP = VERSION_MAP, NEXT = VERSION_NEXT, POSITION, KEY, VALUE, VERSION_SIZE };

static List *version_new(Vm *vm, const Map *map) {
    return list_from(vm, (const Value[]){map_value(map), NIL, 0, NIL, NIL}, VERSION_SIZE);
}

/* Unlike map_copy, this always keeps positions. */
static Map *copy_with_gaps(Vm *vm, const Map *map) {
    Table *table = table_copy(vm, map->table);
    Map *copy = record_new(vm, TYPE_MAP, map->shape, 0);
    copy->header.length = map_count(map);
    copy->table = table;
    return copy;
}

static void end_trail(Vm *vm, Map *map) {
    list_set(vm, map->table->version, MAP, map_value(copy_with_gaps(vm, map)));
    map->table->version = NULL;
}

Value snapshot_new(Vm *vm, Map *map) {
    if (map_count(map) < SMALLEST_SHARED_MAP || !OPTIMIZING(vm))
        return map_value(map_copy(vm, map));
    if (map->table->eager_copies) {
        map->table->eager_copies--;
        return map_value(map_copy(vm, map));
    }
    /* Shrink a table that is mostly gaps, or each copy would cost what the map did at its largest.
     */
    if (map_count(map) < map->table->capacity / 8) {
        if (map->table->version) end_trail(vm, map);
        table_rebuild(vm, map);
    }
    if (!map->table->version) {
        map->table->version = version_new(vm, map);
        map->table->changes_left = map->table->capacity / PAIRS_FOR_EACH_CHANGE;
        heap_changed(vm, map);
    }
    Cell *snapshot = heap_allocate_zeroed(vm, TYPE_CELL, sizeof(Cell));
    snapshot->value = list_value(map->table->version);
    return object_value(snapshot);
}

void snapshot_save_pair(Vm *vm, Map *map, const Pair *pair) {
    Table *table = map->table;
    List *latest = table->version;
    const uint32_t position = (uint32_t)(pair - table->pairs);
    /* Adding to a full table rebuilds it, which moves every pair. */
    if (!table->changes_left || position == table->capacity) {
        end_trail(vm, map);
        return;
    }
    table->version = version_new(vm, map);
    table->changes_left--;
    heap_changed(vm, map);
    list_set(vm, latest, NEXT, list_value(table->version));
    list_set(vm, latest, POSITION, position);
    if (position == table->used) return;
    list_set(vm, latest, KEY, pair_key(pair));
    list_set(vm, latest, VALUE, pair->value);
}

/* Turns `version` into the end of a trail, with a map of its own. */
NEVER_INLINE static void rebuild_version(Vm *vm, List *version) {
    List *trail = list_new(vm, 4);
    const List *last = version;
    for (; last->items[NEXT] != NIL; last = as_list(last->items[NEXT]))
        list_append(vm, trail, list_value(last));
    /* The next loops over that map are likely to change it too, and then a trail is wasted. */
    as_map(last->items[MAP])->table->eager_copies = EAGER_COPIES;
    Map *map = copy_with_gaps(vm, as_map(last->items[MAP]));
    Table *table = map->table;
    for (uint32_t left = list_length(trail); left > 0; left--) {
        const Value *change = as_list(trail->items[left - 1])->items;
        if (change[KEY] == NIL) table->used = (uint32_t)change[POSITION];
        else table->pairs[change[POSITION]] = (Pair){change[VALUE], change[KEY]};
    }
    /* A removed pair says where to skip to, which may now be past a pair that has been put back. */
    for (Pair *pair = table->pairs; pair < table->pairs + table->used; pair++)
        if (pair->key == UNSET) table_remove(table, pair);
    list_set(vm, version, MAP, map_value(map));
    list_set(vm, version, NEXT, NIL);
}

const Map *snapshot_entries(Vm *vm, Value snapshot) {
    List *version = as_list(as_cell(snapshot)->value);
    if (UNLIKELY(version->items[NEXT] != NIL)) rebuild_version(vm, version);
    return as_map(version->items[MAP]);
}
