/* editor.c: choosing between libedit and plain reading, and what the Tab key does. */
#include "cli/editor.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/complete.h"
#include "cli/line_editor.h"

enum { LISTING_WIDTH = 80 };

static void find_history(Editor *editor) {
    const char *chosen = getenv("STEEP_HISTORY"), *home = getenv("HOME");
    char *path = editor->history_path;
    if (chosen) snprintf(path, PATH_MAX, "%s", chosen);
    else if (home)
        snprintf(path, PATH_MAX, "%s/.steep_%s_history", home, editor->vm->language->name);
}

void editor_open(Editor *editor, Vm *vm) {
    *editor = (Editor){.vm = vm};
    find_history(editor);
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        editor->line_editor = line_editor_open(editor);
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
    const char *line =
        editor->line_editor ? line_editor_read(editor->line_editor) : read_plainly(editor);
    if (!line && isatty(STDIN_FILENO)) fputc('\n', stderr);
    return line;
}

static void show_choices(const List *names) {
    size_t column = LISTING_WIDTH;
    for (uint32_t index = 0; index < list_length(names); index++) {
        const String *name = as_string(names->items[index]);
        bool wraps = column + string_length(name) + 2 > LISTING_WIDTH;
        column = (wraps ? 0 : column + 2) + string_length(name);
        printf("%s%.*s", wraps ? "\n" : "  ", (int)string_length(name), name->bytes);
    }
    putchar('\n');
    fflush(stdout);
}

const char *editor_press_tab(Editor *editor, const char *start, const char *cursor) {
    Completion completion;
    editor->has_listed = false;
    if (!complete(editor->vm, start, cursor, &completion)) return "    ";
    if (list_length(completion.names) == 0) return NULL;
    editor->has_listed = !*completion.addition && list_length(completion.names) > 1;
    if (editor->has_listed) show_choices(completion.names);
    return completion.addition;
}
