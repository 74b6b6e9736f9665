/* recorder.c: the observer of a recorded run, which stops it at the moment asked for. */
#include "inspect/recorder.h"

#include "inspect/facts.h"
#include "inspect/unseen.h"
#include "vm/memory/pages.h"

uint32_t recorder_function_count(const Vm *vm) {
    return list_length(recorded(vm)) - RECORDED_FUNCTIONS;
}

const Symbols *recorder_function(const Vm *vm, uint32_t index) {
    return ROWS_OF(Symbols, recorded(vm)->items[RECORDED_FUNCTIONS + index]);
}

const Symbols *symbols_of(Vm *vm, const Prototype *prototype) {
    return ROWS_OF(Symbols, vm_note(vm, prototype));
}

const Location *recorder_locate(const Vm *vm, uint32_t site, const Source **source) {
    uint32_t first = 0;
    for (uint32_t count = recorder_function_count(vm); count > 1; count -= count / 2)
        if (recorder_function(vm, first + count / 2)->first_site <= site) first += count / 2;
    const Symbols *symbols = recorder_function(vm, first);
    const Prototype *prototype = as_address(symbols->prototype);
    *source = prototype->source;
    return &prototype->locations[site - symbols->first_site];
}

uint32_t recorder_site_of(Vm *vm, const Frame *frame) {
    const Prototype *prototype = frame_prototype(frame);
    return (uint32_t)symbols_of(vm, prototype)->first_site +
           (uint32_t)(frame_location(frame) - prototype->locations);
}

/* The function is kept for good, since the host may ask about its sites at any later time. */
static void number_sites(Vm *vm, const Symbols *symbols) {
    Recorder *recorder = recorder_of(vm);
    Prototype *prototype = as_address(symbols->prototype);
    const Value kept =
        list_value(list_from(vm, (const Value *)symbols, sizeof *symbols / sizeof(Value)));
    ROWS_OF(Symbols, kept)->first_site = recorder->site_count;
    list_append(vm, recorded(vm), kept);
    vm_add_note(vm, prototype, kept);
    const Word *end = prototype->code + prototype->code_length;
    for (Word *pc = prototype->code; pc < end; pc += opcode_length(pc->plain))
        if (pc->plain == OP_MARK) pc[MARK_SITE].value += recorder->site_count;
    recorder->site_count += prototype->location_count;
}

/* The run loop must hand over the last moment of each chapter too, and all that a watch may need.
 */
static void set_next_stop(Recorder *recorder) {
    Timeline *timeline = &recorder->timeline;
    const uint32_t chapter_end = timeline->passed | (CHAPTER_LENGTH - 1);
    const uint32_t aimed = recorder->aim.moment;
    timeline->next_stop = aimed >= timeline->passed && aimed < chapter_end ? aimed : chapter_end;
    timeline->write_stop = recorder->watch.kind ? 0 : recorder->aim.writes;
    if (watch_polls(&recorder->watch) || recorder->surveys) timeline->next_stop = 0;
}

void recorder_aim(Vm *vm, Aim aim) {
    Recorder *recorder = recorder_of(vm);
    recorder->aim = aim;
    if (aim.operation != NEVER) recorder->timeline.followed = aim.operation;
    set_next_stop(recorder);
}

void recorder_follow(Vm *vm, uint32_t operation, Window window, uint32_t result_offset) {
    Recorder *recorder = recorder_of(vm);
    recorder->reporter.window = window;
    recorder->reporter.begin = facts_begin;
    recorder->result_offset = result_offset;
    recorder->timeline.followed = operation;
}

static void pass_moment(Vm *vm, uint32_t site, MomentKind kind, uint32_t ended, Value value) {
    Recorder *recorder = recorder_of(vm);
    const uint32_t moment = recorder->timeline.passed;
    const bool is_aimed =
        moment == recorder->aim.moment || (ended != NEVER && ended == recorder->aim.operation);
    timeline_pass(vm, site, kind);
    if (moment < recorder->timeline.next_stop && !is_aimed) return;
    recorder->ended = ended;
    recorder->value = value;
    if (watch_has_changed(vm, &recorder->watch)) recorder->listener(vm, STOP_CHANGED, NEVER);
    if (recorder->timeline.passed % CHAPTER_LENGTH == 0)
        recorder->listener(vm, STOP_CHAPTER, NEVER);
    if (recorder->surveys && kind == MOMENT_OPERATION) recorder->listener(vm, STOP_SURVEYED, NEVER);
    if (is_aimed) recorder->listener(vm, STOP_MOMENT, NEVER);
    set_next_stop(recorder);
}

