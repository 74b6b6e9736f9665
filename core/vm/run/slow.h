/* slow.h: the uncommon cases of each instruction.
 *
 * The run loop has saved the address of the next instruction in the frame, and has set the frame's
 * result to operand a, or to operand c for a call. A slow path gives the result. It gives PENDING
 * instead if that will come from frames that it has pushed, or if there is none. To jump, it
 * changes the frame's `pc`. */
#pragma once
#include "vm/object/function.h"

typedef Value (*SlowPath)(Vm *vm, Word *pc, Value *base);

Value slow_operate(Vm *vm, Word *pc, Value *base);
Value slow_compare(Vm *vm, Word *pc, Value *base);
Value slow_get_index(Vm *vm, Word *pc, Value *base);
Value slow_set_index(Vm *vm, Word *pc, Value *base);
Value slow_interpolate(Vm *vm, Word *pc, Value *base);

Value slow_observed(Vm *vm, Word *pc, Value *base);
/* Shows the observer `list[index]`, for a primitive that stands for that. */
Value slow_observed_read(Vm *vm, Value list, Value index);
/* For the instructions that are too rare to have a fast path, and the last few of the others. */
Value slow_execute(Vm *vm, Word *pc, Value *base);

/* A for-in loop's three registers: what it walks, how far it has got, and where a list's walk must
 * stop. Positions are plain integers, which the collector takes for tiny numbers. */
enum { LOOP_SUBJECT, LOOP_POSITION, LOOP_LIMIT };

/* FOR_START, for anything but a list. */
void loop_start(Vm *vm, Value *state);
/* The slow path of each ACTION_FOR_NEXT, once it has taken its step. */
Value loop_advance(Vm *vm, Word *pc, Value *base);

/* The slow path that does the whole of an instruction, whatever its operands, but for its step. */
SlowPath slow_path_of(const Word *pc);

/* The tasks that wait for an operator method's answer and for an iterator's item, and then make the
 * frame below jump. The one slot of each is the address of its instruction. */
Value slow_branch_stage(Vm *vm, Value *slots, Value outcome);
Value loop_called_stage(Vm *vm, Value *slots, Value item);
