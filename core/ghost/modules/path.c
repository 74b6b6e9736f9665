/* path.c: the module `ghost:path`, which works on strings only. */
#include "ghost/modules/modules.h"
#include "library/bytes.h"
#include "library/system/files.h"

static Value join(Vm *vm, Value self, Args args) {
    Buffer joined = {0};
    for (uint32_t i = 0; i < args.count; i++) {
        if (joined.length) buffer_add_byte(vm, &joined, '/');
        buffer_add_string(vm, &joined, arg_string(args, i));
    }
    return string_value(joined.length ? path_clean(vm, joined.bytes, joined.length)
                                      : vm->strings.empty);
}

static Value last_part(Vm *vm, Value self, Args args) {
    String *path = arg_string(args, 0);
    uint32_t end = string_length(path);
    if (!end) return string_value(string_of_byte(vm, '.'));
    vm_charge(vm, end / 4);
    while (end && path->bytes[end - 1] == '/') end--;
    if (!end) return string_value(string_of_byte(vm, '/'));
    path = string_slice(vm, path, 0, end);
    return string_value(string_slice(vm, path, path_folder_length(path), end));
}

static Value folder(Vm *vm, Value self, Args args) {
    const String *path = arg_string(args, 0);
    vm_charge(vm, string_length(path) / 4);
    return string_value(path_clean(vm, path->bytes, path_folder_length(path)));
}

static Value extension(Vm *vm, Value self, Args args) {
    String *path = arg_string(args, 0);
    int64_t dot = string_find_last(vm, path, string_of_byte(vm, '.'));
    if (dot < 0 || dot < path_folder_length(path)) return string_value(vm->strings.empty);
    return string_value(string_slice(vm, path, (uint32_t)dot, string_length(path)));
}

static Value is_absolute(Vm *vm, Value self, Args args) {
    return boolean_value(path_is_absolute(arg_string(args, 0)));
}

const Method ghost_path_module[] = {
    {"join", 1, ANY_COUNT, join, "(...parts: string) -> string",
     "The parts joined with slashes, and cleaned."},
    {"basename", 1, 1, last_part, "(path: string) -> string", "The last part."},
    {"dirname", 1, 1, folder, "(path: string) -> string",
     "Everything up to the last slash, cleaned."},
    {"extname", 1, 1, extension, "(path: string) -> string", "The last part from its last dot."},
    {"isAbsolute", 1, 1, is_absolute, "(path: string) -> boolean",
     "Whether it starts with a slash."},
    {0},
};
