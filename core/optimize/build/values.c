/* values.c: testing what a value is, and converting it between its boxed and unboxed forms.
 *
 * A register of the state may hold a node of any type but a pointer. It is boxed only where it is
 * stored or passed on, and a value from memory is unboxed only where it is used. */
#include "optimize/builder.h"
#include "optimize/runtime/helpers.h"

static bool is_exact(const IrNode *whole) {
    return whole->low >= -LARGEST_EXACT && whole->high <= LARGEST_EXACT;
}

Kinds kinds_known(const Builder *builder, Ref value) {
    const IrNode *node = node_of(builder, value);
    switch (node->type) {
    case IR_DOUBLE: return KINDS_NUMBER;
    case IR_BOOLEAN: return KIND_BOOLEAN;
    case IR_WHOLE:
        return (is_exact(node) ? KINDS_WHOLE | KIND_HUGE : KINDS_WHOLE | KIND_HUGE | KIND_OTHER) &
               ~(node->low >= 0 ? KIND_NEGATIVE : 0);
    default: return node->kinds;
    }
}

/* Feedback is shared by every copy of an inlined function, so what is known here comes first. */
Kinds kinds_expected(const Builder *builder, Ref value, uint32_t input) {
    const IrNode *node = node_of(builder, value);
    if (node->op == IR_CONSTANT && node->type == IR_DOUBLE) return kinds_of(node->bits);
    if (node->op == IR_CONSTANT && node->type == IR_WHOLE)
        return kinds_of(number_value((double)node->low));
    const Kinds known = kinds_known(builder, value);
    const Kinds both = builder->feedback->inputs[input] & known;
    return both & ~KIND_NEGATIVE ? both : known;
}

static Ref bits_of(Builder *builder, Ref value) { return add_node(builder, IR_AS_WHOLE, value, 0); }

Ref is_of_kind(Builder *builder, Ref value, Kinds kind) {
    const Kinds known = kinds_known(builder, value);
    if (!(known & kind) || kinds_within(known, kind))
        return constant_of(builder, IR_BOOLEAN, (known & kind) != 0);
    const Ref bits = bits_of(builder, to_value(builder, value));
    if (kind == KIND_NIL) return add_with(builder, IR_EQUAL, bits, (int64_t)NIL);
    if (kind == KIND_BOOLEAN)
        return add_with(builder, IR_EQUAL, add_with(builder, IR_OR, bits, 1), (int64_t)TRUE_VALUE);
    const Ref tag = add_with(builder, IR_SHIFT_RIGHT, bits, 48);
    return kind == KINDS_NUMBER ? add_with(builder, IR_BELOW, tag, TAG_SPECIAL)
                                : add_with(builder, IR_EQUAL, tag, kind_tag(kind));
}

Ref has_type(Builder *builder, Ref value, Type type) {
    const Ref object = to_pointer(builder, value, KIND_OTHER);
    const Ref own = load(builder, IR_LOAD_8, object, offsetof(Object, type), REGION_FIXED, 0);
    return add_with(builder, IR_EQUAL, own, type);
}

Ref is_exactly(Builder *builder, Ref value, Value wanted) {
    if (!(kinds_known(builder, value) & kinds_of(wanted)) || sunk_slots(builder, value))
        return constant_of(builder, IR_BOOLEAN, false);
    if (is_object(wanted)) object_constant(builder, as_object(wanted));
    if (node_of(builder, value)->type == IR_BOOLEAN)
        return wanted == TRUE_VALUE ? value : negate(builder, value);
    return add_with(builder, IR_EQUAL, bits_of(builder, to_value(builder, value)), (int64_t)wanted);
}

Ref is_same_value(Builder *builder, Ref left, Ref right) {
    const Ref first = add_node(builder, IR_AS_WHOLE, to_value(builder, left), 0);
    return add_node(builder, IR_EQUAL, first,
                    add_node(builder, IR_AS_WHOLE, to_value(builder, right), 0));
}

/* The kind is part of the node, so that one pointer never stands behind the guard of another. */
Ref to_pointer(Builder *builder, Ref value, Kinds kind) {
    const Ref guard = require(builder, is_of_kind(builder, value, kind));
    return add_guarded(builder, IR_UNBOX_POINTER, to_value(builder, value), 0, kind, guard);
}

Ref to_double(Builder *builder, Ref value) {
    const IrNode *node = node_of(builder, value);
    if (node->type == IR_DOUBLE) return value;
    if (node->type == IR_WHOLE) {
        if (!is_exact(node)) require_range(builder, value, -LARGEST_EXACT, LARGEST_EXACT);
        return add_node(builder, IR_WHOLE_TO_DOUBLE, value, 0);
    }
    require(builder, is_of_kind(builder, value, KINDS_NUMBER));
    return add_node(builder, IR_UNBOX_DOUBLE, to_value(builder, value), 0);
}

/* Adding 1.5 * 2^52 leaves a whole number in the low bits of the sum, which takes no branch, as a
 * proper conversion does in wasm. The guard is that converting back gives the very same bits, which
 * also rules out fractions, -0 and everything that is not a number. */
