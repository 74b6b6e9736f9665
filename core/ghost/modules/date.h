/* date.h: how dates and durations are stored, for the files of `ghost:date`. */
#pragma once
#include "ghost/modules/modules.h"
#include "library/system/calendar.h"

/* The parts of a date are in objects.h. Its reference is its zone: NIL for UTC, an IANA name, or
 * the empty string for a bare offset. */

/* The parts of a duration, and then the other units. */
typedef enum {
    UNIT_YEAR,
    UNIT_MONTH,
    UNIT_DAY,
    UNIT_HOUR,
    UNIT_MINUTE,
    UNIT_SECOND,
    DURATION_PARTS,
    UNIT_WEEK = DURATION_PARTS,
    UNIT_COUNT,
} Unit;

enum { NANOSECONDS_PER_SECOND = 1000000000 };

typedef struct Zone {
    Value name;
    int64_t offset; /* Counts only if it is bare. */
} Zone;

/* Raises past FURTHEST_TIME. */
Value date_new(Vm *vm, int64_t instant, int64_t nanoseconds, Zone zone);
/* From a year, month, day, hour, minute and second in that zone. Raises unless they exist. */
Value date_from_parts(Vm *vm, const int64_t parts[DURATION_PARTS], int64_t nanoseconds, Zone zone);

static inline int64_t date_part(Value date, int part) { return as_datum(date)->parts[part]; }
Civil date_civil(Value date);

/* The nanoseconds in what `count` units have beyond a whole number of them, with its sign. A unit
 * of the calendar has no fixed length, so a fraction of one raises. */
int64_t date_fraction(Vm *vm, double count, Unit unit);
Value date_add_nanoseconds(Vm *vm, Value date, int64_t nanoseconds);

/* Years and months together, then weeks and days, all by the calendar; then elapsed time. */
Value date_add(Vm *vm, Value date, const int64_t amounts[UNIT_COUNT]);
/* The inverse, for `from <= to`. `amounts` starts as zeros. */
void date_measure(Vm *vm, Value from, Value to, int64_t amounts[UNIT_COUNT]);
/* In whole units of fixed length, toward zero. */
int64_t date_difference(Value later, Value earlier, Unit unit);
/* The first or last instant of the year, month, week or day. */
Value date_edge(Vm *vm, Value date, Unit unit, bool is_end);

/* The bodies of `parseISO` and `format`. */
Value date_parse(Vm *vm, Value self, Args args);
Value date_format(Vm *vm, Value self, Args args);
