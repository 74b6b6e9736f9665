/* globals.c: the functions that need no import, and the constructors of the simplest classes. */
#include "library/bytes.h"
#include "library/modules/modules.h"
#include "library/number.h"
#include "library/streams.h"
#include "library/system/loader.h"
#include "library/text.h"
#include "tea/hooks.h"
#include "vm/run/attempt.h"
#include "vm/run/foreign.h"

static Value print(Vm *vm, Value self, Args args) {
    return text_print(vm, args.at, args.count, '\t', true);
}

static Value assert_true(Vm *vm, Value self, Args args) {
    if (value_is_true(vm, args.at[0])) return args.at[0];
    if (is_string(arg_or(args, 1, NIL))) vm_throw(vm, ERROR_THROWN, args.at[1]);
    vm_raise(vm, ERROR_THROWN, "Assertion failed");
}

/* Scripts test types in their inner loops, so the names are made once and kept in a list. */
static Value known_type_name(Vm *vm, Value value, Value unused) {
    const Value names = vm->roots[ROOT_LANGUAGE];
    const Type type = is_foreign(value) ? TYPE_INSTANCE : type_of(value);
    return names == NIL ? UNSET : as_list(names)->items[type];
}

static Value type_name(Vm *vm, Value self, Args args) {
    if (vm->roots[ROOT_LANGUAGE] == NIL) {
        List *names = list_new(vm, VISIBLE_TYPE_COUNT);
        for (Type type = 0; type < VISIBLE_TYPE_COUNT; type++)
            list_append(vm, names, string_value(string_intern_c(vm, tea_name_of_type(type))));
        vm->roots[ROOT_LANGUAGE] = list_value(names);
    }
    return known_type_name(vm, args.at[0], NIL);
}

Value tea_convert_to_string(Vm *vm, Value self, Args args) { return text_of(vm, args.at[0]); }

static Value parse_number(const String *string, unsigned base) {
    const char *start = string->bytes;
    const char *end = start + string_length(string);
    while (start < end && byte_is_space(*start)) start++;
    while (start < end && byte_is_space(end[-1])) end--;
    const size_t length = (size_t)(end - start);
    const unsigned forms = NUMBER_SIGN | NUMBER_WORDS | NUMBER_PREFIXES;
    double number;
    bool is_valid = base == 10 ? number_parse(start, length, forms, &number)
                               : number_parse_in_base(start, length, base, &number);
    return is_valid ? foreign_number(number) : NIL;
}

Value tea_number_of(Value value) {
    if (is_number(value)) return value;
    if (is_string(value)) return parse_number(as_string(value), 10);
    return is_object(value) ? NIL : number_value(value == TRUE_VALUE);
}

static Value to_number(Vm *vm, Value self, Args args) {
    Value value = args.at[0];
    int64_t base = args.count > 1 ? arg_index(args, 1) : 10;
    if (base < 2 || base > 36) vm_raise(vm, ERROR_ARGUMENT, "Number base out of range");
    if (!is_string(value)) return base == 10 ? tea_number_of(value) : NIL;
    vm_charge(vm, string_length(as_string(value)) / 8);
    return parse_number(as_string(value), (unsigned)base);
}

static Value to_bool(Vm *vm, Value self, Args args) {
    return boolean_value(value_is_true(vm, args.at[0]));
}

static Value refuse_construction(Vm *vm, Value self, Args args) {
    vm_raise(vm, ERROR_TYPE, "Invalid init");
}

static Value raw_equal(Vm *vm, Value self, Args args) {
    return boolean_value(values_identical(args.at[0], args.at[1]));
}

static String *attribute_name(Vm *vm, Args args) {
    String *name = arg_string(args, 1);
    if (name->header.flags & STRING_INTERNED) return name;
    vm_charge_bytes(vm, string_length(name));
    return string_intern(vm, name->bytes, string_length(name));
}

static Value has_attribute(Vm *vm, Value self, Args args) {
    return boolean_value(tea_has_attribute(vm, args.at[0], arg_string(args, 1)));
}

static Value get_attribute(Vm *vm, Value self, Args args) {
    return vm_get_member(vm, args.at[0], attribute_name(vm, args));
}

static Value give_nil(Vm *vm, Value *slots, Value result) { return NIL; }

static Value set_attribute(Vm *vm, Value self, Args args) {
    task_begin(vm, give_nil, 0);
    return task_await(vm, vm_set_member(vm, args.at[0], attribute_name(vm, args), args.at[2]));
}

