/* read.c: asking what a value is, and reading it into C. */
#include "api/api.h"
#include "library/text.h"
#include "tea/language.h"

static int public_type(Value value) {
    static const uint8_t types[VISIBLE_TYPE_COUNT] = {
        [TYPE_NIL] = TEA_TYPE_NIL,           [TYPE_BOOLEAN] = TEA_TYPE_BOOL,
        [TYPE_NUMBER] = TEA_TYPE_NUMBER,     [TYPE_STRING] = TEA_TYPE_STRING,
        [TYPE_LIST] = TEA_TYPE_LIST,         [TYPE_MAP] = TEA_TYPE_MAP,
        [TYPE_INSTANCE] = TEA_TYPE_INSTANCE, [TYPE_MODULE] = TEA_TYPE_MODULE,
        [TYPE_USERDATA] = TEA_TYPE_USERDATA, [TYPE_CLOSURE] = TEA_TYPE_FUNCTION,
        [TYPE_NATIVE] = TEA_TYPE_FUNCTION,   [TYPE_BOUND] = TEA_TYPE_FUNCTION,
        [TYPE_CLASS] = TEA_TYPE_CLASS,       [TYPE_RANGE] = TEA_TYPE_RANGE,
        [TYPE_POINTER] = TEA_TYPE_POINTER,   [TYPE_DATE] = TEA_TYPE_INSTANCE,
        [TYPE_DURATION] = TEA_TYPE_INSTANCE};
    return value == UNSET ? TEA_TYPE_NONE : types[type_of(value)];
}

static const char *const type_names[] = {"no value", "nil",   "bool",     "number",  "pointer",
                                         "string",   "range", "function", "module",  "class",
                                         "instance", "list",  "map",      "userdata"};

int tea_get_type(tea_State *T, int index) { return public_type(api_peek(T, index)); }
int tea_get_mask(tea_State *T, int index) { return 1 << tea_get_type(T, index); }

const char *tea_typeof(tea_State *T, int index) {
    Value value = api_peek(T, index);
    return value == UNSET ? type_names[TEA_TYPE_NONE] : T->vm.language->type_name(value);
}

bool tea_is_object(tea_State *T, int index) { return tea_get_type(T, index) > TEA_TYPE_POINTER; }
bool tea_is_cfunction(tea_State *T, int index) { return has_type(api_peek(T, index), TYPE_NATIVE); }

bool tea_equal(tea_State *T, int a, int b) {
    return values_equal(&T->vm, api_value(T, a), api_value(T, b));
}

bool tea_rawequal(tea_State *T, int a, int b) {
    return values_identical(api_value(T, a), api_value(T, b));
}

/* The `get` and `check` families differ only in how they complain. */
typedef enum { AS_MISUSE, AS_ARGUMENT } Complaint;

ALWAYS_INLINE Value exact(tea_State *T, int index, int type, Complaint complaint) {
    Value value = api_peek(T, index);
    bool matches = type == TEA_TYPE_NUMBER   ? is_any_number(value)
                   : type == TEA_TYPE_STRING ? is_string(value)
                                             : public_type(value) == type;
    if (matches) return value;
    if (complaint == AS_MISUSE) api_bad_type(T, index, type_names[type]);
    api_bad_argument_type(T, index, type_names[type]);
}

static tea_Integer integer_of(Value value) {
    if (is_wide(value) && sizeof(tea_Integer) >= sizeof(int64_t))
        return (tea_Integer)as_wide(value);
    const double number = nearest_double(value);
    if (LIKELY(fabs(number) < -(double)PTRDIFF_MIN)) return (tea_Integer)number;
    return number > 0 ? PTRDIFF_MAX : number < 0 ? PTRDIFF_MIN : 0;
}

static const char *bytes_of(tea_State *T, Value string, size_t *length) {
    if (length) *length = string_length(as_string(string));
    return string_terminated(&T->vm, as_string(string));
}

static void read_range(Value value, tea_Number *start, tea_Number *end, tea_Number *step) {
    if (start) *start = as_range(value)->start;
    if (end) *end = as_range(value)->end;
    if (step) *step = as_range(value)->step;
}

#define DEFINE_READERS(family, complaint)                                                  \
    bool tea_##family##_bool(tea_State *T, int index) {                                    \
        return exact(T, index, TEA_TYPE_BOOL, complaint) == TRUE_VALUE;                    \
    }                                                                                      \
    tea_Number tea_##family##_number(tea_State *T, int index) {                            \
        return nearest_double(exact(T, index, TEA_TYPE_NUMBER, complaint));                \
    }                                                                                      \
    tea_Integer tea_##family##_integer(tea_State *T, int index) {                          \
        return integer_of(exact(T, index, TEA_TYPE_NUMBER, complaint));                    \
    }                                                                                      \
    const void *tea_##family##_pointer(tea_State *T, int index) {                          \
        return as_pointer(exact(T, index, TEA_TYPE_POINTER, complaint))->address;          \
    }                                                                                      \
    const char *tea_##family##_string(tea_State *T, int index) {                           \
        return bytes_of(T, exact(T, index, TEA_TYPE_STRING, complaint), NULL);             \
    }                                                                                      \
    const char *tea_##family##_lstring(tea_State *T, int index, size_t *len) {             \
        return bytes_of(T, exact(T, index, TEA_TYPE_STRING, complaint), len);              \
    }                                                                                      \
    void *tea_##family##_userdata(tea_State *T, int index) {                               \
        return as_userdata(exact(T, index, TEA_TYPE_USERDATA, complaint))->data;           \
    }                                                                                      \
    void tea_##family##_range(tea_State *T, int index, tea_Number *start, tea_Number *end, \
                              tea_Number *step) {                                          \
        read_range(exact(T, index, TEA_TYPE_RANGE, complaint), start, end, step);          \
    }

