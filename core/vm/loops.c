/* loops.c: for-in over everything that is not a plain walk along a list.
 *
 * A loop's state is three registers: what it walks, how far it has got, and where a list's walk
 * must stop. Positions are plain integers, which the collector takes for tiny numbers. */
#include "vm/slow.h"
#include "vm/stack.h"
#include "vm/vm.h"

enum { SUBJECT, POSITION };

void loop_start(Vm *vm, Value *state) {
    state[POSITION] = 0;
    if (type_of(state[SUBJECT]) != TYPE_RANGE) return;
    const Range *range = as_range(state[SUBJECT]); /* The body may change the original. */
    state[SUBJECT] = range_new(vm, range->start, range->end, range->step, range->is_inclusive);
    state[POSITION] = number_value(range->start);
}

static Value take_pair(Frame *frame, const Word *pc, Value first, Value second) {
    *frame_register(frame, pc->b) = first;
    if (pc->plain == OP_FOR_NEXT_PAIR) *frame_register(frame, pc->c) = second;
    frame->pc = pc[1].target;
    return PENDING;
}

static Value take_item(Vm *vm, Frame *frame, const Word *pc, Value item) {
    if (pc->plain == OP_FOR_NEXT) return take_pair(frame, pc, item, NIL);
    if (!is_list(item) || list_length(as_list(item)) != 2)
        vm_fail(vm, FAULT_NOT_PAIR, item, NIL, 0);
    return take_pair(frame, pc, as_list(item)->items[0], as_list(item)->items[1]);
}

static Value called_step(Vm *vm, Value *slots, Value item) {
    if (item != NIL) take_item(vm, vm->frame - 1, as_address(slots[0]), item);
    return NIL;
}

static Value next_entry(Vm *vm, const Word *pc, Value *state) {
    uint32_t position = (uint32_t)state[POSITION];
    Entry entry;
    const bool found = map_next(as_map(state[SUBJECT]), &position, &entry);
    if (!found) return PENDING;
    vm_charge(vm, (position - (uint32_t)state[POSITION]) / 64); /* For the gaps that it skipped. */
    state[POSITION] = position;
    if (pc->plain == OP_FOR_NEXT_PAIR) return take_pair(vm->frame, pc, entry.key, entry.value);
    if (!vm->language->iterates_items) return take_item(vm, vm->frame, pc, entry.value);
    const List *pair = list_from(vm, (const Value[]){entry.key, entry.value}, 2);
    return take_item(vm, vm->frame, pc, list_value(pair));
}

Value slow_for_next(Vm *vm, Word *pc, Value *base) {
    Value *state = &REGISTER(pc->a);
    const Value subject = state[SUBJECT];
    switch (type_of(subject)) {
    case TYPE_MAP: return next_entry(vm, pc, state);
    case TYPE_LIST: return take_item(vm, vm->frame, pc, as_list(subject)->items[state[POSITION]++]);
    case TYPE_STRING: {
        if (state[POSITION] == string_length(as_string(subject))) return PENDING;
        const char byte = as_string(subject)->bytes[state[POSITION]++];
        return take_item(vm, vm->frame, pc, string_value(string_of_byte(vm, (uint8_t)byte)));
    }
    case TYPE_RANGE: {
        const double number = as_number(state[POSITION]);
        if (!range_reaches(as_range(subject), number)) return PENDING;
        state[POSITION] = number_value(number + as_range(subject)->step);
        return take_item(vm, vm->frame, pc, number_value(number));
    }
    default:
        discard_result(vm);
        task_begin(vm, called_step, 1)[0] = (uintptr_t)pc;
        return task_call(vm, subject, UNSET, NULL, 0);
    }
}
