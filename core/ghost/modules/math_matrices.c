/* math_matrices.c: linear algebra on lists of rows. */
#include <float.h>

#include "ghost/modules/math_module.h"
#include "list/reshape.h"

/* A vector is read as one row. */
typedef struct Matrix {
    const List *rows;
    uint32_t height, width;
    bool is_vector;
    bool has_wide; /* Then `math_row` cannot read it: see `as_doubles`. */
} Matrix;

static bool holds_any_numbers(List *list) {
    return list_holds_numbers(list) || values_are_any_numbers(list->items, list_length(list));
}

static Value item_at(Matrix matrix, uint32_t row, uint32_t column) {
    return as_list(matrix.rows->items[row])->items[column];
}

static Matrix read_matrix(Vm *vm, Args args, uint32_t position) {
    List *rows = arg_list(args, position);
    bool is_vector = holds_any_numbers(rows);
    bool has_wide = false;
    if (is_vector) rows = list_from(vm, &args.at[position], 1);
    for (uint32_t at = 0; at < list_length(rows); at++) {
        List *row = as_list(rows->items[at]);
        if (!is_list(rows->items[at]) || !holds_any_numbers(row) || !list_length(row) ||
            list_length(row) != list_length(as_list(rows->items[0])))
            ghost_bad_argument(vm, args, position, "a vector, or a matrix with rows of one length");
        has_wide |= !list_holds_numbers(row);
        vm_charge(vm, 1);
    }
    return (Matrix){rows, list_length(rows), list_length(as_list(rows->items[0])), is_vector,
                    has_wide};
}

static Matrix as_doubles(Vm *vm, Matrix matrix) {
    if (!matrix.has_wide) return matrix;
    List *rows = math_zeros(vm, matrix.height, matrix.width);
    for (uint32_t row = 0; row < matrix.height; row++)
        for (uint32_t column = 0; column < matrix.width; column++)
            math_row(rows, row)[column] = nearest_double(item_at(matrix, row, column));
    return (Matrix){rows, matrix.height, matrix.width, matrix.is_vector};
}

static Matrix read_square(Vm *vm, Args args) {
    Matrix matrix = read_matrix(vm, args, 0);
    if (matrix.is_vector || matrix.height != matrix.width)
        ghost_bad_argument(vm, args, 0, "a square matrix");
    return matrix;
}

/* As doubles. */
static List *copy_rows(Vm *vm, Matrix matrix) {
    matrix = as_doubles(vm, matrix);
    List *copy = list_new(vm, matrix.height);
    for (uint32_t row = 0; row < matrix.height; row++)
        list_append(vm, copy, list_value(list_copy(vm, as_list(matrix.rows->items[row]))));
    return copy;
}

static List *identity(Vm *vm, uint64_t size) {
    List *matrix = math_zeros(vm, size, size);
    for (uint32_t at = 0; at < size; at++) math_row(matrix, at)[at] = 1;
    return matrix;
}

MATH_BODY(identity) { return list_value(identity(vm, math_size(vm, args, 0))); }

static List *transposed(Vm *vm, Matrix matrix) {
    List *turned = math_zeros(vm, matrix.width, matrix.height);
    for (uint32_t row = 0; row < matrix.height; row++) {
        vm_charge(vm, matrix.width);
        for (uint32_t column = 0; column < matrix.width; column++)
            list_set(vm, as_list(turned->items[column]), row, item_at(matrix, row, column));
    }
    return turned;
}

MATH_BODY(transpose) {
    Matrix matrix = read_matrix(vm, args, 0);
    return list_value(matrix.is_vector ? list_copy(vm, arg_list(args, 0)) : transposed(vm, matrix));
}

static void add_multiple(Vm *vm, double *sums, const double *row, double factor, uint32_t count) {
    vm_charge(vm, 1 + count / 8);
    for (uint32_t at = 0; at < count; at++) sums[at] += factor * row[at];
}

static Value times_vector(Vm *vm, Matrix left, const double *vector) {
    List *products = list_new(vm, left.height);
    for (uint32_t row = 0; row < left.height; row++) {
        const double *factors = math_row(left.rows, row);
        double sum = 0;
        vm_charge(vm, left.width / 4);
        for (uint32_t at = 0; at < left.width; at++) sum += factors[at] * vector[at];
        list_append(vm, products, number_value(sum));
    }
    return left.is_vector ? products->items[0] : list_value(products);
}

/* The greatest size of any item, or NaN unless they are all whole. */
static double largest_whole(Matrix matrix) {
    double largest = 0;
    for (uint32_t row = 0; row < matrix.height; row++) {
        for (uint32_t column = 0; column < matrix.width; column++) {
            const double size = fabs(math_row(matrix.rows, row)[column]);
            if (!(size <= 0x1p63) || size != floor(size)) return NAN;
            if (size > largest) largest = size;
        }
    }
    return largest;
}

/* The product by the operators themselves, for whole numbers that doubles might round. */
static Value multiply_exactly(Vm *vm, Matrix left, Matrix right) {
    const uint32_t width = right.is_vector ? 1 : right.width;
    List *product = math_zeros(vm, left.height, width);
    for (uint32_t row = 0; row < left.height; row++) {
        for (uint32_t column = 0; column < width; column++) {
            Value sum = number_value(0);
            vm_charge(vm, left.width);
            for (uint32_t at = 0; at < left.width; at++) {
                Value factor = right.is_vector ? item_at(right, 0, at) : item_at(right, at, column);
                factor = numbers_operate(vm, OPERATOR_MULTIPLY, item_at(left, row, at), factor);
                sum = numbers_operate(vm, OPERATOR_ADD, sum, factor);
            }
            list_set(vm, as_list(product->items[row]), column, sum);
        }
    }
    if (right.is_vector) product = list_flatten(vm, product->items, left.height);
    return left.is_vector ? product->items[0] : list_value(product);
}

