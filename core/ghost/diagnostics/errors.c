/* errors.c: Ghost's words for what the engine and the built-ins find wrong. */
#include "ghost/hooks.h"

void ghost_cannot(Vm *vm, const char *action, Value value, const char *hint) {
    vm_raise_hinted(vm, ERROR_TYPE, hint ? string_from_c(vm, hint) : NULL, "cannot %s %s", action,
                    ghost_type_phrase(value));
}

void ghost_zero_divisor(Vm *vm) { vm_raise(vm, ERROR_VALUE, "cannot divide by zero"); }

Value ghost_find_call_method(Vm *vm, Value callee) {
    if (ghost_is_super(callee))
        vm_raise_hinted(vm, ERROR_TYPE, string_from_c(vm, "write `super.constructor(...)`"),
                        "cannot call `super`");
    ghost_cannot(vm, "call", callee, type_of(callee) == TYPE_CLASS ? "put `new` before it" : NULL);
}

/* As `slice(start: number, end?: number)`, or with no more than is known. */
static String *title_of(Vm *vm, Value function) {
    if (is_closure(function)) {
        const String *name = as_closure(function)->prototype->name;
        return name ? string_format(vm, "`%p()`", name) : string_from_c(vm, "the function");
    }
    const Method *row = as_native(function)->method;
    const char *signature = row->signature ? row->signature : "()";
    return string_format(vm, "`%s%.*s)`", row->name, (int)(strchr(signature, ')') - signature),
                         signature);
}

RAISES static void refuse_argument_count(Vm *vm, Value function, uint32_t given) {
    uint32_t fewest = is_closure(function) ? as_closure(function)->prototype->required_count
                                           : as_native(function)->fewest;
    uint32_t most = is_closure(function) ? as_closure(function)->prototype->parameter_count
                                         : as_native(function)->most;
    uint32_t wanted = given < fewest ? fewest : most;
    vm_raise(vm, ERROR_ARGUMENT, "%p takes %s%u argument%s, not %u", title_of(vm, function),
             fewest == most   ? ""
             : given < fewest ? "at least "
                              : "at most ",
             wanted, wanted == 1 ? "" : "s", given);
}

void ghost_bad_argument(Vm *vm, Args args, uint32_t position, const char *expected) {
    vm_raise(vm, ERROR_ARGUMENT, "argument %u of %p must be %s", position + 1,
             title_of(vm, args.at[-2]), expected);
}

void ghost_fail(Vm *vm, Fault fault, Value subject, Value detail, uint32_t position) {
    switch (fault) {
    case FAULT_ARGUMENT_COUNT: refuse_argument_count(vm, subject, (uint32_t)as_number(detail));
    case FAULT_ARGUMENT_TYPE:
        vm_raise(vm, ERROR_ARGUMENT, "argument %u of %p cannot be %s", position + 1,
                 title_of(vm, subject), ghost_type_phrase(detail));
    case FAULT_NOT_CLASS: ghost_cannot(vm, "use `new` on", subject, NULL);
    case FAULT_UNDEFINED:
        vm_raise_hinted(vm, ERROR_NAME, ghost_variable_hint(vm, as_string(subject)),
                        "`%p` is not defined", as_string(subject));
    case FAULT_NO_RECEIVER:
        vm_raise_hinted(vm, ERROR_NAME, string_from_c(vm, "call it as `object.method()`"),
                        "there is no `this` in a method that was called without an object");
    case FAULT_OPERAND: {
        bool is_logic = position == OPERATOR_AND || position == OPERATOR_OR;
        String *hint = is_logic && subject == NIL
                           ? string_from_c(vm, "compare it first, as in `x != null and x.ready`")
                           : NULL;
        vm_raise_hinted(vm, ERROR_TYPE, hint, "`%s` needs a %s, not %s", operator_symbol(position),
                        is_logic ? "boolean" : "number", ghost_type_phrase(subject));
    }
    case FAULT_CALL_DEPTH:
        vm_raise(vm, ERROR_DEPTH, "call depth of %u exceeded", (uint32_t)as_number(subject));
    case FAULT_TOO_NESTED:
        vm_raise(vm, ERROR_VALUE, "the value contains itself, or is nested too deeply");
    default: /* FAULT_TOO_LONG: the table's settings rule out the others. */
        vm_raise(vm, ERROR_VALUE, "the result would be longer than %u", MAX_LENGTH);
    }
}
