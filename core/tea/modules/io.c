/* io.c: Tea's `io` module and its files. */
#include <errno.h>
#include <stdio.h>

#include "library/streams.h"
#include "library/system/files.h"
#include "library/system/waiting.h"
#include "library/text.h"
#include "tea/language.h"
#include "tea/modules/modules.h"

typedef struct File {
    HostFile *handle;
    bool is_open, is_standard, is_binary;
    bool has_moved; /* It is past its start. Read this through moved_flag. */
} File;

static File *as_file(Value value) { return as_userdata(value)->data; }

static HostFile *handle_of(Vm *vm, Value self) {
    if (!as_file(self)->is_open) vm_raise(vm, ERROR_SYSTEM, "Attempt to use a closed file");
    return as_file(self)->handle;
}

static bool is_input(Vm *vm, Value self) {
    return as_file(self)->handle == vm->host->stream(vm, STREAM_INPUT);
}

/* Standard input has one position, which `input` shares. */
static bool *moved_flag(Vm *vm, Value self) {
    return is_input(vm, self) ? &vm->has_read_input : &as_file(self)->has_moved;
}

/* The place of the first argument among three words. */
static int choose(Vm *vm, Args args, const char *const words[3]) {
    for (int i = 0; i < 3; i++)
        if (string_is(arg_string(args, 0), words[i])) return i;
    vm_raise(vm, ERROR_ARGUMENT, "Invalid option '%p'", arg_string(args, 0));
}

static uint64_t size_argument(Vm *vm, Args args, uint32_t index, uint64_t absent) {
    if (index >= args.count) return absent;
    if (arg_index(args, index) < 0) tea_argument_error(vm, args, index, "Number out of range");
    return (uint64_t)arg_index(args, index);
}

static Value file_put(Vm *vm, Value self, Args args) {
    HostFile *handle = handle_of(vm, self);
    for (uint32_t i = 0; i < args.count; i++) {
        const String *text = as_string(text_of(vm, args.at[i]));
        stream_write(vm, handle, text->bytes, string_length(text));
        if (string_length(text)) as_file(self)->has_moved = true;
    }
    return NIL;
}

static Value file_take(Vm *vm, Value self, Args args) {
    HostFile *handle = handle_of(vm, self);
    const uint64_t most = size_argument(vm, args, 0, UINT64_MAX);
    if (is_input(vm, self) && !host_has_input(vm, (double)most))
        return call_when_ready(vm, file_take, self, args);
    String *bytes = stream_read(vm, handle, most);
    if (string_length(bytes)) *moved_flag(vm, self) = true;
    return string_value(bytes);
}

static Value file_read_line(Vm *vm, Value self, Args args) {
    HostFile *handle = handle_of(vm, self);
    if (is_input(vm, self) && !host_has_input(vm, A_LINE))
        return call_when_ready(vm, file_read_line, self, args);
    bool *has_moved = moved_flag(vm, self);
    const LineKind kind = as_file(self)->is_binary ? LINE_BINARY
                          : *has_moved             ? LINE_TEXT
                                                   : LINE_FIRST_TEXT;
    *has_moved = true;
    String *line = stream_read_line(vm, handle, kind);
    return line ? string_value(line) : NIL;
}

static Value next_line(Vm *vm, Value self, Args args) {
    return file_read_line(vm, args_native(args)->values[0], args);
}

static Value file_iterate(Vm *vm, Value self, Args args) {
    static const Method row = {"iter", 0, 0, next_line};
    handle_of(vm, self);
    Value iterator = native_new(vm, &row, 1);
    as_native(iterator)->values[0] = self;
    return iterator;
}

static Value file_seek(Vm *vm, Value self, Args args) {
    static const char *const words[] = {"set", "cur", "end"};
    static const int origins[] = {SEEK_SET, SEEK_CUR, SEEK_END};
    HostFile *handle = handle_of(vm, self);
    int origin = args.count ? origins[choose(vm, args, words)] : SEEK_CUR;
    double offset = args.count > 1 ? (double)arg_index(args, 1) : 0;
    vm_charge(vm, SYSTEM_CALL_STEPS);
    stream_check(vm, vm->host->seek(vm, handle, origin, &offset));
    *moved_flag(vm, self) = offset > 0;
    return foreign_number(offset);
}

static Value file_flush(Vm *vm, Value self, Args args) {
    vm_charge(vm, SYSTEM_CALL_STEPS);
    stream_flush(vm, handle_of(vm, self));
    return NIL;
}

static Value file_set_buffering(Vm *vm, Value self, Args args) {
    static const char *const words[] = {"full", "line", "no"};
    static const int modes[] = {_IOFBF, _IOLBF, _IONBF};
    const uint64_t largest = 1 << 20;
    HostFile *handle = handle_of(vm, self);
    int mode = modes[choose(vm, args, words)];
    uint64_t size = size_argument(vm, args, 1, 512);
    stream_check(vm, vm->host->set_buffering(vm, handle, mode, size < largest ? size : largest));
    return NIL;
}

static Value file_close(Vm *vm, Value self, Args args) {
    HostFile *handle = handle_of(vm, self);
    if (as_file(self)->is_standard) vm_raise(vm, ERROR_SYSTEM, "Cannot close standard file");
    as_file(self)->is_open = false;
    stream_check(vm, vm->host->close(vm, handle));
    return NIL;
}

