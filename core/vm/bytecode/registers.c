/* registers.c: sets of registers, and a search of the paths that lead on from an instruction. */
#include "vm/bytecode/registers.h"

enum { MOST_PATHS = 256 };

RegisterSet register_set_of(const Prototype *prototype, uint32_t number) {
    const uint32_t index = number ? number - prototype->promotion_count : 0;
    return register_is_promoted(prototype, number) || index >= TRACKED_REGISTERS
               ? 0
               : (RegisterSet)1 << index;
}

RegisterSet registers_read(const Prototype *prototype, const Instruction *instruction) {
    RegisterSet read = 0;
    for (uint32_t index = 0; index < instruction->input_count; index++)
        read |= register_set_of(prototype, instruction->inputs[index].source);
    for (uint32_t index = 0; index < instruction->listed_count; index++)
        read |= register_set_of(prototype, instruction_listed(instruction, index));
    if (instruction->action != ACTION_CLOSURE) return read;
    const Prototype *inner = instruction->subject.prototype;
    for (uint32_t index = 0; index < inner->capture_count; index++)
        if (inner->captures[index] != instruction->results[0])
            read |= register_set_of(prototype, inner->captures[index]);
    return read;
}

RegisterSet registers_written(const Prototype *prototype, const Instruction *instruction) {
    RegisterSet written = 0;
    for (uint32_t index = 0; index < instruction->result_count; index++)
        written |= register_set_of(prototype, instruction->results[index]);
    return written;
}

/* A path starts at the target of a jump, with the registers that nothing had used on the way. */
typedef struct Path {
    const Word *start;
    RegisterSet doubted;
} Path;

RegisterSet registers_needed(const Prototype *prototype, const Word *pc, RegisterSet asked,
                             uint32_t *patience) {
    Path paths[MOST_PATHS];
    paths[0] = (Path){pc, asked};
    RegisterSet needed = 0;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        RegisterSet doubted = paths[next].doubted;
        for (pc = paths[next].start; doubted && *patience && count < MOST_PATHS; --*patience) {
            const Instruction instruction = instruction_decode(pc);
            needed |= doubted & registers_read(prototype, &instruction);
            doubted &= ~(needed | registers_written(prototype, &instruction));
            Path branch = {instruction.target, instruction.target ? doubted : 0};
            for (uint32_t index = 0; branch.doubted && index < count; index++)
                if (paths[index].start == branch.start) branch.doubted &= ~paths[index].doubted;
            if (branch.doubted) paths[count++] = branch;
            if (instruction.traits & ENDS_PATH) doubted = 0;
            pc = instruction.next;
        }
        needed |= doubted;
    }
    return needed;
}
