/* reflection.c: the module `ghost:ghost`, which looks at the running file. */
#include "ghost/hooks.h"
#include "ghost/modules/modules.h"
#include "library/system/loader.h"

static Value abort_program(Vm *vm, Value self, Args args) {
    if (args.at[0] != NIL) vm_throw(vm, ERROR_VALUE, args.at[0]);
    return NIL;
}

/* A host may call these functions itself, with no script running. */
static const Source *calling_file(Vm *vm) {
    const Source *source = loader_current_source(vm);
    if (!source) vm_raise(vm, ERROR_VALUE, "only a script can call this function");
    return source;
}

static Value execute(Vm *vm, Value self, Args args) {
    const Source *caller = calling_file(vm);
    vm_charge(vm, string_length(arg_string(args, 0)));
    Source *source =
        source_new(vm, caller->module, string_intern_c(vm, "<execute>"), arg_string(args, 0));
    source->real_path = caller->real_path;
    Closure *chunk = ghost_compile(vm, source, CHUNK_INTERACTIVE);
    return vm_tail_call(vm, closure_value(chunk), UNSET, NULL, 0);
}

static Value identifiers(Vm *vm, Value self, Args args) {
    return list_value(map_keys(vm, ghost_variables(vm, calling_file(vm)->module)));
}

static Value version(Vm *vm, Value self, Args args) {
    return string_value(string_intern_c(vm, "1.0.0"));
}

static Value extend(Vm *vm, Value self, Args args) {
    vm_raise(vm, ERROR_SYSTEM, "Steep does not load plugins");
}

const Method ghost_reflection_module[] = {
    {"abort", 1, 1, abort_program, "(reason: string | null)",
     "Stops the program with a value error, unless reason is null."},
    {"execute", 1, 1, execute, "(source: string) -> any",
     "Runs source at this file's top level and gives its last value."},
    {"identifiers", 0, 0, identifiers, "() -> list", "The names set at this file's top level."},
    {"version", 0, 0, version, "-> string", "The version of the language."},
    {"extend", 1, 1, extend, "(path: string)", "Always fails: Steep does not load plugins."},
    {0},
};
