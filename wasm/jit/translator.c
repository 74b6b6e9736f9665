/* translator.c: a whole module around the translated functions, and the helpers that it imports. */
#include "translator.h"

#include "../bridge.h"
#include "translation.h"
#include "vm/shortcuts.h"
#include "vm/stack.h"

/* Instantiates the module, with `imports` from this one's table, and adds its export to the table.
 * Gives 0 if that is refused. */
IMPORT(install)
TranslatedCode bridge_install(const char *bytes, size_t length, const void *imports, size_t count);
IMPORT(uninstall) void bridge_uninstall(TranslatedCode code);

/* Translating takes some memory, which must not be what brings a script to its limit. */
enum { MEMORY_MARGIN = 2 << 20 };

static Value look_up(Vm *vm, const Word *pc, Value *base) {
    if (pc->plain == OP_OPERATE) return contains_quickly(vm, REGISTER(pc->b), REGISTER(pc[1].d));
    return index_quickly(vm, REGISTER(pc->b), &REGISTER(pc->c));
}

/* With no state, a row's `unary` on the number at `base`. Otherwise the instruction's power. */
static Value unary(const Vm *vm, const void *subject, Value *base) {
    if (!vm) return number_value(((const Method *)subject)->unary(as_number(*base)));
    const Word *pc = subject;
    return number_value(number_power(as_number(REGISTER(pc->b)), as_number(REGISTER(pc->c))));
}

static Value equal(const Vm *vm, const Word *pc, Value *base) {
    if (pc->plain == OP_OPERATE) return equal_quickly(vm, REGISTER(pc->b), REGISTER(pc[1].d));
    return equal_quickly(vm, REGISTER(pc->a),
                         pc->plain >= OP_JUMP_IS_K ? pc[2].value : REGISTER(pc->b));
}

static const void *const imports[IMPORT_COUNT] = {[CALL_STEP] = (const void *)tier_step,
                                                  [CALL_LEAVE] = (const void *)tier_leave,
                                                  [CALL_LOOK_UP] = (const void *)look_up,
                                                  [CALL_UNARY] = (const void *)unary,
                                                  [CALL_EQUAL] = (const void *)equal};

enum { TYPE_SECTION = 1, IMPORT_SECTION, FUNCTION_SECTION, EXPORT_SECTION = 7, CODE_SECTION = 10 };
enum { FUNCTION_KIND = 0, MEMORY_KIND = 2, FUNCTION_TYPE = 0x60 };

/* The imports are "s"."0" and so on, and the memory is "s"."m". The export is "f". */
static void assemble_module(Assembler *module, const Unit *unit) {
    CODE(module, 0, 'a', 's', 'm', 1, 0, 0, 0, TYPE_SECTION, 8, 1, FUNCTION_TYPE, 3, I32, I32, I32,
         1, I64, IMPORT_SECTION, 8 + 6 * IMPORT_COUNT, IMPORT_COUNT + 1, 1, 's', 1, 'm',
         MEMORY_KIND, 0, 0);
    for (uint8_t index = 0; index < IMPORT_COUNT; index++)
        assemble_bytes(module, (uint8_t[]){1, 's', 1, '0' + index, FUNCTION_KIND, 0}, 6);
    assemble_with(module, FUNCTION_SECTION, unit->function_count + 1);
    assemble(module, unit->function_count);
    for (uint32_t index = 0; index < unit->function_count; index++) assemble(module, 0);
    CODE(module, EXPORT_SECTION, 5, 1, 1, 'f', FUNCTION_KIND, IMPORT_COUNT);
    assemble_with(module, CODE_SECTION, unit->code.bytes.length + 1);
    assemble(module, unit->function_count);
    assemble_bytes(module, unit->code.bytes.bytes, unit->code.bytes.length);
}

static TranslatedCode translate(Vm *vm, Prototype *prototype, uint32_t start, uint32_t end) {
    if (vm->memory_limit - MEMORY_MARGIN < vm->heap.total || vm->memory_limit < MEMORY_MARGIN)
        return NULL;
    Unit unit = {{vm}, {prototype}, 1, end - start};
    translate_function(&unit, prototype, start, end);
    for (uint32_t index = 1; index < unit.function_count; index++)
        translate_function(&unit, unit.functions[index], 0, unit.functions[index]->code_length);
    Assembler module = {vm};
    assemble_module(&module, &unit);
    return bridge_install(module.bytes.bytes, module.bytes.length, (const void *)imports,
                          IMPORT_COUNT);
}

static void release(Vm *vm, TranslatedCode code) { bridge_uninstall(code); }

const Translator wasm_translator = {translate, release};
