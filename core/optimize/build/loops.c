/* loops.c: the head of a loop, where the builder must guess what the body will do.
 *
 * It guesses that the body changes as little as it can: no register that the bytecode does not
 * assign, no memory, no number into a fraction. The loop's end checks each guess, and corrects the
 * loop's Lesson for the next build. Lessons only add, so the builds come to an end. */
#include "optimize/builder.h"
#include "optimize/profile.h"

/* What a lesson says of one slot of the state. */
enum {
    CHANGES = 1,
    BECOMES_DOUBLE = 2,
    BECOMES_BOXED = 4,
    BECOMES_NEGATIVE = 8,
    BECOMES_LARGE = 16,
    ESCAPES = 32, /* It holds a sunk object that must be allocated before the loop. */
};

static void learn(Builder *builder, Lesson *lesson, uint32_t slot, uint32_t fact) {
    builder->has_learnt = true;
    lesson->slots[slot] |= (uint8_t)fact;
}

static void note_assignments(Builder *builder, Lesson *lesson, const Entrance *entrance) {
    const Prototype *prototype = builder->frame->prototype;
    for (const Word *pc = prototype->code + entrance->start;
         pc < prototype->code + entrance->end;) {
        const Instruction instruction = instruction_decode(pc);
        for (uint32_t index = 0; index < instruction.result_count; index++) {
            const uint32_t number = instruction.results[index];
            const bool is_promoted = number - 1 < prototype->promotion_count;
            lesson
                ->slots[is_promoted ? global_slot(builder, prototype->promotions[number - 1].global)
                                    : register_slot(builder, (int32_t)number)] = CHANGES;
        }
        pc = instruction.next;
    }
    lesson->slots[0] = 0;
}

static Lesson *find_lesson(Builder *builder, const Entrance *entrance) {
    const uint32_t key = builder->frame->path * 31 + (uint32_t)(uintptr_t)builder->pc;
    for (uint32_t index = 0; index < builder->lesson_count; index++)
        if (builder->lessons[index].key == key) return &builder->lessons[index];
    if (builder->lesson_count == MAX_LESSONS) refuse_as_too_large(builder);
    Lesson *lesson = &builder->lessons[builder->lesson_count++];
    *lesson = (Lesson){key};
    if (entrance) note_assignments(builder, lesson, entrance);
    return lesson;
}

/* What the run loop has found in a slot at the loop's head. */
static Kinds kinds_seen(const Builder *builder, const Entrance *entrance, uint32_t slot) {
    if (slot >= FIRST_GLOBAL_SLOT && slot < FIRST_SUNK_SLOT)
        return kinds_of(*builder->globals[slot - FIRST_GLOBAL_SLOT]->location);
    const uint32_t index = slot - builder->frame->base;
    return entrance && index < TRACKED_REGISTERS && slot < MAX_PLACES ? entrance->registers[index]
                                                                      : 0;
}

/* Converts what the slot holds before the loop to the type that it will have within it. */
static void choose_type(Builder *builder, const OpenLoop *loop, uint32_t slot, Kinds seen) {
    const uint32_t facts = loop->lesson->slots[slot];
    Ref value = convert_slot(builder, slot, IR_NOTHING);
    IrType type = joined_type(builder, IR_NOTHING, value);
    const bool may_guess = seen && kinds_within(seen, KINDS_NUMBER) && !loop->feedback->setbacks &&
                           kinds_known(builder, value) & KINDS_NUMBER;
    if (facts & BECOMES_BOXED) type = IR_VALUE;
    else if (type == IR_VALUE && may_guess)
        type = kinds_within(seen, KINDS_WHOLE) ? IR_WHOLE : IR_DOUBLE;
    if (type == IR_WHOLE && (facts & BECOMES_DOUBLE || (may_guess && seen & KIND_FRACTION)))
        type = IR_DOUBLE;
    if (type == IR_WHOLE) builder->state->slots[slot] = to_whole(builder, value, seen);
    else convert_slot(builder, slot, type);
}

static void add_loop_phi(Builder *builder, const Lesson *lesson, uint32_t slot) {
    const IrNode *entry = node_of(builder, builder->state->slots[slot]);
    const Ref ref = builder->state->slots[slot] = add_phi(builder, entry->type, slot);
    if (entry->type != IR_WHOLE) return;
    IrNode *phi = node_of(builder, ref);
    const bool is_large = lesson->slots[slot] & BECOMES_LARGE || entry->high > UINT32_MAX + 1LL ||
                          entry->low < -(UINT32_MAX + 1LL);
    phi->high = is_large ? LARGEST_EXACT : UINT32_MAX + 1LL;
    phi->low = lesson->slots[slot] & BECOMES_NEGATIVE || entry->low < 0 ? -phi->high : 0;
    if (!is_large) phi->kinds = KIND_SMALL;
}

static bool needs_phi(const Builder *builder, const Lesson *lesson, uint32_t slot) {
    const bool is_global = slot >= FIRST_GLOBAL_SLOT && slot < FIRST_SUNK_SLOT;
    const uint32_t index = slot - builder->frame->base;
    if (!(lesson->slots[slot] & CHANGES)) return false;
    if (is_global) return !(lesson->changes >> REGION_GLOBALS & 1);
    /* A register that holds nothing is dead, unless it is too far up to be tracked. */
    return builder->state->slots[slot] ||
           (slot < MAX_PLACES && slot >= builder->frame->base && index >= TRACKED_REGISTERS);
}

