/* pattern.h: regular expressions in the style of RE2, matched in time linear in the text.
 * A bad pattern raises ERROR_VALUE. Recent patterns are kept compiled. */
#pragma once
#include "vm/vm.h"

/* The leftmost match, in bytes. With a NULL `match`, only whether there is one. */
bool pattern_find(Vm *vm, String *pattern, const String *text, Span *match);
/* The texts of all matches that do not overlap, but for an empty one directly after another. */
List *pattern_find_all(Vm *vm, String *pattern, String *text);
