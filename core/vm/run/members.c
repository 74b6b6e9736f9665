/* members.c: reading, writing and calling members, and filling the caches. */
#include "vm/run/members.h"

#include "vm/bytecode/handlers.h"
#include "vm/run/foreign.h"
#include "vm/run/shortcuts.h"
#include "vm/run/stack.h"
#include "vm/vm.h"

static bool may_cache(const Vm *vm, Value receiver, Member member) {
    if (!OPTIMIZING(vm)) return false;
    if (member.kind == FOUND_FALLBACK)
        return !is_foreign(receiver) && has_fields(receiver) && !as_map(receiver)->shape->is_table;
    if (member.kind == FOUND_VALUE) return type_of(receiver) == TYPE_CLASS;
    if (!has_fields(receiver) || !as_map(receiver)->shape->is_table) return true;
    return member.kind != FOUND_FIELD && !as_map(receiver)->shape->may_hide_members;
}

/* A crowded cache starts again, twice as large up to a point. It soon refills itself. */
static void make_cache_room(Vm *vm) {
    enum { FEWEST_ENTRIES = 128, MOST_ENTRIES = 4096 };
    MemberCache *cache = vm->member_cache;
    if (cache && cache->count <= cache->mask / 2) return;
    const uint32_t had = cache ? cache->mask + 1 : 0;
    const uint32_t entries = !had ? FEWEST_ENTRIES : had < MOST_ENTRIES ? had * 2 : had;
    cache = heap_resize(vm, cache, had ? member_cache_size(had) : 0, member_cache_size(entries));
    vm->member_cache = memset(cache, 0, member_cache_size(entries));
    cache->mask = entries - 1;
}

/* One entry always stays free, to end a search. A host that is asked for a member may have run
 * scripts that used up the room. */
static void add_to_cache(MemberCache *cache, const CachedMember *member) {
    if (cache->count == cache->mask) return;
    uint32_t slot = member_hash(member->key, member->name, member->access);
    while (cache->entries[slot & cache->mask].key) slot++;
    cache->entries[slot & cache->mask] = *member;
    cache->count++;
}

/* Looks a member up and caches it. If the answer holds only for this receiver, its key is 0. */
NEVER_INLINE static CachedMember ask_language(Vm *vm, Value receiver, String *name, Access access) {
    ASSERT(name->header.flags & STRING_INTERNED); /* The caches compare names by address. */
    make_cache_room(vm);
    const Member member = is_foreign(receiver)
                              ? class_of(vm, receiver)->foreign->find_member(vm, name, access)
                              : vm->language->find_member(vm, receiver, name, access);
    CachedMember found = {0, name, member.value, (uint8_t)member.kind, (uint8_t)access, 0};
    if (!may_cache(vm, receiver, member)) return found;
    if (member.kind == FOUND_FIELD) {
        Shape *shape = as_map(receiver)->shape;
        const int32_t slot = shape_find(shape, name);
        const Shape *grown =
            slot < 0 && access == ACCESS_WRITE ? shape_with(vm, shape, name) : NULL;
        if (slot < 0 && !grown) return found;
        found.offset = (uint16_t)((grown ? shape->header.length : (uint32_t)slot) * sizeof(Value));
        found.value = grown ? object_value(grown) : NIL;
    }
    Class *class = type_of(receiver) == TYPE_CLASS ? as_class(receiver) : class_of(vm, receiver);
    heap_keep(vm, class);
    class->is_cached = true;
    class->has_cached_fallback |= member.kind == FOUND_FALLBACK;
    class->has_cached_write |= access == ACCESS_WRITE;
    if (is_object(found.value)) heap_keep(vm, as_object(found.value));
    found.key = member_key(receiver);
    add_to_cache(vm->member_cache, &found);
    return found;
}

ALWAYS_INLINE CachedMember resolve(Vm *vm, Value receiver, String *name, Access access) {
    const CachedMember *cached = member_find_cached(vm, receiver, name, access);
    return LIKELY(cached) ? *cached : ask_language(vm, receiver, name, access);
}

void member_resolve(Vm *vm, Value receiver, String *name, Access access) {
    resolve(vm, receiver, name, access);
}

static bool surely_has_member(Vm *vm, Value receiver, String *name, Access access) {
    const Type type = type_of(receiver);
    if (receiver == UNSET || type == TYPE_CLASS) return false;
    const bool sees_fields = access == ACCESS_READ ? has_fields(receiver) : type == TYPE_MODULE;
    if (sees_fields && map_find(vm, as_map(receiver), string_value(name))) return true;
    const MemberKind kind = access == ACCESS_READ ? MEMBER_GETTER : MEMBER_METHOD;
    return class_find(vm, class_of(vm, receiver), kind, name) != UNSET;
}

