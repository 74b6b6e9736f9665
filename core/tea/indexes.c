/* indexes.c: `x[i]`, `x[a:b]` and `x[i] = v`. */
#include "library/bytes.h"
#include "list/reshape.h"
#include "tea/hints.h"
#include "tea/hooks.h"

enum { LARGEST_RECORD = 16 };

/* The items that a range picks from a list or string. */
typedef struct Slice {
    int64_t start, step;
    uint32_t count;
} Slice;

static int64_t clamp(int64_t number, int64_t low, int64_t high) {
    if (number < low) return low;
    return number > high ? high : number;
}

ALWAYS_INLINE Slice slice_of(const Range *range, int64_t length) {
    int64_t start = number_to_index(range->start);
    int64_t end = number_to_index(range->end);
    int64_t step = number_to_index(range->step);
    int64_t direction = step > 0 ? 1 : -1;
    if (start < 0) start += length;
    if (end < 0) end += length;
    if (range->is_inclusive) end += direction;

    int64_t low = step > 0 ? 0 : -1;
    start = clamp(start, low, low + length);
    end = step < 0 && isinf(range->end) ? -1 : clamp(end, low, low + length);
    int64_t distance = (end - start) * direction;
    if (step == 0 || distance <= 0) return (Slice){0, 1, 0};
    if (step == 1) return (Slice){start, 1, (uint32_t)distance}; /* Dividing is slow. */
    return (Slice){start, step, (uint32_t)((distance - 1) / (step * direction) + 1)};
}

static String *slice_string(Vm *vm, String *string, Slice slice) {
    uint32_t start = (uint32_t)slice.start;
    if (slice.step == 1) return string_slice(vm, string, start, start + slice.count);
    vm_charge(vm, slice.count / 8);
    String *picked = string_allocate(vm, slice.count);
    for (uint32_t index = 0; index < slice.count; index++)
        picked->bytes[index] = string->bytes[slice.start + index * slice.step];
    return picked;
}

static Value slice_sequence(Vm *vm, Value sequence, Slice slice) {
    if (is_string(sequence)) return string_value(slice_string(vm, as_string(sequence), slice));
    return list_value(list_take(vm, as_list(sequence), slice.start, slice.step, slice.count));
}

Value tea_slice(Vm *vm, Value sequence, double start, double end) {
    const Range range = {.start = start, .end = end, .step = 1};
    return slice_sequence(vm, sequence, slice_of(&range, as_object(sequence)->length));
}

double tea_position(Vm *vm, const char *noun, double index, double length) {
    double position = trunc(index);
    if (position < 0) position += length;
    if (position >= 0 && position < length) return position;
    vm_raise(vm, ERROR_INDEX, "%s index out of bounds", noun);
}

static double position_of(Vm *vm, const char *noun, Value index, double length) {
    if (!is_number(index)) vm_raise(vm, ERROR_TYPE, "%s index must be a number", noun);
    return tea_position(vm, noun, as_number(index), length);
}

static uint32_t list_position(Vm *vm, const List *list, Value index) {
    return (uint32_t)position_of(vm, "List", index, list_length(list));
}

static Value index_string(Vm *vm, const String *string, Value index) {
    if (!is_number(index))
        vm_raise(vm, ERROR_TYPE, "String index must be a number, got '%s'", tea_type_name(index));
    uint32_t position = (uint32_t)position_of(vm, "String", index, string_length(string));
    return string_value(string_of_byte(vm, (uint8_t)string->bytes[position]));
}

static Value index_range(Vm *vm, const Range *range, Value index) {
    double position = position_of(vm, "Range", index, tea_range_length(range));
    return number_value(tea_range_value(range, position));
}

/* In a small map the key may be misspelled. In a large one, it is data that is not there. */
void tea_fail_missing_key(Vm *vm, const Map *map, Value key) {
    Suggestion suggestion = {.wanted = is_string(key) ? as_string(key) : NULL};
    if (suggestion.wanted && map_count(map) <= LARGEST_RECORD) suggest_keys(&suggestion, map);
    vm_raise_hinted(vm, ERROR_INDEX, tea_hint_for_spelling(vm, &suggestion),
                    "Key does not exist within map");
}

/* Runs `operator []` or `operator []=`. */
static Value call_index_operator(Vm *vm, Value receiver, const Value *arguments, bool is_write) {
    Value method =
        tea_special_method(vm, receiver, is_write ? SPECIAL_WRITE_INDEX : SPECIAL_READ_INDEX);
    if (method != UNSET) return vm_tail_call(vm, method, receiver, arguments, is_write ? 2 : 1);
    const char *complaint = is_write ? "does not support item assignment" : "is not subscriptable";
    if (type_of(receiver) != TYPE_INSTANCE) tea_type_complaint(vm, receiver, complaint);
    vm_raise(vm, ERROR_TYPE, "'%p' %s%s", class_of(vm, receiver)->name, is_write ? "" : "instance ",
             complaint);
}

Value tea_read_index(Vm *vm, Value receiver, Value index) {
    if (type_of(index) == TYPE_RANGE && (is_list(receiver) || is_string(receiver)))
        return slice_sequence(vm, receiver, slice_of(as_range(index), as_object(receiver)->length));
    switch (type_of(receiver)) {
    case TYPE_LIST: return as_list(receiver)->items[list_position(vm, as_list(receiver), index)];
    case TYPE_STRING: return index_string(vm, as_string(receiver), index);
    case TYPE_RANGE: return index_range(vm, as_range(receiver), index);
    case TYPE_MAP: {
        Value value = map_get(vm, as_map(receiver), index);
        if (value == UNSET) tea_fail_missing_key(vm, as_map(receiver), index);
        return value;
    }
    default: return call_index_operator(vm, receiver, &index, false);
    }
}

Value tea_write_index(Vm *vm, Value receiver, Value index, Value value) {
    if (is_list(receiver)) {
        list_set(vm, as_list(receiver), list_position(vm, as_list(receiver), index), value);
    } else if (is_map(receiver)) {
        if (index == NIL) vm_raise(vm, ERROR_INDEX, "Map index is nil");
        if (is_number(index) && isnan(as_number(index)))
            vm_raise(vm, ERROR_INDEX, "Map index is nan");
        map_set(vm, as_map(receiver), index, value);
    } else {
        return call_index_operator(vm, receiver, (Value[]){index, value}, true);
    }
    return value;
}
