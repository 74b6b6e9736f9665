/* tier.c: deciding what to translate, and passing between translated code and the run loop. */
#include "vm/run/tier.h"

#include "vm/bytecode/handlers.h"
#include "vm/run/interpret.h"
#include "vm/run/stack.h"
#include "vm/vm.h"

#if HAS_TIER

/* A sample stands for thousands of steps, and a call or a departure for a few. */
enum { SAMPLE_HEAT = 100, DEPARTURE_HEAT = 16, CALL_HEAT = 4, TRANSLATION_HEAT = 200 };
enum { MAX_TRANSLATIONS = 20, MAX_NESTED_CALLS = 200 };

static const Word entry_code = {.handler = HANDLER_TRANSLATED, .plain = OP_HALT};

static void set_entries(const Prototype *prototype, uint32_t start, uint32_t end, bool are_open) {
    for (Word *pc = prototype->code + start; pc < prototype->code + end;
         pc += opcode_length(pc->plain))
        if (takes_step(pc->plain)) set_handler(pc, are_open ? HANDLER_TRANSLATED : pc->plain);
}

void tier_discard(Vm *vm, Prototype *prototype) {
    if (!prototype->translated) return;
    vm->translator->release(vm, prototype->translated);
    prototype->translated = NULL;
    prototype->start = prototype->code;
    set_entries(prototype, 0, prototype->code_length, false);
}

/* The outermost loop around `at` that is short enough. Empty if there is none. */
static Span find_loop(const Prototype *prototype, uint32_t at) {
    Span found = {0, 0};
    for (uint32_t offset = 0; offset < prototype->code_length;) {
        const Word *pc = prototype->code + offset;
        offset += opcode_length(pc->plain);
        if (!has_target(pc->plain) || pc[1].target > pc) continue;
        const uint32_t top = (uint32_t)(pc[1].target - prototype->code);
        if (top <= at && at < offset && offset - top <= MAX_TRANSLATED_WORDS)
            found = (Span){top, offset};
    }
    return found;
}

/* Each translation of a function takes twice the heat of the one before. Top-level code runs once,
 * so there only the current loop is worth it, and each new loop is a fresh start. */
static void add_heat(Vm *vm, Prototype *prototype, uint32_t heat, const Word *pc) {
    const uint32_t at = (uint32_t)(pc - prototype->code);
    const bool is_whole =
        !prototype->is_top_level && prototype->code_length <= MAX_TRANSLATED_WORDS;
    if (!is_whole && prototype->translated && at >= prototype->translated_end)
        prototype->translations = 0;
    prototype->heat += heat;
    if (prototype->heat < (uint32_t)TRANSLATION_HEAT << prototype->translations) return;
    prototype->heat = 0;
    if (!vm->translator || vm->observer || !OPTIMIZING(vm)) return;
    const Span part = is_whole ? (Span){0, prototype->code_length} : find_loop(prototype, at);
    if (prototype->translations < MAX_TRANSLATIONS) prototype->translations++;
    if (!part.end) return;
    prototype->translated_end = part.end;
    tier_discard(vm, prototype);
    prototype->translated = vm->translator->translate(vm, prototype, part.start, part.end);
    if (!prototype->translated) return;
    set_entries(prototype, part.start, part.end, true);
    if (is_whole) prototype->start = (Word *)&entry_code;
}

void tier_sample(Vm *vm) {
    vm->wants_sample = false;
    const Frame *frame = vm_script_frame(vm);
    if (!frame) return;
    Prototype *prototype = frame_prototype(frame);
    if (prototype->start == &entry_code || handler_of(frame->pc) == HANDLER_TRANSLATED) return;
    /* A sample within a translated loop says nothing new. */
    if (prototype->translated && frame->pc < prototype->code + prototype->translated_end) return;
    add_heat(vm, prototype, SAMPLE_HEAT, frame->pc);
}

ALWAYS_INLINE void deliver(const Vm *vm, Value result) {
    *frame_register(vm->stack.frame, vm->stack.frame->result) = result;
}

void tier_enter(Vm *vm, const Word *pc) {
    const Prototype *prototype = frame_prototype(vm->stack.frame);
    const uint32_t entry = pc == &entry_code ? 0 : (uint32_t)(pc - prototype->code) + 1;
    const Value result = prototype->translated(vm->stack.frame->base, MAX_NESTED_CALLS, entry);
    if (result == PENDING) return;
    vm->stack.frame--;
    deliver(vm, result);
    /* A task that has called translated code is likely to call it again. */
    if (vm->stack.frame->pc == &resume_code) tier_finish(vm, vm->stack.frame - 1, MAX_NESTED_CALLS);
}

uint64_t tier_finish(Vm *vm, const Frame *own, uint32_t depth) {
    for (;;) {
        if (UNLIKELY(vm->wants_checkpoint || vm->wants_sample)) {
            if (!vm->wants_sample && !(vm->budget.wants_pause && vm->budget.may_pause))
                vm_checkpoint(vm);
            if (vm->wants_sample || (vm->budget.wants_pause && vm->budget.may_pause)) break;
        }
        Frame *frame = vm->stack.frame;
        if (frame == own) return (uintptr_t)frame->pc;
        if (frame->pc == &resume_code) {
            const Value result = frame->step(vm, frame->base, frame->base[TASK_RESULT]);
            if (result == PENDING) continue;
            task_end(vm);
            deliver(vm, result);
            continue;
        }
        Prototype *callee = frame_prototype(frame);
        if (UNLIKELY(frame->pc != &entry_code || !callee->translated || depth == 0)) {
            if (!callee->translated) add_heat(vm, callee, CALL_HEAT, frame->pc);
            return 0;
        }
        const Value result = callee->translated(frame->base, depth - 1, 0);
        if (result == PENDING) return 0;
        vm->stack.frame--;
        deliver(vm, result);
    }
    vm->wants_checkpoint = true;
    return 0;
}

uint64_t tier_step(Vm *vm, Word *pc, uint32_t depth) {
    const Frame *own = vm->stack.frame;
    vm->stack.frame->pc = pc;
    interpret(vm, true);
    return tier_finish(vm, own, depth);
}

Value tier_leave(Vm *vm, Word *pc, Prototype *translated) {
    vm->stack.frame->pc = pc;
    const bool is_own = frame_prototype(vm->stack.frame) == translated;
    if (is_own && pc >= translated->code + translated->translated_end) return PENDING;
    if (vm->budget.left > 0) {
        /* An instruction with a cache is marked by its slow path, unless that is its first use. */
        if (!strchr(opcode_format(pc->plain), 'C')) note_slow(pc);
        if (translated->translated)
            add_heat(vm, translated, DEPARTURE_HEAT,
                     translated->code + translated->translated_end - 1);
    }
    interpret(vm, true);
    return PENDING;
}

#endif
