/* opcodes.h: the instruction set.
 *
 * Code is an array of 8-byte words. An instruction is one word, and is followed by a word for each
 * constant, jump target and inline cache that it needs, so the run loop finds everything at a fixed
 * distance from `pc`. Register operands are stored in bytes from the frame's base.
 *
 * `plain` is the opcode that the compiler wrote, and never changes. `handler` is what the run loop
 * dispatches on: see handlers.h. Only the run loop reads operands from the words. All other code
 * asks decoder.h, which works from the table below, and nothing depends on the order of its rows.
 *
 * A format has one letter for each of the operands a, b and c:
 *
 *     1 2 3  a register that is read, as that input    d  a register that is written
 *     u      one that is read and written              v  the first of several that are read
 *     n      a count or another number                 i  a whole number, as the next input
 *     o      the Operator as the source wrote it       -  unused
 *     s l    the three registers of a for-in loop, as it starts and as it goes on
 *     a      where a call is laid out: the callee, the receiver, then the arguments
 *     f m    the same, with the callee, or the callee and receiver, already in place
 *     t      the same, with a list in place of the arguments
 *
 * Then it has one for each further word:
 *
 *     K  a constant, as an input     N  a name or other constant     J  a jump target
 *     G  a Global                    P  a Prototype                  S  a Shape
 *     M  a Method                    C  a cache
 *     R  the registers of the next input (d) and of a call's first argument (e) */
#pragma once
#include "vm/bytecode/operators.h"
#include "vm/object/value.h"

/* What an instruction does. Opcodes that differ only in where their operands are share one. */
typedef enum {
    ACTION_MOVE,
    ACTION_GET_GLOBAL,
    ACTION_PEEK_GLOBAL,
    ACTION_SET_GLOBAL,
    ACTION_MOVE_GLOBALS,
    ACTION_GET_CAPTURE,
    ACTION_GET_OUTER,
    ACTION_SET_OUTER,
    ACTION_NEW_CELL,
    ACTION_GET_CELL,
    ACTION_SET_CELL,
    ACTION_CHECK_SET,
    ACTION_CHECK_BOOLEAN,
    ACTION_CHECK_LENGTH,
    ACTION_OPERATE,
    ACTION_NOT,
    ACTION_JUMP,
    ACTION_TICK,
    ACTION_TEST, /* Jumps on a value's truth. */
    ACTION_TEST_SET,
    ACTION_COMPARE, /* Jumps on an operator's result. */
    ACTION_COUNT_START,
    ACTION_COUNT,
    ACTION_ITERABLE,
    ACTION_FOR_START,
    ACTION_FOR_NEXT,
    ACTION_NEW_LIST,
    ACTION_FILL, /* Part of a long literal. */
    ACTION_NEW_RECORD,
    ACTION_GET_INDEX,
    ACTION_SET_INDEX,
    ACTION_GET_FIELD,
    ACTION_SET_FIELD,
    ACTION_INTERPOLATE,
    ACTION_CLOSURE,
    ACTION_CALL,
    ACTION_CALL_GLOBAL,
    ACTION_INVOKE,
    ACTION_NEW,
    ACTION_CALL_SPREAD,
    ACTION_PRIMITIVE,
    ACTION_RETURN,
    ACTION_MARK, /* Only in code that is being recorded, which is never optimised. */
    ACTION_STOP, /* Never part of a function. */
} OpcodeAction;

/* The last column of the table. */
enum {
    CONSTANT_RIGHT = 1, /* An operator's right operand is in the code. */
    CONSTANT_LEFT = 2,
    NEGATED = 4,    /* It jumps unless its test holds. */
    TAKES_STEP = 8, /* From the budget. Every loop has one such instruction. */
    ENDS_PATH = 16, /* The instruction after it does not run next. */
    CALLS = 32,     /* The callee's frame covers the registers after the arguments. */
    /* Of an index: an absent key or item gives nil, no position is negative, and a string is read
     * by characters. Otherwise -1 is the last item, a string is read by bytes, and the language
     * reports what is absent. */
    LENIENT = 64,
    /* Of a for-in: a map gives [key, value], and two variables unpack each item. Otherwise a map
     * gives its values, and two variables take a key or position and its value. */
    TAKES_ITEMS = 128,
};

