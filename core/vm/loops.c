/* loops.c: for-in over everything that is not a plain walk along a list. */
#include "vm/slow.h"
#include "vm/stack.h"
#include "vm/vm.h"

void loop_start(Vm *vm, Value *state) {
    state[LOOP_POSITION] = 0;
    if (type_of(state[LOOP_SUBJECT]) != TYPE_RANGE) return;
    const Range *range = as_range(state[LOOP_SUBJECT]); /* The body may change the original. */
    state[LOOP_SUBJECT] = range_new(vm, range->start, range->end, range->step, range->is_inclusive);
    state[LOOP_POSITION] = number_value(range->start);
}

/* Gives the loop's variables one item, which two variables unpack. */
ALWAYS_INLINE Value take_item(Vm *vm, const Word *pc, Value *base, Value item) {
    if (pc->plain == OP_FOR_NEXT_PAIR) {
        if (!is_list(item) || list_length(as_list(item)) != 2)
            vm_fail(vm, FAULT_UNPACK, item, NIL, 2);
        REGISTER(pc->c) = as_list(item)->items[1];
        item = as_list(item)->items[0];
    }
    REGISTER(pc->b) = item;
    return TRUE_VALUE;
}

NEVER_INLINE static Value take_entry(Vm *vm, const Word *pc, Value *base, Value *state) {
    uint32_t position = (uint32_t)state[LOOP_POSITION];
    Entry entry;
    if (!map_next(as_map(state[LOOP_SUBJECT]), &position, &entry)) return FALSE_VALUE;
    state[LOOP_POSITION] = position;
    if (pc->plain == OP_FOR_NEXT_PAIR) {
        REGISTER(pc->b) = entry.key;
        REGISTER(pc->c) = entry.value;
    } else if (vm->language->iterates_items) {
        REGISTER(pc->b) = list_value(list_from(vm, (const Value[]){entry.key, entry.value}, 2));
    } else {
        REGISTER(pc->b) = entry.value;
    }
    return TRUE_VALUE;
}

static Value called_step(Vm *vm, Value *slots, Value item) {
    const Word *pc = as_address(slots[0]);
    Frame *loop = vm->frame - 1;
    if (item == NIL) return NIL;
    take_item(vm, pc, loop->base, item);
    loop->pc = pc[1].target;
    return NIL;
}

NEVER_INLINE static Value call_for_item(Vm *vm, const Word *pc, Value callee) {
    discard_result(vm);
    task_begin(vm, called_step, 1)[0] = (uintptr_t)pc;
    return task_call(vm, callee, UNSET, NULL, 0);
}

Value loop_advance(Vm *vm, Word *pc, Value *base) {
    Value *state = &REGISTER(pc->a);
    const Value subject = state[LOOP_SUBJECT];
    const Type type = type_of(subject);
    if (type == TYPE_RANGE) {
        const double number = as_number(state[LOOP_POSITION]);
        if (!range_reaches(as_range(subject), number)) return FALSE_VALUE;
        state[LOOP_POSITION] = number_value(number + as_range(subject)->step);
        return take_item(vm, pc, base, number_value(number));
    }
    if (type == TYPE_MAP) return take_entry(vm, pc, base, state);
    if (type != TYPE_STRING && type != TYPE_LIST) return call_for_item(vm, pc, subject);
    if (state[LOOP_POSITION] >= as_object(subject)->length) return FALSE_VALUE;
    const Value position = state[LOOP_POSITION]++;
    if (type == TYPE_LIST) return take_item(vm, pc, base, as_list(subject)->items[position]);
    const uint8_t byte = (uint8_t)as_string(subject)->bytes[position];
    return take_item(vm, pc, base, string_value(string_of_byte(vm, byte)));
}
