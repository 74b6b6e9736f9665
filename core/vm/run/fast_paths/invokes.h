/* invokes.h: the fast paths of INVOKE, one for each kind of thing that its cache may hold.
 *
 * The instruction names the registers of its receiver and first argument. A fast path that really
 * calls copies them into place, and one that does an intrinsic's work has no need to. */
#pragma once
#include "vm/run/fast_paths/calls.h"
#include "vm/run/fast_paths/collections.h"

#define RECEIVER OPERAND(at->pc[2].d)
#define ARGUMENT OPERAND(at->pc[2].e)
#define CACHED_KEY (at->pc[3].key)
#define CACHED_CALLEE (at->pc[4].value)
#define CACHED_FIELD (*field_at(as_map(RECEIVER), at->pc[2].field))

enum { INVOKE_WORDS = 5 };

FAST_PATH invoke_slowly(Cursor *at) { return slowly(at, member_invoke_slowly, at->pc->c); }

FAST_PATH give(Cursor *at, Value result) {
    RC = result;
    at->carry = as_number(result);
    return advance(at, INVOKE_WORDS);
}

ALWAYS_INLINE void place_operands(Cursor *at) {
    const Value receiver = RECEIVER;
    const Value argument = ARGUMENT;
    Value *call = &RA;
    call[1] = receiver;
    call[2] = argument;
}

FAST_PATH enter_method(Cursor *at, Value method) {
    place_operands(at);
    return enter(at, method, ENTRY_METHOD, INVOKE_WORDS, at->pc->c);
}

FAST_PATH fast_path_INVOKE(Cursor *at) {
    /* In a fused handler, it may have been specialised since. */
    if (!IS_WASM && at->pc->handler != HANDLER_INVOKE &&
        !(HAS_OPTIMIZER && at->pc->handler == HANDLER_WATCHED))
        return JUMPS;
    if (UNLIKELY(!has_shape(RECEIVER, CACHED_KEY))) return TO_OTHER_METHOD;
    if (!has_room(at, as_closure(CACHED_CALLEE)->prototype)) return invoke_slowly(at);
    return enter_method(at, CACHED_CALLEE);
}

FAST_PATH fast_path_OTHER_METHOD(Cursor *at) {
    const CachedMember *member = other_member(at, RECEIVER, CACHED_KEY, ACCESS_CALL);
    if (!member || member->kind != FOUND_METHOD || !can_enter(at, member->value, ENTRY_METHOD))
        return invoke_slowly(at);
    return enter_method(at, member->value);
}

FAST_PATH fast_path_INVOKE_NATIVE(Cursor *at) { return TO_NATIVE_METHOD; }

FAST_PATH fast_path_NATIVE_METHOD(Cursor *at) {
    if (UNLIKELY(member_key(RECEIVER) != CACHED_KEY)) return invoke_slowly(at);
    place_operands(at);
    RA = CACHED_CALLEE;
    call_out(at, INVOKE_WORDS, at->pc->c);
    return finish_in(at, &RC, INVOKE_WORDS, native_call(at->vm, &RA, at->pc->b));
}

FAST_PATH call_value(Cursor *at, Value callee) {
    at->result = callee;
    return TO_CALL_RESULT;
}

FAST_PATH fast_path_CALL_RESULT(Cursor *at) {
    (&RA)[2] = ARGUMENT;
    if (can_enter(at, at->result, 0)) return enter(at, at->result, 0, INVOKE_WORDS, at->pc->c);
    RA = at->result;
    return TO_OTHER_CALLEE;
}

FAST_PATH fast_path_INVOKE_FIELD(Cursor *at) {
    return LIKELY(has_shape(RECEIVER, CACHED_KEY)) ? call_value(at, CACHED_FIELD)
                                                   : invoke_slowly(at);
}

FAST_PATH fast_path_INVOKE_CONSTANT(Cursor *at) {
    if (UNLIKELY(member_key(RECEIVER) != CACHED_KEY)) return invoke_slowly(at);
    return call_value(at, CACHED_CALLEE);
}