/* Each row: name, format, meaning, action, the Operator that it applies to its inputs, traits. */
// clang-format off
#define ARITHMETIC_OPCODES(X) \
    X(ADD, "d12", "R[a] = R[b] + R[c]", OPERATE, ADD, 0) \
    X(SUBTRACT, "d12", "R[a] = R[b] - R[c]", OPERATE, SUBTRACT, 0) \
    X(MULTIPLY, "d12", "R[a] = R[b] * R[c]", OPERATE, MULTIPLY, 0) \
    X(DIVIDE, "d12", "R[a] = R[b] / R[c]", OPERATE, DIVIDE, 0) \
    X(MODULO, "d12", "R[a] = R[b] % R[c]", OPERATE, MODULO, 0) \
    X(POWER, "d12", "R[a] = R[b] ** R[c]", OPERATE, POWER, 0) \
    X(BIT_AND, "d12", "R[a] = R[b] & R[c]", OPERATE, BIT_AND, 0) \
    X(BIT_OR, "d12", "R[a] = R[b] | R[c]", OPERATE, BIT_OR, 0) \
    X(BIT_XOR, "d12", "R[a] = R[b] ^ R[c]", OPERATE, BIT_XOR, 0) \
    X(SHIFT_LEFT, "d12", "R[a] = R[b] << R[c]", OPERATE, SHIFT_LEFT, 0) \
    X(SHIFT_RIGHT, "d12", "R[a] = R[b] >> R[c]", OPERATE, SHIFT_RIGHT, 0) \
    X(ADD_K, "d1oK", "R[a] = R[b] + K", OPERATE, ADD, CONSTANT_RIGHT) \
    X(SUBTRACT_K, "d1oK", "R[a] = R[b] - K", OPERATE, SUBTRACT, CONSTANT_RIGHT) \
    X(MULTIPLY_K, "d1oK", "R[a] = R[b] * K", OPERATE, MULTIPLY, CONSTANT_RIGHT) \
    X(DIVIDE_K, "d1oK", "R[a] = R[b] / K", OPERATE, DIVIDE, CONSTANT_RIGHT) \
    X(MODULO_K, "d1oK", "R[a] = R[b] % K, a whole number above 0", OPERATE, MODULO, CONSTANT_RIGHT) \
    X(K_SUBTRACT, "d2oK", "R[a] = K - R[b]", OPERATE, SUBTRACT, CONSTANT_LEFT) \
    X(K_DIVIDE, "d2oK", "R[a] = K / R[b]", OPERATE, DIVIDE, CONSTANT_LEFT)

#define COMPARING_OPCODES(X) \
    X(JUMP_LT, "12oJ", "jump if R[a] < R[b]", COMPARE, LESS, 0) \
    X(JUMP_NOT_LT, "12oJ", "jump unless R[a] < R[b]", COMPARE, LESS, NEGATED) \
    X(JUMP_LE, "12oJ", "jump if R[a] <= R[b]", COMPARE, LESS_EQUAL, 0) \
    X(JUMP_NOT_LE, "12oJ", "jump unless R[a] <= R[b]", COMPARE, LESS_EQUAL, NEGATED) \
    X(JUMP_EQ, "12oJ", "jump if R[a] == R[b]", COMPARE, EQUAL, 0) \
    X(JUMP_NOT_EQ, "12oJ", "jump unless R[a] == R[b]", COMPARE, EQUAL, NEGATED) \
    X(JUMP_LT_K, "1-oJK", "jump if R[a] < K", COMPARE, LESS, CONSTANT_RIGHT) \
    X(JUMP_NOT_LT_K, "1-oJK", "jump unless R[a] < K", COMPARE, LESS, CONSTANT_RIGHT | NEGATED) \
    X(JUMP_LE_K, "1-oJK", "jump if R[a] <= K", COMPARE, LESS_EQUAL, CONSTANT_RIGHT) \
    X(JUMP_NOT_LE_K, "1-oJK", "jump unless R[a] <= K", COMPARE, LESS_EQUAL, CONSTANT_RIGHT | NEGATED) \
    X(JUMP_GT_K, "1-oJK", "jump if R[a] > K", COMPARE, GREATER, CONSTANT_RIGHT) \
    X(JUMP_NOT_GT_K, "1-oJK", "jump unless R[a] > K", COMPARE, GREATER, CONSTANT_RIGHT | NEGATED) \
    X(JUMP_GE_K, "1-oJK", "jump if R[a] >= K", COMPARE, GREATER_EQUAL, CONSTANT_RIGHT) \
    X(JUMP_NOT_GE_K, "1-oJK", "jump unless R[a] >= K", COMPARE, GREATER_EQUAL, CONSTANT_RIGHT | NEGATED) \
    X(JUMP_EQ_K, "1-oJK", "jump if R[a] == K, a number", COMPARE, EQUAL, CONSTANT_RIGHT) \
    X(JUMP_NOT_EQ_K, "1-oJK", "jump unless R[a] == K, a number", COMPARE, EQUAL, CONSTANT_RIGHT | NEGATED) \
    X(JUMP_IS_K, "1-oJK", "jump if R[a] == K, which is not a number", COMPARE, SAME, CONSTANT_RIGHT) \
    X(JUMP_NOT_IS_K, "1-oJK", "jump unless R[a] == K, which is not a number", COMPARE, SAME, CONSTANT_RIGHT | NEGATED)

