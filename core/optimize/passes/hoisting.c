/* hoisting.c: doing before a loop what would be the same in every pass of it.
 *
 * A pure node goes before the outermost loop that contains none of what it depends on. A load
 * depends on the last change of its memory, which is the loop's own head if anything in the loop
 * may change that.
 *
 * Guards are hoisted too, even out of a branch that may never be taken, and then exit to the loop's
 * start. If such a guard fails, its instruction keeps its guards in place from then on. */
#include "optimize/builder.h"

static uint32_t later_block(const Builder *builder, uint32_t block, Ref ref) {
    const uint32_t other = node_of(builder, ref)->block;
    return ref && other > block ? other : block;
}

OpenLoop *find_hoisting(const Builder *builder, const IrNode *model) {
    if (!ir_has(model, PURE) || model->op == IR_KNOWN || !is_reachable(builder) ||
        !uses_pass(builder, PASS_HOISTING))
        return NULL;
    if (model->op == IR_GUARD &&
        (builder->feedback->met & MET_HOISTED_EXIT || is_constant(builder, model->inputs[0])))
        return NULL;
    const Ref needs[] = {model->inputs[0], model->inputs[1], model->memory, model->guard};
    uint32_t latest = FIRST_BLOCK;
    for (size_t index = 0; index < COUNT_OF(needs); index++)
        latest = later_block(builder, latest, needs[index]);
    OpenLoop *found = NULL;
    for (OpenLoop *loop = builder->loop; loop && latest < loop->inside->block; loop = loop->outer)
        found = loop;
    return found;
}

bool is_invariant(const Builder *builder, Ref value) {
    return builder->loop && node_of(builder, value)->block < builder->loop->inside->block;
}
