/* math_statistics.c: the functions of `ghost:math` that look at all the numbers given. */
#include "ghost/modules/math_module.h"
#include "ghost/numbers.h"
#include "list/order.h"
#include "list/reshape.h"
#include "list/sort.h"
#include "list/value_set.h"

void math_needs(Vm *vm, Args args, const char *what) {
    vm_raise(vm, ERROR_VALUE, "`%s` needs %s", args_method(args)->name, what);
}

Sample math_sample_of(Vm *vm, List *list) {
    static const double none[1];
    const uint32_t count = list_length(list);
    if (list_holds_numbers(list))
        return (Sample){count ? (const double *)list->items : none, count};
    if (!values_are_any_numbers(list->items, count)) return (Sample){0};
    double *nearest = blob_new(vm, (uint64_t)count * sizeof(double));
    for (uint32_t at = 0; at < count; at++) nearest[at] = nearest_double(list->items[at]);
    return (Sample){nearest, count, list->items};
}

Sample math_sample(Vm *vm, Args args, uint32_t count) {
    uint32_t numbers = 0;
    while (numbers < count && is_number(args.at[numbers])) numbers++;
    if (numbers == count) return (Sample){(const double *)args.at, count};
    bool is_flat = count == 1 && is_list(args.at[0]) && list_holds_numbers(arg_list(args, 0));
    List *flat = is_flat ? arg_list(args, 0) : list_flatten(vm, args.at, count);
    Sample sample = math_sample_of(vm, flat);
    if (!sample.at)
        vm_raise(vm, ERROR_ARGUMENT, "`%s` takes numbers and lists of numbers only",
                 args_method(args)->name);
    vm_charge(vm, list_length(flat) / 4);
    return sample;
}

