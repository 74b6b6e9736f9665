/* draft.h: a compound in the making, with the hidden variables that a construct is lowered to. */
#pragma once
#include "compiler/tree.h"

typedef struct Draft {
    Scope *scope; /* May be NULL until there is something to hold. */
    NodeList statements;
} Draft;

static inline void draft_add(Draft *draft, Node *statement) {
    node_list_add(&draft->statements, statement);
}

/* Adds a statement that keeps `value` in a new hidden variable. */
Variable *draft_hold(Tree *tree, Draft *draft, Node *value);

/* Adds `last`, unless it is NULL, and makes the compound. */
Node *draft_finish(Tree *tree, Draft *draft, Node *last);
