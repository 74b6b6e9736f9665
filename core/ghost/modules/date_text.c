/* date_text.c: reading and writing dates and durations. */
#include "ghost/modules/date.h"
#include "library/format.h"
#include "library/reader.h"

/* A run of one letter, as the field of strftime that means the same. 0 if it is plain text. */
static char field_of(char letter, size_t run) {
    static const struct {
        char letter, by_run[5];
    } fields[] = {{'y', "YyYY"}, {'M', "mmbB"}, {'E', "aaaA"}, {'d', "dddd"}, {'H', "HHHH"},
                  {'h', "IIII"}, {'m', "MMMM"}, {'s', "SSSS"}, {'a', "pppp"}};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i].letter == letter) return fields[i].by_run[run < 4 ? run - 1 : 3];
    return 0;
}

static void add_run(Vm *vm, Buffer *text, const Civil *civil, char letter, size_t run) {
    const char field = field_of(letter, run);
    const int digits = field == 'Y' ? (run < 4 ? 1 : 4) : run < 2 ? 1 : 2;
    if (!field)
        while (run--) buffer_add_byte(vm, text, letter);
    else if (!calendar_add_name(vm, text, civil, field))
        format_add_whole(vm, text, calendar_number(civil, field), digits);
}

static void add_by_pattern(Vm *vm, Buffer *text, Value date, const char *pattern, size_t length) {
    Civil civil = date_civil(date);
    for (size_t start = 0, end = 0; start < length; start = end) {
        while (end < length && pattern[end] == pattern[start]) end++;
        vm_charge(vm, 4 + (uint32_t)(end - start));
        add_run(vm, text, &civil, pattern[start], end - start);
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

static void add_fraction(Vm *vm, Buffer *text, int64_t nanoseconds) {
    if (!nanoseconds) return;
    buffer_format(vm, text, ".%09d", (int)nanoseconds);
    while (text->bytes[text->length - 1] == '0') text->length--;
}

static void add_time(Vm *vm, Buffer *text, Value value, bool has_fraction) {
    static const char pattern[] = "yyyy-MM-ddTHH:mm:ss";
    const int64_t *parts = as_datum(value)->parts;
    if (type_of(value) == TYPE_DURATION) {
        add_duration(vm, text, parts);
        return;
    }
    add_by_pattern(vm, text, value, pattern, sizeof pattern - 1);
    if (has_fraction) add_fraction(vm, text, parts[DATE_NANOSECONDS]);
    if (parts[DATE_OFFSET]) calendar_add_offset(vm, text, (int32_t)parts[DATE_OFFSET], ":");
    else buffer_add_byte(vm, text, 'Z');
}

void ghost_describe_time(Vm *vm, Buffer *text, Value value) { add_time(vm, text, value, false); }

void ghost_describe_time_exactly(Vm *vm, Buffer *text, Value value) {
    /* ISO text has no place for the seconds of an offset, which zones had in their early days. */
    if (type_of(value) == TYPE_DATE && date_part(value, DATE_OFFSET) % MINUTE)
        value = date_new(vm, date_part(value, DATE_INSTANT), date_part(value, DATE_NANOSECONDS),
                         (Zone){NIL});
    add_time(vm, text, value, true);
}

/* Takes each of `marks`, with a number of two digits after it. */
static bool take_pairs(Reader *reader, const char *marks, int64_t *numbers) {
    for (; *marks; marks++, numbers++) {
        *numbers = reader_take(reader, *marks) ? reader_take_number(reader, 10, 2, 2) : -1;
        if (*numbers < 0) return false;
    }
    return true;
}

static bool take_time(Vm *vm, Reader *reader, int64_t *parts, int64_t *nanoseconds, Zone *zone) {
    if (!take_pairs(reader, "T::", parts + UNIT_HOUR)) return false;
    if (reader_take(reader, '.')) {
        if (!byte_is_digit(reader_peek(reader))) return false;
        for (int worth = 100000000; byte_is_digit(reader_peek(reader)); worth /= 10)
            *nanoseconds += (*reader->at++ - '0') * worth;
    }
    if (reader_take(reader, 'Z')) return true;
    int64_t offset[2];
    const bool is_west = reader_peek(reader) == '-';
    if (!take_pairs(reader, is_west ? "-:" : "+:", offset)) return false;
    *zone = (Zone){string_value(vm->strings.empty),
                   (offset[0] * HOUR + offset[1] * MINUTE) * (is_west ? -1 : 1)};
    return offset[0] < 24 && offset[1] < 60;
}

Value date_parse(Vm *vm, Value self, Args args) {
    const String *text = arg_string(args, 0);
    Reader reader = reader_of(text);
    int64_t parts[DURATION_PARTS] = {reader_take_number(&reader, 10, 4, 4)}, nanoseconds = 0;
    Zone zone = {NIL};
    vm_charge(vm, string_length(text));
    if (parts[UNIT_YEAR] < 0 || !take_pairs(&reader, "--", parts + UNIT_MONTH) ||
        (reader.at < reader.end && !take_time(vm, &reader, parts, &nanoseconds, &zone)) ||
        reader.at < reader.end)
        vm_raise(vm, ERROR_VALUE, "`%p` is not a date like 2024-03-09 or 2024-03-09T14:05:00Z",
                 text);
    return date_from_parts(vm, parts, nanoseconds, zone);
}
