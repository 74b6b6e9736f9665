/* interpret.c: the run loop.
 *
 * Each handler deals with its instruction's common case and sends the rest to a slow path. The
 * simple ones are in steps.h, so that they can be fused; the others are here. Natively each handler
 * ends in its own indirect jump. In wasm, which has none, they share a switch.
 *
 * `pc`, `base` and `frame` are locals. Anything that may raise or allocate needs `pc` saved in the
 * frame first, and anything that may push a frame leaves all three to be read again. */
#include "vm/interpret.h"

#include "vm/handlers.h"
#include "vm/members.h"
#include "vm/shortcuts.h"
#include "vm/slow.h"
#include "vm/stack.h"
#include "vm/steps.h"
#include "vm/tier.h"

#if HAS_TIER
#define CASE(name) case HANDLER_##name:
#define NEXT() goto next
#else
#define CASE(name) handle_##name:
#define NEXT() goto *handlers[pc->handler]
#endif

#define GO_TO(target)  \
    do {               \
        pc = (target); \
        NEXT();        \
    } while (0)
#define SAVE(length, operand) (frame->pc = pc + (length), frame->result = pc->operand)
/* Leaves through `finish`, which stores `result` unless it is PENDING. */
#define FINISH(outcome)     \
    do {                    \
        result = (outcome); \
        goto finish;        \
    } while (0)
#define SLOWLY(path, operand)        \
    do {                             \
        frame->result = pc->operand; \
        slow_path = (path);          \
        goto run_slow_path;          \
    } while (0)
/* Ends an instruction that has allocated and has saved `pc`. */
#define NEXT_OR_CHECKPOINT(length)                  \
    do {                                            \
        if (UNLIKELY(vm->wants_checkpoint)) return; \
        GO_TO(pc + (length));                       \
    } while (0)

