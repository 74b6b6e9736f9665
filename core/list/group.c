/* group.c: filling a map from a list of keys. */
#include "list/group.h"

#include "list/row.h"
#include "list/value_set.h"
#include "vm/object/table.h"

enum { RECENT_BITS = 8, BATCH_SIZE = 64 };

/* A map that is being filled. Nothing is removed from it, so the position of each key's pair is the
 * number of its group. */
typedef struct Groups {
    Vm *vm;
    Map *map;
    ValueSet composites;
    /* Most jobs have few keys, which come again and again with the very same bits. */
    Value recent_keys[1 << RECENT_BITS];
    uint32_t recent_groups[1 << RECENT_BITS];
} Groups;

static void groups_begin(Vm *vm, Groups *groups) {
    groups->vm = vm;
    groups->map = map_new(vm);
    groups->composites = (ValueSet){vm};
    row_fill(groups->recent_keys, COUNT_OF(groups->recent_keys), UNSET);
}

/* A map finds a list only by its identity, so the first of all equal ones stands for them. */
static Value representative(Groups *groups, Value key) {
    if (is_number(key)) return foreign_number(as_number(key));
    if (is_string(key)) return key;
    const uint32_t member = value_set_add(&groups->composites, key);
    return groups->composites.members->items[member];
}

/* A new group has 0 as its value. */
ALWAYS_INLINE uint32_t look_up_group(Groups *groups, Value key) {
    Vm *vm = groups->vm;
    Map *map = groups->map;
    if (as_number(key) == as_number(key) && map_count(map))
        return table_place_number(vm, map, key, number_value(0));
    key = representative(groups, key);
    Value *place = map_find(vm, map, key);
    if (place) return (uint32_t)(pair_of(place) - map->table->pairs);
    if (is_string(key) || as_number(key) == as_number(key)) map_add(vm, map, key, number_value(0));
    else vm->language->set_index(vm, map_value(map), key, number_value(0));
    return map_count(map) - 1;
}

/* Writes the group of each key. A recent one may be in either of two neighbouring places. The inner
 * loop has no calls, and so stays in machine registers. */
static NEVER_INLINE void find_groups(Groups *groups, const Value *keys, uint32_t count,
                                     uint32_t *out) {
    Value *recent = groups->recent_keys;
    for (const Value *end = keys + count;;) {
        uint32_t slot;
        for (;; keys++) {
            if (keys == end) return;
            slot = (uint32_t)(*keys * 0x9E3779B97F4A7C15 >> (64 - RECENT_BITS));
            if (UNLIKELY(recent[slot] != *keys) && recent[slot ^= 1] != *keys) break;
            *out++ = groups->recent_groups[slot];
        }
        slot ^= recent[slot ^ 1] == UNSET;
        *out++ = groups->recent_groups[slot] = look_up_group(groups, *keys);
        recent[slot] = *keys++;
    }
}

/* Where most keys so far were new, expects that to go on, but does not count on it far. */
static void expect_more(Vm *vm, Map *map, uint32_t seen, uint32_t left) {
    if (map_count(map) > seen - seen / 4 && map->table->capacity - map_count(map) < BATCH_SIZE &&
        left >= BATCH_SIZE)
        table_reserve(vm, map, left / 16 < seen ? left : seen * 16);
}

ALWAYS_INLINE Value *group_value(const Map *map, uint32_t group) {
    return &map->table->pairs[group].value;
}

/* Makes a map from each key to its count or, given `items`, to its last item. Unless it is NULL,
 * `group_of` gets each item's group. */
