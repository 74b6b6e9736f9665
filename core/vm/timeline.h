/* timeline.h: counting the moments of a recorded run.
 *
 * A *moment* is the point before a statement, the return of a call, the end of a list operation or
 * the raising of an error. There may be tens of millions, so the run loop passes most of them by
 * itself: it leaves a footprint and counts. The observer hears only of the one that it waits for.
 *
 * A *site* is a place in the code, as a number. Each Location of a recorded function has one. */
#pragma once
#include "vm/run/stack.h"

typedef enum {
    MOMENT_STATEMENT,
    MOMENT_RETURN,
    MOMENT_OPERATION,
    MOMENT_ERROR,
    MOMENT_KIND_COUNT,
} MomentKind;

/* Operand b of OP_MARK. */
typedef enum {
    MARK_STATEMENT,
    MARK_RETURN, /* Of R[a]. */
    MARK_RETURN_NIL,
    MARK_WRITE,       /* No moment: a variable has just been given a value. */
    MARK_WRITE_FIELD, /* The same, for a field of R[a]. */
    MARK_WRITE_ENTRY  /* And for R[a][key]. Its name is the number of the key's register. */
} MarkKind;

/* The words after it. Only a write uses the last two. */
enum { MARK_SITE = 1, MARK_TALLY, MARK_NAME, MARK_WORDS };

/* How often a write has been done, and how many moments had passed when it last was. */
typedef struct Tally {
    uint32_t count, last;
} Tally;

/* A *chapter* is this many moments. The timeline keeps the footprints of the current one. */
enum { CHAPTER_LENGTH = 1 << 13, KNOWN_SITE_COUNT = 256 };

typedef struct Footprint {
    uint32_t place; /* The site times MOMENT_KIND_COUNT, plus the kind. */
    uint32_t depth; /* How many script frames there are. */
} Footprint;

/* The site of a list operation, by where its frame goes on afterwards. */
typedef struct KnownSite {
    const Word *next;
    uint32_t site;
} KnownSite;

struct Timeline {
    uint32_t passed;     /* Moments so far, and so the number of the next. */
    uint32_t next_stop;  /* The observer hears of moments from this one on, */
    uint32_t write_stop; /* and of writes once this many have passed. */
    uint32_t operations; /* List operations that have started. */
    uint32_t followed;   /* The number of one that the observer must see. */
    bool may_collect;    /* The nursery was full at the last allocation. */
    double last_birth;   /* See timeline_note_birth. */
    double awaited_birth;
    Object *awaited; /* The object with that number, once it has been made. */
    Object *kept;    /* One that must not die, or NULL. */
    KnownSite known_sites[KNOWN_SITE_COUNT];
    Footprint footprints[CHAPTER_LENGTH];
};

ALWAYS_INLINE void timeline_pass(Vm *vm, uint32_t site, MomentKind kind) {
    Timeline *timeline = vm->timeline;
    timeline->footprints[timeline->passed++ % CHAPTER_LENGTH] =
        (Footprint){site * MOMENT_KIND_COUNT + kind, stack_call_depth(vm)};
}

ALWAYS_INLINE KnownSite *timeline_known_site(Timeline *timeline, const Word *next) {
    return &timeline->known_sites[(uintptr_t)next / sizeof(Word) % KNOWN_SITE_COUNT];
}

/* Whether the run loop may count a list operation by itself, or the observer must see it. `next` is
 * the instruction after it. */
ALWAYS_INLINE bool timeline_skips_observer(Timeline *timeline, const Word *next) {
    return LIKELY(timeline && timeline_known_site(timeline, next)->next == next &&
                  timeline->passed < timeline->next_stop &&
                  timeline->operations != timeline->followed);
}

ALWAYS_INLINE void timeline_pass_operation(Vm *vm, const Word *next) {
    vm->timeline->operations++;
    timeline_pass(vm, timeline_known_site(vm->timeline, next)->site, MOMENT_OPERATION);
}

/* An address cannot name an object at every moment, since another may have had it earlier. So while
 * a run is recorded, these types carry a *birth number* in a last word of their own: the moments
 * that had passed, times BIRTHS_PER_MOMENT, plus a count from 1. An observer's objects have 0. */
enum { BIRTHS_PER_MOMENT = 1 << 26 };
#define NUMBERED_TYPES                                                                          \
    (TYPE_BIT(TYPE_LIST) | TYPE_BIT(TYPE_MAP) | TYPE_BIT(TYPE_INSTANCE) | TYPE_BIT(TYPE_CELL) | \
     TYPE_BIT(TYPE_CLOSURE) | TYPE_BIT(TYPE_GLOBAL))

double object_birth(const Object *object);
/* For the allocator, which sends every new object here while there is a timeline. */
void timeline_note_birth(Vm *vm, Object *object);
