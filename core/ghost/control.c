/* control.c: parsing `if`, `switch` and the loops. */
#include "ghost/parser.h"

Branch *ghost_branch(Parser *parser, Node *test, Node *then, Branch *earlier) {
    Branch *branch = tree_allocate(&parser->tree, sizeof *branch);
    *branch = (Branch){test, then, earlier};
    return branch;
}

static Branch *parse_branch(Parser *parser, Node *test, Branch *earlier) {
    return ghost_branch(parser, test, ghost_parse_block(parser), earlier);
}

Node *ghost_chain(Parser *parser, Span span, const Branch *branch, Node *otherwise) {
    for (; branch; branch = branch->earlier)
        otherwise = node_if(&parser->tree, span, branch->test, branch->then, otherwise);
    return otherwise ? otherwise : node_constant(&parser->tree, span, NIL);
}

static Node *parse_parenthesized(Parser *parser) {
    ghost_expect(parser, TOKEN_LEFT_PAREN);
    Node *inner = ghost_parse_expression(parser);
    ghost_expect(parser, TOKEN_RIGHT_PAREN);
    return inner;
}

Node *ghost_parse_if(Parser *parser) {
    Span span = parser->token.span;
    Branch *branches = NULL;
    while (ghost_accept(parser, TOKEN_IF)) {
        branches = parse_branch(parser, parse_parenthesized(parser), branches);
        if (!ghost_accept(parser, TOKEN_ELSE)) return ghost_chain(parser, span, branches, NULL);
    }
    return ghost_chain(parser, span, branches, ghost_parse_block(parser));
}

static Node *parse_case_values(Parser *parser, Variable *subject) {
    Tree *tree = &parser->tree;
    Node *any = NULL;
    do {
        Node *value = ghost_parse_expression(parser);
        Span span = value->span;
        Node *same = node_binary(tree, span, OPERATOR_SAME, node_name(tree, span, subject), value);
        any = any ? node_binary(tree, span, OPERATOR_OR, any, same) : same;
    } while (ghost_accept(parser, TOKEN_COMMA));
    return any;
}

Node *ghost_parse_switch(Parser *parser) {
    Span span = ghost_advance(parser).span;
    Steps steps = {0};
    tree_descend(&parser->tree, span);
    Variable *subject = ghost_hold(parser, &steps, parse_parenthesized(parser));
    Branch *branches = NULL;
    Node *otherwise = NULL;
    ghost_expect(parser, TOKEN_LEFT_BRACE);
    while (!ghost_accept(parser, TOKEN_RIGHT_BRACE)) {
        bool has_case = ghost_accept(parser, TOKEN_CASE);
        if (otherwise && next_is(parser, TOKEN_DEFAULT))
            tree_error(&parser->tree, parser->token.span, NULL, "a switch has only one `default`");
        if (ghost_accept(parser, TOKEN_DEFAULT)) otherwise = ghost_parse_block(parser);
        else if (!has_case) ghost_unexpected(parser, "`case`, `default` or `}`");
        else branches = parse_branch(parser, parse_case_values(parser, subject), branches);
    }
    tree_ascend(&parser->tree);
    return ghost_finish(parser, &steps, ghost_chain(parser, span, branches, otherwise));
}

static Node *parse_loop_body(Parser *parser) {
    ghost_expect(parser, TOKEN_RIGHT_PAREN);
    parser->in_loop = true;
    return ghost_parse_block(parser);
}

Node *ghost_parse_while(Parser *parser) {
    Span span = ghost_advance(parser).span;
    ghost_expect(parser, TOKEN_LEFT_PAREN);
    Node *test = ghost_parse_expression(parser);
    return node_loop(&parser->tree, span, test, parse_loop_body(parser), NULL, NULL);
}

/* From just after the `=`. */
static Node *parse_counting_for(Parser *parser, Span span, Token name, Steps *steps) {
    Tree *tree = &parser->tree;
    names_open(&parser->names, steps->scope);
    Node *counter = ghost_receive(parser, steps->scope, name);
    Variable *variable = counter->variable;
    const Event *mark = parser->names.last;
    Node *start = ghost_parse_expression(parser);
    if (names_used_since(mark, variable->name)) {
        Node *null = node_constant(tree, span, NIL);
        node_list_add(&steps->statements, node_declare(tree, counter, null));
        start = node_assign(tree, span, node_name(tree, name.span, variable), start);
    } else {
        start = node_declare(tree, counter, start);
    }
    node_list_add(&steps->statements, start);
    ghost_expect(parser, TOKEN_SEMICOLON);
    Node *test = ghost_parse_expression(parser);
    ghost_expect(parser, TOKEN_SEMICOLON);
    /* The body first runs before the step, so it cannot count on a name that the step creates. */
    names_open(&parser->names, steps->scope);
    Node *step = ghost_parse_simple(parser);
    names_close(&parser->names);
    Node *body = parse_loop_body(parser);
    return node_loop(tree, span, test, body, step, node_name(tree, name.span, variable));
}

static Node *parse_for_in(Parser *parser, Span span, Token name, Scope *scope) {
    bool has_key = ghost_accept(parser, TOKEN_COMMA);
    Token second_name = has_key ? ghost_expect(parser, TOKEN_NAME) : name;
    ghost_expect(parser, TOKEN_IN);
    Node *subject = ghost_parse_expression(parser);
    if (!has_key && subject->kind == NODE_PRIMITIVE && subject->primitive == &ghost_range_primitive)
        subject =
            node_range(&parser->tree, subject->span, subject->first, subject->second, NULL, true);
    names_open(&parser->names, scope);
    Node *first = ghost_receive(parser, scope, name);
    Node *second = has_key ? ghost_receive(parser, scope, second_name) : NULL;
    return node_for_in(&parser->tree, span, first, second, subject, parse_loop_body(parser));
}

Node *ghost_parse_for(Parser *parser) {
    Span span = ghost_advance(parser).span;
    ghost_expect(parser, TOKEN_LEFT_PAREN);
    Token name = ghost_expect(parser, TOKEN_NAME);
    Steps steps = {tree_scope(&parser->tree)};
    tree_descend(&parser->tree, span);
    Node *loop = ghost_accept(parser, TOKEN_ASSIGN) ? parse_counting_for(parser, span, name, &steps)
                                                    : parse_for_in(parser, span, name, steps.scope);
    tree_ascend(&parser->tree);
    names_close(&parser->names);
    return ghost_finish(parser, &steps, loop);
}
