/* map_methods.c: the methods of Ghost's maps. An entry of the same name hides each. */
#include "ghost/hooks.h"

static Value length(Vm *vm, Value self, Args args) { return number_value(map_count(as_map(self))); }

static Value has(Vm *vm, Value self, Args args) {
    return boolean_value(map_find(vm, as_map(self), ghost_key(vm, args.at[0])) != NULL);
}

static Value get(Vm *vm, Value self, Args args) {
    const Value *place = map_find(vm, as_map(self), ghost_key(vm, args.at[0]));
    return place ? *place : arg_or(args, 1, NIL);
}

static Value set(Vm *vm, Value self, Args args) {
    ghost_set_index(vm, self, args.at[0], args.at[1]);
    return self;
}

static Value remove_entry(Vm *vm, Value self, Args args) {
    Value removed = map_remove(vm, as_map(self), ghost_key(vm, args.at[0]));
    return removed == UNSET ? NIL : removed;
}

static Value keys(Vm *vm, Value self, Args args) { return list_value(map_keys(vm, as_map(self))); }

static Value values(Vm *vm, Value self, Args args) {
    return list_value(map_values(vm, as_map(self)));
}

static Value entries(Vm *vm, Value self, Args args) {
    List *pairs = list_new(vm, map_count(as_map(self)));
    Entry entry;
    for (uint32_t position = 0; map_next(as_map(self), &position, &entry);) {
        vm_charge(vm, 2);
        list_append(vm, pairs, list_value(list_from(vm, (Value[]){entry.key, entry.value}, 2)));
    }
    return list_value(pairs);
}

static Value merge(Vm *vm, Value self, Args args) {
    Map *merged = map_copy(vm, as_map(self));
    map_update(vm, merged, as_map(args.at[0]));
    return map_value(merged);
}

const Method ghost_map_methods[] = {
    {"length", 0, 0, length, "() -> number", "The number of entries.", INTRINSIC_LENGTH},
    {"has", 1, 1, has, "(key: any) -> boolean", "Whether the key is present.",
     .intrinsic = INTRINSIC_HAS_KEY},
    {"get", 1, 2, get, "(key: any, fallback?: any) -> any",
     "The key's value or, if it is absent, fallback or null.", INTRINSIC_GET},
    {"set", 2, 2, set, "(key: any, value: any) -> map", "Stores the value and gives the map."},
    {"remove", 1, 1, remove_entry, "(key: any) -> any",
     "Takes out the entry and gives its value, or null."},
    {"keys", 0, 0, keys, "() -> list", "The keys, in insertion order."},
    {"values", 0, 0, values, "() -> list", "The values, in insertion order."},
    {"entries", 0, 0, entries, "() -> list", "A [key, value] list for each entry."},
    {"merge", 1, 1, merge, "(other: map) -> map",
     "A new map with the entries of both. The other's values win."},
    {0},
};
