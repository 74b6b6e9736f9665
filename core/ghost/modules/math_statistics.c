/* math_statistics.c: the functions of `ghost:math` that look at all the numbers given. */
#include "ghost/modules/math_module.h"
#include "list/reshape.h"
#include "list/search.h"
#include "list/sort.h"

void math_needs(Vm *vm, Args args, const char *what) {
    vm_raise(vm, ERROR_VALUE, "`%s` needs %s", args_method(args)->name, what);
}

Sample math_sample(Vm *vm, Args args, uint32_t count) {
    uint32_t numbers = 0;
    while (numbers < count && is_number(args.at[numbers])) numbers++;
    if (numbers == count) return (Sample){(const double *)args.at, count};
    bool is_flat = count == 1 && is_list(args.at[0]) && list_holds_numbers(arg_list(args, 0));
    List *flat = is_flat ? arg_list(args, 0) : list_flatten(vm, args.at, count);
    if (!list_holds_numbers(flat))
        vm_raise(vm, ERROR_ARGUMENT, "`%s` takes numbers and lists of numbers only",
                 args_method(args)->name);
    vm_charge(vm, list_length(flat) / 4);
    return (Sample){(const double *)flat->items, list_length(flat)};
}

List *math_sample_list(Vm *vm, Sample sample) {
    return list_from(vm, (const Value *)sample.at, sample.count);
}

static Sample some_numbers(Vm *vm, Args args, uint32_t count) {
    Sample sample = math_sample(vm, args, count);
    if (!sample.count) math_needs(vm, args, "at least one number");
    return sample;
}

static List *sorted(Vm *vm, Sample sample, bool is_descending) {
    List *list = math_sample_list(vm, sample);
    list_sort(vm, list, is_descending);
    return list;
}

static double sum(Sample sample) {
    double total = 0;
    for (uint32_t at = 0; at < sample.count; at++) total += sample.at[at];
    return total;
}

static double product(Sample sample) {
    double total = 1;
    for (uint32_t at = 0; at < sample.count; at++) total *= sample.at[at];
    return total;
}

static uint32_t extreme_position(Sample sample, bool is_largest) {
    uint32_t position = 0;
    double extreme = sample.at[0];
    for (uint32_t at = 1; at < sample.count; at++) {
        if (is_largest ? sample.at[at] > extreme : sample.at[at] < extreme)
            extreme = sample.at[position = at];
    }
    return position;
}

static double variance(Vm *vm, Args args, Sample sample, bool is_sample) {
    if (is_sample && sample.count == 1) math_needs(vm, args, "at least two numbers");
    double mean = sum(sample) / sample.count;
    double squares = 0;
    for (uint32_t at = 0; at < sample.count; at++)
        squares += (sample.at[at] - mean) * (sample.at[at] - mean);
    return squares / (sample.count - is_sample);
}

static double median(const double *ordered, uint32_t count) {
    return count % 2 ? ordered[count / 2] : (ordered[count / 2 - 1] + ordered[count / 2]) / 2;
}

static double mode(const double *ordered, uint32_t count) {
    uint32_t best = 0;
    uint32_t longest = 1;
    for (uint32_t at = 0; at + longest < count; at++)
        for (; at + longest < count && ordered[at + longest] == ordered[at]; longest++) best = at;
    return ordered[best];
}

double math_gcd(double left, double right) {
    while (right > 0) {
        double rest = number_modulo(left, right);
        left = right;
        right = rest;
    }
    return left;
}

static double common_factor(Vm *vm, Args args, Sample sample, bool wants_multiple) {
    const double largest_multiple = 0x1p63;
    double common = wants_multiple;
    for (uint32_t at = 0; at < sample.count; at++) {
        double whole = fabs(trunc(sample.at[at]));
        if (!isfinite(whole)) math_needs(vm, args, "finite numbers");
        vm_charge(vm, 8);
        if (!wants_multiple) common = math_gcd(common, whole);
        else if (whole == 0) return 0;
        else if (common <= largest_multiple) common *= whole / math_gcd(common, whole);
    }
    if (wants_multiple && common > largest_multiple) math_needs(vm, args, "a result within 2^63");
    return common;
}

static double summarize(Vm *vm, Args args, Sample sample, Summary summary) {
    switch (summary) {
    case SUMMARY_SUM: return sum(sample);
    case SUMMARY_PRODUCT: return product(sample);
    case SUMMARY_MEAN: return sum(sample) / sample.count;
    case SUMMARY_MIN:
    case SUMMARY_MAX: return sample.at[extreme_position(sample, summary == SUMMARY_MAX)];
    case SUMMARY_ARGMIN:
    case SUMMARY_ARGMAX: return extreme_position(sample, summary == SUMMARY_ARGMAX);
    case SUMMARY_VARIANCE:
    case SUMMARY_SAMPLE_VARIANCE: return variance(vm, args, sample, summary != SUMMARY_VARIANCE);
    case SUMMARY_DEVIATION:
    case SUMMARY_SAMPLE_DEVIATION:
        return sqrt(variance(vm, args, sample, summary != SUMMARY_DEVIATION));
    case SUMMARY_MEDIAN:
    case SUMMARY_MODE: {
        const double *ordered = (const double *)sorted(vm, sample, false)->items;
        return (summary == SUMMARY_MODE ? mode : median)(ordered, sample.count);
    }
    default: return common_factor(vm, args, sample, summary == SUMMARY_LCM);
    }
}

MATH_BODY(summarize) {
    Sample sample = some_numbers(vm, args, args.count);
    return number_value(summarize(vm, args, sample, args_method(args)->variant));
}

MATH_BODY(accumulate) {
    List *list = math_sample_list(vm, some_numbers(vm, args, args.count));
    double *totals = (double *)list->items;
    bool adds = args_method(args)->variant == SUMMARY_SUM;
    for (uint32_t at = 1; at < list_length(list); at++)
        totals[at] = adds ? totals[at - 1] + totals[at] : totals[at - 1] * totals[at];
    return list_value(list);
}

MATH_BODY(quantile) {
    Sample sample = some_numbers(vm, args, 1);
    uint32_t whole = args_method(args)->variant;
    double fraction = arg_number(args, 1) / whole;
    if (!(fraction >= 0 && fraction <= 1))
        math_needs(vm, args, whole == 1 ? "a fraction from 0 to 1" : "a percentage from 0 to 100");
    double position = fraction * (sample.count - 1);
    const double *below = (const double *)sorted(vm, sample, false)->items + (uint32_t)position;
    double beyond = position - floor(position);
    return number_value(beyond > 0 ? below[0] + (below[1] - below[0]) * beyond : below[0]);
}

MATH_BODY(flatten) { return list_value(math_sample_list(vm, math_sample(vm, args, args.count))); }

MATH_BODY(unique) { return list_value(list_unique(vm, as_list(math_flatten(vm, self, args)))); }

MATH_BODY(sort) {
    return list_value(sorted(vm, math_sample(vm, args, 1), arg_or(args, 1, NIL) == TRUE_VALUE));
}
