/* trace.c: a task around each list operation, which previews the list before it starts and sends
 * the event when it ends or fails. The tasks on the stack are the operations in progress. */
#include "list/trace.h"

#include "list/broadcast.h"
#include "list/origins.h"
#include "list/preview.h"
#include "vm/run/stack.h"

typedef struct Trace {
    TraceListener listener;
    uint32_t max_events, max_items;
    uint32_t started;
    bool is_cut; /* The marker is due once the operations in progress have ended. */
} Trace;

/* A task's slots. */
typedef struct Operation {
    Change change;
    Value event, self, operand; /* The operand is the first argument. */
    Value calls, open_call;     /* Each NIL until there is one. */
    Value parent;
    double offset; /* Of the window on `self`. */
} Operation;

/* What a piece of the tracer's own work needs. */
typedef struct Work {
    const Trace *trace;
    Operation *operation;
    const char *name;
    Args args;
    Value value;
} Work;

static Value finish_step(Vm *vm, Value *slots, Value result);

static Trace *trace_of(const Vm *vm) {
    return vm->roots[ROOT_TRACE] == NIL ? NULL : as_block(vm->roots[ROOT_TRACE]);
}

static Operation *operation_in(const Frame *frame) {
    return !frame_is_script(frame) && frame->step == finish_step ? (Operation *)frame->base : NULL;
}

/* Runs `body` at no cost in steps, and with no tracing of the kernels that it uses. */
static void work_unseen(Vm *vm, void (*body)(Vm *vm, void *work), Work work) {
    int32_t budget = vm->budget.left;
    int32_t budget_granted = vm->budget.granted;
    double steps_used = vm->budget.steps_used;
    Tracer tracer = vm->tracer;
    work.trace = trace_of(vm);
    vm->budget.left = vm->budget.granted = INT32_MAX;
    vm->budget.steps_used = -INFINITY;
    vm->tracer = NULL;
    bool has_worked = vm_protect(vm, body, &work);
    vm->budget.left = budget;
    vm->budget.granted = budget_granted;
    vm->budget.steps_used = steps_used;
    vm->tracer = tracer;
    if (!has_worked) vm_rethrow(vm);
}

static void put(Vm *vm, Value map, const char *key, Value value) {
    if (value != NIL) map_set_field_c(vm, as_map(map), key, value);
}

static Value previews_of(Vm *vm, const Trace *trace, Args args) {
    List *previews = list_new(vm, args.count);
    for (uint32_t at = 0; at < args.count; at++)
        list_append(vm, previews, preview_new(vm, args.at[at], 0, trace->max_items));
    return list_value(previews);
}

/* Where a window starts so as to show `position`. */
static double window_for(const Trace *trace, double position) {
    uint32_t half = trace->max_items / 2;
    return position < trace->max_items ? 0 : fmin(position, MAX_LENGTH) - half;
}

static Value new_event(Vm *vm, const char *name) {
    Value event = map_value(map_new(vm));
    put(vm, event, "op", string_value(string_intern_c(vm, name)));
    return event;
}

static void begin_event(Vm *vm, void *context) {
    const Work *work = context;
    Operation *operation = work->operation;
    Value event = operation->event = new_event(vm, work->name);
    put(vm, event, "seq", number_value(work->trace->started));
    put(vm, event, "parent", operation->parent);
    put(vm, event, "args", previews_of(vm, work->trace, work->args));
    operation->change = change_expect(vm, work->name, operation->self, work->args);
    operation->offset = window_for(work->trace, operation->change.first_change);
    if (operation->self == UNSET) return;
    put(vm, event, "before",
        preview_new(vm, operation->self, (uint32_t)operation->offset, work->trace->max_items));
}

/* After a sort in place, moves the window to the first item that moved. */
static void show_first_change(Vm *vm, const Trace *trace, Operation *operation) {
    const List *before = as_list(operation->change.before);
    const List *after = as_list(operation->self);
    uint32_t same = 0;
    while (same < list_length(before) && before->items[same] == after->items[same]) same++;
    if (same == list_length(before) || same < trace->max_items) return;
    operation->offset = window_for(trace, same);
    Value preview =
        preview_new(vm, list_value(before), (uint32_t)operation->offset, trace->max_items);
    put(vm, preview, "id", number_value(vm_identity(vm, operation->self)));
    put(vm, operation->event, "before", preview);
}

