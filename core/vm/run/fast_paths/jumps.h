/* jumps.h: the fast paths of conditions and loops. */
#pragma once
#include "vm/run/fast_paths/variables.h"

FAST_PATH jump_if(Cursor *at, bool holds) { return holds ? jump(at) : advance(at, 2); }

/* Its target is known beforehand, so a fused handler can go on there. */
FAST_PATH fast_path_JUMP(Cursor *at) {
    jump(at);
    return GOES_ON;
}

FAST_PATH fast_path_JUMP_TRUE(Cursor *at) { return jump_if(at, value_is_true(at->vm, RA)); }
FAST_PATH fast_path_JUMP_FALSE(Cursor *at) { return jump_if(at, !value_is_true(at->vm, RA)); }
FAST_PATH fast_path_JUMP_SET(Cursor *at) { return jump_if(at, RA != UNSET); }

/* Jumps if a comparison of numbers came out as `wanted`. It is false for a NaN, so the test for
 * other types is made only then. */
FAST_PATH compare(Cursor *at, bool holds, double right, bool wanted, uint32_t words) {
    if (holds) return wanted ? jump(at) : advance(at, words);
    if (UNLIKELY(isunordered(NA, right))) return slowly(at, slow_compare, at->pc->a);
    return wanted ? advance(at, words) : jump(at);
}

FAST_PATH compare_equal(Cursor *at, Verdict verdict, Verdict wanted, uint32_t words) {
    if (verdict == wanted) return jump(at);
    return LIKELY(verdict != UNDECIDED) ? advance(at, words) : TO_OTHER_EQUALITY;
}

FAST_PATH fast_path_OTHER_EQUALITY(Cursor *at) {
    const bool has_constant = opcode_has(at->pc->plain, CONSTANT_RIGHT);
    const Verdict verdict = equal_quickly(at->vm, RA, has_constant ? at->pc[2].value : RB);
    drop_carry(at);
    if (verdict == UNDECIDED) return slowly(at, slow_compare, at->pc->a);
    if (verdict != opcode_has(at->pc->plain, NEGATED)) return jump(at);
    return has_constant ? advance(at, 3) : advance(at, 2);
}

/* A comparing jump and its opposite. */
#define COMPARISON(name, holds, right, words)                                                      \
    FAST_PATH fast_path_JUMP_##name(Cursor *at) { return compare(at, holds, right, true, words); } \
    FAST_PATH fast_path_JUMP_NOT_##name(Cursor *at) {                                              \
        return compare(at, holds, right, false, words);                                            \
    }
#define NK (at->pc[2].number)

COMPARISON(LT, NA < NB, NB, 2)
COMPARISON(LE, NA <= NB, NB, 2)
COMPARISON(LT_K, NA < NK, NK, 3)
COMPARISON(LE_K, NA <= NK, NK, 3)
COMPARISON(GT_K, NA > NK, NK, 3)
COMPARISON(GE_K, NA >= NK, NK, 3)
COMPARISON(EQ_K, NA == NK, NK, 3)

FAST_PATH fast_path_JUMP_EQ(Cursor *at) {
    return compare_equal(at, equal_at_a_glance(at->vm, RA, RB), EQUAL, 2);
}
FAST_PATH fast_path_JUMP_NOT_EQ(Cursor *at) {
    return compare_equal(at, equal_at_a_glance(at->vm, RA, RB), UNEQUAL, 2);
}
FAST_PATH fast_path_JUMP_IS_K(Cursor *at) {
    return compare_equal(at, boxed_equal_at_a_glance(at->vm, RA, at->pc[2].value), EQUAL, 3);
}
FAST_PATH fast_path_JUMP_NOT_IS_K(Cursor *at) {
    return compare_equal(at, boxed_equal_at_a_glance(at->vm, RA, at->pc[2].value), UNEQUAL, 3);
}

