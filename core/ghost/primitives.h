/* primitives.h: the C functions that Ghost's parser lowers its own constructs to. */
#pragma once
#include "vm/vm.h"

/* (start, end): the list of a range. */
extern const Method ghost_range_primitive;
/* (value): gives the value back if a list or map pattern can take it apart. */
extern const Method ghost_list_pattern_primitive, ghost_map_pattern_primitive;

/* (name, superclass?) and (function). A trait is a function that adds its members to the
 * class that it is given, so that each class gets methods whose `super` is its own. */
extern const Method ghost_class_primitive, ghost_trait_primitive;
/* (class, trait) */
extern const Method ghost_use_primitive;
/* (class, name, function). A trait's method gives way to one that an earlier trait supplied. */
extern const Method ghost_method_primitive, ghost_trait_method_primitive;
/* (class, name): notes a field, which no method may be named like. */
extern const Method ghost_field_name_primitive;
/* (class, function): a method that sets an instance's fields. */
extern const Method ghost_fields_primitive;
/* (class, name): what `super.name()` runs, which may be a function that raises. */
extern const Method ghost_super_method_primitive;
/* (class, this, name?): `super.name`, or `super` alone. */
extern const Method ghost_super_primitive;
/* (name): raises for `this` or `super` outside a method. */
extern const Method ghost_misplaced_primitive;

/* (path): the module, which only the next three may see. */
extern const Method ghost_import_primitive;
/* (module), (module, name) and (module): the whole as a value, one member, and `*`. */
extern const Method ghost_whole_primitive, ghost_member_primitive, ghost_everything_primitive;
