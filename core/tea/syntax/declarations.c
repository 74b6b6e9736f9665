/* declarations.c: the statements that make or set several names at once. */
#include "tea/syntax/parser.h"

static Node *number_node(Parser *parser, Span span, double number) {
    return node_constant(&parser->tree, span, number_value(number));
}

/* A hidden variable with a list of exactly `count` items. `rest` is a position, or -1. */
static Variable *define_checked_list(Parser *parser, Node *list, uint32_t count, double rest) {
    Span span = list->span;
    if (rest < 0 && count <= UINT16_MAX)
        return define_hidden(parser, node_check_length(&parser->tree, span, list, count));
    return define_hidden(parser, lower_primitive(parser, span, PRIMITIVE_UNPACK, list,
                                                 number_node(parser, span, count),
                                                 number_node(parser, span, rest)));
}

static Node *item_of(Parser *parser, Span span, Variable *list, uint32_t position) {
    return node_index(&parser->tree, span, node_name(&parser->tree, span, list),
                      number_node(parser, span, position));
}

void define_unpacked(Parser *parser, Binding *first, const Binding *rest, Node *list) {
    uint32_t count = 0;
    double rest_position = -1;
    for (const Binding *binding = first; binding; binding = binding->next, count++)
        if (binding == rest) rest_position = count;

    Block block;
    block_begin(parser, &block);
    Variable *items = define_checked_list(parser, list, count, rest_position);
    uint32_t position = 0;
    for (Binding *binding = first; binding; binding = binding->next)
        define_name(parser, binding, item_of(parser, binding->span, items, position++));
    block_finish(parser);
}

/* One value for each of `count` names, or a single one to unpack. */
static NodeList parse_values(Parser *parser, uint32_t count) {
    NodeList values = {0};
    do {
        if (values.count == count) parser_fail(parser, "Too many values to assign to");
        node_list_add(&values, parse_expression(parser));
    } while (parser_take(parser, TOKEN_COMMA));
    if (values.count > 1 && values.count < count)
        parser_fail(parser, "Not enough values to assign to");
    return values;
}

/* Evaluates `value` now, and gives a node that reads it later. */
static Node *set_aside(Parser *parser, Node *value) {
    if (value->kind == NODE_CONSTANT) return value;
    return node_name(&parser->tree, value->span, define_hidden(parser, value));
}

/* `a = 1, b = 2`, from the first `=`. */
static void parse_initializers(Parser *parser, Binding *binding, bool is_constant) {
    for (;; binding = parse_new_variable(parser, is_constant)) {
        parser_expect(parser, TOKEN_ASSIGN);
        if (!parser->block->enclosing) binding->visibility = VISIBLE_TO_FUNCTIONS;
        Node *value = parse_expression(parser);
        /* A function that mentions the variable may be called before the value is ready. */
        if (binding->last_captor && value->kind != NODE_FUNCTION && !binding_is_redeclared(binding))
            define_name(parser, binding, node_constant(&parser->tree, binding->span, NIL));
        define_name(parser, binding, value);
        if (!parser_take(parser, TOKEN_COMMA)) return;
    }
}

/* The values cannot see the new names, so each may be stored as soon as it is ready, unless the
 * variable is one that an earlier chunk declared. */
static void define_each(Parser *parser, Binding *first, NodeList values) {
    Block block;
    block_begin(parser, &block);
    NodeList delayed = {0};
    for (Binding *binding = first; binding; binding = binding->next) {
        Node *value = take_first(&values);
        if (binding_is_redeclared(binding)) node_list_add(&delayed, set_aside(parser, value));
        else define_name(parser, binding, value);
    }
    for (Binding *binding = first; binding; binding = binding->next)
        if (binding_is_redeclared(binding)) define_name(parser, binding, take_first(&delayed));
    block_finish(parser);
}

void parse_variables(Parser *parser) {
    bool is_constant = parser_advance(parser)->kind == TOKEN_CONST;
    Binding **first = parser->block->end_of_bindings;
    Binding *rest = NULL;
    uint32_t count = 0;
    do {
        if (rest && parser_sees(parser, TOKEN_ELLIPSIS))
            parser_fail(parser, "Only one name can take the surplus");
        bool is_rest = parser_take(parser, TOKEN_ELLIPSIS);
        Binding *binding = parse_new_variable(parser, is_constant);
        if (is_rest) rest = binding;
        count++;
    } while (parser_take(parser, TOKEN_COMMA));

    if (rest) {
        if (count == 1) parser_fail(parser, "Expected another name beside the one with '...'");
        parser_expect(parser, TOKEN_ASSIGN);
        define_unpacked(parser, *first, rest, parse_expression(parser));
    } else if (!parser_sees(parser, TOKEN_ASSIGN)) {
        for (Binding *binding = *first; binding; binding = binding->next)
            define_name(parser, binding, node_constant(&parser->tree, binding->span, NIL));
    } else if (count == 1) {
        parse_initializers(parser, *first, is_constant);
    } else {
        parser_advance(parser);
        NodeList values = parse_values(parser, count);
        if (values.count == 1) define_unpacked(parser, *first, NULL, values.first);
        else define_each(parser, *first, values);
    }
}

static bool last_is_repeated(NodeList names) {
    for (const Node *name = names.first; name != names.last; name = name->next)
        if (name->variable == names.last->variable) return true;
    return false;
}

void parse_multiple_assignment(Parser *parser) {
    NodeList targets = {0};
    do {
        node_list_add(&targets, parse_name(parser));
        check_is_variable(parser, targets.last);
    } while (parser_take(parser, TOKEN_COMMA));
    if (parser_sees(parser, TOKEN_ASSIGN))
        for (const Node *target = targets.first; target; target = target->next)
            check_not_constant(parser, target);
    Span span = parser_expect(parser, TOKEN_ASSIGN)->span;
    NodeList values = parse_values(parser, targets.count);

    Block block;
    block_begin(parser, &block);
    NodeList ready = {0};
    if (values.count == 1) {
        Variable *items = define_checked_list(parser, values.first, targets.count, -1);
        while (ready.count < targets.count)
            node_list_add(&ready, item_of(parser, span, items, ready.count));
    } else {
        /* Nothing is evaluated after the last value, so it can go straight to its variable. */
        uint32_t direct = last_is_repeated(targets) ? 0 : 1;
        while (values.count > direct) node_list_add(&ready, set_aside(parser, take_first(&values)));
        if (direct) block_add(parser, node_assign(&parser->tree, span, targets.last, values.first));
    }
    while (ready.count > 0)
        block_add(parser,
                  node_assign(&parser->tree, span, take_first(&targets), take_first(&ready)));
    block_finish(parser);
}
