/* slow.c: the uncommon cases of each instruction, but for members and loops. */
#include "vm/run/slow.h"

#include "vm/bytecode/handlers.h"
#include "vm/run/members.h"
#include "vm/run/stack.h"
#include "vm/vm.h"

static Value perform_operator(Vm *vm, Value left, Args args) {
    return vm_operate(vm, (Operator)args.at[1], left, args.at[0]);
}

/* The operator rides behind the observer's one argument. */
static Value operate(Vm *vm, uint32_t operation, Value left, Value right) {
    if (operation & OPERANDS_SWAPPED) {
        const Value first = right;
        right = left;
        left = first;
        operation -= OPERANDS_SWAPPED;
    }
    if (LIKELY(!vm->observer) || !(is_list(left) || is_list(right)) || left == NIL || right == NIL)
        return vm_operate(vm, operation, left, right);
    Value call[] = {UNSET, left, right, operation};
    const Method row = {operator_symbol(operation), .body = perform_operator,
                        .effect = operation == OPERATOR_ADD  ? EFFECT_JOIN
                                  : operation == OPERATOR_IN ? EFFECT_FIND
                                                             : EFFECT_SCAN};
    return vm->observer->operate(vm, &row, left, args_of(call + 2, 1));
}

Value slow_operate(Vm *vm, Word *pc, Value *base) {
    const Value left = REGISTER(pc->b);
    if (pc->plain == OP_ADD && is_string(left) && is_string(REGISTER(pc->c)))
        return string_value(string_join(vm, as_string(left), as_string(REGISTER(pc->c))));
    const OpcodeInfo *info = &opcode_info[pc->plain];
    if (info->format[2] != 'o') return operate(vm, info->operation, left, REGISTER(pc->c));
    const Value right = pc->c == OPERATOR_NEGATE || pc->c == OPERATOR_BIT_NOT ? NIL
                        : pc->plain == OP_OPERATE                             ? REGISTER(pc[1].d)
                                                                              : pc[1].value;
    return operate(vm, pc->c, left, right);
}

static Value branch(const Vm *vm, Frame *frame, const Word *pc, Value outcome) {
    if (value_is_true(vm, outcome) != opcode_has(pc->plain, NEGATED)) frame->pc = pc[1].target;
    return NIL;
}

Value slow_branch_stage(Vm *vm, Value *slots, Value outcome) {
    return branch(vm, vm->stack.frame - 1, as_address(slots[0]), outcome);
}

Value slow_compare(Vm *vm, Word *pc, Value *base) {
    const Value left = REGISTER(pc->a);
    const Value right = opcode_has(pc->plain, CONSTANT_RIGHT) ? pc[2].value : REGISTER(pc->b);
    const Operator test = opcode_info[pc->plain].operation;
    if (test <= OPERATOR_LESS_EQUAL && is_string(left) && is_string(right)) {
        const int order = strings_order(vm, as_string(left), as_string(right));
        branch(vm, vm->stack.frame, pc, boolean_value(order < (test == OPERATOR_LESS_EQUAL)));
        return PENDING;
    }
    if (is_any_number(left) && is_any_number(right)) {
        branch(vm, vm->stack.frame, pc, operate(vm, pc->c, left, right));
        return PENDING;
    }
    discard_result(vm);
    /* Only an operator method or an observer can make the outcome wait. */
    const bool is_plain_equality =
        pc->c % OPERANDS_SWAPPED >= OPERATOR_EQUAL && !vm->has_equals_operator;
    if (!vm->observer && (is_plain_equality || (is_string(left) && is_string(right))))
        return branch(vm, vm->stack.frame, pc, operate(vm, pc->c, left, right));
    task_begin(vm, slow_branch_stage, 1)[0] = (uintptr_t)pc;
    return task_await(vm, operate(vm, pc->c, left, right));
}

static Value index_operand(const Word *pc, const Value *base) {
    return opcode_format(pc->plain)[2] == 'i' ? number_value(pc->c) : REGISTER(pc->c);
}

Value slow_get_index(Vm *vm, Word *pc, Value *base) {
    return vm_get_index(vm, REGISTER(pc->b), index_operand(pc, base));
}

Value slow_set_index(Vm *vm, Word *pc, Value *base) {
    const Value receiver = REGISTER(pc->b);
    const Value key = REGISTER(pc->c);
    if (is_map(receiver) && (is_string(key) || as_number(key) == as_number(key))) {
        map_set(vm, as_map(receiver), key, REGISTER(pc->a));
        return PENDING;
    }
    discard_result(vm);
    return vm_set_index(vm, receiver, key, REGISTER(pc->a));
}

Value slow_interpolate(Vm *vm, Word *pc, Value *base) {
    return vm_interpolate(vm, &REGISTER(pc->b), pc->c);
}

static Value perform_read(Vm *vm, Value self, Args args) {
    return vm_get_index(vm, self, args.at[0]);
}
static Value perform_write(Vm *vm, Value self, Args args) {
    return vm_set_index(vm, self, args.at[0], args.at[1]);
}
static Value perform_literal(Vm *vm, Value self, Args args) { return self; }

static const Method literal_row = {"literal", .body = perform_literal, .effect = EFFECT_CREATE};
static const Method read_row = {"[]", .body = perform_read, .effect = EFFECT_READ,
                                .place = PLACE_INDEX};
static const Method peek_row = {"[]", .body = perform_read, .effect = EFFECT_READ,
                                .place = PLACE_FIRST_ARGUMENT};
static const Method write_row = {"[]=", .body = perform_write, .effect = EFFECT_STORE,
                                 .place = PLACE_INDEX};

