/* arithmetic.c: operators that give a value. */
#include "translation.h"

/* A register, or the instruction's constant. */
enum { CONSTANT = 1 };

#define LARGEST_WHOLE 0x1p53

static void read_operand(Translation *translation, uint32_t operand) {
    if (operand == CONSTANT) assemble_f64(&translation->out, translation->pc[1].number);
    else read_number(translation, operand);
}

static void require_operand(Translation *translation, uint32_t operand) {
    if (operand != CONSTANT) require_number(translation, operand);
}

/* Fails unless the register's size is below `limit`, which no NaN's is. */
static void require_below(Translation *translation, uint32_t operand, double limit) {
    read_number(translation, operand);
    CODE(translation, F64_ABS);
    assemble_f64(&translation->out, limit);
    CODE(translation, F64_LT, I32_EQZ);
    fail_if(translation);
}

/* Negative numbers have larger bits, so one test does for an instruction that has met none. */
static void require_whole(Translation *translation, uint32_t operand) {
    if (operand == CONSTANT) return;
    if (translation->goes_on) {
        require_below(translation, operand, LARGEST_WHOLE);
    } else {
        read_value(translation, operand);
        assemble_i64(&translation->out, number_value(LARGEST_WHOLE));
        CODE(translation, I64_GE_U);
        fail_if(translation);
    }
    read_number(translation, operand);
    CODE(translation, TEE(NUMBER), F64_TRUNC, GET(NUMBER), F64_NE);
    fail_if(translation);
}

/* For whole numbers of that size, the quotient cannot round across an integer, so this is exact. */
static void push_modulo(Translation *translation, uint32_t left, uint32_t right) {
    require_whole(translation, left);
    require_whole(translation, right);
    read_operand(translation, left);
    read_operand(translation, left);
    read_operand(translation, right);
    CODE(translation, F64_DIV, F64_TRUNC);
    read_operand(translation, right);
    CODE(translation, F64_MUL, F64_SUB);
    if (!translation->goes_on) return;
    read_operand(translation, left);
    CODE(translation, F64_COPYSIGN);
}

/* Adding 1.5 * 2^52 leaves a whole number's low bits at the bottom of the double. */
static void push_bits(Translation *translation, uint32_t operand) {
    read_number(translation, operand);
    CODE(translation, F64_TRUNC);
    assemble_f64(&translation->out, 0x1.8p52);
    CODE(translation, F64_ADD, BITS_OF_F64, I32_OF_I64);
}

/* Fails if may_be_rounded is true of the result on the wasm stack, which it leaves there. */
static void require_exact(Translation *translation) {
    const double limit = translation->out.vm->exact_limit;
    if (limit == INFINITY) return;
    CODE(translation, TEE(NUMBER), F64_ABS);
    assemble_f64(&translation->out, limit);
    CODE(translation, F64_GT);
    open_block(translation, IF, INNER_LABEL);
    CODE(translation, GET(NUMBER), F64_ABS);
    assemble_f64(&translation->out, 0x1p63);
    CODE(translation, F64_LE);
    fail_if(translation);
    close_block(translation);
    CODE(translation, GET(NUMBER));
}

static void translate_operator(Translation *translation, Operator operation, uint32_t left,
                               uint32_t right) {
    static const uint8_t bit_opcodes[] = {I32_AND, I32_OR, I32_XOR, I32_SHL, I32_SHR_U};
    require_operand(translation, left);
    require_operand(translation, right);
    if ((operation == OPERATOR_DIVIDE || operation == OPERATOR_MODULO) && right != CONSTANT) {
        read_number(translation, right);
        assemble_f64(&translation->out, 0);
        CODE(translation, F64_EQ);
        fail_if(translation);
    }
    if (operation == OPERATOR_MODULO) {
        push_modulo(translation, left, right);
    } else if (operation == OPERATOR_POWER) {
        call_helper(translation, compute_in_c, BASE);
        CODE(translation, F64_OF_BITS);
    } else if (operation >= OPERATOR_BIT_AND) {
        require_below(translation, left, 0x1p51);
        require_below(translation, right, 0x1p51);
        push_bits(translation, left);
        push_bits(translation, right);
        assemble(&translation->out, bit_opcodes[operation - OPERATOR_BIT_AND]);
        CODE(translation, F64_OF_U32);
    } else {
        read_operand(translation, left);
        read_operand(translation, right);
        assemble(&translation->out, F64_ADD + operation);
        if (operation != OPERATOR_DIVIDE) require_exact(translation);
    }
    write_number(translation, translation->pc->a);
}

static void write_boolean(Translation *translation) {
    CODE(translation, I64_OF_U32);
    assemble_i64(&translation->out, FALSE_VALUE);
    CODE(translation, I64_OR);
    write_value(translation, translation->pc->a);
}

bool translate_arithmetic(Translation *translation) {
    const Word *pc = translation->pc;
    const Opcode opcode = pc->plain;
    if (opcode >= OP_ADD && opcode <= OP_SHIFT_RIGHT) {
        translate_operator(translation, opcode - OP_ADD, pc->b, pc->c);
    } else if (opcode >= OP_ADD_K && opcode <= OP_MODULO_K) {
        const double constant = pc[1].number;
        if (opcode == OP_MODULO_K &&
            !(fabs(constant) < LARGEST_WHOLE && trunc(constant) == constant))
            return false;
        translate_operator(translation, opcode - OP_ADD_K, pc->b, CONSTANT);
    } else if (opcode == OP_K_SUBTRACT || opcode == OP_K_DIVIDE) {
        translate_operator(translation, pc->c - OPERANDS_SWAPPED, CONSTANT, pc->b);
    } else if (opcode == OP_NEGATE) {
        require_number(translation, pc->b);
        read_number(translation, pc->b);
        CODE(translation, F64_NEG);
        write_number(translation, pc->a);
    } else if (opcode == OP_NOT) {
        push_truth(translation, pc->b);
        CODE(translation, I32_EQZ);
        write_boolean(translation);
    } else if (opcode == OP_OPERATE && is_comparison(pc->c)) {
        push_comparison(translation, pc->c, pc->b, pc[1].d);
        write_boolean(translation);
    } else {
        return false;
    }
    return true;
}
