/* zone.c: reading a TZif file, and the POSIX rule at its end that covers later years. */
#include "api/zone.h"

#include <ctype.h>
#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>
#include <time.h>

#include "api/os_host.h"

enum { HOUR = 3600, DAY = 24 * HOUR, ABBREVIATION_SIZE = 16, HEADER_SIZE = 44, TYPE_SIZE = 6 };

typedef struct LocalTime {
    int32_t offset;
    bool is_summer;
    const char *name;
    size_t name_length;
} LocalTime;

/* The rule in a file's footer, such as CET-1CEST,M3.5.0,M10.5.0/3, covers every instant after
 * the last listed change. These functions each read one part of it and move `*rule` on. */

static bool skip(const char **rule, char expected) {
    if (**rule != expected) return false;
    ++*rule;
    return true;
}

static int32_t read_digits(const char **rule) {
    int32_t number = 0;
    for (int count = 0; count < 3 && isdigit((unsigned char)**rule); count++)
        number = number * 10 + *(*rule)++ - '0';
    return number;
}

static int32_t read_time(const char **rule) {
    int32_t sign = !skip(rule, '+') && skip(rule, '-') ? -1 : 1;
    int32_t seconds = read_digits(rule) * HOUR;
    if (skip(rule, ':')) seconds += read_digits(rule) * 60;
    if (skip(rule, ':')) seconds += read_digits(rule);
    return sign * seconds;
}

/* A rule counts hours west of UTC. */
static LocalTime read_local_time(const char **rule, bool is_summer, int32_t usual_offset) {
    bool is_quoted = skip(rule, '<');
    LocalTime local = {usual_offset, is_summer, *rule,
                       strcspn(*rule, is_quoted ? ">" : "+-0123456789,\n")};
    *rule += local.name_length;
    skip(rule, '>');
    if (**rule != ',') local.offset = -read_time(rule);
    return local;
}

/* `month` counts from 0, and may be 12. */
static time_t start_of_month(int year, int month, int *weekday) {
    struct tm date = {.tm_year = year, .tm_mon = month, .tm_mday = 1};
    time_t start = timegm(&date);
    if (weekday) *weekday = date.tm_wday;
    return start;
}

static time_t read_day(const char **rule, int year) {
    if (skip(rule, 'J')) { /* From 1, never counting 29 February. */
        int32_t day = read_digits(rule);
        bool from_march = day >= 60;
        return start_of_month(year, from_march ? 2 : 0, NULL) + (day - (from_march ? 60 : 1)) * DAY;
    }
    if (!skip(rule, 'M')) return start_of_month(year, 0, NULL) + read_digits(rule) * DAY;
    int32_t month = read_digits(rule);
    int32_t week = skip(rule, '.') ? read_digits(rule) : 1;
    int32_t weekday = skip(rule, '.') ? read_digits(rule) : 0;
    int first_weekday;
    time_t start = start_of_month(year, month - 1, &first_weekday);
    time_t day = start + (time_t)((weekday - first_weekday + 7) % 7 + (week - 1) * 7) * DAY;
    return day < start_of_month(year, month, NULL) ? day : day - 7 * DAY; /* Week 5 is the last. */
}

static time_t read_change(const char **rule, int year, int32_t offset_before) {
    skip(rule, ',');
    time_t day = read_day(rule, year);
    return day + (skip(rule, '/') ? read_time(rule) : 2 * HOUR) - offset_before;
}

static LocalTime apply_rule(const char *rule, time_t instant) {
    LocalTime standard = read_local_time(&rule, false, 0);
    struct tm date;
    if (*rule == '\n' || !gmtime_r(&(time_t){instant + standard.offset}, &date)) return standard;
    LocalTime summer = read_local_time(&rule, true, standard.offset + HOUR);
    time_t start = read_change(&rule, date.tm_year, standard.offset);
    time_t end = read_change(&rule, date.tm_year, summer.offset);
    bool is_summer =
        start < end ? start <= instant && instant < end : instant < end || start <= instant;
    return is_summer ? summer : standard;
}

/* A file holds the same data twice, with times of 4 bytes and then of 8. */
typedef struct Section {
    uint64_t change_count, type_count, name_bytes;
    const uint8_t *changes, *type_of_change, *types, *names, *end;
} Section;

static uint64_t read_big_endian(const uint8_t *bytes, int size) {
    uint64_t number = 0;
    for (int index = 0; index < size; index++) number = number << 8 | bytes[index];
    return number;
}

static bool read_section(const uint8_t *at, const uint8_t *end, int time_size, Section *section) {
    if (end - at < HEADER_SIZE || memcmp(at, "TZif", 4) != 0) return false;
    uint64_t indicators = read_big_endian(at + 20, 4) + read_big_endian(at + 24, 4);
    uint64_t leap_bytes = read_big_endian(at + 28, 4) * (time_size + 4);
    uint64_t changes = section->change_count = read_big_endian(at + 32, 4);
    uint64_t types = section->type_count = read_big_endian(at + 36, 4);
    section->name_bytes = read_big_endian(at + 40, 4);
    uint64_t size = HEADER_SIZE + changes * (time_size + 1) + types * TYPE_SIZE +
                    section->name_bytes + leap_bytes + indicators;
    if (size >= (uint64_t)(end - at)) return false;
    section->changes = at + HEADER_SIZE;
    section->type_of_change = section->changes + changes * time_size;
    section->types = section->type_of_change + changes;
    section->names = section->types + types * TYPE_SIZE;
    section->end = at + size;
    return true;
}

