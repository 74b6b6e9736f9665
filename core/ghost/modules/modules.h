/* modules.h: Ghost's library modules, its dates and durations, and its format strings.
 *
 * The bodies of a module's rows ignore their receiver. An attribute such as `currentSeed` must run
 * at each read. */
#pragma once
#include "vm/vm.h"

extern const Method ghost_math_module[], ghost_random_module[], ghost_json_module[],
    ghost_os_module[], ghost_file_module[], ghost_path_module[], ghost_date_module[],
    ghost_reflection_module[];

/* What `ghost:NAME` can import. Ends in {0}. */
extern const Library *const ghost_modules;

/* The rows of TYPE_DATE and TYPE_DURATION. */
extern const Method ghost_date_methods[], ghost_duration_methods[];

/* Writes the text of a date or duration. */
void ghost_describe_time(Vm *vm, Buffer *text, Value value);
/* The same with any fraction of a second, so that `parseISO` gives an equal date. */
void ghost_describe_time_exactly(Vm *vm, Buffer *text, Value value);

/* The body of a string's `format`. */
Value ghost_string_format(Vm *vm, Value self, Args args);
/* The body of `random.seed` and `math.randomSeed`. */
Value ghost_random_seed(Vm *vm, Value self, Args args);
