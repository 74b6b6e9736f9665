#include "list/origins.h"

#include "list/reshape.h"
#include "list/search.h"

/* Where an operation acts: an argument's number, or one of these. */
enum { AT_FRONT = 2, AT_LAST, AT_END, AT_MATCH };

static const struct {
    char operation[9];
    uint8_t effect, place;
} rules[] = {
    {"add", EFFECT_SPLICE, AT_END},
    {"push", EFFECT_SPLICE, AT_END},
    {"extend", EFFECT_SPLICE, AT_END},
    {"pop", EFFECT_SPLICE, AT_LAST},
    {"shift", EFFECT_SPLICE, AT_FRONT},
    {"unshift", EFFECT_SPLICE, AT_FRONT},
    {"clear", EFFECT_SPLICE, AT_FRONT},
    {"insert", EFFECT_SPLICE, 1},
    {"insertAt", EFFECT_SPLICE, 0},
    {"delete", EFFECT_SPLICE, 0},
    {"removeAt", EFFECT_SPLICE, 0},
    {"remove", EFFECT_SPLICE, AT_MATCH},
    {"[]=", EFFECT_STORE, 0},
    {"[]", EFFECT_OTHER, 0},
    {"last", EFFECT_OTHER, AT_LAST},
    {"concat", EFFECT_KEEP, AT_FRONT},
    {"+", EFFECT_KEEP, AT_FRONT},
    {"flat", EFFECT_FLATTEN, AT_FRONT},
    {"flatten", EFFECT_FLATTEN, AT_FRONT},
    {"fill", EFFECT_FILL, 1},
    {"sort", EFFECT_SHUFFLE, AT_FRONT},
    {"unique", EFFECT_SHUFFLE, AT_FRONT},
    {"reverse", EFFECT_STRIDE, AT_FRONT},
};

static double position_of(Vm *vm, List *list, uint32_t place, Args args) {
    double length = list_length(list);
    if (place >= AT_FRONT)
        return place == AT_MATCH   ? list_index_of(vm, list, args.at[0])
               : place == AT_FRONT ? 0
                                   : length - (place == AT_LAST);
    Value index = arg_or(args, place, NIL);
    return is_any_number(index) ? (double)number_to_index(nearest_double(index)) : 0;
}

/* The first position that a fill with `item` changes or, given UNSET, that a reversal does. */
static uint32_t first_overwritten(const List *list, Value item) {
    for (uint32_t at = 0, last = list_length(list) - 1; at < list_length(list); at++)
        if (list->items[at] != (item == UNSET ? list->items[last - at] : item)) return at;
    return 0;
}

Change change_expect(Vm *vm, const char *operation, Value self, Args args) {
    Change change = {self, NIL};
    if (!is_list(self)) return change;
    List *list = as_list(self);
    change.end = change.length = list_length(list);
    for (size_t at = 0; at < COUNT_OF(rules); at++) {
        if (strcmp(rules[at].operation, operation) != 0) continue;
        change.effect = rules[at].effect;
        change.start = position_of(vm, list, rules[at].place, args);
    }
    /* Only an index counts from the end, and only an index may lie past it. */
    if (change.start < 0 && operation[0] == '[') change.start += change.length;
    if (change.start > change.length && operation[0] != '[') change.start = change.length;
    if (change.start < 0) change.start = 0;
    if (change.effect == EFFECT_FILL && args.count == 3) change.end = trunc(arg_number(args, 2));
    change.first_change = change.start;
    if (change.effect == EFFECT_STRIDE || (change.effect == EFFECT_FILL && args.count == 1))
        change.first_change = first_overwritten(list, arg_or(args, 0, UNSET));
    if (strcmp(operation, "sort") == 0)
        change.before = list_value(list_from(vm, list->items, list_length(list)));
    return change;
}

/* NaN is no key, so it goes under a value that scripts never have. */
static Value as_key(Value item) {
    return is_number(item) && isnan(as_number(item)) ? PENDING : item;
}

/* The n-th occurrence of a value in the outcome is taken to be its n-th before. */
static void match_origins(Vm *vm, List *origins, const List *before, const List *outcome,
                          uint32_t end) {
    Map *first_wanting = map_new(vm);
    Value *next_wanting = block_new(vm, (uint64_t)end * sizeof(Value));
    list_pad(vm, origins, NIL, end);
    for (uint32_t at = end; at--;) {
        Value key = as_key(outcome->items[at]);
        Value later = map_get(vm, first_wanting, key);
        next_wanting[at] = later == UNSET ? NIL : later;
        map_set(vm, first_wanting, key, at);
    }
    for (uint32_t at = 0; at < list_length(before); at++) {
        Value *wanting = map_find(vm, first_wanting, as_key(before->items[at]));
        if (!wanting || *wanting == NIL) continue;
        origins->items[*wanting] = number_value(at);
        *wanting = next_wanting[*wanting];
    }
}

static void count_leaves(Vm *vm, List *origins, const List *before, uint32_t end) {
    for (uint32_t at = 0; list_length(origins) < end; at++) {
        uint32_t reached =
            list_length(origins) + list_length(list_flatten(vm, &before->items[at], 1));
        list_pad(vm, origins, number_value(at), reached < end ? reached : end);
    }
}

/* Negative for an item that is new. */
static double origin_of(const Change *change, double position, double length) {
    double gained = length - change->length;
    switch ((Effect)change->effect) {
    case EFFECT_SPLICE:
        if (position < change->start) return position;
        return position < change->start + gained ? -1 : position - gained;
    case EFFECT_STORE: return position == change->start ? -1 : position;
    case EFFECT_FILL: return position >= change->start && position < change->end ? -1 : position;
    case EFFECT_BROADCAST: return change->length == 1 ? 0 : position;
    case EFFECT_STRIDE: return change->start + position * change->step;
    default: return position;
    }
}

Value change_origins(Vm *vm, const Change *change, const List *outcome, uint32_t offset,
                     uint32_t count) {
    if (change->effect == EFFECT_OTHER || !is_list(change->before)) return change->noted;
    uint32_t length = list_length(outcome);
    if (offset > length) offset = length;
    uint32_t end = length - offset < count ? length : offset + count;
    List *origins = list_new(vm, end - offset);
    if (change->effect == EFFECT_SHUFFLE || change->effect == EFFECT_FLATTEN) {
        if (change->effect == EFFECT_FLATTEN)
            count_leaves(vm, origins, as_list(change->before), end);
        else match_origins(vm, origins, as_list(change->before), outcome, end);
        return list_value(list_slice(vm, origins, offset, end - offset));
    }
    for (uint32_t at = offset; at < end; at++) {
        double origin = origin_of(change, at, length);
        list_append(vm, origins,
                    origin >= 0 && origin < change->length ? number_value(origin) : NIL);
    }
    return list_value(origins);
}
