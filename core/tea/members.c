/* members.c: what `receiver.name` means for each kind of receiver. */
#include "tea/hints.h"
#include "tea/hooks.h"

static const Member own_field = {FOUND_FIELD, NIL};

Value tea_special_method(Vm *vm, Value value, SpecialMethod special) {
    static const char names[][9] = {"tostring", "call",    "contains", "[]",
                                    "[]=",      "getattr", "setattr"};
    if (tag_of(value) != TAG_INSTANCE) return UNSET;
    return class_find_special(vm, as_map(value)->shape->owner, special, MEMBER_METHOD,
                              names[special - SPECIAL_TOSTRING]);
}

Value tea_find_special(Vm *vm, Value instance, const char *name) {
    const bool is_method = name[0] == '[' || (name[0] >= 'a' && name[0] <= 'z');
    return class_find_c(vm, class_of(vm, instance), is_method ? MEMBER_METHOD : MEMBER_STATIC,
                        name);
}

Value tea_find_call_method(Vm *vm, Value callee) {
    Value method = tea_special_method(vm, callee, SPECIAL_CALL);
    if (method != UNSET) return method;
    String *hint =
        type_of(callee) == TYPE_CLASS
            ? string_format(vm, "to make an instance, write '%p.new(...)'", as_class(callee)->name)
            : NULL;
    vm_raise_hinted(vm, ERROR_TYPE, hint, "'%s' is not callable", tea_type_name(callee));
}

Member tea_find_in_class(Vm *vm, Class *class, String *name) {
    Value member = class_find(vm, class, MEMBER_METHOD, name);
    if (member != UNSET) return (Member){FOUND_METHOD, member};
    member = class_find(vm, class, MEMBER_GETTER, name);
    if (member != UNSET) return (Member){FOUND_ACCESSOR, member};
    return (Member){FOUND_CONSTANT, class_find(vm, class, MEMBER_STATIC, name)};
}

void tea_fail_undefined_method(Vm *vm, Class *class, const Map *fields, String *name) {
    vm_raise_hinted(vm, ERROR_PROPERTY, tea_hint_for_member(vm, class, fields, name),
                    "Undefined method '%p'", name);
}

static RAISES void fail_absent(Vm *vm, Value receiver, String *name, Access access) {
    Class *class = type_of(receiver) == TYPE_CLASS ? as_class(receiver) : class_of(vm, receiver);
    const Map *fields = has_fields(receiver) ? as_map(receiver) : NULL;
    vm_raise_hinted(vm, ERROR_PROPERTY, tea_hint_for_member(vm, class, fields, name),
                    "'%s' has no %s '%p'", tea_type_name(receiver),
                    access == ACCESS_CALL ? "method" : "property", name);
}

bool tea_has_attribute(Vm *vm, Value object, String *name) {
    return has_fields(object) && map_find(vm, as_map(object), string_value(name));
}

void tea_delete_attribute(Vm *vm, Value object, String *name) {
    if (!has_fields(object) || map_remove(vm, as_map(object), string_value(name)) == UNSET)
        fail_absent(vm, object, name, ACCESS_READ);
}

static Member find_for_writing(Vm *vm, Value receiver, String *name) {
    if (!has_fields(receiver))
        vm_raise(vm, ERROR_PROPERTY, "Cannot set property on type '%s'", tea_type_name(receiver));
    if (is_map(receiver)) return own_field;
    Value setter = class_find(vm, class_of(vm, receiver), MEMBER_SETTER, name);
    if (setter != UNSET) return (Member){FOUND_ACCESSOR, setter};
    Value fallback = tea_special_method(vm, receiver, SPECIAL_SETATTR);
    return fallback == UNSET ? own_field : (Member){FOUND_FALLBACK, fallback};
}

static Member find_in_instance(Vm *vm, Value instance, String *name) {
    if (tea_has_attribute(vm, instance, name)) return own_field;
    Class *class = class_of(vm, instance);
    Member member = tea_find_in_class(vm, class, name);
    if (member.value != UNSET) return member;
    member = (Member){FOUND_FALLBACK, tea_special_method(vm, instance, SPECIAL_GETATTR)};
    if (member.value == UNSET) tea_fail_undefined_method(vm, class, as_map(instance), name);
    return member;
}

static Member find_in_module(Vm *vm, Value module, String *name, Access access) {
    if (tea_has_attribute(vm, module, name)) return own_field;
    String *hint = tea_hint_for_member(vm, class_of(vm, module), as_map(module), name);
    const String *module_name = as_module(module)->name;
    if (access == ACCESS_CALL)
        vm_raise_hinted(vm, ERROR_PROPERTY, hint, "Undefined variable '%p' in '%p' module", name,
                        module_name);
    vm_raise_hinted(vm, ERROR_PROPERTY, hint, "'%p' module has no property: '%p'", module_name,
                    name);
}

/* Only a field hides a member of Map, so data used as keys cannot break `count` or `contains`. */
static Member find_in_map(Vm *vm, Value map, String *name) {
    if (map_has_field(vm, as_map(map), name)) return own_field;
    Member member = tea_find_in_class(vm, class_of(vm, map), name);
    if (member.value != UNSET) return member;
    return (Member){FOUND_VALUE, map_get(vm, as_map(map), string_value(name))};
}

Member tea_find_member(Vm *vm, Value receiver, String *name, Access access) {
    if (access == ACCESS_WRITE) return find_for_writing(vm, receiver, name);
    Member member = {FOUND_VALUE, UNSET};
    switch (type_of(receiver)) {
    case TYPE_INSTANCE:
    case TYPE_USERDATA: return find_in_instance(vm, receiver, name);
    case TYPE_MODULE: return find_in_module(vm, receiver, name, access);
    case TYPE_MAP: member = find_in_map(vm, receiver, name); break;
    case TYPE_CLASS:
        if (access == ACCESS_CALL)
            member.value = class_find(vm, as_class(receiver), MEMBER_STATIC, name);
        break;
    default: member = tea_find_in_class(vm, class_of(vm, receiver), name);
    }
    if (member.value == UNSET) fail_absent(vm, receiver, name, access);
    return member;
}
