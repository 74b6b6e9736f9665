/* evaluation.h: a formula at work on one block of items after another. See formula.h first.
 *
 * Each term has a *column*, with its value in every lane. A column is *uniform* if one value serves
 * all the lanes, as for a constant or a captured variable. The outcome is a set of *exits*, each of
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
    return (count + VECTOR_WIDTH - 1) / VECTOR_WIDTH * VECTOR_WIDTH;
}

/* Only the lanes that reached its term mean anything. */
typedef struct Column {
    Row row;
    Lanes numbers; /* Those known to hold one. */
} Column;

typedef struct Exit {
    uint32_t term;
    Lanes lanes; /* Those that return it. */
} Exit;

/* The calls of script functions that a block has made, each of which takes a step for each lane. */
typedef struct Calls {
    uint32_t count;
    Lanes lanes[MAX_CALLS];
} Calls;

typedef struct Evaluation {
    Vm *vm;
    Formula *formula;
    const Closure *closure;
    Calls *calls;       /* NULL to allow none. */
    uint32_t depth;     /* How many calling formulas it is inside. */
    bool puts_off_fold; /* Arithmetic on the total is left for fold_block: see `is_fold`. */
    uint32_t count;     /* Of lanes, from 1. */
    uint32_t exit_count;
    uint64_t settled; /* A bit for each term that is the same in every block, and is known. */
    Exit exits[MAX_TERMS / 2];
    Column columns[MAX_TERMS];
    Value room[MAX_TERMS][BLOCK_SIZE]; /* Storage for the columns. */
} Evaluation;

void evaluation_begin(Evaluation *evaluation, Vm *vm, Formula *formula, Value callback,
                      Calls *calls);
void evaluation_set_uniform(Evaluation *evaluation, uint32_t term, Value value);
/* Makes a block of the list's items from `start` an argument, and sets `count`. */
void evaluation_take_items(Evaluation *evaluation, uint32_t argument, const List *list,
                           uint32_t start, uint32_t end);
/* Fills in the exits. False if it gave up. */
bool evaluate_block(Evaluation *evaluation);
/* The same for only some lanes, as when one formula calls another. */
bool evaluate_lanes(Evaluation *evaluation, Lanes lanes);
/* Fills the column of one term from TERM_ITEM to TERM_CALL. False to give up. */
bool evaluate_lookup(Evaluation *evaluation, uint32_t term, Lanes lanes);

/* Writes what each lane returned, and says whether that was surely a number. */
bool evaluation_collect(Evaluation *evaluation, Value *out);

/* Those of `lanes` in which the term is true. */
Lanes evaluation_truths(const Evaluation *evaluation, uint32_t term, Lanes lanes);
bool evaluation_finds_numbers(Evaluation *evaluation, uint32_t term, Lanes lanes);

ALWAYS_INLINE bool evaluation_has_numbers(Evaluation *evaluation, uint32_t term, Lanes lanes) {
    return !(lanes & ~evaluation->columns[term].numbers) ||
           evaluation_finds_numbers(evaluation, term, lanes);
}
