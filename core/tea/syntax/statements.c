/* statements.c: control flow, blocks, and the whole chunk. */
#include "compiler/compiler.h"
#include "compiler/early.h"
#include "tea/hooks.h"
#include "tea/syntax/parser.h"

Node *parse_block(Parser *parser) {
    Block block;
    tree_descend(&parser->tree, parser->token.span);
    block_begin(parser, &block);
    parse_braced_statements(parser);
    tree_ascend(&parser->tree);
    return block_end(parser);
}

static Node *parse_if(Parser *parser) {
    Node *branches = NULL;
    do {
        Span span = parser_advance(parser)->span;
        Node *test = parse_expression(parser);
        branches = node_branch(&parser->tree, span, test, parse_block(parser), branches);
        if (!parser_take(parser, TOKEN_ELSE)) return node_choice(branches, NULL);
    } while (parser_sees(parser, TOKEN_IF));
    return node_choice(branches, parse_block(parser));
}

/* Every value of a case is evaluated. Stopping at the first match is the same thing, and faster,
 * when those after the first are constants. */
static Node *parse_case_test(Parser *parser, Span span, Variable *subject) {
    Tree *tree = &parser->tree;
    NodeList values = {0};
    bool may_stop_early = true;
    do {
        node_list_add(&values, parse_expression(parser));
        if (values.count > 1 && values.last->kind != NODE_CONSTANT) may_stop_early = false;
    } while (parser_take(parser, TOKEN_COMMA));
    if (!may_stop_early)
        return node_binary(tree, span, OPERATOR_IN, node_name(tree, span, subject),
                           node_list(tree, span, values.first));

    Node *test = NULL;
    while (values.count > 0) test = node_case(tree, test, subject, take_first(&values));
    return test;
}

static Node *parse_switch(Parser *parser) {
    parser_advance(parser);
    Block block;
    block_begin(parser, &block);
    Variable *subject = define_hidden(parser, parse_expression(parser));
    parser_expect(parser, TOKEN_OPEN_BRACE);
    Node *cases = NULL;
    while (parser_sees(parser, TOKEN_CASE)) {
        Span span = parser_advance(parser)->span;
        Node *test = parse_case_test(parser, span, subject);
        cases = node_branch(&parser->tree, span, test, parse_block(parser), cases);
    }
    Node *otherwise = parser_take(parser, TOKEN_DEFAULT) ? parse_block(parser) : NULL;
    parser_expect(parser, TOKEN_CLOSE_BRACE);
    if (cases || otherwise) block_add(parser, node_choice(cases, otherwise));
    return block_end(parser);
}

static Node *parse_loop_body(Parser *parser) {
    parser->function->loop_depth++;
    Node *body = parse_block(parser);
    parser->function->loop_depth--;
    return body;
}

static Node *parse_while(Parser *parser) {
    Span span = parser_advance(parser)->span;
    Node *test = parser_sees(parser, TOKEN_OPEN_BRACE) ? NULL : parse_expression(parser);
    return node_loop(&parser->tree, span, test, parse_loop_body(parser), NULL, NULL);
}

static Node *parse_do(Parser *parser) {
    Span span = parser_advance(parser)->span;
    Node *body = parse_loop_body(parser);
    parser_expect(parser, TOKEN_WHILE);
    Node *loop = node_loop(&parser->tree, span, parse_expression(parser), body, NULL, NULL);
    loop->flags |= NODE_TESTS_LAST;
    return loop;
}

/* This and the next start after `for` and any `var` or `const`, in a block of their own. */
static Node *parse_stepped_for(Parser *parser, Span span, TokenKind keyword) {
    Node *counter = NULL;
    if (keyword == TOKEN_FOR) {
        if (parser_sees(parser, TOKEN_OPEN_PAREN))
            parser->advice = "a for loop has no parentheses: write 'for item in items { ... }'";
        block_add(parser, parse_expression(parser));
    } else {
        Binding *binding = parse_new_variable(parser, keyword == TOKEN_CONST);
        define_name(parser, binding,
                    parser_take(parser, TOKEN_ASSIGN) ? parse_expression(parser)
                                                      : node_constant(&parser->tree, span, NIL));
        counter = reveal_name(parser, binding);
    }
    parser_expect(parser, TOKEN_SEMICOLON);
    parser->advice = NULL;
    Node *test = parse_expression(parser);
    parser_expect(parser, TOKEN_SEMICOLON);
    Node *advance = parse_expression(parser);
    block_add(parser,
              node_loop(&parser->tree, span, test, parse_loop_body(parser), advance, counter));
    return block_end(parser);
}