FAST_PATH fast_path_TICK(Cursor *at) {
    return is_out_of_budget(at) ? TO_OUT_OF_BUDGET : advance(at, 1);
}

FAST_PATH fast_path_COUNT_START(Cursor *at) {
    if (UNLIKELY(fabs(NA) >= LARGEST_PLAIN_START)) return execute_slowly(at);
    const bool are_whole = (double)position_of(&RA) == NA && (double)position_of(&RB) == NB;
    return check(at, are_whole || (!at->pc->c && !isunordered(NA, NB)), 1);
}

FAST_PATH count(Cursor *at, bool is_inclusive) {
    if (is_out_of_budget(at)) return TO_OUT_OF_BUDGET;
    const double counter = NA + 1;
    const bool has_more = is_inclusive ? counter <= NB : counter < NB;
    if (UNLIKELY(!has_more) && !is_number(RB)) return slowly(at, whole_count, at->pc->a);
    NUMBER(at->pc->a) = counter;
    return jump_if(at, LIKELY(has_more));
}

FAST_PATH fast_path_COUNT_LT(Cursor *at) { return count(at, false); }
FAST_PATH fast_path_COUNT_LE(Cursor *at) { return count(at, true); }

FAST_PATH fast_path_ITERABLE(Cursor *at) {
    return is_list(RB) ? fast_path_MOVE(at) : execute_slowly(at);
}

FAST_PATH fast_path_FOR_START(Cursor *at) {
    Value *state = &RA;
    if (!is_list(state[LOOP_SUBJECT])) return execute_slowly(at);
    const uint32_t length = list_length(as_list(state[LOOP_SUBJECT]));
    state[LOOP_POSITION] = 0;
    state[LOOP_LIMIT] = at->pc->b ? length : MAX_LENGTH;
    return jump(at);
}

FAST_PATH walk_list(Cursor *at, bool gives_position) {
    if (is_out_of_budget(at)) return TO_OUT_OF_BUDGET;
    Value *state = &RA;
    if (UNLIKELY(!is_list(state[LOOP_SUBJECT]))) return TO_WALK_SLOWLY;
    const List *list = as_list(state[LOOP_SUBJECT]);
    const Value position = state[LOOP_POSITION];
    if (UNLIKELY(position >= list_length(list) || position >= state[LOOP_LIMIT]))
        return advance(at, 2);
    state[LOOP_POSITION] = position + 1;
    if (gives_position) NUMBER(at->pc->b) = (uint32_t)position;
    *(gives_position ? &RC : &RB) = list->items[position];
    return jump(at);
}

FAST_PATH fast_path_FOR_NEXT(Cursor *at) { return walk_list(at, false); }
FAST_PATH fast_path_FOR_VALUE(Cursor *at) { return walk_list(at, false); }
FAST_PATH fast_path_FOR_KEY_VALUE(Cursor *at) { return walk_list(at, true); }
FAST_PATH fast_path_FOR_NEXT_PAIR(Cursor *at) {
    return is_out_of_budget(at) ? TO_OUT_OF_BUDGET : TO_WALK_SLOWLY;
}

FAST_PATH fast_path_WALK_SLOWLY(Cursor *at) {
    Value *state = &RA;
    const Map *map = entries_at_hand(state[LOOP_SUBJECT]);
    const uint32_t position = (uint32_t)state[LOOP_POSITION];
    if (LIKELY(map && at->pc->plain != OP_FOR_NEXT && map_has_entry_at(map, position))) {
        const Entry entry = map_entry_at(map, position);
        state[LOOP_POSITION] = position + 1;
        RB = entry.key; /* With one variable, the value goes over it. */
        *(at->pc->plain == OP_FOR_VALUE ? &RB : &RC) = entry.value;
        return jump(at);
    }
    at->frame->pc = at->pc + 2;
    loop_advance(at->vm, at->pc, at->base);
    if (!is_undisturbed(at)) return finish(at, PENDING);
    return jump_if(at, at->frame->pc == at->pc[1].target);
}
