/* marker.h: following references from object to object. */
#pragma once
#include "vm/memory/pages.h"

/* `object` may be NULL. What a young one refers to is marked by the next marker_finish, and what an
 * old one does by some marker_advance. */
void mark_object(Vm *vm, void *object);
void mark_values(Vm *vm, const Value *values, size_t count);
/* Marks all that has been reported since the last collection: see barrier.c. */
void mark_reported(Vm *vm);
void marker_finish(Vm *vm);

/* Does one slice of incremental marking, over about `bytes` of objects, and says whether that was
 * the last. It must follow marker_finish. */
bool marker_advance(Vm *vm, size_t bytes);

/* For stress. Aborts if a store or a move went unreported, so that an object which has been looked
 * into refers to one that has not been reached, or if a list's header says what is not so. */
void marker_verify(Vm *vm);
