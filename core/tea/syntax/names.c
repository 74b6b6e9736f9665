/* names.c: blocks, and what each name means in them.
 *
 * One hash table holds the innermost binding of every name, and a binding remembers the one that
 * it shadows, so finding a name takes the same time however many are in scope. */
#include "library/diagnostics/suggest.h"
#include "tea/hints.h"
#include "tea/syntax/parser.h"

/* An address has no tag, so the map and the collector take it for a small number. */
static Binding *innermost_binding(const Parser *parser, String *name) {
    const Value *place = map_find(parser->tree.vm, parser->names, string_value(name));
    return place ? as_address(*place) : NULL;
}

static void set_innermost_binding(Parser *parser, String *name, const Binding *binding) {
    map_set(parser->tree.vm, parser->names, string_value(name), (Value)(uintptr_t)binding);
}

void block_begin(Parser *parser, Block *block) {
    *block = (Block){
        .enclosing = parser->block,
        .function = parser->function,
        .draft = {tree_scope(&parser->tree)},
        .end_of_bindings = &block->bindings,
    };
    parser->block = block;
}

Node *block_end(Parser *parser) {
    Block *block = parser->block;
    for (const Binding *binding = block->bindings; binding; binding = binding->next) {
        set_innermost_binding(parser, binding->variable->name, binding->shadowed);
        parser->function->local_count--;
    }
    parser->block = block->enclosing;
    return draft_finish(&parser->tree, &block->draft, NULL);
}

void block_finish(Parser *parser) {
    Node *block = block_end(parser);
    block_add(parser, block);
}

void block_add(Parser *parser, Node *statement) { draft_add(&parser->block->draft, statement); }

static Binding *bind(Parser *parser, Variable *variable, Binding *shadowed) {
    Binding *binding = variable->function ? tree_allocate(&parser->tree, sizeof *binding)
                                          : tree_allocate_lasting(&parser->tree, sizeof *binding);
    binding->variable = variable;
    binding->shadowed = shadowed;
    set_innermost_binding(parser, variable->name, binding);
    return binding;
}

/* The first look at a name also finds what it meant before this chunk: a variable that an earlier
 * chunk left in the module, or else a global. */
static Binding *bindings_of(Parser *parser, String *name) {
    Binding *binding = innermost_binding(parser, name);
    if (binding) return binding;
    Tree *tree = &parser->tree;
    Global *earlier = global_find(tree->vm, tree->source->module->variables, name);
    Global *global = earlier ? NULL : global_find(tree->vm, tree->vm->globals, name);
    if (!earlier && !global) return NULL;

    binding = bind(parser, tree_top_variable(tree, name), NULL);
    binding->visibility = VISIBLE;
    binding->variable->global = global;
    binding->variable->is_builtin = global != NULL;
    binding->variable->is_constant = earlier && earlier->is_constant;
    return binding;
}

static Binding *declare_in(Parser *parser, Token token, Scope *scope) {
    Tree *tree = &parser->tree;
    Block *block = parser->block;
    String *name = as_string(token.value);
    Binding *shadowed = bindings_of(parser, name);
    if (shadowed && shadowed->block == block)
        tree_error(tree, token.span, NULL, "Variable '%p' was already declared in this scope",
                   name);

    Variable *variable;
    if (block->enclosing) {
        if (++parser->function->local_count > MAX_LOCALS)
            tree_error(tree, token.span, NULL, "Too many local variables (limit is %d)",
                       MAX_LOCALS);
        variable = tree_variable(tree, scope, name);
    } else if (shadowed && !shadowed->variable->is_builtin) {
        variable = shadowed->variable;
        variable->is_constant = false;
    } else {
        variable = tree_top_variable(tree, name);
    }
    Binding *binding = bind(parser, variable, shadowed);
    binding->span = token.span;
    binding->block = block;
    *block->end_of_bindings = binding;
    block->end_of_bindings = &binding->next;
    if (UNLIKELY(tree->survey)) {
        list_append(tree->vm, parser->declared, (Value)(uintptr_t)binding);
        node_name(tree, token.span, variable); /* Nothing else mentions a parameter. */
    }
    return binding;
}

/* The statement's own blocks were on the C stack, so nothing of them may be read any more. */
void settle_names_since(Parser *parser, uint32_t count) {
    while (list_length(parser->declared) > count) {
        Binding *binding = as_address(parser->declared->items[--parser->declared->header.length]);
        String *name = binding->variable->name;
        if (binding->block == parser->block) {
            binding->visibility = VISIBLE;
            parser->function->local_count += parser->block->enclosing != NULL;
        } else if (innermost_binding(parser, name) == binding) {
            set_innermost_binding(parser, name, binding->shadowed);
        }
    }
}

Binding *declare_name(Parser *parser, Token name) {
    return declare_in(parser, name, parser->block->draft.scope);
}

Binding *parse_new_name(Parser *parser) {
    return declare_name(parser, *parser_expect(parser, TOKEN_NAME));
}

