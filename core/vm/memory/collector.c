/* collector.c: when to collect, what the roots are, and the references that keep nothing alive.
 *
 * The collector is generational without moving anything. Marks stay set after a collection, so a
 * marked object is an old one, and a *minor* collection visits only what is unmarked and reachable
 * from the roots or from an old object that has changed. A *full* one starts a new epoch, which
 * makes every mark out of date at a stroke.
 *
 * A small heap has its full collection in one pause, and so does one that is short of memory. Any
 * other has it in *slices*, each added to a minor collection. Meanwhile the last epoch's marks
 * still protect their objects. Scripts run between slices and may hide an object behind one that
 * has been looked into, but the minor collection looks at the roots and at every change anyway. So
 * marking is complete when a slice finds no work left. Slices are paced by allocation and never by
 * the clock, which lets a recorded run be repeated exactly.
 *
 * Interned strings, shapes, prototypes, userdata and objects with a note are on lists that
 * must not keep them alive. Each is remembered at birth, so it dies only in a full collection, and
 * minor ones need not look at those lists. Inline caches rely on that too: they hold unmarked
 * pointers, which every full collection checks or drops. */
#include "vm/memory/collector.h"
#include "vm/memory/marker.h"
#include "vm/object/objects.h"
#include "vm/object/shape.h"
#include "vm/object/table.h"
#include "vm/run/stack.h"
#include "vm/timeline.h"

enum { SMALLEST_OLD_LIMIT = 2 << 20, KEPT_WORK_LIST = 4096, FEW_SHAPES = 4096 };

/* Searching this many instructions for dead registers takes some tens of milliseconds. */
enum { EMERGENCY_EFFORT = 1 << 20 };

/* Together these bound a pause. The nursery is smaller while its collections have a slice to do. */
enum {
    SMALLEST_NURSERY = 1 << 20,
    LARGEST_NURSERY = 2 << 20,
    NURSERY_BETWEEN_SLICES = 256 << 10,
    MARKED_FOR_EACH_BYTE = 4, /* Of the nursery. */
    SWEPT_FOR_EACH_BYTE = 8,
    LARGEST_UNSLICED_HEAP = 4 << 20,
};

typedef enum {
    COLLECT_MINOR, /* With the next slice, if a full collection is going on. */
    COLLECT_IN_SLICES,
    COLLECT_AT_ONCE,
    COLLECT_IN_EMERGENCY,
} Collection;

static void mark_roots(Vm *vm) {
    /* Dead registers below the top are marked too, and those above it are cleared. So no frame
     * ever finds a dangling value, and calls need not initialise their registers. */
    Value *top = frame_top(vm->stack.frame);
    mark_values(vm, vm->stack.values, (size_t)(top - vm->stack.values));
    vm->heap.traced_bytes += (size_t)(vm->stack.value_limit - top) * sizeof(Value);
    memset(top, 0, (size_t)(vm->stack.value_limit - top) * sizeof(Value));

    void *const roots[] = {vm->globals,
                           vm->modules,
                           vm->heap.weak.notes,
                           vm->strings.empty,
                           vm->strings.out_of_memory,
                           vm->strings.over_memory_limit,
                           vm->strings.constructor_name,
                           vm->error.hint};
    for (size_t index = 0; index < COUNT_OF(roots); index++) mark_object(vm, roots[index]);
    for (size_t type = 0; type < VISIBLE_TYPE_COUNT; type++) mark_object(vm, vm->classes[type]);
    for (size_t byte = 0; byte < 256; byte++) mark_object(vm, vm->strings.bytes[byte]);
    for (Userdata *dying = vm->heap.weak.dying; dying; dying = dying->next) mark_object(vm, dying);
    mark_values(vm, vm->roots, ROOT_COUNT);
    if (tier_is_running(vm)) vm->tier.hooks->mark(vm);
    if (vm->timeline) mark_object(vm, vm->timeline->kept);
    mark_values(vm, (const Value[]){vm->error.value, vm->error.cause}, 2);
    for (size_t index = 0; index < vm->error.frame_count; index++) {
        mark_object(vm, vm->error.frames[index].source);
        mark_object(vm, vm->error.frames[index].name);
    }
}

