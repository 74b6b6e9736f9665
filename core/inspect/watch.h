/* watch.h: noticing each write to one variable, item or field during a replay.
 *
 * A watch is made at one moment and used at earlier ones, when what it names may be elsewhere or
 * not yet exist. So it names things by birth numbers and text, and a host can copy its bytes from
 * one state to another. */
#pragma once
#include "inspect/variables.h"

typedef enum {
    WATCH_NOTHING,
    WATCH_REGISTER, /* A local, by its name, its slot and the depth of its frame. */
    WATCH_BOX,      /* A variable in a Cell or a Global. */
    WATCH_COPY,     /* One that a closure has a copy of: by its name, and its value if a number. */
    WATCH_PART, /* An item or entry. Many built-ins change these, so it is read at each moment. */
} WatchKind;

enum { LONGEST_WATCHED_KEY = 256 };

typedef struct Watch {
    WatchKind kind;
    uint32_t depth, slot;
    double birth; /* Of the box, the closure or the holder. */
    Value key;    /* UNSET for the name or string in `text`. */
    Value copied;
    uint32_t text_length;
    char text[LONGEST_WATCHED_KEY];
    Value holder, last_seen; /* Once it has been armed. Each may be UNSET. */
} Watch;

/* What a list operation has done. */
typedef struct Touch {
    Value changed; /* The list that it changed in place, or UNSET. */
    Value result;
    ListEffect effect;
    uint32_t position, length; /* Beforehand, if `changed` is the holder. */
    double first_birth;        /* It made any object with a greater number. */
} Touch;

/* Each gives WATCH_NOTHING if there is no such place now. */
Watch watch_variable(Vm *vm, const Frame *frame, Value name);
Watch watch_part(Vm *vm, Value holder, Value key);

/* Readies a watch for the present state, in which its holder must be alive or not yet made.
 * It keeps the holder alive, since a search for the next write cannot know how long that lives. */
void watch_arm(Vm *vm, Watch *watch);

static inline bool watch_polls(const Watch *watch) { return watch->kind == WATCH_PART; }

/* Whether the current frame has just written the place: by assigning the variable `name` or, unless
 * `holder` is UNSET, that field of it. */
bool watch_is_written(Vm *vm, Watch *watch, Value holder, Value name);
bool watch_is_touched(Vm *vm, Watch *watch, const Touch *touch);
/* Whether the place holds something other than when any of these three last looked. */
bool watch_has_changed(Vm *vm, Watch *watch);

/* The list, map or instance with a birth number, or UNSET. Unless it is known to be alive, collect
 * garbage first, and ask for `only_marked`. */
Value object_born(Vm *vm, double birth, bool only_marked);
