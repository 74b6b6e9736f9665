/* hooks.h: the parts of `ghost_language`, and the helpers that they share. */
#pragma once
#include "compiler/survey.h"
#include "ghost/language.h"
#include "library/diagnostics/suggest.h"

/* In language.c. The type's name as a sentence needs it: "a number", "an instance", "null". */
const char *ghost_type_phrase(Value value);

/* In syntax/parser.c. */
Closure *ghost_compile(Vm *vm, Source *source, ChunkKind kind);
void ghost_survey(Survey *survey);

/* In diagnostics/surveyor.c. */
extern const Surveyor ghost_surveyor;

/* In operators.c. */
Value ghost_operate(Vm *vm, Operator operation, Value left, Value right);
Value ghost_get_index(Vm *vm, Value receiver, Value index);
Value ghost_set_index(Vm *vm, Value receiver, Value index, Value value);
Value ghost_iterable(Vm *vm, Value subject);
void ghost_spread(Vm *vm, List *list, Value items, bool as_arguments);
/* Gives the key back, if a map may have it. */
Value ghost_key(Vm *vm, Value key);

/* In members.c. */
Member ghost_find_member(Vm *vm, Value receiver, String *name, Access access);

/* In diagnostics/errors.c. */
RAISES void ghost_fail(Vm *vm, Fault fault, Value subject, Value detail, uint32_t position);
RAISES Value ghost_find_call_method(Vm *vm, Value callee);
/* The type error "cannot ACTION a string". `hint` may be NULL. */
RAISES void ghost_cannot(Vm *vm, const char *action, Value value, const char *hint);

/* In diagnostics/hints.c. Each gives a help line, or NULL. */
String *ghost_variable_hint(Vm *vm, String *name);
/* The same, once `suggestion` has been offered the script's own names. */
String *ghost_unknown_name_hint(Vm *vm, Suggestion *suggestion);
String *ghost_member_hint(Vm *vm, Value receiver, String *name, Access access);
/* For a name that is close to one of the module's variables or, for a library, rows. */
String *ghost_export_hint(Vm *vm, Module *module, String *name);
/* For an import that found nothing. */
String *ghost_path_hint(Vm *vm, String *path);

/* In diagnostics/report.c. */
void ghost_report(Vm *vm, Buffer *text);

/* In imports.c. The library module of that name, without its scheme, or NULL. */
Module *ghost_library(Vm *vm, const char *name);
/* A new map of the module's top-level variables that are set. */
Map *ghost_variables(Vm *vm, const Module *module);

/* Whether it is the value of `super` alone. */
bool ghost_is_super(Value value);
/* What such a value's member is, or UNSET. For a call, it is bound to the `this` of that `super`.
 */
Value ghost_super_member(Vm *vm, Value super, String *name, Access access);
