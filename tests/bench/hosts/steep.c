/* The workloads through tea.h. lua.c has the same, line for line. */
#include <tea.h>

typedef tea_State State;
#include "workload.h"

static void push_function(State *T, const char *source) {
    tea_eval(T, source);
    tea_call(T, 0);
}

static void push_numbers(State *T) {
    tea_new_list(T, 0);
    for (int index = 0; index < LIST_LENGTH; index++) {
        tea_push_number(T, index);
        tea_add_item(T, -2);
    }
}

static double build_list(State *T, int count) {
    double total = 0;
    for (int done = 0; done < count; done += LIST_LENGTH) {
        push_numbers(T);
        total += tea_len(T, -1);
        tea_pop(T, 1);
    }
    return total;
}

static double read_list(State *T, int count) {
    double total = 0;
    push_numbers(T);
    for (int done = 0; done < count; done += LIST_LENGTH) {
        for (int index = 0; index < LIST_LENGTH; index++) {
            tea_get_item(T, -1, index);
            total += tea_get_number(T, -1);
            tea_pop(T, 1);
        }
    }
    return total;
}

static double build_strings(State *T, int count) {
    double total = 0;
    for (int done = 0; done < count; done += LIST_LENGTH) {
        tea_new_list(T, 0);
        for (int index = 0; index < LIST_LENGTH; index++) {
            const int words[] = {done, index};
            tea_push_lstring(T, (const char *)words, sizeof words);
            tea_add_item(T, -2);
        }
        total += tea_len(T, -1);
        tea_pop(T, 1);
    }
    return total;
}

static double use_field(State *T, int count) {
    double total = 0;
    tea_new_map(T);
    for (int done = 0; done < count; done++) {
        tea_push_number(T, done);
        tea_set_key(T, -2, "weight");
        tea_get_key(T, -1, "weight");
        total += tea_get_number(T, -1);
        tea_pop(T, 1);
    }
    return total;
}

static inline double call_repeatedly(State *T, int count, bool is_protected) {
    double total = 0;
    push_function(T, "(a, b) => a + b");
    for (int done = 0; done < count; done++) {
        tea_push_value(T, -1);
        tea_push_number(T, total);
        tea_push_number(T, done);
        if (is_protected) tea_pcall(T, 2);
        else tea_call(T, 2);
        total = tea_get_number(T, -1);
        tea_pop(T, 1);
    }
    return total;
}

static double call_script(State *T, int count) { return call_repeatedly(T, count, false); }
static double call_protected(State *T, int count) { return call_repeatedly(T, count, true); }

static void add(State *T) { tea_push_number(T, tea_check_number(T, 0) + tea_check_number(T, 1)); }

static double call_c(State *T, int count) {
    push_function(T, "function(add, n) { var t = 0; for i in 0..n { t = add(t, i) } return t }");
    tea_push_cfunction(T, add, 2, 0);
    tea_push_integer(T, count);
    tea_call(T, 2);
    return tea_get_number(T, -1);
}

int main(int argc, char **argv) { return measure(tea_open(), WORKLOADS, argc, argv); }
