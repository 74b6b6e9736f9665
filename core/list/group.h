/* group.h: gathering items by keys that have been worked out already, one for each item.
 *
 * Each map has its keys in the order in which they first appear. A key that the language's maps do
 * not take raises the language's own error. */
#pragma once
#include "vm/vm.h"

/* From each key to a list of its items. */
Map *list_group(Vm *vm, const List *items, const List *keys);
/* From each key to how often it appears. */
Map *list_tally(Vm *vm, const List *keys);
/* From each key to its last item. */
Map *list_index(Vm *vm, const List *items, const List *keys);

/* Two lists in one: the items whose key is true, and the rest. Each key becomes a boolean. */
List *list_partition(Vm *vm, const List *items, List *keys);
