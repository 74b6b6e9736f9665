/* states.c: the states that share this module's memory, and how far each may make it grow. */
#include <stdlib.h>

#include "backend/backend.h"
#include "bridge.h"
#include "ghost/language.h"
#include "libc/memory.h"
#include "tea/language.h"
#include "vm/memory/collector.h"

/* Far more than a new state takes. */
enum { OPENING_BYTES = 8 << 20 };

/* These belong to the memory. All but the count are in bytes, and start afresh when it is empty. */
static struct {
    uint32_t count;
    bool has_been_shared;
    size_t used, most_used;
    double growth_limit;
} states;

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    void *moved = NULL;
    if (new_size) moved = realloc(block, new_size);
    else free(block);
    if (moved || !new_size) states.used += new_size - old_size;
    if (states.used > states.most_used) states.most_used = states.used;
    return moved;
}

/* Among neighbours the limit never falls, since one of them may be in the middle of a run. It
 * allows for the most that they have held, as the holes that they left may be of no use. */
void states_limit_growth(double bytes) {
    if (states.has_been_shared) bytes += 2.0 * states.most_used;
    if (!states.has_been_shared || bytes > states.growth_limit) states.growth_limit = bytes;
    memory_limit_growth(states.growth_limit);
}

static void keep_roots(Vm *vm, void *unused) {
    List *kept = list_new(vm, KEPT_COUNT);
    while (list_length(kept) < KEPT_COUNT) list_append(vm, kept, NIL);
    vm->roots[ROOT_HOST] = list_value(kept);
}

List *bridge_kept_list(Vm *vm, uint32_t item) {
    List *kept = bridge_kept(vm);
    if (kept->items[item] == NIL) list_set(vm, kept, item, list_value(list_new(vm, 0)));
    return as_list(kept->items[item]);
}

Map *bridge_kept_map(Vm *vm, uint32_t item) {
    List *kept = bridge_kept(vm);
    if (kept->items[item] == NIL) list_set(vm, kept, item, map_value(map_new_hidden(vm)));
    return as_map(kept->items[item]);
}

EXPORT(close) void bridge_close(Vm *vm) {
    if (vm) vm_free(vm);
    if (--states.count == 0) memset(&states, 0, sizeof states);
}

/* NULL if memory runs out. */
EXPORT(open) Vm *bridge_open(bool is_ghost) {
    if (states.count++) states.has_been_shared = true;
    states_limit_growth(OPENING_BYTES);
    Vm *vm = vm_new(&(VmOptions){is_ghost ? &ghost_language : &tea_language, &bridge_host,
                                 .allocator = allocate, .extra_size = sizeof(BridgeState)});
    if (vm) {
        optimizer_attach(vm, &wasm_backend);
        vm->is_host_passive = true; /* Until it has a host function: see hosted.c. */
    }
    if (vm && vm_protect(vm, keep_roots, NULL)) return vm;
    bridge_close(vm);
    return NULL;
}

EXPORT(stateCount) uint32_t bridge_state_count(void) { return states.count; }

/* By all the states together. */
EXPORT(usedBytes) double bridge_used_bytes(void) { return states.used; }

/* What one state's objects take, garbage included. */
EXPORT(heapBytes) double bridge_heap_bytes(const Vm *vm) {
    return vm->heap.old_bytes + vm->heap.young_bytes;
}

static void collect(Vm *vm, void *unused) { vm_collect_garbage(vm); }

/* A full collection, between runs or in a pause. The run did not ask for it, so does not pay. */
EXPORT(collect) void bridge_collect(Vm *vm) {
    const int32_t left = vm->budget.left, granted = vm->budget.granted;
    const double steps_used = vm->budget.steps_used;
    vm_protect(vm, collect, NULL);
    vm->budget.left = left;
    vm->budget.granted = granted;
    vm->budget.steps_used = steps_used;
}
