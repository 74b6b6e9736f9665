/* facts.c: what a list operation changed, worked out from its list before and after. */
#include "inspect/facts.h"

#include "inspect/recorder.h"
#include "inspect/unseen.h"
#include "list/search.h"

#define AS_WORD(name, word) word,
static const char effect_words[][10] = {LIST_EFFECTS(AS_WORD)};

/* The end of a window on a list. */
static uint32_t window_end(const List *list, uint32_t offset, uint32_t count) {
    const uint32_t length = list_length(list);
    return offset < length && length - offset > count ? offset + count : length;
}

/* A hash of the first few thousand values that can be reached from `item`. A callback that changes
 * a record leaves the list as it was, and only this shows the change. */
static Value fingerprint(Vm *vm, Value item, List *queue) {
    enum { MOST_VALUES = 4096 };
    uint64_t hash = 0;
    queue->header.length = 0;
    list_append(vm, queue, item);
    for (uint32_t next = 0; next < list_length(queue); next++) {
        const Value value = queue->items[next];
        const bool has_parts = is_list(value) || has_fields(value);
        hash = hash_round(hash + (has_parts ? as_object(value)->length : 0) + 1,
                          (is_string(value) ? string_hash(vm, as_string(value)) : value) * 2 + 1) +
               value * !is_string(value);
        const uint32_t room = MOST_VALUES - list_length(queue);
        if (is_list(value))
            list_append_items(vm, queue, as_list(value)->items,
                              window_end(as_list(value), 0, room));
        Entry entry;
        for (uint32_t position = 0; has_fields(value) && list_length(queue) < MOST_VALUES &&
                                    map_next(as_map(value), &position, &entry);)
            list_append(vm, queue, entry.value);
    }
    return number_value((double)((hash ^ hash >> 52) & ((1ULL << 52) - 1)));
}

/* Of each item in the window. */
static List *fingerprints(Vm *vm, const List *list, Window window) {
    List *prints = list_new(vm, 0);
    List *queue = list_new(vm, 0);
    for (uint32_t at = window.offset; at < window_end(list, window.offset, window.count); at++)
        list_append(vm, prints, fingerprint(vm, list->items[at], queue));
    return prints;
}

void facts_begin(Vm *vm, Operation *operation) {
    const Window window = recorder_of(vm)->reporter.window;
    Change *change = &operation->change;
    /* In `item in list`, the list is on the right. */
    if (change->effect == EFFECT_FIND && frame_location(vm_script_frame(vm))->is_membership) {
        const Value item = operation->subject;
        operation->subject = operation->operand;
        operation->operand = item;
        *change =
            change_expect(vm, &(Method){.effect = EFFECT_FIND}, operation->subject, (Args){0});
        list_append(vm, report_list(vm, operation->event, "args"),
                    preview_new(vm, item, window_from(window, 0)));
    }
    if (operation->subject == UNSET) return;
    report_field(vm, operation->event, "before", preview_new(vm, operation->subject, window));
    if (!is_list(operation->subject)) return;
    const List *list = as_list(operation->subject);
    if (change->effect >= EFFECT_MEASURE && change->effect <= EFFECT_STORE) return;
    if (change->before == operation->subject)
        change->before = list_value(list_from(vm, list->items, list_length(list)));
    operation->kept = list_value(fingerprints(vm, list, window));
}

/* The positions of the list that the operation looked at: `count` of them, `stride` apart. */
typedef struct Reach {
    double start, stride, count;
    double found; /* The one that ended a search, or -1. */
} Reach;

