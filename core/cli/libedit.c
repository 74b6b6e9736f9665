/* libedit.c: the native command's line editor.
 *
 * The library is loaded when the REPL starts and not linked, because loading it and all that it
 * needs takes longer than most short scripts take to run. */
#include "cli/line_editor.h"

#ifdef STEEP_HAS_LIBEDIT
#include <dlfcn.h>
#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

// clang-format off
#define FUNCTIONS(X)                                                                  \
    X(el_init) X(el_end) X(el_set) X(el_source) X(el_gets) X(el_line) X(el_insertstr) \
    X(history_init) X(history_end) X(history)
// clang-format on
#define AS_POINTER(name) __typeof__(name) *name;
#define AS_LOOKUP(name) &&(self->name = dlsym(library, #name))

struct LineEditor {
    FUNCTIONS(AS_POINTER)
    Editor *editor;
    EditLine *line;
    History *past;
};

/* There is one terminal, and so one of these. */
static LineEditor the_libedit;

static bool load(LineEditor *self) {
    static const char *const names[] = {"libedit.so.2", "libedit.so.0", "libedit.dylib"};
    void *library = NULL;
    for (size_t index = 0; !library && index < COUNT_OF(names); index++)
        library = dlopen(names[index], RTLD_LAZY);
    return library FUNCTIONS(AS_LOOKUP);
}

static char *current_prompt(EditLine *line) { return the_libedit.editor->prompt; }

static unsigned char press_tab(EditLine *line, int key) {
    const LineEditor *self = &the_libedit;
    const LineInfo *info = self->el_line(line);
    const char *addition = editor_press_tab(self->editor, info->buffer, info->cursor);
    if (!addition) return CC_ERROR;
    if (!*addition) return self->editor->has_listed ? CC_REDISPLAY : CC_NORM;
    return self->el_insertstr(line, addition) == 0 ? CC_REFRESH : CC_ERROR;
}

static unsigned char press_interrupt(EditLine *line, int key) {
    the_libedit.editor->vm->budget.cancelled = true;
    return CC_EOF;
}

static void open_history(LineEditor *self) {
    char *path = self->editor->history_path;
    HistEvent event;
    self->history(self->past, &event, H_SETSIZE, HISTORY_SIZE);
    self->history(self->past, &event, H_SETUNIQUE, 1);
    /* Saving replaces the file, so one that holds something else is left alone. */
    struct stat facts;
    if (self->history(self->past, &event, H_LOAD, path) < 0 && stat(path, &facts) == 0 &&
        (facts.st_size > 0 || !S_ISREG(facts.st_mode)))
        *path = 0;
    self->el_set(self->line, EL_HIST, self->history, self->past);
}

LineEditor *line_editor_open(Editor *editor) {
    LineEditor *self = &the_libedit;
    if (!load(self)) return NULL;
    /* Source is UTF-8, and libedit drops what the locale cannot decode. */
    if (!setlocale(LC_CTYPE, "C.UTF-8")) setlocale(LC_CTYPE, "");
    self->editor = editor;
    self->past = self->history_init();
    self->line = self->past ? self->el_init("steep", stdin, stdout, stderr) : NULL;
    if (!self->line) return NULL;
    open_history(self);
    self->el_set(self->line, EL_EDITOR, "emacs");
    self->el_set(self->line, EL_SIGNAL, 1);
    self->el_set(self->line, EL_PROMPT, current_prompt);
    self->el_set(self->line, EL_ADDFN, "steep-complete", "Complete a name", press_tab);
    self->el_set(self->line, EL_BIND, "^I", "steep-complete", NULL);
    self->el_set(self->line, EL_ADDFN, "steep-interrupt", "Drop the entry", press_interrupt);
    self->el_set(self->line, EL_BIND, "^C", "steep-interrupt", NULL);
    self->el_set(self->line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    self->el_set(self->line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    self->el_set(self->line, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
    self->el_source(self->line, NULL);
    return self;
}

/* As a key, Ctrl-C cannot slip in between two reads as a signal can. Libedit's own `setty intr=`
 * has no effect. It restores the terminal once it has a line. */
static void make_interrupt_a_key(void) {
    struct termios settings;
    if (tcgetattr(STDIN_FILENO, &settings) != 0) return;
    settings.c_cc[VINTR] = _POSIX_VDISABLE;
    tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}

const char *line_editor_read(LineEditor *self) {
    int length;
    /* Left to itself it shows the prompt first, and the terminal echoes what is typed at once. */
    self->el_set(self->line, EL_PREP_TERM, 1);
    make_interrupt_a_key();
    const char *text = self->el_gets(self->line, &length);
    if (!text || length <= 0) return NULL;
    if (text[strspn(text, " \t\n")]) {
        HistEvent event;
        self->history(self->past, &event, H_ENTER, text);
        if (*self->editor->history_path)
            self->history(self->past, &event, H_SAVE, self->editor->history_path);
    }
    return text;
}

#else

LineEditor *line_editor_open(Editor *editor) { return NULL; }
const char *line_editor_read(LineEditor *self) { return NULL; }

#endif
