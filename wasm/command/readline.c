/* readline.c: the REPL's line editor under Node, which is Node's own readline. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/line_editor.h"
#include "node.h"

/* What stopped the editing, as in web/command/protocol.ts. */
typedef enum { KEY_ENTER, KEY_TAB, KEY_INTERRUPT, KEY_END } Key;

FROM_NODE(openHistory) void node_open_history(const char *path, int size);
/* Each leaves a new block of text: the line or, after a Tab, the part before the cursor. */
FROM_NODE(beginLine) Key node_begin_line(const char *prompt, char **text);
FROM_NODE(resumeLine) Key node_resume_line(const char *addition, bool shows_again, char **text);

struct LineEditor {
    Editor *editor;
};

LineEditor *line_editor_open(Editor *editor) {
    static LineEditor self;
    self.editor = editor;
    node_open_history(editor->history_path, HISTORY_SIZE);
    return &self;
}

const char *line_editor_read(LineEditor *self) {
    Editor *editor = self->editor;
    free(editor->line);
    Key key = node_begin_line(editor->prompt, &editor->line);
    while (key == KEY_TAB) {
        char *typed = editor->line;
        const char *addition = editor_press_tab(editor, typed, typed + strlen(typed));
        if (!addition) putchar('\a');
        fflush(stdout);
        key = node_resume_line(addition ? addition : "", editor->has_listed, &editor->line);
        free(typed);
    }
    if (key == KEY_INTERRUPT) editor->vm->budget.cancelled = true;
    return key == KEY_ENTER ? editor->line : NULL;
}
