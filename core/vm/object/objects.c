/* objects.c: making the small heap types. */
#include "vm/object/objects.h"
#include "vm/object/class.h"

Value range_new(Vm *vm, double start, double end, double step, bool is_inclusive) {
    Range *range = heap_allocate(vm, TYPE_RANGE, sizeof(Range));
    *range = (Range){range->header, start, end, step, is_inclusive};
    return object_value(range);
}

Value pointer_new(Vm *vm, void *address) {
    Pointer *pointer = heap_allocate(vm, TYPE_POINTER, sizeof(Pointer));
    pointer->address = address;
    return object_value(pointer);
}

Datum *datum_new(Vm *vm, Type type, uint32_t compared_parts) {
    Datum *datum = heap_allocate_zeroed(vm, type, sizeof(Datum));
    datum->header.length = compared_parts;
    datum->reference = NIL;
    return datum;
}

Userdata *userdata_new(Vm *vm, Class *class, size_t size, uint32_t value_count) {
    const size_t alignment = _Alignof(max_align_t);
    const size_t fixed = sizeof(Userdata) + value_count * sizeof(Value);
    /* A size that would wrap around is refused like any other that is too large. */
    Userdata *userdata = heap_allocate(
        vm, TYPE_USERDATA, fixed + alignment + (size < SIZE_MAX / 2 ? size : SIZE_MAX / 2));
    char *data = (char *)userdata + fixed;
    *userdata = (Userdata){.fields = {userdata->fields.header, class->root_shape},
                           .data = data + (alignment - (uintptr_t)data % alignment) % alignment,
                           .size = size,
                           .next = vm->heap.weak.userdata,
                           .value_count = value_count};
    for (uint32_t index = 0; index < value_count; index++) userdata->values[index] = NIL;
    vm->heap.weak.userdata = userdata;
    heap_remember(vm, userdata);
    return userdata;
}