Binding *parse_new_variable(Parser *parser, bool is_constant) {
    Binding *binding = parse_new_name(parser);
    binding->variable->is_constant = is_constant;
    return binding;
}

Binding *parse_new_parameter(Parser *parser) {
    return declare_in(parser, *parser_expect(parser, TOKEN_NAME), NULL);
}

Node *reveal_name(Parser *parser, Binding *binding) {
    binding->visibility = VISIBLE;
    return node_name(&parser->tree, binding->span, binding->variable);
}

void define_name(Parser *parser, Binding *binding, Node *value) {
    block_add(parser, node_declare(&parser->tree, reveal_name(parser, binding), value));
}

Variable *define_hidden(Parser *parser, Node *value) {
    return draft_hold(&parser->tree, &parser->block->draft, value);
}

static String *say_undefined(const Parser *parser, const String *name) {
    return string_format(parser->tree.vm, "Undefined variable '%p'", name);
}

static String *hint_for_undefined(const Parser *parser, String *name) {
    Suggestion suggestion = {.wanted = name};
    for (const Block *block = parser->block; block; block = block->enclosing)
        for (const Binding *binding = block->bindings; binding; binding = binding->next)
            suggest_name(&suggestion, binding->variable->name);
    suggest_variables(&suggestion, parser->tree.source->module->variables);
    suggest_variables(&suggestion, parser->tree.vm->globals);
    return tea_hint_for_variable(parser->tree.vm, &suggestion, parser_sees(parser, TOKEN_ASSIGN));
}

/* A function has captured a variable already if it, or one begun after it and so inside it, has
 * mentioned the variable. */
static void count_capture(Parser *parser, Binding *binding, Span span) {
    for (FunctionState *function = parser->function;
         function != binding->block->function && function->serial > binding->last_captor;
         function = function->enclosing) {
        if (++function->capture_count > MAX_CAPTURES)
            tree_error(&parser->tree, span, NULL, "Too many captured variables (limit is %d)",
                       MAX_CAPTURES);
    }
}

/* Raises, unless this is a survey. A habit from another language raises even then, since the rest
 * of its statement would only give more errors. */
static Node *mention_undefined(Parser *parser, Token token) {
    Tree *tree = &parser->tree;
    const Survey *survey = tree->survey;
    String *name = as_string(token.value);
    if (parser_sees(parser, TOKEN_ARROW)) parser_fail(parser, "Expected '(' before the parameter");
    String *habit = parser->advice ? string_from_c(tree->vm, parser->advice)
                                   : tea_hint_for_habit(tree->vm, name);
    if (habit) tree_error(tree, token.span, habit, "%p", say_undefined(parser, name));
    if (!survey || !map_find(tree->vm, survey->excused, token.value)) {
        String *hint =
            !survey || survey_wants_hint(survey) ? hint_for_undefined(parser, name) : NULL;
        tree_complain(tree, token.span, hint, say_undefined(parser, name));
    }
    return node_name(tree, token.span, tree_top_variable(tree, name));
}

static Binding *visible_binding(Parser *parser, String *name) {
    Visibility needed = parser->function->enclosing ? VISIBLE_TO_FUNCTIONS : VISIBLE;
    Binding *binding = bindings_of(parser, name);
    while (binding && binding->visibility < needed) binding = binding->shadowed;
    return binding;
}

bool name_is_known(Parser *parser, String *name) { return visible_binding(parser, name) != NULL; }

static void offer_scope(Parser *parser) {
    parser->tree.survey->is_focus_free = true;
    for (const Block *block = parser->block; block; block = block->enclosing)
        for (const Binding *binding = block->bindings; binding; binding = binding->next)
            if (visible_binding(parser, binding->variable->name) == binding)
                survey_offer(&parser->tree, binding->variable);
}

Node *parse_name(Parser *parser) {
    Token token = *parser_expect(parser, TOKEN_NAME);
    if (UNLIKELY(parser->tree.survey) && survey_focuses_on(parser->tree.survey, token.span))
        offer_scope(parser);
    Binding *binding = visible_binding(parser, as_string(token.value));
    if (!binding) return mention_undefined(parser, token);

    Variable *variable = binding->variable;
    if (variable->function) count_capture(parser, binding, token.span);
    if (parser->function->serial > binding->last_captor)
        binding->last_captor = parser->function->serial;
    Node *mention = node_name(&parser->tree, token.span, variable);
    /* The earlier chunk that declared it may have failed before giving it a value. */
    if (!binding->block && !variable->is_builtin) mention->flags |= NODE_MAY_BE_UNSET;
    return mention;
}

void check_is_variable(Parser *parser, const Node *name) {
    if (!name->variable->is_builtin) return;
    String *hint =
        string_from_c(parser->tree.vm, "a global can be shadowed with 'var', not changed");
    tree_complain(&parser->tree, name->span, hint, say_undefined(parser, name->variable->name));
}

void check_not_constant(Parser *parser, const Node *name) {
    if (!name->variable->is_constant) return;
    tree_error(&parser->tree, parser->token.span, NULL, "Cannot assign to a const variable '%p'",
               name->variable->name);
}
