/* inlining.c: a walk as a loop in optimised code, with its callback inlined.
 *
 * It builds just what list_walk and walk_stage do, in the slots of a task that exists only in the
 * builder's state. So if a guard fails, even inside the callback, the exit makes a real Walk, and
 * walk.c goes on from there. */
#include "list/formula.h"
#include "list/walk.h"
#include "optimize/builder.h"
#include "vm/run/stack.h"

#if HAS_OPTIMIZER

#define SLOT(field) ((int32_t)(offsetof(Walk, field) / sizeof(Value)))

static Ref read_count(Builder *builder, int32_t slot) {
    const Ref bits =
        add_node(builder, IR_AS_WHOLE, to_value(builder, read_register(builder, slot)), 0);
    return narrowed(builder, bits, 0, MAX_LENGTH, 0);
}

static void write_count(Builder *builder, int32_t slot, Ref count) {
    write_register(builder, slot, add_node(builder, IR_AS_VALUE, count, 0));
}

/* Fills in the task. Until it has been, guards exit to before the call. */
static void begin_walk(Builder *builder, const Call *call, WalkKind kind, Ref list, Ref length,
                       uint32_t argument_count) {
    const bool is_unseeded = kind == WALK_REDUCE && call->count < 2;
    Ref outcome =
        kind == WALK_EACH ? list
        : kind == WALK_FIND_INDEX
            ? whole_constant(builder, -1)
            : value_constant(builder, kind > WALK_FIND ? boolean_value(kind == WALK_EVERY) : NIL);
    if (kind == WALK_REDUCE && !is_unseeded) outcome = call->arguments[1];
    if (is_unseeded) {
        const Ref has_items =
            require(builder, add_node(builder, IR_LESS, whole_constant(builder, 0), length));
        outcome = load_item(builder, to_pointer(builder, list, KIND_LIST),
                            whole_constant(builder, 0), has_items);
    }
    write_register(builder, SLOT(list), list);
    write_register(builder, SLOT(callback), call->arguments[0]);
    write_register(builder, SLOT(outcome), outcome);
    write_count(builder, SLOT(position), whole_constant(builder, is_unseeded));
    write_count(builder, SLOT(end), length);
    write_count(builder, SLOT(next_attempt), whole_constant(builder, 0));
    write_count(builder, SLOT(kind), whole_constant(builder, kind));
    write_count(builder, SLOT(argument_count), whole_constant(builder, argument_count));
    if (kind != WALK_MAP && kind != WALK_FLAT_MAP && kind != WALK_FILTER) return;
    const Call making = {.count = 2,
                         .place = frame_end(builder),
                         .result = SLOT(outcome),
                         .arguments = {list, whole_constant(builder, kind)}};
    call_engine(builder, &making, body_first_outcome, 0);
}

/* Leaves the task ready for its next item, as a resumed one is that has no result yet. */
static void move_on(Builder *builder, Ref position) {
    write_count(builder, SLOT(position), add_with(builder, IR_ADD, position, 1));
    write_register(builder, TASK_RESULT, value_constant(builder, UNSET));
    builder->state->slots[register_slot(builder, SLOT(item))] = 0;
}

static void keep_item(Builder *builder, Ref position, Ref item) {
    const Ref outcome = to_value(builder, read_register(builder, SLOT(outcome)));
    item = to_value(builder, item);
    to_pointer(builder, outcome, KIND_LIST);
    move_on(builder, position);
    append_item(builder, outcome, item, value_constant(builder, UNSET), TASK_RESULT);
}

static void keep_items(Builder *builder, Ref position, Ref result) {
    const Call keeping = {.count = 2,
                          .place = frame_end(builder),
                          .result = TASK_RESULT,
                          .arguments = {to_value(builder, read_register(builder, SLOT(outcome))),
                                        to_value(builder, result)}};
    move_on(builder, position);
    call_engine(builder, &keeping, body_keep_items, CHANGES_LISTS);
    write_register(builder, TASK_RESULT, value_constant(builder, UNSET));
}

/* What the callback has returned so far. */
static Kinds kinds_returned(const Prototype *callback) {
    Kinds kinds = 0;
    for (uint32_t offset = 0; offset < callback->code_length; offset++) {
        const Feedback *feedback = &callback->profile->feedback[offset];
        if (feedback->count && callback->code[offset].plain == OP_RETURN)
            kinds |= feedback->inputs[0];
    }
    return kinds ? kinds : KINDS_ALL;
}

