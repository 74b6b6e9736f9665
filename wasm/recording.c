/* recording.c: what web/debug asks of a state that is being recorded or replayed.
 *
 * Such a state is alone in its memory, so a copy of the memory is a checkpoint. */
#include "recording.h"
#include "bridge.h"
#include "inspect/moment.h"
#include "inspect/unseen.h"
#include "libc/memory.h"
#include "library/utf8.h"

IMPORT(stop) void js_stop(Stop stop, uint32_t site);

extern char __global_base, __data_end, __heap_base;

static void tell_host(Vm *vm, Stop stop, uint32_t site) { js_stop(stop, site); }

static void start(Vm *vm, void *unused) { recorder_start(vm, tell_host); }

EXPORT(record) bool bridge_record(Vm *vm) { return vm_protect(vm, start, NULL); }

static double id_of(Value value) {
    return preview_has_id(value) ? object_birth(as_object(value)) : 0;
}

EXPORT(gauge) double bridge_gauge(const Vm *vm, Gauge gauge) {
    const Recorder *recorder = recorder_of(vm);
    switch (gauge) {
    case GAUGE_PASSED: return recorder->timeline.passed;
    case GAUGE_OPERATIONS: return recorder->timeline.operations;
    case GAUGE_ENDED: return recorder->ended == NEVER ? -1.0 : recorder->ended;
    case GAUGE_WRITE_COUNT: return recorder->write_count;
    case GAUGE_ACCESS: return recorder->summary.access;
    case GAUGE_IS_STORE: return recorder->summary.is_store;
    case GAUGE_LIST: return id_of(recorder->summary.list);
    case GAUGE_VALUE: return id_of(recorder->value);
    case GAUGE_FOOTPRINTS: return (uintptr_t)recorder->timeline.footprints;
    case GAUGE_WATCH: return (uintptr_t)&recorder->watch;
    case GAUGE_WATCH_END: return (uintptr_t)(&recorder->watch + 1);
    case GAUGE_DATA: return (uintptr_t)&__global_base;
    case GAUGE_DATA_END: return (uintptr_t)&__data_end;
    case GAUGE_HEAP: return (uintptr_t)&__heap_base;
    default: return (uintptr_t)memory_end();
    }
}

/* Each number is -1 for never. With `arms`, the host has just copied in a watch. */
EXPORT(aim)
void bridge_aim(Vm *vm, uint32_t moment, uint32_t writes, uint32_t operation, bool arms) {
    if (arms) watch_arm(vm, &recorder_of(vm)->watch);
    recorder_aim(vm, (Aim){moment, writes, operation});
}

/* Asks for a stop after every list operation, from the next aim on. */
EXPORT(survey) void bridge_survey(Vm *vm) { recorder_of(vm)->surveys = true; }

/* Looking takes memory, and a collection takes steps, neither of which may now end the replay. */
static void lift_limits(Vm *vm) {
    Limits limits = vm->budget.limits;
    limits.memory_bytes = limits.steps = INFINITY;
    vm_set_limits(vm, limits);
    states_limit_growth(INFINITY);
}

EXPORT(follow)
void bridge_follow(Vm *vm, uint32_t operation, uint32_t offset, uint32_t count, uint32_t total,
                   uint32_t result_offset) {
    lift_limits(vm);
    recorder_follow(vm, operation, (Window){offset, count, total}, result_offset);
}

/* Asks the run to pause when it next can, so that its memory can be copied. */
EXPORT(hold) void bridge_hold(Vm *vm) { vm->budget.wants_pause = vm->wants_checkpoint = true; }

static uint32_t as_count(Value number) { return (uint32_t)fmin(as_number(number), MAX_LENGTH); }

/* Gives the line of each one's own token, and its whole span. */
static Value describe_sites(Vm *vm, const List *sites) {
    List *places = list_new(vm, list_length(sites));
    for (uint32_t at = 0; at < list_length(sites); at++) {
        const Source *source;
        const Location *location = recorder_locate(vm, as_count(sites->items[at]), &source);
        const Value line = as_list(describe_span(vm, source, location->span))->items[1];
        list_append(vm, places, LIST_OF(vm, line, describe_span(vm, source, location->extent)));
    }
    return list_value(places);
}

