/* helpers.h: the small C functions that optimised code calls for what is too long to build. */
#pragma once
#include "vm/object/native.h"

/* Passing over more items than this takes a step: see vm_charge_bytes. */
enum { MOST_FREE_ITEMS = 7 };

/* Each of these is a Helper, which gives UNSET where the run loop must be asked. A case that would
 * take steps, such as a long string, is one of those. */
Value helper_truth(Vm *vm, Value value, Value unused);
Value helper_equal(Vm *vm, Value left, Value right);
/* A number with the sign of string_compare. */
Value helper_order_text(Vm *vm, Value left, Value right);
Value helper_contains(Vm *vm, Value item, Value container);
Value helper_modulo(Vm *vm, Value left, Value right);
Value helper_power(Vm *vm, Value left, Value right);
/* Of a built-in that is INTRINSIC_NUMERIC, takes no arguments, and has a number as its receiver. */
Value helper_number_method(Vm *vm, Value native, Value number);
/* As whole_value, for the bits of a 64-bit integer. */
Value helper_box_whole(Vm *vm, Value whole, Value unused);
/* The address of a key's value in a map, or of `no_entry`. Where the others give UNSET, it gives 0.
 */
Value helper_find_entry(Vm *vm, Value map, Value key);
extern const Value no_entry;
/* As map_next, leaving the entry in the Optimizer. Gives the next position, or 0 at the end. */
Value helper_next_entry(Vm *vm, Value subject, Value position);
/* What the state's cache of members has for a record: a field's value, or a method's closure. */
Value helper_cached_field(Vm *vm, Value receiver, Value name);
Value helper_cached_method(Vm *vm, Value receiver, Value name);
/* For IR_REPORT and IR_REPORT_ITEM. The object is given by its address. */
Value helper_report_store(Vm *vm, Value object, Value value);
Value helper_report_item(Vm *vm, Value object, Value address);
/* For IR_ALLOCATE: the address of the next cell of a size class whose run has ended, or 0. */
Value helper_find_cell(Vm *vm, Value size_class, Value unused);
/* In a testing build: false now and then. */
Value helper_let_guard_hold(Vm *vm, Value unused, Value unused_too);

/* These are called as the bodies of built-ins are, and so may raise, allocate and take steps. */
Value body_join(Vm *vm, Value self, Args args);         /* Two strings. */
Value body_interpolate(Vm *vm, Value self, Args args);  /* The parts of a template. */
Value body_append(Vm *vm, Value self, Args args);       /* A list, an item and the result. */
Value body_operate(Vm *vm, Value self, Args args);      /* Two operands, and a plain Operator. */
Value body_read_index(Vm *vm, Value self, Args args);   /* A receiver and an index. */
Value body_store_entry(Vm *vm, Value self, Args args);  /* Those, a value, and perhaps its entry. */
Value body_iterable(Vm *vm, Value self, Args args);     /* What a loop is over. */
Value body_new_list(Vm *vm, Value self, Args args);     /* How many items to make room for. */
Value body_append_items(Vm *vm, Value self, Args args); /* A list and any items. */
Value body_extend(Vm *vm, Value self, Args args);       /* Two lists. */
