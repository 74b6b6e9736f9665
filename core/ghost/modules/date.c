/* date.c: the module `ghost:date`, and the methods of dates and durations. */
#include "ghost/modules/date.h"

#include "ghost/language.h"
#include "library/system/files.h"

/* A row's variant is a Unit, perhaps with this: subtract, or take the end. */
enum { OPPOSITE = 8 };

static Unit unit_of(Args args) { return args_method(args)->variant % OPPOSITE; }
static bool is_opposite(Args args) { return args_method(args)->variant & OPPOSITE; }

static Zone zone_argument(Vm *vm, Args args, uint32_t index) {
    if (!is_string(args.at[index])) ghost_bad_argument(vm, args, index, "the name of a time zone");
    String *name = arg_string(args, index);
    if (string_is(name, "UTC")) return (Zone){NIL};
    const char *text = path_for_host(vm, name);
    if (!*text || !zone_at(vm, text, 0).is_known)
        vm_raise(vm, ERROR_VALUE, "unknown time zone `%p`", name);
    return (Zone){args.at[index]};
}

static Value now(Vm *vm, Value self, Args args) {
    int64_t microseconds = number_to_index(vm->host->now(vm, CLOCK_CALENDAR) * 1000);
    return date_new(vm, floor_divide(microseconds, 1000000),
                    floor_modulo(microseconds, 1000000) * 1000, (Zone){NIL});
}

static Value today(Vm *vm, Value self, Args args) {
    return date_edge(vm, now(vm, self, args), UNIT_DAY, false);
}

/* Stores the whole part of each argument, and gives the nanoseconds that are left over. */
static int64_t read_parts(Vm *vm, Args args, uint32_t count, int64_t *parts) {
    int64_t nanoseconds = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_any_number(args.at[i])) ghost_bad_argument(vm, args, i, "a number");
        parts[i] = arg_index(args, i);
        nanoseconds += date_fraction(vm, arg_number(args, i), i);
    }
    return nanoseconds;
}

static Value from_parts(Vm *vm, Value self, Args args) {
    bool has_zone = args_method(args)->variant;
    int64_t parts[DURATION_PARTS] = {0};
    const int64_t nanoseconds = read_parts(vm, args, args.count - has_zone, parts);
    const Zone zone = has_zone ? zone_argument(vm, args, args.count - 1) : (Zone){NIL};
    return date_add_nanoseconds(vm, date_from_parts(vm, parts, 0, zone), nanoseconds);
}

static Value from_unix(Vm *vm, Value self, Args args) {
    return date_add_nanoseconds(vm, date_new(vm, arg_index(args, 0), 0, (Zone){NIL}),
                                date_fraction(vm, arg_number(args, 0), UNIT_SECOND));
}

static Value stored_part(Vm *vm, Value self, Args args) {
    return number_value((double)date_part(arg_or(args, 0, self), args_method(args)->variant));
}

static Value to_nanoseconds(Vm *vm, Value self, Args args) {
    Value seconds = number_value((double)date_part(args.at[0], DATE_INSTANT));
    Value rest = number_value((double)date_part(args.at[0], DATE_NANOSECONDS));
    return numbers_operate(
        vm, OPERATOR_ADD, numbers_operate(vm, OPERATOR_MULTIPLY, seconds, number_value(1e9)), rest);
}

static Value in_zone(Vm *vm, Value self, Args args) {
    const int64_t *parts = as_datum(args.at[0])->parts;
    return date_new(vm, parts[DATE_INSTANT], parts[DATE_NANOSECONDS], zone_argument(vm, args, 1));
}

static Value name_of_zone(Vm *vm, Value self, Args args) {
    Value name = as_datum(args.at[0])->reference;
    return name == NIL ? string_value(string_from_c(vm, "UTC")) : name;
}

/* The variant is the letter of a field of strftime. */
static Value civil_part(Vm *vm, Value self, Args args) {
    const Civil civil = date_civil(args.at[0]);
    return number_value(calendar_number(&civil, (char)args_method(args)->variant));
}

static Value add(Vm *vm, Value self, Args args) {
    int64_t amounts[UNIT_COUNT] = {0};
    int64_t nanoseconds = 0;
    if (type_of(args.at[1]) == TYPE_DURATION) {
        memcpy(amounts, as_datum(args.at[1])->parts, DURATION_PARTS * sizeof *amounts);
    } else {
        amounts[unit_of(args)] = arg_index(args, 1);
        nanoseconds = date_fraction(vm, arg_number(args, 1), unit_of(args));
    }
    for (Unit unit = 0; is_opposite(args) && unit < UNIT_COUNT; unit++) amounts[unit] *= -1;
    return date_add_nanoseconds(vm, date_add(vm, args.at[0], amounts),
                                is_opposite(args) ? -nanoseconds : nanoseconds);
}

