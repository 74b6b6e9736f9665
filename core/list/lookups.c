/* lookups.c: the terms of a formula that are not vector code: items, members and calls. As in
 * evaluate.c, false means that the block must be given up. */
#include "list/evaluation.h"
#include "vm/run/members.h"
#include "vm/run/shortcuts.h"

static bool read_items(Vm *vm, Value *out, Row receivers, Row keys, Lanes lanes) {
    FOR_EACH_LANE(lane, lanes) {
        Value receiver = row_item(receivers, lane);
        Value key = row_item(keys, lane);
        if (is_list(receiver)) {
            uint64_t position = position_of(&key);
            if (position >= list_length(as_list(receiver))) return false;
            out[lane] = as_list(receiver)->items[position];
            continue;
        }
        const Value *place = is_map(receiver) ? map_find(vm, as_map(receiver), key) : NULL;
        if (!place) return false;
        out[lane] = *place;
    }
    return true;
}

/* `call` holds a built-in, a receiver and `count` arguments. UNSET unless it is pure and has the
 * numbers that it needs. */
static Value call_on_numbers(Vm *vm, Value *call, uint32_t count) {
    if (intrinsic_of(call[0]) < INTRINSIC_NUMERIC) return UNSET;
    const Method *row = as_native(call[0])->method;
    if (count < row->fewest || count > row->most) return UNSET;
    for (uint32_t at = 0; at < count; at++)
        if (!is_number(call[2 + at])) return UNSET;
    return row->body(vm, call[1], args_of(call + 2, count));
}

/* Their sum says at little cost whether the fields are all numbers. */
NEVER_INLINE uint32_t records_read_field(Value *out, const Value *records, uint32_t count,
                                         FieldPlace place, bool *are_numbers) {
    const Value *record = records;
    double sum = 0;
    for (; record + 4 <= records + count; record += 4, out += 4) {
        const Value one = record[0], two = record[1], three = record[2], four = record[3];
        if (UNLIKELY(!has_fields(one & two & three & four))) break;
#define IS_OTHER(value) ((uintptr_t)as_map(value)->shape ^ place.shape)
        if (UNLIKELY(IS_OTHER(one) | IS_OTHER(two) | IS_OTHER(three) | IS_OTHER(four))) break;
#define COPY(index, value) \
    (((double *)out)[index] = *(const double *)field_at(as_map(value), place.offset))
        sum += (COPY(0, one) + COPY(1, two)) + (COPY(2, three) + COPY(3, four));
    }
    *are_numbers = sum == sum;
    return (uint32_t)(record - records);
}

/* Gives the lanes that it has read, from the first. */
static Lanes read_leading_fields(Value *out, const Value *records, uint32_t count, FieldPlace place,
                                 Lanes *numbers) {
    bool are_numbers;
    count = records_read_field(out, records, count, place, &are_numbers);
    const Lanes read = count ? first_lanes(count) : 0;
    *numbers = are_numbers ? read : 0;
    return read;
}

/* The same for any lanes. Gives those that hold anything else. */
static Lanes read_fields(Value *out, const Value *records, FieldPlace place, Lanes lanes) {
    Lanes others = 0;
    FOR_EACH_LANE(lane, lanes) {
        Value record = records[lane];
        if (LIKELY(has_shape(record, place.shape)))
            out[lane] = *field_at(as_map(record), place.offset);
        else others |= (Lanes)1 << lane;
    }
    return others;
}

static Value value_of_member(Vm *vm, const Term *term, const CachedMember *member, Value receiver) {
    if (term->op == IR_METHOD) {
        bool is_of_number = member->kind == FOUND_METHOD && is_number(receiver);
        return is_of_number ? call_on_numbers(vm, (Value[]){member->value, receiver}, 0) : UNSET;
    }
    if (member->kind == FOUND_CONSTANT) return member->value;
    if (member->kind != FOUND_FIELD) return UNSET;
    return map_get(vm, as_map(receiver), string_value(member->name));
}

