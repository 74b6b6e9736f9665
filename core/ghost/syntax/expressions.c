/* expressions.c: parsing Ghost's expressions, by precedence climbing. */
#include "ghost/syntax/parser.h"

typedef enum {
    LEVEL_NONE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_CHOICE,
    LEVEL_RANGE,
    LEVEL_EQUALITY,
    LEVEL_ORDER,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_REMAINDER,
    LEVEL_PREFIX,
} Level;

static const struct {
    uint8_t level, operation;
} infixes[TOKEN_KIND_COUNT] = {
    [TOKEN_OR] = {LEVEL_OR, OPERATOR_OR},
    [TOKEN_AND] = {LEVEL_AND, OPERATOR_AND},
    [TOKEN_QUESTION] = {LEVEL_CHOICE},
    [TOKEN_RANGE] = {LEVEL_RANGE},
    [TOKEN_EQUAL] = {LEVEL_EQUALITY, OPERATOR_EQUAL},
    [TOKEN_NOT_EQUAL] = {LEVEL_EQUALITY, OPERATOR_NOT_EQUAL},
    [TOKEN_LESS] = {LEVEL_ORDER, OPERATOR_LESS},
    [TOKEN_LESS_EQUAL] = {LEVEL_ORDER, OPERATOR_LESS_EQUAL},
    [TOKEN_GREATER] = {LEVEL_ORDER, OPERATOR_GREATER},
    [TOKEN_GREATER_EQUAL] = {LEVEL_ORDER, OPERATOR_GREATER_EQUAL},
    [TOKEN_PLUS] = {LEVEL_SUM, OPERATOR_ADD},
    [TOKEN_MINUS] = {LEVEL_SUM, OPERATOR_SUBTRACT},
    [TOKEN_STAR] = {LEVEL_PRODUCT, OPERATOR_MULTIPLY},
    [TOKEN_SLASH] = {LEVEL_PRODUCT, OPERATOR_DIVIDE},
    [TOKEN_PERCENT] = {LEVEL_REMAINDER, OPERATOR_MODULO},
};

static Node *parse_level(Parser *parser, Level lowest);

Node *ghost_parse_expression(Parser *parser) { return parse_level(parser, LEVEL_OR); }

Node *ghost_parse_parenthesized(Parser *parser) {
    ghost_expect(parser, TOKEN_OPEN_PAREN);
    Node *inner = ghost_parse_expression(parser);
    ghost_expect(parser, TOKEN_CLOSE_PAREN);
    return inner;
}

/* From just after the opening bracket. */
static Node *parse_items(Parser *parser, TokenKind closer) {
    if (ghost_take(parser, closer)) return NULL;
    NodeList items = {0};
    do {
        Span span = parser->token.span;
        bool is_spread = ghost_take(parser, TOKEN_ELLIPSIS);
        Node *item = ghost_parse_expression(parser);
        node_list_add(&items, is_spread ? node_spread(&parser->tree, span, item) : item);
    } while (ghost_take(parser, TOKEN_COMMA));
    ghost_expect(parser, closer);
    return items.first;
}

Node *ghost_parse_arguments(Parser *parser) {
    ghost_expect(parser, TOKEN_OPEN_PAREN);
    return parse_items(parser, TOKEN_CLOSE_PAREN);
}

/* Whether the key that comes next is one name, in any number of parentheses. */
static bool name_key_is_next(Parser *parser) {
    const char *cursor = parser->scanner.cursor;
    uint32_t depth = 0, closed = 0;
    TokenKind kind = parser->token.kind;
    for (; kind == TOKEN_OPEN_PAREN; depth++) kind = ghost_scan(&parser->scanner);
    const bool is_name = kind == TOKEN_NAME;
    while (is_name && (kind = ghost_scan(&parser->scanner)) == TOKEN_CLOSE_PAREN) closed++;
    parser->scanner.cursor = cursor;
    const bool is_short = depth == 0 && (kind == TOKEN_COMMA || kind == TOKEN_CLOSE_BRACE);
    return is_name && closed == depth && (kind == TOKEN_COLON || is_short);
}

static Node *parse_entry(Parser *parser) {
    Node *key;
    if (name_key_is_next(parser)) {
        while (ghost_take(parser, TOKEN_OPEN_PAREN)) continue;
        key = ghost_literal(parser, *ghost_advance(parser));
        if (ghost_sees(parser, TOKEN_COMMA) || ghost_sees(parser, TOKEN_CLOSE_BRACE))
            return node_entry(&parser->tree, key, ghost_read(parser, parser->taken), true);
        while (ghost_take(parser, TOKEN_CLOSE_PAREN)) continue;
    } else {
        key = ghost_parse_expression(parser);
    }
    ghost_expect(parser, TOKEN_COLON);
    const bool is_field = key->kind == NODE_CONSTANT && is_string(key->constant);
    return node_entry(&parser->tree, key, ghost_parse_expression(parser), is_field);
}

