/* math_vectors.c: making, reshaping and measuring lists of numbers. */
#include <float.h>

#include "ghost/modules/math_module.h"
#include "list/broadcast.h"
#include "list/reshape.h"

uint64_t math_size(Vm *vm, Args args, uint32_t position) {
    int64_t size = arg_index(args, position);
    if (size < 0) math_needs(vm, args, "a size that is not negative");
    return (uint64_t)size;
}

static List *repeated(Vm *vm, uint64_t count, Value number) {
    List *list = list_new_numbers(vm, count);
    row_fill(list->items, list_length(list), number);
    list_stored(vm, list, number);
    return list;
}

static List *repeated_rows(Vm *vm, uint64_t height, uint64_t width, Value number) {
    if ((double)height * (double)width > MAX_LENGTH) vm_fail(vm, FAULT_TOO_LONG, NIL, NIL, 0);
    List *matrix = list_new(vm, height);
    while (list_length(matrix) < height) {
        vm_charge(vm, 1);
        list_append(vm, matrix, list_value(repeated(vm, width, number)));
    }
    return matrix;
}

List *math_zeros(Vm *vm, uint64_t height, uint64_t width) {
    return repeated_rows(vm, height, width, number_value(0));
}

MATH_BODY(full) {
    uint32_t variant = args_method(args)->variant;
    uint32_t size_count = args.count - (variant == LAST_ARGUMENT);
    Value number = variant == LAST_ARGUMENT ? args.at[size_count] : number_value(variant);
    uint64_t size = math_size(vm, args, 0);
    if (size_count == 1) return list_value(repeated(vm, size, number));
    return list_value(repeated_rows(vm, size, math_size(vm, args, 1), number));
}

MATH_BODY(arange) {
    Value start = args.count > 1 ? args.at[0] : number_value(0);
    Value step = arg_or(args, 2, number_value(1));
    if (as_number(step) == 0) math_needs(vm, args, "a step that is not 0");
    Value gap = numbers_operate(vm, OPERATOR_SUBTRACT, args.at[args.count > 1], start);
    int64_t count = number_to_index(ceil(nearest_double(gap) / nearest_double(step)));
    return list_value(list_exact_sequence(vm, start, step, count > 0 ? (uint64_t)count : 0));
}

MATH_BODY(linspace) {
    double start = arg_number(args, 0);
    uint64_t count = math_size(vm, args, 2);
    List *list =
        list_sequence(vm, start, (arg_number(args, 1) - start) / ((double)count - 1), count);
    if (count) list_set(vm, list, 0, args.at[0]);
    if (count > 1) list_set(vm, list, (uint32_t)count - 1, args.at[1]);
    return list_value(list);
}

MATH_BODY(reshape) {
    Sample sample = math_sample(vm, args, 1);
    double height = trunc(arg_number(args, 1));
    double width = args.count == 3 ? trunc(arg_number(args, 2)) : 1;
    if (height == -1) height = trunc(sample.count / width);
    else if (width == -1) width = trunc(sample.count / height);
    if (!(height >= 0 && width >= 0 && height * width == sample.count))
        math_needs(vm, args, "sizes that fit the count of numbers");
    List *flat = math_sample_list(vm, sample);
    if (args.count == 2) return list_value(flat);
    if (!sample.count) return list_value(math_zeros(vm, (uint64_t)number_to_index(height), 0));
    return list_value(list_chunk(vm, flat, (uint64_t)width));
}

/* The length that all the items of `level` have, or -1 if they are not lists that agree. */
static int64_t common_length(const List *level) {
    for (uint32_t at = 0; at < list_length(level); at++)
        if (!is_list(level->items[at]) ||
            list_length(as_list(level->items[at])) != list_length(as_list(level->items[0])))
            return -1;
    return list_length(as_list(level->items[0]));
}

MATH_BODY(shape) {
    uint32_t rank = list_rank(vm, args.at[0]);
    List *shape = list_new(vm, rank);
    List *level = list_from(vm, args.at, 1);
    for (int64_t length; (length = common_length(level)) >= 0;) {
        list_append(vm, shape, number_value((double)length));
        if (list_length(shape) == rank) break;
        List *next = list_new(vm, (uint64_t)length * list_length(level));
        for (uint32_t at = 0; at < list_length(level); at++)
            list_extend(vm, next, as_list(level->items[at]));
        level = next;
    }
    return list_value(shape);
}

