/* operators.c: operators, tests and checks, for each kind of operand that has a fast form. */
#include "optimize/builder.h"
#include "optimize/runtime/helpers.h"
#include "vm/run/slow.h"
#include "vm/run/stack.h"

static Ref only_byte(Builder *builder, Ref string) {
    const Value known = constant_value(builder, string);
    if (is_string(known) && string_length(as_string(known)) == 1)
        return whole_constant(builder, (uint8_t)as_string(known)->bytes[0]);
    const Ref pointer = to_pointer(builder, string, KIND_STRING);
    const Ref guard =
        require(builder, add_with(builder, IR_EQUAL, length_of_string(builder, pointer), 1));
    return load_byte(builder, pointer, whole_constant(builder, 0), guard);
}

static Ref build_comparison(Builder *builder, Operator test, Ref left, Ref right) {
    if (is_numeric(builder, left, 0) && is_numeric(builder, right, 1))
        return compare_numbers(builder, test, left, right);
    if (test == OPERATOR_EQUAL || test == OPERATOR_SAME)
        return build_equality(builder, left, right);
    if (test == OPERATOR_NOT_EQUAL) {
        const Ref are_equal = build_equality(builder, left, right);
        return are_equal ? negate(builder, are_equal) : 0;
    }
    if ((kinds_expected(builder, left, 0) | kinds_expected(builder, right, 1)) != KIND_STRING ||
        builder->feedback->met & MET_ABSENCE)
        return 0;
    if (!(builder->feedback->met & MET_LOOSE_TEXT) && !builder->feedback->setbacks) {
        left = only_byte(builder, left);
        return compare_numbers(builder, test, left, only_byte(builder, right));
    }
    const Ref order = ask_surely(builder, helper_order_text, left, right);
    return compare_numbers(builder, test, add_node(builder, IR_UNBOX_DOUBLE, order, 0),
                           constant_of(builder, IR_DOUBLE, 0));
}

void jump_on(Builder *builder, Ref holds) {
    if (builder->instruction.traits & NEGATED) holds = negate(builder, holds);
    jump_if(builder, holds, target_label(builder));
}

/* A comparison that takes a call makes it from a task, which jumps when it has the answer. `body`
 * is as for call_engine, or NULL for a method. */
static void jump_on_call(Builder *builder, Call *call, NativeFunction body) {
    const Word *pc = builder->pc;
    const bool jumps_if_false = builder->instruction.traits & NEGATED;
    Label *target = target_label(builder);
    Label next = {builder->instruction.next};
    OpenFrame task;
    prepare_for_task(builder, 1);
    push_task(builder, &task, slow_branch_stage, 1, discard_register(builder));
    write_register(builder, 0, constant_of(builder, IR_VALUE, (uintptr_t)pc));
    call->place = 1;
    call->result = TASK_RESULT;
    if (body) call_engine(builder, call, body, CHANGES_ALL);
    else call_value(builder, call, NULL);
    const Ref answer = read_register(builder, TASK_RESULT);
    const Ref holds =
        to_truth(builder, answer, builder->feedback->setbacks ? KINDS_ALL : KIND_BOOLEAN);
    Label stays = {&resume_code};
    jump_if(builder, jumps_if_false ? holds : negate(builder, holds), &stays);
    leave_frame(builder, 0, target);
    place_label(builder, &stays);
    leave_frame(builder, 0, &next);
    pop_frame(builder);
    place_label(builder, &next);
}

void call_special_method(Builder *builder, const Target *target, Ref guard) {
    const Instruction *instruction = &builder->instruction;
    const bool is_index =
        instruction->action == ACTION_GET_INDEX || instruction->action == ACTION_SET_INDEX;
    Call call = call_of_inputs(builder, target ? target->member : NIL, is_index && target,
                               instruction->result_count ? (int32_t)instruction->results[0]
                                                         : discard_register(builder));
    NativeFunction body = instruction->action == ACTION_GET_INDEX ? body_read_index
                          : is_index                              ? body_store_entry
                                                                  : body_operate;
    if (instruction->written == OPERATOR_NEGATE || instruction->written == OPERATOR_BIT_NOT) {
        call.count = 2;
        call.arguments[1] = value_constant(builder, NIL);
    } else if (instruction->is_swapped) {
        const Ref first = call.arguments[0];
        call.arguments[0] = call.arguments[1];
        call.arguments[1] = first;
    }
    if (target && instruction->written == OPERATOR_IN) call.receiver = call.arguments[--call.count];
    if (!target && !is_index)
        call.arguments[call.count++] = constant_of(builder, IR_VALUE, instruction->written);
    if (instruction->action == ACTION_COMPARE) jump_on_call(builder, &call, target ? NULL : body);
    else if (target) call_value(builder, &call, NULL);
    else call_engine(builder, &call, body, CHANGES_ALL);
}

