/* preview.h: a bounded snapshot of any value, for a host to show. */
#pragma once
#include "vm/vm.h"

/* Which items a preview holds: up to `count` of the value's own from `offset` on, then those of its
 * items in order, until there are `total` in all. */
typedef struct Window {
    uint32_t offset, count, total;
} Window;

static inline Window window_of(uint32_t offset, uint32_t count) {
    return (Window){offset, count, count};
}

static inline Window window_from(Window window, uint32_t offset) {
    return (Window){offset, window.count, window.total};
}

static inline bool preview_has_id(Value value) {
    return is_list(value) || is_map(value) || type_of(value) == TYPE_INSTANCE;
}

/* A map of `type` and `text` and, for a list, map or instance, `id`, `length`, `offset`, `items`
 * and, unless it is a list, `keys`. The id is its birth number if the run is being recorded, and
 * otherwise its vm_identity. Runs no script code. */
Value preview_new(Vm *vm, Value value, Window window);

/* Its `text` alone: one short line, with strings in quotes. */
Value preview_text(Vm *vm, Value value);
