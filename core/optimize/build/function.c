/* function.c: going through a function's bytecode, and building the whole graph until it is right.
 *
 * Code is built in the order that it is written, but for one thing. The compiler puts a loop's test
 * at its bottom and enters by a jump to it, so such a loop is built from the test round. */
#include "optimize/profile.h"
#include "optimize/workspace.h"
#include "vm/run/stack.h"

enum { MAX_ROUNDS = 14, INLINING_ALLOWANCE = 600 };

/* False if the slow path must do it. */
static bool build_quickly(Builder *builder) {
    const bool guesses = builder->feedback->setbacks < SETBACKS_TO_GIVE_UP;
    switch (builder->instruction.action) {
    case ACTION_MOVE: write_result(builder, read_input(builder, 0)); return true;
    case ACTION_JUMP: jump_to(builder, target_label(builder)); return true;
    case ACTION_TICK: take_steps(builder, 1); return true;
    case ACTION_RETURN:
        leave_frame(builder, read_input(builder, 0), &builder->frame->returned);
        return true;
    case ACTION_MOVE_GLOBALS: build_exit(builder, AT_LOOP_END); return true;
    case ACTION_CHECK_SET:
    case ACTION_CHECK_BOOLEAN:
    case ACTION_CHECK_LENGTH:
    case ACTION_NOT:
    case ACTION_TEST:
    case ACTION_TEST_SET: return build_operator(builder);
    case ACTION_OPERATE:
    case ACTION_COMPARE: return guesses && build_operator(builder);
    case ACTION_COUNT: return build_iteration(builder);
    case ACTION_COUNT_START:
    case ACTION_ITERABLE:
    case ACTION_FOR_START:
    case ACTION_FOR_NEXT: return guesses && build_iteration(builder);
    case ACTION_NEW_LIST:
    case ACTION_NEW_RECORD:
    case ACTION_INTERPOLATE: return build_literal(builder);
    case ACTION_GET_INDEX: return guesses && build_read_index(builder);
    case ACTION_SET_INDEX: return guesses && build_write_index(builder);
    case ACTION_GET_FIELD:
    case ACTION_SET_FIELD:
    case ACTION_INVOKE: return build_member(builder);
    case ACTION_CALL:
    case ACTION_CALL_GLOBAL:
    case ACTION_NEW:
    case ACTION_PRIMITIVE: return build_call(builder);
    case ACTION_FILL: return build_sunk_filling(builder) || build_filling(builder);
    case ACTION_CALL_SPREAD: return guesses && build_spread_call(builder);
    default: return build_variable(builder);
    }
}

/* Operators and indexes need no frame of their own, which is most of the cost of a slow path. */
static void build_in_general(Builder *builder) {
    const OpcodeAction action = builder->instruction.action;
    if (action == ACTION_OPERATE || action == ACTION_COMPARE || action == ACTION_GET_INDEX ||
        action == ACTION_SET_INDEX)
        call_special_method(builder, NULL, 0);
    else build_slowly(builder);
}

static void build_loop(Builder *builder, const Entrance *entrance);

/* `open` is a loop whose head is among these words and has been dealt with. */
static void build_words(Builder *builder, uint32_t start, uint32_t end, const Entrance *open) {
    Prototype *prototype = builder->frame->prototype;
    for (uint32_t offset = start; offset < end;) {
        const Word *pc = prototype->code + offset;
        Feedback *feedback = builder->feedback = &prototype->profile->feedback[offset];
        Waiting *waiting = find_waiting(builder, builder->frame, pc);
        if (waiting) place_waiting(builder, waiting);
        builder->pc = pc;
        offset += opcode_length(pc->plain);
        if (!is_reachable(builder)) continue;
        builder->frequency = builder->frame->frequency * (float)feedback->count;
        if (!uses_pass(builder, PASS_SINKING)) allocate_all_sunk(builder);
        if (!feedback->count) {
            build_exit(builder, AT_EXIT);
        } else if (feedback->loop && feedback->loop != open) {
            build_loop(builder, feedback->loop);
            offset = feedback->loop->end;
        } else {
            builder->instruction = instruction_decode(pc);
            if (!build_quickly(builder)) build_in_general(builder);
        }
    }
    if (is_reachable(builder)) jump_to(builder, label_at(builder, prototype->code + end));
}

static void build_loop(Builder *builder, const Entrance *entrance) {
    OpenLoop loop;
    begin_loop(builder, &loop, entrance);
    build_words(builder, entrance->head, entrance->end, entrance);
    build_words(builder, entrance->start, entrance->head, NULL);
    end_loop(builder);
}

/* What still waits is outside the code that was built. */
static void exit_from_waiting(Builder *builder) {
    for (Waiting *waiting; (waiting = find_waiting(builder, builder->frame, NULL));) {
        place_waiting(builder, waiting);
        if (is_reachable(builder)) build_exit(builder, AT_LOOP_END);
    }
}

void build_body(Builder *builder) {
    build_words(builder, 0, builder->frame->prototype->code_length, NULL);
    exit_from_waiting(builder);
}

