/* items.c: literals, and the items of lists and strings. */
#include "optimize/builder.h"
#include "optimize/runtime/helpers.h"

Ref length_of_list(Builder *builder, Ref list) {
    return load(builder, IR_LOAD_32, list, offsetof(Object, length), REGION_LIST, 0);
}

Ref length_of_string(Builder *builder, Ref string) {
    return load(builder, IR_LOAD_32, string, offsetof(Object, length), REGION_FIXED, 0);
}

static Ref address_of_item(Builder *builder, Ref list, Ref position, Ref guard) {
    const Ref items = load(builder, IR_LOAD_POINTER, list, offsetof(List, items), REGION_LIST, 0);
    return add_guarded(builder, IR_OFFSET, items, position, 3, guard);
}

Ref load_item(Builder *builder, Ref list, Ref position, Ref guard) {
    return load(builder, IR_LOAD_VALUE, address_of_item(builder, list, position, guard), 0,
                REGION_ITEMS, guard);
}

Ref prepare_item(Builder *builder, Ref item, Kinds expected) {
    if (kinds_within(expected, KINDS_NUMBER) && node_of(builder, item)->type == IR_VALUE &&
        !builder->feedback->setbacks)
        require(builder, is_of_kind(builder, item, KINDS_NUMBER));
    return to_value(builder, item);
}

/* As list_set. */
static void store_item(Builder *builder, Ref list, Ref position, Ref guard, Ref item) {
    const Ref place = address_of_item(builder, list, position, guard);
    store(builder, IR_STORE_VALUE, place, 0, REGION_ITEMS, item);
    const Ref is_number = is_of_kind(builder, item, KINDS_NUMBER);
    if (kinds_within(kinds_known(builder, item), KINDS_NUMBER) || find_proof(builder, is_number))
        return;
    append_node(builder, IR_REPORT_ITEM, list, place,
                LIST_NUMBERS | (kinds_known(builder, item) & KINDS_OBJECT ? OBJECT_WATCHED : 0));
}

void append_item(Builder *builder, Ref boxed_list, Ref item, Ref outcome, int32_t result) {
    const Ref list = to_pointer(builder, boxed_list, KIND_LIST);
    const Ref length = length_of_list(builder, list);
    const Ref room = load(builder, IR_LOAD_32, list, offsetof(List, capacity), REGION_LIST, 0);
    Label full = {builder->pc};
    Label done = {next_pc(builder)};
    store_item(builder, list, length,
               jump_unless(builder, add_node(builder, IR_LESS, length, room), &full), item);
    store(builder, IR_STORE_32, list, offsetof(Object, length), REGION_LIST,
          add_with(builder, IR_ADD, length, 1));
    write_register(builder, result, outcome);
    jump_to(builder, &done);
    place_label(builder, &full);
    const Call call = {.count = 3,
                       .place = frame_end(builder),
                       .result = result,
                       .is_rare = true,
                       .arguments = {boxed_list, item, outcome}};
    call_engine(builder, &call, body_append, CHANGES_LISTS);
    place_label(builder, &done);
}

Ref load_byte(Builder *builder, Ref string, Ref position, Ref guard) {
    const Ref bytes =
        load(builder, IR_LOAD_POINTER, string, offsetof(String, bytes), REGION_TEXT, 0);
    return load(builder, IR_LOAD_8, add_guarded(builder, IR_OFFSET, bytes, position, 0, guard), 0,
                REGION_TEXT, guard);
}

/* A state makes each string of one byte when it is first needed. */
Ref load_character(Builder *builder, Ref string, Ref position, Ref guard) {
    const Ref byte = load_byte(builder, string, position, guard);
    const Ref table = pointer_constant(builder, (void *)builder->vm->strings.bytes);
    const Ref entry =
        add_guarded(builder, IR_OFFSET, table, byte, (uint64_t)__builtin_ctz(sizeof(String *)), 0);
    const Ref character = load(builder, IR_LOAD_POINTER, entry, 0, REGION_TEXT, 0);
    const Ref exists = require(builder, negate(builder, add_node(builder, IR_SAME, character,
                                                                 pointer_constant(builder, NULL))));
    const Ref boxed =
        add_guarded(builder, IR_BOX_POINTER, character, 0, TAGGED(TAG_STRING, 0), exists);
    node_of(builder, boxed)->kinds = KIND_STRING;
    return boxed;
}

