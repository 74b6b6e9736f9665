/* walk.c: a walk as a task, which calls back on each item that block evaluation leaves. */
#include "list/walk.h"

/* How far to go by plain calls after the first attempt at blocks. The gap doubles each time. */
enum { FIRST_RETRY = 64 };

/* Fewer than this take no steps to copy, and are quickest added one by one. */
enum { FEW_ITEMS = 8 };

ALWAYS_INLINE bool is_over(const Walk *walk) {
    return walk->position >= walk->end || walk->position >= list_length(as_list(walk->list));
}

void walk_settle(Walk *walk, uint32_t position, Value item) {
    if (walk->kind == WALK_FIND) walk->outcome = item;
    else if (walk->kind == WALK_FIND_INDEX || walk->kind == WALK_COUNT_PASSING)
        walk->outcome = number_value(position);
    else walk->outcome = boolean_value(walk->kind == WALK_SOME);
    walk->end = 0;
}

static NEVER_INLINE void attempt_blocks(Vm *vm, Walk *walk) {
    const bool is_for_inlining = walk->end < LONG_LIST && tier_wants_feedback(vm, walk->callback);
    if (OPTIMIZING(vm) && !vm->observer && !is_for_inlining) walk_in_blocks(vm, walk);
    walk->next_attempt = walk->position * 2 + FIRST_RETRY;
}

ALWAYS_INLINE Value call_back(Vm *vm, Walk *walk) {
    const Value item = as_list(walk->list)->items[walk->position];
    if (walk->kind != WALK_SCAN) walk->item = item;
    walk->index = walk->kind == WALK_SCAN ? item : number_value((int32_t)walk->position);
    const Value *arguments = walk->kind == WALK_REDUCE ? &walk->outcome : &walk->item;
    OBSERVE(vm, calls_back, arguments, (uint32_t)walk->argument_count);
    return task_call_back(vm, walk->callback, arguments, (uint32_t)walk->argument_count);
}

/* Adds the items of a list, or else the result itself, as WALK_FLAT_MAP does. */
static void keep_items(Vm *vm, List *kept, Value result) {
    const List *list = as_list(result);
    if (!is_list(result)) list_append(vm, kept, result);
    else if (list_length(list) >= FEW_ITEMS) list_extend(vm, kept, list);
    else
        for (uint32_t at = 0; at < list_length(list); at++) list_append(vm, kept, list->items[at]);
}

ALWAYS_INLINE void take_result(Vm *vm, Walk *walk, Value result) {
    switch (walk->kind) {
    case WALK_EACH: break;
    case WALK_FLAT_MAP: keep_items(vm, as_list(walk->outcome), result); break;
    case WALK_MAP: list_append(vm, as_list(walk->outcome), result); break;
    case WALK_REDUCE: walk->outcome = result; break;
    case WALK_SCAN: list_append(vm, as_list(walk->outcome), walk->item = result); break;
    case WALK_FILTER:
        if (value_is_true(vm, result)) list_append(vm, as_list(walk->outcome), walk->item);
        break;
    default:
        if (value_is_true(vm, result) != (walk->kind >= WALK_EVERY))
            walk_settle(walk, (uint32_t)walk->position, walk->item);
    }
}

static NEVER_INLINE void note_result(Vm *vm, const Walk *walk, Value result) {
    vm->observer->called_back(vm, result);
    vm->observer->walked(vm, (uint32_t)walk->position, walk->outcome);
}

/* A long walk can go on in optimised code even if its caller, which may run only once, has none. */
ALWAYS_INLINE bool is_for_optimizer(const Vm *vm, const Walk *walk) {
    const uint32_t unbuilt = 1U << WALK_SCAN | 1U << WALK_COUNT_PASSING;
    return tier_has_begun(vm) &&
           walk->position + (SWITCH_OF(vm, eager) ? 0 : LONG_LIST) < walk->end &&
           !(unbuilt >> walk->kind & 1) && is_closure(walk->callback) && !vm->observer;
}

Value walk_stage(Vm *vm, Value *slots, Value result) {
    Walk *walk = (Walk *)slots;
    if (LIKELY(result != UNSET)) {
        take_result(vm, walk, result);
        if (UNLIKELY(vm->observer)) note_result(vm, walk, result);
        if (UNLIKELY(++walk->position == walk->next_attempt)) attempt_blocks(vm, walk);
        if (is_for_optimizer(vm, walk)) {
            const uint32_t variant = (uint32_t)(walk->kind * 4 + walk->argument_count);
            if (vm->tier.hooks->enter_walk(vm, as_closure(walk->callback)->prototype, variant))
                return PENDING;
            walk = (Walk *)vm->stack.frame->base;
        }
    }
    return is_over(walk) ? walk->outcome : call_back(vm, walk);
}

/* Of a walk with no seed, before its first item. */
static Value first_outcome(Vm *vm, WalkKind kind, Value list) {
    uint32_t length = list_length(as_list(list));
    switch (kind) {
    case WALK_MAP:
    case WALK_SCAN:
    case WALK_FLAT_MAP: return list_value(list_new(vm, length));
    case WALK_FILTER: return list_value(list_new(vm, length <= LIST_INLINE_LIMIT ? length : 0));
    case WALK_REDUCE: return as_list(list)->items[0];
    case WALK_FIND: return NIL;
    case WALK_FIND_INDEX: return number_value(-1);
    case WALK_COUNT_PASSING: return number_value(length);
    case WALK_EACH: return list;
    default: return boolean_value(kind == WALK_EVERY);
    }
}

Value body_first_outcome(Vm *vm, Value self, Args args) {
    return first_outcome(vm, (WalkKind)arg_number(args, 1), args.at[0]);
}

Value body_keep_items(Vm *vm, Value self, Args args) {
    keep_items(vm, arg_list(args, 0), args.at[1]);
    return UNSET;
}

Walk walk_begin(Vm *vm, WalkKind kind, Value list, Value callback, bool passes_index, Value seed) {
    Walk start = {
        .list = list,
        .callback = callback,
        .outcome = kind == WALK_REDUCE && seed != UNSET ? seed : first_outcome(vm, kind, list),
        .item = kind == WALK_SCAN ? seed : NIL,
        .position = kind == WALK_REDUCE && seed == UNSET,
        .end = list_length(as_list(list)),
        .kind = kind,
        .argument_count = 1 + passes_index + (kind == WALK_REDUCE || kind == WALK_SCAN),
    };
    /* Arguments that would only be dropped are left out, unless an observer is to see them. */
    if (passes_index && is_closure(callback) && !vm->observer &&
        as_closure(callback)->prototype->entry < start.argument_count)
        start.argument_count = as_closure(callback)->prototype->entry;
    attempt_blocks(vm, &start);
    return start;
}

Value walk_finish(Vm *vm, const Walk *start) {
    if (is_over(start)) return start->outcome;
    Walk *walk = (Walk *)task_begin(vm, walk_stage, sizeof(Walk) / sizeof(Value));
    *walk = *start;
    return call_back(vm, walk);
}

Value list_walk(Vm *vm, WalkKind kind, Value list, Value callback, bool passes_index, Value seed) {
    const Walk start = walk_begin(vm, kind, list, callback, passes_index, seed);
    return walk_finish(vm, &start);
}
