/* links.h: the forms of an instruction that pass a number on in a machine register.
 *
 * A double that one instruction stores takes about nine cycles to reach a load in the next, which
 * is several times what the arithmetic takes. So the run loop also keeps the latest result at hand,
 * as its *carry*, and in `a * b + c` the ADD takes the product from there.
 *
 * The carry is only ever a copy. A slow path may leave it NaN, and a linked form that finds NaN
 * hands over to its opcode's plain handler, which reads the registers.
 */
#pragma once
#include "vm/base.h"

typedef enum {
    LINK_NONE,
    LINK_FROM_A, /* That operand is the carry. */
    LINK_FROM_B,
    LINK_FROM_C,
    LINK_CARRIED, /* What it reads becomes the carry, as the result of arithmetic always does. */
    LINK_FROM_C_CARRIED = LINK_FROM_C | LINK_CARRIED,
    LINK_COUNT,
} CarryLink;

#if IS_WASM /* Hot code is optimised instead, and wasm is kept small. */
#define LINKED_FORMS(X)
#else
// clang-format off
#define LINKED_FORMS(X) \
    X(GET_GLOBAL, CARRIED) X(GET_CAPTURE, CARRIED) X(GET_OUTER, CARRIED) X(GET_FIELD, CARRIED) \
    X(GET_ITEM, CARRIED) X(GET_INDEX, CARRIED) X(GET_INDEX, FROM_C) X(GET_INDEX, FROM_C_CARRIED) \
    X(MOVE, FROM_B) X(SET_OUTER, FROM_A) X(SET_FIELD, FROM_A) X(SET_INDEX, FROM_A) \
    X(SET_INDEX, FROM_C) X(RETURN, FROM_A) \
    X(ADD, FROM_B) X(ADD, FROM_C) X(SUBTRACT, FROM_B) X(SUBTRACT, FROM_C) X(MULTIPLY, FROM_B) \
    X(MULTIPLY, FROM_C) X(DIVIDE, FROM_B) X(DIVIDE, FROM_C) X(MODULO, FROM_B) X(NEGATE, FROM_B) \
    X(ADD_K, FROM_B) X(SUBTRACT_K, FROM_B) X(MULTIPLY_K, FROM_B) X(DIVIDE_K, FROM_B) \
    X(MODULO_K, FROM_B) X(K_SUBTRACT, FROM_B) X(K_DIVIDE, FROM_B) \
    X(BIT_AND, FROM_B) X(BIT_OR, FROM_C) X(BIT_XOR, FROM_B) X(BIT_XOR, FROM_C) \
    X(SHIFT_LEFT, FROM_B) X(SHIFT_RIGHT, FROM_B) \
    X(JUMP_LT, FROM_A) X(JUMP_LT, FROM_B) X(JUMP_NOT_LT, FROM_A) X(JUMP_NOT_LT, FROM_B) \
    X(JUMP_LE, FROM_A) X(JUMP_LE, FROM_B) X(JUMP_NOT_LE, FROM_A) X(JUMP_NOT_LE, FROM_B) \
    X(JUMP_LT_K, FROM_A) X(JUMP_NOT_LT_K, FROM_A) X(JUMP_LE_K, FROM_A) X(JUMP_NOT_LE_K, FROM_A) \
    X(JUMP_GT_K, FROM_A) X(JUMP_NOT_GT_K, FROM_A) X(JUMP_GE_K, FROM_A) X(JUMP_NOT_GE_K, FROM_A) \
    X(JUMP_EQ_K, FROM_A) X(JUMP_NOT_EQ_K, FROM_A)
// clang-format on
#endif