static bool build_interpolation(Builder *builder) {
    Call call;
    if (!gather_call(builder, &call)) return false;
    /* Only the text of an object can run a method. */
    bool is_plain = true;
    for (uint32_t index = 0; index < call.count; index++)
        is_plain &= !(kinds_known(builder, call.arguments[index]) & KINDS_OBJECT & ~KIND_STRING);
    call.place = frame_end(builder);
    call_engine(builder, &call, body_interpolate, is_plain ? CHANGES_TEXT : CHANGES_ALL);
    return true;
}

bool build_literal(Builder *builder) {
    const Instruction *instruction = &builder->instruction;
    const bool is_list = instruction->action == ACTION_NEW_LIST;
    const uint32_t count = instruction->listed_count;
    if (instruction->action == ACTION_INTERPOLATE) return build_interpolation(builder);
    if (is_list && count > LIST_INLINE_LIMIT) return false;
    const Ref object =
        sink_object(builder, is_list ? TYPE_LIST : TYPE_MAP, instruction->subject.shape, count);
    for (uint32_t index = 0; index < count; index++)
        sunk_slots(builder, object)[SUNK_PARTS + index] =
            read_register(builder, (int32_t)instruction_listed(instruction, index));
    write_result(builder, object);
    return true;
}

/* Adds to a list literal that is too long or irregular to be sunk. */
bool build_filling(Builder *builder) {
    const Opcode opcode = builder->instruction.opcode;
    const bool spreads_list = opcode == OP_SPREAD &&
                              kinds_expected(builder, read_input(builder, 1), 1) == KIND_LIST &&
                              !builder->feedback->setbacks;
    Call call;
    if (opcode == OP_BEGIN_LIST) {
        call = (Call){.count = 1,
                      .result = (int32_t)builder->instruction.results[0],
                      .arguments = {value_constant(builder, builder->instruction.subject.value)}};
    } else if (spreads_list ||
               (opcode == OP_APPEND && builder->instruction.listed_count < MAX_ARGUMENTS_BUILT)) {
        if (spreads_list) require(builder, is_of_kind(builder, read_input(builder, 1), KIND_LIST));
        call = call_of_inputs(builder, NIL, false, discard_register(builder));
        for (uint32_t index = 0; index < builder->instruction.listed_count; index++)
            call.arguments[call.count++] =
                read_register(builder, (int32_t)instruction_listed(&builder->instruction, index));
    } else {
        return false;
    }
    call.place = frame_end(builder);
    call_engine(builder, &call,
                spreads_list          ? body_extend
                : opcode == OP_APPEND ? body_append_items
                                      : body_new_list,
                CHANGES_LISTS);
    return true;
}

/* The part of a sunk list that a constant index names, or NULL. */
static Ref *sunk_item(const Builder *builder, Ref list, Ref index) {
    Ref *sunk = sunk_slots(builder, list);
    const IrNode *position = node_of(builder, index);
    const bool is_there = sunk && sunk_type(builder, list) == TYPE_LIST &&
                          position->op == IR_CONSTANT && position->type == IR_WHOLE &&
                          position->bits < sunk_room(builder, list);
    return is_there ? sunk + SUNK_PARTS + position->bits : NULL;
}

static bool has_whole_index(const Builder *builder, Ref index) {
    return node_of(builder, index)->type == IR_WHOLE ||
           kinds_within(kinds_expected(builder, index, 1), KINDS_NUMBER);
}

/* An index is cut toward zero. Where the language allows, a negative one counts from the end. */
static Ref position_of_index(Builder *builder, Ref index, Ref length, bool counts_back) {
    const Kinds expected = kinds_expected(builder, index, 1);
    const bool is_whole =
        node_of(builder, index)->type == IR_WHOLE || kinds_within(expected, KINDS_WHOLE);
    Ref position;
    if (is_whole) {
        position = to_whole(builder, index, expected);
    } else {
        const Ref number = to_double(builder, index);
        require(builder, add_node(builder, IR_DOUBLE_EQUAL, number, number));
        position = add_node(builder, IR_DOUBLE_TO_WHOLE, number, 0);
    }
    if (!counts_back || !(expected & KIND_NEGATIVE)) return position;
    /* Where paths join, a number that may be too large for a double would be boxed. */
    position = require_range(builder, position, -(int64_t)UINT32_MAX - 1, UINT32_MAX);
    return choose(builder, add_with(builder, IR_LESS, position, 0),
                  add_node(builder, IR_ADD, position, length), position);
}

/* Gives the guard that the position is before the end. Where reading past it gives nil, and has,
 * that is a branch to `absent`. */
static Ref check_bounds(Builder *builder, Ref position, Ref length, Label *absent) {
    const bool is_positive = node_of(builder, position)->low >= 0;
    const Ref is_within = add_node(builder, is_positive ? IR_LESS : IR_BELOW, position, length);
    return absent ? jump_unless(builder, is_within, absent) : require(builder, is_within);
}

