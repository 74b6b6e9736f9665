/* sinking.c: putting off an allocation until something needs the object, which is often never.
 *
 * A new record, list, closure, bound method or cell is at first only a SUNK node, and its parts are
 * slots of the state, like registers. Reading and writing them makes no code. The object is
 * allocated on the path where it *escapes*: where it is stored in a real object, passed to a real
 * call, or meets a different value as paths join. If a guard fails before that, the exit allocates
 * it.
 *
 * So in `total += a.plus(b).length()` the sum is two numbers in machine registers. */
#include "optimize/builder.h"
#include "vm/memory/pages.h"

Ref sink_object(Builder *builder, Type type, const void *subject, uint32_t room) {
    const uint32_t first = builder->sunk_end;
    const uint32_t end = first + SUNK_PARTS + (room ? room : 1);
    if (end > SLOT_COUNT) refuse_as_too_large(builder);
    builder->sunk_end = end;
    const Ref object = append_node(builder, IR_SUNK, 0, 0, first);
    IrNode *node = node_of(builder, object);
    node->low = type;
    node->high = room;
    node->kinds = type == TYPE_CLOSURE    ? KIND_CLOSURE
                  : type == TYPE_LIST     ? KIND_LIST
                  : type == TYPE_MAP      ? KIND_MAP
                  : type == TYPE_INSTANCE ? KIND_INSTANCE
                                          : KIND_OTHER;
    Ref *slots = builder->state->slots + node->bits;
    memset(slots, 0, (SUNK_PARTS + room) * sizeof *slots);
    slots[SUNK_SUBJECT] =
        subject ? object_constant(builder, subject) : pointer_constant(builder, NULL);
    return object;
}

Ref sink_pair(Builder *builder, Type type, Ref first, Ref second) {
    const Ref pair = sink_object(builder, type, NULL, 2);
    Ref *parts = builder->state->slots + node_of(builder, pair)->bits + SUNK_PARTS;
    parts[0] = first;
    parts[1] = second;
    return pair;
}

Ref resolve_sunk(const Builder *builder, const State *state, Ref value) {
    const IrNode *node = node_of(builder, value);
    const Ref allocation = node->op == IR_SUNK ? state->slots[node->bits + SUNK_ALLOCATION] : 0;
    return allocation ? allocation : value;
}

Ref *sunk_slots(const Builder *builder, Ref object) {
    const IrNode *node = node_of(builder, resolve_sunk(builder, builder->state, object));
    return node->op == IR_SUNK ? builder->state->slots + node->bits : NULL;
}

Type sunk_type(const Builder *builder, Ref object) { return (Type)node_of(builder, object)->low; }
uint32_t sunk_room(const Builder *builder, Ref object) {
    return (uint32_t)node_of(builder, object)->high;
}

static const void *subject_of(const Builder *builder, const State *state, Ref object) {
    const Ref subject = state->slots[node_of(builder, object)->bits + SUNK_SUBJECT];
    return (const void *)(uintptr_t)node_of(builder, subject)->bits;
}

uint32_t sunk_part_count(const Builder *builder, const State *state, Ref object) {
    const bool is_record = node_of(builder, object)->kinds >= KIND_MAP;
    return is_record ? ((const Shape *)subject_of(builder, state, object))->header.length
                     : sunk_room(builder, object);
}

uint32_t list_reachable_slots(const Builder *builder, const State *state, uint16_t *slots) {
    bool is_listed[SLOT_COUNT - FIRST_SUNK_SLOT] = {0};
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < builder->frame->top; slot++) slots[count++] = (uint16_t)slot;
    for (uint32_t slot = SCRATCH_SLOT; slot < FIRST_GLOBAL_SLOT + builder->global_count; slot++)
        slots[count++] = (uint16_t)slot;
    for (uint32_t next = 0; next < count; next++) {
        const Ref value = resolve_sunk(builder, state, state->slots[slots[next]]);
        const IrNode *node = node_of(builder, value);
        if (node->op != IR_SUNK || is_listed[node->bits - FIRST_SUNK_SLOT]) continue;
        is_listed[node->bits - FIRST_SUNK_SLOT] = true;
        for (uint32_t part = 0; part < sunk_part_count(builder, state, value); part++)
            slots[count++] = (uint16_t)(node->bits + SUNK_PARTS + part);
    }
    return count;
}

static void initialize(Builder *builder, IrOp op, Ref object, uint32_t offset, Ref value) {
    append_node(builder, op, object, value, offset);
}

