/* copies.h: making sure that a write to a member's copy does not vanish.
 *
 * `player.items` gives a copy of JavaScript's array, so `player.items.add(sword)` would change
 * nothing that the host can see. Lists and maps have no read-only form, and a test in every store
 * would slow all scripts. So each copy's fingerprint is kept, and a change is an error when it is
 * found: at the next call into JavaScript, or at the latest as the run ends. */
#pragma once
#include "bridge.h"

/* `nodes` are those of the reply that gave the member `name`. */
void copies_watch(Vm *vm, const List *nodes, String *name);

/* Whether any has been made since the last check. */
ALWAYS_INLINE bool copies_are_fresh(const Vm *vm) {
    return bridge_state(vm)->checked_copies != bridge_state(vm)->copy_count;
}

/* Each raises ERROR_CONVERT, once, for a copy that has changed. */
void copies_check_fresh(Vm *vm);
void copies_check_all(Vm *vm);
/* For a run that has failed anyway, whose changes the next must not be blamed for. */
void copies_forgive(Vm *vm);
