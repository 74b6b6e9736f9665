/* The stack, and plain values going on and coming off it. */
#include <math.h>
#include <stdint.h>

#include "check.h"

static void nothing(tea_State *T) {}

static void values_move_about(tea_State *T) {
    for (int number = 1; number <= 4; number++) tea_push_integer(T, number);
    tea_insert(T, -3);
    CHECK_STACK("[1, 4, 2, 3]");
    tea_remove(T, 0);
    tea_swap(T, 0, -1);
    CHECK_STACK("[3, 2, 4]");
    tea_replace(T, 0);
    tea_push_value(T, 7);
    tea_copy(T, 0, 1);
    CHECK_STACK("[4, 4, nil]");
    tea_copy(T, 9, 0);
    tea_set_top(T, 4);
    tea_set_top(T, -1);
    CHECK_STACK("[nil, 4, nil, nil]");
    tea_set_top(T, -3);
    tea_opt_nil(T, 1);
    tea_opt_nil(T, 5);
    CHECK_STACK("[nil, 4, nil]");
    CHECK(tea_absindex(T, -1) == 2 && tea_absindex(T, 0) == 0 && tea_absindex(T, 8) == 8);
    CHECK(tea_absindex(T, TEA_REGISTRY_INDEX) == TEA_REGISTRY_INDEX);
    CHECK(tea_test_stack(T, TEA_MAX_CSTACK - 3) && !tea_test_stack(T, TEA_MAX_CSTACK - 2));
}

static void a_frame_holds_a_million_values(tea_State *T) {
    const char *first = tea_push_string(T, "stays put");
    for (int number = 1; number < 1000000; number++) tea_push_integer(T, number);
    CHECK(tea_get_integer(T, -1) == 999999 && tea_get_integer(T, -500000) == 500000);
    CHECK(tea_is_map(T, TEA_REGISTRY_INDEX));
    tea_gc(T);
    CHECK(tea_get_string(T, 0) == first);
}

static void every_type_has_a_number_and_a_name(tea_State *T) {
    tea_push_nil(T);
    tea_push_true(T);
    tea_push_number(T, 1);
    tea_push_pointer(T, T);
    tea_push_literal(T, "a");
    tea_push_range(T, 1, 2, 1);
    tea_push_cfunction(T, nothing, 0, 0);
    tea_new_submodule(T, "m");
    tea_new_class(T, "C");
    CHECK_RUNS("class A { new() {} }\nexport var a = A.new()");
    tea_get_var(T, "main", "a");
    tea_new_list(T, 0);
    tea_new_map(T);
    tea_new_userdata(T, 0);
    const char *names[] = {"nil",   "bool",     "number",   "pointer", "string",
                           "range", "function", "module",   "class",   "instance",
                           "list",  "map",      "userdata", "no value"};
    for (int index = 0; index < 14; index++) {
        int type = (index + 1) % 14;
        CHECK(tea_get_type(T, index) == type && tea_get_mask(T, index) == 1 << type);
        CHECK(tea_is_object(T, index) == (type >= TEA_TYPE_STRING));
        CHECK((tea_to_pointer(T, index) != NULL) == (type >= TEA_TYPE_POINTER));
        CHECK(tea_is_cfunction(T, index) == (type == TEA_TYPE_FUNCTION));
        CHECK_TEXT(tea_typeof(T, index), names[index]);
        tea_check_type(T, index, type);
    }
    tea_get_attr(T, 10, "add");
    CHECK(tea_is_function(T, -1));
    CHECK_TEXT(tea_typeof(T, -1), "method");
}

static void no_bit_pattern_poses_as_another_value(tea_State *T) {
    for (uint64_t tag = 0xFFF8; tag <= 0xFFFF; tag++) {
        double number, step;
        memcpy(&number, &(uint64_t){tag << 48 | 0x1000}, sizeof number);
        tea_push_number(T, number);
        CHECK(isnan(tea_get_number(T, -1)));
        tea_push_range(T, 0, 1, number);
        tea_get_range(T, -1, NULL, NULL, &step);
        tea_get_attr(T, -1, "step");
        CHECK(isnan(step) && tea_is_number(T, -1));
        steep_push_numbers(T, &number, 1);
        CHECK(tea_get_item(T, -1, 0) && isnan(tea_get_number(T, -1)));
    }
    tea_push_pointer(T, (void *)-1);
    tea_push_pointer(T, (void *)-1);
    CHECK(tea_get_pointer(T, -1) == (void *)-1 && tea_rawequal(T, -1, -2));
}

