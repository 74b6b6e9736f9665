/* radix.c: one sort for numbers, strings and any series of such keys.
 *
 * What moves is an *entry*: an item's position in its low half and a *digest* of its key in the
 * high half. A group of entries is sorted in three moves. Each key, or the next seven bytes of a
 * string, becomes a *rank*: a 64-bit number with the same order. The 16 to 32 bits in which the
 * group's ranks differ most become the digests, and two or four counting passes sort by those.
 * Entries left with one digest are a new group, sorted later by the bits left out, the next bytes
 * or the next key. */
#include "list/radix.h"

#include "list/row.h"

enum {
    SMALL_GROUP = 24,
    STRING_STRIDE = 7, /* The eighth byte of a rank counts the bytes left, up to one more. */
    FREE_BYTES = 64,
    WIDEST_DIGIT = 11,
    DIGEST_SHIFT = 32,
    WORK_BETWEEN_CHECKS = 1 << 18,
};

typedef struct Group {
    uint32_t start, count;
    uint32_t key, offset; /* What the entries are not yet known to agree on. */
} Group;

typedef struct Sorter {
    Vm *vm;
    SortOrder order;
    uint64_t *entries, *spare;
    Buffer groups;
    uint64_t work;
} Sorter;

ALWAYS_INLINE uint64_t number_rank(Value value) {
    double number = as_number(value);
    uint64_t bits = number == number ? number_value(number + 0.0) : CANONICAL_NAN;
    uint64_t sign = (uint64_t)1 << 63;
    return bits & sign ? sign - (bits ^ sign) : sign + bits;
}

