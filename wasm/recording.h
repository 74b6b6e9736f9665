/* recording.h: the numbers by which web/debug says what it wants of recording.c. */
#pragma once

/* A number to read. Those from GAUGE_FOOTPRINTS on are addresses. */
typedef enum {
    GAUGE_PASSED,      /* Moments. */
    GAUGE_OPERATIONS,  /* That have started. */
    GAUGE_ENDED,       /* The operation that ended at this stop, or -1. */
    GAUGE_WRITE_COUNT, /* How often the write at this stop has been done. */
    GAUGE_ACCESS,      /* Of the operation that ended. */
    GAUGE_IS_STORE,
    GAUGE_LIST,  /* The id of its list, or 0. */
    GAUGE_VALUE, /* The id of its outcome, or 0. */
    GAUGE_FOOTPRINTS,
    GAUGE_WATCH,
    GAUGE_WATCH_END,
    GAUGE_DATA, /* Between runs the C stack is empty, so the data and the heap are all the state. */
    GAUGE_DATA_END,
    GAUGE_HEAP,
    GAUGE_HEAP_END,
} Gauge;

/* Something to describe. Its message is a Window's three numbers, and then what is noted here. */
typedef enum {
    LOOK_MOMENT,
    LOOK_CALL,
    LOOK_VALUE, /* What was returned or written at this stop, or its operation's outcome. */
    LOOK_BRIEF, /* Whether an operation has just ended. */
    LOOK_WRITES,
    LOOK_SITES,   /* A list of sites. */
    LOOK_COLLECT, /* Gives nothing. It must come before a place is given by id. */
    LOOK_PAGE,    /* A place. */
    LOOK_WATCH,   /* A place. Makes a watch, and gives its kind, depth and moment of birth. */
} Look;
