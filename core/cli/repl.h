/* repl.h: reading, running and echoing one entry after another. */
#pragma once
#include "cli/session.h"

/* Runs until the input ends or a script exits, and gives the exit status. */
int repl_run(Session *session);
