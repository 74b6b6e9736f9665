/* marker.h: following references from object to object. */
#pragma once
#include "vm/memory/pages.h"

/* `object` may be NULL. What it refers to is marked by the next marker_finish. */
void mark_object(Vm *vm, void *object);
void mark_values(Vm *vm, const Value *values, size_t count);
/* Looks into `object` even if it is marked already. */
void mark_again(Vm *vm, Object *object);
void marker_finish(Vm *vm);

/* Before a minor collection marks its roots. Aborts if a store went unreported, so that an old
 * object refers to a young one, or if a list's header says what is not so. */
void marker_verify(Vm *vm);
