/* imports.c: finding a module, and taking names from it.
 *
 * A library module keeps its functions and properties in its class, where calls are cached. A
 * file's module never reaches a script, which gets copies of its variables. */
#include "ghost/hooks.h"
#include "ghost/modules/modules.h"
#include "ghost/primitives.h"
#include "library/modules/modules.h"
#include "library/system/loader.h"
#include "library/system/waiting.h"

/* Taken whole, it is the function `type` itself. */
static const Library type_library = {"type", ghost_globals};

static Module *open_library(Vm *vm, const Library *library, String *path) {
    Value found = map_get(vm, vm->modules, string_value(path));
    if (found != UNSET) return as_module(found);
    Class *class = class_new_builtin(vm, library->name, library->rows);
    Module *module = module_new(vm, class->name, class);
    map_set(vm, vm->modules, string_value(path), object_value(module));
    return module;
}

Module *ghost_library(Vm *vm, const char *name) {
    const Library *library = strcmp(name, type_library.name) == 0 ? &type_library : ghost_modules;
    while (library->name && strcmp(library->name, name) != 0) library++;
    return library->name ? open_library(vm, library, string_format(vm, "ghost:%s", name)) : NULL;
}

/* NULL for a file. */
static Class *library_class(Vm *vm, Value module) {
    Class *class = class_of(vm, module);
    return class == class_of_type(vm, TYPE_MODULE) ? NULL : class;
}

static bool has_scheme(const char *path) {
    const char *at = path;
    while ((unsigned)((*at | 32) - 'a') < 26) at++;
    return *at == ':' && at - path >= 2;
}

static bool find_file(Vm *vm, String *path, Origin *origin) {
    const Source *places[] = {loader_main_source(vm), loader_current_source(vm)};
    for (int i = 0; i < 2; i++)
        if (loader_find_file(vm, places[i], path, ".gs", origin) ||
            loader_find_file(vm, places[i], path, ".ghost", origin))
            return true;
    return false;
}

RAISES static void refuse_import(Vm *vm, String *path) {
    const char *text = string_terminated(vm, path);
    if (string_is(path, "ghost:http") || strncmp(text, "lumen:", 6) == 0)
        vm_raise(vm, ERROR_IMPORT, "the module `%s` is left out of Steep", text);
    String *hint = ghost_path_hint(vm, path);
    if (!hint && !has_scheme(text)) {
        hint = loader_say_searched(vm, loader_main_source(vm), path);
        const String *second = loader_say_searched(vm, loader_current_source(vm), path);
        if (!string_equal(hint, second)) hint = string_format(vm, "%p, then %p", hint, second);
    }
    vm_raise_hinted(vm, ERROR_IMPORT, hint, "cannot find the module `%s`", text);
}

static Value import_module(Vm *vm, Value self, Args args) {
    String *path = arg_string(args, 0);
    const char *text = string_terminated(vm, path);
    bool is_library = strncmp(text, "ghost:", 6) == 0 && strlen(text) == string_length(path);
    Module *library = is_library ? ghost_library(vm, text + 6) : NULL;
    if (library) return object_value(library);
    if (steep_module_at(path)) return object_value(open_library(vm, steep_module_at(path), path));
    Origin origin;
    if (!loader_may_look(vm, path)) return call_when_ready(vm, import_module, self, args);
    if (!loader_find_hosted(vm, path, &origin) &&
        (has_scheme(text) || !find_file(vm, path, &origin)))
        refuse_import(vm, path);
    if (!loader_may_import(vm, &origin)) return call_when_ready(vm, import_module, self, args);
    if (origin.module && origin.module->is_running)
        vm_raise(vm, ERROR_IMPORT, "circular import: `%s` is still running", text);
    return loader_import(vm, &origin);
}

Map *ghost_variables(Vm *vm, const Module *module) {
    Map *copy = map_new(vm);
    Entry entry;
    vm_charge(vm, map_count(module->variables));
    for (uint32_t position = 0; map_next(module->variables, &position, &entry);) {
        const Global *global = as_address(entry.value);
        if (*global->location != UNSET) map_set_field(vm, copy, global->name, *global->location);
    }
    return copy;
}

static Value take_whole(Vm *vm, Value self, Args args) {
    Value module = args.at[0];
    Class *library = library_class(vm, module);
    if (!library) return map_value(ghost_variables(vm, as_module(module)));
    if (!string_is(library->name, type_library.name)) return module;
    return class_find(vm, library, MEMBER_METHOD, library->name);
}

/* A library's function, or the value of its property. */
static Value library_member(Vm *vm, Value native) {
    Value call[] = {native, UNSET};
    return method_is_attribute(as_native(native)->method) ? native_call(vm, call, 0) : native;
}

static Value take_member(Vm *vm, Value self, Args args) {
    Module *module = as_module(args.at[0]);
    String *name = arg_string(args, 1);
    Class *library = library_class(vm, args.at[0]);
    for (MemberKind kind = 0; library && kind < MEMBER_KIND_COUNT; kind++) {
        Value native = class_find(vm, library, kind, name);
        if (native != UNSET) return library_member(vm, native);
    }
    const Global *global = global_find(vm, module->variables, name);
    if (global && *global->location != UNSET) return *global->location;
    vm_raise_hinted(vm, ERROR_IMPORT, ghost_export_hint(vm, module, name),
                    "the module has no member `%p`", name);
}

static void add_to_top_level(Vm *vm, const Map *members, bool are_rows) {
    Map *variables = loader_current_source(vm)->module->variables;
    Entry entry;
    for (uint32_t position = 0; members && map_next(members, &position, &entry);) {
        Value value = are_rows ? library_member(vm, entry.value) : entry.value;
        global_set(vm, global_declare(vm, variables, as_string(entry.key)), value);
    }
}

static Value take_everything(Vm *vm, Value self, Args args) {
    Class *library = library_class(vm, args.at[0]);
    for (MemberKind kind = 0; library && kind < MEMBER_KIND_COUNT; kind++)
        add_to_top_level(vm, class_members(vm, library, kind), true);
    add_to_top_level(vm, ghost_variables(vm, as_module(args.at[0])), false);
    return NIL;
}

const Method ghost_import_primitive = {"import", .body = import_module};
const Method ghost_whole_primitive = {"whole module", .body = take_whole};
const Method ghost_member_primitive = {"module member", .body = take_member};
const Method ghost_everything_primitive = {"import *", .body = take_everything};
