/* json.c: the module `ghost:json`. */
#include "library/json.h"

#include "ghost/modules/modules.h"

static Value decode(Vm *vm, Value self, Args args) {
    Value value = json_decode(vm, arg_string(args, 0), false);
    if (!is_list(value) && !is_map(value))
        vm_raise(vm, ERROR_VALUE, "the top level of JSON must be an array or an object");
    return value;
}

static Value encode(Vm *vm, Value self, Args args) {
    if (!is_list(args.at[0]) && !is_map(args.at[0]) && type_of(args.at[0]) != TYPE_INSTANCE)
        vm_fail(vm, FAULT_ARGUMENT_TYPE, args.at[-2], args.at[0], 0);
    return string_value(json_encode(vm, args.at[0], (JsonStyle){.is_classic = true}));
}

const Method ghost_json_module[] = {
    {"decode", 1, 1, decode, "(text: string) -> list | map", "Reads a JSON array or object."},
    {"encode", 1, 1, encode, "(value: list | map | instance) -> string",
     "Writes JSON, with no spaces and with sorted keys."},
    {0},
};
