/* search.c: linear searches, with a fast loop each for numbers and short strings. */
#include "list/search.h"

#include "list/row.h"

/* Limits are checked after this many items. */
enum { STRETCH = 1 << 16 };
/* A search hashes the strings up to this long that it passes, so that the next one can skip them
 * without reading their bytes. */
enum { HASHED_LENGTH = 64 };

static bool is_same_text(Vm *vm, String *item, const String *wanted) {
    if (string_length(item) <= HASHED_LENGTH && string_hash(vm, item) != wanted->hash) return false;
    return string_equal(item, wanted);
}

static uint32_t find_short_string(Vm *vm, const Value *items, uint32_t count, String *wanted) {
    uint32_t hash = string_hash(vm, wanted);
    for (uint32_t at = 0; at < count; at++) {
        if (UNLIKELY(!is_string(items[at]))) continue;
        String *item = as_string(items[at]);
        if (UNLIKELY(item->hash == hash || !item->hash) && is_same_text(vm, item, wanted))
            return at;
    }
    return count;
}

/* The position of the first item equal to `wanted`, or `count`. */
static uint32_t find(Vm *vm, const Value *items, uint32_t count, Value wanted) {
    if (OPTIMIZING(vm)) {
        if (is_number(wanted)) return row_find(items, count, as_number(wanted));
        if (is_string(wanted) && string_length(as_string(wanted)) < HASHED_LENGTH)
            return find_short_string(vm, items, count, as_string(wanted));
    }
    uint32_t at = 0;
    if (is_object(wanted)) {
        while (at < count &&
               (values_differ_at_once(items[at], wanted) || !values_equal(vm, items[at], wanted)))
            at++;
    } else if (is_number(wanted)) {
        while (at < count && as_number(items[at]) != as_number(wanted)) at++;
    } else {
        while (at < count && items[at] != wanted) at++;
    }
    return at;
}

static uint32_t stretch_from(const List *list, uint32_t start) {
    uint32_t rest = list_length(list) - start;
    return rest < STRETCH ? rest : STRETCH;
}

int32_t list_index_of(Vm *vm, List *list, Value wanted) {
    for (uint32_t start = 0; start < list_length(list); start += STRETCH) {
        uint32_t count = stretch_from(list, start);
        uint32_t passed = find(vm, list->items + start, count, wanted);
        vm_charge_bytes(vm, passed * sizeof(Value));
        if (passed < count) return (int32_t)(start + passed);
    }
    return -1;
}

uint32_t list_count(Vm *vm, List *list, Value wanted) {
    uint32_t found = 0;
    for (uint32_t start = 0; start < list_length(list); start += STRETCH) {
        const Value *items = list->items + start;
        uint32_t count = stretch_from(list, start);
        vm_charge_bytes(vm, count * sizeof(Value));
        if (is_number(wanted) && OPTIMIZING(vm)) {
            found += row_count(items, count, as_number(wanted));
            continue;
        }
        for (uint32_t at = 0; (at += find(vm, items + at, count - at, wanted)) < count; at++)
            found++;
    }
    return found;
}
