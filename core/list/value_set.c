/* value_set.c: a hash table of values, and the list operations that are made of one.
 *
 * Lists and maps are equal by their contents, so they are hashed by them: as a sum, which no order
 * of a map's keys can change, over everything inside, each mixed with the path that leads to it.
 * The walk goes level by level and stops before one that would take too long. Equal values stop at
 * the same level, and so does a cycle. */
#include "list/value_set.h"

/* How many values may be hashed in all. Tables and matrices are wide, and cycles are deep. */
enum { SHALLOW_LEVELS = 3, MOST_WHILE_SHALLOW = 1 << 22, MOST_WHEN_DEEP = 1 << 12 };

typedef struct Container {
    Value value;
    uint64_t path;
} Container;

typedef struct Hasher {
    Vm *vm;
    Buffer *queue; /* Of Container. */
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
    buffer_add(hasher->vm, hasher->queue, &(Container){value, path}, sizeof(Container));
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

static NEVER_INLINE uint32_t hash_object(ValueSet *set, Value value) {
    const uint64_t key = set->vm->strings.hash_key;
    if (!is_list(value) && !is_map(value)) return (uint32_t)mix(key, surface(set->vm, value));
    Buffer *queue = &set->queue;
    Hasher hasher = {set->vm, queue};
    queue->length = 0;
    add_contents(&hasher, (Container){value, key});
    size_t next = 0;
    for (int level = 1;; level++) {
        size_t end = queue->length;
        if (next == end ||
            hasher.size > (level < SHALLOW_LEVELS ? MOST_WHILE_SHALLOW : MOST_WHEN_DEEP))
            break;
        for (; next < end; next += sizeof(Container))
            add_contents(&hasher, *(Container *)(queue->bytes + next));
    }
    return (uint32_t)hasher.sum;
}

ALWAYS_INLINE uint32_t hash_number(const Vm *vm, Value number) {
    return hash_bits(vm, number_value(as_number(number) + 0.0));
}

static uint32_t hash_value(ValueSet *set, Value value) {
    if (is_number(value)) return hash_number(set->vm, value);
    if (!is_string(value)) return hash_object(set, value);
    vm_owe_bytes(set->vm, string_length(as_string(value)));
    return string_hash(set->vm, as_string(value));
}

/* Moves to a table with room for `count` members. It is never more than half full. */
static NEVER_INLINE void make_room(ValueSet *set, uint64_t count) {
    if (count > UINT32_MAX / 4) vm_fail(set->vm, FAULT_TOO_LONG, NIL, NIL, 0);
    const uint32_t mask = UINT32_MAX >> __builtin_clz((uint32_t)count * 2 | 7);
    SetSlot *slots = blob_new(set->vm, ((uint64_t)mask + 1) * sizeof *slots);
    memset(slots, 0, ((size_t)mask + 1) * sizeof *slots);
    for (const SetSlot *old = set->slots; old && old <= set->slots + set->mask; old++) {
        if (!old->number) continue;
        uint32_t at = old->hash & mask;
        while (slots[at].number) at = (at + 1) & mask;
        slots[at] = *old;
    }
    if (set->slots) blob_free(set->vm, set->slots);
    set->slots = slots;
    set->mask = mask;
}

/* `most` is how many members it could come to have. Usually it has far fewer. */
static ValueSet set_new(Vm *vm, uint32_t most) {
    enum { MOST_AT_FIRST = 2047 };
    ValueSet set = {vm, list_new(vm, most < MOST_AT_FIRST ? most : 0)};
    make_room(&set, most < MOST_AT_FIRST / 2 ? most * 2 : MOST_AT_FIRST);
    return set;
}

static NEVER_INLINE bool is_equal(Vm *vm, Value member, Value value) {
    if (is_number(value)) return as_number(member) == as_number(value);
    if (is_string(member) && is_string(value))
        return string_equal(as_string(member), as_string(value));
    return values_equal(vm, member, value);
}

/* NaN is never a member, so the same bits are the same value. */
ALWAYS_INLINE bool is_same(Vm *vm, Value member, Value value) {
    return LIKELY(member == value) || is_equal(vm, member, value);
}

/* The slot of a member that equals `value`, or else the free one where it would go. */
ALWAYS_INLINE SetSlot *find_slot(const ValueSet *set, Value value, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        SetSlot *slot = &set->slots[at & set->mask];
        if (!slot->number ||
            (slot->hash == hash && is_same(set->vm, set->members->items[slot->number - 1], value)))
            return slot;
    }
}