/* A minor collection need see only those that have been in use since the last. */
static void mark_spare_stacks(Vm *vm, bool is_full) {
    for (SpareStack *spare = vm->spare_stacks; spare && (is_full || !spare->is_old);
         spare = spare->next) {
        const Stack *stack = &spare->stack;
        mark_values(vm, stack->values, (size_t)(frame_top(stack->frame) - stack->values));
        mark_values(vm, &spare->observer_root, 1);
        spare->is_old = true;
    }
}

static void mark_visited(Vm *vm, Object *object) { mark_object(vm, object); }

/* C code may hold these with no other reference: it has just made them or looked them up. */
static void mark_emergency_roots(Vm *vm) {
    heap_visit_newest(vm, mark_visited);
    for (size_t slot = 0; vm->strings.interned && slot <= vm->strings.interned_mask; slot++)
        mark_object(vm, vm->strings.interned[slot]);
    marker_finish(vm);
    /* A shape is only ever looked up from another of the same class. */
    for (Shape *shape = vm->heap.weak.shapes; shape; shape = shape->next)
        if (is_reached(vm, shape->owner)) mark_object(vm, shape);
}

static void finalize(Vm *vm, Userdata *userdata) {
    if (userdata->finalize) userdata->finalize(vm, userdata);
    userdata->finalize = NULL;
}

/* Takes unreachable userdata, or `all`, off the list. If the host has a `farewell` hook, which runs
 * a last method such as a C class's `gc`, they wait for it on the dying list. Otherwise they are
 * finalized now. */
static void retire_userdata(Vm *vm, bool all) {
    Userdata *done = NULL;
    for (Userdata **link = &vm->heap.weak.userdata; *link;) {
        Userdata *userdata = *link;
        if (!all && is_marked(vm, userdata)) {
            link = &userdata->next;
            continue;
        }
        Userdata **list = vm->farewell && !userdata->said_farewell ? &vm->heap.weak.dying : &done;
        *link = userdata->next;
        userdata->next = *list;
        *list = userdata;
    }
    for (; done; done = done->next) finalize(vm, done);
}

/* A userdata that had no last method is finalized only after all the others have run theirs. */
static void say_farewells(Vm *vm) {
    bool (*farewell)(Vm *, Userdata *) = vm->farewell;
    if (!vm->heap.weak.dying || vm->heap.is_saying_farewell) return;
    vm->heap.is_saying_farewell = true;
    /* A method may collect, which adds to the front of the list. Those wait for another time, or
     * methods that make more userdata could keep this going for ever. */
    for (Userdata *userdata = vm->heap.weak.dying; userdata; userdata = userdata->next) {
        userdata->said_farewell = true;
        userdata->had_farewell = farewell(vm, userdata);
    }
    while (vm->heap.weak.dying) {
        Userdata *userdata = vm->heap.weak.dying;
        vm->heap.weak.dying = userdata->next;
        userdata->next = vm->heap.weak.userdata;
        vm->heap.weak.userdata = userdata;
        if (userdata->said_farewell && !userdata->had_farewell) finalize(vm, userdata);
    }
    vm->heap.is_saying_farewell = false;
}

void collector_retire_all(Vm *vm) {
    retire_userdata(vm, true);
    say_farewells(vm);
    vm->farewell = NULL;
    retire_userdata(vm, true);
}

static void prune_weak_references(Vm *vm) {
    retire_userdata(vm, false);
    for (Userdata *dying = vm->heap.weak.dying; dying; dying = dying->next) mark_object(vm, dying);
    marker_finish(vm);

    Entry entry;
    for (uint32_t position = 0;
         vm->heap.weak.notes && map_next(vm->heap.weak.notes, &position, &entry);) {
        if (is_marked(vm, as_object(entry.key))) mark_values(vm, &entry.value, 1);
        else map_remove(vm, vm->heap.weak.notes, entry.key);
    }
    marker_finish(vm);
    for (Prototype **link = &vm->heap.weak.prototypes; *link;) {
        if (is_marked(vm, *link)) link = &(*link)->next;
        else *link = (*link)->next;
    }
    string_prune_interned(vm);

    /* Slices keep every shape of a living class, so now and then it must all be done at once. */
    Heap *heap = &vm->heap;
    const size_t shapes = shape_prune(vm);
    if (!heap->is_marking) heap->needed_shapes = shapes;
    heap->has_many_shapes = shapes > heap->needed_shapes * 2 + FEW_SHAPES;

    vm_empty_member_cache(vm);
    if (heap->is_marking && !STRESSING(vm)) return;
    const bool had_died = vm_empty_caches(vm, true);
    ASSERT(!heap->is_marking || !had_died);
}

