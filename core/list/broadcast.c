/* broadcast.c: one walk over the result's shape, which checks each list of each operand as it
 * comes to it and hands the innermost rows to a vector loop. */
#include "list/broadcast.h"

#include "vm/memory/collector.h"

typedef struct Axis {
    uint32_t length;
    int32_t lengths[MAX_BROADCAST_OPERANDS]; /* ABSENT for an operand with fewer axes. */
    /* Where the walk is. */
    Value parts[MAX_BROADCAST_OPERANDS];
    List *result;
    uint32_t position;
} Axis;

enum { ABSENT = -1, NO_OPERAND = -1, COMMON_RANK = 4 };

uint32_t list_rank(Vm *vm, Value value) {
    uint32_t rank = 0;
    for (; is_list(value); value = list_first_item(value))
        if (++rank > MAX_DATA_DEPTH) vm_fail(vm, FAULT_TOO_NESTED, NIL, NIL, 0);
    return rank;
}

static RAISES void refuse_item(Vm *vm, Value item) {
    if (is_list(item) || is_any_number(item))
        vm_raise(vm, ERROR_VALUE, "cannot do arithmetic on a list whose rows differ in shape");
    vm_raise(vm, ERROR_VALUE, "arithmetic needs numbers, not %s", vm->language->type_name(item));
}

/* Fills in the lengths, and gives the bits of the operands that have the result's own shape. */
static uint32_t line_up(Vm *vm, const Broadcast *job, const uint32_t *ranks, Axis *axes,
                        uint32_t rank) {
    Value parts[MAX_BROADCAST_OPERANDS];
    memcpy(parts, job->operands, sizeof parts);
    uint32_t unstretched = UINT32_MAX;
    for (uint32_t depth = 0; depth < rank; depth++) {
        Axis *axis = &axes[depth];
        axis->length = 1;
        for (uint32_t side = 0; side < job->operand_count; side++) {
            axis->lengths[side] = ABSENT;
            if (depth + ranks[side] < rank) continue;
            uint32_t length = list_length(as_list(parts[side]));
            if (length != 1 && axis->length != 1 && length != axis->length)
                vm_raise(vm, ERROR_VALUE, "cannot line up a list of %d items with one of %d",
                         (int)axis->length, (int)length);
            if (length != 1) axis->length = length;
            axis->lengths[side] = (int32_t)length;
            parts[side] = list_first_item(parts[side]);
        }
        for (uint32_t side = 0; side < job->operand_count; side++)
            if (axis->lengths[side] != (int32_t)axis->length) unstretched &= ~(1U << side);
    }
    return unstretched;
}

static void check_lengths(Vm *vm, const Broadcast *job, const Axis *axis) {
    for (uint32_t side = 0; side < job->operand_count; side++) {
        Value part = axis->parts[side];
        if (axis->lengths[side] == ABSENT) continue;
        if (!is_list(part) || (int32_t)list_length(as_list(part)) != axis->lengths[side])
            refuse_item(vm, part);
    }
}

/* Sets `*has_wide` if the row has a number that is not a double. */
static Row read_row(Vm *vm, Value part, Value room[ROW_STRIDE], bool *has_wide) {
    *has_wide |= is_wide(part);
    if (!is_list(part)) return row_repeating(room, part);
    List *list = as_list(part);
    if (!list_holds_numbers(list)) {
        for (uint32_t at = 0; at < list_length(list); at++)
            if (!is_any_number(list->items[at])) refuse_item(vm, list->items[at]);
        *has_wide = true;
    }
    return list_length(list) == 1 ? row_repeating(room, list->items[0]) : row_of(list->items);
}

static Value apply_to_item(Vm *vm, const Broadcast *job, const Row *rows, uint32_t at) {
    Value numbers[MAX_BROADCAST_OPERANDS] = {0};
    for (uint32_t side = 0; side < job->operand_count; side++)
        numbers[side] = row_item(rows[side], at);
    return job->apply_exactly(vm, job, numbers);
}

/* Fills the empty `result`, or writes over it if it is an operand. Limits are checked between
 * stretches, since one result may be slow to work out. */
static void apply_to_row(Vm *vm, const Broadcast *job, const Axis *axis, List *result) {
    enum { STRETCH = 1 << 16 };
    Value room[MAX_BROADCAST_OPERANDS][ROW_STRIDE];
    Row rows[MAX_BROADCAST_OPERANDS];
    bool has_wide = false;
    for (uint32_t side = 0; side < job->operand_count; side++)
        rows[side] = read_row(vm, axis->parts[side], room[side], &has_wide);
    if (!job->apply) return;
    for (uint32_t start = 0; start < axis->length; start += STRETCH) {
        uint32_t count = axis->length - start < STRETCH ? axis->length - start : STRETCH;
        vm_charge(vm, count / 8);
        uint32_t done = has_wide ? 0 : job->apply(vm, job, result->items + start, rows, count);
        for (; done < count; done++) {
            /* An emergency collection must find the wide results so far, and nothing unwritten. */
            if (list_length(result) < start + done) result->header.length = start + done;
            Value item = apply_to_item(vm, job, rows, done);
            if (start + done < list_length(result)) list_set(vm, result, start + done, item);
            else list_append(vm, result, item);
        }
        for (uint32_t side = 0; side < job->operand_count; side++)
            rows[side].at += count & rows[side].mask;
    }
    result->header.length = axis->length;
    if (job->gives_booleans) list_changed(vm, result);
}

