/* lint.c: running a survey for its problems, and the warning that both languages share. */
#include "services/lint.h"

#include "services/guess.h"

static void compile(Vm *vm, void *context) {
    const Survey *survey = context;
    vm->language->compile(vm, survey->source, survey->kind);
}

Problems lint(Vm *vm, Source *source, ChunkKind kind) {
    Survey survey = {.vm = vm};
    survey_run(&survey, source, kind, NO_FOCUS);
    if (survey.body) vm->language->surveyor->warn(&survey);
    tree_free(&survey.tree);
    /* Only the code generator knows whether a function is within its limits. */
    if (survey.problem_count == survey.warning_count) survey_attempt(&survey, compile, &survey);
    return (Problems){survey.problems, survey.problem_count};
}

/* The first run of two or more `Y` or `D` that is not part of a word in capitals, or NULL. */
static const char *find_foreign_field(const char *pattern) {
    char previous = 0;
    for (const char *at = pattern; *at; previous = *at++) {
        const bool is_in_word = previous == '%' || (previous >= 'A' && previous <= 'Z' &&
                                                    previous != 'M' && previous != 'Y');
        if ((*at == 'Y' || *at == 'D') && at[1] == *at && !is_in_word) return at;
    }
    return NULL;
}

/* A cheap test, which spares most calls a guess. */
static bool may_call_format(const Node *call) {
    if (call->kind == NODE_INVOKE) return string_is(call->name, "format");
    if (call->kind != NODE_CALL || call->first->kind != NODE_NAME) return false;
    const Node *definition = call->first->definition;
    return !definition || (definition->second && definition->second->kind != NODE_FUNCTION);
}

void lint_date_formats(Survey *survey, const Method *module, uint32_t position, const char *hint) {
    Vm *vm = survey->vm;
    const Method *format = module;
    while (strcmp(format->name, "format") != 0) format++;
    for (uint32_t i = 0; i < list_length(survey->nodes); i++) {
        const Node *call = as_address(survey->nodes->items[i]);
        if (!may_call_format(call) || guess_callee(survey, call) != format) continue;
        const Node *argument = call->second;
        for (uint32_t n = 0; argument && n < position; n++) argument = argument->next;
        const Guess pattern = argument ? guess_node(survey, argument) : (Guess){GUESS_ANYTHING};
        if (pattern.kind != GUESS_VALUE || !is_string(pattern.value)) continue;
        const char *field = find_foreign_field(string_terminated(vm, as_string(pattern.value)));
        if (!field) continue;
        size_t length = 2;
        while (field[length] == *field) length++;
        survey_warn(survey, "date-format", argument->span,
                    string_format(vm, "\"%p\" is not a field of a date, and is written as it is",
                                  string_new(vm, field, length)),
                    hint);
    }
}
