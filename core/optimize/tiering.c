/* tiering.c: deciding what to optimise, and when to throw it away.
 *
 * Code goes through three phases. At first only its calls and the passes of its loops are counted.
 * After some of those, and many in the state as a whole, it gets a Profile, and its instructions
 * are recorded. Each Entrance, which is a function's start or a loop's head, then gathers heat.
 * When one is hot, the outermost entrance around it that also runs often is optimised, since that
 * will inline the rest.
 *
 * A loop is optimised by itself only where its function is seldom called. Its code leaves and is
 * entered again at each refill of the budget, because a wasm engine never replaces a function that
 * is running with the faster version that it has compiled meanwhile. */
#include "optimize/profile.h"
#include "optimize/runtime/activation.h"
#include "optimize/workspace.h"
#include "vm/bytecode/handlers.h"
#include "vm/memory/pages.h"
#include "vm/run/stack.h"

enum {
    /* The first unit costs the most, as the host has yet to compile the optimiser itself. */
    ARRIVALS_BEFORE_STARTING = 20000,
    RUNS_BEFORE_PROFILING = 60,
    RUNS_ALWAYS_RECORDED = 100,
    INSTRUCTIONS_AFTER_AN_EXIT = 300,
    HOT = 1500,
    WARM = 100,
    LUKEWARM = 3,
    OFTEN_ENTERED = 20000,
    WORK_BEFORE_OPTIMIZING = 10000,
    CALLERS_CONSIDERED = 5,
    EXITS_FOR_A_SETBACK = 8,
    NODES_PER_EXIT = 8,
    MAX_ATTEMPTS = 14,
    MAX_UNITS = 512,
    LONGEST_OPTIMIZED_CODE = 6000,
};

/* A testing build can be made to optimise at the first chance. */
static uint32_t threshold(const Vm *vm, uint32_t usual, uint32_t eager) {
    return SWITCH_OF(vm, eager) ? eager : usual;
}

static void unlink_unit(Optimizer *optimizer, const Unit *unit) {
    Unit **link = &optimizer->units;
    while (*link != unit) link = &(*link)->next;
    *link = unit->next;
    optimizer->unit_count--;
}

void tiering_discard(Vm *vm, Unit *unit) {
    Optimizer *optimizer = vm->tier.optimizer;
    Entrance *entrance = unit->entrance;
    if (!entrance) return;
    unit->entrance = NULL;
    entrance->unit = NULL;
    entrance->heat = threshold(vm, HOT - WARM, 0);
    if (!entrance->outer) entrance->profile->prototype->optimized = activation_call_out;
    unlink_unit(optimizer, unit);
    unit->next = optimizer->retired;
    optimizer->retired = unit;
    if (activation_exists(vm, unit)) activation_leave_all(vm);
}

static void free_retired(Vm *vm) {
    for (Unit **link = &vm->tier.optimizer->retired; *link;) {
        Unit *unit = *link;
        if (activation_exists(vm, unit)) {
            link = &unit->next;
            continue;
        }
        *link = unit->next;
        unit_free(unit);
    }
}

/* An exit is explained by feedback that has changed since the unit was built, or soon after. */
void tiering_note_exit(Vm *vm, Unit *unit, const Blame *blame) {
    vm->tier.optimizer->scrutiny = INSTRUCTIONS_AFTER_AN_EXIT;
    vm->tier.optimizer->suspect = unit->entrance ? blame->feedback : NULL;
    if (!unit->entrance) return;
    Feedback *feedback = blame->feedback;
    if (blame->is_hoisted) {
        feedback->met |= MET_HOISTED_EXIT;
    } else if (blame->version == feedback->version && ++feedback->exits == EXITS_FOR_A_SETBACK) {
        feedback->setbacks += feedback->setbacks < SETBACKS_TO_GIVE_UP;
        feedback_changed(feedback);
    }
    if (unit->entrance->attempts < MAX_ATTEMPTS &&
        ++unit->exits >= threshold(vm, unit->exits_tolerated, 8))
        tiering_discard(vm, unit);
}

