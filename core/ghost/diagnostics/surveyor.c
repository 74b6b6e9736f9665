/* surveyor.c: what Ghost's primitives mean to a survey, and the warnings that need a whole tree.
 * Those for undefined names and for grouping are raised in syntax/names.c and syntax/grouping.c. */
#include "ghost/hooks.h"
#include "ghost/modules/modules.h"
#include "ghost/primitives.h"
#include "ghost/syntax/lexer.h"
#include "ghost/syntax/names.h"
#include "services/guess.h"
#include "services/lint.h"

static Meaning meaning(const Method *primitive) {
    static const struct {
        const Method *primitive;
        Meaning meaning;
    } meanings[] = {
        {&ghost_range_primitive, MEANS_RANGE},        {&ghost_class_primitive, MEANS_CLASS},
        {&ghost_trait_primitive, MEANS_TRAIT},        {&ghost_use_primitive, MEANS_INHERIT},
        {&ghost_method_primitive, MEANS_METHOD},      {&ghost_trait_method_primitive, MEANS_METHOD},
        {&ghost_fields_primitive, MEANS_INITIALIZER}, {&ghost_super_method_primitive, MEANS_SUPER},
        {&ghost_super_primitive, MEANS_SUPER},        {&ghost_import_primitive, MEANS_IMPORT},
        {&ghost_whole_primitive, MEANS_WHOLE},        {&ghost_member_primitive, MEANS_EXPORT},
    };
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (meanings[i].primitive == primitive) return meanings[i].meaning;
    return MEANS_NOTHING;
}

/* Whether a class of the source has a method of that name, which may well work in place. */
static bool is_defined_as_method(const Survey *survey, const String *name) {
    for (uint32_t i = 0; i < list_length(survey->members); i++) {
        const Node *node = as_address(survey->members->items[i]);
        if (meaning_of(survey, node) == MEANS_METHOD &&
            node->second->constant == string_value(name))
            return true;
    }
    return false;
}

static void check_dropped_call(Survey *survey, const Node *call) {
    const String *name = call->name;
    if (!string_is(name, "sort") && !string_is(name, "reverse")) return;
    const bool may_be_built_in = guess_node(survey, call->first).kind == GUESS_ANYTHING &&
                                 !is_defined_as_method(survey, name);
    if (!may_be_built_in && !guess_callee(survey, call)) return;
    Vm *vm = survey->vm;
    String *message = string_format(vm, "the result of `%p` is not used", name);
    String *hint = string_format(vm, "it changes nothing in place: write `xs = xs.%p()`", name);
    survey_add(survey, (Problem){call->span, message, hint, "dropped-result"});
}

/* The value of a block is that of its last statement, and so is that of a branch. */
static void check_dropped(Survey *survey, const Node *node) {
    while (node && (node->kind == NODE_COMPOUND || node->kind == NODE_IF)) {
        if (node->kind == NODE_IF) check_dropped(survey, node->second);
        node = node->kind == NODE_IF ? node->third : node_last_statement(node);
    }
    if (node && node->kind == NODE_INVOKE) check_dropped_call(survey, node);
}

/* Ghost has no way to declare a local, so in a function `total = 0` writes the host's `total`. */
static void check_assigned(Survey *survey, const Node *target) {
    Vm *vm = survey->vm;
    if (target->kind != NODE_NAME || !target->user->enclosing) return;
    const Node *outermost = target;
    while (outermost->first) outermost = outermost->first;
    const Variable *variable = outermost->variable;
    const Global *global = variable->function ? NULL : global_find(vm, vm->globals, variable->name);
    if (!global || !names_is_data(*global->location)) return;
    /* Once the script has assigned the name at its top level, the variable is its own. */
    if (!(target->flags & NODE_MAY_BE_UNSET)) return;
    survey_warn(survey, "host-global", target->span,
                string_format(vm, "this changes the host's global `%p`", variable->name),
                "for a variable of the function's own, choose another name");
}

static void warn(Survey *survey) {
    for (uint32_t i = 0; i < list_length(survey->nodes); i++) {
        const Node *node = as_address(survey->nodes->items[i]);
        switch (node->kind) {
        case NODE_COMPOUND:
            for (node = node->second; node && node->next; node = node->next)
                check_dropped(survey, node);
            break;
        case NODE_LOOP:
        case NODE_FOR_IN: check_dropped(survey, node->second); break;
        case NODE_FUNCTION: check_dropped(survey, node->function->body); break;
        case NODE_ASSIGN:
        case NODE_UPDATE: check_assigned(survey, node->first); break;
        default: break;
        }
    }
    if (survey->kind == CHUNK_SCRIPT) check_dropped(survey, survey->body);
    lint_date_formats(survey, ghost_date_module, 1,
                      "write `yyyy` for the year and `dd` for the day");
}

const Surveyor ghost_surveyor = {
    .parse = ghost_survey,
    .warn = warn,
    .meaning = meaning,
    .spellings = ghost_spellings,
    .token_kinds = TOKEN_KIND_COUNT,
    .range_type = TYPE_LIST,
    .module_prefix = "ghost:",
};
