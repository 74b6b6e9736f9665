/* editor.h: reading the REPL's lines, through a line editor where there is one and a terminal. */
#pragma once
#include <limits.h>

#include "vm/vm.h"

enum { HISTORY_SIZE = 1000 };

typedef struct LineEditor LineEditor;

typedef struct Editor {
    Vm *vm;
    char prompt[16];
    char history_path[PATH_MAX]; /* Empty to keep no history between sessions. */
    bool has_listed; /* The latest Tab printed its choices, so the line must be shown again. */
    LineEditor *line_editor; /* Or NULL. */
    char *line;              /* Without it, the last line read. */
    size_t capacity;
} Editor;

void editor_open(Editor *editor, Vm *vm);
void editor_close(Editor *editor);

/* The next line, valid until the one after. NULL at the end of the input, and after Ctrl-C, which
 * leaves the state `cancelled`. */
const char *editor_read(Editor *editor, bool is_continuation);

/* What Tab adds after the text from `start` up to `cursor`. NULL if nothing fits there. */
const char *editor_press_tab(Editor *editor, const char *start, const char *cursor);
