/* shape.h: the tree of key sequences that records share. Each class has its own root. */
#pragma once
#include "vm/object/map.h"

Shape *shape_new_root(Vm *vm, Class *owner);

/* The shape with the interned `name` added at the end. NULL if the tree should not grow there,
 * because the names look more like data than like fields. */
Shape *shape_with(Vm *vm, Shape *shape, String *name);

/* The slot of `name`, or -1. */
ALWAYS_INLINE int32_t shape_find(const Shape *shape, const String *name) {
    const bool is_interned = name->header.flags & STRING_INTERNED; /* As every key is. */
    for (uint32_t slot = 0; slot < shape->header.length; slot++)
        if (shape->keys[slot] == name || (!is_interned && string_equal(shape->keys[slot], name)))
            return (int32_t)slot;
    return -1;
}

/* Unlinks the shapes that a full collection did not reach, and gives how many are left. */
size_t shape_prune(Vm *vm);