static Reach reach_of(Vm *vm, const Operation *operation, Value result) {
    const Change *change = &operation->change;
    Reach reach = {
        0, 1, change->last_answer == NIL || !change->walked ? change->length : change->walked, -1};
    if (operation->chosen != NIL) reach.found = as_number(operation->chosen);
    switch ((ListEffect)change->effect) {
    case EFFECT_FIND:
        reach.found = list_index_of(vm, as_list(change->before), operation->operand);
        if (reach.found >= 0) reach.count = reach.found + 1;
        break;
    case EFFECT_SEARCH:
    case EFFECT_CHECK:
        if (change->last_answer == boolean_value(change->effect == EFFECT_SEARCH))
            reach.found = change->walked - 1;
        break;
    case EFFECT_SPLICE:
        if (change->place == PLACE_MATCH) reach.found = change->start;
        reach.count = reach.found + 1;
        break;
    case EFFECT_READ: return (Reach){change->start, 1, 1, -1};
    case EFFECT_SLICE:
        return (Reach){change->start, change->stride,
                       is_list(result) ? list_length(as_list(result)) : 0, -1};
    case EFFECT_ZIP: reach.count = list_length(as_list(result)); break;
    case EFFECT_BISECT:
    case EFFECT_MEASURE:
    case EFFECT_STORE:
    case EFFECT_FILL: reach.count = 0; break;
    default: break;
    }
    return reach;
}

static bool reaches(Reach reach, uint32_t position) {
    const double strides = (position - reach.start) / reach.stride;
    return strides >= 0 && strides < reach.count && strides == trunc(strides);
}

static void mark_if(Vm *vm, List *marks, uint32_t position, bool holds) {
    if (holds) list_append(vm, marks, number_value(position));
}

/* Marks the list as it was. Gives the position that most deserves to be in view. */
static double mark_before(Vm *vm, const Operation *operation, Value result) {
    const Change *change = &operation->change;
    const Window window = recorder_of(vm)->reporter.window;
    const Value marks = map_value(map_new(vm));
    report_field(vm, operation->event, "marks", marks);
    List *read = report_list(vm, marks, "read");
    List *found = report_list(vm, marks, "found");
    List *removed = report_list(vm, marks, "removed");
    List *changed = report_list(vm, marks, "changed");
    if (!is_list(operation->subject) || result == UNSET) return change->start;

    const List *before = as_list(change->before);
    const Reach reach = reach_of(vm, operation, result);
    const double lost = change->effect == EFFECT_SPLICE ? change->length - list_length(before) : 0;
    const uint32_t end = (uint32_t)fmin(change->length, (double)window.offset + window.count);
    const List *prints = operation->call_count ? fingerprints(vm, before, window) : NULL;
    const bool leaves_some_out =
        is_list(result) &&
        (change->effect == EFFECT_PICK ||
         (change->effect == EFFECT_SORT && list_length(as_list(result)) < change->length));
    const List *kept = leaves_some_out ? lists_match(vm, before, end, as_list(result)) : NULL;
    for (uint32_t at = window.offset; at < end; at++) {
        const bool is_read = reaches(reach, at);
        const bool is_selected = change->effect == EFFECT_SELECT &&
                                 list_index_of(vm, as_list(change->noted), number_value(at)) >= 0;
        mark_if(vm, read, at, is_read);
        mark_if(vm, found, at,
                at == reach.found || is_selected || (kept && kept->items[at] != NIL) ||
                    (change->effect == EFFECT_COUNT &&
                     values_equal(vm, before->items[at], operation->operand)));
        mark_if(vm, removed, at, at >= change->start && at < change->start + lost);
        mark_if(vm, changed, at,
                prints && prints->items[at - window.offset] !=
                              as_list(operation->kept)->items[at - window.offset]);
    }
    if (change->effect == EFFECT_COUNT)
        return list_index_of(vm, as_list(change->before), operation->operand);
    if (change->effect == EFFECT_SELECT && list_length(as_list(change->noted)))
        return as_number(as_list(change->noted)->items[0]);
    if (change->effect == EFFECT_JOIN) return change->length;
    if (change->effect == EFFECT_SORT && is_list(result)) {
        const uint32_t same = lists_common_start(before, as_list(result));
        return same < change->length ? same : 0;
    }
    if (reach.found >= 0) return reach.found;
    return change->effect == EFFECT_SLICE ? change->start : change->first_change;
}

