/* helpers.c: each is a thin way in to code that the run loop uses too. */
#include "optimize/runtime/helpers.h"

#include "optimize/optimizer.h"
#include "vm/memory/pages.h"
#include "vm/object/snapshot.h"
#include "vm/run/members.h"
#include "vm/run/shortcuts.h"

/* From these lengths on, comparing a string and using it as a key take steps. */
enum { LONG_TO_COMPARE = 64, LONG_KEY = 256 };

Value helper_truth(Vm *vm, Value value, Value unused) {
    return boolean_value(value_is_true(vm, value));
}

Value helper_equal(Vm *vm, Value left, Value right) {
    const Verdict verdict = equal_quickly(vm, left, right);
    return verdict == UNDECIDED ? UNSET : boolean_value(verdict == EQUAL);
}

Value helper_order_text(Vm *vm, Value left, Value right) {
    if (!is_string(left) || !is_string(right) || string_length(as_string(left)) >= LONG_TO_COMPARE)
        return UNSET;
    return number_value(string_compare(as_string(left), as_string(right)));
}

ALWAYS_INLINE bool is_plain_key(Value key) {
    return is_string(key) ? string_length(as_string(key)) < LONG_KEY
                          : as_number(key) == as_number(key);
}

Value helper_contains(Vm *vm, Value item, Value container) {
    if (!is_list(container))
        return is_string(item) && !is_plain_key(item) ? UNSET
                                                      : contains_quickly(vm, item, container);
    const List *list = as_list(container);
    if (list_length(list) > MOST_FREE_ITEMS) return UNSET;
    const Value *each = list->items, *end = each + list_length(list);
    bool is_found = false;
    if (is_number(item)) {
        for (; each < end; each++) is_found |= as_number(*each) == as_number(item);
        return boolean_value(is_found);
    }
    for (; each < end; each++) {
        Verdict verdict = UNDECIDED;
        if (is_string(item) && is_string(*each)) verdict = strings_equal_at_a_glance(*each, item);
        if (verdict == UNDECIDED) verdict = equal_boxed(vm, *each, item);
        if (verdict != UNEQUAL) return verdict == EQUAL ? TRUE_VALUE : UNSET;
    }
    return FALSE_VALUE;
}

Value helper_modulo(Vm *vm, Value left, Value right) {
    return number_value(number_modulo(as_number(left), as_number(right)));
}

Value helper_power(Vm *vm, Value left, Value right) {
    return number_value(number_power(as_number(left), as_number(right)));
}

Value helper_number_method(Vm *vm, Value native, Value number) {
    Value call[] = {native, number};
    return as_native(native)->method->body(vm, number, args_of(call + 2, 0));
}

Value helper_box_whole(Vm *vm, Value whole, Value unused) {
    return heap_try_refill(vm, sizeof(WideNumber) / sizeof(Value)) ? whole_value(vm, (int64_t)whole)
                                                                   : UNSET;
}

const Value no_entry = UNSET;

Value helper_find_entry(Vm *vm, Value map, Value key) {
    if (is_string(key) && !is_plain_key(key)) return 0;
    const Value *place = map_find(vm, as_map(map), key);
    if (place) return (uintptr_t)place;
    const bool is_valid = is_plain_key(key) || vm->language->key_types & TYPE_BIT(type_of(key));
    return is_valid ? (uintptr_t)&no_entry : 0;
}

Value helper_next_entry(Vm *vm, Value subject, Value position) {
    const Map *map = entries_at_hand(subject);
    if (!map) return UNSET;
    uint32_t next = (uint32_t)position;
    Entry entry;
    if (!map_next_inline(map, &next, &entry)) return 0;
    vm->tier.optimizer->entry[0] = entry.key;
    vm->tier.optimizer->entry[1] = entry.value;
    return next;
}

Value helper_cached_field(Vm *vm, Value receiver, Value name) {
    const CachedMember *member = member_find_cached(vm, receiver, as_string(name), ACCESS_READ);
    return member && member->kind == FOUND_FIELD ? *field_at(as_map(receiver), member->offset)
                                                 : UNSET;
}

Value helper_cached_method(Vm *vm, Value receiver, Value name) {
    const CachedMember *member = member_find_cached(vm, receiver, as_string(name), ACCESS_CALL);
    return member && member->kind == FOUND_METHOD && is_closure(member->value) ? member->value
                                                                               : UNSET;
}

Value helper_report_store(Vm *vm, Value object, Value value) {
    heap_stored(vm, as_object(object), value);
    return 0;
}

Value helper_report_item(Vm *vm, Value object, Value address) {
    const Value *place = as_address(address);
    List *list = as_list(object);
    if (list->header.type != TYPE_LIST) heap_stored_at(vm, list, place, *place);
    else list_stored_at(vm, list, (uint32_t)(place - list->items), 1, *place);
    return 0;
}

Value helper_find_cell(Vm *vm, Value size_class, Value unused) {
    return heap_try_refill(vm, (size_t)size_class) ? (uintptr_t)vm->heap.classes[size_class].cursor
                                                   : 0;
}

#ifdef STEEP_TESTING
Value helper_let_guard_hold(Vm *vm, Value unused, Value unused_too) {
    uint32_t *chances = &vm->tier.optimizer->chances;
    *chances = *chances * 1664525 + 1013904223;
    return boolean_value((*chances >> 16) % vm->switches.exits != 0);
}
#endif

Value body_join(Vm *vm, Value self, Args args) {
    return string_value(string_join(vm, arg_string(args, 0), arg_string(args, 1)));
}

Value body_interpolate(Vm *vm, Value self, Args args) {
    return vm_interpolate(vm, args.at, args.count);
}

Value body_append(Vm *vm, Value self, Args args) {
    list_append(vm, arg_list(args, 0), args.at[1]);
    return args.at[2];
}

Value body_operate(Vm *vm, Value self, Args args) {
    return vm_operate(vm, (Operator)args.at[2], args.at[0], args.at[1]);
}

Value body_read_index(Vm *vm, Value self, Args args) {
    return vm_get_index(vm, args.at[0], args.at[1]);
}

Value body_store_entry(Vm *vm, Value self, Args args) {
    if (args.count == 3) return vm_set_index(vm, args.at[0], args.at[1], args.at[2]);
    (args.at[3] == (uintptr_t)&no_entry ? map_add : map_set)(vm, as_map(args.at[0]), args.at[1],
                                                             args.at[2]);
    return args.at[2];
}

Value body_iterable(Vm *vm, Value self, Args args) {
    return vm->language->iterable(vm, args.at[0]);
}

Value body_new_list(Vm *vm, Value self, Args args) {
    return list_value(list_new(vm, (uint64_t)arg_number(args, 0)));
}

Value body_append_items(Vm *vm, Value self, Args args) {
    list_append_items(vm, arg_list(args, 0), args.at + 1, args.count - 1);
    return NIL;
}

Value body_extend(Vm *vm, Value self, Args args) {
    list_extend(vm, arg_list(args, 0), arg_list(args, 1));
    return NIL;
}
