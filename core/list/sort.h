/* sort.h: stable sorting in place. A sort that raises leaves its list as it was. */
#pragma once
#include "list/radix.h"

/* Fills in the `values` of the columns that sort this list, and gives how many that is: 0 if its
 * items are not all numbers or all strings. Wide numbers take two: their nearest doubles, and what
 * they have over those. */
uint32_t sort_add_columns(Vm *vm, SortKey *columns, List *values);

/* False, with nothing changed, if there are two or more items that are neither all numbers nor all
 * strings. */
bool list_sort(Vm *vm, List *list, bool is_descending);

/* How a comparator says that its first argument goes before its second. */
typedef enum { ANSWER_TRUE, ANSWER_NEGATIVE } Answer;

/* Orders a snapshot, which then replaces the list's items. Gives the list, or PENDING. */
Value list_sort_by(Vm *vm, List *list, Value comparator, Answer answer);

/* Sorts as the comparator would without calling it, if all it does is compare keys. Having found
 * that it can, it first takes `steps` from the budget. */
bool list_sort_by_keys(Vm *vm, List *list, Value comparator, Answer answer, uint64_t steps);

/* Takes any number of steps from the budget. */
void sort_charge(Vm *vm, uint64_t steps);