static Refusal make_unit(Vm *vm, Graph *graph) {
    Optimizer *optimizer = vm->tier.optimizer;
    ir_finish(graph);
    ir_assign_slots(graph);
    Unit *unit = unit_new(graph);
    if (!unit) return REFUSED_NO_MEMORY;
    /* Making a unit again costs about as much as an exit for every few nodes. */
    unit->exits_tolerated = (16 + graph->node_count / NODES_PER_EXIT)
                            << (graph->entrance->attempts - 1) % MAX_ATTEMPTS;
    unit->code = vm->tier.backend->compile(graph, unit);
    if (!unit->code) {
        unit_free(unit);
        optimizer->is_refused = true;
        return REFUSED_BY_HOST;
    }
    for (uint32_t index = 0; index < unit->reference_count; index++)
        heap_keep(vm, unit->references[index]);
    for (uint32_t number = 0; number < graph->frame_count; number++)
        if (graph->frames[number].prototype)
            graph->frames[number].prototype->profile->was_optimized = true;
    unit->next = optimizer->units;
    optimizer->units = graph->entrance->unit = unit;
    if (!graph->entrance->outer) graph->entrance->profile->prototype->optimized = unit->code;
    if (++optimizer->unit_count <= MAX_UNITS) return REFUSED_NONE;
    while (unit->next) unit = unit->next;
    tiering_discard(vm, unit);
    return REFUSED_NONE;
}

/* The space to work in is of a fixed size, and is given back at once, so no limit counts it. */
static void optimize(Vm *vm, Entrance *entrance) {
    Workspace *space = NULL;
    const Heap *heap = &vm->heap;
    free_retired(vm);
    entrance->attempts++;
    entrance->refusal = entrance->end - entrance->start > LONGEST_OPTIMIZED_CODE ? REFUSED_TOO_LARGE
                        : vm->tier.optimizer->is_refused                         ? REFUSED_BY_HOST
                                                                                 : REFUSED_NONE;
    if (entrance->refusal) return;
    if (tier_has_memory(vm, 0))
        space = heap->allocator(heap->allocator_context, NULL, 0, sizeof *space);
    entrance->refusal = REFUSED_NO_MEMORY;
    if (!space) return;
    entrance->refusal = (uint8_t)build_graph(space, vm, entrance);
    if (!entrance->refusal) entrance->refusal = (uint8_t)make_unit(vm, &space->graph);
    heap->allocator(heap->allocator_context, space, sizeof *space, 0);
}

static bool may_optimize(const Entrance *entrance) {
    const bool is_top_level = !entrance->outer && entrance->profile->prototype->is_top_level;
    return !entrance->unit && !is_top_level &&
           (!entrance->refusal || entrance->refusal == REFUSED_NO_MEMORY);
}

static Entrance *innermost_entrance(const Frame *frame) {
    const Prototype *prototype = frame_prototype(frame);
    const Profile *profile = prototype->profile;
    if (!profile) return NULL;
    const uint32_t offset = (uint32_t)(frame_pc(frame) - prototype->code);
    for (uint32_t number = 1; number <= profile->loop_count; number++) {
        Entrance *loop = &profile->entrances[number];
        if (loop->start < offset && offset <= loop->end) return loop;
    }
    return profile->entrances;
}

/* A caller is chosen only if it would inline the function that is hot. */
static Entrance *choose_outermost(const Vm *vm, Entrance *hot, uint32_t warm) {
    Entrance *chosen = hot;
    const Frame *frame = vm->stack.frame;
    for (int callers = 0; callers < CALLERS_CONSIDERED && hot; callers++) {
        for (; hot; hot = hot->outer) {
            if (hot != chosen && (hot->heat < threshold(vm, warm, 2) || !may_optimize(hot)))
                return chosen;
            chosen = hot;
        }
        if (!may_be_inlined(frame_prototype(frame))) break;
        do frame--;
        while (frame > vm->stack.frames && !frame_is_script(frame));
        hot = frame_is_script(frame) ? innermost_entrance(frame) : NULL;
    }
    return chosen;
}

/* Recording is slow, and what is too large to optimise would be recorded for ever. Its inner loops
 * can still be optimised, with the feedback that they have by now. */
static void stop_recording(const Entrance *entrance) {
    Profile *profile = entrance->profile;
    tier_unwatch(profile->prototype, entrance->start, entrance->end);
    for (Entrance *loop = profile->entrances + profile->loop_count; loop > profile->entrances;
         loop--)
        if (loop->unit || may_optimize(loop))
            tier_watch(profile->prototype, loop->start, loop->end);
}

/* An entrance that has a unit gathers heat too. Coming in from the run loop is slow, so in the end
 * even a caller that seldom runs is worth optimising. */
