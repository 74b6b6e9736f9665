/* dates.c: how a date prints in Tea, and its one attribute. */
#include "tea/dates.h"

#include "library/system/calendar.h"

void tea_describe_date(Vm *vm, Buffer *text, Value date) {
    const int64_t *parts = as_datum(date)->parts;
    const Civil civil = calendar_split(parts[DATE_INSTANT]);
    buffer_format(vm, text, "%04d-%02d-%02dT%02d:%02d:%02d", civil.year, civil.month, civil.day,
                  civil.hour, civil.minute, civil.second);
    const int milliseconds = (int)(parts[DATE_NANOSECONDS] / NANOSECONDS_PER_MILLISECOND);
    if (milliseconds) buffer_format(vm, text, ".%03d", milliseconds);
    buffer_add_byte(vm, text, 'Z');
}

static Value date_time(Vm *vm, Value self, Args args) {
    return number_value(date_milliseconds(self) / 1000);
}

const Method tea_date_methods[] = {
    {"time", 0, 0, date_time, "-> number",
     "Seconds since 1970, as the time module counts them. Only a host can make a date."},
    {0},
};
