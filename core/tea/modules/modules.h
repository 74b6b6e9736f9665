/* modules.h: Tea's standard modules, its Buffer class and its format strings. */
#pragma once
#include "vm/vm.h"

extern const Method tea_math_module[], tea_io_module[], tea_os_module[], tea_sys_module[],
    tea_time_module[], tea_random_module[], tea_utf8_module[], tea_debug_module[];
extern const Method tea_buffer_methods[], tea_file_methods[];

/* Entries for a table of Library. */
#define TEA_MODULES                                                                        \
    {"math", tea_math_module}, {"io", tea_io_module}, {"os", tea_os_module},               \
        {"sys", tea_sys_module}, {"time", tea_time_module}, {"random", tea_random_module}, \
        {"utf8", tea_utf8_module}, {                                                       \
        "debug", tea_debug_module                                                          \
    }
#define TEA_LIBRARY_CLASSES \
    {"Buffer", tea_buffer_methods}, { "File", tea_file_methods }

/* Makes the standard module of that name and registers it in `vm->modules`, where the caller has
 * already looked. NULL if there is none. */
Module *tea_open_standard_module(Vm *vm, String *name);

/* The class for the global `Buffer`. Make it once. */
Class *tea_buffer_class_new(Vm *vm);

/* The body of String's `format`. */
Value tea_string_format(Vm *vm, Value self, Args args);
/* Fills `template` with the arguments from `first` on. May give PENDING. */
Value tea_format(Vm *vm, String *template, Args args, uint32_t first);
