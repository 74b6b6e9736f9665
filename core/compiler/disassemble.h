/* disassemble.h: bytecode as text. */
#pragma once
#include "vm/vm.h"

const char *opcode_name(Opcode opcode);
extern const char *const opcode_meanings[OPCODE_COUNT];

/* A new list of that prototype and all those within it, in the order of a listing. */
List *prototypes_within(Vm *vm, const Prototype *outermost);

/* A list with a map {name, line, instructions} for `prototype` and for each function within it.
 * Each instruction is a map {offset, line, op, operands}. */
List *disassemble(Vm *vm, const Prototype *prototype);
