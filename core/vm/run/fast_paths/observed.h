/* observed.h: the fast paths that run only while there is an observer.
 *
 * A recording has a moment every instruction or two, so the common ones are counted here, without
 * leaving the run loop: see timeline.h. */
#pragma once
#include "vm/observer.h"
#include "vm/run/fast_paths/invokes.h"
#include "vm/timeline.h"

FAST_PATH fast_path_MARK(Cursor *at) {
    Timeline *timeline = at->vm->timeline;
    /* A write is nearly always followed by another mark, which then needs no dispatch. */
    while (at->pc->b >= MARK_WRITE) {
        Tally *tally = (Tally *)&at->pc[MARK_TALLY];
        *tally = (Tally){tally->count + 1, timeline->passed};
        if (UNLIKELY(timeline->passed >= timeline->write_stop))
            return slowly(at, at->vm->observer->reaches, 0);
        advance(at, MARK_WORDS);
        if (at->pc->plain != OP_MARK) return GOES_ON;
    }
    if (UNLIKELY(timeline->passed >= timeline->next_stop))
        return slowly(at, at->vm->observer->reaches, 0);
    timeline_pass(at->vm, (uint32_t)at->pc[MARK_SITE].value,
                  at->pc->b == MARK_STATEMENT ? MOMENT_STATEMENT : MOMENT_RETURN);
    return advance(at, MARK_WORDS);
}

/* A call of a list's method that is an intrinsic. */
FAST_PATH observe_intrinsic(Cursor *at) {
    if (!has_cached_list(at)) return TO_NATIVE_METHOD;
    List *list = as_list(RECEIVER);
    const Intrinsic intrinsic = as_native(CACHED_CALLEE)->method->intrinsic;
    const bool appends = intrinsic != INTRINSIC_LENGTH;
    if ((appends && list_length(list) == list->capacity) ||
        !timeline_skips_observer(at->vm->timeline, at->pc + INVOKE_WORDS))
        return TO_NATIVE_METHOD;
    timeline_pass_operation(at->vm, at->pc + INVOKE_WORDS);
    if (appends) list_set(at->vm, list, list->header.length++, ARGUMENT);
    return give(at,
                intrinsic == INTRINSIC_APPEND ? list_value(list) : number_value(list_length(list)));
}

/* It makes the list just as slow_observed would, so that a replay is the same by either way. */
FAST_PATH observe_literal(Cursor *at) {
    if (at->pc->plain == OP_END_LIST || !timeline_skips_observer(at->vm->timeline, at->pc + 1))
        return slowly(at, slow_observed, at->pc->a);
    at->frame->pc = at->pc + 1;
    const Value list = list_value(list_from(at->vm, &RB, at->pc->c));
    RA = list;
    timeline_pass_operation(at->vm, at->pc + 1);
    return advance_or_stop(at, 1);
}

FAST_PATH fast_path_OBSERVED(Cursor *at) {
    const Opcode opcode = at->pc->plain;
    if (opcode == OP_INVOKE) return observe_intrinsic(at);
    if (opcode == OP_NEW_LIST || opcode == OP_END_LIST) return observe_literal(at);
    const bool has_constant = opcode == OP_GET_ITEM || opcode == OP_PEEK_ITEM;
    if (!is_list(RB) && !has_constant)
        return opcode == OP_SET_INDEX ? TO_OTHER_STORE : TO_OTHER_INDEX;
    const uint64_t position = has_constant ? at->pc->c : position_of(&RC);
    if (!has_item(RB, position) || !timeline_skips_observer(at->vm->timeline, at->pc + 1))
        return slowly(at, slow_observed, at->pc->a);
    timeline_pass_operation(at->vm, at->pc + 1);
    if (opcode != OP_SET_INDEX) return set_a(at, as_list(RB)->items[position], 1);
    list_set(at->vm, as_list(RB), (uint32_t)position, RA);
    drop_carry(at);
    return advance(at, 1);
}
