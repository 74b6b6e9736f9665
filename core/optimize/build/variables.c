/* variables.c: globals, captured variables and closures.
 *
 * A global that has been given just one value is built as that constant, and the unit is discarded
 * if it is ever given another. That covers most functions and classes. Any other is stored to
 * memory at once when it is assigned, and the state remembers the value, so that within a loop it
 * is as good as a register. */
#include "optimize/builder.h"
#include "optimize/profile.h"

uint32_t global_slot(Builder *builder, Global *global) {
    uint32_t index = 0;
    while (index < builder->global_count && builder->globals[index] != global) index++;
    if (index == COUNT_OF(builder->globals)) return 0;
    if (index == builder->global_count) builder->globals[builder->global_count++] = global;
    return FIRST_GLOBAL_SLOT + index;
}

static Ref location_of(Builder *builder, Global *global) {
    return load(builder, IR_LOAD_POINTER, object_constant(builder, global),
                offsetof(Global, location), REGION_GLOBALS, 0);
}

static bool is_fixed(Builder *builder, Global *global) {
    if (!uses_pass(builder, PASS_CONSTANTS) || !global_has_settled(builder->vm, global))
        return false;
    object_constant(builder, global);
    global->is_relied_on = true;
    return true;
}

Ref read_global(Builder *builder, Global *global) {
    if (is_fixed(builder, global)) return value_constant(builder, *global->location);
    for (uint32_t index = 0; index < builder->global_count; index++) {
        const Ref assigned = builder->state->slots[FIRST_GLOBAL_SLOT + index];
        if (builder->globals[index] == global && assigned) return assigned;
    }
    return load(builder, IR_LOAD_VALUE, location_of(builder, global), 0, REGION_GLOBALS, 0);
}

Ref read_defined_global(Builder *builder, Global *global) {
    Ref value = read_global(builder, global);
    if (*global->location == UNSET && global->builtin) {
        require(builder, is_exactly(builder, value, UNSET));
        value = read_global(builder, global->builtin);
    }
    require(builder, negate(builder, is_exactly(builder, value, UNSET)));
    return value;
}

void write_global(Builder *builder, Global *global, Ref value) {
    const Ref boxed = to_value(builder, value);
    const uint32_t slot = global_slot(builder, global);
    store(builder, IR_STORE_VALUE, location_of(builder, global), 0, REGION_FIXED, boxed);
    /* The registers of the unit's own frame are roots, which the collector need not hear about. */
    if (!builder->promoted || global->location == &global->value || builder->frame->caller)
        report_store(builder, object_constant(builder, global), boxed);
    if (slot) builder->state->slots[slot] = resolve_sunk(builder, builder->state, value);
    else forget_memory(builder, 1 << REGION_GLOBALS, append_node(builder, IR_LABEL, 0, 0, 0));
}

static Ref read_capture(Builder *builder, uint32_t index) {
    const Ref closure = read_register(builder, -1);
    const Ref *sunk = sunk_slots(builder, closure);
    if (sunk) return resolve_sunk(builder, builder->state, sunk[SUNK_PARTS + index]);
    const Value known = constant_value(builder, closure);
    if (is_closure(known) && index < as_object(known)->length)
        return value_constant(builder, as_closure(known)->captures[index]);
    return load(builder, IR_LOAD_VALUE, to_pointer(builder, closure, KIND_CLOSURE),
                offsetof(Closure, captures) + index * sizeof(Value), REGION_FIXED,
                builder->frame->guard);
}

/* The compiler has seen to it that this is a cell. */
static Ref cell_pointer(Builder *builder, Ref cell) {
    return add_node(builder, IR_UNBOX_POINTER, to_value(builder, cell), 0);
}

static Ref read_cell(Builder *builder, Ref cell) {
    const Ref *sunk = sunk_slots(builder, cell);
    if (sunk) return resolve_sunk(builder, builder->state, sunk[SUNK_PARTS]);
    return load(builder, IR_LOAD_VALUE, cell_pointer(builder, cell), offsetof(Cell, value),
                REGION_CELLS, 0);
}

static void write_cell(Builder *builder, Ref cell, Ref value) {
    Ref *sunk = sunk_slots(builder, cell);
    if (sunk) {
        sunk[SUNK_PARTS] = value;
        return;
    }
    const Ref boxed = to_value(builder, value);
    const Ref pointer = cell_pointer(builder, cell);
    store(builder, IR_STORE_VALUE, pointer, offsetof(Cell, value), REGION_CELLS, boxed);
    report_store(builder, pointer, boxed);
}

static void build_closure(Builder *builder, Prototype *prototype) {
    if (prototype->capture_count > MAX_RECORD_FIELDS) refuse_as_too_large(builder);
    const Ref closure = sink_object(builder, TYPE_CLOSURE, prototype, prototype->capture_count);
    for (uint32_t index = 0; index < prototype->capture_count; index++) {
        const uint32_t from = prototype->captures[index];
        const Ref value = from >= CAPTURE_OUTER ? read_capture(builder, from - CAPTURE_OUTER)
                          : from == builder->instruction.results[0]
                              ? closure
                              : read_register(builder, (int32_t)from);
        sunk_slots(builder, closure)[SUNK_PARTS + index] = value;
    }
    write_result(builder, closure);
}

bool build_variable(Builder *builder) {
    const Instruction *instruction = &builder->instruction;
    Global *global = instruction->subject.global;
    const Ref input = instruction->input_count ? read_input(builder, 0) : 0;
    Ref result;
    switch (instruction->action) {
    case ACTION_GET_GLOBAL:
        if (builder->feedback->setbacks) return false;
        result = read_defined_global(builder, global);
        break;
    case ACTION_PEEK_GLOBAL: result = read_global(builder, global); break;
    case ACTION_GET_CAPTURE: result = read_capture(builder, instruction->number); break;
    case ACTION_GET_OUTER:
        result = read_cell(builder, read_capture(builder, instruction->number));
        break;
    case ACTION_GET_CELL: result = read_cell(builder, input); break;
    case ACTION_NEW_CELL:
        result = sink_object(builder, TYPE_CELL, NULL, 1);
        write_cell(builder, result, input);
        break;
    case ACTION_SET_GLOBAL:
        /* Running it once more will show that it varies. */
        if (global->varies) write_global(builder, global, input);
        else build_exit(builder, AT_EXIT);
        return true;
    case ACTION_SET_OUTER:
        write_cell(builder, read_capture(builder, instruction->number), input);
        return true;
    case ACTION_SET_CELL: write_cell(builder, read_input(builder, 1), input); return true;
    default: build_closure(builder, instruction->subject.prototype); return true;
    }
    write_result(builder, result);
    return true;
}
