/* call.c: calling from C. */
#include "api/api.h"
#include "vm/run/run.h"

static Value start_construction(Vm *vm, void *context) {
    const Args *args = context;
    return vm_construct(vm, args->at[-1], args->at, args->count);
}

static void call_top(Vm *vm, void *context) {
    uint32_t count = *(uint32_t *)context;
    Value *arguments = api_top(state_of(vm)) - count;
    Value result =
        has_type(arguments[-1], TYPE_CLASS)
            ? vm_run(vm, start_construction, &(Args){.at = arguments, .count = count}, false)
            : vm_call(vm, arguments[-1], UNSET, arguments, count);
    vm->stack.frame->size -= count;
    api_top(state_of(vm))[-1] = result;
}

ALWAYS_INLINE uint32_t begin_call(tea_State *T, int count) {
    api_enter(T);
    if (UNLIKELY((uint32_t)count >= T->vm.stack.frame->size)) {
        if (count < 0) api_bad_count(T, count);
        api_misuse(T, "Expected a function below the %d arguments", count);
    }
    return (uint32_t)count;
}

void tea_call(tea_State *T, int n) {
    uint32_t count = begin_call(T, n);
    if (!run_can_call_in_place(&T->vm, count)) call_top(&T->vm, &(uint32_t){count});
    else if (!run_call_in_place(&T->vm, count)) vm_rethrow(&T->vm);
}

/* The status of a protected call. An error takes the place of all from the slot `first` up. */
ALWAYS_INLINE int conclude(tea_State *T, bool succeeded, uint32_t first) {
    Vm *vm = &T->vm;
    T->has_failed = !succeeded;
    if (LIKELY(succeeded)) return TEA_OK;
    if (vm->error.kind >= FIRST_FATAL_ERROR && vm->stack.catcher) vm_rethrow(vm);
    api_obey_exit(T);
    vm->stack.frame->size = first;
    return api_push_error(T);
}

int tea_pcall(tea_State *T, int n) {
    uint32_t count = begin_call(T, n), first = T->vm.stack.frame->size - count - 1;
    bool succeeded = run_can_call_in_place(&T->vm, count)
                         ? run_call_in_place(&T->vm, count)
                         : vm_protect(&T->vm, call_top, &(uint32_t){count});
    return conclude(T, succeeded, first);
}

typedef struct CCall {
    tea_CFunction function;
    void *context;
} CCall;

static void call_c_function(Vm *vm, void *context) {
    const CCall *call = context;
    tea_push_cfunction(state_of(vm), call->function, 1, 0);
    tea_push_pointer(state_of(vm), call->context);
    call_top(vm, &(uint32_t){1});
}

int tea_pccall(tea_State *T, tea_CFunction fn, void *ud) {
    API_REQUIRE(T, fn);
    uint32_t first = T->vm.stack.frame->size;
    api_enter(T);
    return conclude(T, vm_protect(&T->vm, call_c_function, &(CCall){fn, ud}), first);
}
