/* members.c: attributes, subscripts, globals and modules. */
#include "api/api.h"
#include "tea/language.h"

typedef struct Operands {
    Value receiver, key, value;
} Operands;

static Value start_get_member(Vm *vm, void *context) {
    const Operands *operands = context;
    return vm_get_member(vm, operands->receiver, as_string(operands->key));
}

static Value start_set_member(Vm *vm, void *context) {
    const Operands *operands = context;
    return vm_set_member(vm, operands->receiver, as_string(operands->key), operands->value);
}

static Value start_get_index(Vm *vm, void *context) {
    const Operands *operands = context;
    return vm_get_index(vm, operands->receiver, operands->key);
}

static Value start_set_index(Vm *vm, void *context) {
    const Operands *operands = context;
    return vm_set_index(vm, operands->receiver, operands->key, operands->value);
}

void tea_get_attr(tea_State *T, int obj, const char *name) {
    Operands operands = {api_value(T, obj), string_value(api_name(T, name))};
    api_push_new(T, api_run(T, start_get_member, &operands));
}

void tea_set_attr(tea_State *T, int obj, const char *name) {
    Operands operands = {api_value(T, obj), string_value(api_name(T, name)), *api_operands(T, 1)};
    if (has_type(operands.receiver, TYPE_MODULE) && T->vm.language != &tea_language)
        api_misuse(T, "Only a Tea state can have the host's modules: make a map a global instead");
    if (has_type(operands.receiver, TYPE_CLASS))
        api_add_method(T, as_class(operands.receiver), as_string(operands.key), operands.value);
    else api_run(T, start_set_member, &operands);
    api_drop(T, 1);
    api_checkpoint(T);
}

bool tea_has_attr(tea_State *T, int obj, const char *name) {
    bool found = tea_has_attribute(&T->vm, api_value(T, obj), api_name(T, name));
    api_checkpoint(T);
    return found;
}

void tea_delete_attr(tea_State *T, int obj, const char *name) {
    tea_delete_attribute(&T->vm, api_value(T, obj), api_name(T, name));
}

void tea_get_index(tea_State *T, int obj) {
    Operands operands = {api_value(T, obj), *api_operands(T, 1)};
    Value result = api_run(T, start_get_index, &operands);
    api_top(T)[-1] = result;
    api_checkpoint(T);
}

void tea_set_index(tea_State *T, int obj) {
    const Value *pair = api_operands(T, 2);
    api_run(T, start_set_index, &(Operands){api_value(T, obj), pair[0], pair[1]});
    api_drop(T, 2);
}

bool tea_get_global(tea_State *T, const char *name) {
    const Global *global = global_find(&T->vm, T->vm.globals, api_name(T, name));
    return api_push_found(T, global ? *global->location : UNSET);
}

void tea_set_global(tea_State *T, const char *name) {
    Value value = *api_operands(T, 1);
    global_set(&T->vm, global_declare(&T->vm, T->vm.globals, api_name(T, name)), value);
    api_drop(T, 1);
}

static Module *find_module(tea_State *T, const char *module) {
    Value found = map_get(&T->vm, T->vm.modules, string_value(api_name(T, module)));
    return found == UNSET ? NULL : as_module(found);
}

/* Ghost has no `export`: all that is at a module's top level can be reached. */
static Global *find_open_variable(Vm *vm, const Module *module, String *name) {
    return vm->language == &tea_language ? NULL : global_find(vm, module->variables, name);
}

bool tea_get_var(tea_State *T, const char *module, const char *name) {
    String *key = api_name(T, name);
    const Module *owner = find_module(T, module);
    if (!owner) return api_push_found(T, UNSET);
    const Global *variable = find_open_variable(&T->vm, owner, key);
    return api_push_found(T, variable ? *variable->location
                                      : map_get(&T->vm, &owner->exports, string_value(key)));
}

void tea_set_var(tea_State *T, const char *module, const char *name) {
    String *key = api_name(T, name);
    Module *owner = find_module(T, module);
    if (!owner) api_misuse(T, "There is no module '%s'", module);
    Value value = *api_operands(T, 1);
    Global *variable = find_open_variable(&T->vm, owner, key);
    if (variable) global_set(&T->vm, variable, value);
    else map_set_field(&T->vm, &owner->exports, key, value);
    api_drop(T, 1);
}

Module *api_registered_module(tea_State *T, String *name) {
    Value known = map_get(&T->vm, T->vm.modules, string_value(name));
    if (known != UNSET) return as_module(known);
    Module *module = module_new(&T->vm, name, NULL);
    map_set(&T->vm, T->vm.modules, string_value(name), object_value(module));
    return module;
}

void tea_new_module(tea_State *T, const char *name) {
    api_push_new(T, object_value(api_registered_module(T, api_name(T, name))));
}

void tea_new_submodule(tea_State *T, const char *name) {
    api_push_new(T, object_value(module_new(&T->vm, api_name(T, name), NULL)));
}

void tea_create_module(tea_State *T, const char *name, const tea_Reg *rows) {
    tea_new_module(T, name);
    if (rows) tea_set_funcs(T, rows, 0);
}

void tea_create_submodule(tea_State *T, const char *name, const tea_Reg *rows) {
    tea_new_submodule(T, name);
    if (rows) tea_set_funcs(T, rows, 0);
}

static Value start_import(Vm *vm, void *name) { return tea_import_name(vm, name); }

void tea_import(tea_State *T, const char *name) {
    if (T->vm.language != &tea_language) api_misuse(T, "Only a Tea state has Tea's modules");
    api_push_new(T, api_run(T, start_import, api_name(T, name)));
}

void tea_import_math(tea_State *T) { tea_import(T, TEA_MODULE_MATH); }
void tea_import_time(tea_State *T) { tea_import(T, TEA_MODULE_TIME); }
void tea_import_os(tea_State *T) { tea_import(T, TEA_MODULE_OS); }
void tea_import_sys(tea_State *T) { tea_import(T, TEA_MODULE_SYS); }
void tea_import_io(tea_State *T) { tea_import(T, TEA_MODULE_IO); }
void tea_import_random(tea_State *T) { tea_import(T, TEA_MODULE_RANDOM); }
void tea_import_debug(tea_State *T) { tea_import(T, TEA_MODULE_DEBUG); }
void tea_import_utf8(tea_State *T) { tea_import(T, TEA_MODULE_UTF8); }

void tea_open_base(tea_State *T) {}
void tea_open_list(tea_State *T) { tea_push_nil(T); }
void tea_open_map(tea_State *T) { tea_push_nil(T); }
void tea_open_string(tea_State *T) { tea_push_nil(T); }
void tea_open_range(tea_State *T) { tea_push_nil(T); }
void tea_open_buffer(tea_State *T) { tea_push_nil(T); }
