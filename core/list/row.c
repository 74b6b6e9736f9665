/* row.c: the vector loops, written once with the compiler's vector types. */
#include "list/row.h"

#include "vm/run/arithmetic.h"

/* Vectors stay inside functions and macros, because how they are passed depends on the target. */
typedef double Numbers __attribute__((vector_size(VECTOR_WIDTH * sizeof(Value)), aligned(8)));
typedef uint64_t Bits __attribute__((vector_size(VECTOR_WIDTH * sizeof(Value)), aligned(8)));
typedef double Half __attribute__((vector_size(2 * sizeof(Value)), aligned(8)));

#define VECTOR_AT(items) (*(Numbers *)(items))
#define ROW_VECTOR(row, index) VECTOR_AT((row).at + ((index) & (row).mask))
#define MERGED(bits, by) ((bits)[0] by(bits)[1] by(bits)[2] by(bits)[3])
#define LANES(apply, x) ((Numbers){apply((x)[0]), apply((x)[1]), apply((x)[2]), apply((x)[3])})
#define REVERSED(vector) ((Numbers){(vector)[3], (vector)[2], (vector)[1], (vector)[0]})

/* x86-64 promises only half of a vector, so the loader picks a wider version where it can. That
 * happens before a sanitizer is ready. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define WIDEST __attribute__((target_clones("avx2", "default")))
#else
#define WIDEST
#endif

#define WHOLE_LIMIT 4503599627370496.0

/* With whole divisors, and sums below WHOLE_LIMIT, every operation in modulo_vectors is exact. */
ALWAYS_INLINE bool suits_modulo(Row left, Row right, size_t count) {
    Bits suits = ~(Bits){0};
    for (size_t at = 0; at < count; at += VECTOR_WIDTH) {
        Numbers dividend = ROW_VECTOR(left, at);
        suits &= (Bits)(LANES(fabs, dividend) + ROW_VECTOR(right, at) < WHOLE_LIMIT);
    }
    for (size_t at = 0; at < count && (right.mask || !at); at += VECTOR_WIDTH) {
        Numbers divisor = ROW_VECTOR(right, at);
        suits &= (Bits)(divisor > 0) & (Bits)(LANES(floor, divisor) == divisor);
    }
    return MERGED(suits, &);
}

/* Computes a - floor(a / b) * b. If a / b was rounded up to a whole number, the remainder comes out
 * negative and is corrected. */
ALWAYS_INLINE void modulo_vectors(Value *out, Row left, Row right, size_t count) {
    for (size_t at = 0; at < count; at += VECTOR_WIDTH) {
        Numbers dividend = ROW_VECTOR(left, at);
        Numbers divisor = ROW_VECTOR(right, at);
        Numbers size = LANES(fabs, dividend);
        Numbers quotient = size / divisor;
        Numbers rest = size - LANES(floor, quotient) * divisor;
        rest += (Numbers)((Bits)divisor & (Bits)(rest < 0));
        VECTOR_AT(out + at) = (Numbers)((Bits)rest | ((Bits)dividend ^ (Bits)size));
    }
}

#define NEXT_STRIDE(vectors, row) \
    (const Numbers *)((const char *)(vectors) + (2 * sizeof(Numbers) & (row).mask))

/* Runs `body` for each stride from `at`, with `lefts` and `rights` as its two pairs of vectors. */
#define EACH_STRIDE(body)                                                                          \
    for (const Numbers *lefts = &ROW_VECTOR(left, at), *rights = &ROW_VECTOR(right, at); at < end; \
         at += ROW_STRIDE, lefts = NEXT_STRIDE(lefts, left),                                       \
                       rights = NEXT_STRIDE(rights, right)) {                                      \
        body                                                                                       \
    }

/* Results are tested before they are stored, since they may replace an operand that would be needed
 * again. A sum of squares is the cheapest bound on all their sizes. */
#define STORE_IF_SMALL(symbol)                                                           \
    const Numbers first = lefts[0] symbol rights[0], second = lefts[1] symbol rights[1]; \
    const Numbers squares = first * first + second * second;                             \
    const Half halves = (Half){squares[0], squares[1]} + (Half){squares[2], squares[3]}; \
    if (UNLIKELY(!(halves[0] + halves[1] < 0x1p105)) && !may_round) break;               \
    VECTOR_AT(out + at) = first;                                                         \
    VECTOR_AT(out + at + VECTOR_WIDTH) = second;

