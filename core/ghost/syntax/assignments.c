/* assignments.c: parsing the statements that store: `=`, `+=` and its kin, and patterns. */
#include "ghost/syntax/parser.h"

/* The most names that `[a, b] = [b, a]` passes through hidden variables instead of a list. */
enum { MAX_SWAPPED = 16 };

Node *ghost_parse_simple(Parser *parser) {
    if (ghost_sees(parser, TOKEN_NAME) && ghost_peek(parser) == TOKEN_ASSIGN) {
        Token name = *ghost_advance(parser);
        ghost_advance(parser);
        Node *value = ghost_parse_expression(parser);
        parser->gives_value = false;
        return ghost_store(parser, USE_ASSIGN, name, value);
    }
    Node *target = ghost_parse_expression(parser);
    Token token = parser->token;
    parser->gives_value = token.kind < TOKEN_PLUS_ASSIGN || token.kind > TOKEN_ASSIGN;
    if (parser->gives_value) return target;
    ghost_check_place(parser, target);
    if (parser->taken.kind == TOKEN_CLOSE_PAREN) ghost_unexpected(parser, "an operator");
    ghost_advance(parser);
    Node *value = ghost_parse_expression(parser);
    parser->gives_value = false;
    if (token.kind == TOKEN_ASSIGN)
        return node_with(node_assign(&parser->tree, token.span, target, value), NODE_VALUE_FIRST);
    Operator operation = OPERATOR_ADD + (token.kind - TOKEN_PLUS_ASSIGN);
    return node_update(&parser->tree, token.span, operation, target, value);
}

/* One name of a pattern, and the index or key that it takes. */
typedef struct Pick {
    Token name;
    Value key;
    struct Pick *next;
} Pick;

/* A pattern starts as a literal does. Only the `=` after it tells them apart. */
static bool pattern_is_next(Parser *parser, TokenKind closer) {
    const char *cursor = parser->scanner.cursor;
    TokenKind kind;
    do kind = ghost_scan(&parser->scanner);
    while (kind == TOKEN_NAME || kind == TOKEN_COMMA || kind == TOKEN_COLON);
    bool is_pattern = kind == closer && ghost_peek(parser) == TOKEN_ASSIGN;
    parser->scanner.cursor = cursor;
    return is_pattern;
}

static uint32_t parse_picks(Parser *parser, TokenKind closer, Pick **link) {
    bool is_list = closer == TOKEN_CLOSE_BRACKET;
    uint32_t count = 0;
    while (!ghost_sees(parser, closer) || (is_list && count)) {
        Pick *pick = *link = tree_allocate(&parser->tree, sizeof *pick);
        link = &pick->next;
        pick->name = *ghost_expect(parser, TOKEN_NAME);
        pick->key = is_list ? number_value(count) : pick->name.value;
        if (!is_list && ghost_take(parser, TOKEN_COLON))
            pick->name = *ghost_expect(parser, TOKEN_NAME);
        count++;
        if (!ghost_take(parser, TOKEN_COMMA)) break;
    }
    ghost_expect(parser, closer);
    return count;
}

static bool is_list_literal_of(const Node *node, uint32_t count) {
    if (node->kind != NODE_LIST || node->count != count || count > MAX_SWAPPED) return false;
    for (const Node *item = node->second; item; item = item->next)
        if (item->kind == NODE_SPREAD) return false;
    return true;
}

static Node *assign_items(Parser *parser, const Pick *pick, Node *item) {
    Draft draft = {0};
    NodeList stores = {0};
    for (Node *next; pick; pick = pick->next, item = next) {
        next = item->next;
        item->next = NULL;
        Node *held =
            node_name(&parser->tree, pick->name.span, draft_hold(&parser->tree, &draft, item));
        node_list_add(&stores, ghost_store(parser, USE_ASSIGN, pick->name, held));
    }
    return draft_finish(&parser->tree, &draft, node_compound(&parser->tree, NULL, stores.first));
}

Node *ghost_parse_pattern(Parser *parser) {
    Tree *tree = &parser->tree;
    bool is_list = ghost_sees(parser, TOKEN_OPEN_BRACKET);
    TokenKind closer = is_list ? TOKEN_CLOSE_BRACKET : TOKEN_CLOSE_BRACE;
    if (!pattern_is_next(parser, closer)) return NULL;
    Span span = ghost_advance(parser)->span;
    Pick *pick = NULL;
    uint32_t count = parse_picks(parser, closer, &pick);
    ghost_advance(parser);
    Node *value = ghost_parse_expression(parser);
    if (is_list && is_list_literal_of(value, count))
        return assign_items(parser, pick, value->second);

    const Method *check = is_list ? &ghost_list_pattern_primitive : &ghost_map_pattern_primitive;
    Draft draft = {0};
    Variable *held =
        draft_hold(&parser->tree, &draft, node_primitive(tree, span, check, value, NULL, NULL));
    for (; pick; pick = pick->next) {
        span = pick->name.span;
        Node *whole = node_name(tree, span, held);
        Node *part =
            is_list ? node_with(node_index(tree, span, whole, node_constant(tree, span, pick->key)),
                                NODE_IS_LENIENT)
                    : node_member(tree, span, whole, as_string(pick->key));
        draft_add(&draft, ghost_store(parser, USE_ASSIGN, pick->name, part));
    }
    return draft_finish(&parser->tree, &draft, NULL);
}
