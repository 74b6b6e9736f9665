#include "cli/libedit.h"

#ifdef STEEP_HAS_LIBEDIT
#include <dlfcn.h>
#include <histedit.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "cli/complete.h"

enum { HISTORY_SIZE = 1000, LISTING_WIDTH = 80 };

// clang-format off
#define FUNCTIONS(X)                                                                  \
    X(el_init) X(el_end) X(el_set) X(el_source) X(el_gets) X(el_line) X(el_insertstr) \
    X(history_init) X(history_end) X(history)
// clang-format on
#define AS_POINTER(name) __typeof__(name) *name;
#define AS_LOOKUP(name) &&(self->name = dlsym(library, #name))

struct Libedit {
    FUNCTIONS(AS_POINTER)
    Editor *editor;
    EditLine *line;
    History *past;
    char history_path[PATH_MAX]; /* Empty to keep no history between sessions. */
};

/* There is one terminal, and so one of these. */
static Libedit the_libedit;

static bool load(Libedit *self) {
    static const char *const names[] = {"libedit.so.2", "libedit.so.0", "libedit.dylib"};
    void *library = NULL;
    for (size_t index = 0; !library && index < COUNT_OF(names); index++)
        library = dlopen(names[index], RTLD_LAZY);
    return library FUNCTIONS(AS_LOOKUP);
}

static char *current_prompt(EditLine *line) { return the_libedit.editor->prompt; }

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

static unsigned char press_tab(EditLine *line, int key) {
    const Libedit *self = &the_libedit;
    const LineInfo *info = self->el_line(line);
    Completion completion;
    if (!complete(self->editor->vm, info->buffer, info->cursor, &completion))
        completion.addition = "    ";
    else if (list_length(completion.names) == 0) return CC_ERROR;
    if (*completion.addition)
        return self->el_insertstr(line, completion.addition) == 0 ? CC_REFRESH : CC_ERROR;
    if (list_length(completion.names) == 1) return CC_NORM;
    show_choices(completion.names);
    return CC_REDISPLAY;
}

static unsigned char press_interrupt(EditLine *line, int key) {
    the_libedit.editor->vm->budget.cancelled = true;
    return CC_EOF;
}

static void open_history(Libedit *self) {
    const char *chosen = getenv("STEEP_HISTORY"), *home = getenv("HOME");
    char *path = self->history_path;
    if (chosen) snprintf(path, PATH_MAX, "%s", chosen);
    else if (home)
        snprintf(path, PATH_MAX, "%s/.steep_%s_history", home, self->editor->vm->language->name);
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

Libedit *libedit_open(Editor *editor) {
    Libedit *self = &the_libedit;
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

const char *libedit_read(Libedit *libedit) {
    int length;
    /* Left to itself it shows the prompt first, and the terminal echoes what is typed at once. */
    libedit->el_set(libedit->line, EL_PREP_TERM, 1);
    make_interrupt_a_key();
    const char *text = libedit->el_gets(libedit->line, &length);
    if (!text || length <= 0) return NULL;
    if (text[strspn(text, " \t\n")]) {
        HistEvent event;
        libedit->history(libedit->past, &event, H_ENTER, text);
        if (*libedit->history_path)
            libedit->history(libedit->past, &event, H_SAVE, libedit->history_path);
    }
    return text;
}

#else

Libedit *libedit_open(Editor *editor) { return NULL; }
const char *libedit_read(Libedit *libedit) { return NULL; }

#endif
