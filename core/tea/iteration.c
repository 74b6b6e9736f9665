/* iteration.c: what for-in, `...` and `iter()` make of each type. */
#include "tea/hooks.h"

static bool is_collection(Value value) {
    return is_list(value) || is_map(value) || is_string(value) || type_of(value) == TYPE_RANGE;
}

/* Anything else that cannot be called fails when the loop tries to. */
Value tea_check_iterator(Vm *vm, Value *slots, Value iterator) {
    if (is_collection(iterator)) tea_type_complaint(vm, iterator, "is not callable");
    return iterator;
}

Value tea_iterable(Vm *vm, Value subject) {
    Value method = class_find_c(vm, class_of(vm, subject), MEMBER_METHOD, "iter");
    if (method == UNSET) tea_type_complaint(vm, subject, "is not iterable");
    task_begin(vm, tea_check_iterator, 0);
    return vm_tail_call(vm, method, subject, NULL, 0);
}

/* Past 2^53 even whole steps round, so the computed length is only a bound. It also ends a range
 * whose step is too small to move its start. */
static void spread_range(Vm *vm, List *list, const Range *range) {
    double length = tea_range_length(range);
    if (length >= MAX_LENGTH) vm_fail(vm, FAULT_TOO_LONG, NIL, NIL, 0);
    uint32_t most = (uint32_t)length + 1;
    vm_charge(vm, most / 4);
    list_reserve(vm, list, most);
    Value *items = list->items + list_length(list);
    uint32_t count = 0;
    for (double number = range->start; count < most && range_reaches(range, number);
         number += range->step)
        items[count++] = number_value(number);
    list->header.length += count;
}

static void spread_string(Vm *vm, List *list, const String *string) {
    vm_charge(vm, string_length(string));
    list_reserve(vm, list, string_length(string));
    for (uint32_t index = 0; index < string_length(string); index++)
        list_append(vm, list, string_value(string_of_byte(vm, (uint8_t)string->bytes[index])));
}

void tea_spread(Vm *vm, List *list, Value items, bool as_arguments) {
    if (!as_arguments && is_string(items)) spread_string(vm, list, as_string(items));
    else if (!as_arguments && type_of(items) == TYPE_RANGE) spread_range(vm, list, as_range(items));
    else tea_type_complaint(vm, items, "is not iterable");
}

/* An iterator closes over its subject and a number: a position, or a range's next value. */
enum { ITERATOR_SUBJECT, ITERATOR_STATE, ITERATOR_VALUE_COUNT };

static Value iterator_next(Vm *vm, Value self, Args args) {
    Value subject = args_native(args)->values[ITERATOR_SUBJECT];
    Value *state = &args_native(args)->values[ITERATOR_STATE];
    Value current = *state;
    if (type_of(subject) == TYPE_RANGE) {
        if (!range_reaches(as_range(subject), as_number(current))) return NIL;
        *state = number_value(as_number(current) + as_range(subject)->step);
        return current;
    }
    uint32_t position = (uint32_t)as_number(current);
    Value item;
    if (is_string(subject)) {
        if (position == string_length(as_string(subject))) return NIL;
        item = string_value(string_of_byte(vm, (uint8_t)as_string(subject)->bytes[position++]));
    } else {
        Entry entry;
        if (!map_next(as_map(subject), &position, &entry)) return NIL;
        item = list_value(list_from(vm, (Value[]){entry.key, entry.value}, 2));
    }
    *state = number_value(position);
    return item;
}

Value tea_iterator_new(Vm *vm, Value self, Args args) {
    static const Method row = {"iterator", 0, 0, iterator_next, .intrinsic = INTRINSIC_NEXT};
    double start = 0;
    if (type_of(self) == TYPE_RANGE) {
        start = as_range(self)->start;
        self = tea_range_copy(vm, self, args);
    }
    Value iterator = native_new(vm, &row, ITERATOR_VALUE_COUNT);
    as_native(iterator)->values[ITERATOR_SUBJECT] = self;
    as_native(iterator)->values[ITERATOR_STATE] = number_value(start);
    return iterator;
}