static Map *gather(Vm *vm, const List *keys, const Value *items, uint32_t *group_of) {
    Groups groups;
    groups_begin(vm, &groups);
    Map *map = groups.map;
    for (uint32_t start = 0, left = list_length(keys); left;) {
        const uint32_t count = left < BATCH_SIZE ? left : BATCH_SIZE;
        uint32_t room[BATCH_SIZE], *found = group_of ? group_of + start : room;
        vm_charge(vm, count);
        find_groups(&groups, keys->items + start, count, found);
        Pair *pairs = map->table->pairs;
        if (items) {
            for (uint32_t at = 0; at < count; at++) pairs[found[at]].value = items[start + at];
            heap_changed(vm, map);
        } else {
            for (uint32_t at = 0; at < count; at++)
                pairs[found[at]].value = number_value(as_number(pairs[found[at]].value) + 1);
        }
        for (uint32_t at = 0; UNLIKELY(vm->observer) && at < count; at++)
            vm->observer->grouped(vm, start + at, found[at]);
        expect_more(vm, map, start += count, left -= count);
    }
    return map;
}

Map *list_tally(Vm *vm, const List *keys) { return gather(vm, keys, NULL, NULL); }

Map *list_index(Vm *vm, const List *items, const List *keys) {
    return gather(vm, keys, items->items, NULL);
}

/* Counting first lets each list be made at its full size. */
Map *list_group(Vm *vm, const List *items, const List *keys) {
    const uint32_t count = list_length(keys);
    uint32_t *group_of = blob_new(vm, (uint64_t)count * sizeof *group_of);
    Map *map = gather(vm, keys, NULL, group_of);
    for (uint32_t group = 0; group < map_count(map); group++) {
        Value *value = group_value(map, group);
        vm_charge(vm, 1);
        *value = list_value(list_new(vm, (uint32_t)as_number(*value)));
        heap_changed(vm, map);
    }
    const Value *all = items->items;
    const Pair *pairs = count ? map->table->pairs : NULL;
    for (uint32_t at = 0; at < count; at++) {
        List *list = as_list(pairs[group_of[at]].value);
        list->items[list->header.length++] = all[at];
    }
    for (uint32_t group = 0; group < map_count(map) && !(items->header.flags & LIST_NUMBERS);
         group++)
        list_changed(vm, as_list(*group_value(map, group)));
    blob_free(vm, group_of);
    return map;
}

/* How many are true, or more than `count` if some are not booleans. */
static NEVER_INLINE uint32_t count_true(const Value *tests, uint32_t count) {
    Value others = 0, passing = 0;
#pragma GCC unroll 4
    for (uint32_t at = 0; at < count; at++) {
        others |= tests[at] - FALSE_VALUE;
        passing += tests[at] - FALSE_VALUE;
    }
    return others > 1 ? UINT32_MAX : (uint32_t)passing;
}

List *list_partition(Vm *vm, const List *items, List *keys) {
    const uint32_t count = list_length(keys);
    Value *tests = keys->items;
    const Value *all = items->items;
    uint32_t passing;
    vm_charge(vm, count / 4);
    while ((passing = count_true(tests, count)) > count) {
        for (uint32_t at = 0; at < count; at++)
            tests[at] = boolean_value(value_is_true(vm, tests[at]));
        list_changed(vm, keys);
    }
    /* Each item is written to both lists and kept in one, since a branch would be unpredictable. */
    List *passed = list_new(vm, passing + 1), *failed = list_new(vm, count - passing + 1);
    Value *next_passed = passed->items, *next_failed = failed->items;
    for (uint32_t at = 0; at < count; at++) {
        const bool passes = tests[at] & 1;
        *next_passed = *next_failed = all[at];
        next_passed += passes;
        next_failed += !passes;
    }
    passed->header.length = passing;
    failed->header.length = count - passing;
    if (!(items->header.flags & LIST_NUMBERS)) {
        list_changed(vm, passed);
        list_changed(vm, failed);
    }
    for (uint32_t at = 0; UNLIKELY(vm->observer) && at < count; at++)
        vm->observer->grouped(vm, at, tests[at] == FALSE_VALUE);
    return list_from(vm, (Value[]){list_value(passed), list_value(failed)}, 2);
}
