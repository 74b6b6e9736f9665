/* names.c: Ghost's scope rules, settled at compile time.
 *
 * By the rules, a name means the nearest scope that holds it *at that moment*, and assigning to a
 * name that no scope holds creates it. But the statements of a scope run in order and only once,
 * so one pass over the uses, in that order, knows what each scope of the running function holds.
 *
 * What it cannot know is when a function will be called. If an enclosing function gives a name a
 * value further down, a use of that name is *late*: it gets a list of candidates, innermost first,
 * and the first that is set wins at run time. Every other use is one plain variable. */
#include "ghost/syntax/names.h"

#include "compiler/early.h"
#include "ghost/hooks.h"

/* What the pass knows about a variable at the point that it has reached. */
typedef enum { NEVER_SET, SET_LATER, MAYBE_SET, SURELY_SET } Knowledge;

typedef struct Record Record;

/* A name that one scope writes to. */
typedef struct Binding {
    Record *record;
    Region *region;
    struct Binding *next;  /* In its region. */
    struct Binding *outer; /* Of the same name. */
    Variable *variable;    /* Made when first needed. */
    Knowledge knowledge;
    bool is_declared, is_received, is_read;
    bool is_held; /* Either this or one further out is set. */
} Binding;

struct Record {
    String *name;
    Binding *innermost; /* A stack, which always ends in `top`. */
    Binding top;
    bool is_taken_as_local; /* By a function that found no sign of it at the top level. */
};

/* A scope as Ghost counts them. */
struct Region {
    Region *outer;
    Function *function;
    Scope *scope; /* NULL at the top level. */
    Binding *bindings;
};

enum { EVENT_OPEN = USE_RECEIVE + 1, EVENT_CLOSE };

struct Event {
    Event *next;
    uint8_t kind;
    Region *region;
    Record *record;
    Node *node, *assignment;
};

static Event *add_event(Names *names, uint8_t kind) {
    Event *event = arena_allocate(names->tree->vm, &names->events, sizeof *event);
    event->kind = kind;
    event->region = names->region;
    *(names->last ? &names->last->next : &names->first) = event;
    return names->last = event;
}

void names_begin(Names *names, Tree *tree, bool is_interactive) {
    *names = (Names){.tree = tree, .records = map_new(tree->vm), .is_interactive = is_interactive};
    names_open(names, NULL);
    names->top = names->region;
}

void names_open(Names *names, Scope *scope) {
    Region *region = tree_allocate(names->tree, sizeof *region);
    *region = (Region){.outer = names->region, .function = names->tree->function, .scope = scope};
    names->region = region;
    add_event(names, EVENT_OPEN);
}

static void push_binding(Binding *binding) {
    binding->outer = binding->record->innermost;
    binding->record->innermost = binding;
}

static void pop_bindings(const Region *region) {
    for (Binding *binding = region->bindings; binding; binding = binding->next)
        binding->record->innermost = binding->outer;
}

bool names_close(Names *names) {
    Region *region = names->region;
    add_event(names, EVENT_CLOSE);
    pop_bindings(region);
    names->region = region->outer;
    return region->bindings != NULL;
}

/* What earlier chunks left at the top level stays set. Data from the host counts as a top-level
 * variable of the host's own chunks: a read finds it through the fallback to globals. */
static Knowledge inherited_knowledge(const Names *names, String *name) {
    Vm *vm = names->tree->vm;
    const Global *global = global_find(vm, names->tree->source->module->variables, name);
    if (global && *global->location != UNSET) return SURELY_SET;
    global = names->is_interactive ? global_find(vm, vm->globals, name) : NULL;
    if (!global || *global->location == UNSET) return NEVER_SET;
    return names_is_data(*global->location) ? MAYBE_SET : NEVER_SET;
}

static Record *find_record(Names *names, String *name) {
    Vm *vm = names->tree->vm;
    Value found = map_get(vm, names->records, string_value(name));
    if (found != UNSET) return as_address(found);
    Record *record = tree_allocate_lasting(names->tree, sizeof *record);
    Knowledge knowledge = inherited_knowledge(names, name);
    record->name = name;
    record->top = (Binding){
        .record = record, .region = names->top, .knowledge = knowledge, .is_held = knowledge};
    record->innermost = &record->top;
    /* An address with no tag passes for a number, so the collector leaves it alone. */
    map_set(vm, names->records, string_value(name), (uintptr_t)record);
    return record;
}

