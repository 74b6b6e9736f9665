/* shape.c: growing and pruning the tree of shapes. */
#include "vm/object/shape.h"
#include "vm/memory/pages.h"
#include "vm/object/class.h"

enum { MAX_CHILDREN = 256 };

static Shape *shape_new(Vm *vm, Class *owner, uint32_t key_count) {
    Shape *shape = heap_allocate_zeroed(vm, TYPE_SHAPE, sizeof(Shape) + key_count * sizeof(void *));
    shape->header.length = key_count;
    shape->owner = owner;
    shape->next = vm->heap.weak.shapes;
    vm->heap.weak.shapes = shape;
    heap_remember(vm, shape);
    return shape;
}

Shape *shape_new_root(Vm *vm, Class *owner) { return shape_new(vm, owner, 0); }

static void adopt(Shape *child) {
    child->next_sibling = child->parent->first_child;
    child->parent->first_child = child;
}

Shape *shape_with(Vm *vm, Shape *shape, String *name) {
    ASSERT(name->header.flags & STRING_INTERNED && !shape->is_table);
    const uint32_t count = shape->header.length;
    uint32_t children = 0;
    for (Shape **link = &shape->first_child; *link; link = &(*link)->next_sibling, children++) {
        Shape *child = *link;
        if (child->keys[count] != name) continue;
        *link = child->next_sibling; /* To the front, where the next search finds it first. */
        adopt(child);
        return child;
    }
    if (count == MAX_RECORD_FIELDS || children == MAX_CHILDREN) return NULL;
    Shape *child = shape_new(vm, shape->owner, count + 1);
    memcpy((void *)child->keys, (void *)shape->keys, count * sizeof(void *));
    child->keys[count] = name;
    child->parent = shape;
    adopt(child);
    return child;
}

size_t shape_prune(Vm *vm) {
    for (Shape **link = &vm->heap.weak.shapes; *link;) {
        Shape *shape = *link;
        shape->first_child = NULL;
        if (is_marked(vm, shape)) link = &shape->next;
        else *link = shape->next;
    }
    size_t count = 0;
    for (Shape *shape = vm->heap.weak.shapes; shape; shape = shape->next, count++)
        if (shape->parent) adopt(shape);
    return count;
}
