/* members.c: reading, writing and calling members, with one path for each kind of receiver. */
#include "vm/run/members.h"
#include "optimize/builder.h"
#include "optimize/runtime/helpers.h"

static Region record_region(const Target *target) {
    return target->receiver == KIND_MAP ? REGION_MAP : REGION_INSTANCE;
}

static Region field_region(const Target *target) {
    return record_region(target) + 1 + target->offset / sizeof(Value) % FIELD_REGIONS;
}

static Ref load_from_record(Builder *builder, IrOp op, Ref record, uint32_t offset,
                            const Target *target, Ref guard) {
    return load(builder, op, to_pointer(builder, record, target->receiver), offset,
                record_region(target), guard);
}

static Kinds kind_to_test(const Target *target) {
    return target->receiver & KINDS_NUMBER ? KINDS_NUMBER : target->receiver;
}

/* Whether a receiver that is of the target's kind has its key too. A sunk record must have it:
 * order_targets has left out the others. */
static Ref has_key(Builder *builder, Ref receiver, const Target *target) {
    const void *subject = (const void *)(uintptr_t)target->key;
    if (target->receiver & (KIND_MAP | KIND_INSTANCE)) {
        if (sunk_slots(builder, receiver)) return constant_of(builder, IR_BOOLEAN, true);
        const Ref shape =
            load_from_record(builder, IR_LOAD_POINTER, receiver, offsetof(Map, shape), target, 0);
        return add_node(builder, IR_SAME, shape, object_constant(builder, subject));
    }
    if (target->receiver != KIND_OTHER) return constant_of(builder, IR_BOOLEAN, true);
    if (target->key % 2 == 0)
        return is_exactly(builder, receiver, object_value(subject)); /* A class. */
    return has_type(builder, receiver, (Type)(target->key / 2));
}

/* Those that the receiver could be, most often met first. Gives their number. */
static uint32_t order_targets(const Builder *builder, Ref receiver, const Target **targets) {
    const Ref *record = kinds_known(builder, receiver) & (KIND_MAP | KIND_INSTANCE)
                            ? sunk_slots(builder, receiver)
                            : NULL;
    uint32_t count = 0;
    for (const Target *target = builder->feedback->targets; target; target = target->next) {
        if (!(kinds_known(builder, receiver) & kind_to_test(target))) continue;
        if (record && node_of(builder, record[SUNK_SUBJECT])->bits != target->key) continue;
        uint32_t place = count++;
        for (; place && targets[place - 1]->count < target->count; place--)
            targets[place] = targets[place - 1];
        targets[place] = target;
    }
    return count;
}

void build_for_targets(Builder *builder, Ref receiver, TargetBuilder each) {
    const Target *targets[MAX_TARGETS];
    const bool guesses = builder->feedback->setbacks < SETBACKS_TO_GIVE_UP;
    const uint32_t count = guesses ? order_targets(builder, receiver, targets) : 0;
    const float frequency = builder->frequency;
    uint32_t total = 0;
    for (uint32_t index = 0; index < count; index++) total += targets[index]->count;
    const bool has_others =
        builder->feedback->met & MET_STRANGER || builder->feedback->setbacks || !count;
    const Word *pc = builder->pc;
    bool is_one_kind = !has_others;
    for (uint32_t index = 1; index < count; index++)
        is_one_kind &= targets[index]->receiver == targets[0]->receiver;
    /* An earlier instruction may have told them apart already. */
    for (uint32_t index = 1; index < count && is_one_kind; index++) {
        if (!find_proof(builder, has_key(builder, receiver, targets[index]))) continue;
        each(builder, targets[index], require(builder, has_key(builder, receiver, targets[index])));
        return;
    }
    Label done = {builder->instruction.next};
    for (uint32_t index = 0; index < count && is_reachable(builder); index++) {
        const Target *target = targets[index];
        const bool is_last = index == count - 1 && !has_others;
        const Ref is_its_kind = is_of_kind(builder, receiver, kind_to_test(target));
        Label other = {pc};
        if (is_last || is_one_kind) require(builder, is_its_kind);
        else jump_unless(builder, is_its_kind, &other);
        const Ref matches = has_key(builder, receiver, target);
        const Ref guard =
            is_last ? require(builder, matches) : jump_unless(builder, matches, &other);
        /* A path that every receiver takes has all the calls, whatever other copies have met. */
        builder->frequency =
            other.edges || done.edges ? frequency * (float)target->count / (float)total : frequency;
        if (is_reachable(builder)) each(builder, target, guard);
        if (!other.edges && !done.edges && is_reachable(builder)) return;
        jump_to(builder, &done);
        place_label(builder, &other);
    }
    if (is_reachable(builder)) each(builder, NULL, 0);
    place_label(builder, &done);
}

static Ref *sunk_field(const Builder *builder, Ref record, const Target *target) {
    Ref *sunk = sunk_slots(builder, record);
    const uint32_t index = target->offset / sizeof(Value);
    return sunk && index < sunk_room(builder, record) ? sunk + SUNK_PARTS + index : NULL;
}

