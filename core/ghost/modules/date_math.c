/* date_math.c: making dates, and moving them by the calendar and by the clock. */
#include "ghost/modules/date.h"

/* The longest that each unit can be. */
static const int32_t unit_seconds[] = {366 * DAY, 31 * DAY, DAY, HOUR, MINUTE, 1, 7 * DAY};

static void check_range(Vm *vm, double seconds) {
    if (!(fabs(seconds) <= FURTHEST_TIME)) vm_raise(vm, ERROR_VALUE, "the date is out of range");
}

static const char *zone_name(Vm *vm, Zone zone) {
    bool is_named = zone.name != NIL && string_length(as_string(zone.name));
    return is_named ? string_terminated(vm, as_string(zone.name)) : NULL;
}

Value date_new(Vm *vm, int64_t instant, int64_t nanoseconds, Zone zone) {
    check_range(vm, (double)instant);
    const char *name = zone_name(vm, zone);
    int64_t offset = name ? zone_at(vm, name, instant).offset : zone.offset;
    Datum *date = datum_new(vm, TYPE_DATE, DATE_COMPARED_PARTS);
    date->reference = zone.name;
    date->parts[DATE_INSTANT] = instant;
    date->parts[DATE_NANOSECONDS] = nanoseconds;
    date->parts[DATE_OFFSET] = offset;
    return object_value(date);
}

static Value date_at_wall(Vm *vm, int64_t wall, int64_t nanoseconds, Zone zone) {
    const char *name = zone_name(vm, zone);
    return date_new(vm, name ? zone_instant(vm, name, wall) : wall - zone.offset, nanoseconds,
                    zone);
}

Value date_from_parts(Vm *vm, const int64_t parts[DURATION_PARTS], int64_t nanoseconds, Zone zone) {
    static const char names[][7] = {"", "month", "day", "hour", "minute", "second"};
    int64_t year = parts[UNIT_YEAR], month = parts[UNIT_MONTH];
    int64_t time = 0;
    check_range(vm, (double)year * unit_seconds[UNIT_YEAR]);
    for (Unit unit = UNIT_MONTH; unit < DURATION_PARTS; unit++) {
        int lowest = unit <= UNIT_DAY;
        int highest = unit == UNIT_DAY     ? calendar_month_length(year, month)
                      : unit == UNIT_MONTH ? 12
                      : unit == UNIT_HOUR  ? 23
                                           : 59;
        if (parts[unit] < lowest || parts[unit] > highest)
            vm_raise(vm, ERROR_VALUE, "the %s must be from %d to %d", names[unit], lowest, highest);
        if (unit >= UNIT_HOUR) time += parts[unit] * unit_seconds[unit];
    }
    return date_at_wall(vm, calendar_midnight(year, month, parts[UNIT_DAY]) + time, nanoseconds,
                        zone);
}

static int64_t wall_of(Value date) {
    return date_part(date, DATE_INSTANT) + date_part(date, DATE_OFFSET);
}

Civil date_civil(Value date) { return calendar_split(wall_of(date)); }

static Zone zone_of(Value date) {
    return (Zone){as_datum(date)->reference, date_part(date, DATE_OFFSET)};
}

int64_t date_fraction(Vm *vm, double count, Unit unit) {
    const double whole = trunc(count);
    if (count == whole || isnan(count)) return 0;
    if (unit < UNIT_HOUR || unit > UNIT_SECOND)
        vm_raise(vm, ERROR_VALUE, "years, months, weeks and days must be whole numbers, not %g",
                 count);
    /* 1700000000.123 means 123 milliseconds, though the nearest double is 93 nanoseconds less. So
     * take the coarsest of milliseconds, microseconds and nanoseconds that gives `count` back. */
    for (int64_t tick = 1000000;; tick /= 1000) {
        const int64_t ticks_per_unit = NANOSECONDS_PER_SECOND / tick * unit_seconds[unit];
        const double ticks = round((count - whole) * (double)ticks_per_unit);
        if (tick == 1 || whole + ticks / (double)ticks_per_unit == count)
            return (int64_t)ticks * tick;
    }
}

