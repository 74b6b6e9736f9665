/* collections.h: the fast paths that make lists and maps, and that read and write items and fields.
 */
#pragma once
#include "vm/run/fast_paths/variables.h"
#include "vm/run/members.h"

FAST_PATH fast_path_NEW_LIST(Cursor *at) {
    const uint32_t length = at->pc->c;
    if (length > LIST_INLINE_LIMIT) return execute_slowly(at);
    at->frame->pc = at->pc + 1;
    List *list = list_new_small(at->vm, length ? length : EMPTY_LIST_CAPACITY);
    const Value *items = &RB;
    for (uint32_t index = 0; index < length; index++) {
        list->items[index] = items[index];
        if (!is_number(items[index])) list->header.flags = 0;
    }
    list->header.length = length;
    RA = list_value(list);
    return advance_or_stop(at, 1);
}

FAST_PATH fast_path_BEGIN_LIST(Cursor *at) { return execute_slowly(at); }
FAST_PATH fast_path_APPEND(Cursor *at) { return execute_slowly(at); }
FAST_PATH fast_path_SPREAD(Cursor *at) { return execute_slowly(at); }
FAST_PATH fast_path_END_LIST(Cursor *at) { return fast_path_MOVE(at); }
FAST_PATH fast_path_PUT_FIELD(Cursor *at) { return execute_slowly(at); }

FAST_PATH fast_path_NEW_RECORD(Cursor *at) {
    at->frame->pc = at->pc + 2;
    Shape *shape = at->pc[1].shape;
    const uint32_t length = shape->header.length;
    Map *map = record_new(at->vm, TYPE_MAP, shape, length);
    const Value *values = &RB;
    for (uint32_t slot = 0; slot < length; slot++) map->slots[slot] = values[slot];
    RA = map_value(map);
    return advance_or_stop(at, 2);
}

ALWAYS_INLINE bool has_item(Value receiver, uint64_t position) {
    return LIKELY(is_list(receiver) && position < list_length(as_list(receiver)));
}

ALWAYS_INLINE uint64_t position_c(const Cursor *at) {
    const Value carried = number_value(at->carry);
    return position_of(takes_carry(at, LINK_FROM_C) ? &carried : &RC);
}

FAST_PATH fast_path_GET_INDEX(Cursor *at) {
    const uint64_t position = position_c(at);
    if (has_item(RB, position)) return set_a(at, as_list(RB)->items[position], 1);
    if (IS_WASM || at->link & LINK_CARRIED || !is_string(RB)) return TO_OTHER_INDEX;
    const String *character =
        character_quickly(at->vm, as_string(RB), position, at->pc->plain == OP_PEEK_INDEX);
    return character ? set_a(at, string_value(character), 1) : TO_OTHER_INDEX;
}

FAST_PATH fast_path_OTHER_INDEX(Cursor *at) {
    const Value found = index_quickly(at->vm, RB, &RC, at->pc->plain == OP_PEEK_INDEX);
    return found == UNSET ? slowly(at, slow_get_index, at->pc->a) : set_a(at, found, 1);
}

FAST_PATH fast_path_GET_ITEM(Cursor *at) {
    if (!has_item(RB, at->pc->c)) return slowly(at, slow_get_index, at->pc->a);
    return set_a(at, as_list(RB)->items[at->pc->c], 1);
}

FAST_PATH fast_path_PEEK_INDEX(Cursor *at) { return fast_path_GET_INDEX(at); }
FAST_PATH fast_path_PEEK_ITEM(Cursor *at) { return fast_path_GET_ITEM(at); }

FAST_PATH fast_path_SET_INDEX(Cursor *at) {
    const uint64_t position = position_c(at);
    if (!has_item(RB, position)) return TO_OTHER_STORE;
    List *list = as_list(RB);
    const Value item = stored_value(at);
    const uint8_t concerned = is_object(item) ? LIST_NUMBERS | OBJECT_WATCHED : LIST_NUMBERS;
    if (!is_number(item) && UNLIKELY(list->header.flags & concerned)) return TO_OTHER_STORE;
    list->items[position] = item;
    return advance(at, 1);
}

