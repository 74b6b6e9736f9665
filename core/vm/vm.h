/* vm.h: making and closing a state. Layers above the VM include this header alone. */
#pragma once
#include "vm/bytecode/source.h"
#include "vm/memory/collector.h"
#include "vm/object/class.h"
#include "vm/object/equality.h"
#include "vm/object/list.h"
#include "vm/object/module.h"
#include "vm/object/objects.h"
#include "vm/object/shape.h"
#include "vm/observer.h"
#include "vm/run/arithmetic.h"
#include "vm/run/budget.h"
#include "vm/run/call.h"
#include "vm/run/error.h"
#include "vm/run/operations.h"
#include "vm/run/short_text.h"
#include "vm/run/whole.h"
#include "vm/tier.h"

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

void *vm_default_allocator(void *context, void *memory, size_t old_size, size_t new_size);
