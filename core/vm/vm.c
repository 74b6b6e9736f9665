/* vm.c: a state's birth and death. */
#include "vm/vm.h"

#include <stdlib.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

#include "vm/memory/pages.h"
#include "vm/run/members.h"
#include "vm/run/spare_stacks.h"
#include "vm/run/stack.h"

void *vm_default_allocator(void *context, void *memory, size_t old_size, size_t new_size) {
    if (!new_size) {
        free(memory);
        return NULL;
    }
    char *moved = realloc(memory, new_size);
#ifdef MADV_HUGEPAGE
    /* A big list is filled as soon as it is made, and small pages would double the cost of that. */
    enum { SMALL_PAGE = 4096, WORTH_HUGE_PAGES = 4 << 20 };
    const size_t lead = (uintptr_t)moved % SMALL_PAGE;
    if (moved && !old_size && new_size >= WORTH_HUGE_PAGES)
        madvise(moved - lead, new_size + lead, MADV_HUGEPAGE);
#endif
    return moved;
}

#ifdef STEEP_TESTING
static uint16_t read_switch(const char *name, uint16_t absent) {
    const char *text = getenv(name);
    return text ? (uint16_t)strtoul(text, NULL, 10) : absent;
}
#endif

static void read_switches(Vm *vm) {
#ifdef STEEP_TESTING
    vm->switches = (Switches){
        !read_switch("STEEP_OPTIMIZE", 1),       read_switch("STEEP_ISOLATE", 0),
        (uint8_t)read_switch("STEEP_STRESS", 0), read_switch("STEEP_EAGER", 0),
        read_switch("STEEP_PRINT_IR", 0),        (uint8_t)read_switch("STEEP_EXITS", 0),
        read_switch("STEEP_PASSES_OFF", 0),      (uint16_t)read_switch("STEEP_SLICE", 0)};
    vm->wants_checkpoint = STRESSING(vm);
#endif
}

/* Scripts cannot see the key, so they cannot choose map keys that collide. */
static uint64_t choose_hash_key(Vm *vm) {
    const uint64_t golden = 0x9E3779B97F4A7C15;
    const uint64_t seed = number_value(vm->host->now(vm, CLOCK_STEADY)) ^ (uintptr_t)vm;
    return (hash_round(hash_round(seed, golden), golden) & 0x00FFFFFFFFFFFF00) ^ golden;
}

static void open_state(Vm *vm, void *context) {
    stack_open(vm);
    vm_set_limits(vm, limits_none());
    vm->strings.hash_key = choose_hash_key(vm);
    vm->strings.out_of_memory = string_intern_c(vm, "Not enough memory");
    vm->strings.over_memory_limit =
        string_intern_c(vm, "Not enough memory: the memory limit was reached");
    vm->strings.empty = string_intern_c(vm, "");
    vm->strings.constructor_name = string_intern_c(vm, vm->language->constructor_name);
    vm->globals = map_new_hidden(vm);
    vm->modules = map_new_hidden(vm);
    vm->language->open(vm);
}

Vm *vm_new(const VmOptions *options) {
    const Allocator allocator = options->allocator ? options->allocator : vm_default_allocator;
    const size_t size = sizeof(Vm) + options->extra_size;
    Vm *vm = allocator(options->allocator_context, NULL, 0, size);
    if (!vm) return NULL;
    memset(vm, 0, size);
    vm->heap.allocator = allocator;
    vm->heap.allocator_context = options->allocator_context;
    vm->heap.total = vm->heap.state_size = size;
    vm->language = options->language;
    vm->exact_limit = options->language->exact_limit;
    vm->false_when_empty = options->language->false_when_empty;
    vm->host = options->host;
    vm->host_context = options->extra_size ? vm + 1 : options->host_context;
    vm->heap.limit = SIZE_MAX;
    vm->budget.deadline = vm->budget.pause_at = INFINITY;
    for (size_t root = 0; root < ROOT_COUNT; root++) vm->roots[root] = NIL;
    vm_set_error(vm, ERROR_THROWN, NIL);
    read_switches(vm);
    heap_open(vm);
    if (vm_protect(vm, open_state, NULL)) return vm;
    vm_free(vm);
    return NULL;
}

void vm_free(Vm *vm) {
    if (vm->stack.frame) stack_unwind(vm, vm->stack.frames);
    while (vm->spare_stacks) spare_stack_free(vm, vm->spare_stacks);
    collector_retire_all(vm);
    if (tier_has_begun(vm)) vm->tier.hooks->prune(vm, true);
    stack_close(vm);
    heap_try_resize(vm, (void *)vm->strings.interned,
                    ((size_t)vm->strings.interned_mask + 1) * sizeof(void *), 0);
    if (vm->member_cache)
        heap_try_resize(vm, vm->member_cache, member_cache_size(vm->member_cache->mask + 1), 0);
    heap_close(vm);
    vm->heap.allocator(vm->heap.allocator_context, vm, vm->heap.state_size, 0);
}
