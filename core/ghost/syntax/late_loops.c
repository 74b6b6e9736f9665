/* late_loops.c: copying a loop with its late names settled. */
#include "ghost/syntax/late_loops.h"

#include "compiler/draft.h"

/* The guard is a name whose candidates are all the outer variables that the copy leaves out. */
static void add_to_guard(Tree *tree, Node *guard, Variable *variable) {
    for (const Node *known = guard; known; known = known->first)
        if (known->variable == variable) return;
    node_add_candidate(tree, guard, variable);
}

static Node *duplicate(Tree *tree, const Node *node) {
    Node *copy = tree_allocate(tree, sizeof *copy);
    *copy = *node;
    copy->next = NULL;
    return copy;
}

static Node *copy_settled(Tree *tree, const Node *node, Node *guard) {
    if (!node) return NULL;
    Node *copy = duplicate(tree, node);
    if (node->kind == NODE_NAME && node->first && node->variable->function == tree->function) {
        for (node = node->first; node; node = node->first)
            add_to_guard(tree, guard, node->variable);
        copy->first = NULL;
        copy->flags &= ~NODE_MAY_BE_UNSET;
        return copy;
    }
    if (node->kind == NODE_NAME || node->kind == NODE_CONSTANT) return copy;
    copy->first = copy_settled(tree, node->first, guard);
    copy->third = copy_settled(tree, node->third, guard);
    Node **link = &copy->second;
    for (const Node *item = node->second; item; item = item->next) {
        *link = copy_settled(tree, item, guard);
        link = &(*link)->next;
    }
    return copy;
}

/* The guard's last candidate holds a pointer, which no Ghost script can. So reading that shows
 * that the others are unset. */
static void specialize(Tree *tree, Node *loop) {
    Span span = loop->span;
    Node *guard = node_name(tree, span, NULL);
    Node *settled = copy_settled(tree, loop, guard);
    if (!guard->variable) return;
    Value mark = pointer_new(tree->vm, NULL);
    Draft test = {0};
    node_add_candidate(tree, guard, draft_hold(tree, &test, node_constant(tree, span, mark)));
    Node *is_mark = node_binary(tree, span, OPERATOR_SAME, guard, node_constant(tree, span, mark));
    Node *branch = node_branch(tree, span, draft_finish(tree, &test, is_mark), settled, NULL);
    Node *choice = node_choice(branch, duplicate(tree, loop));
    choice->next = loop->next;
    *loop = *choice;
}

void ghost_specialize_loops(Tree *tree, const PlainLoop *latest) {
    Function *top_level = tree->function;
    for (const PlainLoop *loop = latest; loop; loop = loop->earlier) {
        tree->function = loop->function;
        specialize(tree, loop->node);
    }
    tree->function = top_level;
}
