/* variables.h: the variables that a frame of a recorded run can see, by the names in its source. */
#pragma once
#include "vm/vm.h"

typedef enum { HOME_NONE, HOME_REGISTER, HOME_CAPTURE, HOME_MODULE } Home;

typedef struct Binding {
    Value name;
    Value value; /* UNSET if there is no such variable. */
    Home home;
    uint32_t slot;       /* Of a register. */
    uint32_t start, end; /* The offsets in the frame's code at which the name means this. */
    const Object *box;   /* The Cell or Global that holds the value, or NULL. */
} Binding;

/* Reads the first variable with a value at or after `*position`, which starts at 0, and moves past
 * it. Outer ones come first, even those that an inner one hides. Only top-level code has its
 * module's. */
bool variable_next(Vm *vm, const Frame *frame, uint32_t *position, Binding *binding);

/* What a name means in a frame, which may be a top-level variable. It allocates nothing. */
Binding variable_find(Vm *vm, const Frame *frame, Value name);

/* The script frame that is `index` calls out from the innermost, or NULL. */
const Frame *script_frame_at(const Vm *vm, uint32_t index);

/* The item or entry of any value under a key, or UNSET. It runs no code and allocates nothing. */
Value part_of(Vm *vm, Value holder, Value key);
