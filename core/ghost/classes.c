/* classes.c: building classes from their superclass, traits and members, and `super`. */
#include "ghost/hooks.h"
#include "ghost/primitives.h"
#include "list/reshape.h"
#include "vm/run/foreign.h"

/* A trait is a userdata whose one value is its function. */
static bool is_trait(Value value) {
    return type_of(value) == TYPE_USERDATA && !ghost_is_super(value) && !is_foreign(value);
}

static Value make_class(Vm *vm, Value self, Args args) {
    Class *class = class_new(vm, arg_string(args, 0));
    if (args.count > 1) {
        Value parent = args.at[1];
        if (type_of(parent) != TYPE_CLASS)
            ghost_cannot(vm, "extend", parent,
                         is_trait(parent) ? "add it with `use` inside the class" : NULL);
        class->superclass = as_class(parent);
        class_copy_members(vm, class, class->superclass);
        if (class->superclass->initializers)
            class->initializers = list_copy(vm, class->superclass->initializers);
        if (class->superclass->declared_fields)
            class->declared_fields = map_copy(vm, class->superclass->declared_fields);
    }
    return object_value(class);
}

static Value make_trait(Vm *vm, Value self, Args args) {
    Userdata *trait = userdata_new(vm, class_of_type(vm, TYPE_USERDATA), 0, 1);
    trait->values[0] = args.at[0];
    return object_value(trait);
}

static Value use_trait(Vm *vm, Value self, Args args) {
    Value trait = args.at[1];
    if (!is_trait(trait)) ghost_cannot(vm, "use", trait, "`use` takes a trait");
    return vm_tail_call(vm, as_userdata(trait)->values[0], UNSET, args.at, 1);
}

/* The parser finds a clash within one body. One through a parent or a trait shows only here. */
RAISES static void refuse_clash(Vm *vm, const Class *class, const String *name) {
    vm_raise(vm, ERROR_SYNTAX, "`%p` is both a field and a method of `%p`", name, class->name);
}

static Value declare_field(Vm *vm, Value self, Args args) {
    Class *class = as_class(args.at[0]);
    if (class_find(vm, class, MEMBER_METHOD, arg_string(args, 1)) != UNSET)
        refuse_clash(vm, class, arg_string(args, 1));
    if (!class->declared_fields) {
        class->declared_fields = map_new_hidden(vm);
        heap_changed(vm, class);
    }
    map_set(vm, class->declared_fields, args.at[1], NIL);
    return NIL;
}

static Value add_method(Vm *vm, Value self, Args args) {
    const Map *fields = as_class(args.at[0])->declared_fields;
    if (fields && map_find(vm, fields, args.at[1]))
        refuse_clash(vm, as_class(args.at[0]), arg_string(args, 1));
    class_define(vm, as_class(args.at[0]), MEMBER_METHOD, arg_string(args, 1), args.at[2]);
    return NIL;
}

static Value inherited_method(Vm *vm, Value class, String *name) {
    Class *superclass = as_class(class)->superclass;
    return superclass ? class_find(vm, superclass, MEMBER_METHOD, name) : UNSET;
}

static Value add_trait_method(Vm *vm, Value self, Args args) {
    Value present = class_find(vm, as_class(args.at[0]), MEMBER_METHOD, arg_string(args, 1));
    if (present != inherited_method(vm, args.at[0], arg_string(args, 1))) return NIL;
    return add_method(vm, self, args);
}

static Value add_fields(Vm *vm, Value self, Args args) {
    Class *class = as_class(args.at[0]);
    if (!class->initializers) {
        class->initializers = list_new(vm, 1);
        heap_changed(vm, class);
    }
    list_append(vm, class->initializers, args.at[1]);
    return NIL;
}

static const Class *superclass_of(Vm *vm, Value class) {
    if (!as_class(class)->superclass)
        vm_raise(vm, ERROR_NAME, "`super` needs a superclass, and `%p` has none",
                 as_class(class)->name);
    return as_class(class)->superclass;
}

static Value refuse_super_call(Vm *vm, Value self, Args args) {
    const Value *held = args_native(args)->values;
    const Class *superclass = superclass_of(vm, held[0]);
    vm_raise(vm, ERROR_PROPERTY, "`%p` has no method `%p`", superclass->name, as_string(held[1]));
}

static Value find_super_method(Vm *vm, Value self, Args args) {
    static const Method missing = {"super", 0, ANY_COUNT, refuse_super_call};
    Value method = inherited_method(vm, args.at[0], arg_string(args, 1));
    if (method != UNSET) return method;
    method = native_new(vm, &missing, 2);
    memcpy(as_native(method)->values, args.at, 2 * sizeof(Value));
    return method;
}

/* `super` alone is a userdata that holds these. Its `host_function` tells it from all others. */
enum { SUPER_CLASS, SUPER_RECEIVER, SUPER_VALUE_COUNT };

static void mark_of_super(void) {}

bool ghost_is_super(Value value) {
    return type_of(value) == TYPE_USERDATA && as_userdata(value)->host_function == mark_of_super;
}

static Value make_super(Vm *vm, Value class, Value receiver) {
    Userdata *super = userdata_new(vm, class_of_type(vm, TYPE_USERDATA), 0, SUPER_VALUE_COUNT);
    super->host_function = mark_of_super;
    super->values[SUPER_CLASS] = class;
    super->values[SUPER_RECEIVER] = receiver;
    return object_value(super);
}

Value ghost_super_member(Vm *vm, Value super, String *name, Access access) {
    const Value *held = as_userdata(super)->values;
    const Value method = inherited_method(vm, held[SUPER_CLASS], name);
    if (access == ACCESS_READ) return method == UNSET ? NIL : method;
    if (access == ACCESS_WRITE || method == UNSET) return UNSET;
    return bound_new(vm, method, held[SUPER_RECEIVER]);
}

static Value read_super(Vm *vm, Value self, Args args) {
    superclass_of(vm, args.at[0]);
    if (args.count < 3) return make_super(vm, args.at[0], args.at[1]);
    Value method = inherited_method(vm, args.at[0], arg_string(args, 2));
    return method == UNSET ? NIL : method;
}

static Value refuse_misplaced(Vm *vm, Value self, Args args) {
    vm_raise(vm, ERROR_NAME, "`%p` is outside a method", arg_string(args, 0));
}

const Method ghost_class_primitive = {"class", .body = make_class};
const Method ghost_trait_primitive = {"trait", .body = make_trait};
const Method ghost_use_primitive = {"use", .body = use_trait};
const Method ghost_method_primitive = {"add method", .body = add_method};
const Method ghost_trait_method_primitive = {"offer method", .body = add_trait_method};
const Method ghost_field_name_primitive = {"declare field", .body = declare_field};
const Method ghost_fields_primitive = {"add fields", .body = add_fields};
const Method ghost_super_method_primitive = {"super method", .body = find_super_method,
                                             .intrinsic = INTRINSIC_INHERITED_METHOD};
const Method ghost_super_primitive = {"super", .body = read_super};
const Method ghost_misplaced_primitive = {"misplaced", .body = refuse_misplaced};
