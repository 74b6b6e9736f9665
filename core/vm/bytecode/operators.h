/* operators.h: the operators of both languages. */
#pragma once

#define OPERATORS(X) /* name, symbol */                       \
    X(ADD, "+")                                               \
    X(SUBTRACT, "-")                                          \
    X(MULTIPLY, "*")                                          \
    X(DIVIDE, "/")                                            \
    X(MODULO, "%")                                            \
    X(POWER, "**")                                            \
    X(BIT_AND, "&")                                           \
    X(BIT_OR, "|")                                            \
    X(BIT_XOR, "^")                                           \
    X(SHIFT_LEFT, "<<")                                       \
    X(SHIFT_RIGHT, ">>")                                      \
    X(LESS, "<")                                              \
    X(LESS_EQUAL, "<=")                                       \
    X(GREATER, ">")                                           \
    X(GREATER_EQUAL, ">=")                                    \
    X(EQUAL, "==")                                            \
    X(NOT_EQUAL, "!=")                                        \
    X(SAME, "case") /* values_equal, as a switch compares. */ \
    X(NEGATE, "-")                                            \
    X(BIT_NOT, "~")                                           \
    X(NOT, "!")                                               \
    X(INCREMENT, "++")                                        \
    X(DECREMENT, "--")                                        \
    X(AND, "and")                                             \
    X(OR, "or")                                               \
    X(IN, "in")                                               \
    X(RANGE, "..")

#define AS_OPERATOR(name, symbol) OPERATOR_##name,
typedef enum { OPERATORS(AS_OPERATOR) OPERATOR_NONE } Operator;

const char *operator_symbol(Operator operation);
