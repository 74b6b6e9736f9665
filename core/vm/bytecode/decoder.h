/* decoder.h: an instruction by what it means, whatever its layout.
 *
 * `ADD r1 r2 r3`, `ADD_K r1 r2 5` and `K_SUBTRACT r1 r2 5` all decode to ACTION_OPERATE, with one
 * result and two inputs in the order that the operator takes them. So code that reads bytecode has
 * one case for each action, and does not change when an opcode is added for speed. */
#pragma once
#include "vm/bytecode/opcodes.h"

enum { NO_REGISTER = UINT16_MAX };

/* Registers are given by number. */
typedef struct Input {
    uint32_t source; /* A register, or NO_REGISTER for the constant. */
    Value constant;
} Input;

typedef struct Instruction {
    Opcode opcode;
    OpcodeAction action;
    Operator operation; /* Of the inputs, in their order. */
    Operator written;   /* As the source has it, */
    bool is_swapped;    /* where the inputs may be the other way round. */
    uint32_t traits;
    uint32_t input_count, result_count;
    Input inputs[3];     /* For a call, the callee and the receiver, as far as it has them. */
    uint32_t results[3]; /* Registers. */
    uint32_t number;     /* The `n` operand. */
    /* The arguments of a call, the values of a literal or the state of a for-in loop. It reads
     * them all: see instruction_listed. */
    uint32_t listed_count, listed_start, first_listed;
    Word subject;       /* The name, Global, Prototype, Shape or Method. */
    const Word *target; /* Or NULL. */
    const Word *next;
} Instruction;

Instruction instruction_decode(const Word *pc);

/* The register of a listed value. They lie side by side, but for the first argument of INVOKE. */
static inline uint32_t instruction_listed(const Instruction *instruction, uint32_t index) {
    return index ? instruction->listed_start + index : instruction->first_listed;
}

/* One operand as it is laid out, for a listing. `letter` is from the format: see opcodes.h. */
typedef struct Operand {
    char letter;
    uint32_t number; /* Of a, b or c: the operand, with a register given by its number. */
    Word word;       /* Of any later one. */
} Operand;

/* Counts a, b and c, and then the further words. Past the last, the letter is 0. */
Operand instruction_operand(const Word *pc, uint32_t index);

/* Whether a format's letter for a, b or c names a register. */
static inline bool is_register_letter(char letter) {
    return letter != '-' && letter != 'n' && letter != 'i' && letter != 'o';
}
