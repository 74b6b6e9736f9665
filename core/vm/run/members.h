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

enum { MEMBER_CACHE_SIZE = 256 };

struct MemberCache {
    CachedMember entries[MEMBER_CACHE_SIZE];
};

/* The member_key of a list or string: its tag, with every bit of the address set. */
ALWAYS_INLINE uint64_t tag_key(Value value) { return value | (TAGGED(1, 0) - 1); }

/* Receivers with the same key have the same members. Never 0. */
ALWAYS_INLINE uint64_t member_key(Value receiver) {
    if (has_fields(receiver)) return (uintptr_t)as_map(receiver)->shape;
    if (tag_of(receiver) >= TAG_CLOSURE) return tag_key(receiver);
    const Type type = type_of(receiver);
    return type == TYPE_CLASS ? (uintptr_t)as_class(receiver) : type * 2U + 1;
}

/* The cache must exist, as it does once any instruction has been filled from it. */
ALWAYS_INLINE CachedMember *member_cache_entry(const Vm *vm, uint64_t key, const String *name,
                                               Access access) {
    const uint32_t hash = (uint32_t)key / 8 * 0x9E3779B1U + name->hash * 0x85EBCA6BU;
    return &vm->member_cache->entries[((hash >> 24) + access) % MEMBER_CACHE_SIZE];
}

ALWAYS_INLINE bool member_matches(const CachedMember *entry, uint64_t key, const String *name,
                                  Access access) {
    return entry->key == key && entry->name == name && entry->access == access;
}

/* Fills the state's entry for this member if it can have one. Raises if there is no such member. */
void member_resolve(Vm *vm, Value receiver, String *name, Access access);

/* The state's entry for this member, or NULL. */
ALWAYS_INLINE const CachedMember *member_find_cached(const Vm *vm, Value receiver,
                                                     const String *name, Access access) {
    if (UNLIKELY(!vm->member_cache)) return NULL;
    const uint64_t key = member_key(receiver);
    const CachedMember *entry = member_cache_entry(vm, key, name, access);
    return LIKELY(member_matches(entry, key, name, access)) ? entry : NULL;
}

/* What a read or call would find, without doing it. False unless the member surely exists. */
bool member_peek(Vm *vm, Value receiver, String *name, Access access, CachedMember *member);

/* The slow paths of GET_FIELD, SET_FIELD and INVOKE, which also fill the instruction's cache. */
Value member_get_slowly(Vm *vm, Word *pc, Value *base);
Value member_set_slowly(Vm *vm, Word *pc, Value *base);
Value member_invoke_slowly(Vm *vm, Word *pc, Value *base);