static void take_result(Builder *builder, WalkKind kind, Kinds expected, Ref position, Label *again,
                        Label *ended) {
    const Ref result = read_register(builder, TASK_RESULT);
    if (kind == WALK_MAP) {
        keep_item(builder, position, result);
        return;
    }
    if (kind == WALK_FLAT_MAP) {
        keep_items(builder, position, result);
        return;
    }
    if (kind == WALK_REDUCE) write_register(builder, SLOT(outcome), result);
    if (kind >= WALK_FILTER) {
        const Ref holds =
            to_truth(builder, result, builder->feedback->setbacks ? KINDS_ALL : expected);
        Label passed_over = {&resume_code};
        jump_if(builder, kind == WALK_EVERY ? holds : negate(builder, holds), &passed_over);
        const Ref item = read_register(builder, SLOT(item));
        if (kind == WALK_FILTER) keep_item(builder, position, item);
        else
            write_register(builder, SLOT(outcome),
                           kind == WALK_FIND ? item
                           : kind == WALK_FIND_INDEX
                               ? position
                               : constant_of(builder, IR_BOOLEAN, kind == WALK_SOME));
        if (kind == WALK_FILTER) jump_to(builder, again);
        else leave_frame(builder, read_register(builder, SLOT(outcome)), ended);
        place_label(builder, &passed_over);
    }
    move_on(builder, position);
}

static void build_walk(Builder *builder, WalkKind kind, uint32_t argument_count,
                       Prototype *callback, Label *ended) {
    OpenLoop loop;
    Label over = {&resume_code};
    begin_loop(builder, &loop, NULL);
    const Ref list = to_pointer(builder, read_register(builder, SLOT(list)), KIND_LIST);
    const Ref position = read_count(builder, SLOT(position));
    jump_unless(builder, add_node(builder, IR_LESS, position, read_count(builder, SLOT(end))),
                &over);
    const Ref guard = jump_unless(
        builder, add_node(builder, IR_LESS, position, length_of_list(builder, list)), &over);
    const Ref item = load_item(builder, list, position, guard);
    if (kind == WALK_FILTER || kind == WALK_FIND) write_register(builder, SLOT(item), item);
    const Ref arguments[] = {read_register(builder, SLOT(outcome)), item, position};
    Call call = {read_register(builder, SLOT(callback)), 0, argument_count, frame_end(builder),
                 TASK_RESULT};
    memcpy(call.arguments, arguments + (kind != WALK_REDUCE), argument_count * sizeof(Ref));
    if (is_reachable(builder)) call_value(builder, &call, &callback->header);
    take_result(builder, kind, kinds_returned(callback), position, &loop.head, ended);
    jump_to(builder, &loop.head);
    end_loop(builder);
    place_label(builder, &over);
    leave_frame(builder, read_register(builder, SLOT(outcome)), ended);
}

void walk_resume(Builder *builder, Prototype *callback) {
    const Walk *walk = (const Walk *)builder->vm->stack.frame->base;
    build_walk(builder, (WalkKind)walk->kind, (uint32_t)walk->argument_count, callback, NULL);
}

bool walk_expand(Builder *builder, Call *call, Object *guess) {
    const Method *row = as_native(constant_value(builder, call->callee))->method;
    const WalkKind kind = row->variant;
    if (!call->count || call->count > row->most) return false;
    Prototype *callback = known_prototype(builder, call->arguments[0]);
    if (!callback) callback = (Prototype *)guess;
    uint32_t argument_count =
        1 + (row->intrinsic == INTRINSIC_WALK_WITH_INDEX) + (kind == WALK_REDUCE);
    if (!callback || !accepts_count(callback, argument_count) || !callback->profile ||
        !frame_fits(builder, frame_end(builder), sizeof(Walk) / sizeof(Value)) ||
        !uses_pass(builder, PASS_INLINING))
        return false;
    if (row->intrinsic == INTRINSIC_WALK_WITH_INDEX && callback->entry < argument_count)
        argument_count = callback->entry;
    /* A callback that block evaluation has taken on has no feedback, or has vector code. */
    const bool has_formula =
        kind != WALK_FLAT_MAP && callback->formula && formula_is_usable(callback->formula);
    if (has_formula && builder->feedback->met & MET_LONG_LIST) return false;

    require(builder, has_prototype(builder, call->arguments[0], callback));
    const Ref list = to_value(builder, call->receiver);
    const Ref length = length_of_list(builder, to_pointer(builder, list, KIND_LIST));
    OpenFrame task;
    current_snapshot(builder);
    prepare_to_wait(builder, call->place, call->result);
    push_task(builder, &task, walk_stage, sizeof(Walk) / sizeof(Value), call->result);
    begin_walk(builder, call, kind, list, length, argument_count);
    build_walk(builder, kind, argument_count, callback, &task.returned);
    pop_frame(builder);
    place_label(builder, &task.returned);
    return true;
}

#endif