Value date_add_nanoseconds(Vm *vm, Value date, int64_t nanoseconds) {
    if (!nanoseconds) return date;
    nanoseconds += date_part(date, DATE_NANOSECONDS);
    const int64_t seconds = floor_divide(nanoseconds, NANOSECONDS_PER_SECOND);
    return date_new(vm, date_part(date, DATE_INSTANT) + seconds,
                    floor_modulo(nanoseconds, NANOSECONDS_PER_SECOND), zone_of(date));
}

Value date_add(Vm *vm, Value date, const int64_t amounts[UNIT_COUNT]) {
    int64_t seconds = 0;
    for (Unit unit = 0; unit < UNIT_COUNT; unit++) {
        check_range(vm, (double)amounts[unit] * unit_seconds[unit]);
        if (unit >= UNIT_HOUR && unit <= UNIT_SECOND) seconds += amounts[unit] * unit_seconds[unit];
    }
    int64_t months = amounts[UNIT_YEAR] * 12 + amounts[UNIT_MONTH];
    int64_t days = amounts[UNIT_WEEK] * 7 + amounts[UNIT_DAY];
    int64_t nanoseconds = date_part(date, DATE_NANOSECONDS);
    Zone zone = zone_of(date);
    if (months || days) {
        Civil civil = date_civil(date);
        int last_day = calendar_month_length(civil.year, civil.month + months);
        days += civil.day < last_day ? civil.day : last_day;
        int64_t midnight = calendar_midnight(civil.year, civil.month + months, days);
        date = date_at_wall(vm, midnight + floor_modulo(wall_of(date), DAY), nanoseconds, zone);
    }
    return seconds ? date_new(vm, date_part(date, DATE_INSTANT) + seconds, nanoseconds, zone)
                   : date;
}

int64_t date_difference(Value later, Value earlier, Unit unit) {
    int64_t seconds = date_part(later, DATE_INSTANT) - date_part(earlier, DATE_INSTANT);
    int64_t nanoseconds = date_part(later, DATE_NANOSECONDS) - date_part(earlier, DATE_NANOSECONDS);
    seconds += (seconds < 0 && nanoseconds > 0) - (seconds > 0 && nanoseconds < 0);
    return seconds / unit_seconds[unit];
}

Value date_edge(Vm *vm, Value date, Unit unit, bool is_end) {
    Civil civil = date_civil(date);
    int64_t month =
        unit == UNIT_YEAR ? 1 + 12 * is_end : civil.month + (unit == UNIT_MONTH && is_end);
    int64_t day = unit == UNIT_WEEK  ? civil.day - civil.weekday + 7 * is_end
                  : unit == UNIT_DAY ? civil.day + is_end
                                     : 1;
    Value start = date_at_wall(vm, calendar_midnight(civil.year, month, day), 0, zone_of(date));
    return is_end ? date_new(vm, date_part(start, DATE_INSTANT) - 1, 999999999, zone_of(date))
                  : start;
}

void date_measure(Vm *vm, Value from, Value to, int64_t amounts[UNIT_COUNT]) {
    Civil first = date_civil(from), last = date_civil(to);
    /* Each count starts too high, and comes down until it fits. */
    amounts[UNIT_MONTH] = (last.year - first.year) * 12 + last.month - first.month + 1;
    while (dates_compare(date_add(vm, from, amounts), to) > 0) amounts[UNIT_MONTH]--;
    amounts[UNIT_DAY] = date_difference(to, date_add(vm, from, amounts), UNIT_DAY) + 2;
    while (dates_compare(date_add(vm, from, amounts), to) > 0) amounts[UNIT_DAY]--;
    int64_t seconds = date_difference(to, date_add(vm, from, amounts), UNIT_SECOND);
    amounts[UNIT_YEAR] = amounts[UNIT_MONTH] / 12;
    amounts[UNIT_MONTH] %= 12;
    amounts[UNIT_HOUR] = seconds / HOUR;
    amounts[UNIT_MINUTE] = seconds % HOUR / MINUTE;
    amounts[UNIT_SECOND] = seconds % MINUTE;
}