static void describe_outcome(Vm *vm, const Trace *trace, Operation *operation, Value result) {
    const Change *change = &operation->change;
    Value self = operation->self;
    bool is_rearranged = result == self && change->effect >= EFFECT_FILL;
    bool is_changed = is_rearranged || change->effect == EFFECT_STORE ||
                      (is_list(self) && list_length(as_list(self)) != change->length);
    if (is_rearranged && change->before != self) show_first_change(vm, trace, operation);
    uint32_t offset = is_changed ? (uint32_t)operation->offset : 0;
    Value event = operation->event;
    put(vm, event, "result",
        preview_new(vm, result, result == self ? offset : 0, trace->max_items));
    if (is_changed) put(vm, event, "after", preview_new(vm, self, offset, trace->max_items));

    bool changes_in_place =
        is_rearranged || change->effect == EFFECT_SPLICE || change->effect == EFFECT_STORE;
    if (is_changed ? changes_in_place : is_list(result) && !changes_in_place)
        put(vm, event, "from",
            change_origins(vm, change, as_list(is_changed ? self : result), offset,
                           trace->max_items));
}

static void put_shape(Vm *vm, Value preview, Value value) {
    enum { MOST_AXES = 16 };
    List *shape = list_new(vm, 0);
    for (; is_list(value) && list_length(shape) < MOST_AXES; value = list_first_item(value))
        list_append(vm, shape, number_value(list_length(as_list(value))));
    if (is_map(preview)) put(vm, preview, "shape", list_value(shape));
}

static void send_marker(Vm *vm, void *context) {
    ((Work *)context)->trace->listener(vm, new_event(vm, "truncated"), NULL, (Span){0});
}

static void send_event(Vm *vm, void *context) {
    const Work *work = context;
    Operation *operation = work->operation;
    Value event = operation->event;
    Value thrown = vm->error.value;
    if (work->value != UNSET) describe_outcome(vm, work->trace, operation, work->value);
    else put(vm, event, "error", is_string(thrown) ? thrown : preview_text(vm, thrown));
    put(vm, event, "calls", operation->calls);
    if (operation->change.effect == EFFECT_BROADCAST) {
        const Map *fields = as_map(event);
        put_shape(vm, map_get_c(vm, fields, "before"), operation->self);
        put_shape(vm, as_list(map_get_c(vm, fields, "args"))->items[0], operation->operand);
        put_shape(vm, map_get_c(vm, fields, "result"), work->value);
    }
    const Frame *frame = vm_script_frame(vm);
    work->trace->listener(vm, event, frame ? frame_prototype(frame)->source : NULL,
                          frame ? frame_location(frame)->extent : (Span){0});
}

static void cut_trace(Vm *vm) {
    work_unseen(vm, send_marker, (Work){0});
    trace_stop(vm);
}

static Value finish_step(Vm *vm, Value *slots, Value result) {
    Operation operation = *(Operation *)slots;
    vm->stack.frame->base[TASK_CATCH] = CATCHES_NOTHING;
    const Trace *trace = trace_of(vm);
    if (trace) work_unseen(vm, send_event, (Work){.operation = &operation, .value = result});
    if (trace && trace->is_cut && operation.parent == NIL) cut_trace(vm);
    if (result == UNSET) vm_rethrow(vm);
    return result;
}

static Value innermost_sequence_number(Vm *vm) {
    for (const Frame *frame = vm->stack.frame; frame > vm->stack.frames; frame--)
        if (operation_in(frame)) return map_get_c(vm, as_map(operation_in(frame)->event), "seq");
    return NIL;
}

