/* preview.h: a bounded snapshot of any value, for a host to show. */
#pragma once
#include "vm/vm.h"

/* A map of `type` and `text` and, for a list, map or instance, `id` (its vm_identity), `length`,
 * `offset`, `items` and, unless it is a list, `keys`. It holds at most `max_items` items in all:
 * the value's own from `offset` on, then those of its items in order. Runs no script code. */
Value preview_new(Vm *vm, Value value, uint32_t offset, uint32_t max_items);

/* Its `text` alone: one short line, with strings in quotes. */
Value preview_text(Vm *vm, Value value);
