/* numbering.c: using an earlier node in place of an equal one, which is called value numbering.
 *
 * A load counts as equal only if it also follows the same change of memory. Guards are numbered
 * too, so once `p` has been found to have a shape, `p.x * p.y` does not check again. A branch
 * leaves a KNOWN node in each of its paths, which does as well as a guard. */
#include "optimize/builder.h"

static uint32_t numbered_op(const IrNode *node) {
    return node->op == IR_KNOWN ? IR_GUARD : node->op;
}

static uint32_t hash_of(const IrNode *node) {
    const uint32_t bits = (uint32_t)(node->bits ^ node->bits >> 32);
    const uint32_t hash = (numbered_op(node) + node->inputs[0] * 61U + node->inputs[1] * 4099U +
                           node->memory * 131U + bits * 31U) *
                          0x9E3779B1U;
    return hash / (UINT32_MAX / NUMBERING_SIZE + 1);
}

static bool is_numbered(const Builder *builder, const IrNode *node) {
    return ir_has(node, PURE) && (node->op == IR_CONSTANT || uses_pass(builder, PASS_NUMBERING));
}

Ref find_equal_node(const Builder *builder, const IrNode *model) {
    if (!is_numbered(builder, model)) return 0;
    for (Ref ref = builder->numbering[hash_of(model)]; ref; ref = node_of(builder, ref)->twin) {
        const IrNode *node = node_of(builder, ref);
        if (numbered_op(node) == numbered_op(model) && node->type == model->type &&
            node->inputs[0] == model->inputs[0] && node->inputs[1] == model->inputs[1] &&
            node->memory == model->memory && node->bits == model->bits &&
            (node->op == IR_CONSTANT || ir_dominates(builder->graph, node->block, builder->block)))
            return ref;
    }
    return 0;
}

void number_node(Builder *builder, Ref ref) {
    IrNode *node = node_of(builder, ref);
    if (!is_numbered(builder, node)) return;
    Ref *first = &builder->numbering[hash_of(node)];
    node->twin = *first;
    *first = ref;
}

/* Code is still built after a guard that always fails, and must not take falsehood as proven. */
Ref find_proof(Builder *builder, Ref condition) {
    if (is_constant(builder, condition)) return 0;
    return find_equal_node(builder, &(IrNode){.op = IR_GUARD, .inputs = {condition}});
}
