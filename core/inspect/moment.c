/* moment.c: describing the frames, variables and objects at one moment. */
#include "inspect/moment.h"

#include "inspect/unseen.h"

/* These keep a description small, however deep the calls or wide the data. */
enum { FRAMES_WITH_ITEMS = 32, MOST_OBJECTS = 200 };

typedef struct Survey {
    Window window;
    Map *seen;   /* Its keys are the objects in `found`. */
    List *found; /* In the order in which the frames reach them. */
    List *pointers;
} Survey;

static void reach(Vm *vm, const Survey *survey, Value value) {
    if (!preview_has_id(value) || list_length(survey->found) == MOST_OBJECTS) return;
    const Value key = number_value(object_birth(as_object(value)));
    if (map_find(vm, survey->seen, key)) return;
    map_set(vm, survey->seen, key, TRUE_VALUE);
    list_append(vm, survey->found, value);
}

static Value report_variable(Vm *vm, List *variables, Value name, Value value, Window window) {
    const Value variable = report_item(vm, variables);
    report_field(vm, variable, "name", name);
    report_field(vm, variable, "value", preview_new(vm, value, window));
    return variable;
}

static Value follow_path(Vm *vm, const Frame *frame, const List *path) {
    Value value = variable_find(vm, frame, path->items[0]).value;
    for (uint32_t at = 1; at < list_length(path); at += 2) {
        const Value name = path->items[at];
        const bool is_field = path->items[at + 1] == TRUE_VALUE;
        value = part_of(vm, value, is_field ? name : variable_find(vm, frame, name).value);
    }
    return value;
}

static void report_pointers(Vm *vm, const Survey *survey, const Frame *frame, uint32_t index) {
    const Value subscripts = symbols_of(vm, frame_prototype(frame))->subscripts;
    for (uint32_t row = 0; row < ROW_COUNT(Subscript, subscripts); row++) {
        const Subscript *subscript = &ROWS_OF(Subscript, subscripts)[row];
        const Binding binding = variable_find(vm, frame, subscript->name);
        const Value list = follow_path(vm, frame, as_list(subscript->path));
        const double position = as_number(binding.value);
        /* A position may be one past either end, where a search or a loop leaves it. */
        if (subscript->offset < binding.start || subscript->offset >= binding.end ||
            !is_list(list) || position != trunc(position) || position < -1 ||
            position > list_length(as_list(list)))
            continue;
        const Value pointer = report_item(vm, survey->pointers);
        report_number(vm, pointer, "frame", index);
        report_field(vm, pointer, "name", subscript->name);
        report_number(vm, pointer, "list", object_birth(as_object(list)));
        report_number(vm, pointer, "position", position);
        report_field(vm, pointer, "isDirect", subscript->is_direct);
    }
}

static bool is_hidden(Vm *vm, const Frame *frame, const Binding *binding) {
    const Binding meant = variable_find(vm, frame, binding->name);
    return meant.home != binding->home || meant.slot != binding->slot ||
           meant.box != binding->box || meant.start != binding->start;
}

static void report_frame(Vm *vm, const Survey *survey, List *frames, const Frame *frame) {
    const Prototype *prototype = frame_prototype(frame);
    const uint32_t index = list_length(frames);
    const bool has_items = index < FRAMES_WITH_ITEMS || prototype->is_top_level;
    const Value report = report_item(vm, frames);
    report_field(vm, report, "name", string_value(prototype_title(vm, prototype)));
    report_number(vm, report, "site", recorder_site_of(vm, frame));
    List *variables = report_list(vm, report, "variables");
    Binding binding;
    for (uint32_t position = 0; variable_next(vm, frame, &position, &binding);) {
        if (is_hidden(vm, frame, &binding)) continue;
        const Value variable = report_variable(vm, variables, binding.name, binding.value,
                                               has_items ? survey->window : window_of(0, 0));
        if (binding.home == HOME_CAPTURE) report_field(vm, variable, "isCaptured", TRUE_VALUE);
        if (has_items) reach(vm, survey, binding.value);
    }
    if (has_items) report_pointers(vm, survey, frame, index);
}

