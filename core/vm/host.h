/* host.h: the core's only way to the outside world.
 *
 * The CLI fills this table from the operating system and the bridge from what its caller grants.
 * Every entry must be set: a host that denies something returns an error code from it. Functions
 * that return `int` give 0 or an errno value. Paths and names end in a zero byte. */
#pragma once
#include "vm/object/value.h"

/* As realloc, and frees when `new_size` is 0. All of a state's memory comes from one of these. */
typedef void *(*Allocator)(void *context, void *memory, size_t old_size, size_t new_size);

typedef struct HostFile HostFile;
typedef enum { STREAM_INPUT, STREAM_OUTPUT, STREAM_ERROR } Stream;
/* The first is for the limits. What a script can see must come from the others, which are the
 * only ones that a recording replays. */
typedef enum { CLOCK_STEADY, CLOCK_CALENDAR, CLOCK_PROCESSOR } Clock;

/* What a built-in may have to wait for: see library/system/waiting.h. */
typedef enum {
    NEED_INPUT,  /* That amount of standard input. */
    NEED_MODULE, /* The answer of `module_source` for that name. */
    NEED_TURN,   /* The progress of another run, which is loading that module. Never ready. */
} Need;

typedef struct FileStatus {
    double size;
    bool is_folder;
} FileStatus;

/* Receives text from the host. It may raise, so the host calls it holding nothing to free. */
typedef void (*TextReceiver)(Vm *vm, void *receiver, const char *bytes, size_t length);

typedef struct Host {
    const char *system_name; /* "linux", "darwin", "web". */
    const char *processor_name;

    /* Files behave as those of C's stdio do, buffering included. */
    HostFile *(*stream)(Vm *vm, Stream stream);
    bool (*is_terminal)(Vm *vm, Stream stream);
    int (*open)(Vm *vm, const char *path, const char *mode, HostFile **file);
    int (*close)(Vm *vm, HostFile *file);
    /* Reads up to `*length` bytes, stopping after a line feed if `one_line`. None means the end. */
    int (*read)(Vm *vm, HostFile *file, char *bytes, size_t *length, bool one_line);
    int (*write)(Vm *vm, HostFile *file, const char *bytes, size_t length);
    int (*flush)(Vm *vm, HostFile *file);
    int (*seek)(Vm *vm, HostFile *file, int whence, double *offset); /* Leaves the new position. */
    int (*set_buffering)(Vm *vm, HostFile *file, int mode, size_t size);

    int (*status)(Vm *vm, const char *path, FileStatus *status);
    int (*list_folder)(Vm *vm, const char *path, TextReceiver each_name, void *receiver);
    int (*make_folder)(Vm *vm, const char *path);
    int (*remove)(Vm *vm, const char *path);
    int (*rename)(Vm *vm, const char *from, const char *to);
    int (*copy)(Vm *vm, const char *from, const char *to);
    int (*real_path)(Vm *vm, const char *path, TextReceiver receive, void *receiver);

    /* The source of a module that the host supplies by name, ahead of any file. False if none. */
    bool (*module_source)(Vm *vm, const char *name, TextReceiver receive, void *receiver);
    /* False if the run should pause, which the host ends once the need is met. It raises if the run
     * cannot wait. NULL for a host that is always ready. */
    bool (*is_ready)(Vm *vm, Need need, const char *name, double amount);
    void (*environment)(Vm *vm, TextReceiver each_pair, void *receiver); /* As NAME=value. */
    void (*arguments)(Vm *vm, TextReceiver each_argument, void *receiver);

    /* Whether there is stack for some dozens of levels more of a parser. NULL if there always is.
     */
    bool (*has_stack)(Vm *vm);

    /* Runs as the limits are checked, for a host that must ask whether to cancel. May be NULL. */
    void (*poll)(Vm *vm);

    double (*now)(Vm *vm, Clock clock); /* Milliseconds. */
    /* Waits, or pauses the run: its result is the sleeping built-in's. It may return early when
     * the run is cancelled. The caller has already cut the wait to fit the time limit. */
    Value (*sleep)(Vm *vm, double milliseconds);
    /* Seconds east of UTC at that instant, in an IANA zone or, for NULL, the local one. False for
     * an unknown zone. `abbreviation` has room for 16 bytes. */
    bool (*zone_offset)(Vm *vm, const char *zone, double unix_seconds, int32_t *offset,
                        bool *is_summer, char *abbreviation);
} Host;
