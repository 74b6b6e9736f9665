/* recorder.c: noting in an instruction's Feedback what it is about to be given.
 *
 * The recorder need not foresee every reason for which a guard can fail. An instruction whose
 * guards fail with nothing new to show for it is soon built with fewer guesses: see tiering.c. */
#include "optimize/profile.h"
#include "optimize/runtime/helpers.h"
#include "vm/bytecode/decoder.h"
#include "vm/object/snapshot.h"
#include "vm/run/members.h"
#include "vm/vm.h"

static void widen(Feedback *feedback, Kinds *kinds, Kinds more) {
    if (more & ~*kinds) feedback_changed(feedback);
    *kinds |= more;
}

static void note(Feedback *feedback, bool holds, uint32_t fact) {
    if (!holds || feedback->met & fact) return;
    feedback->met |= (uint8_t)fact;
    feedback_changed(feedback);
}

/* Targets are checked only by full collections, so what they name must not die in a minor one. */
static void keep_for_now(Vm *vm, void *object) {
    if (object) heap_keep(vm, object);
}

static Target *find_target(const Feedback *feedback, const Target *model) {
    Target *target = feedback->targets;
    while (target && (target->key != model->key || target->receiver != model->receiver))
        target = target->next;
    return target;
}

/* Counts a target like `model`, which it adds if there is room. */
static void meet(Vm *vm, Feedback *feedback, Target model) {
    Target *target = find_target(feedback, &model);
    if (target) {
        target->count++;
        if (target->callee && target->callee != model.callee) feedback_changed(feedback);
        if (target->callee != model.callee) target->callee = NULL;
        return;
    }
    uint32_t count = 0;
    for (target = feedback->targets; target; target = target->next) count++;
    target = count < MAX_TARGETS ? heap_try_resize(vm, NULL, 0, sizeof *target) : NULL;
    note(feedback, !target, MET_STRANGER);
    if (!target) return;
    *target = model;
    target->count = 1;
    target->next = feedback->targets;
    feedback->targets = target;
    feedback_changed(feedback);
    if (model.key % 2 == 0) keep_for_now(vm, (void *)(uintptr_t)model.key);
    if (is_object(model.member)) keep_for_now(vm, as_object(model.member));
    keep_for_now(vm, model.callee);
}

/* What a call of this value can be told by, or NULL. */
static Object *identity_of_callee(Value callee) {
    if (is_closure(callee)) return &as_closure(callee)->prototype->header;
    const Type type = type_of(callee);
    return type == TYPE_CLASS || (type == TYPE_NATIVE && !as_object(callee)->length)
               ? as_object(callee)
               : NULL;
}

static void record_special_method(Vm *vm, Feedback *feedback, Value instance, const char *name) {
    const bool can_ask = type_of(instance) == TYPE_INSTANCE && vm->language->find_special;
    const Value method = can_ask ? vm->language->find_special(vm, instance, name) : UNSET;
    note(feedback, !is_closure(method), MET_STRANGER);
    if (!is_closure(method)) return;
    class_of(vm, instance)->is_cached = true;
    meet(vm, feedback,
         (Target){.key = member_key(instance), .member = method, .receiver = KIND_INSTANCE});
}

/* The target's `receiver` tells a plain callee from a bound method and an instance. */
static void record_callee(Vm *vm, Feedback *feedback, Value callee) {
    note(feedback, !is_closure(callee), MET_ABSENCE);
    if (tag_of(callee) == TAG_INSTANCE) {
        record_special_method(vm, feedback, callee, "call");
        return;
    }
    const bool is_bound = type_of(callee) == TYPE_BOUND;
    Object *identity = identity_of_callee(is_bound ? as_bound(callee)->method : callee);
    note(feedback, !identity, MET_STRANGER);
    if (identity)
        meet(vm, feedback,
             (Target){.key = (uintptr_t)identity,
                      .receiver = is_bound ? KIND_OTHER : 0,
                      .callee = identity});
}

static void record_key(Vm *vm, Feedback *feedback, Value map, Value key) {
    note(feedback, is_map(map) && !helper_find_entry(vm, map, key), MET_ODD_KEY);
}

/* `argument` is the first, if there is one. Gives the target's callee. */
static Object *record_method_call(Vm *vm, Feedback *feedback, Value method, Value receiver,
                                  Value argument) {
    const Intrinsic intrinsic = intrinsic_of(method);
    if (intrinsic == INTRINSIC_HAS_KEY || intrinsic == INTRINSIC_GET)
        record_key(vm, feedback, receiver, argument);
    if (!is_list(receiver)) return NULL;
    const uint32_t length = list_length(as_list(receiver));
    note(feedback, !length && intrinsic >= INTRINSIC_POP && intrinsic <= INTRINSIC_FIRST,
         MET_ABSENCE);
    note(feedback, length >= LONG_LIST, MET_LONG_LIST);
    return is_closure(argument) ? identity_of_callee(argument) : NULL;
}

