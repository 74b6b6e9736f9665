/* opcodes.h: the instruction set.
 *
 * Code is an array of 8-byte words. An instruction is one word, and is followed by a word for each
 * constant, jump target and inline cache that it needs, so the run loop finds everything at a fixed
 * distance from `pc`. Register operands are stored in bytes from the frame's base.
 *
 * `plain` is the opcode that the compiler wrote and never changes: read that one. `handler` is
 * what the run loop dispatches on, and may name a specialised or fused form of it.
 *
 * A format has one letter for each of a, b and c: `r` a register, `n` a number, `o` an Operator,
 * `-` unused. Then one for each further word: `K` a constant, `J` a jump target, `G` a Global,
 * `P` a Prototype, `S` a Shape, `M` a Method, `R` two more registers, `C` a cache.
 *
 * A call has its callee in R[a], its receiver in R[a+1] and b arguments after that, and puts its
 * result in R[c]. */
#pragma once
#include "vm/object/value.h"

#define OPCODES(X) /* name, format, meaning */                                                     \
    X(MOVE, "rr-", "R[a] = R[b]")                                                                  \
    X(LOAD, "r--K", "R[a] = K")                                                                    \
    X(GET_GLOBAL, "r--G", "R[a] = G, which must be set")                                           \
    X(PEEK_GLOBAL, "r--G", "R[a] = G, set or not")                                                 \
    X(SET_GLOBAL, "r--G", "G = R[a]")                                                              \
    X(OPEN_GLOBALS, "---", "move top-level variables into registers")                              \
    X(CLOSE_GLOBALS, "---", "move top-level variables out of registers")                           \
    X(GET_CAPTURE, "rn-", "R[a] = capture b")                                                      \
    X(GET_OUTER, "rn-", "R[a] = the cell in capture b")                                            \
    X(SET_OUTER, "rn-", "the cell in capture b = R[a]")                                            \
    X(NEW_CELL, "rr-", "R[a] = a new cell holding R[b]")                                           \
    X(GET_CELL, "rr-", "R[a] = the cell in R[b]")                                                  \
    X(SET_CELL, "rr-", "the cell in R[b] = R[a]")                                                  \
    X(CHECK_SET, "r--K", "fail unless R[a], named K, is set")                                      \
    X(CHECK_BOOLEAN, "r-o", "fail unless R[a] is a boolean")                                       \
    X(CHECK_LENGTH, "rn-", "fail unless R[a] is a list of b items")                                \
    X(ADD, "rrr", "R[a] = R[b] + R[c]")                                                            \
    X(SUBTRACT, "rrr", "R[a] = R[b] - R[c]")                                                       \
    X(MULTIPLY, "rrr", "R[a] = R[b] * R[c]")                                                       \
    X(DIVIDE, "rrr", "R[a] = R[b] / R[c]")                                                         \
    X(MODULO, "rrr", "R[a] = R[b] % R[c]")                                                         \
    X(POWER, "rrr", "R[a] = R[b] ** R[c]")                                                         \
    X(BIT_AND, "rrr", "R[a] = R[b] & R[c]")                                                        \
    X(BIT_OR, "rrr", "R[a] = R[b] | R[c]")                                                         \
    X(BIT_XOR, "rrr", "R[a] = R[b] ^ R[c]")                                                        \
    X(SHIFT_LEFT, "rrr", "R[a] = R[b] << R[c]")                                                    \
    X(SHIFT_RIGHT, "rrr", "R[a] = R[b] >> R[c]")                                                   \
    X(ADD_K, "rroK", "R[a] = R[b] + K")                                                            \
    X(SUBTRACT_K, "rroK", "R[a] = R[b] - K")                                                       \
    X(MULTIPLY_K, "rroK", "R[a] = R[b] * K")                                                       \
    X(DIVIDE_K, "rroK", "R[a] = R[b] / K")                                                         \
    X(MODULO_K, "rroK", "R[a] = R[b] % K")                                                         \
    X(K_SUBTRACT, "rroK", "R[a] = K - R[b]")                                                       \
    X(K_DIVIDE, "rroK", "R[a] = K / R[b]")                                                         \
    X(NEGATE, "rro", "R[a] = -R[b]")                                                               \
    X(NOT, "rr-", "R[a] = not R[b]")                                                               \
    X(OPERATE, "rroR", "R[a] = R[b] with operator c and R[d]")                                     \
    X(JUMP, "---J", "jump")                                                                        \
    X(TICK, "---", "take a step from the budget")                                                  \
    X(JUMP_TRUE, "r--J", "jump if R[a] is true")                                                   \
    X(JUMP_FALSE, "r--J", "jump if R[a] is false")                                                 \
    X(JUMP_SET, "r--J", "jump if R[a] is set")                                                     \
    X(JUMP_LT, "rroJ", "jump if R[a] < R[b]")                                                      \
    X(JUMP_NOT_LT, "rroJ", "jump unless R[a] < R[b]")                                              \
    X(JUMP_LE, "rroJ", "jump if R[a] <= R[b]")                                                     \
    X(JUMP_NOT_LE, "rroJ", "jump unless R[a] <= R[b]")                                             \
    X(JUMP_EQ, "rroJ", "jump if R[a] == R[b]")                                                     \
    X(JUMP_NOT_EQ, "rroJ", "jump unless R[a] == R[b]")                                             \
    X(JUMP_LT_K, "r-oJK", "jump if R[a] < K")                                                      \
    X(JUMP_NOT_LT_K, "r-oJK", "jump unless R[a] < K")                                              \
    X(JUMP_LE_K, "r-oJK", "jump if R[a] <= K")                                                     \
    X(JUMP_NOT_LE_K, "r-oJK", "jump unless R[a] <= K")                                             \
    X(JUMP_GT_K, "r-oJK", "jump if R[a] > K")                                                      \
    X(JUMP_NOT_GT_K, "r-oJK", "jump unless R[a] > K")                                              \
    X(JUMP_GE_K, "r-oJK", "jump if R[a] >= K")                                                     \
    X(JUMP_NOT_GE_K, "r-oJK", "jump unless R[a] >= K")                                             \
    X(JUMP_EQ_K, "r-oJK", "jump if R[a] == K, a number")                                           \
    X(JUMP_NOT_EQ_K, "r-oJK", "jump unless R[a] == K, a number")                                   \
    X(JUMP_IS_K, "r-oJK", "jump if R[a] == K, which is not a number")                              \
    X(JUMP_NOT_IS_K, "r-oJK", "jump unless R[a] == K, which is not a number")                      \
    X(COUNT_START, "rr-", "check that R[a] and R[b] can be the ends of a counted loop")            \
    X(COUNT_LT, "rr-J", "R[a] += 1; take a step; jump if R[a] < R[b]")                             \
    X(COUNT_LE, "rr-J", "R[a] += 1; take a step; jump if R[a] <= R[b]")                            \
    X(ITERABLE, "rr-", "R[a] = what a loop over R[b] walks")                                       \
    X(FOR_START, "r--J", "begin to walk R[a], with state in the next two registers; jump")         \
    X(FOR_NEXT, "rr-J", "take a step; if R[a] has more, R[b] = the next item and jump")            \
    X(FOR_NEXT_PAIR, "rrrJ", "take a step; if R[a] has more, R[b], R[c] = the next pair and jump") \
    X(NEW_LIST, "rrn", "R[a] = a list of the c values from R[b]")                                  \
    X(BEGIN_LIST, "r--K", "R[a] = an empty list with room for K items")                            \
    X(APPEND, "rrn", "append the c values from R[b] to R[a]")                                      \
    X(SPREAD, "rrn", "append the items of R[b] to R[a]; c says whether they are arguments")        \
    X(END_LIST, "rr-", "R[a] = R[b], a finished list literal")                                     \
    X(NEW_RECORD, "rr-S", "R[a] = a map of the keys of S and the values from R[b]")                \
    X(PUT_FIELD, "rr-K", "give the map R[a] the field K with the value R[b]")                      \
    X(GET_INDEX, "rrr", "R[a] = R[b][R[c]]")                                                       \
    X(GET_ITEM, "rrn", "R[a] = R[b][c]")                                                           \
    X(SET_INDEX, "rrr", "R[b][R[c]] = R[a]")                                                       \
    X(GET_FIELD, "rr-KC", "R[a] = R[b].K")                                                         \
    X(SET_FIELD, "rr-KCC", "R[b].K = R[a]")                                                        \
    X(INTERPOLATE, "rrn", "R[a] = the texts of the c values from R[b], joined")                    \
    X(CLOSURE, "r--P", "R[a] = a function made from P")                                            \
    X(CALL, "rnrC", "R[c] = R[a](b arguments)")                                                    \
    X(CALL_GLOBAL, "rnrG", "R[c] = G(b arguments)")                                                \
    X(CALL_METHOD, "rnrC", "R[c] = R[a](b arguments) with the receiver R[a+1]")                    \
    X(INVOKE, "rnrKRCC", "R[c] = R[d].K(b arguments), the first of which is R[e]")                 \
    X(NEW, "rnrC", "R[c] = a new instance of R[a], constructed with b arguments")                  \
    X(CALL_SPREAD, "rnrK", "as the call with opcode b, with the list R[a+2] as its arguments")     \
    X(PRIMITIVE, "rnrM", "R[c] = M(b arguments)")                                                  \
    X(RETURN, "r--", "return R[a]")                                                                \
    X(RESUME, "---", "run the next step of a task")                                                \
    X(HALT, "---", "return to the host")

#define AS_OPCODE(name, format, meaning) OP_##name,
typedef enum { OPCODES(AS_OPCODE) OPCODE_COUNT } Opcode;

/* Added to an `o` operand when the source had the operands the other way round. The operator
 * itself is as the source had it, so `1 < x` is JUMP_GT_K with LESS and this flag. */
enum { OPERANDS_SWAPPED = 0x100 };

union Word {
    struct {
        uint8_t handler, plain;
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
    Object *callee; /* A Prototype or a Class. */
    const struct Method *method;
    uint64_t key; /* What a cache was filled for: see member_key. */
};

/* Operands are 16 bits of bytes. */
enum { MAX_REGISTERS = 8190 };

const char *opcode_format(Opcode opcode);

extern const uint8_t opcode_lengths[OPCODE_COUNT];
/* In words. */
ALWAYS_INLINE uint32_t opcode_length(Opcode opcode) { return opcode_lengths[opcode]; }
