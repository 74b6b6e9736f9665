/* intrinsics.c: the built-ins whose work is built in place, as their rows allow. */
#include "optimize/builder.h"
#include "optimize/runtime/helpers.h"
#include "vm/run/attempt.h"
#include "vm/run/stack.h"

static void give(Builder *builder, const Call *call, Ref result) {
    write_register(builder, call->result, result);
}

static Ref length_of(Builder *builder, const Call *call) {
    const Kinds kind = call->receiver_kind;
    if (kind == KIND_LIST && sunk_slots(builder, call->receiver))
        return whole_constant(builder, sunk_room(builder, call->receiver));
    const Ref pointer = to_pointer(builder, call->receiver, kind);
    return load(builder, IR_LOAD_32, pointer, offsetof(Object, length),
                kind == KIND_LIST     ? REGION_LIST
                : kind == KIND_STRING ? REGION_FIXED
                                      : REGION_MAP,
                0);
}

/* Has the built-in itself deal with the paths that have jumped to `others`. `body` is as for
 * call_engine. */
static void call_for_others(Builder *builder, Call *call, Label *others, NativeFunction body,
                            uint32_t changes) {
    Label done = {next_pc(builder)};
    jump_to(builder, &done);
    place_label(builder, others);
    call->is_rare = true;
    if (is_reachable(builder)) call_engine(builder, call, body, changes);
    place_label(builder, &done);
}

static void count_characters(Builder *builder, Call *call) {
    const Ref string = to_pointer(builder, call->receiver, KIND_STRING);
    const Ref count =
        load(builder, IR_LOAD_32, string, offsetof(String, characters), REGION_TEXT, 0);
    Label uncounted = {builder->pc};
    jump_if(builder, add_with(builder, IR_EQUAL, count, 0), &uncounted);
    give(builder, call, count);
    call_for_others(builder, call, &uncounted, NULL, CHANGES_TEXT);
}

static void adjust_count(Builder *builder, Ref list, uint32_t offset, int64_t change) {
    const Ref count = load(builder, IR_LOAD_32, list, offset, REGION_LIST, 0);
    store(builder, IR_STORE_32, list, offset, REGION_LIST,
          add_with(builder, IR_ADD, count, change));
}

static Ref read_end(Builder *builder, Ref list, bool reads_first, Ref guard) {
    const Ref last = add_with(builder, IR_SUBTRACT, length_of_list(builder, list), 1);
    return load_item(builder, list, reads_first ? whole_constant(builder, 0) : last, guard);
}

/* As list_pop and list_shift. */
static Ref take_end(Builder *builder, Ref list, bool takes_first, Ref guard) {
    const Ref item = read_end(builder, list, takes_first, guard);
    adjust_count(builder, list, offsetof(Object, length), -1);
    if (!takes_first) return item;
    adjust_count(builder, list, offsetof(List, capacity), -1);
    adjust_count(builder, list, offsetof(List, head), 1);
    const Ref items = load(builder, IR_LOAD_POINTER, list, offsetof(List, items), REGION_LIST, 0);
    store(builder, IR_STORE_POINTER, list, offsetof(List, items), REGION_LIST,
          add_with(builder, IR_OFFSET, items, sizeof(Value)));
    return item;
}

/* For those from INTRINSIC_POP to INTRINSIC_FIRST. */
static void give_end(Builder *builder, Call *call, Intrinsic intrinsic) {
    const bool is_first = intrinsic == INTRINSIC_SHIFT || intrinsic == INTRINSIC_FIRST;
    const Ref list = to_pointer(builder, call->receiver, KIND_LIST);
    const Ref has_items =
        negate(builder, add_with(builder, IR_EQUAL, length_of_list(builder, list), 0));
    Label empty = {builder->pc};
    const Ref guard = builder->feedback->met & MET_ABSENCE ? jump_unless(builder, has_items, &empty)
                                                           : require(builder, has_items);
    give(builder, call,
         (intrinsic < INTRINSIC_LAST ? take_end : read_end)(builder, list, is_first, guard));
    call_for_others(builder, call, &empty, NULL, 0);
}

