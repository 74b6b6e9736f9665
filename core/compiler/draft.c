/* draft.c: hidden variables, and the node that a finished draft becomes. */
#include "compiler/draft.h"

Variable *draft_hold(Tree *tree, Draft *draft, Node *value) {
    if (!draft->scope) draft->scope = tree_scope(tree);
    Variable *variable = tree_variable(tree, draft->scope, NULL);
    draft_add(draft, node_declare(tree, node_name(tree, value->span, variable), value));
    return variable;
}

Node *draft_finish(Tree *tree, Draft *draft, Node *last) {
    if (last) draft_add(draft, last);
    return node_compound(tree, draft->scope, draft->statements.first);
}
