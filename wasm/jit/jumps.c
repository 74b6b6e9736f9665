/* jumps.c: conditions and loops. */
#include "translation.h"

void require_budget(Translation *translation) {
    load_fixed(translation, I32_LOAD, &translation->out.vm->budget.left);
    CODE(translation, SMALL(0), I32_LE_S);
    fail_if(translation);
}

void take_step(Translation *translation) {
    const int32_t *budget = &translation->out.vm->budget.left;
    CODE(translation, SMALL(0));
    load_fixed(translation, I32_LOAD, budget);
    CODE(translation, SMALL(1), I32_SUB);
    assemble_access(&translation->out, I32_STORE, (uintptr_t)budget);
}

static void push_is(Translation *translation, uint32_t operand, Value constant) {
    read_value(translation, operand);
    assemble_i64(&translation->out, constant);
    CODE(translation, I64_EQ);
}

/* As value_is_true. Everything is read before the first branch, so both arms know the same. */
void push_truth(Translation *translation, uint32_t operand) {
    const bool empty_is_true = !(translation->out.vm->false_when_empty & TYPE_BIT(TYPE_LIST));
    read_value(translation, operand);
    CODE(translation, TEE(BITS), I64_CONST, 48, I64_SHR_U, I32_OF_I64);
    assemble_i32(&translation->out, TAG_SPECIAL);
    CODE(translation, I32_SUB, TEE(INDEX), I32_EQZ, IF, I32, GET(BITS), I32_OF_I64,
         SMALL(TRUE_VALUE & 7), I32_EQ, ELSE, GET(INDEX), SMALL(TAG_STRING - TAG_SPECIAL), I32_SUB);
    assemble_i32(&translation->out, empty_is_true ? 0 : TAG_MAP - TAG_STRING);
    CODE(translation, I32_LE_U, IF, I32, GET(BITS), I32_OF_I64, FIELD(I32_LOAD, Object, length),
         SMALL(0), I32_NE, ELSE);
    if (empty_is_true) {
        CODE(translation, SMALL(1));
    } else {
        CODE(translation, GET(BITS), F64_OF_BITS);
        assemble_f64(&translation->out, 0);
        CODE(translation, F64_NE);
    }
    CODE(translation, END, END);
}

static uint32_t comparison_opcode(uint32_t operation) {
    static const uint8_t opcodes[] = {F64_LT, F64_LE, F64_GT, F64_GE, F64_EQ, F64_NE, F64_EQ};
    return opcodes[operation - OPERATOR_LESS];
}

/* Pushes the verdict of the run loop's own short cut for `==`. */
static void push_equal_boxed(Translation *translation) {
    call_helper(translation, compare_boxed, BASE);
    CODE(translation, I32_OF_I64, TEE(INDEX), SMALL(1), I32_LE_U, I32_EQZ);
    fail_if(translation);
    CODE(translation, GET(INDEX));
}

void push_comparison(Translation *translation, uint32_t operation, uint32_t left, uint32_t right) {
    const bool is_equality = operation >= OPERATOR_EQUAL;
    if (is_equality && translation->goes_on) {
        push_equal_boxed(translation);
        if (operation == OPERATOR_NOT_EQUAL) CODE(translation, I32_EQZ);
        return;
    }
    require_number(translation, left);
    require_number(translation, right);
    read_number(translation, left);
    read_number(translation, right);
    assemble(&translation->out, comparison_opcode(operation));
}

/* Equal bits settle it. So does any difference from nil, and one between interned strings. */
static void push_is_constant(Translation *translation) {
    const Word *pc = translation->pc;
    const Value constant = pc[2].value;
    if (translation->out.vm->has_equals_operator || is_wide(constant) ||
        (translation->goes_on && constant != NIL)) {
        push_equal_boxed(translation);
        return;
    }
    if (is_string(constant)) {
        require_tag(translation, pc->a, TAG_STRING);
        CODE(translation, GET(OBJECT), FIELD(I32_LOAD, Object, length));
        assemble_i32(&translation->out, string_length(as_string(constant)));
        CODE(translation, I32_EQ, GET(OBJECT), FIELD(I32_LOAD8, Object, flags),
             SMALL(STRING_INTERNED), I32_AND, I32_EQZ, I32_AND);
        fail_if(translation);
    } else if (constant != NIL) {
        push_is(translation, pc->a, TRUE_VALUE);
        push_is(translation, pc->a, FALSE_VALUE);
        CODE(translation, I32_OR, I32_EQZ);
        fail_if(translation);
    }
    push_is(translation, pc->a, constant);
}

