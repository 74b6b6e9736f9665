/* hints.h: the line of advice that may follow an error. Each function gives NULL if it has none.
 *
 * Most mistakes are slips of spelling, or habits from Ghost, JavaScript and Python. */
#pragma once
#include "library/diagnostics/suggest.h"

#define IF_HAS_NO_VALUE "an 'if' has no value; write 'test ? a : b'"

/* For an undefined name that is a word of another language. */
String *tea_hint_for_habit(Vm *vm, const String *name);
/* Names the best of what has been offered. */
String *tea_hint_for_spelling(Vm *vm, const Suggestion *suggestion);
/* For a name or path that may have been meant for a `steep:` module. */
String *tea_hint_for_module(Vm *vm, const String *name);
String *tea_hint_for_variable(Vm *vm, const Suggestion *suggestion, bool is_assigned);
/* For a member that is neither in `class` nor among `fields`, which may be NULL. */
String *tea_hint_for_member(Vm *vm, Class *class, const Map *fields, String *name);
/* For the source text where the parser stopped. */
String *tea_hint_for_syntax(Vm *vm, const char *text);
