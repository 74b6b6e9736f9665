/* calendar.c: between instants and the parts of a date, in any time zone. */
#include "library/system/calendar.h"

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
    Civil civil = {1971 + (int)floor_divide(days * 400, days_in_400_years)};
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

int calendar_number(const Civil *civil, char letter) {
    const int from_monday = (civil->weekday + 6) % 7;
    switch (letter) {
    case 'Y': return civil->year;
    case 'C': return (int)floor_divide(civil->year, 100);
    case 'y': return (int)floor_modulo(civil->year, 100);
    case 'm': return civil->month;
    case 'd':
    case 'e': return civil->day;
    case 'H':
    case 'k': return civil->hour;
    case 'I':
    case 'l': return (civil->hour + 11) % 12 + 1;
    case 'M': return civil->minute;
    case 'S': return civil->second;
    case 'j': return civil->year_day + 1;
    case 'w': return civil->weekday;
    case 'u': return from_monday + 1;
    case 'U': return (civil->year_day + 7 - civil->weekday) / 7;
    case 'W': return (civil->year_day + 7 - from_monday) / 7;
    case 'G':
    case 'g':
    case 'V': { /* An ISO week belongs to the year that has its Thursday. */
        const Civil thursday = calendar_split(
            calendar_midnight(civil->year, civil->month, civil->day + 3 - from_monday));
        if (letter == 'V') return thursday.year_day / 7 + 1;
        return letter == 'G' ? thursday.year : (int)floor_modulo(thursday.year, 100);
    }
    default: return NOT_A_FIELD;
    }
}

bool calendar_add_name(Vm *vm, Buffer *text, const Civil *civil, char letter) {
    static const char months[][10] = {"January",   "February", "March",    "April",
                                      "May",       "June",     "July",     "August",
                                      "September", "October",  "November", "December"};
    static const char days[][10] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                    "Thursday", "Friday", "Saturday"};
    const char *name;
    switch (letter) {
    case 'a':
    case 'A': name = days[civil->weekday]; break;
    case 'h':
    case 'b':
    case 'B': name = months[civil->month - 1]; break;
    case 'p': name = civil->hour < 12 ? "AM" : "PM"; break;
    case 'P': name = civil->hour < 12 ? "am" : "pm"; break;
    default: return false;
    }
    buffer_format(vm, text, letter >= 'a' ? "%.3s" : "%s", name);
    return true;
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
