/* primitives.c: ranges, unpacking, classes and imports, as they run. */
#include "tea/primitives.h"

#include "library/modules/modules.h"
#include "library/system/loader.h"
#include "library/system/waiting.h"
#include "tea/hints.h"
#include "tea/hooks.h"
#include "tea/modules/modules.h"
#include "vm/run/slow.h"

static Value make_range(Vm *vm, Args args, bool is_inclusive) {
    Value step = arg_or(args, 2, number_value(1));
    if (!is_number(args.at[0]) || !is_number(args.at[1]) || !is_number(step))
        vm_fail(vm, FAULT_OPERAND, NIL, NIL, OPERATOR_RANGE);
    return range_new(vm, arg_number(args, 0), arg_number(args, 1), as_number(step), is_inclusive);
}

static Value exclusive_range(Vm *vm, Value self, Args args) { return make_range(vm, args, false); }
static Value inclusive_range(Vm *vm, Value self, Args args) { return make_range(vm, args, true); }

static Value slice(Vm *vm, Value self, Args args) {
    const Value receiver = args.at[0];
    const bool is_observed = vm->observer && is_list(receiver);
    if ((is_list(receiver) || is_string(receiver)) && is_number(args.at[1]) &&
        is_number(args.at[2]) && !is_observed)
        return tea_slice(vm, receiver, arg_number(args, 1), arg_number(args, 2));
    const Value range = make_range(vm, args_of(args.at + 1, 2), false);
    return (is_observed ? slow_observed_read : tea_read_index)(vm, receiver, range);
}

/* The class that `is` sees, or NULL for a value that has none. */
static const Class *visible_class(Vm *vm, Value value) {
    const TypeSet classless = TYPE_BIT(TYPE_NIL) | TYPE_BIT(TYPE_BOUND) | TYPE_BIT(TYPE_CLASS) |
                              TYPE_BIT(TYPE_MODULE) | TYPE_BIT(TYPE_POINTER);
    return classless & TYPE_BIT(type_of(value)) ? NULL : class_of(vm, value);
}

/* Looking through so many classes takes one step. */
enum { CLASSES_FOR_A_STEP = 8 };

/* Gives `*passed` the number of classes that it looked through in vain. */
ALWAYS_INLINE bool descends_from(Vm *vm, Value value, const Class *wanted, uint32_t *passed) {
    const Class *class = visible_class(vm, value);
    if (wanted == vm->classes[TYPE_INSTANCE]) return class && is_object(value);
    for (; class && class != wanted; class = class->superclass) ++*passed;
    return class != NULL;
}

static Value is_instance_of(Vm *vm, Value self, Args args) {
    if (type_of(args.at[1]) != TYPE_CLASS)
        vm_raise(vm, ERROR_TYPE, "Right operand must be a class");
    uint32_t passed = 0;
    const bool descends = descends_from(vm, args.at[0], as_class(args.at[1]), &passed);
    vm_charge(vm, passed / CLASSES_FOR_A_STEP);
    return boolean_value(descends);
}

static Value is_instance_quickly(Vm *vm, Value value, Value class) {
    if (type_of(class) != TYPE_CLASS || (value != NIL && !vm->classes[type_of(value)]))
        return UNSET;
    uint32_t passed = 0;
    const bool descends = descends_from(vm, value, as_class(class), &passed);
    return passed < CLASSES_FOR_A_STEP ? boolean_value(descends) : UNSET;
}

static Value unpack(Vm *vm, Value self, Args args) {
    uint32_t count = (uint32_t)arg_number(args, 1);
    bool has_rest = arg_number(args, 2) >= 0;
    const List *list = is_list(args.at[0]) ? arg_list(args, 0) : NULL;
    if (!list || (has_rest ? list_length(list) < count - 1 : list_length(list) != count))
        tea_fail_unpacking(vm, args.at[0], count);
    if (!has_rest) return args.at[0];

    uint32_t before = (uint32_t)arg_number(args, 2);
    uint32_t surplus = list_length(list) - (count - 1);
    vm_charge_bytes(vm, surplus * sizeof(Value));
    List *items = list_new(vm, count);
    list_append_items(vm, items, list->items, before);
    list_append(vm, items, list_value(list_slice(vm, list, before, surplus)));
    list_append_items(vm, items, list->items + before + surplus, count - 1 - before);
    return list_value(items);
}

static Value make_class(Vm *vm, Value self, Args args) {
    return object_value(class_new(vm, arg_string(args, 0)));
}

static Value inherit(Vm *vm, Value self, Args args) {
    if (type_of(args.at[1]) != TYPE_CLASS) vm_raise(vm, ERROR_TYPE, "Superclass must be a class");
    Class *class = as_class(args.at[0]);
    Class *superclass = as_class(args.at[1]);
    /* The superclass expression can declare an heir of this class, which would close a circle. */
    for (const Class *ancestor = superclass; ancestor; ancestor = ancestor->superclass) {
        if (ancestor == class) vm_raise(vm, ERROR_TYPE, "A class can't inherit from itself");
        vm_charge(vm, 1);
    }
    if (superclass->is_builtin && superclass != tea_object_class(vm))
        vm_raise(vm, ERROR_TYPE, "Cannot inherit from built-in '%p'", superclass->name);
    class->superclass = superclass;
    heap_changed(vm, class);
    class_copy_members(vm, class, superclass);
    return args.at[1];
}

static Value define_member(Vm *vm, Value self, Args args) {
    if (type_of(args.at[0]) != TYPE_CLASS) vm_fail(vm, FAULT_NOT_CLASS, args.at[0], NIL, 0);
    String *name = as_closure(args.at[2])->prototype->name;
    class_define(vm, as_class(args.at[0]), (MemberKind)arg_number(args, 1), name, args.at[2]);
    return NIL;
}

