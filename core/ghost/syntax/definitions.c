/* definitions.c: parsing functions, classes and traits.
 *
 * A class statement becomes steps that make an empty class, hold it in a hidden variable and add
 * each member. A trait becomes a function of the same steps, which is given the class. */
#include "ghost/syntax/parser.h"

/* An expression that runs at another time than the code around it, in a scope of its own. */
static Node *parse_deferred(Parser *parser) {
    Draft draft = {tree_scope(&parser->tree)};
    names_open(&parser->names, draft.scope);
    Node *value = ghost_parse_expression(parser);
    return names_close(&parser->names) ? draft_finish(&parser->tree, &draft, value) : value;
}

static void parse_parameters(Parser *parser) {
    Tree *tree = &parser->tree;
    Function *function = tree->function;
    ghost_expect(parser, TOKEN_OPEN_PAREN);
    while (!ghost_sees(parser, TOKEN_CLOSE_PAREN) && !function->has_rest) {
        function->has_rest = ghost_take(parser, TOKEN_ELLIPSIS);
        Token name = *ghost_expect(parser, TOKEN_NAME);
        bool has_default = !function->has_rest && ghost_take(parser, TOKEN_ASSIGN);
        Node *default_value = has_default ? parse_deferred(parser) : NULL;
        tree_add_parameter(tree, ghost_receive(parser, NULL, name)->variable, default_value);
        if (!ghost_take(parser, TOKEN_COMMA)) break;
    }
    if (function->has_rest && !ghost_sees(parser, TOKEN_CLOSE_PAREN))
        tree_error(tree, parser->token.span, NULL, "a rest parameter comes last, with no default");
    ghost_expect(parser, TOKEN_CLOSE_PAREN);
}

static Function *begin_method(Tree *tree, Span span, String *name) {
    Function *method = tree_begin_function(tree, span, name);
    method->receiver = tree_variable(tree, NULL, string_intern_c(tree->vm, "this"));
    return method;
}

/* The parameters and body of the function that has just begun. */
static Node *parse_function_rest(Parser *parser) {
    Tree *tree = &parser->tree;
    bool was_in_loop = parser->in_loop;
    parser->in_loop = false;
    parser->function_count++;
    tree_descend(tree, parser->token.span);
    names_open(&parser->names, tree_scope(tree));
    parse_parameters(parser);
    Node *body = ghost_parse_block(parser);
    names_close(&parser->names);
    tree_ascend(tree);
    parser->in_loop = was_in_loop;
    return tree_end_function(tree, body);
}

Node *ghost_parse_function(Parser *parser, UseKind kind) {
    Tree *tree = &parser->tree;
    Span span = ghost_advance(parser)->span;
    if (!ghost_sees(parser, TOKEN_NAME)) {
        tree_begin_function(tree, span, NULL);
        return parse_function_rest(parser);
    }
    Token name = *ghost_advance(parser);
    Node *target = node_name(tree, name.span, NULL);
    Node **assignment = names_use(&parser->names, kind, as_string(name.value), target);
    tree_begin_function(tree, span, as_string(name.value));
    return *assignment = node_assign(tree, name.span, target, parse_function_rest(parser));
}

/* A primitive whose first argument is the class of the body being parsed. */
static Node *on_class(Parser *parser, Span span, const Method *primitive, Node *second,
                      Node *third) {
    Node *class = node_name(&parser->tree, span, parser->body->class);
    return node_primitive(&parser->tree, span, primitive, class, second, third);
}

static Node *misplaced(Parser *parser, Token keyword) {
    keyword.value = string_value(string_intern_c(parser->tree.vm, ghost_spellings[keyword.kind]));
    return node_primitive(&parser->tree, keyword.span, &ghost_misplaced_primitive,
                          ghost_literal(parser, keyword), NULL, NULL);
}

static Node *checked_receiver(Parser *parser, Span span) {
    Node *receiver = node_name(&parser->tree, span, parser->receiver);
    receiver->flags |= NODE_MAY_BE_UNSET;
    return receiver;
}

