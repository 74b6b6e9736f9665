/* streams.h: reading and writing the host's open files. A failure raises ERROR_SYSTEM. */
#pragma once
#include "vm/vm.h"

/* Raises for an errno value other than 0. */
void stream_check(Vm *vm, int error);

/* Counts against the output limit if `file` is standard output or error. */
void stream_write(Vm *vm, HostFile *file, const char *bytes, size_t length);
void stream_flush(Vm *vm, HostFile *file);
/* Up to `most` bytes: fewer only at the end. */
String *stream_read(Vm *vm, HostFile *file, uint64_t most);
/* How a line is read. A line of text ends in LF or CR LF, and the first of a file may start with
 * a byte order mark. A binary line loses only its LF. */
typedef enum { LINE_BINARY, LINE_TEXT, LINE_FIRST_TEXT } LineKind;

/* The next line without its ending or mark, or NULL at the end. */
String *stream_read_line(Vm *vm, HostFile *file, LineKind kind);
/* The size of the byte order mark that these bytes start with, or 0. */
static inline uint32_t byte_order_mark_size(const char *bytes, size_t length) {
    return length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

/* Reads until `text` has `most` bytes, or a whole line. It gives an errno value instead of raising.
 */
int stream_add(Vm *vm, HostFile *file, Buffer *text, uint64_t most, bool one_line);

/* To standard output. */
void output_write(Vm *vm, const char *bytes, size_t length);
/* A built-in that shows its argument, if it has one, and gives a line of standard input or NIL. */
Value input_ask(Vm *vm, Value self, Args args);
