/* loads.c: loads and stores, and leaving out a load of what has just been stored.
 *
 * For each Region, the state has the last node that may have changed it: a store, a call, or the
 * label at which paths with different histories joined. A store names the one before it, so a load
 * can look back along them, past those that cannot have touched its own address. */
#include "optimize/builder.h"

/* How far back a load looks. */
enum { MOST_STORES_PASSED = 12 };

static bool is_store(const IrNode *node) {
    return node->op == IR_STORE_VALUE || node->op == IR_STORE_POINTER || node->op == IR_STORE_32;
}

Ref load(Builder *builder, IrOp op, Ref address, uint32_t offset, Region region, Ref guard) {
    Ref memory = builder->state->memory[region];
    for (int passed = 0; passed < MOST_STORES_PASSED && uses_pass(builder, PASS_LOADS); passed++) {
        const IrNode *earlier = node_of(builder, memory);
        if (!is_store(earlier)) break;
        if (earlier->bits == offset && earlier->inputs[0] == address) return earlier->inputs[1];
        /* In every other region, an address is that of an object, and offsets tell parts apart. */
        if (earlier->bits == offset || region == REGION_ITEMS) break;
        memory = earlier->memory;
    }
    const uint8_t type = (uint8_t)ir_type_of_letter(ir_op_info[op].types[0]);
    IrNode model = {offset,      0,     op == IR_LOAD_8 ? UINT8_MAX : MAX_LENGTH,
                    (uint8_t)op, type,  {address},
                    memory,      guard, .kinds = KINDS_ALL};
    return add_like(builder, &model);
}

void store(Builder *builder, IrOp op, Ref address, uint32_t offset, Region region, Ref value) {
    const Ref ref = append_node(builder, op, address, value, offset);
    builder->state->snapshot = 0;
    if (region == REGION_FIXED) return;
    node_of(builder, ref)->memory = builder->state->memory[region];
    builder->state->memory[region] = ref;
}

void report_store(Builder *builder, Ref object, Ref value) {
    if (kinds_known(builder, value) & KINDS_OBJECT)
        append_node(builder, IR_REPORT, object, value, OBJECT_WATCHED);
}

void forget_memory(Builder *builder, uint32_t regions, Ref cause) {
    State *state = builder->state;
    for (uint32_t region = 0; region < REGION_COUNT; region++)
        if (regions >> region & 1) state->memory[region] = cause;
    if (!(regions >> REGION_GLOBALS & 1)) return;
    for (uint32_t slot = FIRST_GLOBAL_SLOT; slot < FIRST_SUNK_SLOT; slot++) state->slots[slot] = 0;
}
