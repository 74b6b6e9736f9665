/* api.h: what the files of the C API share.
 *
 * The API's stack is the engine's own: a frame of it is a task with no stage, whose slots are the
 * values. So the collector sees them, an error unwinds them, and nothing is kept twice.
 *
 * A host may allocate without ever running a script, so each function that makes an object ends
 * with a checkpoint, once that object is on the stack. That may move the stack. */
#pragma once
#pragma GCC visibility push(default)
#include "steep.h"
#include "tealib.h"
#pragma GCC visibility pop

#include "api/os_host.h"
#include "vm/run/stack.h"

enum { RECENT_NAME_COUNT = 61 };

struct tea_State {
    Vm vm;
    CommandLine command_line; /* The host context. */
    tea_CFunction panic;
    List *recent_names; /* See api_name. */
    bool has_limits;
    bool has_failed; /* The latest protected call or loader left `vm.error`. */
};

ALWAYS_INLINE tea_State *state_of(Vm *vm) { return (tea_State *)vm; }

/* Errors */

#define api_misuse(T, ...) vm_raise(&(T)->vm, ERROR_THROWN, __VA_ARGS__)
#define API_REQUIRE(T, pointer) \
    ((pointer) ? (void)0 : api_misuse(T, "Expected '" #pointer "', got NULL"))

RAISES void api_bad_count(tea_State *T, int count);
RAISES void api_bad_type(tea_State *T, int index, const char *wanted);
RAISES void api_bad_argument_type(tea_State *T, int index, const char *wanted);

/* Pushes the value of `vm.error` and gives its status. */
int api_push_error(tea_State *T);
/* Ends the process if that is what `vm.error` asks for, and the script may. */
void api_obey_exit(tea_State *T);

/* The stack */

ALWAYS_INLINE Value *api_top(tea_State *T) {
    return T->vm.stack.frame->base + T->vm.stack.frame->size;
}

/* Whether `index` is an everyday one that names a value, which is then `base[*slot]`. */
ALWAYS_INLINE bool api_find_slot(tea_State *T, int index, uint32_t *slot) {
    uint32_t size = T->vm.stack.frame->size;
    *slot = (uint32_t)index;
    if (index >= 0) return LIKELY(*slot < size);
    *slot += size;
    return LIKELY(index > TEA_REGISTRY_INDEX) && LIKELY((int32_t)*slot >= 0);
}

Value api_peek_slowly(tea_State *T, int index);

/* The value at any index, or UNSET for none. */
ALWAYS_INLINE Value api_peek(tea_State *T, int index) {
    uint32_t slot;
    return api_find_slot(T, index, &slot) ? T->vm.stack.frame->base[slot]
                                          : api_peek_slowly(T, index);
}

/* As api_peek, where none is misuse. */
ALWAYS_INLINE Value api_value(tea_State *T, int index) {
    Value value = api_peek(T, index);
    if (value == UNSET) api_bad_type(T, index, "a value");
    return value;
}

ALWAYS_INLINE bool has_type(Value value, Type type) {
    return is_object(value) && as_object(value)->type == type;
}

/* The top `count` values, which must exist. They stay on the stack. */
ALWAYS_INLINE Value *api_operands(tea_State *T, int count) {
    if ((uint32_t)count > T->vm.stack.frame->size) api_bad_count(T, count);
    return api_top(T) - count;
}

/* Takes off values that are known to exist. */
ALWAYS_INLINE void api_drop(tea_State *T, int count) { T->vm.stack.frame->size -= (uint32_t)count; }

/* Pushes leave this much room, so that a lack of memory can always be reported. */
enum { API_SPARE_SLOTS = 4 };

void api_push_slowly(tea_State *T, Value value);

ALWAYS_INLINE void api_push(tea_State *T, Value value) {
    Frame *frame = T->vm.stack.frame;
    uint32_t size = frame->size;
    Value *top = frame->base + size;
    if (UNLIKELY(top + API_SPARE_SLOTS >= T->vm.stack.value_limit))
        return api_push_slowly(T, value);
    frame->size = size + 1;
    *top = value;
}

ALWAYS_INLINE void api_checkpoint(tea_State *T) {
    heap_begin_operation(&T->vm);
    if (UNLIKELY(T->vm.wants_checkpoint)) vm_checkpoint(&T->vm);
}

ALWAYS_INLINE void api_push_new(tea_State *T, Value value) {
    api_push(T, value);
    api_checkpoint(T);
}

/* Ends a lookup, which may have made a name: pushes `value` unless it is UNSET, and says which. */
ALWAYS_INLINE bool api_push_found(tea_State *T, Value value) {
    if (value != UNSET) api_push(T, value);
    api_checkpoint(T);
    return value != UNSET;
}

/* Pushes a string and gives its bytes. */
const char *api_push_string(tea_State *T, String *string);

/* Running */

/* Comes before all that may run a script. From outside any call, it restarts the limits. */
ALWAYS_INLINE void api_enter(tea_State *T) {
    if (T->vm.stack.catcher) return;
    if (UNLIKELY(T->has_limits)) vm_begin_run(&T->vm);
    else if (UNLIKELY(atomic_load_explicit(&T->vm.budget.cancelled, memory_order_relaxed)))
        atomic_store_explicit(&T->vm.budget.cancelled, false, memory_order_relaxed);
}

/* vm_run for an operation that may give PENDING. */
static inline Value api_run(tea_State *T, Value (*start)(Vm *vm, void *context), void *context) {
    api_enter(T);
    return vm_run(&T->vm, start, context, false);
}

String *api_name_slowly(tea_State *T, const char *name);

/* The interned string for a name that the host must supply. Most are literals, so it first tries
 * the string that was last made from that address. */
ALWAYS_INLINE String *api_name(tea_State *T, const char *name) {
    String *recent =
        as_string(T->recent_names->items[(uint32_t)(uintptr_t)name % RECENT_NAME_COUNT]);
    return LIKELY(name && strcmp(name, recent->bytes) == 0) ? recent : api_name_slowly(T, name);
}

/* The module registered under `name`, which is made if there is none. */
Module *api_registered_module(tea_State *T, String *name);

/* `format` filled in, as tea_push_vfstring does it. */
String *api_format(tea_State *T, const char *format, va_list arguments);

/* The function that a host pushed as `value`, or NULL. */
tea_CFunction api_c_function(Value value);

/* Adds `member` to a class as tea_set_attr does. */
void api_add_method(tea_State *T, Class *class, String *name, Value member);

/* The `farewell` of a state: runs a userdata's `gc` method. */
bool api_farewell(Vm *vm, Userdata *userdata);
