/* native.c: reading signatures, and checking calls against them. */
#include "vm/language.h"
#include "vm/observer.h"

#define ANY_TYPE (~(TypeSet)0)

bool method_is_attribute(const Method *method) {
    return method->signature && method->signature[0] == '-';
}

bool method_is_static(const Method *method) {
    return method->signature && method->signature[0] == 's';
}

enum { UNCHECKED = VISIBLE_TYPE_COUNT, CALLABLE, UNKNOWN };

/* The type that the lower-case word at `word` names, or one of those three. */
static uint32_t type_named(const char *word) {
    static const struct {
        char word[9];
        uint8_t type;
    } types[] = {
        {"number", TYPE_NUMBER},   {"string", TYPE_STRING},     {"any", UNCHECKED},
        {"list", TYPE_LIST},       {"function", TYPE_CLOSURE},  {"map", TYPE_MAP},
        {"nil", TYPE_NIL},         {"null", TYPE_NIL},          {"bool", TYPE_BOOLEAN},
        {"boolean", TYPE_BOOLEAN}, {"range", TYPE_RANGE},       {"class", TYPE_CLASS},
        {"module", TYPE_MODULE},   {"userdata", TYPE_USERDATA}, {"duration", TYPE_DURATION},
        {"date", TYPE_DATE},       {"numbers", UNCHECKED},      {"instance", UNCHECKED},
        {"callable", CALLABLE}};
    size_t length = 0;
    while (word[length] >= 'a' && word[length] <= 'z') length++;
    for (size_t index = 0; index < COUNT_OF(types); index++) {
        const char *known = types[index].word;
        if (known[0] == word[0] && strncmp(known, word, length) == 0 && !known[length])
            return types[index].type;
    }
    return UNKNOWN;
}

bool method_has_sound_signature(const Method *method) {
    bool is_result = false;
    for (const char *at = method->signature; at && (at = strpbrk(at, ":|>")); at++) {
        is_result = is_result || *at == '>';
        const char *word = at + 1 + (at[1] == ' ');
        if (type_named(word) == UNKNOWN && !(is_result && *word >= 'A' && *word <= 'Z'))
            return false;
    }
    return true;
}

/* Reads "name: type | type" and stops at the comma or parenthesis after it. */
static TypeSet read_parameter(const Vm *vm, const char **cursor) {
    const char *at = *cursor;
    TypeSet accepted = 0;
    for (; *at && *at != ',' && *at != ')'; at++) {
        if (*at != ':' && *at != '|') continue;
        const uint32_t type = type_named(at + 1 + (at[1] == ' '));
        if (type == TYPE_CLOSURE) accepted |= vm->language->function_types;
        else if (type == CALLABLE) accepted |= vm->language->function_types | TYPE_BIT(TYPE_NATIVE);
        else accepted |= type == UNCHECKED ? ANY_TYPE : TYPE_BIT(type);
    }
    *cursor = at;
    return accepted ? accepted : ANY_TYPE;
}

static void read_signature(const Vm *vm, Native *native, const char *signature) {
    const char *at = signature && signature[0] != '-' ? strchr(signature, '(') : NULL;
    TypeSet accepted = ANY_TYPE;
    for (uint32_t index = 0; index < CHECKED_PARAMETERS; index++) {
        if (at && *at && *at != ')') {
            at++;
            accepted = read_parameter(vm, &at);
        }
        native->accepts[index] = accepted;
        if (accepted != ANY_TYPE)
            native->checked = index == CHECKED_PARAMETERS - 1 ? UINT32_MAX : index + 1;
    }
}

Value native_new(Vm *vm, const Method *method, uint32_t value_count) {
    Native *native =
        heap_allocate_zeroed(vm, TYPE_NATIVE, sizeof(Native) + value_count * sizeof(Value));
    native->header.length = value_count;
    native->method = method;
    native->fewest = method->fewest;
    native->most = method->most == ANY_COUNT ? UINT32_MAX : method->most;
    read_signature(vm, native, method->signature);
    for (uint32_t index = 0; index < value_count; index++) native->values[index] = NIL;
    return object_value(native);
}

Value native_call(Vm *vm, Value *call, uint32_t count) {
    const Native *native = as_native(call[0]);
    const Args args = args_of(call + 2, count);
    if (UNLIKELY(count < native->fewest || count > native->most))
        vm_fail(vm, FAULT_ARGUMENT_COUNT, call[0], number_value(count), 0);
    const uint32_t checked = count < native->checked ? count : native->checked;
    for (uint32_t index = 0; index < checked; index++) {
        const uint32_t parameter = index < CHECKED_PARAMETERS ? index : CHECKED_PARAMETERS - 1;
        if (UNLIKELY(!(native->accepts[parameter] & TYPE_BIT(type_of(args.at[index])))))
            vm_fail(vm, FAULT_ARGUMENT_TYPE, call[0], args.at[index], index);
    }
    const Method *method = native->method;
    if (UNLIKELY(vm->observer)) return vm->observer->operate(vm, method, call[1], args);
    return method->body(vm, call[1], args);
}
