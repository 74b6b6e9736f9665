/* control.c: parsing `if`, `switch` and the loops. */
#include "ghost/syntax/parser.h"

static Node *parse_branch(Parser *parser, Span span, Node *test, Node *earlier) {
    return node_branch(&parser->tree, span, test, ghost_parse_block(parser), earlier);
}

Node *ghost_parse_if(Parser *parser) {
    Span span = parser->token.span;
    Node *branches = NULL;
    while (ghost_take(parser, TOKEN_IF)) {
        branches = parse_branch(parser, span, ghost_parse_parenthesized(parser), branches);
        if (!ghost_take(parser, TOKEN_ELSE)) return node_choice(branches, NULL);
    }
    return node_choice(branches, ghost_parse_block(parser));
}

static Node *parse_case_values(Parser *parser, Variable *subject) {
    Node *test = NULL;
    do test = node_case(&parser->tree, test, subject, ghost_parse_expression(parser));
    while (ghost_take(parser, TOKEN_COMMA));
    return test;
}

Node *ghost_parse_switch(Parser *parser) {
    Span span = ghost_advance(parser)->span;
    Draft draft = {0};
    tree_descend(&parser->tree, span);
    Variable *subject = draft_hold(&parser->tree, &draft, ghost_parse_parenthesized(parser));
    Node *branches = NULL;
    Node *otherwise = NULL;
    ghost_expect(parser, TOKEN_OPEN_BRACE);
    while (!ghost_take(parser, TOKEN_CLOSE_BRACE)) {
        bool has_case = ghost_take(parser, TOKEN_CASE);
        if (otherwise && ghost_sees(parser, TOKEN_DEFAULT))
            tree_error(&parser->tree, parser->token.span, NULL, "a switch has only one `default`");
        if (ghost_take(parser, TOKEN_DEFAULT)) otherwise = ghost_parse_block(parser);
        else if (!has_case) ghost_unexpected(parser, "`case`, `default` or `}`");
        else branches = parse_branch(parser, span, parse_case_values(parser, subject), branches);
    }
    tree_ascend(&parser->tree);
    if (!branches && !otherwise) otherwise = node_constant(&parser->tree, span, NIL);
    return draft_finish(&parser->tree, &draft, node_choice(branches, otherwise));
}

static Node *parse_loop_body(Parser *parser) {
    parser->in_loop = true;
    return ghost_parse_block(parser);
}

Node *ghost_parse_while(Parser *parser) {
    Span span = ghost_advance(parser)->span;
    Node *test = ghost_parse_parenthesized(parser);
    return node_loop(&parser->tree, span, test, parse_loop_body(parser), NULL, NULL);
}

/* From just after the `=`. */
static Node *parse_counting_for(Parser *parser, Span span, Token name, Draft *draft) {
    Tree *tree = &parser->tree;
    names_open(&parser->names, draft->scope);
    Node *counter = ghost_receive(parser, draft->scope, name);
    Variable *variable = counter->variable;
    const Event *mark = parser->names.last;
    Node *start = ghost_parse_expression(parser);
    if (names_used_since(mark, variable->name)) {
        Node *null = node_constant(tree, span, NIL);
        draft_add(draft, node_declare(tree, counter, null));
        start = node_assign(tree, span, node_name(tree, name.span, variable), start);
    } else {
        start = node_declare(tree, counter, start);
    }
    draft_add(draft, start);
    ghost_expect(parser, TOKEN_SEMICOLON);
    Node *test = ghost_parse_expression(parser);
    ghost_expect(parser, TOKEN_SEMICOLON);
    /* The body first runs before the advance, so it cannot count on a name that the advance
     * creates. */
    names_open(&parser->names, draft->scope);
    Node *advance = ghost_parse_simple(parser);
    names_close(&parser->names);
    ghost_expect(parser, TOKEN_CLOSE_PAREN);
    Node *body = parse_loop_body(parser);
    return node_loop(tree, span, test, body, advance, node_name(tree, name.span, variable));
}

static Node *parse_for_in(Parser *parser, Span span, Token name, Scope *scope) {
    bool has_key = ghost_take(parser, TOKEN_COMMA);
    Token second_name = has_key ? *ghost_expect(parser, TOKEN_NAME) : name;
    ghost_expect(parser, TOKEN_IN);
    Node *subject = ghost_parse_expression(parser);
    ghost_expect(parser, TOKEN_CLOSE_PAREN);
    if (!has_key && subject->kind == NODE_PRIMITIVE && subject->primitive == &ghost_range_primitive)
        node_make_range(node_with(subject, NODE_CUTS_ENDS), true);
    names_open(&parser->names, scope);
    Node *first = ghost_receive(parser, scope, name);
    Node *second = has_key ? ghost_receive(parser, scope, second_name) : NULL;
    Node *loop = node_for_in(&parser->tree, span, first, second, subject, parse_loop_body(parser));
    return node_with(loop, NODE_KEEPS_LENGTH);
}

Node *ghost_parse_for(Parser *parser) {
    Span span = ghost_advance(parser)->span;
    ghost_expect(parser, TOKEN_OPEN_PAREN);
    Token name = *ghost_expect(parser, TOKEN_NAME);
    Draft draft = {tree_scope(&parser->tree)};
    tree_descend(&parser->tree, span);
    Node *loop = ghost_take(parser, TOKEN_ASSIGN) ? parse_counting_for(parser, span, name, &draft)
                                                  : parse_for_in(parser, span, name, draft.scope);
    tree_ascend(&parser->tree);
    names_close(&parser->names);
    return draft_finish(&parser->tree, &draft, loop);
}
