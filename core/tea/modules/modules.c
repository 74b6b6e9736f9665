/* modules.c: the table of Tea's standard modules. */
#include "tea/modules/modules.h"

#include "library/modules/modules.h"
#include "tea/language.h"

enum { FIRST_MODULE = 3 };

const Library tea_libraries[] = {
    {"", tea_globals},
    {"Buffer", tea_buffer_methods},
    {"File", tea_file_methods},
    [FIRST_MODULE] = {"math", tea_math_module},
    {"io", tea_io_module},
    {"os", tea_os_module},
    {"sys", tea_sys_module},
    {"time", tea_time_module},
    {"random", tea_random_module},
    {"utf8", tea_utf8_module},
    {"debug", tea_debug_module},
    STEEP_MODULES,
    {0},
};

const Method *tea_standard_module(const String *name) {
    const Library *library = tea_libraries + FIRST_MODULE;
    while (library->name && !string_is(name, library->name)) library++;
    return library->rows;
}
