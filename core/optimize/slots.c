/* slots.c: deciding where each value lives, for any back end.
 *
 * A value that is used once, straight away, is *inline*: it is worked out where it is used. Any
 * other gets a *slot*, which it gives up after its last use. A slot is a local of the back end and
 * also a value of the activation, where it is put for a snapshot. One that calls need is *saved*
 * there once, as it is made. The others are put there only on the way to an exit. */
#include "optimize/ir.h"

typedef struct Planner {
    Graph *graph;
    uint16_t block_ends[MAX_BLOCKS]; /* Positions count nodes, in order. */
} Planner;

static IrNode *source_node(const Graph *graph, Ref ref) {
    return (IrNode *)&graph->nodes[ir_source(graph, ref)];
}

/* Until slots are given out, a node's `slot` counts the changes of memory before it. */
static void count_uses(Planner *planner) {
    Graph *graph = planner->graph;
    uint16_t position = 0;
    uint16_t changes = 0;
    FOR_EACH_BLOCK(block, graph) {
        FOR_EACH_NODE(ref, graph, block) {
            IrNode *node = &graph->nodes[ref];
            node->start = node->end = ++position;
            node->slot = changes;
            changes += ir_has(node, WRITES) || node->op == IR_ASK;
            if (ir_source(graph, ref) != ref) continue;
            for (int index = node->op == IR_MOVE; index < 2; index++) {
                IrNode *value = source_node(graph, node->inputs[index]);
                /* With memory as it was, so that a load may wait for a user that itself waits. */
                value->is_inline = !value->uses++ && value->block == block && ir_has(value, PURE) &&
                                   value->slot == node->slot;
            }
            const Snapshot *snapshot = &graph->snapshots[node->snapshot];
            const bool is_call = node->op == IR_CALL_CODE || node->op == IR_CALL_OUT;
            for (uint32_t index = 0; index < snapshot->entry_count; index++) {
                IrNode *value =
                    source_node(graph, graph->entries[snapshot->first_entry + index].value);
                value->is_saved |= is_call && !snapshot->is_rare;
                value->is_inline = false;
                value->uses += !value->uses;
            }
        }
        planner->block_ends[block] = position;
    }
}

/* A value that is made before a loop and used in it is needed to the loop's end. */
static void keep_until(const Planner *planner, Ref ref, const IrNode *user) {
    const Graph *graph = planner->graph;
    IrNode *value = source_node(graph, ref);
    if (value->is_inline) {
        keep_until(planner, value->inputs[0], user);
        keep_until(planner, value->inputs[1], user);
        return;
    }
    uint16_t end = user->start;
    const IrBlock *block = &graph->blocks[user->block];
    for (uint32_t head = block->loop_end ? user->block : block->loop; head > value->block;
         head = graph->blocks[head].loop)
        end = planner->block_ends[graph->blocks[head].loop_end];
    if (value->end < end) value->end = end;
}

static void find_lifetimes(const Planner *planner) {
    Graph *graph = planner->graph;
    FOR_EACH_BLOCK(block, graph) {
        FOR_EACH_NODE(ref, graph, block) {
            const IrNode *node = &graph->nodes[ref];
            if (node->is_inline || ir_source(graph, ref) != ref) continue;
            keep_until(planner, node->inputs[0], node);
            keep_until(planner, node->inputs[1], node);
            const Snapshot *snapshot = &graph->snapshots[node->snapshot];
            for (uint32_t index = 0; index < snapshot->entry_count; index++)
                keep_until(planner, graph->entries[snapshot->first_entry + index].value, node);
        }
    }
}

static IrType storage_of(IrType type) { return type == IR_WHOLE ? IR_VALUE : type; }

/* `busy_until` has the end of each slot's present value. A node's own inputs stay where they are
 * until it has been stored, so it never takes one of their slots. */
static void give_slot(Graph *graph, IrNode *node, uint16_t position, uint16_t *busy_until) {
    uint32_t slot = graph->parameter_count;
    while (slot < graph->slot_count &&
           (busy_until[slot] >= position || graph->slot_types[slot] != storage_of(node->type)))
        slot++;
    if (slot == graph->slot_count) graph->slot_count++;
    graph->slot_types[slot] = (uint8_t)storage_of(node->type);
    busy_until[slot] = node->end;
    node->slot = (uint16_t)slot;
    node->start = 0;
}

void ir_assign_slots(Graph *graph) {
    Planner planner = {graph};
    uint16_t busy_until[MAX_NODES];
    count_uses(&planner);
    find_lifetimes(&planner);
    graph->slot_count = graph->parameter_count;
    memset(graph->slot_types, IR_VALUE, graph->parameter_count);
    uint16_t position = 0;
    FOR_EACH_BLOCK(block, graph) {
        FOR_EACH_NODE(ref, graph, block) {
            /* A PHI has its slot from the first MOVE to it. */
            IrNode *node =
                &graph->nodes[graph->nodes[ref].op == IR_MOVE ? graph->nodes[ref].inputs[0] : ref];
            position++;
            if (node->op == IR_PARAMETER) node->slot = (uint16_t)node->bits;
            else if (node->type != IR_NOTHING && node->start && !node->is_inline &&
                     ir_source(graph, (Ref)(node - graph->nodes)) == node - graph->nodes)
                give_slot(graph, node, position, busy_until);
        }
    }
}

const IrNode *ir_value_to_store(const Graph *graph, const Snapshot *snapshot, uint32_t index) {
    const IrEntry *entries = graph->entries + snapshot->first_entry;
    const IrNode *value = source_node(graph, entries[index].value);
    if (value->is_saved || value->op == IR_CONSTANT || value->op == IR_SUNK ||
        value->op == IR_PARAMETER)
        return NULL;
    while (index--)
        if (source_node(graph, entries[index].value) == value) return NULL;
    return value;
}
