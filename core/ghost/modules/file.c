/* file.c: the module `ghost:file`. Relative paths start at the main script's folder. */
#include <errno.h>

#include "ghost/modules/modules.h"
#include "library/bytes.h"
#include "library/streams.h"
#include "library/system/files.h"
#include "library/system/loader.h"
#include "list/sort.h"

static String *resolve(Vm *vm, Args args, uint32_t index) {
    const Source *script = loader_main_source(vm);
    return path_beside(vm, script ? script->real_path : NULL, arg_string(args, index));
}

static const char *resolve_for_host(Vm *vm, Args args, uint32_t index) {
    return path_for_host(vm, resolve(vm, args, index));
}

/* Gives null, or raises for an errno value. */
static Value check(Vm *vm, Args args, int error) {
    if (!error) return NIL;
    /* In a copy or a move, it may be the second path's folder that is missing. */
    String *path = resolve(vm, args, 0);
    const bool is_missing = error == ENOENT && !path_real(vm, path);
    String *hint = is_missing ? path_say_searched(vm, path) : NULL;
    vm_raise_hinted(vm, ERROR_SYSTEM, hint, "`%s` failed for `%p`: %s", args_method(args)->name,
                    arg_string(args, 0), system_error_text(error));
}

static Value read_whole(Vm *vm, Value self, Args args) {
    String *contents = NULL;
    check(vm, args, file_read(vm, resolve(vm, args, 0), &contents));
    const uint32_t mark = byte_order_mark_size(contents->bytes, string_length(contents));
    return string_value(mark ? string_slice(vm, contents, mark, string_length(contents))
                             : contents);
}

static Value write_whole(Vm *vm, Value self, Args args) {
    return check(vm, args, file_replace(vm, resolve(vm, args, 0), arg_string(args, 1)));
}

static Value append_line(Vm *vm, Value self, Args args) {
    const String *line = string_join(vm, arg_string(args, 1), string_of_byte(vm, '\n'));
    return check(vm, args, file_append(vm, resolve(vm, args, 0), line));
}

enum { EXISTS, IS_FOLDER, SIZE };

static Value inspect(Vm *vm, Value self, Args args) {
    FileStatus status;
    int error = vm->host->status(vm, resolve_for_host(vm, args, 0), &status);
    if (args_method(args)->variant == EXISTS) return boolean_value(!error);
    check(vm, args, error);
    if (args_method(args)->variant == IS_FOLDER) return boolean_value(status.is_folder);
    return foreign_number(status.size);
}

static Value list_names(Vm *vm, Value self, Args args) {
    List *names = list_new(vm, 8);
    check(vm, args, vm->host->list_folder(vm, resolve_for_host(vm, args, 0), receive_item, names));
    list_sort(vm, names, false);
    return list_value(names);
}

static int ensure_folder(Vm *vm, const char *path) {
    FileStatus status;
    int error = vm->host->make_folder(vm, path);
    if (!error || vm->host->status(vm, path, &status)) return error;
    return status.is_folder ? 0 : ENOTDIR;
}

static Value make_folders(Vm *vm, Value self, Args args) {
    String *path = resolve(vm, args, 0);
    const char *whole = path_for_host(vm, path);
    for (uint32_t end = 1; *whole && whole[end]; end++)
        if (whole[end] == '/' && whole[end - 1] != '/')
            check(vm, args, ensure_folder(vm, path_for_host(vm, string_slice(vm, path, 0, end))));
    return check(vm, args, ensure_folder(vm, whole));
}

static Value copy(Vm *vm, Value self, Args args) {
    return check(vm, args, file_copy(vm, resolve(vm, args, 0), resolve(vm, args, 1)));
}

static Value move(Vm *vm, Value self, Args args) {
    return check(
        vm, args,
        vm->host->rename(vm, resolve_for_host(vm, args, 0), resolve_for_host(vm, args, 1)));
}

static Value delete_one(Vm *vm, Value self, Args args) {
    return check(vm, args, vm->host->remove(vm, resolve_for_host(vm, args, 0)));
}

const Method ghost_file_module[] = {
    {"read", 1, 1, read_whole, "(path: string) -> string",
     "The whole of a file, less any byte order mark."},
    {"write", 2, 2, write_whole, "(path: string, text: string) -> null",
     "Replaces a file's content, or creates it."},
    {"append", 2, 2, append_line, "(path: string, text: string) -> null",
     "Adds the text and a newline to a file, or creates it."},
    {"exists", 1, 1, inspect, "(path: string) -> boolean",
     "Whether there is such a file or folder.", .variant = EXISTS},
    {"isDirectory", 1, 1, inspect, "(path: string) -> boolean", "Whether it is a folder.",
     .variant = IS_FOLDER},
    {"size", 1, 1, inspect, "(path: string) -> number", "The size in bytes.", .variant = SIZE},
    {"list", 1, 1, list_names, "(path: string) -> list", "The names in a folder, sorted."},
    {"mkdir", 1, 1, make_folders, "(path: string) -> null", "Makes a folder and its parents."},
    {"copy", 2, 2, copy, "(source: string, target: string) -> null",
     "Copies a file, replacing the target."},
    {"move", 2, 2, move, "(source: string, target: string) -> null", "Renames a file or folder."},
    {"delete", 1, 1, delete_one, "(path: string) -> null", "Deletes a file or an empty folder."},
    {0},
};