/* What a target that runs no code gives. */
static Ref read_member(Builder *builder, Ref receiver, const Target *target, Ref guard) {
    if (target->found != FOUND_FIELD) return value_constant(builder, target->member);
    const Ref *part = sunk_field(builder, receiver, target);
    if (part) return resolve_sunk(builder, builder->state, *part);
    const Ref fields =
        load_from_record(builder, IR_LOAD_POINTER, receiver, offsetof(Map, slots), target, guard);
    return load(builder, IR_LOAD_VALUE, fields, target->offset, field_region(target), guard);
}

static bool runs_code(const Target *target) {
    return target && (target->found == FOUND_ACCESSOR || target->found == FOUND_FALLBACK);
}

static void call_accessor(Builder *builder, const Target *target, int32_t result) {
    Call call = call_of_inputs(builder, target->member, true, result);
    call.receiver_kind = kind_to_test(target);
    if (target->found == FOUND_FALLBACK) {
        call.arguments[call.count++] = call.arguments[0];
        call.arguments[0] = value_constant(builder, builder->instruction.subject.value);
    }
    call_value(builder, &call, NULL);
}

/* Asks the state's own cache of members, and jumps to `missed` if that has no plain answer. */
static Ref look_up_member(Builder *builder, Helper helper, Label *missed) {
    const Ref receiver = to_value(builder, read_input(builder, 0));
    const Ref found =
        ask(builder, helper, receiver, value_constant(builder, builder->instruction.subject.value));
    jump_if(builder, is_exactly(builder, found, UNSET), missed);
    return found;
}

static void finish_lookup(Builder *builder, Label *missed) {
    Label done = {builder->instruction.next};
    jump_to(builder, &done);
    place_label(builder, missed);
    if (is_reachable(builder)) build_slowly(builder);
    place_label(builder, &done);
}

static void get_field(Builder *builder, const Target *target, Ref guard) {
    if (!target) {
        Label missed = {builder->pc};
        write_result(builder, look_up_member(builder, helper_cached_field, &missed));
        finish_lookup(builder, &missed);
    } else if (target->found == FOUND_METHOD) {
        const Ref method = value_constant(builder, target->member);
        write_result(builder, sink_pair(builder, TYPE_BOUND, method, read_input(builder, 0)));
    } else if (runs_code(target)) {
        call_accessor(builder, target, (int32_t)builder->instruction.results[0]);
    } else {
        write_result(builder, read_member(builder, read_input(builder, 0), target, guard));
    }
}

/* Gives the record the shape that has one more field. */
static void add_field(Builder *builder, Ref record, const Target *target, Ref guard) {
    const Ref pointer = to_pointer(builder, record, target->receiver);
    const int64_t count = target->offset / sizeof(Value) + 1;
    const Ref flags =
        load_from_record(builder, IR_LOAD_8, record, offsetof(Object, flags), target, guard);
    require(builder,
            negate(builder, add_with(builder, IR_LESS, flags, count * OBJECT_FIRST_FREE_FLAG)));
    store(builder, IR_STORE_32, pointer, offsetof(Object, length), record_region(target),
          whole_constant(builder, count));
    store(builder, IR_STORE_POINTER, pointer, offsetof(Map, shape), record_region(target),
          object_constant(builder, as_address(target->member)));
}

static void set_field(Builder *builder, const Target *target, Ref guard) {
    const Ref record = read_input(builder, 0);
    const Ref value = read_input(builder, 1);
    const bool adds = target && target->member != NIL;
    Ref *part = target && target->found == FOUND_FIELD ? sunk_field(builder, record, target) : NULL;
    if (part) {
        *part = value;
        if (adds)
            sunk_slots(builder, record)[SUNK_SUBJECT] =
                object_constant(builder, as_address(target->member));
    } else if (runs_code(target)) {
        call_accessor(builder, target, discard_register(builder));
    } else if (!target ||
               (adds && (sunk_slots(builder, record) || builder->feedback->met & MET_ABSENCE))) {
        build_slowly(builder);
    } else {
        const Ref boxed = to_value(builder, value);
        const Ref fields =
            load_from_record(builder, IR_LOAD_POINTER, record, offsetof(Map, slots), target, guard);
        if (adds) add_field(builder, record, target, guard);
        store(builder, IR_STORE_VALUE, fields, target->offset, field_region(target), boxed);
        report_store(builder, to_pointer(builder, record, target->receiver), boxed);
    }
}

static void invoke(Builder *builder, const Target *target, Ref guard) {
    Call call;
    if (!gather_call(builder, &call) || runs_code(target)) {
        build_slowly(builder);
        return;
    }
    const Ref receiver = read_input(builder, 0);
    if (!target) {
        Label missed = {builder->pc};
        call.callee = look_up_member(builder, helper_cached_method, &missed);
        node_of(builder, call.callee)->kinds = KIND_CLOSURE | KIND_UNSET;
        call.receiver = receiver;
        call_value(builder, &call, NULL);
        finish_lookup(builder, &missed);
        return;
    }
    call.callee = read_member(builder, receiver, target, guard);
    if (target->found == FOUND_METHOD) call.receiver = receiver;
    call.receiver_kind = kind_to_test(target);
    call_value(builder, &call, target->callee);
}

bool build_member(Builder *builder) {
    const OpcodeAction action = builder->instruction.action;
    if (!builder->feedback->targets) return false;
    build_for_targets(builder, read_input(builder, 0),
                      action == ACTION_GET_FIELD   ? get_field
                      : action == ACTION_SET_FIELD ? set_field
                                                   : invoke);
    return true;
}
