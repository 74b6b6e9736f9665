/* table.c: hashing, probing and growing. */
#include "vm/object/table.h"

#include <math.h>

#include "vm/language.h"
#include "vm/object/equality.h"
#include "vm/object/objects.h"
#include "vm/run/budget.h"

enum { SMALLEST_CAPACITY = 4, LARGEST_CAPACITY = 1 << 30 };

ALWAYS_INLINE uint32_t *index_of(Table *table) {
    return (uint32_t *)(table->pairs + table->capacity);
}

/* Each collision is a mispredicted branch. They matter more than the index's size, until it
 * outgrows the processor's cache. */
ALWAYS_INLINE uint32_t index_slots(uint32_t capacity) {
    return capacity * (capacity <= 1 << 15 ? 4 : 2);
}

static uint64_t table_size(uint32_t capacity) {
    return sizeof(Table) + (uint64_t)capacity * sizeof(Pair) +
           (uint64_t)index_slots(capacity) * sizeof(uint32_t);
}

/* A pointer or a wide number, whose key is the bits in its box. */
ALWAYS_INLINE bool is_boxed_bits(Value value) {
    return tag_of(value) == TAG_OBJECT &&
           (as_object(value)->type == TYPE_POINTER || is_wide(value));
}

/* 0 and -0 are one key. */
ALWAYS_INLINE Value normal_key(Value key) { return key == number_value(-0.0) ? 0 : key; }

ALWAYS_INLINE uint32_t hash_key(const Vm *vm, Value key) {
    if (is_string(key)) return string_hash(vm, as_string(key));
    if (LIKELY(!is_boxed_bits(key))) return hash_bits(vm, key);
    return hash_bits(vm,
                     is_wide(key) ? (uint64_t)as_wide(key) : (uintptr_t)as_pointer(key)->address);
}

ALWAYS_INLINE bool same_text(Value stored, Value key) {
    stored &= ~(Value)FIELD_BIT;
    return stored == key || (is_string(stored) && string_equal(as_string(stored), as_string(key)));
}
ALWAYS_INLINE bool same_bits(Value stored, Value key) { return stored == key; }

/* Inlined once for each way to compare keys. */
ALWAYS_INLINE Value *probe(Table *table, Value key, uint32_t hash, bool (*same)(Value, Value)) {
    const uint32_t mask = table->mask;
    const uint32_t *index = index_of(table);
    for (uint32_t slot = hash;; slot++) {
        const uint32_t found = index[slot & mask];
        if (!found) return NULL;
        if ((found ^ hash) > mask) continue;
        Pair *pair = &table->pairs[(found & mask) - 1];
        if (LIKELY(same(pair->key, key))) return &pair->value;
    }
}

ALWAYS_INLINE bool same_short_text(Value stored, Value key) {
    if (stored == key) return true;
    const String *text = as_string(stored & ~(Value)FIELD_BIT);
    const uint32_t length = string_length(as_string(key));
    return is_string(stored) && string_length(text) == length &&
           same_few_bytes(text->bytes, as_string(key)->bytes, length);
}

NEVER_INLINE static Value *find_long_text(Vm *vm, Table *table, Value key) {
    vm_owe_bytes(vm, string_length(as_string(key)));
    return probe(table, key, string_hash(vm, as_string(key)), same_text);
}

NEVER_INLINE static Value *hash_and_find(Vm *vm, Table *table, Value key) {
    string_hash(vm, as_string(key));
    return table_find(vm, table, key);
}

/* The usual key takes no call that returns here, so there are no registers to save. */
ALWAYS_INLINE Value *find_text(Vm *vm, Table *table, Value key) {
    const String *text = as_string(key);
    if (UNLIKELY(string_length(text) > FEW_BYTES)) return find_long_text(vm, table, key);
    return LIKELY(text->hash) ? probe(table, key, text->hash, same_short_text)
                              : hash_and_find(vm, table, key);
}

NEVER_INLINE static Value *find_boxed_bits(Vm *vm, Table *table, Value key) {
    return probe(table, key, hash_key(vm, key), values_identical);
}