#define OPCODES(X) \
    X(MOVE, "d1-", "R[a] = R[b]", MOVE, NONE, 0) \
    X(LOAD, "d--K", "R[a] = K", MOVE, NONE, 0) \
    X(GET_GLOBAL, "d--G", "R[a] = G, which must be set", GET_GLOBAL, NONE, 0) \
    X(PEEK_GLOBAL, "d--G", "R[a] = G, set or not", PEEK_GLOBAL, NONE, 0) \
    X(SET_GLOBAL, "1--G", "G = R[a]", SET_GLOBAL, NONE, 0) \
    X(OPEN_GLOBALS, "---", "move top-level variables into registers", MOVE_GLOBALS, NONE, 0) \
    X(CLOSE_GLOBALS, "---", "move top-level variables out of registers", MOVE_GLOBALS, NONE, 0) \
    X(GET_CAPTURE, "dn-", "R[a] = capture b", GET_CAPTURE, NONE, 0) \
    X(GET_OUTER, "dn-", "R[a] = the cell in capture b", GET_OUTER, NONE, 0) \
    X(SET_OUTER, "1n-", "the cell in capture b = R[a]", SET_OUTER, NONE, 0) \
    X(NEW_CELL, "d1-", "R[a] = a new cell holding R[b]", NEW_CELL, NONE, 0) \
    X(GET_CELL, "d1-", "R[a] = the cell in R[b]", GET_CELL, NONE, 0) \
    X(SET_CELL, "12-", "the cell in R[b] = R[a]", SET_CELL, NONE, 0) \
    X(CHECK_SET, "1--N", "fail unless R[a], named K, is set", CHECK_SET, NONE, 0) \
    X(CHECK_BOOLEAN, "1-o", "fail unless R[a] is a boolean", CHECK_BOOLEAN, NONE, 0) \
    X(CHECK_LENGTH, "1n-", "fail unless R[a] is a list of b items", CHECK_LENGTH, NONE, 0) \
    ARITHMETIC_OPCODES(X) \
    X(NEGATE, "d1o", "R[a] = -R[b]", OPERATE, NEGATE, 0) \
    X(NOT, "d1-", "R[a] = not R[b]", NOT, NONE, 0) \
    X(OPERATE, "d1oR", "R[a] = R[b] with operator c and R[d]", OPERATE, NONE, 0) \
    X(JUMP, "---J", "jump", JUMP, NONE, ENDS_PATH) \
    X(TICK, "---", "take a step from the budget", TICK, NONE, TAKES_STEP) \
    X(JUMP_TRUE, "1--J", "jump if R[a] is true", TEST, NONE, 0) \
    X(JUMP_FALSE, "1--J", "jump if R[a] is false", TEST, NONE, NEGATED) \
    X(JUMP_SET, "1--J", "jump if R[a] is set", TEST_SET, NONE, 0) \
    COMPARING_OPCODES(X) \
    X(COUNT_START, "uun", "check that R[a] and R[b] can be the ends of a counted loop; if c, cut them to whole numbers", COUNT_START, NONE, 0) \
    X(COUNT_LT, "u2-J", "R[a] += 1; take a step; jump if R[a] < R[b]", COUNT, LESS, TAKES_STEP) \
    X(COUNT_LE, "u2-J", "R[a] += 1; take a step; jump if R[a] <= R[b]", COUNT, LESS_EQUAL, TAKES_STEP) \
    X(ITERABLE, "d1-", "R[a] = what a loop over R[b] walks", ITERABLE, NONE, 0) \
    X(FOR_START, "sn-J", "begin to walk R[a], with state in the next two registers; if b, stop at its present length; jump", FOR_START, NONE, ENDS_PATH) \
    X(FOR_NEXT, "ld-J", "take a step; if R[a] has more, R[b] = the next item and jump", FOR_NEXT, NONE, TAKES_STEP | TAKES_ITEMS) \
    X(FOR_NEXT_PAIR, "lddJ", "take a step; if R[a] has more, R[b], R[c] = the next pair and jump", FOR_NEXT, NONE, TAKES_STEP | TAKES_ITEMS) \
    X(FOR_VALUE, "ld-J", "take a step; if R[a] has more, R[b] = the next value and jump", FOR_NEXT, NONE, TAKES_STEP) \
    X(FOR_KEY_VALUE, "lddJ", "take a step; if R[a] has more, R[b], R[c] = the next key and value and jump", FOR_NEXT, NONE, TAKES_STEP) \
    X(NEW_LIST, "dvn", "R[a] = a list of the c values from R[b]", NEW_LIST, NONE, 0) \
    X(BEGIN_LIST, "d--N", "R[a] = an empty list with room for K items", FILL, NONE, 0) \
    X(APPEND, "1vn", "append the c values from R[b] to R[a]", FILL, NONE, 0) \
    X(SPREAD, "12n", "append the items of R[b] to R[a]; c says whether they are arguments", FILL, NONE, 0) \
    X(END_LIST, "d1-", "R[a] = R[b], a finished list literal", MOVE, NONE, 0) \
    X(NEW_RECORD, "dv-S", "R[a] = a map of the keys of S and the values from R[b]", NEW_RECORD, NONE, 0) \
    X(PUT_FIELD, "12-N", "give the map R[a] the field K with the value R[b]", FILL, NONE, 0) \
    X(GET_INDEX, "d12", "R[a] = R[b][R[c]]", GET_INDEX, NONE, 0) \
    X(GET_ITEM, "d1i", "R[a] = R[b][c]", GET_INDEX, NONE, 0) \
    X(PEEK_INDEX, "d12", "R[a] = R[b][R[c]], or nil if that is absent", GET_INDEX, NONE, LENIENT) \
    X(PEEK_ITEM, "d1i", "R[a] = R[b][c], or nil if that is absent", GET_INDEX, NONE, LENIENT) \
    X(SET_INDEX, "312", "R[b][R[c]] = R[a]", SET_INDEX, NONE, 0) \
    X(GET_FIELD, "d1-NC", "R[a] = R[b].K", GET_FIELD, NONE, 0) \
    X(SET_FIELD, "21-NCC", "R[b].K = R[a]", SET_FIELD, NONE, 0) \
    X(INTERPOLATE, "dvn", "R[a] = the texts of the c values from R[b], joined", INTERPOLATE, NONE, 0) \
    X(CLOSURE, "d--P", "R[a] = a function made from P", CLOSURE, NONE, 0) \
    X(CALL, "fnd", "R[c] = R[a](b arguments)", CALL, NONE, CALLS) \
    X(CALL_GLOBAL, "andG", "R[c] = G(b arguments)", CALL_GLOBAL, NONE, CALLS) \
    X(CALL_METHOD, "mnd", "R[c] = R[a](b arguments) with the receiver R[a+1]", CALL, NONE, CALLS) \
    X(INVOKE, "andNRCC", "R[c] = R[d].K(b arguments), the first of which is R[e]", INVOKE, NONE, CALLS) \
    X(NEW, "fnd", "R[c] = a new instance of R[a], constructed with b arguments", NEW, NONE, CALLS) \
    X(CALL_SPREAD, "tndN", "as the call with opcode b, with the list R[a+2] as its arguments", CALL_SPREAD, NONE, 0) \
    X(PRIMITIVE, "andM", "R[c] = M(b arguments)", PRIMITIVE, NONE, 0) \
    X(RETURN, "1--", "return R[a]", RETURN, NONE, ENDS_PATH) \
    X(MARK, "1n-NNN", "count a moment or a write of kind b, in a recording", MARK, NONE, 0) \
    X(RESUME, "---", "run the next step of a task", STOP, NONE, ENDS_PATH) \
    X(HALT, "---", "return to the host", STOP, NONE, ENDS_PATH)
