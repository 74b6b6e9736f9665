/* observer.h: all that the engine knows of whoever is watching a run.
 *
 * While `vm->observer` is set, every list operation passes through it, and the engine takes no
 * shortcut that would hide one: no fused handlers, block evaluation or optimised code. While it is
 * NULL, the only cost is a test on paths that already leave the run loop. core/inspect has the
 * observers. */
#pragma once
#include "vm/bytecode/symbols.h"
#include "vm/object/native.h"

struct Observer {
    /* Stands between the run loop and a built-in, or an instruction that works on a list. It must
     * call the body of `row` with the same `self` and `args`, or arrange to, and give its result.
     * For an instruction, `row` lasts only for the call, and `args.at[-2]` is UNSET. */
    Value (*operate)(Vm *vm, const Method *row, Value self, Args args);

    /* What the list kernels tell the operation that they are doing. */
    void (*calls_back)(Vm *vm, const Value *arguments, uint32_t count);
    void (*called_back)(Vm *vm, Value result);
    /* A walk has finished with the item at `position`, and would give `outcome` if it ended now. */
    void (*walked)(Vm *vm, uint32_t position, Value outcome);
    /* Item `i` of the outcome comes from `start + i * stride`. */
    void (*strides)(Vm *vm, int64_t start, int64_t stride);
    void (*broadcasts)(Vm *vm);
    /* The item at `position` goes to a group. Groups count from 0, in the order of the outcome. */
    void (*grouped)(Vm *vm, uint32_t position, uint32_t group);
    /* The outcome is the item at `position`, or that position. */
    void (*chose)(Vm *vm, uint32_t position);

    /* The rest are called only while there is a timeline. */
    void (*compiled)(Vm *vm, const Symbols *symbols);
    /* The slow path of an OP_MARK at which the timeline says to stop. */
    Value (*reaches)(Vm *vm, Word *pc, Value *base);
    /* An error has been raised, and the frames have yet to be unwound. */
    void (*fails)(Vm *vm);
};

/* Calls one of those that kernels use, if there is an observer. */
#define OBSERVE(vm, note, ...) \
    (UNLIKELY((vm)->observer) ? (vm)->observer->note(vm, ##__VA_ARGS__) : (void)0)

/* Starts to observe or, given NULL, stops. */
void vm_set_observer(Vm *vm, const Observer *observer);