static void integers_are_cut_and_clamped(tea_State *T) {
    const double numbers[] = {2.9, -2.9, NAN, 1e300, -INFINITY, 0x1p63};
    const tea_Integer integers[] = {2, -2, 0, PTRDIFF_MAX, PTRDIFF_MIN, PTRDIFF_MAX};
    for (int index = 0; index < 6; index++) {
        tea_push_number(T, numbers[index]);
        CHECK(tea_get_integer(T, -1) == integers[index]);
        CHECK(tea_to_integer(T, -1) == integers[index]);
    }
}

static void conversions_follow_tea(tea_State *T) {
    bool ok;
    size_t length;
    tea_push_string(T, " 0x1f ");
    tea_push_true(T);
    tea_push_nil(T);
    tea_push_string(T, "");
    CHECK(tea_to_number(T, 0) == 31 && tea_to_integerx(T, 1, &ok) == 1 && ok);
    CHECK(tea_to_numberx(T, 2, &ok) == 0 && ok);
    CHECK(tea_to_numberx(T, 3, &ok) == 0 && !ok);
    CHECK(tea_to_numberx(T, 4, &ok) == 0 && !ok);
    CHECK(tea_to_bool(T, 0) && !tea_to_bool(T, 2) && !tea_to_bool(T, 3) && !tea_to_bool(T, 4));
    CHECK(!tea_to_lstring(T, 4, &length) && length == 0 && tea_get_top(T) == 4);
    CHECK(!tea_to_userdata(T, 0) && !tea_to_cfunction(T, 0));
    CHECK_RUNS(
        "class A { new() {} function tostring() { return 'an A' } }\nexport var a = [A.new()]");
    tea_get_var(T, "main", "a");
    CHECK_TEXT(tea_to_lstring(T, -1, &length), "[an A]");
    CHECK(length == 6);
}

static void options_stand_in_for_none_and_nil(tea_State *T) {
    const char *const kinds[] = {"green", "black", NULL};
    size_t length;
    tea_push_nil(T);
    for (int index = 0; index < 2; index++) {
        CHECK(tea_opt_bool(T, index, true) && tea_opt_number(T, index, 0.5) == 0.5);
        CHECK(tea_opt_integer(T, index, 7) == 7 && tea_opt_pointer(T, index, T) == T);
        CHECK(tea_opt_userdata(T, index, T) == T &&
              tea_opt_cfunction(T, index, nothing) == nothing);
        CHECK(!tea_opt_lstring(T, index, NULL, &length) && length == 0);
        CHECK(tea_check_option(T, index, "black", kinds) == 1);
    }
    tea_push_false(T);
    tea_push_number(T, 1.5);
    tea_push_pointer(T, NULL);
    tea_push_cfunction(T, nothing, 0, 0);
    tea_push_string(T, "green");
    void *block = tea_new_userdata(T, 1);
    CHECK(!tea_opt_bool(T, 1, true) && tea_opt_number(T, 2, 0) == 1.5 &&
          tea_opt_integer(T, 2, 0) == 1);
    CHECK(!tea_opt_pointer(T, 3, T) && tea_opt_cfunction(T, 4, NULL) == nothing);
    CHECK(tea_check_option(T, 5, NULL, kinds) == 0 && tea_opt_userdata(T, 6, NULL) == block);
    CHECK_TEXT(tea_opt_string(T, 5, "other"), "green");
}

static const char *push_formatted(tea_State *T, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = tea_push_vfstring(T, format, arguments);
    va_end(arguments);
    return text;
}

