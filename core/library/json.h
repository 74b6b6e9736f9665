/* json.h: JSON text to values and back. Bad input raises ERROR_VALUE. */
#pragma once
#include "vm/vm.h"

/* Any JSON value. Keys keep the order of the text. */
Value json_decode(Vm *vm, const String *text);
/* With no spaces and with keys sorted by their bytes. An instance is written as its fields, and a
 * date or duration as its ISO text. Any other value that JSON lacks is refused. */
String *json_encode(Vm *vm, Value value);
