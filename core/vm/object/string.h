/* string.h: immutable byte strings.
 *
 * Making a string is an allocation and a copy: it is hashed only when a map needs that, and only
 * names and constants are interned. A string that is added to again and again shares one growing
 * blob with its successors, which makes `text = text + piece` linear. The price is that `bytes`
 * need not end in a zero; string_terminated gives bytes that do. */
#pragma once
#include "vm/memory/heap.h"

struct String {
    Object header;       /* `length` counts bytes. */
    uint32_t hash;       /* 0 until string_hash is asked. */
    uint32_t characters; /* Code points, for a library to fill in; 0 until then. */
    char *bytes;
};

enum {
    STRING_INTERNED = OBJECT_FIRST_FREE_FLAG,
    STRING_JOINED = STRING_INTERNED << 1, /* Made by `+`, so likely to be added to again. */
    STRING_SHARED = STRING_INTERNED << 2, /* Its bytes are in a blob. */
};

ALWAYS_INLINE uint32_t string_length(const String *string) { return string->header.length; }

/* A string whose bytes the caller then fills in. With their zero, they have room up to a multiple
 * of 8. Raises if it would be too long. */
String *string_allocate(Vm *vm, uint64_t length);
String *string_new(Vm *vm, const char *bytes, size_t length);
String *string_from_c(Vm *vm, const char *text);
String *string_join(Vm *vm, String *left, String *right);
/* string_join, for a `left` that is_long_head. */
String *string_append(Vm *vm, String *left, const char *bytes, size_t length);

/* Whether a text that starts with `part` should be made by adding the rest to it. That is what
 * makes it linear to grow a string by templates, `join` or `format`. */
ALWAYS_INLINE bool is_long_head(Value part) {
    return is_string(part) && string_length(as_string(part)) > 128;
}

/* The one interned string with these bytes. Names of members and variables must be interned. */
String *string_intern(Vm *vm, const char *bytes, size_t length);
String *string_intern_c(Vm *vm, const char *text);
/* Forgets the interned strings that a full collection did not reach. */
void string_prune_interned(Vm *vm);

ALWAYS_INLINE String *string_of_byte(Vm *vm, uint8_t byte) {
    String *string = vm->strings.bytes[byte];
    if (LIKELY(string)) return string;
    return vm->strings.bytes[byte] = string_intern(vm, (const char[]){(char)byte}, 1);
}

/* The bytes with a zero after them, at an address that holds for the string's life. */
const char *string_terminated(Vm *vm, String *string);

enum { FEW_BYTES = 16 };

/* memcpy, without the call for the short pieces that most text is made of. */
ALWAYS_INLINE void copy_bytes(char *to, const char *from, size_t length) {
    if (length > FEW_BYTES) {
        memcpy(to, from, length);
    } else if (length >= 8) {
        memcpy(to, from, 8);
        memcpy(to + length - 8, from + length - 8, 8);
    } else if (length >= 4) {
        memcpy(to, from, 4);
        memcpy(to + length - 4, from + length - 4, 4);
    } else if (length) {
        to[0] = from[0];
        to[length / 2] = from[length / 2];
        to[length - 1] = from[length - 1];
    }
}

ALWAYS_INLINE uint64_t bytes_as_word(const char *bytes, size_t count) {
    uint64_t word = 0;
    memcpy(&word, bytes, count);
    return word;
}

ALWAYS_INLINE bool same_ends(const char *left, const char *right, size_t length, size_t size) {
    return bytes_as_word(left, size) == bytes_as_word(right, size) &&
           bytes_as_word(left + length - size, size) == bytes_as_word(right + length - size, size);
}

/* Whether up to FEW_BYTES are equal. */
ALWAYS_INLINE bool same_few_bytes(const char *left, const char *right, size_t length) {
    if (length >= 8) return same_ends(left, right, length, 8);
    if (length >= 4) return same_ends(left, right, length, 4);
    return length >= 2 ? same_ends(left, right, length, 2) : !length || *left == *right;
}

ALWAYS_INLINE uint64_t hash_round(uint64_t bits, uint64_t key) {
    bits *= key;
    return bits ^ bits >> 32;
}

/* For the bits of a number or an address. */
ALWAYS_INLINE uint32_t hash_bits(const Vm *vm, uint64_t bits) {
    return (uint32_t)(hash_round(bits ^ bits >> 32, vm->strings.hash_key) * vm->strings.hash_key >>
                      32);
}

uint32_t hash_bytes(const Vm *vm, const char *bytes, size_t length); /* Never 0. */

ALWAYS_INLINE uint32_t string_hash(const Vm *vm, String *string) {
    if (UNLIKELY(!string->hash))
        string->hash = hash_bytes(vm, string->bytes, string_length(string));
    return string->hash;
}

ALWAYS_INLINE bool string_equal(const String *left, const String *right) {
    if (left == right) return true;
    if (left->header.flags & right->header.flags & STRING_INTERNED) return false;
    return string_length(left) == string_length(right) &&
           memcmp(left->bytes, right->bytes, string_length(left)) == 0;
}

/* Negative, zero or positive, by bytes. */
int string_compare(const String *left, const String *right);
bool string_is(const String *string, const char *text);
