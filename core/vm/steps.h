/* steps.h: the common case of each simple instruction, for interpret.c alone.
 *
 * STEP_X does instruction X and leaves `pc` at the next one, or else leaves through a jump or a
 * slow path. A handler is one step and a dispatch, and a fused handler is several and a dispatch,
 * so each instruction is written once however many fusions it is part of. */
#pragma once

#define RA REGISTER(pc->a)
#define RB REGISTER(pc->b)
#define RC REGISTER(pc->c)
/* The same registers read as doubles: NaN unless they hold numbers. */
#define NUMBER(offset) (*(double *)((char *)base + (offset)))
#define NA NUMBER(pc->a)
#define NB NUMBER(pc->b)
#define NC NUMBER(pc->c)

#define JUMP() GO_TO(pc[1].target)
#define TAKE_STEP() \
    if (UNLIKELY(--vm->budget < 0)) goto out_of_budget

#define STEP_MOVE \
    {             \
        RA = RB;  \
        pc++;     \
    }
#define STEP_LOAD         \
    {                     \
        RA = pc[1].value; \
        pc += 2;          \
    }
#define STEP_GET_CAPTURE                            \
    {                                               \
        RA = as_closure(base[-1])->captures[pc->b]; \
        pc++;                                       \
    }
#define STEP_GET_OUTER                                              \
    {                                                               \
        RA = as_cell(as_closure(base[-1])->captures[pc->b])->value; \
        pc++;                                                       \
    }
#define STEP_GET_CELL            \
    {                            \
        RA = as_cell(RB)->value; \
        pc++;                    \
    }
#define STEP_SET_OUTER                                           \
    {                                                            \
        set_cell(vm, as_closure(base[-1])->captures[pc->b], RA); \
        pc++;                                                    \
    }
#define STEP_SET_CELL         \
    {                         \
        set_cell(vm, RB, RA); \
        pc++;                 \
    }
#define STEP_SET_GLOBAL                   \
    {                                     \
        global_set(vm, pc[1].global, RA); \
        pc += 2;                          \
    }
#define STEP_GET_GLOBAL                                    \
    {                                                      \
        const Value value = *pc[1].global->location;       \
        if (UNLIKELY(value == UNSET)) goto execute_slowly; \
        RA = value;                                        \
        pc += 2;                                           \
    }

#define CHECK(condition)                                 \
    {                                                    \
        if (UNLIKELY(!(condition))) goto execute_slowly; \
        pc++;                                            \
    }
#define STEP_CHECK_BOOLEAN CHECK(is_boolean(RA))
#define STEP_CHECK_LENGTH CHECK(is_list(RA) && list_length(as_list(RA)) == pc->b)

/* Computes first and tests only the result. */
#define ARITHMETIC(expression, length)                       \
    {                                                        \
        const double number = (expression);                  \
        if (UNLIKELY(number != number)) goto operate_slowly; \
        NA = number;                                         \
        pc += (length);                                      \
    }
#define STEP_ADD ARITHMETIC(NB + NC, 1)
#define STEP_SUBTRACT ARITHMETIC(NB - NC, 1)
#define STEP_MULTIPLY ARITHMETIC(NB *NC, 1)
#define STEP_DIVIDE                                         \
    {                                                       \
        if (UNLIKELY(!(fabs(NC) > 0))) goto operate_slowly; \
        ARITHMETIC(NB / NC, 1)                              \
    }
#define STEP_ADD_K ARITHMETIC(NB + pc[1].number, 2)
#define STEP_SUBTRACT_K ARITHMETIC(NB - pc[1].number, 2)
#define STEP_MULTIPLY_K ARITHMETIC(NB *pc[1].number, 2)
#define STEP_DIVIDE_K ARITHMETIC(NB / pc[1].number, 2)
#define STEP_K_SUBTRACT ARITHMETIC(pc[1].number - NB, 2)
#define STEP_K_DIVIDE                                       \
    {                                                       \
        if (UNLIKELY(!(fabs(NB) > 0))) goto operate_slowly; \
        ARITHMETIC(pc[1].number / NB, 2)                    \
    }
