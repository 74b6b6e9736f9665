/* activation.h: running optimised code, whose frames the rest of the engine cannot see.
 *
 * Optimised code keeps its values in machine registers and pushes no frames. Each call of a unit
 * has an *activation* instead, on a stack of its own that never moves:
 *
 *     | parameters | saved values | Link |  outgoing: the next activation's parameters
 *
 * Before any call, the code saves there the values of the call's snapshot, and the callee puts the
 * call's Site in the Link. From those alone the engine can do three things, each only on demand:
 *
 * - mark the values, for the collector;
 * - *show* the frames, without their registers, for an error's trace or to push a frame on top;
 * - *rebuild* them, registers and all, so that the run loop can take over.
 *
 * Code that has been rebuilt returns PENDING. Its caller then has the run loop finish those frames,
 * and goes on with the result. When the run must pause, or a unit has been discarded, each caller
 * *leaves* in turn in the same way. So scripts can still pause anywhere, and the size of this stack
 * bounds how deep they nest on the C stack. */
#pragma once
#include "optimize/ir.h"
#include "optimize/optimizer.h"

/* A Snapshot as it is kept. Its entries name sources rather than nodes. */
struct Site {
    Unit *unit;
    Snapshot snapshot;
};

/* A source is one of these plus an index, times SOURCE_KINDS. The first five are slots of the
 * activation, by their IrType. */
enum { FROM_CONSTANTS = IR_POINTER + 1, FROM_SUNK, SOURCE_KINDS };

struct Unit {
    Vm *vm;
    Unit *next;
    Entrance *entrance; /* NULL once it has been discarded. */
    Code code;
    void *backend_data;
    size_t bytes;
    uint32_t size;  /* Of an activation, in values. */
    uint32_t reach; /* How much room it needs, from its start. */
    uint32_t exits, exits_tolerated;
    uint32_t parameter_count, reference_count;
    Value *constants;
    Site *sites; /* One for each of the graph's snapshots that is used. */
    IrFrame *frames;
    IrEntry *entries;
    Object **references;
    Blame *blames;
    uint16_t *parameters;
};

typedef struct Link {
    uintptr_t site; /* Plus LINK_SHOWN. With no site, it is where C code entered. */
    /* Once shown: the innermost frame, the place of the next callee, and the stack's task_count. */
    uint32_t frame, callee, task_count;
    union {
        struct { /* Where C code entered: the unit, and what to put back afterwards. */
            Unit *entered;
            Value *outer, *outer_limit, *outer_room_end;
        };
        struct {                    /* These hold only for the last link before C code runs. */
            uint32_t held;          /* How many outgoing slots hold values. */
            uint32_t stopped_frame; /* Unless 0, a frame whose `pc` has been replaced by `stop`. */
            Word stop[2];           /* A HALT, and the `pc` that it stands for. */
        };
    };
} Link;

enum {
    LINK_SHOWN = 1,
    LINK_VALUES = sizeof(Link) / sizeof(Value),
    /* One test of an activation's end stands for those of the values and frames that rebuilding
     * would need. So an activation has at least this many values for each of its frames. */
    VALUES_FOR_A_FRAME = 4,
};

ALWAYS_INLINE Link *link_before(Value *outgoing) { return (Link *)outgoing - 1; }
ALWAYS_INLINE const Site *link_site(const Link *link) {
    return (const Site *)(link->site & ~(uintptr_t)LINK_SHOWN);
}

/* unit.c. NULL if there is no memory for it. */
Unit *unit_new(Graph *graph);
void unit_free(Unit *unit);

/* What optimised code calls. All are Code, so that a back end needs one type for them.
 *
 * The first does what a site says. It is also the code of every function that has no other. The
 * second is for a call that has given PENDING, and the third for a unit that finds no room for its
 * activation. For an exit, the first outgoing slot has the number of its blame. */
Value activation_call_out(Value *outgoing, const Site *site, int64_t budget);
Value activation_finish(Value *outgoing, const Site *site, int64_t budget);
Value activation_overflow(Value *outgoing, const Site *site, int64_t budget);
/* Passes a call on to the code of the closure in the first outgoing slot. */
Value activation_call_closure(Value *outgoing, const Site *site, int64_t budget);

/* Runs the current frame in the unit, and says whether it could. It has then returned, or its
 * frames are ready for the run loop. */
bool activation_enter(Vm *vm, Unit *unit);
/* After the last activation since that entry has gone. */
void activation_return_to_outer(Vm *vm, const Link *entry);
/* Has every activation leave once its call is over. */
void activation_leave_all(Vm *vm);

/* frames.c */
void activation_show(Vm *vm, Value *outgoing);
void activation_rebuild(Vm *vm, Value *outgoing);
void activation_mark_all(Vm *vm);
/* After an error has been caught: takes over from the activations that it jumped out of. */
void activation_unwind(Vm *vm, Value *outermost);
/* Whether any activation is of this unit. */
bool activation_exists(const Vm *vm, const Unit *unit);

/* tiering.c */
void tiering_note_exit(Vm *vm, Unit *unit, const Blame *blame);
void tiering_discard(Vm *vm, Unit *unit);
/* Counts a call of the current frame's function, which has yet to start, and runs it if it is or
 * becomes optimised. `weight` is how many calls it counts as. */
bool tiering_enter_function(Vm *vm, uint32_t weight);
