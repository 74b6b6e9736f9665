/* collector.h: finding out what is garbage. */
#pragma once
#include "vm/state.h"

/* Collects if the heap has asked for it. For a host that allocates without running scripts: all
 * that it still needs must be in a frame or a root. It may move the stack. */
void vm_checkpoint(Vm *vm);

/* A full collection, now, on the same terms. Gives the bytes freed. */
size_t vm_collect_garbage(Vm *vm);

/* A full collection that is safe in the middle of a built-in. False if it would not help. */
bool collector_run_emergency(Vm *vm);

/* A minor collection in the middle of a built-in, after which each living object has been marked.
 * It looks at about `effort` instructions to find dead registers. False if it is not safe now. */
bool collector_run_early(Vm *vm, uint32_t effort);

/* For a built-in that is about to make a list of that many items, and may reuse a dead one's room.
 */
void collector_prepare_for(Vm *vm, uint32_t items);

/* Runs the last method and the finalizer of every userdata, as the state closes. */
void collector_retire_all(Vm *vm);

/* A *note* is a value attached to an object from outside, as in a weak map. It does not keep the
 * object alive, and must not refer to it. UNSET if there is none. */
Value vm_note(Vm *vm, const void *object);
void vm_add_note(Vm *vm, void *object, Value note);

/* A number, from 1, that identifies an object other than a string for as long as it lives. It is
 * kept as the object's note. */
uint32_t vm_identity(Vm *vm, Value object);
/* The object with that number, or UNSET if it has been collected. */
Value vm_identified(Vm *vm, uint32_t identity);
