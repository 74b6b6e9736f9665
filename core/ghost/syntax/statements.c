/* statements.c: parsing blocks and jumps, and choosing among the other statements. */
#include "compiler/early.h"
#include "ghost/hooks.h"
#include "ghost/syntax/parser.h"

static Node *parse_return(Parser *parser) {
    Span span = ghost_advance(parser)->span;
    bool is_bare = ghost_sees(parser, TOKEN_SEMICOLON) || ghost_sees(parser, TOKEN_CLOSE_BRACE) ||
                   ghost_sees(parser, TOKEN_END);
    return node_return(&parser->tree, span, is_bare ? NULL : ghost_parse_expression(parser));
}

static Node *parse_jump(Parser *parser) {
    Token token = parser->token;
    if (!parser->in_loop)
        tree_error(&parser->tree, token.span, NULL, "`%s` is outside a loop",
                   ghost_spellings[token.kind]);
    ghost_advance(parser);
    return node_jump(&parser->tree, token.span,
                     token.kind == TOKEN_BREAK ? NODE_BREAK : NODE_CONTINUE);
}

/* Loop headers are no place for `break`, even inside another loop. */
static Node *parse_loop(Parser *parser) {
    Tree *tree = &parser->tree;
    bool was_in_loop = parser->in_loop;
    uint32_t function_count = parser->function_count, start = parser->token.span.start;
    PlainLoop *earlier = parser->plain_loops;
    parser->in_loop = false;
    Node *loop =
        ghost_sees(parser, TOKEN_FOR) ? ghost_parse_for(parser) : ghost_parse_while(parser);
    parser->in_loop = was_in_loop;
    if (tree->function->enclosing && parser->function_count == function_count &&
        tree->consumed - start <= MAX_COPIED_LOOP) {
        parser->plain_loops = tree_allocate(tree, sizeof(PlainLoop));
        *parser->plain_loops = (PlainLoop){loop, tree->function, earlier};
    }
    return loop;
}

/* Left alone, `try { ... }` would be a name and then a faulty map. */
static void refuse_try(Parser *parser) {
    if (!string_is(as_string(parser->token.value), "try") || ghost_peek(parser) != TOKEN_OPEN_BRACE)
        return;
    Suggestion suggestion = {.wanted = as_string(parser->token.value)};
    tree_error(&parser->tree, parser->token.span,
               ghost_unknown_name_hint(parser->tree.vm, &suggestion), "Ghost has no `try`");
}

/* A statement that never gives a value, other than a plain assignment. NULL if none comes next. */
static Node *parse_command(Parser *parser) {
    switch (parser->token.kind) {
    case TOKEN_WHILE:
    case TOKEN_FOR: return parse_loop(parser);
    case TOKEN_CLASS: return ghost_parse_class(parser);
    case TOKEN_TRAIT: return ghost_parse_trait(parser);
    case TOKEN_IMPORT: return ghost_parse_import(parser);
    case TOKEN_RETURN: return parse_return(parser);
    case TOKEN_BREAK:
    case TOKEN_CONTINUE: return parse_jump(parser);
    case TOKEN_OPEN_BRACKET:
    case TOKEN_OPEN_BRACE: return ghost_parse_pattern(parser);
    case TOKEN_FUNCTION:
        return ghost_peek(parser) == TOKEN_NAME ? ghost_parse_function(parser, USE_DECLARE) : NULL;
    case TOKEN_NAME:
        if (UNLIKELY(parser->token.span.end - parser->token.span.start == 3)) refuse_try(parser);
        return NULL;
    default: return NULL;
    }
}

static Node *parse_statement(Parser *parser) {
    bool is_choice = ghost_sees(parser, TOKEN_IF) || ghost_sees(parser, TOKEN_SWITCH);
    Node *statement = !is_choice                     ? parse_command(parser)
                      : ghost_sees(parser, TOKEN_IF) ? ghost_parse_if(parser)
                                                     : ghost_parse_switch(parser);
    parser->gives_value = is_choice;
    return statement ? statement : ghost_parse_simple(parser);
}

static bool is_jump(const Node *node) {
    return node->kind == NODE_RETURN || node->kind == NODE_BREAK || node->kind == NODE_CONTINUE;
}

ALWAYS_INLINE void add_statement(Parser *parser, void *statements) {
    Node *mark = node_begin_statement(&parser->tree, statements, parser->token.span);
    node_list_add(statements, parse_statement(parser));
    node_end_statement(&parser->tree, mark);
    ghost_take(parser, TOKEN_SEMICOLON);
}

static void parse_closing_brace(Parser *parser, void *unused) {
    ghost_expect(parser, TOKEN_CLOSE_BRACE);
}

Node *ghost_parse_statements(Parser *parser, TokenKind end) {
    NodeList statements = {0};
    while (!ghost_sees(parser, end) && !ghost_sees(parser, TOKEN_END)) {
        ghost_parse_part(parser, add_statement, &statements);
        if (end != TOKEN_END || !parser->tree.is_early) continue;
        names_resolve_early(&parser->names);
        parser->plain_loops = NULL;
        early_end_statement(&parser->tree);
    }
    if (statements.count && !parser->gives_value && !is_jump(statements.last))
        node_list_add(&statements, node_constant(&parser->tree, statements.last->span, NIL));
    return statements.first;
}

Node *ghost_parse_block(Parser *parser) {
    Tree *tree = &parser->tree;
    Scope *scope = tree_scope(tree);
    tree_descend(tree, ghost_expect(parser, TOKEN_OPEN_BRACE)->span);
    names_open(&parser->names, scope);
    Node *statements = ghost_parse_statements(parser, TOKEN_CLOSE_BRACE);
    names_close(&parser->names);
    tree_ascend(tree);
    ghost_parse_part(parser, parse_closing_brace, NULL);
    return node_compound(tree, scope, statements);
}
