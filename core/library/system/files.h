/* files.h: whole files and their paths. A function that gives `int` gives 0 or an errno value. */
#pragma once
#include "vm/vm.h"

/* What a request to the file system takes from the budget, besides the bytes that it moves. */
enum { SYSTEM_CALL_STEPS = 128 };

/* The usual English words for an errno value. */
const char *system_error_text(int error);

/* A path as the host takes it. One that holds a zero byte names no file, so it becomes "".
 * This is where each request by path takes its SYSTEM_CALL_STEPS. */
const char *path_for_host(Vm *vm, String *path);
/* Without `.` parts or spare slashes, and with `..` resolved as text. Nothing left gives ".". */
String *path_clean(Vm *vm, const char *path, size_t length);
static inline bool path_is_absolute(const String *path) {
    return string_length(path) && path->bytes[0] == '/';
}
/* The bytes up to and including the last slash. */
uint32_t path_folder_length(const String *path);
/* `path` as seen from the folder that holds `file`, uncleaned. NULL stands for the current one. */
String *path_beside(Vm *vm, const String *file, String *path);
/* The canonical path of something that exists, or else NULL. */
String *path_real(Vm *vm, String *path);
/* For the hint of a file that is not there: "looked in /the/folder". */
String *path_say_searched(Vm *vm, String *path);

int file_read(Vm *vm, String *path, String **contents);
/* Both create the file if need be. Without room for the new contents, the old ones stay. */
int file_replace(Vm *vm, String *path, const String *contents);
int file_append(Vm *vm, String *path, const String *contents);

/* Takes steps for the whole file first, so that a limit never leaves half a copy. */
int file_copy(Vm *vm, String *from, String *to);

/* TextReceivers for the host. One sets a `String *`; the other appends to a List. */
void receive_string(Vm *vm, void *string, const char *bytes, size_t length);
void receive_item(Vm *vm, void *list, const char *bytes, size_t length);
