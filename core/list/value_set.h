/* value_set.h: a set of values that compares them as values_equal does, so lists and maps go by
 * their contents. It is scratch space for one built-in: start one as `ValueSet set = {vm}`. */
#pragma once
#include "vm/vm.h"

typedef struct SetSlot {
    uint32_t hash;
    uint32_t number; /* Of the member, from 1. A free slot has 0. */
} SetSlot;

typedef struct ValueSet {
    Vm *vm;
    List *members; /* In the order in which they were added. NULL until the first is. */
    SetSlot *slots;
    uint32_t mask; /* One less than the number of slots. */
    Buffer queue;  /* Room for hashing the inside of a value. */
} ValueSet;

/* Gives the position in `members` of the value, or of an equal one that was there before. NaN
 * equals nothing, so each is a new member. */
uint32_t value_set_add(ValueSet *set, Value value);

/* A new list of the first item with each key. There is one key for each item. */
List *list_unique(Vm *vm, const List *items, const List *keys);
/* A new list of the items that are among `others`, or of those that are not. */
List *list_sift(Vm *vm, const List *items, const List *others, bool keeps_members);
