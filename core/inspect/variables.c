/* variables.c: finding the variables of a frame, and the parts of their values. */
#include "inspect/variables.h"

#include "inspect/recorder.h"

static Binding bound(Value name, Value value, Home home) {
    Binding binding = {name, value, home, .end = UINT32_MAX};
    if (type_of(value) != TYPE_CELL && type_of(value) != TYPE_GLOBAL) return binding;
    binding.box = as_object(value);
    binding.value = type_of(value) == TYPE_CELL ? as_cell(value)->value
                                                : *((const Global *)binding.box)->location;
    return binding;
}

static uint32_t own_count(const Symbols *symbols) {
    return list_length(as_list(symbols->captures)) + ROW_COUNT(Local, symbols->locals);
}

/* A function's own variables are numbered together, with the captures first. */
static Binding own_variable(const Frame *frame, const Symbols *symbols, uint32_t index) {
    const List *captures = as_list(symbols->captures);
    if (index < list_length(captures)) {
        const Value name = captures->items[index];
        return bound(name, name == NIL ? UNSET : as_closure(frame->base[-1])->captures[index],
                     HOME_CAPTURE);
    }
    const Local *local = &ROWS_OF(Local, symbols->locals)[index - list_length(captures)];
    const uint32_t next = (uint32_t)(frame->pc - frame_prototype(frame)->code);
    const uint32_t offset = next ? next - 1 : 0;
    const bool is_live = offset >= local->start && offset < local->end;
    Binding binding = bound(local->name, is_live ? frame->base[local->slot] : UNSET, HOME_REGISTER);
    binding.slot = (uint32_t)local->slot;
    binding.start = (uint32_t)local->start;
    binding.end = (uint32_t)local->end;
    return binding;
}

bool variable_next(Vm *vm, const Frame *frame, uint32_t *position, Binding *binding) {
    enum { OWN = 1 << 30 };
    const Prototype *prototype = frame_prototype(frame);
    Entry entry;
    while (*position < OWN && prototype->is_top_level &&
           map_next(prototype->source->module->variables, position, &entry)) {
        *binding = bound(entry.key, entry.value, HOME_MODULE);
        if (binding->value != UNSET) return true;
    }
    if (*position < OWN) *position = OWN;
    const Symbols *symbols = symbols_of(vm, prototype);
    while (*position - OWN < own_count(symbols)) {
        *binding = own_variable(frame, symbols, (*position)++ - OWN);
        if (binding->value != UNSET) return true;
    }
    return false;
}

Binding variable_find(Vm *vm, const Frame *frame, Value name) {
    const Prototype *prototype = frame_prototype(frame);
    const Symbols *symbols = symbols_of(vm, prototype);
    for (uint32_t index = own_count(symbols); index--;) {
        const Binding binding = own_variable(frame, symbols, index);
        if (binding.value != UNSET && values_identical(binding.name, name)) return binding;
    }
    const Value global = map_get(vm, prototype->source->module->variables, name);
    return bound(name, global, global == UNSET ? HOME_NONE : HOME_MODULE);
}

const Frame *script_frame_at(const Vm *vm, uint32_t index) {
    for (const Frame *frame = vm->stack.frame; frame > vm->stack.frames; frame--)
        if (frame_is_script(frame) && index-- == 0) return frame;
    return NULL;
}

Value part_of(Vm *vm, Value holder, Value key) {
    if (key == UNSET || key == NIL) return UNSET;
    if (has_fields(holder)) return map_get(vm, as_map(holder), key);
    const double position = as_number(key);
    const bool has_item =
        is_list(holder) && position >= 0 && position < list_length(as_list(holder));
    return has_item ? as_list(holder)->items[(uint32_t)position] : UNSET;
}