static void reach_write(Vm *vm, const Word *pc, Value holder) {
    Recorder *recorder = recorder_of(vm);
    const uint32_t site = (uint32_t)pc[MARK_SITE].value;
    const Value name = pc[MARK_NAME].value;
    if (watch_is_written(vm, &recorder->watch, holder, name))
        recorder->listener(vm, STOP_WATCHED, site);
    if (recorder->timeline.passed < recorder->aim.writes) return;
    if (holder == UNSET) recorder->value = variable_find(vm, vm->stack.frame, name).value;
    else recorder->value = has_fields(holder) ? map_get(vm, as_map(holder), name) : UNSET;
    recorder->write_count = ((const Tally *)&pc[MARK_TALLY])->count;
    recorder->listener(vm, STOP_WRITE, site);
}

/* A store into a list is an operation, and is noticed as one. */
static void reach_entry(Vm *vm, const Word *pc, Value holder, Value key) {
    Recorder *recorder = recorder_of(vm);
    if (has_fields(holder) && watch_is_written(vm, &recorder->watch, holder, key))
        recorder->listener(vm, STOP_WATCHED, (uint32_t)pc[MARK_SITE].value);
}

static Value reach_mark(Vm *vm, Word *pc, Value *base) {
    const Value operand = REGISTER(pc->a);
    const uint32_t site = (uint32_t)pc[MARK_SITE].value;
    if (pc->b == MARK_WRITE_ENTRY)
        reach_entry(vm, pc, operand, base[(uint32_t)as_number(pc[MARK_NAME].value)]);
    else if (pc->b >= MARK_WRITE) reach_write(vm, pc, pc->b == MARK_WRITE_FIELD ? operand : UNSET);
    else if (pc->b == MARK_STATEMENT) pass_moment(vm, site, MOMENT_STATEMENT, NEVER, UNSET);
    else pass_moment(vm, site, MOMENT_RETURN, NEVER, pc->b == MARK_RETURN ? operand : NIL);
    return PENDING;
}

/* What is known of an operation in progress. It is also the slots of its task, if it has one. */
typedef struct Running {
    Value subject, number, site, effect;
    Value op;   /* The address of its name. */
    Value list; /* The subject or, as in `item in list`, the operand. */
    Value first_birth;
    Value position; /* Of a splice or a store, if its list is being watched. */
    Value length;
} Running;

static Summary summarize(const Running *running, Value result, bool is_in_place) {
    const bool is_new =
        preview_has_id(result) && object_birth(as_object(result)) > as_number(running->first_birth);
    return (Summary){(const char *)(uintptr_t)running->op,
                     is_list(running->list) ? running->list : UNSET,
                     is_in_place ? USAGE_CHANGE
                     : is_new    ? USAGE_MAKE
                                 : USAGE_READ,
                     running->effect == EFFECT_STORE};
}

static Value end_operation(Vm *vm, const Running *running, Value result) {
    Recorder *recorder = recorder_of(vm);
    const ListEffect effect = (ListEffect)running->effect;
    const Value subject = running->subject;
    const bool is_in_place = change_is_in_place(effect, subject, result);
    if (watch_polls(&recorder->watch)) {
        const Touch touch = {is_in_place ? subject : UNSET,
                             result,
                             effect,
                             (uint32_t)running->position,
                             (uint32_t)running->length,
                             as_number(running->first_birth)};
        if (watch_is_touched(vm, &recorder->watch, &touch))
            recorder->listener(vm, STOP_WATCHED, NEVER);
    }
    Value outcome = is_in_place ? subject : result;
    if (recorder->timeline.passed >= recorder->timeline.next_stop) {
        recorder->summary = summarize(running, result, is_in_place);
        /* The engine works out `not in` and `!=` as their opposites, and negates them afterwards.
         */
        const Location *location = frame_location(vm_script_frame(vm));
        if (location->is_negated && is_boolean(result)) {
            recorder->summary.op = negated_name(location);
            outcome = boolean_value(result == FALSE_VALUE);
        }
    }
    pass_moment(vm, (uint32_t)running->site, MOMENT_OPERATION, (uint32_t)running->number, outcome);
    return result;
}

