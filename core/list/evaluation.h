/* evaluation.h: a formula at work on one block of items after another. See formula.h first.
 *
 * Each term that gives a boxed value has a *column*, with that value in every lane. A column is
 * *uniform* if one value serves all the lanes, as for a constant or a captured variable. A term
 * that gives a boolean has a bit for each lane instead. The outcome is a set of *exits*, each of
 * which says that some lanes returned some term. */
#pragma once
#include "list/formula.h"
#include "list/row.h"

enum { BLOCK_SIZE = 64, MAX_CALLS = 16, MAX_CALL_DEPTH = 2 };

typedef uint64_t Lanes; /* One bit each. */

#define FOR_EACH_LANE(lane, lanes)                                                        \
    for (Lanes rest = (lanes), lane; rest && (lane = (Lanes)__builtin_ctzll(rest), true); \
         rest &= rest - 1)

ALWAYS_INLINE Lanes first_lanes(uint32_t count) {
    ASSERT(count >= 1 && count <= BLOCK_SIZE);
    return UINT64_MAX >> (BLOCK_SIZE - count);
}

ALWAYS_INLINE uint32_t whole_vectors(uint32_t count) {
    return (count + ROW_STRIDE - 1) / ROW_STRIDE * ROW_STRIDE;
}

/* Only the lanes that reached its term mean anything. */
typedef struct Column {
    Row row;
    Lanes numbers; /* Those known to hold one. */
} Column;

/* Where records of one shape keep a field, in bytes. */
typedef struct FieldPlace {
    uintptr_t shape;
    uint32_t offset;
} FieldPlace;

typedef struct Exit {
    uint32_t term;
    Lanes lanes;
} Exit;

/* The calls of script functions that a block has made, each of which takes a step for each lane. */
typedef struct Calls {
    uint32_t count;
    Lanes lanes[MAX_CALLS];
} Calls;

typedef Value Room[BLOCK_SIZE];

typedef struct Evaluation {
    Vm *vm;
    Formula *formula;
    const Closure *closure;
    Calls *calls;       /* NULL to allow none. */
    Room *room;         /* For each term's column, by its `number`. */
    uint32_t depth;     /* How many calling formulas it is inside. */
    bool puts_off_fold; /* Arithmetic on the total is left for fold_block: see `is_fold`. */
    uint32_t count;     /* Of lanes, from 1. */
    uint32_t exit_count, put_off_count;
    /* These three have a bit for each term's `number`. */
    uint64_t settled; /* It is the same in every block, and is known. */
    uint64_t placed;  /* It has read a field, and so has its entry in `places`. */
    uint64_t moved;   /* It is a PHI that has some lanes of this block. */
    Column columns[MAX_TERMS];
    Lanes truths[MAX_TERMS];
    Lanes waiting[MAX_TERMS]; /* Those that have jumped to the term. */
    Exit put_off[MAX_TERMS];  /* Each term on the total that some lanes came to, in order. */
    Exit exits[BLOCK_SIZE];
    FieldPlace places[MAX_VALUES]; /* By `number`. */
} Evaluation;

ALWAYS_INLINE Value *evaluation_room(Evaluation *evaluation, uint32_t term) {
    return evaluation->room[evaluation->formula->terms[term].number];
}

/* `room` has an entry for each of the formula's values, so that a small one takes little stack. */
void evaluation_begin(Evaluation *evaluation, Room *room, Vm *vm, Formula *formula, Value callback,
                      Calls *calls);
void evaluation_set_uniform(Evaluation *evaluation, uint32_t term, Value value);
/* A copy of an argument's items, with more after them so that whole vectors can be read. */
const Value *evaluation_pad(Evaluation *evaluation, uint32_t argument, const Value *items);

/* Makes a block of the list's items from `start` an argument, and sets `count`. */
ALWAYS_INLINE void evaluation_take_items(Evaluation *evaluation, uint32_t argument,
                                         const List *list, uint32_t start, uint32_t end) {
    const uint32_t count = evaluation->count = end - start < BLOCK_SIZE ? end - start : BLOCK_SIZE;
    const Value *items = list->items + start;
    if (UNLIKELY(count % ROW_STRIDE)) items = evaluation_pad(evaluation, argument, items);
    evaluation->columns[argument] =
        (Column){row_of(items), list->header.flags & LIST_NUMBERS ? UINT64_MAX : 0};
}

/* Fills in the exits for some lanes, as when one formula calls another. False if it gave up. */
bool evaluate_lanes(Evaluation *evaluation, Lanes lanes);

/* The same for all of them. */
ALWAYS_INLINE bool evaluate_block(Evaluation *evaluation) {
    const bool has_exits = evaluate_lanes(evaluation, first_lanes(evaluation->count));
    evaluation->formula->failures = has_exits ? 0 : evaluation->formula->failures + 1;
    return has_exits;
}

/* Fills the column of one term from IR_ITEM to IR_APPLY. False to give up. */
bool evaluate_lookup(Evaluation *evaluation, uint32_t term, Lanes lanes);

/* Does the arithmetic that was put off, in the order of the items. False, with the total unchanged,
 * if doubles may have rounded a whole number on the way. Unless it is NULL, `totals` gets the total
 * after each lane. */
bool fold_block(const Evaluation *evaluation, Value *outcome, Value *totals);

/* Reads one field of records, four at a time, for as long as they have its shape. Gives how many.
 */
uint32_t records_read_field(Value *out, const Value *records, uint32_t count, FieldPlace place,
                            bool *are_numbers);

/* Writes what each lane returned, and says whether that was surely a number. */
bool evaluation_collect(Evaluation *evaluation, Value *out);

/* The bits of other lanes mean nothing, unless the column is uniform. */
Lanes evaluation_finds_truths(const Evaluation *evaluation, uint32_t term, Lanes lanes);
bool evaluation_finds_numbers(Evaluation *evaluation, uint32_t term, Lanes lanes);

/* Those of `lanes` in which the term is true. */
ALWAYS_INLINE Lanes evaluation_truths(const Evaluation *evaluation, uint32_t term, Lanes lanes) {
    if (term >= NIL_TERM && term <= TRUE_TERM) return term == TRUE_TERM ? lanes : 0;
    return evaluation_finds_truths(evaluation, term, lanes) & lanes;
}

ALWAYS_INLINE bool evaluation_has_numbers(Evaluation *evaluation, uint32_t term, Lanes lanes) {
    return !(lanes & ~evaluation->columns[term].numbers) ||
           evaluation_finds_numbers(evaluation, term, lanes);
}
