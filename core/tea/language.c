/* language.c: Tea's types, how they print, and the table that hands it all to the engine. */
#include "library/number.h"
#include "library/text.h"
#include "tea/dates.h"
#include "tea/hooks.h"
#include "tea/modules/modules.h"
#include "vm/run/foreign.h"

const char *tea_name_of_type(Type type) {
    static const char names[VISIBLE_TYPE_COUNT][9] = {
        [TYPE_NIL] = "nil",           [TYPE_BOOLEAN] = "bool",    [TYPE_NUMBER] = "number",
        [TYPE_STRING] = "string",     [TYPE_LIST] = "list",       [TYPE_MAP] = "map",
        [TYPE_INSTANCE] = "instance", [TYPE_MODULE] = "module",   [TYPE_USERDATA] = "userdata",
        [TYPE_CLOSURE] = "function",  [TYPE_NATIVE] = "function", [TYPE_BOUND] = "method",
        [TYPE_CLASS] = "class",       [TYPE_RANGE] = "range",     [TYPE_POINTER] = "pointer",
        [TYPE_DATE] = "date",
    };
    return names[type];
}

const char *tea_type_name(Value value) {
    return tea_name_of_type(is_foreign(value) ? TYPE_INSTANCE : type_of(value));
}

Class *tea_object_class(Vm *vm) { return class_of_type(vm, TYPE_INSTANCE); }

static void describe_range(Vm *vm, Buffer *text, const Range *range) {
    buffer_format(vm, text, "%g..%s%g..%g", range->start, range->is_inclusive ? "=" : "",
                  range->end, range->step);
}

static void describe(Vm *vm, Buffer *text, Value value) {
    switch (is_foreign(value) ? TYPE_INSTANCE : type_of(value)) {
    case TYPE_DATE: tea_describe_date(vm, text, value); break;
    case TYPE_NIL:
    case TYPE_POINTER: buffer_add_c(vm, text, tea_type_name(value)); break;
    case TYPE_BOOLEAN: buffer_add_c(vm, text, value == TRUE_VALUE ? "true" : "false"); break;
    case TYPE_RANGE: describe_range(vm, text, as_range(value)); break;
    case TYPE_CLASS: buffer_format(vm, text, "<%p>", as_class(value)->name); break;
    case TYPE_INSTANCE: buffer_format(vm, text, "<%p instance>", class_of(vm, value)->name); break;
    case TYPE_MODULE: buffer_format(vm, text, "<%p module>", as_module(value)->name); break;
    default: buffer_format(vm, text, "<%s>", tea_type_name(value));
    }
}

static Value find_tostring(Vm *vm, Value value) {
    return tea_special_method(vm, value, SPECIAL_TOSTRING);
}

static const TextStyle text_style = {
    .is_literal = true,
    .describe = describe,
    .find_method = find_tostring,
    .bad_method_result = "'tostring' must return a string",
    .describe_time = tea_describe_date,
};

static void open_state(Vm *vm) {
    vm->classes[TYPE_NATIVE] = class_of_type(vm, TYPE_CLOSURE);
    vm->classes[TYPE_USERDATA] = tea_object_class(vm);
    for (Type type = 0; type < VISIBLE_TYPE_COUNT; type++) {
        const char *name = tea_language.types[type].class_name;
        if (name && type != TYPE_DATE)
            vm_define_global(vm, name, object_value(class_of_type(vm, type)));
    }
    vm_define_global(vm, "Buffer",
                     object_value(class_new_builtin(vm, "Buffer", tea_buffer_methods)));
    vm_define_globals(vm, tea_globals);
}

static void prepare_class(Class *class) { class->needs_constructor = true; }

static int exit_status(ErrorKind kind) {
    if (kind == ERROR_SYNTAX) return 65;
    return kind == ERROR_FILE ? 75 : 70;
}

const Language tea_language = {
    .name = "tea",
    .constructor_name = "new",
    .call_depth = 200000,
    .exact_limit = INFINITY,
    /* An instance or userdata may have a `call` method. */
    .function_types = TYPE_BIT(TYPE_CLOSURE) | TYPE_BIT(TYPE_NATIVE) | TYPE_BIT(TYPE_BOUND) |
                      TYPE_BIT(TYPE_INSTANCE) | TYPE_BIT(TYPE_USERDATA),
    .false_when_empty =
        TYPE_BIT(TYPE_NUMBER) | TYPE_BIT(TYPE_STRING) | TYPE_BIT(TYPE_LIST) | TYPE_BIT(TYPE_MAP),
    .key_types = ~(TYPE_BIT(TYPE_NIL) | TYPE_BIT(TYPE_NUMBER)),
    .walked_directly = TYPE_BIT(TYPE_STRING) | TYPE_BIT(TYPE_LIST) | TYPE_BIT(TYPE_MAP) |
                       TYPE_BIT(TYPE_RANGE) | TYPE_BIT(TYPE_CLOSURE) | TYPE_BIT(TYPE_NATIVE) |
                       TYPE_BIT(TYPE_BOUND),
    .types =
        {
            [TYPE_BOOLEAN] = {"Bool", tea_bool_methods},
            [TYPE_NUMBER] = {"Number", tea_number_methods},
            [TYPE_STRING] = {"String", tea_string_methods},
            [TYPE_LIST] = {"List", tea_list_methods},
            [TYPE_MAP] = {"Map", tea_map_methods},
            [TYPE_INSTANCE] = {"Object", NULL},
            [TYPE_CLOSURE] = {"Function", tea_function_methods},
            [TYPE_RANGE] = {"Range", tea_range_methods},
            [TYPE_DATE] = {"Date", tea_date_methods},
        },
    .libraries = tea_libraries,
    .open = open_state,
    .prepare_class = prepare_class,
    .compile = tea_compile,
    .surveyor = &tea_surveyor,
    .fail = tea_fail,
    .operate = tea_operate,
    .get_index = tea_read_index,
    .set_index = tea_write_index,
    .find_member = tea_find_member,
    .find_special = tea_find_special,
    .find_call_method = tea_find_call_method,
    .iterable = tea_iterable,
    .check_iterator = tea_check_iterator,
    .spread = tea_spread,
    .interpolate = text_interpolate,
    .format_number = number_write_rounded,
    .text_style = &text_style,
    .add_preview = text_add_preview,
    .type_name = tea_type_name,
    .report = tea_report,
    .exit_status = exit_status,
};
