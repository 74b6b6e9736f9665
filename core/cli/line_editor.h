/* line_editor.h: line editing, history and completion on a terminal.
 *
 * Natively that is libedit.c, and under Node it is wasm/command/readline.c. */
#pragma once
#include "cli/editor.h"

/* NULL if this build or this machine has none. It lasts as long as the process, and holds the
 * terminal only while it reads. */
LineEditor *line_editor_open(Editor *editor);
/* As editor_read. */
const char *line_editor_read(LineEditor *self);