/* The method is that of the operand that was written first or, if that is a number, the other. */
static bool build_overload(Builder *builder) {
    const Instruction *instruction = &builder->instruction;
    uint32_t input = instruction->is_swapped || instruction->operation == OPERATOR_IN;
    if (!builder->feedback->targets || instruction->operation == OPERATOR_NOT_EQUAL) return false;
    const Ref first = read_input(builder, input);
    if (is_numeric(builder, first, input)) {
        require(builder, is_of_kind(builder, first, KINDS_NUMBER));
        input = !input;
    }
    build_for_targets(builder, read_input(builder, input), call_special_method);
    return true;
}

static bool build_joining(Builder *builder, Ref left, Ref right) {
    if ((kinds_expected(builder, left, 0) | kinds_expected(builder, right, 1)) != KIND_STRING)
        return false;
    require(builder, is_of_kind(builder, left, KIND_STRING));
    require(builder, is_of_kind(builder, right, KIND_STRING));
    const Call call = call_of_inputs(builder, NIL, false, (int32_t)builder->instruction.results[0]);
    call_engine(builder, &call, body_join, CHANGES_TEXT);
    return true;
}

void use_result(Builder *builder, Ref result) {
    if (builder->instruction.action == ACTION_COMPARE) jump_on(builder, result);
    else write_result(builder, result);
}

static bool build_operation(Builder *builder, Ref left) {
    const Instruction *instruction = &builder->instruction;
    const Operator operation = instruction->operation;
    const Ref right = instruction->input_count > 1 ? read_input(builder, 1) : left;
    Ref result = 0;
    if (is_comparison(operation)) {
        result = build_comparison(builder, operation, left, right);
    } else if (operation == OPERATOR_IN) {
        if (kinds_expected(builder, right, 1) == KIND_MAP && has_plain_keys(builder))
            result = has_entry(builder, right, left);
        else if (!(builder->feedback->met & MET_ABSENCE))
            result =
                is_exactly(builder, ask_surely(builder, helper_contains, left, right), TRUE_VALUE);
    } else if (is_numeric(builder, left, 0) &&
               is_numeric(builder, right, instruction->input_count - 1)) {
        result = build_arithmetic(builder, left, right);
    } else if (instruction->written == OPERATOR_ADD && build_joining(builder, left, right)) {
        return true;
    }
    if (!result) return build_deep_equality(builder, left, right) || build_overload(builder);
    use_result(builder, result);
    return true;
}

static void check_length(Builder *builder, Ref list) {
    const bool is_sunk = sunk_slots(builder, list) && sunk_type(builder, list) == TYPE_LIST;
    const Ref length = is_sunk ? whole_constant(builder, sunk_room(builder, list))
                               : length_of_list(builder, to_pointer(builder, list, KIND_LIST));
    require(builder, add_with(builder, IR_EQUAL, length, builder->instruction.number));
}

bool build_operator(Builder *builder) {
    const Ref value = read_input(builder, 0);
    const Kinds expected =
        builder->feedback->setbacks ? KINDS_ALL : kinds_expected(builder, value, 0);
    switch (builder->instruction.action) {
    case ACTION_CHECK_SET:
        require(builder, negate(builder, is_exactly(builder, value, UNSET)));
        break;
    case ACTION_CHECK_BOOLEAN: require(builder, is_of_kind(builder, value, KIND_BOOLEAN)); break;
    case ACTION_CHECK_LENGTH: check_length(builder, value); break;
    case ACTION_NOT:
        write_result(builder, negate(builder, to_truth(builder, value, expected)));
        break;
    case ACTION_TEST: jump_on(builder, to_truth(builder, value, expected)); break;
    case ACTION_TEST_SET:
        jump_on(builder, negate(builder, is_exactly(builder, value, UNSET)));
        break;
    default: return build_operation(builder, value);
    }
    return true;
}
