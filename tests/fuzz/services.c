/* services.c: asking the editor services about a source, and checking their answers. */
#include "services.h"

#include "services/lint.h"
#include "services/names.h"

typedef struct Question {
    Bytes text;
    uint32_t offset;
    FILE *answers;
} Question;

static Source *source_of(Vm *vm, const Question *question) {
    String *name = vm->strings.empty;
    return source_new(vm, module_new(vm, name, NULL), name, string_of_bytes(vm, question->text));
}

static void compile(Vm *vm, void *question) {
    vm->language->compile(vm, source_of(vm, question), CHUNK_INTERACTIVE);
}

static void check_lint(Vm *vm, const Question *question) {
    const Problems problems = lint(vm, source_of(vm, question), CHUNK_INTERACTIVE);
    bool has_error = false;
    for (uint32_t i = 0; i < problems.count; i++) {
        const Problem *problem = &problems.items[i];
        REQUIRE(problem->span.start <= problem->span.end);
        REQUIRE(problem->span.end <= question->text.size);
        REQUIRE(i == 0 || problem[-1].span.start <= problem->span.start);
        REQUIRE(!problem->rule || problem->hint);
        has_error |= !problem->rule;
        if (question->answers)
            fprintf(question->answers, "%s %u\n", problem->rule ? problem->rule : "error",
                    problem->span.start);
    }
    const bool compiles = vm_protect(vm, compile, (void *)question);
    if (!compiles && vm->error.kind != ERROR_SYNTAX) vm_rethrow(vm);
    REQUIRE(has_error != compiles);
}

static void print_name(Vm *vm, const Question *question, const char *label, Value name) {
    const Value text = as_list(name)->items[NAME_TEXT];
    REQUIRE(string_length(as_string(text)) > 0);
    if (question->answers)
        fprintf(question->answers, "%s %s\n", label, string_terminated(vm, as_string(text)));
}

static void ask(Vm *vm, void *context) {
    const Question *question = context;
    check_lint(vm, question);
    Source *source = source_of(vm, question);
    const List *names = names_complete(vm, source->module, source->text, question->offset);
    for (uint32_t i = 0; i < list_length(names); i++)
        print_name(vm, question, "complete", names->items[i]);
    Span span;
    const Value name = names_describe(vm, source, question->offset, &span);
    REQUIRE(name == NIL || (span.start <= question->offset && question->offset <= span.end));
    if (name != NIL) print_name(vm, question, "describe", name);
    REQUIRE(map_count(source->module->variables) == 0);
}

void fuzz_services(const Language *language, Bytes source, uint32_t offset, FILE *answers) {
    Sandbox sandbox = {0};
    REQUIRE(sandbox_open(&sandbox, language));
    /* Only a limit may stop it. */
    REQUIRE(sandbox_try(&sandbox, ask, &(Question){source, offset, answers}) ||
            sandbox.vm->error.kind >= ERROR_MEMORY);
    sandbox_close(&sandbox);
}