static Node *parse_list(Parser *parser) {
    Span span = ghost_advance(parser)->span;
    return node_list(&parser->tree, span, parse_items(parser, TOKEN_CLOSE_BRACKET));
}

static Node *parse_map(Parser *parser) {
    Span span = ghost_advance(parser)->span;
    NodeList entries = {0};
    while (!ghost_sees(parser, TOKEN_CLOSE_BRACE)) {
        node_list_add(&entries, parse_entry(parser));
        if (!ghost_take(parser, TOKEN_COMMA)) break;
    }
    ghost_expect(parser, TOKEN_CLOSE_BRACE);
    return node_map(&parser->tree, span, entries.first);
}

static Node *parse_template(Parser *parser) {
    Span opening = {parser->token.span.start, parser->token.span.start + 1};
    NodeList parts = {0};
    for (;;) {
        Token text = *ghost_advance(parser);
        if (string_length(as_string(text.value)))
            node_list_add(&parts, ghost_literal(parser, text));
        if (text.kind == TOKEN_TEMPLATE_END)
            return node_template(&parser->tree, opening, parts.first);
        node_list_add(&parts, ghost_parse_expression(parser));
        if (!ghost_sees(parser, TOKEN_CLOSE_BRACE)) ghost_unexpected(parser, "`}`");
        const TokenKind rest = ghost_scan_template(&parser->scanner, opening.start);
        parser->token = scanner_token(&parser->scanner, rest);
        /* In a survey the lexer does not raise, and this token has no text. */
        if (rest == TOKEN_BAD) ghost_unexpected(parser, "the end of the template");
    }
}

static Node *parse_index(Parser *parser, Node *receiver) {
    Span span = ghost_advance(parser)->span;
    Node *index = ghost_parse_expression(parser);
    ghost_expect(parser, TOKEN_CLOSE_BRACKET);
    return node_with(node_index(&parser->tree, span, receiver, index), NODE_IS_LENIENT);
}

static Node *parse_member(Parser *parser, Node *receiver, bool may_call) {
    ghost_advance(parser);
    Token name = *ghost_expect(parser, TOKEN_NAME);
    if (!may_call || !ghost_sees(parser, TOKEN_OPEN_PAREN))
        return node_member(&parser->tree, name.span, receiver, as_string(name.value));
    survey_member(&parser->tree, name.span, receiver, as_string(name.value));
    Node *arguments = ghost_parse_arguments(parser);
    return node_invoke(&parser->tree, name.span, receiver, as_string(name.value), arguments);
}

static Node *parse_new(Parser *parser) {
    Span span = ghost_advance(parser)->span;
    Node *class = ghost_read(parser, *ghost_expect(parser, TOKEN_NAME));
    for (;;) {
        if (ghost_sees(parser, TOKEN_DOT)) class = parse_member(parser, class, false);
        else if (ghost_sees(parser, TOKEN_OPEN_BRACKET)) class = parse_index(parser, class);
        else break;
    }
    Node *arguments = ghost_sees(parser, TOKEN_OPEN_PAREN) ? ghost_parse_arguments(parser) : NULL;
    return node_new(&parser->tree, span, class, arguments);
}

static Node *parse_keyword_constant(Parser *parser, Value value) {
    return node_constant(&parser->tree, ghost_advance(parser)->span, value);
}

static Node *parse_primary(Parser *parser) {
    switch (parser->token.kind) {
    case TOKEN_NUMBER:
    case TOKEN_STRING:
    case TOKEN_TEMPLATE_END: return ghost_literal(parser, *ghost_advance(parser));
    case TOKEN_TEMPLATE_PART: return parse_template(parser);
    case TOKEN_TRUE: return parse_keyword_constant(parser, TRUE_VALUE);
    case TOKEN_FALSE: return parse_keyword_constant(parser, FALSE_VALUE);
    case TOKEN_NULL: return parse_keyword_constant(parser, NIL);
    case TOKEN_NAME: return ghost_read(parser, *ghost_advance(parser));
    case TOKEN_THIS: return ghost_parse_this(parser);
    case TOKEN_SUPER: return ghost_parse_super(parser);
    case TOKEN_FUNCTION: return ghost_parse_function(parser, USE_MAY_DECLARE);
    case TOKEN_IF: return ghost_parse_if(parser);
    case TOKEN_SWITCH: return ghost_parse_switch(parser);
    case TOKEN_OPEN_PAREN: {
        const Span opening = parser->token.span;
        return node_enclose(&parser->tree, opening, ghost_parse_parenthesized(parser));
    }
    case TOKEN_OPEN_BRACKET: return parse_list(parser);
    case TOKEN_OPEN_BRACE: return parse_map(parser);
    case TOKEN_NEW: return parse_new(parser);
    default: ghost_unexpected(parser, "an expression");
    }
}