static Value file_to_string(Vm *vm, Value self, Args args) {
    return string_value(string_from_c(vm, as_file(self)->is_open ? "<file>" : "<file (closed)>"));
}

const Method tea_file_methods[] = {
    {"write", 0, ANY_COUNT, file_put, "(...values: string | number) -> nil",
     "Writes the values with nothing between them."},
    {"read", 0, 1, file_take, "(count?: number) -> string",
     "The rest of the file, or up to count bytes."},
    {"readline", 0, 0, file_read_line, "() -> string | nil",
     "The next line without its LF or CR LF, or nil at the end."},
    {"iter", 0, 0, file_iterate, "() -> function", "A function that gives each line, then nil."},
    {"seek", 0, 2, file_seek, "(whence?: string, offset?: number) -> number",
     "Moves from \"set\", \"cur\" or \"end\" and gives the new position."},
    {"flush", 0, 0, file_flush, "() -> nil", "Writes out what is buffered."},
    {"setvbuf", 1, 2, file_set_buffering, "(mode: string, size?: number) -> nil",
     "Sets buffering to \"full\", \"line\" or \"no\"."},
    {"close", 0, 0, file_close, "() -> nil", "Closes the file."},
    {"tostring", 0, 0, file_to_string, "() -> string", "Says whether the file is closed."},
    {0},
};

static Value io_file_class(Vm *vm, Value self, Args args) {
    Value *class = &vm->roots[ROOT_FILE_CLASS];
    if (*class == NIL) *class = object_value(class_new_builtin(vm, "File", tea_file_methods));
    return *class;
}

/* A finalizer cannot raise, so a last write that fails here is reported on standard error,
 * and left for the command to find. */
static void close_forgotten(Vm *vm, Userdata *userdata) {
    static const char warning[] = "Could not write a file that was never closed\n";
    const File *file = userdata->data;
    if (!file->is_open || file->is_standard || !vm->host->close(vm, file->handle)) return;
    vm->has_lost_write = true;
    Catcher *catcher = vm->stack.catcher;
    vm->stack.catcher = NULL; /* Or a limit could end the write, and the collection with it. */
    vm->host->write(vm, vm->host->stream(vm, STREAM_ERROR), warning, sizeof warning - 1);
    vm->stack.catcher = catcher;
}

static Value file_new(Vm *vm, File file) {
    Class *class = as_class(io_file_class(vm, NIL, (Args){0}));
    Userdata *userdata = userdata_new(vm, class, sizeof file, 0);
    *(File *)userdata->data = file;
    userdata->finalize = close_forgotten;
    return object_value(userdata);
}

static Value io_standard_file(Vm *vm, Value self, Args args) {
    return file_new(vm, (File){vm->host->stream(vm, args_method(args)->variant), true, true});
}

/* Whether C defines it. */
static bool is_mode(const char *mode) {
    char first = *mode++;
    if (first != 'r' && first != 'w' && first != 'a') return false;
    bool is_binary = *mode == 'b';
    mode += is_binary;
    mode += *mode == '+';
    mode += !is_binary && *mode == 'b';
    mode += first == 'w' && *mode == 'x';
    return !*mode;
}

enum { PATH, MODE, SLOT_COUNT };

/* Gives UNSET if too many files are open and this is not the last try. */
static Value try_to_open(Vm *vm, String *path, String *mode_name, bool is_last_try) {
    const char *mode = path_for_host(vm, mode_name);
    Value opened = file_new(vm, (File){0});
    File *file = as_file(opened);
    int error =
        is_mode(mode) ? vm->host->open(vm, path_for_host(vm, path), mode, &file->handle) : EINVAL;
    if (error == EMFILE && !is_last_try) return UNSET;
    if (error) {
        String *hint = string_from_c(vm, system_error_text(error));
        if (error == ENOENT) hint = string_format(vm, "%p; %p", hint, path_say_searched(vm, path));
        vm_raise_hinted(vm, ERROR_SYSTEM, hint, "Unable to open file '%p'", path);
    }
    file->is_open = true;
    file->is_binary = strchr(mode, 'b');
    return opened;
}

/* A collection closes the files that the script has let go of. */
static Value collect_and_open(Vm *vm, Value *slots, Value result) {
    String *path = as_string(slots[PATH]), *mode = as_string(slots[MODE]);
    vm_collect_garbage(vm);
    return try_to_open(vm, path, mode, true);
}

static Value io_open(Vm *vm, Value self, Args args) {
    String *mode = args.count > 1 ? arg_string(args, 1) : string_of_byte(vm, 'r');
    Value opened = try_to_open(vm, arg_string(args, 0), mode, false);
    if (opened != UNSET) return opened;
    Value *slots = task_begin(vm, collect_and_open, SLOT_COUNT);
    slots[PATH] = args.at[0];
    slots[MODE] = string_value(mode);
    return PENDING;
}

const Method tea_io_module[] = {
    {"open", 1, 2, io_open, "(path: string, mode?: string) -> File",
     "Opens a file in a mode of C's fopen, by default \"r\"."},
    {"stdin", 0, 0, io_standard_file, "-> File", "Standard input.", .variant = STREAM_INPUT},
    {"stdout", 0, 0, io_standard_file, "-> File", "Standard output.", .variant = STREAM_OUTPUT},
    {"stderr", 0, 0, io_standard_file, "-> File", "Standard error.", .variant = STREAM_ERROR},
    {"File", 0, 0, io_file_class, "-> class", "The class of files."},
    {0},
};
