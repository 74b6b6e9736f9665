/* value.h: every script value in eight bytes.
 *
 * A number is its own IEEE bits, so a list of numbers is an array of doubles. Everything else
 * hides among the NaNs that no processor produces: 16 bits of tag over 48 bits of address. Two
 * things follow. Arithmetic may run before any type test, since a boxed operand makes the result
 * NaN. And a NaN from outside could pose as a pointer, so it must pass through foreign_number. */
#pragma once
#include "vm/base.h"

typedef uint64_t Value;

typedef struct Vm Vm;
typedef struct String String;
typedef struct List List;
typedef struct Map Map;
typedef struct Shape Shape;
typedef struct Class Class;
typedef struct Module Module;
typedef struct Global Global;
typedef struct Source Source;
typedef struct Prototype Prototype;
typedef struct Closure Closure;
typedef struct Userdata Userdata;
typedef struct Language Language;
typedef union Word Word;

/* The types that the run loop tests often have a tag to themselves. */
enum {
    TAG_SPECIAL = 0xFFF9,
    TAG_OBJECT, /* Any heap type not named below. */
    TAG_CLOSURE,
    TAG_STRING,
    TAG_LIST,
    TAG_MAP,
    TAG_INSTANCE, /* Also modules and userdata. These and maps are laid out alike: see map.h. */
};

#define TAGGED(tag, payload) ((Value)(tag) << 48 | (Value)(payload))
#define NIL TAGGED(TAG_SPECIAL, 0)
#define FALSE_VALUE TAGGED(TAG_SPECIAL, 2)
#define TRUE_VALUE TAGGED(TAG_SPECIAL, 3)
/* No value at all: a variable not yet assigned, an absent key. Scripts never see it. */
#define UNSET TAGGED(TAG_SPECIAL, 4)
/* Returned by a built-in whose result will come from frames that it has pushed: see call.h. */
#define PENDING TAGGED(TAG_SPECIAL, 5)
#define CANONICAL_NAN ((Value)0x7FF8 << 48)

typedef enum {
    TYPE_NIL,
    TYPE_BOOLEAN,
    TYPE_NUMBER,
    TYPE_STRING,
    TYPE_LIST,
    TYPE_MAP,
    TYPE_INSTANCE,
    TYPE_MODULE,
    TYPE_USERDATA,
    TYPE_CLOSURE,
    TYPE_NATIVE,
    TYPE_BOUND,
    TYPE_CLASS,
    TYPE_RANGE,
    TYPE_POINTER,
    TYPE_DATE,
    TYPE_DURATION,
    VISIBLE_TYPE_COUNT, /* Scripts never hold one of the rest. */
    TYPE_BLOB = VISIBLE_TYPE_COUNT,
    TYPE_CELL,
    TYPE_GLOBAL,
    TYPE_SHAPE,
    TYPE_SOURCE,
    TYPE_PROTOTYPE,
} Type;

typedef uint32_t TypeSet;
#define TYPE_BIT(type) ((TypeSet)1 << (type))

/* The first eight bytes of everything on the heap. */
typedef struct Object {
    _Alignas(Value) uint8_t type;
    uint8_t mark;       /* The heap's current epoch once a collection has found it alive. */
    uint8_t size_class; /* 0 for a large object, which has an allocation to itself. */
    uint8_t flags;      /* The two below; each type has the other six. */
    uint32_t length;    /* Bytes, items, entries or captures, as the type has them. */
} Object;

enum {
    OBJECT_WATCHED = 1,  /* Old, and the collector must hear of its next change. */
    OBJECT_DEFERRED = 2, /* Marked when the collector's work list had no room for it. */
    OBJECT_FIRST_FREE_FLAG = 4,
};

/* Lengths of lists, strings and maps stop here, so that sums of two never wrap. */
#define MAX_LENGTH ((uint32_t)INT32_MAX)

