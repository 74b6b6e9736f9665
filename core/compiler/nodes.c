/* nodes.c: the constructors, which also work out what a node inherits from its children. */
#include "compiler/survey.h"

static void adopt(Node *parent, const Node *child) {
    if (!child) return;
    parent->flags |= child->flags & (NODE_CALLS | NODE_ASSIGNS);
    if (child->extent.start < parent->extent.start && child->extent.end)
        parent->extent.start = child->extent.start;
}

static Node *make(Tree *tree, NodeKind kind, Span span, Node *first, Node *second) {
    Node *node = tree_allocate(tree, sizeof(Node));
    node->kind = (uint8_t)kind;
    node->span = node->extent = span;
    if (tree->consumed > span.end) node->extent.end = tree->consumed;
    node->first = first;
    node->second = second;
    adopt(node, first);
    adopt(node, second);
    if (UNLIKELY(tree->survey)) survey_log(tree->survey, node);
    return node;
}

/* For a node that evaluates `first` and then does something with it. */
static Node *link(Tree *tree, NodeKind kind, Span span, Node *first, Node *second) {
    Node *node = make(tree, kind, span, first, second);
    node->chain = (uint8_t)(first->chain + (first->chain < UINT8_MAX));
    return node;
}

/* A node's sequence hangs from `second`. */
static Node *with_sequence(Node *node, Node *sequence) {
    node->second = sequence;
    for (const Node *item = sequence; item; item = item->next) adopt(node, item);
    return node;
}

static Node *with_arguments(Node *node, Node *arguments) {
    node->flags |= NODE_CALLS;
    return with_sequence(node, arguments);
}

void node_list_add(NodeList *list, Node *node) {
    *(list->first ? &list->last->next : &list->first) = node;
    list->last = node;
    list->count++;
}

Node *node_begin_statement(Tree *tree, NodeList *statements, Span first) {
    if (!tree->vm->timeline) return NULL;
    node_list_add(statements, make(tree, NODE_MARK, first, NULL, NULL));
    return statements->last;
}

Node *node_constant(Tree *tree, Span span, Value constant) {
    Node *node = make(tree, NODE_CONSTANT, span, NULL, NULL);
    node->constant = constant;
    return node;
}

Node *node_name(Tree *tree, Span span, Variable *variable) {
    Node *node = make(tree, NODE_NAME, span, NULL, NULL);
    node->variable = variable;
    node->user = tree->function;
    node->next_use = tree->uses;
    return tree->uses = node;
}

void node_add_candidate(Tree *tree, Node *name, Variable *variable) {
    name->flags |= NODE_MAY_BE_UNSET;
    Node *last = name;
    while (last->first) last = last->first;
    if (last->variable) last = last->first = make(tree, NODE_NAME, name->span, NULL, NULL);
    last->variable = variable;
}

Node *tree_end_function(Tree *tree, Node *body) {
    Function *function = tree->function;
    function->body = body;
    tree->function = function->enclosing;
    if (tree->is_early && !tree->function->enclosing) {
        function->earlier = tree->finished;
        tree->finished = function;
    }
    Node *node = make(tree, NODE_FUNCTION, function->span, NULL, NULL);
    node->function = function;
    return node;
}

Node *node_spread(Tree *tree, Span span, Node *items) {
    return make(tree, NODE_SPREAD, span, items, NULL);
}

static Node *literal(Tree *tree, NodeKind kind, Span span, Node *items) {
    Node *node = make(tree, kind, span, NULL, NULL);
    for (const Node *item = items; item; item = item->next) node->count++;
    return with_sequence(node, items);
}

Node *node_list(Tree *tree, Span span, Node *items) {
    return literal(tree, NODE_LIST, span, items);
}

Node *node_entry(Tree *tree, Node *key, Node *value, bool is_field) {
    Node *node = make(tree, NODE_ENTRY, key->span, key, value);
    if (is_field) node->flags |= NODE_IS_FIELD;
    return node;
}

