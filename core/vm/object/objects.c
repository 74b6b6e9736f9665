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

Value date_from_milliseconds(Vm *vm, int64_t milliseconds) {
    const int64_t fraction = (milliseconds % 1000 + 1000) % 1000;
    Datum *date = datum_new(vm, TYPE_DATE, DATE_COMPARED_PARTS);
    date->parts[DATE_INSTANT] = milliseconds / 1000 - (milliseconds % 1000 < 0);
    date->parts[DATE_NANOSECONDS] = fraction * NANOSECONDS_PER_MILLISECOND;
    return object_value(date);
}

double date_milliseconds(Value date) {
    const int64_t *parts = as_datum(date)->parts;
    const int64_t fraction = parts[DATE_NANOSECONDS] / NANOSECONDS_PER_MILLISECOND;
    return (double)parts[DATE_INSTANT] * 1000 + (double)fraction;
}

int dates_compare(Value left, Value right) {
    const int64_t *one = as_datum(left)->parts, *other = as_datum(right)->parts;
    const int part = one[DATE_INSTANT] != other[DATE_INSTANT] ? DATE_INSTANT : DATE_NANOSECONDS;
    return (one[part] > other[part]) - (one[part] < other[part]);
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
