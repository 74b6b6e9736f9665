/* helpers.c: calls from translated code into the engine's own.
 *
 * Each is an import, so it costs a direct call. One that may raise, allocate or push a frame is
 * made as the run loop would make it, and tier_finish sees to whatever it leaves behind. */
#include <stdlib.h>

#include "translation.h"
#include "vm/run/members.h"
#include "vm/run/slow.h"
#include "vm/run/stack.h"

void call_import(Translation *translation, const void *function, uint32_t type) {
    Unit *unit = translation->unit;
    uint32_t index = 0;
    while (index < unit->import_count && unit->imports[index] != function) index++;
    if (index == MAX_IMPORTS) abort(); /* There are more helpers than translation.h allows for. */
    if (index == unit->import_count) unit->import_count++;
    unit->imports[index] = function;
    unit->import_types[index] = (uint8_t)type;
    assemble_with(&translation->out, CALL, index);
}

static void push_state(Translation *translation) {
    assemble_i32(&translation->out, (uintptr_t)translation->out.vm);
}

void call_helper(Translation *translation, const void *helper, uint32_t last_local) {
    push_state(translation);
    assemble_i32(&translation->out, (uintptr_t)translation->pc);
    assemble_with(&translation->out, LOCAL_GET, last_local);
    call_import(translation, helper, HELPER_TYPE);
}

static void push_address_is(Translation *translation, const Word *address, uint32_t opcode) {
    CODE(translation, GET(INDEX));
    assemble_i32(&translation->out, (uintptr_t)address);
    assemble(&translation->out, opcode);
}

/* Goes to the address on the wasm stack, or leaves if that is not one that the instruction has. */
static void go_on(Translation *translation) {
    const Word *pc = translation->pc;
    CODE(translation, SET(INDEX));
    forget_registers(translation);
    if (has_target(pc->plain)) {
        push_address_is(translation, pc[1].target, I32_EQ);
        jump(translation, BR_IF);
    }
    push_address_is(translation, pc + opcode_length(pc->plain), I32_NE);
    CODE(translation, IF, NO_RESULT);
    assemble_i64(&translation->out, PENDING);
    CODE(translation, RETURN, END);
}

/* As step_FINISH, for the result on the wasm stack. */
static void finish(Translation *translation) {
    const Vm *vm = translation->out.vm;
    load_fixed(translation, I32_LOAD, (const void *)&vm->stack.frame);
    CODE(translation, SET(INDEX), TEE(BITS));
    assemble_i64(&translation->out, PENDING);
    CODE(translation, I64_NE, IF, NO_RESULT, GET(INDEX), FIELD(I32_LOAD, Frame, base), GET(INDEX),
         FIELD(I32_LOAD, Frame, result), I32_ADD, GET(BITS), I64_STORE, 0, 0, END, GET(INDEX),
         GET(FRAME), I32_XOR);
    _Static_assert(offsetof(Vm, wants_sample) == offsetof(Vm, wants_checkpoint) + 1, "read as one");
    load_fixed(translation, I32_LOAD16, &vm->wants_checkpoint);
    CODE(translation, I32_OR, IF, I32);
    push_state(translation);
    CODE(translation, GET(FRAME), GET(DEPTH));
    call_import(translation, tier_finish, HELPER_TYPE);
    CODE(translation, I32_OF_I64, ELSE, GET(FRAME), FIELD(I32_LOAD, Frame, pc), END);
    go_on(translation);
}

/* The slow path that can do all of the instruction, or NULL. */
static SlowPath slow_path_of(const Word *pc) {
    const Opcode opcode = pc->plain;
    if (opcode >= OP_ADD && opcode <= OP_OPERATE && opcode != OP_NOT) return slow_operate;
    if (opcode >= OP_JUMP_LT && opcode <= OP_JUMP_NOT_LE) return slow_compare;
    if (opcode_info[opcode].action == ACTION_FOR_NEXT) return loop_advance;
    if (opcode_info[opcode].action == ACTION_GET_INDEX) return slow_get_index;
    if (opcode == OP_GET_FIELD && !pc[2].key) return member_get_slowly;
    if ((opcode >= OP_BEGIN_LIST && opcode <= OP_SPREAD) || opcode == OP_PUT_FIELD)
        return slow_execute;
    if (opcode == OP_SET_INDEX) return slow_set_index;
    return opcode == OP_INTERPOLATE ? slow_interpolate : NULL;
}

void translate_slowly(Translation *translation, bool is_expected) {
    const Word *pc = translation->pc;
    const SlowPath path = is_expected ? slow_path_of(pc) : NULL;
    if (!path) {
        call_helper(translation, tier_step, DEPTH);
        CODE(translation, I32_OF_I64);
        go_on(translation);
        return;
    }
    if (takes_step(pc->plain)) {
        translation->goes_on = false;
        require_budget(translation);
        take_step(translation);
    }
    await_result(translation, pc->a);
    call_helper(translation, path, BASE);
    finish(translation);
}

/* A parameter that takes several types is guessed to get the first of these. */
static bool require_type(Translation *translation, uint32_t operand, TypeSet accepted) {
    static const uint8_t types[] = {TYPE_STRING, TYPE_LIST, TYPE_MAP, TYPE_CLOSURE};
    static const uint16_t tags[] = {TAG_STRING, TAG_LIST, TAG_MAP, TAG_CLOSURE};
    if (accepted == ~(TypeSet)0) return true;
    if (accepted & TYPE_BIT(TYPE_NUMBER)) {
        require_number(translation, operand);
        return true;
    }
    for (size_t index = 0; index < COUNT_OF(types); index++) {
        if (!(accepted & TYPE_BIT(types[index]))) continue;
        require_tag(translation, operand, tags[index]);
        return true;
    }
    return false;
}

bool can_import_body(const Translation *translation) {
    return translation->unit->import_count < MAX_IMPORTS_WITH_BODIES;
}

bool require_arguments(Translation *translation, Value callee, uint32_t argument) {
    const Word *pc = translation->pc;
    if (type_of(callee) != TYPE_NATIVE || !can_import_body(translation)) return false;
    const Native *native = as_native(callee);
    if (pc->b < native->fewest || pc->b > native->most || pc->b > CHECKED_PARAMETERS) return false;
    for (uint32_t index = 0; index < pc->b; index++) {
        const uint32_t operand = index ? pc->a + (2 + index) * sizeof(Value) : argument;
        if (!require_type(translation, operand, native->accepts[index])) return false;
    }
    depend_on(translation, as_object(callee));
    if (pc->b) copy_register(translation, pc->a + 2 * sizeof(Value), argument);
    return true;
}

/* A struct is passed by its address. Until the call is over, the register for discards is free to
 * hold the Args, which the collector takes for a tiny number. */
void call_body(Translation *translation, const Method *method) {
    const Word *pc = translation->pc;
    const uint32_t args = (translation->prototype->frame_size - 1) * sizeof(Value);
    await_result(translation, pc->c);
    CODE(translation, GET(BASE), GET(BASE), I64_OF_U32);
    assemble_i64(&translation->out, (uint64_t)pc->b << 32 | (pc->a + 2 * sizeof(Value)));
    CODE(translation, I64_ADD);
    assemble_access(&translation->out, I64_STORE, args);
    push_state(translation);
    if (pc->plain == OP_INVOKE) read_value(translation, pc->a + sizeof(Value));
    else assemble_i64(&translation->out, UNSET);
    CODE(translation, GET(BASE));
    assemble_i32(&translation->out, args);
    CODE(translation, I32_ADD);
    call_import(translation, method->body, BODY_TYPE);
    finish(translation);
}
