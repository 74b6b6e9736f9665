/* function.c: control flow, effects, calls and exits.
 *
 * Wasm has only nested blocks, which can be left, and loops, which can be repeated. So the function
 * and each loop begin by opening a block for every label directly within them, which ends at that
 * label. Around all of those is a block for each exit, followed by that exit's code. */
#include "lowering.h"
#include "optimize/runtime/helpers.h"
#include "vm/memory/pages.h"
#include "vm/object/list.h"

/* A label is the number of the IrBlock that it leads to, or one of these plus a number. */
enum {
    LOOP_LABEL = MAX_BLOCKS,
    EXIT_LABEL = LOOP_LABEL + MAX_BLOCKS,
    LEAVE_LABEL = EXIT_LABEL + MAX_SNAPSHOTS,
    REFILL_LABEL,
    OTHER_LABEL
};

static void open_block(Lowering *lowering, uint32_t opcode, uint32_t result, uint32_t label) {
    assemble_with(&lowering->out, opcode, result);
    lowering->labels[lowering->depth++] = (uint16_t)label;
}

static void open_if(Lowering *lowering) { open_block(lowering, IF, NO_RESULT, OTHER_LABEL); }

static void close_block(Lowering *lowering) {
    assemble(&lowering->out, END);
    lowering->depth--;
}

static void branch(Lowering *lowering, uint32_t opcode, uint32_t label) {
    uint32_t distance = 0;
    while (lowering->labels[lowering->depth - 1 - distance] != label) distance++;
    assemble_with(&lowering->out, opcode, distance);
}

static void save_slot(Lowering *lowering, const IrNode *node) {
    CODE(&lowering->out, LOCAL_GET, ACTIVATION);
    assemble_with(&lowering->out, LOCAL_GET, FIRST_SLOT + node->slot);
    assemble_access(&lowering->out,
                    node->type == IR_DOUBLE    ? F64_STORE
                    : node->type >= IR_BOOLEAN ? I32_STORE
                                               : I64_STORE,
                    node->slot * sizeof(Value));
}

/* Takes the node's value from the wasm stack. */
static void define(Lowering *lowering, const IrNode *node) {
    assemble_with(&lowering->out, LOCAL_SET, FIRST_SLOT + node->slot);
    if (node->is_saved && node->op != IR_PARAMETER) save_slot(lowering, node);
}

static void save_snapshot(Lowering *lowering, const Snapshot *snapshot) {
    for (uint32_t index = 0; index < snapshot->entry_count; index++) {
        const IrNode *value = ir_value_to_store(lowering->graph, snapshot, index);
        if (value) save_slot(lowering, value);
    }
}

static void push_outgoing(Lowering *lowering) {
    CODE(&lowering->out, LOCAL_GET, ACTIVATION);
    assemble_i32(&lowering->out, lowering->unit->size * sizeof(Value));
    assemble(&lowering->out, I32_ADD);
}

static void push_site(Lowering *lowering, const Snapshot *snapshot) {
    assemble_i32(&lowering->out, (uintptr_t)&lowering->unit->sites[snapshot->site]);
}

static void push_budget(Lowering *lowering, uint64_t spent) {
    CODE(&lowering->out, LOCAL_GET, BUDGET);
    if (!spent) return;
    assemble_i64(&lowering->out, spent);
    assemble(&lowering->out, I64_SUB);
}

/* A load or store at a fixed address, which needs a 0 beneath it. */
static void access_fixed(Lowering *lowering, uint32_t opcode, const void *address) {
    assemble_access(&lowering->out, opcode, (uintptr_t)address);
}

static void load_fixed(Lowering *lowering, uint32_t opcode, const void *address) {
    CODE(&lowering->out, I32_CONST, 0);
    access_fixed(lowering, opcode, address);
}

static void call_runtime(Lowering *lowering, Code function) {
    assemble_with(&lowering->out, CALL, import_index(lowering, (uintptr_t)function, CODE_TYPE));
}

/* Leaves the result on the wasm stack, in SPARE_64, and whether it is PENDING above that. */
static void test_pending(Lowering *lowering) {
    CODE(&lowering->out, LOCAL_TEE, SPARE_64, LOCAL_GET, SPARE_64);
    assemble_i64(&lowering->out, PENDING);
    assemble(&lowering->out, I64_EQ);
}

static void lower_callee(Lowering *lowering, Ref code) {
    if (!code) {
        assemble_with(&lowering->out, CALL, lowering->import_count);
    } else if (lowering->has_table) {
        push_value(lowering, code);
        CODE(&lowering->out, CALL_INDIRECT, CODE_TYPE, 0);
    } else {
        call_runtime(lowering, activation_call_closure);
    }
}