// clang-format on

#define AS_OPCODE(name, ...) OP_##name,
typedef enum { OPCODES(AS_OPCODE) OPCODE_COUNT } Opcode;

/* Added to an `o` operand when the source had the operands the other way round. The operator
 * itself is as the source had it, so `1 < x` is JUMP_GT_K with LESS and this flag. */
enum { OPERANDS_SWAPPED = 0x100 };

enum { HANDLER_BITS = IS_WASM ? 8 : 9 };

union Word {
    struct {
        uint16_t handler : HANDLER_BITS, plain : 16 - HANDLER_BITS;
        uint16_t a, b, c;
    };
    struct {
        uint16_t d, e;
        uint16_t field; /* The slot of a cached callee. */
    };
    Value value;
    double number;
    Word *target;
    Global *global;
    Prototype *prototype;
    Shape *shape;
    const struct Method *method;
    uint64_t key; /* What a cache was filled for: see member_key. */
};

/* Operands are 16 bits of bytes. */
enum { MAX_REGISTERS = 8190 };

typedef struct OpcodeInfo {
    char format[8];
    uint8_t length, action, operation, traits;
} OpcodeInfo;

extern const OpcodeInfo opcode_info[OPCODE_COUNT];

ALWAYS_INLINE const char *opcode_format(Opcode opcode) { return opcode_info[opcode].format; }
/* In words. */
ALWAYS_INLINE uint32_t opcode_length(Opcode opcode) { return opcode_info[opcode].length; }
ALWAYS_INLINE bool opcode_has(Opcode opcode, uint32_t trait) {
    return opcode_info[opcode].traits & trait;
}

/* The arithmetic or comparing opcode with this operator and just these traits, or OPCODE_COUNT. */
Opcode opcode_for(Operator operation, uint32_t traits);
