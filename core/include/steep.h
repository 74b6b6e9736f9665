/* steep.h: what Steep adds to the API of tea.h: a second language, a sandbox, limits,
 * cancellation, and lists of numbers as arrays. */
#ifndef STEEP_H
#define STEEP_H

#include "tea.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Steep's own version, such as "1.2.3". */
TEA_API const char *steep_version(void);

typedef enum steep_Language { STEEP_TEA, STEEP_GHOST } steep_Language;

/* All zeros give what tea_open gives. */
typedef struct steep_Options {
    steep_Language language;
    /* Scripts get no files, no environment and no standard input, and cannot end the process.
     * They can still print, and the host can still load a file for them. */
    bool sandboxed;
    tea_Alloc alloc;
    void *ud;
} steep_Options;

/* NULL if memory runs out or there is no such language. `options` may be NULL. */
TEA_API tea_State *steep_new_state(const steep_Options *options);

/* Zero means no limit. Memory and depth are limited at all times. The other three start again at
 * each call that the host makes from outside any C function. */
typedef struct steep_Limits {
    double time_ms;
    double steps; /* A pass of a loop, a call, or an element that a built-in visits. */
    size_t output_bytes;
    size_t memory_bytes;
    size_t depth; /* Script calls in progress. Scripts can catch this one. */
} steep_Limits;

/* Replaces all limits, and starts them again. NULL lifts them. */
TEA_API void steep_set_limits(tea_State *T, const steep_Limits *limits);

/* Stops the call in progress, if there is one. This is the only function that a signal handler or
 * a second thread may use. */
TEA_API void steep_cancel(tea_State *T);

/* A stop passes through every script `pcall` and every inner tea_pcall, to the outermost one. */
typedef enum steep_Stop {
    STEEP_NOT_STOPPED,
    STEEP_STOP_TIME,
    STEEP_STOP_STEPS,
    STEEP_STOP_OUTPUT,
    STEEP_STOP_MEMORY,
    STEEP_STOP_CANCELLED,
    STEEP_STOP_EXIT /* A sandboxed script asked to exit. The error value is its status. */
} steep_Stop;

/* Why the latest protected call failed, if not by an ordinary error. */
TEA_API steep_Stop steep_get_stop(tea_State *T);

/* [-> string] The error that was just caught, with its place and calls, as the `steep` command
 * reports it. Empty if the latest protected call or loader succeeded. */
TEA_API const char *steep_push_report(tea_State *T);

/* [-> function] Compiles `source` as the body of a function, whose result is the value of its
 * final expression. `parameters` are names and end in NULL; NULL itself means none. The function
 * sees the globals, and the variables of the chunks that were loaded under `name`. What it assigns
 * lasts for one call. Returns and fails as tea_load_buffer does, and a name that nothing defines is
 * a syntax error in both languages. */
TEA_API int steep_compile(tea_State *T, const char *source, size_t size, const char *name,
                          const char *const *parameters);

/* [-> list] Copies `count` numbers. */
TEA_API void steep_push_numbers(tea_State *T, const double *numbers, size_t count);

/* The list's own items, with no copy, or NULL unless the value is a list of numbers only. They
 * are valid until the list changes or dies. `count` may be NULL. */
TEA_API const double *steep_borrow_numbers(tea_State *T, int index, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
