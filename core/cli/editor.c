#include "cli/editor.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/libedit.h"

void editor_open(Editor *editor, Vm *vm) {
    *editor = (Editor){.vm = vm};
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) editor->libedit = libedit_open(editor);
}

void editor_close(Editor *editor) { free(editor->line); }

static const char *read_plainly(Editor *editor) {
    if (isatty(STDIN_FILENO)) fputs(editor->prompt, stderr);
    clearerr(stdin);
    return getline(&editor->line, &editor->capacity, stdin) < 0 ? NULL : editor->line;
}

const char *editor_read(Editor *editor, bool is_continuation) {
    const char *name = editor->vm->language->name;
    snprintf(editor->prompt, sizeof editor->prompt, "%.*s> ", (int)strlen(name),
             is_continuation ? "........" : name);
    editor->vm->budget.cancelled = false;
    const char *line = editor->libedit ? libedit_read(editor->libedit) : read_plainly(editor);
    if (!line && isatty(STDIN_FILENO)) fputc('\n', stderr);
    return line;
}
