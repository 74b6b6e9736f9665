/* attempts.c: starting a graph from nothing, and giving it up if it outgrows its arrays. */
#include "optimize/builder.h"

void builder_begin(Builder *builder, Graph *graph, Edge *edges, uint32_t edge_limit) {
    memset(builder, 0, offsetof(Builder, numbering));
    builder->graph = graph;
    builder->vm = graph->vm;
    builder->edges = edges;
    builder->edge_limit = edge_limit;
}

static void reset(Builder *builder) {
    Graph *graph = builder->graph;
    graph->node_count = 1;
    graph->block_count = FIRST_BLOCK;
    graph->nodes[0] = (IrNode){.kinds = KINDS_ALL};
    graph->blocks[DEAD_BLOCK] = (IrBlock){0};
    builder->state = &builder->first_state;
    builder->sunk_end = FIRST_SUNK_SLOT;
    builder->edge_count = builder->waiting_count = 0;
    builder->spare_edges = NULL;
    builder->loop = NULL;
    memset(builder->numbering, 0, sizeof builder->numbering);
    memset(builder->state, 0, sizeof(State));
    start_block(builder, DEAD_BLOCK);
    forget_memory(builder, UINT32_MAX, append_node(builder, IR_LABEL, 0, 0, 0));
}

NEVER_INLINE bool attempt_build(Builder *builder, void (*build)(Builder *builder)) {
    if (CATCHER_SET(builder->way_out)) return false;
    reset(builder);
    build(builder);
    return true;
}

void refuse_as_too_large(Builder *builder) { CATCHER_JUMP(builder->way_out); }
