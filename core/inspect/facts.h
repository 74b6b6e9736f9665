/* facts.h: what a followed operation did to each position, for a recording.
 *
 * These fill in the `Operation` of steep-lang/debug, and leave it in RECORDED_EVENT. Items are told
 * apart by identity, and are searched for by the language's own equality. */
#pragma once
#include "inspect/operation.h"

void facts_begin(Vm *vm, Operation *operation);
void facts_end(Vm *vm, Operation *operation, Value result);