static void heat_has_built_up(Vm *vm, Entrance *entrance, uint32_t weight) {
    if (entrance->unit) {
        Entrance *caller = choose_outermost(vm, entrance, LUKEWARM);
        entrance->heat = 0;
        if (caller != entrance) optimize(vm, caller);
        return;
    }
    entrance->heat /= 2;
    if (may_optimize(entrance))
        optimize(vm, weight > 1 ? entrance : choose_outermost(vm, entrance, WARM));
    if (entrance->refusal && entrance->refusal != REFUSED_NO_MEMORY) stop_recording(entrance);
}

static bool enter(Vm *vm, const Entrance *entrance) {
    /* An exit may pass the memory limit to rebuild objects. Only the run loop then enforces it. */
    if (!entrance->unit || vm->heap.total > vm->heap.limit) return false;
    if (vm->budget.left < REENTRY_CREDIT) {
        if (vm->budget.limits.steps - vm->budget.steps_used < 2 * STEPS_BETWEEN_CHECKS)
            return false;
        vm_check_limits(vm);
    }
    return entrance->unit && activation_enter(vm, entrance->unit);
}

/* Runs the current frame from the entrance in optimised code, if there is any by now. */
static bool arrive_at(Vm *vm, Entrance *entrance, uint32_t weight) {
    entrance->heat += weight;
    if (entrance->heat >= (entrance->unit ? OFTEN_ENTERED : threshold(vm, HOT, 3)) &&
        vm->tier.optimizer->work >= threshold(vm, WORK_BEFORE_OPTIMIZING, 0))
        heat_has_built_up(vm, entrance, weight);
    return enter(vm, entrance);
}

static bool enter_walk(Vm *vm, Prototype *callback, uint32_t variant) {
    Profile *profile = callback->profile;
    if (!profile || (profile->walk_variant && profile->walk_variant != variant)) return false;
    Entrance *entrance = &profile->walk;
    if (may_optimize(entrance) && ++entrance->heat >= threshold(vm, 2 * HOT, 3)) {
        entrance->heat /= 2;
        profile->walk_variant = variant;
        optimize(vm, entrance);
    }
    return enter(vm, entrance);
}

/* The prototype's profile, once it has run often enough to have one. */
static Profile *profile_when_due(Vm *vm, Prototype *prototype, uint32_t runs) {
    if (++prototype->heat < threshold(vm, runs, 0)) return NULL;
    if (!vm->tier.optimizer) {
        if (++vm->tier.arrivals < threshold(vm, ARRIVALS_BEFORE_STARTING, 0)) return NULL;
        vm->tier.optimizer = heap_try_resize(vm, NULL, 0, sizeof(Optimizer));
        if (!vm->tier.optimizer) return NULL;
        *vm->tier.optimizer = (Optimizer){0};
    }
    if (!vm->tier.optimizer->is_refused && profile_start(vm, prototype)) return prototype->profile;
    tier_unwatch(prototype, 0, prototype->code_length);
    return NULL;
}

/* Once anything is profiled, so is each function from its first call: it may be inlined next. */
bool tiering_enter_function(Vm *vm, uint32_t weight) {
    Prototype *prototype = frame_prototype(vm->stack.frame);
    vm->stack.frame->pc = prototype->code;
    Profile *profile = prototype->profile;
    if (!profile)
        profile = profile_when_due(vm, prototype, vm->tier.optimizer ? 0 : RUNS_BEFORE_PROFILING);
    return profile && arrive_at(vm, profile->entrances, weight);
}

/* Recording is slow, so an instruction that has run often is only sampled, at irregular intervals.
 * What follows an exit is always recorded, since it holds the reason. */
static bool is_due_for_recording(Optimizer *optimizer, const Feedback *feedback) {
    if (optimizer->scrutiny) return optimizer->scrutiny--;
    return feedback->count < RUNS_ALWAYS_RECORDED || optimizer->work * 0x9E3779B1U < UINT32_MAX / 8;
}

