/* os_host.c: files, streams, clocks and the environment through POSIX, as a Host. */
#include "api/os_host.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __wasm__
#include <stdio_ext.h>
#endif

#include "api/zone.h"

extern char **environ;

#if defined(__APPLE__)
#define SYSTEM_NAME "darwin"
#elif defined(__linux__)
#define SYSTEM_NAME "linux"
#else
#define SYSTEM_NAME "unix"
#endif

#if defined(__x86_64__)
#define PROCESSOR_NAME "x64"
#elif defined(__aarch64__)
#define PROCESSOR_NAME "arm64"
#else
#define PROCESSOR_NAME "unknown"
#endif

enum { READ_SIZE = 16384, LONGEST_NAP_MS = 10 };

static int code_unless(bool succeeded) { return succeeded ? 0 : errno; }

/* Streams */

static HostFile *standard_stream(Vm *vm, Stream stream) {
    return (HostFile *)(stream == STREAM_INPUT ? stdin : stream == STREAM_OUTPUT ? stdout : stderr);
}

static bool is_terminal(Vm *vm, Stream stream) {
    return isatty(fileno((FILE *)standard_stream(vm, stream)));
}

static int open_file(Vm *vm, const char *path, const char *mode, HostFile **file) {
    *file = (HostFile *)fopen(path, mode);
    return code_unless(*file);
}

static int close_file(Vm *vm, HostFile *file) { return code_unless(fclose((FILE *)file) == 0); }

/* A signal is how a cancellation or a timer gets through to a call that is waiting. */
static int stream_failure(Vm *vm) {
    int code = errno;
    if (code == EINTR) vm_check_limits(vm);
    return code;
}

static size_t read_line(FILE *file, char *bytes, size_t room) {
    size_t length = 0;
    flockfile(file);
    for (int byte = 0; length < room && byte != '\n' && (byte = getc_unlocked(file)) != EOF;)
        bytes[length++] = (char)byte;
    funlockfile(file);
    return length;
}

static int read_bytes(Vm *vm, HostFile *handle, char *bytes, size_t *length, bool one_line) {
    FILE *file = (FILE *)handle;
    if (vm->budget.cancelled) vm_check_limits(vm);
    clearerr(file);
    errno = EBADF; /* musl gives no reason for refusing a file that is open the other way. */
    *length = one_line ? read_line(file, bytes, *length) : fread(bytes, 1, *length, file);
    return ferror(file) ? stream_failure(vm) : 0;
}

static int flush_file(Vm *vm, HostFile *file) { return code_unless(fflush((FILE *)file) == 0); }

/* C asks for a seek between a read and a write. Without it, Emscripten's library would write after
 * all that it has read ahead. */
static void turn_to_writing(FILE *file) {
#ifdef __wasm__
    if (__freading(file)) fseeko(file, 0, SEEK_CUR);
#endif
}

static int write_bytes(Vm *vm, HostFile *handle, const char *bytes, size_t length) {
    FILE *file = (FILE *)handle;
    /* The two standard streams often lead to one place, where they should arrive in order. */
    int code = file == stderr ? flush_file(vm, (HostFile *)stdout) : 0;
    turn_to_writing(file);
    errno = EBADF; /* As in read_bytes. */
    return fwrite(bytes, 1, length, file) == length ? code : stream_failure(vm);
}

static int seek_file(Vm *vm, HostFile *handle, int whence, double *offset) {
    FILE *file = (FILE *)handle;
    if (!fits_integer(*offset)) return EINVAL;
    if (fseeko(file, (off_t)*offset, whence) != 0) return errno;
    *offset = (double)ftello(file);
    return 0;
}

static int set_buffering(Vm *vm, HostFile *file, int mode, size_t size) {
    return setvbuf((FILE *)file, NULL, mode, size) == 0 ? 0 : EINVAL;
}

String *os_read_all(Vm *vm, FILE *file) {
    Buffer text = {0};
    for (size_t length = READ_SIZE; length == READ_SIZE; text.length += length)
        length = fread(buffer_reserve(vm, &text, READ_SIZE), 1, READ_SIZE, file);
    return ferror(file) ? NULL : buffer_finish(vm, &text);
}