/* Moves the walk to the next item of `axis`, which it describes in the axis after it. */
static void descend(const Broadcast *job, Axis *axis) {
    for (uint32_t side = 0; side < job->operand_count; side++) {
        Value part = axis->parts[side];
        int32_t length = axis->lengths[side];
        if (length != ABSENT) part = as_list(part)->items[length == 1 ? 0 : axis->position];
        axis[1].parts[side] = part;
    }
    axis->position++;
}

static List *walk(Vm *vm, const Broadcast *job, Axis *axes, uint32_t rank, int reused) {
    Axis *innermost = axes + rank - 1;
    memcpy(axes->parts, job->operands, sizeof axes->parts);
    for (Axis *axis = axes;; descend(job, axis++)) {
        vm_charge(vm, 1);
        check_lengths(vm, job, axis);
        axis->position = 0;
        if (reused != NO_OPERAND) {
            axis->result = as_list(axis->parts[reused]);
        } else {
            axis->result = list_new(vm, axis->length);
            if (axis > axes) list_append(vm, axis[-1].result, list_value(axis->result));
        }
        if (axis == innermost) apply_to_row(vm, job, axis, axis->result);
        while (axis == innermost || axis->position == axis->length) {
            if (axis == axes) return axes->result;
            axis--;
        }
    }
}

static List *broadcast_lists(Vm *vm, const Broadcast *job, const uint32_t *ranks, uint32_t rank,
                             bool *is_empty) {
    Axis common_axes[COMMON_RANK];
    Axis *axes = rank <= COMMON_RANK ? common_axes : blob_new(vm, rank * sizeof(Axis));
    uint32_t reusable = line_up(vm, job, ranks, axes, rank) & job->reusable;
    double size = 1;
    for (uint32_t depth = 0; depth < rank; depth++) {
        size *= axes[depth].length;
        if (size > MAX_LENGTH) vm_fail(vm, FAULT_TOO_LONG, NIL, NIL, 0);
    }
    *is_empty |= size == 0;
    if (!reusable) collector_prepare_for(vm, (uint32_t)size);
    return walk(vm, job, axes, rank, reusable ? __builtin_ctz(reusable) : NO_OPERAND);
}

Value list_broadcast(Vm *vm, const Broadcast *job) {
    Value room[MAX_BROADCAST_OPERANDS][ROW_STRIDE];
    Row rows[MAX_BROADCAST_OPERANDS];
    uint32_t ranks[MAX_BROADCAST_OPERANDS];
    uint32_t rank = 0;
    for (uint32_t side = 0; side < job->operand_count; side++) {
        Value operand = job->operands[side];
        if (!is_list(operand) && !is_any_number(operand)) refuse_item(vm, operand);
        rows[side] = row_repeating(room[side], operand);
        ranks[side] = list_rank(vm, operand);
        if (ranks[side] > rank) rank = ranks[side];
    }
    if (!rank) return apply_to_item(vm, job, rows, 0);
    bool is_empty = false;
    Value result = list_value(broadcast_lists(vm, job, ranks, rank, &is_empty));
    /* The walk over an empty result passes some rows by, so each operand gets one of its own. */
    for (uint32_t side = 0; is_empty && side < job->operand_count; side++) {
        Broadcast check = {.operands = {job->operands[side]}, .operand_count = 1, .reusable = 1};
        if (ranks[side]) broadcast_lists(vm, &check, &ranks[side], ranks[side], &is_empty);
    }
    return result;
}

static void check_divisors(Vm *vm, Operator operation, const Value *divisors, uint32_t count) {
    if (operation >= OPERATOR_DIVIDE && row_find(divisors, count, 0) < count)
        vm->language->operate(vm, operation, number_value(1), number_value(0));
}

static uint32_t apply_operator(Vm *vm, const Broadcast *job, Value *out, const Row *rows,
                               uint32_t count) {
    Operator operation = *(const Operator *)job->context;
    check_divisors(vm, operation, rows[1].at, rows[1].mask ? count : 1);
    return row_operate(operation, out, rows[0], rows[1], count, vm->exact_limit);
}

static Value apply_operator_exactly(Vm *vm, const Broadcast *job, const Value *numbers) {
    Operator operation = *(const Operator *)job->context;
    check_divisors(vm, operation, &numbers[1], 1);
    return numbers_operate(vm, operation, numbers[0], numbers[1]);
}

Value list_arithmetic(Vm *vm, Operator operation, Value left, Value right, uint32_t reusable) {
    OBSERVE(vm, broadcasts);
    return list_broadcast(
        vm, &(Broadcast){
                apply_operator, apply_operator_exactly, &operation, {left, right}, 2, reusable});
}