Value slow_observed_read(Vm *vm, Value list, Value index) {
    Value call[] = {UNSET, list, index};
    return vm->observer->operate(vm, &read_row, list, args_of(call + 2, 1));
}

Value slow_observed(Vm *vm, Word *pc, Value *base) {
    Value call[4] = {UNSET, REGISTER(pc->b)};
    if (pc->plain == OP_NEW_LIST) call[1] = list_value(list_from(vm, &REGISTER(pc->b), pc->c));
    if (pc->plain == OP_NEW_LIST || pc->plain == OP_END_LIST)
        return vm->observer->operate(vm, &literal_row, call[1], args_of(call + 2, 0));
    const bool writes = pc->plain == OP_SET_INDEX;
    if (!is_list(call[1])) return (writes ? slow_set_index : slow_get_index)(vm, pc, base);
    call[2] = index_operand(pc, base);
    const bool peeks = pc->plain == OP_PEEK_INDEX || pc->plain == OP_PEEK_ITEM;
    if (!writes)
        return vm->observer->operate(vm, peeks ? &peek_row : &read_row, call[1],
                                     args_of(call + 2, 1));
    call[3] = REGISTER(pc->a);
    discard_result(vm);
    return vm->observer->operate(vm, &write_row, call[1], args_of(call + 2, 2));
}

static Value read_global(Vm *vm, Global *global) {
    const Value value = global_read(vm, global);
    if (value == UNSET) vm_fail(vm, FAULT_UNDEFINED, string_value(global->name), NIL, 0);
    return value;
}

static void start_count(Vm *vm, Value *start, Value *end, bool cuts_ends) {
    if (!is_any_number(*start) || !is_any_number(*end))
        vm_fail(vm, FAULT_OPERAND, is_any_number(*start) ? *end : *start, NIL, OPERATOR_RANGE);
    if (!cuts_ends) return;
    if (is_number(*start)) *start = number_value(trunc(as_number(*start)) + 0.0);
    if (is_number(*end)) *end = number_value(trunc(as_number(*end)));
    whole_start_count(vm, start, end);
}

static Value call_spread(Vm *vm, const Word *pc, const Value *call) {
    const List *list = as_list(call[2]);
    const uint32_t count = list_length(list);
    vm_charge(vm, count / 8);
    if (pc->b == OP_NEW) return vm_construct(vm, call[0], list->items, count);
    if (pc->b == OP_INVOKE)
        return vm_invoke(vm, call[1], as_string(pc[1].value), list->items, count);
    return vm_tail_call(vm, call[0], pc->b == OP_CALL ? UNSET : call[1], list->items, count);
}

Value slow_execute(Vm *vm, Word *pc, Value *base) {
    Value *a = &REGISTER(pc->a);
    switch (pc->plain) {
    case OP_GET_GLOBAL: return read_global(vm, pc[1].global);
    case OP_OPEN_GLOBALS: globals_open(vm, frame_prototype(vm->stack.frame)); break;
    case OP_CLOSE_GLOBALS: globals_close(vm, base); break;
    case OP_CHECK_SET:
        vm_fail(vm, pc[1].value == NIL ? FAULT_NO_RECEIVER : FAULT_UNDEFINED, pc[1].value, NIL, 0);
    case OP_CHECK_BOOLEAN: vm_fail(vm, FAULT_OPERAND, *a, NIL, pc->c);
    case OP_CHECK_LENGTH: vm_fail(vm, FAULT_UNPACK, *a, NIL, pc->b);
    case OP_COUNT_START: start_count(vm, a, &REGISTER(pc->b), pc->c); break;
    case OP_ITERABLE:
        if (vm->language->walked_directly & TYPE_BIT(type_of(REGISTER(pc->b))))
            return REGISTER(pc->b);
        return vm->language->iterable(vm, REGISTER(pc->b));
    case OP_FOR_START:
        loop_start(vm, a);
        vm->stack.frame->pc = pc[1].target;
        break;
    case OP_NEW_LIST: return list_value(list_from(vm, &REGISTER(pc->b), pc->c));
    case OP_BEGIN_LIST: return list_value(list_new(vm, (uint64_t)pc[1].number));
    case OP_APPEND: list_append_items(vm, as_list(*a), &REGISTER(pc->b), pc->c); break;
    case OP_SPREAD:
        if (is_list(REGISTER(pc->b))) list_extend(vm, as_list(*a), as_list(REGISTER(pc->b)));
        else vm->language->spread(vm, as_list(*a), REGISTER(pc->b), pc->c);
        break;
    case OP_PUT_FIELD:
        map_set_field(vm, as_map(*a), as_string(pc[1].value), REGISTER(pc->b));
        break;
    case OP_CALL_GLOBAL: a[0] = read_global(vm, pc[1].global); /* fall through */
    case OP_CALL: a[1] = UNSET;                                /* fall through */
    case OP_CALL_METHOD: return call_in_place(vm, a, pc->b);
    case OP_NEW: return vm_construct(vm, a[0], a + 2, pc->b);
    default: return call_spread(vm, pc, a);
    }
    return PENDING;
}

SlowPath slow_path_of(const Word *pc) {
    switch (opcode_info[pc->plain].action) {
    case ACTION_OPERATE: return slow_operate;
    case ACTION_COMPARE: return slow_compare;
    case ACTION_GET_INDEX: return slow_get_index;
    case ACTION_SET_INDEX: return slow_set_index;
    case ACTION_INTERPOLATE: return slow_interpolate;
    case ACTION_GET_FIELD: return member_get_slowly;
    case ACTION_SET_FIELD: return member_set_slowly;
    case ACTION_INVOKE: return member_invoke_slowly;
    case ACTION_FOR_NEXT: return loop_advance;
    default: return slow_execute;
    }
}
