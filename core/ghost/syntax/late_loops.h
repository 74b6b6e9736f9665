/* late_loops.h: loops that do not pay for late names.
 *
 * A function that assigns a name which the file also assigns further down must test, at each use,
 * whether it means its own variable or the outer one. But an outer scope stands still during a
 * call, so if the outer variable is unset when a loop begins, it stays so. Such a loop is compiled
 * twice, and one test before it picks the copy in which those names are plain locals. */
#pragma once
#include "compiler/tree.h"

/* A loop with no function inside it, since those cannot be copied. */
typedef struct PlainLoop {
    Node *node;
    Function *function;
    struct PlainLoop *earlier;
} PlainLoop;

/* Copying recurses, so longer loops are left alone. In bytes of source. */
enum { MAX_COPIED_LOOP = 4000 };

/* After names are resolved. Every local that heads a list of candidates must have been made by an
 * assignment, and nothing may add to the top level from outside its text. */
void ghost_specialize_loops(Tree *tree, const PlainLoop *latest);