WIDEST uint32_t row_operate(Operator operation, Value *out, Row left, Row right, uint32_t count,
                            double exact_limit) {
    const bool may_round = exact_limit == INFINITY;
    const size_t end = count - count % ROW_STRIDE;
    size_t at = 0;
    if (operation == OPERATOR_DIVIDE)
        for (; at < end; at += VECTOR_WIDTH)
            VECTOR_AT(out + at) = ROW_VECTOR(left, at) / ROW_VECTOR(right, at);
    if (operation == OPERATOR_MODULO && suits_modulo(left, right, end))
        modulo_vectors(out, left, right, at = end);
    while (at < count && operation <= OPERATOR_MULTIPLY) {
        if (operation == OPERATOR_ADD) EACH_STRIDE(STORE_IF_SMALL(+))
        else if (operation == OPERATOR_SUBTRACT) EACH_STRIDE(STORE_IF_SMALL(-))
        else EACH_STRIDE(STORE_IF_SMALL(*))
        /* That leaves the last few items, or a stride with a large result. */
        for (const size_t next = at + ROW_STRIDE; at < next && at < count; at++) {
            const double x = row_number(left, at), y = row_number(right, at);
            const double result = operation == OPERATOR_ADD        ? x + y
                                  : operation == OPERATOR_SUBTRACT ? x - y
                                                                   : x * y;
            if (UNLIKELY(fabs(result) > exact_limit) && fabs(result) <= 0x1p63) return (uint32_t)at;
            out[at] = number_value(result);
        }
    }
    for (; at < count; at++)
        out[at] = number_operate(operation, row_number(left, at), row_number(right, at));
    return count;
}

WIDEST void row_apply(const Method *function, Value *out, Row numbers, uint32_t count) {
    size_t at = 0;
#define EACH_LANE(apply)                                     \
    for (; at + VECTOR_WIDTH <= count; at += VECTOR_WIDTH) { \
        Numbers x = ROW_VECTOR(numbers, at);                 \
        VECTOR_AT(out + at) = LANES(apply, x);               \
    }
    if (function->intrinsic == INTRINSIC_SQRT) EACH_LANE(sqrt)
    if (function->intrinsic == INTRINSIC_FLOOR) EACH_LANE(floor)
    if (function->intrinsic == INTRINSIC_ABS) EACH_LANE(fabs)
    for (; at < count; at++) out[at] = number_value(function->unary(row_number(numbers, at)));
}

/* A comparison gives all ones or none. Each stride's go in at the top of the lanes, a byte apart.
 */
#define SHIFT_IN(symbol)                                                     \
    firsts = firsts >> ROW_STRIDE | (Bits)(lefts[0] symbol rights[0]) << 56; \
    seconds = seconds >> ROW_STRIDE | (Bits)(lefts[1] symbol rights[1]) << 56;

WIDEST uint64_t row_compare(Operator operation, Row left, Row right, uint32_t count) {
    const size_t end = count;
    size_t at = 0;
    Bits firsts = {0}, seconds = {0};
    if (operation == OPERATOR_LESS) EACH_STRIDE(SHIFT_IN(<))
    else if (operation == OPERATOR_LESS_EQUAL) EACH_STRIDE(SHIFT_IN(<=))
    else EACH_STRIDE(SHIFT_IN(==))
    /* Each lane has its own bit of every byte. */
    const Bits places = (Bits){1, 2, 4, 8} * 0x0101010101010101;
    const Bits found = (firsts & places) | (seconds & places) << VECTOR_WIDTH;
    return MERGED(found, |) >> (64 - at);
}

WIDEST uint32_t row_find(const Value *items, uint32_t count, double number) {
    enum { STRIDE = 4 * VECTOR_WIDTH };
    size_t at = 0;
    for (; at + STRIDE <= count; at += STRIDE) {
        const Numbers *vectors = &VECTOR_AT(items + at);
        Bits found = (Bits)(vectors[0] == number) | (Bits)(vectors[1] == number) |
                     (Bits)(vectors[2] == number) | (Bits)(vectors[3] == number);
        if (MERGED(found, |)) break;
    }
    while (at < count && as_number(items[at]) != number) at++;
    return (uint32_t)at;
}

WIDEST uint32_t row_count(const Value *items, uint32_t count, double number) {
    Bits counts = {0};
    size_t at = 0;
    for (; at + VECTOR_WIDTH <= count; at += VECTOR_WIDTH)
        counts -= (Bits)(VECTOR_AT(items + at) == number);
    uint32_t found = (uint32_t)MERGED(counts, +);
    for (; at < count; at++) found += as_number(items[at]) == number;
    return found;
}

WIDEST void row_count_up(Value *items, uint32_t count, double start, double stride) {
    Numbers indexes = {0, 1, 2, 3};
    uint32_t at = 0;
    for (; at + VECTOR_WIDTH <= count; at += VECTOR_WIDTH, indexes += VECTOR_WIDTH)
        VECTOR_AT(items + at) = start + indexes * stride;
    for (; at < count; at++) items[at] = number_value(start + at * stride);
}

WIDEST void row_fill(Value *items, uint32_t count, Value item) {
    Bits copies = {item, item, item, item};
    size_t at = 0;
    for (; at + VECTOR_WIDTH <= count; at += VECTOR_WIDTH) VECTOR_AT(items + at) = (Numbers)copies;
    for (; at < count; at++) items[at] = item;
}

WIDEST void row_reverse(Value *out, const Value *items, uint32_t count) {
    size_t low = 0;
    size_t high = count;
    for (; low + 2 * VECTOR_WIDTH <= high; low += VECTOR_WIDTH) {
        high -= VECTOR_WIDTH;
        Numbers first = VECTOR_AT(items + low);
        Numbers last = VECTOR_AT(items + high);
        VECTOR_AT(out + low) = REVERSED(last);
        VECTOR_AT(out + high) = REVERSED(first);
    }
    for (; low < high; low++) {
        Value first = items[low];
        out[low] = items[--high];
        out[high] = first;
    }
}
