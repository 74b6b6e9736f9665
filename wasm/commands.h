/* commands.h: what JavaScript can ask of a state. */
#pragma once
#include "bridge.h"

typedef enum {
    COMMAND_EVAL,         /* source, file */
    COMMAND_CALL,         /* function or name, then each argument */
    COMMAND_CALL_NUMBERS, /* No message, but doubles: a function's handle, then each argument */
    COMMAND_TEXT,         /* value */
    COMMAND_SET,          /* a map of names to values. This and the rest run no script code. */
    COMMAND_LEND,         /* name, nil or how many zeros to make. Gives [address, length]. */
    COMMAND_COMPILE,      /* source, file, parameters. Gives [function, fields read of each]. */
    COMMAND_FORGET,       /* the name of a module */
    COMMAND_GET,          /* name. This and the rest keep nothing large. */
    COMMAND_CHECK,        /* source, file */
    COMMAND_DISASSEMBLE,  /* source, file */
    COMMAND_OPTIMIZED,    /* nothing */
    COMMAND_LINT,         /* source, file */
    COMMAND_COMPLETE,     /* the source before a place, and after it */
    COMMAND_DESCRIBE,     /* the same */
    COMMAND_VARIABLES,    /* most items */
    COMMAND_INSPECT,      /* identity, offset, most items */
    COMMAND_TRACE,        /* most events, most items */
    COMMAND_CONTINUE,     /* These two go on with a paused run. The first has no message. */
    COMMAND_REPLY,
} Command;

enum { MOST_CALL_NUMBERS = 8 };

enum {
    STARTING_ALLOWANCE =
        256 << 10,                 /* Enough to read and compile a few lines, on top of the next. */
    DROPPING_ALLOWANCE = 64 << 10, /* Enough for the `[]` of `all = []`. */
    PREVIEW_ALLOWANCE = 4 << 20,
};

/* For what a command gives back. Previews take room even if the values are small. */
static inline double result_allowance(const Vm *vm, Command command) {
    const bool previews = command == COMMAND_VARIABLES || command == COMMAND_INSPECT;
    return vm->budget.limits.memory_bytes + (previews ? PREVIEW_ALLOWANCE : 0);
}

/* Lets the heap pass the memory limit by `extra` bytes. The bridge's own work must go on even when
 * a script has filled it, or nothing could look at the data or let go of it. */
void command_allow(Vm *vm, double extra);

/* For when a command has ended or paused. The next checkpoint may then collect its arguments. */
static inline void command_count_arguments(Vm *vm) {
    BridgeState *state = bridge_state(vm);
    vm->heap.young_bytes += state->argument_bytes;
    vm->wants_checkpoint |= state->argument_bytes > 0;
    state->argument_bytes = 0;
}

/* Reads the waiting arguments and does `*command`. Those that run scripts may give PENDING. */
Value command_start(Vm *vm, void *command);
