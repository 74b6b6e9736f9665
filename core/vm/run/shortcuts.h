/* shortcuts.h: small tests and stores for the run loop's fast paths. */
#pragma once
#include "vm/object/snapshot.h"
#include "vm/vm.h"

#ifdef __x86_64__
#include <emmintrin.h>
#endif

/* In wasm the run loop is compiled while its user waits, and hot code soon leaves it. */
#if IS_WASM
#define SHORTCUT NEVER_INLINE __attribute__((unused)) static
#else
#define SHORTCUT ALWAYS_INLINE
#endif

/* A list position, cut toward zero. Far out of range for anything that cannot be one. */
ALWAYS_INLINE uint64_t position_of(const Value *index) {
#ifdef __x86_64__
    /* Unlike a cast, this is defined for NaN and huge numbers: they give 2^63. */
    return (uint64_t)_mm_cvttsd_si64(_mm_set_sd(*(const double *)index));
#else
    return *index < number_value(MAX_LENGTH) ? (uint32_t)(int32_t)as_number(*index) : UINT64_MAX;
#endif
}

/* A character of a string, or NULL if the language must be asked. `is_lenient` is the instruction's
 * trait LENIENT. */
ALWAYS_INLINE const String *character_quickly(const Vm *vm, const String *string, uint64_t position,
                                              bool is_lenient) {
    if (UNLIKELY(position >= string_length(string) ||
                 (is_lenient && string->characters != string_length(string))))
        return NULL;
    return vm->strings.bytes[(uint8_t)string->bytes[position]];
}

/* That, an entry of a map or a list's last item, or else UNSET. */
SHORTCUT Value index_quickly(Vm *vm, Value receiver, const Value *index, bool is_lenient) {
    if (is_string(receiver)) {
        const String *character =
            character_quickly(vm, as_string(receiver), position_of(index), is_lenient);
        return character ? string_value(character) : UNSET;
    }
    if (is_map(receiver)) {
        const Value *place = map_find(vm, as_map(receiver), *index);
        if (place) return *place;
        const bool is_plain_key = is_string(*index) || as_number(*index) == as_number(*index);
        return is_plain_key && is_lenient ? NIL : UNSET;
    }
    const List *list = as_list(receiver);
    const bool is_last = *index == number_value(-1) && !is_lenient;
    return is_list(receiver) && is_last && list_length(list) ? list->items[list_length(list) - 1]
                                                             : UNSET;
}

/* `in`, for a key of a map or a character of a short string. Otherwise UNSET. */
SHORTCUT Value contains_quickly(Vm *vm, Value item, Value container) {
    if (is_map(container)) return boolean_value(map_find(vm, as_map(container), item) != NULL);
    if (is_list(container) && is_number(item) && list_length(as_list(container)) < 8 &&
        !vm->observer) {
        const List *list = as_list(container); /* A longer one would take steps. */
        bool is_found = false;
        for (uint32_t index = 0; index < list_length(list); index++)
            is_found |= as_number(list->items[index]) == as_number(item);
        return boolean_value(is_found);
    }
    if (!is_string(container) || !is_string(item)) return UNSET;
    const String *text = as_string(container);
    if (string_length(as_string(item)) != 1 || string_length(text) >= 64) return UNSET;
    return boolean_value(memchr(text->bytes, as_string(item)->bytes[0], string_length(text)) !=
                         NULL);
}

ALWAYS_INLINE bool has_shape(Value value, uint64_t key) {
    return LIKELY(has_fields(value)) && LIKELY((uintptr_t)as_map(value)->shape == key);
}

ALWAYS_INLINE Value *field_at(const Map *record, uint32_t offset) {
    return (Value *)((char *)record->slots + offset);
}

typedef enum { UNEQUAL, EQUAL, UNDECIDED } Verdict;

/* For two strings, without reading their bytes. */
ALWAYS_INLINE Verdict strings_equal_at_a_glance(Value left, Value right) {
    if (left == right) return EQUAL;
    const Object *one = as_object(left), *other = as_object(right);
    return one->flags & other->flags & STRING_INTERNED || one->length != other->length ? UNEQUAL
                                                                                       : UNDECIDED;
}

