/* Usage: run_chunks tea|ghost
 *
 * The native counterpart of the package's `eval`. Each line of standard input is a step limit, a
 * depth limit and a chunk of code. It writes what each prints or reports, and then two form feeds.
 * A first chunk with no step limit is compiled as a file, which may change only its steps. */
#include <stdlib.h>

#include "api/evaluation.h"
#include "api/os_host.h"
#include "ghost/language.h"
#include "library/system/loader.h"
#include "tea/language.h"

static Value do_nothing(Vm *vm, Value self, Args args) { return NIL; }

static void define_host_function(Vm *vm, void *unused) {
    static const Method rows[] = {{"pause", 0, 0, do_nothing, "() -> any"}, {0}};
    vm_define_globals(vm, rows);
}

static void evaluate(Vm *vm, void *text) {
    const Source *earlier = loader_main_source(vm);
    const bool is_file = !earlier && vm->budget.limits.steps == INFINITY;
    Closure *chunk =
        loader_compile_main(vm, earlier ? earlier->module : NULL, string_from_c(vm, "<eval>"),
                            string_from_c(vm, text), is_file ? CHUNK_SCRIPT : CHUNK_INTERACTIVE);
    vm_call(vm, closure_value(chunk), UNSET, NULL, 0);
}

static void report(Vm *vm, void *unused) {
    Buffer text = {0};
    vm->language->report(vm, &text);
    fwrite(text.bytes, 1, text.length, stdout);
}

static bool try_under(Vm *vm, Limits limits, void (*body)(Vm *vm, void *context), void *context) {
    vm_set_limits(vm, limits);
    vm_begin_run(vm);
    return vm_protect(vm, body, context);
}

int main(int count, char **words) {
    const Language *language = strcmp(words[1], "tea") == 0 ? &tea_language : &ghost_language;
    Vm *vm = vm_new(&(VmOptions){language, &os_sandbox_host});
    if (vm && getenv("STEEP_EVALUATE")) evaluation_attach(vm);
    if (!vm || !vm_protect(vm, define_host_function, NULL)) return 1;
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, stdin) > 0;) {
        char *text = line;
        Limits limits = limits_none();
        limits.steps = strtod(text, &text);
        limits.depth = strtod(text, &text);
        limits.memory_bytes = 256 << 20; /* As in the package. */
        text[strcspn(text, "\n")] = 0;
        if (!try_under(vm, limits, evaluate, text + 1)) try_under(vm, limits_none(), report, NULL);
        fputs("\f\f", stdout);
    }
    free(line);
    vm_free(vm);
    return 0;
}
