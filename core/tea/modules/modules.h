/* modules.h: Tea's standard modules, its Buffer class and its format strings. */
#pragma once
#include "vm/vm.h"

extern const Method tea_math_module[], tea_io_module[], tea_os_module[], tea_sys_module[],
    tea_time_module[], tea_random_module[], tea_utf8_module[], tea_debug_module[];
extern const Method tea_buffer_methods[], tea_file_methods[];

/* The globals, the classes that are not a type's own, and then the modules. */
extern const Library tea_libraries[];

/* The rows of the standard module of that name, or NULL. */
const Method *tea_standard_module(const String *name);

/* The body of String's `format`. */
Value tea_string_format(Vm *vm, Value self, Args args);
/* Fills `template` with the arguments from `first` on. May give PENDING. */
Value tea_format(Vm *vm, String *template, Args args, uint32_t first);
