/* functions.c: C functions and the classes made of them. Each is a Native whose values are its
 * upvalues. */
#include "api/api.h"

enum { MAX_UPVALUES = 255 };

/* Runs the host's function in a frame of its own, which starts as `count` values from `first`. */
ALWAYS_INLINE Value call_in_frame(Vm *vm, Value function, const Value *first, uint32_t count) {
    Value *slots = stack_task_room(vm, count + API_SPARE_SLOTS);
    stack_push_task(vm, vm->stack.frame + 1, slots, NULL, count);
    slots[TASK_CATCH] = function; /* It catches nothing, and its upvalues are found from here. */
    for (uint32_t slot = 0; slot < count; slot++) slots[slot] = first[slot];
    ((tea_CFunction)as_native(function)->host_function)(state_of(vm));
    Value result = vm->stack.frame->size ? api_top(state_of(vm))[-1] : NIL;
    stack_pop_task(vm);
    return result;
}

static Value call_function(Vm *vm, Value self, Args args) {
    return call_in_frame(vm, args.at[-2], args.at, args.count);
}

static Value call_method(Vm *vm, Value self, Args args) {
    if (UNLIKELY(self == UNSET)) args.at[-1] = NIL; /* Ghost can call a method unbound. */
    return call_in_frame(vm, args.at[-2], args.at - 1, args.count + 1);
}

static const Method function_row = {"function", 0, ANY_COUNT, call_function};
static const Method method_row = {"method", 0, ANY_COUNT, call_method};

tea_CFunction api_c_function(Value value) {
    if (!has_type(value, TYPE_NATIVE)) return NULL;
    const Native *native = as_native(value);
    bool is_hosts = native->method == &function_row || native->method == &method_row;
    return is_hosts ? (tea_CFunction)native->host_function : NULL;
}

static Native *function_new(Vm *vm, tea_CFunction function, const Value *upvalues, uint32_t count) {
    Native *native = as_native(native_new(vm, &function_row, count));
    native->host_function = (void (*)(void))function;
    memcpy(native->values, upvalues, count * sizeof *upvalues);
    return native;
}

/* The upvalues are the top `nup` values, which stay where they are. */
static Native *closure_from_stack(tea_State *T, tea_CFunction fn, int nup, int nargs, int nopts) {
    API_REQUIRE(T, fn);
    const Value *upvalues = api_operands(T, nup);
    if (nup > MAX_UPVALUES)
        api_misuse(T, "Expected at most %d upvalues, got %d", MAX_UPVALUES, nup);
    if (nargs < 0 && nargs != TEA_VARG) api_bad_count(T, nargs);
    if (nopts < 0 && nopts != TEA_VARG) api_bad_count(T, nopts);
    Native *native = function_new(&T->vm, fn, upvalues, (uint32_t)nup);
    native->fewest = nargs == TEA_VARG ? 0 : (uint32_t)nargs;
    native->most =
        nargs == TEA_VARG || nopts == TEA_VARG ? UINT32_MAX : (uint32_t)nargs + (uint32_t)nopts;
    return native;
}

void tea_push_cclosure(tea_State *T, tea_CFunction fn, int nup, int nargs, int nopts) {
    const Native *native = closure_from_stack(T, fn, nup, nargs, nopts);
    api_drop(T, nup);
    api_push_new(T, object_value(native));
}

void tea_push_cfunction(tea_State *T, tea_CFunction fn, int nargs, int nopts) {
    tea_push_cclosure(T, fn, 0, nargs, nopts);
}

/* The index of the value below `nup` upvalues. */
static int owner_index(tea_State *T, int nup) {
    if (nup < 0) api_bad_count(T, nup);
    if (nup >= tea_get_top(T)) api_misuse(T, "Expected a value below the %d upvalues", nup);
    return tea_get_top(T) - nup - 1;
}