#define SIMPLE(name) CASE(name) STEP_##name NEXT();
#define PAIR(first, second) CASE(first##_THEN_##second) STEP_##first STEP_##second NEXT();
#define TRIPLE(first, second, third) \
    CASE(first##_THEN_##second##_THEN_##third) STEP_##first STEP_##second STEP_##third NEXT();

#define AS_LABEL(name, ...) &&handle_##name,
#define AS_SPECIALISED_LABEL(name) &&handle_##name,
#define AS_PAIR_LABEL(first, second) &&handle_##first##_THEN_##second,
#define AS_TRIPLE_LABEL(first, second, third) &&handle_##first##_THEN_##second##_THEN_##third,

void interpret(Vm *vm, bool just_one) {
    Frame *frame = vm->frame;
    Value *base = frame->base;
    Word *pc = frame->pc;
    Value result;
    SlowPath slow_path;

#if HAS_TIER
    Handler handler = handler_of(pc);
    if (just_one && handler == HANDLER_TRANSLATED) handler = pc->plain;
    goto dispatch;
next:
    if (just_one) {
        frame->pc = pc;
        return;
    }
    handler = handler_of(pc);
dispatch:
    switch (handler) {
    default: __builtin_unreachable();
#else
    static const void *const handlers[] = {OPCODES(AS_LABEL) SPECIALISED_HANDLERS(
        AS_SPECIALISED_LABEL) FUSED_TRIPLES(AS_TRIPLE_LABEL) FUSED_PAIRS(AS_PAIR_LABEL)};
    NEXT();
    {
#endif
        // clang-format off
        SIMPLE(MOVE) SIMPLE(LOAD) SIMPLE(GET_GLOBAL) SIMPLE(SET_GLOBAL)
        SIMPLE(GET_CAPTURE) SIMPLE(GET_OUTER) SIMPLE(SET_OUTER) SIMPLE(GET_CELL) SIMPLE(SET_CELL)
        SIMPLE(ADD) SIMPLE(SUBTRACT) SIMPLE(MULTIPLY) SIMPLE(DIVIDE) SIMPLE(MODULO) SIMPLE(NEGATE)
        SIMPLE(ADD_K) SIMPLE(SUBTRACT_K) SIMPLE(MULTIPLY_K) SIMPLE(DIVIDE_K) SIMPLE(MODULO_K)
        SIMPLE(K_SUBTRACT) SIMPLE(K_DIVIDE)
        SIMPLE(BIT_AND) SIMPLE(BIT_OR) SIMPLE(BIT_XOR) SIMPLE(SHIFT_LEFT) SIMPLE(SHIFT_RIGHT)
        SIMPLE(TICK) SIMPLE(JUMP) SIMPLE(JUMP_TRUE) SIMPLE(JUMP_FALSE) SIMPLE(JUMP_SET)
        SIMPLE(JUMP_LT) SIMPLE(JUMP_NOT_LT) SIMPLE(JUMP_LT_K) SIMPLE(JUMP_NOT_LT_K)
        SIMPLE(JUMP_LE) SIMPLE(JUMP_NOT_LE) SIMPLE(JUMP_LE_K) SIMPLE(JUMP_NOT_LE_K)
        SIMPLE(JUMP_GT_K) SIMPLE(JUMP_NOT_GT_K) SIMPLE(JUMP_GE_K) SIMPLE(JUMP_NOT_GE_K)
        SIMPLE(JUMP_EQ) SIMPLE(JUMP_NOT_EQ) SIMPLE(JUMP_EQ_K) SIMPLE(JUMP_NOT_EQ_K)
        SIMPLE(JUMP_IS_K) SIMPLE(JUMP_NOT_IS_K) SIMPLE(COUNT_LT) SIMPLE(COUNT_LE) SIMPLE(FOR_NEXT)
        SIMPLE(GET_INDEX) SIMPLE(GET_ITEM) SIMPLE(SET_INDEX) SIMPLE(GET_FIELD) SIMPLE(SET_FIELD)
        SIMPLE(CHECK_BOOLEAN) SIMPLE(CHECK_LENGTH) SIMPLE(CALL) SIMPLE(CALL_GLOBAL) SIMPLE(RETURN)
        FUSED_TRIPLES(TRIPLE)
        FUSED_PAIRS(PAIR)

        CASE(OPEN_GLOBALS) CASE(CLOSE_GLOBALS) CASE(BEGIN_LIST) CASE(APPEND) CASE(SPREAD)
        CASE(PUT_FIELD) CASE(INTERPOLATE) goto execute_slowly;
        CASE(CALL_SPREAD) SLOWLY(slow_execute, c);
        CASE(TRACED) SLOWLY(slow_traced, a);
        CASE(END_LIST) STEP_MOVE NEXT();
        // clang-format on

        CASE(PEEK_GLOBAL) {
            RA = *pc[1].global->location;
            GO_TO(pc + 2);
        }
        CASE(CHECK_SET) {
            if (UNLIKELY(RA == UNSET)) goto execute_slowly;
            GO_TO(pc + 2);
        }

        CASE(NOT) {
            RA = boolean_value(!value_is_true(vm, RB));
            GO_TO(pc + 1);
        }
        CASE(POWER) {
            if (UNLIKELY(isunordered(NB, NC))) goto operate_slowly;
            NA = number_power(NB, NC);
            GO_TO(pc + 1);
        }
        CASE(OPERATE) {
            const Value left = RB;
            const Value right = REGISTER(pc[1].d);
            if (pc->c == OPERATOR_IN) {
                result = contains_quickly(vm, left, right);
                if (result == UNSET) goto operate_slowly;
                RA = result;
            } else if (is_number(left) && is_number(right) && is_comparison(pc->c)) {
                const uint32_t order = number_order(as_number(left), as_number(right));
                RA = boolean_value(order_satisfies(order, pc->c));
            } else {
                goto operate_slowly;
            }
            GO_TO(pc + 2);
        }

        CASE(COUNT_START) {
            if (isunordered(NA, NB) || !vm->language->iterates_items) {
                const bool are_whole =
                    (double)position_of(&RA) == NA && (double)position_of(&RB) == NB;
                if (UNLIKELY(!are_whole)) goto execute_slowly;
            }
            GO_TO(pc + 1);
        }
        CASE(ITERABLE) {
            if (!is_list(RB)) goto execute_slowly;
            STEP_MOVE NEXT();
        }
        CASE(FOR_START) {
            Value *state = &RA;
            if (!is_list(state[0])) goto execute_slowly;
            state[1] = 0;
            state[2] = vm->language->iterates_items ? MAX_LENGTH : list_length(as_list(state[0]));
            JUMP();
        }
        CASE(FOR_NEXT_PAIR) {
            TAKE_STEP();
            Value *state = &RA;
            if (!is_list(state[0]) || vm->language->iterates_items) goto walk_slowly;
            const List *list = as_list(state[0]);
            if (state[1] >= list_length(list) || state[1] >= state[2]) GO_TO(pc + 2);
            NB = (uint32_t)state[1];
            RC = list->items[state[1]++];
            JUMP();
        }

        CASE(NEW_CELL) {
            frame->pc = pc + 1;
            Cell *cell = heap_allocate(vm, TYPE_CELL, sizeof(Cell));
            cell->value = RB;
            RA = TAGGED(TAG_OBJECT, (uintptr_t)cell);
            NEXT_OR_CHECKPOINT(1);
        }
        CASE(NEW_LIST) {
            const uint32_t count = pc->c;
            if (count > LIST_INLINE_LIMIT) goto execute_slowly;
            frame->pc = pc + 1;
            List *list = list_new_small(vm, count ? count : EMPTY_LIST_CAPACITY);
            const Value *items = &RB;
            for (uint32_t index = 0; index < count; index++) {
                list->items[index] = items[index];
                if (!is_number(items[index])) list->header.flags = 0;
            }
            list->header.length = count;
            RA = list_value(list);
            NEXT_OR_CHECKPOINT(1);
        }
        CASE(NEW_RECORD) {
            frame->pc = pc + 2;
            const uint32_t count = pc[1].shape->header.length;
            Map *map = record_new(vm, TYPE_MAP, pc[1].shape, count);
            for (uint32_t slot = 0; slot < count; slot++) map->slots[slot] = (&RB)[slot];
            RA = map_value(map);
            NEXT_OR_CHECKPOINT(2);
        }
        CASE(CLOSURE) {
            frame->pc = pc + 2;
            const Prototype *prototype = pc[1].prototype;
            Closure *closure = closure_new(vm, pc[1].prototype);
            RA = closure_value(closure); /* First, since it may capture itself. */
            for (uint32_t index = 0; index < prototype->capture_count; index++) {
                const uint32_t from = prototype->captures[index];
                closure->captures[index] =
                    from < CAPTURE_OUTER ? base[from]
                                         : as_closure(base[-1])->captures[from - CAPTURE_OUTER];
            }
            NEXT_OR_CHECKPOINT(2);
        }

        CASE(CALL_METHOD) {
            NOTE_CALLEE(is_closure(RA) ? &as_closure(RA)->prototype->header : NULL);
            TRY_CALL(call[0], ENTRY_METHOD, 2)
            SLOWLY(slow_execute, c);
        }
        CASE(PRIMITIVE) {
            SAVE(2, c);
            FINISH(pc[1].method->body(vm, UNSET, (Args){&RA + 2, pc->b}));
        }
        CASE(NEW) {
            Value *call = &RA;
            const Class *class = as_class(call[0]);
            if (LIKELY(tag_of(call[0]) == TAG_OBJECT && class->header.type == TYPE_CLASS &&
                       is_closure(class->constructor) && !class->initializers)) {
                const Prototype *prototype = as_closure(class->constructor)->prototype;
                if (LIKELY(prototype->entry == pc->b + (uint32_t)ENTRY_METHOD &&
                           !vm->wants_checkpoint) &&
                    HAS_ROOM(call, prototype)) {
                    NOTE_CALLEE(as_object(call[0]));
                    frame->pc = pc + 2;
                    const Map *instance =
                        record_new(vm, TYPE_INSTANCE, class->root_shape, class->field_hint);
                    call[0] = class->constructor;
                    RC = call[1] = TAGGED(TAG_INSTANCE, (uintptr_t)instance);
                    ENTER(call, prototype, 2, pc->a)
                }
            }
            SLOWLY(slow_execute, c);
        }

        CASE(INVOKE) INVOKE_CLOSURE CASE(INVOKE_NATIVE) invoke_native : {
            const Value receiver = RECEIVER;
            if (UNLIKELY(member_key(receiver) != CACHED_KEY)) goto invoke_slowly;
            Value *call = &RA;
            call[2] = ARGUMENT;
            call[1] = receiver;
            call[0] = CACHED_CALLEE;
            SAVE(INVOKE_LENGTH, c);
            FINISH(native_call(vm, call, pc->b));
        }
        CASE(INVOKE_FIELD) {
            if (UNLIKELY(!has_shape(RECEIVER, CACHED_KEY))) goto invoke_slowly;
            result = *field_at(as_map(RECEIVER), pc[2].field);
            goto invoke_result;
        }
        CASE(INVOKE_CONSTANT) {
            if (UNLIKELY(member_key(RECEIVER) != CACHED_KEY)) goto invoke_slowly;
            result = CACHED_CALLEE;
            goto invoke_result;
        }
        CASE(INVOKE_LENGTH) {
            if (UNLIKELY(member_key(RECEIVER) != CACHED_KEY)) goto invoke_slowly;
            NC = as_object(RECEIVER)->length;
            GO_TO(pc + INVOKE_LENGTH);
        }
        CASE(INVOKE_APPEND)
        CASE(INVOKE_PUSH) {
            const Value receiver = RECEIVER;
            List *list = as_list(receiver);
            if (UNLIKELY(tag_key(receiver) != CACHED_KEY)) goto invoke_slowly;
            if (UNLIKELY(list_length(list) == list->capacity)) {
                SAVE(INVOKE_LENGTH, c);
                list_append(vm, list, ARGUMENT);
                FINISH(APPENDED);
            }
            list_set(vm, list, list->header.length++, ARGUMENT);
            RC = APPENDED;
            GO_TO(pc + INVOKE_LENGTH);
        }
        CASE(INVOKE_DELETE) {
            const Value receiver = RECEIVER;
            List *list = as_list(receiver);
            const uint64_t position = position_of(&ARGUMENT);
            if (UNLIKELY(tag_key(receiver) != CACHED_KEY) || position >= list_length(list))
                goto invoke_native;
            if (position == list_length(list) - 1) list_pop(list);
            else if (position == 0) list_shift(list);
            else goto invoke_native;
            RC = receiver;
            GO_TO(pc + INVOKE_LENGTH);
        }
        CASE(INVOKE_POP)
        CASE(INVOKE_SHIFT) {
            List *list = as_list(RECEIVER);
            if (UNLIKELY(tag_key(RECEIVER) != CACHED_KEY || !list_length(list))) goto invoke_native;
            RC = handler_of(pc) == HANDLER_INVOKE_POP ? list_pop(list) : list_shift(list);
            GO_TO(pc + INVOKE_LENGTH);
        }
        CASE(INVOKE_NUMBER) {
            if (UNLIKELY(!is_number(RECEIVER) || !CACHED_KEY)) goto invoke_slowly;
            NC = apply_unary(as_native(CACHED_CALLEE)->method, NUMBER(pc[2].d));
            GO_TO(pc + INVOKE_LENGTH);
        }
        CASE(INVOKE_MATH_FIELD) {
            if (UNLIKELY(!has_shape(RECEIVER, CACHED_KEY) ||
                         *field_at(as_map(RECEIVER), pc[2].field) != CACHED_CALLEE))
                goto invoke_slowly;
            goto invoke_math;
        }
        CASE(INVOKE_MATH) {
            if (UNLIKELY(!has_shape(RECEIVER, CACHED_KEY))) goto invoke_slowly;
        invoke_math:
            result = math_quickly(as_native(CACHED_CALLEE)->method, ARGUMENT, &RA + 3, pc->b);
            if (UNLIKELY(result == UNSET)) {
                result = CACHED_CALLEE;
                goto invoke_result;
            }
            RC = result;
            GO_TO(pc + INVOKE_LENGTH);
        }

        CASE(RESUME) {
            result = frame->step(vm, base, base[TASK_RESULT]);
            if (result != PENDING) task_end(vm);
            goto finish;
        }
        CASE(TRANSLATED) {
#if HAS_TIER
            /* Each entry from a host would bring its own allowance of nested calls. */
            if (UNLIKELY(!frame_prototype(frame)->translated || vm->host_depth > 4)) {
                if (pc->plain == OP_HALT) GO_TO(frame_prototype(frame)->code);
                handler = pc->plain;
                goto dispatch;
            }
            result = tier_enter(vm, pc);
            if (result != PENDING) vm->frame--;
            goto finish;
#endif
        }
        CASE(HALT) return;
    }

get_other_index:
    note_slow(pc);
    result = index_quickly(vm, RB, &RC);
    if (result == UNSET) SLOWLY(slow_get_index, a);
    RA = result;
    GO_TO(pc + 1);

/* An instruction that meets several shapes finds all but the last in the state's cache. */
get_other_field:
    if (has_fields(RB) && pc[2].key) {
        note_slow(pc);
        const uint64_t key = (uintptr_t)as_map(RB)->shape;
        const CachedMember *member =
            member_cache_entry(vm, key, as_string(pc[1].value), ACCESS_READ);
        if (member_matches(member, key, as_string(pc[1].value), ACCESS_READ) &&
            member->kind == FOUND_FIELD) {
            RA = *field_at(as_map(RB), member->offset);
            GO_TO(pc + 3);
        }
    }
    SLOWLY(member_get_slowly, a);

invoke_other_shape:
    if (has_fields(RECEIVER) && CACHED_KEY) {
        note_slow(pc);
        const uint64_t key = (uintptr_t)as_map(RECEIVER)->shape;
        const CachedMember *member =
            member_cache_entry(vm, key, as_string(pc[1].value), ACCESS_CALL);
        if (member_matches(member, key, as_string(pc[1].value), ACCESS_CALL) &&
            member->kind == FOUND_METHOD) {
            (&RA)[2] = ARGUMENT;
            (&RA)[1] = RECEIVER;
            TRY_CALL(member->value, ENTRY_METHOD, INVOKE_LENGTH)
        }
    }
invoke_slowly:
    SLOWLY(member_invoke_slowly, c);

invoke_result:
    (&RA)[2] = ARGUMENT;
    TRY_CALL(result, 0, INVOKE_LENGTH)
    RA = result;
call_otherwise:
    if (tag_of(RA) == TAG_OBJECT && as_object(RA)->type == TYPE_NATIVE) {
        result = math_quickly(as_native(RA)->method, (&RA)[pc->b ? 2 : 0], &RA + 3, pc->b);
        if (result != UNSET) {
            RC = result;
            GO_TO(pc + opcode_length(pc->plain));
        }
        (&RA)[1] = UNSET;
        SAVE(opcode_length(pc->plain), c);
        FINISH(native_call(vm, &RA, pc->b));
    }
    if (UNLIKELY(RA == UNSET)) SLOWLY(slow_execute, c);
    (&RA)[1] = UNSET;
    SAVE(opcode_length(pc->plain), c);
    FINISH(call_in_place(vm, &RA, pc->b));

operate_slowly:
    note_slow(pc);
    SAVE(opcode_length(pc->plain), a);
    if (pc->plain == OP_ADD && is_string(RB) && is_string(RC))
        FINISH(string_value(string_join(vm, as_string(RB), as_string(RC))));
    FINISH(slow_operate(vm, pc, base));
compare_slowly:
    note_slow(pc);
    SLOWLY(slow_compare, a);
walk_slowly:
    note_slow(pc);
    frame->pc = pc + 2;
    result = loop_advance(vm, pc, base);
    if (result == PENDING) goto finish;
    frame->pc = pc = result == TRUE_VALUE ? pc[1].target : pc + 2;
    NEXT_OR_CHECKPOINT(0);
execute_slowly:
    SLOWLY(slow_execute, a);

run_slow_path:
    frame->pc = pc + opcode_length(pc->plain);
    result = slow_path(vm, pc, base);
finish:
    frame = vm->frame;
    base = frame->base;
    if (result != PENDING) REGISTER(frame->result) = result;
    if (UNLIKELY(vm->wants_checkpoint)) return;
    GO_TO(frame->pc);

/* The instruction has done nothing yet. It runs again, and takes its step again. */
out_of_budget:
    frame->pc = pc + 1;
    vm_check_limits(vm);
    vm->budget++;
    frame->pc = pc;
}
