/* error_state.h: an error as data. A state holds the last one that was raised. */
#pragma once
#include "vm/bytecode/span.h"
#include "vm/object/value.h"

typedef enum {
    ERROR_SYNTAX,
    ERROR_NAME,
    ERROR_TYPE,
    ERROR_ARGUMENT,
    ERROR_INDEX,
    ERROR_VALUE,
    ERROR_PROPERTY,
    ERROR_IMPORT,
    ERROR_SYSTEM,
    ERROR_FILE,    /* A script could not be read. */
    ERROR_THROWN,  /* Raised by a script or a C host. */
    ERROR_HOST,    /* A JavaScript function threw. */
    ERROR_CONVERT, /* A value could not cross to or from JavaScript. */
    ERROR_DEPTH,
    ERROR_MEMORY,      /* The allocator refused. */
    FIRST_FATAL_ERROR, /* Scripts cannot catch the rest. */
    ERROR_MEMORY_LIMIT = FIRST_FATAL_ERROR,
    ERROR_TIMEOUT,
    ERROR_STEPS,
    ERROR_OUTPUT,
    ERROR_ABORT,
    ERROR_USAGE,
    ERROR_EXIT,
} ErrorKind;

typedef struct ErrorFrame {
    Source *source;
    String *name; /* NULL for an unnamed function and for top-level code. */
    Span span;
    bool is_top_level;
} ErrorFrame;

enum { MAX_ERROR_FRAMES = 32 };

typedef struct Error {
    ErrorKind kind;
    Value value;  /* The message, or whatever a script threw. For ERROR_EXIT, the status. */
    String *hint; /* Or NULL. */
    Value cause;  /* The host's to use. */
    bool needs_more_input; /* A syntax error that further lines could mend. */
    bool has_frames;
    /* Innermost first. A syntax error has one. Past the limit, `skipped` frames are left out
     * after the first half. */
    uint32_t frame_count, skipped;
    ErrorFrame frames[MAX_ERROR_FRAMES];
} Error;