Node *node_map(Tree *tree, Span span, Node *entries) {
    return literal(tree, NODE_MAP, span, entries);
}

Node *node_template(Tree *tree, Span span, Node *parts) {
    return literal(tree, NODE_TEMPLATE, span, parts);
}

Node *node_check_length(Tree *tree, Span span, Node *list, uint32_t count) {
    Node *node = make(tree, NODE_CHECK_LENGTH, span, list, NULL);
    node->count = count;
    return node;
}

/* Constant folding: works out an operator on two numbers into `left`. NULL if it must wait to run.
 */
static Node *fold(Tree *tree, Operator operation, Node *left, const Node *right) {
    if (!OPTIMIZING(tree->vm) || left->kind != NODE_CONSTANT || right->kind != NODE_CONSTANT ||
        !is_any_number(left->constant) || !is_any_number(right->constant))
        return NULL;
    const bool divides = operation == OPERATOR_DIVIDE || operation == OPERATOR_MODULO;
    if (operation > OPERATOR_BIT_NOT || (divides && as_number(right->constant) == 0)) return NULL;
    left->constant = numbers_operate(tree->vm, operation, left->constant, right->constant);
    left->extent.end = right->extent.end;
    return left;
}

Node *node_unary(Tree *tree, Span span, Operator operation, Node *operand) {
    Node *node = fold(tree, operation, operand, operand);
    if (node) {
        node->extent.start = span.start;
        return node;
    }
    node = make(tree, NODE_UNARY, span, operand, NULL);
    node->operation = (uint8_t)operation;
    return node;
}

Node *node_binary(Tree *tree, Span span, Operator operation, Node *left, Node *right) {
    Node *node = fold(tree, operation, left, right);
    if (node) return node;
    const bool is_logical = operation == OPERATOR_AND || operation == OPERATOR_OR;
    node = link(tree, is_logical ? NODE_LOGICAL : NODE_BINARY, span, left, right);
    node->operation = (uint8_t)operation;
    return node;
}

Node *node_index(Tree *tree, Span span, Node *receiver, Node *index) {
    return link(tree, NODE_INDEX, span, receiver, index);
}

Node *node_member(Tree *tree, Span span, Node *receiver, String *name) {
    Node *node = link(tree, NODE_MEMBER, span, receiver, NULL);
    node->name = name;
    return node;
}

Node *node_call(Tree *tree, Span span, Node *callee, Node *arguments) {
    return with_arguments(link(tree, NODE_CALL, span, callee, NULL), arguments);
}

Node *node_call_method(Tree *tree, Span span, Node *method, Node *receiver, Node *arguments) {
    Node *node = make(tree, NODE_CALL_METHOD, span, method, receiver);
    node->third = receiver;
    return with_arguments(node, arguments);
}

Node *node_invoke(Tree *tree, Span span, Node *receiver, String *name, Node *arguments) {
    Node *node = link(tree, NODE_INVOKE, span, receiver, NULL);
    node->name = name;
    return with_arguments(node, arguments);
}

Node *node_new(Tree *tree, Span span, Node *class, Node *arguments) {
    return with_arguments(link(tree, NODE_NEW, span, class, NULL), arguments);
}

/* Its first argument is kept as `first`, so that a chain of primitives is a chain. */
Node *node_primitive(Tree *tree, Span span, const Method *primitive, Node *first, Node *second,
                     Node *third) {
    Node *node = link(tree, NODE_PRIMITIVE, span, first, NULL);
    node->primitive = primitive;
    if (second) second->next = third;
    return with_arguments(node, second);
}

Node *node_declare(Tree *tree, Node *name, Node *value) {
    Node *node = make(tree, NODE_DECLARE, name->span, name, value);
    node->flags |= NODE_ASSIGNS;
    name->flags |= NODE_IS_DECLARED;
    return node;
}

