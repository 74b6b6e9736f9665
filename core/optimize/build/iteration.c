/* iteration.c: the instructions of counted loops and of for-in loops. */
#include "optimize/builder.h"
#include "optimize/runtime/helpers.h"
#include "vm/run/slow.h"
#include "vm/run/stack.h"

static bool start_count(Builder *builder) {
    const Instruction *instruction = &builder->instruction;
    Ref ends[2];
    for (uint32_t index = 0; index < 2; index++) {
        const Ref end = read_input(builder, index);
        const Kinds expected = kinds_expected(builder, end, index);
        if (kinds_within(expected, KINDS_WHOLE) && !builder->feedback->setbacks)
            ends[index] = require_range(builder, to_whole(builder, end, expected),
                                        -LARGEST_EXACT / 4, LARGEST_EXACT / 4);
        else if (!instruction->number && is_numeric(builder, end, index))
            ends[index] = to_double(builder, end);
        else return false;
    }
    for (uint32_t index = 0; index < 2; index++)
        write_register(builder, (int32_t)instruction->results[index], ends[index]);
    return true;
}

/* A loop that may count past what a double holds has a boxed end, and so fails a guard here. */
static void count(Builder *builder) {
    const Ref counter = read_input(builder, 0);
    Ref end = read_input(builder, 1);
    const Kinds expected = kinds_expected(builder, end, 1);
    const bool is_whole =
        node_of(builder, counter)->type == IR_WHOLE &&
        (node_of(builder, end)->type == IR_WHOLE || kinds_within(expected, KINDS_WHOLE));
    const bool is_inclusive = builder->instruction.operation == OPERATOR_LESS_EQUAL;
    Ref next;
    if (is_whole) {
        end = to_whole(builder, end, expected);
        /* The counter had not passed the end, so it is at most one beyond it now. */
        next = narrowed(builder, add_with(builder, IR_ADD, counter, 1), INT64_MIN,
                        node_of(builder, end)->high + is_inclusive, 0);
    } else {
        next = add_node(builder, IR_DOUBLE_ADD, to_double(builder, counter),
                        constant_of(builder, IR_DOUBLE, number_value(1)));
    }
    const Ref has_more = compare_numbers(builder, builder->instruction.operation, next, end);
    take_steps(builder, 1);
    write_result(builder, next);
    jump_if(builder, has_more, target_label(builder));
}

/* The position in a loop's state is a plain integer. */
static Ref read_position(Builder *builder, uint32_t state, uint32_t part) {
    const Ref bits = to_value(builder, read_register(builder, (int32_t)(state + part)));
    return narrowed(builder, add_node(builder, IR_AS_WHOLE, bits, 0), 0, MAX_LENGTH, 0);
}

static void write_position(Builder *builder, uint32_t state, uint32_t part, Ref position) {
    write_register(builder, (int32_t)(state + part), add_node(builder, IR_AS_VALUE, position, 0));
}

/* The one kind that the subject has had, if a loop walks that kind just as it is. Otherwise 0. */
static Kinds direct_kind(const Builder *builder, Ref subject) {
    const Kinds kind = kinds_expected(builder, subject, 0);
    const Type type = kind == KIND_STRING    ? TYPE_STRING
                      : kind == KIND_MAP     ? TYPE_MAP
                      : kind == KIND_CLOSURE ? TYPE_CLOSURE
                                             : TYPE_NIL;
    return kind == KIND_LIST || (type && builder->vm->language->walked_directly & TYPE_BIT(type))
               ? kind
               : 0;
}

/* With the method inlined, the closure that it gives is seldom allocated. */
static void ask_for_iterator(Builder *builder, const Target *target, Ref guard) {
    if (!target) {
        build_slowly(builder);
        return;
    }
    Call call = {value_constant(builder, target->member), read_input(builder, 0),
                 .result = TASK_RESULT};
    OpenFrame task;
    prepare_for_task(builder, 1);
    push_task(builder, &task, builder->vm->language->check_iterator, 0,
              (int32_t)builder->instruction.results[0]);
    call_value(builder, &call, NULL);
    const Ref iterator = read_register(builder, TASK_RESULT);
    require(builder, is_of_kind(builder, iterator, KIND_CLOSURE));
    leave_frame(builder, iterator, &task.returned);
    pop_frame(builder);
    place_label(builder, &task.returned);
}

