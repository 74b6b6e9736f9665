/* imports.c: parsing `import`. */
#include "ghost/syntax/parser.h"

/* What an import statement takes from its module, which is in a hidden variable. */
typedef struct Import {
    Variable *module;
    NodeList takings;
    bool takes_everything;
} Import;

static Node *take(Parser *parser, const Import *import, Span span, const Method *how, Node *name) {
    Node *module = node_name(&parser->tree, span, import->module);
    return node_primitive(&parser->tree, span, how, module, name, NULL);
}

static void take_whole(Parser *parser, Import *import, Token name) {
    Node *whole = take(parser, import, name.span, &ghost_whole_primitive, NULL);
    node_list_add(&import->takings, ghost_store(parser, USE_DECLARE, name, whole));
}

static void parse_import_names(Parser *parser, Import *import) {
    bool is_braced = ghost_take(parser, TOKEN_OPEN_BRACE);
    if (ghost_sees(parser, TOKEN_STAR)) {
        Span span = ghost_advance(parser)->span;
        import->takes_everything = true;
        node_list_add(&import->takings,
                      take(parser, import, span, &ghost_everything_primitive, NULL));
    } else {
        do {
            Token name = *ghost_expect(parser, TOKEN_NAME);
            if (!is_braced && !import->takings.count && ghost_sees(parser, TOKEN_COMMA) &&
                ghost_peek(parser) == TOKEN_OPEN_BRACE) {
                ghost_advance(parser);
                take_whole(parser, import, name);
                parse_import_names(parser, import);
                return;
            }
            Node *member = take(parser, import, name.span, &ghost_member_primitive,
                                ghost_literal(parser, name));
            if (ghost_take(parser, TOKEN_AS)) name = *ghost_expect(parser, TOKEN_NAME);
            node_list_add(&import->takings, ghost_store(parser, USE_DECLARE, name, member));
        } while (ghost_take(parser, TOKEN_COMMA));
    }
    if (is_braced) ghost_expect(parser, TOKEN_CLOSE_BRACE);
}

static Token last_part_of(Vm *vm, Token path) {
    const String *text = as_string(path.value);
    const char *end = text->bytes + string_length(text), *start = end;
    while (start != text->bytes && start[-1] != '/' && start[-1] != ':') start--;
    path.value = string_value(string_intern(vm, start, (size_t)(end - start)));
    return path;
}

Node *ghost_parse_import(Parser *parser) {
    Tree *tree = &parser->tree;
    Span span = ghost_advance(parser)->span;
    Draft draft = {tree_scope(tree)};
    Import import = {tree_variable(tree, draft.scope, NULL)};
    bool is_whole = ghost_sees(parser, TOKEN_STRING);
    if (!is_whole) {
        parse_import_names(parser, &import);
        ghost_expect(parser, TOKEN_FROM);
    }
    Token path = *ghost_expect(parser, TOKEN_STRING);
    if (is_whole)
        take_whole(parser, &import,
                   ghost_take(parser, TOKEN_AS) ? *ghost_expect(parser, TOKEN_NAME)
                                                : last_part_of(tree->vm, path));
    /* `execute` can add top-level variables. A library's members are hidden by a function's own
     * names, as built-ins are. */
    const String *name = as_string(path.value);
    const bool has_execute = string_is(name, "ghost:ghost");
    const bool is_library =
        !strncmp(name->bytes, "ghost:", 6) || !strncmp(name->bytes, "steep:", 6);
    parser->names.has_open_top |= has_execute || import.takes_everything;
    parser->names.has_hidden_variables |= has_execute || (import.takes_everything && !is_library);
    Node *load = node_primitive(tree, path.span, &ghost_import_primitive,
                                ghost_literal(parser, path), NULL, NULL);
    draft_add(&draft, node_declare(tree, node_name(tree, span, import.module), load));
    return draft_finish(&parser->tree, &draft, node_compound(tree, NULL, import.takings.first));
}
