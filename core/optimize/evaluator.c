/* evaluator.c: a back end that interprets the graph, for testing builds.
 *
 * It is slower than the run loop. Its purpose is that the native sanitizers, collector stress and
 * fuzzers can check every pass, and everything in runtime/. So it does just what generated code
 * does, with the same slots, and saves no value that such code would not. */
#include <stdlib.h>

#include "optimize/runtime/activation.h"
#include "optimize/runtime/helpers.h"
#include "vm/memory/pages.h"
#include "vm/vm.h"

#ifdef STEEP_TESTING

typedef struct Evaluator {
    const Graph *graph;
    const Unit *unit;
    Vm *vm;
    Value *activation, *outgoing;
    int64_t budget;
    uint64_t *locals;
} Evaluator;

static uint64_t compute(const Evaluator *evaluator, const IrNode *node);

static uint64_t value_of(const Evaluator *evaluator, Ref ref) {
    const IrNode *node = &evaluator->graph->nodes[ir_source(evaluator->graph, ref)];
    if (node->op == IR_CONSTANT || node->op == IR_NONE) return node->bits;
    const uint64_t bits =
        node->is_inline ? compute(evaluator, node) : evaluator->locals[node->slot];
    const IrNode *named = &evaluator->graph->nodes[ref];
    ASSERT(named->type != IR_WHOLE ||
           ((int64_t)bits >= named->low && (int64_t)bits <= named->high));
    return bits;
}

static void *address_of(const Evaluator *evaluator, const IrNode *node) {
    return (char *)(uintptr_t)value_of(evaluator, node->inputs[0]) + node->bits;
}

static uint64_t compute(const Evaluator *evaluator, const IrNode *node) {
    switch (node->op) {
    case IR_PARAMETER: return evaluator->activation[node->bits];
    case IR_OUTPUT: return evaluator->outgoing[node->bits];
    case IR_PHI: return evaluator->locals[node->slot];
    case IR_LOAD_VALUE: return *(Value *)address_of(evaluator, node);
    case IR_LOAD_POINTER: return *(uintptr_t *)address_of(evaluator, node);
    case IR_LOAD_32: return *(uint32_t *)address_of(evaluator, node);
    case IR_LOAD_8: return *(uint8_t *)address_of(evaluator, node);
    default: break;
    }
    const uint64_t first = value_of(evaluator, node->inputs[0]);
    const uint64_t second = value_of(evaluator, node->inputs[1]);
    if (node->op == IR_ASK || node->op == IR_CONSULT)
        return ((Helper)(uintptr_t)node->bits)(evaluator->vm, first, second);
    return ir_compute(node->op, first, second, node->bits);
}

static void define(const Evaluator *evaluator, const IrNode *node, uint64_t bits) {
    evaluator->locals[node->slot] = bits;
    if (node->is_saved) evaluator->activation[node->slot] = bits;
}

/* Puts in the activation what the node's snapshot needs, and gives its site. */
static const Site *prepare_site(const Evaluator *evaluator, const IrNode *node) {
    const Graph *graph = evaluator->graph;
    const Snapshot *snapshot = &graph->snapshots[node->snapshot];
    for (uint32_t index = 0; index < snapshot->entry_count; index++) {
        const IrNode *value = ir_value_to_store(graph, snapshot, index);
        if (value) evaluator->activation[value->slot] = evaluator->locals[value->slot];
    }
    return &evaluator->unit->sites[snapshot->site];
}

static Value take_exit(const Evaluator *evaluator, const IrNode *node) {
    evaluator->outgoing[0] = node->blame;
    return activation_call_out(evaluator->outgoing, prepare_site(evaluator, node),
                               evaluator->budget);
}

static Value call(Evaluator *evaluator, const IrNode *node) {
    const Site *site = prepare_site(evaluator, node);
    const int64_t budget = evaluator->budget - (node->op == IR_REFILL ? 0 : site->snapshot.owed);
    Code code = activation_call_out;
    if (node->op == IR_CALL_CODE)
        code = node->inputs[0] ? (Code)(uintptr_t)value_of(evaluator, node->inputs[0])
                               : evaluator->unit->code;
    Value result = code(evaluator->outgoing, site, budget);
    if (result == PENDING && node->op == IR_CALL_CODE)
        result = activation_finish(evaluator->outgoing, site, 0);
    evaluator->budget = evaluator->vm->budget.left;
    return result;
}

static uint64_t allocate(const Evaluator *evaluator, const IrNode *node) {
    SizeClass *cells = &evaluator->vm->heap.classes[node->bits];
    if (cells->cursor == cells->limit && !helper_find_cell(evaluator->vm, node->bits, 0)) return 0;
    cells->cursor += cell_sizes[node->bits];
    return (uintptr_t)(cells->cursor - cell_sizes[node->bits]);
}