DEFINE_READERS(get, AS_MISUSE)
DEFINE_READERS(check, AS_ARGUMENT)

tea_CFunction tea_check_cfunction(tea_State *T, int index) {
    tea_CFunction function = tea_to_cfunction(T, index);
    if (!function) api_bad_argument_type(T, index, "cfunction");
    return function;
}

void tea_check_type(tea_State *T, int index, int type) {
    if ((size_t)type >= COUNT_OF(type_names)) api_misuse(T, "There is no type %d", type);
    exact(T, index, type, AS_ARGUMENT);
}

void tea_check_any(tea_State *T, int index) {
    if (tea_is_none(T, index)) tea_arg_error(T, index, "Expected value");
}

int tea_check_option(tea_State *T, int index, const char *def, const char *const options[]) {
    API_REQUIRE(T, options);
    size_t length;
    const char *text =
        def ? tea_opt_lstring(T, index, def, &length) : tea_check_lstring(T, index, &length);
    for (int position = 0; options[position]; position++)
        if (strlen(options[position]) == length && strcmp(options[position], text) == 0)
            return position;
    return tea_error(T, "Invalid option '%s'", text);
}

bool tea_opt_bool(tea_State *T, int index, bool def) {
    return tea_is_nonenil(T, index) ? def : tea_check_bool(T, index);
}

tea_Number tea_opt_number(tea_State *T, int index, tea_Number def) {
    return tea_is_nonenil(T, index) ? def : tea_check_number(T, index);
}

tea_Integer tea_opt_integer(tea_State *T, int index, tea_Integer def) {
    return tea_is_nonenil(T, index) ? def : tea_check_integer(T, index);
}

const void *tea_opt_pointer(tea_State *T, int index, void *def) {
    return tea_is_nonenil(T, index) ? def : tea_check_pointer(T, index);
}

const char *tea_opt_string(tea_State *T, int index, const char *def) {
    return tea_opt_lstring(T, index, def, NULL);
}

const char *tea_opt_lstring(tea_State *T, int index, const char *def, size_t *len) {
    if (!tea_is_nonenil(T, index)) return tea_check_lstring(T, index, len);
    if (len) *len = def ? strlen(def) : 0;
    return def;
}

void *tea_opt_userdata(tea_State *T, int index, void *def) {
    return tea_is_nonenil(T, index) ? def : tea_check_userdata(T, index);
}

tea_CFunction tea_opt_cfunction(tea_State *T, int index, tea_CFunction def) {
    return tea_is_nonenil(T, index) ? def : tea_check_cfunction(T, index);
}

void tea_opt_nil(tea_State *T, int index) {
    if (tea_is_none(T, index)) api_push(T, NIL);
}

bool tea_to_bool(tea_State *T, int index) { return value_is_true(&T->vm, api_peek(T, index)); }

/* 0 if the value cannot be made a number. */
static Value converted_number(tea_State *T, int index, bool *ok) {
    Value value = api_peek(T, index);
    if (!is_any_number(value) && value != UNSET) value = tea_number_of(value);
    if (ok) *ok = is_any_number(value);
    return is_any_number(value) ? value : number_value(0);
}

tea_Number tea_to_numberx(tea_State *T, int index, bool *ok) {
    return nearest_double(converted_number(T, index, ok));
}

tea_Number tea_to_number(tea_State *T, int index) { return tea_to_numberx(T, index, NULL); }

tea_Integer tea_to_integerx(tea_State *T, int index, bool *ok) {
    return integer_of(converted_number(T, index, ok));
}

tea_Integer tea_to_integer(tea_State *T, int index) { return tea_to_integerx(T, index, NULL); }

static Value start_text(Vm *vm, void *value) { return text_of(vm, *(Value *)value); }

const char *tea_to_lstring(tea_State *T, int index, size_t *len) {
    Value value = api_peek(T, index);
    if (value == UNSET) {
        if (len) *len = 0;
        return NULL;
    }
    if (!is_string(value)) value = api_run(T, start_text, &value);
    api_push_new(T, value);
    return bytes_of(T, value, len);
}

const char *tea_to_string(tea_State *T, int index) { return tea_to_lstring(T, index, NULL); }

void *tea_to_userdata(tea_State *T, int index) {
    Value value = api_peek(T, index);
    if (has_type(value, TYPE_POINTER)) return as_pointer(value)->address;
    return has_type(value, TYPE_USERDATA) ? as_userdata(value)->data : NULL;
}

const void *tea_to_pointer(tea_State *T, int index) {
    if (tea_is_mask(T, index, TEA_MASK_POINTER | TEA_MASK_USERDATA))
        return tea_to_userdata(T, index);
    return tea_is_object(T, index) ? as_address(api_peek(T, index)) : NULL;
}

tea_CFunction tea_to_cfunction(tea_State *T, int index) {
    return api_c_function(api_peek(T, index));
}
