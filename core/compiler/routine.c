/* routine.c: turning the top-level variables of a tree into parameters and locals. */
#include "compiler/routine.h"

#include "compiler/draft.h"

typedef struct Adapter {
    Tree *tree;
    Routine *routine;
    Draft draft;
    Map *locals; /* Name to Variable. An address with no tag passes for a number. */
} Adapter;

/* What the name means outside the source, if it has a value there. */
static Global *outer_global(const Adapter *adapter, String *name) {
    Vm *vm = adapter->tree->vm;
    Global *global = global_find(vm, adapter->routine->home->variables, name);
    if (!global || *global->location == UNSET) global = global_find(vm, vm->globals, name);
    return global && *global->location != UNSET ? global : NULL;
}

static Variable *local_named(const Adapter *adapter, String *name) {
    const Value *place = map_find(adapter->tree->vm, adapter->locals, string_value(name));
    return place ? as_address(*place) : NULL;
}

static Variable *add_local(Adapter *adapter, Scope *scope, String *name) {
    Variable *local = tree_variable(adapter->tree, scope, name);
    map_set(adapter->tree->vm, adapter->locals, string_value(name), (uintptr_t)local);
    return local;
}

/* A variable of the home module, which falls back on the global of its name while it is unset. */
static Variable *outer_variable(const Adapter *adapter, String *name) {
    Variable *outer = tree_top_variable(adapter->tree, name);
    outer->global = global_declare(adapter->tree->vm, adapter->routine->home->variables, name);
    return outer;
}

/* Each call starts the local with the value that its name has outside, as in `count += 1`. */
static void add_assigned(Adapter *adapter, String *name, Span span) {
    Tree *tree = adapter->tree;
    Variable *local = add_local(adapter, adapter->draft.scope, name);
    local->starts_unset = true;
    Global *global = outer_global(adapter, name);
    if (!global) return;
    Node *first_value = node_name(tree, span, tree_top_variable(tree, name));
    first_value->variable->global = global;
    draft_add(&adapter->draft, node_assign(tree, span, node_name(tree, span, local), first_value));
}

static bool is_top_level(const Node *name) { return name->variable && !name->variable->function; }

static bool is_written(const Node *use) { return use->flags & (NODE_IS_TARGET | NODE_IS_DECLARED); }

static void resolve(Adapter *adapter, Node *use, Node *name) {
    String *text = name->variable->name;
    Variable *local = local_named(adapter, text);
    if (local) {
        name->variable = local;
        /* Reading a top-level variable checks that it is set, whatever the parser has asked. */
        if (local->starts_unset && use->user != local->function) use->flags |= NODE_MAY_BE_UNSET;
        if (!local->starts_unset && !use->first) use->flags &= (uint8_t)~NODE_MAY_BE_UNSET;
        return;
    }
    if (!use->first && !outer_global(adapter, text)) {
        adapter->routine->undefined = text;
        adapter->routine->undefined_span = use->span;
    }
    if (!name->variable->global) name->variable = outer_variable(adapter, text);
}

Node *routine_adapt(Tree *tree, Routine *routine, Node *body) {
    Adapter adapter = {tree, routine, {tree_scope(tree)}, map_new_hidden(tree->vm)};
    for (uint32_t index = 0; index < list_length(routine->parameters); index++) {
        String *name = as_string(routine->parameters->items[index]);
        tree_add_parameter(tree, add_local(&adapter, NULL, name), NULL);
    }
    /* So that `rows.map(total)` works. */
    tree->function->drops_extra_arguments = true;
    Node *const uses = tree->uses;
    for (const Node *use = uses; use; use = use->next_use)
        for (const Node *name = use; name && is_written(use); name = name->first)
            if (is_top_level(name) && !local_named(&adapter, name->variable->name))
                add_assigned(&adapter, name->variable->name, use->span);
    for (Node *use = uses; use; use = use->next_use)
        for (Node *name = use; name; name = name->first)
            if (is_top_level(name)) resolve(&adapter, use, name);
    return draft_finish(tree, &adapter.draft, body);
}
