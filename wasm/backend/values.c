/* values.c: the nodes that give a value, most of which are one wasm instruction. */
#include "lowering.h"

static const uint8_t opcodes[IR_OP_COUNT] = {
    [IR_BOX_DOUBLE] = BITS_OF_F64,
    [IR_UNBOX_DOUBLE] = F64_OF_BITS,
    [IR_UNBOX_POINTER] = I32_OF_I64,
    [IR_WHOLE_TO_DOUBLE] = F64_OF_I64,
    [IR_ADD] = I64_ADD,
    [IR_SUBTRACT] = I64_SUB,
    [IR_MULTIPLY] = I64_MUL,
    [IR_REMAINDER] = I64_REM_U,
    [IR_AND] = I64_AND,
    [IR_OR] = I64_OR,
    [IR_XOR] = I64_XOR,
    [IR_SHIFT_LEFT] = I64_SHL,
    [IR_SHIFT_RIGHT] = I64_SHR_U,
    [IR_SHIFT_SIGNED] = I64_SHR_S,
    [IR_EQUAL] = I64_EQ,
    [IR_LESS] = I64_LT_S,
    [IR_BELOW] = I64_LT_U,
    [IR_DOUBLE_ADD] = F64_ADD,
    [IR_DOUBLE_SUBTRACT] = F64_SUB,
    [IR_DOUBLE_MULTIPLY] = F64_MUL,
    [IR_DOUBLE_DIVIDE] = F64_DIV,
    [IR_DOUBLE_NEGATE] = F64_NEG,
    [IR_DOUBLE_ABS] = F64_ABS,
    [IR_DOUBLE_SQRT] = F64_SQRT,
    [IR_DOUBLE_FLOOR] = F64_FLOOR,
    [IR_DOUBLE_EQUAL] = F64_EQ,
    [IR_DOUBLE_LESS] = F64_LT,
    [IR_DOUBLE_AT_MOST] = F64_LE,
    [IR_NOT] = I32_EQZ,
    [IR_BOTH] = I32_AND,
    [IR_SAME] = I32_EQ,
    [IR_LOAD_VALUE] = I64_LOAD,
    [IR_LOAD_POINTER] = I32_LOAD,
    [IR_LOAD_32] = I64_LOAD_32,
    [IR_LOAD_8] = I64_LOAD_8,
};

static const IrNode *source_node(const Lowering *lowering, Ref ref) {
    return &lowering->graph->nodes[ir_source(lowering->graph, ref)];
}

void push_state(Lowering *lowering) {
    assemble_i32(&lowering->out, (uintptr_t)lowering->graph->vm);
}

void call_helper(Lowering *lowering, Helper helper) {
    assemble_with(&lowering->out, CALL, import_index(lowering, (uintptr_t)helper, HELPER_TYPE));
}

static void push_constant(Assembler *out, const IrNode *node) {
    if (node->type == IR_DOUBLE) {
        assemble(out, F64_CONST);
        assemble_bytes(out, &node->bits, sizeof node->bits);
    } else if (node->type >= IR_BOOLEAN) {
        assemble_i32(out, (uint32_t)node->bits);
    } else {
        assemble_i64(out, node->bits);
    }
}

void push_value(Lowering *lowering, Ref ref) {
    const IrNode *node = source_node(lowering, ref);
    if (node->op == IR_CONSTANT) push_constant(&lowering->out, node);
    else if (node->is_inline) push_result(lowering, node);
    else assemble_with(&lowering->out, LOCAL_GET, FIRST_SLOT + node->slot);
}

void push_opposite(Lowering *lowering, Ref condition) {
    const IrNode *node = source_node(lowering, condition);
    const bool is_negation = node->op == IR_NOT && node->is_inline;
    push_value(lowering, is_negation ? node->inputs[0] : condition);
    if (!is_negation) assemble(&lowering->out, I32_EQZ);
}

/* The low half of a whole number. */
static void push_narrow(Lowering *lowering, Ref ref) {
    const IrNode *node = source_node(lowering, ref);
    if (node->op == IR_CONSTANT) {
        assemble_i32(&lowering->out, (uint32_t)node->bits);
        return;
    }
    push_value(lowering, ref);
    assemble(&lowering->out, I32_OF_I64);
}

static bool fits_32_bits(const Lowering *lowering, Ref ref) {
    const IrNode *node = &lowering->graph->nodes[ref];
    return node->low >= 0 && node->high <= UINT32_MAX;
}

void push_result(Lowering *lowering, const IrNode *node) {
    Assembler *out = &lowering->out;
    const Ref first = node->inputs[0];
    const Ref second = node->inputs[1];
    if (node->op == IR_REMAINDER && fits_32_bits(lowering, first) &&
        fits_32_bits(lowering, second)) {
        push_narrow(lowering, first);
        push_narrow(lowering, second);
        CODE(out, I32_REM_U, I64_OF_U32);
        return;
    }
    if (node->op == IR_ASK || node->op == IR_CONSULT) push_state(lowering);
    if (first) push_value(lowering, first);
    if (second) (node->op == IR_OFFSET ? push_narrow : push_value)(lowering, second);
    switch (node->op) {
    case IR_PARAMETER:
    case IR_OUTPUT:
        CODE(out, LOCAL_GET, ACTIVATION);
        assemble_access(out, I64_LOAD,
                        ((uint32_t)node->bits + (node->op == IR_OUTPUT) * lowering->unit->size) *
                            sizeof(Value));
        break;
    case IR_BOX_BOOLEAN:
    case IR_BOX_POINTER:
        assemble(out, I64_OF_U32);
        assemble_i64(out, node->op == IR_BOX_POINTER ? node->bits : FALSE_VALUE);
        assemble(out, I64_OR);
        break;
    case IR_OFFSET:
        if (node->bits)
            assemble_bytes(out, (const uint8_t[]){I32_CONST, (uint8_t)node->bits, I32_SHL}, 3);
        assemble(out, I32_ADD);
        break;
    case IR_DOUBLE_TO_WHOLE: CODE(out, SATURATING, I64_OF_F64); break;
    case IR_DOUBLE_APPLY:
        assemble_with(out, CALL, import_index(lowering, (uintptr_t)node->bits, UNARY_TYPE));
        break;
    case IR_CONSULT:
    case IR_ASK: call_helper(lowering, (Helper)(uintptr_t)node->bits); break;
    default:
        if (ir_has(node, READS)) assemble_access(out, opcodes[node->op], (uint32_t)node->bits);
        else assemble(out, opcodes[node->op]);
    }
}
