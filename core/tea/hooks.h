/* hooks.h: the functions behind Tea's Language table, which vm/language.h describes, and the rules
 * that they share with Tea's methods. */
#pragma once
#include "compiler/survey.h"
#include "tea/language.h"

Closure *tea_compile(Vm *vm, Source *source, ChunkKind kind);
void tea_survey(Survey *survey);
extern const Surveyor tea_surveyor;

const char *tea_name_of_type(Type type);

RAISES void tea_fail(Vm *vm, Fault fault, Value subject, Value detail, uint32_t position);
void tea_report(Vm *vm, Buffer *text);
/* Raises "Bad argument NUMBER, Expected WANTED, got TYPE". */
RAISES void tea_fail_argument(Vm *vm, uint32_t number, const char *wanted, Value given);
/* Raises the error for unpacking `value`, which is not a list of the right length. */
RAISES void tea_fail_unpacking(Vm *vm, Value value, uint32_t name_count);

Value tea_operate(Vm *vm, Operator operation, Value left, Value right);
Value tea_read_index(Vm *vm, Value receiver, Value index);
/* What that gives for a list or string, and the range `start..end`. */
Value tea_slice(Vm *vm, Value sequence, double start, double end);
Value tea_write_index(Vm *vm, Value receiver, Value index, Value value);
/* The position that `index` names among `length` items. `noun` is "List", "String" or "Range". */
double tea_position(Vm *vm, const char *noun, double index, double length);
RAISES void tea_fail_missing_key(Vm *vm, const Map *map, Value key);

Member tea_find_member(Vm *vm, Value receiver, String *name, Access access);
Value tea_find_call_method(Vm *vm, Value callee);
Value tea_find_special(Vm *vm, Value instance, const char *name);
/* A method, getter or static method of `class`. Its `value` is UNSET if there is none. */
Member tea_find_in_class(Vm *vm, Class *class, String *name);
RAISES void tea_fail_undefined_method(Vm *vm, Class *class, const Map *fields, String *name);

Value tea_iterable(Vm *vm, Value subject);
Value tea_check_iterator(Vm *vm, Value *slots, Value iterator);
void tea_spread(Vm *vm, List *list, Value items, bool as_arguments);
/* The body of `iter` for strings, maps and ranges. */
Value tea_iterator_new(Vm *vm, Value self, Args args);

bool tea_range_contains(const Range *range, double number);
/* The bodies of `Range.new` and `Range.copy`. */
Value tea_range_construct(Vm *vm, Value self, Args args);
Value tea_range_copy(Vm *vm, Value self, Args args);
/* The body of `tostring` and of `String.new`. */
Value tea_convert_to_string(Vm *vm, Value self, Args args);