static void lower_call(Lowering *lowering, const IrNode *node) {
    Assembler *out = &lowering->out;
    const Snapshot *snapshot = &lowering->graph->snapshots[node->snapshot];
    save_snapshot(lowering, snapshot);
    push_outgoing(lowering);
    push_site(lowering, snapshot);
    push_budget(lowering, node->op == IR_REFILL ? 0 : snapshot->owed);
    if (node->op == IR_CALL_CODE) {
        lower_callee(lowering, node->inputs[0]);
        CODE(out, LOCAL_TEE, SPARE_64);
        assemble_i64(out, PENDING);
        assemble(out, I64_EQ);
        open_if(lowering);
        push_outgoing(lowering);
        push_site(lowering, snapshot);
        CODE(out, I64_CONST, 0);
    }
    call_runtime(lowering, node->op == IR_CALL_CODE ? activation_finish : activation_call_out);
    test_pending(lowering);
    branch(lowering, BR_IF, LEAVE_LABEL);
    assemble(out, DROP);
    if (node->op == IR_CALL_CODE) close_block(lowering);
    load_fixed(lowering, I64_LOAD_SIGNED_32, &lowering->graph->vm->budget.left);
    CODE(out, LOCAL_SET, BUDGET);
    if (node->op == IR_REFILL) return;
    CODE(out, LOCAL_GET, SPARE_64);
    define(lowering, node);
}

/* The branch to an exit carries the number of its blame, so that goes before the condition. */
static void exit_if(Lowering *lowering, const IrNode *node) {
    branch(lowering, BR_IF, EXIT_LABEL + node->snapshot);
    assemble(&lowering->out, DROP);
}

/* A call in a loop makes the host keep values in memory all through it. So an innermost loop leaves
 * to refill the budget, by way of a second loop around it. Gives that REFILL, or NULL. */
static const IrNode *refill_outside(const Graph *graph, uint32_t head) {
    for (uint32_t block = head + 1; block <= graph->blocks[head].loop_end; block++)
        if (graph->blocks[block].loop_end) return NULL;
    const IrNode *node = &graph->nodes[graph->blocks[head].first];
    while (node->op == IR_PHI) node = &graph->nodes[node->next];
    const bool is_met_by_one_refill = node->op == IR_REFILL && node->bits < REENTRY_CREDIT;
    return graph->blocks[head].loop_end && is_met_by_one_refill ? node : NULL;
}

static void lower_refill(Lowering *lowering, const IrNode *node) {
    const bool exits = lowering->graph->snapshots[node->snapshot].occasion == AT_REENTRY;
    if (exits) assemble_i32(&lowering->out, 0);
    push_budget(lowering, 0);
    assemble_i64(&lowering->out, node->bits);
    assemble(&lowering->out, I64_LT_S);
    if (exits) {
        exit_if(lowering, node);
    } else if (node == refill_outside(lowering->graph, node->block)) {
        branch(lowering, BR_IF, REFILL_LABEL);
    } else {
        open_if(lowering);
        lower_call(lowering, node);
        close_block(lowering);
    }
}

static void open_loop(Lowering *lowering, uint32_t head) {
    if (refill_outside(lowering->graph, head)) {
        open_block(lowering, BLOCK, NO_RESULT, OTHER_LABEL);
        open_block(lowering, LOOP, NO_RESULT, OTHER_LABEL);
        open_block(lowering, BLOCK, NO_RESULT, REFILL_LABEL);
    }
    open_block(lowering, LOOP, NO_RESULT, LOOP_LABEL + head);
}

/* A path may fall out of the loop's end, and must then pass over the refill. */
static void close_loop(Lowering *lowering, uint32_t head) {
    const IrNode *refill = refill_outside(lowering->graph, head);
    close_block(lowering);
    if (!refill) return;
    CODE(&lowering->out, BR, 2);
    close_block(lowering);
    lower_call(lowering, refill);
    CODE(&lowering->out, BR, 0);
    close_block(lowering);
    close_block(lowering);
}

/* As heap_allocate. */
static void lower_allocation(Lowering *lowering, const IrNode *node) {
    Assembler *out = &lowering->out;
    const SizeClass *cells = &lowering->graph->vm->heap.classes[node->bits];
    load_fixed(lowering, I32_LOAD, (const void *)&cells->cursor);
    CODE(out, LOCAL_TEE, SPARE_32);
    load_fixed(lowering, I32_LOAD, (const void *)&cells->limit);
    assemble(out, I32_EQ);
    open_if(lowering);
    assemble_i32(out, 0);
    push_state(lowering);
    assemble_i64(out, node->bits);
    assemble_i64(out, 0);
    call_helper(lowering, helper_find_cell);
    CODE(out, I32_OF_I64, LOCAL_TEE, SPARE_32, I32_EQZ);
    exit_if(lowering, node);
    close_block(lowering);
    CODE(out, LOCAL_GET, SPARE_32, I32_CONST, 0, LOCAL_GET, SPARE_32);
    assemble_i32(out, cell_sizes[node->bits]);
    assemble(out, I32_ADD);
    access_fixed(lowering, I32_STORE, (const void *)&cells->cursor);
    define(lowering, node);
}

