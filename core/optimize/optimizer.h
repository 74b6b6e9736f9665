/* optimizer.h: turning hot bytecode into code that a back end can make fast.
 *
 *     profile.c   notes what each instruction meets
 *     tiering.c   decides what to optimise, and when to throw it away
 *     build/      makes a Graph of it (ir.h), with the help of passes/
 *     slots.c     decides where each value lives
 *     a Backend   makes Code of that: wasm/backend, or evaluator.c in testing builds
 *     runtime/    passes between that code and the rest of the engine
 *
 * The result is a Unit: one function or one loop, with what it inlines. Optimised code gives the
 * same results and errors as the bytecode, and takes the same steps.
 *
 * Block evaluation needs only the builder, and no Optimizer: see build/generic.c. */
#pragma once
#include "vm/bytecode/feedback.h"
#include "vm/tier.h"

/* Each can be switched off in a testing build. */
#define PASSES(X) \
    X(FOLDING) X(NUMBERING) X(HOISTING) X(LOADS) X(RANGES) X(SINKING) X(INLINING) X(CONSTANTS)

#define AS_PASS(name) PASS_##name,
typedef enum { PASSES(AS_PASS) PASS_COUNT } Pass;

#define PASS_IS_ON(vm, pass) (!(SWITCH_OF(vm, passes_off) >> (pass)&1))

/* Why a function or loop is not optimised. */
#define REFUSALS(X)                             \
    X(NONE, "")                                 \
    X(TOO_LARGE, "it is too large")             \
    X(UNSTABLE, "what it meets keeps changing") \
    X(NO_MEMORY, "there is too little memory")  \
    X(BY_HOST, "this host compiles no code at run time")

#define AS_REFUSAL(name, reason) REFUSED_##name,
typedef enum { REFUSALS(AS_REFUSAL) } Refusal;

struct Builder;
struct Call;
struct Graph;
typedef struct Unit Unit;

struct Backend {
    /* Makes code for the unit. NULL if the host refuses. */
    Code (*compile)(const struct Graph *graph, Unit *unit);
    void (*release)(Unit *unit);
    /* Builds a list method that calls back, as call_intrinsic: see list/graphs/inlining.c. */
    bool (*expand_walk)(struct Builder *builder, struct Call *call, Object *callback);
    /* Builds the rest of the walk that is the current task, as the whole of a unit. */
    void (*resume_walk)(struct Builder *builder, Prototype *callback);
};

struct Optimizer {
    Profile *profiles;
    Unit *units;   /* Newest first. */
    Unit *retired; /* Discarded while they may still be running. */
    uint32_t unit_count;
    uint32_t work;     /* Instructions that have been profiled. It may wrap round. */
    uint32_t scrutiny; /* How many of the next are all to be recorded. */
    Feedback *suspect; /* What the last exit blamed. */
    uint32_t chances;  /* For a testing build to fail guards by. */
    bool is_refused;   /* By the host. */

    /* The stack of activations: see runtime/activation.h. */
    Value *activations;
    uint32_t capacity;
    bool wants_room;
    Value *room_end;       /* How far they may go, given the room for their frames. */
    Value *limit;          /* How far before the machine's stack must be checked again. */
    Value *leave_below;    /* The activations that end at or before this must leave. */
    Value entry[2];        /* A key and value on their way from or to a helper. */
    const Word *exited_to; /* Where the run loop must make some progress before entering again. */
};

/* Has the state optimise its hot code from now on. Call it before compiling anything. */
void optimizer_attach(Vm *vm, const Backend *backend);

/* For a listing: whether the function or one of its loops has been optimised, or inlined in code
 * that was. If not, `reason` says why. */
bool optimizer_has_optimized(const Vm *vm, const Prototype *prototype, const char **reason);

/* In testing builds: a back end that interprets the graph. */
Code evaluator_compile(const struct Graph *graph, Unit *unit);
void evaluator_release(Unit *unit);
