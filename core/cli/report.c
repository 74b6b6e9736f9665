/* report.c: an error's report, with its excerpt, hint and colours. */
#include "cli/report.h"

#include <stdio.h>
#include <stdlib.h>

#include "library/diagnostics/excerpt.h"
#include "tea/language.h"

#define RED "\x1b[1;31m"
#define CYAN "\x1b[36m"
#define PLAIN "\x1b[0m"

/* Ghost's own report already has both parts. */
static void add_excerpt_and_hint(Vm *vm, Buffer *text) {
    const Error *error = &vm->error;
    int margin = 1;
    if (error->frame_count > 0)
        margin = excerpt_add(vm, text, error->frames[0].source, error->frames[0].span);
    if (error->hint) buffer_format(vm, text, "%*s = help: %p\n", margin, "", error->hint);
}

/* The colour of a line after the first, and the byte at which it starts. */
static const char *colour_of(const char *line, size_t *start) {
    *start = strspn(line, " ");
    if (strncmp(line + *start, "= help:", strlen("= help:")) == 0) return CYAN;
    if (line[*start] != '|') return NULL;
    *start += 1 + strspn(line + *start + 1, " \t");
    return line[*start] == '^' ? RED : NULL;
}

static String *paint(Vm *vm, String *report) {
    Buffer text = {0};
    const char *first = string_terminated(vm, report), *end = first + string_length(report);
    for (const char *line = first, *line_end; (line_end = memchr(line, '\n', end - line));
         line = line_end + 1) {
        size_t start = 0;
        const char *colour = line == first ? RED : colour_of(line, &start);
        buffer_add(vm, &text, line, start);
        if (colour) buffer_add_c(vm, &text, colour);
        buffer_add(vm, &text, line + start, (size_t)(line_end - line) - start);
        buffer_add_c(vm, &text, colour ? PLAIN "\n" : "\n");
    }
    return buffer_finish(vm, &text);
}

static bool wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void report_error(Vm *vm, void *unused) {
    Buffer text = {0};
    vm->language->report(vm, &text);
    bool is_terminal = vm->host->is_terminal(vm, STREAM_ERROR);
    if (is_terminal && vm->language == &tea_language) add_excerpt_and_hint(vm, &text);
    String *report = buffer_finish(vm, &text);
    if (is_terminal && wants_colour()) report = paint(vm, report);
    fwrite(report->bytes, 1, string_length(report), stderr);
}