void begin_loop(Builder *builder, OpenLoop *loop, const Entrance *entrance) {
    Lesson *lesson = find_lesson(builder, entrance);
    if (entrance) builder->feedback = (Feedback *)&entrance->guesses;
    *loop = (OpenLoop){builder->loop, builder->frame, {builder->pc}, lesson, builder->feedback};
    State *state = builder->state;
    uint16_t slots[SLOT_COUNT];
    forget_dead_registers(builder, state, builder->pc);
    spend_owed(builder);
    uint32_t count = list_reachable_slots(builder, state, slots);
    for (uint32_t index = 0; index < count; index++) {
        const Ref value = state->slots[slots[index]];
        if (lesson->slots[slots[index]] & (ESCAPES | CHANGES) && sunk_slots(builder, value))
            allocate_sunk(builder, value);
    }
    count = list_reachable_slots(builder, state, slots);
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t slot = slots[index];
        state->slots[slot] = resolve_sunk(builder, state, state->slots[slot]);
        if (needs_phi(builder, lesson, slot))
            choose_type(builder, loop, slot, kinds_seen(builder, entrance, slot));
    }
    loop->snapshot = current_snapshot(builder);
    loop->entry = copy_path(builder);

    start_block(builder, builder->block);
    forget_memory(builder, lesson->changes, append_node(builder, IR_LABEL, 0, 0, 0));
    for (uint32_t index = 0; index < count; index++)
        if (needs_phi(builder, lesson, slots[index])) add_loop_phi(builder, lesson, slots[index]);
    state->snapshot = 0;
    loop->inside = copy_path(builder);
    builder->loop = loop;
    const bool is_whole_unit =
        builder->graph->entrance->outer && !loop->outer && !builder->frame->caller;
    check_budget(builder, is_whole_unit ? AT_REENTRY : AT_REFILL);
}

/* Converts the value that a path brings back for a PHI, or learns why it cannot. */
static void carry_round(Builder *builder, const OpenLoop *loop, const IrNode *phi) {
    const uint32_t slot = (uint32_t)phi->bits;
    const Ref value = convert_slot(builder, slot, IR_NOTHING);
    const IrNode *node = node_of(builder, value);
    const IrType type = joined_type(builder, phi->type, value);
    if (type != phi->type) {
        learn(builder, loop->lesson, slot, type == IR_DOUBLE ? BECOMES_DOUBLE : BECOMES_BOXED);
    } else if (type != IR_WHOLE) {
        convert_slot(builder, slot, type);
    } else if (node->low < phi->low && phi->low == 0) {
        learn(builder, loop->lesson, slot, BECOMES_NEGATIVE);
    } else if (node->kinds == KIND_SMALL && !loop->feedback->setbacks) {
        builder->state->slots[slot] = require_range(builder, value, phi->low, phi->high);
    } else if (node->low < phi->low || node->high > phi->high) {
        learn(builder, loop->lesson, slot, BECOMES_LARGE);
    }
}

static void check_guesses(Builder *builder, const OpenLoop *loop, const State *after) {
    const State *before = &loop->inside->state;
    Lesson *lesson = loop->lesson;
    for (uint32_t region = 0; region < REGION_COUNT; region++) {
        if (after->memory[region] == before->memory[region] || lesson->changes >> region & 1)
            continue;
        lesson->changes |= 1U << region;
        builder->has_learnt = true;
    }
    uint16_t slots[SLOT_COUNT];
    const uint32_t count = list_reachable_slots(builder, before, slots);
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t slot = slots[index];
        const IrNode *first = node_of(builder, before->slots[slot]);
        const bool is_global = slot >= FIRST_GLOBAL_SLOT && slot < FIRST_SUNK_SLOT;
        if ((first->op == IR_PHI && first->block == loop->inside->block && first->bits == slot) ||
            (is_global && lesson->changes >> REGION_GLOBALS & 1))
            continue;
        const bool is_same =
            resolve_sunk(builder, after, after->slots[slot]) == before->slots[slot];
        if (first->op != IR_SUNK) {
            if (!is_same) learn(builder, lesson, slot, CHANGES);
        } else if (!is_same || after->slots[first->bits + SUNK_SUBJECT] !=
                                   before->slots[first->bits + SUNK_SUBJECT]) {
            learn(builder, lesson, slot, ESCAPES);
        }
    }
}

void end_loop(Builder *builder) {
    OpenLoop *loop = builder->loop;
    const uint32_t head = loop->inside->block;
    builder->feedback = loop->feedback;
    for (Edge *edge = loop->head.edges; edge; edge = edge->next) {
        resume_path(builder, edge, loop->head.pc);
        FOR_EACH_NODE(ref, builder->graph, head)
        if (node_of(builder, ref)->op == IR_PHI) carry_round(builder, loop, node_of(builder, ref));
        spend_owed(builder);
        check_guesses(builder, loop, &edge->state);
        close_edge(builder, edge, head);
    }
    close_edge(builder, loop->entry, head);
    builder->graph->blocks[head].loop_end = (uint16_t)(builder->graph->block_count - 1);
    builder->loop = loop->outer;
    builder->block = DEAD_BLOCK;
    release_edges(builder, loop->head.edges);
    release_edges(builder, loop->entry);
    release_edges(builder, loop->inside);
}
