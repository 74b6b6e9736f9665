/* dates.h: the dates that a host hands to Tea, which has no way of its own to make one. */
#pragma once
#include "vm/vm.h"

extern const Method tea_date_methods[];

/* As ISO text in UTC, with milliseconds if it has any. */
void tea_describe_date(Vm *vm, Buffer *text, Value date);
