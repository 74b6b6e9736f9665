#include "tea/modules/modules.h"

#include "tea/language.h"

Module *tea_open_standard_module(Vm *vm, String *name) {
    static const Library modules[] = {TEA_MODULES};
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        if (!string_is(name, modules[i].name)) continue;
        Module *module = module_new(vm, name, NULL);
        module_export_rows(vm, module, modules[i].rows);
        map_set(vm, vm->modules, string_value(name), object_value(module));
        return module;
    }
    return NULL;
}
