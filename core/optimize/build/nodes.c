/* nodes.c: adding a node to the graph, by way of the passes that may make it needless. */
#include "optimize/builder.h"
#include "optimize/runtime/helpers.h"

static Ref create(Builder *builder, const IrNode *model, uint32_t block) {
    Graph *graph = builder->graph;
    if (graph->node_count == graph->node_limit) refuse_as_too_large(builder);
    const Ref ref = (Ref)graph->node_count++;
    graph->nodes[ref] = *model;
    graph->nodes[ref].block = (uint16_t)block;
    if (model->op == IR_CONSTANT || model->op == IR_SUNK) return ref;
    IrBlock *owner = &graph->blocks[block];
    *(owner->last ? &graph->nodes[owner->last].next : &owner->first) = ref;
    return owner->last = ref;
}

static IrNode model_of(IrOp op, Ref first, Ref second, uint64_t bits) {
    return (IrNode){bits,
                    INT64_MIN,
                    INT64_MAX,
                    (uint8_t)op,
                    (uint8_t)ir_type_of_letter(ir_op_info[op].types[0]),
                    {first, second},
                    .kinds = KINDS_ALL};
}

Ref append_node(Builder *builder, IrOp op, Ref first, Ref second, uint64_t bits) {
    const IrNode model = model_of(op, first, second, bits);
    return create(builder, &model, builder->block);
}

static uint16_t blame_instruction(Builder *builder, bool is_hoisted) {
    Graph *graph = builder->graph;
    const Blame *last = &graph->blames[graph->blame_count - 1];
    if ((last->feedback != builder->feedback || last->is_hoisted != is_hoisted) &&
        graph->blame_count < MAX_BLAMES)
        graph->blames[graph->blame_count++] =
            (Blame){builder->feedback, builder->feedback->version, is_hoisted};
    return (uint16_t)(graph->blame_count - 1);
}

Ref add_like(Builder *builder, IrNode *model) {
    Ref ref = fold_node(builder, model);
    if (!ref) ref = find_equal_node(builder, model);
    if (ref) return ref;
    infer_range(builder, model);
    const OpenLoop *loop = find_hoisting(builder, model);
    if (model->op == IR_GUARD) {
        model->snapshot = loop ? loop->snapshot : current_snapshot(builder);
        model->blame = blame_instruction(builder, loop != NULL);
    }
    ref = create(builder, model, loop ? loop->entry->block : builder->block);
    number_node(builder, ref);
    return ref;
}

Ref add_guarded(Builder *builder, IrOp op, Ref first, Ref second, uint64_t bits, Ref guard) {
    IrNode model = model_of(op, first, second, bits);
    model.guard = guard;
    return add_like(builder, &model);
}

Ref add_node(Builder *builder, IrOp op, Ref first, Ref second) {
    return add_guarded(builder, op, first, second, 0, 0);
}

Ref negate(Builder *builder, Ref condition) { return add_node(builder, IR_NOT, condition, 0); }

Ref add_with(Builder *builder, IrOp op, Ref first, int64_t second) {
    return add_node(builder, op, first, whole_constant(builder, second));
}

Ref constant_of(Builder *builder, IrType type, uint64_t bits) {
    const IrNode model = {bits,          (int64_t)bits,
                          (int64_t)bits, IR_CONSTANT,
                          (uint8_t)type, .kinds = type == IR_VALUE ? kinds_of(bits) : KIND_SMALL};
    Ref ref = find_equal_node(builder, &model);
    if (ref) return ref;
    ref = create(builder, &model, FIRST_BLOCK);
    number_node(builder, ref);
    return ref;
}

Ref whole_constant(Builder *builder, int64_t number) {
    return constant_of(builder, IR_WHOLE, (uint64_t)number);
}

Ref pointer_constant(Builder *builder, const void *address) {
    return constant_of(builder, IR_POINTER, (uintptr_t)address);
}

Ref object_constant(Builder *builder, const void *object) {
    Graph *graph = builder->graph;
    uint32_t index = 0;
    while (index < graph->reference_count && graph->references[index] != object) index++;
    if (index == MAX_REFERENCES) refuse_as_too_large(builder);
    if (index == graph->reference_count)
        graph->references[graph->reference_count++] = (Object *)object;
    return pointer_constant(builder, object);
}

Ref value_constant(Builder *builder, Value value) {
    const Kinds kinds = kinds_of(value);
    if (kinds_within(kinds, KINDS_WHOLE)) return whole_constant(builder, (int64_t)as_number(value));
    if (is_number(value)) return constant_of(builder, IR_DOUBLE, value);
    if (is_boolean(value)) return constant_of(builder, IR_BOOLEAN, value == TRUE_VALUE);
    if (is_object(value)) object_constant(builder, as_object(value));
    return constant_of(builder, IR_VALUE, value);
}

bool is_constant(const Builder *builder, Ref ref) {
    return node_of(builder, ref)->op == IR_CONSTANT;
}

Value constant_value(const Builder *builder, Ref ref) {
    const IrNode *node = node_of(builder, ref);
    return node->op == IR_CONSTANT && node->type == IR_VALUE ? node->bits : PENDING;
}

Ref ask(Builder *builder, Helper helper, Ref first, Ref second) {
    return append_node(builder, IR_ASK, first, second ? second : first, (uintptr_t)helper);
}

Ref ask_surely(Builder *builder, Helper helper, Ref first, Ref second) {
    first = to_value(builder, first);
    const Ref answer = ask(builder, helper, first, second ? to_value(builder, second) : 0);
    require(builder, negate(builder, is_exactly(builder, answer, UNSET)));
    return answer;
}

Ref consult(Builder *builder, Helper helper, Ref first, Ref second, Region region, Ref guard) {
    first = to_value(builder, first);
    IrNode model = model_of(IR_CONSULT, first, to_value(builder, second), (uintptr_t)helper);
    model.memory = builder->state->memory[region];
    model.guard = guard;
    return add_like(builder, &model);
}

Ref require(Builder *builder, Ref condition) {
    if (is_constant(builder, condition) && node_of(builder, condition)->bits) return 0;
    const Ref proof = find_proof(builder, condition);
    if (proof) return proof;
#ifdef STEEP_TESTING
    if (builder->vm->switches.exits) {
        const Ref verdict = ask(builder, helper_let_guard_hold, value_constant(builder, NIL), 0);
        const Ref holds = is_exactly(builder, verdict, TRUE_VALUE);
        node_of(builder, add_node(builder, IR_GUARD, holds, 0))->blame = 0;
    }
#endif
    return add_node(builder, IR_GUARD, condition, 0);
}

void build_exit(Builder *builder, Occasion occasion) {
    const uint16_t snapshot = occasion == AT_EXIT ? current_snapshot(builder)
                                                  : take_snapshot(builder, occasion, builder->pc);
    IrNode *exit = node_of(builder, append_node(builder, IR_EXIT, 0, 0, 0));
    exit->snapshot = snapshot;
    if (occasion == AT_EXIT) exit->blame = blame_instruction(builder, false);
    builder->block = DEAD_BLOCK;
}
