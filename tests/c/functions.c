/* C functions, classes and modules, as scripts see them. */
#include <tealib.h>

#include "check.h"

static void nothing(tea_State *T) {}
static void frame(tea_State *T) { push_stack_text(T); }

static void the_top_is_the_result(tea_State *T) {
    define(T, "last", nothing, TEA_VARG, 0);
    CHECK_EVAL("[last(), last(1, 2), last(...[...0..100000])]", "[nil, 2, 99999]");
}

static void argument_counts_are_checked(tea_State *T) {
    define(T, "some", frame, 1, 1);
    define(T, "many", frame, 2, TEA_VARG);
    CHECK_EVAL("some()", "Expected 1 arguments, but got 0");
    CHECK_EVAL("some(1)", "[1]");
    CHECK_EVAL("some(1, 2, 3)", "Expected 2 arguments, but got 3");
    CHECK_EVAL("many(1)", "Expected 2 arguments, but got 1");
    CHECK_EVAL("many(1, 2, 3)", "[1, 2, 3]");
}

static void grow(tea_State *T) {
    CHECK(tea_is_none(T, tea_upvalue_index(1)) && tea_is_none(T, tea_upvalue_index(300)));
    tea_push_value(T, tea_upvalue_index(0));
    tea_push_string(T, "+");
    tea_concat(T, 2);
    tea_copy(T, -1, tea_upvalue_index(0));
}

static void each_function_has_its_own_upvalues(tea_State *T) {
    static const tea_Reg rows[] = {{"a", grow}, {"b", grow}, {"none", NULL}, {0}};
    tea_new_module(T, "m");
    tea_push_string(T, "up");
    tea_set_funcs(T, rows, 1);
    CHECK_STACK("[<m module>]");
    tea_set_global(T, "m");
    CHECK_EVAL("[m.a(), gc() < 0, m.a(), m.b(), m.none]",
               "[\"up+\", false, \"up++\", \"up+\", nil]");
}

static void nest(tea_State *T) {
    tea_push_value(T, 0);
    tea_push_value(T, 1);
    tea_call(T, 1);
}

static void calls_nest_a_thousand_deep_and_then_overflow(tea_State *T) {
    define(T, "nest", nest, 2, 0);
    CHECK_RUNS("function down(n) { return n == 0 ? 0 : 1 + nest(down, n - 1) }\n"
               "assert(down(1000) == 1000)\n"
               "assert(pcall(down, -1)[1] == 'Stack overflow')\n"
               "assert(down(3) == 3)");
}

static void cell_new(tea_State *T) {
    CHECK(tea_is_class(T, 0));
    *(double *)tea_new_udata(T, sizeof(double), "Cell") = tea_opt_number(T, 1, 0);
}
static void cell_get(tea_State *T) { tea_push_number(T, *(double *)tea_check_udata(T, 0, "Cell")); }
static void cell_set(tea_State *T) {
    *(double *)tea_check_udata(T, 0, "Cell") = tea_check_number(T, 1);
}
static void cell_text(tea_State *T) { tea_push_string(T, "cell"); }

static void count_down(tea_State *T) {
    double *left = tea_get_userdata(T, tea_upvalue_index(0));
    if (*left > 0) tea_push_number(T, (*left)--);
}
static void cell_iter(tea_State *T) { tea_push_cclosure(T, count_down, 1, 0, 0); }

static void every_kind_of_member_gets_its_frame(tea_State *T) {
    static const tea_Methods rows[] = {{"new", "method", cell_new, 1, 1},
                                       {"value", "getter", cell_get, 0, 0},
                                       {"value", "setter", cell_set, 2, 0},
                                       {"tostring", "method", cell_text, 0, 0},
                                       {"plain", "static", frame, 1, 0},
                                       {"bound", "method", frame, 2, 1},
                                       {"+", "static", frame, 2, 0},
                                       {"-", "static", frame, 2, 0},
                                       {"*", "method", frame, 2, 0},
                                       {"[]", "method", frame, 2, 0},
                                       {"[]=", "method", frame, 3, 0},
                                       {"getattr", "method", frame, 2, 0},
                                       {"setattr", "method", frame, 3, 0},
                                       {"call", "method", frame, TEA_VARG, 0},
                                       {"contains", "method", nothing, 2, 0},
                                       {"iter", "method", cell_iter, 1, 0},
                                       {0}};
    tea_create_class(T, "Cell", rows);
    tea_push_cfunction(T, frame, 1, 0);
    tea_set_attr(T, 0, "late");
    tea_set_global(T, "Cell");
    push_evaluated(T, "Cell.new(3)");
    tea_set_global(T, "c");
    CHECK_EVAL("[c.value, c.value = 2, c is Cell]", "[3, 2, true]");
    CHECK_EVAL("Cell.plain(1) + c.plain(2) + c.bound(3) + c.late()", "[1][2][cell, 3][cell]");
    CHECK_EVAL("c.bound()", "Expected 1 arguments, but got 0");
    CHECK_EVAL("c.bound(1, 2, 3)", "Expected 2 arguments, but got 3");
    CHECK_EVAL("(1 + c) + (-c) + (c * 2)", "[1, cell][cell, nil][cell, 2]");
    CHECK_EVAL("c[1] + (c[2] = 3) + c(4, 5)", "[cell, 1][cell, 2, 3][cell, 4, 5]");
    CHECK_EVAL("c.x + (c.y = 1)", "[cell, \"x\"][cell, \"y\", 1]");
    CHECK_EVAL("[true in c, false in c]", "[true, false]");
    CHECK_RUNS("var seen = []\nfor n in c { seen.add(n) }\nassert(seen == [2, 1])");
}

