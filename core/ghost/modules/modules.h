/* modules.h: Ghost's library modules, its dates and durations, and its format strings.
 *
 * The bodies of a module's rows ignore their receiver. An attribute such as `currentSeed` must run
 * at each read. */
#pragma once
#include "vm/vm.h"

extern const Method ghost_random_module[], ghost_json_module[], ghost_os_module[],
    ghost_file_module[], ghost_path_module[], ghost_date_module[];

/* Entries for a table of Library. */
#define GHOST_MODULES                                                                      \
    {"random", ghost_random_module}, {"json", ghost_json_module}, {"os", ghost_os_module}, \
        {"file", ghost_file_module}, {"path", ghost_path_module}, {                        \
        "date", ghost_date_module                                                          \
    }

/* The rows of TYPE_DATE and TYPE_DURATION. */
extern const Method ghost_date_methods[], ghost_duration_methods[];

/* Writes the text of a date or duration. */
void ghost_describe_time(Vm *vm, Buffer *text, Value value);
/* Negative, zero or positive, by instant. */
int ghost_compare_dates(Value left, Value right);

/* The body of a string's `format`. */
Value ghost_string_format(Vm *vm, Value self, Args args);