static uint64_t count_changes_until(const Section *section, time_t instant) {
    uint64_t low = 0, high = section->change_count;
    while (low < high) {
        uint64_t middle = (low + high) / 2;
        if ((int64_t)read_big_endian(section->changes + middle * 8, 8) <= instant) low = middle + 1;
        else high = middle;
    }
    return low;
}

static bool look_up(Vm *vm, String *file, time_t instant, LocalTime *local) {
    const uint8_t *start = (const uint8_t *)string_terminated(vm, file);
    const uint8_t *end = start + string_length(file);
    Section old, section;
    if (!read_section(start, end, 4, &old) || !read_section(old.end, end, 8, &section))
        return false;
    uint64_t passed = count_changes_until(&section, instant);
    const char *rule = (const char *)section.end + 1;
    if (passed == section.change_count && *rule != '\n') {
        *local = apply_rule(rule, instant);
        return true;
    }
    uint8_t index = passed ? section.type_of_change[passed - 1] : 0;
    if (index >= section.type_count) return false;
    const uint8_t *type = section.types + index * TYPE_SIZE;
    if (type[5] >= section.name_bytes) return false;
    const char *name = (const char *)section.names + type[5];
    *local = (LocalTime){(int32_t)read_big_endian(type, 4), type[4], name, strlen(name)};
    return true;
}

/* Gives each part of `path` from `start` on the letter case that it has on disk, where that
 * differs. False if the folder of the first part is missing or empty. */
static bool correct_case(char *path, size_t start) {
    bool has_entries = false;
    for (char *part = path + start;; part++) {
        const size_t length = strcspn(part, "/");
        part[-1] = '\0';
        DIR *folder = opendir(path);
        part[-1] = '/';
        if (!folder) return has_entries;
        for (const struct dirent *entry; (entry = readdir(folder));) {
            has_entries |= entry->d_name[0] != '.';
            if (strlen(entry->d_name) == length && strncasecmp(entry->d_name, part, length) == 0)
                memcpy(part, entry->d_name, length);
        }
        closedir(folder);
        part += length;
        if (!*part) return has_entries;
    }
}

/* A name may be in any letter case, as it may for JavaScript's Intl. */
static String *read_zone_file(Vm *vm, const char *zone) {
    const char *folder = getenv("TZDIR");
    if (!folder || !*folder) folder = "/usr/share/zoneinfo";
    char path[PATH_MAX];
    if ((size_t)snprintf(path, sizeof path, "%s/%s", folder, zone) >= sizeof path) return NULL;
    String *file = os_read_file(vm, path, NULL);
    if (file) return file;
    if (!correct_case(path, strlen(folder) + 1))
        vm_raise(vm, ERROR_SYSTEM,
                 "there are no time zone files in %s: install tzdata, or set TZDIR", folder);
    return os_read_file(vm, path, NULL);
}

/* Each file is read once per state. No zone has a dot in its name, so none leaves the folder. */
static String *zone_file(Vm *vm, const char *zone) {
    if (vm->roots[ROOT_ZONES] == NIL) vm->roots[ROOT_ZONES] = map_value(map_new(vm));
    Map *files = as_map(vm->roots[ROOT_ZONES]);
    Value known = map_get_c(vm, files, zone);
    if (known != UNSET) return as_string(known);
    if (strchr(zone, '.') || *zone == '/') return NULL;
    String *file = read_zone_file(vm, zone);
    if (file) map_set(vm, files, string_value(string_from_c(vm, zone)), string_value(file));
    return file;
}

/* Ireland's rules make its summer time the standard and flag its winter, where a script expects
 * the flag on the clocks that are ahead. */
static bool flags_winter(int year) {
    struct tm january, july;
    return localtime_r(&(time_t){start_of_month(year, 0, NULL)}, &january) &&
           localtime_r(&(time_t){start_of_month(year, 6, NULL)}, &july) &&
           (january.tm_isdst - july.tm_isdst) * (january.tm_gmtoff - july.tm_gmtoff) < 0;
}

static bool find_local_time(Vm *vm, const char *zone, time_t instant, LocalTime *local) {
    if (zone) {
        String *file = zone_file(vm, zone);
        return file && look_up(vm, file, instant, local);
    }
    struct tm date;
    if (!localtime_r(&instant, &date)) return false;
    *local =
        (LocalTime){(int32_t)date.tm_gmtoff, date.tm_isdst > 0, date.tm_zone, strlen(date.tm_zone)};
    local->is_summer ^= flags_winter(date.tm_year);
    return true;
}

bool zone_offset(Vm *vm, const char *zone, double unix_seconds, int32_t *offset, bool *is_summer,
                 char *abbreviation) {
    const double far = 1e16; /* The C library still has a year for this. */
    LocalTime local;
    if (!find_local_time(vm, zone, (time_t)fmax(-far, fmin(floor(unix_seconds), far)), &local))
        return false;
    *offset = local.offset;
    *is_summer = local.is_summer;
    snprintf(abbreviation, ABBREVIATION_SIZE, "%.*s", (int)local.name_length, local.name);
    return true;
}
