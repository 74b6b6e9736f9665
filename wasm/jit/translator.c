/* translator.c: a whole module around the translated functions. */
#include "translator.h"

#include "../bridge.h"
#include "translation.h"

/* Instantiates the module, with `imports` from this one's table, and adds its export to the table.
 * Gives 0 if that is refused. */
IMPORT(install)
TranslatedCode bridge_install(const char *bytes, size_t length, const void *imports, size_t count);
IMPORT(uninstall) void bridge_uninstall(TranslatedCode code);

/* Translating takes some memory, which must not be what brings a script to its limit. */
enum { MEMORY_MARGIN = 2 << 20 };

enum { TYPE_SECTION = 1, IMPORT_SECTION, FUNCTION_SECTION, EXPORT_SECTION = 7, CODE_SECTION = 10 };
enum { FUNCTION_KIND = 0, MEMORY_KIND = 2, FUNCTION_TYPE = 0x60 };

/* Each import's name is the one byte of its index, and the memory's is "m". The export is "f". */
static void assemble_module(Assembler *module, const Unit *unit) {
    CODE(module, 0, 'a', 's', 'm', 1, 0, 0, 0, TYPE_SECTION, 15, 2, FUNCTION_TYPE, 3, I32, I32, I32,
         1, I64, FUNCTION_TYPE, 3, I32, I64, I32, 1, I64);
    assemble_with(module, IMPORT_SECTION, 8 + 6 * MAX_IMPORTS);
    CODE(module, MAX_IMPORTS + 1, 1, 's', 1, 'm', MEMORY_KIND, 0, 0);
    for (uint8_t index = 0; index < MAX_IMPORTS; index++) {
        const uint8_t used = index < unit->import_count ? index : 0;
        assemble_bytes(module,
                       (uint8_t[]){1, 's', 1, used, FUNCTION_KIND, unit->import_types[used]}, 6);
    }
    assemble_with(module, FUNCTION_SECTION, unit->function_count + 1);
    assemble(module, unit->function_count);
    for (uint32_t index = 0; index < unit->function_count; index++) assemble(module, 0);
    CODE(module, EXPORT_SECTION, 5, 1, 1, 'f', FUNCTION_KIND, MAX_IMPORTS);
    assemble_with(module, CODE_SECTION, unit->code.bytes.length + 1);
    assemble(module, unit->function_count);
    assemble_bytes(module, unit->code.bytes.bytes, unit->code.bytes.length);
}

static TranslatedCode translate(Vm *vm, Prototype *prototype, uint32_t start, uint32_t end) {
    if (vm->heap.limit - MEMORY_MARGIN < vm->heap.total || vm->heap.limit < MEMORY_MARGIN)
        return NULL;
    Unit unit = {{vm}, {prototype}, 1, end - start};
    translate_function(&unit, prototype, start, end);
    for (uint32_t index = 1; index < unit.function_count; index++)
        translate_function(&unit, unit.functions[index], 0, unit.functions[index]->code_length);
    Assembler module = {vm};
    assemble_module(&module, &unit);
    return bridge_install(module.bytes.bytes, module.bytes.length, (const void *)unit.imports,
                          unit.import_count);
}

static void release(Vm *vm, TranslatedCode code) { bridge_uninstall(code); }

const Translator wasm_translator = {translate, release};