static void translate_comparison(Translation *translation) {
    const Word *pc = translation->pc;
    const uint32_t form = (uint32_t)(pc->plain - OP_JUMP_LT) / 2;
    if (pc->plain >= OP_JUMP_IS_K) {
        push_is_constant(translation);
    } else if (pc->plain >= OP_JUMP_LT_K) {
        require_number(translation, pc->a);
        read_number(translation, pc->a);
        assemble_f64(&translation->out, pc[2].number);
        assemble(&translation->out,
                 comparison_opcode(OPERATOR_LESS + (pc->plain - OP_JUMP_LT_K) / 2));
    } else {
        push_comparison(translation, form == 2 ? OPERATOR_EQUAL : OPERATOR_LESS + form, pc->a,
                        pc->b);
    }
    if ((pc->plain - OP_JUMP_LT) % 2) CODE(translation, I32_EQZ);
}

static void translate_count(Translation *translation) {
    const Word *pc = translation->pc;
    if (translation->out.vm->exact_limit < INFINITY) require_number(translation, pc->b);
    require_budget(translation);
    take_step(translation);
    read_number(translation, pc->a);
    assemble_f64(&translation->out, 1);
    CODE(translation, F64_ADD);
    write_number(translation, pc->a);
    read_number(translation, pc->a);
    read_number(translation, pc->b);
    assemble(&translation->out, pc->plain == OP_COUNT_LT ? F64_LT : F64_LE);
}

static void translate_next(Translation *translation) {
    const Word *pc = translation->pc;
    const uint32_t position = pc->a + sizeof(Value);
    require_tag(translation, pc->a, TAG_LIST);
    require_budget(translation);
    take_step(translation);
    read_value(translation, position);
    CODE(translation, I32_OF_I64, TEE(INDEX), GET(OBJECT), FIELD(I32_LOAD, Object, length),
         I32_LT_U);
    if (!opcode_has(pc->plain, TAKES_ITEMS)) {
        CODE(translation, GET(INDEX));
        read_value(translation, position + sizeof(Value));
        CODE(translation, I32_OF_I64, I32_LT_U, I32_AND);
    }
    const Knowledge at_end = translation->known;
    open_block(translation, IF, INNER_LABEL);
    CODE(translation, GET(INDEX), SMALL(1), I32_ADD, I64_OF_U32);
    write_value(translation, position);
    if (pc->plain == OP_FOR_KEY_VALUE) {
        CODE(translation, GET(INDEX), F64_OF_I32);
        write_number(translation, pc->b);
    }
    CODE(translation, GET(OBJECT), FIELD(I32_LOAD, List, items), GET(INDEX), SMALL(3), I32_SHL,
         I32_ADD, I64_LOAD, 0, 0);
    write_value(translation, pc->plain == OP_FOR_KEY_VALUE ? pc->c : pc->b);
    jump(translation, BR);
    close_block(translation);
    translation->known = at_end;
}

static void translate_start(Translation *translation) {
    const Word *pc = translation->pc;
    require_tag(translation, pc->a, TAG_LIST);
    CODE(translation, I64_CONST, 0);
    write_value(translation, pc->a + sizeof(Value));
    if (!pc->b) assemble_i32(&translation->out, MAX_LENGTH);
    else CODE(translation, GET(OBJECT), FIELD(I32_LOAD, Object, length));
    CODE(translation, I64_OF_U32);
    write_value(translation, pc->a + 2 * sizeof(Value));
}

static void require_count_end(Translation *translation, uint32_t operand) {
    require_number(translation, operand);
    if (!translation->pc->c) return;
    read_number(translation, operand);
    CODE(translation, TEE(NUMBER), F64_TRUNC, GET(NUMBER), F64_NE);
    fail_if(translation);
}

bool translate_jump(Translation *translation) {
    const Word *pc = translation->pc;
    switch (pc->plain) {
    case OP_TICK:
        require_budget(translation);
        take_step(translation);
        return true;
    case OP_COUNT_START:
        require_count_end(translation, pc->a);
        require_count_end(translation, pc->b);
        read_number(translation, pc->a);
        CODE(translation, F64_ABS);
        assemble_f64(&translation->out, LARGEST_PLAIN_START);
        CODE(translation, F64_GE);
        fail_if(translation);
        return true;
    case OP_ITERABLE:
        require_tag(translation, pc->b, TAG_LIST);
        copy_register(translation, pc->a, pc->b);
        return true;
    case OP_FOR_VALUE:
    case OP_FOR_KEY_VALUE:
    case OP_FOR_NEXT: translate_next(translation); return true;
    case OP_FOR_START: translate_start(translation); /* fall through */
    case OP_JUMP: jump(translation, BR); return true;
    case OP_JUMP_TRUE:
    case OP_JUMP_FALSE:
        push_truth(translation, pc->a);
        if (pc->plain == OP_JUMP_FALSE) CODE(translation, I32_EQZ);
        break;
    case OP_JUMP_SET:
        push_is(translation, pc->a, UNSET);
        CODE(translation, I32_EQZ);
        break;
    case OP_COUNT_LT:
    case OP_COUNT_LE: translate_count(translation); break;
    default:
        if (pc->plain < OP_JUMP_LT || pc->plain > OP_JUMP_NOT_IS_K) return false;
        translate_comparison(translation);
    }
    jump(translation, BR_IF);
    return true;
}