typedef struct Reading {
    FILE *file;
    String *text;
    int code;
} Reading;

static void read_opened(Vm *vm, void *context) {
    Reading *reading = context;
    reading->text = os_read_all(vm, reading->file);
    reading->code = errno;
}

String *os_read_file(Vm *vm, const char *path, bool *opened) {
    Reading reading = {.file = fopen(path, "rb")};
    if (opened) *opened = reading.file != NULL;
    if (!reading.file) return NULL;
    bool finished = vm_protect(vm, read_opened, &reading);
    fclose(reading.file);
    if (!finished) vm_rethrow(vm);
    errno = reading.code;
    return reading.text;
}

/* Paths */

static int file_status(Vm *vm, const char *path, FileStatus *status) {
    struct stat facts;
    if (stat(path, &facts) != 0) return errno;
    *status = (FileStatus){.size = (double)facts.st_size, .is_folder = S_ISDIR(facts.st_mode)};
    return 0;
}

typedef struct Listing {
    DIR *folder;
    TextReceiver each_name;
    void *receiver;
    int code;
} Listing;

static void list_opened(Vm *vm, void *context) {
    Listing *listing = context;
    for (const struct dirent *entry; errno = 0, entry = readdir(listing->folder);) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            listing->each_name(vm, listing->receiver, name, strlen(name));
    }
    listing->code = errno;
}

static int list_folder(Vm *vm, const char *path, TextReceiver each_name, void *receiver) {
    Listing listing = {opendir(path), each_name, receiver};
    if (!listing.folder) return errno;
    bool finished = vm_protect(vm, list_opened, &listing);
    closedir(listing.folder);
    if (!finished) vm_rethrow(vm);
    return listing.code;
}

static int make_folder(Vm *vm, const char *path) { return code_unless(mkdir(path, 0777) == 0); }
static int remove_path(Vm *vm, const char *path) { return code_unless(remove(path) == 0); }

static int rename_path(Vm *vm, const char *from, const char *to) {
    return code_unless(rename(from, to) == 0);
}

static int transfer(int source, int target) {
    char bytes[READ_SIZE];
    for (ssize_t length; (length = read(source, bytes, sizeof bytes)) != 0;) {
        if (length < 0) return errno;
        for (ssize_t done = 0, written; done < length; done += written)
            if ((written = write(target, bytes + done, (size_t)(length - done))) < 0) return errno;
    }
    return 0;
}

/* Claims the room for a copy while the target still has its old contents. */
static int claim_room(int target, off_t old_size, off_t size) {
#if defined(__linux__) || defined(__wasm__)
    const int code = size > old_size ? posix_fallocate(target, 0, size) : 0;
    if (code == ENOSPC || code == EDQUOT || code == EFBIG)
        return ftruncate(target, old_size) == 0 ? code : errno;
#endif
    return 0;
}

/* All that can be refused is refused before the target changes. */
static int copy_opened(int source, const char *to) {
    struct stat original, existing;
    if (fstat(source, &original) != 0) return errno;
    if (!S_ISREG(original.st_mode)) return S_ISDIR(original.st_mode) ? EISDIR : EINVAL;
    const bool replaces = stat(to, &existing) == 0 && S_ISREG(existing.st_mode);
    if (replaces && existing.st_dev == original.st_dev && existing.st_ino == original.st_ino)
        return 0;
    int target = open(to, O_WRONLY | O_CREAT | O_CLOEXEC, original.st_mode & 0777);
    if (target < 0) return errno;
    int code = replaces ? claim_room(target, existing.st_size, original.st_size) : 0;
    if (!code) code = transfer(source, target);
    if (!code && replaces) code = code_unless(ftruncate(target, lseek(target, 0, SEEK_CUR)) == 0);
    return close(target) == 0 ? code : errno;
}