static void record_member(Vm *vm, Feedback *feedback, const Word *pc, const Value *inputs,
                          Access access) {
    const Value receiver = inputs[0];
    const Kinds kinds = kinds_of(receiver);
    Target model = {.key = member_key(receiver),
                    .receiver = kinds & KINDS_NUMBER ? KIND_FRACTION : kinds};
    const Target *known = find_target(feedback, &model);
    const CachedMember *member =
        known ? NULL : member_find_cached(vm, receiver, as_string(pc[1].value), access);
    note(feedback, !known && !member, MET_STRANGER);
    if (known) model = *known;
    else if (member)
        model = (Target){NULL,           member->key,  member->value,
                         member->offset, member->kind, model.receiver};
    else return;
    if (model.found == FOUND_FIELD && access == ACCESS_CALL) {
        const Value callee = as_map(receiver)->slots[model.offset / sizeof(Value)];
        note(feedback, !is_closure(callee), MET_ABSENCE);
        model.callee = identity_of_callee(callee);
    } else if (model.found == FOUND_FIELD && model.member != NIL) {
        /* A class's first instances have yet to learn how much room they need. */
        note(feedback,
             map_count(as_map(receiver)) == record_capacity(as_map(receiver)) && model.count > 2,
             MET_ABSENCE);
    } else if (access == ACCESS_CALL) {
        model.callee = record_method_call(vm, feedback, model.member, receiver, inputs[1]);
    }
    meet(vm, feedback, model);
}

void record_prepare(Vm *vm, const Feedback *feedback, const Word *pc, const Value *base) {
    const OpcodeAction action = opcode_info[pc->plain].action;
    if (action != ACTION_GET_FIELD && action != ACTION_SET_FIELD && action != ACTION_INVOKE) return;
    const Value receiver = base[feedback->sources[0]];
    const uint64_t key = member_key(receiver);
    uint32_t count = 0;
    for (const Target *target = feedback->targets; target; target = target->next, count++)
        if (target->key == key) return;
    if (count == MAX_TARGETS ||
        (has_fields(receiver) && as_map(receiver)->shape->is_table && feedback->met & MET_STRANGER))
        return;
    member_resolve(vm, receiver, as_string(pc[1].value),
                   action == ACTION_INVOKE      ? ACCESS_CALL
                   : action == ACTION_GET_FIELD ? ACCESS_READ
                                                : ACCESS_WRITE);
}

static void record_arithmetic(Vm *vm, Feedback *feedback, Operator operation, Value left,
                              Value right) {
    if (operation > OPERATOR_MULTIPLY) return;
    const Value result = number_operate(operation, nearest_double(left), nearest_double(right));
    widen(feedback, &feedback->result, kinds_of(result));
    note(feedback, fabs(as_number(result)) > 0x1p63, MET_ABSENCE);
}

static bool is_loose_text(Value value) {
    return is_string(value) && !(as_object(value)->flags & STRING_INTERNED);
}

static bool is_one_byte(Value value) {
    return is_string(value) && string_length(as_string(value)) == 1;
}

static void record_operator(Vm *vm, Feedback *feedback, const Word *pc, const Value *inputs) {
    const OpcodeInfo *info = &opcode_info[pc->plain];
    const Value constant =
        info->traits & (CONSTANT_LEFT | CONSTANT_RIGHT) ? pc[info->length - 1].value : NIL;
    const Value left = info->traits & CONSTANT_LEFT ? constant : inputs[0];
    const Value right = info->traits & CONSTANT_RIGHT ? constant : inputs[1];
    if (is_any_number(left) && is_any_number(right)) {
        record_arithmetic(vm, feedback, info->operation, left, right);
        return;
    }
    const Instruction instruction = instruction_decode(pc);
    const Operator written = instruction.written;
    if (written >= OPERATOR_LESS && written <= OPERATOR_GREATER_EQUAL) {
        note(feedback, !is_one_byte(left) || !is_one_byte(right), MET_LOOSE_TEXT);
        note(feedback, helper_order_text(vm, left, right) == UNSET, MET_ABSENCE);
    } else if (is_comparison(written)) {
        note(feedback, is_loose_text(left) || is_loose_text(right), MET_LOOSE_TEXT);
        note(feedback, helper_equal(vm, left, right) == UNSET, MET_ABSENCE);
    } else if (written == OPERATOR_IN) {
        record_key(vm, feedback, right, left);
        note(feedback, helper_contains(vm, left, right) == UNSET, MET_ABSENCE);
    }
    if (written == OPERATOR_IN && tag_of(right) == TAG_INSTANCE) {
        record_special_method(vm, feedback, right, "contains");
        return;
    }
    const Value first = instruction.is_swapped ? right : left;
    const Value owner = is_number(first) ? (instruction.is_swapped ? left : right) : first;
    if (tag_of(owner) == TAG_INSTANCE && written <= OPERATOR_BIT_NOT && written != OPERATOR_SAME &&
        written != OPERATOR_NOT_EQUAL)
        record_special_method(vm, feedback, owner, operator_symbol(written));
    else note(feedback, true, MET_STRANGER);
}