MATH_BODY(dot) {
    Matrix left = read_matrix(vm, args, 0);
    Matrix right = read_matrix(vm, args, 1);
    if (left.width != (right.is_vector ? right.width : right.height))
        math_needs(vm, args, "inner sizes that match");
    if (left.has_wide || right.has_wide ||
        largest_whole(left) * largest_whole(right) * left.width > vm->exact_limit)
        return multiply_exactly(vm, left, right);
    if (right.is_vector) return times_vector(vm, left, math_row(right.rows, 0));
    List *product = math_zeros(vm, left.height, right.width);
    for (uint32_t row = 0; row < left.height; row++)
        for (uint32_t at = 0; at < left.width; at++)
            add_multiple(vm, math_row(product, row), math_row(right.rows, at),
                         math_row(left.rows, row)[at], right.width);
    return left.is_vector ? product->items[0] : list_value(product);
}

MATH_BODY(trace) {
    Matrix matrix = read_square(vm, args);
    Value sum = number_value(0);
    for (uint32_t at = 0; at < matrix.height; at++)
        sum = numbers_operate(vm, OPERATOR_ADD, sum, item_at(matrix, at, at));
    return sum;
}

/* Swaps `pivot_row` up to `column`, divides it by its pivot, and takes it from every other row. */
static void clear_column(Vm *vm, List *rows, uint32_t column, uint32_t pivot_row,
                         const double *factors) {
    Value lifted = rows->items[pivot_row];
    rows->items[pivot_row] = rows->items[column];
    rows->items[column] = lifted;
    uint32_t width = list_length(as_list(lifted));
    double *unit = math_row(rows, column);
    for (uint32_t at = 0; at < width; at++) unit[at] /= factors[column];
    for (uint32_t row = 0; row < list_length(rows); row++)
        if (row != column && factors[row] != 0)
            add_multiple(vm, math_row(rows, row), unit, -factors[row], width);
}

/* How large an entry can be and still be only the rounding error of an elimination: the product of
 * a figure for its row and one for its column. Going by both means that changing the units of an
 * equation or of an unknown does not make a matrix singular. */
typedef struct Noise {
    double *of_row, *of_column;
} Noise;

static Noise measure_noise(Vm *vm, Matrix matrix) {
    const uint32_t size = matrix.height;
    double *figures = blob_new(vm, (uint64_t)size * 2 * sizeof(double));
    const Noise noise = {memset(figures, 0, (size_t)size * 2 * sizeof(double)), figures + size};
    for (uint32_t row = 0; row < size; row++) {
        const double *entries = math_row(matrix.rows, row);
        double largest = 0;
        for (uint32_t at = 0; at < size; at++)
            if (fabs(entries[at]) > largest) largest = fabs(entries[at]);
        if (largest == 0 || largest == INFINITY) continue;
        noise.of_row[row] = largest * (8 * DBL_EPSILON * size);
        for (uint32_t at = 0; at < size; at++)
            if (fabs(entries[at]) / largest > noise.of_column[at])
                noise.of_column[at] = fabs(entries[at]) / largest;
    }
    return noise;
}

/* The row, from `column` down, with the largest factor that is more than noise, or else `size`. */
static uint32_t choose_pivot(const double *factors, uint32_t size, uint32_t column, Noise noise) {
    uint32_t best = size;
    for (uint32_t row = column; row < size; row++) {
        if (fabs(factors[row]) <= noise.of_row[row] * noise.of_column[column]) continue;
        if (best == size || fabs(factors[row]) > fabs(factors[best])) best = row;
    }
    return best;
}

/* Gauss-Jordan elimination, with every step done to `others` too unless that is NULL. False if the
 * matrix is singular to rounding. */
static bool eliminate(Vm *vm, Matrix matrix, List *others, double *determinant) {
    List *rows = copy_rows(vm, matrix);
    double *factors = blob_new(vm, (uint64_t)matrix.height * sizeof(double));
    const Noise noise = measure_noise(vm, matrix);
    *determinant = 1;
    for (uint32_t column = 0; column < matrix.height; column++) {
        for (uint32_t row = 0; row < matrix.height; row++)
            factors[row] = math_row(rows, row)[column];
        const uint32_t best = choose_pivot(factors, matrix.height, column, noise);
        if (best == matrix.height) return false;
        const double pivot = factors[best];
        noise.of_row[best] = noise.of_row[column];
        factors[best] = factors[column];
        factors[column] = pivot;
        *determinant *= best == column ? pivot : -pivot;
        clear_column(vm, rows, column, best, factors);
        if (others) clear_column(vm, others, column, best, factors);
    }
    return true;
}

MATH_BODY(determinant) {
    double determinant;
    return number_value(eliminate(vm, read_square(vm, args), NULL, &determinant) ? determinant : 0);
}

MATH_BODY(solve) {
    Matrix matrix = read_square(vm, args);
    Matrix known = args.count == 2 ? read_matrix(vm, args, 1) : matrix;
    List *solution = args.count == 1   ? identity(vm, matrix.height)
                     : known.is_vector ? transposed(vm, as_doubles(vm, known))
                                       : copy_rows(vm, known);
    if (list_length(solution) != matrix.height) math_needs(vm, args, "one value for each row");
    double determinant;
    if (!eliminate(vm, matrix, solution, &determinant))
        math_needs(vm, args, "a matrix that is not singular");
    return list_value(known.is_vector ? list_flatten(vm, solution->items, matrix.height)
                                      : solution);
}
