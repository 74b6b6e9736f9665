/* os_host.h: the Host table over a POSIX system. */
#pragma once
#include <stdio.h>

#include "vm/vm.h"

/* The host context of a state that uses one of the tables below. */
typedef struct CommandLine {
    char **words;
    int count;
    int first; /* Scripts see the words from this one on. */
} CommandLine;

extern const Host os_host;

/* Has standard output and error, the clocks and the time zones. Its standard input is empty, and
 * it has no environment and no files. */
extern const Host os_sandbox_host;

/* The rest of an open file. NULL, with the reason in errno, if reading fails. */
String *os_read_all(Vm *vm, FILE *file);

/* A whole file, or NULL as above. `opened` may be NULL, and tells which of the two steps failed. */
String *os_read_file(Vm *vm, const char *path, bool *opened);