static uint32_t size_before_parts(Type type) {
    return type == TYPE_CLOSURE                      ? sizeof(Closure)
           : type == TYPE_LIST                       ? sizeof(List)
           : type == TYPE_CELL || type == TYPE_BOUND ? sizeof(Object)
                                                     : sizeof(Map);
}

/* A cell with its header, and all else that comes before its parts. */
static Ref allocate_cell(Builder *builder, Ref object, uint32_t count, bool holds_numbers) {
    const Type type = sunk_type(builder, object);
    const uint32_t start = size_before_parts(type);
    const uint32_t room =
        type == TYPE_LIST && !count ? EMPTY_LIST_CAPACITY : sunk_room(builder, object);
    const bool is_record = type == TYPE_MAP || type == TYPE_INSTANCE;
    union {
        Object object;
        Value bits;
    } header = {{.type = (uint8_t)type, .length = count}};
    while (cell_sizes[header.object.size_class] < start + room * sizeof(Value))
        header.object.size_class++;
    if (is_record) header.object.flags = (uint8_t)(room * OBJECT_FIRST_FREE_FLAG);
    if (type == TYPE_LIST && holds_numbers) header.object.flags = LIST_NUMBERS;

    const uint16_t snapshot = current_snapshot(builder);
    const Ref cell = append_node(builder, IR_ALLOCATE, 0, 0, header.object.size_class);
    node_of(builder, cell)->snapshot = snapshot;
    const Ref subject = builder->state->slots[node_of(builder, object)->bits + SUNK_SUBJECT];
    initialize(builder, IR_STORE_VALUE, cell, 0, constant_of(builder, IR_VALUE, header.bits));
    if (start == sizeof(Object)) return cell;
    if (type != TYPE_LIST)
        initialize(builder, IR_STORE_POINTER, cell,
                   is_record ? offsetof(Map, shape) : offsetof(Closure, prototype), subject);
    if (type == TYPE_CLOSURE) return cell;
    initialize(builder, IR_STORE_POINTER, cell,
               is_record ? offsetof(Map, slots) : offsetof(List, items),
               add_with(builder, IR_OFFSET, cell, start));
    if (is_record) return cell;
    initialize(builder, IR_STORE_32, cell, offsetof(List, capacity), whole_constant(builder, room));
    initialize(builder, IR_STORE_32, cell, offsetof(List, head), whole_constant(builder, 0));
    return cell;
}

/* An allocation may exit, and the collector may then look into the cells that came before it. So
 * each is filled in before the next is made, with nil for any part that is itself still sunk. The
 * depth of this recursion is bounded by the number of slots. */
Ref allocate_sunk(Builder *builder, Ref object) {
    Ref *slots = sunk_slots(builder, object);
    Ref *parts = slots + SUNK_PARTS;
    const uint32_t count = sunk_part_count(builder, builder->state, object);
    current_snapshot(builder); /* While the whole of it is still sunk. */
    Ref boxed[MAX_RECORD_FIELDS];
    bool holds_numbers = true;
    for (uint32_t part = 0; part < count; part++) {
        boxed[part] = sunk_slots(builder, parts[part]) ? 0 : to_value(builder, parts[part]);
        holds_numbers &= kinds_within(kinds_known(builder, parts[part]), KINDS_NUMBER);
    }
    const Ref cell = allocate_cell(builder, object, count, holds_numbers);
    const uint32_t start = size_before_parts(sunk_type(builder, object));
    for (uint32_t part = 0; part < count; part++)
        initialize(builder, IR_STORE_VALUE, cell, start + part * sizeof(Value),
                   boxed[part] ? boxed[part] : constant_of(builder, IR_VALUE, NIL));
    slots[SUNK_ALLOCATION] = box_pointer(builder, cell, node_of(builder, object)->kinds);
    for (uint32_t part = 0; part < count; part++)
        if (!boxed[part])
            initialize(builder, IR_STORE_VALUE, cell, start + part * sizeof(Value),
                       to_value(builder, parts[part]));
    return slots[SUNK_ALLOCATION];
}

void allocate_all_sunk(Builder *builder) {
    forget_dead_registers(builder, builder->state, builder->pc);
    for (uint32_t slot = 0; slot < builder->frame->top; slot++)
        if (sunk_slots(builder, builder->state->slots[slot]))
            allocate_sunk(builder, builder->state->slots[slot]);
}
