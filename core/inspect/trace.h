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

/* Starts to trace, counting events from 0. Keeps its state in ROOT_OBSERVER. */
void trace_start(Vm *vm, TraceListener listener, uint32_t max_events, uint32_t max_items);
/* Does nothing if tracing is off. Never raises. */
void trace_stop(Vm *vm);
