/* recorder.h: an observer that counts a run's moments, and stops at those that a host asks for.
 *
 * It stores nothing about the past. A host goes back by running the script again with the same
 * answers, from the start or from a copy of the state. To *stop* is to call the host's listener,
 * which may look at the state (see moment.h) and aim again before the run goes on.
 *
 * Passing a moment, aiming and watching allocate nothing, so they leave a replay exactly like its
 * run, addresses included. Looking and following an operation do allocate. After that the script
 * still does the same, and its objects have the same birth numbers, but not the same addresses. */
#pragma once
#include "inspect/operation.h"
#include "inspect/watch.h"
#include "vm/bytecode/symbols.h"
#include "vm/timeline.h"

/* Birth numbers stay exact up to here. */
enum { MAX_MOMENTS = 100000000 };
/* As a moment or an operation. */
#define NEVER UINT32_MAX

typedef enum {
    STOP_CHAPTER,  /* The footprints are full. */
    STOP_MOMENT,   /* The one that was aimed at. */
    STOP_WRITE,    /* A write that was aimed at. */
    STOP_WATCHED,  /* The watched place has been written: by this moment's operation if no site. */
    STOP_CHANGED,  /* It has changed since the moment before this one. */
    STOP_SURVEYED, /* A list operation has ended, and the host wants to hear of each. */
} Stop;

/* What a list operation itself did, whatever its callbacks may have done. */
typedef enum { USAGE_READ, USAGE_MAKE, USAGE_CHANGE } Usage;

/* What is known of an operation without following it. */
typedef struct Summary {
    const char *op;
    Value list; /* The one that it worked on, or UNSET. */
    Usage access;
    bool is_store;
} Summary;

/* `site` is that of a write, or NEVER. It must run no script code. */
typedef void (*StopListener)(Vm *vm, Stop stop, uint32_t site);

/* Where to stop next. Each may be NEVER. */
typedef struct Aim {
    uint32_t moment;
    uint32_t writes;    /* At each write, once this many moments have passed. */
    uint32_t operation; /* Where the one with this number ends. */
} Aim;

typedef struct Recorder {
    Reporter reporter;
    StopListener listener;
    Aim aim;
    Watch watch;
    bool surveys; /* Whether to stop at the end of every list operation. */
    uint32_t site_count;
    uint32_t result_offset; /* Of the window on a followed operation's new list. */
    uint32_t running;       /* The number of an operation that has no task, or NEVER. */
    /* Of the last stop, and good only until the run goes on. */
    uint32_t ended; /* The number of the operation that ended or failed, or NEVER. */
    uint32_t write_count;
    Summary summary; /* Of the one that ended. */
    Value value;     /* What was returned or written, or the operation's outcome. Or UNSET. */
    Timeline timeline;
} Recorder;

/* The items of the list in ROOT_RECORDED. */
enum {
    RECORDED_EVENT,
    RECORDED_VALUE,
    RECORDED_FUNCTIONS /* The Symbols of each, from here on. */
};

static inline Recorder *recorder_of(const Vm *vm) { return reporter_of(vm); }
static inline List *recorded(const Vm *vm) { return as_list(vm->roots[ROOT_RECORDED]); }

static inline const char *negated_name(const Location *location) {
    return location->is_membership ? "not in" : "!=";
}

/* Call before compiling anything. It lasts for the life of the state. */
void recorder_start(Vm *vm, StopListener listener);
void recorder_aim(Vm *vm, Aim aim);
/* Has the operation with this number, which has yet to start, described as it ends. */
void recorder_follow(Vm *vm, uint32_t operation, Window window, uint32_t result_offset);

/* How many functions have been compiled, and the symbols of one, in order of their sites. */
uint32_t recorder_function_count(const Vm *vm);
const Symbols *recorder_function(const Vm *vm, uint32_t index);
const Symbols *symbols_of(Vm *vm, const Prototype *prototype);
/* The place of a site, which must exist. */
const Location *recorder_locate(const Vm *vm, uint32_t site, const Source **source);
/* The site of what a script frame is in the middle of. */
uint32_t recorder_site_of(Vm *vm, const Frame *frame);
