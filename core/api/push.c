/* push.c: making plain values from C's. */
#include "api/api.h"

void tea_push_nil(tea_State *T) { api_push(T, NIL); }
void tea_push_true(tea_State *T) { api_push(T, TRUE_VALUE); }
void tea_push_false(tea_State *T) { api_push(T, FALSE_VALUE); }
void tea_push_bool(tea_State *T, bool b) { api_push(T, boolean_value(b)); }
void tea_push_pointer(tea_State *T, void *p) { api_push_new(T, pointer_new(&T->vm, p)); }

void tea_push_integer(tea_State *T, tea_Integer n) {
    if (may_be_rounded(&T->vm, (double)n)) api_push_new(T, whole_value(&T->vm, n));
    else api_push(T, number_value((double)n));
}

/* A branch, where foreign_number would make whatever uses the number wait for the test. */
void tea_push_number(tea_State *T, tea_Number n) {
    if (UNLIKELY(isnan(n))) api_push_slowly(T, CANONICAL_NAN);
    else api_push(T, number_value(n));
}

void tea_push_range(tea_State *T, tea_Number start, tea_Number end, tea_Number step) {
    api_push_new(T,
                 range_new(&T->vm, as_number(foreign_number(start)), as_number(foreign_number(end)),
                           as_number(foreign_number(step)), false));
}

const char *api_push_string(tea_State *T, String *string) {
    api_push_new(T, string_value(string));
    return string_terminated(&T->vm, string);
}

const char *tea_push_lstring(tea_State *T, const char *s, size_t len) {
    if (len == 0) return api_push_string(T, T->vm.strings.empty);
    API_REQUIRE(T, s);
    return api_push_string(T, string_new(&T->vm, s, len));
}

const char *tea_push_string(tea_State *T, const char *s) {
    API_REQUIRE(T, s);
    return tea_push_lstring(T, s, strlen(s));
}

const char *tea_push_vfstring(tea_State *T, const char *fmt, va_list args) {
    return api_push_string(T, api_format(T, fmt, args));
}

const char *tea_push_fstring(tea_State *T, const char *fmt, ...) {
    va_list arguments;
    va_start(arguments, fmt);
    String *text = api_format(T, fmt, arguments);
    va_end(arguments);
    return api_push_string(T, text);
}

void tea_concat(tea_State *T, int n) {
    const Value *parts = api_operands(T, n);
    if (n == 1) return;
    String *text = T->vm.strings.empty;
    for (int part = 0; part < n; part++) {
        if (!is_string(parts[part])) api_bad_type(T, part - n, "string");
        text = part ? string_join(&T->vm, text, as_string(parts[part])) : as_string(parts[part]);
    }
    api_drop(T, n);
    api_push_new(T, string_value(text));
}

String *api_name_slowly(tea_State *T, const char *name) {
    API_REQUIRE(T, name);
    String *string = string_intern_c(&T->vm, name);
    list_set(&T->vm, T->recent_names, (uint32_t)(uintptr_t)name % RECENT_NAME_COUNT,
             string_value(string));
    return string;
}