static bool start_walk(Builder *builder) {
    const Instruction *instruction = &builder->instruction;
    const Ref subject = read_input(builder, 0);
    if (builder->feedback->targets) {
        build_for_targets(builder, subject, ask_for_iterator);
        return true;
    }
    Kinds kind = direct_kind(builder, subject);
    const bool takes_snapshots = !(builder->vm->language->walked_directly & TYPE_BIT(TYPE_MAP));
    const Kinds expected = takes_snapshots ? kinds_expected(builder, subject, 0) : 0;
    if (expected == KIND_MAP && instruction->action == ACTION_ITERABLE) {
        require(builder, is_of_kind(builder, subject, KIND_MAP));
        const Call call = call_of_inputs(builder, NIL, false, (int32_t)instruction->results[0]);
        call_engine(builder, &call, body_iterable, CHANGES_MAPS);
        return true;
    }
    if (expected == KIND_OTHER && instruction->action == ACTION_FOR_START) { /* As is_snapshot. */
        kind = KIND_OTHER;
        require(builder, has_type(builder, subject, TYPE_CELL));
    }
    if (!kind) return false;
    require(builder, is_of_kind(builder, subject, kind));
    if (instruction->action == ACTION_ITERABLE) {
        write_result(builder, subject);
        return true;
    }
    const bool stops_early = kind == KIND_LIST && instruction->number;
    write_position(builder, instruction->results[0], LOOP_LIMIT,
                   stops_early ? length_of_list(builder, to_pointer(builder, subject, KIND_LIST))
                               : whole_constant(builder, MAX_LENGTH));
    write_position(builder, instruction->results[0], LOOP_POSITION, whole_constant(builder, 0));
    jump_to(builder, target_label(builder));
    return true;
}

/* The first result of FOR_NEXT is its position, and the others are the loop's variables. */
static bool has_two_variables(const Builder *builder) {
    return builder->instruction.result_count == 3;
}

/* Gives the variables their values. `second` is for the last, so with one variable `first` is
 * dropped. */
static void go_round(Builder *builder, Ref position, Ref first, Ref second) {
    const Instruction *instruction = &builder->instruction;
    write_position(builder, instruction->listed_start, LOOP_POSITION, position);
    if (has_two_variables(builder))
        write_register(builder, (int32_t)instruction->results[1], first);
    write_register(builder, (int32_t)instruction->results[instruction->result_count - 1], second);
    jump_to(builder, target_label(builder));
}

/* The step is taken on each path, after its guards. */
static void walk_sequence(Builder *builder, Ref subject, Kinds kind, Label *ended) {
    const uint32_t state = builder->instruction.listed_start;
    const Ref pointer = to_pointer(builder, subject, kind);
    const Ref position = read_position(builder, state, LOOP_POSITION);
    const bool takes_items = builder->instruction.traits & TAKES_ITEMS;
    if (!takes_items)
        jump_unless(builder,
                    add_node(builder, IR_LESS, position, read_position(builder, state, LOOP_LIMIT)),
                    ended);
    const Ref length =
        kind == KIND_LIST ? length_of_list(builder, pointer) : length_of_string(builder, pointer);
    const Ref guard = jump_unless(builder, add_node(builder, IR_LESS, position, length), ended);
    Ref first = position;
    Ref second = kind == KIND_LIST ? load_item(builder, pointer, position, guard)
                                   : load_character(builder, pointer, position, guard);
    if (takes_items && has_two_variables(builder)) {
        const Ref pair = to_pointer(builder, second, KIND_LIST);
        const Ref is_pair =
            require(builder, add_with(builder, IR_EQUAL, length_of_list(builder, pair), 2));
        first = load_item(builder, pair, whole_constant(builder, 0), is_pair);
        second = load_item(builder, pair, whole_constant(builder, 1), is_pair);
    }
    take_steps(builder, 1);
    go_round(builder, add_with(builder, IR_ADD, position, 1), first, second);
}