bool member_peek(Vm *vm, Value receiver, String *name, Access access, CachedMember *member) {
    if (!member_find_cached(vm, receiver, name, access) &&
        !surely_has_member(vm, receiver, name, access))
        return false;
    *member = resolve(vm, receiver, name, access);
    return true;
}

static Value call_accessor(Vm *vm, const CachedMember *member, Value receiver, Value value) {
    Value call[4] = {member->value, receiver};
    uint32_t count = 0;
    if (member->kind == FOUND_FALLBACK) call[2 + count++] = string_value(member->name);
    if (member->access == ACCESS_WRITE) call[2 + count++] = value;
    if (type_of(member->value) == TYPE_NATIVE) return native_call(vm, call, count);
    return vm_tail_call(vm, member->value, receiver, call + 2, count);
}

/* For every kind but a method, what a read gives and a call calls. */
static Value read_member(Vm *vm, const CachedMember *member, Value receiver) {
    if (member->kind == FOUND_ACCESSOR || member->kind == FOUND_FALLBACK)
        return call_accessor(vm, member, receiver, UNSET);
    if (member->kind == FOUND_METHOD) return bound_new(vm, member->value, receiver);
    if (member->kind != FOUND_FIELD) return member->value;
    if (member->key) return *field_at(as_map(receiver), member->offset);
    const Value value = map_get(vm, as_map(receiver), string_value(member->name));
    return value == UNSET ? NIL : value;
}

Value vm_get_member(Vm *vm, Value receiver, String *name) {
    const CachedMember member = resolve(vm, receiver, name, ACCESS_READ);
    return read_member(vm, &member, receiver);
}

Value member_get_slowly(Vm *vm, Word *pc, Value *base) {
    const Value receiver = REGISTER(pc->b);
    const CachedMember member = resolve(vm, receiver, as_string(pc[1].value), ACCESS_READ);
    const bool is_length = member.kind == FOUND_ACCESSOR && !has_fields(receiver) &&
                           intrinsic_of(member.value) == INTRINSIC_LENGTH;
    const bool fills = member.key && (member.kind == FOUND_FIELD || is_length);
    if (fills) {
        pc->c = member.offset;
        pc[2].key = member.key;
    }
    return read_member(vm, &member, receiver);
}

static Value write_member(Vm *vm, const CachedMember *member, Value receiver, Value value) {
    if (member->kind != FOUND_FIELD) return call_accessor(vm, member, receiver, value);
    Map *map = as_map(receiver);
    const bool adds = member->value != NIL;
    if (!member->key || (adds && map_count(map) == record_capacity(map))) {
        map_set_field(vm, map, member->name, value);
        return value;
    }
    if (adds) record_add(map, as_address(member->value));
    *field_at(as_map(receiver), member->offset) = value;
    heap_stored(vm, map, value);
    return value;
}

Value vm_set_member(Vm *vm, Value receiver, String *name, Value value) {
    const CachedMember member = resolve(vm, receiver, name, ACCESS_WRITE);
    return write_member(vm, &member, receiver, value);
}

/* The first cache word is a shape that has the field, and the second the one before it, if any. */
Value member_set_slowly(Vm *vm, Word *pc, Value *base) {
    const Value receiver = REGISTER(pc->b);
    discard_result(vm);
    const CachedMember member = resolve(vm, receiver, as_string(pc[1].value), ACCESS_WRITE);
    const bool fills = member.key && member.kind == FOUND_FIELD;
    if (fills) {
        const bool adds = member.value != NIL;
        pc->c = member.offset;
        pc[2].key = adds ? (uintptr_t)as_address(member.value) : member.key;
        pc[3].key = adds ? member.key : 0;
    }
    return write_member(vm, &member, receiver, REGISTER(pc->a));
}

static Value call_result_stage(Vm *vm, Value *slots, Value callee) {
    vm->stack.frame->stage = task_give_result;
    return vm_tail_call(vm, callee, UNSET, slots, vm->stack.frame->size);
}

static bool runs_code(const CachedMember *member) {
    return member->kind == FOUND_ACCESSOR || member->kind == FOUND_FALLBACK;
}

Value vm_invoke(Vm *vm, Value receiver, String *name, const Value *arguments, uint32_t count) {
    const CachedMember member = resolve(vm, receiver, name, ACCESS_CALL);
    if (member.kind == FOUND_METHOD)
        return vm_tail_call(vm, member.value, receiver, arguments, count);
    Value *slots = task_begin(vm, call_result_stage, count);
    for (uint32_t index = 0; index < count; index++) slots[index] = arguments[index];
    return task_await(vm, read_member(vm, &member, receiver));
}

