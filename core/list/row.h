/* row.h: vector loops over items that lie side by side.
 *
 * Items are read as doubles whatever they are. A boxed value is then a NaN, which equals nothing
 * and spoils only its own lane. Nothing here allocates, raises or charges the budget. */
#pragma once
#include "vm/language.h"

/* The busiest loops take two vectors at a time, which is a *stride*. */
enum { VECTOR_WIDTH = 4, ROW_STRIDE = 2 * VECTOR_WIDTH };

/* An operand whose item `i` is at[i & mask]. With a mask of 0 one value stands for all of them,
 * and `at` holds ROW_STRIDE copies of it. */
typedef struct Row {
    const Value *at;
    size_t mask;
} Row;

ALWAYS_INLINE Row row_of(const Value *items) { return (Row){items, SIZE_MAX}; }
ALWAYS_INLINE Row row_repeating(Value room[ROW_STRIDE], Value item) {
    for (int lane = 0; lane < ROW_STRIDE; lane++) room[lane] = item;
    return (Row){room, 0};
}
ALWAYS_INLINE Value row_item(Row row, size_t index) { return row.at[index & row.mask]; }
ALWAYS_INLINE double row_number(Row row, size_t index) { return as_number(row_item(row, index)); }

/* Any operator from ADD to SHIFT_RIGHT, by IEEE rules. `out` may be either operand. Gives how many
 * results it has written: it stops at a sum, difference or product that
 * may_be_rounded under `exact_limit`. */
uint32_t row_operate(Operator operation, Value *out, Row left, Row right, uint32_t count,
                     double exact_limit);

/* The `unary` of a row that has one. */
void row_apply(const Method *function, Value *out, Row numbers, uint32_t count);

/* One bit for each of up to 64 items, set where LESS, LESS_EQUAL or EQUAL holds. It reads whole
 * strides, so there must be that much to read, and the bits past `count` mean nothing. */
uint64_t row_compare(Operator operation, Row left, Row right, uint32_t count);

/* The position of the first item equal to `number`, or `count`. */
uint32_t row_find(const Value *items, uint32_t count, double number);
uint32_t row_count(const Value *items, uint32_t count, double number);

/* Item `i` becomes start + i * stride. */
void row_count_up(Value *items, uint32_t count, double start, double stride);
void row_fill(Value *items, uint32_t count, Value item);
/* `out` may be `items`. */
void row_reverse(Value *out, const Value *items, uint32_t count);