static void walk_map(Builder *builder, Ref subject, Label *ended) {
    const Ref before =
        read_register(builder, (int32_t)builder->instruction.listed_start + LOOP_POSITION);
    const Ref after = ask_surely(builder, helper_next_entry, subject, before);
    const Ref position = add_node(builder, IR_AS_WHOLE, after, 0);
    jump_if(builder, add_with(builder, IR_EQUAL, position, 0), ended);
    const Ref entry = pointer_constant(builder, builder->vm->tier.optimizer->entry);
    const Ref key = append_node(builder, IR_LOAD_VALUE, entry, 0, 0);
    Ref value = append_node(builder, IR_LOAD_VALUE, entry, 0, sizeof(Value));
    take_steps(builder, 1);
    if (builder->instruction.traits & TAKES_ITEMS && !has_two_variables(builder))
        value = sink_pair(builder, TYPE_LIST, key, value);
    go_round(builder, position, key, value);
}

/* A function is called from a task, which goes round unless it gives nil. */
static void call_for_item(Builder *builder, Ref iterator, Object *guess) {
    const Word *pc = builder->pc;
    const int32_t variable = (int32_t)builder->instruction.results[1];
    Label *target = target_label(builder);
    Label next = {builder->instruction.next};
    prepare_for_task(builder, 2);
    take_steps(builder, 1);
    OpenFrame task;
    push_task(builder, &task, loop_called_stage, 1, discard_register(builder));
    write_register(builder, 0, constant_of(builder, IR_VALUE, (uintptr_t)pc));
    Call call = {iterator, .place = 1, .result = TASK_RESULT};
    call_value(builder, &call, guess);
    const Ref item = read_register(builder, TASK_RESULT);
    Label ended = {&resume_code};
    jump_if(builder, is_of_kind(builder, item, KIND_NIL), &ended);
    builder->frame = task.caller;
    write_register(builder, variable, item);
    builder->frame = &task;
    leave_frame(builder, 0, target);
    place_label(builder, &ended);
    leave_frame(builder, 0, &next);
    pop_frame(builder);
    place_label(builder, &next);
}

static bool go_on_walking(Builder *builder) {
    const Ref subject = read_register(builder, (int32_t)builder->instruction.listed_start);
    const Kinds kind = kinds_expected(builder, subject, 0);
    const Feedback *feedback = builder->feedback;
    Label ended = {builder->pc};
    if (kind == KIND_LIST || (kind == KIND_STRING && !has_two_variables(builder))) {
        walk_sequence(builder, subject, kind, &ended);
    } else if (kinds_within(kind, KIND_MAP | KIND_OTHER) && !(feedback->met & MET_STRANGER)) {
        walk_map(builder, subject, &ended);
    } else {
        Prototype *callee = known_prototype(builder, subject);
        if (!callee && feedback->targets && !feedback->targets->next &&
            !feedback->targets->receiver)
            callee = (Prototype *)feedback->targets->callee;
        if (kind != KIND_CLOSURE || has_two_variables(builder) || !callee ||
            !accepts_count(callee, 0))
            return false;
        call_for_item(builder, subject, &callee->header);
        return true;
    }
    place_label(builder, &ended);
    take_steps(builder, 1);
    return true;
}

bool build_iteration(Builder *builder) {
    switch (builder->instruction.action) {
    case ACTION_COUNT_START: return start_count(builder);
    case ACTION_COUNT: count(builder); return true;
    case ACTION_FOR_NEXT: return go_on_walking(builder);
    default: return start_walk(builder);
    }
}
