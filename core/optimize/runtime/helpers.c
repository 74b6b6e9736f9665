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
    return is_string(item) && !is_plain_key(item) ? UNSET : contains_quickly(vm, item, container);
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

ALWAYS_INLINE Value look_up(Vm *vm, Value map, Value key, Value absent) {
    if (!is_map(map) || (is_string(key) && !is_plain_key(key))) return UNSET;
    const Value *place = map_find(vm, as_map(map), key);
    return place ? *place : is_plain_key(key) ? absent : UNSET;
}

Value helper_entry(Vm *vm, Value map, Value key) { return look_up(vm, map, key, UNSET); }
Value helper_entry_or_nil(Vm *vm, Value map, Value key) { return look_up(vm, map, key, NIL); }

Value helper_has_key(Vm *vm, Value map, Value key) {
    return is_plain_key(key) ? boolean_value(map_find(vm, as_map(map), key) != NULL) : UNSET;
}

Value helper_replace_entry(Vm *vm, Value map, Value key) {
    Map *target = as_map(map);
    if (!target->shape->is_table || target->table->version || !is_plain_key(key)) return UNSET;
    Value *place = table_find(vm, target->table, key);
    if (!place) return UNSET;
    *place = vm->tier.optimizer->entry[1];
    heap_stored_at(vm, target, place, *place);
    return NIL;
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

Value helper_report_item(Vm *vm, Value list, Value address) {
    const Value *place = as_address(address);
    list_stored_at(vm, as_list(list), (uint32_t)(place - as_list(list)->items), 1, *place);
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
    const Value key = args.at[1];
    if (!is_map(args.at[0]) || (!is_string(key) && as_number(key) != as_number(key)))
        return vm_set_index(vm, args.at[0], key, args.at[2]);
    map_set(vm, as_map(args.at[0]), key, args.at[2]);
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
