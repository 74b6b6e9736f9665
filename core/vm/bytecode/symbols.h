/* symbols.h: the names in a function's source, which the compiler keeps only for a recording.
 *
 * They are plain lists, so the collector needs to know nothing of them. Each struct here is how a
 * run of a list's items is read. An offset is in words of code, and is a raw integer like a slot.
 */
#pragma once
#include "vm/object/list.h"

/* A variable that is in register `slot` from `start` up to `end`, perhaps inside a Cell. */
typedef struct Local {
    Value name, slot, start, end;
} Local;

/* A variable that the code uses to find a position in a list. */
typedef struct Subscript {
    Value name;
    /* A list that says how to get to the list: a variable's name, then pairs of a name and whether
     * that is a field rather than another variable to index by. */
    Value path;
    Value offset;    /* Of the use, to tell apart two variables of one name. */
    Value is_direct; /* Otherwise it only goes into one that is, as `low` does into `middle`. */
} Subscript;

typedef struct Symbols {
    Value locals, subscripts;
    Value captures; /* The name of each, or NIL for a hidden one. */
    Value prototype;
    Value first_site; /* The observer fills this in. */
} Symbols;

/* The items of the list `value` as an array of `Struct`, and how many of those there are. */
#define ROWS_OF(Struct, value) ((Struct *)as_list(value)->items)
#define ROW_COUNT(Struct, value) \
    ((uint32_t)(list_length(as_list(value)) / (sizeof(Struct) / sizeof(Value))))
/* Adds a struct to the list `value`. */
#define ADD_ROW(vm, value, row) \
    list_append_items(vm, as_list(value), (const Value *)&(row), sizeof(row) / sizeof(Value))
