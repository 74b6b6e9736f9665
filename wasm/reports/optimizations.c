/* optimizations.c: what became of each function of the last script, for a listing to show. */
#include "../bridge.h"
#include "compiler/disassemble.h"
#include "library/system/loader.h"
#include "list/formula.h"
#include "optimize/optimizer.h"

/* NULL once it has been collected. */
static const Prototype *last_script(const Vm *vm) {
    const Prototype *prototype = vm->heap.weak.prototypes;
    while (prototype && !(prototype->is_top_level && prototype->source == loader_main_source(vm)))
        prototype = prototype->next;
    return prototype;
}

static Value describe(Vm *vm, const Prototype *prototype) {
    const char *reason;
    const bool is_optimized = optimizer_has_optimized(vm, prototype, &reason);
    if (prototype->formula && formula_is_usable(prototype->formula))
        reason = "list methods work it out for a block of items at once";
    Map *record = map_new(vm);
    map_set_field_c(vm, record, "name", string_value(prototype_title(vm, prototype)));
    map_set_field_c(vm, record, "optimized", boolean_value(is_optimized));
    if (!is_optimized)
        map_set_field_c(vm, record, "reason", string_value(string_intern_c(vm, reason)));
    return map_value(record);
}

Value describe_optimizations(Vm *vm) {
    const Prototype *script = last_script(vm);
    List *all = script ? prototypes_within(vm, script) : list_new(vm, 0);
    for (uint32_t index = 0; index < list_length(all); index++)
        list_set(vm, all, index, describe(vm, as_address(all->items[index])));
    return list_value(all);
}
