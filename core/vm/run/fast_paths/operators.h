/* operators.h: the fast paths that compute a value. */
#pragma once
#include "vm/run/fast_paths/variables.h"

/* Arithmetic runs first and only its result is tested: a boxed operand makes that NaN. */
FAST_PATH set_number(Cursor *at, double number, uint32_t words) {
    if (UNLIKELY(isnan(number))) return TO_OPERATE_SLOWLY;
    return set_carried(at, number, words);
}

/* For + - and *, the test of a result's size, which a NaN fails too, also finds one that may have
 * been rounded: see whole.h. */
FAST_PATH set_exact(Cursor *at, double number, uint32_t words) {
    if (LIKELY(fabs(number) <= at->vm->exact_limit)) return set_carried(at, number, words);
    at->result = number_value(number);
    return TO_LARGE_RESULT;
}

FAST_PATH fast_path_LARGE_RESULT(Cursor *at) {
    const double number = as_number(at->result);
    return fabs(number) > 0x1p63 ? set_carried(at, number, opcode_length(at->pc->plain))
                                 : TO_OPERATE_SLOWLY;
}

/* What a zero divisor means is for the language to say. The compiler never makes one a constant
 * operand. */
FAST_PATH divide(Cursor *at, double dividend, double divisor, uint32_t words) {
    return LIKELY(fabs(divisor) > 0) ? set_number(at, dividend / divisor, words)
                                     : TO_OPERATE_SLOWLY;
}

FAST_PATH fast_path_MODULO(Cursor *at) {
    double rest;
    return LIKELY(modulo_whole(NB, NC, &rest)) ? set_carried(at, rest, 1) : TO_OPERATE_SLOWLY;
}

/* Its constant is one that is_whole_divisor. */
FAST_PATH fast_path_MODULO_K(Cursor *at) {
    double rest;
    return LIKELY(modulo_by(NB, (uint64_t)(int64_t)at->pc[1].number, &rest))
               ? set_carried(at, rest, 2)
               : TO_OPERATE_SLOWLY;
}

FAST_PATH fast_path_ADD(Cursor *at) { return set_exact(at, NB + NC, 1); }
FAST_PATH fast_path_SUBTRACT(Cursor *at) { return set_exact(at, NB - NC, 1); }
FAST_PATH fast_path_MULTIPLY(Cursor *at) { return set_exact(at, (NB) * (NC), 1); }
FAST_PATH fast_path_DIVIDE(Cursor *at) { return divide(at, NB, NC, 1); }
FAST_PATH fast_path_NEGATE(Cursor *at) { return set_number(at, -NB, 1); }

FAST_PATH fast_path_ADD_K(Cursor *at) { return set_exact(at, at->pc[1].number + NB, 2); }
FAST_PATH fast_path_SUBTRACT_K(Cursor *at) { return set_exact(at, NB - at->pc[1].number, 2); }
FAST_PATH fast_path_MULTIPLY_K(Cursor *at) { return set_exact(at, at->pc[1].number * NB, 2); }
FAST_PATH fast_path_DIVIDE_K(Cursor *at) { return set_number(at, NB / at->pc[1].number, 2); }
FAST_PATH fast_path_K_SUBTRACT(Cursor *at) { return set_exact(at, at->pc[1].number - NB, 2); }
FAST_PATH fast_path_K_DIVIDE(Cursor *at) { return divide(at, at->pc[1].number, NB, 2); }

/* The operands come first here, since 1 to the power of NaN is 1. */
FAST_PATH fast_path_POWER(Cursor *at) {
    return isunordered(NB, NC) ? TO_OPERATE_SLOWLY : set_number(at, number_power(NB, NC), 1);
}

FAST_PATH bitwise(Cursor *at, Operator operation) {
    if (UNLIKELY(!fits_integer(fabs(NB) + fabs(NC)))) return TO_OPERATE_SLOWLY;
    return set_carried(at, bits_operate(operation, (uint32_t)(int64_t)NB, (uint32_t)(int64_t)NC),
                       1);
}

FAST_PATH fast_path_BIT_AND(Cursor *at) { return bitwise(at, OPERATOR_BIT_AND); }
FAST_PATH fast_path_BIT_OR(Cursor *at) { return bitwise(at, OPERATOR_BIT_OR); }
FAST_PATH fast_path_BIT_XOR(Cursor *at) { return bitwise(at, OPERATOR_BIT_XOR); }
FAST_PATH fast_path_SHIFT_LEFT(Cursor *at) { return bitwise(at, OPERATOR_SHIFT_LEFT); }
FAST_PATH fast_path_SHIFT_RIGHT(Cursor *at) { return bitwise(at, OPERATOR_SHIFT_RIGHT); }

FAST_PATH fast_path_NOT(Cursor *at) {
    return set_a(at, boolean_value(!value_is_true(at->vm, RB)), 1);
}

FAST_PATH fast_path_OPERATE(Cursor *at) {
    const Value left = RB;
    const Value right = OPERAND(at->pc[1].d);
    const Operator operation = at->pc->c;
    if (operation == OPERATOR_IN) {
        const Value found = contains_quickly(at->vm, left, right);
        drop_carry(at);
        return found == UNSET ? TO_OPERATE_SLOWLY : set_a(at, found, 2);
    }
    if (!is_number(left) || !is_number(right) || !is_comparison(operation))
        return TO_OPERATE_SLOWLY;
    const uint32_t order = number_order(as_number(left), as_number(right));
    return set_a(at, boolean_value(order_satisfies(order, operation)), 2);
}

FAST_PATH fast_path_OPERATE_SLOWLY(Cursor *at) {
    const uint32_t words = opcode_length(at->pc->plain);
    at->frame->pc = at->pc + words;
    Word *next = !IS_WASM && tag_of(RB) <= TAG_OBJECT ? whole_run(at->vm, at->pc, at->base) : NULL;
    if (next) {
        at->frame->pc = next;
        return UNLIKELY(at->vm->wants_checkpoint) ? STOPS : go_to(at, next);
    }
    return slowly_in_place(at, slow_operate, words);
}

FAST_PATH fast_path_INTERPOLATE(Cursor *at) { return slowly_in_place(at, slow_interpolate, 1); }