/* Previews a list that the operation left, and marks its positions. `is_own` unless it is only the
 * callbacks that have changed it. */
static void report_outcome(Vm *vm, const Operation *operation, const char *key,
                           const char *marks_key, Value outcome, uint32_t offset, bool is_own) {
    const Change *change = &operation->change;
    const ListEffect effect = is_own ? (ListEffect)change->effect : EFFECT_TRANSFORM;
    const Window window = window_from(recorder_of(vm)->reporter.window, offset);
    report_field(vm, operation->event, key, preview_new(vm, outcome, window));
    if (!is_list(outcome) || !marks_key) return;
    const List *list = as_list(outcome);
    Change as_seen = *change;
    if (!is_own)
        as_seen = (Change){change->before, NIL, .effect = EFFECT_JOIN, .length = change->length};
    const Value origins = change_origins(vm, &as_seen, list, offset, window.count);
    if (origins == NIL) return;
    const Value marks = map_value(map_new(vm));
    report_field(vm, operation->event, marks_key, marks);
    report_field(vm, marks, "from", origins);
    List *added = report_list(vm, marks, "added");
    List *replaced = report_list(vm, marks, "replaced");
    List *moved = report_list(vm, marks, "moved");
    const bool overwrites = effect == EFFECT_STORE || effect == EFFECT_FILL;
    const bool computes = effect == EFFECT_TRANSFORM || effect == EFFECT_BROADCAST;
    const bool moves = effect == EFFECT_SPLICE || effect == EFFECT_SORT || effect == EFFECT_REVERSE;
    for (uint32_t index = 0; index < list_length(as_list(origins)); index++) {
        const uint32_t at = offset + index;
        const Value origin = as_list(origins)->items[index];
        if (origin == NIL) {
            mark_if(vm, overwrites && at < change->length ? replaced : added, at, true);
            continue;
        }
        const Value old = part_of(vm, change->before, origin);
        mark_if(vm, replaced, at,
                computes && old != list->items[at] && !values_identical(old, list->items[at]));
        mark_if(vm, moved, at, moves && origin != number_value(at));
    }
}

void facts_end(Vm *vm, Operation *operation, Value result) {
    const Recorder *recorder = recorder_of(vm);
    const Change *change = &operation->change;
    const ListEffect effect = (ListEffect)change->effect;
    const Value event = operation->event;
    const Value subject = operation->subject;
    const Location *location = frame_location(vm_script_frame(vm));
    if (location->is_negated && is_boolean(result)) {
        report_word(vm, event, "op", negated_name(location));
        result = boolean_value(result == FALSE_VALUE);
    }
    report_word(vm, event, "effect", effect_words[effect]);
    report_number(vm, event, "callCount", operation->call_count);
    report_number(vm, event, "focus", fmax(mark_before(vm, operation, result), 0));
    if (result != UNSET) {
        const uint32_t offset = recorder->reporter.window.offset;
        const bool is_own = change_is_in_place(effect, subject, result);
        const bool is_changed =
            is_list(subject) &&
            (is_own || list_length(as_list(subject)) != change->length ||
             (operation->call_count &&
              lists_common_start(as_list(change->before), as_list(subject)) < change->length));
        if (is_changed)
            report_outcome(vm, operation, "after", "afterMarks", subject, offset, is_own);
        const bool is_new = result != subject && !is_own;
        report_outcome(vm, operation, "result", is_new ? "resultMarks" : NULL, result,
                       result == subject                 ? offset
                       : is_new && effect != EFFECT_READ ? recorder->result_offset
                                                         : 0,
                       true);
    }
    operation_conclude(vm, operation, result);
    list_set(vm, recorded(vm), RECORDED_EVENT, event);
}
