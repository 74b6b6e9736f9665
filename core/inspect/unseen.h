/* unseen.h: doing an observer's own work without the script noticing. */
#pragma once
#include "vm/vm.h"

/* Runs `body` with no observer, and at no cost in steps. Passes on any error. */
void work_unseen(Vm *vm, void (*body)(Vm *vm, void *context), void *context);

/* What observers report is ordinary maps and lists, which a host reads as it reads any value. */

/* Sets a field of `map`, unless `value` is NIL. */
void report_field(Vm *vm, Value map, const char *key, Value value);
void report_number(Vm *vm, Value map, const char *key, double number);
void report_word(Vm *vm, Value map, const char *key, const char *word);
/* Sets a field to a new, empty list, and gives that. */
List *report_list(Vm *vm, Value map, const char *key);
/* Adds a new, empty map to `list`, and gives that. */
Value report_item(Vm *vm, List *list);
