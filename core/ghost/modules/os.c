/* os.c: the module `ghost:os`. */
#include "ghost/modules/modules.h"
#include "library/system/process.h"
#include "library/text.h"

static Value os_exit(Vm *vm, Value self, Args args) {
    if (args.count > 1) text_print(vm, args.at + 1, 1, ' ', true);
    process_exit(vm, arg_number(args, 0));
}

static Value os_sleep(Vm *vm, Value self, Args args) {
    if (!(arg_number(args, 0) >= 0)) vm_raise(vm, ERROR_VALUE, "`sleep` needs a time of 0 or more");
    return process_sleep(vm, arg_number(args, 0));
}

const Method ghost_os_module[] = {
    {"args", 0, 0, process_arguments, "() -> list", "The script's path, then its arguments."},
    {"exit", 1, 2, os_exit, "(status: number, message?: string) -> null",
     "Prints the message and ends the program."},
    {"sleep", 1, 1, os_sleep, "(milliseconds: number) -> null", "Waits."},
    {"name", 0, 0, process_system_name, "-> string", "The operating system, such as \"linux\"."},
    {0},
};
