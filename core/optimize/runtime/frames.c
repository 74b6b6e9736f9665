/* frames.c: from activations to what the rest of the engine understands: roots, frames, registers.
 */
#include "optimize/runtime/activation.h"
#include "vm/memory/marker.h"
#include "vm/run/stack.h"
#include "vm/vm.h"

static Value *activation_of(Value *outgoing) {
    return outgoing - link_site(link_before(outgoing))->unit->size;
}

/* The outgoing slots before these, across any C code in between. NULL after the outermost. */
static Value *next_outward(Value *outgoing) {
    const Link *link = link_before(outgoing);
    return link_site(link) ? activation_of(outgoing) : link->outer;
}

bool activation_exists(const Vm *vm, const Unit *unit) {
    for (Value *outgoing = vm->tier.innermost; outgoing; outgoing = next_outward(outgoing)) {
        const Site *site = link_site(link_before(outgoing));
        if (site && site->unit == unit) return true;
    }
    return false;
}

static uint32_t frame_depth(const Site *site) {
    uint32_t depth = 1;
    for (uint32_t number = site->snapshot.frame; number; number = site->unit->frames[number].caller)
        depth++;
    return depth;
}

/* A shown frame has a closure that only stands in for its own, which may not even exist. The
 * recursion is bounded by the stack of activations. */
static void show(Vm *vm, Value *outgoing) {
    Link *link = link_before(outgoing);
    if (link->site & LINK_SHOWN) return;
    const Site *site = link_site(link);
    const Snapshot *snapshot = &site->snapshot;
    show(vm, activation_of(outgoing));
    const Link *below = link_before(activation_of(outgoing));
    link->site |= LINK_SHOWN;
    link->frame = below->frame + frame_depth(site);
    link->callee = below->callee + snapshot->callee_place;
    link->task_count = below->task_count;
    const IrFrame *record = &site->unit->frames[snapshot->frame];
    /* A frame's `pc` is past the instruction that it is in the middle of. */
    const Word *pc = snapshot->pc + (snapshot->occasion <= AT_REENTRY && record->prototype);
    int32_t result = snapshot->result;
    for (Frame *frame = vm->stack.frames + link->frame; frame > vm->stack.frames + below->frame;
         frame--) {
        *frame = (Frame){(Word *)pc, vm->stack.values + below->callee + record->base, result,
                         record->size, record->stage};
        frame->base[-1] = record->prototype ? closure_value(record->prototype->stand_in)
                          : record->catches ? CATCHES_ORDINARY
                                            : CATCHES_NOTHING;
        link->task_count += !record->prototype;
        pc = record->caller_pc;
        result = record->caller_result;
        record = &site->unit->frames[record->caller];
    }
}

void activation_show(Vm *vm, Value *outgoing) {
    show(vm, outgoing);
    const Link *link = link_before(outgoing);
    vm->stack.frame = vm->stack.frames + link->frame;
    vm->stack.task_count = link->task_count;
    stack_update_frame_limit(vm);
    vm->tier.is_hidden = false;
}

void activation_mark_all(Vm *vm) {
    bool is_last = true; /* Before C code. */
    for (Value *outgoing = vm->tier.innermost; outgoing; outgoing = next_outward(outgoing)) {
        const Link *link = link_before(outgoing);
        const Site *site = link_site(link);
        if (is_last && site) mark_values(vm, outgoing, link->held);
        is_last = !site;
        if (!site) continue;
        const Unit *unit = site->unit;
        const IrEntry *entries = unit->entries + site->snapshot.first_entry;
        for (uint32_t index = 0; index < site->snapshot.entry_count; index++)
            if (entries[index].place != PLACE_OBJECT &&
                entries[index].value % SOURCE_KINDS == IR_VALUE)
                mark_values(vm, activation_of(outgoing) + entries[index].value / SOURCE_KINDS, 1);
        /* Recursion has many activations of one unit. */
        const Site *outer = link_site(link_before(activation_of(outgoing)));
        for (uint32_t index = 0; (!outer || outer->unit != unit) && index < unit->reference_count;
             index++)
            mark_object(vm, unit->references[index]);
    }
}

typedef struct Rebuilding {
    const Unit *unit;
    const Snapshot *snapshot;
    const Value *activation;
    Value *places;
    Value objects[MAX_SUNK_OBJECTS];
} Rebuilding;

static Value read_source(Vm *vm, const Rebuilding *rebuilding, uint32_t source) {
    const uint32_t index = source / SOURCE_KINDS;
    switch (source % SOURCE_KINDS) {
    case FROM_CONSTANTS: return rebuilding->unit->constants[index];
    case FROM_SUNK: return rebuilding->objects[index];
    case IR_WHOLE: return whole_value(vm, (int64_t)rebuilding->activation[index]);
    case IR_BOOLEAN: return boolean_value((uint32_t)rebuilding->activation[index]);
    default: return rebuilding->activation[index];
    }
}

