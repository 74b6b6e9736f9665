/* parser.c: the way into Ghost's parser, and its small tools. */
#include "ghost/syntax/parser.h"

#include "compiler/compiler.h"
#include "compiler/early.h"
#include "ghost/hooks.h"
#include "library/ascii.h"

const Token *ghost_advance(Parser *parser) {
    parser->taken = parser->token;
    parser->tree.consumed = parser->taken.span.end;
    parser->token = scanner_token(&parser->scanner, ghost_scan(&parser->scanner));
    return &parser->taken;
}

TokenKind ghost_peek(Parser *parser) {
    const char *cursor = parser->scanner.cursor;
    TokenKind kind = ghost_scan(&parser->scanner);
    parser->scanner.cursor = cursor;
    return kind;
}

bool ghost_take(Parser *parser, TokenKind kind) {
    if (!ghost_sees(parser, kind)) return false;
    ghost_advance(parser);
    return true;
}

/* Whether the next token is part of `x =>` or `(a, b) =>`, at or before the arrow. */
static bool sees_arrow_function(const Parser *parser) {
    const char *at = parser->scanner.text + parser->token.span.start;
    if (parser->taken.kind == TOKEN_ASSIGN && *at == '>') at--;
    if (*at == ',' || *at == ')')
        while (byte_is_word(*at) || *at == ',' || *at == ' ' || *at == ')') at++;
    return at[0] == '=' && at[1] == '>';
}

/* The likely cause, when the last token and the next look like a habit from another language. */
static const char *syntax_hint(const Parser *parser) {
    static const struct {
        uint8_t taken, next;
        const char *hint;
    } habits[] = {
        {TOKEN_DOT, TOKEN_NEW, "write `new Name()`"},
        {TOKEN_STAR, TOKEN_STAR, "write `x.pow(y)`"},
        {TOKEN_EQUAL, TOKEN_ASSIGN, "write `==`"},
        {TOKEN_NOT_EQUAL, TOKEN_ASSIGN, "write `!=`"},
        {TOKEN_PERCENT, TOKEN_ASSIGN, "write `x = x % y`"},
        {TOKEN_RANGE, TOKEN_ASSIGN, "`a..b` includes both ends"},
        {TOKEN_QUESTION, TOKEN_DOT, "Ghost has no `?.`; write `a == null ? null : a.b`"},
        {TOKEN_QUESTION, TOKEN_QUESTION,
         "Ghost has no `?\?`; write `a == null ? b : a`, or `map.get(key, b)`"},
        {TOKEN_COMMA, TOKEN_CLOSE_BRACKET, "remove the last comma"},
        {TOKEN_COMMA, TOKEN_CLOSE_PAREN, "remove the last comma"},
        {TOKEN_IF, TOKEN_NAME, "put the condition in parentheses"},
        {TOKEN_WHILE, TOKEN_NAME, "put the condition in parentheses"},
        {TOKEN_FOR, TOKEN_NAME, "write `for (item in items) { ... }`"},
        {TOKEN_NAME, TOKEN_ASSIGN,
         "assignment is a statement; `==` compares, and a map is `{a: 1}`"},
    };
    if (sees_arrow_function(parser)) return "write `function (x) { return ... }`";
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        if (habits[i].taken == parser->taken.kind && ghost_sees(parser, habits[i].next))
            return habits[i].hint;
    if (parser->taken.kind == TOKEN_DOT && byte_is_word(*ghost_spellings[parser->token.kind]))
        return "a keyword is never a name; for a map's entry, write `map[\"key\"]`";
    return NULL;
}

void ghost_unexpected(Parser *parser, const char *wanted) {
    Tree *tree = &parser->tree;
    Span span = parser->token.span;
    if (ghost_sees(parser, TOKEN_END))
        tree_error(tree, span, NULL, "expected %s, found the end of the file", wanted);
    const char *hint = syntax_hint(parser);
    String *found = scanner_excerpt(&parser->scanner, span);
    tree_error(tree, span, hint ? string_from_c(tree->vm, hint) : NULL, "expected %s, found `%p`",
               wanted, found);
}

const Token *ghost_expect(Parser *parser, TokenKind kind) {
    Vm *vm = parser->tree.vm;
    if (ghost_sees(parser, kind)) return ghost_advance(parser);
    if (kind == TOKEN_NAME) ghost_unexpected(parser, "a name");
    if (kind == TOKEN_STRING) ghost_unexpected(parser, "a path in quotes");
    if (kind == TOKEN_END) ghost_unexpected(parser, "nothing more");
    ghost_unexpected(parser,
                     string_terminated(vm, string_format(vm, "`%s`", ghost_spellings[kind])));
}

Node *ghost_literal(Parser *parser, Token token) {
    return node_constant(&parser->tree, token.span, token.value);
}

Node *ghost_read(Parser *parser, Token name) {
    Node *node = node_name(&parser->tree, name.span, NULL);
    names_use(&parser->names, USE_READ, as_string(name.value), node);
    return node;
}

Node *ghost_store(Parser *parser, UseKind kind, Token name, Node *value) {
    Node *target = node_name(&parser->tree, name.span, NULL);
    Node *assignment = node_assign(&parser->tree, name.span, target, value);
    return *names_use(&parser->names, kind, as_string(name.value), target) = assignment;
}

Node *ghost_receive(Parser *parser, Scope *scope, Token name) {
    Tree *tree = &parser->tree;
    Node *node = node_name(tree, name.span, tree_variable(tree, scope, as_string(name.value)));
    names_use(&parser->names, USE_RECEIVE, as_string(name.value), node);
    return node;
}

static void begin(Parser *parser, Vm *vm, Source *source, ChunkKind kind, Survey *survey) {
    Tree *tree = &parser->tree;
    tree_begin(tree, vm, source);
    tree->survey = survey;
    tree->function->drops_extra_arguments = true;
    scanner_begin(&parser->scanner, tree, ghost_spellings, TOKEN_KIND_COUNT);
    names_begin(&parser->names, tree, kind != CHUNK_SCRIPT);
    ghost_advance(parser);
}

void ghost_survey(Survey *survey) {
    Parser parser = {0};
    begin(&parser, survey->vm, survey->source, survey->kind, survey);
    survey->body = node_compound(&parser.tree, NULL, ghost_parse_statements(&parser, TOKEN_END));
    names_resolve(&parser.names);
    survey->tree = parser.tree;
}

static Closure *compile_chunk(Vm *vm, Source *source, ChunkKind kind, bool is_early) {
    Parser parser = {0};
    Tree *tree = &parser.tree;
    module_forget_unused_names(vm, source->module);
    begin(&parser, vm, source, kind, NULL);
    tree->is_early = is_early;
    Node *body = kind == CHUNK_EXPRESSION
                     ? ghost_parse_expression(&parser)
                     : node_compound(tree, NULL, ghost_parse_statements(&parser, TOKEN_END));
    ghost_expect(&parser, TOKEN_END);
    if (kind != CHUNK_SCRIPT) body = node_return(tree, body->span, body);
    if (names_resolve(&parser.names) && OPTIMIZING(vm))
        ghost_specialize_loops(tree, parser.plain_loops);
    return compile_tree(tree, body);
}

Closure *ghost_compile(Vm *vm, Source *source, ChunkKind kind) {
    return early_compile(vm, source, kind, compile_chunk);
}
