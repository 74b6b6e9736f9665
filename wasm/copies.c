/* copies.c: the fingerprints of members' copies, which keep no copy alive unless it has changed. */
#include "copies.h"

#include "vm/memory/marker.h"
#include "vm/run/stack.h"

typedef struct Copy {
    Value node;
    uint64_t fingerprint;
    String *name;     /* The built-in for the member keeps this alive. */
    ErrorFrame place; /* Of the read. */
} Copy;

/* Dead copies are checked until a collection finds them. This many runs may add to them first. */
enum { CHECKS_BETWEEN_COLLECTIONS = 16 };

static Copy *copies_of(const Vm *vm) { return as_blob(bridge_kept(vm)->items[KEPT_COPIES]); }

static uint64_t mix(uint64_t hash, Value value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 32;
}

/* Of the node's own items. The lists and maps among them are nodes too. */
static uint64_t fingerprint(Value node) {
    uint64_t hash = as_object(node)->length;
    Entry entry;
    for (uint32_t at = 0; is_list(node) && at < list_length(as_list(node)); at++)
        hash = mix(hash, as_list(node)->items[at]);
    for (uint32_t position = 0; is_map(node) && map_next(as_map(node), &position, &entry);)
        hash = mix(mix(hash, entry.key), entry.value);
    return hash;
}

static bool has_changed(const Copy *copy) { return fingerprint(copy->node) != copy->fingerprint; }

static void drop_dead_copies(Vm *vm) {
    BridgeState *state = bridge_state(vm);
    Copy *copies = copies_of(vm);
    uint32_t kept = 0, checked = 0;
    for (uint32_t at = 0; at < state->copy_count; at++) {
        if (!is_marked(vm, as_object(copies[at].node))) {
            if (!has_changed(&copies[at])) continue;
            mark_values(vm, &copies[at].node, 1);
        }
        mark_object(vm, copies[at].place.source);
        mark_object(vm, copies[at].place.name);
        checked += at < state->checked_copies;
        copies[kept++] = copies[at];
    }
    state->copy_count = kept;
    state->checked_copies = checked;
    /* If this is the end of a full collection, no later slice will follow what was just marked. */
    marker_advance(vm, vm->heap.last_epoch == vm->heap.epoch ? SIZE_MAX : 0);
}

static ErrorFrame current_place(Vm *vm) {
    const Frame *frame = vm_script_frame(vm);
    if (!frame) return (ErrorFrame){0};
    const Prototype *prototype = frame_prototype(frame);
    return (ErrorFrame){prototype->source, prototype->name, frame_location(frame)->span,
                        prototype->is_top_level};
}

void copies_watch(Vm *vm, const List *nodes, String *name) {
    const uint32_t count = list_length(nodes) - 1; /* The first is the reply itself. */
    if (!count) return;
    BridgeState *state = bridge_state(vm);
    const uint64_t size = ((uint64_t)state->copy_count + count) * sizeof(Copy);
    if (!vm->after_marking || size > blob_capacity(copies_of(vm))) {
        Copy *larger = blob_new(vm, size + size / 2);
        if (vm->after_marking) memcpy(larger, copies_of(vm), state->copy_count * sizeof(Copy));
        list_set(vm, bridge_kept(vm), KEPT_COPIES, blob_value(larger));
        vm->after_marking = drop_dead_copies;
    }
    const ErrorFrame place = current_place(vm);
    for (uint32_t at = 1; at <= count; at++)
        copies_of(vm)[state->copy_count++] =
            (Copy){nodes->items[at], fingerprint(nodes->items[at]), name, place};
}

/* Takes the copies from `first` on as they now are. Gives the first that had changed, or NULL. */
static const Copy *renew(Vm *vm, uint32_t first) {
    BridgeState *state = bridge_state(vm);
    const Copy *changed = NULL;
    for (uint32_t at = first; at < state->copy_count; at++) {
        Copy *copy = &copies_of(vm)[at];
        state->checked_bytes += sizeof(Copy) + as_object(copy->node)->length * sizeof(Value);
        if (!has_changed(copy)) continue;
        copy->fingerprint = fingerprint(copy->node);
        if (!changed) changed = copy;
    }
    state->checked_copies = state->copy_count;
    return changed;
}

static void check_from(Vm *vm, uint32_t first) {
    const Copy *changed = renew(vm, first);
    if (!changed) return;
    const ErrorFrame place = changed->place;
    vm_set_error(
        vm, ERROR_CONVERT,
        string_value(string_format(
            vm, "the script changed its copy of `%p`, which the host cannot see", changed->name)));
    vm->error.hint = string_from_c(
        vm, "assign a new value to the member, call a method, or change a copy of your own");
    if (place.source) error_capture_frames_around(vm, place);
    vm_rethrow(vm);
}

void copies_check_fresh(Vm *vm) { check_from(vm, bridge_state(vm)->checked_copies); }

void copies_check_all(Vm *vm) {
    BridgeState *state = bridge_state(vm);
    if (!state->copy_count) return;
    /* A full collection is worth it once the checks have cost a few times as much as one. */
    if (state->checked_bytes / 4 > vm->heap.total) {
        state->checked_bytes = 0;
        vm->heap.needs_full_collection = vm->wants_checkpoint = true;
    } else if (++state->checks % CHECKS_BETWEEN_COLLECTIONS == 0) {
        vm->heap.young_limit = vm->heap.young_bytes / 2 + 1;
        vm->wants_checkpoint = true;
    }
    check_from(vm, 0);
}

void copies_forgive(Vm *vm) { renew(vm, 0); }
