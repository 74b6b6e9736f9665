/* calls.c: calling the module's own functions, and returning. */
#include "translation.h"

static uint32_t function_index(const Unit *unit, const Prototype *callee) {
    uint32_t index = 0;
    while (index < unit->function_count && unit->functions[index] != callee) index++;
    return index;
}

bool can_call(Translation *translation, Prototype *callee, uint32_t kind) {
    Unit *unit = translation->unit;
    if (!callee || !prototype_takes(callee, translation->pc->b, kind) || callee->is_top_level)
        return false;
    if (callee->code_length > MAX_TRANSLATED_WORDS) return false;
    if (function_index(unit, callee) < unit->function_count) return true;
    if (unit->function_count == MAX_FUNCTIONS ||
        unit->word_count + callee->code_length > MAX_TRANSLATED_WORDS)
        return false;
    depend_on(translation, callee);
    unit->functions[unit->function_count++] = callee;
    unit->word_count += callee->code_length;
    return true;
}

void require_room(Translation *translation, const Prototype *callee) {
    const Vm *vm = translation->out.vm;
    CODE(translation, GET(DEPTH), I32_EQZ);
    fail_if(translation);
    CODE(translation, GET(FRAME));
    load_fixed(translation, I32_LOAD, (const void *)&vm->stack.frame_limit);
    CODE(translation, I32_GE_U);
    fail_if(translation);
    CODE(translation, GET(BASE));
    assemble_i32(&translation->out, translation->pc->a + callee->frame_size * sizeof(Value));
    CODE(translation, I32_ADD);
    load_fixed(translation, I32_LOAD, (const void *)&vm->stack.value_limit);
    CODE(translation, I32_GE_U);
    fail_if(translation);
    require_budget(translation);
}

void await_result(Translation *translation, uint32_t result) {
    const Word *pc = translation->pc;
    CODE(translation, GET(FRAME));
    assemble_i32(&translation->out, (uintptr_t)(pc + opcode_length(pc->plain)));
    CODE(translation, FIELD(I32_STORE, Frame, pc), GET(FRAME));
    assemble_i32(&translation->out, result);
    CODE(translation, FIELD(I32_STORE, Frame, result));
}

void call_directly(Translation *translation, Prototype *callee, uint32_t result) {
    const Word *pc = translation->pc;
    Assembler *out = &translation->out;
    const uint32_t current_frame = (uintptr_t)&out->vm->stack.frame;
    for (uint32_t index = pc->b; index < callee->parameter_count; index++) {
        CODE(out, GET(BASE));
        assemble_i64(out, prototype_omitted(callee, index));
        assemble_access(out, I64_STORE, pc->a + (2 + index) * sizeof(Value));
    }
    take_step(translation);
    await_result(translation, result);
    CODE(out, SMALL(0), GET(FRAME), SMALL(sizeof(Frame)), I32_ADD, TEE(INDEX));
    assemble_access(out, I32_STORE, current_frame);
    CODE(out, GET(INDEX), GET(BASE));
    assemble_i32(out, pc->a + sizeof(Value));
    CODE(out, I32_ADD, TEE(INDEX), FIELD(I32_STORE, Frame, base), GET(INDEX), GET(DEPTH), SMALL(1),
         I32_SUB, SMALL(0));
    assemble_with(out, CALL, MAX_IMPORTS + function_index(translation->unit, callee));
    CODE(out, TEE(BITS));
    assemble_i64(out, PENDING);
    CODE(out, I64_EQ, IF, NO_RESULT, GET(BITS), RETURN, END, SMALL(0), GET(FRAME));
    assemble_access(out, I32_STORE, current_frame);
    forget_registers(translation);
    CODE(out, GET(BITS));
    write_value(translation, result);
}

bool is_math_call(Value callee, uint32_t count) {
    const Intrinsic intrinsic = intrinsic_of(callee);
    if (intrinsic >= INTRINSIC_UNARY) return count == 1;
    return intrinsic >= INTRINSIC_MIN && count >= 2 && count <= MAX_EXTREME_ARGUMENTS;
}

/* As math_quickly. */
static void push_extreme(Translation *translation, bool is_max, uint32_t first) {
    const Word *pc = translation->pc;
    for (uint32_t index = 1; index < pc->b; index++) {
        const uint32_t next = pc->a + (2 + index) * sizeof(Value);
        read_number(translation, first);
        read_number(translation, next);
        CODE(translation, F64_ADD, TEE(NUMBER), GET(NUMBER), F64_NE);
        read_value(translation, first);
        read_value(translation, next);
        CODE(translation, I64_XOR);
        assemble_i64(&translation->out, number_value(-0.0));
        CODE(translation, I64_EQ, I32_OR);
        fail_if(translation);
        read_value(translation, next);
        read_value(translation, first);
        read_number(translation, first);
        read_number(translation, next);
        assemble(&translation->out, is_max ? F64_LT : F64_GT);
        CODE(translation, SELECT);
        first =
            translation->prototype->frame_size * sizeof(Value) - sizeof(Value); /* For discards. */
        write_value(translation, first);
    }
    read_number(translation, first);
}

