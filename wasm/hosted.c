/* hosted.c: making and finding the one value that stands for a JavaScript function or object.
 *
 * Only userdata hears of its own death. An object is one, and a function holds one as a witness. */
#include "hosted.h"

#include "tea/language.h"

/* The number of what is at `place` in the waiting message, negated if it has just been given. */
IMPORT(adopt) int32_t js_adopt(uint32_t place);
IMPORT(forget) void js_forget(uint32_t number);

enum { FUNCTION_NUMBER, FUNCTION_WITNESS, FUNCTION_VALUE_COUNT };

/* A witness holds only its number. The rest has the memory limit count what JavaScript keeps. */
enum { WITNESS_SIZE = 64 };

/* By number, the address of each witness, or 0. With no tag, an address keeps nothing alive. */
static List *witnesses(Vm *vm) { return bridge_kept_list(vm, KEPT_WITNESSES); }

static void forget(Vm *vm, Userdata *witness) {
    Value *entry = &witnesses(vm)->items[witness_number(witness)];
    /* Only in a replay, whose collections come at other times, can a number have moved on. */
    if (*entry != (uintptr_t)witness) return;
    *entry = 0;
    js_forget(witness_number(witness));
}

uint32_t hosted_number(Value value) {
    if (is_foreign(value)) return witness_number(as_userdata(value));
    const Value native = type_of(value) == TYPE_BOUND ? as_bound(value)->method : value;
    if (type_of(native) != TYPE_NATIVE || as_native(native)->method != &hosted_function_row)
        return 0;
    const Userdata *witness = as_userdata(as_native(native)->values[FUNCTION_WITNESS]);
    return witness->values[0] == value ? witness_number(witness) : 0;
}

/* Classes only give their objects a name, so those of one name share a class. */
static Class *class_named(Vm *vm, String *name) {
    Map *classes = bridge_kept_map(vm, KEPT_CLASSES);
    const Value known = map_get(vm, classes, string_value(name));
    if (known != UNSET) return as_class(known);
    Class *class = class_new(vm, name);
    class->foreign = &hosted_objects;
    map_set(vm, classes, string_value(name), object_value(class));
    return class;
}

static Value new_function(Vm *vm, Userdata *witness) {
    const Value native = native_new(vm, &hosted_function_row, FUNCTION_VALUE_COUNT);
    as_native(native)->values[FUNCTION_NUMBER] = witness_number(witness);
    as_native(native)->values[FUNCTION_WITNESS] = object_value(witness);
    /* Ghost takes a built-in as a callback only if it is bound. */
    const bool takes_natives = vm->language->function_types & TYPE_BIT(TYPE_NATIVE);
    return takes_natives ? native : bound_new(vm, native, NIL);
}

static Userdata *new_witness(Vm *vm, uint32_t number, String *class_name) {
    /* JavaScript may set a variable whenever it runs. Ghost runs a function only by a call, but Tea
     * can reach one from an operator, and either can reach an object's getter. */
    if (class_name || vm->language == &tea_language) vm->is_host_passive = false;
    Class *class = class_name ? class_named(vm, class_name) : class_of_type(vm, TYPE_USERDATA);
    Userdata *witness = userdata_new(vm, class, WITNESS_SIZE, 1);
    *(uint32_t *)witness->data = number;
    witness->values[0] = class_name ? object_value(witness) : new_function(vm, witness);
    witness->finalize = forget;
    witnesses(vm)->items[number] = (uintptr_t)witness;
    return witness;
}

Value hosted_value(Vm *vm, uint32_t place, String *class_name) {
    const int32_t adopted = js_adopt(place);
    const uint32_t number = (uint32_t)(adopted < 0 ? -adopted : adopted);
    List *known = witnesses(vm);
    while (list_length(known) <= number) list_append(vm, known, 0);
    const Userdata *witness = as_address(known->items[number]);
    if (adopted < 0 || !witness) witness = new_witness(vm, number, class_name);
    /* It may be old garbage, which an emergency collection would free under the caller. */
    list_set(vm, bridge_kept(vm), KEPT_RESULT, witness->values[0]);
    return witness->values[0];
}