ALWAYS_INLINE uint64_t four_bytes(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* The rank of a string's bytes from `offset`. Overlapping reads cover any length with few branches.
 */
ALWAYS_INLINE uint64_t string_rank(const String *string, uint32_t offset) {
    const uint8_t *bytes = (const uint8_t *)string->bytes + offset;
    uint32_t left = string_length(string) - offset;
    uint32_t taken = left < STRING_STRIDE ? left : STRING_STRIDE;
    uint64_t rank = taken + (left > STRING_STRIDE);
    if (taken >= 4)
        return rank | four_bytes(bytes) << 32 | four_bytes(bytes + taken - 4) << (64 - 8 * taken);
    for (uint32_t at = 0; at < taken; at++) rank |= (uint64_t)bytes[at] << (56 - 8 * at);
    return rank;
}

static void note_work(Sorter *sorter, uint32_t count) {
    sorter->work += count;
    if (sorter->work < WORK_BETWEEN_CHECKS) return;
    sorter->work = 0;
    vm_check_limits(sorter->vm);
}

/* Places each entry by counting those that go before it. That is quadratic, but has no branch to
 * mispredict. */
static void sort_small_group(uint64_t *entries, const uint64_t *ranks, uint32_t count) {
    uint32_t positions[SMALL_GROUP];
    uint8_t ties[SMALL_GROUP] = {0};
    for (uint32_t at = 0; at < count; at++) positions[at] = (uint32_t)entries[at];
    for (uint32_t at = 0; at < count; at++) {
        uint64_t smaller = 0;
        for (uint32_t other = 0; other < count; other++) smaller += ranks[other] < ranks[at];
        entries[smaller + ties[smaller]++] = smaller << DIGEST_SHIFT | positions[at];
    }
}

/* How a group's ranks differ. */
typedef struct Spread {
    uint64_t least, greatest, differing;
    uint32_t falls;
} Spread;

static NEVER_INLINE Spread measure_spread(const uint64_t *ranks, uint32_t count) {
    Spread spread = {ranks[0], ranks[0]};
    uint64_t previous = ranks[0];
    for (uint32_t at = 1; at < count; at++) {
        uint64_t rank = ranks[at];
        spread.least = rank < spread.least ? rank : spread.least;
        spread.greatest = rank > spread.greatest ? rank : spread.greatest;
        spread.differing |= rank ^ previous;
        spread.falls += rank < previous;
        previous = rank;
    }
    return spread;
}

/* One counting pass. `places` arrives holding how many entries have each digit. */
static NEVER_INLINE void sort_by_digit(uint64_t *out, const uint64_t *entries, uint32_t count,
                                       uint32_t *places, uint32_t shift, uint32_t mask) {
    for (uint32_t digit = 0, place = 0; digit <= mask; digit++) {
        uint32_t size = places[digit];
        places[digit] = place;
        place += size;
    }
    for (const uint64_t *entry = entries; entry < entries + count; entry++)
        out[places[*entry >> shift & mask]++] = *entry;
}

/* Two digits at a time, so that the entries end where they began. */
static NEVER_INLINE void sort_by_digits(uint64_t *entries, uint64_t *spare, uint32_t count,
                                        uint32_t shift, uint32_t width) {
    uint32_t places[2 << WIDEST_DIGIT];
    uint32_t mask = (1U << width) - 1;
    uint32_t *upper_places = places + mask + 1;
    memset(places, 0, 2 * sizeof *places << width);
    for (const uint64_t *entry = entries; entry < entries + count; entry++) {
        uint32_t digits = (uint32_t)(*entry >> shift);
        places[digits & mask]++;
        upper_places[digits >> width & mask]++;
    }
    sort_by_digit(spare, entries, count, places, shift, mask);
    sort_by_digit(entries, spare, count, upper_places, shift + width, mask);
}

/* Overwrites `ranks`. False if the digests had no room for every bit that differs. Two digits leave
 * few ties, unless there are very many entries or the ranks are text, whose bits say little. */
static bool sort_large_group(Sorter *sorter, uint64_t *entries, uint64_t *ranks, uint32_t count,
                             bool has_strings) {
    Spread spread = measure_spread(ranks, count);
    uint32_t top =
        spread.differing ? 64 - (uint32_t)__builtin_clzll(spread.greatest - spread.least) : 0;
    uint32_t bottom = spread.differing ? (uint32_t)__builtin_ctzll(spread.differing) : 0;
    uint32_t two_digits = count < 1 << 9 ? 16 : 2 * WIDEST_DIGIT;
    uint32_t most = (has_strings && count >= 1 << 9) || count > 1 << 17 ? DIGEST_SHIFT : two_digits;
    uint32_t bits = top - bottom < most ? top - bottom : most;
    for (uint32_t at = 0; at < count; at++)
        entries[at] =
            (ranks[at] - spread.least) >> (top - bits) << DIGEST_SHIFT | (uint32_t)entries[at];
    if (spread.falls == count - 1) {
        /* Ranks that share a digest are turned round too, but no two of them are equal. */
        row_reverse(entries, entries, count);
    } else if (spread.falls) {
        uint32_t width = bits > two_digits ? (bits + 3) / 4 : (bits + 1) / 2;
        for (uint32_t done = 0; done < bits; done += 2 * width) {
            sort_by_digits(entries, ranks, count, DIGEST_SHIFT + done, width);
            note_work(sorter, count);
        }
    }
    return bits == top - bottom;
}

static NEVER_INLINE void rank_entries(uint64_t *ranks, const uint64_t *entries, uint32_t count,
                                      SortKey key, uint32_t offset) {
    const uint64_t flip = key.is_descending ? UINT64_MAX : 0;
    if (is_string(key.values[0])) {
        for (uint32_t at = 0; at < count; at++)
            ranks[at] = string_rank(as_string(key.values[(uint32_t)entries[at]]), offset) ^ flip;
    } else {
        for (uint32_t at = 0; at < count; at++)
            ranks[at] = number_rank(key.values[(uint32_t)entries[at]]) ^ flip;
    }
}

static void sort_group(Sorter *sorter, Group group) {
    const SortKey *key = &sorter->order.keys[group.key];
    const Value *values = key->values;
    uint64_t *entries = sorter->entries + group.start;
    uint64_t *ranks = sorter->spare;
    bool has_strings = is_string(values[0]);
    rank_entries(ranks, entries, group.count, *key, group.offset);
    note_work(sorter, group.count);
    if (group.offset >= FREE_BYTES) vm_charge(sorter->vm, group.count);

    bool is_exact = true;
    if (group.count <= SMALL_GROUP) sort_small_group(entries, ranks, group.count);
    else is_exact = sort_large_group(sorter, entries, ranks, group.count, has_strings);
    if (is_exact && !has_strings && group.key + 1 == sorter->order.key_count) return;

    for (uint32_t start = 0, end = 1; end < group.count; start = end++) {
        while (end < group.count && (entries[end] ^ entries[start]) >> DIGEST_SHIFT == 0) end++;
        if (end - start == 1) continue;
        Group tie = {group.start + start, end - start, group.key, group.offset};
        if (is_exact) {
            Value value = values[(uint32_t)entries[start]];
            tie.offset += STRING_STRIDE;
            if (!has_strings || string_length(as_string(value)) <= tie.offset) {
                tie.key++;
                tie.offset = 0;
            }
        }
        if (tie.key == sorter->order.key_count) continue;
        *(Group *)buffer_reserve(sorter->vm, &sorter->groups, sizeof tie) = tie;
        sorter->groups.length += sizeof tie;
    }
}

void radix_sort(Vm *vm, Value *items, uint32_t count, SortOrder order) {
    if (!count) return;
    uint64_t small_room[2 * SMALL_GROUP];
    uint64_t *room = count <= SMALL_GROUP ? small_room : blob_new(vm, (uint64_t)count * 16);
    Sorter sorter = {vm, order, room, room + count};
    for (uint32_t at = 0; at < count; at++) room[at] = order.reverses_ties ? count - 1 - at : at;

    sort_group(&sorter, (Group){0, count, 0, 0});
    while (sorter.groups.length) {
        sorter.groups.length -= sizeof(Group);
        sort_group(&sorter, *(Group *)(sorter.groups.bytes + sorter.groups.length));
    }
    memcpy(sorter.spare, items, count * sizeof *items);
    for (uint32_t at = 0; at < count; at++) items[at] = sorter.spare[(uint32_t)room[at]];
    if (room != small_room) blob_free(vm, room);
}
