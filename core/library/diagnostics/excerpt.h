/* excerpt.h: a line of source with a part of it underlined.
 *
 *       |
 *     2 |   return price + label
 *       |                ^            */
#pragma once
#include "vm/vm.h"

/* Appends those three lines, and gives the width of the line number. */
int excerpt_add(Vm *vm, Buffer *text, const Source *source, Span span);
