/* total.c: a sum that is the same to the last bit as adding one item after another.
 *
 * In that order each addition waits for the one before. But whole numbers whose sizes add up to
 * less than 2^53 are never rounded, so a block of those may be added in any order, as vectors. */
#include "list/total.h"

enum { BLOCK_ITEMS = 64 };

/* False, with the total unchanged, unless it and the block's items are such whole numbers. */
static NEVER_INLINE bool add_whole_block(const Value *items, double *total) {
    typedef double Two __attribute__((vector_size(16), aligned(8)));
    typedef uint64_t TwoBits __attribute__((vector_size(16)));
    /* Adding this rounds an item to a whole number, which then shows in the low bits. For an item
     * between -2^40 and 2^40, the bits above the lowest 41 are those of 2^52. */
    const double offset = 0x1p52 + 0x1p40;
    const uint64_t high_bits = number_value(0x1p52);
    TwoBits sums = {0}, sizes = {0}, fractions = {0};
#pragma GCC unroll 4
    for (uint32_t at = 0; at < BLOCK_ITEMS; at += 2) {
        const Two pair = *(const Two *)(items + at), rounded = pair + offset;
        sums += (TwoBits)rounded;
        sizes |= (TwoBits)rounded ^ high_bits;
        fractions |= (TwoBits)(rounded - offset) ^ (TwoBits)pair;
    }
    if ((sizes[0] | sizes[1]) >> 41 || fractions[0] | fractions[1] || !(fabs(*total) < 0x1p52) ||
        *total != (double)(int64_t)*total)
        return false;
    *total += (double)(int64_t)(sums[0] + sums[1] - BLOCK_ITEMS * number_value(offset));
    return true;
}

/* Goes on from item `at`, for what doubles cannot add. */
static Value add_exactly(Vm *vm, const List *list, uint32_t at, Value total) {
    for (; at < list_length(list); at++) {
        if (!is_any_number(list->items[at])) return UNSET;
        vm_charge(vm, 1);
        total = numbers_operate(vm, OPERATOR_ADD, total, list->items[at]);
    }
    return total;
}

uint32_t numbers_add_in_order(const Vm *vm, const Value *numbers, uint32_t count, double *total,
                              Value *totals) {
    const double limit = vm->exact_limit;
    double sum = *total;
    uint32_t at = 0;
    /* One test serves four additions. An item that is not a plain number makes the total NaN. */
    for (; count - at >= 4; at += 4) {
        const double first = sum + as_number(numbers[at]),
                     second = first + as_number(numbers[at + 1]);
        const double third = second + as_number(numbers[at + 2]),
                     last = third + as_number(numbers[at + 3]);
        if (UNLIKELY(!(fabs(first) + fabs(second) + fabs(third) + fabs(last) <= limit))) break;
        sum = last;
        if (!totals) continue;
        totals[at] = number_value(first);
        totals[at + 1] = number_value(second);
        totals[at + 2] = number_value(third);
        totals[at + 3] = number_value(last);
    }
    for (; at < count && fabs(sum + as_number(numbers[at])) <= limit; at++) {
        sum += as_number(numbers[at]);
        if (totals) totals[at] = number_value(sum);
    }
    *total = sum;
    return at;
}

Value list_total(Vm *vm, const List *list) {
    const Value *items = list->items;
    const uint32_t count = list_length(list);
    double total = 0;
    uint32_t at = 0;
    vm_charge(vm, count / 8);
    while (OPTIMIZING(vm) && count - at >= BLOCK_ITEMS && add_whole_block(items + at, &total))
        at += BLOCK_ITEMS;
    at += numbers_add_in_order(vm, items + at, count - at, &total, NULL);
    return add_exactly(vm, list, at, number_value(total));
}