static Sample read_vector(Vm *vm, Args args, uint32_t position) {
    Sample vector = math_sample_of(vm, arg_list(args, position));
    if (!vector.at) ghost_bad_argument(vm, args, position, "a list of numbers");
    return vector;
}

/* a[first] * b[second] - a[second] * b[first] */
static Value cross_term(Vm *vm, const Value *a, const Value *b, int first, int second) {
    Value added = numbers_operate(vm, OPERATOR_MULTIPLY, a[first], b[second]);
    Value taken = numbers_operate(vm, OPERATOR_MULTIPLY, a[second], b[first]);
    return numbers_operate(vm, OPERATOR_SUBTRACT, added, taken);
}

MATH_BODY(cross) {
    Sample left = read_vector(vm, args, 0);
    Sample right = read_vector(vm, args, 1);
    if (left.count != right.count || left.count < 2 || left.count > 3)
        math_needs(vm, args, "two vectors of length 2 or 3");
    const Value *a = sample_values(left);
    const Value *b = sample_values(right);
    Value z = cross_term(vm, a, b, 0, 1);
    if (left.count == 2) return z;
    Value product[] = {cross_term(vm, a, b, 1, 2), cross_term(vm, a, b, 2, 0), z};
    return list_value(list_from(vm, product, 3));
}

MATH_BODY(outer) {
    read_vector(vm, args, 0);
    read_vector(vm, args, 1);
    Value column = list_value(list_chunk(vm, arg_list(args, 0), 1));
    if (!list_length(as_list(column))) return column;
    return list_arithmetic(vm, OPERATOR_MULTIPLY, column, args.at[1], 0);
}

/* The size of one coordinate of the vector from `origin`, or from zero if that is NULL. */
static double size_at(Sample point, const double *origin, uint32_t at) {
    return fabs(origin ? point.at[at] - origin[at] : point.at[at]);
}

static double sum_of_powers(Sample point, const double *origin, double power, double unit) {
    double total = 0;
    for (uint32_t at = 0; at < point.count; at++) {
        const double size =
            unit == 1 ? size_at(point, origin, at) : size_at(point, origin, at) / unit;
        total += power == 2 ? size * size : pow(size, power);
    }
    return total;
}

static double root(double total, double power) {
    return power == 2 ? sqrt(total) : pow(total, 1 / power);
}

/* If the powers overflow or underflow, they are added again in units of the largest size. */
static double norm(Sample point, const double *origin, double power) {
    const double total = power == INFINITY ? 0 : sum_of_powers(point, origin, power, 1);
    if (total >= DBL_MIN / DBL_EPSILON && total < INFINITY) return root(total, power);
    double largest = 0;
    for (uint32_t at = 0; at < point.count && !isnan(largest); at++)
        if (!(size_at(point, origin, at) <= largest)) largest = size_at(point, origin, at);
    if (power == INFINITY || largest == 0 || !isfinite(largest)) return largest;
    return largest * root(sum_of_powers(point, origin, power, largest), power);
}

MATH_BODY(norm) {
    double power = args.count == 2 ? arg_number(args, 1) : 2;
    if (!(power > 0)) math_needs(vm, args, "a power above 0");
    return number_value(norm(math_sample(vm, args, 1), NULL, power));
}

MATH_BODY(normalize) {
    double length = norm(read_vector(vm, args, 0), NULL, 2);
    if (length == 0) math_needs(vm, args, "a vector whose length is not 0");
    return list_arithmetic(vm, OPERATOR_DIVIDE, args.at[0], number_value(length), 0);
}

MATH_BODY(distance) {
    Sample points = math_sample(vm, args, args.count);
    if (!points.count || points.count % 2) math_needs(vm, args, "two points of the same size");
    const uint32_t half = points.count / 2;
    return number_value(norm((Sample){points.at + half, half}, points.at, 2));
}

MATH_BODY(angle) {
    Sample points = math_sample(vm, args, args.count);
    if (points.count != 4) math_needs(vm, args, "two points of two numbers");
    return number_value(atan2(points.at[3] - points.at[1], points.at[2] - points.at[0]));
}
