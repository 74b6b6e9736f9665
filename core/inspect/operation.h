/* operation.h: following one list operation from its start to its end, to describe it.
 *
 * It runs inside a task of its own, whose slots gather what the kernels say along the way. So the
 * tasks on the stack are the operations in progress. A trace follows every operation in this way,
 * and a recording only the one that it has been asked about. */
#pragma once
#include "inspect/origins.h"
#include "inspect/preview.h"
#include "vm/observer.h"

/* A task's slots. */
typedef struct Operation {
    Change change;
    Value event;            /* The description so far: a map. */
    Value subject, operand; /* The list, or UNSET for none, and the first argument after it. */
    Value calls, open_call; /* Each NIL until there is one. */
    Value groups;           /* Of the items in the reporter's window, or NIL. */
    Value chosen;           /* A position, or NIL. */
    Value kept;             /* The reporter's own. */
    double offset;          /* Of the window on `subject`. */
    double call_count;
} Operation;

/* The start of the blob that an observer keeps in ROOT_OBSERVER. */
typedef struct Reporter {
    /* These two add to the event, unseen. `result` is UNSET if the operation failed. */
    void (*begin)(Vm *vm, Operation *operation);
    void (*end)(Vm *vm, Operation *operation, Value result);
    void (*ended)(Vm *vm); /* Runs after `end`, with the operation's task still on the stack. */
    Window window;         /* For each preview. */
    uint32_t most_origins; /* How many to keep of those that a walk reports. */
} Reporter;

static inline void *reporter_of(const Vm *vm) {
    const Value root = vm->roots[ROOT_OBSERVER];
    return root == NIL ? NULL : as_blob(root);
}

/* Whether what reaches `operate` is a list operation at all. */
static inline bool is_list_operation(const Method *row, Value self, Args args) {
    if (args.at[-2] == UNSET) return true;
    if (is_list(self)) return row->effect || !method_is_attribute(row);
    return row->effect == EFFECT_CREATE || (row->effect && args.count && is_list(args.at[0]));
}

/* The list that such an operation works on, or UNSET, or the left operand of an operator. Leaves in
 * `args` the other arguments. */
Value operation_subject(const Method *row, Value self, Args *args);

/* Does the work of `operate`. `number` counts operations as they start. */
Value operation_follow(Vm *vm, const Method *row, Value self, Args args, uint32_t number);

/* The innermost that is being followed in the frames from `frame` down, or NULL. */
Operation *operation_from(const Vm *vm, const Frame *frame);

/* Adds to the event what every finished or failed operation has. Its previews must be there. */
void operation_conclude(Vm *vm, const Operation *operation, Value result);

/* The entries of an Observer that hear from the kernels. */
void operation_calls_back(Vm *vm, const Value *arguments, uint32_t count);
void operation_called_back(Vm *vm, Value result);
void operation_walked(Vm *vm, uint32_t position, Value outcome);
void operation_strides(Vm *vm, int64_t start, int64_t stride);
void operation_broadcasts(Vm *vm);
void operation_grouped(Vm *vm, uint32_t position, uint32_t group);
void operation_chose(Vm *vm, uint32_t position);
#define OPERATION_NOTES                                                               \
    operation_calls_back, operation_called_back, operation_walked, operation_strides, \
        operation_broadcasts, operation_grouped, operation_chose