Node *ghost_parse_this(Parser *parser) {
    Token keyword = *ghost_advance(parser);
    if (!parser->receiver) return misplaced(parser, keyword);
    /* Looking for a member of no receiver raises the same error, so that needs no test. */
    if (ghost_sees(parser, TOKEN_DOT))
        return node_name(&parser->tree, keyword.span, parser->receiver);
    return checked_receiver(parser, keyword.span);
}

/* Classes never change, so the method is found once, when the class is made. */
static Node *parse_super_call(Parser *parser, Span span, Token name) {
    Tree *tree = &parser->tree;
    Function *caller = tree->function;
    tree->function = parser->body->function;
    Node *lookup =
        on_class(parser, span, &ghost_super_method_primitive, ghost_literal(parser, name), NULL);
    Variable *found = draft_hold(&parser->tree, &parser->body->draft, lookup);
    tree->function = caller;
    Node *method = node_name(tree, span, found);
    Node *receiver = checked_receiver(parser, span);
    return node_call_method(tree, name.span, method, receiver, ghost_parse_arguments(parser));
}

Node *ghost_parse_super(Parser *parser) {
    Token keyword = *ghost_advance(parser);
    if (!parser->receiver) return misplaced(parser, keyword);
    Node *member = NULL;
    if (ghost_take(parser, TOKEN_DOT)) {
        Token name = *ghost_expect(parser, TOKEN_NAME);
        if (ghost_sees(parser, TOKEN_OPEN_PAREN))
            return parse_super_call(parser, keyword.span, name);
        member = ghost_literal(parser, name);
    }
    Node *receiver = checked_receiver(parser, keyword.span);
    return on_class(parser, keyword.span, &ghost_super_primitive, receiver, member);
}

/* The members of a body, sorted by when they are added to the class. */
typedef struct Members {
    bool is_trait;
    NodeList uses, methods, field_names, fields;
    Function *initializer; /* The one method that sets all the fields. */
    Map *seen;             /* Name to whether it is a field. */
} Members;

static void parse_field(Parser *parser, Members *members, Token name) {
    Tree *tree = &parser->tree;
    if (as_string(name.value) == tree->vm->strings.constructor_name)
        tree_error(tree, name.span, NULL, "a field cannot be named `constructor`");
    if (!members->initializer) {
        String *title = string_format(tree->vm, "new %p", parser->body->name);
        members->initializer = begin_method(tree, name.span, title);
    }
    tree->function = members->initializer;
    parser->receiver = tree->function->receiver;
    Node *receiver = node_name(tree, name.span, parser->receiver);
    Node *field = node_member(tree, name.span, receiver, as_string(name.value));
    node_list_add(&members->fields, node_assign(tree, name.span, field, parse_deferred(parser)));
    tree->function = parser->body->function;
    node_list_add(&members->field_names, on_class(parser, name.span, &ghost_field_name_primitive,
                                                  ghost_literal(parser, name), NULL));
}

static void parse_method(Parser *parser, Members *members, Token name) {
    Tree *tree = &parser->tree;
    String *title = string_format(tree->vm, "%p.%p", parser->body->name, as_string(name.value));
    parser->receiver = begin_method(tree, name.span, title)->receiver;
    Node *method = parse_function_rest(parser);
    const Method *add = members->is_trait ? &ghost_trait_method_primitive : &ghost_method_primitive;
    Node *definition = on_class(parser, name.span, add, ghost_literal(parser, name), method);
    if (members->is_trait && members->methods.count) {
        /* The first of a name that a trait adds is kept, and that must be the last one written. */
        definition->next = members->methods.first;
        members->methods.first = definition;
        members->methods.count++;
    } else {
        node_list_add(&members->methods, definition);
    }
}

