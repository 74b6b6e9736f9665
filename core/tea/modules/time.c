/* time.c: Tea's `time` module. Its templates are those of strftime in the "C" locale. */
#include "library/calendar.h"
#include "library/format.h"
#include "library/process.h"
#include "tea/language.h"
#include "tea/modules/modules.h"

typedef struct Moment {
    int64_t instant;
    ZoneState zone;
    Civil civil;
} Moment;

static double seconds_now(Vm *vm) { return floor(vm->host->now(vm, CLOCK_CALENDAR) / 1000); }

static Value time_clock(Vm *vm, Value self, Args args) {
    return foreign_number(vm->host->now(vm, CLOCK_PROCESSOR) / 1000);
}

static Value time_sleep(Vm *vm, Value self, Args args) {
    return process_sleep(vm, arg_number(args, 0) * 1000);
}

enum { REQUIRED = -1 };

static int64_t read_field(Vm *vm, const Map *date, const char *name, int absent) {
    Value value = map_get_c(vm, date, name);
    if (value == UNSET || value == NIL) {
        if (absent == REQUIRED)
            vm_raise(vm, ERROR_ARGUMENT, "Field '%s' missing in time map", name);
        return absent;
    }
    if (!is_number(value) || !(fabs(as_number(value)) <= INT32_MAX))
        vm_raise(vm, ERROR_ARGUMENT, "Field '%s' is not a number in range", name);
    return (int64_t)as_number(value);
}

/* Reads `wall` by the nearest offset of the wanted kind, as mktime does. */
static int64_t instant_in_season(Vm *vm, int64_t wall, int64_t instant, bool is_summer) {
    for (int probe = 0; probe < 2 * 27; probe++) {
        int64_t weeks = probe % 2 ? -(probe + 1) / 2 : probe / 2;
        ZoneState zone = zone_at(vm, NULL, instant + weeks * 7 * DAY);
        if (zone.is_summer == is_summer) return wall - zone.offset;
    }
    return instant;
}

static Value time_time(Vm *vm, Value self, Args args) {
    if (arg_or(args, 0, NIL) == NIL) return number_value(seconds_now(vm));
    const Map *date = as_map(args.at[0]);
    int64_t day = read_field(vm, date, "day", REQUIRED);
    int64_t month = read_field(vm, date, "month", REQUIRED);
    int64_t wall = calendar_midnight(read_field(vm, date, "year", REQUIRED), month, day);
    wall += read_field(vm, date, "hour", 12) * HOUR;
    wall += read_field(vm, date, "min", 0) * MINUTE;
    wall += read_field(vm, date, "sec", 0);
    int64_t instant = zone_instant(vm, NULL, wall);
    Value is_summer = map_get_c(vm, date, "isdst");
    if (is_summer != UNSET && is_summer != NIL)
        instant = instant_in_season(vm, wall, instant, value_is_true(vm, is_summer));
    return number_value((double)instant);
}

static Value time_difference(Vm *vm, Value self, Args args) {
    return number_value(trunc(arg_number(args, 0)) -
                        trunc(as_number(arg_or(args, 1, number_value(0)))));
}

static Value moment_to_map(Vm *vm, const Moment *moment) {
    static const char names[][6] = {"sec", "min", "hour", "day", "month", "year", "wday", "yday"};
    const Civil *civil = &moment->civil;
    const int64_t parts[] = {civil->second, civil->minute, civil->hour,        civil->day,
                             civil->month,  civil->year,   civil->weekday + 1, civil->year_day + 1};
    Map *map = map_new(vm);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        map_set_field_c(vm, map, names[i], number_value((double)parts[i]));
    map_set_field_c(vm, map, "isdst", boolean_value(moment->zone.is_summer));
    return map_value(map);
}

/* Writes a numeric field, if `letter` is one. `flag` may ask for other padding. */
static bool add_number_field(Vm *vm, Buffer *text, const Moment *moment, char letter, char flag) {
    const Civil *civil = &moment->civil;
    int from_monday = (civil->weekday + 6) % 7;
    int twelve_hour = (civil->hour + 11) % 12 + 1;
    /* An ISO week belongs to the year that has its Thursday. */
    Civil thursday =
        calendar_split(moment->instant + moment->zone.offset + (3 - from_monday) * DAY);
    const struct {
        char letter, width;
        bool has_spaces;
        int64_t number;
    } fields[] = {
        {'Y', 1, false, civil->year},
        {'m', 2, false, civil->month},
        {'d', 2, false, civil->day},
        {'H', 2, false, civil->hour},
        {'M', 2, false, civil->minute},
        {'S', 2, false, civil->second},
        {'C', 2, false, floor_divide(civil->year, 100)},
        {'y', 2, false, floor_modulo(civil->year, 100)},
        {'e', 2, true, civil->day},
        {'k', 2, true, civil->hour},
        {'I', 2, false, twelve_hour},
        {'l', 2, true, twelve_hour},
        {'j', 3, false, civil->year_day + 1},
        {'s', 1, false, moment->instant},
        {'u', 1, false, from_monday + 1},
        {'w', 1, false, civil->weekday},
        {'U', 2, false, (civil->year_day + 7 - civil->weekday) / 7},
        {'W', 2, false, (civil->year_day + 7 - from_monday) / 7},
        {'V', 2, false, thursday.year_day / 7 + 1},
        {'G', 1, false, thursday.year},
        {'g', 2, false, floor_modulo(thursday.year, 100)},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (fields[i].letter != letter) continue;
        bool has_spaces = flag == '_' || (fields[i].has_spaces && flag != '0');
        Directive directive = {.flags = has_spaces ? 0 : FLAG_ZEROS,
                               .width = flag == '-' ? 0 : fields[i].width,
                               .precision = -1,
                               .letter = 'd'};
        format_add_number(vm, text, &directive, (double)fields[i].number);
        return true;
    }
    return false;
}

