/* language.h: what the Tea front end offers to its own library and to hosts.
 *
 * Truth is value_is_true, built-in equality is values_equal, and the operators, members and
 * indexes of scripts are in vm/run/operations.h. */
#pragma once
#include "vm/vm.h"

extern const Language tea_language;

/* A row named "new" is the class's constructor. Its `self` is the class, so its first argument is
 * number 2 in errors, as in a method. */
extern const Method tea_list_methods[], tea_string_methods[], tea_map_methods[],
    tea_range_methods[], tea_number_methods[], tea_bool_methods[], tea_function_methods[],
    tea_globals[];

/* As `typeof` gives it. */
const char *tea_type_name(Value value);

/* Raises "Bad argument N, MESSAGE" for `args.at[index]`, counting a receiver if there is one. */
RAISES void tea_argument_error(Vm *vm, Args args, uint32_t index, const char *message);
/* Raises "Bad argument N, Expected WANTED, got TYPE" likewise. */
RAISES void tea_argument_type_error(Vm *vm, Args args, uint32_t index, const char *wanted);
/* Raises "'TYPE' COMPLAINT", such as "'nil' is not iterable". */
RAISES void tea_type_complaint(Vm *vm, Value value, const char *complaint);

/* The class `Object`. */
Class *tea_object_class(Vm *vm);

/* The methods that the language itself calls. The slots before theirs are the operators'. */
typedef enum {
    SPECIAL_TOSTRING = OPERATOR_BIT_NOT + 1,
    SPECIAL_CALL,
    SPECIAL_CONTAINS,
    SPECIAL_READ_INDEX,
    SPECIAL_WRITE_INDEX,
    SPECIAL_GETATTR,
    SPECIAL_SETATTR,
} SpecialMethod;

/* That method of the class of an instance or userdata, or else UNSET. */
Value tea_special_method(Vm *vm, Value value, SpecialMethod special);

/* As `tonumber` in base 10: a number, or NIL. */
Value tea_number_of(Value value);

/* As `hasattr` and `delattr`. */
bool tea_has_attribute(Vm *vm, Value object, String *name);
void tea_delete_attribute(Vm *vm, Value object, String *name);

/* How many values a range has. It may be infinite. */
double tea_range_length(const Range *range);
/* The value that a loop over the range has at this position, from 0. */
double tea_range_value(const Range *range, double position);

/* As `import name`: a registered, standard or host module. May give PENDING. */
Value tea_import_name(Vm *vm, String *name);
