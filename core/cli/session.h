/* session.h: one state, and the steps that a script and the REPL both take with it. */
#pragma once
#include "cli/options.h"

typedef struct Session {
    Vm *vm;
    const Options *options;
} Session;

/* False, after saying so, if there is no memory for it. `words` are the script and its arguments.
 */
bool session_open(Session *session, const Options *options, char **words, int word_count);
/* Gives `status`, or a failure if any write was lost. */
int session_close(Session *session, int status);

/* The module of the main script and of the REPL. */
Module *session_module(Vm *vm);

/* Runs `body` within the limits. False if it raised. */
bool session_try(Session *session, void (*body)(Vm *vm, void *context), void *context);

/* Reports the error that ended a `body`, unless it was an exit, and gives its exit status. */
int session_report(Session *session);

/* Writes out all buffered output. False, after saying so, if that fails. */
bool flush_output(void);
/* The same, and a failure counts when the session closes. */
void session_flush(Session *session);