ALWAYS_INLINE uint32_t add_member(ValueSet *set, Value value, uint32_t hash) {
    const uint32_t count = list_length(set->members);
    SetSlot *slot = find_slot(set, value, hash);
    if (slot->number) return slot->number - 1;
    list_append(set->vm, set->members, value);
    if (!is_nan(value)) *slot = (SetSlot){hash, count + 1};
    if (count >= set->mask / 2) make_room(set, (uint64_t)count * 3);
    return count;
}

uint32_t value_set_add(ValueSet *set, Value value) {
    if (!set->members) *set = set_new(set->vm, 0);
    return add_member(set, value, hash_value(set, value));
}

enum { BATCH_SIZE = 64 };

/* Hashes a batch of items from `start`, and gives its end. With that done beforehand, the probes
 * follow one another so closely that the processor waits for the memory of several at once. */
static NEVER_INLINE uint32_t hash_batch(ValueSet *set, const List *list, uint32_t start,
                                        uint32_t *restrict hashes) {
    const uint32_t left = list_length(list) - start, count = left < BATCH_SIZE ? left : BATCH_SIZE;
    const Value *items = list->items + start;
    vm_charge(set->vm, count);
    uint32_t at = 0;
    /* With no calls in it, this loop keeps everything in machine registers. */
    for (const Vm *vm = set->vm; at < count && is_number(items[at]); at++)
        hashes[at] = hash_number(vm, items[at]);
    for (; at < count; at++) hashes[at] = hash_value(set, items[at]);
    return start + count;
}

/* The set of `keys`. Unless it is NULL, `firsts` gets the item of each new key. */
static ValueSet set_of(Vm *vm, const List *keys, const List *items, List *firsts) {
    ValueSet set = set_new(vm, list_length(keys));
    uint32_t hashes[BATCH_SIZE];
    for (uint32_t at = 0; at < list_length(keys);) {
        for (const uint32_t end = hash_batch(&set, keys, at, hashes); at < end; at++) {
            const uint32_t member = add_member(&set, keys->items[at], hashes[at % BATCH_SIZE]);
            if (firsts && member == list_length(firsts)) list_append(vm, firsts, items->items[at]);
        }
    }
    return set;
}

List *list_unique(Vm *vm, const List *items, const List *keys) {
    List *firsts = items == keys ? NULL : list_new(vm, 0);
    const ValueSet set = set_of(vm, keys, items, firsts);
    blob_free(vm, set.slots);
    if (firsts) return firsts;
    const uint32_t count = list_length(set.members);
    return count < set.members->capacity / 4 ? list_from(vm, set.members->items, count)
                                             : set.members;
}

List *list_sift(Vm *vm, const List *items, const List *others, bool keeps_members) {
    ValueSet set = set_of(vm, others, NULL, NULL);
    const uint32_t length = list_length(items);
    List *kept = list_new(vm, length);
    const Value *all = items->items;
    Value *out = kept->items;
    uint32_t count = 0, hashes[BATCH_SIZE];
    for (uint32_t at = 0; at < length;) {
        const uint32_t end = hash_batch(&set, items, at, hashes);
        for (const ValueSet fixed = set; at < end; at++) {
            const Value item = out[count] = all[at];
            count += !!find_slot(&fixed, item, hashes[at % BATCH_SIZE])->number == keeps_members;
        }
    }
    kept->header.length = count;
    if (!(items->header.flags & LIST_NUMBERS)) list_changed(vm, kept);
    blob_free(vm, set.slots);
    return count < length / 4 ? list_from(vm, kept->items, count) : kept;
}
