/* operation.c: following one list operation from its start to its event. */
#include "inspect/operation.h"

#include "inspect/unseen.h"
#include "list/broadcast.h"
#include "vm/run/stack.h"

/* What a piece of unseen work needs. */
typedef struct Work {
    Operation *operation;
    const Method *row;
    Args args;
    Value value;
} Work;

static Value preview_of(Vm *vm, Value value) {
    return preview_new(vm, value, window_from(((const Reporter *)reporter_of(vm))->window, 0));
}

static void report_arguments(Vm *vm, Value map, Args args) {
    List *previews = report_list(vm, map, "args");
    for (uint32_t at = 0; at < args.count; at++)
        list_append(vm, previews, preview_of(vm, args.at[at]));
}

static void begin_event(Vm *vm, void *context) {
    const Work *work = context;
    Operation *operation = work->operation;
    operation->event = map_value(map_new(vm));
    report_word(vm, operation->event, "op", work->row->name);
    report_field(vm, operation->event, "seq", work->value);
    report_arguments(vm, operation->event, work->args);
    operation->change = change_expect(vm, work->row, operation->subject, work->args);
    ((const Reporter *)reporter_of(vm))->begin(vm, operation);
}

static void end_event(Vm *vm, void *context) {
    const Work *work = context;
    ((const Reporter *)reporter_of(vm))->end(vm, work->operation, work->value);
}

static Value finish_stage(Vm *vm, Value *slots, Value result) {
    Operation operation = *(Operation *)slots;
    vm->stack.frame->base[TASK_CATCH] = CATCHES_NOTHING;
    const Reporter *reporter = reporter_of(vm);
    if (reporter) {
        work_unseen(vm, end_event, &(Work){&operation, .value = result});
        if (reporter->ended) reporter->ended(vm);
    }
    if (result == UNSET) vm_rethrow(vm);
    return result;
}

Value operation_subject(const Method *row, Value self, Args *args) {
    if (row->effect == EFFECT_CREATE) return UNSET;
    if (is_list(self) || args->at[-2] == UNSET) return self;
    args->count--;
    return *args->at++;
}

Value operation_follow(Vm *vm, const Method *row, Value self, Args args, uint32_t number) {
    Args others = args;
    Operation operation = {
        .calls = NIL, .open_call = NIL, .groups = NIL, .chosen = NIL, .kept = NIL};
    operation.subject = operation_subject(row, self, &others);
    operation.operand = arg_or(others, 0, NIL);
    work_unseen(vm, begin_event, &(Work){&operation, row, others, number_value(number)});
    *(Operation *)task_begin(vm, finish_stage, sizeof operation / sizeof(Value)) = operation;
    task_catch(vm, true);
    return task_await(vm, row->body(vm, self, args));
}

static Operation *operation_in(const Frame *frame) {
    return !frame_is_script(frame) && frame->stage == finish_stage ? (Operation *)frame->base
                                                                   : NULL;
}

Operation *operation_from(const Vm *vm, const Frame *frame) {
    for (; frame > vm->stack.frames; frame--)
        if (operation_in(frame)) return operation_in(frame);
    return NULL;
}

static void report_shape(Vm *vm, Value preview, Value value) {
    enum { MOST_AXES = 16 };
    if (!is_map(preview)) return;
    List *shape = report_list(vm, preview, "shape");
    for (; is_list(value) && list_length(shape) < MOST_AXES; value = list_first_item(value))
        list_append(vm, shape, number_value(list_length(as_list(value))));
}

void operation_conclude(Vm *vm, const Operation *operation, Value result) {
    const Value event = operation->event;
    const Value thrown = vm->error.value;
    if (result == UNSET)
        report_field(vm, event, "error", is_string(thrown) ? thrown : preview_text(vm, thrown));
    report_field(vm, event, "calls", operation->calls);
    report_field(vm, event, "groups", operation->groups);
    report_field(vm, event, "chosen", operation->chosen);
    if (operation->change.effect != EFFECT_BROADCAST) return;
    const Map *fields = as_map(event);
    report_shape(vm, map_get_c(vm, fields, "before"), operation->subject);
    report_shape(vm, as_list(map_get_c(vm, fields, "args"))->items[0], operation->operand);
    report_shape(vm, map_get_c(vm, fields, "result"), result);
}

