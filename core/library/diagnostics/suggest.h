/* suggest.h: "did you mean". Offer every name that could have been meant, then read `best`:
 *
 *     Suggestion suggestion = {.wanted = name};
 *     suggest_members(vm, &suggestion, class);
 *     if (suggestion.best) ...                                                                  */
#pragma once
#include "vm/vm.h"

typedef struct Suggestion {
    const String *wanted;
    String *best; /* NULL until a name is close enough. Never equal to `wanted`. */
    uint32_t distance;
} Suggestion;

void suggest_name(Suggestion *suggestion, String *name);
/* The string keys of a map, which may be NULL. */
void suggest_keys(Suggestion *suggestion, const Map *map);
/* The names in a module's `variables`, or in `vm->globals`, that have a value. */
void suggest_variables(Suggestion *suggestion, const Map *variables);
void suggest_members(Vm *vm, Suggestion *suggestion, Class *class);

/* A table of habits is one string of these: what someone wrote, and how the language says it. */
#define HABIT(written, way) written "\0" way "\0"

/* The way to say `name`, or NULL if it is no habit. */
const char *suggest_habit(const char *habits, const String *name);
