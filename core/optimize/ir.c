/* ir.c: the table of operations, and what the pure ones mean. */
#include "optimize/ir.h"

#include <math.h>

#define AS_INFO(name, types, traits) {types, traits},

const IrOpInfo ir_op_info[IR_OP_COUNT] = {IR_OPS(AS_INFO)};

IrType ir_type_of_letter(char letter) {
    static const char letters[] = "-vdwbp";
    const char *found = strchr(letters, letter);
    return found ? (IrType)(found - letters) : IR_NOTHING;
}

Ref ir_source(const Graph *graph, Ref ref) {
    while (graph->nodes[ref].op == IR_AS_WHOLE || graph->nodes[ref].op == IR_AS_VALUE)
        ref = graph->nodes[ref].inputs[0];
    return ref;
}

/* A block's dominator always comes before it. */
bool ir_dominates(const Graph *graph, uint32_t earlier, uint32_t later) {
    while (later > earlier) later = graph->blocks[later].dominator;
    return later == earlier && earlier != DEAD_BLOCK;
}

static int64_t clamp_to_whole(double number) {
    if (fabs(number) < 0x1p63) return (int64_t)number;
    return number > 0 ? INT64_MAX : number < 0 ? INT64_MIN : 0;
}

uint64_t ir_compute(IrOp op, uint64_t first, uint64_t second, uint64_t bits) {
    const double left = as_number(first);
    const double right = as_number(second);
    switch (op) {
    case IR_BOX_BOOLEAN: return boolean_value(first);
    case IR_BOX_POINTER: return first | bits;
    case IR_UNBOX_POINTER: return (uintptr_t)as_address(first);
    case IR_WHOLE_TO_DOUBLE: return number_value((double)(int64_t)first);
    case IR_DOUBLE_TO_WHOLE: return (uint64_t)clamp_to_whole(left);
    case IR_ADD: return first + second;
    case IR_SUBTRACT: return first - second;
    case IR_MULTIPLY: return first * second;
    case IR_REMAINDER: return second ? first % second : 0;
    case IR_AND:
    case IR_BOTH: return first & second;
    case IR_OR: return first | second;
    case IR_XOR: return first ^ second;
    case IR_SHIFT_LEFT: return first << second % 64;
    case IR_SHIFT_RIGHT: return first >> second % 64;
    case IR_SHIFT_SIGNED: return (uint64_t)((int64_t)first >> second % 64);
    case IR_SAME:
    case IR_EQUAL: return first == second;
    case IR_LESS: return (int64_t)first < (int64_t)second;
    case IR_BELOW: return first < second;
    case IR_DOUBLE_ADD: return number_value(left + right);
    case IR_DOUBLE_SUBTRACT: return number_value(left - right);
    case IR_DOUBLE_MULTIPLY: return number_value(left * right);
    case IR_DOUBLE_DIVIDE: return number_value(left / right);
    case IR_DOUBLE_NEGATE: return number_value(-left);
    case IR_DOUBLE_ABS: return number_value(fabs(left));
    case IR_DOUBLE_SQRT: return number_value(sqrt(left));
    case IR_DOUBLE_FLOOR: return number_value(floor(left));
    case IR_DOUBLE_EQUAL: return left == right;
    case IR_DOUBLE_LESS: return left < right;
    case IR_DOUBLE_AT_MOST: return left <= right;
    case IR_DOUBLE_APPLY: return number_value(((double (*)(double))(uintptr_t)bits)(left));
    case IR_NOT: return !first;
    case IR_OFFSET: return (uintptr_t)(first + (second << bits));
    default: return first; /* The same bits, as another type. */
    }
}
