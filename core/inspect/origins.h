/* origins.h: where a list operation acts, and where each item of its outcome came from. This is
 * worked out around the operation, from the effect in its row, so the kernels do none of it. */
#pragma once
#include "vm/vm.h"

/* It lies in the slots of a task, so each number here must pass for a number Value. */
typedef struct Change {
    Value before;      /* The list, or a copy of it, as for a sort. Or what is no list. */
    Value noted;       /* The origins that a walk has reported, or NIL if it makes no list. */
    Value last_answer; /* Whether the callback last gave something true. NIL until it has run. */
    double effect, place, length;
    double start, end, stride; /* `stride` is 0 unless a kernel has reported one. */
    double walked;             /* How many items a walk has got past. */
    double first_change;       /* As far as can be told beforehand. */
} Change;

/* Call before the operation. `args` are those other than its list. */
Change change_expect(Vm *vm, const Method *row, Value subject, Args args);
void change_note_stride(Change *change, int64_t start, int64_t stride);

/* The position that the row's place stands for. Only an index may lie past the end. */
double change_position(Vm *vm, const Method *row, List *list, Args args);

/* Whether the operation itself, rather than a callback, may have changed its list. */
static inline bool change_is_in_place(ListEffect effect, Value subject, Value result) {
    if (effect == EFFECT_SPLICE || effect == EFFECT_STORE) return true;
    return result == subject &&
           (effect == EFFECT_FILL || effect == EFFECT_SORT || effect == EFFECT_REVERSE);
}

/* How many items two lists begin with that have the same bits. */
uint32_t lists_common_start(const List *first, const List *second);

/* Where in `source` each of the first `end` items of `items` is, or NIL. The n-th occurrence of a
 * value in one list is taken to be its n-th in the other. */
List *lists_match(Vm *vm, const List *items, uint32_t end, const List *source);

/* The origin of up to `count` items of `outcome` from `offset`, as a list with NIL for a new item.
 * NIL if the outcome is not made from the list's items. */
Value change_origins(Vm *vm, const Change *change, const List *outcome, uint32_t offset,
                     uint32_t count);
