/* modules.h: the `steep:` modules. One table of rows for each serves both languages. */
#pragma once
#include "library/diagnostics/suggest.h"

extern const Method steep_lists_module[];
extern const Method steep_json_module[];
extern const Method steep_text_module[];
extern const Method steep_errors_module[];

/* For a language's table of libraries. They are named as scripts import them. */
#define STEEP_MODULES                                                       \
    {"steep:lists", steep_lists_module}, {"steep:json", steep_json_module}, \
        {"steep:text", steep_text_module}, {                                \
        "steep:errors", steep_errors_module                                 \
    }
enum { STEEP_MODULE_COUNT = 4 };

/* NULL if `path` names none. */
const Library *steep_module_at(const String *path);

/* For hints, each giving NULL if there is none: the module that is called `name` without its
 * prefix, in any letter case, and the one that has a function of that name. */
const Library *steep_module_called(const String *name);
const Library *steep_module_with(const String *name);
/* The module that has a function `name` for what `receiver.name()` was meant to do. */
const Library *steep_module_for_method(Vm *vm, const Class *receiver, const String *name);

/* Offers the path of each. */
void suggest_steep_modules(Vm *vm, Suggestion *suggestion);

/* The name without its prefix. */
static inline const char *steep_module_short_name(const Library *module) {
    return module->name + strlen("steep:");
}
