/* services.c: the editor services' answers, as lists that can cross to JavaScript. */
#include "services.h"

#include "services/lint.h"
#include "services/names.h"

Value services_lint(Vm *vm, Module *module, String *text, String *path) {
    Source *source = source_new(vm, module, path, text);
    const Problems problems = lint(vm, source, CHUNK_INTERACTIVE);
    List *list = list_new(vm, problems.count);
    for (uint32_t i = 0; i < problems.count; i++) {
        const Problem *problem = &problems.items[i];
        list_append(vm, list,
                    LIST_OF(vm, describe_span(vm, source, problem->span),
                            string_value(problem->message),
                            problem->hint ? string_value(problem->hint) : NIL,
                            problem->rule ? string_value(string_from_c(vm, problem->rule)) : NIL));
    }
    return list_value(list);
}

Value services_complete(Vm *vm, Module *module, String *before, String *after) {
    return list_value(
        names_complete(vm, module, string_join(vm, before, after), string_length(before)));
}

Value services_describe(Vm *vm, Module *module, String *before, String *after) {
    Source *source = source_new(vm, module, vm->strings.empty, string_join(vm, before, after));
    Span span;
    const Value name = names_describe(vm, source, string_length(before), &span);
    if (name == NIL) return NIL;
    Value definition = as_list(name)->items[NAME_DEFINITION];
    if (definition != NIL) {
        const uint32_t start = (uint32_t)as_number(definition);
        definition = describe_span(vm, source, (Span){start, start});
    }
    return LIST_OF(vm, name, describe_span(vm, source, span), definition);
}
