/* members.c: fields and methods, for the shapes that the caches have seen. */
#include "vm/run/members.h"

#include "translation.h"

enum { MAX_CASES = 5 };

typedef struct Cases {
    CachedMember members[MAX_CASES];
    uint32_t count;
} Cases;

/* An instruction that has met several shapes may meet any that has such a member. */
static void add_other_cases(const Translation *translation, Cases *cases, Access access) {
    const MemberCache *cache = translation->out.vm->member_cache;
    const uint32_t kind = access == ACCESS_CALL ? FOUND_METHOD : FOUND_FIELD;
    if (!(translation->pc->handler & WAS_SLOW)) return;
    for (uint32_t index = 0; index < MEMBER_CACHE_SIZE && cases->count < MAX_CASES; index++) {
        const CachedMember *member = &cache->entries[index];
        const bool is_shape = member->key % sizeof(Value) == 0;
        if (member->name == as_string(translation->pc[1].value) && member->access == access &&
            member->kind == kind && is_shape && member->key != cases->members[0].key)
            cases->members[cases->count++] = *member;
    }
}

static void push_field_address(Translation *translation) {
    CODE(translation, GET(OBJECT), FIELD(I32_LOAD, Map, slots));
}

static void read_field(Translation *translation, const CachedMember *member) {
    push_field_address(translation);
    assemble_access(&translation->out, I64_LOAD, member->offset);
    write_value(translation, translation->pc->a);
}

static void write_field(Translation *translation, const CachedMember *member) {
    require_unwatched(translation, translation->pc->a);
    if (member->value != NIL) {
        const uint32_t count = member->offset / sizeof(Value) + 1;
        CODE(translation, GET(OBJECT), FIELD(I32_LOAD8, Object, flags));
        assemble_i32(&translation->out, count * OBJECT_FIRST_FREE_FLAG);
        CODE(translation, I32_LT_U);
        fail_if(translation);
        CODE(translation, GET(OBJECT));
        assemble_i32(&translation->out, depend_on(translation, as_address(member->value)));
        CODE(translation, FIELD(I32_STORE, Map, shape), GET(OBJECT));
        assemble_i32(&translation->out, count);
        CODE(translation, FIELD(I32_STORE, Object, length));
    }
    push_field_address(translation);
    read_value(translation, translation->pc->a);
    assemble_access(&translation->out, I64_STORE, member->offset);
}

static void call_method(Translation *translation, const CachedMember *member) {
    const Word *pc = translation->pc;
    Prototype *callee = is_closure(member->value) ? as_closure(member->value)->prototype : NULL;
    if (!can_call(translation, callee, ENTRY_METHOD)) {
        branch(translation, BR, SLOW_LABEL);
        return;
    }
    require_room(translation, callee);
    copy_register(translation, pc->a + 2 * sizeof(Value), pc[2].e);
    copy_register(translation, pc->a + sizeof(Value), pc[2].d);
    assemble_i64(&translation->out, member->value);
    write_value(translation, pc->a);
    call_directly(translation, callee, pc->c);
}

static void push_other_shape(Translation *translation, uint64_t key) {
    CODE(translation, GET(OBJECT), FIELD(I32_LOAD, Map, shape));
    assemble_i32(&translation->out, depend_on(translation, as_address(key)));
    CODE(translation, I32_NE);
}

static void translate_cases(Translation *translation, CachedMember first, Access access,
                            uint32_t receiver, void (*each)(Translation *, const CachedMember *)) {
    Cases cases = {{first}, 1};
    add_other_cases(translation, &cases, access);
    require_fields(translation, receiver);
    const Knowledge before = translation->known;
    for (uint32_t index = 0; index + 1 < cases.count; index++) {
        push_other_shape(translation, cases.members[index].key);
        CODE(translation, I32_EQZ);
        open_block(translation, IF, INNER_LABEL);
        each(translation, &cases.members[index]);
        branch(translation, BR, DONE_LABEL);
        close_block(translation);
        translation->known = before;
    }
    push_other_shape(translation, cases.members[cases.count - 1].key);
    fail_if(translation);
    each(translation, &cases.members[cases.count - 1]);
}

/* As member_key, for a shape, a class or a tag. Leaves the receiver in OBJECT. */
static void require_key(Translation *translation, uint32_t receiver, uint64_t key) {
    if (tag_of(key)) {
        require_tag(translation, receiver, tag_of(key));
        return;
    }
    if (as_object(key)->type == TYPE_CLASS) {
        read_value(translation, receiver);
        assemble_i64(&translation->out,
                     TAGGED(TAG_OBJECT, depend_on(translation, as_address(key))));
        CODE(translation, I64_NE);
    } else {
        require_fields(translation, receiver);
        push_other_shape(translation, key);
    }
    fail_if(translation);
}

static void write_length(Translation *translation, uint32_t to) {
    CODE(translation, GET(OBJECT), FIELD(I32_LOAD, Object, length), F64_OF_I32);
    write_number(translation, to);
}

static void translate_append(Translation *translation, bool gives_length) {
    const Word *pc = translation->pc;
    CODE(translation, GET(OBJECT), FIELD(I32_LOAD, Object, length), TEE(INDEX), GET(OBJECT),
         FIELD(I32_LOAD, List, capacity), I32_EQ);
    fail_if(translation);
    store_item(translation, pc[2].e);
    CODE(translation, GET(OBJECT), GET(INDEX), SMALL(1), I32_ADD, FIELD(I32_STORE, Object, length));
    if (gives_length) write_length(translation, pc->c);
    else copy_register(translation, pc->c, pc[2].d);
}

