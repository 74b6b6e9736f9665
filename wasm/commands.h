/* commands.h: what JavaScript can ask of a state. web/machine.ts numbers them alike. */
#pragma once
#include "bridge.h"

typedef enum {
    COMMAND_EVAL,        /* source, file */
    COMMAND_CALL,        /* function or name, arguments */
    COMMAND_TEXT,        /* value */
    COMMAND_GET,         /* name. This and the rest run no script code. */
    COMMAND_SET,         /* a map of names to values */
    COMMAND_CHECK,       /* source, file */
    COMMAND_DISASSEMBLE, /* source, file */
    COMMAND_LEND,        /* name, nil or how many zeros to make. Gives [address, length]. */
    COMMAND_VARIABLES,   /* most items */
    COMMAND_INSPECT,     /* identity, offset, most items */
    COMMAND_TRACE,       /* most events, most items */
    COMMAND_CONTINUE,    /* These two go on with a paused run. The first has no message. */
    COMMAND_REPLY,
} Command;

/* Reads the waiting arguments and does `*command`. Those that run scripts may give PENDING. */
Value command_start(Vm *vm, void *command);