FAST_PATH fast_path_OTHER_STORE(Cursor *at) {
    if (!IS_WASM && is_map(RB) && (is_string(RC) || !isnan(NC))) {
        call_out(at, 1, at->pc->a);
        map_set(at->vm, as_map(RB), RC, RA);
        return advance_or_stop(at, 1);
    }
    const uint64_t position = position_of(&RC);
    if (!has_item(RB, position)) return slowly_in_place(at, slow_set_index, 1);
    list_set(at->vm, as_list(RB), (uint32_t)position, RA);
    drop_carry(at);
    return advance(at, 1);
}

/* The cache holds a record's shape, or else the key of a type whose length is being read. */
FAST_PATH fast_path_GET_FIELD(Cursor *at) {
    const Value receiver = RB;
    const uint64_t key = at->pc[2].key;
    if (LIKELY(has_shape(receiver, key)))
        return set_a(at, *field_at(as_map(receiver), at->pc->c), 3);
    if (UNLIKELY(tag_key(receiver) != key)) return TO_OTHER_FIELD;
    return set_a(at, number_value(as_object(receiver)->length), 3);
}

/* An instruction that meets several shapes finds all but one in the state's cache. */
ALWAYS_INLINE const CachedMember *other_member(Cursor *at, Value receiver, uint64_t own_key,
                                               Access access) {
    if (!has_fields(receiver) || !own_key) return NULL;
    const uint64_t key = (uintptr_t)as_map(receiver)->shape;
    const String *name = as_string(at->pc[1].value);
    return member_cache_find(at->vm->member_cache, key, name, access);
}

/* Whether a record has the field where the cached shape does, as instances of related classes do.
 */
ALWAYS_INLINE bool has_field_in_place(const Cursor *at, Value receiver) {
    if (IS_WASM || !has_fields(receiver) || as_object(receiver)->type > TYPE_INSTANCE ||
        !OPTIMIZING(at->vm))
        return false;
    const Shape *shape = as_map(receiver)->shape;
    const uint32_t slot = at->pc->c / sizeof(Value);
    return at->pc[2].key && slot < shape->header.length &&
           shape->keys[slot] == as_string(at->pc[1].value);
}

FAST_PATH fast_path_OTHER_FIELD(Cursor *at) {
    if (has_field_in_place(at, RB)) return set_a(at, *field_at(as_map(RB), at->pc->c), 3);
    const CachedMember *member = other_member(at, RB, at->pc[2].key, ACCESS_READ);
    if (!member || member->kind != FOUND_FIELD) return slowly(at, member_get_slowly, at->pc->a);
    return set_a(at, *field_at(as_map(RB), member->offset), 3);
}

FAST_PATH store_field(Cursor *at, Map *map, uint32_t offset) {
    const Value value = stored_value(at);
    *field_at(map, offset) = value;
    return advance_after_store(at, &map->header, value, 4);
}

/* The caches hold a shape that has the field, and the shape that comes before it. */
FAST_PATH fast_path_SET_FIELD(Cursor *at) {
    Map *map = as_map(RB);
    if (!has_shape(RB, at->pc[2].key)) {
        if (UNLIKELY(!has_shape(RB, at->pc[3].key) || map_count(map) == record_capacity(map)))
            return TO_OTHER_FIELD_STORE;
        record_add(map, at->pc[2].shape);
    }
    return store_field(at, map, at->pc->c);
}

FAST_PATH fast_path_OTHER_FIELD_STORE(Cursor *at) {
    const CachedMember *member = other_member(at, RB, at->pc[2].key, ACCESS_WRITE);
    Map *map = as_map(RB);
    if (!member || member->kind != FOUND_FIELD ||
        (member->value != NIL && map_count(map) == record_capacity(map)))
        return slowly(at, member_set_slowly, at->pc->a);
    if (member->value != NIL) record_add(map, as_address(member->value));
    return store_field(at, map, member->offset);
}