static size_t larger(size_t left, size_t right) { return left > right ? left : right; }
static size_t smaller(size_t left, size_t right) { return left < right ? left : right; }
static size_t excess(size_t left, size_t right) { return left > right ? left - right : 0; }

/* How much may be allocated before the next minor collection. It shrinks near the memory limit,
 * which would otherwise be reached first and force an emergency collection each time. */
static size_t choose_nursery(const Heap *heap, bool has_slices) {
    const size_t usual =
        has_slices ? NURSERY_BETWEEN_SLICES
                   : smaller(larger(SMALLEST_NURSERY, heap->old_bytes / 8), LARGEST_NURSERY);
    const size_t room = excess(heap->limit, heap->old_bytes);
    return usual < room / 4 ? usual : room / 4 + PAGE_BYTES;
}

/* Large strings and lists of numbers take memory, but next to no time to mark. */
static size_t untraced_bytes(const Heap *heap) {
    return excess(heap->large_bytes, heap->traced_bytes);
}

/* The next full collection waits in proportion to the work of this one. What was made during it
 * counts toward that wait. */
static void schedule_full_collection(Heap *heap, size_t made_meanwhile) {
    const size_t work = excess(heap->old_bytes, untraced_bytes(heap) / 8 * 7 + made_meanwhile);
    const size_t wait = larger(SMALLEST_NURSERY, excess(work / 3 * 2, made_meanwhile));
    heap->old_limit = larger(SMALLEST_OLD_LIMIT, heap->old_bytes + wait);
    heap->spare_page_limit =
        (choose_nursery(heap, false) + heap->old_limit - heap->old_bytes + made_meanwhile) /
        PAGE_BYTES;
}

/* One that is done at once takes over from any that was going on in slices. */
static void begin_full_collection(Vm *vm, bool has_slices) {
    Heap *heap = &vm->heap;
    heap->last_epoch = heap->epoch;
    heap->epoch = heap->epoch == UINT8_MAX ? 1 : heap->epoch + 1;
    heap->reached_bytes = heap->large_bytes = heap->traced_bytes = heap->sliced_bytes = 0;
    heap->old_bytes_at_start = heap->old_bytes;
    heap->is_marking = has_slices;
    vm_empty_member_cache(vm);
    if (has_slices) return;
    heap->last_epoch = heap->epoch;
    heap_clear_work_lists(vm, SIZE_MAX);
}

static void end_full_collection(Vm *vm, bool is_emergency) {
    Heap *heap = &vm->heap;
    prune_weak_references(vm);
    if (tier_has_begun(vm)) vm->tier.hooks->prune(vm, is_emergency);
    const size_t made_meanwhile =
        heap->is_marking ? excess(heap->old_bytes, heap->old_bytes_at_start) : 0;
    heap->old_bytes = heap->reached_bytes;
    heap->is_marking = false;
    schedule_full_collection(heap, made_meanwhile);
    if (!heap->remembered.count && !heap->cards.count) heap_clear_work_lists(vm, KEPT_WORK_LIST);
}

/* The work of a slice, in bytes. It follows the nursery, which is larger than usual only when minor
 * collections are slow in themselves. */
static size_t slice_bytes(const Vm *vm, size_t for_each_byte) {
    if (SLICING(vm)) return vm->switches.slice;
    return larger(vm->heap.young_limit, NURSERY_BETWEEN_SLICES) * for_each_byte;
}

/* Says whether marking is complete. A script can outrun it, with huge allocations or by reordering
 * a big list again and again. Then the rest is done at once, so that memory stays in proportion. */