static void delete_item(Builder *builder, Call *call) {
    const Ref receiver = call->receiver = to_value(builder, call->receiver);
    const Ref list = to_pointer(builder, receiver, KIND_LIST);
    const Ref position =
        to_whole(builder, call->arguments[0], kinds_expected(builder, call->arguments[0], 1));
    const Ref length = length_of_list(builder, list);
    const bool takes_first = position == whole_constant(builder, 0);
    Label elsewhere = {builder->pc};
    const Ref guard =
        jump_unless(builder, add_node(builder, IR_BELOW, position, length), &elsewhere);
    if (!takes_first)
        jump_unless(builder,
                    add_node(builder, IR_EQUAL, add_with(builder, IR_ADD, position, 1), length),
                    &elsewhere);
    take_end(builder, list, takes_first, guard);
    give(builder, call, receiver);
    call_for_others(builder, call, &elsewhere, NULL, CHANGES_LISTS);
}

/* Gives a helper's answer. If it has none, calls the built-in, which must change nothing. */
static void ask_or_call(Builder *builder, Call *call, Ref answer, NativeFunction body) {
    Label unanswered = {builder->pc};
    jump_if(builder, is_exactly(builder, answer, UNSET), &unanswered);
    give(builder, call, answer);
    call_for_others(builder, call, &unanswered, body, 0);
}

static bool call_list_method(Builder *builder, Call *call, Intrinsic intrinsic) {
    if (call->count == 0 && intrinsic >= INTRINSIC_POP && intrinsic <= INTRINSIC_FIRST) {
        give_end(builder, call, intrinsic);
    } else if (call->count == 1 && intrinsic == INTRINSIC_DELETE &&
               kinds_within(kinds_expected(builder, call->arguments[0], 1), KINDS_WHOLE)) {
        delete_item(builder, call);
    } else if (call->count == 1 &&
               (intrinsic == INTRINSIC_APPEND || intrinsic == INTRINSIC_APPEND_LENGTH)) {
        const Ref item = prepare_item(builder, call->arguments[0],
                                      kinds_expected(builder, call->arguments[0], 1));
        const Ref list = to_value(builder, call->receiver);
        const Ref length = length_of_list(builder, to_pointer(builder, list, KIND_LIST));
        append_item(builder, list, item,
                    intrinsic == INTRINSIC_APPEND ? list : add_with(builder, IR_ADD, length, 1),
                    call->result);
    } else {
        return false;
    }
    return true;
}

/* As extreme_quickly, which leaves NaN and the two zeros to each language's own rule. */
static Ref extreme(Builder *builder, bool is_max, Ref left, Ref right) {
    if (node_of(builder, left)->type == IR_WHOLE && node_of(builder, right)->type == IR_WHOLE)
        return choose(builder,
                      add_node(builder, IR_LESS, is_max ? right : left, is_max ? left : right),
                      left, right);
    left = to_double(builder, left);
    right = to_double(builder, right);
    Label done = {builder->pc};
    builder->state->slots[SCRATCH_SLOT] = is_max ? right : left;
    jump_if(builder, add_node(builder, IR_DOUBLE_LESS, left, right), &done);
    builder->state->slots[SCRATCH_SLOT] = is_max ? left : right;
    jump_if(builder, add_node(builder, IR_DOUBLE_LESS, right, left), &done);
    require(builder, is_same_value(builder, left, right));
    return take_scratch(builder, &done);
}

static Ref apply_unary(Builder *builder, const Method *method, Ref argument) {
    const Intrinsic intrinsic = method->intrinsic;
    const IrNode *node = node_of(builder, argument);
    const bool is_whole =
        node->type == IR_WHOLE && kinds_within(kinds_known(builder, argument), KINDS_NUMBER);
    if (is_whole &&
        (intrinsic == INTRINSIC_FLOOR || (intrinsic == INTRINSIC_ABS && node->low >= 0)))
        return argument;
    const Ref number = to_double(builder, argument);
    if (intrinsic == INTRINSIC_UNARY)
        return add_guarded(builder, IR_DOUBLE_APPLY, number, 0, (uintptr_t)method->unary, 0);
    return add_node(builder,
                    intrinsic == INTRINSIC_SQRT    ? IR_DOUBLE_SQRT
                    : intrinsic == INTRINSIC_FLOOR ? IR_DOUBLE_FLOOR
                                                   : IR_DOUBLE_ABS,
                    number, 0);
}

