/* modules.c: finding a `steep:` module, for an import or for a hint. */
#include "library/modules/modules.h"

static const Library steep_modules[STEEP_MODULE_COUNT + 1] = {STEEP_MODULES};

const Library *steep_module_at(const String *path) {
    for (const Library *module = steep_modules; module->name; module++)
        if (string_is(path, module->name)) return module;
    return NULL;
}

const Library *steep_module_called(const String *name) {
    for (const Library *module = steep_modules; module->name; module++) {
        const char *own = steep_module_short_name(module);
        uint32_t same = 0;
        while (same < string_length(name) && own[same] == (name->bytes[same] | ('a' - 'A'))) same++;
        if (same == string_length(name) && !own[same]) return module;
    }
    return NULL;
}

const Library *steep_module_with(const String *name) {
    for (const Library *module = steep_modules; module->name; module++)
        for (const Method *row = module->rows; row->name; row++)
            if (string_is(name, row->name)) return module;
    return NULL;
}

const Library *steep_module_for_method(Vm *vm, const Class *receiver, const String *name) {
    const Library *module = steep_module_with(name);
    if (!module) return NULL;
    if (module->rows == steep_lists_module && receiver == vm->classes[TYPE_LIST]) return module;
    return module->rows == steep_text_module && receiver == vm->classes[TYPE_STRING] ? module
                                                                                     : NULL;
}

void suggest_steep_modules(Vm *vm, Suggestion *suggestion) {
    for (const Library *module = steep_modules; module->name; module++)
        suggest_name(suggestion, string_from_c(vm, module->name));
}
