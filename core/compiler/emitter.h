/* emitter.h: writing one function's code. */
#pragma once
#include "compiler/tree.h"

typedef uint32_t Register;

/* Where a result goes when nothing wants it. It becomes the frame's last register, which any call
 * may overwrite. */
enum { DISCARD = MAX_REGISTERS };

/* Jumps that wait for the same target, chained through their target words. 0 is none. */
typedef uint32_t Jumps;

typedef struct Loop {
    Jumps breaks, continues;
} Loop;

typedef struct Marks Marks;

typedef struct Emitter {
    Tree *tree;
    Vm *vm;
    struct Emitter *enclosing;
    const Function *function;
    Prototype *prototype;
    Variable **captured; /* Alongside the prototype's `captures`. */
    Loop *loop;
    Marks *marks;       /* NULL unless the run is being recorded. */
    const Node *node;   /* The one being compiled, if the state `locates_exactly`. */
    Span span;          /* Of the last location, for errors about size. */
    Register next_free; /* Temporaries are freed by setting this back. */
    /* The register of a variable that is being assigned. In `x = (a + b) * x` it cannot hold a + b
     * on the way, since its old value is still needed: see working_register. */
    Register exposed;
    uint32_t unticked; /* Counts calls of emit_occasional_tick. */
    bool is_reachable;
} Emitter;

void emitter_begin(Emitter *emitter, Tree *tree, Emitter *enclosing, const Function *function);
Prototype *emitter_finish(Emitter *emitter);

/* Attributes the instructions that follow to `node`. */
void emit_location(Emitter *emitter, const Node *node);

/* Gives the instruction, valid until the next is written, for its further words to be filled in.
 * Registers are given by number. */
Word *emit(Emitter *emitter, Opcode opcode, uint32_t a, uint32_t b, uint32_t c);
/* For an instruction whose second word is a constant. */
Word *emit_with_constant(Emitter *emitter, Opcode opcode, uint32_t a, uint32_t b, uint32_t c,
                         Value constant);
void emit_move(Emitter *emitter, Register to, Register from);
void emit_load(Emitter *emitter, Register to, Value constant);
/* Keeps alive a value that the code holds. */
Value emitter_keep(Emitter *emitter, Value value);

/* For an instruction whose second word is a target. */
Word *emit_jump(Emitter *emitter, Opcode opcode, uint32_t a, uint32_t b, uint32_t c, Jumps *jumps);
void emit_goto(Emitter *emitter, Jumps *jumps);
/* The place of the next instruction, as a target. */
uint32_t emitter_label(Emitter *emitter);
void aim_jumps(Emitter *emitter, Jumps jumps, uint32_t label);
void land_jumps(Emitter *emitter, Jumps jumps);

/* Long stretches without a loop or call take steps too, so that limits hold in them. */
void emit_occasional_tick(Emitter *emitter);

Register reserve_registers(Emitter *emitter, uint32_t count);

/* Makes room for element `count` of an array in a blob. */
void *emitter_grow(Emitter *emitter, void *array, uint32_t count, size_t element_size);
