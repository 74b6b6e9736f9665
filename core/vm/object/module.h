/* module.h: modules, their top-level variables, and the globals that every module sees.
 *
 * Code holds a direct pointer to each Global that it names. While a chunk with a loop runs, its
 * top-level variables live in its registers and each Global points there, so top-level code is as
 * fast as a function and everything else still sees current values. */
#pragma once
#include "vm/object/native.h"

struct Global {
    Object header;
    Value *location; /* Always read and write through this. */
    Value value;     /* UNSET until assigned. */
    String *name;
    Global *builtin;   /* The global of the same name, once a read has fallen back on it. */
    bool varies;       /* It has had more than one value. */
    bool is_relied_on; /* Optimised code takes it to keep its value. */
    bool is_constant;
    bool is_assigned_by_function;
    bool is_named_by_code; /* Only while module_forget_unused_names runs. */
};

struct Module {
    Map exports;
    String *name;
    Map *variables;      /* Name to Global, in order of first mention. */
    uint32_t kept_names; /* How many variables were left by the last module_forget_unused_names. */
    bool is_running;     /* For a language that refuses cycles. */
};

ALWAYS_INLINE Module *as_module(Value value) { return as_address(value); }

/* Not yet in `vm->modules`. `class` supplies its methods and attributes, and may be NULL. */
Module *module_new(Vm *vm, String *name, Class *class);

/* Compiled code gives each name that it mentions a Global, set or not. This drops, now and then,
 * those that are unset and whose code has been collected. Call it before compiling a chunk. */
void module_forget_unused_names(Vm *vm, Module *module);

/* In a module's `variables` or in `vm->globals`. The first gives NULL if there is none; the
 * second then makes one, unset. */
Global *global_find(Vm *vm, const Map *variables, String *name);
Global *global_declare(Vm *vm, Map *variables, String *name);

/* Call before assigning a global that does not yet vary. Its first value is no change. */
void global_note_change(Vm *vm, Global *global);

ALWAYS_INLINE void global_set(Vm *vm, Global *global, Value value) {
    if (HAS_OPTIMIZER && UNLIKELY(!global->varies) && *global->location != value)
        global_note_change(vm, global);
    *global->location = value;
    heap_stored(vm, global, value);
}

/* The value of a top-level variable, or else of the global of that name, or else UNSET. */
Value global_read(Vm *vm, Global *global);

void vm_define_global(Vm *vm, const char *name, Value value);
/* Each row becomes a global, or a field of `exports`. An attribute's body runs once, now. */
void vm_define_globals(Vm *vm, const Method *rows);
void module_export_rows(Vm *vm, Module *module, const Method *rows);

struct OpenGlobal {
    Global *global;
    uint32_t slot; /* In the stack. */
    uint32_t
        previous; /* Where it lived before, if an enclosing run had it in a register too. Or 0. */
};

/* Moves the running chunk's promoted variables into its registers. */
void globals_open(Vm *vm, const Prototype *prototype);
/* Moves out again all that are at or above `level` in the stack. */
void globals_close(Vm *vm, const Value *level);
