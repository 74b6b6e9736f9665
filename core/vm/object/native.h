/* native.h: functions written in C, and the tables that declare them.
 *
 * A row's signature says how it is used and what it accepts, and calls are checked against it, so
 * a body starts with good arguments:
 *
 *     "(start: number, end?: number) -> list"   a method or function
 *     "(...items: any) -> list"                 any number of further arguments
 *     "(less?: function | nil) -> list"         a choice of types
 *     "-> number"                               an attribute, read without parentheses
 *     "static (size?: number) -> list"          called on the class, with no receiver
 *
 * The checked types are nil, null, bool, boolean, number, string, list, map, range, class, module,
 * userdata, date, duration and function, which means the language's `function_types`. The words
 * any, numbers and instance leave the checking to the body. Any other is a mistake, which stops the
 * build: see scripts/members.c. */
#pragma once
#include "vm/object/effect.h"
#include "vm/object/map.h"

enum { ANY_COUNT = 255 };

/* Tells the run loop that it may do a body's work itself. */
typedef enum {
    INTRINSIC_NONE,
    INTRINSIC_LENGTH,     /* The `length` in the receiver's header. */
    INTRINSIC_EMPTY,      /* Whether that is 0. */
    INTRINSIC_CHARACTERS, /* A string's `characters`, once it has been filled in. */
    INTRINSIC_BYTE_AT,    /* Given a position within a string. */
    INTRINSIC_CHARACTER_AT,
    INTRINSIC_APPEND,        /* Appends its one argument to a list and gives the list. */
    INTRINSIC_APPEND_LENGTH, /* The same, but gives the new length. */
    INTRINSIC_DELETE,        /* Takes out a list's item by its index, and gives the list. */
    INTRINSIC_POP,           /* Takes out a list's last item and gives it. */
    INTRINSIC_SHIFT,         /* The same for the first. */
    INTRINSIC_LAST,          /* These two give the item and leave it there. */
    INTRINSIC_FIRST,
    INTRINSIC_CONTAINS, /* Whether a list has its one argument as an item. */
    INTRINSIC_NEXT,     /* An iterator that never gives PENDING. */
    INTRINSIC_CONSTANT, /* An attribute that never changes. */
    INTRINSIC_HAS_KEY,  /* Whether a map has its one argument as a key. */
    INTRINSIC_GET,      /* That key's value, or else the second argument or nil. */
    INTRINSIC_QUICK,    /* Its row has `quickly`. */
    INTRINSIC_WALK,     /* The list_walk whose kind is the row's `variant`, with a seed or none. */
    INTRINSIC_WALK_WITH_INDEX,
    INTRINSIC_ATTEMPT,          /* attempt_call. */
    INTRINSIC_OWN_METHOD,       /* Of a class and a name: that class's method, if it has one. */
    INTRINSIC_INHERITED_METHOD, /* The same for its superclass. */
    INTRINSIC_EXPECT_LIST,      /* Gives its one argument, if that is a list. */
    INTRINSIC_EXPECT_MAP,
    INTRINSIC_NUMERIC, /* From here on: on numbers it has no effect, cost or error. */
    INTRINSIC_EVEN,
    INTRINSIC_ODD,
    INTRINSIC_CLAMP, /* But a receiver's may refuse ends that are the wrong way round. */
    INTRINSIC_MIN,   /* Of a few numbers. */
    INTRINSIC_MAX,
    INTRINSIC_UNARY, /* `unary` of its one argument, or of a receiver, if a number. */
    INTRINSIC_SQRT,  /* Three that are `unary` too, and need no call. */
    INTRINSIC_FLOOR,
    INTRINSIC_ABS,
} Intrinsic;

/* No script reads a doc. Where size matters, each becomes `true` and its text is left out. */
#ifdef STEEP_WITHOUT_DOCS
typedef bool Doc;
#else
typedef const char *Doc;
#endif

enum { MAX_EXTREME_ARGUMENTS = 3 };

typedef struct Method {
    const char *name;
    uint8_t fewest, most; /* Arguments, not counting a receiver. */
    NativeFunction body;
    const char *signature;
    Doc doc;
    uint8_t intrinsic;
    uint8_t variant; /* For a body that serves several rows. */
    double (*unary)(double);
    /* The body's result for one or two arguments, or UNSET if finding it would allocate, raise or
     * take a step. It depends only on their classes, and costs optimised code far less. */
    Value (*quickly)(Vm *vm, Value first, Value second);
    uint8_t effect : 5, place : 3; /* On its list: see effect.h. */
} Method;

enum { CHECKED_PARAMETERS = 7 };

typedef struct Native {
    Object header; /* `length` counts `values`. */
    const Method *method;
    void (*host_function)(void);         /* The host's to use. */
    uint32_t fewest, most;               /* Start as the row's. */
    uint32_t checked;                    /* Arguments from this one on may be anything. */
    TypeSet accepts[CHECKED_PARAMETERS]; /* The last also covers all that follow. */
    Value values[];                      /* What it closes over. See heap_stored. */
} Native;

ALWAYS_INLINE Native *as_native(Value value) { return as_address(value); }

static inline Intrinsic intrinsic_of(Value callee) {
    return type_of(callee) == TYPE_NATIVE ? as_native(callee)->method->intrinsic : INTRINSIC_NONE;
}

/* A function value for a row, with `value_count` values that start as NIL. The row's signature
 * may be NULL, and then only the number of arguments is checked. */
Value native_new(Vm *vm, const Method *method, uint32_t value_count);

/* Whether every type that the signature names is known. A result may also be a class, by name. */
bool method_has_sound_signature(const Method *method);
bool method_is_attribute(const Method *method);
bool method_is_static(const Method *method);

/* Checks the arguments and runs the body. `call` holds the built-in, the receiver and `count`
 * arguments. */
Value native_call(Vm *vm, Value *call, uint32_t count);

ALWAYS_INLINE Native *args_native(Args args) { return as_native(args.at[-2]); }
ALWAYS_INLINE const Method *args_method(Args args) { return args_native(args)->method; }
ALWAYS_INLINE Value arg_or(Args args, uint32_t index, Value absent) {
    return index < args.count ? args.at[index] : absent;
}
ALWAYS_INLINE double arg_number(Args args, uint32_t index) {
    return nearest_double(args.at[index]);
}
ALWAYS_INLINE String *arg_string(Args args, uint32_t index) { return as_string(args.at[index]); }
ALWAYS_INLINE List *arg_list(Args args, uint32_t index) { return as_list(args.at[index]); }
ALWAYS_INLINE int64_t arg_index(Args args, uint32_t index) {
    return number_to_index(arg_number(args, index));
}
