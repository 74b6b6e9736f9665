/* arithmetic.c: every operator on numbers, in one place. */
#include "vm/run/arithmetic.h"

#define AS_SYMBOL(name, symbol) symbol,

const char *operator_symbol(Operator operation) {
    static const char symbols[][5] = {OPERATORS(AS_SYMBOL)};
    return symbols[operation];
}

Value number_operate(Operator operation, double left, double right) {
    if (is_comparison(operation))
        return boolean_value(order_satisfies(number_order(left, right), operation));
    switch (operation) {
    case OPERATOR_ADD: return number_value(left + right);
    case OPERATOR_SUBTRACT: return number_value(left - right);
    case OPERATOR_MULTIPLY: return number_value(left * right);
    case OPERATOR_DIVIDE: return number_value(left / right);
    case OPERATOR_MODULO: return number_value(number_modulo(left, right));
    case OPERATOR_POWER: return number_value(number_power(left, right));
    case OPERATOR_NEGATE: return number_value(-left);
    case OPERATOR_BIT_NOT: return number_value(~number_to_bits(left));
    default:
        return number_value(bits_operate(operation, number_to_bits(left), number_to_bits(right)));
    }
}
