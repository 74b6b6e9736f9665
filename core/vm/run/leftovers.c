/* leftovers.c: clearing registers that will never be read, so that they keep nothing alive.
 *
 * A frame starts with whatever earlier calls left on the stack, and keeps each temporary until its
 * register is used again. Ordinary collections put up with that. One that decides whether memory
 * has run out must not. */
#include "vm/bytecode/registers.h"
#include "vm/run/stack.h"
#include "vm/vm.h"

/* `latest` is the instruction before the frame's `pc`. It may be over, under way or yet to start,
 * so all that it uses is kept, but for what an awaited result will replace. */
static RegisterSet find_unneeded(const Frame *frame, const Word *latest, uint32_t *patience) {
    const Prototype *prototype = frame_prototype(frame);
    const Instruction instruction = instruction_decode(latest);
    const RegisterSet receiver = prototype->is_method;
    const RegisterSet asked = ~(receiver | registers_read(prototype, &instruction));
    RegisterSet needed = registers_written(prototype, &instruction) |
                         registers_needed(prototype, instruction.next, asked, patience);
    if (instruction.target)
        needed |= registers_needed(prototype, instruction.target, asked, patience);
    else if (instruction.result_count == 1 &&
             instruction.results[0] * sizeof(Value) == (size_t)frame->result)
        needed &= ~register_set_of(prototype, instruction.results[0]);
    return asked & ~needed;
}

/* A host may count on a userdata lasting as long as its variable. And whole_run passes wide numbers
 * between instructions without saving its place. */
static bool may_die_early(Value value) {
    return type_of(value) != TYPE_USERDATA && type_of(value) != TYPE_NUMBER;
}

void stack_clear_leftovers(Vm *vm, uint32_t patience) {
    tier_show_frames(vm);
    for (const Frame *frame = vm->stack.frame; frame > vm->stack.frames; frame--) {
        if (!frame_is_script(frame)) continue;
        const Prototype *prototype = frame_prototype(frame);
        /* A frame that the optimiser is dealing with points outside its own code. */
        if ((uintptr_t)frame->pc - (uintptr_t)prototype->code >=
            prototype->code_length * sizeof(Word))
            continue;
        const Word *latest = prototype->code + frame_location(frame)->offset;
        while (latest + opcode_length(latest->plain) < frame->pc)
            latest += opcode_length(latest->plain);
        const RegisterSet unneeded = patience ? find_unneeded(frame, latest, &patience) : 0;

        /* A call has the registers from its callee to its last argument, and no use for later ones.
         */
        const Value *end = frame == vm->stack.frame     ? frame_top(frame)
                           : frame_is_script(frame + 1) ? frame[1].base - 1
                                                        : frame[1].base + TASK_RESULT;
        const bool is_call = opcode_has(latest->plain, CALLS);
        const Value *call = is_call ? frame_register(frame, latest->a) : end;
        for (Value *place = frame->base; place < end; place++) {
            if (!is_object(*place)) continue;
            const RegisterSet own = register_set_of(prototype, (uint32_t)(place - frame->base));
            if (place < call ? unneeded & own && may_die_early(*place)
                             : place >= call + 2 + latest->b)
                *place = NIL;
        }
    }
}
