/* verify.c: checking, in testing builds, that a finished graph is well formed. */
#include "optimize/ir.h"

#ifdef STEEP_TESTING

/* Whether `ref` has been worked out wherever `user` is reached. */
static bool is_available(const Graph *graph, Ref ref, Ref user) {
    const IrNode *node = &graph->nodes[ref];
    if (node->op == IR_CONSTANT || node->op == IR_SUNK) return true;
    const uint32_t block = graph->nodes[user].block;
    if (node->block != block) return node->is_live && ir_dominates(graph, node->block, block);
    while (ref && ref != user) ref = graph->nodes[ref].next;
    return node->is_live && ref;
}

static bool is_terminator(const IrNode *node) {
    return node->op == IR_IF || node->op == IR_JUMP || node->op == IR_RETURN ||
           node->op == IR_RETURN_BOOLEAN || node->op == IR_EXIT;
}

static const char *check_inputs(const Graph *graph, Ref ref) {
    const IrNode *node = &graph->nodes[ref];
    for (int index = node->op == IR_MOVE; index < 2; index++) {
        const char letter = ir_op_info[node->op].types[1 + index];
        const IrNode *input = &graph->nodes[node->inputs[index]];
        if (!node->inputs[index] && (!letter || node->op == IR_CALL_CODE)) continue;
        if (!letter || !node->inputs[index] || input->op == IR_SUNK)
            return "an input is missing, sunk or unwanted";
        if (letter != '*' && input->type != ir_type_of_letter(letter))
            return "an input has the wrong type";
        if (!is_available(graph, node->inputs[index], ref))
            return "an input may not have been worked out";
    }
    if (node->op == IR_MOVE &&
        graph->nodes[node->inputs[0]].type != graph->nodes[node->inputs[1]].type)
        return "a PHI is given the wrong type";
    return NULL;
}

static const char *check_snapshot(const Graph *graph, Ref ref) {
    const IrNode *node = &graph->nodes[ref];
    const Snapshot *snapshot = &graph->snapshots[node->snapshot];
    if (ir_has(node, EXITS) != (node->snapshot != 0)) return "a snapshot is missing or unwanted";
    for (uint32_t index = 0; index < snapshot->entry_count; index++)
        if (!is_available(graph, graph->entries[snapshot->first_entry + index].value, ref))
            return "a value of a snapshot may not have been worked out";
    return NULL;
}

static const char *check_jump(const Graph *graph, const IrNode *jump) {
    const IrBlock *target = &graph->blocks[jump->bits];
    if (jump->bits <= jump->block)
        return jump->block <= target->loop_end ? NULL
                                               : "a jump goes back, but not to its loop's head";
    return target->loop > jump->block ? "a jump goes into a loop" : NULL;
}

const char *ir_verify(const Graph *graph) {
    FOR_EACH_BLOCK(block, graph) {
        FOR_EACH_NODE(ref, graph, block) {
            const IrNode *node = &graph->nodes[ref];
            const char *fault = is_terminator(node) != !node->next
                                    ? "a block does not end in just one jump"
                                    : check_inputs(graph, ref);
            if (!fault && graph->entrance) fault = check_snapshot(graph, ref);
            if (!fault && graph->entrance && node->op > IR_EXIT)
                fault = "a unit has a generic operation";
            if (!fault && node->op == IR_JUMP) fault = check_jump(graph, node);
            if (fault) return fault;
        }
    }
    return NULL;
}

#endif
