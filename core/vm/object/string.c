/* string.c: making, joining, hashing and interning strings. */
#include "vm/language.h"
#include "vm/memory/collector.h"
#include "vm/memory/pages.h"
#include "vm/object/characters.h"
#include "vm/run/budget.h"

/* Below this a copy is cheaper than sharing. */
enum { SHORTEST_SHARED = 96 };
/* And below this, cheaper than a collection. */
enum { SHORTEST_CONTESTED = 1 << 16 };

ALWAYS_INLINE String *allocate_header(Vm *vm, size_t extra, uint32_t length) {
    String *string = heap_allocate(vm, TYPE_STRING, sizeof(String) + extra);
    string->header.length = length;
    string->hash = string->characters = 0;
    return string;
}

ALWAYS_INLINE String *allocate_whole(Vm *vm, uint64_t length) {
    if (UNLIKELY(length > MAX_LENGTH)) vm_fail(vm, FAULT_TOO_LONG, NIL, NIL, 0);
    String *string = allocate_header(vm, ((size_t)length | 7) + 1, (uint32_t)length);
    string->bytes = (char *)(string + 1);
    string->bytes[length] = '\0';
    return string;
}

String *string_allocate(Vm *vm, uint64_t length) { return allocate_whole(vm, length); }

String *string_new(Vm *vm, const char *bytes, size_t length) {
    if (length <= 1) return length ? string_of_byte(vm, (uint8_t)bytes[0]) : vm->strings.empty;
    String *string = allocate_whole(vm, length);
    copy_bytes(string->bytes, bytes, length);
    return string;
}

String *string_from_c(Vm *vm, const char *text) { return string_new(vm, text, strlen(text)); }

/* A shared blob's header counts the bytes in use, or is 0 once nothing may be added. */
static uint32_t *used_bytes(const String *shared) { return &((Object *)shared->bytes - 1)->length; }

/* Whether `right` can follow `left` in its blob. Another string may have gone on from `left`
 * already, as when a script tries an append before it makes it. That is no obstacle as long as the
 * two agree on every byte that both have. */
ALWAYS_INLINE bool may_follow(const String *left, const String *right, uint32_t length) {
    if (!(left->header.flags & STRING_SHARED) || length >= blob_capacity(left->bytes)) return false;
    const uint32_t used = *used_bytes(left), start = string_length(left);
    if (LIKELY(used == start)) return true;
    return used > start &&
           memcmp(left->bytes + start, right->bytes, (used < length ? used : length) - start) == 0;
}

/* Whether another string has gone on from a long `left`, into room that would do for `length`. */
static bool is_contested(const String *left, uint32_t length) {
    return left->header.flags & STRING_SHARED && string_length(left) >= SHORTEST_CONTESTED &&
           *used_bytes(left) > string_length(left) && length < blob_capacity(left->bytes);
}

/* A script that tries one ending and then adds another has usually dropped the first by now. A
 * minor collection can show that, in less time than a copy takes. */
static bool has_outlived_others(Vm *vm, const String *left) {
    const Large *storage = large_of((const Object *)left->bytes - 1);
    const uint32_t length = string_length(left);
    return storage->longest_string <= length && collector_run_early(vm, length / 256) &&
           storage->longest_string <= length;
}

static String *join_in_blob(Vm *vm, String *left, const String *right, uint32_t length) {
    char *bytes = left->bytes;
    uint32_t used = string_length(left);
    bool takes_over = false;
    if (may_follow(left, right, length)) {
        used = *used_bytes(left);
    } else {
        /* If another string has already grown from `left`, it is probably a prefix that many will
         * share, as in `folder + name`. Then the new blob gets no spare room. */
        const bool is_prefix = left->header.flags & STRING_SHARED && *used_bytes(left) != used;
        /* Steps must not depend on what the collector finds. So with or without a copy, they are
         * taken, and `left` ends up in a blob of the same size with the new string. */
        takes_over = is_contested(left, length);
        vm_charge_bytes(vm, used);
        if (!takes_over || !has_outlived_others(vm, left)) {
            bytes = blob_new(vm, takes_over ? blob_capacity(bytes)
                                            : (uint64_t)length + 1 + (is_prefix ? 0 : length / 2));
            memcpy(bytes, left->bytes, used);
        }
    }
    String *joined = allocate_header(vm, 0, length);
    joined->header.flags = STRING_SHARED | STRING_JOINED;
    joined->bytes = bytes;
    if (length <= used) return joined;
    copy_bytes(bytes + used, right->bytes + (used - string_length(left)), length - used);
    bytes[length] = '\0';
    *used_bytes(joined) = length;
    if (takes_over) {
        left->bytes = bytes;
        heap_changed(vm, left);
    }
    return joined;
}

