/* editor.h: reading the REPL's lines, through libedit where there is one and a terminal. */
#pragma once
#include "vm/vm.h"

typedef struct Libedit Libedit;

typedef struct Editor {
    Vm *vm;
    char prompt[16];
    Libedit *libedit; /* Or NULL. */
    char *line;       /* Without it, the last line read. */
    size_t capacity;
} Editor;

void editor_open(Editor *editor, Vm *vm);
void editor_close(Editor *editor);

/* The next line, valid until the one after. NULL at the end of the input, and after Ctrl-C, which
 * leaves the state `cancelled`. */
const char *editor_read(Editor *editor, bool is_continuation);