static bool watch(Vm *vm, Word *pc) {
    if (pc == &entry_code) {
        tiering_enter_function(vm, 1);
        return true;
    }
    Frame *frame = vm->stack.frame;
    Prototype *prototype = frame_prototype(frame);
    frame->pc = pc + 1;
    if (!prototype->profile) {
        profile_when_due(vm, prototype, RUNS_BEFORE_PROFILING);
        return false;
    }
    if (vm->tier.optimizer->is_refused) tier_unwatch(prototype, 0, prototype->code_length);
    const ptrdiff_t offset = pc - prototype->code;
    const bool records =
        is_due_for_recording(vm->tier.optimizer, &prototype->profile->feedback[offset]);
    if (records) record_prepare(vm, &prototype->profile->feedback[offset], pc, frame->base);
    if (!prototype->profile) return false; /* That ran short of memory. */
    Optimizer *optimizer = vm->tier.optimizer;
    Feedback *feedback = &prototype->profile->feedback[offset];
    const bool has_just_exited = optimizer->exited_to == pc;
    optimizer->exited_to = prototype->profile->paused_at = NULL;
    if (feedback->loop) {
        if (records && (!feedback->loop->unit || has_just_exited))
            record_registers(feedback->loop, frame->base);
        if (!has_just_exited && arrive_at(vm, feedback->loop, 1)) return true;
        frame = vm->stack.frame;
    }
    optimizer->work++;
    const uint8_t version = feedback->version;
    if (records) record_instruction(vm, feedback, pc, frame->base);
    if (feedback->version != version && optimizer->scrutiny && optimizer->suspect) {
        feedback_changed(optimizer->suspect);
        optimizer->suspect = NULL;
    }
    feedback->count += feedback->count < UINT16_MAX;
    return false;
}

static void discard_where(Vm *vm, bool (*is_gone)(const Vm *, const Object *, const void *),
                          const void *context) {
    for (Unit *unit = vm->tier.optimizer->units, *next; unit; unit = next) {
        next = unit->next;
        bool is_stale = !is_gone;
        for (uint32_t index = 0; index < unit->reference_count && !is_stale; index++)
            is_stale = is_gone(vm, unit->references[index], context);
        if (is_stale) tiering_discard(vm, unit);
    }
}

/* A member is found by way of a class or one of its shapes. */
static bool stands_for(const Vm *vm, const Object *object, const void *changed) {
    const void *owner = object->type == TYPE_SHAPE   ? ((const Shape *)object)->owner
                        : object->type == TYPE_CLASS ? ((const Class *)object)->superclass
                                                     : NULL;
    return object == changed || owner == changed;
}

static void forget(Vm *vm, const Object *changed) {
    discard_where(vm, changed ? stands_for : NULL, changed);
    if (changed && changed->type == TYPE_GLOBAL) return;
    for (Profile *profile = vm->tier.optimizer->profiles; profile; profile = profile->next)
        profile_drop_targets(vm, profile, changed ? stands_for : NULL, changed);
}

static bool is_dead(const Vm *vm, const Object *object, const void *unused) {
    return !is_marked(vm, object);
}

/* With `releases_all`, gives back what memory it can, because the state is short of it. */
static void prune(Vm *vm, bool releases_all) {
    Optimizer *optimizer = vm->tier.optimizer;
    optimizer->suspect = NULL;
    discard_where(vm, releases_all ? NULL : is_dead, NULL);
    free_retired(vm);
    releases_all = releases_all && !vm->tier.innermost;
    for (Profile **link = &optimizer->profiles; *link;) {
        Profile *profile = *link;
        if (!releases_all && is_marked(vm, profile->prototype)) {
            profile_drop_targets(vm, profile, is_dead, NULL);
            link = &profile->next;
            continue;
        }
        *link = profile->next;
        profile_free(vm, profile);
    }
    if (!releases_all) return;
    heap_try_resize(vm, optimizer->activations, optimizer->capacity * sizeof(Value), 0);
    heap_try_resize(vm, optimizer, sizeof *optimizer, 0);
    vm->tier.optimizer = NULL;
}

static void show_frames(Vm *vm) { activation_show(vm, vm->tier.innermost); }

void optimizer_attach(Vm *vm, const Backend *backend) {
    static const TierHooks hooks = {activation_call_out,
                                    watch,
                                    enter_walk,
                                    show_frames,
                                    activation_mark_all,
                                    activation_unwind,
                                    activation_leave_all,
                                    forget,
                                    prune};
    vm->tier.hooks = &hooks;
    vm->tier.backend = backend;
}

#define AS_REASON(name, reason) reason,

bool optimizer_has_optimized(const Vm *vm, const Prototype *prototype, const char **reason) {
    static const char *const reasons[] = {REFUSALS(AS_REASON)};
    const bool is_refused = vm->tier.optimizer && vm->tier.optimizer->is_refused;
    *reason = is_refused ? reasons[REFUSED_BY_HOST] : "it has not run often enough";
    if (!prototype->profile) return false;
    for (uint32_t number = 0; number <= prototype->profile->loop_count; number++)
        if (prototype->profile->entrances[number].refusal)
            *reason = reasons[prototype->profile->entrances[number].refusal];
    return prototype->profile->was_optimized;
}