#define STEP_NEGATE ARITHMETIC(-NB, 1)
#define STEP_MODULO                                                    \
    {                                                                  \
        if (UNLIKELY(!modulo_whole(NB, NC, &NA))) goto operate_slowly; \
        pc++;                                                          \
    }
#define STEP_MODULO_K                                                            \
    {                                                                            \
        if (UNLIKELY(!modulo_whole(NB, pc[1].number, &NA))) goto operate_slowly; \
        pc += 2;                                                                 \
    }

#define BITWISE(expression)                                                    \
    {                                                                          \
        if (UNLIKELY(!fits_integer(fabs(NB) + fabs(NC)))) goto operate_slowly; \
        const uint32_t left = (uint32_t)(int64_t)NB;                           \
        const uint32_t right = (uint32_t)(int64_t)NC;                          \
        NA = (uint32_t)(expression);                                           \
        pc++;                                                                  \
    }
#define STEP_BIT_AND BITWISE(left &right)
#define STEP_BIT_OR BITWISE(left | right)
#define STEP_BIT_XOR BITWISE(left ^ right)
#define STEP_SHIFT_LEFT BITWISE(left << right % 32)
#define STEP_SHIFT_RIGHT BITWISE(left >> right % 32)

#define STEP_TICK    \
    {                \
        TAKE_STEP(); \
        pc++;        \
    }
#define STEP_JUMP JUMP();
#define STEP_JUMP_TRUE                     \
    {                                      \
        if (value_is_true(vm, RA)) JUMP(); \
        pc += 2;                           \
    }
#define STEP_JUMP_FALSE                     \
    {                                       \
        if (!value_is_true(vm, RA)) JUMP(); \
        pc += 2;                            \
    }
#define STEP_JUMP_SET            \
    {                            \
        if (RA != UNSET) JUMP(); \
        pc += 2;                 \
    }

/* `holds` is false for a NaN, so the test for non-numbers is off the path that it takes. */
#define JUMP_IF(left, holds, right, length)                          \
    {                                                                \
        if ((left)holds(right)) JUMP();                              \
        if (UNLIKELY(isunordered(left, right))) goto compare_slowly; \
        pc += (length);                                              \
    }
#define JUMP_UNLESS(left, holds, right, length)                          \
    {                                                                    \
        if (!((left)holds(right))) {                                     \
            if (UNLIKELY(isunordered(left, right))) goto compare_slowly; \
            JUMP();                                                      \
        }                                                                \
        pc += (length);                                                  \
    }
#define STEP_JUMP_LT JUMP_IF(NA, <, NB, 2)
#define STEP_JUMP_LE JUMP_IF(NA, <=, NB, 2)
#define STEP_JUMP_NOT_LT JUMP_UNLESS(NA, <, NB, 2)
#define STEP_JUMP_NOT_LE JUMP_UNLESS(NA, <=, NB, 2)
#define STEP_JUMP_LT_K JUMP_IF(NA, <, pc[2].number, 3)
#define STEP_JUMP_LE_K JUMP_IF(NA, <=, pc[2].number, 3)
#define STEP_JUMP_GT_K JUMP_IF(NA, >, pc[2].number, 3)
#define STEP_JUMP_GE_K JUMP_IF(NA, >=, pc[2].number, 3)
#define STEP_JUMP_EQ_K JUMP_IF(NA, ==, pc[2].number, 3)
#define STEP_JUMP_NOT_LT_K JUMP_UNLESS(NA, <, pc[2].number, 3)
#define STEP_JUMP_NOT_LE_K JUMP_UNLESS(NA, <=, pc[2].number, 3)
#define STEP_JUMP_NOT_GT_K JUMP_UNLESS(NA, >, pc[2].number, 3)
#define STEP_JUMP_NOT_GE_K JUMP_UNLESS(NA, >=, pc[2].number, 3)
#define STEP_JUMP_NOT_EQ_K JUMP_UNLESS(NA, ==, pc[2].number, 3)

