/* loops.c: for-in over everything that is not a plain walk along a list. */
#include "vm/object/snapshot.h"
#include "vm/run/shortcuts.h"
#include "vm/run/slow.h"
#include "vm/run/stack.h"
#include "vm/vm.h"

void loop_start(Vm *vm, Value *state) {
    state[LOOP_POSITION] = 0;
    if (type_of(state[LOOP_SUBJECT]) != TYPE_RANGE) return;
    const Range *range = as_range(state[LOOP_SUBJECT]); /* The body may change the original. */
    state[LOOP_SUBJECT] = range_new(vm, range->start, range->end, range->step, range->is_inclusive);
    state[LOOP_POSITION] = number_value(range->start);
}

ALWAYS_INLINE Value go_round(Vm *vm, const Word *pc) {
    vm->stack.frame->pc = pc[1].target;
    return PENDING;
}

/* Gives the loop's variables one item, which two variables unpack. */
ALWAYS_INLINE void take_item(Vm *vm, const Word *pc, Value *base, Value item) {
    if (pc->plain == OP_FOR_NEXT_PAIR) {
        if (!is_list(item) || list_length(as_list(item)) != 2)
            vm_fail(vm, FAULT_UNPACK, item, NIL, 2);
        REGISTER(pc->c) = as_list(item)->items[1];
        item = as_list(item)->items[0];
    }
    REGISTER(pc->b) = item;
}

NEVER_INLINE static Value take_entry(Vm *vm, const Word *pc, Value *base, Value *state) {
    const Value subject = state[LOOP_SUBJECT];
    const Map *map = is_map(subject) ? as_map(subject) : snapshot_entries(vm, subject);
    uint32_t position = (uint32_t)state[LOOP_POSITION];
    Entry entry;
    if (!map_next(map, &position, &entry)) return PENDING;
    state[LOOP_POSITION] = position;
    if (pc->plain == OP_FOR_NEXT) {
        REGISTER(pc->b) = list_value(list_from(vm, (Value[]){entry.key, entry.value}, 2));
    } else {
        REGISTER(pc->b) = entry.key;
        REGISTER(pc->plain == OP_FOR_VALUE ? pc->b : pc->c) = entry.value;
    }
    return go_round(vm, pc);
}

/* The first use of a byte makes its string. That is kept out of take_byte, which then calls nothing
 * that returns to it, and so saves no registers. */
NEVER_INLINE static Value make_byte_and_advance(Vm *vm, Word *pc, Value *base, uint8_t byte) {
    string_of_byte(vm, byte);
    return loop_advance(vm, pc, base);
}

ALWAYS_INLINE Value take_byte(Vm *vm, Word *pc, Value *base, Value *state) {
    const String *string = as_string(state[LOOP_SUBJECT]);
    if (state[LOOP_POSITION] >= string_length(string)) return PENDING;
    const uint8_t byte = (uint8_t)string->bytes[state[LOOP_POSITION]];
    const String *character = vm->strings.bytes[byte];
    if (UNLIKELY(!character)) return make_byte_and_advance(vm, pc, base, byte);
    state[LOOP_POSITION]++;
    take_item(vm, pc, base, string_value(character));
    return go_round(vm, pc);
}

Value loop_called_stage(Vm *vm, Value *slots, Value item) {
    const Word *pc = as_address(slots[0]);
    Frame *loop = vm->stack.frame - 1;
    if (item == NIL) return NIL;
    take_item(vm, pc, loop->base, item);
    loop->pc = pc[1].target;
    return NIL;
}

NEVER_INLINE static Value call_for_item(Vm *vm, const Word *pc, Value callee) {
    discard_result(vm);
    task_begin(vm, loop_called_stage, 1)[0] = (uintptr_t)pc;
    return vm_tail_call(vm, callee, UNSET, NULL, 0);
}

NEVER_INLINE static Value advance_other(Vm *vm, Word *pc, Value *base, Value *state) {
    const Value subject = state[LOOP_SUBJECT];
    const Type type = type_of(subject);
    Value item;
    if (type == TYPE_RANGE) {
        item = state[LOOP_POSITION];
        if (!range_reaches(as_range(subject), as_number(item))) return PENDING;
        state[LOOP_POSITION] = number_value(as_number(item) + as_range(subject)->step);
    } else if (type == TYPE_LIST) {
        if (state[LOOP_POSITION] >= list_length(as_list(subject))) return PENDING;
        item = as_list(subject)->items[state[LOOP_POSITION]++];
    } else if (intrinsic_of(subject) == INTRINSIC_NEXT) {
        vm_charge(vm, 1);
        Value call[] = {subject, UNSET};
        item = as_native(subject)->method->body(vm, UNSET, args_of(call + 2, 0));
        if (item == NIL) return PENDING;
    } else {
        return call_for_item(vm, pc, subject);
    }
    take_item(vm, pc, base, item);
    return go_round(vm, pc);
}

Value loop_advance(Vm *vm, Word *pc, Value *base) {
    Value *state = &REGISTER(pc->a);
    const Value subject = state[LOOP_SUBJECT];
    if (is_map(subject) || is_snapshot(subject)) return take_entry(vm, pc, base, state);
    if (is_string(subject)) return take_byte(vm, pc, base, state);
    return advance_other(vm, pc, base, state);
}
