/* feedback.h: what a function's instructions have met so far.
 *
 * A function that runs often gets a Profile, with one Feedback for each word of its code. While the
 * run loop interprets that function, it notes there what kinds of value each instruction is given
 * and where each call goes. The optimiser guesses that the future will be like that. Feedback only
 * ever widens, so code that is optimised again and again settles down. */
#pragma once
#include "vm/bytecode/opcodes.h"

/* A set of kinds of value. The first four divide up the doubles. */
typedef uint16_t Kinds;

enum {
    KIND_SMALL = 1,    /* A whole number that fits 32 bits, signed or not. -0 is no whole number. */
    KIND_LARGE = 2,    /* Another whole number under 2^50 in size. */
    KIND_HUGE = 4,     /* Any other from there up to 2^63. */
    KIND_FRACTION = 8, /* Every other double. */
    KIND_NIL = 1 << 4,
    KIND_BOOLEAN = 1 << 5,
    KIND_UNSET = 1 << 6,
    KIND_OTHER = 1 << 7, /* From here on they are in the order of their tags. */
    KIND_CLOSURE = 1 << 8,
    KIND_STRING = 1 << 9,
    KIND_LIST = 1 << 10,
    KIND_MAP = 1 << 11,
    KIND_INSTANCE = 1 << 12,
    KIND_NEGATIVE = 1 << 13, /* Not a kind of its own: it says that a number was below zero. */

    KINDS_WHOLE = KIND_SMALL | KIND_LARGE | KIND_NEGATIVE,
    KINDS_NUMBER = KINDS_WHOLE | KIND_HUGE | KIND_FRACTION,
    KINDS_OBJECT = KIND_NEGATIVE - KIND_OTHER,
    KINDS_ALL = KIND_NEGATIVE * 2 - 1,
};

Kinds kinds_of(Value value);

ALWAYS_INLINE bool kinds_within(uint32_t kinds, uint32_t allowed) { return !(kinds & ~allowed); }
/* The tag of one kind of object. */
ALWAYS_INLINE uint32_t kind_tag(uint32_t kind) {
    return TAG_OBJECT + (uint32_t)__builtin_ctz(kind / KIND_OTHER);
}

/* One kind of receiver or callee that an instruction has met. It keeps nothing alive. */
typedef struct Target {
    struct Target *next;
    uint64_t key; /* The receiver's member_key, or the address of what was called. */
    Value member; /* With the next two, what the name meant: see CachedMember. */
    uint16_t offset;
    uint8_t found;
    Kinds receiver;
    uint32_t count;
    /* The Prototype or built-in that a field held or that a list method called back. NULL if there
     * was none, or more than one. */
    Object *callee;
} Target;

enum { MAX_TARGETS = 8 };

/* What else an instruction has met. */
enum {
    MET_ABSENCE = 1,       /* An index or key that was not there. */
    MET_STRANGER = 2,      /* A receiver or callee that is not among the targets. */
    MET_LONG_LIST = 4,     /* A list for which a kernel is faster than a loop. */
    MET_LOOSE_TEXT = 8,    /* A string that is not interned or, for `<`, not of one byte. */
    MET_HOISTED_EXIT = 16, /* One of its guards failed after it had been moved out of a loop. */
    MET_ODD_KEY = 32,      /* One that only the language can look for in a map. */
};

/* The registers from this one on are always taken to be live, and to hold anything. */
enum { TRACKED_REGISTERS = 64 };

typedef struct Feedback {
    uint64_t live; /* A bit for each register that may yet be read, as the instruction starts. */
    Target *targets;
    struct Entrance *loop; /* The loop that has its head here, or NULL. */
    uint16_t count;        /* How often it has run, up to a limit. */
    Kinds inputs[3], result;
    uint16_t sources[3]; /* Decoded beforehand: the registers of those inputs. */
    bool is_instruction; /* Rather than one of its further words. */
    uint8_t met;
    uint8_t version;  /* Goes up whenever it meets something new, or has a setback. */
    uint8_t exits;    /* Failures of the guards that were built from this version. */
    uint8_t setbacks; /* Times that those kept failing with nothing new to show for it. */
} Feedback;

/* A place where optimised code can start: a function's start, or the head of one of its loops. */
typedef struct Entrance {
    struct Profile *profile;
    struct Entrance *outer;    /* The loop around this one, or else the function's. */
    uint32_t head, start, end; /* In words. A loop whose test comes first has its head there. */
    uint32_t heat;
    uint32_t attempts;
    uint8_t refusal;   /* Why it was last not optimised, or 0. */
    struct Unit *unit; /* Or NULL. */
    Feedback guesses;  /* For the guards on what a loop carries round. */
    Kinds registers[TRACKED_REGISTERS];
} Entrance;

ALWAYS_INLINE void feedback_changed(Feedback *feedback) {
    feedback->version++;
    feedback->exits = 0;
}

typedef struct Profile {
    Prototype *prototype;
    struct Profile *next; /* In the optimiser's list. */
    size_t size;
    uint32_t loop_count;
    Entrance *entrances;   /* The function's own, then its loops'. */
    uint32_t *last_writes; /* For each promoted variable, where the code stops assigning it. */
    Entrance walk;         /* Into the middle of a list method that calls this function back. */
    uint32_t walk_variant; /* The one kind of walk that it is for, or 0. */
    const Word *paused_at; /* Where optimised code has stopped, with that instruction yet to run. */
    bool has_liveness;
    bool was_optimized; /* By itself, in part, or inlined in another. */
    Feedback feedback[];
} Profile;