static Value difference(Vm *vm, Value self, Args args) {
    return number_value((double)date_difference(args.at[0], args.at[1], unit_of(args)));
}

static Value edge(Vm *vm, Value self, Args args) {
    return date_edge(vm, args.at[0], unit_of(args), is_opposite(args));
}

static Value is_same_day(Vm *vm, Value self, Args args) {
    Civil left = date_civil(args.at[0]), right = date_civil(args.at[1]);
    return boolean_value(left.year == right.year && left.year_day == right.year_day);
}

static Value is_weekend(Vm *vm, Value self, Args args) {
    return boolean_value(date_civil(args.at[0]).weekday % 6 == 0);
}

static Value is_leap_year(Vm *vm, Value self, Args args) {
    return boolean_value(calendar_month_length(date_civil(args.at[0]).year, 2) == 29);
}

static Value duration_new(Vm *vm, const int64_t *parts, int sign) {
    Datum *duration = datum_new(vm, TYPE_DURATION, DURATION_PARTS);
    for (Unit unit = 0; unit < DURATION_PARTS; unit++) duration->parts[unit] = parts[unit] * sign;
    return object_value(duration);
}

static Value duration_of(Vm *vm, Value self, Args args) {
    int64_t parts[DURATION_PARTS] = {0};
    bool has_positive = false, has_negative = false;
    const int64_t nanoseconds = read_parts(vm, args, args.count, parts);
    if (nanoseconds % NANOSECONDS_PER_SECOND)
        vm_raise(vm, ERROR_VALUE, "a duration cannot hold a fraction of a second");
    for (Unit unit = 0; unit < DURATION_PARTS; unit++) {
        if (fabs((double)parts[unit]) > FURTHEST_TIME)
            vm_raise(vm, ERROR_VALUE, "the duration is out of range");
        has_positive |= unit < args.count && arg_number(args, unit) > 0;
        has_negative |= unit < args.count && arg_number(args, unit) < 0;
    }
    if (has_positive && has_negative)
        vm_raise(vm, ERROR_VALUE, "the parts of a duration must not differ in sign");
    parts[UNIT_MINUTE] += nanoseconds / NANOSECONDS_PER_SECOND / MINUTE;
    parts[UNIT_SECOND] += nanoseconds / NANOSECONDS_PER_SECOND % MINUTE;
    return duration_new(vm, parts, 1);
}

static Value duration_between(Vm *vm, Value self, Args args) {
    bool is_negative = dates_compare(args.at[0], args.at[1]) < 0;
    int64_t amounts[UNIT_COUNT] = {0};
    date_measure(vm, args.at[!is_negative], args.at[is_negative], amounts);
    return duration_new(vm, amounts, is_negative ? -1 : 1);
}

#define PART(name, body, part, doc) \
    { name, 1, 1, body, "(d: date) -> number", doc, .variant = part }
#define MOVES(units, unit, doc)                                                               \
    {"add" units, 2, 2, add, "(d: date, n: number) -> date", doc, .variant = unit}, {         \
        "sub" units, 2, 2, add, "(d: date, n: number) -> date", "The matching add, with -n.", \
            .variant = unit | OPPOSITE                                                        \
    }
#define DIFFERENCE(units, unit)                                                 \
    {                                                                           \
        "differenceIn" units, 2, 2, difference, "(a: date, b: date) -> number", \
            "a minus b in whole units, toward zero.", .variant = unit           \
    }
#define EDGES(period, unit)                                                                     \
    {"startOf" period, 1, 1, edge, "(d: date) -> date", "Its first instant, in the zone of d.", \
     .variant = unit},                                                                          \
    {                                                                                           \
        "endOf" period, 1, 1, edge, "(d: date) -> date", "Its last instant, in the zone of d.", \
            .variant = unit | OPPOSITE                                                          \
    }

