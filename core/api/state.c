/* state.c: making and closing a state, its memory and its limits. */
#include <limits.h>
#include <stdlib.h>

#include "api/api.h"
#include "api/evaluation.h"
#include "ghost/language.h"
#include "tea/language.h"
#include "vm/memory/pages.h"

static void report_panic(tea_State *T) {
    const char *message = tea_is_string(T, -1) ? tea_get_string(T, -1) : tea_typeof(T, -1);
    fflush(stdout);
    fprintf(stderr, "PANIC: unprotected error in a call to the Tea API: %s\n", message);
}

static void panic(Vm *vm) {
    tea_State *T = state_of(vm);
    api_obey_exit(T);
    api_push_error(T);
    if (T->panic) T->panic(T);
    exit(EXIT_FAILURE);
}

static void open_api(Vm *vm, void *context) {
    vm->roots[ROOT_HOST] = map_value(map_new(vm));
    vm->roots[ROOT_HOST_CLASSES] = map_value(map_new(vm));
    List *names = state_of(vm)->recent_names = list_new(vm, RECENT_NAME_COUNT);
    while (list_length(names) < RECENT_NAME_COUNT)
        list_append(vm, names, string_value(vm->strings.empty));
    vm->roots[ROOT_HOST_NAMES] = list_value(names);
    vm_reserve_slots(vm, TEA_MIN_STACK + API_SPARE_SLOTS);
}

tea_State *steep_new_state(const steep_Options *options) {
    static const Language *const languages[] = {
        [STEEP_TEA] = &tea_language, [STEEP_GHOST] = &ghost_language};
    steep_Options chosen = options ? *options : (steep_Options){0};
    if ((size_t)chosen.language >= COUNT_OF(languages)) return NULL;
    Vm *vm = vm_new(&(VmOptions){.language = languages[chosen.language],
                                 .host = chosen.sandboxed ? &os_sandbox_host : &os_host,
                                 .allocator = chosen.alloc,
                                 .allocator_context = chosen.ud,
                                 .extra_size = sizeof(tea_State) - sizeof(Vm)});
    if (!vm) return NULL;
#ifdef STEEP_TESTING
    if (getenv("STEEP_EVALUATE")) evaluation_attach(vm);
#endif
    if (!vm_protect(vm, open_api, NULL)) {
        vm_free(vm);
        return NULL;
    }
    vm->panic = panic;
    state_of(vm)->panic = report_panic;
    return state_of(vm);
}

tea_State *tea_new_state(tea_Alloc f, void *ud) {
    return steep_new_state(&(steep_Options){.alloc = f, .ud = ud});
}

void tea_close(tea_State *T) {
    if (T->vm.stack.catcher) api_misuse(T, "Cannot close a state from inside a call");
    vm_free(&T->vm);
}

const char *steep_version(void) { return STEEP_VERSION; }

void tea_set_argv(tea_State *T, int argc, char **argv, int argf) {
    if (argc < 0 || argf < 0) api_bad_count(T, argc < 0 ? argc : argf);
    if (argc > 0) API_REQUIRE(T, argv);
    T->command_line = (CommandLine){argv, argc, argf};
}

int tea_get_argv(tea_State *T, char ***argv, int *argf) {
    if (argv) *argv = T->command_line.words;
    if (argf) *argf = T->command_line.first;
    return T->command_line.count;
}

tea_CFunction tea_atpanic(tea_State *T, tea_CFunction f) {
    tea_CFunction old = T->panic;
    T->panic = f;
    return old;
}

tea_Alloc tea_get_allocf(tea_State *T, void **ud) {
    if (ud) *ud = T->vm.heap.allocator_context;
    return T->vm.heap.allocator;
}

void tea_set_allocf(tea_State *T, tea_Alloc f, void *ud) {
    if (f) T->vm.heap.allocator = f;
    if (ud) T->vm.heap.allocator_context = ud;
}

int tea_gc(tea_State *T) {
    size_t kibibytes = vm_collect_garbage(&T->vm) / 1024;
    return kibibytes < INT_MAX ? (int)kibibytes : INT_MAX;
}

/* The host owns these blocks and does not say how large they were, so the heap counts none. */
void *tea_realloc(tea_State *T, void *p, size_t size) {
    const Heap *heap = &T->vm.heap;
    void *block = heap->allocator(heap->allocator_context, p, 0, size);
    if (block || size == 0) return block;
    vm_collect_garbage(&T->vm);
    heap_release_spares(&T->vm, 0);
    block = heap->allocator(heap->allocator_context, p, 0, size);
    if (!block) vm_throw(&T->vm, ERROR_MEMORY, string_value(T->vm.strings.out_of_memory));
    return block;
}

void *tea_alloc(tea_State *T, size_t size) { return tea_realloc(T, NULL, size); }
void tea_free(tea_State *T, void *p) { tea_realloc(T, p, 0); }

static double limit_or(double limit, double otherwise) { return limit > 0 ? limit : otherwise; }

void steep_set_limits(tea_State *T, const steep_Limits *limits) {
    steep_Limits chosen = limits ? *limits : (steep_Limits){0};
    Limits none = limits_none();
    vm_set_limits(&T->vm,
                  (Limits){.time_ms = limit_or(chosen.time_ms, none.time_ms),
                           .steps = limit_or(chosen.steps, none.steps),
                           .memory_bytes = limit_or((double)chosen.memory_bytes, none.memory_bytes),
                           .output_bytes = limit_or((double)chosen.output_bytes, none.output_bytes),
                           .depth = limit_or((double)chosen.depth, none.depth)});
    T->has_limits = limits != NULL;
    bool was_cancelled = T->vm.budget.cancelled;
    vm_begin_run(&T->vm);
    if (!was_cancelled) return;
    /* The next step must see it, or a loop that sets limits would never get to a check. */
    steep_cancel(T);
    T->vm.budget.left = T->vm.budget.granted = 0;
}

void steep_cancel(tea_State *T) { T->vm.budget.cancelled = true; }
