/* os.c: Tea's `os` module. */
#include "library/system/files.h"
#include "library/system/process.h"
#include "tea/language.h"
#include "tea/modules/modules.h"

static Value os_processor_name(Vm *vm, Value self, Args args) {
    return string_value(string_from_c(vm, vm->host->processor_name));
}

static Value os_environment(Vm *vm, Value self, Args args) {
    return map_value(map_copy(vm, process_environment(vm)));
}

static Value os_get_variable(Vm *vm, Value self, Args args) {
    Value value = map_get(vm, process_environment(vm), args.at[0]);
    return value == UNSET ? arg_or(args, 1, NIL) : value;
}

static Value os_set_variable(Vm *vm, Value self, Args args) {
    if (args.at[1] == NIL) map_remove(vm, process_environment(vm), args.at[0]);
    else if (is_string(args.at[1])) map_set(vm, process_environment(vm), args.at[0], args.at[1]);
    else vm_raise(vm, ERROR_ARGUMENT, "Expected string or nil");
    return NIL;
}

static Value os_remove(Vm *vm, Value self, Args args) {
    return boolean_value(!vm->host->remove(vm, path_for_host(vm, arg_string(args, 0))));
}

static Value os_rename(Vm *vm, Value self, Args args) {
    return boolean_value(!vm->host->rename(vm, path_for_host(vm, arg_string(args, 0)),
                                           path_for_host(vm, arg_string(args, 1))));
}

static Value os_make_folder(Vm *vm, Value self, Args args) {
    int error = vm->host->make_folder(vm, path_for_host(vm, arg_string(args, 0)));
    if (error)
        vm_raise_hinted(vm, ERROR_SYSTEM, string_from_c(vm, system_error_text(error)),
                        "Cannot create directory");
    return NIL;
}

const Method tea_os_module[] = {
    {"name", 0, 0, process_system_name, "-> string", "The operating system, such as \"linux\"."},
    {"arch", 0, 0, os_processor_name, "-> string", "The processor, such as \"x64\"."},
    {"env", 0, 0, os_environment, "-> map", "The environment as it was at the first import."},
    {"getenv", 1, 2, os_get_variable, "(name: string, default?: string) -> string | nil",
     "An environment variable, or default if it is not set."},
    {"setenv", 2, 2, os_set_variable, "(name: string, value: any) -> nil",
     "Sets a variable to a string, or unsets it for nil, for this script only."},
    {"remove", 1, 1, os_remove, "(path: string) -> bool",
     "Deletes a file or an empty folder, and says whether that worked."},
    {"rename", 2, 2, os_rename, "(source: string, target: string) -> bool",
     "Renames a file or folder, and says whether that worked."},
    {"mkdir", 1, 1, os_make_folder, "(path: string) -> nil", "Makes one folder."},
    {0},
};