const Method ghost_date_module[] = {
    {"now", 0, 0, now, "() -> date", "This instant."},
    {"today", 0, 0, today, "() -> date", "Today's midnight in UTC."},
    {"of", 3, 6, from_parts,
     "(year: number, month: number, day: number, hour?: number, minute?: number, second?: number) "
     "-> date",
     "That time in UTC. Months count from 1."},
    {"ofInZone", 4, 7, from_parts,
     "(year: number, month: number, day: number, ...timeThenZone: number | string) -> date",
     "As of, with the name of a time zone last.", .variant = true},
    {"parseISO", 1, 1, date_parse, "(text: string) -> date",
     "Reads 2024-03-09, or 2024-03-09T14:05:00 with Z or an offset."},
    {"fromUnix", 1, 1, from_unix, "(seconds: number) -> date", "From seconds since 1970."},
    PART("toUnix", stored_part, DATE_INSTANT, "Seconds since 1970."),
    PART("toUnixNano", to_nanoseconds, 0, "Nanoseconds since 1970."),
    {"inTimeZone", 2, 2, in_zone, "(d: date, zone: string) -> date",
     "The same instant in a zone such as Asia/Tokyo."},
    {"timeZone", 1, 1, name_of_zone, "(d: date) -> string",
     "The zone's name, or \"\" for a bare offset."},
    PART("zoneOffset", stored_part, DATE_OFFSET, "Seconds east of UTC."),
    PART("year", civil_part, 'Y', "The year."),
    PART("month", civil_part, 'm', "From 1 to 12."),
    PART("day", civil_part, 'd', "From 1 to 31."),
    PART("hour", civil_part, 'H', "From 0 to 23."),
    PART("minute", civil_part, 'M', "From 0 to 59."),
    PART("second", civil_part, 'S', "From 0 to 59."),
    PART("weekday", civil_part, 'w', "From 0, for Sunday, to 6."),
    MOVES("Years", UNIT_YEAR, "Moves the calendar. A day that the month lacks becomes its last."),
    MOVES("Months", UNIT_MONTH, "Moves the calendar. A day that the month lacks becomes its last."),
    MOVES("Weeks", UNIT_WEEK, "Moves the calendar and keeps the clock time."),
    MOVES("Days", UNIT_DAY, "Moves the calendar and keeps the clock time."),
    MOVES("Hours", UNIT_HOUR, "Adds elapsed time."),
    MOVES("Minutes", UNIT_MINUTE, "Adds elapsed time."),
    MOVES("Seconds", UNIT_SECOND, "Adds elapsed time."),
    DIFFERENCE("Days", UNIT_DAY),
    DIFFERENCE("Hours", UNIT_HOUR),
    DIFFERENCE("Minutes", UNIT_MINUTE),
    DIFFERENCE("Seconds", UNIT_SECOND),
    EDGES("Year", UNIT_YEAR),
    EDGES("Month", UNIT_MONTH),
    EDGES("Week", UNIT_WEEK),
    EDGES("Day", UNIT_DAY),
    {"isSameDay", 2, 2, is_same_day, "(a: date, b: date) -> boolean",
     "Whether they fall on one day, each in its own zone."},
    {"isWeekend", 1, 1, is_weekend, "(d: date) -> boolean",
     "Whether it is a Saturday or a Sunday."},
    {"isLeapYear", 1, 1, is_leap_year, "(d: date) -> boolean", "Whether its year has 366 days."},
    {"format", 2, 2, date_format, "(d: date, pattern: string) -> string",
     "Fills in a pattern such as \"EEE d MMM yyyy, HH:mm:ss\" or \"h a\"."},
    {"duration", 3, 6, duration_of,
     "(years: number, months: number, days: number, hours?: number, minutes?: number, seconds?: "
     "number) -> duration",
     "A duration with exactly these parts."},
    {"durationBetween", 2, 2, duration_between, "(a: date, b: date) -> duration",
     "a minus b, by the calendar."},
    {"addDuration", 2, 2, add, "(d: date, span: duration) -> date",
     "Adds years and months, then days, then the time."},
    {"subDuration", 2, 2, add, "(d: date, span: duration) -> date",
     "Subtracts them in the same order.", .variant = OPPOSITE},
    {0},
};

const Method ghost_date_methods[] = {
    {"toString", 0, 0, ghost_to_string, "() -> string", "As in 2024-03-09T14:05:00Z."},
    {0},
};

#define DURATION_PART(name, unit) \
    { name, 0, 0, stored_part, "() -> number", "That part of the duration.", .variant = unit }

const Method ghost_duration_methods[] = {
    DURATION_PART("years", UNIT_YEAR),
    DURATION_PART("months", UNIT_MONTH),
    DURATION_PART("days", UNIT_DAY),
    DURATION_PART("hours", UNIT_HOUR),
    DURATION_PART("minutes", UNIT_MINUTE),
    DURATION_PART("seconds", UNIT_SECOND),
    {"toString", 0, 0, ghost_to_string, "() -> string", "As in P1Y2M3DT4H5M6S."},
    {0},
};
