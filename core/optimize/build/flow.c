/* flow.c: branches, and joining the states of paths that meet.
 *
 * A jump leaves its block open, with a copy of the state. Only when the label is placed is it known
 * what each path must do to agree with the others: allocate an object that the others do not have,
 * box a number, spend its steps. That is then added to each, with the MOVEs and the jump. */
#include "optimize/builder.h"

void start_block(Builder *builder, uint32_t dominator) {
    Graph *graph = builder->graph;
    if (graph->block_count == graph->block_limit) refuse_as_too_large(builder);
    builder->block = graph->block_count++;
    graph->blocks[builder->block] = (IrBlock){
        .dominator = (uint16_t)dominator, .loop = builder->loop ? builder->loop->inside->block : 0};
}

static void copy_state(const Builder *builder, State *to, const State *from) {
    memmove(to, from, offsetof(State, slots) + builder->sunk_end * sizeof(Ref));
}

Edge *copy_path(Builder *builder) {
    Edge *edge = builder->spare_edges;
    if (edge) builder->spare_edges = edge->next;
    else if (builder->edge_count < builder->edge_limit)
        edge = &builder->edges[builder->edge_count++];
    else refuse_as_too_large(builder);
    edge->next = NULL;
    edge->block = (uint16_t)builder->block;
    copy_state(builder, &edge->state, builder->state);
    return edge;
}

void resume_path(Builder *builder, Edge *edge, const Word *pc) {
    builder->state = &edge->state;
    builder->block = edge->block;
    builder->pc = pc;
}

void release_edges(Builder *builder, Edge *first) {
    builder->state = &builder->first_state;
    for (Edge *next; first; first = next) {
        next = first->next;
        first->next = builder->spare_edges;
        builder->spare_edges = first;
    }
}

void jump_to(Builder *builder, Label *label) {
    if (!is_reachable(builder)) return;
    Edge *edge = copy_path(builder);
    forget_dead_registers(builder, &edge->state, label->pc);
    edge->next = label->edges;
    label->edges = edge;
    builder->block = DEAD_BLOCK;
}

static Ref assume(Builder *builder, Ref condition) {
    return add_node(builder, IR_KNOWN, condition, 0);
}

Ref jump_unless(Builder *builder, Ref condition, Label *label) {
    if (!is_reachable(builder)) return 0;
    const Ref opposite = negate(builder, condition);
    const bool is_settled = is_constant(builder, condition);
    const Ref proof = find_proof(builder, condition);
    if (is_settled ? node_of(builder, condition)->bits : proof) return proof;
    if (is_settled || find_proof(builder, opposite)) {
        jump_to(builder, label);
        return 0;
    }
    /* The blocks of an IF follow its own, which may not be the last if its path has been resumed.
     */
    if (builder->block != builder->graph->block_count - 1) {
        append_node(builder, IR_JUMP, 0, 0, builder->graph->block_count);
        start_block(builder, builder->block);
    }
    const uint32_t from = builder->block;
    append_node(builder, IR_IF, opposite, 0, 0);
    start_block(builder, from);
    assume(builder, opposite);
    jump_to(builder, label);
    start_block(builder, from);
    return assume(builder, condition);
}

void jump_if(Builder *builder, Ref condition, Label *label) {
    jump_unless(builder, negate(builder, condition), label);
}

Ref add_phi(Builder *builder, IrType type, uint32_t slot) {
    const Ref phi = append_node(builder, IR_PHI, 0, 0, slot);
    node_of(builder, phi)->type = (uint8_t)type;
    return phi;
}

IrType joined_type(const Builder *builder, IrType type, Ref value) {
    const IrType own = value ? node_of(builder, value)->type : IR_VALUE;
    const bool is_number = kinds_within(kinds_known(builder, value), KINDS_NUMBER);
    if (own == IR_WHOLE && !is_number) return IR_VALUE; /* It may be too large for a double. */
    if (type == IR_NOTHING || type == own) return own;
    return own != IR_VALUE && is_number && (type == IR_WHOLE || type == IR_DOUBLE) ? IR_DOUBLE
                                                                                   : IR_VALUE;
}

