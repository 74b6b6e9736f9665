/* early.c: compiling functions a statement at a time, and starting again if that goes wrong. */
#include "compiler/early.h"

#include "compiler/generate.h"

/* A shorter source has a tree of little more than a megabyte. */
enum { SHORTEST_EARLY_SOURCE = 1 << 16 };

typedef struct Attempt {
    Source *source;
    ChunkKind kind;
    FrontEnd front_end;
    Closure *closure;
} Attempt;

static void try_early(Vm *vm, void *context) {
    Attempt *attempt = context;
    attempt->closure = attempt->front_end(vm, attempt->source, attempt->kind, true);
}

/* An attempt declares variables as it goes. In a module that had none, that is easily undone. A
 * real syntax error also leads to a second try, so that errors come in the same order either way.
 */
Closure *early_compile(Vm *vm, Source *source, ChunkKind kind, FrontEnd front_end) {
    Module *module = source->module;
    if (string_length(source->text) >= SHORTEST_EARLY_SOURCE && !map_count(module->variables) &&
        !source->routine && !vm->timeline && OPTIMIZING(vm)) {
        Map *no_variables = map_new_hidden(vm);
        Attempt attempt = {source, kind, front_end};
        if (vm_protect(vm, try_early, &attempt)) return attempt.closure;
        module->variables = no_variables;
        heap_changed(vm, module);
        if (vm->error.kind != ERROR_SYNTAX) vm_rethrow(vm);
    }
    return front_end(vm, source, kind, false);
}

void early_give_up(Tree *tree) { tree_error_between(tree, 0, 0, NULL, "Compiled too early"); }

/* Says whether a function uses a local of the top level, which has no register yet. */
static bool captures_from_top(const Tree *tree, const Node *uses) {
    for (const Node *use = uses; use; use = use->next_use)
        for (const Node *name = use; name && name->variable; name = name->first)
            if (use->user != tree->function && name->variable->function == tree->function)
                return true;
    return false;
}

static void compile_finished(Tree *tree) {
    Function *top_level = tree->function;
    Emitter outer = {.tree = tree, .vm = tree->vm, .function = top_level};
    for (Function *function = tree->finished; function; function = function->earlier) {
        tree->function = function;
        function->prototype = compile_function(&outer, function);
    }
    tree->function = top_level;
}

void early_end_statement(Tree *tree) {
    Node *uses = analyze_uses(tree);
    const bool compiles = !captures_from_top(tree, uses);
    if (compiles) compile_finished(tree);
    /* What remains to be decided is which variables the top level keeps in registers. */
    for (Node *use = uses, *next; use; use = next) {
        next = use->next_use;
        if (use->user != tree->function) continue;
        use->next_use = tree->analyzed_uses;
        tree->analyzed_uses = use;
    }
    tree->finished = NULL;
    if (compiles) arena_release(tree->vm, &tree->passing);
    else arena_keep(&tree->passing);
}
