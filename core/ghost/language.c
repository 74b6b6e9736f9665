/* language.c: the table that makes the engine run Ghost. */
#include "ghost/hooks.h"
#include "ghost/modules/modules.h"
#include "library/format.h"
#include "library/modules/modules.h"
#include "library/number.h"
#include "library/text.h"
#include "vm/run/foreign.h"

const char *ghost_type_phrase(Value value) {
    static const char phrases[VISIBLE_TYPE_COUNT][19] = {
        [TYPE_NIL] = "null",
        [TYPE_BOOLEAN] = "a boolean",
        [TYPE_NUMBER] = "a number",
        [TYPE_STRING] = "a string",
        [TYPE_LIST] = "a list",
        [TYPE_MAP] = "a map",
        [TYPE_INSTANCE] = "an instance",
        [TYPE_MODULE] = "a library_module",
        [TYPE_USERDATA] = "a trait",
        [TYPE_CLOSURE] = "a function",
        [TYPE_NATIVE] = "a library_function",
        [TYPE_BOUND] = "a function",
        [TYPE_CLASS] = "a class",
        [TYPE_POINTER] = "a pointer",
        [TYPE_DATE] = "a date",
        [TYPE_DURATION] = "a duration",
    };
    return ghost_is_super(value) ? "a super"
                                 : phrases[is_foreign(value) ? TYPE_INSTANCE : type_of(value)];
}

const char *ghost_type_name(Value value) {
    const char *phrase = ghost_type_phrase(value);
    const char *space = strchr(phrase, ' ');
    return space ? space + 1 : phrase;
}

static void describe(Vm *vm, Buffer *text, Value value) {
    switch (is_foreign(value) ? TYPE_INSTANCE : type_of(value)) {
    case TYPE_BOOLEAN: buffer_add_c(vm, text, value == TRUE_VALUE ? "true" : "false"); break;
    case TYPE_NUMBER: format_add_whole(vm, text, as_wide(value), 1); break;
    case TYPE_INSTANCE:
        buffer_format(vm, text, "class instance %p", class_of(vm, value)->name);
        break;
    case TYPE_NATIVE:
        buffer_format(vm, text, "library function {%s}", as_native(value)->method->name);
        break;
    case TYPE_MODULE: buffer_add_string(vm, text, as_module(value)->name); break;
    case TYPE_DATE:
    case TYPE_DURATION: ghost_describe_time(vm, text, value); break;
    default: buffer_add_c(vm, text, ghost_type_name(value));
    }
}

static const TextStyle text_style = {.describe = describe,
                                     .describe_time = ghost_describe_time_exactly};

static void open_globals(Vm *vm) {
    vm_define_globals(vm, ghost_globals);
    vm_define_global(vm, "console", object_value(ghost_library(vm, "console")));
}

static void prepare_class(Class *class) { class->keys_are_fields = true; }

static int exit_status(ErrorKind kind) { return 1; }

static const Library libraries[] = {
    STEEP_MODULES,
    {"", ghost_globals},
    {"console", ghost_console},
    {"math", ghost_math_module},
    {"random", ghost_random_module},
    {"json", ghost_json_module},
    {"os", ghost_os_module},
    {"file", ghost_file_module},
    {"path", ghost_path_module},
    {"date", ghost_date_module},
    {"ghost", ghost_reflection_module},
    {0},
};

const Library *const ghost_modules = libraries + STEEP_MODULE_COUNT + 1;

const Language ghost_language = {
    .name = "ghost",
    .constructor_name = "constructor",
    .call_depth = 4096,
    .exact_limit = 0x1p53 - 1,
    /* Ghost binds no methods. A host binds a native to have it count as a script's function. */
    .function_types = TYPE_BIT(TYPE_CLOSURE) | TYPE_BIT(TYPE_BOUND),

    .false_when_empty = TYPE_BIT(TYPE_STRING),
    .walked_directly = TYPE_BIT(TYPE_LIST),
    .key_types = TYPE_BIT(TYPE_BOOLEAN),

    .types =
        {
            [TYPE_NIL] = {"null", ghost_plain_methods},
            [TYPE_BOOLEAN] = {"boolean", ghost_plain_methods},
            [TYPE_NUMBER] = {"number", ghost_number_methods},
            [TYPE_STRING] = {"string", ghost_string_methods},
            [TYPE_LIST] = {"list", ghost_list_methods},
            [TYPE_MAP] = {"map", ghost_map_methods},
            [TYPE_DATE] = {"date", ghost_date_methods},
            [TYPE_DURATION] = {"duration", ghost_duration_methods},
        },
    .libraries = libraries,

    .open = open_globals,
    .prepare_class = prepare_class,
    .compile = ghost_compile,
    .surveyor = &ghost_surveyor,
    .fail = ghost_fail,
    .operate = ghost_operate,
    .get_index = ghost_get_index,
    .set_index = ghost_set_index,
    .find_member = ghost_find_member,
    .find_call_method = ghost_find_call_method,
    .iterable = ghost_iterable,
    .spread = ghost_spread,
    .interpolate = text_interpolate,
    .format_number = number_write_shortest,
    .text_style = &text_style,
    .add_preview = text_add_preview,
    .type_name = ghost_type_name,
    .report = ghost_report,
    .exit_status = exit_status,
};