static void parse_member(Parser *parser, void *context) {
    Members *members = context;
    Tree *tree = &parser->tree;
    if (!members->is_trait && ghost_take(parser, TOKEN_USE)) {
        do {
            Node *trait = ghost_read(parser, *ghost_expect(parser, TOKEN_NAME));
            node_list_add(&members->uses,
                          on_class(parser, trait->span, &ghost_use_primitive, trait, NULL));
        } while (ghost_take(parser, TOKEN_COMMA));
        return;
    }
    bool has_keyword = ghost_take(parser, TOKEN_FUNCTION);
    if (!ghost_sees(parser, TOKEN_NAME)) ghost_unexpected(parser, "a method or a field");
    Token name = *ghost_advance(parser);
    bool is_field = !has_keyword && ghost_take(parser, TOKEN_ASSIGN);
    if (map_get(tree->vm, members->seen, name.value) == boolean_value(!is_field))
        tree_error(tree, name.span, NULL, "`%p` is both a field and a method",
                   as_string(name.value));
    map_set(tree->vm, members->seen, name.value, boolean_value(is_field));
    if (is_field) parse_field(parser, members, name);
    else parse_method(parser, members, name);
}

/* Gives the steps that fill in `body->class`, and then that class. */
static Node *parse_members(Parser *parser, Body *body, bool is_trait) {
    Tree *tree = &parser->tree;
    Body *outer_body = parser->body;
    Variable *outer_receiver = parser->receiver;
    bool was_in_loop = parser->in_loop;
    Members members = {.is_trait = is_trait, .seen = map_new(tree->vm)};
    body->function = tree->function;
    parser->body = body;
    parser->in_loop = false;
    parser->function_count++;
    Span span = ghost_expect(parser, TOKEN_OPEN_BRACE)->span;
    tree_descend(tree, span);
    for (bool has_ended = false; !has_ended && !ghost_take(parser, TOKEN_CLOSE_BRACE);) {
        has_ended = ghost_sees(parser, TOKEN_END); /* An error, after which a survey goes on. */
        ghost_parse_part(parser, parse_member, &members);
        ghost_take(parser, TOKEN_SEMICOLON);
    }
    tree_ascend(tree);

    draft_add(&body->draft, node_compound(tree, NULL, members.uses.first));
    draft_add(&body->draft, node_compound(tree, NULL, members.methods.first));
    if (members.initializer) {
        draft_add(&body->draft, node_compound(tree, NULL, members.field_names.first));
        tree->function = members.initializer;
        Node *initializer =
            tree_end_function(tree, node_compound(tree, NULL, members.fields.first));
        draft_add(&body->draft, on_class(parser, span, &ghost_fields_primitive, initializer, NULL));
    }
    parser->body = outer_body;
    parser->receiver = outer_receiver;
    parser->in_loop = was_in_loop;
    return draft_finish(&parser->tree, &body->draft, node_name(tree, span, body->class));
}

Node *ghost_parse_class(Parser *parser) {
    ghost_advance(parser);
    Token name = *ghost_expect(parser, TOKEN_NAME);
    Node *superclass = NULL;
    if (ghost_take(parser, TOKEN_EXTENDS))
        superclass = ghost_read(parser, *ghost_expect(parser, TOKEN_NAME));
    Node *empty =
        node_primitive(&parser->tree, superclass ? superclass->span : name.span,
                       &ghost_class_primitive, ghost_literal(parser, name), superclass, NULL);
    Body body = {as_string(name.value)};
    body.class = draft_hold(&parser->tree, &body.draft, empty);
    return ghost_store(parser, USE_DECLARE, name, parse_members(parser, &body, false));
}

Node *ghost_parse_trait(Parser *parser) {
    Tree *tree = &parser->tree;
    Span span = ghost_advance(parser)->span;
    Token name = *ghost_expect(parser, TOKEN_NAME);
    Body body = {as_string(name.value)};
    tree_begin_function(tree, span, body.name);
    body.class = tree_variable(tree, NULL, NULL);
    tree_add_parameter(tree, body.class, NULL);
    Node *function = tree_end_function(tree, parse_members(parser, &body, true));
    Node *trait = node_primitive(tree, name.span, &ghost_trait_primitive, function, NULL, NULL);
    return ghost_store(parser, USE_DECLARE, name, trait);
}
