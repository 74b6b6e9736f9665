/* libedit.h: line editing, history and completion.
 *
 * The library is loaded when the REPL starts and not linked, because loading it and all that it
 * needs takes longer than most short scripts take to run. */
#pragma once
#include "cli/editor.h"

/* NULL if this build or this machine has no libedit. It lasts as long as the process, and holds
 * the terminal only while it reads. */
Libedit *libedit_open(Editor *editor);
const char *libedit_read(Libedit *libedit);
