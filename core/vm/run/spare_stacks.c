/* spare_stacks.c: making, exchanging and freeing the stacks of runs that wait. */
#include "vm/run/spare_stacks.h"

#include "vm/run/stack.h"
#include "vm/vm.h"

/* Enough for a few calls. Thousands of runs may each have one. */
enum { SPARE_VALUES = 96, SPARE_FRAMES = 8 };

static void link_first(Vm *vm, SpareStack *spare) {
    spare->previous = NULL;
    spare->next = vm->spare_stacks;
    spare->is_old = false;
    if (spare->next) spare->next->previous = spare;
    vm->spare_stacks = spare;
}

static void unlink_spare(Vm *vm, const SpareStack *spare) {
    *(spare->previous ? &spare->previous->next : &vm->spare_stacks) = spare->next;
    if (spare->next) spare->next->previous = spare->previous;
}

static void swap_stacks(Vm *vm, SpareStack *spare) {
    const Stack stack = vm->stack;
    vm->stack = spare->stack;
    spare->stack = stack;
}

SpareStack *spare_stack_new(Vm *vm) {
    const size_t sizes[] = {sizeof(SpareStack), SPARE_FRAMES * sizeof(Frame),
                            SPARE_VALUES * sizeof(Value)};
    void *parts[COUNT_OF(sizes)];
    for (size_t count = 0; count < COUNT_OF(sizes); count++) {
        parts[count] = heap_try_resize(vm, NULL, 0, sizes[count]);
        if (!parts[count]) {
            while (count--) heap_try_resize(vm, parts[count], sizes[count], 0);
            return NULL;
        }
        memset(parts[count], 0, sizes[count]);
    }
    SpareStack *spare = parts[0];
    spare->observer_root = NIL;
    spare->stack = (Stack){.frames = parts[1],
                           .frame_capacity = SPARE_FRAMES,
                           .values = parts[2],
                           .value_limit = (Value *)parts[2] + SPARE_VALUES,
                           .depth_limit = vm->stack.depth_limit};
    swap_stacks(vm, spare);
    stack_push_task(vm, vm->stack.frames, vm->stack.values - TASK_RESULT, NULL, 0);
    swap_stacks(vm, spare);
    link_first(vm, spare);
    return spare;
}

void spare_stack_free(Vm *vm, SpareStack *spare) {
    swap_stacks(vm, spare);
    stack_close(vm);
    swap_stacks(vm, spare);
    unlink_spare(vm, spare);
    heap_try_resize(vm, spare, sizeof *spare, 0);
}

/* Top-level variables that live in registers move out while their run is set aside, so that the
 * other runs can take them in. Their records stay, for the way back. */
static void move_globals_out(Vm *vm) {
    const uint32_t count = vm->stack.open_global_count;
    globals_close(vm, vm->stack.values);
    /* The optimiser could not tell that this run may yet assign them. */
    for (uint32_t index = 0; HAS_OPTIMIZER && index < count; index++)
        global_note_change(vm, vm->stack.open_globals[index].global);
    vm->stack.open_global_count = count;
}

static void move_globals_in(const Stack *stack) {
    for (uint32_t index = 0; index < stack->open_global_count; index++) {
        Global *global = stack->open_globals[index].global;
        Value *home = stack->values + stack->open_globals[index].slot;
        *home = *global->location;
        *global->location = NIL;
        global->location = home;
    }
}

static void exchange_observers(Vm *vm, SpareStack *spare) {
    const Observer *observer = spare->observer;
    const Value root = spare->observer_root;
    spare->observer = vm->observer;
    spare->observer_root = vm->roots[ROOT_OBSERVER];
    vm->roots[ROOT_OBSERVER] = root;
    if (observer != vm->observer) vm_set_observer(vm, observer);
}

void spare_stack_exchange(Vm *vm, SpareStack *spare) {
    ASSERT(!vm->stack.catcher && !vm->stack.host_depth);
    stack_fit_tightly(vm); /* Optimised code reserves room that a waiting run does not need. */
    stack_free_retired(vm);
    move_globals_out(vm);
    /* No collection will clear the leftovers above the top, as it does for the current stack. */
    Value *top = frame_top(vm->stack.frame);
    memset(top, 0, (size_t)(vm->stack.value_limit - top) * sizeof *top);
    swap_stacks(vm, spare);
    move_globals_in(&vm->stack);
    if (!vm->timeline) exchange_observers(vm, spare); /* A recording follows every run. */
    unlink_spare(vm, spare);
    link_first(vm, spare);
}
