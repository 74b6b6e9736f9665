/* liveness.c: which registers may yet be read at each instruction, and which top-level variables
 * may yet be assigned. Each is worked out for a whole function, once, when it is first needed. */
#include "optimize/profile.h"
#include "vm/bytecode/registers.h"
#include "vm/run/stack.h"

static uint64_t live_before(const Profile *profile, const Instruction *instruction) {
    const Prototype *prototype = profile->prototype;
    uint64_t live = instruction->traits & ENDS_PATH
                        ? 0
                        : profile->feedback[instruction->next - prototype->code].live;
    if (instruction->target) live |= profile->feedback[instruction->target - prototype->code].live;
    return (live & ~registers_written(prototype, instruction)) |
           registers_read(prototype, instruction);
}

/* An assignment in a loop may happen until the outermost loop around it ends. */
static void find_last_writes(Profile *profile) {
    const Prototype *prototype = profile->prototype;
    const Entrance *loop = profile->entrances + 1;
    const Entrance *end = loop + profile->loop_count;
    for (const Word *pc = prototype->code; pc < prototype->code + prototype->code_length;) {
        const Instruction instruction = instruction_decode(pc);
        const uint32_t after = (uint32_t)(instruction.next - prototype->code);
        while (loop < end && (loop->end < after || loop->outer->outer)) loop++;
        for (uint32_t index = 0; index < instruction.result_count; index++)
            if (register_is_promoted(prototype, instruction.results[index]))
                profile->last_writes[instruction.results[index] - 1] =
                    loop < end && loop->start < after ? loop->end : after;
        pc = instruction.next;
    }
}

/* Each sweep carries what it finds round one more level of loops. */
static void analyze(Profile *profile) {
    const Prototype *prototype = profile->prototype;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t offset = prototype->code_length; offset--;) {
            Feedback *feedback = &profile->feedback[offset];
            if (!feedback->is_instruction) continue;
            const Instruction instruction = instruction_decode(prototype->code + offset);
            const uint64_t live = live_before(profile, &instruction);
            has_changed |= live != feedback->live && profile->loop_count;
            feedback->live = live;
        }
    }
    find_last_writes(profile);
    profile->has_liveness = true;
}

uint64_t profile_live_registers(Profile *profile, const Word *pc) {
    if (!profile->has_liveness) analyze(profile);
    return profile->feedback[pc - profile->prototype->code].live;
}

/* Top-level code assigns a promoted variable as a register, which nothing notices. So such a one
 * has settled only once that code is past its last assignment. */
bool global_has_settled(Vm *vm, const Global *global) {
    if (global->varies) return false;
    if (global->location == &global->value) return true;
    const Frame *frame = vm->stack.frame;
    while (frame > vm->stack.frames && frame->base > global->location) frame--;
    const size_t number = (size_t)(global->location - frame->base);
    if (!frame_is_script(frame) || number - 1 >= frame_prototype(frame)->promotion_count)
        return false;
    for (uint32_t index = 0; index < vm->stack.open_global_count; index++)
        if (vm->stack.open_globals[index].global == global &&
            vm->stack.open_globals[index].previous)
            return false;
    Prototype *owner = frame_prototype(frame);
    Profile *profile = owner->profile ? owner->profile : profile_start(vm, owner);
    if (!profile) return false;
    if (!profile->has_liveness) analyze(profile);
    return (uint32_t)(frame_pc(frame) - owner->code) > profile->last_writes[number - 1];
}
