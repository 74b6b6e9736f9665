/* files.c: the POSIX calls on paths that core/api/os_host.c makes.
 *
 * An import gives a negative errno value if it fails. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "node.h"

/* web/command/files.ts writes this. The device and the file's number make up its identity. */
typedef struct Facts {
    int64_t mode, size, device, number;
} Facts;

FROM_NODE(open) int node_open(const char *path, int flags, mode_t mode);
FROM_NODE(status) int node_status(const char *path, int descriptor, Facts *facts);
FROM_NODE(truncate) int node_truncate(int descriptor, double size);
FROM_NODE(makeFolder) int node_make_folder(const char *path, mode_t mode);
FROM_NODE(remove) int node_remove(const char *path);
FROM_NODE(rename) int node_rename(const char *from, const char *to);
FROM_NODE(realPath) int node_real_path(const char *path, char *resolved, size_t room);
/* Leaves a new block of names, each of which ends in a zero byte. The last is empty. */
FROM_NODE(listFolder) int node_list_folder(const char *path, char **names);

static int with_errno(int result) {
    if (result >= 0) return result;
    errno = -result;
    return -1;
}

/* Both `open` and `fopen` come here, with the address of their further arguments. */
int __syscall_openat(int folder, const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return node_open(path, flags, mode);
}

static int find_status(const char *path, int descriptor, struct stat *status) {
    Facts facts = {0};
    const int result = node_status(path, descriptor, &facts);
    *status = (struct stat){.st_mode = (mode_t)facts.mode,
                            .st_size = facts.size,
                            .st_dev = (dev_t)facts.device,
                            .st_ino = (ino_t)facts.number};
    return with_errno(result);
}

int stat(const char *path, struct stat *status) { return find_status(path, -1, status); }
int fstat(int descriptor, struct stat *status) { return find_status(NULL, descriptor, status); }
int mkdir(const char *path, mode_t mode) { return with_errno(node_make_folder(path, mode)); }
int remove(const char *path) { return with_errno(node_remove(path)); }
int rename(const char *from, const char *to) { return with_errno(node_rename(from, to)); }

int ftruncate(int descriptor, off_t size) {
    return with_errno(node_truncate(descriptor, (double)size));
}

/* Node has no such call, so this fills the new part with zeros. */
int posix_fallocate(int descriptor, off_t start, off_t length) {
    static char zeros[1 << 16];
    const off_t position = lseek(descriptor, 0, SEEK_CUR);
    for (off_t left = start + length - lseek(descriptor, 0, SEEK_END); left > 0;) {
        const ssize_t written = write(descriptor, zeros, MIN(left, (off_t)sizeof zeros));
        if (written < 0) return errno;
        left -= written;
    }
    return lseek(descriptor, position, SEEK_SET) < 0 ? errno : 0;
}

char *realpath(const char *path, char *resolved) {
    return with_errno(node_real_path(path, resolved, PATH_MAX)) == 0 ? resolved : NULL;
}

struct __dirstream {
    char *names;
    const char *next;
    struct dirent entry;
    char longer_name[PATH_MAX]; /* Windows counts a name's limit in characters, not in bytes. */
};

DIR *opendir(const char *path) {
    DIR *folder = malloc(sizeof *folder);
    if (with_errno(folder ? node_list_folder(path, &folder->names) : -ENOMEM) == 0) {
        folder->next = folder->names;
        return folder;
    }
    free(folder);
    return NULL;
}

struct dirent *readdir(DIR *folder) {
    if (!*folder->next) return NULL;
    const size_t size = strlen(folder->next) + 1;
    memcpy(folder->entry.d_name, folder->next, size);
    folder->next += size;
    return &folder->entry;
}

int closedir(DIR *folder) {
    free(folder->names);
    free(folder);
    return 0;
}