ALWAYS_INLINE uint32_t tag_of(Value value) { return (uint32_t)(value >> 48); }
ALWAYS_INLINE bool is_number(Value value) { return value < TAGGED(TAG_SPECIAL, 0); }
ALWAYS_INLINE bool is_boolean(Value value) { return (value | 1) == TRUE_VALUE; }
ALWAYS_INLINE bool is_object(Value value) { return value >= TAGGED(TAG_OBJECT, 0); }
ALWAYS_INLINE bool is_closure(Value value) { return tag_of(value) == TAG_CLOSURE; }
ALWAYS_INLINE bool is_string(Value value) { return tag_of(value) == TAG_STRING; }
ALWAYS_INLINE bool is_list(Value value) { return tag_of(value) == TAG_LIST; }
ALWAYS_INLINE bool is_map(Value value) { return tag_of(value) == TAG_MAP; }
/* A map, instance, module or userdata: anything that as_map accepts. */
ALWAYS_INLINE bool has_fields(Value value) { return value >= TAGGED(TAG_MAP, 0); }

/* Not by memcpy, which is a real call in the files that define it for wasm. */
typedef union NumberBits {
    Value value;
    double number;
} NumberBits;

ALWAYS_INLINE double as_number(Value value) { return (NumberBits){.value = value}.number; }
ALWAYS_INLINE void *as_address(Value value) { return (void *)(uintptr_t)(value << 16 >> 16); }
ALWAYS_INLINE Object *as_object(Value value) { return as_address(value); }
ALWAYS_INLINE String *as_string(Value value) { return as_address(value); }
ALWAYS_INLINE List *as_list(Value value) { return as_address(value); }
ALWAYS_INLINE Map *as_map(Value value) { return as_address(value); }
ALWAYS_INLINE Closure *as_closure(Value value) { return as_address(value); }
ALWAYS_INLINE Class *as_class(Value value) { return as_address(value); }

ALWAYS_INLINE Value number_value(double number) { return (NumberBits){.number = number}.value; }
/* For a double that a host or a file supplied, whose NaN may have any bits. */
ALWAYS_INLINE Value foreign_number(double number) {
    return number == number ? number_value(number) : CANONICAL_NAN;
}
ALWAYS_INLINE Value boolean_value(bool truth) { return FALSE_VALUE | truth; }
ALWAYS_INLINE Value string_value(const String *string) {
    return TAGGED(TAG_STRING, (uintptr_t)string);
}
ALWAYS_INLINE Value list_value(const List *list) { return TAGGED(TAG_LIST, (uintptr_t)list); }
ALWAYS_INLINE Value map_value(const Map *map) { return TAGGED(TAG_MAP, (uintptr_t)map); }
ALWAYS_INLINE Value closure_value(const Closure *closure) {
    return TAGGED(TAG_CLOSURE, (uintptr_t)closure);
}
/* Boxes a heap object of any type. */
Value object_value(const void *object);

static inline Type type_of(Value value) {
    if (is_object(value)) return (Type)as_object(value)->type;
    if (is_number(value)) return TYPE_NUMBER;
    return is_boolean(value) ? TYPE_BOOLEAN : TYPE_NIL;
}

/* A whole number of 64 bits that no double holds: see whole.h. Its type is TYPE_NUMBER, but
 * is_number, which means "is a double", is false of it. */
typedef struct WideNumber {
    Object header;
    int64_t whole;
} WideNumber;

ALWAYS_INLINE bool is_wide(Value value) {
    return tag_of(value) == TAG_OBJECT && as_object(value)->type == TYPE_NUMBER;
}
ALWAYS_INLINE bool is_any_number(Value value) { return is_number(value) || is_wide(value); }
ALWAYS_INLINE int64_t as_wide(Value value) {
    return ((const WideNumber *)as_address(value))->whole;
}
/* as_number, for a number that may be wide. */
ALWAYS_INLINE double nearest_double(Value value) {
    return UNLIKELY(is_wide(value)) ? (double)as_wide(value) : as_number(value);
}

/* Cuts toward zero. NaN and huge numbers stop at the nearest end of +-2^62 (NaN at the low one),
 * where they are out of every range and a length can still be added. */
static inline int64_t number_to_index(double number) {
    const int64_t far = (int64_t)1 << 62;
    if (number > (double)-far && number < (double)far) return (int64_t)number;
    return number > 0 ? far : -far;
}