#define JUMP_ON(verdict, wanted, length)                       \
    {                                                          \
        const Verdict found = (verdict);                       \
        if (found == (wanted)) JUMP();                         \
        if (UNLIKELY(found == UNDECIDED)) goto compare_slowly; \
        pc += (length);                                        \
    }
#define STEP_JUMP_EQ JUMP_ON(equal_quickly(vm, RA, RB), EQUAL, 2)
#define STEP_JUMP_NOT_EQ JUMP_ON(equal_quickly(vm, RA, RB), UNEQUAL, 2)
#define STEP_JUMP_IS_K JUMP_ON(equal_constant(vm, RA, pc[2].value), EQUAL, 3)
#define STEP_JUMP_NOT_IS_K JUMP_ON(equal_constant(vm, RA, pc[2].value), UNEQUAL, 3)

#define COUNT(holds)                          \
    {                                         \
        TAKE_STEP();                          \
        const double counter = NA + 1;        \
        NA = counter;                         \
        if (LIKELY(counter holds NB)) JUMP(); \
        pc += 2;                              \
    }
#define STEP_COUNT_LT COUNT(<)
#define STEP_COUNT_LE COUNT(<=)

#define STEP_FOR_NEXT                                                      \
    {                                                                      \
        TAKE_STEP();                                                       \
        Value *state = &RA;                                                \
        if (UNLIKELY(!is_list(state[0]))) goto walk_slowly;                \
        const List *list = as_list(state[0]);                              \
        const Value position = state[1];                                   \
        if (LIKELY(position < list_length(list) && position < state[2])) { \
            state[1] = position + 1;                                       \
            RB = list->items[position];                                    \
            JUMP();                                                        \
        }                                                                  \
        pc += 2;                                                           \
    }

#define STEP_GET_INDEX                                                                  \
    {                                                                                   \
        const Value receiver = RB;                                                      \
        const uint64_t position = position_of(&RC);                                     \
        if (UNLIKELY(!is_list(receiver) || position >= list_length(as_list(receiver)))) \
            goto get_other_index;                                                       \
        RA = as_list(receiver)->items[position];                                        \
        pc++;                                                                           \
    }
#define STEP_GET_ITEM                                                                \
    {                                                                                \
        const Value receiver = RB;                                                   \
        if (UNLIKELY(!is_list(receiver) || pc->c >= list_length(as_list(receiver)))) \
            SLOWLY(slow_get_index, a);                                               \
        RA = as_list(receiver)->items[pc->c];                                        \
        pc++;                                                                        \
    }
#define STEP_SET_INDEX                                                                  \
    {                                                                                   \
        const Value receiver = RB;                                                      \
        const uint64_t position = position_of(&RC);                                     \
        if (UNLIKELY(!is_list(receiver) || position >= list_length(as_list(receiver)))) \
            SLOWLY(slow_set_index, a);                                                  \
        list_set(vm, as_list(receiver), (uint32_t)position, RA);                        \
        pc++;                                                                           \
    }

#define STEP_GET_FIELD                                                                       \
    {                                                                                        \
        const Value receiver = RB;                                                           \
        if (LIKELY(has_shape(receiver, pc[2].key))) RA = *field_at(as_map(receiver), pc->c); \
        else if (tag_key(receiver) == pc[2].key) NA = as_object(receiver)->length;           \
        else goto get_other_field;                                                           \
        pc += 3;                                                                             \
    }