/* Each object has its own items and no more. Those that are objects have their turn later. */
static void report_objects(Vm *vm, const Survey *survey, List *objects) {
    const uint32_t count = survey->window.count;
    for (uint32_t next = 0; next < list_length(survey->found); next++) {
        const Value object = survey->found->items[next];
        const uint32_t shown =
            as_object(object)->length < count ? as_object(object)->length : count;
        list_append(vm, objects, preview_new(vm, object, window_of(0, shown)));
        Entry entry;
        for (uint32_t at = 0, position = 0; at < shown; at++)
            if (is_list(object)) reach(vm, survey, as_list(object)->items[at]);
            else if (map_next(as_map(object), &position, &entry)) reach(vm, survey, entry.value);
    }
}

Value moment_describe(Vm *vm, Window window) {
    const Recorder *recorder = recorder_of(vm);
    const Value moment = map_value(map_new(vm));
    const Survey survey = {window, map_new(vm), list_new(vm, 0),
                           report_list(vm, moment, "pointers")};
    List *frames = report_list(vm, moment, "frames");
    for (const Frame *frame = vm->stack.frame; frame > vm->stack.frames; frame--)
        if (frame_is_script(frame)) report_frame(vm, &survey, frames, frame);
    if (recorder->value != UNSET) {
        report_field(vm, moment, "value", preview_new(vm, recorder->value, window));
        reach(vm, &survey, recorder->value);
    }
    report_objects(vm, &survey, report_list(vm, moment, "objects"));
    if (recorder->ended != NEVER && recorder->ended == recorder->timeline.followed)
        report_field(vm, moment, "operation", recorded(vm)->items[RECORDED_EVENT]);
    return moment;
}

Value moment_describe_call(Vm *vm, Window window) {
    const Frame *frame = vm_script_frame(vm);
    const Prototype *prototype = frame_prototype(frame);
    const Value call = map_value(map_new(vm));
    report_field(vm, call, "name", string_value(prototype_title(vm, prototype)));
    List *arguments = report_list(vm, call, "args");
    const uint32_t last = prototype->parameter_count + prototype->has_rest;
    Binding binding;
    for (uint32_t position = 0; variable_next(vm, frame, &position, &binding);)
        if (binding.home == HOME_REGISTER && binding.slot > 0 && binding.slot <= last)
            report_variable(vm, arguments, binding.name, binding.value, window);
    return call;
}

/* The variables that hold `list`, in the innermost frame that has any. */
static void report_holders(Vm *vm, List *names, Value list) {
    const Frame *frame = vm->stack.frame;
    for (; frame > vm->stack.frames && !list_length(names); frame--) {
        Binding binding;
        for (uint32_t position = 0;
             frame_is_script(frame) && variable_next(vm, frame, &position, &binding);)
            if (binding.value == list) list_append(vm, names, binding.name);
    }
}

Value moment_summarize(Vm *vm, bool is_operation) {
    const Recorder *recorder = recorder_of(vm);
    const Value brief = map_value(map_new(vm));
    report_field(vm, brief, "frame",
                 string_value(prototype_title(vm, frame_prototype(vm_script_frame(vm)))));
    if (recorder->value != UNSET)
        report_field(vm, brief, "value", preview_new(vm, recorder->value, window_of(0, 0)));
    if (!is_operation) return brief;
    report_word(vm, brief, "op", recorder->summary.op);
    report_number(vm, brief, "access", recorder->summary.access);
    report_holders(vm, report_list(vm, brief, "holders"), recorder->summary.list);
    return brief;
}

Value moment_list_writes(Vm *vm) {
    List *writes = list_new(vm, 0);
    for (uint32_t index = 0; index < recorder_function_count(vm); index++) {
        const Prototype *prototype = as_address(recorder_function(vm, index)->prototype);
        const Word *end = prototype->code + prototype->code_length;
        bool is_in_head = !prototype->is_top_level;
        for (const Word *pc = prototype->code; pc < end; pc += opcode_length(pc->plain)) {
            if (pc->plain != OP_MARK) continue;
            is_in_head &= pc->b != MARK_STATEMENT;
            if (!pc[MARK_TALLY].value || pc->b == MARK_WRITE_ENTRY) continue;
            const Tally *tally = (const Tally *)&pc[MARK_TALLY];
            const Value fields[] = {number_value((uint32_t)pc[MARK_SITE].value),
                                    number_value(tally->count), number_value(tally->last),
                                    pc[MARK_NAME].value, boolean_value(is_in_head)};
            list_append_items(vm, writes, fields, COUNT_OF(fields));
        }
    }
    return list_value(writes);
}

void moment_collect(Vm *vm) {
    list_set(vm, recorded(vm), RECORDED_VALUE, recorder_of(vm)->value);
    vm_collect_garbage(vm);
}