/* A string's `text` is cut short, so its window is of characters, as `content`. */
static Value page(Vm *vm, Value value, Window window) {
    if (value == UNSET) return UNSET;
    const Value preview = preview_new(vm, value, window);
    if (!is_string(value)) return preview;
    const char *text = as_string(value)->bytes, *end = text + string_length(as_string(value));
    const char *first = end, *last = end;
    uint32_t count = 0;
    for (; text < end; text += utf8_size(text, end), count++) {
        if (count == window.offset) first = text;
        if (count == window.offset + window.count) last = text;
    }
    report_field(vm, preview, "content",
                 string_value(string_new(vm, first, (size_t)(last - first))));
    report_number(vm, preview, "offset", window.offset);
    report_number(vm, preview, "length", count);
    return preview;
}

/* UNSET past the end of a map. */
static Value key_at(Value holder, uint32_t position) {
    if (is_list(holder)) return number_value(position);
    Entry entry;
    for (uint32_t next = 0; map_next(as_map(holder), &next, &entry);)
        if (position-- == 0) return entry.key;
    return UNSET;
}

/* A place is true, a frame's number and a name. Or it is false, an id, and a key or nil. Or
 * it is nil, an id and a position. */
static Value look_at_place(Vm *vm, Look look, Window window, const Value *place) {
    const bool is_variable = place[0] == TRUE_VALUE;
    const Frame *frame = is_variable ? script_frame_at(vm, as_count(place[1])) : NULL;
    const Value holder = is_variable ? UNSET : object_born(vm, as_number(place[1]), true);
    if (!frame && holder == UNSET) return UNSET;
    const Value key = place[0] == NIL ? key_at(holder, as_count(place[2])) : place[2];
    if (look == LOOK_PAGE)
        return page(vm,
                    frame        ? variable_find(vm, frame, key).value
                    : key == NIL ? holder
                                 : part_of(vm, holder, key),
                    window);
    Watch *watch = &recorder_of(vm)->watch;
    *watch = frame ? watch_variable(vm, frame, key) : watch_part(vm, holder, key);
    return LIST_OF(vm, number_value(watch->kind), number_value(watch->depth),
                   number_value(floor(watch->birth / BIRTHS_PER_MOMENT)));
}

typedef struct Looking {
    Look look;
    const uint64_t *message;
} Looking;

static void serve(Vm *vm, void *context) {
    Looking *looking = context;
    const Look look = looking->look;
    if (look == LOOK_COLLECT) moment_collect(vm);
    const Value *at = as_list(wire_read(vm, NULL))->items;
    const Window window = {as_count(at[0]), as_count(at[1]), as_count(at[2])};
    Value result = NIL;
    if (look == LOOK_MOMENT) result = moment_describe(vm, window);
    if (look == LOOK_CALL) result = moment_describe_call(vm, window);
    if (look == LOOK_VALUE) result = page(vm, recorder_of(vm)->value, window);
    if (look == LOOK_BRIEF) result = moment_summarize(vm, at[3] == TRUE_VALUE);
    if (look == LOOK_WRITES) result = moment_list_writes(vm);
    if (look == LOOK_SITES) result = describe_sites(vm, as_list(at[3]));
    if (look == LOOK_PAGE || look == LOOK_WATCH) result = look_at_place(vm, look, window, at + 3);
    looking->message = wire_write(vm, result);
}

static void serve_unseen(Vm *vm, void *looking) { work_unseen(vm, serve, looking); }

/* Reads the waiting message, and gives the answer, or NULL if there is no memory for it. */
EXPORT(look) const uint64_t *bridge_look(Vm *vm, Look look) {
    Looking looking = {look};
    lift_limits(vm);
    vm_protect(vm, serve_unseen, &looking);
    return looking.message;
}
