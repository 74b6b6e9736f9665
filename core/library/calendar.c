#include "library/calendar.h"

/* Years are counted from March here, which puts the leap day last. */
static int64_t days_since_1970(int64_t year, int64_t month, int64_t day) {
    year += floor_divide(month - 3, 12);
    int64_t leap_days = floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400);
    int64_t since_march = (153 * floor_modulo(month - 3, 12) + 2) / 5 + day - 1;
    return year * 365 + leap_days + since_march - 719468;
}

int64_t calendar_midnight(int64_t year, int64_t month, int64_t day) {
    return days_since_1970(year, month, day) * DAY;
}

int calendar_month_length(int64_t year, int64_t month) {
    return (int)(days_since_1970(year, month + 1, 1) - days_since_1970(year, month, 1));
}

Civil calendar_split(int64_t wall) {
    const int64_t days_in_400_years = 146097;
    int64_t days = floor_divide(wall, DAY);
    int seconds = (int)floor_modulo(wall, DAY);
    /* Each guess is never too early, and at most a little late. */
    Civil civil = {1971 + floor_divide(days * 400, days_in_400_years)};
    while (days_since_1970(civil.year, 1, 1) > days) civil.year--;
    civil.year_day = (int)(days - days_since_1970(civil.year, 1, 1));
    civil.month = civil.year_day / 29 + 1;
    while (days_since_1970(civil.year, civil.month, 1) > days) civil.month--;
    civil.day = (int)(days - days_since_1970(civil.year, civil.month, 0));
    civil.hour = seconds / HOUR;
    civil.minute = seconds % HOUR / MINUTE;
    civil.second = seconds % MINUTE;
    civil.weekday = (int)floor_modulo(days + 4, 7);
    return civil;
}

void calendar_add_month(Vm *vm, Buffer *text, int month, bool is_short) {
    static const char names[][10] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};
    buffer_add(vm, text, names[month - 1], is_short ? 3 : strlen(names[month - 1]));
}

void calendar_add_weekday(Vm *vm, Buffer *text, int weekday, bool is_short) {
    static const char names[][10] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                     "Thursday", "Friday", "Saturday"};
    buffer_add(vm, text, names[weekday], is_short ? 3 : strlen(names[weekday]));
}

void calendar_add_offset(Vm *vm, Buffer *text, int32_t offset, const char *separator) {
    int minutes = (offset < 0 ? -offset : offset) / MINUTE;
    buffer_format(vm, text, "%c%02d%s%02d", offset < 0 ? '-' : '+', minutes / 60, separator,
                  minutes % 60);
}

ZoneState zone_at(Vm *vm, const char *zone, int64_t instant) {
    /* JavaScript's dates end a little beyond this. */
    const double far = 8e12;
    double seconds = instant > far ? far : instant < -far ? -far : (double)instant;
    ZoneState state = {.is_known = true};
    vm_charge(vm, 100);
    if (vm->host->zone_offset(vm, zone, seconds, &state.offset, &state.is_summer,
                              state.abbreviation))
        return state;
    return (ZoneState){.abbreviation = "UTC"};
}

int64_t zone_instant(Vm *vm, const char *zone, int64_t wall) {
    int32_t before = zone_at(vm, zone, wall - DAY).offset;
    int32_t after = zone_at(vm, zone, wall - before).offset;
    bool has_changed = after != before && zone_at(vm, zone, wall - after).offset == after;
    return wall - (has_changed ? after : before);
}