static void formats_are_printfs_but_for_numbers(tea_State *T) {
    CHECK_TEXT(tea_push_fstring(T, "%d|%5i|%-4u|%#x|%04X|%o|%+d", -1, 2, 3U, 255, 255, 8, 5),
               "-1|    2|3   |0xff|00FF|10|+5");
    CHECK_TEXT(tea_push_fstring(T, "%ld %lld %zu %td %llx", -5L, (long long)INT64_MIN, (size_t)6,
                                (ptrdiff_t)-7, ~0ULL),
               "-5 -9223372036854775808 6 -7 ffffffffffffffff");
    CHECK_TEXT(tea_push_fstring(T, "%.2f %g %e %lf", 1.5, 1e14, 3.0, 0.1), "1.5 1e+14 3 0.1");
    CHECK_TEXT(tea_push_fstring(T, "%s %s %.*s %c%% %p", "a", NULL, 2, "xyz", 'b', (void *)0x10),
               "a (nil) xy b% 0x10");
    CHECK_TEXT(tea_push_fstring(T, "%jd %zd %lu %ju %tu", (intmax_t)-1, (ptrdiff_t)-2, 3UL,
                                UINTMAX_MAX, (size_t)5),
               "-1 -2 3 18446744073709551615 5");
    CHECK_TEXT(push_formatted(T, "%s=%d", "n", 4), "n=4");
    CHECK_TEXT(tea_push_fstring(T, ""), "");
    tea_push_fstring(T, "%100000d%c", 1, 0);
    CHECK(tea_len(T, -1) == 100001);
}

static void joined_strings_end_in_a_zero_and_stay_put(tea_State *T) {
    tea_concat(T, 0);
    tea_push_literal(T, "a\0b");
    tea_push_lstring(T, NULL, 0);
    tea_concat(T, 3);
    tea_concat(T, 1);
    CHECK(tea_get_top(T) == 1 && tea_len(T, 0) == 3);
    const char *earlier[200];
    for (int round = 0; round < 200; round++) {
        tea_push_value(T, -1);
        tea_push_string(T, "0123456789");
        tea_concat(T, 2);
        earlier[round] = tea_get_string(T, -1);
    }
    tea_gc(T);
    for (int round = 0; round < 200; round++) {
        CHECK(strlen(earlier[round] + 2) == 11 + 10 * (size_t)round);
        CHECK(earlier[round] == tea_get_string(T, round + 1));
    }
}

static void equality_is_deep_or_raw(tea_State *T) {
    push_evaluated(T, "[1, {a: 1..3}]");
    push_evaluated(T, "[1, {a: 1..3}]");
    CHECK(tea_equal(T, 0, 1) && !tea_rawequal(T, 0, 1) && tea_rawequal(T, 0, -2));
}

static void any_output_may_be_left_out(tea_State *T) {
    tea_Number start = 0, step = 0;
    size_t length = 1;
    int first = -1;
    tea_push_range(T, 1, 9, 2);
    tea_get_range(T, 0, &start, NULL, NULL);
    tea_check_range(T, 0, NULL, NULL, &step);
    CHECK(start == 1 && step == 2);
    CHECK(!tea_opt_lstring(T, 1, NULL, &length) && length == 0 && !tea_to_string(T, 1));
    CHECK(tea_get_argv(T, NULL, &first) == 0 && first == 0);
    tea_push_bool(T, false);
    tea_check_any(T, -1);
    tea_check_stack(T, 100, "no room");
    tea_create_module(T, "bare", NULL);
    tea_create_submodule(T, "inner", NULL);
    tea_remove(T, 0);
    CHECK_STACK("[false, <bare module>, <inner module>]");
}

static void userdata_gives_its_values_back(tea_State *T) {
    tea_new_userdatav(T, 0, 2);
    tea_push_string(T, "kept");
    tea_set_udvalue(T, 0, 1);
    CHECK(tea_get_udvalue(T, 0, 0) && tea_get_udvalue(T, 0, 1));
    CHECK(!tea_get_udvalue(T, 0, 2) && !tea_get_udvalue(T, 0, -1));
    tea_remove(T, 0);
    CHECK_STACK("[nil, \"kept\"]");
}

static void the_defaults_are_tea_and_this_version(tea_State *unused) {
    tea_State *T = steep_new_state(NULL);
    CHECK_EVAL("typeof(nil)", "nil");
    CHECK_TEXT(steep_version(), STEEP_VERSION);
    tea_close(T);
}

RUN_TESTS(any_output_may_be_left_out, userdata_gives_its_values_back,
          the_defaults_are_tea_and_this_version, values_move_about, a_frame_holds_a_million_values,
          every_type_has_a_number_and_a_name, no_bit_pattern_poses_as_another_value,
          integers_are_cut_and_clamped, conversions_follow_tea, options_stand_in_for_none_and_nil,
          formats_are_printfs_but_for_numbers, joined_strings_end_in_a_zero_and_stay_put,
          equality_is_deep_or_raw)