static bool add_field(Vm *vm, Buffer *text, const Moment *moment, char letter, char flag) {
    const Civil *civil = &moment->civil;
    switch (letter) {
    case 'a':
    case 'A': calendar_add_weekday(vm, text, civil->weekday, letter == 'a'); return true;
    case 'h':
    case 'b':
    case 'B': calendar_add_month(vm, text, civil->month, letter != 'B'); return true;
    case 'p': buffer_add_c(vm, text, civil->hour < 12 ? "AM" : "PM"); return true;
    case 'P': buffer_add_c(vm, text, civil->hour < 12 ? "am" : "pm"); return true;
    case 'z': calendar_add_offset(vm, text, moment->zone.offset, ""); return true;
    case 'Z': buffer_add_c(vm, text, moment->zone.abbreviation); return true;
    default: return add_number_field(vm, text, moment, letter, flag);
    }
}

/* Writes a field that stands for several, or for fixed text, if `letter` is one. */
static bool add_compound_field(Vm *vm, Buffer *text, const Moment *moment, char letter) {
    static const char compounds[][16] = {
        "ca b e H:M:S Y", "Dm/d/y", "xm/d/y", "FY-m-d", "rI:M:S p", "RH:M",
        "TH:M:S",         "XH:M:S", "n\n",    "t\t",    "%%"};
    for (size_t i = 0; i < COUNT_OF(compounds); i++) {
        if (compounds[i][0] != letter) continue;
        for (const char *part = compounds[i] + 1; *part; part++)
            if (!add_field(vm, text, moment, *part, 0)) buffer_add_byte(vm, text, *part);
        return true;
    }
    return false;
}

/* Reads what follows a `%`. Gives where it ends, or NULL if it is no field. */
static const char *add_directive(Vm *vm, Buffer *text, const Moment *moment, const char *at,
                                 const char *end) {
    char flag = 0;
    if (at < end && (*at == '-' || *at == '_' || *at == '0')) flag = *at++;
    if (at < end && (*at == 'E' || *at == 'O')) at++;
    if (at == end) return NULL;
    bool is_field =
        add_compound_field(vm, text, moment, *at) || add_field(vm, text, moment, *at, flag);
    return is_field ? at + 1 : NULL;
}

static Value time_format(Vm *vm, Value self, Args args) {
    const String *template = args.count ? arg_string(args, 0) : string_from_c(vm, "%c");
    const char *at = template->bytes, *end = at + string_length(template);
    double seconds = args.count > 1 ? arg_number(args, 1) : seconds_now(vm);
    if (!(fabs(seconds) <= FURTHEST_TIME)) return NIL;
    Moment moment = {(int64_t)seconds, {.abbreviation = "GMT"}};
    if (at < end && *at == '!') at++;
    else moment.zone = zone_at(vm, NULL, moment.instant);
    moment.civil = calendar_split(moment.instant + moment.zone.offset);
    if (end - at == 2 && memcmp(at, "*t", 2) == 0) return moment_to_map(vm, &moment);

    Buffer text = {0};
    while (at < end) {
        vm_charge(vm, 16);
        const char *after = *at == '%' ? add_directive(vm, &text, &moment, at + 1, end) : NULL;
        if (after) at = after;
        else buffer_add_byte(vm, &text, *at++);
    }
    return string_value(buffer_finish(vm, &text));
}

const Method tea_time_module[] = {
    {"clock", 0, 0, time_clock, "() -> number", "Processor time used, in seconds."},
    {"sleep", 1, 1, time_sleep, "(seconds: number) -> nil", "Waits."},
    {"time", 0, 1, time_time, "(date?: map | nil) -> number",
     "Seconds since 1970: now, or at the local time that a map gives."},
    {"diff", 1, 2, time_difference, "(a: number, b?: number) -> number",
     "a - b, in whole seconds."},
    {"format", 0, 2, time_format, "(template?: string, time?: number) -> any",
     "As C's strftime. A leading \"!\" means UTC, and \"*t\" gives a map of the parts."},
    {0},
};