/* The one that the running kernel does, before or after beginning a task of its own. */
static Operation *current_operation(const Vm *vm) {
    const Frame *frame = vm->stack.frame;
    if (frame_is_script(frame) || frame == vm->stack.frames) return NULL;
    return operation_in(frame) ? operation_in(frame) : operation_in(frame - 1);
}

/* The one that a callback is called for. A function such as `sortBy` has two tasks above it: the
 * walk that finds the keys, and the one that will use them. */
static Operation *calling_operation(const Vm *vm) {
    Operation *operation = current_operation(vm);
    const Frame *frame = vm->stack.frame;
    if (operation || frame - vm->stack.frames < 2 || frame_is_script(frame - 1)) return operation;
    return operation_in(frame - 2);
}

static void begin_call(Vm *vm, void *context) {
    const Work *work = context;
    Operation *operation = work->operation;
    if (operation->calls == NIL) operation->calls = list_value(list_new(vm, 0));
    if (operation->call_count > ((const Reporter *)reporter_of(vm))->window.count) return;
    operation->open_call = map_value(map_new(vm));
    report_arguments(vm, operation->open_call, work->args);
}

static void end_call(Vm *vm, void *context) {
    const Work *work = context;
    Operation *operation = work->operation;
    report_field(vm, operation->open_call, "result", preview_of(vm, work->value));
    list_append(vm, as_list(operation->calls), operation->open_call);
    operation->open_call = NIL;
}

void operation_calls_back(Vm *vm, const Value *arguments, uint32_t count) {
    Operation *operation = calling_operation(vm);
    if (operation && operation->call_count++ <= ((const Reporter *)reporter_of(vm))->window.count)
        work_unseen(vm, begin_call, &(Work){operation, .args = args_of((Value *)arguments, count)});
}

void operation_called_back(Vm *vm, Value result) {
    Operation *operation = calling_operation(vm);
    if (!operation) return;
    operation->change.last_answer = boolean_value(value_is_true(vm, result));
    if (operation->open_call != NIL) work_unseen(vm, end_call, &(Work){operation, .value = result});
}

void operation_walked(Vm *vm, uint32_t position, Value outcome) {
    Operation *operation = calling_operation(vm);
    if (!operation) return;
    operation->change.walked = position + 1.0;
    if (operation->change.noted == NIL || !is_list(outcome)) return;
    List *origins = as_list(operation->change.noted);
    const uint32_t most = ((const Reporter *)reporter_of(vm))->most_origins;
    while (list_length(origins) < list_length(as_list(outcome)) && list_length(origins) < most)
        list_append(vm, origins, number_value(position));
}

void operation_strides(Vm *vm, int64_t start, int64_t stride) {
    Operation *operation = current_operation(vm);
    if (operation) change_note_stride(&operation->change, start, stride);
}

void operation_broadcasts(Vm *vm) {
    Operation *operation = current_operation(vm);
    if (operation) operation->change.effect = EFFECT_BROADCAST;
}

static void add_group(Vm *vm, void *context) {
    const Work *work = context;
    Operation *operation = work->operation;
    if (operation->groups == NIL) operation->groups = list_value(list_new(vm, 0));
    list_append(vm, as_list(operation->groups), work->value);
}

void operation_grouped(Vm *vm, uint32_t position, uint32_t group) {
    Operation *operation = current_operation(vm);
    if (!operation) return;
    const Window window = ((const Reporter *)reporter_of(vm))->window;
    if (position >= window.offset && position - window.offset < window.count)
        work_unseen(vm, add_group, &(Work){operation, .value = number_value(group)});
}

void operation_chose(Vm *vm, uint32_t position) {
    Operation *operation = current_operation(vm);
    if (operation) operation->chosen = number_value(position);
}