/* The slot keeps what it held until every slot has been converted, since any of them may exit. */
Ref convert_slot(Builder *builder, uint32_t slot, IrType type) {
    Ref value = builder->state->slots[slot];
    if (!value && slot >= FIRST_GLOBAL_SLOT && slot < FIRST_SUNK_SLOT)
        value = read_global(builder, builder->globals[slot - FIRST_GLOBAL_SLOT]);
    if (!value) value = value_constant(builder, NIL);
    if (type == IR_VALUE) value = to_value(builder, value);
    if (type == IR_DOUBLE) value = to_double(builder, value);
    return builder->state->slots[slot] = value;
}

void close_edge(Builder *builder, Edge *edge, uint32_t target) {
    builder->block = edge->block;
    if (!is_reachable(builder)) return;
    FOR_EACH_NODE(ref, builder->graph, target) {
        const IrNode *phi = node_of(builder, ref);
        if (phi->op == IR_PHI) append_node(builder, IR_MOVE, ref, edge->state.slots[phi->bits], 0);
    }
    append_node(builder, IR_JUMP, 0, 0, target);
    const Graph *graph = builder->graph;
    const bool is_in_branch = node_of(builder, graph->blocks[edge->block - 1].last)->op == IR_IF;
    if (target > edge->block && (is_in_branch || target != edge->block + 1U))
        builder->graph->blocks[target].is_jumped_to = true;
}

static Ref slot_of(const Builder *builder, const Edge *edge, uint32_t slot) {
    return resolve_sunk(builder, &edge->state, edge->state.slots[slot]);
}

/* Whether all the paths have the same value in a slot and, if it is sunk, with the same shape. */
static bool paths_agree(const Builder *builder, const Edge *first, uint32_t slot) {
    const Ref value = slot_of(builder, first, slot);
    const IrNode *node = node_of(builder, value);
    for (const Edge *edge = first->next; edge; edge = edge->next) {
        if (slot_of(builder, edge, slot) != value) return false;
        if (node->op == IR_SUNK && edge->state.slots[node->bits + SUNK_SUBJECT] !=
                                       first->state.slots[node->bits + SUNK_SUBJECT])
            return false;
    }
    return true;
}

/* Allocates the sunk objects on which the paths differ. That may make them differ on others. Gives
 * the number of slots that are then reachable. */
static uint32_t reconcile_objects(Builder *builder, const Label *label, uint16_t *slots) {
    for (;;) {
        const uint32_t count = list_reachable_slots(builder, &label->edges->state, slots);
        bool has_allocated = false;
        for (uint32_t index = 0; index < count && !has_allocated; index++) {
            if (paths_agree(builder, label->edges, slots[index])) continue;
            for (Edge *edge = label->edges; edge; edge = edge->next) {
                resume_path(builder, edge, label->pc);
                const Ref value = edge->state.slots[slots[index]];
                if (!sunk_slots(builder, value)) continue;
                allocate_sunk(builder, value);
                has_allocated = true;
            }
        }
        if (!has_allocated) return count;
    }
}

static Ref join_slot(Builder *builder, const Label *label, uint32_t slot, uint32_t block) {
    IrType type = IR_NOTHING;
    for (const Edge *edge = label->edges; edge; edge = edge->next)
        type = joined_type(builder, type, slot_of(builder, edge, slot));
    builder->block = block;
    const Ref ref = add_phi(builder, type, slot);
    IrNode *phi = node_of(builder, ref);
    *phi = (IrNode){slot, INT64_MAX, INT64_MIN, IR_PHI, (uint8_t)type, .block = phi->block};
    for (Edge *edge = label->edges; edge; edge = edge->next) {
        resume_path(builder, edge, label->pc);
        const IrNode *input = node_of(builder, convert_slot(builder, slot, type));
        if (input->low < phi->low) phi->low = input->low;
        if (input->high > phi->high) phi->high = input->high;
        phi->kinds |= input->kinds;
    }
    return ref;
}

