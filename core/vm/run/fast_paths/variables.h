/* variables.h: the fast paths that move values about, and those that check them. */
#pragma once
#include "vm/run/fast_paths/cursor.h"

FAST_PATH set_a(Cursor *at, Value value, uint32_t words) {
    RA = value;
    if (at->link & LINK_CARRIED) at->carry = as_number(value);
    return advance(at, words);
}

/* Ends an instruction whose result is a number. */
FAST_PATH set_carried(Cursor *at, double number, uint32_t words) {
    NUMBER(at->pc->a) = at->carry = number;
    return advance(at, words);
}

ALWAYS_INLINE Value capture_b(const Cursor *at) {
    return as_closure(at->base[-1])->captures[at->pc->b];
}

FAST_PATH fast_path_MOVE(Cursor *at) {
    return set_a(at, takes_carry(at, LINK_FROM_B) ? number_value(at->carry) : RB, 1);
}
FAST_PATH fast_path_LOAD(Cursor *at) { return set_a(at, at->pc[1].value, 2); }
FAST_PATH fast_path_PEEK_GLOBAL(Cursor *at) { return set_a(at, *at->pc[1].global->location, 2); }
FAST_PATH fast_path_GET_CAPTURE(Cursor *at) { return set_a(at, capture_b(at), 1); }
FAST_PATH fast_path_GET_OUTER(Cursor *at) { return set_a(at, as_cell(capture_b(at))->value, 1); }
FAST_PATH fast_path_GET_CELL(Cursor *at) { return set_a(at, as_cell(RB)->value, 1); }

FAST_PATH fast_path_GET_GLOBAL(Cursor *at) {
    const Value value = *at->pc[1].global->location;
    return LIKELY(value != UNSET) ? set_a(at, value, 2) : execute_slowly(at);
}

FAST_PATH fast_path_SET_GLOBAL(Cursor *at) {
    global_set(at->vm, at->pc[1].global, RA);
    drop_carry(at);
    return advance(at, 2);
}

FAST_PATH fast_path_OPEN_GLOBALS(Cursor *at) { return execute_slowly(at); }
FAST_PATH fast_path_CLOSE_GLOBALS(Cursor *at) { return execute_slowly(at); }

FAST_PATH set_cell(Cursor *at, Cell *cell) {
    const Value value = stored_value(at);
    cell->value = value;
    return advance_after_store(at, &cell->header, value, 1);
}

FAST_PATH fast_path_SET_OUTER(Cursor *at) { return set_cell(at, as_cell(capture_b(at))); }
FAST_PATH fast_path_SET_CELL(Cursor *at) { return set_cell(at, as_cell(RB)); }

FAST_PATH fast_path_NEW_CELL(Cursor *at) {
    at->frame->pc = at->pc + 1;
    Cell *cell = heap_allocate(at->vm, TYPE_CELL, sizeof(Cell));
    cell->value = RB;
    RA = TAGGED(TAG_OBJECT, (uintptr_t)cell);
    return advance_or_stop(at, 1);
}

FAST_PATH check(Cursor *at, bool holds, uint32_t words) {
    return LIKELY(holds) ? advance(at, words) : execute_slowly(at);
}

FAST_PATH fast_path_CHECK_SET(Cursor *at) { return check(at, RA != UNSET, 2); }
FAST_PATH fast_path_CHECK_BOOLEAN(Cursor *at) { return check(at, is_boolean(RA), 1); }
FAST_PATH fast_path_CHECK_LENGTH(Cursor *at) {
    return check(at, is_list(RA) && list_length(as_list(RA)) == at->pc->b, 1);
}