/* Copies two strings that are not shared, with a last zero. Each word is stored once and whole, so
 * whatever reads the result next need not wait for it to reach the cache. */
ALWAYS_INLINE void join_words(char *to, const String *left, const String *right) {
    const uint32_t shift = string_length(left) % 8 * 8;
    const char *from = left->bytes, *end = to + string_length(left) + string_length(right);
    for (uint32_t words = string_length(left) / 8; words > 0; words--, to += 8, from += 8)
        memcpy(to, from, 8);
    uint64_t pending = bytes_as_word(from, 8) & (((uint64_t)1 << shift) - 1);
    for (uint32_t read = 0; to <= end; to += 8, read += 8) {
        const uint64_t word =
            read < string_length(right) ? bytes_as_word(right->bytes + read, 8) : 0;
        pending |= word << shift;
        memcpy(to, &pending, 8);
        pending = word >> 1 >> (63 - shift);
    }
}

String *string_join(Vm *vm, String *left, String *right) {
    const uint32_t left_length = string_length(left);
    const uint32_t right_length = string_length(right);
    const uint32_t length = left_length + right_length;
    if (left_length == 0 || right_length == 0) return left_length ? left : right;
    String *joined;
    if (left_length >= SHORTEST_SHARED && left->header.flags & STRING_JOINED &&
        length <= MAX_LENGTH && OPTIMIZING(vm)) {
        vm_charge_bytes(vm, right_length);
        /* A script that appends to one string twice was probably measuring a trial, as word
         * wrapping does. Count its characters now, so that the count can be carried along below. */
        if (left->header.flags & STRING_SHARED && *used_bytes(left) > left_length)
            utf8_length(vm, left);
        joined = join_in_blob(vm, left, right, length);
    } else {
        joined = allocate_whole(vm, length);
        joined->header.flags = STRING_JOINED;
        if (length < 64) {
            join_words(joined->bytes, left, right);
        } else {
            memcpy(joined->bytes, left->bytes, left_length);
            memcpy(joined->bytes + left_length, right->bytes, right_length);
            vm_charge_bytes(vm, length);
        }
    }
    /* Carrying the count along keeps it linear to measure a string as it grows. A stray
     * continuation byte may complete a character across the join. */
    if (left->characters && (right->characters || left->header.flags & STRING_SHARED) &&
        (right->bytes[0] & 0xC0) != 0x80)
        joined->characters = left->characters + utf8_length(vm, right);
    return joined;
}

String *string_append(Vm *vm, String *left, const char *bytes, size_t length) {
    ASSERT(is_long_head(string_value(left)) && length <= MAX_LENGTH);
    /* Nothing keeps the right side of such a join, so it need not be on the heap. */
    String right = {.header = {.type = TYPE_STRING, .length = (uint32_t)length},
                    .bytes = (char *)bytes};
    return string_join(vm, left, &right);
}

const char *string_terminated(Vm *vm, String *string) {
    if (!(string->header.flags & STRING_SHARED)) return string->bytes;
    const uint32_t length = string_length(string);
    if (string->bytes[length] != '\0') {
        char *own = blob_new(vm, (uint64_t)length + 1);
        memcpy(own, string->bytes, length);
        own[length] = '\0';
        string->bytes = own;
        heap_changed(vm, string);
    }
    *used_bytes(string) = 0;
    return string->bytes;
}

/* Only 32 bits of input enter each round, under a secret multiplier, so there is no pair of
 * strings that collides in every state. */
