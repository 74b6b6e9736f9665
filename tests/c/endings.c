/* Errors that nothing protects against, and scripts that exit. */
#include <setjmp.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

static jmp_buf rescue;
static void escape(tea_State *T) { longjmp(rescue, 1); }
static void throw_argument(tea_State *T) { tea_throw(T); }

static void a_panic_may_jump_back_into_the_host(tea_State *T) {
    tea_atpanic(T, escape);
    if (!setjmp(rescue)) tea_push_value(T, tea_upvalue_index(0));
    CHECK_STACK("[\"Upvalue index outside a C function\"]");
    define(T, "throw", throw_argument, 1, 0);
    for (volatile int round = 0; round < sized(2000); round++) {
        tea_set_top(T, 0);
        if (!setjmp(rescue)) push_evaluated(T, "[[7]].map((x) => throw(x))");
        CHECK_STACK("[<function>, [7]]");
    }
    CHECK(tea_atpanic(T, NULL) == escape && !tea_atpanic(T, NULL));
}

/* Runs `source` in another process, and pushes what that wrote to standard error. */
static int exit_status_of(tea_State *T, const char *source, bool is_protected) {
    FILE *errors = tmpfile();
    if (fork() == 0) {
        dup2(fileno(errors), STDERR_FILENO);
        tea_load_buffer(T, source, strlen(source), NULL);
        if (is_protected) tea_pcall(T, 0);
        else tea_call(T, 0);
        _exit(0);
    }
    int status;
    char text[200];
    wait(&status);
    rewind(errors);
    tea_push_lstring(T, text, fread(text, 1, sizeof text, errors));
    fclose(errors);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void a_panic_or_an_exit_ends_the_process(tea_State *T) {
    CHECK(exit_status_of(T, "error('spilled')", false) == 1);
    CHECK_TEXT(tea_get_string(T, -1),
               "PANIC: unprotected error in a call to the Tea API: spilled\n");
    CHECK(exit_status_of(T, "import sys; sys.exit(3)", false) == 3 && tea_len(T, -1) == 0);
    CHECK(exit_status_of(T, "import sys; sys.exit(4)", true) == 4 && tea_len(T, -1) == 0);
    tea_atpanic(T, NULL);
    CHECK(exit_status_of(T, "error('spilled')", false) == 1 && tea_len(T, -1) == 0);
}

static void an_exit_does_not_hide_a_lost_write(tea_State *T) {
    if (access("/dev/full", W_OK) != 0) return;
    CHECK_RUNS("import io, sys\nexport function spill() { io.open('/dev/full', 'w').write('x') }");
    tea_get_var(T, "main", "spill");
    tea_set_global(T, "spill");
    CHECK(exit_status_of(T, "import sys; spill(); gc(); sys.exit(0)", true) == 1);
    CHECK_TEXT(tea_get_string(T, -1), "Could not write a file that was never closed\n");
    const char *kept =
        "import io, sys; var f = io.open('/dev/full', 'w'); f.write('x'); sys.exit(0)";
    CHECK(exit_status_of(T, kept, true) == 1);
    CHECK_TEXT(tea_get_string(T, -1), "Cannot write output: No space left on device\n");
    CHECK(exit_status_of(T, "import sys; sys.exit(0)", true) == 0);
}

RUN_TESTS(a_panic_may_jump_back_into_the_host, a_panic_or_an_exit_ends_the_process,
          an_exit_does_not_hide_a_lost_write)
