/* formula.h: running a pure callback on a block of items at once.
 *
 * A callback's bytecode is translated, once, into a *formula*: a list of terms, each worked out
 * from earlier ones, with every path through the code spelled out and no loops. Evaluating it on a
 * block fills one column for each term, so the cost of choosing what to do is shared by 64 *lanes*
 * and arithmetic is vector code. A test splits the lanes between its two paths.
 *
 * No term has an effect or raises a script's error. Whatever else a lane comes to (a store, a
 * loop, an operand of the wrong type, a zero divisor) the whole block is *given up*, and plain
 * calls then do, or report, exactly what they would have. */
#pragma once
#include "list/row.h"
#include "vm/vm.h"

enum { BLOCK_SIZE = 64, MAX_TERMS = 64, MAX_SORT_KEYS = 4 };

/* Every formula starts with its arguments and three constants. */
enum { MAX_ARGUMENTS = 3, NIL_TERM = MAX_ARGUMENTS, FALSE_TERM, TRUE_TERM, FIRST_TERM };

typedef enum {
    TERM_GIVEN,      /* One of those. */
    TERM_CONSTANT,   /* `word`. */
    TERM_GLOBAL,     /* `word`, which may be unset if `detail`. */
    TERM_CAPTURE,    /* Number `word`. */
    TERM_CELL,       /* What the cell `left` holds. */
    TERM_ARITHMETIC, /* The operator is `detail`. */
    TERM_ITEM,       /* left[right] */
    TERM_FIELD,      /* left.word */
    TERM_METHOD,     /* left.word(right), with `detail` arguments. */
    TERM_CALL,       /* left(right) */
    TERM_BOOLEAN,    /* Checks that `left` is one. */
    /* LESS, LESS_EQUAL, EQUAL or NOT. Lanes where it holds go on, and the rest to `otherwise`. */
    TERM_TEST,
    TERM_RETURN, /* These two end a path. */
    TERM_GIVE_UP,
} TermKind;

typedef struct Term {
    uint8_t kind, detail;
    uint8_t left, right; /* Earlier terms, or NIL_TERM. */
    uint8_t otherwise;
    uint8_t uses; /* A bit for each argument that it depends on. */
    Word word;
} Term;

/* What a formula does as a comparator: see sort_keys.c. */
typedef struct Ordering {
    bool is_known, reverses_ties;
    uint8_t key_count;              /* 0 if it does more than compare keys. */
    uint8_t keys[MAX_SORT_KEYS];    /* Terms. */
    uint8_t descending, subtracted; /* A bit for each key. */
} Ordering;

typedef struct Formula {
    uint8_t count;
    uint8_t failures; /* Blocks given up since the last that was not. */
    /* Each path returns its first argument, having done nothing with it but arithmetic in which it
     * is the left operand. A reduction can put that off until the rest is worked out. */
    bool is_fold;
    /* A callback that assigns to one outer variable becomes a formula that takes its value as an
     * extra first argument and returns the new one. This is its TERM_GLOBAL or TERM_CAPTURE. */
    Term variable;
    Ordering ordering;
    Term terms[];
} Formula;

ALWAYS_INLINE bool formula_has_variable(const Formula *formula) {
    return formula->variable.kind != TERM_GIVEN;
}

/* NULL if calling `callback` with this many arguments is not worth evaluating, or would fail. */
Formula *formula_of(Vm *vm, Value callback, uint32_t argument_count);

typedef uint64_t Lanes; /* One bit each. */

#define FOR_EACH_LANE(lane, lanes)                                                        \
    for (Lanes rest = (lanes), lane; rest && (lane = (Lanes)__builtin_ctzll(rest), true); \
         rest &= rest - 1)

ALWAYS_INLINE Lanes first_lanes(uint32_t count) { return UINT64_MAX >> (BLOCK_SIZE - count); }

/* Only the lanes that reached its term mean anything. */
typedef struct Column {
    Row row;
    Lanes numbers; /* Those known to hold one. */
} Column;

typedef struct Exit {
    uint32_t term;
    Lanes lanes; /* Those that return it. */
} Exit;

typedef struct Evaluation {
    Vm *vm;
    Formula *formula;
    const Closure *closure;
    bool puts_off_fold;
    uint32_t count; /* Of lanes, from 1. */
    uint32_t exit_count;
    uint64_t settled; /* A bit for each term that is the same in every block, and is known. */
    Exit exits[MAX_TERMS / 2];
    Column columns[MAX_TERMS];
    Value room[MAX_TERMS][BLOCK_SIZE];
} Evaluation;

void evaluation_begin(Evaluation *evaluation, Vm *vm, Formula *formula, Value callback);
void evaluation_set_uniform(Evaluation *evaluation, uint32_t term, Value value);
/* Makes a block of the list's items from `start` an argument, and sets `count`. */
void evaluation_take_items(Evaluation *evaluation, uint32_t argument, const List *list,
                           uint32_t start, uint32_t end);
/* Fills in the exits. False if it gave up. */
bool evaluate_block(Evaluation *evaluation);

/* Those of `lanes` in which the term is true. */
Lanes evaluation_truths(const Evaluation *evaluation, uint32_t term, Lanes lanes);
bool evaluation_finds_numbers(Evaluation *evaluation, uint32_t term, Lanes lanes);

ALWAYS_INLINE bool evaluation_has_numbers(Evaluation *evaluation, uint32_t term, Lanes lanes) {
    return !(lanes & ~evaluation->columns[term].numbers) ||
           evaluation_finds_numbers(evaluation, term, lanes);
}