static void require_bytes_as_characters(Builder *builder, Ref string) {
    const Ref count =
        load(builder, IR_LOAD_32, string, offsetof(String, characters), REGION_TEXT, 0);
    require(builder, add_node(builder, IR_EQUAL, length_of_string(builder, string), count));
}

Ref read_from_string(Builder *builder, Ref receiver, Ref index, bool is_character) {
    const Ref string = to_pointer(builder, receiver, KIND_STRING);
    if (is_character) require_bytes_as_characters(builder, string);
    const Ref position = to_whole(builder, index, KIND_SMALL);
    const Ref guard = check_bounds(builder, position, length_of_string(builder, string), NULL);
    return (is_character ? load_character : load_byte)(builder, string, position, guard);
}

static void read_sequence(Builder *builder, Ref receiver, Ref index, Kinds kind) {
    const bool is_lenient = builder->instruction.traits & LENIENT;
    const Ref pointer = to_pointer(builder, receiver, kind);
    const Ref length =
        kind == KIND_LIST ? length_of_list(builder, pointer) : length_of_string(builder, pointer);
    if (kind == KIND_STRING && is_lenient) require_bytes_as_characters(builder, pointer);
    const Ref position = position_of_index(builder, index, length, !is_lenient);
    Label absent = {builder->pc};
    Label done = {builder->instruction.next};
    const bool may_be_absent = is_lenient && builder->feedback->met & MET_ABSENCE;
    const Ref guard = check_bounds(builder, position, length, may_be_absent ? &absent : NULL);
    write_result(builder, kind == KIND_LIST ? load_item(builder, pointer, position, guard)
                                            : load_character(builder, pointer, position, guard));
    if (!absent.edges) return;
    jump_to(builder, &done);
    place_label(builder, &absent);
    write_result(builder, value_constant(builder, NIL));
    place_label(builder, &done);
}

static bool build_special_method(Builder *builder) {
    if (builder->feedback->targets)
        build_for_targets(builder, read_input(builder, 0), call_special_method);
    return builder->feedback->targets;
}

bool build_read_index(Builder *builder) {
    const Ref receiver = read_input(builder, 0);
    const Ref index = read_input(builder, 1);
    const Kinds kind = kinds_expected(builder, receiver, 0);
    const Ref *part = sunk_item(builder, receiver, index);
    if (part) {
        write_result(builder, resolve_sunk(builder, builder->state, *part));
    } else if (kind == KIND_MAP && has_plain_keys(builder)) {
        const Ref fallback =
            builder->instruction.traits & LENIENT ? value_constant(builder, NIL) : 0;
        write_result(builder, read_entry(builder, receiver, index, fallback));
    } else if ((kind == KIND_LIST ||
                (kind == KIND_STRING && !(builder->feedback->met & MET_LOOSE_TEXT))) &&
               has_whole_index(builder, index)) {
        read_sequence(builder, receiver, index, kind);
    } else {
        return build_special_method(builder);
    }
    return true;
}

bool build_write_index(Builder *builder) {
    const Ref receiver = read_input(builder, 0);
    const Ref index = read_input(builder, 1);
    const Ref value = read_input(builder, 2);
    const Kinds kind = kinds_expected(builder, receiver, 0);
    Ref *part = sunk_item(builder, receiver, index);
    if (part) {
        *part = value;
    } else if (kind == KIND_MAP && has_plain_keys(builder)) {
        write_entry(builder);
    } else if (kind == KIND_LIST && has_whole_index(builder, index) &&
               !(kinds_expected(builder, index, 1) & KIND_NEGATIVE)) {
        const Ref list = to_pointer(builder, receiver, KIND_LIST);
        const Ref length = length_of_list(builder, list);
        const Ref position = position_of_index(builder, index, length, false);
        const Ref item = prepare_item(builder, value, kinds_expected(builder, value, 2));
        Label beyond = {builder->pc};
        Label done = {builder->instruction.next};
        const bool may_grow = builder->feedback->met & MET_ABSENCE;
        store_item(builder, list, position,
                   check_bounds(builder, position, length, may_grow ? &beyond : NULL), item);
        if (!beyond.edges) return true;
        jump_to(builder, &done);
        place_label(builder, &beyond);
        const Call call = call_of_inputs(builder, NIL, false, discard_register(builder));
        call_engine(builder, &call, body_store_entry, CHANGES_LISTS);
        place_label(builder, &done);
    } else {
        return build_special_method(builder);
    }
    return true;
}
