/* map_methods.c: the members of Tea's Map. */
#include "tea/hooks.h"

static Value construct(Vm *vm, Value self, Args args) { return map_value(map_new(vm)); }

static Value count(Vm *vm, Value self, Args args) { return number_value(map_count(as_map(self))); }

static Value keys(Vm *vm, Value self, Args args) { return list_value(map_keys(vm, as_map(self))); }

static Value values(Vm *vm, Value self, Args args) {
    return list_value(map_values(vm, as_map(self)));
}

static Value get(Vm *vm, Value self, Args args) {
    const Value *place = map_find(vm, as_map(self), args.at[0]);
    return place ? *place : arg_or(args, 1, NIL);
}

static Value set(Vm *vm, Value self, Args args) {
    return tea_write_index(vm, self, args.at[0], arg_or(args, 1, NIL));
}

static Value contains(Vm *vm, Value self, Args args) {
    return boolean_value(map_find(vm, as_map(self), args.at[0]) != NULL);
}

static Value delete_key(Vm *vm, Value self, Args args) {
    if (map_remove(vm, as_map(self), args.at[0]) == UNSET)
        tea_fail_missing_key(vm, as_map(self), args.at[0]);
    return self;
}

static Value update(Vm *vm, Value self, Args args) {
    map_update(vm, as_map(self), as_map(args.at[0]));
    return self;
}

static Value clear(Vm *vm, Value self, Args args) {
    map_clear(as_map(self));
    return self;
}

static Value copy(Vm *vm, Value self, Args args) { return map_value(map_copy(vm, as_map(self))); }

enum { EACH_MAP, EACH_CALLBACK, EACH_POSITION, EACH_SLOT_COUNT };

static Value foreach_stage(Vm *vm, Value *slots, Value result) {
    uint32_t position = (uint32_t)slots[EACH_POSITION];
    Entry entry;
    if (!map_next(as_map(slots[EACH_MAP]), &position, &entry)) return slots[EACH_MAP];
    slots[EACH_POSITION] = position;
    return task_call_back(vm, slots[EACH_CALLBACK], (Value[]){entry.key, entry.value}, 2);
}

static Value for_each(Vm *vm, Value self, Args args) {
    Value *slots = task_begin(vm, foreach_stage, EACH_SLOT_COUNT);
    slots[EACH_MAP] = self;
    slots[EACH_CALLBACK] = args.at[0];
    slots[EACH_POSITION] = 0;
    return PENDING;
}

const Method tea_map_methods[] = {
    {"new", 0, 0, construct, "static () -> map", "An empty map."},
    {"count", 0, 0, count, "-> number", "The number of entries.", INTRINSIC_LENGTH},
    {"keys", 0, 0, keys, "-> list", "A new list of the keys, in order."},
    {"values", 0, 0, values, "-> list", "A new list of the values, in order."},
    {"get", 1, 2, get, "(key: any, default?: any) -> any",
     "The value of key, or the default if it is absent.", INTRINSIC_GET},
    {"set", 1, 2, set, "(key: any, value?: any) -> any", "Stores the value and returns it."},
    {"contains", 1, 1, contains, "(key: any) -> bool", "Whether the key is present.",
     .intrinsic = INTRINSIC_HAS_KEY},
    {"delete", 1, 1, delete_key, "(key: any) -> map", "Removes the key, which must be present."},
    {"update", 1, 1, update, "(other: map) -> map", "Stores every entry of other."},
    {"clear", 0, 0, clear, "() -> map", "Removes every entry."},
    {"copy", 0, 0, copy, "() -> map", "A shallow copy."},
    {"foreach", 1, 1, for_each, "(callback: function) -> map",
     "Calls callback(key, value) for each entry."},
    {"iter", 0, 0, tea_iterator_new, "() -> function",
     "A function that returns each [key, value], then nil."},
    {0},
};