/* The tree has loops with one variable or two. For more, a hidden one takes each item, and the
 * block of the names becomes the loop's body. */
static Node *finish_unpacking_for(Parser *parser, Span span, Node *subject) {
    Tree *tree = &parser->tree;
    Scope *outer = tree_scope(tree);
    Variable *item = tree_variable(tree, outer, NULL);
    define_unpacked(parser, parser->block->bindings, NULL, node_name(tree, span, item));
    block_add(parser, parse_loop_body(parser));
    Node *body = block_end(parser);
    Node *loop = node_for_in(tree, span, node_name(tree, span, item), NULL, subject, body);
    return node_compound(tree, outer, node_with(loop, NODE_TAKES_ITEMS));
}

static Node *parse_for_in(Parser *parser, Span span, TokenKind keyword) {
    Tree *tree = &parser->tree;
    do parse_new_variable(parser, keyword == TOKEN_CONST);
    while (parser_take(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_IN);
    Node *subject = parse_expression(parser);

    Binding *first = parser->block->bindings;
    Binding *second = first->next;
    if (second && second->next) return finish_unpacking_for(parser, span, subject);
    if (!second && subject->kind == NODE_PRIMITIVE && OPTIMIZING(tree->vm)) {
        const bool is_inclusive = subject->primitive == &tea_primitives[PRIMITIVE_INCLUSIVE_RANGE];
        if (is_inclusive || subject->primitive == &tea_primitives[PRIMITIVE_RANGE])
            node_make_range(subject, is_inclusive);
    }
    Node *first_name = reveal_name(parser, first);
    Node *second_name = second ? reveal_name(parser, second) : NULL;
    Node *body = parse_loop_body(parser);
    Node *loop = node_for_in(tree, span, first_name, second_name, subject, body);
    block_add(parser, node_with(loop, NODE_TAKES_ITEMS));
    return block_end(parser);
}

static Node *parse_for(Parser *parser) {
    Span span = parser_advance(parser)->span;
    bool declares = parser_sees(parser, TOKEN_VAR) || parser_sees(parser, TOKEN_CONST);
    TokenKind keyword = declares ? parser_advance(parser)->kind : TOKEN_FOR;
    Block block;
    block_begin(parser, &block);
    if (parser_sees(parser, TOKEN_NAME) &&
        (parser->next.kind == TOKEN_IN || parser->next.kind == TOKEN_COMMA))
        return parse_for_in(parser, span, keyword);
    return parse_stepped_for(parser, span, keyword);
}

static Node *parse_jump(Parser *parser, NodeKind kind, const char *misplaced) {
    if (parser->function->loop_depth == 0) parser_fail(parser, misplaced);
    return node_jump(&parser->tree, parser_advance(parser)->span, kind);
}

/* Adds the statement at the current token to the block. False if it is an expression instead. */
static bool parse_unless_expression(Parser *parser) {
    switch (parser->token.kind) {
    case TOKEN_SEMICOLON: parser_advance(parser); break;
    case TOKEN_OPEN_BRACE: block_add(parser, parse_block(parser)); break;
    case TOKEN_VAR:
    case TOKEN_CONST: parse_variables(parser); break;
    case TOKEN_FUNCTION: parse_function_declaration(parser); break;
    case TOKEN_CLASS: parse_class(parser); break;
    case TOKEN_IF: block_add(parser, parse_if(parser)); break;
    case TOKEN_SWITCH: block_add(parser, parse_switch(parser)); break;
    case TOKEN_WHILE: block_add(parser, parse_while(parser)); break;
    case TOKEN_DO: block_add(parser, parse_do(parser)); break;
    case TOKEN_FOR: block_add(parser, parse_for(parser)); break;
    case TOKEN_BREAK:
        block_add(parser, parse_jump(parser, NODE_BREAK, "Cannot use 'break' outside of a loop"));
        break;
    case TOKEN_CONTINUE:
        block_add(parser,
                  parse_jump(parser, NODE_CONTINUE, "Cannot use 'continue' outside of a loop"));
        break;
    case TOKEN_RETURN: parse_return(parser); break;
    case TOKEN_IMPORT: parse_import(parser); break;
    case TOKEN_FROM: parse_from(parser); break;
    case TOKEN_EXPORT: parse_export(parser); break;
    default:
        if (!parser_sees(parser, TOKEN_NAME) || parser->next.kind != TOKEN_COMMA) return false;
        parse_multiple_assignment(parser);
    }
    return true;
}

Node *begin_statement(Parser *parser) {
    if (parser_sees(parser, TOKEN_SEMICOLON)) return NULL;
    return node_begin_statement(&parser->tree, &parser->block->draft.statements,
                                parser->token.span);
}

ALWAYS_INLINE void parse_statement(Parser *parser, void *unused) {
    Node *mark = begin_statement(parser);
    if (!parse_unless_expression(parser)) block_add(parser, parse_expression(parser));
    node_end_statement(&parser->tree, mark);
}

static void parse_closing_brace(Parser *parser, void *unused) {
    parser_expect(parser, TOKEN_CLOSE_BRACE);
}

void parse_braced_statements(Parser *parser) {
    Brackets outside = parser_open(parser, TOKEN_OPEN_BRACE, IN_BLOCK);
    while (!parser_sees(parser, TOKEN_CLOSE_BRACE) && !parser_sees(parser, TOKEN_END))
        parse_part(parser, parse_statement, NULL);
    parse_part(parser, parse_closing_brace, NULL);
    parser->brackets = outside;
}

static void parse_top_level(Parser *parser, ChunkKind kind) {
    if (kind == CHUNK_EXPRESSION) {
        Node *value = parse_expression(parser);
        if (!parser_sees(parser, TOKEN_END))
            parser_fail(parser, "Expected the end of the expression");
        block_add(parser, node_return(&parser->tree, value->span, value));
    }
    while (parser->tree.survey && !parser_sees(parser, TOKEN_END))
        parse_or_skip(parser, parse_statement, NULL);
    while (!parser_sees(parser, TOKEN_END)) {
        if (parser->tree.is_early) early_end_statement(&parser->tree);
        Node *mark = begin_statement(parser);
        Node *value = parse_unless_expression(parser) ? NULL : parse_expression(parser);
        node_end_statement(&parser->tree, mark);
        if (!value) continue;
        while (parser_take(parser, TOKEN_SEMICOLON)) continue;
        bool is_result = kind == CHUNK_INTERACTIVE && parser_sees(parser, TOKEN_END);
        block_add(parser, is_result ? node_return(&parser->tree, value->span, value) : value);
    }
}

/* Gives the top level's code, and leaves its tree in `*tree`. */
static Node *parse_chunk(Vm *vm, Source *source, ChunkKind kind, Survey *survey, bool is_early,
                         Tree *tree) {
    FunctionState top_level = {0};
    Parser parser = {.function = &top_level, .names = map_new(vm), .arrows = map_new(vm)};
    tree_begin(&parser.tree, vm, source);
    parser.tree.survey = survey;
    parser.tree.is_early = is_early;
    if (survey) parser.declared = list_new(vm, 0);
    lexer_begin(&parser.lexer, &parser.tree);
    parser.token = lexer_next(&parser.lexer);
    parser.next = lexer_next(&parser.lexer);

    Block block;
    block_begin(&parser, &block);
    parse_top_level(&parser, kind);
    Node *body = draft_finish(&parser.tree, &block.draft, NULL);
    *tree = parser.tree;
    return body;
}

static Closure *compile_chunk(Vm *vm, Source *source, ChunkKind kind, bool is_early) {
    Tree tree;
    Node *body = parse_chunk(vm, source, kind, NULL, is_early, &tree);
    return compile_tree(&tree, body);
}

Closure *tea_compile(Vm *vm, Source *source, ChunkKind kind) {
    return early_compile(vm, source, kind, compile_chunk);
}

void tea_survey(Survey *survey) {
    survey->body =
        parse_chunk(survey->vm, survey->source, survey->kind, survey, false, &survey->tree);
}
