/* handles.c: values that one side holds for the other.
 *
 * A script's function or instance stays in a map until JavaScript has collected its wrapper. A
 * JavaScript function stays in web/handles.ts until the built-in that stands for it dies here. */
#include "bridge.h"
#include "tea/language.h"

/* Gives the handle that the function at `place` already has, or else takes `offered` for it. */
IMPORT(adopt) uint32_t js_adopt(uint32_t place, uint32_t offered);
IMPORT(forget) void js_forget(uint32_t handle);
/* True once the reply is waiting. False to pause until it is, which is the usual way. */
IMPORT(call) bool js_call(uint32_t handle, const uint64_t *arguments, bool can_pause);

/* What the built-in for a JavaScript function closes over: the value that scripts see, and a
 * userdata that dies with it, since only userdata hears of its own death. */
enum { HOSTED_FUNCTION, HOSTED_WITNESS, HOSTED_VALUE_COUNT };

static Map *held(const Vm *vm) { return as_map(bridge_kept(vm)->items[KEPT_HANDLES]); }

uint32_t handle_hold(Vm *vm, Value value) {
    map_set(vm, held(vm), number_value(handle_of(value)), value);
    return handle_of(value);
}

Value handle_find(Vm *vm, uint32_t handle) { return map_get(vm, held(vm), number_value(handle)); }

EXPORT(release) void handle_release(Vm *vm, uint32_t handle) {
    map_remove(vm, held(vm), number_value(handle));
}

static Value call_hosted(Vm *vm, Value self, Args args) {
    const uint64_t *arguments = wire_write(vm, list_value(list_from(vm, args.at, args.count)));
    bool has_reply = js_call(handle_of(args.at[-2]), arguments, vm_can_pause(vm));
    return has_reply ? bridge_take_reply(vm, NULL) : vm_pause(vm);
}

static const Method hosted_row = {"host", 0, ANY_COUNT, call_hosted};

uint32_t handle_of_hosted(Value value) {
    Value native = type_of(value) == TYPE_BOUND ? as_bound(value)->method : value;
    bool is_hosted = type_of(native) == TYPE_NATIVE && as_native(native)->method == &hosted_row &&
                     as_native(native)->values[HOSTED_FUNCTION] == value;
    return is_hosted ? handle_of(native) : 0;
}

static void forget_hosted(Vm *vm, Userdata *witness) { js_forget(*(uint32_t *)witness->data); }

Value handle_hosted(Vm *vm, uint32_t place) {
    /* Of JavaScript's callbacks only a host function may set a variable. Tea can reach one from a
     * getter or an operator, while Ghost runs no code but by a call. */
    if (vm->language == &tea_language) vm->is_host_passive = false;
    Value native = native_new(vm, &hosted_row, HOSTED_VALUE_COUNT);
    Value *values = as_native(native)->values;
    /* Ghost takes a built-in as a callback only if it is bound. */
    bool takes_natives = vm->language->function_types & TYPE_BIT(TYPE_NATIVE);
    values[HOSTED_FUNCTION] = takes_natives ? native : bound_new(vm, native, NIL);
    Userdata *witness = userdata_new(vm, class_of_type(vm, TYPE_USERDATA), sizeof(uint32_t), 0);
    *(uint32_t *)witness->data = handle_of(native);
    witness->finalize = forget_hosted;
    values[HOSTED_WITNESS] = object_value(witness);
    return as_native(js_adopt(place, handle_of(native)))->values[HOSTED_FUNCTION];
}
