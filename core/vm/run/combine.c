/* combine.c: linking instructions through the carry, and then fusing them. See links.h and
 * fusions.h for what there is to choose from. */
#include "vm/run/combine.h"

#include "vm/bytecode/decoder.h"
#include "vm/bytecode/handlers.h"

/* No operand has this value, since each is a multiple of 8. */
enum { NOTHING = 1 };

/* Until an instruction's form is chosen, this handler marks it as the target of a jump. */
enum { JUMPED_TO = HANDLER_WATCHED };

#define COUNT_ONE(name) 1 + // NOLINT(bugprone-macro-parentheses)
enum { FIRST_COMBINED_HANDLER = SPECIALISED_HANDLERS(COUNT_ONE) OPCODE_COUNT };

#define AS_FORM(opcode, link) [OP_##opcode][LINK_##link] = HANDLER_##opcode##_##link,

/* 0 where an opcode has no such form. */
static const uint8_t forms[OPCODE_COUNT][LINK_COUNT] = {{0}, LINKED_FORMS(AS_FORM)};

/* Some opcodes differ from another only off their fast path, and so can use its handlers. */
static Opcode runs_as(const Word *pc) {
    switch (pc->plain) {
    case OP_PEEK_INDEX: return OP_GET_INDEX;
    case OP_PEEK_ITEM: return OP_GET_ITEM;
    case OP_FOR_VALUE: return OP_FOR_NEXT;
    default: return pc->plain;
    }
}

static bool is_arithmetic(const Word *pc) {
    return opcode_info[pc->plain].action == ACTION_OPERATE && pc->plain != OP_OPERATE;
}

/* The register that the carry is a copy of. */
typedef struct Carry {
    uint32_t operand;
    bool is_computed; /* By arithmetic. Anything else is too seldom a number to be worth storing. */
} Carry;

/* How the instruction can use the carry, if at all. */
static CarryLink link_from(const Word *pc, Carry carry) {
    const uint8_t *form = forms[runs_as(pc)];
    const bool stores_a = opcode_info[pc->plain].action != ACTION_COMPARE;
    if (form[LINK_FROM_A] && pc->a == carry.operand && (carry.is_computed || !stores_a))
        return LINK_FROM_A;
    if (form[LINK_FROM_B] && pc->b == carry.operand && (carry.is_computed || pc->plain != OP_MOVE))
        return LINK_FROM_B;
    return form[LINK_FROM_C] && pc->c == carry.operand ? LINK_FROM_C : LINK_NONE;
}

/* Whether its fast path leaves the carry alone, unless it is LINK_CARRIED. */
static bool passes_carry_on(const Word *pc) {
    switch (opcode_info[pc->plain].action) {
    case ACTION_MOVE:
    case ACTION_GET_GLOBAL:
    case ACTION_GET_CAPTURE:
    case ACTION_GET_OUTER:
    case ACTION_GET_INDEX:
    case ACTION_GET_FIELD:
    case ACTION_SET_OUTER:
    case ACTION_SET_INDEX:
    case ACTION_SET_FIELD:
    case ACTION_COMPARE:
    case ACTION_TICK: return true;
    default: return false;
    }
}

/* The carry after an instruction that is not LINK_CARRIED. */
static Carry carry_after(const Word *pc, Carry carry) {
    const OpcodeAction action = opcode_info[pc->plain].action;
    if (is_arithmetic(pc)) return (Carry){pc->a, true};
    if (action == ACTION_CALL || action == ACTION_CALL_GLOBAL || action == ACTION_INVOKE)
        return (Carry){pc->c};
    const bool is_overwritten = pc->a == carry.operand && instruction_decode(pc).result_count;
    return passes_carry_on(pc) && !is_overwritten ? carry : (Carry){NOTHING};
}

void combine_unlink_after(Word *pc) {
    while (passes_carry_on(pc)) {
        pc += opcode_length(pc->plain);
        if (pc->handler >= FIRST_COMBINED_HANDLER) pc->handler = pc->plain;
    }
}

static void link_forms(Word *code, const Word *end) {
    for (const Word *pc = code; pc < end; pc += opcode_length(pc->plain))
        if (opcode_format(pc->plain)[3] == 'J' && pc[1].target < end)
            pc[1].target->handler = JUMPED_TO;
    Carry carry = {NOTHING};
    for (Word *pc = code, *next; pc < end; pc = next) {
        next = pc + opcode_length(pc->plain);
        if (pc->handler == JUMPED_TO) carry.operand = NOTHING;
        const Opcode opcode = runs_as(pc);
        CarryLink link = link_from(pc, carry);
        carry = carry_after(pc, carry);
        if (forms[opcode][link | LINK_CARRIED] && next < end && next->handler != JUMPED_TO &&
            !link_from(next, carry) && link_from(next, (Carry){pc->a})) {
            link |= LINK_CARRIED;
            carry = (Carry){pc->a};
        }
        pc->handler = link ? forms[opcode][link] : opcode;
    }
}

#define PAIR(first, second) ((first) << HANDLER_BITS | (second))
#define AS_CASE(first, second) \
    case PAIR(HANDLER_##first, HANDLER_##second): return HANDLER_##first##_THEN_##second;

/* The handler that does one and then the other, or 0. */
static Handler fusion_of(Handler first, Handler second) {
    switch (PAIR(first, second)) {
        FUSIONS(AS_CASE)
    default: return 0;
    }
}

/* Takes in as many of the instructions that run next as have a fusion. Code that cannot be reached
 * may run off the end. */
static void fuse(Word *first, const Word *end) {
    for (const Word *pc = first;;) {
        pc = pc->plain == OP_JUMP ? pc[1].target : pc + opcode_length(pc->plain);
        const Handler fused = pc > first && pc < end ? fusion_of(first->handler, pc->handler) : 0;
        if (!fused) return;
        first->handler = fused;
    }
}

void combine_handlers(const Prototype *prototype) {
    const Word *end = prototype->code + prototype->code_length;
    link_forms(prototype->code, end);
    for (Word *pc = prototype->code; pc < end; pc += opcode_length(pc->plain)) fuse(pc, end);
}
