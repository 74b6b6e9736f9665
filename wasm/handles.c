/* handles.c: a script's functions and instances that JavaScript holds.
 *
 * Each stays in a map until JavaScript has collected its wrapper: see web/handles.ts. */
#include "bridge.h"

static Map *held(Vm *vm) { return bridge_kept_map(vm, KEPT_HANDLES); }

uint32_t handle_hold(Vm *vm, Value value) {
    map_set(vm, held(vm), number_value(handle_of(value)), value);
    return handle_of(value);
}

Value handle_find(Vm *vm, uint32_t handle) { return map_get(vm, held(vm), number_value(handle)); }

EXPORT(release) void handle_release(Vm *vm, uint32_t handle) {
    map_remove(vm, held(vm), number_value(handle));
}
