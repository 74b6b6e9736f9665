/* module.c: a whole wasm module around a unit's function, and handing it to the host. */
#include "../bridge.h"
#include "backend.h"
#include "list/walk.h"
#include "lowering.h"

/* Instantiates the module with these functions of our table, and adds its own to the table. Gives
 * NULL if that is refused. If the host needs to free the code, it puts the first import in its
 * place. */
IMPORT(install)
Code bridge_install(const uint8_t *bytes, size_t length, const uintptr_t *imports, size_t count);
/* Whether one more module may import the table. V8 keeps each that does as long as the table. */
IMPORT(pin) bool bridge_pin(void);
IMPORT(uninstall) void bridge_uninstall(Code code);

enum { TYPE_SECTION = 1, IMPORT_SECTION, FUNCTION_SECTION, EXPORT_SECTION = 7, CODE_SECTION = 10 };
enum { FUNCTION_KIND, TABLE_KIND, MEMORY_KIND, FUNCTION_TYPE = 0x60, FUNCTION_REFERENCE = 0x70 };

uint32_t import_index(Lowering *lowering, uintptr_t function, uint32_t type) {
    uint32_t index = 0;
    while (index < lowering->import_count && lowering->imports[index] != function) index++;
    if (index < lowering->import_count) return index;
    ASSERT(index < MAX_IMPORTS);
    lowering->imports[index] = function;
    lowering->import_types[index] = (uint8_t)type;
    return lowering->import_count++;
}

static bool calls_other_units(const Graph *graph) {
    FOR_EACH_BLOCK(block, graph) {
        FOR_EACH_NODE(ref, graph, block)
        if (graph->nodes[ref].op == IR_CALL_CODE && graph->nodes[ref].inputs[0]) return true;
    }
    return false;
}

/* All come from "s". The memory is "m", the table "t", and each function the one byte of its index
 * from "\0", which stays below both. The export is "f". */
static void assemble_module(Lowering *lowering) {
    Assembler *out = &lowering->out;
    CODE(out, 0, 'a', 's', 'm', 1, 0, 0, 0, TYPE_SECTION, 20, 3, FUNCTION_TYPE, 3, I32, I32, I64, 1,
         I64, FUNCTION_TYPE, 3, I32, I64, I64, 1, I64, FUNCTION_TYPE, 1, F64, 1, F64,
         IMPORT_SECTION);
    const uint32_t imports = assemble_begin_sized(out);
    assemble(out, lowering->import_count + 1 + lowering->has_table);
    CODE(out, 1, 's', 1, 'm', MEMORY_KIND, 0, 0);
    if (lowering->has_table) CODE(out, 1, 's', 1, 't', TABLE_KIND, FUNCTION_REFERENCE, 0, 0);
    for (uint32_t index = 0; index < lowering->import_count; index++)
        assemble_bytes(
            out,
            (uint8_t[]){1, 's', 1, (uint8_t)index, FUNCTION_KIND, lowering->import_types[index]},
            6);
    assemble_end_sized(out, imports);
    CODE(out, FUNCTION_SECTION, 2, 1, CODE_TYPE, EXPORT_SECTION, 5, 1, 1, 'f', FUNCTION_KIND);
    assemble(out, lowering->import_count);
    assemble(out, CODE_SECTION);
    const uint32_t code = assemble_begin_sized(out);
    assemble(out, 1);
    const uint32_t body = assemble_begin_sized(out);
    lower_function(lowering);
    assemble_end_sized(out, body);
    assemble_end_sized(out, code);
}

/* The imports come before the code that finds them, so the first time round writes nothing. */
static Code compile(const Graph *graph, Unit *unit) {
    Lowering lowering;
    lowering.graph = graph;
    lowering.unit = unit;
    lowering.has_table = calls_other_units(graph) && bridge_pin();
    lowering.import_count = 0;
    lowering.out = (Assembler){0};
    import_index(&lowering, (uintptr_t)activation_call_out, CODE_TYPE);
    assemble_module(&lowering);
    const uint32_t most = lowering.out.length + MAX_IMPORTS * 6;
    const Heap *heap = &graph->vm->heap;
    lowering.out = (Assembler){heap->allocator(heap->allocator_context, NULL, 0, most), 0, most};
    if (!lowering.out.bytes) return NULL;
    assemble_module(&lowering);
    ASSERT(lowering.out.length <= most);
    const Code code = bridge_install(lowering.out.bytes, lowering.out.length, lowering.imports,
                                     lowering.import_count);
    heap->allocator(heap->allocator_context, lowering.out.bytes, most, 0);
    return code;
}

static void release(Unit *unit) { bridge_uninstall(unit->code); }

const Backend wasm_backend = {compile, release, walk_expand, walk_resume};
