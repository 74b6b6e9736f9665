/* calendar.h: the Gregorian calendar and time zones.
 *
 * Times are seconds since 1970. An *instant* counts them in UTC, and a *wall time* as the clocks
 * of some zone show them. */
#pragma once
#include "vm/vm.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

/* No time is further from 1970 than this, which is 285 million years. */
#define FURTHEST_TIME 0x1p53

typedef struct Civil {
    int year;
    int month, day; /* From 1. */
    int hour, minute, second;
    int weekday, year_day; /* From 0, and from Sunday. */
} Civil;

/* The remainder that is never negative, and the quotient that goes with it. */
static inline int64_t floor_modulo(int64_t number, int64_t by) { return (number % by + by) % by; }
static inline int64_t floor_divide(int64_t number, int64_t by) {
    return (number - floor_modulo(number, by)) / by;
}

/* The wall time at which that day starts. A month or day out of range carries over. */
int64_t calendar_midnight(int64_t year, int64_t month, int64_t day);
Civil calendar_split(int64_t wall);
int calendar_month_length(int64_t year, int64_t month);

/* The fields of strftime, by their letters. The first gives NOT_A_FIELD unless that one is a
 * number. The second writes a month, a weekday or a half of the day, in English, or else gives
 * false. */
enum { NOT_A_FIELD = INT32_MIN };
int calendar_number(const Civil *civil, char letter);
bool calendar_add_name(Vm *vm, Buffer *text, const Civil *civil, char letter);
/* As `+05:30`, with that separator. */
void calendar_add_offset(Vm *vm, Buffer *text, int32_t offset, const char *separator);

typedef struct ZoneState {
    int32_t offset; /* Wall time less the instant. */
    bool is_known, is_summer;
    char abbreviation[16];
} ZoneState;

/* `zone` is an IANA name, or NULL for the local zone. One that is not known acts as UTC. */
ZoneState zone_at(Vm *vm, const char *zone, int64_t instant);
/* A wall time that comes twice gives the earlier instant, and one that is skipped moves on by the
 * length of the gap. */
int64_t zone_instant(Vm *vm, const char *zone, int64_t wall);
