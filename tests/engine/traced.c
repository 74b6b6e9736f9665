/* Runs a script with list tracing on, which only the package offers, so that tracing can also be
 * tested natively. Each event goes to standard error as a line of JSON, after the script's own. */
#include <stdio.h>

#include "api/api.h"
#include "inspect/trace.h"
#include "library/json.h"
#include "steep.h"

enum { MOST_EVENTS = 300, MOST_ITEMS = 6 };

static void print_event(Vm *vm, Value event, Source *source, Span span) {
    const String *text = json_encode(vm, event, (JsonStyle){.is_classic = true});
    fprintf(stderr, "event %.*s\n", (int)string_length(text), text->bytes);
}

int main(int count, char **words) {
    const bool is_ghost = strcmp(strrchr(words[1], '.'), ".gs") == 0;
    tea_State *T = steep_new_state(&(steep_Options){is_ghost ? STEEP_GHOST : STEEP_TEA});
    trace_start(&T->vm, print_event, MOST_EVENTS, MOST_ITEMS);
    const bool failed = tea_do_file(T, words[1]);
    trace_stop(&T->vm);
    if (failed) fputs(steep_push_report(T), stderr);
    tea_close(T);
    return failed;
}