uint32_t hash_bytes(const Vm *vm, const char *bytes, size_t length) {
    const uint64_t key = vm->strings.hash_key;
    uint64_t hash = key + length;
    uint32_t chunk = 0;
    if (length >= 4) {
        const char *last = bytes + length - 4;
        for (; bytes < last; bytes += 4) {
            memcpy(&chunk, bytes, 4);
            hash = hash_round(hash ^ chunk, key);
        }
        memcpy(&chunk, last, 4);
    } else if (length) {
        chunk = (uint8_t)bytes[0] << 8 | (uint8_t)bytes[length / 2] << 16 |
                (uint32_t)(uint8_t)bytes[length - 1] << 24;
    }
    return (uint32_t)(hash_round(hash ^ chunk, key) * key >> 32) | 1U << 31;
}

static void insert_interned(Vm *vm, String *string) {
    uint32_t slot = string->hash & vm->strings.interned_mask;
    while (vm->strings.interned[slot]) slot = (slot + 1) & vm->strings.interned_mask;
    vm->strings.interned[slot] = string;
}

static void grow_interned(Vm *vm) {
    const size_t old_size = vm->strings.interned ? (size_t)vm->strings.interned_mask + 1 : 0;
    const size_t size = old_size ? old_size * 2 : 256;
    String **grown = (String **)heap_resize(vm, NULL, 0, size * sizeof(void *));
    memset((void *)grown, 0, size * sizeof(void *));
    String **old = vm->strings.interned;
    vm->strings.interned = grown;
    vm->strings.interned_mask = (uint32_t)size - 1;
    for (size_t slot = 0; slot < old_size; slot++)
        if (old[slot]) insert_interned(vm, old[slot]);
    heap_try_resize(vm, (void *)old, old_size * sizeof(void *), 0);
}

String *string_intern(Vm *vm, const char *bytes, size_t length) {
    if (vm->strings.interned_count >= vm->strings.interned_mask / 2) grow_interned(vm);
    const uint32_t hash = hash_bytes(vm, bytes, length);
    for (uint32_t slot = hash; vm->strings.interned[slot & vm->strings.interned_mask]; slot++) {
        String *known = vm->strings.interned[slot & vm->strings.interned_mask];
        if (known->hash == hash && string_length(known) == length &&
            (!length || memcmp(known->bytes, bytes, length) == 0))
            return known;
    }
    String *string = string_allocate(vm, length);
    copy_bytes(string->bytes, bytes, length);
    string->header.flags = STRING_INTERNED;
    string->hash = hash;
    string->characters = length == 1;
    insert_interned(vm, string);
    vm->strings.interned_count++;
    heap_remember(vm, string);
    return string;
}

String *string_intern_c(Vm *vm, const char *text) { return string_intern(vm, text, strlen(text)); }

/* Rehashes in place. The scan starts at an empty slot, which no probe sequence crosses, so each
 * survivor lands at or before its old slot and none is visited twice. */
void string_prune_interned(Vm *vm) {
    if (!vm->strings.interned) return;
    uint32_t gap = 0;
    while (vm->strings.interned[gap]) gap++;
    for (uint32_t ahead = 1; ahead <= vm->strings.interned_mask; ahead++) {
        String **slot = &vm->strings.interned[(gap + ahead) & vm->strings.interned_mask];
        String *string = *slot;
        if (!string) continue;
        *slot = NULL;
        if (is_marked(vm, string)) insert_interned(vm, string);
        else vm->strings.interned_count--;
    }
}

int string_compare(const String *left, const String *right) {
    const uint32_t left_length = string_length(left);
    const uint32_t right_length = string_length(right);
    const uint32_t shared = left_length < right_length ? left_length : right_length;
    /* Most strings differ too soon for a call to pay. */
    uint32_t at = 0;
    for (; at < shared && at < 4; at++)
        if (left->bytes[at] != right->bytes[at])
            return (uint8_t)left->bytes[at] - (uint8_t)right->bytes[at];
    const int order = memcmp(left->bytes + at, right->bytes + at, shared - at);
    return order ? order : (left_length > right_length) - (left_length < right_length);
}

bool string_is(const String *string, const char *text) {
    return strlen(text) == string_length(string) &&
           memcmp(string->bytes, text, string_length(string)) == 0;
}
