/* layout.c: laying out a callback's generic graph as a formula. */
#include "list/formula.h"

#include "optimize/workspace.h"

typedef struct Layout {
    uint32_t count, value_count, start;
    uint16_t terms_of_nodes[GENERIC_NODES];
    uint16_t block_starts[GENERIC_BLOCKS];
    Term terms[FIRST_TERM + GENERIC_NODES];
} Layout;

/* The one among a formula's first terms that stands for the node, or else FIRST_TERM. */
static uint32_t given_term(const IrNode *node) {
    if (node->op == IR_PARAMETER) return (uint32_t)node->bits;
    if (node->op != IR_CONSTANT) return FIRST_TERM;
    if (node->type == IR_BOOLEAN) return FALSE_TERM + (uint32_t)node->bits;
    if (is_boolean(node->bits)) return FALSE_TERM + (node->bits == TRUE_VALUE);
    return node->bits == NIL ? NIL_TERM : FIRST_TERM;
}

static void add_term(Layout *layout, const Graph *graph, Ref ref) {
    const IrNode *node = &graph->nodes[ref];
    layout->terms_of_nodes[ref] = (uint16_t)given_term(node);
    if (layout->terms_of_nodes[ref] != FIRST_TERM) return;
    Term *terms = layout->terms;
    /* A MOVE's node has its PHI first, and its term has it second. */
    const bool is_move = node->op == IR_MOVE;
    const uint32_t first = layout->terms_of_nodes[node->inputs[is_move]];
    const uint32_t second = layout->terms_of_nodes[node->inputs[!is_move]];
    uint32_t uses = terms[first].uses | terms[second].uses;
    if (node->op == IR_APPLY) uses |= USES_CALL;
    if (node->op == IR_PHI || node->op == IR_BOX_BOOLEAN || node->type == IR_NOTHING)
        uses |= USES_PATH;
    if (is_move) terms[second].uses = (uint8_t)uses;
    Term *term = &terms[layout->count];
    *term = (Term){node->op,
                   node->type,
                   (uint8_t)first,
                   (uint8_t)second,
                   (uint8_t)uses,
                   (uint8_t)layout->value_count,
                   .word.value = node->op == IR_IF ? node->block : node->bits};
    /* Turn x + total into total + x, and likewise for *, so that `is_fold` has one pattern to
     * match. The total is the first argument, which is bit 0 of `uses`. */
    if (term_commutes(term) && terms[second].uses & 1) {
        term->left = (uint8_t)second;
        term->right = (uint8_t)first;
    }
    layout->value_count += node->type != IR_NOTHING;
    layout->terms_of_nodes[ref] = (uint16_t)layout->count++;
}

/* Lanes pass over a block that only jumps. Its own target must be known by now. */
static uint8_t first_term_of(const Layout *layout, uint64_t block) {
    const uint32_t start = layout->block_starts[block];
    return layout->terms[start].op == IR_JUMP ? layout->terms[start].target : (uint8_t)start;
}

/* False if there are too many terms. */
static bool lay_out(Layout *layout, const Graph *graph) {
    layout->terms_of_nodes[0] = NIL_TERM;
    for (uint32_t at = 0; at < FIRST_TERM; at++)
        layout->terms[at] = (Term){.uses = at < NIL_TERM ? 1 << at : 0, .number = (uint8_t)at};
    for (Ref ref = 1; ref < graph->node_count; ref++) {
        const IrNode *node = &graph->nodes[ref];
        if (node->is_live && (node->op == IR_CONSTANT || node->op == IR_PHI))
            add_term(layout, graph, ref);
    }
    layout->start = layout->count;
    FOR_EACH_BLOCK(block, graph) {
        layout->block_starts[block] = (uint16_t)layout->count;
        FOR_EACH_NODE(ref, graph, block)
        if (graph->nodes[ref].op != IR_PHI) add_term(layout, graph, ref);
    }
    for (Term *term = layout->terms + layout->count; --term > layout->terms;) {
        if (term->op == IR_JUMP) term->target = first_term_of(layout, term->word.value);
        if (term->op != IR_IF) continue;
        term->consequence = first_term_of(layout, term->word.value + 1);
        term->target = first_term_of(layout, term->word.value + 2);
    }
    return layout->count <= MAX_TERMS && layout->value_count <= MAX_VALUES;
}

/* Whether a term leaves the formula a fold: see `is_fold`. */
static bool keeps_fold(const Term *terms, const Term *term) {
    const bool left_is_total = terms[term->left].uses & 1;
    const bool right_is_total = terms[term->right].uses & 1;
    switch (term->op) {
    case IR_RETURN: return left_is_total;
    case IR_RETURN_BOOLEAN: return false;
    case IR_MOVE: return left_is_total == right_is_total;
    default: return !right_is_total && (!left_is_total || term->op == IR_OPERATE);
    }
}

/* The workspace is too large for the stack of a small thread. As for a unit, no limit counts it. */
Formula *formula_derive(Vm *vm, const Prototype *prototype) {
    const Heap *heap = &vm->heap;
    GenericWorkspace *space = heap->allocator(heap->allocator_context, NULL, 0, sizeof *space);
    if (!space) return NULL;
    Layout layout;
    layout.count = layout.value_count = layout.start = FIRST_TERM;
    const bool fits = build_generic_graph(space, vm, prototype) && lay_out(&layout, &space->graph);
    const OuterVariable variable = space->graph.variable;
    heap->allocator(heap->allocator_context, space, sizeof *space, 0);
    bool returns = false;
    bool is_fold = true;
    for (uint32_t at = FIRST_TERM; fits && at < layout.count; at++) {
        const Term *term = &layout.terms[at];
        returns |= term->op == IR_RETURN || term->op == IR_RETURN_BOOLEAN;
        is_fold &= keeps_fold(layout.terms, term);
    }
    if (!returns) layout.count = 0;
    Formula *formula = blob_new(vm, sizeof(Formula) + layout.count * sizeof(Term));
    *formula = (Formula){(uint8_t)layout.count,
                         (uint8_t)layout.value_count,
                         (uint8_t)layout.start,
                         returns ? 0 : MOST_FAILURES,
                         is_fold,
                         .variable = variable};
    memcpy(formula->terms, layout.terms, layout.count * sizeof(Term));
    return formula;
}