/* Gives the regions of memory on whose history the paths differ. */
static uint32_t join_budgets_and_memory(Builder *builder, const Label *label, State *joined) {
    uint32_t regions = 0;
    bool owe_alike = true;
    for (const Edge *edge = label->edges; edge; edge = edge->next)
        owe_alike &= edge->state.owed == joined->owed;
    for (Edge *edge = label->edges; edge; edge = edge->next) {
        resume_path(builder, edge, label->pc);
        if (!owe_alike) spend_owed(builder);
        joined->owed = edge->state.owed;
        if (edge->state.credit < joined->credit) joined->credit = edge->state.credit;
        if (edge->state.snapshot != joined->snapshot) joined->snapshot = 0;
        for (uint32_t region = 0; region < REGION_COUNT; region++)
            regions |= (uint32_t)(edge->state.memory[region] != joined->memory[region]) << region;
    }
    return regions;
}

static void join_paths(Builder *builder, const Label *label) {
    uint16_t slots[SLOT_COUNT];
    const uint32_t count = reconcile_objects(builder, label, slots);
    State *joined = &builder->first_state;
    copy_state(builder, joined, &label->edges->state);
    const uint32_t regions = join_budgets_and_memory(builder, label, joined);
    uint32_t dominator = label->edges->block;
    for (const Edge *edge = label->edges; edge; edge = edge->next)
        while (!ir_dominates(builder->graph, dominator, edge->block))
            dominator = builder->graph->blocks[dominator].dominator;
    start_block(builder, dominator);
    const uint32_t block = builder->block;
    const Ref start = append_node(builder, IR_LABEL, 0, 0, 0);
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t slot = slots[index];
        const bool is_forgotten =
            regions >> REGION_GLOBALS & 1 && slot >= FIRST_GLOBAL_SLOT && slot < FIRST_SUNK_SLOT;
        if (is_forgotten) continue;
        joined->slots[slot] = paths_agree(builder, label->edges, slot)
                                  ? slot_of(builder, label->edges, slot)
                                  : join_slot(builder, label, slot, block);
    }
    for (Edge *edge = label->edges; edge; edge = edge->next) close_edge(builder, edge, block);
    builder->state = joined;
    builder->block = block;
    forget_memory(builder, regions, start);
}

void place_label(Builder *builder, Label *label) {
    builder->pc = label->pc;
    if (!label->edges) return;
    jump_to(builder, label);
    Edge *only = label->edges->next ? NULL : label->edges;
    const Graph *graph = builder->graph;
    /* A path that has only paused, as after the one return of an inlined function, just goes on. */
    if (only && only->block == graph->block_count - 1 &&
        node_of(builder, graph->blocks[only->block - 1].last)->op != IR_IF &&
        graph->blocks[only->block].loop == (builder->loop ? builder->loop->inside->block : 0) &&
        !graph->blocks[only->block].loop_end) {
        copy_state(builder, &builder->first_state, &only->state);
        builder->block = only->block;
    } else {
        join_paths(builder, label);
    }
    release_edges(builder, label->edges);
    label->edges = NULL;
    builder->pc = label->pc;
}

Ref take_scratch(Builder *builder, Label *label) {
    place_label(builder, label);
    const Ref result = builder->state->slots[SCRATCH_SLOT];
    builder->state->slots[SCRATCH_SLOT] = 0;
    return result;
}

Ref choose(Builder *builder, Ref condition, Ref chosen, Ref otherwise) {
    Label done = {builder->pc};
    builder->state->slots[SCRATCH_SLOT] = chosen;
    jump_if(builder, condition, &done);
    builder->state->slots[SCRATCH_SLOT] = otherwise;
    return take_scratch(builder, &done);
}
