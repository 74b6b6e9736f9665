/* expressions.c: operators, conditionals and assignment, by precedence climbing. */
#include "tea/syntax/parser.h"

typedef enum {
    LEVEL_NONE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_EQUALITY,
    LEVEL_IS,
    LEVEL_ORDER,
    LEVEL_BIT_OR,
    LEVEL_BIT_XOR,
    LEVEL_BIT_AND,
    LEVEL_SHIFT,
    LEVEL_RANGE,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_POWER,
} Level;

static const uint8_t levels[TOKEN_KIND_COUNT] = {
    [TOKEN_OR] = LEVEL_OR,
    [TOKEN_AND] = LEVEL_AND,
    [TOKEN_EQUAL] = LEVEL_EQUALITY,
    [TOKEN_NOT_EQUAL] = LEVEL_EQUALITY,
    [TOKEN_IS] = LEVEL_IS,
    [TOKEN_NOT] = LEVEL_IS,
    [TOKEN_LESS] = LEVEL_ORDER,
    [TOKEN_LESS_EQUAL] = LEVEL_ORDER,
    [TOKEN_GREATER] = LEVEL_ORDER,
    [TOKEN_GREATER_EQUAL] = LEVEL_ORDER,
    [TOKEN_IN] = LEVEL_ORDER,
    [TOKEN_BAR] = LEVEL_BIT_OR,
    [TOKEN_CARET] = LEVEL_BIT_XOR,
    [TOKEN_AMPERSAND] = LEVEL_BIT_AND,
    [TOKEN_SHIFT_LEFT] = LEVEL_SHIFT,
    [TOKEN_SHIFT_RIGHT] = LEVEL_SHIFT,
    [TOKEN_RANGE] = LEVEL_RANGE,
    [TOKEN_RANGE_INCLUSIVE] = LEVEL_RANGE,
    [TOKEN_PLUS] = LEVEL_SUM,
    [TOKEN_MINUS] = LEVEL_SUM,
    [TOKEN_STAR] = LEVEL_PRODUCT,
    [TOKEN_SLASH] = LEVEL_PRODUCT,
    [TOKEN_PERCENT] = LEVEL_PRODUCT,
    [TOKEN_POWER] = LEVEL_POWER,
};

_Static_assert(TOKEN_NOT_EQUAL - TOKEN_PLUS == OPERATOR_NOT_EQUAL &&
                   TOKEN_SHIFT_RIGHT_ASSIGN - TOKEN_PLUS_ASSIGN == OPERATOR_SHIFT_RIGHT,
               "operator tokens are in the order of Operator");

Node *lower_primitive(Parser *parser, Span span, Primitive primitive, Node *first, Node *second,
                      Node *third) {
    return node_primitive(&parser->tree, span, &tea_primitives[primitive], first, second, third);
}

Node *take_first(NodeList *list) {
    Node *first = list->first;
    list->first = first->next;
    list->count--;
    first->next = NULL;
    return first;
}

static Node *parse_unary(Parser *parser) {
    Operator operation;
    switch (parser->token.kind) {
    case TOKEN_MINUS: operation = OPERATOR_NEGATE; break;
    case TOKEN_TILDE: operation = OPERATOR_BIT_NOT; break;
    case TOKEN_BANG:
    case TOKEN_NOT: operation = OPERATOR_NOT; break;
    default: return parse_postfix(parser);
    }
    Span span = parser_advance(parser)->span;
    tree_descend(&parser->tree, span);
    Node *operand = parse_unary(parser);
    tree_ascend(&parser->tree);
    parser->assignable = NULL;
    return node_unary(&parser->tree, span, operation, operand);
}

static Node *parse_binary(Parser *parser, Level lowest);

