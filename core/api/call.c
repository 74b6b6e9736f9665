/* Calling from C. The function and its arguments stay on the stack while it runs. */
#include "api/api.h"

static Value start_construction(Vm *vm, void *context) {
    const Args *args = context;
    return vm_construct(vm, args->at[-1], args->at, args->count);
}

static void call_top(Vm *vm, void *context) {
    uint32_t count = *(uint32_t *)context;
    Value *arguments = api_top(state_of(vm)) - count;
    Value result = has_type(arguments[-1], TYPE_CLASS)
                       ? vm_run(vm, start_construction, &(Args){arguments, count}, false)
                       : vm_call(vm, arguments[-1], UNSET, arguments, count);
    vm->frame->size -= count;
    api_top(state_of(vm))[-1] = result;
}

static uint32_t checked_count(tea_State *T, int count) {
    if (count < 0) api_bad_count(T, count);
    if (count >= tea_get_top(T)) api_misuse(T, "Expected a function below the %d arguments", count);
    return (uint32_t)count;
}

void tea_call(tea_State *T, int n) {
    uint32_t count = checked_count(T, n);
    api_enter(T);
    call_top(&T->vm, &count);
    api_checkpoint(T);
}

/* `body` leaves its result in the slot `result`, and an error goes there instead. */
static int protect(tea_State *T, void (*body)(Vm *vm, void *context), void *context,
                   uint32_t result) {
    Vm *vm = &T->vm;
    api_enter(T);
    if (vm_protect(vm, body, context)) {
        T->has_failed = false;
        api_checkpoint(T);
        return TEA_OK;
    }
    if (vm->error.kind >= FIRST_FATAL_ERROR && vm->catcher) vm_rethrow(vm);
    api_obey_exit(T);
    vm->frame->size = result;
    return api_push_error(T);
}

int tea_pcall(tea_State *T, int n) {
    uint32_t count = checked_count(T, n);
    return protect(T, call_top, &count, T->vm.frame->size - count - 1);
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
    return protect(T, call_c_function, &(CCall){fn, ud}, T->vm.frame->size);
}
