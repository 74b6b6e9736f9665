/* origins.h: for tracing, where a list operation acts and where each item of its outcome came
 * from. This is worked out around the operation, so that the kernels do none of it. */
#pragma once
#include "vm/vm.h"

typedef enum {
    EFFECT_OTHER,
    EFFECT_SPLICE, /* Adds or takes out items at `start`. */
    EFFECT_STORE,  /* Replaces the item at `start`. */
    EFFECT_KEEP,   /* Every item keeps its position. */
    EFFECT_FLATTEN,
    EFFECT_BROADCAST,
    EFFECT_FILL,    /* From here on, it may change any position in place. */
    EFFECT_SHUFFLE, /* Orders or drops items, and keeps equal ones in order. */
    EFFECT_STRIDE,  /* Item `i` comes from `start + i * step`. */
} Effect;

/* Also the first slots of the tracer's task, so each number here must pass for a number Value. */
typedef struct Change {
    Value before; /* The list or, for a sort, a copy. Or what is no list. */
    Value noted;  /* The origins that a walk reported, or NIL. */
    double effect, length;
    double start, end, step;
    double first_change; /* As far as can be told beforehand. */
} Change;

/* Call before the operation. */
Change change_expect(Vm *vm, const char *operation, Value self, Args args);

/* The origin of up to `count` items of `outcome` from `offset`, as a list with NIL for a new item.
 * NIL if the outcome is not made from the list's items. */
Value change_origins(Vm *vm, const Change *change, const List *outcome, uint32_t offset,
                     uint32_t count);