static Node *finish_range(Parser *parser, Span span, Node *start, Node *end, bool is_inclusive) {
    Node *step = parser_take(parser, TOKEN_RANGE) ? parse_binary(parser, LEVEL_SUM) : NULL;
    Primitive primitive = is_inclusive ? PRIMITIVE_INCLUSIVE_RANGE : PRIMITIVE_RANGE;
    return lower_primitive(parser, span, primitive, start, end, step);
}

/* Starts at an operator of that level. */
static Node *parse_operation(Parser *parser, Node *left, Level level) {
    Tree *tree = &parser->tree;
    TokenKind kind = parser->token.kind;
    Span span = parser_advance(parser)->span;
    bool is_negated = (kind == TOKEN_IS && parser_take(parser, TOKEN_NOT)) ||
                      (kind == TOKEN_NOT && parser_take(parser, TOKEN_IN));
    Node *right = parse_binary(parser, level + 1);
    parser->assignable = NULL;

    Node *result;
    switch (kind) {
    case TOKEN_RANGE:
    case TOKEN_RANGE_INCLUSIVE:
        return finish_range(parser, span, left, right, kind == TOKEN_RANGE_INCLUSIVE);
    case TOKEN_AND: return node_binary(tree, span, OPERATOR_AND, left, right);
    case TOKEN_OR: return node_binary(tree, span, OPERATOR_OR, left, right);
    case TOKEN_IS: result = lower_primitive(parser, span, PRIMITIVE_IS, left, right, NULL); break;
    case TOKEN_IN:
    case TOKEN_NOT:
        result = node_with(node_binary(tree, span, OPERATOR_IN, left, right),
                           is_negated ? NODE_IS_NEGATED : 0);
        break;
    default: return node_binary(tree, span, (Operator)(kind - TOKEN_PLUS), left, right);
    }
    return is_negated ? node_unary(tree, span, OPERATOR_NOT, result) : result;
}

static Node *parse_binary(Parser *parser, Level lowest) {
    tree_descend(&parser->tree, parser->token.span);
    Node *left = parse_unary(parser);
    while (levels[parser->token.kind] >= lowest &&
           (!parser_sees(parser, TOKEN_NOT) || parser->next.kind == TOKEN_IN))
        left = parse_operation(parser, left, levels[parser->token.kind]);
    tree_ascend(&parser->tree);
    return left;
}

static Node *parse_nested_expression(Parser *parser) {
    tree_descend(&parser->tree, parser->token.span);
    Node *expression = parse_expression(parser);
    tree_ascend(&parser->tree);
    return expression;
}

bool sees_assignment(const Parser *parser) {
    return parser->token.kind >= TOKEN_ASSIGN && parser->token.kind <= TOKEN_SHIFT_RIGHT_ASSIGN;
}

static Node *parse_assignment(Parser *parser, Node *target) {
    if (target != parser->assignable) parser_fail(parser, "Invalid assignment target");
    if (target->kind == NODE_NAME) {
        check_is_variable(parser, target);
        check_not_constant(parser, target);
    }
    Token sign = *parser_advance(parser);
    Node *value = parse_nested_expression(parser);
    if (sign.kind == TOKEN_ASSIGN) return node_assign(&parser->tree, sign.span, target, value);
    return node_update(&parser->tree, sign.span, (Operator)(sign.kind - TOKEN_PLUS_ASSIGN), target,
                       value);
}

Node *parse_expression(Parser *parser) {
    Node *branches = NULL;
    Node *last = parse_binary(parser, LEVEL_OR);
    while (parser_sees(parser, TOKEN_QUESTION)) {
        Span span = parser_advance(parser)->span;
        Brackets outside = parser->brackets;
        parser->brackets |= COLON_IS_TAKEN;
        branches =
            node_branch(&parser->tree, span, last, parse_nested_expression(parser), branches);
        parser_close(parser, TOKEN_COLON, outside);
        last = parse_binary(parser, LEVEL_OR);
    }
    if (sees_assignment(parser)) last = parse_assignment(parser, last);
    parser->assignable = NULL;
    return node_choice(branches, last);
}