static Member find_in_superclass(Vm *vm, Args args) {
    Class *superclass = as_class(args.at[0]);
    Member member = tea_find_in_class(vm, superclass, arg_string(args, 1));
    if (member.value == UNSET) tea_fail_undefined_method(vm, superclass, NULL, arg_string(args, 1));
    return member;
}

static Value super_method(Vm *vm, Value self, Args args) {
    Value constructor = as_class(args.at[0])->constructor;
    if (arg_string(args, 1) == vm->strings.constructor_name && constructor != UNSET)
        return constructor;
    Member member = find_in_superclass(vm, args);
    return member.kind == FOUND_ACCESSOR ? vm_tail_call(vm, member.value, args.at[2], NULL, 0)
                                         : member.value;
}

static Value super_member(Vm *vm, Value self, Args args) {
    Member member = find_in_superclass(vm, args);
    if (member.kind == FOUND_ACCESSOR) return vm_tail_call(vm, member.value, args.at[2], NULL, 0);
    return member.kind == FOUND_METHOD ? bound_new(vm, member.value, args.at[2]) : member.value;
}

static RAISES void fail_unresolved(Vm *vm, const String *path, String *hint) {
    String *shared = tea_hint_for_module(vm, path);
    vm_raise_hinted(vm, ERROR_IMPORT, shared ? shared : hint, "Could not resolve path '%p'", path);
}

static Value import_name(Vm *vm, Value self, Args args) {
    return tea_import_name(vm, arg_string(args, 0));
}

static Value import_name_later(Vm *vm, String *name) {
    return call_when_ready(vm, import_name, UNSET, args_of(&(Value){string_value(name)}, 1));
}

Value tea_import_name(Vm *vm, String *name) {
    Value registered = map_get(vm, vm->modules, string_value(name));
    if (registered != UNSET) return registered;
    const Method *rows = tea_standard_module(name);
    if (rows) {
        Module *module = module_new(vm, name, NULL);
        module_export_rows(vm, module, rows);
        map_set(vm, vm->modules, string_value(name), object_value(module));
        return object_value(module);
    }
    Origin origin;
    if (!loader_may_look(vm, name)) return import_name_later(vm, name);
    if (!loader_find_hosted(vm, name, &origin))
        fail_unresolved(vm, name, string_from_c(vm, "to import a file, put its path in quotes"));
    if (!loader_may_import(vm, &origin)) return import_name_later(vm, name);
    return loader_import(vm, &origin);
}

static Value import_path(Vm *vm, Value self, Args args) {
    String *path = arg_string(args, 0);
    if (steep_module_at(path)) return tea_import_name(vm, path);
    const Source *importer = loader_current_source(vm);
    Origin origin;
    if (!loader_may_look(vm, path)) return call_when_ready(vm, import_path, self, args);
    if (!loader_find_hosted(vm, path, &origin) &&
        !loader_find_file(vm, importer, path, ".tea", &origin) &&
        !loader_find_file(vm, importer, path, "/init.tea", &origin))
        fail_unresolved(
            vm, path,
            string_format(vm, "%p; a path starts from this file's folder and leaves out '.tea'",
                          loader_say_searched(vm, importer, path)));
    if (!loader_may_import(vm, &origin)) return call_when_ready(vm, import_path, self, args);
    return loader_import(vm, &origin);
}

static Value import_export(Vm *vm, Value self, Args args) {
    const Module *module = as_module(args.at[0]);
    Value value = map_get(vm, &module->exports, args.at[1]);
    if (value != UNSET) return value;
    Suggestion suggestion = {.wanted = arg_string(args, 1)};
    suggest_keys(&suggestion, &module->exports);
    vm_raise_hinted(vm, ERROR_IMPORT, tea_hint_for_spelling(vm, &suggestion),
                    "'%p' variable can't be found in module '%p'", suggestion.wanted, module->name);
}

static Value export_value(Vm *vm, Value self, Args args) {
    map_set_field(vm, &loader_current_source(vm)->module->exports, arg_string(args, 0), args.at[1]);
    return NIL;
}

const Method tea_primitives[] = {
    [PRIMITIVE_RANGE] = {"range", .body = exclusive_range},
    [PRIMITIVE_INCLUSIVE_RANGE] = {"inclusive range", .body = inclusive_range},
    [PRIMITIVE_SLICE] = {"slice", .body = slice},
    [PRIMITIVE_IS] = {"is", .body = is_instance_of, .intrinsic = INTRINSIC_QUICK,
                      .quickly = is_instance_quickly},
    [PRIMITIVE_UNPACK] = {"unpack", .body = unpack},
    [PRIMITIVE_CLASS] = {"class", .body = make_class},
    [PRIMITIVE_INHERIT] = {"inherit", .body = inherit},
    [PRIMITIVE_DEFINE_MEMBER] = {"define member", .body = define_member},
    [PRIMITIVE_SUPER_METHOD] = {"super method", .body = super_method,
                                .intrinsic = INTRINSIC_OWN_METHOD},
    [PRIMITIVE_SUPER_MEMBER] = {"super member", .body = super_member},
    [PRIMITIVE_IMPORT_NAME] = {"import module", .body = import_name},
    [PRIMITIVE_IMPORT_PATH] = {"import file", .body = import_path},
    [PRIMITIVE_IMPORT_EXPORT] = {"import from", .body = import_export},
    [PRIMITIVE_EXPORT] = {"export", .body = export_value},
};
