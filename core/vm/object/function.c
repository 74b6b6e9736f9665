/* function.c: closures, bound methods, and the places that instructions came from. */
#include "vm/object/function.h"
#include "vm/object/string.h"

Closure *closure_new(Vm *vm, Prototype *prototype) {
    Closure *closure =
        heap_allocate(vm, TYPE_CLOSURE, sizeof(Closure) + prototype->capture_count * sizeof(Value));
    closure->header.length = prototype->capture_count;
    closure->prototype = prototype;
    return closure;
}

Value bound_new(Vm *vm, Value method, Value receiver) {
    Bound *bound = heap_allocate(vm, TYPE_BOUND, sizeof(Bound));
    bound->method = method;
    bound->receiver = receiver;
    return object_value(bound);
}

String *prototype_title(Vm *vm, const Prototype *prototype) {
    if (prototype->name) return prototype->name;
    return string_from_c(vm, prototype->is_top_level ? "<script>" : "<anonymous>");
}

const Location *prototype_location(const Prototype *prototype, uint32_t offset) {
    ASSERT(prototype->location_count > 0);
    const Location *first = prototype->locations;
    for (uint32_t count = prototype->location_count; count > 1; count -= count / 2)
        if (first[count / 2].offset <= offset) first += count / 2;
    return first;
}

void prototype_fill_omitted(const Prototype *prototype, Value *arguments, uint32_t count) {
    ASSERT(count < prototype->parameter_count);
    for (; count < prototype->parameter_count; count++)
        arguments[count] = prototype_omitted(prototype, count);
}
