/* operands.c: literals and names, and the calls, indexes and members that follow them. */
#include "tea/syntax/parser.h"

/* An operand within an operand takes more of the C stack than any other level of nesting. */
enum { MAX_OPERAND_DEPTH = 1010 };

static Node *constant_of(Parser *parser, Token token) {
    return node_constant(&parser->tree, token.span, token.value);
}

Node *parse_string(Parser *parser) {
    Token part = *parser_advance(parser);
    if (part.kind == TOKEN_STRING) return constant_of(parser, part);
    Span span = part.span;
    Brackets outside = parser->brackets;
    parser->brackets = JOINS_LINES;
    NodeList parts = {0};
    for (;; part = *parser_advance(parser)) {
        if (string_length(as_string(part.value))) node_list_add(&parts, constant_of(parser, part));
        if (part.kind == TOKEN_STRING_TAIL) break;
        node_list_add(&parts, parse_expression(parser));
        if (!parser_sees(parser, TOKEN_STRING_MIDDLE) && !parser_sees(parser, TOKEN_STRING_TAIL))
            parser_fail(parser, "Expected '}'");
    }
    parser->brackets = outside;
    return node_template(&parser->tree, span, parts.first);
}

static Node *parse_item(Parser *parser) {
    Span span = parser->token.span;
    if (!parser_take(parser, TOKEN_ELLIPSIS)) return parse_expression(parser);
    return node_spread(&parser->tree, span, parse_expression(parser));
}

/* One expression between a pair of brackets. */
static Node *parse_enclosed(Parser *parser, TokenKind open, TokenKind close) {
    Brackets outside = parser_open(parser, open, JOINS_LINES);
    Node *expression = parse_expression(parser);
    parser_close(parser, close, outside);
    return expression;
}

static Node *parse_entry(Parser *parser) {
    bool is_field = parser_sees(parser, TOKEN_NAME);
    Node *key;
    if (is_field) key = constant_of(parser, *parser_advance(parser));
    else if (parser_sees(parser, TOKEN_STRING) || parser_sees(parser, TOKEN_STRING_HEAD))
        key = parse_string(parser);
    else if (parser_sees(parser, TOKEN_OPEN_BRACKET))
        key = parse_enclosed(parser, TOKEN_OPEN_BRACKET, TOKEN_CLOSE_BRACKET);
    else parser_fail(parser, "Expected a name, a string or '[' as a map key");
    if (!parser_take(parser, TOKEN_ASSIGN)) parser_expect(parser, TOKEN_COLON);
    return node_entry(&parser->tree, key, parse_expression(parser), is_field);
}

/* The contents of a list or map literal, which may end in a comma. */
static Node *parse_literal(Parser *parser, TokenKind close, Node *(*parse_one)(Parser *)) {
    Brackets outside = parser_open(parser, parser->token.kind, JOINS_LINES);
    NodeList items = {0};
    while (!parser_sees(parser, close)) {
        node_list_add(&items, parse_one(parser));
        if (!parser_take(parser, TOKEN_COMMA)) break;
    }
    parser_close(parser, close, outside);
    return items.first;
}

static Node *parse_arguments(Parser *parser) {
    Brackets outside = parser_open(parser, TOKEN_OPEN_PAREN, JOINS_LINES);
    NodeList arguments = {0};
    if (!parser_sees(parser, TOKEN_CLOSE_PAREN)) {
        do {
            if (arguments.count == MAX_ARGUMENTS)
                parser_fail(parser, "Can't have more than 255 arguments");
            node_list_add(&arguments, parse_item(parser));
        } while (parser_take(parser, TOKEN_COMMA));
    }
    parser_close(parser, TOKEN_CLOSE_PAREN, outside);
    return arguments.first;
}

/* Whether the current token is this bracket, and applies to the operand before it. */
static bool continues_with(const Parser *parser, TokenKind bracket) {
    return parser_sees(parser, bracket) &&
           (parser->brackets & JOINS_LINES || !parser->token.starts_line);
}

static Node *parse_super(Parser *parser) {
    Tree *tree = &parser->tree;
    const FunctionState *function = parser->function;
    if (!function->superclass)
        parser_fail(parser, "Can't use 'super' outside of a class with a superclass");
    Span span = parser_advance(parser)->span;
    Node *superclass = node_name(tree, span, function->superclass);
    bool is_call = continues_with(parser, TOKEN_OPEN_PAREN);
    if (!is_call && !parser_sees(parser, TOKEN_DOT)) return superclass;
    if (!function->self) tree_error(tree, span, NULL, "Can't use 'super' where there is no 'self'");

    Token member = {.span = span, .value = string_value(tree->vm->strings.constructor_name)};
    if (parser_take(parser, TOKEN_DOT)) {
        if (parser_take(parser, TOKEN_NEW)) is_call = true;
        else member = *parser_expect(parser, TOKEN_NAME);
    }
    Node *name = constant_of(parser, member);
    is_call = is_call || continues_with(parser, TOKEN_OPEN_PAREN);
    Node *found = lower_primitive(parser, member.span,
                                  is_call ? PRIMITIVE_SUPER_METHOD : PRIMITIVE_SUPER_MEMBER,
                                  superclass, name, node_name(tree, span, function->self));
    if (!is_call) return found;
    Node *self = node_name(tree, span, function->self);
    return node_call_method(tree, member.span, found, self, parse_arguments(parser));
}