static void lower_report(Lowering *lowering, const IrNode *node) {
    Assembler *out = &lowering->out;
    const bool is_item = node->op == IR_REPORT_ITEM;
    push_value(lowering, node->inputs[1]);
    if (is_item) assemble(out, I64_OF_U32);
    CODE(out, LOCAL_SET, SPARE_64);
    push_value(lowering, node->inputs[0]);
    CODE(out, LOCAL_TEE, SPARE_32, I32_LOAD_8, 0, offsetof(Object, flags));
    assemble_i32(out, (uint32_t)node->bits);
    assemble(out, I32_AND);
    open_if(lowering);
    CODE(out, LOCAL_GET, SPARE_64);
    if (is_item) CODE(out, I32_OF_I64, I64_LOAD, 3, 0);
    assemble_i64(out, TAGGED(is_item ? TAG_SPECIAL : TAG_OBJECT, 0));
    CODE(out, I64_LT_U, BR_IF, 0);
    if (node->bits ==
        LIST_NUMBERS) { /* A loop is faster with no call in it, even one never made. */
        CODE(out, LOCAL_GET, SPARE_32, LOCAL_GET, SPARE_32, I32_LOAD_8, 0, offsetof(Object, flags),
             I32_CONST, LIST_NUMBERS, I32_XOR, I32_STORE_8, 0, offsetof(Object, flags));
    } else {
        push_state(lowering);
        CODE(out, LOCAL_GET, SPARE_32, I64_OF_U32, LOCAL_GET, SPARE_64);
        call_helper(lowering, is_item ? helper_report_item : helper_report_store);
        assemble(out, DROP);
    }
    close_block(lowering);
}

/* All are pushed before any is set. Gives the node after them. */
static Ref lower_moves(Lowering *lowering, Ref ref) {
    const IrNode *node = &lowering->graph->nodes[ref];
    if (node->op != IR_MOVE) return ref;
    push_value(lowering, node->inputs[1]);
    const Ref after = lower_moves(lowering, node->next);
    assemble_with(&lowering->out, LOCAL_SET,
                  FIRST_SLOT + lowering->graph->nodes[node->inputs[0]].slot);
    return after;
}

static void lower_jump(Lowering *lowering, const IrNode *node) {
    const uint32_t target = (uint32_t)node->bits;
    const bool is_in_branch = lowering->labels[lowering->depth - 1] == OTHER_LABEL;
    if (target <= node->block) branch(lowering, BR, LOOP_LABEL + target);
    else if (is_in_branch || target != node->block + 1U) branch(lowering, BR, target);
    if (is_in_branch) close_block(lowering);
}

static void lower_effect(Lowering *lowering, const IrNode *node) {
    Assembler *out = &lowering->out;
    switch (node->op) {
    case IR_GUARD:
        assemble_i32(out, node->blame);
        push_opposite(lowering, node->inputs[0]);
        exit_if(lowering, node);
        break;
    case IR_EXIT:
        assemble_i32(out, node->blame);
        branch(lowering, BR, EXIT_LABEL + node->snapshot);
        break;
    case IR_IF:
        push_value(lowering, node->inputs[0]);
        open_if(lowering);
        break;
    case IR_JUMP: lower_jump(lowering, node); break;
    case IR_RETURN:
        CODE(out, I32_CONST, 0);
        push_budget(lowering, node->bits);
        access_fixed(lowering, I64_STORE_32, &lowering->graph->vm->budget.left);
        push_value(lowering, node->inputs[0]);
        assemble(out, RETURN);
        break;
    case IR_SPEND:
        push_budget(lowering, node->bits);
        CODE(out, LOCAL_SET, BUDGET);
        break;
    case IR_REFILL: lower_refill(lowering, node); break;
    case IR_REPORT_ITEM:
    case IR_REPORT: lower_report(lowering, node); break;
    case IR_ARGUMENT:
        CODE(out, LOCAL_GET, ACTIVATION);
        push_value(lowering, node->inputs[0]);
        assemble_access(out, I64_STORE,
                        (lowering->unit->size + (uint32_t)node->bits) * sizeof(Value));
        break;
    default:
        push_value(lowering, node->inputs[0]);
        push_value(lowering, node->inputs[1]);
        assemble_access(out,
                        node->op == IR_STORE_VALUE ? I64_STORE
                        : node->op == IR_STORE_32  ? I64_STORE_32
                                                   : I32_STORE,
                        (uint32_t)node->bits);
    }
}

