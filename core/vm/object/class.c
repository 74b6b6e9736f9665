/* class.c: defining and finding members. */
#include "vm/object/class.h"
#include "vm/language.h"
#include "vm/object/function.h"
#include "vm/object/shape.h"
#include "vm/run/budget.h"

Class *class_new(Vm *vm, String *name) {
    Class *class = heap_allocate_zeroed(vm, TYPE_CLASS, sizeof(Class));
    class->name = name;
    class->constructor = UNSET;
    vm->language->prepare_class(class);
    class->root_shape = shape_new_root(vm, class);
    return class;
}

Class *class_new_builtin(Vm *vm, const char *name, const Method *rows) {
    Class *class = class_new(vm, string_intern_c(vm, name ? name : ""));
    class->unread_rows = rows;
    class->is_builtin = true;
    return class;
}

static void store_member(Vm *vm, Class *class, MemberKind kind, String *name, Value member) {
    if (!class->members[kind]) {
        class->members[kind] = map_new_hidden(vm);
        heap_changed(vm, class);
    }
    map_set(vm, class->members[kind], string_value(name), member);
    if (name == vm->strings.constructor_name && kind <= MEMBER_STATIC) {
        class->constructor = member;
        heap_changed(vm, class);
    }
}

/* Running out of memory leaves the rows unread, to be tried again. */
static void read_rows(Vm *vm, Class *class) {
    for (const Method *row = class->unread_rows; row && row->name; row++) {
        const MemberKind kind = method_is_attribute(row) ? MEMBER_GETTER
                                : method_is_static(row)  ? MEMBER_STATIC
                                                         : MEMBER_METHOD;
        store_member(vm, class, kind, string_intern_c(vm, row->name), native_new(vm, row, 0));
    }
    class->unread_rows = NULL;
}

void class_define(Vm *vm, Class *class, MemberKind kind, String *name, Value member) {
    read_rows(vm, class);
    const bool is_first_equals = !vm->has_equals_operator && string_is(name, "==");
    /* A new name changes no cached read or call, unless that fell back on `getattr`. */
    bool replaces = name == vm->strings.constructor_name || class->has_cached_fallback;
    for (MemberKind other = 0; other < MEMBER_KIND_COUNT; other++)
        replaces = replaces || class_find(vm, class, other, name) != UNSET;
    /* A cached write goes straight to a field. It is wrong once a setter or `setattr` intercepts
     * it. */
    const bool takes_writes = kind == MEMBER_SETTER || string_is(name, "setattr");
    if ((class->is_cached && replaces) || (class->has_cached_write && takes_writes) ||
        class->is_builtin || is_first_equals) {
        /* The reset visits all compiled code and takes no steps, so check the clock first. */
        vm_check_limits(vm);
        vm_reset_code(vm, class->is_builtin || is_first_equals ? NULL : class);
        class->is_cached = class->has_cached_write = class->has_cached_fallback = false;
    }
    vm->has_equals_operator |= is_first_equals;
    memset(class->specials, 0, sizeof class->specials);
    store_member(vm, class, kind, name, member);
    for (MemberKind other = 0; other < MEMBER_KIND_COUNT; other++) {
        const bool agree = other == kind || (kind >= MEMBER_GETTER && other >= MEMBER_GETTER);
        if (!agree && class->members[other])
            map_remove(vm, class->members[other], string_value(name));
    }
}

void class_copy_members(Vm *vm, Class *class, Class *other) {
    for (MemberKind kind = 0; kind < MEMBER_KIND_COUNT; kind++) {
        const Map *members = class_members(vm, other, kind);
        Entry entry;
        for (uint32_t position = 0; members && map_next(members, &position, &entry);)
            class_define(vm, class, kind, as_string(entry.key), entry.value);
    }
}

const Map *class_members(Vm *vm, Class *class, MemberKind kind) {
    if (UNLIKELY(class->unread_rows)) read_rows(vm, class);
    return class->members[kind];
}

Value class_find(Vm *vm, Class *class, MemberKind kind, String *name) {
    const Map *members = class_members(vm, class, kind);
    return members ? map_get(vm, members, string_value(name)) : UNSET;
}

Value class_find_c(Vm *vm, Class *class, MemberKind kind, const char *name) {
    const Map *members = class_members(vm, class, kind);
    return members ? map_get_c(vm, members, name) : UNSET;
}

Class *class_of_type(Vm *vm, Type type) {
    if (UNLIKELY(!vm->classes[type])) {
        const TypeInfo *info = &vm->language->types[type];
        vm->classes[type] = class_new_builtin(vm, info->class_name, info->rows);
    }
    return vm->classes[type];
}

Class *class_of(Vm *vm, Value value) {
    return has_fields(value) ? as_map(value)->shape->owner : class_of_type(vm, type_of(value));
}

Value instance_new(Vm *vm, Class *class) {
    return object_value(record_new(vm, TYPE_INSTANCE, class->root_shape, class->field_hint));
}
