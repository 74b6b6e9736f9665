/* combine.h: choosing the handlers that work with their neighbours, in the native build. */
#pragma once
#include "vm/object/function.h"

/* Gives linked forms and fused handlers to a function whose handlers are all plain. */
void combine_handlers(const Prototype *prototype);

/* For an instruction that has called a script's function, such as a getter. Its return will replace
 * the carry, so those that follow must not count on it. */
void combine_unlink_after(Word *pc);