static bool mark_slice(Vm *vm) {
    Heap *heap = &vm->heap;
    const size_t bytes = slice_bytes(vm, MARKED_FOR_EACH_BYTE);
    const size_t size = larger(heap->old_bytes_at_start, LARGEST_UNSLICED_HEAP);
    heap->sliced_bytes += bytes;
    const bool is_overdue = heap->old_bytes / 2 > size || heap->sliced_bytes / 4 > size;
    if (!marker_advance(vm, is_overdue ? SIZE_MAX : bytes)) return false;
    if (STRESSING(vm)) marker_verify(vm);
    heap->last_epoch = heap->epoch;
    return true;
}

/* Says whether that was the end of a full collection. */
static bool collect(Vm *vm, Collection kind) {
    Heap *heap = &vm->heap;
    const bool is_at_once = kind >= COLLECT_AT_ONCE;
    tier_show_frames(vm);
    heap_end_runs(vm);
    if (kind != COLLECT_MINOR) begin_full_collection(vm, !is_at_once);
    const size_t reached_before = heap->reached_bytes, traced_before = heap->traced_bytes;
    mark_reported(vm);
    if (STRESSING(vm) && !is_at_once) marker_verify(vm);
    mark_roots(vm);
    mark_spare_stacks(vm, kind != COLLECT_MINOR);
    if (kind == COLLECT_IN_EMERGENCY) mark_emergency_roots(vm);
    marker_finish(vm);
    /* The next minor collection may have to look into as many old objects as this one did, so it
     * waits until that much has been allocated. That keeps the total linear. */
    const size_t repeated =
        excess(heap->traced_bytes - traced_before, heap->reached_bytes - reached_before);

    /* The first pause has no slice, since its nursery was a large one. */
    const bool is_full =
        is_at_once || (kind == COLLECT_MINOR && heap->is_marking && mark_slice(vm));
    if (vm->after_marking) vm->after_marking(vm);
    if (is_full) end_full_collection(vm, kind == COLLECT_IN_EMERGENCY);
    heap_reclaim(vm, is_full);
    heap_sweep(vm, is_at_once ? SIZE_MAX : slice_bytes(vm, SWEPT_FOR_EACH_BYTE));

    heap->young_limit =
        larger(choose_nursery(heap, heap->is_marking || heap->is_sweeping), repeated);
    heap->young_bytes = 0;
    heap->is_postponing = false;
    heap->needs_full_collection = false;
    return is_full;
}

/* `overshoot` is what went past the nursery. It was made just now, and will very likely survive. */
static Collection choose_collection(const Vm *vm, size_t overshoot) {
    const Heap *heap = &vm->heap;
    if (heap->needs_full_collection) return COLLECT_AT_ONCE;
    if (heap->is_marking) return COLLECT_MINOR;
    if (SLICING(vm)) return COLLECT_IN_SLICES;
    if (STRESSING(vm) && heap->checkpoint % 7 == 0) return COLLECT_AT_ONCE;
    if (heap->old_bytes + overshoot <= larger(heap->old_limit, SMALLEST_OLD_LIMIT))
        return COLLECT_MINOR;
    const size_t work = excess(heap->old_bytes, untraced_bytes(heap));
    return work > LARGEST_UNSLICED_HEAP && !heap->has_many_shapes && OPTIMIZING(vm)
               ? COLLECT_IN_SLICES
               : COLLECT_AT_ONCE;
}

/* A recording still shows variables that have had their last use. And the optimiser lifts the limit
 * while it rebuilds frames, which are then half written. */
static bool needs_every_variable(const Vm *vm) {
    return vm->timeline || (tier_is_running(vm) && vm->heap.limit == SIZE_MAX);
}

bool collector_run_early(Vm *vm, uint32_t effort) {
    const Heap *heap = &vm->heap;
    if (heap->is_marking || heap->needs_full_collection || vm->timeline || heap_has_newest(vm))
        return false;
    stack_clear_leftovers(vm, effort);
    collect(vm, COLLECT_MINOR);
    return true;
}

void collector_prepare_for(Vm *vm, uint32_t items) {
    const bool is_worthwhile =
        vm->heap.is_postponing && items >= NURSERY_BETWEEN_SLICES / sizeof(Value);
    if ((is_worthwhile || STRESSING(vm)) && choose_collection(vm, 0) == COLLECT_MINOR)
        collector_run_early(vm, items / 64);
}

/* A huge result is always alive at the checkpoint straight after its built-in. Collecting there
 * would make it old, and its memory would lie idle until a full collection. So that waits, once,
 * for another nursery's worth or for the next big list, by when such a result has often been
 * dropped. */