void tea_set_funcs(tea_State *T, const tea_Reg *rows, int nup) {
    API_REQUIRE(T, rows);
    int owner = owner_index(T, nup);
    for (const tea_Reg *row = rows; row->name; row++) {
        api_push(T, row->fn
                        ? object_value(closure_from_stack(T, row->fn, nup, row->nargs, row->nopts))
                        : NIL);
        tea_set_attr(T, owner, row->name);
    }
    api_drop(T, nup);
}

/* Classes */

/* A host counts the receiver among the arguments, and the engine does not. */
static Value with_receiver(Vm *vm, const Native *function) {
    Native *method = function_new(vm, (tea_CFunction)function->host_function, function->values,
                                  function->header.length);
    uint32_t receivers = function->fewest > 0;
    method->method = &method_row;
    method->fewest = function->fewest - receivers;
    method->most = function->most == UINT32_MAX ? UINT32_MAX : function->most - receivers;
    return object_value(method);
}

static bool is_operator_name(const String *name) {
    for (Operator operation = 0; operation <= OPERATOR_BIT_NOT; operation++)
        if (operation != OPERATOR_SAME && string_is(name, operator_symbol(operation))) return true;
    return false;
}

/* An operator gets both operands whichever way it was declared. */
static void add_member(Vm *vm, Class *class, MemberKind kind, String *name, Value member) {
    if (string_is(name, "new")) name = vm->strings.constructor_name; /* Ghost calls it otherwise. */
    if (is_operator_name(name)) kind = MEMBER_STATIC;
    if (kind != MEMBER_STATIC && api_c_function(member))
        member = with_receiver(vm, as_native(member));
    if (kind == MEMBER_STATIC && name == vm->strings.constructor_name) kind = MEMBER_METHOD;
    class_define(vm, class, kind, name, member);
}

void api_add_method(tea_State *T, Class *class, String *name, Value member) {
    bool is_function = is_closure(member) || has_type(member, TYPE_NATIVE);
    bool is_constructor = name == T->vm.strings.constructor_name || string_is(name, "new");
    if (is_constructor && !is_function) api_bad_type(T, -1, "function");
    add_member(&T->vm, class, is_function ? MEMBER_METHOD : MEMBER_STATIC, name, member);
}

static MemberKind member_kind(tea_State *T, const char *type) {
    static const struct {
        const char *name;
        MemberKind kind;
    } types[] = {{"method", MEMBER_METHOD}, {"static", MEMBER_STATIC}, {"getter", MEMBER_GETTER},
                 {"get", MEMBER_GETTER},    {"setter", MEMBER_SETTER}, {"set", MEMBER_SETTER}};
    API_REQUIRE(T, type);
    for (size_t index = 0; index < COUNT_OF(types); index++)
        if (strcmp(types[index].name, type) == 0) return types[index].kind;
    api_misuse(T, "Invalid option '%s'", type);
}

void tea_set_methods(tea_State *T, const tea_Methods *rows, int nup) {
    API_REQUIRE(T, rows);
    int owner = owner_index(T, nup);
    Value class = api_peek(T, owner);
    if (!has_type(class, TYPE_CLASS)) api_bad_type(T, owner, "class");
    for (const tea_Methods *row = rows; row->name; row++) {
        MemberKind kind = member_kind(T, row->type);
        const Native *native = closure_from_stack(T, row->fn, nup, row->nargs, row->nopts);
        add_member(&T->vm, as_class(class), kind, api_name(T, row->name), object_value(native));
    }
    api_drop(T, nup);
    api_checkpoint(T);
}

void tea_new_class(tea_State *T, const char *name) {
    Vm *vm = &T->vm;
    const Class *class = class_new(vm, api_name(T, name));
    map_set(vm, as_map(vm->roots[ROOT_HOST_CLASSES]), string_value(class->name),
            object_value(class));
    api_push_new(T, object_value(class));
}

void tea_create_class(tea_State *T, const char *name, const tea_Methods *rows) {
    tea_new_class(T, name);
    if (rows) tea_set_methods(T, rows, 0);
}
