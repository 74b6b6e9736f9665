/* functions.c: functions, methods and classes. */
#include "tea/syntax/parser.h"

typedef enum {
    ROLE_FUNCTION, /* Shares `self` and `super` with the code around it. */
    ROLE_ARROW,
    ROLE_STATIC,
    ROLE_METHOD, /* This and the rest have a receiver. */
    ROLE_GETTER,
    ROLE_CONSTRUCTOR,
} Role;

static void parse_parameters(Parser *parser) {
    Tree *tree = &parser->tree;
    Brackets outside = parser_open(parser, TOKEN_OPEN_PAREN, JOINS_LINES);
    Node *default_value = NULL;
    bool has_more = !parser_sees(parser, TOKEN_CLOSE_PAREN);
    for (; has_more; has_more = parser_take(parser, TOKEN_COMMA)) {
        if (parser->function->local_count == MAX_PARAMETERS)
            parser_fail(parser, "Can't have more than 255 parameters");
        if (tree->function->has_rest) parser_fail(parser, "A rest parameter must be the last");
        bool is_rest = parser_take(parser, TOKEN_ELLIPSIS);
        Binding *parameter = parse_new_parameter(parser);
        if (default_value && (is_rest || !parser_sees(parser, TOKEN_ASSIGN)))
            tree_error(tree, parameter->span, NULL,
                       "Parameter '%p' can't follow one that has a default",
                       parameter->variable->name);
        if (is_rest && parser_sees(parser, TOKEN_ASSIGN))
            parser_fail(parser, "A rest parameter can't have a default");
        if (parser_take(parser, TOKEN_ASSIGN)) default_value = parse_expression(parser);
        parameter->visibility = VISIBLE;
        tree_add_parameter(tree, parameter->variable, default_value);
        tree->function->has_rest = is_rest;
    }
    parser_close(parser, TOKEN_CLOSE_PAREN, outside);
}

/* A constructor gives its instance, however it ends. */
static void add_return(Parser *parser, Span span, Node *value) {
    if (parser->function->is_constructor)
        value = node_name(&parser->tree, span, parser->function->self);
    block_add(parser, node_return(&parser->tree, span, value));
}

void parse_return(Parser *parser) {
    if (!parser->function->enclosing) parser_fail(parser, "Can't return from top-level code");
    bool has_value = parser->next.kind != TOKEN_CLOSE_BRACE && parser->next.kind != TOKEN_SEMICOLON;
    if (has_value && parser->function->is_constructor)
        parser_fail(parser, "Can't return a value from init");
    Span span = parser_advance(parser)->span;
    add_return(parser, span, has_value ? parse_expression(parser) : NULL);
}

/* Whether the `{` after a `=>` starts what was meant as a map. `{ name:method() }` is a block. */
static bool sees_map_as_body(Parser *parser) {
    const char *after = parser->lexer.scanner.cursor;
    if (parser->next.kind != TOKEN_NAME && parser->next.kind != TOKEN_STRING) return false;
    if (*after != ':') return false;
    if (parser->next.kind == TOKEN_NAME && !name_is_known(parser, as_string(parser->next.value)))
        return true;
    Lexer scout = parser->lexer;
    for (int i = 0; i < 2; i++) lexer_next(&scout);
    const bool is_call = lexer_next(&scout).kind == TOKEN_OPEN_PAREN;
    parser->lexer.scanner.literal = scout.scanner.literal;
    return !is_call;
}

static Node *parse_callable(Parser *parser, Span span, String *name, Role role,
                            Variable *superclass) {
    Tree *tree = &parser->tree;
    const uint32_t depth = tree->depth;
    tree_descend(tree, span);
    if (name) tree_descend(tree, span); /* Its declaration takes as much stack again. */
    Function *function = tree_begin_function(tree, span, name);
    if (role >= ROLE_METHOD) function->receiver = tree_variable(tree, NULL, NULL);
    FunctionState state = {
        .enclosing = parser->function,
        .self = role < ROLE_STATIC ? parser->function->self : function->receiver,
        .superclass = superclass,
        .serial = ++parser->function_count,
        .is_constructor = role == ROLE_CONSTRUCTOR,
    };
    parser->function = &state;
    Block block;
    block_begin(parser, &block);

    if (role != ROLE_GETTER) parse_parameters(parser);
    Span arrow = role == ROLE_ARROW ? parser_expect(parser, TOKEN_ARROW)->span : span;
    if (role == ROLE_ARROW && !parser_sees(parser, TOKEN_OPEN_BRACE)) {
        Node *mark = begin_statement(parser);
        add_return(parser, arrow, parse_expression(parser));
        node_end_statement(tree, mark);
    } else {
        if (role == ROLE_ARROW && sees_map_as_body(parser)) {
            parser->advice = "to give a map, put it in parentheses: '(r) => ({a: r})'";
            parser_fail(parser, "Expected a block, not a map, after '=>'");
        }
        parse_braced_statements(parser);
    }
    if (role == ROLE_CONSTRUCTOR) add_return(parser, span, NULL);

    Node *body = block_end(parser);
    parser->function = state.enclosing;
    tree->depth = depth;
    return tree_end_function(tree, body);
}

Node *parse_function(Parser *parser, Span span, String *name) {
    return parse_callable(parser, span, name, ROLE_FUNCTION, parser->function->superclass);
}

Node *parse_arrow_function(Parser *parser) {
    return parse_callable(parser, parser->token.span, NULL, ROLE_ARROW,
                          parser->function->superclass);
}

