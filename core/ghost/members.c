/* members.c: what `receiver.name` means in Ghost. */
#include "ghost/hooks.h"

RAISES static void refuse_member(Vm *vm, Value receiver, String *name, Access access) {
    String *hint = ghost_member_hint(vm, receiver, name, access);
    const bool is_named = type_of(receiver) == TYPE_INSTANCE || type_of(receiver) == TYPE_MODULE;
    const String *owner = is_named ? string_format(vm, "`%p`", class_of(vm, receiver)->name)
                                   : string_from_c(vm, ghost_type_phrase(receiver));
    vm_raise_hinted(vm, ERROR_PROPERTY, hint, "%p has no %s `%p`", owner,
                    access == ACCESS_CALL   ? "method"
                    : access == ACCESS_READ ? "property"
                                            : "writable property",
                    name);
}

Member ghost_find_member(Vm *vm, Value receiver, String *name, Access access) {
    if (receiver == UNSET) ghost_fail(vm, FAULT_NO_RECEIVER, NIL, NIL, 0);
    Type type = type_of(receiver);
    Class *class = class_of(vm, receiver);
    /* A call on an instance passes over its fields. */
    if (type == TYPE_MAP || (type == TYPE_INSTANCE && access != ACCESS_CALL)) {
        const Map *fields = as_map(receiver);
        if (access == ACCESS_WRITE || map_find(vm, fields, string_value(name)))
            return (Member){FOUND_FIELD};
        if (access == ACCESS_READ) {
            Value method = type == TYPE_MAP ? UNSET : class_find(vm, class, MEMBER_METHOD, name);
            /* Only a record's shape shows that the field is absent. */
            return (Member){fields->shape->is_table ? FOUND_VALUE : FOUND_CONSTANT,
                            method == UNSET ? NIL : method};
        }
    }
    if (ghost_is_super(receiver)) {
        const Value member = ghost_super_member(vm, receiver, name, access);
        if (member != UNSET) return (Member){FOUND_VALUE, member};
    }
    MemberKind kind = access == ACCESS_CALL ? MEMBER_METHOD : MEMBER_GETTER;
    Value member = access == ACCESS_WRITE ? UNSET : class_find(vm, class, kind, name);
    if (member == UNSET) refuse_member(vm, receiver, name, access);
    if (access == ACCESS_READ && as_native(member)->method->intrinsic == INTRINSIC_CONSTANT)
        return (Member){FOUND_CONSTANT, native_call(vm, (Value[]){member, receiver}, 0)};
    if (access == ACCESS_READ) return (Member){FOUND_ACCESSOR, member};
    return (Member){type == TYPE_MODULE ? FOUND_CONSTANT : FOUND_METHOD, member};
}