static Value trace_operation(Vm *vm, const char *name, NativeFunction perform, Value self,
                             Args args) {
    Trace *trace = trace_of(vm);
    bool is_built_in = args.at[-2] != UNSET;
    if (is_built_in && (!is_list(self) || method_is_attribute(args_method(args))))
        return perform(vm, self, args);
    if (trace->is_cut) return perform(vm, self, args);
    Operation operation = {.self = strcmp(name, "literal") == 0 ? UNSET : self,
                           .operand = arg_or(args, 0, NIL),
                           .calls = NIL,
                           .open_call = NIL,
                           .parent = innermost_sequence_number(vm)};
    if (trace->started == trace->max_events) {
        trace->is_cut = true;
        if (operation.parent == NIL) cut_trace(vm);
        return perform(vm, self, args);
    }
    work_unseen(vm, begin_event, (Work){.operation = &operation, .name = name, .args = args});
    trace->started++;
    *(Operation *)task_begin(vm, finish_step, sizeof operation / sizeof(Value)) = operation;
    task_catch(vm, true);
    return task_await(vm, perform(vm, self, args));
}

void trace_start(Vm *vm, TraceListener listener, uint32_t max_events, uint32_t max_items) {
    Trace *trace = block_new(vm, sizeof(Trace));
    *trace = (Trace){listener, max_events, max_items};
    vm->roots[ROOT_TRACE] = block_value(trace);
    vm_set_tracer(vm, trace_operation);
}

void trace_stop(Vm *vm) {
    vm->roots[ROOT_TRACE] = NIL;
    vm_set_tracer(vm, NULL);
}

/* The one that the running kernel does, before or after beginning a task of its own. */
static Operation *current_operation(const Vm *vm) {
    Operation *operation = operation_in(vm->stack.frame);
    return operation || frame_is_script(vm->stack.frame) || vm->stack.frame == vm->stack.frames
               ? operation
               : operation_in(vm->stack.frame - 1);
}

static void begin_call(Vm *vm, void *context) {
    const Work *work = context;
    work->operation->open_call = map_value(map_new(vm));
    put(vm, work->operation->open_call, "args", previews_of(vm, work->trace, work->args));
}

static void end_call(Vm *vm, void *context) {
    const Work *work = context;
    Operation *operation = work->operation;
    put(vm, operation->open_call, "result",
        preview_new(vm, work->value, 0, work->trace->max_items));
    list_append(vm, as_list(operation->calls), operation->open_call);
    operation->open_call = NIL;
}

void trace_note_call(Vm *vm, const Value *arguments, uint32_t count) {
    Operation *operation = current_operation(vm);
    if (!operation) return;
    if (operation->calls == NIL) operation->calls = list_value(list_new(vm, 0));
    if (list_length(as_list(operation->calls)) < trace_of(vm)->max_items)
        work_unseen(vm, begin_call,
                    (Work){.operation = operation, .args = {(Value *)arguments, count}});
}

void trace_note_result(Vm *vm, Value result) {
    Operation *operation = current_operation(vm);
    if (operation && operation->open_call != NIL)
        work_unseen(vm, end_call, (Work){.operation = operation, .value = result});
}

void trace_note_origin(Vm *vm, uint32_t position, uint32_t length) {
    Operation *operation = current_operation(vm);
    if (!operation) return;
    if (operation->change.noted == NIL) operation->change.noted = list_value(list_new(vm, 0));
    List *origins = as_list(operation->change.noted);
    while (list_length(origins) < length && list_length(origins) < trace_of(vm)->max_items)
        list_append(vm, origins, number_value(position));
}

void trace_note_stride(Vm *vm, int64_t start, int64_t step) {
    Operation *operation = current_operation(vm);
    if (!operation) return;
    Change *change = &operation->change;
    if (change->effect != EFFECT_OTHER && change->effect != EFFECT_STRIDE) return;
    change->effect = EFFECT_STRIDE;
    change->start = (double)start;
    change->step = (double)step;
}

void trace_note_broadcast(Vm *vm) {
    Operation *operation = current_operation(vm);
    if (operation) operation->change.effect = EFFECT_BROADCAST;
}