void apply_intrinsic(Translation *translation, Value native, uint32_t argument) {
    static const uint8_t opcodes[] = {F64_SQRT, F64_FLOOR, F64_ABS};
    const Intrinsic intrinsic = as_native(native)->method->intrinsic;
    require_number(translation, argument);
    if (intrinsic < INTRINSIC_UNARY) {
        push_extreme(translation, intrinsic == INTRINSIC_MAX, argument);
    } else if (intrinsic == INTRINSIC_UNARY) {
        CODE(translation, SMALL(0));
        assemble_i32(&translation->out, (uintptr_t)as_native(native)->method);
        CODE(translation, GET(BASE));
        assemble_i32(&translation->out, argument);
        CODE(translation, I32_ADD);
        call_import(translation, compute_in_c, HELPER_TYPE);
        CODE(translation, F64_OF_BITS);
    } else {
        read_number(translation, argument);
        assemble(&translation->out, opcodes[intrinsic - INTRINSIC_SQRT]);
    }
    write_number(translation, translation->pc->c);
}

static void require_value(Translation *translation, Value value) {
    depend_on(translation, as_object(value));
    assemble_i64(&translation->out, value);
    CODE(translation, I64_NE);
    fail_if(translation);
}

/* Calls the closure in R[a]. `argument` is where the first argument is. */
static void call_closure(Translation *translation, Prototype *guess, uint32_t argument) {
    const Word *pc = translation->pc;
    require_tag(translation, pc->a, TAG_CLOSURE);
    CODE(translation, GET(OBJECT), FIELD(I32_LOAD, Closure, prototype));
    assemble_i32(&translation->out, (uintptr_t)guess);
    CODE(translation, I32_NE);
    fail_if(translation);
    require_room(translation, guess);
    copy_register(translation, pc->a + 2 * sizeof(Value), argument);
    call_directly(translation, guess, pc->c);
}

/* R[a] is the call's own, so it may be written before the guards. */
bool call_like(Translation *translation, Value guess, uint32_t argument) {
    const Word *pc = translation->pc;
    if (is_math_call(guess, pc->b)) {
        CODE(translation, GET(BITS));
        require_value(translation, guess);
        apply_intrinsic(translation, guess, argument);
        return true;
    }
    CODE(translation, GET(BITS));
    write_value(translation, pc->a);
    if (is_closure(guess)) {
        Prototype *callee = as_closure(guess)->prototype;
        if (!can_call(translation, callee, 0)) return false;
        call_closure(translation, callee, argument);
        return true;
    }
    if (!require_arguments(translation, guess, argument)) return false;
    read_value(translation, pc->a);
    require_value(translation, guess);
    assemble_i64(&translation->out, UNSET);
    write_value(translation, pc->a + sizeof(Value));
    call_body(translation, as_native(guess)->method);
    return true;
}

static bool translate_new(Translation *translation) {
    const Word *pc = translation->pc;
    Class *class = (Class *)pc[1].callee;
    if (!class) return translate_unknown(translation);
    if (class->initializers || !is_closure(class->constructor)) return false;
    Prototype *constructor = as_closure(class->constructor)->prototype;
    if (sizeof(Map) + class->field_hint * sizeof(Value) > LARGEST_EXACT_SIZE ||
        !can_call(translation, constructor, ENTRY_METHOD))
        return false;
    class->is_cached = true;
    read_value(translation, pc->a);
    require_value(translation, object_value(class));
    require_room(translation, constructor);
    allocate_record(translation, TYPE_INSTANCE, class->root_shape, class->field_hint);
    write_object(translation, pc->a + sizeof(Value), TAG_INSTANCE);
    write_object(translation, pc->c, TAG_INSTANCE);
    assemble_i64(&translation->out, class->constructor);
    write_value(translation, pc->a);
    call_directly(translation, constructor, pc->a);
    return true;
}

bool translate_call(Translation *translation) {
    const Word *pc = translation->pc;
    const uint32_t argument = pc->a + 2 * sizeof(Value);
    switch (pc->plain) {
    case OP_RETURN:
        read_value(translation, pc->a);
        CODE(translation, RETURN);
        return true;
    case OP_CALL:
    case OP_CALL_METHOD: {
        Prototype *guess = (Prototype *)pc[1].callee;
        if (!guess) return translate_unknown(translation);
        if (!can_call(translation, guess, pc->plain == OP_CALL ? 0 : ENTRY_METHOD)) return false;
        call_closure(translation, guess, argument);
        return true;
    }
    case OP_CALL_GLOBAL:
        load_fixed(translation, I32_LOAD, (const void *)&pc[1].global->location);
        CODE(translation, I64_LOAD, 0, 0, SET(BITS));
        return call_like(translation, *pc[1].global->location, argument);
    case OP_PRIMITIVE:
        if (!can_import_body(translation)) return false;
        call_body(translation, pc[1].method);
        return true;
    case OP_NEW: return translate_new(translation);
    default: return false;
    }
}
