/* routine.h: compiling a whole source as the body of a function, for a host's `compile`.
 *
 * The parsers know nothing of this. They take the source for top-level code, in a module that has
 * the parameters among its variables. Afterwards each top-level variable that is a parameter, or
 * that the source assigns, is made a local one. So a call shares nothing with the next, and an
 * error's position is that of the text as it was given. */
#pragma once
#include "compiler/tree.h"

struct Routine {
    const List *parameters; /* Interned names, all different. */
    Module *home;           /* Whose top-level variables the source may read. */
    /* Set by routine_adapt: the first mention of a name that nothing defines, or NULL. */
    String *undefined;
    Span undefined_span;
};

/* Changes a tree that has been parsed, and gives its new body. */
Node *routine_adapt(Tree *tree, Routine *routine, Node *body);