static Value delete_attribute(Vm *vm, Value self, Args args) {
    tea_delete_attribute(vm, args.at[0], arg_string(args, 1));
    return NIL;
}

static Value collect_stage(Vm *vm, Value *slots, Value result) {
    vm_charge(vm, STEPS_BETWEEN_CHECKS);
    return number_value(floor((double)vm_collect_garbage(vm) / 1024));
}

/* A collection may move the stack, which the run loop allows for after a task's stage. */
static Value collect(Vm *vm, Value self, Args args) {
    task_begin(vm, collect_stage, 0);
    return PENDING;
}

static Value compile(Vm *vm, String *path, String *text, bool is_file, ChunkKind kind) {
    vm_charge(vm, string_length(text));
    vm_charge_bytes(vm, string_length(path));
    return closure_value(loader_compile(vm, NULL, path, text, is_file, kind));
}

static Value evaluate(Vm *vm, Value self, Args args) {
    String *path = string_from_c(vm, "<eval>");
    Value function = compile(vm, path, arg_string(args, 0), false, CHUNK_EXPRESSION);
    return vm_tail_call(vm, function, UNSET, NULL, 0);
}

static Value load_string(Vm *vm, Value self, Args args) {
    String *path = args.count > 1 ? arg_string(args, 1) : string_from_c(vm, "<load>");
    return compile(vm, path, arg_string(args, 0), false, CHUNK_SCRIPT);
}

/* Not ERROR_FILE, whose exit status says that the script itself could not be read. */
static Value load_file(Vm *vm, Value self, Args args) {
    String *path = arg_string(args, 0);
    return compile(vm, path, loader_read(vm, path, ERROR_SYSTEM), true, CHUNK_SCRIPT);
}

const Method tea_globals[] = {
    {"print", 0, ANY_COUNT, print, "(...values: any) -> nil",
     "Writes the values with tabs between them, then a line break."},
    {"input", 0, 1, input_ask, "(prompt?: string) -> string | nil",
     "Shows the prompt and reads a line, or nil at the end of input."},
    {"assert", 1, 2, assert_true, "(value: any, message?: any) -> any",
     "Returns the value if it is true, and otherwise raises the message."},
    {"error", 1, 1, attempt_raise, "(value: any) -> nil", "Raises the value as an error."},
    {"pcall", 1, ANY_COUNT, attempt_call, "(callee: any, ...arguments: any) -> list",
     "Makes a call and returns [true, result] or [false, error].", INTRINSIC_ATTEMPT},
    {"typeof", 1, 1, type_name, "(value: any) -> string", "The name of the value's type.",
     INTRINSIC_QUICK, .quickly = known_type_name},
    {"tostring", 1, 1, tea_convert_to_string, "(value: any) -> string",
     "The value as print would show it."},
    {"tonumber", 1, 2, to_number, "(value: any, base?: number) -> number | nil",
     "The value as a number, or nil if it is not one."},
    {"rawequal", 2, 2, raw_equal, "(a: any, b: any) -> bool",
     "Compares numbers and strings by value, and the rest by identity."},
    {"hasattr", 2, 2, has_attribute, "(object: any, name: string) -> bool",
     "Whether the object has that field, export or key."},
    {"getattr", 2, 2, get_attribute, "(object: any, name: string) -> any", "Reads object.name."},
    {"setattr", 3, 3, set_attribute, "(object: any, name: string, value: any) -> nil",
     "Assigns to object.name."},
    {"delattr", 2, 2, delete_attribute, "(object: any, name: string) -> nil",
     "Removes a field, export or key."},
    {"gc", 0, 0, collect, "() -> number", "Collects garbage and returns the kilobytes freed."},
    {"eval", 1, 1, evaluate, "(source: string) -> any",
     "The value of one expression, which sees only globals."},
    {"loadstring", 1, 2, load_string, "(source: string, name?: string) -> function",
     "Compiles statements into a function that runs them."},
    {"loadfile", 1, 1, load_file, "(path: string) -> function",
     "Compiles a file into a function that runs it."},
    {0},
};

const Method tea_number_methods[] = {
    {"new", 1, 2, to_number, "static (value: any, base?: number) -> number | nil",
     "The same as tonumber."},
    {0},
};

const Method tea_bool_methods[] = {
    {"new", 1, 1, to_bool, "static (value: any) -> bool", "Whether the value counts as true."},
    {0},
};

const Method tea_function_methods[] = {
    {"new", 0, ANY_COUNT, refuse_construction, "static (...arguments: any) -> nil",
     "Raises an error: only code makes functions."},
    {0},
};
