/* prepare.c: choosing each instruction's handler, and emptying its caches. */
#include "vm/bytecode/handlers.h"
#include "vm/memory/pages.h"
#include "vm/run/combine.h"
#include "vm/run/members.h"
#include "vm/tier.h"
#include "vm/vm.h"

static bool is_observed(Opcode opcode) {
    return opcode_info[opcode].action == ACTION_GET_INDEX || opcode == OP_SET_INDEX ||
           opcode == OP_NEW_LIST || opcode == OP_END_LIST;
}

const Word entry_code = {.handler = HANDLER_WATCHED, .plain = OP_HALT};

static bool is_watched(const Vm *vm) {
    return HAS_OPTIMIZER && vm->tier.hooks && !vm->observer && OPTIMIZING(vm);
}

static Handler choose_handler(const Vm *vm, const Word *pc) {
    if (vm->observer) return is_observed(pc->plain) ? HANDLER_OBSERVED : pc->plain;
    return is_watched(vm) && opcode_has(pc->plain, TAKES_STEP) ? HANDLER_WATCHED : pc->plain;
}

/* A cache word is a Value, an object's address, or a key that is odd and refers to nothing. */
static bool has_died(const Vm *vm, uint64_t word) {
    const bool is_reference = word && word % 2 == 0 && (is_object(word) || !tag_of(word));
    return is_reference && !is_marked(vm, as_address(word));
}

/* An instruction's caches are its last words, and hold only together. */
static bool empty_caches(const Vm *vm, Word *pc, bool only_dead) {
    const char *format = opcode_format(pc->plain);
    Word *end = pc + opcode_length(pc->plain);
    Word *first = end;
    while (format[first - pc + 1] == 'C') first--;
    bool empties = !only_dead;
    for (const Word *word = first; word < end; word++) empties = empties || has_died(vm, word->key);
    for (Word *word = first; empties && word < end; word++) word->key = 0;
    return empties;
}

/* The cache of an INVOKE goes with its specialised handler. */
static void set_handler(Word *pc, Handler handler) {
    if (pc->plain == OP_INVOKE) empty_caches(NULL, pc, false);
    pc->handler = handler;
}

static void set_watching(const Prototype *prototype, uint32_t start, uint32_t end, bool watches) {
    for (Word *pc = prototype->code + start; pc < prototype->code + end;
         pc += opcode_length(pc->plain))
        set_handler(pc, watches ? HANDLER_WATCHED : pc->plain);
}

void tier_watch(Prototype *prototype, uint32_t start, uint32_t end) {
    set_watching(prototype, start, end, true);
}

void tier_unwatch(Prototype *prototype, uint32_t start, uint32_t end) {
    set_watching(prototype, start, end, false);
    if (end - start == prototype->code_length) prototype->start = prototype->code;
}

void prototype_prepare(Vm *vm, Prototype *prototype) {
    const Word *end = prototype->code + prototype->code_length;
    for (Word *pc = prototype->code; pc < end; pc += opcode_length(pc->plain))
        set_handler(pc, choose_handler(vm, pc));
    if (!IS_WASM && OPTIMIZING(vm) && !vm->observer && !is_watched(vm)) combine_handlers(prototype);
    prototype->start =
        is_watched(vm) && !prototype->is_top_level ? (Word *)&entry_code : prototype->code;
    if (HAS_OPTIMIZER && vm->tier.hooks) prototype->optimized = vm->tier.hooks->unoptimized;
    if (is_watched(vm) && prototype->profile) tier_watch(prototype, 0, prototype->code_length);
}

bool prototype_empty_caches(const Vm *vm, const Prototype *prototype, bool only_dead) {
    bool has_emptied = false;
    const Word *end = prototype->code + prototype->code_length;
    for (Word *pc = prototype->code; pc < end; pc += opcode_length(pc->plain))
        has_emptied |= empty_caches(vm, pc, only_dead);
    return has_emptied;
}

void vm_empty_member_cache(Vm *vm) {
    MemberCache *cache = vm->member_cache;
    if (!cache) return;
    memset(cache->entries, 0, (cache->mask + 1) * sizeof(CachedMember));
    cache->count = 0;
}

bool vm_empty_caches(Vm *vm, bool only_dead) {
    bool has_emptied = false;
    vm_empty_member_cache(vm);
    for (Prototype *prototype = vm->heap.weak.prototypes; prototype; prototype = prototype->next)
        has_emptied |= prototype_empty_caches(vm, prototype, only_dead);
    return has_emptied;
}

void vm_reset_code(Vm *vm, const Class *class) {
    vm_empty_caches(vm, false);
    tier_forget(vm, class);
}

void vm_set_observer(Vm *vm, const Observer *observer) {
    if (vm->observer == observer) return;
    vm->observer = observer;
    tier_forget(vm, NULL);
    for (Prototype *prototype = vm->heap.weak.prototypes; prototype; prototype = prototype->next)
        prototype_prepare(vm, prototype);
}
