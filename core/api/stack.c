/* stack.c: indexes, and moving values about on the stack. */
#include "api/api.h"

enum { UPVALUE_INDEXES = 256 };

/* A frame may be so large that its negative indexes run on past those of the upvalues. */
static bool is_upvalue_index(tea_State *T, int index) {
    return index <= TEA_UPVALUES_INDEX &&
           (index > TEA_UPVALUES_INDEX - UPVALUE_INDEXES || index < -tea_get_top(T));
}

static bool is_pseudo_index(tea_State *T, int index) {
    return index == TEA_REGISTRY_INDEX || is_upvalue_index(T, index);
}

static Native *running_function(tea_State *T) {
    Value function = T->vm.stack.frame->base[TASK_CATCH];
    if (!api_c_function(function)) api_misuse(T, "Upvalue index outside a C function");
    return as_native(function);
}

int tea_absindex(tea_State *T, int index) {
    if (index >= 0 || is_pseudo_index(T, index)) return index;
    if (index < -tea_get_top(T)) api_misuse(T, "Stack index %d is below the frame", index);
    return index + tea_get_top(T);
}

/* NULL for none. */
static Value *find_place(tea_State *T, int index) {
    if (index == TEA_REGISTRY_INDEX) return &T->vm.roots[ROOT_HOST];
    if (is_upvalue_index(T, index)) {
        Native *function = running_function(T);
        uint32_t upvalue = (uint32_t)(TEA_UPVALUES_INDEX - index);
        return upvalue < function->header.length ? &function->values[upvalue] : NULL;
    }
    int slot = tea_absindex(T, index);
    return slot < tea_get_top(T) ? &T->vm.stack.frame->base[slot] : NULL;
}

NEVER_INLINE Value api_peek_slowly(tea_State *T, int index) {
    const Value *place = find_place(T, index);
    return place ? *place : UNSET;
}

static Value *writable_place(tea_State *T, int index) {
    uint32_t slot;
    if (api_find_slot(T, index, &slot)) return &T->vm.stack.frame->base[slot];
    if (index == TEA_REGISTRY_INDEX) api_misuse(T, "Cannot replace the registry");
    Value *place = find_place(T, index);
    if (!place) api_bad_type(T, index, "a value");
    if (is_upvalue_index(T, index)) heap_changed(&T->vm, running_function(T));
    return place;
}

static void refuse_pseudo_index(tea_State *T, int index) {
    if (is_pseudo_index(T, index)) api_misuse(T, "Expected a stack index, got a pseudo-index");
}

NEVER_INLINE void api_push_slowly(tea_State *T, Value value) {
    vm_reserve_slots(&T->vm, 1 + API_SPARE_SLOTS);
    T->vm.stack.frame->base[T->vm.stack.frame->size++] = value;
}

int tea_get_top(tea_State *T) { return (int)T->vm.stack.frame->size; }

void tea_set_top(tea_State *T, int index) {
    refuse_pseudo_index(T, index);
    if (index < 0) return tea_pop(T, -1 - index);
    uint32_t size = (uint32_t)index;
    if (size > T->vm.stack.frame->size)
        vm_reserve_slots(&T->vm, size - T->vm.stack.frame->size + API_SPARE_SLOTS);
    Frame *frame = T->vm.stack.frame;
    for (uint32_t slot = frame->size; slot < size; slot++) frame->base[slot] = NIL;
    frame->size = size;
}

void tea_pop(tea_State *T, int n) {
    api_operands(T, n);
    api_drop(T, n);
}

static Value value_or_nil(tea_State *T, int index) {
    Value value = api_peek(T, index);
    return value == UNSET ? NIL : value;
}

NEVER_INLINE static void push_value_slowly(tea_State *T, int index) {
    api_push(T, value_or_nil(T, index));
}

void tea_push_value(tea_State *T, int index) {
    uint32_t slot;
    if (api_find_slot(T, index, &slot)) api_push(T, T->vm.stack.frame->base[slot]);
    else push_value_slowly(T, index);
}

void tea_remove(tea_State *T, int index) {
    refuse_pseudo_index(T, index);
    Value *gap = writable_place(T, index);
    api_drop(T, 1);
    memmove(gap, gap + 1, (size_t)(api_top(T) - gap) * sizeof *gap);
}

void tea_insert(tea_State *T, int index) {
    refuse_pseudo_index(T, index);
    Value *gap = writable_place(T, index);
    const Value *last = api_top(T) - 1;
    Value moved = *last;
    memmove(gap + 1, gap, (size_t)(last - gap) * sizeof *gap);
    *gap = moved;
}

void tea_replace(tea_State *T, int index) {
    Value value = *api_operands(T, 1);
    *writable_place(T, index) = value;
    api_drop(T, 1);
}

void tea_copy(tea_State *T, int from, int to) {
    Value value = value_or_nil(T, from);
    *writable_place(T, to) = value;
}

void tea_swap(tea_State *T, int a, int b) {
    Value *first = writable_place(T, a);
    Value *second = writable_place(T, b);
    Value held = *first;
    *first = *second;
    *second = held;
}

bool tea_test_stack(tea_State *T, int n) { return n <= TEA_MAX_CSTACK - tea_get_top(T); }

void tea_check_stack(tea_State *T, int n, const char *msg) {
    if (!tea_test_stack(T, n)) tea_error(T, "Stack overflow, %s", msg);
}
