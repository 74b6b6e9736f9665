/* shortcuts.c: the run loop's own short cuts, in a form that translated code can import. They need
 * no frame, since they neither raise nor allocate. */
#include "vm/run/shortcuts.h"

#include "translation.h"
#include "vm/run/stack.h"

Value look_up_item(Vm *vm, const Word *pc, Value *base) {
    if (pc->plain == OP_OPERATE) return contains_quickly(vm, REGISTER(pc->b), REGISTER(pc[1].d));
    return index_quickly(vm, REGISTER(pc->b), &REGISTER(pc->c), opcode_has(pc->plain, LENIENT));
}

Value compute_in_c(const Vm *vm, const void *subject, Value *base) {
    if (!vm) return number_value(((const Method *)subject)->unary(as_number(*base)));
    const Word *pc = subject;
    return number_value(number_power(as_number(REGISTER(pc->b)), as_number(REGISTER(pc->c))));
}

Value compare_boxed(const Vm *vm, const Word *pc, Value *base) {
    if (pc->plain == OP_OPERATE) return equal_quickly(vm, REGISTER(pc->b), REGISTER(pc[1].d));
    return equal_quickly(vm, REGISTER(pc->a),
                         pc->plain >= OP_JUMP_IS_K ? pc[2].value : REGISTER(pc->b));
}
