/* entries.c: reading, testing and writing the entries of maps.
 *
 * All three begin by finding where the key's value is, which is a pure node. So the usual
 * `counts[word] = counts.get(word, 0) + 1` searches the map once. */
#include "optimize/builder.h"
#include "optimize/runtime/helpers.h"
#include "vm/object/table.h"

bool has_plain_keys(const Builder *builder) {
    return !(builder->feedback->met & MET_ODD_KEY) && !builder->feedback->setbacks;
}

/* Gives what helper_find_entry does, having guarded that it is an address. */
static Ref find_entry(Builder *builder, Ref map, Ref key) {
    const Ref guard = require(builder, is_of_kind(builder, map, KIND_MAP));
    const Ref found = consult(builder, helper_find_entry, map, key, REGION_MAP, guard);
    require(builder, negate(builder, is_exactly(builder, found, 0)));
    return found;
}

static Ref is_absent(Builder *builder, Ref found) {
    return is_exactly(builder, found, (uintptr_t)&no_entry);
}

Ref has_entry(Builder *builder, Ref map, Ref key) {
    return negate(builder, is_absent(builder, find_entry(builder, map, key)));
}

Ref read_entry(Builder *builder, Ref map, Ref key, Ref fallback) {
    const Ref found = find_entry(builder, map, key);
    /* Boxing may exit, and the paths must not be what does it. */
    if (fallback) fallback = to_value(builder, fallback);
    else require(builder, negate(builder, is_absent(builder, found)));
    const Ref value =
        append_node(builder, IR_LOAD_VALUE, add_node(builder, IR_UNBOX_POINTER, found, 0), 0, 0);
    return fallback ? choose(builder, is_absent(builder, found), fallback, value) : value;
}

/* As map_set, where a table that has no snapshot has the key already. */
void write_entry(Builder *builder) {
    Call call = call_of_inputs(builder, NIL, false, discard_register(builder));
    const Ref value = call.arguments[2] = to_value(builder, call.arguments[2]);
    const Ref found = find_entry(builder, call.arguments[0], call.arguments[1]);
    const Ref map = to_pointer(builder, call.arguments[0], KIND_MAP);
    const Ref shape = load(builder, IR_LOAD_POINTER, map, offsetof(Map, shape), REGION_MAP, 0);
    const Ref is_table =
        load(builder, IR_LOAD_8, shape, offsetof(Shape, is_table), REGION_FIXED, 0);
    Label others = {builder->pc};
    Label done = {builder->instruction.next};
    jump_if(builder, is_absent(builder, found), &others);
    const Ref guard = jump_unless(builder, add_with(builder, IR_EQUAL, is_table, true), &others);
    const Ref table = load(builder, IR_LOAD_POINTER, map, offsetof(Map, table), REGION_MAP, 0);
    const Ref version =
        load(builder, IR_LOAD_POINTER, table, offsetof(Table, version), REGION_MAP, guard);
    jump_unless(builder, add_node(builder, IR_SAME, version, pointer_constant(builder, NULL)),
                &others);
    const Ref place = add_node(builder, IR_UNBOX_POINTER, found, 0);
    store(builder, IR_STORE_VALUE, place, 0, REGION_FIXED, value);
    if (kinds_known(builder, value) & KINDS_OBJECT)
        append_node(builder, IR_REPORT_ITEM, map, place, OBJECT_WATCHED);
    jump_to(builder, &done);
    place_label(builder, &others);
    call.arguments[call.count++] = found;
    call_engine(builder, &call, body_store_entry, CHANGES_MAPS);
    place_label(builder, &done);
}