/* As a getter it needs no parameters, and may use `self` and `super`. */
void parse_lone_body(Parser *parser) {
    Variable *superclass = tree_variable(&parser->tree, NULL, NULL);
    parse_callable(parser, parser->token.span, NULL, ROLE_GETTER, superclass);
}

/* Parses the member whose name has been taken, and adds it to `class`. */
static void define_member(Parser *parser, Node *class, Token name, MemberKind kind, Role role,
                          Variable *superclass) {
    Node *member = parse_callable(parser, name.span, as_string(name.value), role, superclass);
    Node *which = node_constant(&parser->tree, name.span, number_value(kind));
    block_add(parser,
              lower_primitive(parser, name.span, PRIMITIVE_DEFINE_MEMBER, class, which, member));
}

void parse_function_declaration(Parser *parser) {
    Tree *tree = &parser->tree;
    parser_advance(parser);
    if (parser->next.kind != TOKEN_DOT && parser->next.kind != TOKEN_COLON) {
        Binding *binding = parse_new_name(parser);
        binding->visibility = VISIBLE;
        define_name(parser, binding,
                    parse_function(parser, binding->span, binding->variable->name));
        return;
    }
    Node *place = parse_name(parser);
    while (parser_take(parser, TOKEN_DOT)) {
        Token name = *parser_expect(parser, TOKEN_NAME);
        place = node_member(tree, name.span, place, as_string(name.value));
    }
    if (parser_take(parser, TOKEN_COLON)) {
        Token name = *parser_expect(parser, TOKEN_NAME);
        define_member(parser, place, name, MEMBER_METHOD, ROLE_METHOD, NULL);
    } else {
        Node *function = parse_function(parser, place->span, place->name);
        block_add(parser, node_assign(tree, place->span, place, function));
    }
}

/* Starts after `operator`. Only the index operators are methods. */
static const char *parse_operator_name(Parser *parser) {
    if (parser_take(parser, TOKEN_OPEN_BRACKET)) {
        parser_expect(parser, TOKEN_CLOSE_BRACKET);
        return parser_take(parser, TOKEN_ASSIGN) ? "[]=" : "[]";
    }
    TokenKind kind = parser->token.kind;
    if ((kind < TOKEN_PLUS || kind > TOKEN_EQUAL) && kind != TOKEN_TILDE)
        parser_fail(parser, "Expected an operator that can be overloaded");
    return tea_spellings[parser_advance(parser)->kind];
}

typedef struct ClassState {
    Span span;
    Variable *class, *superclass;
} ClassState;

static void parse_member(Parser *parser, void *context) {
    const ClassState *state = context;
    Vm *vm = parser->tree.vm;
    Node *class = node_name(&parser->tree, state->span, state->class);
    Token name = parser->token;
    MemberKind kind = MEMBER_METHOD;
    Role role = ROLE_METHOD;
    if (parser_take(parser, TOKEN_NEW)) {
        name.value = string_value(vm->strings.constructor_name);
        role = ROLE_CONSTRUCTOR;
    } else if (parser_take(parser, TOKEN_FUNCTION)) {
        name = *parser_expect(parser, TOKEN_NAME);
    } else if (parser_take(parser, TOKEN_STATIC)) {
        name = *parser_expect(parser, TOKEN_NAME);
        kind = MEMBER_STATIC;
    } else if (parser_take(parser, TOKEN_OPERATOR)) {
        const char *symbol = parse_operator_name(parser);
        name.value = string_value(string_intern_c(vm, symbol));
        if (*symbol != '[') kind = MEMBER_STATIC;
    } else if (parser_take(parser, TOKEN_NAME)) {
        kind = parser_take(parser, TOKEN_ASSIGN) ? MEMBER_SETTER : MEMBER_GETTER;
        if (kind == MEMBER_GETTER && parser_sees(parser, TOKEN_OPEN_PAREN))
            parser_fail(parser, "Expected '{' after a getter, or 'function' before a method");
    } else {
        parser_fail(parser, "Expected a class member or '}'");
    }
    if (kind == MEMBER_STATIC) role = ROLE_STATIC;
    if (kind == MEMBER_GETTER) role = ROLE_GETTER;
    define_member(parser, class, name, kind, role, state->superclass);
}

/* The class and its superclass stay in hidden variables, out of reach of assignments. */
void parse_class(Parser *parser) {
    Tree *tree = &parser->tree;
    Span span = parser_advance(parser)->span;
    Binding *binding = parse_new_name(parser);
    Node *name = node_constant(tree, span, string_value(binding->variable->name));
    define_name(parser, binding, lower_primitive(parser, span, PRIMITIVE_CLASS, name, NULL, NULL));

    Block block;
    block_begin(parser, &block);
    Variable *class = define_hidden(parser, reveal_name(parser, binding));
    Variable *superclass = NULL;
    if (parser_take(parser, TOKEN_COLON)) {
        Node *heir = node_name(tree, span, class);
        superclass = define_hidden(parser, lower_primitive(parser, span, PRIMITIVE_INHERIT, heir,
                                                           parse_expression(parser), NULL));
    }
    parser_expect(parser, TOKEN_OPEN_BRACE);
    for (bool has_ended = false; !has_ended && !parser_take(parser, TOKEN_CLOSE_BRACE);) {
        has_ended = parser_sees(parser, TOKEN_END); /* An error, after which a survey goes on. */
        parse_part(parser, parse_member, &(ClassState){span, class, superclass});
    }
    block_finish(parser);
}
