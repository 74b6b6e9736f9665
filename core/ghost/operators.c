/* operators.c: what Ghost's operators, indexes, loops and patterns do with each type. */
#include "ghost/hooks.h"
#include "ghost/modules/modules.h"
#include "ghost/numbers.h"
#include "ghost/primitives.h"
#include "library/utf8.h"
#include "list/broadcast.h"
#include "list/reshape.h"
#include "vm/object/snapshot.h"

static bool is_numeric(Value value) { return is_any_number(value) || is_list(value); }

static const char *operator_hint(Operator operation, Value left, Value right) {
    if (!is_string(left) && !is_string(right)) return NULL;
    if (operation == OPERATOR_ADD) return "join them with a template, as in `total: ${total}`";
    if (operation == OPERATOR_MULTIPLY) return "`repeat(n)` repeats a string";
    return is_any_number(left) || is_any_number(right) ? "`toNumber()` reads a string as a number"
                                                       : NULL;
}

Value ghost_operate(Vm *vm, Operator operation, Value left, Value right) {
    if (operation <= OPERATOR_MODULO && is_numeric(left) && is_numeric(right)) {
        if (!is_list(left) && !is_list(right)) ghost_zero_divisor(vm);
        return list_operate(vm, operation, left, right);
    }
    if (operation == OPERATOR_NEGATE)
        ghost_cannot(vm, "negate", left, is_list(left) ? "multiply it by -1" : NULL);
    const char *left_type = ghost_type_name(left), *right_type = ghost_type_name(right);
    if (operation == OPERATOR_EQUAL && strcmp(left_type, right_type) == 0) return FALSE_VALUE;
    if (operation >= OPERATOR_LESS && type_of(left) == TYPE_DATE && type_of(right) == TYPE_DATE)
        return number_operate(operation, dates_compare(left, right), 0);
    const char *hint = operator_hint(operation, left, right);
    String *help = hint ? string_from_c(vm, hint) : NULL;
    if (operation == OPERATOR_EQUAL)
        vm_raise_hinted(vm, ERROR_TYPE, help, "cannot compare %s with %s", left_type, right_type);
    vm_raise_hinted(vm, ERROR_TYPE, help, "cannot use `%s` between %s and %s",
                    operator_symbol(operation), left_type, right_type);
}

Value ghost_key(Vm *vm, Value key) {
    if (is_string(key) || is_boolean(key) || is_wide(key)) return key;
    if (!is_number(key))
        ghost_cannot(vm, "index a map with", key, "a key is a string, a number or a boolean");
    return foreign_number(as_number(key));
}

static int64_t position_in(Vm *vm, Value sequence, Value index) {
    if (!is_list(sequence) && !is_string(sequence)) ghost_cannot(vm, "index", sequence, NULL);
    if (!is_any_number(index))
        ghost_cannot(vm, is_list(sequence) ? "index a list with" : "index a string with", index,
                     is_list(index) ? "`slice(start, end)` takes a part" : NULL);
    return number_to_index(nearest_double(index));
}

Value ghost_get_index(Vm *vm, Value receiver, Value index) {
    if (is_map(receiver)) {
        Value value = map_get(vm, as_map(receiver), ghost_key(vm, index));
        return value == UNSET ? NIL : value;
    }
    uint64_t position = (uint64_t)position_in(vm, receiver, index);
    if (is_list(receiver))
        return position < list_length(as_list(receiver)) ? as_list(receiver)->items[position] : NIL;
    if (position >= utf8_length(vm, as_string(receiver))) return NIL;
    return string_value(utf8_slice(vm, as_string(receiver), position, position + 1));
}

Value ghost_set_index(Vm *vm, Value receiver, Value index, Value value) {
    if (is_map(receiver)) {
        map_set(vm, as_map(receiver), ghost_key(vm, index), value);
        return value;
    }
    if (is_string(receiver)) ghost_cannot(vm, "change", receiver, "build a new one");
    int64_t position = position_in(vm, receiver, index);
    if (position < 0) vm_raise(vm, ERROR_INDEX, "cannot store before the start of a list");
    List *list = as_list(receiver);
    if (position > list_length(list)) list_pad(vm, list, NIL, (uint64_t)position);
    if (position == list_length(list)) list_append(vm, list, value);
    else list_set(vm, list, (uint32_t)position, value);
    return value;
}

Value ghost_iterable(Vm *vm, Value subject) {
    if (!is_map(subject))
        ghost_cannot(vm, "loop over", subject,
                     is_string(subject) ? "`split(\"\")` gives its characters" : NULL);
    return snapshot_new(vm, as_map(subject));
}

void ghost_spread(Vm *vm, List *list, Value items, bool as_arguments) {
    ghost_cannot(vm, "spread", items, NULL);
}

static Value build_range(Vm *vm, Value self, Args args) {
    for (int i = 0; i < 2; i++)
        if (!is_any_number(args.at[i]))
            ghost_fail(vm, FAULT_OPERAND, args.at[i], NIL, OPERATOR_RANGE);
    Value start = ghost_whole_part(args.at[0]), end = ghost_whole_part(args.at[1]);
    double gap = nearest_double(numbers_operate(vm, OPERATOR_SUBTRACT, end, start));
    int64_t count =
        numbers_order(start, end) & (ORDER_LESS | ORDER_EQUAL) ? number_to_index(gap + 1) : 0;
    return list_value(list_exact_sequence(vm, start, number_value(1), (uint64_t)count));
}

static Value make_range(Vm *vm, Value self, Args args) {
    if (!vm->observer) return build_range(vm, self, args);
    Value call[] = {UNSET, UNSET, args.at[0], args.at[1]};
    static const Method row = {"..", .body = build_range, .effect = EFFECT_CREATE};
    return vm->observer->operate(vm, &row, UNSET, args_of(call + 2, 2));
}

static Value check_list_pattern(Vm *vm, Value self, Args args) {
    if (!is_list(args.at[0])) ghost_cannot(vm, "use a list pattern on", args.at[0], NULL);
    return args.at[0];
}

static Value check_map_pattern(Vm *vm, Value self, Args args) {
    if (!is_map(args.at[0])) ghost_cannot(vm, "use a map pattern on", args.at[0], NULL);
    return args.at[0];
}

const Method ghost_range_primitive = {"..", .body = make_range};
const Method ghost_list_pattern_primitive = {"list pattern", .body = check_list_pattern,
                                             .intrinsic = INTRINSIC_EXPECT_LIST};
const Method ghost_map_pattern_primitive = {"map pattern", .body = check_map_pattern,
                                            .intrinsic = INTRINSIC_EXPECT_MAP};
