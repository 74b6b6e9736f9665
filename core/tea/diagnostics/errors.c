/* errors.c: Tea's words for what the engine finds wrong. */
#include "tea/hooks.h"
#include "tea/modules/modules.h"

/* The number that errors give to a built-in's first argument: a receiver comes before it. */
static uint32_t first_argument_number(const Method *method) {
    static const Method *const classes[] = {
        tea_list_methods,   tea_string_methods, tea_map_methods, tea_range_methods,
        tea_number_methods, tea_buffer_methods, tea_file_methods};
    for (size_t index = 0; index < COUNT_OF(classes); index++)
        for (const Method *row = classes[index]; row->name; row++)
            if (row == method) return 2;
    return 1;
}

void tea_argument_error(Vm *vm, Args args, uint32_t index, const char *message) {
    vm_raise(vm, ERROR_ARGUMENT, "Bad argument %u, %s",
             first_argument_number(args_method(args)) + index, message);
}

void tea_fail_argument(Vm *vm, uint32_t number, const char *wanted, Value given) {
    vm_raise(vm, ERROR_ARGUMENT, "Bad argument %u, Expected %s, got %s", number, wanted,
             tea_type_name(given));
}

void tea_argument_type_error(Vm *vm, Args args, uint32_t index, const char *wanted) {
    tea_fail_argument(vm, first_argument_number(args_method(args)) + index, wanted, args.at[index]);
}

void tea_type_complaint(Vm *vm, Value value, const char *complaint) {
    vm_raise(vm, ERROR_TYPE, "'%s' %s", tea_type_name(value), complaint);
}

void tea_fail_unpacking(Vm *vm, Value value, uint32_t name_count) {
    if (!is_list(value)) vm_raise(vm, ERROR_TYPE, "Can only unpack lists");
    vm_raise(vm, ERROR_VALUE, "%s values to unpack",
             list_length(as_list(value)) > name_count ? "Too many" : "Not enough");
}

static RAISES void fail_argument_count(Vm *vm, Value callee, uint32_t given) {
    const Prototype *prototype = is_closure(callee) ? as_closure(callee)->prototype : NULL;
    uint32_t fewest = prototype ? prototype->required_count : as_native(callee)->fewest;
    uint32_t most = prototype ? prototype->parameter_count : as_native(callee)->most;
    const Method *row = prototype ? NULL : as_native(callee)->method;
    String *hint = row && row->signature
                       ? string_format(vm, "it is %s%s", row->name, strchr(row->signature, '('))
                       : NULL;
    vm_raise_hinted(vm, ERROR_ARGUMENT, hint, "Expected %u arguments, but got %u",
                    given < fewest ? fewest : most, given);
}

/* Of a choice of types, the error names the first that is not nil. */
static RAISES void fail_argument_type(Vm *vm, const Native *native, Value given, uint32_t index) {
    TypeSet accepted = native->accepts[index < CHECKED_PARAMETERS ? index : CHECKED_PARAMETERS - 1];
    Type wanted = accepted & TYPE_BIT(TYPE_CLOSURE)
                      ? TYPE_CLOSURE
                      : (Type)__builtin_ctz(accepted & ~TYPE_BIT(TYPE_NIL));
    tea_fail_argument(vm, first_argument_number(native->method) + index, tea_name_of_type(wanted),
                      given);
}

void tea_fail(Vm *vm, Fault fault, Value subject, Value detail, uint32_t position) {
    switch (fault) {
    case FAULT_ARGUMENT_COUNT: fail_argument_count(vm, subject, (uint32_t)as_number(detail));
    case FAULT_ARGUMENT_TYPE: fail_argument_type(vm, as_native(subject), detail, position);
    case FAULT_NOT_CLASS:
        vm_raise(vm, ERROR_TYPE, "Expected class, got '%s'", tea_type_name(subject));
    case FAULT_NO_CONSTRUCTOR:
        vm_raise_hinted(vm, ERROR_TYPE, string_from_c(vm, "a class needs at least 'new() {}'"),
                        "'%p' class has no constructor 'new'", as_class(subject)->name);
    case FAULT_UNDEFINED: vm_raise(vm, ERROR_NAME, "Undefined variable '%p'", as_string(subject));
    case FAULT_NO_RECEIVER: vm_raise(vm, ERROR_TYPE, "Can't use 'self' outside of a class");
    case FAULT_OPERAND: vm_raise(vm, ERROR_TYPE, "Range operands must be numbers");
    case FAULT_UNPACK: tea_fail_unpacking(vm, subject, position);
    case FAULT_CALL_DEPTH: vm_raise(vm, ERROR_DEPTH, "Stack overflow");
    case FAULT_TOO_NESTED:
        vm_raise_hinted(vm, ERROR_VALUE, string_from_c(vm, "a list or map may contain itself"),
                        "Stack overflow");
    case FAULT_TOO_LONG: break;
    }
    vm_raise(vm, ERROR_VALUE, "Not enough memory: the longest string, list or map is %u",
             MAX_LENGTH);
}
