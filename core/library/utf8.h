/* utf8.h: finding and changing a string's characters, as vm/object/characters.h counts them. */
#pragma once
#include "vm/object/characters.h"
#include "vm/vm.h"

/* Where character `index` starts, for an index up to the length. Constant time, amortised. */
uint32_t utf8_offset(Vm *vm, String *string, uint32_t index);
/* `start <= end <= utf8_length`. */
String *utf8_slice(Vm *vm, String *string, uint32_t start, uint32_t end);
String *utf8_reverse(Vm *vm, String *string);

/* Unicode's one-to-one case mappings. */
int32_t code_point_change_case(int32_t code_point, bool to_upper);
/* Lists all that equal it when case is ignored, itself included, and gives their count. */
enum { MOST_CASES = 5 };
uint32_t code_point_cases(int32_t code_point, int32_t cases[MOST_CASES]);
String *utf8_change_case(Vm *vm, String *string, bool to_upper);
