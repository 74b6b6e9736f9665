/* States on several threads at once. Build with STEEP_SANITIZE=thread to look for races. */
#include <pthread.h>
#include <sched.h>
#include <time.h>

#include "check.h"

enum { THREAD_COUNT = 4 };

static void *work_in_tea(void *unused) {
    tea_State *T = tea_open();
    CHECK_RUNS("import random, time\n"
               "var xs = random.shuffle([...0..200]).map((x) => ({[x]: 'n${x}'}))\n"
               "assert(xs.map((m) => m.keys[0]).sort() == [...0..200])\n"
               "assert(time.format('%Y', 86400 * 200) == '1970')");
    tea_close(T);
    return NULL;
}

static void *work_in_ghost(void *unused) {
    tea_State *T = steep_new_state(&(steep_Options){STEEP_GHOST});
    CHECK_RUNS("import \"ghost:date\"\n"
               "offset = date.zoneOffset(date.ofInZone(2024, 7, 1, \"Europe/Paris\"))");
    CHECK(tea_get_var(T, "main", "offset") && tea_get_number(T, -1) == 7200);
    tea_close(T);
    return NULL;
}

static void *work_in_both(void *unused) {
    for (int round = 0; round < sized(20); round++) work_in_ghost(work_in_tea(NULL));
    return NULL;
}

static void states_share_nothing(tea_State *unused) {
    /* The C library reads the local zone once, under a lock that ThreadSanitizer cannot see. */
    tzset();
    pthread_t threads[THREAD_COUNT];
    for (int index = 0; index < THREAD_COUNT; index++)
        CHECK(pthread_create(&threads[index], NULL, work_in_both, NULL) == 0);
    for (int index = 0; index < THREAD_COUNT; index++) pthread_join(threads[index], NULL);
}

static _Atomic bool has_started;

static void say_started(tea_State *T) { has_started = true; }

static void *cancel_once_started(void *T) {
    while (!has_started) sched_yield();
    steep_cancel(T);
    return NULL;
}

static void another_thread_can_cancel(tea_State *T) {
    const char *sources[] = {"started()\nwhile {}", "import time\nstarted()\ntime.sleep(1e6)"};
    define(T, "started", say_started, 0, 0);
    for (int index = 0; index < 2; index++) {
        pthread_t thread;
        has_started = false;
        CHECK(pthread_create(&thread, NULL, cancel_once_started, T) == 0);
        CHECK(run(T, NULL, sources[index]) && steep_get_stop(T) == STEEP_STOP_CANCELLED);
        pthread_join(thread, NULL);
    }
}

RUN_TESTS(states_share_nothing, another_thread_can_cancel)
