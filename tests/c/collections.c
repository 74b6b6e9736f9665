/* Lists, maps and attributes. */
#include <math.h>
#include <stdint.h>

#include "check.h"

static void a_refused_position_changes_nothing(tea_State *T) {
    tea_new_list(T, SIZE_MAX);
    tea_push_string(T, "a");
    CHECK(!tea_get_item(T, 0, 0) && !tea_set_item(T, 0, 0) && !tea_delete_item(T, 0, 0));
    CHECK(!tea_insert_item(T, 0, 1) && !tea_insert_item(T, 0, -1));
    CHECK_STACK("[[], \"a\"]");
    CHECK(tea_insert_item(T, 0, 0));
    tea_push_integer(T, 2);
    tea_add_item(T, -2);
    tea_push_integer(T, 3);
    CHECK(!tea_get_item(T, 0, -1) && !tea_set_item(T, 0, -1) && !tea_delete_item(T, 0, -1));
    CHECK(tea_set_item(T, 0, 0) && tea_get_item(T, 0, 1) && tea_delete_item(T, 0, 1));
    CHECK_STACK("[[3], 2]");
    CHECK(tea_len(T, 0) == 1 && tea_len(T, 1) == -1 && tea_len(T, 2) == -1);
}

static void old_collections_keep_new_values_alive(tea_State *T) {
    int count = sized(100000);
    tea_new_list(T, 0);
    tea_new_map(T);
    tea_gc(T);
    for (int index = 0; index < count; index++) {
        tea_push_nil(T);
        tea_add_item(T, 0);
        tea_push_fstring(T, "item %d", index);
        tea_set_item(T, 0, index);
        tea_push_fstring(T, "entry %d", index);
        tea_set_fieldi(T, 1, index);
    }
    for (int index = 0; index < count; index++) {
        CHECK(tea_get_item(T, 0, index) && tea_get_fieldi(T, 1, index));
        CHECK(atoi(tea_get_string(T, 2) + 5) == index && atoi(tea_get_string(T, 3) + 6) == index);
        tea_pop(T, 2);
    }
}

static void maps_take_any_key_but_nil_and_nan(tea_State *T) {
    tea_new_map(T);
    tea_push_pointer(T, T);
    tea_push_nil(T);
    tea_set_field(T, 0);
    tea_push_pointer(T, T);
    CHECK(tea_get_field(T, 0) && !tea_get_field(T, 0));
    tea_push_number(T, NAN);
    CHECK(!tea_get_field(T, 0) && !tea_delete_field(T, 0));
    CHECK_STACK("[{[pointer]: nil}, nil]");
    tea_set_key(T, 0, "a b");
    tea_push_pointer(T, T);
    CHECK(tea_delete_field(T, 0) && !tea_get_key(T, 0, "a") && !tea_get_fieldi(T, 0, 1));
    CHECK_STACK("[{\"a b\": nil}]");
    CHECK(tea_delete_key(T, 0, "a b") && !tea_delete_key(T, 0, "a b") && tea_len(T, 0) == 0);
}

static void a_walk_is_in_order_and_may_reassign(tea_State *T) {
    push_evaluated(T, "{z: 1, [2]: 2, a: 3}");
    int visited = 0;
    for (tea_push_nil(T); tea_next(T, 0); tea_pop(T, 1)) {
        CHECK(tea_get_integer(T, -1) == ++visited);
        tea_push_value(T, -2);
        tea_push_integer(T, 10 * visited);
        tea_set_field(T, 0);
    }
    CHECK_STACK("[{z: 10, [2]: 20, a: 30}]");
}

static void attributes_and_subscripts_run_scripts(tea_State *T) {
    CHECK_RUNS("class Cup {\n"
               "  new() { self.ml = 0 }\n"
               "  litres { return self.ml / 1000 }\n"
               "  litres=(l) { self.ml = l * 1000 }\n"
               "  function plus(n) { return self.ml + n }\n"
               "  operator [] (i) { return self.ml * i }\n"
               "  operator []= (i, v) { self.ml = i + v }\n"
               "}\n"
               "export { Cup }");
    tea_get_var(T, "main", "Cup");
    tea_call(T, 0);
    tea_push_number(T, 0.25);
    tea_set_attr(T, 0, "litres");
    tea_get_attr(T, 0, "plus");
    tea_push_number(T, 1);
    tea_call(T, 1);
    tea_push_number(T, 2);
    tea_get_index(T, 0);
    tea_push_number(T, 100);
    tea_push_number(T, 400);
    tea_set_index(T, -5);
    tea_get_attr(T, 0, "litres");
    CHECK_STACK("[<Cup instance>, 251, 500, 0.5]");
    CHECK(tea_has_attr(T, 0, "ml") && !tea_has_attr(T, 0, "plus") && !tea_has_attr(T, 0, "litres"));
    tea_delete_attr(T, 0, "ml");
    CHECK(!tea_has_attr(T, 0, "ml"));
}

static void numbers_cross_as_arrays(tea_State *T) {
    size_t count;
    steep_push_numbers(T, (const double[]){3, 1, 2}, 3);
    tea_get_attr(T, 0, "sort");
    tea_call(T, 0);
    const double *numbers = steep_borrow_numbers(T, 0, &count);
    CHECK(count == 3 && numbers[0] == 1 && numbers[2] == 3);
    tea_add_item(T, 0);
    CHECK(!steep_borrow_numbers(T, 0, &count) && count == 0);
    tea_delete_item(T, 0, 3);
    CHECK(steep_borrow_numbers(T, 0, NULL) && !steep_borrow_numbers(T, 5, NULL));
    steep_push_numbers(T, NULL, 0);
    CHECK(steep_borrow_numbers(T, -1, &count) && count == 0);
}

RUN_TESTS(a_refused_position_changes_nothing, old_collections_keep_new_values_alive,
          maps_take_any_key_but_nil_and_nan, a_walk_is_in_order_and_may_reassign,
          attributes_and_subscripts_run_scripts, numbers_cross_as_arrays)
