/* formula.c: whether a callback has a formula that is worth trying. */
#include "list/formula.h"

#include "vm/run/stack.h"

bool formula_is_usable(const Formula *formula) { return formula->failures < MOST_FAILURES; }

Formula *formula_of(Vm *vm, Value callback, uint32_t argument_count, uint32_t depth) {
    if (!is_closure(callback) || stack_call_depth(vm) + depth >= vm->stack.depth_limit) return NULL;
    Prototype *prototype = as_closure(callback)->prototype;
    if (prototype->parameter_count != argument_count &&
        (prototype->parameter_count > argument_count || !prototype->drops_extra_arguments))
        return NULL;
    if (!prototype->formula) {
        prototype->formula = formula_derive(vm, prototype);
        heap_changed(vm, prototype);
    }
    return prototype->formula && formula_is_usable(prototype->formula) ? prototype->formula : NULL;
}