Node **names_use(Names *names, UseKind kind, String *name, Node *node) {
    Event *event = add_event(names, kind);
    event->record = find_record(names, name);
    event->node = node;
    Binding *binding = event->record->innermost;
    if (kind == USE_READ) {
        for (; binding && !binding->is_read; binding = binding->outer) binding->is_read = true;
        return NULL;
    }
    if (binding->region != names->region) {
        binding = tree_allocate(names->tree, sizeof *binding);
        *binding = (Binding){event->record, names->region, names->region->bindings};
        names->region->bindings = binding;
        push_binding(binding);
    }
    if (binding->region == names->top && event->record->is_taken_as_local)
        early_give_up(names->tree);
    if (binding->knowledge == NEVER_SET) binding->knowledge = SET_LATER;
    binding->is_declared |= kind != USE_ASSIGN;
    binding->is_received |= kind == USE_RECEIVE;
    return &event->assignment;
}

bool names_used_since(const Event *mark, const String *name) {
    while ((mark = mark->next))
        if (mark->record && mark->record->name == name) return true;
    return false;
}

/* A scope needs no variable of its own for a name that it only assigns, if an outer one is set. */
static void enter_region(const Region *region) {
    for (Binding *binding = region->bindings; binding; binding = binding->next) {
        binding->outer = binding->record->innermost;
        binding->is_held = binding->outer->is_held;
        if (binding->is_declared || !binding->is_held) push_binding(binding);
    }
}

static Variable *variable_of(const Names *names, Binding *binding) {
    const Region *region = binding->region;
    String *name = binding->record->name;
    if (!binding->variable)
        binding->variable =
            region->scope ? tree_variable_of(names->tree, region->function, region->scope, name)
                          : tree_top_variable(names->tree, name);
    if (region->scope && binding->knowledge != SURELY_SET) binding->variable->starts_unset = true;
    return binding->variable;
}

/* The first binding from this one outwards that may be set when `use` runs, or NULL. */
static Binding *find_candidate(const Names *names, Binding *binding, const Event *use) {
    for (; binding; binding = binding->outer) {
        if (binding->knowledge >= MAYBE_SET) break;
        if (binding->knowledge == NEVER_SET || binding->is_received) continue;
        if (binding->region->function != use->region->function) break;
        if (binding->region == names->top && names->has_open_top) break;
    }
    return binding;
}

static void add_candidate(const Names *names, Node *node, Binding *binding) {
    Variable *variable = variable_of(names, binding);
    if (node->variable) node_add_candidate(names->tree, node, variable);
    else node->variable = variable;
    if (binding->knowledge != SURELY_SET) node->flags |= NODE_MAY_BE_UNSET;
}

static void resolve_to_candidates(const Names *names, const Event *use) {
    Record *record = use->record;
    Binding *binding = record->innermost;
    while ((binding = find_candidate(names, binding, use))) {
        add_candidate(names, use->node, binding);
        if (binding->knowledge == SURELY_SET || binding == &record->top) return;
        binding = binding->outer;
    }
    if (record->innermost->is_held) return;
    /* Only a built-in or a name from outside the text is left. A later chunk may supply it, and
     * then a function that goes on to assign it must mean that variable too. */
    if (names->is_interactive && !names->tree->survey) record->top.knowledge = SET_LATER;
    add_candidate(names, use->node, &record->top);
}

static void resolve_declaration(const Names *names, const Event *use) {
    Binding *binding = use->record->innermost;
    if (use->kind == USE_MAY_DECLARE) {
        if (binding->knowledge == SET_LATER) binding->knowledge = MAYBE_SET;
        use->node->variable = variable_of(names, binding);
        return;
    }
    if (use->kind == USE_RECEIVE) binding->variable = use->node->variable;
    /* A survey may have skipped the function whose name this was. */
    else if (binding->knowledge != SURELY_SET && use->assignment)
        node_make_declaration(use->assignment);
    binding->knowledge = SURELY_SET;
    binding->is_held = true;
    use->node->variable = variable_of(names, binding);
}