ALWAYS_INLINE bool is_dense(const Table *table) { return table->dense_from == table->dense_from; }

Value *table_find(Vm *vm, Table *table, Value key) {
    if (is_dense(table)) {
        const double position = as_number(key) - table->dense_from;
        if (!(position >= 0 && position < table->used)) return NULL;
        Pair *pair = &table->pairs[(int32_t)position];
        return pair->key == normal_key(key) ? &pair->value : NULL;
    }
    if (is_string(key)) return find_text(vm, table, key);
    if (UNLIKELY(is_boxed_bits(key))) return find_boxed_bits(vm, table, key);
    key = normal_key(key);
    return probe(table, key, hash_bits(vm, key), same_bits);
}

ALWAYS_INLINE void index_pair(const Vm *vm, Table *table, uint32_t position) {
    const uint32_t hash = hash_key(vm, pair_key(&table->pairs[position]));
    const uint32_t mask = table->mask;
    uint32_t *index = index_of(table);
    uint32_t slot = hash & mask;
    /* A key that comes and goes takes its old slot again, or its probes would grow ever longer. */
    while (index[slot] &&
           ((index[slot] ^ hash) > mask || table->pairs[(index[slot] & mask) - 1].key != UNSET))
        slot = (slot + 1) & mask;
    index[slot] = (hash & ~mask) | (position + 1);
}

/* Writes the index from scratch. The table is not dense afterwards. */
NEVER_INLINE static void index_pairs(const Vm *vm, Table *table, uint32_t count) {
    table->dense_from = NAN;
    memset(index_of(table), 0, ((size_t)table->mask + 1) * sizeof(uint32_t));
    for (uint32_t position = 0; position < count; position++)
        if (table->pairs[position].key != UNSET) index_pair(vm, table, position);
}

/* Whether a table that is dense before `position` is so with that pair too. */
ALWAYS_INLINE bool stays_dense(const Vm *vm, Table *table, uint32_t position) {
    const double key = as_number(table->pairs[position].key);
    if (position == 0 && fabs(key) < MAX_LENGTH) table->dense_from = (int32_t)key;
    return key == table->dense_from + position && OPTIMIZING(vm);
}

static uint32_t capacity_for(Vm *vm, uint64_t count) {
    if (count > LARGEST_CAPACITY) vm_fail(vm, FAULT_TOO_LONG, NIL, NIL, 0);
    uint32_t capacity = SMALLEST_CAPACITY;
    while (capacity < count) capacity *= 2;
    return capacity;
}

static void set_capacity(Table *table, uint32_t capacity) {
    table->capacity = capacity;
    table->mask = index_slots(capacity) - 1;
    table->dense_from = 0;
    table->version = NULL;
    table->eager_copies = 0;
}

Table *table_new(Vm *vm, uint32_t count) {
    const uint32_t capacity = capacity_for(vm, count);
    Table *table = blob_new(vm, table_size(capacity));
    table->used = 0;
    table->ranks = NULL;
    set_capacity(table, capacity);
    return table;
}

Table *table_copy(Vm *vm, const Table *table) {
    const uint64_t size = table_size(table->capacity);
    vm_charge_bytes(vm, (size_t)size);
    Table *copy = memcpy(blob_new(vm, size), table, (size_t)size);
    copy->version = NULL;
    return copy;
}

uint32_t ranks_find(Ranks *ranks, uint32_t rank) {
    if (rank >= ranks->count + ranks->dropped) return rank - ranks->dropped;
    const uint32_t hint = ranks->hint;
    const bool is_past_hint =
        hint == 0 || (hint <= ranks->count && ranks->of_pair[hint - 1] < rank);
    uint32_t low = is_past_hint && rank ? hint : 0, high = rank ? ranks->count : 0;
    if (low < high && ranks->of_pair[low] >= rank) high = low;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (ranks->of_pair[middle] < rank) low = middle + 1;
        else high = middle;
    }
    ranks->hint = low + 1;
    return low;
}