static int copy_file(Vm *vm, const char *from, const char *to) {
    int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0) return errno;
    int code = copy_opened(source, to);
    close(source);
    return code;
}

static int real_path(Vm *vm, const char *path, TextReceiver receive, void *receiver) {
    char resolved[PATH_MAX];
    if (!realpath(path, resolved)) return errno;
    receive(vm, receiver, resolved, strlen(resolved));
    return 0;
}

/* The process */

static bool no_module_source(Vm *vm, const char *name, TextReceiver receive, void *receiver) {
    return false;
}

static void environment(Vm *vm, TextReceiver each_pair, void *receiver) {
    for (char **pair = environ; pair && *pair; pair++)
        each_pair(vm, receiver, *pair, strlen(*pair));
}

static void arguments(Vm *vm, TextReceiver each_argument, void *receiver) {
    const CommandLine *line = vm->host_context;
    for (int index = line->first; index < line->count; index++)
        each_argument(vm, receiver, line->words[index], strlen(line->words[index]));
}

static double now(Vm *vm, Clock clock) {
    static const clockid_t clocks[] = {[CLOCK_STEADY] = CLOCK_MONOTONIC,
                                       [CLOCK_CALENDAR] = CLOCK_REALTIME,
                                       [CLOCK_PROCESSOR] = CLOCK_PROCESS_CPUTIME_ID};
    struct timespec time;
    clock_gettime(clocks[clock], &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

/* In naps, because another thread cannot wake this one to say that the run is cancelled. */
static Value sleep_for(Vm *vm, double milliseconds) {
    double end = now(vm, CLOCK_STEADY) + milliseconds;
    for (double left = milliseconds; left > 0 && !vm->budget.cancelled;
         left = end - now(vm, CLOCK_STEADY))
        nanosleep(&(struct timespec){.tv_nsec = (long)(fmin(left, LONGEST_NAP_MS) * 1e6)}, NULL);
    return NIL;
}

#define COMMON_ENTRIES                                                                          \
    .system_name = SYSTEM_NAME, .processor_name = PROCESSOR_NAME, .stream = standard_stream,    \
    .is_terminal = is_terminal, .close = close_file, .write = write_bytes, .flush = flush_file, \
    .module_source = no_module_source, .arguments = arguments, .now = now, .sleep = sleep_for,  \
    .zone_offset = zone_offset

const Host os_host = {
    COMMON_ENTRIES,
    .open = open_file,
    .read = read_bytes,
    .seek = seek_file,
    .set_buffering = set_buffering,
    .status = file_status,
    .list_folder = list_folder,
    .make_folder = make_folder,
    .remove = remove_path,
    .rename = rename_path,
    .copy = copy_file,
    .real_path = real_path,
    .environment = environment,
};

/* The sandbox */

static int read_nothing(Vm *vm, HostFile *file, char *bytes, size_t *length, bool one_line) {
    *length = 0;
    return 0;
}

static void no_environment(Vm *vm, TextReceiver each_pair, void *receiver) {}
static int deny_open(Vm *vm, const char *path, const char *mode, HostFile **file) { return EACCES; }
static int deny_seek(Vm *vm, HostFile *file, int whence, double *offset) { return EACCES; }
static int deny_buffering(Vm *vm, HostFile *file, int mode, size_t size) { return EACCES; }
static int deny_status(Vm *vm, const char *path, FileStatus *status) { return EACCES; }
static int deny_text(Vm *vm, const char *path, TextReceiver each, void *receiver) { return EACCES; }
static int deny_path(Vm *vm, const char *path) { return EACCES; }
static int deny_paths(Vm *vm, const char *from, const char *to) { return EACCES; }

const Host os_sandbox_host = {
    COMMON_ENTRIES,
    .open = deny_open,
    .read = read_nothing,
    .seek = deny_seek,
    .set_buffering = deny_buffering,
    .status = deny_status,
    .list_folder = deny_text,
    .make_folder = deny_path,
    .remove = deny_path,
    .rename = deny_paths,
    .copy = deny_paths,
    .real_path = deny_text,
    .environment = no_environment,
};
