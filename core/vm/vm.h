/* vm.h: making and closing a state. Layers above the VM include this header alone. */
#pragma once
#include "vm/arithmetic.h"
#include "vm/budget.h"
#include "vm/call.h"
#include "vm/class.h"
#include "vm/collector.h"
#include "vm/equality.h"
#include "vm/error.h"
#include "vm/list.h"
#include "vm/module.h"
#include "vm/objects.h"
#include "vm/operations.h"
#include "vm/shape.h"
#include "vm/source.h"

typedef struct VmOptions {
    const Language *language;
    const Host *host;
    void *host_context;
    Allocator allocator; /* NULL for the C heap. */
    void *allocator_context;
    /* Zeroed bytes for the host, directly after the Vm. If asked for, they are the host context. */
    size_t extra_size;
} VmOptions;

/* NULL, with nothing leaked, if memory runs out. */
Vm *vm_new(const VmOptions *options);
/* Finalizes every userdata and frees all memory. */
void vm_free(Vm *vm);

void *vm_default_allocator(void *context, void *block, size_t old_size, size_t new_size);
