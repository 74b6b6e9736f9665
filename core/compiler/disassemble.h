/* disassemble.h: bytecode as text. */
#pragma once
#include "vm/vm.h"

/* A list with a map {name, line, instructions} for `prototype` and for each function within it.
 * Each instruction is a map {offset, line, op, operands, meaning}. */
List *disassemble(Vm *vm, const Prototype *prototype);