/* Gives where its parts go. They start as nil, since another allocation may collect. */
static Value *allocate_object(Vm *vm, Type type, void *subject, uint32_t count, Value *object) {
    Value *parts;
    void *made;
    if (type == TYPE_LIST) {
        List *list = made = list_new_small(vm, count ? count : EMPTY_LIST_CAPACITY);
        list->header.length = count;
        list->header.flags = count ? 0 : LIST_NUMBERS;
        parts = list->items;
    } else if (type == TYPE_CLOSURE) {
        parts = ((Closure *)(made = closure_new(vm, subject)))->captures;
    } else if (type == TYPE_CELL || type == TYPE_BOUND) {
        made = heap_allocate(vm, type, sizeof(Object) + count * sizeof(Value));
        parts = (Value *)((Object *)made + 1);
    } else {
        const uint32_t hint = type == TYPE_INSTANCE ? ((Shape *)subject)->owner->field_hint : 0;
        parts = ((Map *)(made = record_new(vm, type, subject, hint > count ? hint : count)))->slots;
    }
    for (uint32_t part = 0; part < count; part++) parts[part] = NIL;
    *object = object_value(made);
    return parts;
}

static void write_values(Vm *vm, void *context) {
    Rebuilding *rebuilding = context;
    const IrEntry *first = rebuilding->unit->entries + rebuilding->snapshot->first_entry;
    const IrEntry *end = first + rebuilding->snapshot->entry_count;
    Value *parts[MAX_SUNK_OBJECTS];
    uint32_t object_count = 0;
    for (const IrEntry *entry = first; entry < end; entry++) {
        if (entry->place != PLACE_OBJECT) continue;
        uint32_t count = 0;
        while (entry + 2 + count < end && entry[2 + count].place == PLACE_PART) count++;
        void *subject = as_address(read_source(vm, rebuilding, entry[1].value));
        parts[object_count] =
            allocate_object(vm, entry->value, subject, count, &rebuilding->objects[object_count]);
        object_count++;
    }
    Value *part = NULL;
    object_count = 0;
    for (const IrEntry *entry = first; entry < end; entry++) {
        if (entry->place == PLACE_OBJECT) part = parts[object_count++], entry++;
        else
            *(part ? part++ : rebuilding->places + entry->place) =
                read_source(vm, rebuilding, entry->value);
    }
}

/* The interpreter would have made the sunk objects already, so the memory limit must not stop this.
 * If memory runs out all the same, the frames are of no use and the run ends. */
static void write_values_or_fail(Vm *vm, Rebuilding *rebuilding) {
    const size_t limit = vm->heap.limit;
    vm->heap.limit = SIZE_MAX;
    const bool is_written = vm_protect(vm, write_values, rebuilding);
    vm->heap.limit = limit;
    if (!is_written) vm_throw(vm, ERROR_MEMORY_LIMIT, string_value(vm->strings.out_of_memory));
}

/* The frames must have been shown. */
void activation_rebuild(Vm *vm, Value *outgoing) {
    const Link *link = link_before(outgoing);
    const Site *site = link_site(link);
    Rebuilding rebuilding; /* Its objects are not worth clearing. */
    rebuilding.unit = site->unit;
    rebuilding.snapshot = &site->snapshot;
    rebuilding.activation = activation_of(outgoing);
    rebuilding.places = vm->stack.values + link_before(activation_of(outgoing))->callee;
    write_values_or_fail(vm, &rebuilding);
    Frame *frame = vm->stack.frames + link->frame;
    if (site->snapshot.occasion <= AT_REENTRY) frame->pc = (Word *)site->snapshot.pc;
    if (!frame_is_script(frame)) frame->result = TASK_RESULT * (int32_t)sizeof(Value);
}

void activation_unwind(Vm *vm, Value *outermost) {
    const uint32_t kept = (uint32_t)(vm->stack.frame - vm->stack.frames);
    for (bool is_last = true; vm->tier.innermost != outermost;) {
        Value *outgoing = vm->tier.innermost;
        const Link *link = link_before(outgoing);
        if (!link_site(link)) {
            activation_return_to_outer(vm, link);
            is_last = true;
            continue;
        }
        if (is_last && link->stopped_frame && link->stopped_frame <= kept)
            vm->stack.frames[link->stopped_frame].pc = link->stop[1].target;
        if (link_before(activation_of(outgoing))->frame < kept) activation_rebuild(vm, outgoing);
        vm->tier.innermost = activation_of(outgoing);
        is_last = false;
    }
}
