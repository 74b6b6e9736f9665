/* equality.h: truth and sameness, without any operator methods. */
#pragma once
#include "vm/object/string.h"

ALWAYS_INLINE bool value_is_true(const Vm *vm, Value value) {
    if (value == TRUE_VALUE) return true;
    if (tag_of(value) == TAG_SPECIAL) return false;
    if (is_number(value))
        return as_number(value) != 0 || !(vm->false_when_empty & TYPE_BIT(TYPE_NUMBER));
    if (tag_of(value) < TAG_STRING || tag_of(value) == TAG_INSTANCE) return true;
    return as_object(value)->length != 0 ||
           !(vm->false_when_empty & TYPE_BIT(as_object(value)->type));
}

/* Numbers, strings and pointers by value; all else by identity. */
bool values_identical(Value left, Value right);

/* As that, but lists, maps, ranges, dates and durations by their contents. Runs no script code.
 * Raises FAULT_TOO_NESTED past MAX_DATA_DEPTH, which is how a cycle ends. */
bool values_equal(Vm *vm, Value left, Value right);

/* How deep any walk over lists and maps must be able to go. */
enum { MAX_DATA_DEPTH = 20000 };

enum { ITEMS_SEEN_AT_ONCE = 4 };

/* Whether `left` is of another type than the object `right`, or they are two lists or two records
 * of one shape that begin with numbers that tell them apart. It takes no steps. */
bool values_differ_at_once(Value left, Value right);
