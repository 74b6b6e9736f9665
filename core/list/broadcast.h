/* broadcast.h: arithmetic on whole lists.
 *
 * Shapes are lined up at the right, and a length of 1 repeats to match the other side. Shapes that
 * do not fit, a ragged list and an item that is not a number all raise ERROR_VALUE. */
#pragma once
#include "list/row.h"
#include "vm/vm.h"

enum { MAX_BROADCAST_OPERANDS = 3 };

typedef struct Broadcast Broadcast;

struct Broadcast {
    /* Works out `count` results from a row of doubles for each operand, and gives how many it has
     * done. It stops short of whole numbers that it might round. It may raise, but must not
     * allocate otherwise. */
    uint32_t (*apply)(Vm *vm, const Broadcast *job, Value *out, const Row *rows, uint32_t count);
    /* Works out one result from a number of either form for each operand: see whole.h. */
    Value (*apply_exactly)(Vm *vm, const Broadcast *job, const Value *numbers);
    const void *context;
    Value operands[MAX_BROADCAST_OPERANDS];
    uint32_t operand_count;
    uint32_t reusable; /* A bit for each operand that nothing else can see. */
    bool gives_booleans;
};

/* One result if every operand is a number, and otherwise nested lists of them. */
Value list_broadcast(Vm *vm, const Broadcast *job);

/* ADD to MODULO. A zero divisor first goes to the language's `operate` hook, which may raise. */
Value list_arithmetic(Vm *vm, Operator operation, Value left, Value right, uint32_t reusable);

/* That, for the `operate` hook itself: it writes over an operand that is a temporary. */
static inline Value list_operate(Vm *vm, Operator operation, Value left, Value right) {
    return list_arithmetic(vm, operation, left, right, vm_temporary_operands(vm));
}

/* A shape is measured along first items. NIL for an empty list. */
static inline Value list_first_item(Value list) {
    return list_length(as_list(list)) ? as_list(list)->items[0] : NIL;
}
/* How many lists lie within each other that way. A cycle raises FAULT_TOO_NESTED. */
uint32_t list_rank(Vm *vm, Value value);
