/* listing.h: the output of --disassemble. */
#pragma once
#include "vm/vm.h"

void listing_print(Vm *vm, const Prototype *prototype);
