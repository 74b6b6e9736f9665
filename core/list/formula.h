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
#include "vm/vm.h"

enum { MAX_TERMS = 64, MAX_SORT_KEYS = 4 };

/* Every formula starts with its arguments and three constants. */
enum { MAX_ARGUMENTS = 3, NIL_TERM = MAX_ARGUMENTS, FALSE_TERM, TRUE_TERM, FIRST_TERM };

typedef enum {
    TERM_GIVEN,      /* One of the arguments or constants that it starts with. */
    TERM_CONSTANT,   /* `word`. */
    TERM_GLOBAL,     /* `word`, which may be unset if `detail`. */
    TERM_CAPTURE,    /* Number `word`. */
    TERM_CELL,       /* What the cell `left` holds. */
    TERM_ARITHMETIC, /* The operator is `detail`. */
    TERM_ITEM,       /* left[right] */
    TERM_FIELD,      /* left.word */
    TERM_METHOD,     /* left.word() */
    TERM_CALLEE,     /* What left.word(...) calls, if that takes no receiver. */
    TERM_CALL,       /* left(...), where `right` is the first TERM_ARGUMENT or NIL_TERM. */
    TERM_ARGUMENT,   /* `left`, before the arguments from `right` on. */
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
    uint8_t uses; /* A bit for each argument that it depends on, and USES_CALL. */
    Word word;
} Term;

/* A call may take steps, so it is made afresh for each lane and block. */
enum { USES_CALL = 1 << MAX_ARGUMENTS };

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
     * is the left operand. So in `(total, x) => total + x * x` the squares can be worked out for a
     * whole block, and added to the total afterwards. */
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

/* NULL if calling `callback` with this many arguments is not worth evaluating, or would fail.
 * `depth` counts the calls that it is inside and that have no frames. */
Formula *formula_of(Vm *vm, Value callback, uint32_t argument_count, uint32_t depth);
/* False once it has been given up too often. */
bool formula_is_usable(const Formula *formula);
