/* cache.h: blocks worked out from strings, kept in a root for the last few of those strings. */
#pragma once
#include "vm/vm.h"

/* The block for this very string or, with `by_contents`, for an equal one. NULL if there is none.
 */
void *cache_find(Vm *vm, Root root, const String *key, bool by_contents);
void cache_add(Vm *vm, Root root, String *key, void *block);
