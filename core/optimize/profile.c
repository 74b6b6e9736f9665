/* profile.c: making a function's Profile, which includes finding its loops, and keeping it clean.
 */
#include "optimize/profile.h"

#include "vm/bytecode/decoder.h"
#include "vm/memory/pages.h"
#include "vm/vm.h"

enum { LONGEST_PROFILED_CODE = 1 << 20 };

/* Each loop has one instruction that takes a step, and after it the jumps back to its start. */
static uint32_t count_loops(const Prototype *prototype) {
    uint32_t count = 0;
    for (const Word *pc = prototype->code; pc < prototype->code + prototype->code_length;
         pc += opcode_length(pc->plain))
        count += opcode_has(pc->plain, TAKES_STEP);
    return count;
}

/* `step` is the loop's instruction that takes one. The loop's head is there if the code before the
 * loop jumps there, and is otherwise its start. */
static void note_backward_jump(Profile *profile, const Instruction *jump, const Word *step) {
    const Word *code = profile->prototype->code;
    const uint32_t start = (uint32_t)(jump->target - code);
    const Word *before = jump->target - 2;
    const bool is_entered_at_step = start >= 2 && profile->feedback[start - 2].is_instruction &&
                                    opcode_has(before->plain, ENDS_PATH) &&
                                    instruction_decode(before).target == step;
    const uint32_t head = is_entered_at_step ? (uint32_t)(step - code) : start;
    Entrance **loop = &profile->feedback[head].loop;
    if (!*loop) *loop = &profile->entrances[1 + profile->loop_count++];
    **loop = (Entrance){profile, profile->entrances, head, start, (uint32_t)(jump->next - code)};
}

/* A call's inputs are noted as its callee or receiver, and its first two arguments. */
static void choose_sources(Feedback *feedback, const Instruction *instruction) {
    const bool is_call = instruction->traits & CALLS || instruction->action == ACTION_PRIMITIVE;
    for (uint32_t index = 0; index < COUNT_OF(feedback->sources); index++) {
        uint32_t source =
            index < instruction->input_count ? instruction->inputs[index].source : NO_REGISTER;
        if (is_call && index)
            source = index <= instruction->listed_count ? instruction_listed(instruction, index - 1)
                                                        : NO_REGISTER;
        if (instruction->action == ACTION_FOR_NEXT && !index) source = instruction->listed_start;
        feedback->sources[index] = (uint16_t)source;
    }
}

/* Loops are found in the order that they end, so the one around each comes later. */
static void nest_loops(Profile *profile) {
    Entrance *outer = profile->entrances;
    for (Entrance *loop = profile->entrances + profile->loop_count; loop > profile->entrances;
         outer = loop--) {
        while (outer->outer && (outer->start > loop->start || outer->end < loop->end))
            outer = outer->outer;
        loop->outer = outer;
    }
}

static void read_code(Profile *profile) {
    const Prototype *prototype = profile->prototype;
    const Word *step = NULL;
    for (const Word *pc = prototype->code; pc < prototype->code + prototype->code_length;) {
        const Instruction instruction = instruction_decode(pc);
        Feedback *feedback = &profile->feedback[pc - prototype->code];
        feedback->is_instruction = true;
        choose_sources(feedback, &instruction);
        if (instruction.traits & TAKES_STEP) step = pc;
        if (instruction.target && instruction.target <= pc)
            note_backward_jump(profile, &instruction, step);
        pc = instruction.next;
    }
    nest_loops(profile);
}

static bool make_stand_in(Vm *vm, Prototype *prototype) {
    if (prototype->stand_in) return true;
    if (!heap_try_refill(vm, sizeof(Closure) / sizeof(Value))) return false;
    prototype->stand_in = heap_allocate(vm, TYPE_CLOSURE, sizeof(Closure));
    prototype->stand_in->prototype = prototype;
    heap_changed(vm, prototype);
    return true;
}

Profile *profile_start(Vm *vm, Prototype *prototype) {
    if (prototype->code_length > LONGEST_PROFILED_CODE || !make_stand_in(vm, prototype))
        return NULL;
    const size_t feedback_size = sizeof(Profile) + (prototype->code_length + 1) * sizeof(Feedback);
    const size_t entrances_size = (1 + count_loops(prototype)) * sizeof(Entrance);
    const size_t size =
        feedback_size + entrances_size + prototype->promotion_count * sizeof(uint32_t);
    char *memory = tier_has_memory(vm, size) ? heap_try_resize(vm, NULL, 0, size) : NULL;
    if (!memory) return NULL;
    Profile *profile = memset(memory, 0, size);
    Optimizer *optimizer = vm->tier.optimizer;
    *profile = (Profile){prototype,
                         optimizer->profiles,
                         size,
                         0,
                         (Entrance *)(memory + feedback_size),
                         (uint32_t *)(memory + feedback_size + entrances_size)};
    profile->entrances[0] = (Entrance){profile, .end = prototype->code_length};
    profile->walk = (Entrance){profile, profile->entrances};
    read_code(profile);
    optimizer->profiles = prototype->profile = profile;
    tier_watch(prototype, 0, prototype->code_length);
    return profile;
}

static bool names_gone_object(const Vm *vm, const Target *target,
                              bool (*is_gone)(const Vm *, const Object *, const void *),
                              const void *context) {
    const bool is_object_key = target->key && target->key % 2 == 0;
    return (is_object_key && is_gone(vm, (Object *)(uintptr_t)target->key, context)) ||
           (is_object(target->member) && is_gone(vm, as_object(target->member), context)) ||
           (target->callee && is_gone(vm, target->callee, context));
}

void profile_drop_targets(Vm *vm, Profile *profile,
                          bool (*is_gone)(const Vm *, const Object *, const void *),
                          const void *context) {
    for (uint32_t offset = 0; offset < profile->prototype->code_length; offset++) {
        for (Target **link = &profile->feedback[offset].targets; *link;) {
            Target *target = *link;
            if (is_gone && !names_gone_object(vm, target, is_gone, context)) {
                link = &target->next;
                continue;
            }
            *link = target->next;
            heap_try_resize(vm, target, sizeof *target, 0);
            /* As if it had never run, so that it is recorded again before it is next built. */
            if (!profile->feedback[offset].targets) profile->feedback[offset].count = 0;
        }
    }
}

void profile_free(Vm *vm, Profile *profile) {
    profile_drop_targets(vm, profile, NULL, NULL);
    profile->prototype->profile = NULL;
    heap_try_resize(vm, profile, profile->size, 0);
}
