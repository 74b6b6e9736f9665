/* members.h: remembering what `receiver.name` means.
 *
 * The language is asked once for each kind of receiver and name. The answer goes in one table for
 * the whole state, and each instruction keeps the last one that it used. */
#pragma once
#include "vm/language.h"

typedef struct CachedMember {
    uint64_t key;
    String *name;
    Value value; /* For a field that a write adds: the Shape after it. */
    uint8_t kind, access;
    uint16_t offset; /* Of a record's field, in bytes. */
} CachedMember;

/* An open hash table, about half full at most. An entry whose key is 0 is free. */
struct MemberCache {
    uint32_t mask, count;
    CachedMember entries[];
};

ALWAYS_INLINE size_t member_cache_size(uint32_t entries) {
    return sizeof(MemberCache) + entries * sizeof(CachedMember);
}

/* The member_key of a list or string: its tag, with every bit of the address set. */
ALWAYS_INLINE uint64_t tag_key(Value value) { return value | (TAGGED(1, 0) - 1); }

/* Receivers with the same key have the same members. Never 0. */
ALWAYS_INLINE uint64_t member_key(Value receiver) {
    if (has_fields(receiver)) return (uintptr_t)as_map(receiver)->shape;
    if (tag_of(receiver) >= TAG_CLOSURE) return tag_key(receiver);
    const Type type = type_of(receiver);
    return type == TYPE_CLASS ? (uintptr_t)as_class(receiver) : type * 2U + 1;
}

ALWAYS_INLINE uint32_t member_hash(uint64_t key, const String *name, Access access) {
    return (((uint32_t)key ^ (uint32_t)(uintptr_t)name >> 3) * 0x9E3779B1U >> 20) + access;
}

/* The entry, or NULL. The cache must exist, as it does once an instruction has been filled. */
ALWAYS_INLINE const CachedMember *member_cache_find(const MemberCache *cache, uint64_t key,
                                                    const String *name, Access access) {
    for (uint32_t slot = member_hash(key, name, access);; slot++) {
        const CachedMember *entry = &cache->entries[slot & cache->mask];
        if (LIKELY(entry->key == key && entry->name == name && entry->access == access))
            return entry;
        if (!entry->key) return NULL;
    }
}

/* Fills the state's entry for this member if it can have one. Raises if there is no such member. */
void member_resolve(Vm *vm, Value receiver, String *name, Access access);

/* The state's entry for this member, or NULL. */
ALWAYS_INLINE const CachedMember *member_find_cached(const Vm *vm, Value receiver,
                                                     const String *name, Access access) {
    if (UNLIKELY(!vm->member_cache)) return NULL;
    return member_cache_find(vm->member_cache, member_key(receiver), name, access);
}

/* What a read or call would find, without doing it. False unless the member surely exists. */
bool member_peek(Vm *vm, Value receiver, String *name, Access access, CachedMember *member);

/* The slow paths of GET_FIELD, SET_FIELD and INVOKE, which also fill the instruction's cache. */
Value member_get_slowly(Vm *vm, Word *pc, Value *base);
Value member_set_slowly(Vm *vm, Word *pc, Value *base);
Value member_invoke_slowly(Vm *vm, Word *pc, Value *base);
