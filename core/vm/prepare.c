/* prepare.c: choosing each instruction's handler, and emptying its caches. */
#include "vm/handlers.h"
#include "vm/members.h"
#include "vm/tier.h"
#include "vm/vm.h"

typedef struct Fusion {
    uint8_t opcodes[3], count;
} Fusion;

#define AS_TRIPLE(first, second, third) {{OP_##first, OP_##second, OP_##third}, 3},
#define AS_PAIR(first, second) {{OP_##first, OP_##second}, 2},

/* In the order of their handlers, longest first. */
static const Fusion fusions[] = {FUSED_TRIPLES(AS_TRIPLE) FUSED_PAIRS(AS_PAIR){{0}, 0}};
enum { FUSION_COUNT = COUNT_OF(fusions) - 1 };

static bool is_traced(Opcode opcode) {
    return opcode == OP_GET_INDEX || opcode == OP_GET_ITEM || opcode == OP_SET_INDEX ||
           opcode == OP_NEW_LIST || opcode == OP_END_LIST;
}

static uint8_t choose_handler(const Vm *vm, const Word *pc, const Word *end) {
    if (vm->tracer) return is_traced(pc->plain) ? HANDLER_TRACED : pc->plain;
    const Word *second = pc + opcode_length(pc->plain);
    if (!OPTIMIZING(vm) || second == end) return pc->plain;
    const Word *third = second + opcode_length(second->plain);
    for (int index = 0; index < FUSION_COUNT; index++) {
        const Fusion *fusion = &fusions[index];
        if (fusion->opcodes[0] == pc->plain && fusion->opcodes[1] == second->plain &&
            (fusion->count == 2 || (third != end && fusion->opcodes[2] == third->plain)))
            return (uint8_t)(HANDLER_COUNT - FUSION_COUNT + index);
    }
    return pc->plain;
}

static void empty_caches(Word *pc) {
    const char *format = opcode_format(pc->plain);
    for (uint32_t word = 1; word < opcode_length(pc->plain); word++)
        if (format[word + 2] == 'C') pc[word].key = 0;
}

void prototype_discard_translation(Vm *vm, Prototype *prototype) {
#if HAS_TIER
    tier_discard(vm, prototype);
#endif
}

void prototype_prepare(Vm *vm, Prototype *prototype) {
    const Word *end = prototype->code + prototype->code_length;
    for (Word *pc = prototype->code; pc < end; pc += opcode_length(pc->plain)) {
        pc->handler = choose_handler(vm, pc, end);
        empty_caches(pc);
    }
}

void vm_empty_caches(Vm *vm) {
    if (vm->member_cache) memset(vm->member_cache, 0, sizeof(MemberCache));
    for (Prototype *prototype = vm->prototypes; prototype; prototype = prototype->next) {
        const Word *end = prototype->code + prototype->code_length;
        for (Word *pc = prototype->code; pc < end; pc += opcode_length(pc->plain)) empty_caches(pc);
    }
}

void vm_reset_code(Vm *vm) {
    vm_empty_caches(vm);
    if (!HAS_TIER) return;
    for (Prototype *prototype = vm->prototypes; prototype; prototype = prototype->next)
        prototype_discard_translation(vm, prototype);
    vm->wants_sample = vm->wants_checkpoint = true;
}

void vm_set_tracer(Vm *vm, Tracer tracer) {
    if (vm->tracer == tracer) return;
    vm->tracer = tracer;
    vm_reset_code(vm);
    for (Prototype *prototype = vm->prototypes; prototype; prototype = prototype->next)
        prototype_prepare(vm, prototype);
}
