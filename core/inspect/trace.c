/* trace.c: an observer that follows every list operation, and sends each event as it ends. */
#include "inspect/trace.h"

#include "inspect/operation.h"
#include "inspect/unseen.h"

typedef struct Trace {
    Reporter reporter;
    TraceListener listener;
    uint32_t max_events, started;
    bool is_cut; /* The marker is due once the operations in progress have ended. */
} Trace;

static Value preview_from(Vm *vm, Value value, double offset) {
    const Window window = ((const Reporter *)reporter_of(vm))->window;
    return preview_new(vm, value, window_from(window, (uint32_t)offset));
}

/* Where a window starts so as to show `position`. */
static double window_for(const Vm *vm, double position) {
    const uint32_t count = ((const Reporter *)reporter_of(vm))->window.count;
    const uint32_t half = count / 2;
    return position < count ? 0 : fmin(position, MAX_LENGTH) - half;
}

static void begin_event(Vm *vm, Operation *operation) {
    const Operation *parent = operation_from(vm, vm->stack.frame);
    if (parent)
        report_field(vm, operation->event, "parent", map_get_c(vm, as_map(parent->event), "seq"));
    if (operation->subject == UNSET) return;
    operation->offset = window_for(vm, operation->change.first_change);
    report_field(vm, operation->event, "before",
                 preview_from(vm, operation->subject, operation->offset));
}

/* After a sort in place, moves the window to the first item that moved. */
static void show_first_change(Vm *vm, Operation *operation) {
    const List *before = as_list(operation->change.before);
    const uint32_t same = lists_common_start(before, as_list(operation->subject));
    if (same == list_length(before) || window_for(vm, same) == 0) return;
    operation->offset = window_for(vm, same);
    const Value preview = preview_from(vm, list_value(before), operation->offset);
    report_number(vm, preview, "id", vm_identity(vm, operation->subject));
    report_field(vm, operation->event, "before", preview);
}

static void describe_outcome(Vm *vm, Operation *operation, Value result) {
    const Change *change = &operation->change;
    const Value subject = operation->subject;
    const bool is_in_place = change_is_in_place((ListEffect)change->effect, subject, result);
    const bool is_changed = (is_in_place && change->effect != EFFECT_SPLICE) ||
                            (is_list(subject) && list_length(as_list(subject)) != change->length);
    if (is_in_place && change->before != subject) show_first_change(vm, operation);
    const uint32_t offset = is_changed ? (uint32_t)operation->offset : 0;
    const Value event = operation->event;
    report_field(vm, event, "result", preview_from(vm, result, result == subject ? offset : 0));
    if (is_changed) report_field(vm, event, "after", preview_from(vm, subject, offset));
    if (is_changed ? is_in_place : is_list(result) && !is_in_place)
        report_field(vm, event, "from",
                     change_origins(vm, change, as_list(is_changed ? subject : result), offset,
                                    ((const Reporter *)reporter_of(vm))->window.count));
}

static void send_event(Vm *vm, Operation *operation, Value result) {
    if (result != UNSET) describe_outcome(vm, operation, result);
    operation_conclude(vm, operation, result);
    const Frame *frame = vm_script_frame(vm);
    ((const Trace *)reporter_of(vm))
        ->listener(vm, operation->event, frame ? frame_prototype(frame)->source : NULL,
                   frame ? frame_location(frame)->extent : (Span){0});
}

static void send_marker(Vm *vm, void *trace) {
    const Value event = map_value(map_new(vm));
    report_word(vm, event, "op", "truncated");
    ((const Trace *)trace)->listener(vm, event, NULL, (Span){0});
}

/* Ends a trace that has been cut, unless an operation is in progress from `frame` down. */
static void end_if_cut(Vm *vm, const Frame *frame) {
    Trace *trace = reporter_of(vm);
    if (!trace->is_cut || operation_from(vm, frame)) return;
    work_unseen(vm, send_marker, trace);
    trace_stop(vm);
}

static void after_event(Vm *vm) { end_if_cut(vm, vm->stack.frame - 1); }

static Value trace_operation(Vm *vm, const Method *row, Value self, Args args) {
    Trace *trace = reporter_of(vm);
    if (trace->is_cut || !is_list_operation(row, self, args)) return row->body(vm, self, args);
    if (trace->started < trace->max_events)
        return operation_follow(vm, row, self, args, trace->started++);
    trace->is_cut = true;
    end_if_cut(vm, vm->stack.frame);
    return row->body(vm, self, args);
}

void trace_start(Vm *vm, TraceListener listener, uint32_t max_events, uint32_t max_items) {
    static const Observer observer = {trace_operation, OPERATION_NOTES};
    Trace *trace = blob_new(vm, sizeof(Trace));
    *trace = (Trace){{begin_event, send_event, after_event, window_of(0, max_items), max_items},
                     listener,
                     max_events};
    vm->roots[ROOT_OBSERVER] = blob_value(trace);
    vm_set_observer(vm, &observer);
}

void trace_stop(Vm *vm) {
    vm->roots[ROOT_OBSERVER] = NIL;
    vm_set_observer(vm, NULL);
}