/* Whether an assignment must look for a top-level variable that the text does not show. A later
 * chunk could make any name, but testing for them all would slow every function. So only a value
 * that the function never reads, which can be for no one but that chunk, is worth the test. */
static bool may_mean_unseen(const Names *names, const Event *use, const Binding *binding) {
    if (binding->is_held || use->region == names->top || names->tree->survey) return false;
    return names->has_hidden_variables ||
           (names->is_interactive && use->region->function->enclosing && !binding->is_read);
}

/* Says whether it made a late name. */
static bool resolve_assignment(const Names *names, const Event *use) {
    Binding *binding = use->record->innermost;
    if (use->region->function->enclosing && !binding->is_held)
        use->record->is_taken_as_local = true;
    if (may_mean_unseen(names, use, binding) && use->record->top.knowledge == NEVER_SET)
        use->record->top.knowledge = SET_LATER;
    if (binding->region == use->region && !find_candidate(names, binding->outer, use)) {
        resolve_declaration(names, use);
        return false;
    }
    bool is_late = !binding->is_held;
    if (is_late) binding->knowledge = MAYBE_SET;
    binding->is_held = true;
    resolve_to_candidates(names, use);
    return is_late;
}

/* Gives each name of the text that `use` could mean to `suggestion`, or else to the survey. */
static void offer_visible(const Names *names, const Event *use, Suggestion *suggestion) {
    Entry entry;
    for (uint32_t position = 0; map_next(names->records, &position, &entry);) {
        const Record *record = as_address(entry.value);
        Binding *binding = find_candidate(names, record->innermost, use);
        if (binding && suggestion) suggest_name(suggestion, record->name);
        else if (binding) survey_offer(names->tree, variable_of(names, binding));
    }
}

static void survey_use(const Names *names, const Event *use) {
    Vm *vm = names->tree->vm;
    Survey *survey = names->tree->survey;
    String *name = use->record->name;
    if (use->kind <= USE_ASSIGN && survey_focuses_on(survey, use->node->span)) {
        survey->is_focus_free = true;
        offer_visible(names, use, NULL);
    }
    if (use->kind != USE_READ || find_candidate(names, use->record->innermost, use) ||
        names->has_open_top || global_find(vm, vm->globals, name) ||
        map_find(vm, survey->excused, string_value(name)))
        return;
    Problem problem = {use->node->span, string_format(vm, "`%p` is not defined", name),
                       .rule = "undefined-name"};
    if (survey_wants_hint(survey)) {
        Suggestion suggestion = {.wanted = name};
        offer_visible(names, use, &suggestion);
        suggest_variables(&suggestion, survey->source->module->variables);
        problem.hint = ghost_unknown_name_hint(vm, &suggestion);
    }
    if (!problem.hint)
        problem.hint = string_from_c(vm, "give it a value first, in this block or one around it");
    survey_add(survey, problem);
}

/* Says whether some assignment is late. */
static bool resolve_events(const Names *names, bool *has_doubt) {
    bool has_late = false;
    for (const Event *event = names->first; event; event = event->next) {
        *has_doubt |= event->kind == USE_MAY_DECLARE;
        if (UNLIKELY(names->tree->survey) && event->node) survey_use(names, event);
        switch (event->kind) {
        case EVENT_OPEN: enter_region(event->region); break;
        case EVENT_CLOSE: pop_bindings(event->region); break;
        case USE_READ: resolve_to_candidates(names, event); break;
        case USE_ASSIGN: has_late |= resolve_assignment(names, event); break;
        default: resolve_declaration(names, event);
        }
    }
    return has_late;
}

/* Late names are made fast by a pass over all the loops, which needs the whole tree. */
void names_resolve_early(Names *names) {
    bool has_doubt = false;
    if (resolve_events(names, &has_doubt) || names->has_open_top) early_give_up(names->tree);
    arena_release(names->tree->vm, &names->events);
    names->first = names->last = NULL;
}

bool names_resolve(Names *names) {
    bool has_doubt = names->has_open_top;
    const bool has_late = resolve_events(names, &has_doubt);
    arena_free(names->tree->vm, &names->events);
    return has_late && !has_doubt;
}