/* The ranks of the `count` pairs that are left. They start again rather than overflow. */
static Ranks *ranks_without_gaps(Vm *vm, const Table *table, uint32_t count) {
    const uint32_t end = table_rank(table, table->used);
    if (end > UINT32_MAX / 2) return NULL;
    if (count == table->used) return table->ranks;
    Ranks *ranks = blob_new(vm, sizeof(Ranks) + (uint64_t)count * sizeof(uint32_t));
    *ranks = (Ranks){.dropped = end - count};
    for (uint32_t position = 0; position < table->used; position++)
        if (table->pairs[position].key != UNSET)
            ranks->of_pair[ranks->count++] = table_rank(table, position);
    return ranks;
}

void table_rebuild(Vm *vm, Map *map) { table_reserve(vm, map, map_count(map) / 2 + 1); }

NEVER_INLINE void table_reserve(Vm *vm, Map *map, uint32_t extra) {
    const uint32_t capacity = capacity_for(vm, (uint64_t)map_count(map) + extra);
    /* Under 256 pairs take no steps. The engine fills small tables of its own on first use, and a
     * run's count of steps must not depend on whether it was the first. */
    vm_charge(vm, map->table->used & ~0xFFU);
    Ranks *ranks = ranks_without_gaps(vm, map->table, map_count(map));
    if (capacity > map->table->capacity)
        map->table = blob_resize(vm, map->table, table_size(capacity));
    const Table *old = map->table;
    Table *table = capacity < old->capacity ? blob_new(vm, table_size(capacity)) : map->table;
    const uint32_t used = old->used;
    uint32_t kept = 0;
    for (uint32_t position = 0; position < used; position++)
        if (old->pairs[position].key != UNSET) table->pairs[kept++] = old->pairs[position];
    table->used = kept;
    table->ranks = ranks;
    set_capacity(table, capacity);
    uint32_t dense = 0;
    while (dense < kept && stays_dense(vm, table, dense)) dense++;
    if (dense < kept) index_pairs(vm, table, kept);
    map->table = table;
    heap_changed(vm, map);
}

Pair *table_add(Vm *vm, Map *map, Value key) {
    if (UNLIKELY(map->table->used == map->table->capacity)) table_rebuild(vm, map);
    Table *table = map->table;
    ASSERT(key != UNSET && table->used < table->capacity);
    const uint32_t position = table->used++;
    table->pairs[position] = (Pair){NIL, normal_key(key)};
    if (!is_dense(table)) index_pair(vm, table, position);
    else if (!stays_dense(vm, table, position)) index_pairs(vm, table, table->used);
    map->header.length++;
    return &table->pairs[position];
}

uint32_t table_place_number(Vm *vm, Map *map, Value key, Value first_value) {
    Table *table = map->table;
    key = normal_key(key);
    if (is_dense(table) || table->used == table->capacity) {
        Pair *pair = pair_of(table_find(vm, table, key));
        if (!pair) (pair = table_add(vm, map, key))->value = first_value;
        return (uint32_t)(pair - map->table->pairs);
    }
    const uint32_t hash = hash_bits(vm, key), mask = table->mask;
    uint32_t *index = index_of(table), slot = hash & mask;
    for (uint32_t found; (found = index[slot]); slot = (slot + 1) & mask)
        if ((found ^ hash) <= mask && table->pairs[(found & mask) - 1].key == key)
            return (found & mask) - 1;
    table->pairs[table->used] = (Pair){first_value, key};
    index[slot] = (hash & ~mask) | ++table->used;
    map->header.length++;
    return table->used - 1;
}

void table_remove(Table *table, Pair *pair) {
    *pair = (Pair){(Value)(pair - table->pairs) + 1, UNSET};
}

/* Each walk over a gap shortens the next, so a map that was once large is not slow for ever. */
uint32_t table_skip_gap(Table *table, uint32_t position) {
    uint32_t end = position;
    while (end < table->used && table->pairs[end].key == UNSET)
        end = (uint32_t)table->pairs[end].value;
    while (position < end) {
        Value *later = &table->pairs[position].value;
        position = (uint32_t)*later;
        *later = end;
    }
    return end;
}
