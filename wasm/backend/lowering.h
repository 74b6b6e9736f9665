/* lowering.h: from a Graph to one wasm function. Read optimize/ir.h first.
 *
 * Each slot is a wasm local, and the host's compiler is left to choose machine registers and
 * instructions. What matters here is size, because the host compiles while the script waits: guards
 * that share a snapshot share the code that exits, and all exits share its last part. */
#pragma once
#include "assembler.h"
#include "optimize/runtime/activation.h"

/* The parameters of a Code, and two more. Once the first has been noted, SITE is free too. */
enum { ACTIVATION, SITE, BUDGET, SPARE_32, SPARE_64, FIRST_SLOT };

/* The types of a Code, of a Helper, and of a row's `unary`. */
enum { CODE_TYPE, HELPER_TYPE, UNARY_TYPE };

/* More than there are helpers and functions of one number. */
enum { MAX_IMPORTS = 96 };

typedef struct Lowering {
    Assembler out;
    const Graph *graph;
    const Unit *unit;
    bool has_table; /* Without it, a call of another unit goes by way of C. */
    uint32_t import_count;
    uintptr_t imports[MAX_IMPORTS]; /* Indexes of the function table, which C pointers are. */
    uint8_t import_types[MAX_IMPORTS];
    uint32_t depth;
    uint16_t
        labels[MAX_BLOCKS * 2 + MAX_SNAPSHOTS + 3]; /* Of the open wasm blocks, innermost last. */
} Lowering;

/* module.c. The index of an imported function, which it adds if it is new. */
uint32_t import_index(Lowering *lowering, uintptr_t function, uint32_t type);

/* values.c */
void push_value(Lowering *lowering, Ref ref);
/* Works out a node that only gives a value. */
void push_result(Lowering *lowering, const IrNode *node);
/* Pushes the opposite of a boolean. */
void push_opposite(Lowering *lowering, Ref condition);
void push_state(Lowering *lowering);
void call_helper(Lowering *lowering, Helper helper);

/* function.c */
void lower_function(Lowering *lowering);
