/* objects.h: the small heap types. */
#pragma once
#include "vm/object/map.h"

typedef struct Range {
    Object header;
    double start, end, step;
    bool is_inclusive;
} Range;

/* A host's address, which may need all 64 bits. Equal and hashed by `address`. */
typedef struct Pointer {
    Object header;
    void *address;
} Pointer;

/* A date or duration. Two are equal when their first `header.length` parts are. */
typedef struct Datum {
    Object header;
    Value reference;
    int64_t parts[6];
} Datum;

/* The parts of a date: seconds since 1970, their fraction, and its zone's seconds east of UTC. */
enum { DATE_INSTANT, DATE_NANOSECONDS, DATE_COMPARED_PARTS, DATE_OFFSET = DATE_COMPARED_PARTS };
enum { NANOSECONDS_PER_MILLISECOND = 1000000 };

struct Userdata {
    Map fields;
    void *data; /* Aligned for any C type. */
    size_t size;
    /* Runs once, inside a collection or as the state closes, so it must not use the heap. */
    void (*finalize)(Vm *vm, Userdata *userdata);
    void (*host_function)(void); /* The host's to use. */
    Userdata *next;
    bool said_farewell, had_farewell;
    uint32_t value_count;
    Value values[]; /* Start as NIL. See heap_stored. */
};

ALWAYS_INLINE Range *as_range(Value value) { return as_address(value); }
ALWAYS_INLINE Pointer *as_pointer(Value value) { return as_address(value); }
ALWAYS_INLINE Datum *as_datum(Value value) { return as_address(value); }
ALWAYS_INLINE Userdata *as_userdata(Value value) { return as_address(value); }

Value range_new(Vm *vm, double start, double end, double step, bool is_inclusive);

/* Whether `number`, reached by adding steps to the start, is still within the range. */
static inline bool range_reaches(const Range *range, double number) {
    if (number == range->end) return range->is_inclusive && range->step != 0;
    return range->step > 0 ? number < range->end : range->step < 0 && number > range->end;
}

Value pointer_new(Vm *vm, void *address);
/* All parts 0 and the reference NIL. */
Datum *datum_new(Vm *vm, Type type, uint32_t compared_parts);
/* A date in UTC, from a whole number of milliseconds since 1970, and back, rounding down. */
Value date_from_milliseconds(Vm *vm, int64_t milliseconds);
double date_milliseconds(Value date);
/* -1, 0 or 1. */
int dates_compare(Value left, Value right);

Userdata *userdata_new(Vm *vm, Class *class, size_t size, uint32_t value_count);
