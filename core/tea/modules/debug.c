/* debug.c: Tea's `debug` module. */
#include "tea/language.h"
#include "tea/modules/modules.h"

static Value describe_function(Vm *vm, Value self, Args args) {
    Value function = args.at[0];
    if (type_of(function) == TYPE_BOUND) function = as_bound(function)->method;
    if (!is_closure(function))
        tea_argument_error(vm, args, 0, "Expected a function written in Tea");
    const Prototype *code = as_closure(function)->prototype;
    vm_charge(vm, code->span.start);
    Position position = source_locate(code->source, code->span.start);
    Map *info = map_new(vm);
    map_set_field_c(vm, info, "name", string_value(prototype_title(vm, code)));
    map_set_field_c(vm, info, "linedefined", number_value(position.line));
    map_set_field_c(vm, info, "params", number_value(code->required_count + code->has_rest));
    map_set_field_c(vm, info, "optparams",
                    number_value(code->parameter_count - code->required_count));
    map_set_field_c(vm, info, "upvalues", number_value(code->capture_count));
    map_set_field_c(vm, info, "isvararg", boolean_value(code->has_rest));
    return map_value(info);
}

const Method tea_debug_module[] = {
    {"funcinfo", 1, 1, describe_function, "(f: function) -> map",
     "The name, linedefined, params, optparams, upvalues and isvararg of f."},
    {0},
};