static void lower_node(Lowering *lowering, Ref ref) {
    const IrNode *node = &lowering->graph->nodes[ref];
    if (node->type == IR_NOTHING) {
        lower_effect(lowering, node);
    } else if (node->op == IR_ALLOCATE) {
        lower_allocation(lowering, node);
    } else if (ir_has(node, EXITS)) {
        lower_call(lowering, node);
    } else if (node->op == IR_PHI) {
        if (node->is_saved) save_slot(lowering, node);
    } else if (!node->is_inline && ir_source(lowering->graph, ref) == ref) {
        push_result(lowering, node);
        define(lowering, node);
    }
}

static void open_labels(Lowering *lowering, uint32_t loop, uint32_t last) {
    for (uint32_t block = last; block > loop; block--) {
        const IrBlock *target = &lowering->graph->blocks[block];
        if (target->is_jumped_to && target->loop == loop)
            open_block(lowering, BLOCK, NO_RESULT, block);
    }
}

static void lower_blocks(Lowering *lowering) {
    const Graph *graph = lowering->graph;
    open_labels(lowering, 0, graph->block_count - 1);
    FOR_EACH_BLOCK(number, graph) {
        const IrBlock *block = &graph->blocks[number];
        if (block->is_jumped_to) close_block(lowering);
        if (block->loop_end) {
            open_loop(lowering, number);
            open_labels(lowering, number, block->loop_end);
        }
        FOR_EACH_NODE(ref, graph, number) lower_node(lowering, ref = lower_moves(lowering, ref));
        for (uint32_t head = block->loop_end ? number : block->loop;
             head && graph->blocks[head].loop_end == number; head = graph->blocks[head].loop)
            close_loop(lowering, head);
    }
    assemble(&lowering->out, UNREACHABLE);
}

static bool is_exit(const Snapshot *snapshot) {
    return snapshot->is_used && snapshot->occasion <= AT_REENTRY && snapshot->occasion != AT_REFILL;
}

static void lower_prologue(Lowering *lowering) {
    Assembler *out = &lowering->out;
    const Graph *graph = lowering->graph;
    assemble_unsigned(out, 2 + graph->slot_count);
    CODE(out, 1, I32, 1, I64);
    for (uint32_t slot = 0; slot < graph->slot_count; slot++)
        assemble_with(out, 1,
                      graph->slot_types[slot] == IR_VALUE    ? I64
                      : graph->slot_types[slot] == IR_DOUBLE ? F64
                                                             : I32);
    if (graph->entrance->outer) return; /* Only C code enters a loop, and it sees to the rest. */
    CODE(out, LOCAL_GET, ACTIVATION);
    assemble_i32(out, sizeof(Link));
    CODE(out, I32_SUB, LOCAL_GET, SITE, I32_STORE, 0, offsetof(Link, site), LOCAL_GET, ACTIVATION);
    assemble_i32(out, lowering->unit->reach * sizeof(Value));
    assemble(out, I32_ADD);
    load_fixed(lowering, I32_LOAD, (const void *)&graph->vm->tier.optimizer->limit);
    CODE(out, I32_GT_U, IF, NO_RESULT, LOCAL_GET, ACTIVATION, LOCAL_GET, SITE, LOCAL_GET, BUDGET);
    call_runtime(lowering, activation_overflow);
    CODE(out, RETURN, END);
}

void lower_function(Lowering *lowering) {
    Assembler *out = &lowering->out;
    const Graph *graph = lowering->graph;
    lower_prologue(lowering);
    lowering->labels[0] = LEAVE_LABEL; /* A branch out of the function's own block returns. */
    lowering->depth = 1;
    open_block(lowering, BLOCK, I32, EXIT_LABEL);
    for (uint32_t number = graph->snapshot_count; --number;)
        if (is_exit(&graph->snapshots[number]))
            open_block(lowering, BLOCK, I32, EXIT_LABEL + number);
    lower_blocks(lowering);
    for (uint32_t number = 1; number < graph->snapshot_count; number++) {
        if (!is_exit(&graph->snapshots[number])) continue;
        close_block(lowering);
        save_snapshot(lowering, &graph->snapshots[number]);
        push_site(lowering, &graph->snapshots[number]);
        CODE(out, LOCAL_SET, SITE);
        branch(lowering, BR, EXIT_LABEL);
    }
    close_block(lowering);
    CODE(out, LOCAL_SET, SPARE_32, LOCAL_GET, ACTIVATION, LOCAL_GET, SPARE_32, I64_OF_U32);
    assemble_access(out, I64_STORE, lowering->unit->size * sizeof(Value));
    push_outgoing(lowering);
    CODE(out, LOCAL_GET, SITE, LOCAL_GET, BUDGET);
    call_runtime(lowering, activation_call_out);
    assemble(out, END);
}
