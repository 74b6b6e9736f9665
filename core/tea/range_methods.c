/* range_methods.c: the members of Tea's Range. */
#include "tea/hooks.h"

/* Whether adding steps can drift from multiplying one. */
static bool may_drift(const Range *range) {
    return range->start != floor(range->start) || range->step != floor(range->step);
}

/* How many times a step that moved `value` by `stride` will surely do just that again. Between two
 * powers of two all doubles are evenly spaced, so every addition there rounds alike. */
static double even_strides(const Range *range, double value, double stride) {
    int exponent;
    frexp(value, &exponent);
    const bool grows = (value > 0) == (stride > 0);
    const double to_power =
        grows ? ldexp(1, exponent) - fabs(value) : fabs(value) - ldexp(1, exponent - 1);
    return value == 0 ? 0 : floor(fmin(to_power, fabs(range->end - value)) / fabs(stride)) - 2;
}

/* Adds steps to the start just as a loop does, until it leaves the range or has added `most`. Gives
 * how many it added, and leaves the sum in `*value`. */
static double add_steps(const Range *range, double most, double *value) {
    double count = 0;
    for (*value = range->start; count < most && range_reaches(range, *value);) {
        const double next = *value + range->step, stride = next - *value;
        if (next == *value) return most;
        const bool is_even = next + range->step - next == stride;
        const double leap = is_even ? fmin(even_strides(range, *value, stride), most - count) : 0;
        *value = leap > 1 ? *value + leap * stride : next;
        count += leap > 1 ? leap : 1;
    }
    return count;
}

double tea_range_length(const Range *range) {
    if (!range_reaches(range, range->start)) return 0;
    if (may_drift(range)) return add_steps(range, INFINITY, &(double){0});
    double steps = (range->end - range->start) / range->step;
    double length = range->is_inclusive ? floor(steps) + 1 : ceil(steps);
    return length > 1 ? length : 1;
}

double tea_range_value(const Range *range, double position) {
    double value = position == 0 ? range->start : range->start + position * range->step;
    if (may_drift(range)) add_steps(range, position, &value);
    return value;
}

bool tea_range_contains(const Range *range, double number) {
    double steps = (number - range->start) / range->step;
    if (!range_reaches(range, number) || !(steps >= 0)) return false;
    if (steps == floor(steps) || !may_drift(range)) return steps == floor(steps);
    double reached;
    add_steps(&(Range){.start = range->start, .end = number, .step = range->step}, INFINITY,
              &reached);
    return reached == number;
}

Value tea_range_construct(Vm *vm, Value self, Args args) {
    if (args.count == 1) return range_new(vm, 0, arg_number(args, 0), 1, false);
    double step = args.count > 2 ? arg_number(args, 2) : 1;
    return range_new(vm, arg_number(args, 0), arg_number(args, 1), step, false);
}

static Value start(Vm *vm, Value self, Args args) { return number_value(as_range(self)->start); }
static Value end(Vm *vm, Value self, Args args) { return number_value(as_range(self)->end); }
static Value step(Vm *vm, Value self, Args args) { return number_value(as_range(self)->step); }

static Value length(Vm *vm, Value self, Args args) {
    return number_value(tea_range_length(as_range(self)));
}

static Value contains(Vm *vm, Value self, Args args) {
    return boolean_value(tea_range_contains(as_range(self), arg_number(args, 0)));
}

static Value reverse(Vm *vm, Value self, Args args) {
    Range *range = as_range(self);
    double old_start = range->start;
    range->start = range->end;
    range->end = old_start;
    range->step = -range->step;
    return self;
}

Value tea_range_copy(Vm *vm, Value self, Args args) {
    const Range *range = as_range(self);
    return range_new(vm, range->start, range->end, range->step, range->is_inclusive);
}

const Method tea_range_methods[] = {
    {"new", 1, 3, tea_range_construct,
     "static (start: number, end?: number, step?: number) -> range",
     "The range start..end..step. A single number is the end."},
    {"start", 0, 0, start, "-> number", "The first part."},
    {"end", 0, 0, end, "-> number", "The second part."},
    {"step", 0, 0, step, "-> number", "What is added to get each value."},
    {"len", 0, 0, length, "-> number", "The number of values."},
    {"contains", 1, 1, contains, "(value: number) -> bool", "Whether it is one of the values."},
    {"reverse", 0, 0, reverse, "() -> range", "Swaps start and end and negates step, in place."},
    {"copy", 0, 0, tea_range_copy, "() -> range", "A new, equal range."},
    {"iter", 0, 0, tea_iterator_new, "() -> function",
     "A function that returns each value, then nil."},
    {0},
};
