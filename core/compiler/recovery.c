/* recovery.c: emitting the code that lets a state recover from a full heap. */
#include "compiler/recovery.h"

#include "vm/memory/collector.h"

static Value recover_stage(Vm *vm, Value *slots, Value result) {
    vm->heap.recoveries_left--;
    vm_collect_garbage(vm);
    if (!heap_is_crowded(vm, vm->heap.old_bytes)) vm->heap.recoveries_left = 0;
    vm_check_limits(vm); /* It has taken time, but the script is not to pay steps for it. */
    return NIL;
}

/* A collection may move the stack, which the run loop allows for after a task's stage. */
static Value recover(Vm *vm, Value self, Args args) {
    if (!vm->heap.recoveries_left) return NIL;
    task_begin(vm, recover_stage, 0);
    return PENDING;
}

static const Method recover_row = {.name = "recover", .body = recover};

void emit_recovery(Emitter *emitter, const Node *statement) {
    if (!emitter->vm->heap.recoveries_left || emitter->enclosing || emitter->loop) return;
    if (!emitter->is_reachable) return;
    for (Register spent = emitter->next_free; spent < emitter->prototype->frame_size; spent++)
        emit_load(emitter, spent, NIL);
    Node *unused = node_constant(emitter->tree, statement->span, NIL);
    Node *call = node_primitive(emitter->tree, statement->span, &recover_row, unused, NULL, NULL);
    compile_into(emitter, call, DISCARD);
}
