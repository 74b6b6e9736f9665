/* effect.h: how a row says what it does with a list, for those who watch a run.
 *
 * The list is a method's receiver. A function has no receiver, so one that states an effect is
 * taken to work on its first argument, and its places count from the argument after that:
 *
 *     {"pop", 1, 1, pop, "(items: list) -> any", "...", .effect = EFFECT_SPLICE, .place =
 * PLACE_LAST}
 *
 * An effect does not say whether the list is changed or a new one made. Its result shows that. */
#pragma once

// clang-format off
#define LIST_EFFECTS(X) /* name, and the word that hosts see */ \
    X(UNSTATED, "scan")       /* A method is taken to scan. A function is no list operation. */ \
    X(SCAN, "scan")           /* Reads the items in order, and keeps none of them. */ \
    X(FIND, "find")           /* Looks for the first item equal to its argument. */ \
    X(COUNT, "count")         /* Looks for all of them. */ \
    X(SEARCH, "search")       /* Looks for the first item that passes a test. */ \
    X(CHECK, "check")         /* Looks for the first that fails it. */ \
    X(SELECT, "select")       /* Keeps the items that pass. */ \
    X(TRANSFORM, "transform") /* Keeps what a callback gives for each. */ \
    X(GROUP, "group")         /* Puts each item in a group. The kernel says which. */ \
    X(CHOOSE, "choose")       /* Settles on one position. The kernel says which. */ \
    X(BISECT, "bisect")       /* The same by halving, so it reads few items. */ \
    X(CREATE, "create")       /* Makes a list out of no other. */ \
    X(MEASURE, "measure")     /* Reads no item. This and the next three never run script code. */ \
    X(READ, "read")           /* Reads the item at its place. */ \
    X(SPLICE, "splice")       /* Adds or takes out items at its place. From here on, the outcome
                               * is made of the list's own items. */ \
    X(STORE, "store")         /* Replaces the item at its place. */ \
    X(JOIN, "join")           /* Keeps every item where it is, and puts more after them. */ \
    X(ZIP, "zip")             /* Puts each item in a list, with others from the same position. */ \
    X(FLATTEN, "flatten") \
    X(BROADCAST, "broadcast") /* Arithmetic, item by item. */ \
    X(SLICE, "slice")         /* Keeps evenly spaced items. The kernel says which. */ \
    X(CHUNK, "chunk")         /* Keeps the items in pieces, which are evenly spaced. */ \
    X(FILL, "fill")           /* Replaces the items from its place on. */ \
    X(PICK, "pick")           /* Keeps some of the items, in order. */ \
    X(SORT, "sort")           /* Orders the items, or some of them, with equal ones as they were. */ \
    X(REVERSE, "reverse")
// clang-format on

#define AS_EFFECT(name, word) EFFECT_##name,
typedef enum { LIST_EFFECTS(AS_EFFECT) } ListEffect;

/* Where in its list an effect happens. */
typedef enum {
    PLACE_START,
    PLACE_LAST,
    PLACE_END,   /* Just past the last item. */
    PLACE_MATCH, /* At the first item equal to the first argument. */
    PLACE_FIRST_ARGUMENT,
    PLACE_SECOND_ARGUMENT,
    PLACE_INDEX, /* At the first argument, which counts from the end if it is negative. */
} ListPlace;