void ghost_check_place(Parser *parser, const Node *node) {
    Tree *tree = &parser->tree;
    /* A name has no variable yet, unless it is `this`. */
    if (node->kind == NODE_NAME && !node->variable) return;
    if (node->kind == NODE_INDEX || node->kind == NODE_MEMBER) return;
    bool is_pattern = node->kind == NODE_LIST || node->kind == NODE_MAP;
    tree_error(tree, parser->token.span,
               is_pattern ? string_from_c(tree->vm, "a pattern holds plain names only") : NULL,
               "`%s` needs a variable, an element or a property on its left",
               ghost_spellings[parser->token.kind]);
}

static Node *parse_postfix(Parser *parser) {
    Tree *tree = &parser->tree;
    for (Node *node = parse_primary(parser);;) {
        Span span = parser->token.span;
        switch (parser->token.kind) {
        case TOKEN_DOT: node = parse_member(parser, node, true); break;
        case TOKEN_OPEN_BRACKET: node = parse_index(parser, node); break;
        case TOKEN_OPEN_PAREN:
            if (node->kind == NODE_NAME) span = node->span;
            node = node_call(tree, span, node, ghost_parse_arguments(parser));
            break;
        case TOKEN_INCREMENT:
        case TOKEN_DECREMENT: {
            ghost_check_place(parser, node);
            bool is_up = ghost_advance(parser)->kind == TOKEN_INCREMENT;
            Operator operation = is_up ? OPERATOR_INCREMENT : OPERATOR_DECREMENT;
            node = node_update(tree, span, operation, node, NULL);
            break;
        }
        default: return node;
        }
    }
}

static Node *parse_prefix(Parser *parser) {
    if (!ghost_sees(parser, TOKEN_MINUS) && !ghost_sees(parser, TOKEN_BANG))
        return parse_postfix(parser);
    Token token = *ghost_advance(parser);
    Operator operation = token.kind == TOKEN_MINUS ? OPERATOR_NEGATE : OPERATOR_NOT;
    return node_unary(&parser->tree, token.span, operation, parse_level(parser, LEVEL_PREFIX));
}

static Node *parse_infixes(Parser *parser, Node *left, Level lowest);

/* A loop rather than recursion, so that `a ? x : b ? y : ...` may be of any length. */
static Node *parse_choices(Parser *parser, Node *test) {
    Span span = parser->token.span;
    Node *branches = NULL;
    while (ghost_take(parser, TOKEN_QUESTION)) {
        branches = node_branch(&parser->tree, span, test, ghost_parse_expression(parser), branches);
        ghost_expect(parser, TOKEN_COLON);
        test = parse_level(parser, LEVEL_CHOICE + 1);
    }
    tree_descend(&parser->tree, span);
    Node *otherwise = parse_infixes(parser, test, LEVEL_OR);
    tree_ascend(&parser->tree);
    if (UNLIKELY(parser->tree.survey))
        ghost_check_grouping(parser, (Token){.kind = TOKEN_QUESTION, .span = span});
    return node_choice(branches, otherwise);
}

static Node *parse_binary(Parser *parser, Node *left) {
    Tree *tree = &parser->tree;
    Token token = *ghost_advance(parser);
    Node *right = parse_level(parser, infixes[token.kind].level + 1);
    if (UNLIKELY(tree->survey)) ghost_check_grouping(parser, token);
    if (token.kind == TOKEN_RANGE)
        return node_primitive(tree, token.span, &ghost_range_primitive, left, right, NULL);
    Node *node = node_binary(tree, token.span, infixes[token.kind].operation, left, right);
    return node->kind == NODE_LOGICAL ? node_with(node, NODE_IS_STRICT) : node;
}

static Node *parse_infixes(Parser *parser, Node *left, Level lowest) {
    while (infixes[parser->token.kind].level >= lowest)
        left = ghost_sees(parser, TOKEN_QUESTION) ? parse_choices(parser, left)
                                                  : parse_binary(parser, left);
    return left;
}

static Node *parse_level(Parser *parser, Level lowest) {
    tree_descend(&parser->tree, parser->token.span);
    Node *node = parse_infixes(parser, parse_prefix(parser), lowest);
    tree_ascend(&parser->tree);
    return node;
}