Ref to_whole(Builder *builder, Ref value, Kinds expected) {
    if (node_of(builder, value)->type == IR_WHOLE) return value;
    const Ref boxed = to_value(builder, value);
    const Ref number = add_node(builder, IR_UNBOX_DOUBLE, boxed, 0);
    Ref whole;
    if (expected & KIND_HUGE) {
        whole = add_node(builder, IR_DOUBLE_TO_WHOLE, number, 0);
        require(builder, add_with(builder, IR_LESS, whole, INT64_MAX));
    } else {
        const Ref magic = constant_of(builder, IR_DOUBLE, number_value(0x1.8p52));
        const Ref sum = add_node(builder, IR_DOUBLE_ADD, number, magic);
        whole = bits_of(builder, add_node(builder, IR_BOX_DOUBLE, sum, 0));
        const int64_t spare_bits = expected & KIND_LARGE ? 13 : 31;
        whole = expected == KIND_SMALL
                    ? add_with(builder, IR_AND, whole, UINT32_MAX)
                    : add_with(builder, IR_SHIFT_SIGNED,
                               add_with(builder, IR_SHIFT_LEFT, whole, spare_bits), spare_bits);
    }
    const Ref back = add_node(builder, IR_WHOLE_TO_DOUBLE, whole, 0);
    require(builder,
            add_node(builder, IR_EQUAL, bits_of(builder, add_node(builder, IR_BOX_DOUBLE, back, 0)),
                     bits_of(builder, boxed)));
    if (!(expected & (KIND_LARGE | KIND_HUGE)) && !is_constant(builder, whole))
        node_of(builder, whole)->kinds = KIND_SMALL;
    return whole;
}

static Ref with_kinds(Builder *builder, Ref boxed, Kinds kinds) {
    IrNode *node = node_of(builder, boxed);
    if (node->op == IR_BOX_DOUBLE || node->op == IR_BOX_BOOLEAN || node->op == IR_BOX_POINTER)
        node->kinds = kinds;
    return boxed;
}

Ref box_pointer(Builder *builder, Ref pointer, Kinds kind) {
    const Ref boxed =
        add_guarded(builder, IR_BOX_POINTER, pointer, 0, TAGGED(kind_tag(kind), 0), 0);
    return with_kinds(builder, boxed, kind);
}

Ref to_value(Builder *builder, Ref value) {
    value = resolve_sunk(builder, builder->state, value);
    const IrNode *node = node_of(builder, value);
    if (node->op == IR_SUNK) return allocate_sunk(builder, value);
    if (node->type == IR_VALUE) return value;
    if (node->type == IR_BOOLEAN)
        return with_kinds(builder, add_node(builder, IR_BOX_BOOLEAN, value, 0), KIND_BOOLEAN);
    if (node->type == IR_WHOLE && !is_exact(node))
        return ask_surely(builder, helper_box_whole, add_node(builder, IR_AS_VALUE, value, 0), 0);
    const Ref boxed = add_node(builder, IR_BOX_DOUBLE, to_double(builder, value), 0);
    return with_kinds(builder, boxed, KINDS_NUMBER);
}

Ref unwrapped(const Builder *builder, Ref value) {
    const IrNode *node = node_of(builder, value);
    if (node->op == IR_BOX_DOUBLE || node->op == IR_BOX_BOOLEAN)
        node = node_of(builder, value = node->inputs[0]);
    const bool was_whole =
        node->op == IR_WHOLE_TO_DOUBLE && is_exact(node_of(builder, node->inputs[0]));
    return was_whole ? node->inputs[0] : value;
}

static bool is_false_when_empty(const Builder *builder, Type type) {
    return builder->vm->false_when_empty & TYPE_BIT(type);
}

/* The kinds of which every value is true. */
static Kinds true_kinds(const Builder *builder) {
    return KIND_OTHER | KIND_CLOSURE | KIND_INSTANCE |
           (is_false_when_empty(builder, TYPE_NUMBER) ? 0 : KINDS_NUMBER) |
           (is_false_when_empty(builder, TYPE_LIST) ? 0 : KIND_LIST) |
           (is_false_when_empty(builder, TYPE_MAP) ? 0 : KIND_MAP) |
           (is_false_when_empty(builder, TYPE_STRING) ? 0 : KIND_STRING);
}

Ref to_truth(Builder *builder, Ref value, Kinds expected) {
    const IrType type = node_of(builder, value)->type;
    const Kinds known = kinds_known(builder, value);
    if (type == IR_BOOLEAN) return value;
    if (kinds_within(known, true_kinds(builder))) return constant_of(builder, IR_BOOLEAN, true);
    if (type == IR_WHOLE) return negate(builder, add_with(builder, IR_EQUAL, value, 0));
    if (kinds_within(expected, KINDS_NUMBER) && is_false_when_empty(builder, TYPE_NUMBER))
        return negate(builder, add_node(builder, IR_DOUBLE_EQUAL, to_double(builder, value),
                                        constant_of(builder, IR_DOUBLE, 0)));
    if (expected == KIND_BOOLEAN) {
        require(builder, is_of_kind(builder, value, KIND_BOOLEAN));
        return is_exactly(builder, value, TRUE_VALUE);
    }
    /* Nil, or else one kind that is always true, as in a walk along linked nodes. */
    const Kinds other = expected & ~KIND_NIL;
    if (!(other & (other - 1)) && kinds_within(other, true_kinds(builder) & KINDS_OBJECT)) {
        const Ref is_present = negate(builder, is_of_kind(builder, value, KIND_NIL));
        const Ref is_strange =
            other ? negate(builder, is_of_kind(builder, value, other)) : is_present;
        require(builder, negate(builder, add_node(builder, IR_BOTH, is_present, is_strange)));
        return is_present;
    }
    return is_exactly(builder, ask(builder, helper_truth, to_value(builder, value), 0), TRUE_VALUE);
}