#define STEP_SET_FIELD                                               \
    {                                                                \
        Map *map = as_map(RB);                                       \
        if (UNLIKELY(!has_fields(RB))) SLOWLY(member_set_slowly, a); \
        if ((uintptr_t)map->shape != pc[2].key) {                    \
            if (UNLIKELY((uintptr_t)map->shape != pc[3].key ||       \
                         map_count(map) == record_capacity(map)))    \
                SLOWLY(member_set_slowly, a);                        \
            record_add(map, pc[2].shape);                            \
        }                                                            \
        const Value value = RA;                                      \
        *field_at(map, pc->c) = value;                               \
        heap_stored(vm, map, value);                                 \
        pc += 4;                                                     \
    }

/* Pushes the frame of a closure whose arguments are in place and need no adjusting. The caller has
 * checked HAS_ROOM. */
#define HAS_ROOM(call, prototype)                                                           \
    LIKELY(frame < vm->frame_limit && (call) + (prototype)->frame_size < vm->stack_limit && \
           vm->budget > 0)
#define ENTER(call, prototype, length, destination) \
    {                                               \
        vm->budget--;                               \
        frame->pc = pc + (length);                  \
        frame->result = (destination);              \
        vm->frame = ++frame;                        \
        frame->base = base = (call) + 1;            \
        GO_TO((prototype)->start);                  \
    }
#define TRY_CALL(callee, entry_kind, length)                                  \
    {                                                                         \
        Value *call = &RA;                                                    \
        const Value function = (callee);                                      \
        if (LIKELY(is_closure(function))) {                                   \
            const Prototype *prototype = as_closure(function)->prototype;     \
            if (LIKELY(prototype->entry == pc->b + (uint32_t)(entry_kind)) && \
                HAS_ROOM(call, prototype)) {                                  \
                call[0] = function;                                           \
                ENTER(call, prototype, length, pc->c)                         \
            }                                                                 \
        }                                                                     \
    }
/* A translator guesses that a call goes where it last went. */
#define NOTE_CALLEE(object) \
    if (HAS_TIER) pc[1].callee = (object)
#define STEP_CALL                                                                \
    {                                                                            \
        NOTE_CALLEE(is_closure(RA) ? &as_closure(RA)->prototype->header : NULL); \
        TRY_CALL(call[0], 0, 2) goto call_otherwise;                             \
    }
#define STEP_CALL_GLOBAL                                                      \
    {                                                                         \
        TRY_CALL(*pc[1].global->location, 0, 2) RA = *pc[1].global->location; \
        goto call_otherwise;                                                  \
    }
#define STEP_RETURN                      \
    {                                    \
        const Value value = RA;          \
        vm->frame = --frame;             \
        base = frame->base;              \
        REGISTER(frame->result) = value; \
        GO_TO(frame->pc);                \
    }

/* INVOKE's operands. It copies the receiver and first argument into place itself. */
#define RECEIVER REGISTER(pc[2].d)
#define ARGUMENT REGISTER(pc[2].e)
#define CACHED_KEY (pc[3].key)
#define CACHED_CALLEE (pc[4].value)
#define APPENDED \
    (handler_of(pc) == HANDLER_INVOKE_APPEND ? receiver : number_value(list_length(list)))
enum { INVOKE_LENGTH = 5 };

#define INVOKE_CLOSURE                                                           \
    {                                                                            \
        const Value receiver = RECEIVER;                                         \
        if (UNLIKELY(!has_shape(receiver, CACHED_KEY))) goto invoke_other_shape; \
        Value *call = &RA;                                                       \
        const Prototype *prototype = as_closure(CACHED_CALLEE)->prototype;       \
        if (!HAS_ROOM(call, prototype)) goto invoke_slowly;                      \
        call[2] = ARGUMENT;                                                      \
        call[1] = receiver;                                                      \
        call[0] = CACHED_CALLEE;                                                 \
        ENTER(call, prototype, INVOKE_LENGTH, pc->c)                             \
    }
/* The instruction may have been specialised since it was fused. */
#define STEP_INVOKE                                \
    {                                              \
        if (pc->handler != HANDLER_INVOKE) NEXT(); \
        INVOKE_CLOSURE                             \
    }