static void record_index(Vm *vm, Feedback *feedback, const Word *pc, const Value *inputs,
                         bool writes) {
    const Value receiver = inputs[0];
    if (!is_list(receiver) && !is_string(receiver)) {
        if (feedback->sources[1] != NO_REGISTER) record_key(vm, feedback, receiver, inputs[1]);
        if (!is_map(receiver)) record_special_method(vm, feedback, receiver, writes ? "[]=" : "[]");
        return;
    }
    const double position = feedback->sources[1] == NO_REGISTER ? pc->c : as_number(inputs[1]);
    note(feedback, position < 0 || position >= as_object(receiver)->length, MET_ABSENCE);
    if (is_string(receiver) && opcode_has(pc->plain, LENIENT) && as_string(receiver)->characters)
        note(feedback, as_string(receiver)->characters != string_length(as_string(receiver)),
             MET_LOOSE_TEXT);
}

static void record_primitive(Vm *vm, Feedback *feedback, const Method *row, const Value *inputs) {
    if (row->intrinsic != INTRINSIC_OWN_METHOD && row->intrinsic != INTRINSIC_INHERITED_METHOD)
        return;
    Class *class = as_class(inputs[1]);
    Class *owner = row->intrinsic == INTRINSIC_OWN_METHOD ? class : class->superclass;
    const Value method = owner && !owner->unread_rows
                             ? class_find(vm, owner, MEMBER_METHOD, as_string(inputs[2]))
                             : UNSET;
    note(feedback, !is_closure(method), MET_STRANGER);
    if (!is_closure(method)) return;
    owner->is_cached = true;
    meet(vm, feedback, (Target){.key = (uintptr_t) class, .member = method});
}

void record_instruction(Vm *vm, Feedback *feedback, const Word *pc, const Value *base) {
    Value inputs[COUNT_OF(feedback->sources)];
    if (!feedback->count) feedback_changed(feedback);
    for (size_t index = 0; index < COUNT_OF(inputs); index++) {
        inputs[index] =
            feedback->sources[index] == NO_REGISTER ? NIL : base[feedback->sources[index]];
        if (feedback->sources[index] != NO_REGISTER)
            widen(feedback, &feedback->inputs[index], kinds_of(inputs[index]));
    }
    switch (opcode_info[pc->plain].action) {
    case ACTION_OPERATE:
    case ACTION_COMPARE: record_operator(vm, feedback, pc, inputs); break;
    case ACTION_GET_INDEX: record_index(vm, feedback, pc, inputs, false); break;
    case ACTION_SET_INDEX: record_index(vm, feedback, pc, inputs, true); break;
    case ACTION_GET_FIELD: record_member(vm, feedback, pc, inputs, ACCESS_READ); break;
    case ACTION_SET_FIELD: record_member(vm, feedback, pc, inputs, ACCESS_WRITE); break;
    case ACTION_INVOKE: record_member(vm, feedback, pc, inputs, ACCESS_CALL); break;
    case ACTION_CALL:
    case ACTION_NEW: record_callee(vm, feedback, inputs[0]); break;
    case ACTION_CALL_GLOBAL: {
        const Global *global = pc[1].global;
        record_callee(
            vm, feedback,
            *(*global->location == UNSET && global->builtin ? global->builtin : global)->location);
        break;
    }
    case ACTION_PRIMITIVE: record_primitive(vm, feedback, pc[1].method, inputs); break;
    case ACTION_SET_GLOBAL:
        if (*pc[1].global->location != UNSET) global_note_change(vm, pc[1].global);
        break;
    case ACTION_ITERABLE: record_special_method(vm, feedback, inputs[0], "iter"); break;
    case ACTION_FOR_NEXT:
        if (is_closure(inputs[0])) record_callee(vm, feedback, inputs[0]);
        else
            note(feedback, kinds_of(inputs[0]) == KIND_OTHER && !is_snapshot(inputs[0]),
                 MET_STRANGER);
        break;
    default: break;
    }
}

/* A loop's position is a plain integer, which would pass for a tiny fraction. */
void record_registers(Entrance *loop, const Value *base) {
    const Prototype *prototype = loop->profile->prototype;
    const uint32_t count = prototype->frame_size - prototype->promotion_count;
    const uint64_t live = profile_live_registers(loop->profile, prototype->code + loop->head);
    for (uint32_t index = 1; index < count && index < TRACKED_REGISTERS; index++) {
        const Value value = base[index + prototype->promotion_count];
        if (live >> index & 1)
            widen(&loop->guesses, &loop->registers[index],
                  value - 1 < UINT32_MAX ? KIND_OTHER : kinds_of(value));
    }
}
