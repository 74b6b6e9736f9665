/* userdata.c: blocks of host bytes, and what happens when they die. */
#include "api/api.h"
#include "tea/language.h"

enum { MAX_USER_VALUES = 65535 };

static Class *plain_class(Vm *vm) {
    return vm->language == &tea_language ? tea_object_class(vm) : class_of_type(vm, TYPE_USERDATA);
}

/* The methods of the other built-in classes trust what their receivers hold. */
static bool is_for_hosts(Vm *vm, const Class *class) {
    return !class->is_builtin || class == plain_class(vm);
}

static Class *find_class(tea_State *T, const char *name) {
    Vm *vm = &T->vm;
    Value key = string_value(api_name(T, name));
    Value class = map_get(vm, as_map(vm->roots[ROOT_HOST]), key);
    if (class == UNSET) class = map_get(vm, as_map(vm->roots[ROOT_HOST_CLASSES]), key);
    return has_type(class, TYPE_CLASS) ? as_class(class) : NULL;
}

static void *push_userdata(tea_State *T, Class *class, size_t size, int value_count) {
    if (value_count < 0 || value_count > MAX_USER_VALUES)
        api_misuse(T, "Expected 0 to %d user values, got %d", MAX_USER_VALUES, value_count);
    const Userdata *userdata = userdata_new(&T->vm, class, size, (uint32_t)value_count);
    T->vm.farewell = api_farewell;
    api_push_new(T, object_value(userdata));
    return userdata->data;
}

void *tea_new_userdatav(tea_State *T, size_t size, int nuvs) {
    return push_userdata(T, plain_class(&T->vm), size, nuvs);
}

void *tea_new_udatav(tea_State *T, size_t size, int nuvs, const char *name) {
    Class *class = find_class(T, name);
    if (!class) api_misuse(T, "There is no class '%s'", name);
    if (!is_for_hosts(&T->vm, class)) api_misuse(T, "Class '%s' is built in", name);
    return push_userdata(T, class, size, nuvs);
}

void *tea_new_userdata(tea_State *T, size_t size) { return tea_new_userdatav(T, size, 0); }

void *tea_new_udata(tea_State *T, size_t size, const char *name) {
    return tea_new_udatav(T, size, 0, name);
}

void *tea_test_udata(tea_State *T, int index, const char *name) {
    const Class *class = find_class(T, name);
    Value value = api_peek(T, index);
    if (!has_type(value, TYPE_USERDATA) || as_map(value)->shape->owner != class) return NULL;
    return as_userdata(value)->data;
}

void *tea_check_udata(tea_State *T, int index, const char *name) {
    void *block = tea_test_udata(T, index, name);
    if (!block) api_bad_argument_type(T, index, name);
    return block;
}

static Userdata *userdata_at(tea_State *T, int index) {
    Value value = api_peek(T, index);
    if (!has_type(value, TYPE_USERDATA) || !is_for_hosts(&T->vm, as_map(value)->shape->owner))
        api_bad_type(T, index, "a host's userdata");
    return as_userdata(value);
}

bool tea_get_udvalue(tea_State *T, int ud, int n) {
    const Userdata *userdata = userdata_at(T, ud);
    return (uint32_t)n < userdata->value_count && api_push_found(T, userdata->values[n]);
}

void tea_set_udvalue(tea_State *T, int ud, int n) {
    Userdata *userdata = userdata_at(T, ud);
    if ((uint32_t)n >= userdata->value_count) api_misuse(T, "There is no user value %d", n);
    userdata->values[n] = *api_operands(T, 1);
    heap_stored(&T->vm, userdata, userdata->values[n]);
    api_drop(T, 1);
}

static void finalize(Vm *vm, Userdata *userdata) {
    ((tea_Finalizer)userdata->host_function)(userdata->data);
}

void tea_set_finalizer(tea_State *T, tea_Finalizer f) {
    Userdata *userdata = userdata_at(T, -1);
    userdata->host_function = (void (*)(void))f;
    userdata->finalize = f ? finalize : NULL;
}

typedef struct Farewell {
    Userdata *userdata;
    Value method;
} Farewell;

static void say_farewell(Vm *vm, void *context) {
    Farewell *farewell = context;
    Class *class = farewell->userdata->fields.shape->owner;
    if (!is_for_hosts(vm, class)) return;
    farewell->method = class_find_c(vm, class, MEMBER_METHOD, "gc");
    if (farewell->method != UNSET)
        vm_call(vm, farewell->method, object_value(farewell->userdata), NULL, 0);
}

bool api_farewell(Vm *vm, Userdata *userdata) {
    Farewell farewell = {userdata, UNSET};
    api_enter(state_of(vm));
    vm_protect(vm, say_farewell, &farewell); /* There is nobody to tell of an error. */
    return farewell.method != UNSET;
}
