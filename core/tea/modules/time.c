/* time.c: Tea's `time` module. Its templates are those of strftime in the "C" locale. */
#include "library/format.h"
#include "library/reader.h"
#include "library/system/calendar.h"
#include "library/system/process.h"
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
    static const struct {
        char name[6], letter;
    } parts[] = {{"sec", 'S'},   {"min", 'M'},  {"hour", 'H'}, {"day", 'd'},
                 {"month", 'm'}, {"year", 'Y'}, {"wday", 'w'}, {"yday", 'j'}};
    Map *map = map_new(vm);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const int number = calendar_number(&moment->civil, parts[i].letter);
        /* Here Sunday is 1. */
        map_set_field_c(vm, map, parts[i].name, number_value(number + (parts[i].letter == 'w')));
    }
    map_set_field_c(vm, map, "isdst", boolean_value(moment->zone.is_summer));
    return map_value(map);
}

/* Writes a numeric field, if `letter` is one. `flag` may ask for other padding. */
static bool add_number_field(Vm *vm, Buffer *text, const Moment *moment, char letter, char flag) {
    const int64_t number =
        letter == 's' ? moment->instant : calendar_number(&moment->civil, letter);
    if (letter != 's' && number == NOT_A_FIELD) return false;
    const bool has_spaces = flag == '_' || (flag != '0' && strchr("ekl", letter));
    const int width = flag == '-' || strchr("YGsuw", letter) ? 0 : letter == 'j' ? 3 : 2;
    const Directive directive = {
        .flags = has_spaces ? 0 : FLAG_ZEROS, .width = width, .precision = -1, .letter = 'd'};
    format_add_number(vm, text, &directive, (double)number);
    return true;
}

static bool add_field(Vm *vm, Buffer *text, const Moment *moment, char letter, char flag) {
    if (letter == 'z') calendar_add_offset(vm, text, moment->zone.offset, "");
    else if (letter == 'Z') buffer_add_c(vm, text, moment->zone.abbreviation);
    else if (!calendar_add_name(vm, text, &moment->civil, letter))
        return add_number_field(vm, text, moment, letter, flag);
    return true;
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

/* Takes and writes the field that comes next, if one does. */
static bool add_directive(Vm *vm, Buffer *text, const Moment *moment, Reader *template) {
    Reader ahead = *template;
    if (!reader_take(&ahead, '%')) return false;
    const char flag = reader_peek(&ahead); /* If it is a letter, it asks for nothing. */
    reader_take_any(&ahead, "-_0");
    reader_take_any(&ahead, "EO");
    const char letter = reader_peek(&ahead);
    if (!add_compound_field(vm, text, moment, letter) && !add_field(vm, text, moment, letter, flag))
        return false;
    template->at = ahead.at + 1;
    return true;
}

static Value time_format(Vm *vm, Value self, Args args) {
    Reader template = reader_of(args.count ? arg_string(args, 0) : string_from_c(vm, "%c"));
    double seconds = args.count > 1 ? arg_number(args, 1) : seconds_now(vm);
    if (!(fabs(seconds) <= FURTHEST_TIME)) return NIL;
    Moment moment = {(int64_t)seconds, {.abbreviation = "GMT"}};
    if (!reader_take(&template, '!')) moment.zone = zone_at(vm, NULL, moment.instant);
    moment.civil = calendar_split(moment.instant + moment.zone.offset);
    if (template.end - template.at == 2 && reader_take_text(&template, "*t"))
        return moment_to_map(vm, &moment);

    Buffer text = {0};
    while (template.at < template.end) {
        vm_charge(vm, 16);
        if (!add_directive(vm, &text, &moment, &template))
            buffer_add_byte(vm, &text, *template.at++);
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