static Node *store(Tree *tree, NodeKind kind, Span span, Node *target, Node *value) {
    Node *node = make(tree, kind, span, target, value);
    if (target->kind == NODE_NAME) {
        node->flags |= NODE_ASSIGNS;
        target->flags |= NODE_IS_TARGET;
    }
    return node;
}

Node *node_assign(Tree *tree, Span span, Node *target, Node *value) {
    return store(tree, NODE_ASSIGN, span, target, value);
}

void node_make_declaration(Node *assignment) {
    assignment->kind = NODE_DECLARE;
    assignment->first->flags = (assignment->first->flags & ~NODE_IS_TARGET) | NODE_IS_DECLARED;
}

Node *node_update(Tree *tree, Span span, Operator operation, Node *target, Node *value) {
    Node *node = store(tree, NODE_UPDATE, span, target, value);
    node->operation = (uint8_t)operation;
    return node;
}

Node *node_compound(Tree *tree, Scope *scope, Node *statements) {
    const Span span = statements ? statements->span : (Span){tree->consumed, 0};
    Node *node = with_sequence(make(tree, NODE_COMPOUND, span, NULL, NULL), statements);
    node->scope = scope;
    return node;
}

static Node *with_third(Node *node, Node *third) {
    node->third = third;
    adopt(node, third);
    return node;
}

/* Until node_choice turns it round, `third` leads to the earlier branch. */
Node *node_branch(Tree *tree, Span span, Node *test, Node *then, Node *earlier) {
    Node *node = make(tree, NODE_IF, span, test, then);
    node->third = earlier;
    return node;
}

Node *node_choice(Node *last_branch, Node *otherwise) {
    for (Node *branch = last_branch, *earlier; branch; branch = earlier) {
        earlier = branch->third;
        otherwise = with_third(branch, otherwise);
    }
    return otherwise;
}

Node *node_case(Tree *tree, Node *earlier, Variable *subject, Node *value) {
    const Span span = value->span;
    Node *same = node_binary(tree, span, OPERATOR_SAME, node_name(tree, span, subject), value);
    return earlier ? node_binary(tree, span, OPERATOR_OR, earlier, same) : same;
}

static bool is_leaf(const Node *node) {
    return node->kind == NODE_CONSTANT || node->kind == NODE_NAME;
}

static bool is_simple(const Node *value) {
    return !value || is_leaf(value) ||
           (value->kind == NODE_BINARY && is_leaf(value->first) && is_leaf(value->second));
}

Node *node_loop(Tree *tree, Span span, Node *test, Node *body, Node *advance, Node *counter) {
    Node *node = with_third(make(tree, NODE_LOOP, span, test, body), advance);
    node->counter = counter;
    if (counter && (advance->kind == NODE_UPDATE || advance->kind == NODE_ASSIGN) &&
        is_simple(advance->second))
        counter->variable->advanced = advance->first;
    tree->function->has_loop = true;
    return node;
}

Node *node_for_in(Tree *tree, Span span, Node *first, Node *second, Node *subject, Node *body) {
    Node *node = make(tree, NODE_FOR_IN, span, subject, body);
    node->flags |= NODE_CALLS;
    node->counter = first;
    node->third = second;
    tree->function->has_loop = true;
    return node;
}

void node_make_range(Node *primitive, bool is_inclusive) {
    ASSERT(primitive->kind == NODE_PRIMITIVE);
    primitive->kind = NODE_RANGE;
    primitive->third = primitive->second->next;
    primitive->second->next = NULL;
    if (is_inclusive) primitive->flags |= NODE_IS_INCLUSIVE;
}

Node *node_jump(Tree *tree, Span span, NodeKind kind) { return make(tree, kind, span, NULL, NULL); }

Node *node_return(Tree *tree, Span span, Node *value) {
    return make(tree, NODE_RETURN, span, value, NULL);
}
