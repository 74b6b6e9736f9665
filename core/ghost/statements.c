/* statements.c: parsing blocks, imports and jumps, and choosing among the other statements. */
#include "ghost/parser.h"

static Node *parse_return(Parser *parser) {
    Span span = ghost_advance(parser).span;
    bool is_bare = next_is(parser, TOKEN_SEMICOLON) || next_is(parser, TOKEN_RIGHT_BRACE) ||
                   next_is(parser, TOKEN_END);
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
    Node *loop = next_is(parser, TOKEN_FOR) ? ghost_parse_for(parser) : ghost_parse_while(parser);
    parser->in_loop = was_in_loop;
    if (tree->function->enclosing && parser->function_count == function_count &&
        tree->consumed - start <= MAX_COPIED_LOOP) {
        parser->plain_loops = tree_allocate(tree, sizeof(PlainLoop));
        *parser->plain_loops = (PlainLoop){loop, tree->function, earlier};
    }
    return loop;
}

/* What an import statement takes from its module, which is in a hidden variable. */
typedef struct Import {
    Variable *module;
    NodeList takings;
} Import;

static Node *take(Parser *parser, const Import *import, Span span, const Method *how, Node *name) {
    Node *module = node_name(&parser->tree, span, import->module);
    return node_primitive_of(&parser->tree, span, how, module, name, NULL, NULL);
}

static void take_whole(Parser *parser, Import *import, Token name) {
    Node *whole = take(parser, import, name.span, &ghost_whole_primitive, NULL);
    node_list_add(&import->takings, ghost_store(parser, USE_DECLARE, name, whole));
}

static void parse_import_names(Parser *parser, Import *import) {
    bool is_braced = ghost_accept(parser, TOKEN_LEFT_BRACE);
    if (next_is(parser, TOKEN_STAR)) {
        Span span = ghost_advance(parser).span;
        parser->names.has_open_top = true;
        node_list_add(&import->takings,
                      take(parser, import, span, &ghost_everything_primitive, NULL));
    } else {
        do {
            Token name = ghost_expect(parser, TOKEN_NAME);
            if (!is_braced && !import->takings.count && next_is(parser, TOKEN_COMMA) &&
                ghost_peek(parser) == TOKEN_LEFT_BRACE) {
                ghost_advance(parser);
                take_whole(parser, import, name);
                parse_import_names(parser, import);
                return;
            }
            Node *member = take(parser, import, name.span, &ghost_member_primitive,
                                ghost_literal(parser, name));
            if (ghost_accept(parser, TOKEN_AS)) name = ghost_expect(parser, TOKEN_NAME);
            node_list_add(&import->takings, ghost_store(parser, USE_DECLARE, name, member));
        } while (ghost_accept(parser, TOKEN_COMMA));
    }
    if (is_braced) ghost_expect(parser, TOKEN_RIGHT_BRACE);
}

static Token last_part_of(Vm *vm, Token path) {
    const String *text = as_string(path.value);
    const char *end = text->bytes + string_length(text), *start = end;
    while (start != text->bytes && start[-1] != '/' && start[-1] != ':') start--;
    path.value = string_value(string_intern(vm, start, (size_t)(end - start)));
    return path;
}

static Node *parse_import(Parser *parser) {
    Tree *tree = &parser->tree;
    Span span = ghost_advance(parser).span;
    Steps steps = {tree_scope(tree)};
    Import import = {tree_variable(tree, steps.scope, NULL)};
    bool is_whole = next_is(parser, TOKEN_STRING);
    if (!is_whole) {
        parse_import_names(parser, &import);
        ghost_expect(parser, TOKEN_FROM);
    }
    Token path = ghost_expect(parser, TOKEN_STRING);
    if (is_whole)
        take_whole(parser, &import,
                   ghost_accept(parser, TOKEN_AS) ? ghost_expect(parser, TOKEN_NAME)
                                                  : last_part_of(tree->vm, path));
    /* Its `execute` can add top-level variables. */
    if (string_is(as_string(path.value), "ghost:ghost")) parser->names.has_open_top = true;
    Node *load = node_primitive_of(tree, path.span, &ghost_import_primitive,
                                   ghost_literal(parser, path), NULL, NULL, NULL);
    node_list_add(&steps.statements,
                  node_declare(tree, node_name(tree, span, import.module), load));
    return ghost_finish(parser, &steps, node_block(tree, NULL, import.takings));
}

/* A statement that never gives a value, other than a plain assignment. NULL if none comes next. */
static Node *parse_command(Parser *parser) {
    switch (parser->token.kind) {
    case TOKEN_WHILE:
    case TOKEN_FOR: return parse_loop(parser);
    case TOKEN_CLASS: return ghost_parse_class(parser);
    case TOKEN_TRAIT: return ghost_parse_trait(parser);
    case TOKEN_IMPORT: return parse_import(parser);
    case TOKEN_RETURN: return parse_return(parser);
    case TOKEN_BREAK:
    case TOKEN_CONTINUE: return parse_jump(parser);
    case TOKEN_LEFT_BRACKET:
    case TOKEN_LEFT_BRACE: return ghost_parse_pattern(parser);
    case TOKEN_FUNCTION:
        return ghost_peek(parser) == TOKEN_NAME ? ghost_parse_function(parser, USE_DECLARE) : NULL;
    default: return NULL;
    }
}

static Node *parse_statement(Parser *parser) {
    bool is_choice = next_is(parser, TOKEN_IF) || next_is(parser, TOKEN_SWITCH);
    Node *statement = !is_choice                  ? parse_command(parser)
                      : next_is(parser, TOKEN_IF) ? ghost_parse_if(parser)
                                                  : ghost_parse_switch(parser);
    parser->gives_value = is_choice;
    return statement ? statement : ghost_parse_simple(parser);
}

static bool is_jump(const Node *node) {
    return node->kind == NODE_RETURN || node->kind == NODE_BREAK || node->kind == NODE_CONTINUE;
}

NodeList ghost_parse_statements(Parser *parser, TokenKind end) {
    NodeList statements = {0};
    while (!next_is(parser, end) && !next_is(parser, TOKEN_END)) {
        node_list_add(&statements, parse_statement(parser));
        ghost_accept(parser, TOKEN_SEMICOLON);
    }
    if (statements.count && !parser->gives_value && !is_jump(statements.last))
        node_list_add(&statements, node_constant(&parser->tree, statements.last->span, NIL));
    return statements;
}

Node *ghost_parse_block(Parser *parser) {
    Tree *tree = &parser->tree;
    Scope *scope = tree_scope(tree);
    tree_descend(tree, ghost_expect(parser, TOKEN_LEFT_BRACE).span);
    names_open(&parser->names, scope);
    NodeList statements = ghost_parse_statements(parser, TOKEN_RIGHT_BRACE);
    names_close(&parser->names);
    tree_ascend(tree);
    ghost_expect(parser, TOKEN_RIGHT_BRACE);
    return node_block(tree, scope, statements);
}
