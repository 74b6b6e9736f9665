/* origins.c: tracing each item of an outcome back to the position that it came from. */
#include "inspect/origins.h"

#include "list/reshape.h"
#include "list/search.h"

double change_position(Vm *vm, const Method *row, List *list, Args args) {
    const double length = list_length(list);
    switch (row->place) {
    case PLACE_START: return 0;
    case PLACE_LAST: return fmax(length - 1, 0);
    case PLACE_END: return length;
    case PLACE_MATCH: return fmax(list_index_of(vm, list, args.at[0]), 0);
    default: break;
    }
    const Value index = arg_or(args, row->place == PLACE_SECOND_ARGUMENT, NIL);
    const double given = is_any_number(index) ? (double)number_to_index(nearest_double(index)) : 0;
    /* There is nothing to read before the start, any more than past the end. */
    if (row->place != PLACE_INDEX && row->effect == EFFECT_READ && given < 0) return length;
    if (row->place != PLACE_INDEX) return fmax(fmin(given, length), 0);
    return given < 0 ? fmax(given + length, 0) : given;
}

/* The first position that a fill with `item` changes or, given UNSET, that a reversal does. */
static uint32_t first_overwritten(const List *list, Value item) {
    for (uint32_t at = 0, last = list_length(list) - 1; at < list_length(list); at++)
        if (list->items[at] != (item == UNSET ? list->items[last - at] : item)) return at;
    return 0;
}

Change change_expect(Vm *vm, const Method *row, Value subject, Args args) {
    const ListEffect effect = row->effect;
    Change change = {subject, NIL, NIL, effect, row->place};
    if (!is_list(subject)) return change;
    List *list = as_list(subject);
    change.end = change.length = list_length(list);
    change.first_change = change.start = change_position(vm, row, list, args);
    if (effect == EFFECT_FILL && args.count == 3) change.end = trunc(arg_number(args, 2));
    if (effect == EFFECT_REVERSE || (effect == EFFECT_FILL && args.count == 1))
        change.first_change = first_overwritten(list, arg_or(args, 0, UNSET));
    if (effect == EFFECT_SELECT || effect == EFFECT_TRANSFORM)
        change.noted = list_value(list_new(vm, 0));
    if (effect == EFFECT_SORT)
        change.before = list_value(list_from(vm, list->items, list_length(list)));
    return change;
}

void change_note_stride(Change *change, int64_t start, int64_t stride) {
    /* An index turns out to be a range. Other effects may copy their list along the way. */
    if (change->effect == EFFECT_READ) change->effect = EFFECT_SLICE;
    if (change->effect != EFFECT_SLICE && change->effect != EFFECT_CHUNK &&
        change->effect != EFFECT_REVERSE)
        return;
    change->start = (double)start;
    change->stride = (double)stride;
}

uint32_t lists_common_start(const List *first, const List *second) {
    uint32_t same = 0;
    while (same < list_length(first) && same < list_length(second) &&
           first->items[same] == second->items[same])
        same++;
    return same;
}

/* NaN is no key, so it goes under a value that scripts never have. */
static Value as_key(Value item) {
    return is_number(item) && isnan(as_number(item)) ? PENDING : item;
}

List *lists_match(Vm *vm, const List *items, uint32_t end, const List *source) {
    List *origins = list_new(vm, end);
    Map *first_wanting = map_new(vm);
    Value *next_wanting = blob_new(vm, (uint64_t)end * sizeof(Value));
    list_pad(vm, origins, NIL, end);
    for (uint32_t at = end; at--;) {
        Value key = as_key(items->items[at]);
        Value later = map_get(vm, first_wanting, key);
        next_wanting[at] = later == UNSET ? NIL : later;
        map_set(vm, first_wanting, key, at);
    }
    for (uint32_t at = 0; at < list_length(source); at++) {
        Value *wanting = map_find(vm, first_wanting, as_key(source->items[at]));
        if (!wanting || *wanting == NIL) continue;
        origins->items[*wanting] = number_value(at);
        *wanting = next_wanting[*wanting];
    }
    return origins;
}

static List *count_leaves(Vm *vm, const List *before, uint32_t end) {
    List *origins = list_new(vm, end);
    for (uint32_t at = 0; list_length(origins) < end; at++) {
        uint32_t reached =
            list_length(origins) + list_length(list_flatten(vm, &before->items[at], 1));
        list_pad(vm, origins, number_value(at), reached < end ? reached : end);
    }
    return origins;
}

/* Negative for an item that is new. */
static double origin_of(const Change *change, double position, double length) {
    double gained = length - change->length;
    switch ((ListEffect)change->effect) {
    case EFFECT_SPLICE:
        if (position < change->start) return position;
        return position < change->start + gained ? -1 : position - gained;
    case EFFECT_STORE: return position == change->start ? -1 : position;
    case EFFECT_FILL: return position >= change->start && position < change->end ? -1 : position;
    case EFFECT_BROADCAST: return change->length == 1 ? 0 : position;
    case EFFECT_SLICE:
    case EFFECT_CHUNK:
    case EFFECT_REVERSE: return change->start + position * change->stride;
    default: return position;
    }
}

Value change_origins(Vm *vm, const Change *change, const List *outcome, uint32_t offset,
                     uint32_t count) {
    if (!is_list(change->before)) return NIL;
    const List *before = as_list(change->before);
    const uint32_t length = list_length(outcome);
    if (offset > length) offset = length;
    const uint32_t end = length - offset < count ? length : offset + count;
    const List *known = change->noted == NIL ? NULL : as_list(change->noted);
    if (change->effect == EFFECT_FLATTEN) known = count_leaves(vm, before, end);
    if (change->effect == EFFECT_SORT || change->effect == EFFECT_PICK)
        known = lists_match(vm, outcome, end, before);
    if (known && list_length(known) < end) return NIL;
    if (known) return list_value(list_slice(vm, known, offset, end - offset));
    if (change->effect < EFFECT_SPLICE) return NIL;
    List *origins = list_new(vm, end - offset);
    for (uint32_t at = offset; at < end; at++) {
        double origin = origin_of(change, at, length);
        list_append(vm, origins,
                    origin >= 0 && origin < change->length ? number_value(origin) : NIL);
    }
    return list_value(origins);
}