/* The feedback of a call has its first two arguments as inputs 1 and 2. */
static bool call_math(Builder *builder, const Call *call, const Method *method) {
    for (uint32_t index = 0; index < call->count; index++)
        if (index < 2 && !is_numeric(builder, call->arguments[index], 1 + index)) return false;
    if (method->intrinsic >= INTRINSIC_UNARY) {
        const bool is_of_receiver = call->receiver && call->receiver_kind == KINDS_NUMBER;
        if (call->count != !is_of_receiver || (call->receiver && !is_of_receiver)) return false;
        give(builder, call,
             apply_unary(builder, method, is_of_receiver ? call->receiver : call->arguments[0]));
        return true;
    }
    if (call->receiver || call->count < 2 || call->count > MAX_EXTREME_ARGUMENTS) return false;
    Ref best = call->arguments[0];
    for (uint32_t index = 1; index < call->count; index++)
        best = extreme(builder, method->intrinsic == INTRINSIC_MAX, best, call->arguments[index]);
    give(builder, call, best);
    return true;
}

/* Its operands are its receiver, if it has one, and its arguments. */
static Ref clamp(Builder *builder, const Call *call) {
    const Ref number = call->receiver ? call->receiver : call->arguments[0];
    const Ref *ends = call->arguments + !call->receiver;
    const Ref low = to_double(builder, ends[0]);
    require(builder, add_node(builder, IR_DOUBLE_AT_MOST, low, to_double(builder, ends[1])));
    return extreme(builder, false, extreme(builder, true, number, ends[0]), ends[1]);
}

/* Given numbers, such a built-in changes nothing. */
static bool call_numeric(Builder *builder, const Call *call) {
    const Method *method = as_native(constant_value(builder, call->callee))->method;
    if (call->receiver && call->receiver_kind != KINDS_NUMBER) return false;
    const Ref operand = call->receiver ? call->receiver : call->arguments[0];
    const bool takes_one = call->count == !call->receiver && method->fewest == call->count;
    if (takes_one && method->intrinsic >= INTRINSIC_EVEN && method->intrinsic <= INTRINSIC_ODD &&
        node_of(builder, operand)->type == IR_WHOLE) {
        give(builder, call,
             add_with(builder, IR_EQUAL, add_with(builder, IR_AND, operand, 1),
                      method->intrinsic == INTRINSIC_ODD));
        return true;
    }
    if (takes_one && call->receiver) {
        give(builder, call,
             ask(builder, helper_number_method, call->callee, to_value(builder, operand)));
        return true;
    }
    for (uint32_t index = 0; index < call->count && index < 2; index++)
        if (!is_numeric(builder, call->arguments[index], 1 + index)) return false;
    if (method->intrinsic == INTRINSIC_CLAMP && call->count == method->most) {
        give(builder, call, clamp(builder, call));
        return true;
    }
    for (uint32_t index = 0; index < call->count; index++)
        to_double(builder, call->arguments[index]);
    call_engine(builder, call, NULL, 0);
    return true;
}

/* As attempt_call. After an error, it is the run loop that resumes the task. */
static bool attempt(Builder *builder, const Call *call) {
    const Prototype *callee = call->count ? known_prototype(builder, call->arguments[0]) : NULL;
    if (!callee || !accepts_count(callee, call->count - 1)) return false;
    Call inner = {call->arguments[0], .count = call->count - 1, .result = TASK_RESULT};
    memcpy(inner.arguments, call->arguments + 1, inner.count * sizeof(Ref));
    OpenFrame task;
    prepare_for_task(builder, 1);
    prepare_to_wait(builder, call->place, call->result);
    push_task(builder, &task, attempt_stage, 0, call->result);
    builder->graph->frames[task.number].catches = true;
    call_value(builder, &inner, NULL);
    const Ref outcome = sink_pair(builder, TYPE_LIST, value_constant(builder, TRUE_VALUE),
                                  read_register(builder, TASK_RESULT));
    leave_frame(builder, outcome, &task.returned);
    pop_frame(builder);
    place_label(builder, &task.returned);
    return true;
}