FAST_PATH fast_path_INVOKE_LENGTH(Cursor *at) {
    if (UNLIKELY(member_key(RECEIVER) != CACHED_KEY)) return invoke_slowly(at);
    return give(at, number_value(as_object(RECEIVER)->length));
}

FAST_PATH fast_path_INVOKE_CHARACTERS(Cursor *at) {
    if (UNLIKELY(tag_key(RECEIVER) != CACHED_KEY || !as_string(RECEIVER)->characters))
        return TO_NATIVE_METHOD;
    return give(at, number_value(as_string(RECEIVER)->characters));
}

ALWAYS_INLINE bool has_cached_list(const Cursor *at) {
    return LIKELY(tag_key(RECEIVER) == CACHED_KEY);
}

FAST_PATH append(Cursor *at, bool gives_length) {
    const Value receiver = RECEIVER;
    List *list = as_list(receiver);
    if (!has_cached_list(at) || UNLIKELY(list_length(list) == list->capacity))
        return TO_NATIVE_METHOD;
    list_set(at->vm, list, list->header.length++, ARGUMENT);
    return give(at, gives_length ? number_value(list_length(list)) : receiver);
}

FAST_PATH fast_path_INVOKE_APPEND(Cursor *at) { return append(at, false); }
FAST_PATH fast_path_INVOKE_PUSH(Cursor *at) { return append(at, true); }

FAST_PATH fast_path_INVOKE_DELETE(Cursor *at) {
    List *list = as_list(RECEIVER);
    const uint64_t position = position_of(&ARGUMENT);
    if (!has_cached_list(at) || position >= list_length(list)) return TO_NATIVE_METHOD;
    if (position == list_length(list) - 1) list_pop(list);
    else if (position == 0) list_shift(list);
    else return TO_NATIVE_METHOD;
    return give(at, RECEIVER);
}

FAST_PATH take_end(Cursor *at, bool takes_first) {
    List *list = as_list(RECEIVER);
    if (!has_cached_list(at) || UNLIKELY(!list_length(list))) return TO_NATIVE_METHOD;
    return give(at, takes_first ? list_shift(list) : list_pop(list));
}

FAST_PATH fast_path_INVOKE_POP(Cursor *at) { return take_end(at, false); }
FAST_PATH fast_path_INVOKE_SHIFT(Cursor *at) { return take_end(at, true); }

/* A key that a language might refuse is left to the built-in. */
FAST_PATH fast_path_INVOKE_LOOKUP(Cursor *at) {
    const Value key = ARGUMENT;
    if (UNLIKELY(!has_shape(RECEIVER, CACHED_KEY) || (!is_string(key) && isnan(as_number(key)))))
        return TO_NATIVE_METHOD;
    const Value *place = map_find(at->vm, as_map(RECEIVER), key);
    if (as_native(CACHED_CALLEE)->method->intrinsic == INTRINSIC_HAS_KEY)
        return give(at, boolean_value(place != NULL));
    return give(at, place ? *place : at->pc->b == 2 ? (&RA)[3] : NIL);
}

FAST_PATH fast_path_INVOKE_NUMBER(Cursor *at) {
    if (UNLIKELY(!is_number(RECEIVER) || !CACHED_KEY)) return invoke_slowly(at);
    return give(at,
                number_value(apply_unary(as_native(CACHED_CALLEE)->method, as_number(RECEIVER))));
}

FAST_PATH fast_path_INVOKE_MATH(Cursor *at) {
    if (UNLIKELY(!has_shape(RECEIVER, CACHED_KEY))) return invoke_slowly(at);
    const double result =
        math_quickly(as_native(CACHED_CALLEE)->method, &ARGUMENT, &RA + 3, at->pc->b);
    return LIKELY(!isnan(result)) ? give_number(at, result, INVOKE_WORDS)
                                  : call_value(at, CACHED_CALLEE);
}

/* A module's export can be assigned. */
FAST_PATH fast_path_INVOKE_MATH_FIELD(Cursor *at) {
    const bool is_unchanged = has_shape(RECEIVER, CACHED_KEY) && CACHED_FIELD == CACHED_CALLEE;
    return LIKELY(is_unchanged) ? fast_path_INVOKE_MATH(at) : invoke_slowly(at);
}
