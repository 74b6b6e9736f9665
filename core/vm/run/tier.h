/* tier.h: handing hot code to a host that can translate it, as the wasm module can.
 *
 * Translated code is a cache of the bytecode's meaning and holds no state of its own: it keeps
 * every register and frame up to date in memory, so it can *leave* at any instruction by returning
 * PENDING, and the run loop goes on from the frames. It leaves when a guess about a type fails,
 * whenever the budget is refilled or the stack moves, and when its calls are nested as deep as it
 * may take them, so scripts still cannot exhaust the C stack. For what it has no fast form for, it
 * calls the slow path, or has the run loop do that one instruction.
 *
 * The run loop marks each instruction that has taken a slow path. Code that keeps leaving is
 * translated again, and then allows for those. */
#pragma once
#include "vm/bytecode/opcodes.h"
#include "vm/object/function.h"

struct Translator {
    /* Translates the words from `start` up to `end`: the whole function or one loop. NULL if it
     * cannot. It must not raise. */
    TranslatedCode (*translate)(Vm *vm, Prototype *prototype, uint32_t start, uint32_t end);
    void (*release)(Vm *vm, TranslatedCode code);
};

/* No more than this is translated at once. */
enum { MAX_TRANSLATED_WORDS = 4000 };

/* Each entry from a host would bring its own allowance of nested calls. */
enum { MAX_TRANSLATED_HOST_DEPTH = 4 };

/* Translated code can be entered at the instructions that take a step. */
ALWAYS_INLINE bool takes_step(Opcode opcode) { return opcode_has(opcode, TAKES_STEP); }

ALWAYS_INLINE bool has_target(Opcode opcode) { return opcode_format(opcode)[3] == 'J'; }

/* Has translated code leave, and the run loop return for a sample. */
ALWAYS_INLINE void tier_interrupt(Vm *vm) {
    if (HAS_TIER) vm->wants_sample = vm->wants_checkpoint = true;
}

/* Notes where the run is as its budget is refilled, and translates what is often found there. */
void tier_sample(Vm *vm);
/* Goes back to the bytecode. */
void tier_discard(Vm *vm, Prototype *prototype);

/* Runs the current frame's translated code from `pc`, and leaves the frames ready to go on. */
void tier_enter(Vm *vm, const Word *pc);

/* Translated code calls these. The first runs any frames above `own`, after a call into C. The
 * second has the run loop do one instruction before that. Both give the address of the next
 * instruction, or 0 to leave. */
uint64_t tier_finish(Vm *vm, const Frame *own, uint32_t depth);
uint64_t tier_step(Vm *vm, Word *pc, uint32_t depth);
Value tier_leave(Vm *vm, Word *pc, Prototype *translated);
