/* sys.c: Tea's `sys` module. */
#include "library/reader.h"
#include "library/system/process.h"
#include "tea/modules/modules.h"

static Value sys_exit(Vm *vm, Value self, Args args) {
    Value status = arg_or(args, 0, TRUE_VALUE);
    process_exit(vm, is_number(status) ? as_number(status) : status == FALSE_VALUE);
}

static Value sys_version(Vm *vm, Value self, Args args) {
    static const char names[][6] = {"major", "minor", "patch"};
    Map *version = map_new(vm);
    static const char text[] = STEEP_VERSION;
    Reader reader = {text, text + sizeof text};
    for (size_t i = 0; i < COUNT_OF(names); i++, reader.at++)
        map_set_field_c(vm, version, names[i],
                        number_value(reader_take_number(&reader, 10, 1, UINT32_MAX)));
    return map_value(version);
}

static Value sys_bits(Vm *vm, Value self, Args args) { return number_value(8 * sizeof(void *)); }

static Value sys_byte_order(Vm *vm, Value self, Args args) {
    return string_value(
        string_from_c(vm, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "big" : "little"));
}

const Method tea_sys_module[] = {
    {"argv", 0, 0, process_arguments, "-> list", "The script's path, then its arguments."},
    {"exit", 0, 1, sys_exit, "(status?: number | bool) -> nil",
     "Ends the program. true means 0 and false means 1."},
    {"version", 0, 0, sys_version, "-> map", "Steep's major, minor and patch numbers."},
    {"bits", 0, 0, sys_bits, "-> number", "The size of an address: 64 or 32."},
    {"byteorder", 0, 0, sys_byte_order, "-> string", "\"little\" or \"big\"."},
    {0},
};
