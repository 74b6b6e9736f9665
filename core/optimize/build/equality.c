/* equality.c: `==` and `!=` on values that are not both numbers. */
#include "optimize/builder.h"
#include "optimize/runtime/helpers.h"

static void require_interned(Builder *builder, Ref string) {
    const Value known = constant_value(builder, string);
    if (is_string(known) && as_object(known)->flags & STRING_INTERNED) return;
    const Ref pointer = to_pointer(builder, string, KIND_STRING);
    const Ref flags = load(builder, IR_LOAD_8, pointer, offsetof(Object, flags), REGION_TEXT, 0);
    require(builder,
            negate(builder, add_with(builder, IR_EQUAL,
                                     add_with(builder, IR_AND, flags, STRING_INTERNED), 0)));
}

/* Most strings that differ do so in length, which takes no call to see. */
static Ref build_text_equality(Builder *builder, Ref left, Ref right) {
    const Ref length = length_of_string(builder, to_pointer(builder, left, KIND_STRING));
    const Ref other = length_of_string(builder, to_pointer(builder, right, KIND_STRING));
    Label done = {builder->pc};
    builder->state->slots[SCRATCH_SLOT] = value_constant(builder, FALSE_VALUE);
    jump_unless(builder, add_node(builder, IR_EQUAL, length, other), &done);
    const Ref verdict = ask_surely(builder, helper_equal, left, right);
    builder->state->slots[SCRATCH_SLOT] = verdict;
    return is_exactly(builder, take_scratch(builder, &done), TRUE_VALUE);
}

/* How many numbers a list starts with, if it has yet to be allocated. */
static uint32_t count_sunk_numbers(const Builder *builder, Ref list) {
    const Ref *slots = sunk_slots(builder, list);
    if (!slots || sunk_type(builder, list) != TYPE_LIST) return 0;
    uint32_t count = 0;
    while (count < sunk_room(builder, list) && count < ITEMS_SEEN_AT_ONCE &&
           kinds_within(kinds_known(builder, slots[SUNK_PARTS + count]), KINDS_NUMBER))
        count++;
    return count;
}

Ref build_equality(Builder *builder, Ref left, Ref right) {
    const Feedback *feedback = builder->feedback;
    const Kinds seen = kinds_expected(builder, left, 0) | kinds_expected(builder, right, 1);
    const bool may_overload =
        builder->vm->has_equals_operator && builder->instruction.written != OPERATOR_SAME;
    if (constant_value(builder, right) == NIL && !(may_overload && seen & KIND_INSTANCE)) {
        if (may_overload)
            require(builder, negate(builder, is_of_kind(builder, left, KIND_INSTANCE)));
        return is_of_kind(builder, left, KIND_NIL);
    }
    if (seen == KIND_BOOLEAN) {
        require(builder, is_of_kind(builder, left, KIND_BOOLEAN));
        require(builder, is_of_kind(builder, right, KIND_BOOLEAN));
        return is_same_value(builder, left, right);
    }
    if (seen == KIND_STRING && !(feedback->met & MET_LOOSE_TEXT) && !feedback->setbacks) {
        require_interned(builder, left);
        require_interned(builder, right);
        return is_same_value(builder, left, right);
    }
    if (feedback->met & MET_ABSENCE || count_sunk_numbers(builder, left) ||
        count_sunk_numbers(builder, right))
        return 0;
    if (seen == KIND_STRING && !feedback->setbacks)
        return build_text_equality(builder, left, right);
    return is_exactly(builder, ask_surely(builder, helper_equal, left, right), TRUE_VALUE);
}

/* In `[x, y] == goal` the list is allocated only if its numbers do not settle the matter. This goes
 * to `done` only where values_differ_at_once holds, since looking further takes steps. */
static void compare_sunk_list(Builder *builder, Label *done) {
    const uint32_t input = !count_sunk_numbers(builder, read_input(builder, 0));
    const Ref sunk = read_input(builder, input);
    const Ref other = read_input(builder, !input);
    const uint32_t count = count_sunk_numbers(builder, sunk);
    if (!count || builder->feedback->setbacks || sunk_slots(builder, other) ||
        kinds_expected(builder, other, !input) != KIND_LIST)
        return;
    const Ref list = to_pointer(builder, other, KIND_LIST);
    Label undecided = {builder->pc};
    Label unequal = {builder->pc};
    const Ref fits =
        add_with(builder, IR_EQUAL, length_of_list(builder, list), sunk_room(builder, sunk));
    const Ref guard = jump_unless(builder, fits, &unequal);
    for (uint32_t at = 0; at < count && is_reachable(builder); at++) {
        const Ref item = load_item(builder, list, whole_constant(builder, at), guard);
        const Ref own = to_double(builder, sunk_slots(builder, sunk)[SUNK_PARTS + at]);
        jump_unless(builder, is_of_kind(builder, item, KINDS_NUMBER), &undecided);
        jump_unless(builder, add_node(builder, IR_DOUBLE_EQUAL, to_double(builder, item), own),
                    &unequal);
    }
    jump_to(builder, &undecided);
    place_label(builder, &unequal);
    use_result(builder, constant_of(builder, IR_BOOLEAN,
                                    builder->instruction.operation == OPERATOR_NOT_EQUAL));
    jump_to(builder, done);
    place_label(builder, &undecided);
}

/* Even where some lists or maps have had to be looked into, most differ at a glance. */
bool build_deep_equality(Builder *builder, Ref left, Ref right) {
    const Operator test = builder->instruction.operation;
    if (test < OPERATOR_EQUAL || test > OPERATOR_SAME || builder->feedback->targets) return false;
    Label undecided = {builder->pc};
    Label done = {builder->instruction.next};
    compare_sunk_list(builder, &done);
    left = to_value(builder, left);
    const Ref verdict = ask(builder, helper_equal, left, to_value(builder, right));
    jump_if(builder, is_exactly(builder, verdict, UNSET), &undecided);
    use_result(builder, is_exactly(builder, verdict, boolean_value(test != OPERATOR_NOT_EQUAL)));
    jump_to(builder, &done);
    place_label(builder, &undecided);
    if (is_reachable(builder)) call_special_method(builder, NULL, 0);
    place_label(builder, &done);
    return true;
}
