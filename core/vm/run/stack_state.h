/* stack_state.h: one script stack, with all that belongs to the calls in progress on it. */
#pragma once
#include "vm/object/value.h"

/* Continues a task with the result of the call that it made: see call.h. */
typedef Value (*Stage)(Vm *vm, Value *slots, Value result);

/* A running script function, whose closure is base[-1], or a task. */
typedef struct Frame {
    Word *pc;       /* Where to go on. Saved before anything that calls or raises. */
    Value *base;    /* The first register or slot. */
    int32_t result; /* Where the awaited result goes, in bytes from `base`. */
    uint32_t size;  /* A task's number of slots. */
    Stage stage;    /* A task's next stage. */
} Frame;

typedef struct Catcher Catcher;
typedef struct OpenGlobal OpenGlobal;

typedef struct Stack {
    Frame *frame;       /* The innermost. */
    Frame *frame_limit; /* A call from this frame must first grow the frames or be refused. */
    Value *value_limit;
    Value *values;  /* The registers and slots of all the frames. */
    Value *retired; /* Outgrown `values`, readable until the next checkpoint. */
    Frame *frames;
    uint32_t frame_capacity;
    uint32_t task_count;      /* Frames that do not count as calls. */
    uint32_t host_depth;      /* Entries from the host that are in progress. */
    uint32_t depth_limit;     /* How many script calls may be in progress. */
    Catcher *catcher;         /* Where a raised error goes. NULL between runs. */
    OpenGlobal *open_globals; /* Top-level variables that now live in registers: see module.h. */
    uint32_t open_global_count, open_global_capacity;
} Stack;

/* A stack that is not in use: see spare_stacks.h. */
typedef struct SpareStack {
    Stack stack;
    struct SpareStack *next, *previous; /* In `vm->spare_stacks`, the last to be exchanged first. */
    const struct Observer *observer;    /* A trace follows one run. */
    Value observer_root;
    bool is_old; /* A collection has marked its values, which cannot have changed since. */
} SpareStack;
