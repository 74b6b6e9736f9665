/* survey.c: keeping what a survey finds, and skipping a statement that has an error. */
#include "compiler/survey.h"

void survey_log(Survey *survey, const Node *node) {
    list_append(survey->vm, survey->nodes, (Value)(uintptr_t)node);
}

void survey_offer(Tree *tree, Variable *variable) {
    Node *name = tree_allocate(tree, sizeof *name);
    name->kind = NODE_NAME;
    name->variable = variable;
    list_append(tree->vm, tree->survey->in_scope, (Value)(uintptr_t)name);
}

const Node *node_last_statement(const Node *block) {
    const Node *last = block->second;
    while (last && last->next) last = last->next;
    return last;
}

bool survey_wants_hint(const Survey *survey) {
    return survey->focus == NO_FOCUS && survey->problem_count < MAX_HINTED_PROBLEMS;
}

void survey_add(Survey *survey, Problem problem) {
    const uint32_t count = survey->problem_count, warnings = survey->warning_count;
    if (survey->focus != NO_FOCUS || survey->is_skipping ||
        (problem.rule ? warnings : count - warnings) == MAX_PROBLEMS)
        return;
    if (!count) survey->problems = blob_new(survey->vm, sizeof problem * 2 * MAX_PROBLEMS);
    Problem *place = survey->problems + count;
    for (; place > survey->problems && place[-1].span.start >= problem.span.start; place--)
        if (place[-1].span.start == problem.span.start && !place[-1].rule) return;
    memmove(place + 1, place, (size_t)(survey->problems + count - place) * sizeof problem);
    *place = problem;
    survey->problem_count++;
    survey->warning_count += problem.rule != NULL;
}

void survey_warn(Survey *survey, const char *rule, Span span, String *message, const char *hint) {
    survey_add(survey, (Problem){span, message, string_from_c(survey->vm, hint), rule});
}

void tree_complain(Tree *tree, Span span, String *hint, String *message) {
    if (!tree->survey) tree_error(tree, span, hint, "%p", message);
    survey_add(tree->survey, (Problem){span, message, hint});
}

bool survey_attempt(Survey *survey, void (*parse)(Vm *vm, void *context), void *context) {
    Vm *vm = survey->vm;
    if (vm_protect(vm, parse, context)) return true;
    const Error *error = &vm->error;
    if (error->kind != ERROR_SYNTAX) vm_rethrow(vm);
    survey_add(survey, (Problem){error->frames[0].span, as_string(error->value), error->hint});
    return false;
}

static bool is_line_break(char byte) { return byte == '\n' || byte == '\r'; }

/* How many blanks come before `offset` on its line, or UINT32_MAX if anything else does. */
static uint32_t indentation_before(const Survey *survey, uint32_t offset) {
    const char *text = survey->source->text->bytes;
    uint32_t start = offset;
    while (start > 0 && (text[start - 1] == ' ' || text[start - 1] == '\t')) start--;
    const bool is_first = start <= source_start(survey->source) || is_line_break(text[start - 1]);
    return is_first ? offset - start : UINT32_MAX;
}

/* `words` has a space before and after each. */
static bool is_among(const char *words, const char *spelling) {
    const size_t length = strlen(spelling);
    for (; length && *words; words++)
        if (*words == ' ' && strncmp(words + 1, spelling, length) == 0 && words[length + 1] == ' ')
            return true;
    return false;
}

static const char *spelling_of(const Survey *survey, Token token) {
    return survey->vm->language->surveyor->spellings[token.kind];
}

Skip skip_begin(Survey *survey, Token first, uint32_t failure, bool is_nested) {
    const char *spelling = spelling_of(survey, first);
    return (Skip){
        .survey = survey,
        .start = first.span.start,
        .failure = failure > first.span.start ? failure : first.span.start + 1,
        .previous_end = first.span.start,
        .indentation = indentation_before(survey, first.span.start),
        .is_nested = is_nested,
        .has_body = is_among(" if else while for function ", spelling),
        .is_for = is_among(" for ", spelling),
    };
}

/* Brackets are no guide where one is missing, so this goes by layout: the next statement starts a
 * line, no further in than the one that failed. */
static bool starts_statement(const Skip *skip, const char *spelling, uint32_t indentation) {
    if (indentation == UINT32_MAX || indentation > skip->indentation) return false;
    if (*spelling >= 'a' && *spelling <= 'z') return !is_among(" else and or ", spelling);
    return !*spelling || *spelling == '[';
}

bool survey_is_exhausted(const Survey *survey) {
    return survey->skipped_bytes > 4ULL * string_length(survey->source->text) + (1 << 16);
}

SkipAdvice skip_look(Skip *skip, Token token, bool is_name) {
    Survey *survey = skip->survey;
    const char *spelling = spelling_of(survey, token);
    const char symbol = *spelling;
    const uint32_t indentation = indentation_before(survey, token.span.start);
    if (!token.kind) return SKIP_ENDS;
    if (skip->braces == 1 && skip->previous == '{') skip->is_hanging = indentation == UINT32_MAX;

    if (token.span.start >= skip->failure) {
        const bool is_outside = skip->braces == 0;
        if (token.span.start == survey->focus_chain) return SKIP_ENDS;
        if (is_outside && symbol == '}' && skip->is_nested) return SKIP_ENDS;
        if (is_outside && skip->previous == ';' && !skip->is_for && !skip->parentheses)
            return SKIP_ENDS;
        if ((is_outside || skip->is_hanging) && starts_statement(skip, spelling, indentation))
            return SKIP_ENDS;
        if (is_outside && symbol == '{' && skip->has_body) {
            skip->is_for = false;
            skip->parentheses = 0;
            return SKIP_AT_BODY;
        }
    }
    skip->braces += (symbol == '{') - (symbol == '}' && skip->braces);
    skip->parentheses += (symbol == '(') - (symbol == ')' && skip->parentheses);
    skip->previous = symbol;
    if (is_name) map_set(survey->vm, survey->excused, token.value, TRUE_VALUE);
    survey->skipped_bytes += token.span.end - skip->previous_end;
    skip->previous_end = token.span.end;
    return SKIP_ON;
}