static Ref add_parameter(Builder *builder, uint32_t slot) {
    Graph *graph = builder->graph;
    graph->parameters[graph->parameter_count] = place_of_slot(builder, slot);
    return append_node(builder, IR_PARAMETER, 0, 0, graph->parameter_count++);
}

/* A function is given its callee, receiver and arguments, and a loop the registers that are live.
 */
static void add_parameters(Builder *builder, const Entrance *entrance) {
    const Prototype *prototype = builder->frame->prototype;
    const bool is_loop = entrance->outer;
    const uint64_t live = profile_live_registers(entrance->profile, builder->pc);
    const uint32_t end =
        is_loop ? builder->frame->top : 2U + prototype->parameter_count + prototype->has_rest;
    for (uint32_t slot = 0; slot < end; slot++) {
        if (is_loop && slot - 1 < TRACKED_REGISTERS && !(live >> (slot - 1) & 1)) continue;
        const Ref ref = add_parameter(builder, slot);
        if (slot == 0) node_of(builder, ref)->kinds = KIND_CLOSURE;
        if (slot != 1 || prototype->is_method) builder->state->slots[slot] = ref;
    }
}

/* The unit's own frame is then a task, and all its slots are parameters. */
static void build_walk_once(Builder *builder, Entrance *entrance) {
    const Frame *task = builder->vm->stack.frame;
    OpenFrame frame = {.base = -TASK_RESULT, .top = task->size - TASK_RESULT, .frequency = 1};
    builder->frame = &frame;
    builder->graph->frames[0] =
        (IrFrame){.stage = task->stage, .base = -TASK_RESULT, .size = (uint16_t)task->size};
    builder->pc = &resume_code;
    builder->feedback = &entrance->guesses;
    builder->frequency = 1;
    for (uint32_t slot = frame.base; slot < frame.top; slot++)
        builder->state->slots[slot] = add_parameter(builder, slot);
    write_register(builder, TASK_RESULT, value_constant(builder, UNSET));
    builder->vm->tier.backend->resume_walk(builder, entrance->profile->prototype);
}

static void build_once(Builder *builder, const Entrance *entrance) {
    Prototype *prototype = entrance->profile->prototype;
    OpenFrame frame = {NULL, prototype, 0, 1, 1 + prototype->frame_size - builder->promoted};
    uint32_t busiest = 1;
    for (uint32_t offset = entrance->start; offset < entrance->end; offset++)
        if (busiest < entrance->profile->feedback[offset].count)
            busiest = entrance->profile->feedback[offset].count;
    frame.frequency = 1 / (float)busiest;
    builder->frame = &frame;
    builder->graph->frames[0] =
        (IrFrame){prototype, .base = 1, .size = (uint16_t)prototype->frame_size};
    builder->pc = prototype->code + entrance->head;
    builder->feedback = &entrance->profile->feedback[entrance->head];
    add_parameters(builder, entrance);
    if (entrance->outer) {
        build_loop(builder, entrance);
        exit_from_waiting(builder);
    } else {
        build_body(builder);
    }
}

static void build_unit(Builder *builder) {
    Graph *graph = builder->graph;
    Entrance *entrance = graph->entrance;
    graph->snapshot_count = graph->blame_count = graph->frame_count = 1;
    graph->entry_count = graph->reference_count = graph->parameter_count = graph->outgoing_count =
        0;
    graph->snapshots[0] = (Snapshot){0};
    graph->blames[0] = (Blame){0};
    builder->has_learnt = false;
    object_constant(builder, graph->prototype);
    if (entrance == &entrance->profile->walk) build_walk_once(builder, entrance);
    else build_once(builder, entrance);
    builder->frame = NULL;
}

Refusal build_graph(Workspace *space, Vm *vm, Entrance *entrance) {
    const Prototype *prototype = entrance->profile->prototype;
    Builder *builder = &space->builder;
    space->graph = (Graph){.vm = vm,
                           .nodes = space->nodes,
                           .blocks = space->blocks,
                           .node_limit = MAX_NODES,
                           .block_limit = MAX_BLOCKS,
                           .prototype = prototype,
                           .entrance = entrance,
                           .snapshots = space->snapshots,
                           .entries = space->entries,
                           .frames = space->frames,
                           .blames = space->blames,
                           .references = space->references,
                           .parameters = space->parameters,
                           .slot_types = space->slot_types};
    builder_begin(builder, &space->graph, space->edges, MAX_EDGES);
    builder->lessons = space->lessons;
    builder->promoted = prototype->promotion_count;
    builder->allowance = INLINING_ALLOWANCE;
    if (prototype->frame_size - prototype->promotion_count >= MAX_PARAMETERS)
        return REFUSED_TOO_LARGE;
    for (; builder->round < MAX_ROUNDS; builder->round++) {
        if (attempt_build(builder, build_unit)) {
            if (!builder->has_learnt) return REFUSED_NONE;
        } else {
            if (!builder->allowance) return REFUSED_TOO_LARGE;
            builder->allowance /= 4;
            builder->lesson_count = 0;
        }
    }
    return REFUSED_UNSTABLE;
}
