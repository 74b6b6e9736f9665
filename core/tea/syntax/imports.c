/* imports.c: `import`, `from` and `export`. */
#include "tea/syntax/parser.h"

static bool sees_path(const Parser *parser) {
    return parser_sees(parser, TOKEN_STRING) || parser_sees(parser, TOKEN_STRING_HEAD);
}

/* A module's name or path, as the expression that imports it. */
static Node *parse_module(Parser *parser, bool is_path) {
    Span span = parser->token.span;
    if (is_path && !sees_path(parser)) parser_fail(parser, "Expected a path");
    Node *name = is_path
                     ? parse_string(parser)
                     : node_constant(&parser->tree, span, parser_expect(parser, TOKEN_NAME)->value);
    Primitive import = is_path ? PRIMITIVE_IMPORT_PATH : PRIMITIVE_IMPORT_NAME;
    return lower_primitive(parser, span, import, name, NULL, NULL);
}

static Binding *parse_alias(Parser *parser, Token name) {
    return parser_take(parser, TOKEN_AS) ? parse_new_name(parser) : declare_name(parser, name);
}

void parse_import(Parser *parser) {
    parser_advance(parser);
    bool is_path = sees_path(parser);
    do {
        Token name = parser->token;
        Node *module = parse_module(parser, is_path);
        if (is_path && !parser_sees(parser, TOKEN_AS)) block_add(parser, module);
        else define_name(parser, parse_alias(parser, name), module);
    } while (parser_take(parser, TOKEN_COMMA));
}

void parse_from(Parser *parser) {
    Tree *tree = &parser->tree;
    parser_advance(parser);
    Node *import = parse_module(parser, sees_path(parser));
    parser_expect(parser, TOKEN_IMPORT);
    Binding **first = parser->block->end_of_bindings;
    NodeList names = {0};
    do {
        Token name = *parser_expect(parser, TOKEN_NAME);
        node_list_add(&names, node_constant(tree, name.span, name.value));
        parse_alias(parser, name);
    } while (parser_take(parser, TOKEN_COMMA));

    Block block;
    block_begin(parser, &block);
    Variable *module = define_hidden(parser, import);
    for (Binding *binding = *first; binding; binding = binding->next) {
        Node *name = take_first(&names);
        define_name(parser, binding,
                    lower_primitive(parser, name->span, PRIMITIVE_IMPORT_EXPORT,
                                    node_name(tree, name->span, module), name, NULL));
    }
    block_finish(parser);
}

static void export_name(Parser *parser, Node *name) {
    Node *key = node_constant(&parser->tree, name->span, string_value(name->variable->name));
    block_add(parser, lower_primitive(parser, name->span, PRIMITIVE_EXPORT, key, name, NULL));
}

static void parse_export_list(Parser *parser) {
    parser_advance(parser);
    bool has_more = !parser_sees(parser, TOKEN_CLOSE_BRACE);
    for (; has_more; has_more = parser_take(parser, TOKEN_COMMA)) {
        Node *name = parse_name(parser);
        if (name->variable->function || name->variable->is_builtin)
            tree_error(&parser->tree, name->span, NULL,
                       "Can't export '%p', which is not a top-level variable",
                       name->variable->name);
        export_name(parser, name);
    }
    parser_expect(parser, TOKEN_CLOSE_BRACE);
}

void parse_export(Parser *parser) {
    if (parser->function->enclosing) parser_fail(parser, "Can't export from inside a function");
    parser_advance(parser);
    Binding **first = parser->block->end_of_bindings;
    switch (parser->token.kind) {
    case TOKEN_VAR:
    case TOKEN_CONST: parse_variables(parser); break;
    case TOKEN_FUNCTION: parse_function_declaration(parser); break;
    case TOKEN_CLASS: parse_class(parser); break;
    case TOKEN_OPEN_BRACE: parse_export_list(parser); break;
    default: parser_fail(parser, "Expected a declaration or '{' after 'export'");
    }
    if (parser->block->enclosing) return;
    for (Binding *binding = *first; binding; binding = binding->next)
        export_name(parser, reveal_name(parser, binding));
}
