/* date_text.c: reading and writing dates and durations. */
#include "ghost/modules/date.h"
#include "library/format.h"
#include "library/number.h"

static void add_field(Vm *vm, Buffer *text, const Civil *civil, char letter, size_t run) {
    int digits = run > 1 ? 2 : 1;
    int64_t number;
    switch (letter) {
    case 'E': calendar_add_weekday(vm, text, civil->weekday, run < 4); return;
    case 'a': buffer_add_c(vm, text, civil->hour < 12 ? "AM" : "PM"); return;
    case 'y':
        number = run == 2 ? floor_modulo(civil->year, 100) : civil->year;
        digits = run >= 4 ? 4 : run == 2 ? 2 : 1;
        break;
    case 'M': number = civil->month; break;
    case 'd': number = civil->day; break;
    case 'H': number = civil->hour; break;
    case 'h': number = (civil->hour + 11) % 12 + 1; break;
    case 'm': number = civil->minute; break;
    case 's': number = civil->second; break;
    default:
        while (run--) buffer_add_byte(vm, text, letter);
        return;
    }
    if (letter == 'M' && run > 2) calendar_add_month(vm, text, civil->month, run == 3);
    else format_add_whole(vm, text, number, digits);
}

static void add_by_pattern(Vm *vm, Buffer *text, Value date, const char *pattern, size_t length) {
    Civil civil = date_civil(date);
    for (size_t start = 0, end = 0; start < length; start = end) {
        while (end < length && pattern[end] == pattern[start]) end++;
        vm_charge(vm, 4 + (uint32_t)(end - start));
        add_field(vm, text, &civil, pattern[start], end - start);
    }
}

Value date_format(Vm *vm, Value self, Args args) {
    Buffer text = {0};
    const String *pattern = arg_string(args, 1);
    add_by_pattern(vm, &text, args.at[0], pattern->bytes, string_length(pattern));
    return string_value(buffer_finish(vm, &text));
}

static void add_duration(Vm *vm, Buffer *text, const int64_t *parts) {
    bool has_time = parts[UNIT_HOUR] || parts[UNIT_MINUTE] || parts[UNIT_SECOND];
    bool is_zero = !has_time && !parts[UNIT_YEAR] && !parts[UNIT_MONTH] && !parts[UNIT_DAY];
    buffer_add_c(vm, text, is_zero ? "PT0S" : "P");
    for (Unit unit = 0; unit < DURATION_PARTS; unit++) {
        if (unit == UNIT_HOUR && has_time) buffer_add_byte(vm, text, 'T');
        if (!parts[unit]) continue;
        format_add_whole(vm, text, parts[unit], 1);
        buffer_add_byte(vm, text, "YMDHMS"[unit]);
    }
}

void ghost_describe_time(Vm *vm, Buffer *text, Value value) {
    static const char pattern[] = "yyyy-MM-ddTHH:mm:ss";
    const int64_t *parts = as_datum(value)->parts;
    if (type_of(value) == TYPE_DURATION) {
        add_duration(vm, text, parts);
        return;
    }
    add_by_pattern(vm, text, value, pattern, sizeof pattern - 1);
    if (parts[DATE_OFFSET]) calendar_add_offset(vm, text, (int32_t)parts[DATE_OFFSET], ":");
    else buffer_add_byte(vm, text, 'Z');
}

typedef struct Reader {
    const char *at, *end;
} Reader;

/* Takes text of the given shape, or nothing. Each run of `0` stands for that many digits, whose
 * value is added to the next of `numbers`. */
static bool take_shape(Reader *reader, const char *shape, int64_t *numbers) {
    const char *at = reader->at;
    for (; *shape; shape++, at++) {
        if (at == reader->end || (*shape == '0' ? digit_value(*at) >= 10 : *at != *shape))
            return false;
        if (*shape != '0') continue;
        *numbers = *numbers * 10 + digit_value(*at);
        numbers += shape[1] != '0';
    }
    reader->at = at;
    return true;
}

static bool take_time(Vm *vm, Reader *reader, int64_t *parts, int64_t *nanoseconds, Zone *zone) {
    if (!take_shape(reader, "T00:00:00", parts + UNIT_HOUR)) return false;
    if (take_shape(reader, ".", NULL)) {
        const char *start = reader->at;
        for (int64_t worth = 100000000, digit = 0; take_shape(reader, "0", &digit);
             worth /= 10, digit = 0)
            *nanoseconds += digit * worth;
        if (reader->at == start) return false;
    }
    if (take_shape(reader, "Z", NULL)) return true;
    int64_t offset[2] = {0};
    bool is_west = take_shape(reader, "-", NULL);
    if (!take_shape(reader, is_west ? "00:00" : "+00:00", offset)) return false;
    *zone = (Zone){string_value(vm->empty_string),
                   (offset[0] * HOUR + offset[1] * MINUTE) * (is_west ? -1 : 1)};
    return offset[0] < 24 && offset[1] < 60;
}

Value date_parse(Vm *vm, Value self, Args args) {
    const String *text = arg_string(args, 0);
    Reader reader = {text->bytes, text->bytes + string_length(text)};
    int64_t parts[DURATION_PARTS] = {0}, nanoseconds = 0;
    Zone zone = {NIL};
    vm_charge(vm, string_length(text));
    if (!take_shape(&reader, "0000-00-00", parts) ||
        (reader.at < reader.end && !take_time(vm, &reader, parts, &nanoseconds, &zone)) ||
        reader.at < reader.end)
        vm_raise(vm, ERROR_VALUE, "`%.*s` is not a date like 2024-03-09 or 2024-03-09T14:05:00Z",
                 STRING_ARGUMENT(text));
    return date_from_parts(vm, parts, nanoseconds, zone);
}
