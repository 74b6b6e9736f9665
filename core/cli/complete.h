/* complete.h: the names that could finish what is being typed. It looks at the live values, and
 * runs no script code. */
#pragma once
#include "vm/vm.h"

/* Both parts last until the state next runs. */
typedef struct Completion {
    List *names;          /* In order. */
    const char *addition; /* What all of them have in common after the text. */
} Completion;

/* Completes the text from `start` up to `end`. False if that does not end in a name or a dot. */
bool complete(Vm *vm, const char *start, const char *end, Completion *completion);