static bool postpone(Vm *vm) {
    Heap *heap = &vm->heap;
    if (heap->young_bytes < heap->young_limit + LARGEST_NURSERY || heap->is_postponing ||
        heap->is_marking || heap->total > heap->limit / 2)
        return false;
    heap->young_limit = heap->young_bytes + SMALLEST_NURSERY;
    return heap->is_postponing = true;
}

bool collector_run_emergency(Vm *vm) {
    if (vm->heap.had_emergency || !vm->stack.frame) return false;
    stack_clear_leftovers(vm, needs_every_variable(vm) ? 0 : EMERGENCY_EFFORT);
    collect(vm, COLLECT_IN_EMERGENCY);
    /* This has made the caller's new objects old. The caller does not know, and will change them
     * without heap_changed, so the next collection must be a full one. Nor may there be a second
     * emergency before a checkpoint: it would no longer take them for new, and would free them. */
    vm->heap.needs_full_collection = vm->heap.had_emergency = vm->wants_checkpoint = true;
    return true;
}

void vm_checkpoint(Vm *vm) {
    Heap *heap = &vm->heap;
    heap_begin_operation(vm);
    if (!vm->wants_checkpoint) return;
    vm->wants_checkpoint = STRESSING(vm);
    heap->checkpoint++;
    heap->had_emergency = false;
    if (vm->stack.retired) stack_free_retired(vm);
    if (!heap->young_limit) heap->young_limit = SMALLEST_NURSERY;
    const size_t young_limit = heap->young_limit;
    const bool is_due = heap->young_bytes > young_limit &&
                        (vm->timeline ? vm->timeline->may_collect : !postpone(vm));
    /* Collecting at every chance makes each object old before it is stored, which would hide a
     * missing heap_changed. So stress can be set to collect at every Nth. */
    const bool is_forced = STRESSING(vm) && heap->checkpoint % vm->switches.stress == 0;
    if (!is_due && !heap->needs_full_collection && !is_forced) return;
    const bool is_full =
        collect(vm, choose_collection(vm, is_due ? heap->young_bytes - young_limit : 0));
    if (is_full || STRESSING(vm)) stack_fit(vm);
    say_farewells(vm);
}

size_t vm_collect_garbage(Vm *vm) {
    Heap *heap = &vm->heap;
    size_t before = heap->old_bytes + heap->young_bytes;
    for (size_t index = 1; index < SIZE_CLASS_COUNT; index++)
        before -= (size_t)(heap->classes[index].limit - heap->classes[index].cursor);
    stack_clear_leftovers(vm, 0);
    heap->needs_full_collection = vm->wants_checkpoint = true;
    vm_checkpoint(vm);
    heap_free_spare_large(vm, SIZE_MAX);
    return before > heap->old_bytes ? before - heap->old_bytes : 0;
}

/* Notes are keyed by address. A string is tagged as a plain object so that its text is not
 * compared. */
static Value note_key(const void *object) { return TAGGED(TAG_OBJECT, (uintptr_t)object); }

Value vm_note(Vm *vm, const void *object) {
    return vm->heap.weak.notes ? map_get(vm, vm->heap.weak.notes, note_key(object)) : UNSET;
}

void vm_add_note(Vm *vm, void *object, Value note) {
    if (!vm->heap.weak.notes) vm->heap.weak.notes = map_new_hidden(vm);
    map_set(vm, vm->heap.weak.notes, note_key(object), note);
    heap_keep(vm, object);
    if (is_object(note)) heap_keep(vm, as_object(note));
}

uint32_t vm_identity(Vm *vm, Value object) {
    const Value known = vm_note(vm, as_object(object));
    if (known != UNSET) return (uint32_t)as_number(known);
    vm_add_note(vm, as_object(object), number_value(++vm->last_identity));
    return vm->last_identity;
}

Value vm_identified(Vm *vm, uint32_t identity) {
    Entry entry;
    for (uint32_t position = 0;
         vm->heap.weak.notes && map_next(vm->heap.weak.notes, &position, &entry);)
        if (entry.value == number_value(identity)) return object_value(as_object(entry.key));
    return UNSET;
}