static Node *parse_keyword_constant(Parser *parser, Value value) {
    return node_constant(&parser->tree, parser_advance(parser)->span, value);
}

static Node *parse_primary(Parser *parser) {
    Tree *tree = &parser->tree;
    Span span = parser->token.span;
    switch (parser->token.kind) {
    case TOKEN_NAME: return parser->assignable = parse_name(parser);
    case TOKEN_NUMBER: return constant_of(parser, *parser_advance(parser));
    case TOKEN_STRING:
    case TOKEN_STRING_HEAD: return parse_string(parser);
    case TOKEN_NIL: return parse_keyword_constant(parser, NIL);
    case TOKEN_TRUE: return parse_keyword_constant(parser, TRUE_VALUE);
    case TOKEN_FALSE: return parse_keyword_constant(parser, FALSE_VALUE);
    case TOKEN_SUPER: return parse_super(parser);
    case TOKEN_SELF:
        if (!parser->function->self) parser_fail(parser, "Can't use 'self' outside of a class");
        return node_name(tree, parser_advance(parser)->span, parser->function->self);
    case TOKEN_FUNCTION: return parse_function(parser, parser_advance(parser)->span, NULL);
    case TOKEN_OPEN_PAREN:
        if (parser_sees_arrow_function(parser)) return parse_arrow_function(parser);
        return node_enclose(tree, span,
                            parse_enclosed(parser, TOKEN_OPEN_PAREN, TOKEN_CLOSE_PAREN));
    case TOKEN_OPEN_BRACKET:
        return node_list(tree, span, parse_literal(parser, TOKEN_CLOSE_BRACKET, parse_item));
    case TOKEN_OPEN_BRACE:
        return node_map(tree, span, parse_literal(parser, TOKEN_CLOSE_BRACE, parse_entry));
    default: parser_fail(parser, "Expected expression");
    }
}

/* `x[a:b:s]` indexes with the range `a..b..s`. */
static Node *parse_index(Parser *parser, Node *receiver) {
    Span span = parser->token.span;
    Brackets outside = parser_open(parser, TOKEN_OPEN_BRACKET, JOINS_LINES);
    parser->brackets |= COLON_IS_TAKEN;
    Node *index = parse_expression(parser);
    Node *end = NULL, *step = NULL;
    if (parser_take(parser, TOKEN_COLON)) {
        bool has_end =
            !parser_sees(parser, TOKEN_COLON) && !parser_sees(parser, TOKEN_CLOSE_BRACKET);
        end = has_end ? parse_expression(parser)
                      : node_constant(&parser->tree, span, number_value(INFINITY));
        parser->brackets = JOINS_LINES;
        if (parser_take(parser, TOKEN_COLON)) step = parse_expression(parser);
    }
    parser_close(parser, TOKEN_CLOSE_BRACKET, outside);
    span.end = parser->tree.consumed;
    /* Most slices need no range. A recording shows each index, so it keeps them. */
    const Vm *vm = parser->tree.vm;
    if (end && !step && !sees_assignment(parser) && OPTIMIZING(vm) && !vm->timeline)
        return lower_primitive(parser, span, PRIMITIVE_SLICE, receiver, index, end);
    if (end) index = lower_primitive(parser, span, PRIMITIVE_RANGE, index, end, step);
    return parser->assignable = node_index(&parser->tree, span, receiver, index);
}

/* Starts at the `.` or `:`. */
static Node *parse_member(Parser *parser, Node *receiver) {
    Tree *tree = &parser->tree;
    bool is_call = parser_advance(parser)->kind == TOKEN_COLON;
    Span span = parser->token.span;
    if (parser_take(parser, TOKEN_NEW))
        return node_new(tree, span, receiver, parse_arguments(parser));
    String *name = as_string(parser_expect(parser, TOKEN_NAME)->value);
    if (!is_call && !continues_with(parser, TOKEN_OPEN_PAREN))
        return parser->assignable = node_member(tree, span, receiver, name);
    survey_member(tree, span, receiver, name);
    return node_invoke(tree, span, receiver, name, parse_arguments(parser));
}

static bool sees_colon_call(const Parser *parser) {
    if (!parser_sees(parser, TOKEN_COLON)) return false;
    return parser->next.kind == TOKEN_NEW ||
           (parser->next.kind == TOKEN_NAME && !(parser->brackets & COLON_IS_TAKEN));
}

Node *parse_postfix(Parser *parser) {
    if (++parser->operand_depth > MAX_OPERAND_DEPTH)
        tree_error_too_deep(&parser->tree, parser->token.span);
    Node *operand = parse_primary(parser);
    for (;;) {
        if (parser_sees(parser, TOKEN_DOT) || sees_colon_call(parser)) {
            operand = parse_member(parser, operand);
        } else if (continues_with(parser, TOKEN_OPEN_BRACKET)) {
            operand = parse_index(parser, operand);
        } else if (continues_with(parser, TOKEN_OPEN_PAREN)) {
            Span span = operand->kind == NODE_NAME ? operand->span : parser->token.span;
            operand = node_call(&parser->tree, span, operand, parse_arguments(parser));
        } else {
            parser->operand_depth--;
            return operand;
        }
    }
}
