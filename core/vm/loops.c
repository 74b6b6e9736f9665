/* loops.c: for-in over everything that is not a plain walk along a list.
 *
 * A loop's state is three registers: what it walks, how far it has got, and where a list's walk
 * must stop. Positions are plain integers, which the collector takes for tiny numbers. */
#include "vm/slow.h"
#include "vm/stack.h"
#include "vm/vm.h"

enum { SUBJECT, POSITION };

/* Skipping this many removed entries costs a step. */
enum { GAPS_PER_STEP = 64 };

void loop_start(Vm *vm, Value *state) {
    state[POSITION] = 0;
    if (type_of(state[SUBJECT]) != TYPE_RANGE) return;
    const Range *range = as_range(state[SUBJECT]); /* The body may change the original. */
    state[SUBJECT] = range_new(vm, range->start, range->end, range->step, range->is_inclusive);
    state[POSITION] = number_value(range->start);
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
    uint32_t position = (uint32_t)state[POSITION];
    Entry entry;
    if (!map_next(as_map(state[SUBJECT]), &position, &entry)) return FALSE_VALUE;
    vm_charge(vm, (position - (uint32_t)state[POSITION]) / GAPS_PER_STEP);
    state[POSITION] = position;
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
    const Value subject = state[SUBJECT];
    const Type type = type_of(subject);
    if (type == TYPE_RANGE) {
        const double number = as_number(state[POSITION]);
        if (!range_reaches(as_range(subject), number)) return FALSE_VALUE;
        state[POSITION] = number_value(number + as_range(subject)->step);
        return take_item(vm, pc, base, number_value(number));
    }
    if (type == TYPE_MAP) return take_entry(vm, pc, base, state);
    if (type != TYPE_STRING && type != TYPE_LIST) return call_for_item(vm, pc, subject);
    if (state[POSITION] >= as_object(subject)->length) return FALSE_VALUE;
    const Value position = state[POSITION]++;
    if (type == TYPE_LIST) return take_item(vm, pc, base, as_list(subject)->items[position]);
    const uint8_t byte = (uint8_t)as_string(subject)->bytes[position];
    return take_item(vm, pc, base, string_value(string_of_byte(vm, byte)));
}
