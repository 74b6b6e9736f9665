/* check.h: the harness of the C tests. A test is a function that gets a fresh state. */
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <steep.h>

#define CHECK(condition) check(condition, #condition, "", __FILE__, __LINE__)
#define CHECK_TEXT(actual, expected) check_text(actual, expected, __FILE__, __LINE__)
/* The frame from the bottom up, as a script would print the list of its values. */
#define CHECK_STACK(expected) (CHECK_TEXT(push_stack_text(T), expected), tea_pop(T, 1))
/* The text of an expression's value, or else its error. */
#define CHECK_EVAL(source, expected) (CHECK_TEXT(push_outcome(T, source), expected), tea_pop(T, 1))
#define CHECK_RUNS(source) check_ran(T, run(T, "main", source), __FILE__, __LINE__)

#define RUN_TESTS(...) RUN_TESTS_IN(STEEP_TEA, __VA_ARGS__)
#define RUN_TESTS_IN(language, ...) \
    int main(void) { return run_tests(language, (const tea_CFunction[]){__VA_ARGS__, NULL}); }

static _Atomic int failures;
static bool are_checks_waived;

static inline void check(bool holds, const char *what, const char *detail, const char *file,
                         int line) {
    if (holds || are_checks_waived) return;
    fprintf(stderr, "%s:%d: expected %s%s%s\n", file, line, what, *detail ? ", got " : "", detail);
    failures++;
}

static inline void check_text(const char *actual, const char *expected, const char *file,
                              int line) {
    check(actual && strcmp(actual, expected) == 0, expected, actual ? actual : "NULL", file, line);
}

/* Leaves the result or the error. */
static inline int run(tea_State *T, const char *name, const char *source) {
    int status = tea_load_buffer(T, source, strlen(source), name);
    return status ? status : tea_pcall(T, 0);
}

static inline void check_ran(tea_State *T, int status, const char *file, int line) {
    if (status != TEA_OK) check(false, "no error", steep_push_report(T), file, line);
    tea_pop(T, status == TEA_OK ? 1 : 2);
}

static inline const char *replace_with_text(tea_State *T) {
    const char *text = tea_to_string(T, -1);
    tea_remove(T, -2);
    return text;
}

static inline const char *push_outcome(tea_State *T, const char *source) {
    if (tea_eval(T, source) == TEA_OK) tea_pcall(T, 0);
    return replace_with_text(T);
}

static inline const char *push_stack_text(tea_State *T) {
    int count = tea_get_top(T);
    tea_new_list(T, 0);
    for (int index = 0; index < count; index++) {
        tea_push_value(T, index);
        tea_add_item(T, -2);
    }
    return replace_with_text(T);
}

static inline void push_evaluated(tea_State *T, const char *source) {
    if (tea_eval(T, source) != TEA_OK) tea_throw(T);
    tea_call(T, 0);
}

static inline void define(tea_State *T, const char *name, tea_CFunction fn, int nargs, int nopts) {
    tea_push_cfunction(T, fn, nargs, nopts);
    tea_set_global(T, name);
}

static inline void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

#include "refusals.h"

static inline bool is_refusing(void) { return getenv("STEEP_REFUSE"); }

/* Work is scaled down if every chance is a collection, or every allocation a run. */
static inline int sized(int usual) {
    return getenv("STEEP_STRESS") || is_refusing() ? usual / 1000 + 3 : usual;
}

static inline int run_tests(steep_Language language, const tea_CFunction *tests) {
    for (; *tests; tests++) {
        if (is_refusing()) {
            printf("%ld allocations\n", refuse_each_allocation(*tests, language));
            continue;
        }
        tea_State *T = steep_new_state(&(steep_Options){language});
        (*tests)(T);
        tea_close(T);
    }
    return failures > 0;
}
