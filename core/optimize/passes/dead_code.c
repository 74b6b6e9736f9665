/* dead_code.c: taking out the nodes that nothing needs.
 *
 * The builder makes many: a boxed form that was never stored, a PHI of a register that no later
 * instruction read. Whatever has an effect is needed, and so is all that it uses, which includes
 * the values in its snapshot. A MOVE is needed only if its PHI is. */
#include "optimize/ir.h"

static bool need(Graph *graph, Ref ref) {
    const bool is_news = ref && !graph->nodes[ref].is_live;
    if (is_news) graph->nodes[ref].is_live = true;
    return is_news;
}

static bool is_needed(const Graph *graph, const IrNode *node) {
    if (node->op == IR_MOVE) return graph->nodes[node->inputs[0]].is_live;
    return node->is_live || ir_has(node, EXITS | MAY_FAIL) || !ir_has(node, PURE | UNUSED_GOES);
}

/* Going backwards, one sweep finds all but what loops carry round. */
static bool sweep(Graph *graph) {
    bool has_news = false;
    for (uint32_t ref = graph->node_count; --ref;) {
        IrNode *node = &graph->nodes[ref];
        if (node->block == DEAD_BLOCK || !is_needed(graph, node)) continue;
        node->is_live = true;
        need(graph, node->inputs[0]);
        has_news |= need(graph, node->inputs[1]) && node->op == IR_MOVE;
        if (!node->snapshot || graph->snapshots[node->snapshot].is_used) continue;
        Snapshot *snapshot = &graph->snapshots[node->snapshot];
        snapshot->is_used = true;
        for (uint32_t index = 0; index < snapshot->entry_count; index++)
            need(graph, graph->entries[snapshot->first_entry + index].value);
    }
    for (uint32_t ref = 1; ref < graph->node_count; ref++) {
        const IrNode *node = &graph->nodes[ref];
        has_news |= node->op == IR_MOVE && node->block != DEAD_BLOCK && !node->is_live &&
                    is_needed(graph, node);
    }
    return has_news;
}

void ir_finish(Graph *graph) {
    while (sweep(graph)) continue;
    FOR_EACH_BLOCK(block, graph) {
        Ref *link = &graph->blocks[block].first;
        FOR_EACH_NODE(ref, graph, block) {
            const IrNode *node = &graph->nodes[ref];
            if (!node->is_live || node->op == IR_LABEL) continue;
            *link = ref;
            link = &graph->nodes[ref].next;
        }
        *link = 0;
    }
#ifdef STEEP_TESTING
    if (graph->vm->switches.prints_ir) ir_print(graph);
    ASSERT(!ir_verify(graph));
#endif
}
