/* compiler.h: from a syntax tree to a function that runs it. */
#pragma once
#include "compiler/tree.h"

/* `body` is the top level's code. Frees the tree. Raises ERROR_SYNTAX past a limit on size. */
Closure *compile_tree(Tree *tree, Node *body);