static void a_class_takes_what_a_script_made(tea_State *T) {
    tea_create_class(T, "Pot", NULL);
    push_evaluated(T, "() => nil");
    tea_set_attr(T, 0, "new");
    push_evaluated(T, "(n) => n * 2");
    tea_set_attr(T, 0, "double");
    tea_set_global(T, "Pot");
    CHECK_EVAL("Pot.new().double(6)", "12");
    CHECK(tea_get_global(T, "print") && !tea_to_cfunction(T, -1));
}

static void built_in_classes_take_new_methods(tea_State *T) {
    static const tea_Methods rows[] = {{"show", "method", frame, 1, 0}, {0}};
    tea_get_global(T, "List");
    tea_set_methods(T, rows, 0);
    CHECK_EVAL("[1].add(2).show()", "[[1, 2]]");
}

static void compiled_code_sees_later_globals(tea_State *T) {
    CHECK(!tea_get_global(T, "size") && tea_get_global(T, "print"));
    tea_set_global(T, "size");
    tea_eval(T, "[size, typeof(1)]");
    tea_push_value(T, 0);
    tea_call(T, 0);
    tea_push_integer(T, 2);
    tea_set_global(T, "size");
    define(T, "typeof", frame, 1, 0);
    tea_push_value(T, 0);
    tea_call(T, 0);
    CHECK_STACK("[<function>, [<function>, \"number\"], [2, \"[1]\"]]");
}

static void a_hosts_module_comes_before_the_library(tea_State *T) {
    static const tea_Reg rows[] = {{"floor", frame, 1, 0}, {0}};
    tea_create_module(T, "math", rows);
    tea_create_submodule(T, "inner", rows);
    tea_set_attr(T, 0, "inner");
    tea_push_integer(T, 3);
    tea_set_var(T, "math", "pi");
    CHECK_RUNS("import math\nassert(math.floor(math.pi) + math.inner.floor(1) == '[3][1]')");
    tea_new_module(T, "math");
    CHECK(tea_rawequal(T, 0, 1) && tea_get_key(T, 0, "pi"));
    CHECK(!tea_get_var(T, "inner", "floor") && !tea_get_var(T, "math", "tau"));
}

static void the_library_opens_by_name(tea_State *T) {
    static char *words[] = {"host", "script", "x"};
    const tea_CFunction openers[] = {
        tea_import_math,   tea_import_time,  tea_import_os,   tea_import_sys, tea_import_io,
        tea_import_random, tea_import_debug, tea_import_utf8, tea_open_base,  tea_open_list,
        tea_open_map,      tea_open_string,  tea_open_range,  tea_open_buffer};
    char **argv;
    int first;
    CHECK(tea_get_argv(T, &argv, &first) == 0 && !argv && first == 0);
    tea_set_argv(T, 3, words, 1);
    CHECK(tea_get_argv(T, &argv, NULL) == 3 && argv == words);
    for (int index = 0; index < 14; index++) openers[index](T);
    tea_get_var(T, "sys", "argv");
    CHECK_STACK("[<math module>, <time module>, <os module>, <sys module>, <io module>, "
                "<random module>, <debug module>, <utf8 module>, nil, nil, nil, nil, nil, "
                "[\"script\", \"x\"]]");
}

RUN_TESTS(the_top_is_the_result, argument_counts_are_checked, each_function_has_its_own_upvalues,
          calls_nest_a_thousand_deep_and_then_overflow, every_kind_of_member_gets_its_frame,
          a_class_takes_what_a_script_made, built_in_classes_take_new_methods,
          compiled_code_sees_later_globals, a_hosts_module_comes_before_the_library,
          the_library_opens_by_name)
