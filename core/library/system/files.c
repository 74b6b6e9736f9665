/* files.c: tidying paths, and reading, writing and copying files through the host. */
#include "library/system/files.h"

#include <errno.h>

#include "library/streams.h"

/* C libraries word these differently, and a script should see one text everywhere. */
const char *system_error_text(int error) {
    switch (error) {
    case EACCES: return "Permission denied";
    case EBADF: return "Bad file descriptor";
    case EBUSY: return "Device or resource busy";
    case EEXIST: return "File exists";
    case EFBIG: return "File too large";
    case EINVAL: return "Invalid argument";
    case EISDIR: return "Is a directory";
    case ELOOP: return "Too many levels of symbolic links";
    case EMFILE: return "Too many open files";
    case ENAMETOOLONG: return "File name too long";
    case ENOENT: return "No such file or directory";
    case ENOMEM: return "Cannot allocate memory";
    case ENOSPC: return "No space left on device";
    case ENOTDIR: return "Not a directory";
    case ENOTEMPTY: return "Directory not empty";
    case EPERM: return "Operation not permitted";
    case EPIPE: return "Broken pipe";
    case EROFS: return "Read-only file system";
    case ESPIPE: return "Illegal seek";
    case EXDEV: return "Invalid cross-device link";
    case EIO: return "Input/output error";
    default: return strerror(error);
    }
}

static const char *path_terminated(Vm *vm, String *path) {
    vm_owe_bytes(vm, string_length(path));
    return memchr(path->bytes, 0, string_length(path)) ? "" : string_terminated(vm, path);
}

const char *path_for_host(Vm *vm, String *path) {
    vm_owe_bytes(vm, (size_t)SYSTEM_CALL_STEPS * 64);
    return path_terminated(vm, path);
}

String *path_clean(Vm *vm, const char *path, size_t length) {
    Buffer clean = {0};
    size_t root = length && *path == '/';
    size_t fixed = root; /* What `..` cannot remove: the root, or earlier `..` parts. */
    vm_charge(vm, (uint32_t)length);
    buffer_add(vm, &clean, "/", root);
    for (size_t start = 0, end; start < length; start = end + 1) {
        for (end = start; end < length && path[end] != '/';) end++;
        size_t size = end - start;
        bool is_dots = size <= 2 && memcmp(path + start, "..", size) == 0;
        if (is_dots && size < 2) continue;
        if (is_dots && clean.length > fixed) {
            while (--clean.length > fixed && clean.bytes[clean.length] != '/') continue;
        } else if (!is_dots || !root) {
            if (clean.length > root) buffer_add_byte(vm, &clean, '/');
            buffer_add(vm, &clean, path + start, size);
            if (is_dots) fixed = clean.length;
        }
    }
    if (!clean.length) buffer_add_byte(vm, &clean, '.');
    return buffer_finish(vm, &clean);
}

uint32_t path_folder_length(const String *path) {
    uint32_t length = string_length(path);
    while (length && path->bytes[length - 1] != '/') length--;
    return length;
}

String *path_beside(Vm *vm, const String *file, String *path) {
    if (!file || path_is_absolute(path)) return path;
    Buffer joined = {0};
    buffer_add(vm, &joined, file->bytes, path_folder_length(file));
    buffer_add_string(vm, &joined, path);
    return buffer_finish(vm, &joined);
}

/* Every run asks this of its own name, so it must leave a small step limit unspent. */
String *path_real(Vm *vm, String *path) {
    String *real = NULL;
    return vm->host->real_path(vm, path_terminated(vm, path), receive_string, &real) ? NULL : real;
}

String *path_say_searched(Vm *vm, String *path) {
    String *folder = path_clean(vm, path->bytes, path_folder_length(path));
    /* The folder may be missing too, so it is the start of a relative path that is made real. */
    const String *start = path_is_absolute(path) ? NULL : path_real(vm, string_of_byte(vm, '.'));
    if (start) {
        folder = string_format(vm, "%p/%p", start, folder);
        folder = path_clean(vm, folder->bytes, string_length(folder));
    }
    return string_format(vm, "looked in %p", folder);
}

typedef struct Reading {
    HostFile *file;
    Buffer text;
    int error;
} Reading;

static void read_to_end(Vm *vm, void *context) {
    Reading *reading = context;
    reading->error = stream_add(vm, reading->file, &reading->text, UINT64_MAX, false);
}

int file_read(Vm *vm, String *path, String **contents) {
    Reading reading = {0};
    int error = vm->host->open(vm, path_for_host(vm, path), "rb", &reading.file);
    if (error) return error;
    bool is_whole = vm_protect(vm, read_to_end, &reading);
    vm->host->close(vm, reading.file);
    if (!is_whole) vm_rethrow(vm);
    *contents = buffer_finish(vm, &reading.text);
    return reading.error;
}

static int write_in_mode(Vm *vm, const char *path, const char *mode, const char *bytes,
                         size_t length) {
    HostFile *file;
    int error = vm->host->open(vm, path, mode, &file);
    if (error) return error;
    error = vm->host->write(vm, file, bytes, length);
    int late_error = vm->host->close(vm, file);
    return error ? error : late_error;
}

int file_append(Vm *vm, String *path, const String *contents) {
    vm_charge_bytes(vm, string_length(contents));
    return write_in_mode(vm, path_for_host(vm, path), "ab", contents->bytes,
                         string_length(contents));
}

/* Writing in place keeps the file's links, owner and permissions. A file that is to grow first
 * claims the room at its end, so that a full disk shows while the old contents are still there. */
int file_replace(Vm *vm, String *path, const String *contents) {
    const char *name = path_for_host(vm, path);
    size_t length = string_length(contents);
    FileStatus old;
    vm_charge_bytes(vm, length);
    if (!vm->host->status(vm, name, &old) && old.size > 0 && old.size < (double)length) {
        size_t kept = (size_t)old.size;
        int error = write_in_mode(vm, name, "ab", contents->bytes + kept, length - kept);
        String *grown;
        if (error && !file_read(vm, path, &grown) && string_length(grown) > kept)
            write_in_mode(vm, name, "wb", grown->bytes, kept);
        if (error) return error;
    }
    return write_in_mode(vm, name, "wb", contents->bytes, length);
}

int file_copy(Vm *vm, String *from, String *to) {
    const char *source = path_for_host(vm, from);
    FileStatus status;
    if (!vm->host->status(vm, source, &status))
        vm_charge_bytes(vm, status.size < (double)UINT32_MAX ? (size_t)status.size : UINT32_MAX);
    return vm->host->copy(vm, source, path_for_host(vm, to));
}

void receive_string(Vm *vm, void *string, const char *bytes, size_t length) {
    *(String **)string = string_new(vm, bytes, length);
}

void receive_item(Vm *vm, void *list, const char *bytes, size_t length) {
    vm_charge(vm, 16);
    list_append(vm, list, string_value(string_new(vm, bytes, length)));
}
