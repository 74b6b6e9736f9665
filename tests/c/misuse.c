/* Misuse and bad arguments raise an error that says what is wrong, and the state lives on. */
#include <limits.h>
#include <math.h>

#include "check.h"

enum { POINTER, LIST, MAP, USERDATA, STRING, NONE };

static void nothing(tea_State *T) {}
static const tea_Methods bad_type[] = {{"m", "function", nothing}, {0}};
static const tea_Methods no_body[] = {{"m", "method"}, {0}};
static const tea_Methods no_type[] = {{"m", NULL, nothing}, {0}};
static const tea_Reg no_rows[] = {{0}};
static const char *const options[] = {"other", NULL};

#define MISTAKES(X)                                                                                \
    X("Stack index -6 is below the frame", tea_get_type(T, -6))                                    \
    X("Expected 6 values on the stack, got 5", tea_pop(T, 6))                                      \
    X("Expected a count of 0 or more, got -1", tea_pop(T, -1))                                     \
    X("Expected 6 values on the stack, got 5", tea_set_top(T, -7))                                 \
    X("Stack overflow", tea_set_top(T, INT_MAX))                                                   \
    X("Stack overflow, why", tea_check_stack(T, INT_MAX, "why"))                                   \
    X("Expected a value at stack index 5, got no value", tea_insert(T, NONE))                      \
    X("Expected a value at stack index 5, got no value", tea_swap(T, 0, NONE))                     \
    X("Expected a value at stack index 5, got no value", tea_equal(T, 0, NONE))                    \
    X("Expected a value at stack index -11000, got no value",                                      \
      tea_replace(T, tea_upvalue_index(0)))                                                        \
    X("Expected a stack index, got a pseudo-index", tea_insert(T, TEA_REGISTRY_INDEX))             \
    X("Expected a stack index, got a pseudo-index", tea_set_top(T, tea_upvalue_index(0)))          \
    X("Cannot replace the registry", tea_copy(T, MAP, TEA_REGISTRY_INDEX))                         \
    X("Expected bool at stack index 4, got string", tea_get_bool(T, STRING))                       \
    X("Expected list at stack index 2, got map", tea_get_item(T, MAP, 0))                          \
    X("Expected map at stack index 3, got userdata", tea_get_key(T, USERDATA, "k"))                \
    X("Expected map at stack index 1, got list", tea_next(T, LIST))                                \
    X("Expected string at stack index -2, got userdata", tea_concat(T, 2))                         \
    X("Expected class at stack index 4, got string", tea_set_methods(T, no_body, 0))               \
    X("Expected a host's userdata at stack index -1, got userdata",                                \
      push_evaluated(T, "Buffer.new()");                                                           \
      tea_set_finalizer(T, free))                                                                  \
    X("Class 'L' is built in", tea_get_global(T, "List"); tea_set_key(T, TEA_REGISTRY_INDEX, "L"); \
      tea_new_udata(T, 1, "L"))                                                                    \
    X("There is no class 'Cup'", tea_new_udata(T, 1, "Cup"))                                       \
    X("There is no user value 0", tea_set_udvalue(T, USERDATA, 0))                                 \
    X("There is no module 'm'", tea_set_var(T, "m", "x"))                                          \
    X("There is no type 14", tea_check_type(T, 0, 14))                                             \
    X("Expected 0 to 65535 user values, got 65536", tea_new_userdatav(T, 0, 65536))                \
    X("Expected at most 255 upvalues, got 256", tea_set_top(T, 256);                               \
      tea_push_cclosure(T, nothing, 256, 0, 0))                                                    \
    X("Expected a count of 0 or more, got -1", tea_push_cfunction(T, nothing, -1, 0))              \
    X("Expected a function below the 5 arguments", tea_pcall(T, 5))                                \
    X("Expected a value below the 5 upvalues", tea_set_funcs(T, no_rows, 5))                       \
    X("Expected 1 values on the stack, got 0", tea_set_top(T, 0); tea_throw(T))                    \
    X("Expected 1 values on the stack, got 0", tea_set_top(T, 0);                                  \
      tea_set_key(T, TEA_REGISTRY_INDEX, "k"))                                                     \
    X("Expected 's', got NULL", tea_push_string(T, NULL))                                          \
    X("Expected 'name', got NULL", tea_get_attr(T, MAP, NULL))                                     \
    X("Expected 'fn', got NULL", tea_new_class(T, "C"); tea_set_methods(T, no_body, 0))            \
    X("Expected 'argv', got NULL", tea_set_argv(T, 1, NULL, 0))                                    \
    X("Expected 'fn', got NULL", tea_pccall(T, NULL, NULL))                                        \
    X("Expected 'numbers', got NULL", steep_push_numbers(T, NULL, 1))                              \
    X("Expected 'msg', got NULL", tea_arg_error(T, 0, NULL))                                       \
    X("Expected 'want', got NULL", tea_type_error(T, 0, NULL))                                     \
    X("Expected 'format', got NULL", tea_push_fstring(T, NULL))                                    \
    X("Expected 's', got NULL", tea_push_lstring(T, NULL, 1))                                      \
    X("Expected 'options', got NULL", tea_check_option(T, STRING, NULL, NULL))                     \
    X("Expected 'rows', got NULL", tea_new_map(T); tea_set_funcs(T, NULL, 0))                      \
    X("Expected 'rows', got NULL", tea_new_class(T, "C"); tea_set_methods(T, NULL, 0))             \
    X("Expected 'type', got NULL", tea_create_class(T, "C", no_type))                              \
    X("Expected a count of 0 or more, got -2", tea_call(T, -2))                                    \
    X("Expected a count of 0 or more, got -3", tea_push_cfunction(T, nothing, 0, -3))              \
    X("Expected a count of 0 or more, got -4", tea_set_funcs(T, no_rows, -4))                      \
    X("Expected a count of 0 or more, got -5", tea_set_argv(T, -5, NULL, 0))                       \
    X("Expected a count of 0 or more, got -6", tea_set_argv(T, 0, NULL, -6))                       \
    X("Expected 0 to 65535 user values, got -1", tea_new_userdatav(T, 0, -1))                      \
    X("Expected a host's userdata at stack index 1, got list", tea_get_udvalue(T, LIST, 0))        \
    X("Expected function at stack index -1, got nil", tea_create_class(T, "C", NULL);              \
      tea_push_nil(T); tea_set_attr(T, -2, "new"))                                                 \
    X("Bad argument 2, Expected cup, got list", tea_type_error(T, LIST, "cup"))                    \
    X("Invalid format '%'", tea_push_fstring(T, "100%"))                                           \
    X("Invalid option 'function'", tea_create_class(T, "C", bad_type))                             \
    X("Invalid option 'text'", tea_check_option(T, STRING, NULL, options))                         \
    X("Invalid key to 'next'", tea_next(T, MAP))                                                   \
    X("Map index is nil", tea_set_top(T, 7); tea_set_field(T, MAP))                                \
    X("Map index is nan", tea_push_number(T, NAN); tea_push_nil(T); tea_set_field(T, MAP))         \
    X("'map' has no property 'k'", tea_delete_attr(T, MAP, "k"))                                   \
    X("'string' is not callable", tea_call(T, 0))                                                  \
    X("Could not resolve path 'nowhere'", tea_import(T, "nowhere"))                                \
    X("Cannot close a state from inside a call", tea_close(T))                                     \
    X("Bad argument 5, Expected number, got string", tea_check_integer(T, -1))                     \
    X("Bad argument 2, Expected string, got list", tea_opt_string(T, LIST, ""))                    \
    X("Bad argument 6, Expected range, got no value", tea_check_range(T, NONE, NULL, NULL, NULL))  \
    X("Bad argument 3, Expected cfunction, got map", tea_check_cfunction(T, MAP))                  \
    X("Bad argument 4, Expected Cup, got userdata", tea_check_udata(T, USERDATA, "Cup"))           \
    X("Bad argument 6, Expected value", tea_check_any(T, NONE))                                    \
    X("Expected 5 arguments, but got 6", tea_arglimit_error(T, 5, ""); tea_arglimit_error(T, 6, ""))

#define AS_MESSAGE(message, ...) message,
#define AS_BRANCH(message, ...) \
    if (which-- == 0) {         \
        __VA_ARGS__;            \
    }

static void make_mistake(tea_State *T) {
    size_t which = *(const size_t *)tea_get_pointer(T, POINTER);
    tea_new_list(T, 0);
    tea_new_map(T);
    tea_new_userdata(T, 1);
    tea_push_string(T, "text");
    MISTAKES(AS_BRANCH)
}

static void each_mistake_has_its_message(tea_State *T) {
    static const char *const messages[] = {MISTAKES(AS_MESSAGE)};
    tea_push_string(T, "floor");
    for (size_t which = 0; which < sizeof messages / sizeof *messages; which++) {
        CHECK(tea_pccall(T, make_mistake, &which) == TEA_ERROR_RUNTIME);
        CHECK(steep_get_stop(T) == STEEP_NOT_STOPPED);
        CHECK_TEXT(replace_with_text(T), messages[which]);
        tea_pop(T, 1);
        CHECK_STACK("[\"floor\"]");
    }
}

RUN_TESTS(each_mistake_has_its_message)
