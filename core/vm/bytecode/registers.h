/* registers.h: which registers an instruction uses, and which the code after it may yet read.
 *
 * A set of registers has a bit for the receiver, and one for each of the next few that are not
 * promoted variables. Any other register must be taken to be in use. */
#pragma once
#include "vm/bytecode/decoder.h"
#include "vm/bytecode/feedback.h"
#include "vm/object/function.h"

typedef uint64_t RegisterSet;

static inline bool register_is_promoted(const Prototype *prototype, uint32_t number) {
    return number - 1 < prototype->promotion_count;
}

/* The set of that one register, which is empty if it is not tracked. */
RegisterSet register_set_of(const Prototype *prototype, uint32_t number);
RegisterSet registers_read(const Prototype *prototype, const Instruction *instruction);
RegisterSet registers_written(const Prototype *prototype, const Instruction *instruction);

/* Those of `asked` that some path from `pc` may read before it writes them. This needs no memory,
 * so it serves a full heap. It looks at `*patience` instructions at most, counts them off, and
 * includes each register that is still in doubt. */
RegisterSet registers_needed(const Prototype *prototype, const Word *pc, RegisterSet asked,
                             uint32_t *patience);
