/* unique.c: dropping repeats with a hash table.
 *
 * Lists and maps are equal by their contents, so they are hashed by them: as a sum, which no order
 * of a map's keys can change, over everything inside, each mixed with the path that leads to it.
 * The walk goes level by level and stops before one that would take too long. Equal values stop at
 * the same level, and so does a cycle. */
#include "list/search.h"

/* How many values may be hashed in all. Tables and matrices are wide, and cycles are deep. */
enum { SHALLOW_LEVELS = 3, MOST_WHILE_SHALLOW = 1 << 22, MOST_WHEN_DEEP = 1 << 12 };

typedef struct Container {
    Value value;
    uint64_t path;
} Container;

typedef struct Hasher {
    Vm *vm;
    Buffer queue; /* Of Container. */
    uint64_t sum;
    uint64_t size; /* Values below the first level, to the end of the next. */
} Hasher;

static uint64_t mix(uint64_t seed, uint64_t bits) {
    bits = (bits ^ seed) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
    return bits ^ bits >> 32;
}

static bool is_nan(Value value) { return is_number(value) && isnan(as_number(value)); }

/* All that equality looks at, but for what is inside a list or map. */
static uint64_t surface(Vm *vm, Value value) {
    if (is_number(value)) return number_value(as_number(value) + 0.0);
    switch (type_of(value)) {
    case TYPE_NUMBER: return (uint64_t)as_wide(value);
    case TYPE_STRING: return string_hash(vm, as_string(value));
    case TYPE_LIST:
    case TYPE_MAP:
    case TYPE_RANGE:
    case TYPE_POINTER: return as_object(value)->type;
    case TYPE_DATE:
    case TYPE_DURATION:
        return hash_bytes(vm, (const char *)as_datum(value)->parts,
                          as_object(value)->length * sizeof(int64_t));
    default: return value;
    }
}

static void add(Hasher *hasher, Value owner, uint64_t path, Value value) {
    /* A list or map that holds a NaN equals only itself, so its address goes into the hash. */
    hasher->sum += mix(path, is_nan(value) ? owner : surface(hasher->vm, value));
    if (!is_list(value) && !is_map(value)) return;
    buffer_add(hasher->vm, &hasher->queue, &(Container){value, path}, sizeof(Container));
    hasher->size += as_object(value)->length;
}

static void add_contents(Hasher *hasher, Container container) {
    Vm *vm = hasher->vm;
    Value owner = container.value;
    vm_charge(vm, as_object(owner)->length);
    if (is_list(owner)) {
        const List *list = as_list(owner);
        for (uint32_t at = 0; at < list_length(list); at++)
            add(hasher, owner, mix(container.path, at), list->items[at]);
        return;
    }
    Entry entry;
    for (uint32_t position = 0; map_next(as_map(owner), &position, &entry);)
        add(hasher, owner, mix(container.path, surface(vm, entry.key)), entry.value);
}

static uint32_t hash_value(Hasher *hasher, Value value) {
    uint64_t key = hasher->vm->strings.hash_key;
    if (!is_list(value) && !is_map(value)) return (uint32_t)mix(key, surface(hasher->vm, value));
    hasher->queue.length = hasher->sum = hasher->size = 0;
    add_contents(hasher, (Container){value, key});
    size_t next = 0;
    for (int level = 1;; level++) {
        size_t end = hasher->queue.length;
        if (next == end ||
            hasher->size > (level < SHALLOW_LEVELS ? MOST_WHILE_SHALLOW : MOST_WHEN_DEEP))
            break;
        for (; next < end; next += sizeof(Container))
            add_contents(hasher, *(Container *)(hasher->queue.bytes + next));
    }
    return (uint32_t)hasher->sum;
}

typedef struct Seen {
    uint32_t hash;
    uint32_t number; /* Of the kept item, from 1. A free slot has 0. */
} Seen;

static Seen *grow(Vm *vm, Seen *old, uint32_t old_size) {
    uint32_t mask = old_size * 4 - 1;
    Seen *table = block_new(vm, (uint64_t)old_size * 4 * sizeof(Seen));
    memset(table, 0, ((size_t)mask + 1) * sizeof(Seen));
    for (uint32_t from = 0; from < old_size; from++) {
        if (!old[from].number) continue;
        uint32_t slot = old[from].hash & mask;
        while (table[slot].number) slot = (slot + 1) & mask;
        table[slot] = old[from];
    }
    return table;
}

List *list_unique(Vm *vm, List *list) {
    enum { FIRST_SIZE = 64 };
    Seen first_table[FIRST_SIZE] = {0};
    Seen *table = first_table;
    uint32_t size = FIRST_SIZE;
    Hasher hasher = {.vm = vm};
    List *kept = list_new(vm, list_length(list) < LIST_INLINE_LIMIT ? list_length(list) : 0);
    for (uint32_t at = 0; at < list_length(list); at++) {
        Value item = list->items[at];
        vm_charge(vm, 1);
        if (is_nan(item)) {
            list_append(vm, kept, item);
            continue;
        }
        uint32_t hash = hash_value(&hasher, item);
        uint32_t slot = hash & (size - 1);
        for (; table[slot].number; slot = (slot + 1) & (size - 1)) {
            if (table[slot].hash != hash) continue;
            Value earlier = kept->items[table[slot].number - 1];
            if (earlier == item || values_equal(vm, earlier, item)) break;
        }
        if (table[slot].number) continue;
        list_append(vm, kept, item);
        table[slot] = (Seen){hash, list_length(kept)};
        if (list_length(kept) < size / 2) continue;
        if (size > UINT32_MAX / 4) vm_fail(vm, FAULT_TOO_LONG, NIL, NIL, 0);
        table = grow(vm, table, size);
        size *= 4;
    }
    return kept;
}
