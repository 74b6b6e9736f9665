/* surveyor.c: what Tea's primitives mean to a survey, and Tea's warnings. */
#include "services/guess.h"
#include "services/lint.h"
#include "tea/hints.h"
#include "tea/hooks.h"
#include "tea/modules/modules.h"
#include "tea/primitives.h"
#include "tea/syntax/lexer.h"

static Meaning meaning(const Method *primitive) {
    switch (primitive - tea_primitives) {
    case PRIMITIVE_RANGE:
    case PRIMITIVE_INCLUSIVE_RANGE: return MEANS_RANGE;
    case PRIMITIVE_CLASS: return MEANS_CLASS;
    case PRIMITIVE_INHERIT: return MEANS_INHERIT;
    case PRIMITIVE_DEFINE_MEMBER: return MEANS_METHOD;
    case PRIMITIVE_SUPER_METHOD:
    case PRIMITIVE_SUPER_MEMBER: return MEANS_SUPER;
    case PRIMITIVE_IMPORT_NAME:
    case PRIMITIVE_IMPORT_PATH: return MEANS_IMPORT;
    case PRIMITIVE_IMPORT_EXPORT: return MEANS_EXPORT;
    default: return MEANS_NOTHING;
    }
}

/* Whether some way through it ends in an expression that is there only for its value. A call may
 * be there for its effect. */
static bool ends_in_value(const Node *node) {
    while (node && (node->kind == NODE_COMPOUND || node->kind == NODE_IF)) {
        if (node->kind == NODE_IF && ends_in_value(node->second)) return true;
        node = node->kind == NODE_IF ? node->third : node_last_statement(node);
    }
    if (!node) return false;
    if (node->kind == NODE_CONSTANT) return node->constant != NIL;
    if (node->kind == NODE_LOGICAL) return !(node->flags & (NODE_CALLS | NODE_ASSIGNS));
    return node->kind <= NODE_MEMBER;
}

static void warn(Survey *survey) {
    const Node *last = node_last_statement(survey->body);
    /* A `?` makes the same node, and after an error the last statement may have been skipped. */
    const bool is_if = last && last->kind == NODE_IF &&
                       survey->source->text->bytes[last->span.start] == 'i' &&
                       survey->problem_count == 0;
    if (is_if && ends_in_value(last))
        survey_warn(survey, "if-value", last->span,
                    string_from_c(survey->vm, "This 'if' does not give the script a value"),
                    IF_HAS_NO_VALUE);
    lint_date_formats(survey, tea_time_module, 0, "write '%Y' for the year and '%d' for the day");
}

const Surveyor tea_surveyor = {
    .parse = tea_survey,
    .warn = warn,
    .meaning = meaning,
    .spellings = tea_spellings,
    .token_kinds = TOKEN_KIND_COUNT,
    .range_type = TYPE_RANGE,
    .module_prefix = "",
};