/* One of NATIVE_ONLY_HANDLERS, or 0. */
static Handler choose_native_only(const CachedMember *member, Value receiver, Intrinsic intrinsic,
                                  uint32_t count) {
    if (member->kind != FOUND_METHOD) {
        if (intrinsic < INTRINSIC_MIN || !has_fields(receiver)) return 0;
        return member->kind == FOUND_FIELD ? HANDLER_INVOKE_MATH_FIELD : HANDLER_INVOKE_MATH;
    }
    if (intrinsic == INTRINSIC_CHARACTERS && count == 0) return HANDLER_INVOKE_CHARACTERS;
    if (is_list(receiver)) {
        if (intrinsic == INTRINSIC_DELETE && count == 1) return HANDLER_INVOKE_DELETE;
        if (intrinsic == INTRINSIC_POP && count == 0) return HANDLER_INVOKE_POP;
        if (intrinsic == INTRINSIC_SHIFT && count == 0) return HANDLER_INVOKE_SHIFT;
    }
    if (is_map(receiver) &&
        (intrinsic == INTRINSIC_HAS_KEY ? count == 1
                                        : intrinsic == INTRINSIC_GET && (count == 1 || count == 2)))
        return HANDLER_INVOKE_LOOKUP;
    return intrinsic >= INTRINSIC_UNARY && is_number(receiver) && count == 0 ? HANDLER_INVOKE_NUMBER
                                                                             : 0;
}

/* The handler that suits this call, or 0 if only the slow path does. */
static Handler choose_invoke(const Vm *vm, const CachedMember *member, Value receiver, Value callee,
                             uint32_t count) {
    const bool is_method = member->kind == FOUND_METHOD;
    const Intrinsic intrinsic = intrinsic_of(callee);
    if (UNLIKELY(vm->observer) && is_method && is_list(receiver) && intrinsic) {
        const bool appends = intrinsic == INTRINSIC_APPEND || intrinsic == INTRINSIC_APPEND_LENGTH;
        const bool is_simple = appends ? count == 1 : intrinsic == INTRINSIC_LENGTH && count == 0;
        return is_simple ? HANDLER_OBSERVED : HANDLER_INVOKE_NATIVE;
    }
    if (is_method && intrinsic == INTRINSIC_LENGTH && count == 0) return HANDLER_INVOKE_LENGTH;
    if (is_method && is_list(receiver) && count == 1) {
        if (intrinsic == INTRINSIC_APPEND) return HANDLER_INVOKE_APPEND;
        if (intrinsic == INTRINSIC_APPEND_LENGTH) return HANDLER_INVOKE_PUSH;
    }
    const Handler handler = IS_WASM ? 0 : choose_native_only(member, receiver, intrinsic, count);
    if (handler) return handler;
    if (member->kind == FOUND_FIELD) return HANDLER_INVOKE_FIELD;
    if (!is_method) return HANDLER_INVOKE_CONSTANT;
    if (type_of(callee) == TYPE_NATIVE) return HANDLER_INVOKE_NATIVE;
    const bool fits = is_closure(callee) && has_fields(receiver) &&
                      prototype_takes(as_closure(callee)->prototype, count, ENTRY_METHOD);
    return fits ? HANDLER_INVOKE : 0;
}

Value member_invoke_slowly(Vm *vm, Word *pc, Value *base) {
    Value *call = &REGISTER(pc->a);
    const Value receiver = call[1] = REGISTER(pc[2].d);
    if (pc->b) call[2] = REGISTER(pc[2].e);
    const CachedMember member = resolve(vm, receiver, as_string(pc[1].value), ACCESS_CALL);
    if (runs_code(&member)) return vm_invoke(vm, receiver, member.name, call + 2, pc->b);
    call[0] = member.kind == FOUND_METHOD ? member.value : read_member(vm, &member, receiver);
    if (member.kind != FOUND_METHOD) call[1] = UNSET;
    const bool may_specialize = member.key && pc->handler != HANDLER_WATCHED;
    const Handler handler =
        may_specialize ? choose_invoke(vm, &member, receiver, call[0], pc->b) : 0;
    /* An empty map is about to change its shape, so do not evict another shape from the cache for
     * it. */
    if (handler && !(pc[3].key && is_map(receiver) && !map_count(as_map(receiver)))) {
        if (member.kind == FOUND_FIELD && is_object(call[0]) && pc[4].value != call[0])
            heap_keep(vm, as_object(call[0]));
        pc->handler = handler;
        pc[2].field = member.offset;
        pc[3].key = member.key;
        pc[4].value = call[0];
    }
    return call_in_place(vm, call, pc->b);
}
