/* walk.h: the list methods that call a function on each item.
 *
 * Positions rise from 0 and each item is read when it is reached. A walk stops at the length that
 * the list began with or has now, whichever is less. */
#pragma once
#include "vm/vm.h"

typedef enum {
    WALK_EACH, /* Gives the list. */
    WALK_MAP,
    WALK_FLAT_MAP,
    WALK_REDUCE, /* The callback gets the total before its other arguments. */
    WALK_SCAN,   /* The same, but gives a list of each total. */
    WALK_FILTER, /* From here on, the callback is a test. */
    WALK_FIND,
    WALK_FIND_INDEX,
    WALK_SOME,
    WALK_EVERY,         /* From here on, it ends at an item that fails. */
    WALK_COUNT_PASSING, /* Gives how many came before that one. */
} WalkKind;

/* A task's slots. The counts are plain integers, which the collector takes for numbers. */
typedef struct Walk {
    Value list, callback;
    Value outcome;     /* What the walk would give if it ended now. */
    Value item, index; /* With `outcome`, the arguments of the call in progress. A scan has
                        * its total and its item here. */
    uint64_t position, end;
    uint64_t next_attempt; /* The position at which to try walk_in_blocks again. */
    uint64_t kind, argument_count;
} Walk;

/* May give PENDING. `seed` is for WALK_REDUCE and WALK_SCAN. In a reduction it may be UNSET:
 * the first item then takes its place, so there must be one. */
Value list_walk(Vm *vm, WalkKind kind, Value list, Value callback, bool passes_index, Value seed);

/* Its two halves. The first goes as far as it can without running any script code, and the second
 * may give PENDING. */
Walk walk_begin(Vm *vm, WalkKind kind, Value list, Value callback, bool passes_index, Value seed);
Value walk_finish(Vm *vm, const Walk *start);

/* Ends a walk that looks for one item, because this one settles it. */
void walk_settle(Walk *walk, uint32_t position, Value item);

/* Takes the walk as far as it can go without calling the callback, if that has a formula. */
void walk_in_blocks(Vm *vm, Walk *walk);

/* The task of a walk. With UNSET for its result it goes on from `position`. */
Value walk_stage(Vm *vm, Value *slots, Value result);

/* For optimised code to call. The first takes a list and a WalkKind, and gives the outcome before
 * the first item. The second takes the outcome of a WALK_FLAT_MAP and a result to add to it. */
Value body_first_outcome(Vm *vm, Value self, Args args);
Value body_keep_items(Vm *vm, Value self, Args args);

/* For a Backend: see graphs/inlining.c. */
struct Builder;
struct Call;
bool walk_expand(struct Builder *builder, struct Call *call, Object *guess);
void walk_resume(struct Builder *builder, Prototype *callback);