static void adjust_list(Translation *translation, uint32_t offset, int32_t change) {
    CODE(translation, GET(OBJECT), GET(OBJECT));
    assemble_access(&translation->out, I32_LOAD, offset);
    assemble_i32(&translation->out, (uint32_t)change);
    CODE(translation, I32_ADD);
    assemble_access(&translation->out, I32_STORE, offset);
}

/* As list_pop and list_shift. Leaves the item in BITS. */
static void translate_take(Translation *translation, bool takes_first) {
    CODE(translation, GET(OBJECT), FIELD(I32_LOAD, Object, length), TEE(INDEX), I32_EQZ);
    fail_if(translation);
    CODE(translation, GET(OBJECT), FIELD(I32_LOAD, List, items));
    if (!takes_first) CODE(translation, GET(INDEX), SMALL(1), I32_SUB, SMALL(3), I32_SHL, I32_ADD);
    CODE(translation, I64_LOAD, 0, 0, SET(BITS));
    adjust_list(translation, offsetof(Object, length), -1);
    if (!takes_first) return;
    adjust_list(translation, offsetof(List, items), sizeof(Value));
    adjust_list(translation, offsetof(List, head), 1);
    adjust_list(translation, offsetof(List, capacity), -1);
}

static void translate_delete(Translation *translation) {
    const uint32_t position = translation->pc[2].e;
    read_value(translation, position);
    CODE(translation, I64_EQZ);
    open_block(translation, IF, INNER_LABEL);
    translate_take(translation, true);
    CODE(translation, ELSE, GET(OBJECT), FIELD(I32_LOAD, Object, length), SMALL(1), I32_SUB,
         F64_OF_I32);
    read_number(translation, position);
    CODE(translation, F64_NE);
    fail_if(translation);
    translate_take(translation, false);
    close_block(translation);
    write_object(translation, translation->pc->c, TAG_LIST);
}

static bool translate_invoke(Translation *translation) {
    const Word *pc = translation->pc;
    const Handler handler = handler_of(pc);
    const uint64_t key = pc[3].key;
    const Value callee = pc[4].value;
    if (handler == HANDLER_INVOKE) {
        translate_cases(translation, (CachedMember){key, .value = callee}, ACCESS_CALL, pc[2].d,
                        call_method);
        return true;
    }
    if (handler == HANDLER_INVOKE_NUMBER) {
        apply_intrinsic(translation, callee, pc[2].d);
        return true;
    }
    if (!tag_of(key) && key % sizeof(Value)) return false;
    require_key(translation, pc[2].d, key);
    if (handler == HANDLER_INVOKE_NATIVE) {
        if (!require_arguments(translation, callee, pc[2].e)) return false;
        copy_register(translation, pc->a + sizeof(Value), pc[2].d);
        assemble_i64(&translation->out, callee);
        write_value(translation, pc->a);
        call_body(translation, as_native(callee)->method);
    } else if (handler == HANDLER_INVOKE_LENGTH) {
        write_length(translation, pc->c);
    } else if (handler == HANDLER_INVOKE_CHARACTERS) {
        CODE(translation, GET(OBJECT), FIELD(I32_LOAD, String, characters), TEE(INDEX), I32_EQZ);
        fail_if(translation);
        CODE(translation, GET(INDEX), F64_OF_I32);
        write_number(translation, pc->c);
    } else if (handler == HANDLER_INVOKE_APPEND || handler == HANDLER_INVOKE_PUSH) {
        translate_append(translation, handler == HANDLER_INVOKE_PUSH);
    } else if (handler == HANDLER_INVOKE_DELETE) {
        translate_delete(translation);
    } else if (handler == HANDLER_INVOKE_POP || handler == HANDLER_INVOKE_SHIFT) {
        translate_take(translation, handler == HANDLER_INVOKE_SHIFT);
        CODE(translation, GET(BITS));
        write_value(translation, pc->c);
    } else {
        if (handler == HANDLER_INVOKE_FIELD || handler == HANDLER_INVOKE_MATH_FIELD) {
            push_field_address(translation);
            assemble_access(&translation->out, I64_LOAD, pc[2].field);
        } else {
            assemble_i64(&translation->out, callee);
        }
        CODE(translation, SET(BITS));
        return call_like(translation, callee, pc[2].e);
    }
    return true;
}

bool translate_member(Translation *translation) {
    const Word *pc = translation->pc;
    if (pc->plain != OP_GET_FIELD && pc->plain != OP_SET_FIELD && pc->plain != OP_INVOKE)
        return false;
    const uint64_t key = pc[pc->plain == OP_INVOKE ? 3 : 2].key;
    if (!key) return translate_unknown(translation);
    if (pc->plain == OP_INVOKE) return translate_invoke(translation);
    if (pc->plain == OP_SET_FIELD) {
        const bool adds = pc[3].key;
        const CachedMember member = {adds ? pc[3].key : key, .value = adds ? key : NIL,
                                     .offset = pc->c};
        translate_cases(translation, member, ACCESS_WRITE, pc->b, write_field);
    } else if (tag_of(key)) {
        require_key(translation, pc->b, key);
        write_length(translation, pc->a);
    } else {
        translate_cases(translation, (CachedMember){key, .offset = pc->c}, ACCESS_READ, pc->b,
                        read_field);
    }
    return true;
}
