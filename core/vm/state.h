/* state.h: everything that one interpreter owns. States share nothing.
 *
 * Each part of the engine owns one struct, in a header named *_state.h that includes no code. */
#pragma once
#include "vm/host.h"
#include "vm/memory/heap_state.h"
#include "vm/object/string_state.h"
#include "vm/run/budget_state.h"
#include "vm/run/error_state.h"
#include "vm/run/stack_state.h"
#include "vm/run/tier_state.h"

/* Values that layers above the VM keep alive. Each starts as NIL. */
typedef enum {
    ROOT_HOST, /* The C registry, or the bridge's handles. */
    ROOT_HOST_CLASSES,
    ROOT_HOST_NAMES,
    ROOT_MAIN_SOURCE,
    ROOT_ENVIRONMENT,
    ROOT_RANDOM,
    ROOT_FILE_CLASS,
    ROOT_PATTERN_CACHE,
    ROOT_OBSERVER,
    ROOT_RECORDED,
    ROOT_ZONES,
    ROOT_LANGUAGE,
    ROOT_COUNT,
} Root;

/* Wasm passes a struct by way of memory, but a transparent union as it would its first member. */
#if IS_WASM
#define PASSED_AS_WORD __attribute__((transparent_union))
#else
#define PASSED_AS_WORD
#endif

typedef union PASSED_AS_WORD Args {
    uint64_t word;
    struct {
        Value *at; /* at[-1] is the receiver and at[-2] the built-in itself. */
        uint32_t count;
    };
} Args;

ALWAYS_INLINE Args args_of(Value *at, uint32_t count) { return (Args){.at = at, .count = count}; }

typedef Value (*NativeFunction)(Vm *vm, Value self, Args args);

typedef struct Observer Observer;
typedef struct Timeline Timeline;
typedef struct MemberCache MemberCache;

/* What a testing build can change: see base.h. */
typedef struct Switches {
    bool is_plain; /* No optimisation of any kind. */
    bool isolate;
    uint8_t stress; /* Unless 0, collect at every so many chances. */
    /* The rest are the optimiser's. */
    bool eager; /* Optimise at the first chance. */
    bool prints_ir;
    uint8_t exits;       /* Unless 0, one guard in so many fails. */
    uint16_t passes_off; /* A bit for each Pass. */
    uint16_t slice;      /* Unless 0, a full collection is always on, this many bytes at a time. */
} Switches;

struct Vm {
    /* What the run loop touches comes first, within reach of a short offset. */
    Stack stack;
    bool wants_checkpoint;    /* The heap asks for a collection, or the run for a pause. */
    bool has_equals_operator; /* Some class overloads `==`. */
    TypeSet false_when_empty; /* This and the next are copied from the language. */
    double exact_limit;
    Budget budget;
    Heap heap;
    Tier tier;
    Switches switches;

    const Language *language;
    const Host *host;
    void *host_context;
    void (*panic)(Vm *vm); /* Gets an error that nothing protects against. Must not return. */
    /* Runs a dying userdata's last method and says whether it had one. May be NULL. */
    bool (*farewell)(Vm *vm, Userdata *userdata);
    /* Called in every collection, when the living are marked and the dead still whole. It may mark
     * more. May be NULL. */
    void (*after_marking)(Vm *vm);
    const Observer *observer; /* Or NULL. */
    Timeline *timeline;       /* NULL unless the observer is recording. */
    bool locates_exactly; /* For a listing, the compiler notes where even a constant came from. */
    bool has_lost_write;  /* A write failed when there was no script to raise it in. */
    bool has_read_input;  /* Standard input is past its start. */
    bool is_host_passive; /* It sets variables only within a script's own calls, if at all. */

    Map *globals; /* Name to Global: the built-ins and whatever the host adds. */
    Map *modules; /* Name or canonical path to Module. */
    Class *classes[VISIBLE_TYPE_COUNT]; /* Read them with class_of_type. */
    Value roots[ROOT_COUNT];
    MemberCache *member_cache;
    SpareStack *spare_stacks; /* Or NULL. */
    uint32_t last_identity;

    Strings strings;
    Error error;
    Word *call_guesses[IS_WASM ? 1 : 512]; /* See guessed_start. */
};