static Value operation_stage(Vm *vm, Value *slots, Value result) {
    const Running running = *(Running *)slots;
    return end_operation(vm, &running, result);
}

static Value record_operation(Vm *vm, const Method *row, Value self, Args args) {
    if (!is_list_operation(row, self, args)) return row->body(vm, self, args);
    const Frame *frame = vm_script_frame(vm);
    if (!frame) return row->body(vm, self, args);
    Recorder *recorder = recorder_of(vm);
    Timeline *timeline = &recorder->timeline;
    KnownSite *known = timeline_known_site(timeline, frame->pc);
    if (known->next != frame->pc) *known = (KnownSite){frame->pc, recorder_site_of(vm, frame)};
    Args others = args;
    Running running = {operation_subject(row, self, &others), timeline->operations++, known->site,
                       row->effect, (uintptr_t)row->name};
    running.list = is_list(running.subject) || row->effect == EFFECT_CREATE
                       ? running.subject
                       : arg_or(others, 0, UNSET);
    /* A literal has been made already. */
    running.first_birth = number_value(row->effect == EFFECT_CREATE ? 0 : timeline->last_birth);
    if (watch_polls(&recorder->watch) && running.subject == recorder->watch.holder &&
        is_list(running.subject)) {
        running.length = list_length(as_list(running.subject));
        running.position =
            (uint32_t)fmin(change_position(vm, row, as_list(running.subject), others), MAX_LENGTH);
    }
    const bool is_followed = running.number == timeline->followed && recorder->reporter.begin;
    if (!is_followed && row->effect >= EFFECT_MEASURE && row->effect <= EFFECT_STORE) {
        recorder->running = (uint32_t)running.number;
        const Value result = row->body(vm, self, args);
        ASSERT(result != PENDING);
        recorder->running = NEVER;
        return end_operation(vm, &running, result);
    }
    *(Running *)task_begin(vm, operation_stage, sizeof running / sizeof(Value)) = running;
    return task_await(vm, is_followed
                              ? operation_follow(vm, row, self, args, (uint32_t)running.number)
                              : row->body(vm, self, args));
}

static void describe_failure(Vm *vm, void *operation) { facts_end(vm, operation, UNSET); }

/* An operation that fails has no end. The moment of the error stands for it. */
static void reach_error(Vm *vm) {
    Recorder *recorder = recorder_of(vm);
    const Timeline *timeline = &recorder->timeline;
    const Frame *script = vm_script_frame(vm);
    uint32_t failed = recorder->running;
    recorder->running = NEVER;
    /* A replay could not repeat a timeout. And one error may be caught and passed on many times. */
    const Footprint *last = &timeline->footprints[(timeline->passed - 1) % CHAPTER_LENGTH];
    if (!script || vm->error.kind >= FIRST_FATAL_ERROR ||
        last->place % MOMENT_KIND_COUNT == MOMENT_ERROR)
        return;
    for (const Frame *frame = vm->stack.frame; failed == NEVER && frame > script; frame--)
        if (frame->stage == operation_stage)
            failed = (uint32_t)((const Running *)frame->base)->number;
    Operation *followed = failed == timeline->followed ? operation_from(vm, vm->stack.frame) : NULL;
    if (followed) work_unseen(vm, describe_failure, followed);
    pass_moment(vm, recorder_site_of(vm, script), MOMENT_ERROR, failed, vm->error.value);
}

void recorder_start(Vm *vm, StopListener listener) {
    static const Observer observer = {record_operation, OPERATION_NOTES, number_sites, reach_mark,
                                      reach_error};
    Recorder *recorder = memset(blob_new(vm, sizeof(Recorder)), 0, sizeof(Recorder));
    recorder->reporter = (Reporter){.end = facts_end, .most_origins = MAX_LENGTH};
    recorder->listener = listener;
    recorder->running = recorder->timeline.followed = NEVER;
    vm->roots[ROOT_OBSERVER] = blob_value(recorder);
    vm->roots[ROOT_RECORDED] = list_value(list_from(vm, (Value[]){NIL, NIL}, RECORDED_FUNCTIONS));
    heap_end_runs(vm);
    vm->timeline = &recorder->timeline;
    vm_set_observer(vm, &observer);
    recorder_aim(vm, (Aim){NEVER, NEVER, NEVER});
}
