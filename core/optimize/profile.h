/* profile.h: gathering a function's feedback, and what can be worked out from its bytecode alone.
 */
#pragma once
#include "optimize/optimizer.h"
#include "vm/object/module.h"

/* profile.c. Gives the prototype a Profile, and has the run loop watch all its instructions. NULL
 * if it is too long, or there is no memory for it. */
Profile *profile_start(Vm *vm, Prototype *prototype);
void profile_free(Vm *vm, Profile *profile);
/* Drops the targets for which `is_gone` holds of an object that they name. */
void profile_drop_targets(Vm *vm, Profile *profile,
                          bool (*is_gone)(const Vm *, const Object *, const void *),
                          const void *context);

/* runtime/recorder.c. The first looks up any member that the instruction is about to, so it may
 * raise the same error, or collect. The others note what they find, and do neither. */
void record_prepare(Vm *vm, const Feedback *feedback, const Word *pc, const Value *base);
void record_instruction(Vm *vm, Feedback *feedback, const Word *pc, const Value *base);
void record_registers(Entrance *loop, const Value *base);

/* liveness.c. Bits are numbered as a frame's registers are, leaving out promoted variables. */
uint64_t profile_live_registers(Profile *profile, const Word *pc);
/* Whether nothing is likely to assign the global again, and anything that does will be noticed. */
bool global_has_settled(Vm *vm, const Global *global);
