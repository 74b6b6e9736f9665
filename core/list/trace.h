/* trace.h: reporting each list operation as it ends.
 *
 * Events and previews are ordinary maps, lists, strings and numbers, with no sharing and no
 * cycles, so a host reads them as it reads any other value. Their fields are those of `ListEvent`
 * and `Preview` in the JavaScript API, but for `span`. */
#pragma once
#include "vm/vm.h"

/* Must run no script code, and takes no steps from the budget. `span` is the operation's whole
 * expression. `source` is NULL for the event whose `op` is "truncated", and for an operation that
 * no script asked for. */
typedef void (*TraceListener)(Vm *vm, Value event, Source *source, Span span);

/* Starts to trace, counting events from 0. Keeps its state in ROOT_TRACE. */
void trace_start(Vm *vm, TraceListener listener, uint32_t max_events, uint32_t max_items);
/* Does nothing if tracing is off. Never raises. */
void trace_stop(Vm *vm);

/* What the kernels tell the operation that is being traced, if any. Call these only while
 * `vm->tracer` is set. */
void trace_note_call(Vm *vm, const Value *arguments, uint32_t count);
void trace_note_result(Vm *vm, Value result);
/* The new list now has `length` items, and any that it has just gained came from `position`. */
void trace_note_origin(Vm *vm, uint32_t position, uint32_t length);
/* Item `i` of the outcome comes from `start + i * step`. */
void trace_note_stride(Vm *vm, int64_t start, int64_t step);
/* The operation is arithmetic, so its event shows shapes. */
void trace_note_broadcast(Vm *vm);
