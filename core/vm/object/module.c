/* module.c: modules and their variables. */
#include "vm/object/module.h"
#include "vm/bytecode/source.h"
#include "vm/object/class.h"
#include "vm/object/function.h"
#include "vm/object/list.h"
#include "vm/tier.h"

Module *module_new(Vm *vm, String *name, Class *class) {
    if (!class) class = class_of_type(vm, TYPE_MODULE);
    Map *variables = map_new_hidden(vm);
    Module *module = heap_allocate_zeroed(vm, TYPE_MODULE, sizeof(Module));
    module->exports.shape = class->root_shape;
    module->name = name;
    module->variables = variables;
    return module;
}

static void flag_named_globals(const Prototype *prototype) {
    for (uint32_t at = 0; prototype->constants && at < list_length(prototype->constants); at++) {
        const Value constant = prototype->constants->items[at];
        if (is_object(constant) && as_object(constant)->type == TYPE_GLOBAL)
            ((Global *)as_address(constant))->is_named_by_code = true;
    }
}

void module_forget_unused_names(Vm *vm, Module *module) {
    enum { FEW_NAMES = 256 };
    if (map_count(module->variables) < module->kept_names + module->kept_names / 2 + FEW_NAMES)
        return;
    for (const Prototype *code = vm->heap.weak.prototypes; code; code = code->next)
        flag_named_globals(code); /* A routine names those of a module that is not its own. */
    Entry entry;
    for (uint32_t position = 0; map_next(module->variables, &position, &entry);) {
        Global *global = as_address(entry.value);
        if (*global->location == UNSET && !global->is_named_by_code)
            map_remove(vm, module->variables, entry.key);
        global->is_named_by_code = false;
    }
    module->kept_names = map_count(module->variables);
}

Global *global_find(Vm *vm, const Map *variables, String *name) {
    const Value *place = map_find(vm, variables, string_value(name));
    return place ? as_address(*place) : NULL;
}

Global *global_declare(Vm *vm, Map *variables, String *name) {
    Global *global = global_find(vm, variables, name);
    if (global) return global;
    global = heap_allocate_zeroed(vm, TYPE_GLOBAL, sizeof(Global));
    global->location = &global->value;
    global->value = UNSET;
    global->name = name;
    map_set(vm, variables, string_value(name), object_value(global));
    return global;
}

void global_note_change(Vm *vm, Global *global) {
    global->varies |= *global->location != UNSET || global->is_relied_on;
    if (global->is_relied_on) tier_forget(vm, global);
    global->is_relied_on = false;
}

Value global_read(Vm *vm, Global *global) {
    if (*global->location != UNSET) return *global->location;
    if (!global->builtin) {
        global->builtin = global_find(vm, vm->globals, global->name);
        heap_changed(vm, global);
    }
    return global->builtin ? *global->builtin->location : UNSET;
}

void vm_define_global(Vm *vm, const char *name, Value value) {
    global_set(vm, global_declare(vm, vm->globals, string_intern_c(vm, name)), value);
}

static Value row_value(Vm *vm, const Method *row) {
    Value call[] = {native_new(vm, row, 0), UNSET};
    return method_is_attribute(row) ? row->body(vm, UNSET, args_of(call + 2, 0)) : call[0];
}

void vm_define_globals(Vm *vm, const Method *rows) {
    for (; rows->name; rows++) vm_define_global(vm, rows->name, row_value(vm, rows));
}

void module_export_rows(Vm *vm, Module *module, const Method *rows) {
    for (; rows->name; rows++)
        map_set_field_c(vm, &module->exports, rows->name, row_value(vm, rows));
}

void globals_open(Vm *vm, const Prototype *prototype) {
    const uint32_t needed = vm->stack.open_global_count + prototype->promotion_count;
    if (needed > vm->stack.open_global_capacity) {
        vm->stack.open_globals = heap_resize(vm, vm->stack.open_globals,
                                             vm->stack.open_global_capacity * sizeof(OpenGlobal),
                                             (size_t)needed * 2 * sizeof(OpenGlobal));
        vm->stack.open_global_capacity = needed * 2;
    }
    for (uint32_t index = 0; index < prototype->promotion_count; index++) {
        Global *global = prototype->promotions[index].global;
        if (HAS_OPTIMIZER && prototype->promotions[index].is_assigned)
            global_note_change(vm, global);
        Value *home = vm->stack.frame->base + prototype->promotions[index].slot;
        const bool is_open = global->location != &global->value;
        vm->stack.open_globals[vm->stack.open_global_count++] =
            (OpenGlobal){global, (uint32_t)(home - vm->stack.values),
                         is_open ? (uint32_t)(global->location - vm->stack.values) : 0};
        *home = *global->location;
        *global->location = NIL;
        global->location = home;
    }
}

void globals_close(Vm *vm, const Value *level) {
    for (; vm->stack.open_global_count; vm->stack.open_global_count--) {
        const OpenGlobal *open = &vm->stack.open_globals[vm->stack.open_global_count - 1];
        if (vm->stack.values + open->slot < level) break;
        Global *global = open->global;
        global->location = open->previous ? vm->stack.values + open->previous : &global->value;
        *global->location = vm->stack.values[open->slot];
        heap_stored(vm, global, *global->location);
    }
}