List *math_sample_list(Vm *vm, Sample sample) {
    return list_from(vm, sample_values(sample), sample.count);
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

/* The sum or product, as `+` or `*` gives it from left to right: in doubles while they will do. */
ALWAYS_INLINE Value total_of(Vm *vm, Sample sample, Operator operation) {
    double plain = operation == OPERATOR_MULTIPLY;
    uint32_t at = 0;
    for (; at < sample.count && !sample.exact; at++) {
        double next = operation == OPERATOR_ADD ? plain + sample.at[at] : plain * sample.at[at];
        if (may_be_rounded(vm, next)) break;
        plain = next;
    }
    Value total = number_value(plain);
    for (; at < sample.count; at++)
        total = numbers_operate(vm, operation, total, sample_values(sample)[at]);
    return total;
}

static Value sum(Vm *vm, Sample sample) { return total_of(vm, sample, OPERATOR_ADD); }

/* The sum may overflow where the mean does not. */
static double mean_of(Vm *vm, Sample sample) {
    double total = nearest_double(sum(vm, sample));
    if (isfinite(total)) return total / sample.count;
    total = 0;
    for (uint32_t at = 0; at < sample.count; at++) total += sample.at[at] / sample.count;
    return total;
}

/* Wide numbers that tie as doubles may yet differ. */
static uint32_t extreme_position(Sample sample, bool is_largest) {
    uint32_t position = numbers_find_extreme(sample.at, sample.count, is_largest);
    const uint32_t better = is_largest ? ORDER_GREATER : ORDER_LESS;
    for (uint32_t at = position + 1; sample.exact && at < sample.count; at++)
        if (numbers_order(sample.exact[at], sample.exact[position]) == better) position = at;
    return position;
}

static double variance(Vm *vm, Args args, Sample sample, bool is_sample) {
    if (is_sample && sample.count == 1) math_needs(vm, args, "at least two numbers");
    double mean = mean_of(vm, sample);
    double squares = 0;
    for (uint32_t at = 0; at < sample.count; at++)
        squares += (sample.at[at] - mean) * (sample.at[at] - mean);
    return squares / (sample.count - is_sample);
}

static Value median(const Value *ordered, uint32_t count) {
    if (isnan(nearest_double(ordered[count - 1]))) return CANONICAL_NAN; /* It sorts last. */
    const Value *upper = ordered + count / 2;
    if (count % 2 || values_identical(upper[-1], upper[0])) return *upper;
    return number_value(nearest_double(upper[-1]) / 2 + nearest_double(upper[0]) / 2);
}

static Value mode(const Value *ordered, uint32_t count) {
    uint32_t best = 0;
    uint32_t longest = 1;
    for (uint32_t at = 0; at + longest < count; at++)
        for (; at + longest < count && values_identical(ordered[at + longest], ordered[at]);
             longest++)
            best = at;
    return ordered[best];
}

static Value common_factor(Vm *vm, Args args, Sample sample, bool wants_multiple) {
    const double largest_multiple = 0x1p63;
    Value common = number_value(wants_multiple);
    for (uint32_t at = 0; at < sample.count; at++) {
        if (!isfinite(sample.at[at])) math_needs(vm, args, "finite numbers");
        Value whole = ghost_whole_part(sample_values(sample)[at]);
        if (sample.at[at] <= -1) whole = numbers_operate(vm, OPERATOR_NEGATE, whole, NIL);
        vm_charge(vm, 8);
        if (!wants_multiple) common = math_gcd(vm, common, whole);
        else if (whole == number_value(0)) return whole;
        else if (nearest_double(common) <= largest_multiple)
            common = numbers_operate(vm, OPERATOR_MULTIPLY, common,
                                     math_quotient(vm, whole, math_gcd(vm, common, whole)));
    }
    if (wants_multiple && nearest_double(common) > largest_multiple)
        math_needs(vm, args, "a result within 2^63");
    return common;
}

MATH_BODY(summarize) {
    Sample sample = some_numbers(vm, args, args.count);
    Summary summary = args_method(args)->variant;
    switch (summary) {
    case SUMMARY_SUM: return sum(vm, sample);
    case SUMMARY_PRODUCT: return total_of(vm, sample, OPERATOR_MULTIPLY);
    case SUMMARY_MEAN: return number_value(mean_of(vm, sample));
    case SUMMARY_MIN:
    case SUMMARY_MAX:
        return sample_values(sample)[extreme_position(sample, summary == SUMMARY_MAX)];
    case SUMMARY_ARGMIN:
    case SUMMARY_ARGMAX: return number_value(extreme_position(sample, summary == SUMMARY_ARGMAX));
    case SUMMARY_VARIANCE:
    case SUMMARY_SAMPLE_VARIANCE:
        return number_value(variance(vm, args, sample, summary != SUMMARY_VARIANCE));
    case SUMMARY_DEVIATION:
    case SUMMARY_SAMPLE_DEVIATION:
        return number_value(sqrt(variance(vm, args, sample, summary != SUMMARY_DEVIATION)));
    case SUMMARY_MEDIAN:
    case SUMMARY_MODE:
        return (summary == SUMMARY_MODE ? mode : median)(sorted(vm, sample, false)->items,
                                                         sample.count);
    default: return common_factor(vm, args, sample, summary == SUMMARY_LCM);
    }
}

MATH_BODY(accumulate) {
    List *list = math_sample_list(vm, some_numbers(vm, args, args.count));
    Value *totals = list->items;
    bool adds = args_method(args)->variant == SUMMARY_SUM;
    double total = as_number(totals[0]);
    for (uint32_t at = 1; at < list_length(list); at++) {
        total = adds ? total + as_number(totals[at]) : total * as_number(totals[at]);
        if (LIKELY(!isnan(total) && !may_be_rounded(vm, total))) {
            totals[at] = number_value(total);
            continue;
        }
        list_set(vm, list, at,
                 numbers_operate(vm, adds ? OPERATOR_ADD : OPERATOR_MULTIPLY, totals[at - 1],
                                 totals[at]));
        total = as_number(totals[at]);
    }
    return list_value(list);
}

MATH_BODY(quantile) {
    Sample sample = some_numbers(vm, args, 1);
    uint32_t whole = args_method(args)->variant;
    double fraction = arg_number(args, 1) / whole;
    if (!(fraction >= 0 && fraction <= 1))
        math_needs(vm, args, whole == 1 ? "a fraction from 0 to 1" : "a percentage from 0 to 100");
    double position = fraction * (sample.count - 1);
    const Value *ordered = sorted(vm, sample, false)->items;
    if (isnan(nearest_double(ordered[sample.count - 1]))) return CANONICAL_NAN;
    const Value *below = ordered + (uint32_t)position;
    double beyond = position - floor(position);
    if (beyond == 0) return below[0];
    double low = nearest_double(below[0]);
    return number_value(low + (nearest_double(below[1]) - low) * beyond);
}

MATH_BODY(flatten) { return list_value(math_sample_list(vm, math_sample(vm, args, args.count))); }

MATH_BODY(unique) {
    const List *numbers = as_list(math_flatten(vm, self, args));
    return list_value(list_unique(vm, numbers, numbers));
}

MATH_BODY(sort) {
    return list_value(sorted(vm, math_sample(vm, args, 1), arg_or(args, 1, NIL) == TRUE_VALUE));
}