static void store(const Evaluator *evaluator, const IrNode *node) {
    const uint64_t bits = value_of(evaluator, node->inputs[1]);
    if (node->op == IR_REPORT || node->op == IR_REPORT_ITEM) {
        const Helper report = node->op == IR_REPORT ? helper_report_store : helper_report_item;
        const uint64_t object = value_of(evaluator, node->inputs[0]);
        if (as_object(object)->flags & node->bits) report(evaluator->vm, object, bits);
    } else if (node->op == IR_STORE_32) {
        *(uint32_t *)address_of(evaluator, node) = (uint32_t)bits;
    } else if (node->op == IR_STORE_POINTER) {
        *(uintptr_t *)address_of(evaluator, node) = (uintptr_t)bits;
    } else {
        *(Value *)address_of(evaluator, node) = bits;
    }
}

/* All are read before any is written. Gives the node after them. */
static Ref move(const Evaluator *evaluator, Ref ref) {
    const IrNode *node = &evaluator->graph->nodes[ref];
    if (node->op != IR_MOVE) return ref;
    const uint64_t bits = value_of(evaluator, node->inputs[1]);
    const Ref after = move(evaluator, node->next);
    evaluator->locals[evaluator->graph->nodes[node->inputs[0]].slot] = bits;
    return after;
}

static Value run(Evaluator *evaluator) {
    const Graph *graph = evaluator->graph;
    for (Ref ref = graph->blocks[FIRST_BLOCK].first;;) {
        ref = move(evaluator, ref);
        const IrNode *node = &graph->nodes[ref];
        const bool is_worked_out_here = !node->is_inline && ir_source(graph, ref) == ref;
        uint64_t result = 0;
        ref = node->next;
        switch (node->op) {
        case IR_GUARD:
            if (value_of(evaluator, node->inputs[0])) continue;
            /* fall through */
        case IR_EXIT: return take_exit(evaluator, node);
        case IR_ALLOCATE:
            if (!(result = allocate(evaluator, node))) return take_exit(evaluator, node);
            break;
        case IR_REFILL:
            if (evaluator->budget >= (int64_t)node->bits) continue;
            /* fall through */
        case IR_CALL_CODE:
        case IR_CALL_OUT:
            if ((result = call(evaluator, node)) == PENDING) return PENDING;
            break;
        case IR_STORE_VALUE:
        case IR_STORE_POINTER:
        case IR_STORE_32:
        case IR_REPORT_ITEM:
        case IR_REPORT: store(evaluator, node); break;
        case IR_SPEND: evaluator->budget -= (int64_t)node->bits; break;
        case IR_ARGUMENT:
            evaluator->outgoing[node->bits] = value_of(evaluator, node->inputs[0]);
            break;
        case IR_IF:
            ref = graph->blocks[node->block + (value_of(evaluator, node->inputs[0]) ? 1 : 2)].first;
            break;
        case IR_JUMP: ref = graph->blocks[node->bits].first; break;
        case IR_RETURN:
            evaluator->vm->budget.left = (int32_t)(evaluator->budget - (int64_t)node->bits);
            return value_of(evaluator, node->inputs[0]);
        default:
            if (is_worked_out_here) result = compute(evaluator, node);
        }
        if (node->type != IR_NOTHING && is_worked_out_here) define(evaluator, node, result);
    }
}

/* This is the code of every unit, so it has to find out which is meant. */
static Value evaluate(Value *activation, const Site *site, int64_t budget) {
    Link *link = link_before(activation);
    link->site = (uintptr_t)site;
    const Unit *unit = link_site(link)
                           ? as_closure(activation[0])->prototype->profile->entrances->unit
                           : link->entered;
    if (activation + unit->reach > unit->vm->tier.optimizer->limit)
        return activation_overflow(activation, site, budget);
    const Graph *graph = unit->backend_data;
    uint64_t locals[graph->slot_count];
    Evaluator evaluator = {graph,  unit,  unit->vm, activation, activation + unit->size,
                           budget, locals};
    return run(&evaluator);
}

static void *append_copy(char **end, const void *items, size_t size) {
    *end += size;
    return memcpy(*end - size, items, size);
}

/* Keeps the arrays that it reads behind the graph, those that need the most alignment first. */
Code evaluator_compile(const Graph *graph, Unit *unit) {
    const size_t nodes = graph->node_count * sizeof(IrNode);
    const size_t snapshots = graph->snapshot_count * sizeof(Snapshot);
    const size_t blocks = graph->block_count * sizeof(IrBlock);
    const size_t entries = graph->entry_count * sizeof(IrEntry);
    Graph *copy = unit->backend_data = malloc(sizeof *copy + nodes + snapshots + blocks + entries);
    if (!copy) return NULL;
    char *end = (char *)(copy + 1);
    *copy = (Graph){.slot_count = graph->slot_count};
    copy->nodes = append_copy(&end, graph->nodes, nodes);
    copy->snapshots = append_copy(&end, graph->snapshots, snapshots);
    copy->blocks = append_copy(&end, graph->blocks, blocks);
    copy->entries = append_copy(&end, graph->entries, entries);
    return evaluate;
}

void evaluator_release(Unit *unit) { free(unit->backend_data); }

#endif
