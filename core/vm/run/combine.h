/* combine.h: choosing the handlers that work with their neighbours, in the native build. */
#pragma once
#include "vm/object/function.h"

/* Gives linked forms and fused handlers to a function whose handlers are all plain. */
void combine_handlers(const Prototype *prototype);
