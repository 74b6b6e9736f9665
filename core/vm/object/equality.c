/* equality.c: comparing nested values with a work list. */
#include "vm/object/equality.h"
#include "vm/language.h"
#include "vm/object/list.h"
#include "vm/object/objects.h"
#include "vm/run/budget.h"

bool values_identical(Value left, Value right) {
    if (is_number(left)) return as_number(left) == as_number(right);
    if (left == right) return true;
    if (is_string(left)) return is_string(right) && string_equal(as_string(left), as_string(right));
    if (is_wide(left)) return is_wide(right) && as_wide(left) == as_wide(right);
    return type_of(left) == TYPE_POINTER && type_of(right) == TYPE_POINTER &&
           as_pointer(left)->address == as_pointer(right)->address;
}

bool values_differ_at_once(Value left, Value right) {
    if (tag_of(left) != tag_of(right)) return true;
    const bool are_records = is_map(left) && as_map(left)->shape == as_map(right)->shape &&
                             !as_map(left)->shape->is_table;
    if (left == right || (!are_records && !is_list(left))) return false;
    const uint32_t length = as_object(left)->length;
    if (length != as_object(right)->length) return true;
    const Value *lefts = are_records ? as_map(left)->slots : as_list(left)->items;
    const Value *rights = are_records ? as_map(right)->slots : as_list(right)->items;
    for (uint32_t at = 0; at < length && at < ITEMS_SEEN_AT_ONCE && is_number(rights[at]); at++)
        if (as_number(lefts[at]) != as_number(rights[at])) return true;
    return false;
}

/* Everything but what is inside two lists or two maps. */
static bool equal_outside(Vm *vm, Value left, Value right) {
    if (!is_object(left) || !is_object(right) || left == right)
        return values_identical(left, right);
    const Type type = type_of(left);
    if (type != type_of(right) || as_object(left)->length != as_object(right)->length) return false;
    if (type == TYPE_LIST || type == TYPE_MAP) return true;
    if (type == TYPE_RANGE) {
        const Range *one = as_range(left);
        const Range *other = as_range(right);
        return one->start == other->start && one->end == other->end && one->step == other->step &&
               one->is_inclusive == other->is_inclusive;
    }
    if (type == TYPE_DATE || type == TYPE_DURATION)
        return memcmp(as_datum(left)->parts, as_datum(right)->parts,
                      as_object(left)->length * sizeof(int64_t)) == 0;
    if (type == TYPE_STRING) vm_charge_bytes(vm, as_object(left)->length);
    return values_identical(left, right);
}

typedef struct Comparison {
    Value left, right;
    uint32_t position;
} Comparison;

/* Takes the next two values to compare. False when there are none. */
static bool next_pair(Vm *vm, Comparison *open, Value *left, Value *right) {
    if (is_map(open->left)) {
        Entry entry;
        if (!map_next(as_map(open->left), &open->position, &entry)) return false;
        *left = entry.value;
        *right = map_get(vm, as_map(open->right), entry.key);
        return true;
    }
    const uint32_t length = list_length(as_list(open->left));
    const Value *lefts = as_list(open->left)->items;
    const Value *rights = as_list(open->right)->items;
    uint32_t position = open->position;
    while (position < length && as_number(lefts[position]) == as_number(rights[position]))
        position++;
    vm_charge(vm, (position - open->position) / 4);
    if (position == length) return false;
    *left = lefts[position];
    *right = rights[position];
    open->position = position + 1;
    return true;
}

bool values_equal(Vm *vm, Value left, Value right) {
    Comparison shallow[16];
    Comparison *open = shallow;
    size_t capacity = COUNT_OF(shallow);
    size_t depth = 0;
    bool equal;
    while ((equal = equal_outside(vm, left, right))) {
        if (left != right && (is_list(left) || is_map(left))) {
            if (depth == MAX_DATA_DEPTH) vm_fail(vm, FAULT_TOO_NESTED, NIL, NIL, 0);
            if (depth == capacity) {
                capacity *= 4;
                open = open == shallow
                           ? memcpy(blob_new(vm, capacity * sizeof *open), shallow, sizeof shallow)
                           : blob_resize(vm, open, capacity * sizeof *open);
            }
            open[depth++] = (Comparison){left, right, 0};
        }
        while (depth && !next_pair(vm, &open[depth - 1], &left, &right)) depth--;
        if (!depth) break;
        vm_charge(vm, 1);
    }
    if (open != shallow) blob_free(vm, open);
    return equal;
}
