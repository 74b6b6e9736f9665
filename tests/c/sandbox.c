/* What steep.h adds: limits and the sandbox. */
#include "check.h"

static void swallow_errors(tea_State *T) { tea_pcall(T, 0); }

static void check_stops(tea_State *T, steep_Limits limits, const char *body, steep_Stop stop) {
    define(T, "swallow", swallow_errors, 1, 0);
    const char *source = tea_push_fstring(T, "pcall(swallow, function() { %s })", body);
    CHECK(tea_load_buffer(T, source, strlen(source), NULL) == TEA_OK);
    steep_set_limits(T, &limits);
    CHECK(tea_pcall(T, 0) == (stop == STEEP_STOP_MEMORY ? TEA_ERROR_MEMORY : TEA_ERROR_RUNTIME));
    CHECK(steep_get_stop(T) == stop && tea_is_string(T, -1));
    steep_set_limits(T, NULL);
    CHECK_EVAL("1 + 1", "2");
    CHECK(steep_get_stop(T) == STEEP_NOT_STOPPED);
}

static void nothing_catches_a_limit(tea_State *T) {
    check_stops(T, (steep_Limits){.time_ms = 20}, "while {}", STEEP_STOP_TIME);
    check_stops(T, (steep_Limits){.time_ms = 20}, "import time; time.sleep(1000)", STEEP_STOP_TIME);
    check_stops(T, (steep_Limits){.steps = 1000}, "while {}", STEEP_STOP_STEPS);
    check_stops(T, (steep_Limits){.output_bytes = 3}, "while { print() }", STEEP_STOP_OUTPUT);
    check_stops(T, (steep_Limits){.memory_bytes = 4 << 20}, "var s = 'ab'; while { s += s }",
                STEEP_STOP_MEMORY);
    define(T, "cancel", steep_cancel, 0, 0);
    check_stops(T, (steep_Limits){0}, "cancel(); while {}", STEEP_STOP_CANCELLED);
}

static void limits_start_again_at_each_call(tea_State *T) {
    steep_set_limits(T, &(steep_Limits){.steps = 1000, .depth = 50});
    for (int round = 0; round < 5; round++) CHECK_RUNS("for i in 0..600 {}");
    CHECK_RUNS(
        "function f(n) { return n ? f(n - 1) + 1 : 0 }\nassert(f(40) and not pcall(f, 60)[0])");
}

static void renew_limits(tea_State *T) { steep_set_limits(T, &(steep_Limits){.steps = 100000}); }

static void changing_the_limits_puts_off_no_check(tea_State *T) {
    define(T, "renew", renew_limits, 0, 0);
    define(T, "cancel", steep_cancel, 0, 0);
    check_stops(T, (steep_Limits){0}, "while { renew(); cancel() }", STEEP_STOP_CANCELLED);
}

static void one_run_can_empty_a_full_heap_and_use_it(tea_State *T) {
    steep_set_limits(T, &(steep_Limits){.memory_bytes = 8 << 20});
    CHECK(run(T, "main", "var all = 'x'.repeat(5e6); 'y'.repeat(5e6)") == TEA_ERROR_MEMORY);
    CHECK_RUNS("[all].len; all = nil; 'y'.repeat(5e6); 1");
}

static void the_host_is_not_limited_between_calls(tea_State *T) {
    static const double zeros[100000];
    steep_set_limits(T, &(steep_Limits){.steps = 1000});
    CHECK(run(T, NULL, "while {}") == TEA_ERROR_RUNTIME);
    steep_cancel(T);
    steep_push_numbers(T, zeros, 100000);
    steep_push_numbers(T, zeros, 100000);
    CHECK(tea_equal(T, -1, -2));
    CHECK_EVAL("1", "1");
}

static void a_sandbox_has_no_way_out(tea_State *outside) {
    write_file("secret.tea", "export var x = 1");
    CHECK(run(outside, NULL, "import os, io\nassert(os.env.count and io.open('secret.tea'))") ==
          TEA_OK);

    tea_State *T = steep_new_state(&(steep_Options){.sandboxed = true});
    CHECK_RUNS(
        "import io, os, sys\n"
        "assert(os.env == {} and input() == nil and io.stdin.read() == '')\n"
        "assert(not os.remove('secret.tea') and not os.rename('secret.tea', 'other'))\n"
        "for attempt in [() => io.open('secret.tea'), () => io.open('new', 'w'),\n"
        "    () => loadfile('secret.tea'), () => { import 'secret' }, () => os.mkdir('new'),\n"
        "    () => io.stdout.seek('set'), () => io.stdout.setvbuf('no')] {\n"
        "  assert(not pcall(attempt)[0])\n"
        "}");
    CHECK(run(T, "main", "sys.exit(3)") == TEA_ERROR_RUNTIME &&
          steep_get_stop(T) == STEEP_STOP_EXIT);
    CHECK(tea_get_number(T, -1) == 3 && tea_do_file(T, "secret.tea") == 0);
    tea_close(T);

    T = steep_new_state(&(steep_Options){STEEP_GHOST, true});
    CHECK_RUNS("import \"ghost:file\"\nseen = file.exists(\"secret.tea\")");
    CHECK(tea_get_var(T, "main", "seen") && !tea_get_bool(T, -1));
    CHECK(run(T, "main", "file.list(\".\")") && run(T, "main", "file.copy(\"secret.tea\", \"b\")"));
    tea_close(T);
}

RUN_TESTS(nothing_catches_a_limit, changing_the_limits_puts_off_no_check,
          one_run_can_empty_a_full_heap_and_use_it, limits_start_again_at_each_call,
          the_host_is_not_limited_between_calls, a_sandbox_has_no_way_out)
