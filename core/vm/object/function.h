/* function.h: compiled code, and the function values made from it. */
#pragma once
#include "vm/state.h"

/* Which of an operator's operands were made by another operator and are seen by nothing else. */
enum { LEFT_IS_TEMPORARY = 1, RIGHT_IS_TEMPORARY = 2 };

/* Where the instructions from `offset` up to the next location came from. */
typedef struct Location {
    uint32_t offset : 28, temporaries : 2;
    uint32_t is_membership : 1; /* It is an `in`, whose list is on the right. */
    uint32_t is_negated : 1;    /* The source has `not in` or `!=`, and the code the opposite. */
    Span span;                  /* The token that an error points at. */
    Span extent;                /* The whole expression. */
} Location;

/* A top-level variable that lives in a register while its chunk runs: see module.h. */
typedef struct Promotion {
    Global *global;
    uint32_t slot;
    bool is_assigned; /* By the chunk itself. */
} Promotion;

/* Register 0 is the receiver and the parameters follow it. The last register takes the results
 * that nothing wants. */
struct Prototype {
    Object header;
    Word *code;
    Word *start; /* Where a call goes: `code`, or `entry_code` for an optimiser to see it. */
    /* Lets one comparison check a call. It is the number of parameters, plus ENTRY_METHOD if there
     * is a receiver. With a rest parameter it is ENTRY_NEVER, which matches no call. */
    uint32_t entry;
    uint32_t frame_size; /* Registers. */
    uint32_t code_length, location_count, promotion_count;
    uint16_t parameter_count; /* Without a rest parameter. */
    uint16_t required_count;
    uint16_t first_default; /* Omitted parameters from here on arrive unset. */
    uint16_t capture_count;
    bool has_rest, is_method, is_top_level;
    /* Too many arguments are no error. Nor are too few, when a list method calls it back. */
    bool drops_extra_arguments;
    uint16_t *captures; /* A register of the enclosing function, or CAPTURE_OUTER + its capture. */
    Location *locations;
    Promotion *promotions;
    List *constants; /* Keeps alive the objects that the code holds. */
    String *name;    /* Or NULL. */
    Source *source;
    Span span;
    struct Formula *formula; /* A blob, or NULL: see list/formula.h. */
    Prototype *next;         /* In the state's list. */
    /* The rest are the optimiser's. */
    Code optimized; /* What optimised code calls it by. */
    struct Profile *profile;
    Closure *stand_in; /* One with no captures, for a frame whose own is not at hand. */
    uint32_t heat;
};

enum { ENTRY_METHOD = 1 << 16, ENTRY_NEVER = 1 << 17, CAPTURE_OUTER = 1 << 15 };

/* A variable that never changes is captured as its value, and any other as a Cell. */
struct Closure {
    Object header; /* `length` counts captures. */
    Prototype *prototype;
    Value captures[];
};

typedef struct Cell {
    Object header;
    Value value;
} Cell;

typedef struct Bound {
    Object header;
    Value method, receiver;
} Bound;

ALWAYS_INLINE Cell *as_cell(Value value) { return as_address(value); }
ALWAYS_INLINE Bound *as_bound(Value value) { return as_address(value); }

/* Whether `count` arguments can stay where they are, with at most some defaults to come after them.
 * `kind` is ENTRY_METHOD or 0. */
ALWAYS_INLINE bool prototype_takes(const Prototype *prototype, uint32_t count, uint32_t kind) {
    return LIKELY(prototype->entry == count + kind) ||
           (prototype->entry == prototype->parameter_count + kind &&
            count >= prototype->required_count && count < prototype->parameter_count);
}

/* What a parameter starts as when its argument is left out. */
ALWAYS_INLINE Value prototype_omitted(const Prototype *prototype, uint32_t index) {
    return index < prototype->first_default ? NIL : UNSET;
}

void prototype_fill_omitted(const Prototype *prototype, Value *arguments, uint32_t count);

/* The caller fills in the captures before it allocates again. */
Closure *closure_new(Vm *vm, Prototype *prototype);
Value bound_new(Vm *vm, Value method, Value receiver);

/* Its name, or else "<script>" or "<anonymous>". */
String *prototype_title(Vm *vm, const Prototype *prototype);

/* The location of the instruction that covers the word at `offset`. */
const Location *prototype_location(const Prototype *prototype, uint32_t offset);

/* Chooses for each instruction the handler that suits the state's settings and its neighbours. The
 * inline caches must be empty. */
void prototype_prepare(Vm *vm, Prototype *prototype);
/* `only_dead` is for a full collection that has finished marking. They then say whether any cache
 * held something dead. */
bool prototype_empty_caches(const Vm *vm, const Prototype *prototype, bool only_dead);
bool vm_empty_caches(Vm *vm, bool only_dead);
void vm_empty_member_cache(Vm *vm);
/* Forgets what has been learnt about members, after one of `class` has changed. NULL is any. */
void vm_reset_code(Vm *vm, const Class *class);