/* `==`, where the languages agree and nothing needs looking into. `right` is not a number. */
SHORTCUT Verdict equal_boxed(const Vm *vm, Value left, Value right) {
    if (UNLIKELY(vm->has_equals_operator) && (has_fields(left) || has_fields(right)))
        return UNDECIDED;
    if (left == right) return EQUAL;
    if (right == NIL || left == NIL) return UNEQUAL;
    if (tag_of(left) != tag_of(right)) return UNDECIDED;
    if (is_string(left)) {
        const String *one = as_string(left);
        const String *other = as_string(right);
        if (strings_equal_at_a_glance(left, right) == UNEQUAL) return UNEQUAL;
        if (string_length(one) <= FEW_BYTES)
            return same_few_bytes(one->bytes, other->bytes, string_length(one)) ? EQUAL : UNEQUAL;
        if (UNLIKELY(string_length(one) >= 64)) return UNDECIDED; /* It costs steps. */
        return memcmp(one->bytes, other->bytes, string_length(one)) == 0 ? EQUAL : UNEQUAL;
    }
    if (is_list(left) || is_map(left))
        return values_differ_at_once(left, right) ? UNEQUAL : UNDECIDED;
    const bool are_instances =
        tag_of(left) == TAG_INSTANCE && as_object(left)->type == as_object(right)->type;
    return are_instances || is_boolean(left) ? UNEQUAL : UNDECIDED;
}

ALWAYS_INLINE Verdict equal_quickly(const Vm *vm, Value left, Value right) {
    if (!is_number(right)) return equal_boxed(vm, left, right);
    if (LIKELY(is_number(left))) return as_number(left) == as_number(right) ? EQUAL : UNEQUAL;
    return left == NIL ? UNEQUAL : UNDECIDED;
}

/* The commonest cases of equal_boxed, which need no call. */
ALWAYS_INLINE Verdict boxed_equal_at_a_glance(const Vm *vm, Value left, Value right) {
    if (IS_WASM) return UNDECIDED;
    if (is_string(right) && LIKELY(is_string(left))) return strings_equal_at_a_glance(left, right);
    if (UNLIKELY(vm->has_equals_operator)) return UNDECIDED;
    if (left == right) return EQUAL;
    return right == NIL ? UNEQUAL : UNDECIDED;
}

ALWAYS_INLINE Verdict equal_at_a_glance(const Vm *vm, Value left, Value right) {
    if (!is_number(right)) return boxed_equal_at_a_glance(vm, left, right);
    if (UNLIKELY(!is_number(left))) return UNDECIDED;
    return as_number(left) == as_number(right) ? EQUAL : UNEQUAL;
}

/* The result of an intrinsic from INTRINSIC_UNARY on. */
ALWAYS_INLINE double apply_unary(const Method *method, double number) {
    if (method->intrinsic == INTRINSIC_SQRT) return sqrt(number);
    if (method->intrinsic == INTRINSIC_FLOOR) return floor(number);
    if (method->intrinsic == INTRINSIC_ABS) return fabs(number);
    return method->unary(number);
}

/* The greater or the lesser of two numbers, or NaN. That and the two zeros are left to each
 * language's own rule. */
ALWAYS_INLINE double extreme_quickly(bool is_max, double left, double right) {
    if (UNLIKELY(isunordered(left, right)) ||
        UNLIKELY((number_value(left) ^ number_value(right)) == number_value(-0.0)))
        return NAN;
    if (is_max) return left > right ? left : right;
    return left < right ? left : right;
}

/* The result of a math function, or NaN if its body must run. The first argument is given apart
 * from the others. */
SHORTCUT double math_quickly(const Method *method, const Value *first, const Value *others,
                             uint32_t count) {
    const double number = *(const double *)first;
    if (method->intrinsic >= INTRINSIC_UNARY)
        return LIKELY(count == 1 && !isnan(number)) ? apply_unary(method, number) : NAN;
    if (method->intrinsic < INTRINSIC_MIN || count < 2 || count > MAX_EXTREME_ARGUMENTS) return NAN;
    const bool is_max = method->intrinsic == INTRINSIC_MAX;
    _Static_assert(MAX_EXTREME_ARGUMENTS == 3, "one comparison or two");
    const double best = extreme_quickly(is_max, number, as_number(others[0]));
    return LIKELY(count == 2) ? best : extreme_quickly(is_max, best, as_number(others[1]));
}
