/* unseen.c: building reports without the run noticing. */
#include "inspect/unseen.h"

void work_unseen(Vm *vm, void (*body)(Vm *vm, void *context), void *context) {
    const int32_t left = vm->budget.left;
    const int32_t granted = vm->budget.granted;
    const double steps_used = vm->budget.steps_used;
    const Observer *observer = vm->observer;
    vm->budget.left = vm->budget.granted = INT32_MAX;
    vm->budget.steps_used = -INFINITY;
    vm->observer = NULL;
    const bool has_worked = vm_protect(vm, body, context);
    vm->budget.left = left;
    vm->budget.granted = granted;
    vm->budget.steps_used = steps_used;
    vm->observer = observer;
    if (!has_worked) vm_rethrow(vm);
}

void report_field(Vm *vm, Value map, const char *key, Value value) {
    if (value != NIL) map_set_field_c(vm, as_map(map), key, value);
}

void report_number(Vm *vm, Value map, const char *key, double number) {
    report_field(vm, map, key, number_value(number));
}

void report_word(Vm *vm, Value map, const char *key, const char *word) {
    report_field(vm, map, key, string_value(string_intern_c(vm, word)));
}

List *report_list(Vm *vm, Value map, const char *key) {
    List *list = list_new(vm, 0);
    report_field(vm, map, key, list_value(list));
    return list;
}

Value report_item(Vm *vm, List *list) {
    const Value item = map_value(map_new(vm));
    list_append(vm, list, item);
    return item;
}