static bool read_members(Evaluation *evaluation, uint32_t at, const Value *receivers, Lanes lanes) {
    Vm *vm = evaluation->vm;
    const Term *term = &evaluation->formula->terms[at];
    Value *out = evaluation->room[term->number];
    FieldPlace *place = &evaluation->places[term->number];
    Lanes *numbers = &evaluation->columns[at].numbers;
    /* Usually it is every lane from the first, and the records are like those of the last block. */
    bool is_leading = !(lanes & (lanes + 1));
    const uint32_t count = (uint32_t)__builtin_popcountll(lanes);
    if (is_leading && evaluation->placed >> term->number & 1) {
        lanes &= ~read_leading_fields(out, receivers, count, *place, numbers);
        is_leading = false;
    }
    Access access = term->op == IR_FIELD ? ACCESS_READ : ACCESS_CALL;
    CachedMember member = {0};
    bool is_length = false;
    while (lanes) {
        int lane = __builtin_ctzll(lanes);
        Value receiver = receivers[lane];
        if (member_key(receiver) != member.key) {
            if (!member_peek(vm, receiver, as_string(term->word.value), access, &member))
                return false;
            is_length = term->op != IR_CALLEE && !has_fields(receiver) &&
                        member.kind == (access == ACCESS_READ ? FOUND_ACCESSOR : FOUND_METHOD) &&
                        intrinsic_of(member.value) == INTRINSIC_LENGTH;
        }
        if (member.kind == FOUND_FIELD && member.key && term->op != IR_METHOD) {
            *place = (FieldPlace){(uintptr_t)member.key, member.offset};
            evaluation->placed |= (uint64_t)1 << term->number;
            if (is_leading) lanes &= ~read_leading_fields(out, receivers, count, *place, numbers);
            is_leading = false;
            lanes = read_fields(out, receivers, *place, lanes);
            continue;
        }
        out[lane] = is_length ? number_value(as_object(receiver)->length)
                              : value_of_member(vm, term, &member, receiver);
        if (out[lane] == UNSET) return false;
        lanes &= lanes - 1;
    }
    return true;
}

/* A script's function has a formula of its own. MAX_CALL_DEPTH bounds this recursion. */
static NEVER_INLINE bool call_formula(Evaluation *caller, Value *out, Value callee,
                                      const uint8_t *arguments, uint32_t count, Lanes lanes) {
    Calls *calls = caller->calls;
    Vm *vm = caller->vm;
    if (!calls || calls->count == MAX_CALLS || caller->depth == MAX_CALL_DEPTH) return false;
    Formula *formula = formula_of(vm, callee, count, caller->depth + 1);
    if (!formula || formula_has_variable(formula)) return false;
    calls->lanes[calls->count++] = lanes;
    Evaluation evaluation;
    Room room[formula->value_count];
    evaluation_begin(&evaluation, room, vm, formula, callee, calls);
    evaluation.depth = caller->depth + 1;
    evaluation.count = caller->count;
    for (uint32_t at = 0; at < count; at++) evaluation.columns[at] = caller->columns[arguments[at]];
    if (!evaluate_lanes(&evaluation, lanes)) return false;
    evaluation_collect(&evaluation, out);
    return true;
}

static bool run_call(Evaluation *evaluation, Value *out, const Term *term, Lanes lanes) {
    const Term *terms = evaluation->formula->terms;
    const Column *columns = evaluation->columns;
    uint8_t arguments[GENERIC_ARGUMENTS];
    uint32_t count = 0;
    for (uint32_t at = term->right; at != NIL_TERM; at = terms[at].right)
        arguments[count++] = terms[at].left;
    ASSERT(count <= GENERIC_ARGUMENTS);
    Value call[2 + GENERIC_ARGUMENTS] = {columns[term->left].row.at[0], UNSET};
    if (columns[term->left].row.mask) return false;
    if (is_closure(call[0])) return call_formula(evaluation, out, call[0], arguments, count, lanes);
    if (count == 1 && intrinsic_of(call[0]) >= INTRINSIC_UNARY) {
        if (!evaluation_has_numbers(evaluation, arguments[0], lanes)) return false;
        row_apply(as_native(call[0])->method, out, columns[arguments[0]].row,
                  whole_vectors(evaluation->count));
        return true;
    }
    FOR_EACH_LANE(lane, lanes) {
        for (uint32_t at = 0; at < count; at++)
            call[2 + at] = row_item(columns[arguments[at]].row, lane);
        out[lane] = call_on_numbers(evaluation->vm, call, count);
        if (out[lane] == UNSET) return false;
    }
    return true;
}

bool evaluate_lookup(Evaluation *evaluation, uint32_t at, Lanes lanes) {
    const Term *term = &evaluation->formula->terms[at];
    Row left = evaluation->columns[term->left].row;
    Value *out = evaluation->room[term->number];
    evaluation->columns[at] = (Column){row_of(out), 0};
    /* Later vector code computes in every lane, and stale bits could be denormals, which are slow.
     */
    if (lanes != UINT64_MAX) memset(out, 0, whole_vectors(evaluation->count) * sizeof *out);
    if (term->op == IR_APPLY) return run_call(evaluation, out, term, lanes);

    Row right = evaluation->columns[term->right].row;
    bool is_uniform = !(left.mask | right.mask);
    if (is_uniform) lanes = 1;
    if (term->op == IR_ITEM ? !read_items(evaluation->vm, out, left, right, lanes)
                            : !read_members(evaluation, at, left.at, lanes))
        return false;
    if (is_uniform) evaluation_set_uniform(evaluation, at, out[0]);
    return true;
}
