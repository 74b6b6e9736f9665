/* language.h: Ghost as the engine sees it, and what its built-ins have in common. */
#pragma once
#include "vm/vm.h"

extern const Language ghost_language;

/* A row's "function" accepts only functions written in Ghost. A library module is a Module whose
 * class holds its rows: a method row is a function, and an attribute row is a property. */
extern const Method ghost_globals[], ghost_console[];
extern const Method ghost_plain_methods[], ghost_number_methods[], ghost_string_methods[];
extern const Method ghost_list_methods[], ghost_map_methods[];

/* The word that `type` gives. */
const char *ghost_type_name(Value value);

/* The word before "error:" in a report. */
const char *ghost_error_category(ErrorKind kind);

/* The argument error of the running built-in, whose argument `position` (from 0) should have been
 * `expected`, such as "a list of numbers". For checks that a signature cannot express. */
RAISES void ghost_bad_argument(Vm *vm, Args args, uint32_t position, const char *expected);

/* Positions from `start` up to `end`. */
typedef struct Bounds {
    uint32_t start, end;
} Bounds;

/* Reads the optional number arguments at `position` and after it, which default to 0 and `length`.
 * An index error unless 0 <= start <= end <= length. */
Bounds ghost_bounds(Vm *vm, Args args, uint32_t position, uint32_t length);

/* The value error for `/` or `%` with a zero on the right. */
RAISES void ghost_zero_divisor(Vm *vm);

/* The body of every `toString` row. */
Value ghost_to_string(Vm *vm, Value self, Args args);
