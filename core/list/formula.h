/* formula.h: running a pure callback on a block of items at once.
 *
 * The optimiser's builder turns a callback, once, into a generic graph: see optimize/ir.h. A
 * *formula* is what is kept of that: each node as a *term*, in the graph's order. Evaluating it on
 * a block fills one column for each term, so the cost of choosing what to do is shared by 64
 * *lanes* and arithmetic is vector code. An IF splits the lanes, and they meet again where its
 * paths join.
 *
 * No term has an effect or raises a script's error. Whatever else a lane comes to (a store, a
 * loop, an operand of the wrong type, a zero divisor) the whole block is *given up*, and plain
 * calls then do, or report, exactly what they would have. */
#pragma once
#include "list/sort.h"
#include "optimize/ir.h"
#include "vm/vm.h"

enum { MAX_TERMS = 144, MAX_VALUES = 64, MAX_SORT_KEYS = 4, MOST_FAILURES = 24 };

/* Every formula starts with its arguments and three constants, whose op is IR_NONE. */
enum { NIL_TERM = GENERIC_ARGUMENTS, FALSE_TERM, TRUE_TERM, FIRST_TERM };

typedef struct Term {
    uint8_t op, type;    /* As in its node. */
    uint8_t left, right; /* Earlier terms, or NIL_TERM. A MOVE gives the left to the right. */
    uint8_t uses;        /* A bit for each argument that it depends on, and the two below. */
    uint8_t number;      /* Among the terms that have a value. */
    uint8_t target;      /* Where a JUMP goes, or the lanes that fail an IF. */
    uint8_t consequence; /* Where those that pass it go. */
    Word word;           /* The node's `bits` or, for an IF, its block. */
} Term;

ALWAYS_INLINE Operator operator_of(const Term *term) { return (Operator)term->word.value; }

ALWAYS_INLINE bool term_commutes(const Term *term) {
    return term->op == IR_OPERATE &&
           (operator_of(term) == OPERATOR_ADD || operator_of(term) == OPERATOR_MULTIPLY);
}

/* A term that uses nothing is worked out once, for all the lanes of every block. These prevent
 * that. */
enum {
    USES_CALL = 1 << GENERIC_ARGUMENTS, /* A call may take steps. */
    /* It matters which lanes come to a PHI or a jump. So it does to what is made from a boxed
     * boolean, whose column is never uniform. */
    USES_PATH = USES_CALL << 1,
};

/* What a formula does as a comparator: see graphs/ordering.c. */
typedef struct Ordering {
    bool is_known, reverses_ties;
    uint8_t key_count;              /* 0 if it does more than compare keys. */
    uint8_t keys[MAX_SORT_KEYS];    /* Terms. */
    uint8_t descending, subtracted; /* A bit for each key. */
} Ordering;

typedef struct Formula {
    uint8_t count, value_count;
    uint8_t start;    /* The terms before it are constants and PHIs, which take no working out. */
    uint8_t failures; /* Blocks given up since the last that was not. */
    /* Each path returns its first argument, having done nothing with it but arithmetic in which it
     * is the left operand. So in `(total, x) => total + x * x` the squares can be worked out for a
     * whole block, and added to the total afterwards. */
    bool is_fold;
    Ordering ordering;
    OuterVariable variable; /* As in its graph. */
    Term terms[];
} Formula;

ALWAYS_INLINE bool formula_has_variable(const Formula *formula) {
    return formula->variable.op != IR_NONE;
}

/* NULL if calling `callback` with this many arguments is not worth evaluating, or would fail.
 * `depth` counts the calls that it is inside and that have no frames. */
Formula *formula_of(Vm *vm, Value callback, uint32_t argument_count, uint32_t depth);
/* False once it has been given up too often. */
bool formula_is_usable(const Formula *formula);

/* graphs/layout.c. If the function has no generic graph, is too large or never returns, the formula
 * has no terms and starts with too many failures to be tried. NULL if there is no memory to work
 * in. */
Formula *formula_derive(Vm *vm, const Prototype *prototype);
/* graphs/ordering.c */
Ordering formula_study_ordering(const Formula *formula, Answer answer);
