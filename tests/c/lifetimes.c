/* When userdata dies, and what runs then. */
#include <stdalign.h>
#include <stdint.h>

#include "check.h"

static int finalized, farewells;

static void count(void *block) { finalized++; }

static void push_counted(tea_State *T) {
    tea_new_userdata(T, 8);
    tea_set_finalizer(T, count);
}

static void blocks_are_aligned_and_never_move(tea_State *T) {
    void *blocks[100];
    for (int index = 0; index < 100; index++) {
        size_t size = (size_t)index * index;
        blocks[index] = memset(tea_new_userdatav(T, size, index % 3), index, size);
        CHECK((uintptr_t)blocks[index] % alignof(max_align_t) == 0 && tea_len(T, -1) == (int)size);
    }
    tea_gc(T);
    for (int index = 1; index < 100; index++) {
        CHECK(tea_to_userdata(T, index) == blocks[index]);
        CHECK(((char *)blocks[index])[index * index - 1] == index);
    }
}

static void nothing(tea_State *T) {}

static void each_kind_of_holder_keeps_a_value(tea_State *T) {
    finalized = 0;
    tea_new_userdatav(T, 0, 65535);
    tea_new_module(T, "m");
    tea_gc(T);
    for (int holder = 0; holder < 6; holder++) push_counted(T);
    tea_set_udvalue(T, 0, 65534);
    tea_set_attr(T, 0, "field");
    tea_set_key(T, TEA_REGISTRY_INDEX, "key");
    tea_set_global(T, "global");
    tea_set_var(T, "m", "export");
    tea_push_cclosure(T, nothing, 1, 0, 0);
    tea_remove(T, 1);
    tea_gc(T);
    CHECK(finalized == 0);
    tea_set_top(T, 0);
    tea_gc(T);
    CHECK(finalized == 3);
}

static void a_finished_call_holds_nothing(tea_State *T) {
    finalized = 0;
    push_evaluated(T, "(x) => [x, x].len");
    push_counted(T);
    tea_call(T, 1);
    push_counted(T);
    tea_set_finalizer(T, NULL);
    tea_set_top(T, 0);
    tea_gc(T);
    CHECK(finalized == 1);
}

static void a_host_that_runs_no_script_is_still_collected(tea_State *T) {
    if (is_refusing()) return; /* Scaled down, it makes too little garbage. */
    finalized = 0;
    for (int index = 0; index < sized(500000); index++) {
        push_counted(T);
        tea_pop(T, 1);
    }
    CHECK(finalized > sized(500000) / 2);
}

static void revive_and_fail(tea_State *T) {
    farewells++;
    tea_gc(T);
    tea_set_key(T, TEA_REGISTRY_INDEX, "revived");
    tea_error(T, "ignored");
}

static void push_with_farewell(tea_State *T) {
    static const tea_Methods rows[] = {{"gc", "method", revive_and_fail, 1, 0}, {0}};
    tea_create_class(T, "Ghostly", rows);
    tea_new_udata(T, 1, "Ghostly");
    tea_set_finalizer(T, count);
    finalized = farewells = 0;
}

static void gc_runs_once_even_if_it_revives_its_receiver(tea_State *T) {
    push_with_farewell(T);
    tea_set_top(T, 0);
    tea_gc(T);
    tea_gc(T);
    CHECK(farewells == 1 && finalized == 0 && tea_get_top(T) == 0);
    CHECK(tea_delete_key(T, TEA_REGISTRY_INDEX, "revived"));
    tea_gc(T);
    CHECK(farewells == 1 && finalized == 1);
}

static void closing_runs_both(tea_State *unused) {
    tea_State *T = tea_open();
    push_with_farewell(T);
    tea_close(T);
    CHECK(farewells == 1 && finalized == 1);
}

static void gc_may_be_a_script_and_run_amid_one(tea_State *T) {
    finalized = 0;
    tea_new_class(T, "Note");
    tea_set_global(T, "Note");
    CHECK_RUNS("export var log = []\nfunction Note:gc() { log.add([1, 2].map((x) => x * 2)) }");
    tea_new_list(T, 0);
    for (int index = 0; index < 3; index++) {
        tea_new_udata(T, 0, "Note");
        tea_add_item(T, 0);
    }
    tea_set_global(T, "notes");
    CHECK_RUNS("notes.clear()\nvar sum = 0\nfor i in 0..10 { sum += i; gc() }\n"
               "assert(sum == 45 and log == [[2, 4], [2, 4], [2, 4]])");
}

static void make_successor(tea_State *T) {
    farewells++;
    tea_new_udata(T, 0, "Phoenix");
    tea_pop(T, 1);
    tea_gc(T);
}

static void a_collection_ends_though_gc_makes_more_garbage(tea_State *T) {
    static const tea_Methods rows[] = {{"gc", "method", make_successor, 1, 0}, {0}};
    tea_create_class(T, "Phoenix", rows);
    tea_new_udata(T, 0, "Phoenix");
    tea_pop(T, 1);
    farewells = 0;
    tea_gc(T);
    tea_gc(T);
    CHECK(farewells == 2);
}

static void the_registry_names_a_class_first(tea_State *T) {
    tea_new_class(T, "A");
    tea_set_key(T, TEA_REGISTRY_INDEX, "B");
    tea_new_class(T, "B");
    void *block = tea_new_udata(T, 0, "B");
    CHECK(tea_test_udata(T, -1, "A") == block && !tea_test_udata(T, -1, "C"));
    tea_delete_key(T, TEA_REGISTRY_INDEX, "B");
    CHECK(!tea_test_udata(T, -1, "B") && !tea_test_udata(T, 9, "A"));
}

RUN_TESTS(blocks_are_aligned_and_never_move, each_kind_of_holder_keeps_a_value,
          a_finished_call_holds_nothing, a_host_that_runs_no_script_is_still_collected,
          gc_runs_once_even_if_it_revives_its_receiver, closing_runs_both,
          gc_may_be_a_script_and_run_amid_one, a_collection_ends_though_gc_makes_more_garbage,
          the_registry_names_a_class_first)