bool call_intrinsic(Builder *builder, Call *call, Object *guess) {
    const Value callee = constant_value(builder, call->callee);
    const Intrinsic intrinsic = is_object(callee) ? intrinsic_of(callee) : INTRINSIC_NONE;
    const Kinds kind = call->receiver ? call->receiver_kind : 0;
    const bool is_lookup = kind == KIND_MAP && has_plain_keys(builder);
    if (builder->feedback->setbacks) return false;
    if (intrinsic >= INTRINSIC_MIN && call_math(builder, call, as_native(callee)->method))
        return true;
    if (intrinsic == INTRINSIC_ATTEMPT) return attempt(builder, call);
    if (intrinsic >= INTRINSIC_NUMERIC) return call_numeric(builder, call);
    if ((intrinsic == INTRINSIC_LENGTH || intrinsic == INTRINSIC_EMPTY) && !call->count &&
        kind & (KIND_LIST | KIND_STRING | KIND_MAP)) {
        const Ref length = length_of(builder, call);
        give(builder, call,
             intrinsic == INTRINSIC_EMPTY ? add_with(builder, IR_EQUAL, length, 0) : length);
    } else if (intrinsic == INTRINSIC_CHARACTERS && !call->count && kind == KIND_STRING) {
        count_characters(builder, call);
    } else if ((intrinsic == INTRINSIC_BYTE_AT || intrinsic == INTRINSIC_CHARACTER_AT) &&
               call->count == 1 && kind == KIND_STRING &&
               kinds_expected(builder, call->arguments[0], 1) == KIND_SMALL) {
        give(builder, call,
             read_from_string(builder, call->receiver, call->arguments[0],
                              intrinsic == INTRINSIC_CHARACTER_AT));
    } else if (intrinsic == INTRINSIC_HAS_KEY && call->count == 1 && is_lookup) {
        give(builder, call, has_entry(builder, call->receiver, call->arguments[0]));
    } else if (intrinsic == INTRINSIC_GET && call->count - 1 < 2 && is_lookup) {
        const Ref fallback = call->count == 2 ? call->arguments[1] : value_constant(builder, NIL);
        give(builder, call, read_entry(builder, call->receiver, call->arguments[0], fallback));
    } else if (intrinsic == INTRINSIC_CONTAINS && call->count == 1 && kind == KIND_LIST &&
               !(builder->feedback->met & MET_LONG_LIST)) {
        call->receiver = to_value(builder, call->receiver);
        call->arguments[0] = to_value(builder, call->arguments[0]);
        ask_or_call(builder, call,
                    ask(builder, helper_contains, call->arguments[0], call->receiver), NULL);
    } else if (intrinsic == INTRINSIC_QUICK && call->count == as_native(callee)->method->most) {
        ask_or_call(builder, call,
                    build_type_test(builder, call, as_native(callee)->method->quickly), NULL);
    } else if (intrinsic == INTRINSIC_WALK || intrinsic == INTRINSIC_WALK_WITH_INDEX) {
        return kind == KIND_LIST && builder->vm->tier.backend->expand_walk(builder, call, guess);
    } else {
        return kind == KIND_LIST && call_list_method(builder, call, intrinsic);
    }
    return true;
}

/* The method that `super` finds depends only on its class, which is its first argument. */
static bool find_inherited(Builder *builder, const Call *call) {
    const Target *target = builder->feedback->targets;
    if (!target || target->next || builder->feedback->met & MET_STRANGER) return false;
    Class *class = (Class *)(uintptr_t)target->key;
    require(builder, is_exactly(builder, call->arguments[0], object_value(class)));
    give(builder, call, value_constant(builder, target->member));
    return true;
}

bool call_primitive(Builder *builder, const Call *call) {
    const Intrinsic intrinsic = builder->instruction.subject.method->intrinsic;
    if (builder->feedback->setbacks) return false;
    if (intrinsic == INTRINSIC_OWN_METHOD || intrinsic == INTRINSIC_INHERITED_METHOD)
        return find_inherited(builder, call);
    if (intrinsic == INTRINSIC_QUICK) {
        const Method *row = builder->instruction.subject.method;
        Call copy = *call;
        ask_or_call(builder, &copy, build_type_test(builder, call, row->quickly), row->body);
        return true;
    }
    if (intrinsic != INTRINSIC_EXPECT_LIST && intrinsic != INTRINSIC_EXPECT_MAP) return false;
    require(builder, is_of_kind(builder, call->arguments[0],
                                intrinsic == INTRINSIC_EXPECT_LIST ? KIND_LIST : KIND_MAP));
    give(builder, call, call->arguments[0]);
    return true;
}
