/* lists.c: the module `steep:lists`. It checks arguments and hands the work to core/list. */
#include "library/modules/modules.h"
#include "list/group.h"
#include "list/order.h"
#include "list/reshape.h"
#include "list/total.h"
#include "list/tuples.h"
#include "list/value_set.h"
#include "list/walk.h"

/* A count or size, without its fraction. One that no list could reach stays out of reach. */
static uint32_t count_argument(Vm *vm, Args args, uint32_t position, int least) {
    const double count = arg_number(args, position);
    if (!(count >= least))
        vm_raise(vm, ERROR_VALUE, "%s needs a %s of at least %d, not %g", args_method(args)->name,
                 least ? "size" : "count", least, count);
    return count > MAX_LENGTH ? MAX_LENGTH + 1 : (uint32_t)count;
}

/* The functions that first work out a key for each item. */
typedef enum {
    JOB_SUM,
    JOB_MEAN,
    JOB_MIN,
    JOB_MAX,
    JOB_SORT,
    JOB_TOP,
    JOB_GROUP,
    JOB_COUNT,
    JOB_INDEX,
    JOB_PARTITION,
    JOB_UNIQUE,
} Job;

/* A task's slots. */
typedef struct Keyed {
    Value function, items;
    Value option; /* Whether a sort descends, or how many `top` keeps, as a plain integer. */
} Keyed;

static Value total_of(Vm *vm, const Method *row, const List *numbers) {
    const Value total = list_total(vm, numbers);
    if (total != UNSET) return total;
    uint32_t at = 0;
    while (is_any_number(numbers->items[at])) at++;
    vm_raise(vm, ERROR_TYPE, "%s needs numbers, but got a value of type %s at index %u", row->name,
             vm->language->type_name(numbers->items[at]), at);
}

static Value use_keys(Vm *vm, Value *slots, Value result) {
    const Keyed *keyed = (const Keyed *)slots;
    const Method *row = as_native(keyed->function)->method;
    const List *items = as_list(keyed->items);
    List *keys = as_list(result);
    const uint32_t length = list_length(items), option = (uint32_t)keyed->option;
    ASSERT(list_length(keys) == length);
    switch ((Job)row->variant) {
    case JOB_SUM: return total_of(vm, row, keys);
    case JOB_MEAN:
        return length ? number_value(nearest_double(total_of(vm, row, keys)) / length) : NIL;
    case JOB_MIN:
    case JOB_MAX: {
        if (!length) return NIL;
        const uint32_t chosen = keys_find_extreme(vm, keys, row->variant == JOB_MAX);
        OBSERVE(vm, chose, chosen);
        return items->items[chosen];
    }
    case JOB_SORT: return list_value(list_in_order(vm, items, keys, length, option));
    case JOB_TOP: return list_value(list_in_order(vm, items, keys, option, true));
    case JOB_GROUP: return map_value(list_group(vm, items, keys));
    case JOB_COUNT: return map_value(list_tally(vm, keys));
    case JOB_INDEX: return map_value(list_index(vm, items, keys));
    case JOB_PARTITION: return list_value(list_partition(vm, items, keys));
    default: return list_value(list_unique(vm, items, keys));
    }
}

static Value by_keys(Vm *vm, Value self, Args args) {
    const bool is_top = args_method(args)->variant == JOB_TOP;
    const Value key = arg_or(args, is_top ? 2 : 1, NIL);
    Keyed keyed = {args.at[-2], args.at[0],
                   is_top ? count_argument(vm, args, 1, 0) : arg_or(args, 2, NIL) == TRUE_VALUE};
    if (key == NIL) return use_keys(vm, (Value *)&keyed, keyed.items);
    Walk walk = walk_begin(vm, WALK_MAP, keyed.items, key, false, UNSET);
    if (walk.position == walk.end) return use_keys(vm, (Value *)&keyed, walk.outcome);
    /* Script code is about to run. Whatever it does to the list, keys and items must pair up. */
    const List *items = as_list(keyed.items);
    walk.list = keyed.items = list_value(list_from(vm, items->items, list_length(items)));
    *(Keyed *)task_begin(vm, use_keys, sizeof keyed / sizeof(Value)) = keyed;
    return task_await(vm, walk_finish(vm, &walk));
}

static Value keep_shared(Vm *vm, Value self, Args args) {
    const bool keeps_members = args_method(args)->variant;
    return list_value(list_sift(vm, arg_list(args, 0), arg_list(args, 1), keeps_members));
}

static Value zip(Vm *vm, Value self, Args args) {
    return list_value(list_zip(vm, args.at, args.count));
}

static Value enumerate(Vm *vm, Value self, Args args) {
    return list_value(list_enumerate(vm, arg_list(args, 0)));
}

static Value chunk(Vm *vm, Value self, Args args) {
    return list_value(list_chunk(vm, arg_list(args, 0), count_argument(vm, args, 1, 1)));
}

static Value windows(Vm *vm, Value self, Args args) {
    return list_value(list_windows(vm, arg_list(args, 0), count_argument(vm, args, 1, 1)));
}

/* The variant of a row that cuts a list in two. */
enum { KEEPS_START, KEEPS_REST };

static Value part_of(Vm *vm, const List *list, uint32_t cut, bool keeps_rest) {
    const uint32_t length = list_length(list);
    if (cut > length) cut = length;
    return list_value(
        list_take(vm, list, keeps_rest ? cut : 0, 1, keeps_rest ? length - cut : cut));
}

static Value cut_at_count(Vm *vm, Value self, Args args) {
    return part_of(vm, arg_list(args, 0), count_argument(vm, args, 1, 0),
                   args_method(args)->variant);
}

enum { CUT_LIST, CUT_VARIANT, CUT_SLOT_COUNT };

static Value cut_after_passing(Vm *vm, Value *slots, Value passing) {
    return part_of(vm, as_list(slots[CUT_LIST]), (uint32_t)as_number(passing), slots[CUT_VARIANT]);
}

static Value cut_at_failure(Vm *vm, Value self, Args args) {
    Value *slots = task_begin(vm, cut_after_passing, CUT_SLOT_COUNT);
    slots[CUT_LIST] = args.at[0];
    slots[CUT_VARIANT] = args_method(args)->variant;
    return task_await(vm, list_walk(vm, WALK_COUNT_PASSING, args.at[0], args.at[1], false, UNSET));
}

static Value walk(Vm *vm, Value self, Args args) {
    const Value seed = args.count == 3 ? args.at[1] : UNSET;
    return list_walk(vm, args_method(args)->variant, args.at[0], args.at[args.count - 1], false,
                     seed);
}

/* A task's slots. The answer is from `low` to `high`, which are plain integers. */
typedef struct Bisection {
    Value list, wanted, key;
    uint64_t low, high;
} Bisection;

static Value give_position(Vm *vm, uint32_t position) {
    OBSERVE(vm, chose, position);
    return number_value(position);
}

/* `key` is that of the item in the middle, or UNSET at first. */
static Value bisect(Vm *vm, Value *slots, Value key) {
    Bisection *state = (Bisection *)slots;
    const List *list = as_list(state->list);
    if (key != UNSET) {
        const uint64_t middle = (state->low + state->high) / 2;
        OBSERVE(vm, called_back, key);
        if (keys_compare(vm, key, state->wanted) < 0) state->low = middle + 1;
        else state->high = middle;
    }
    /* The callback may have shortened the list. */
    if (state->high > list_length(list)) state->high = list_length(list);
    if (state->low >= state->high) return give_position(vm, (uint32_t)state->high);
    const Value item = list->items[(state->low + state->high) / 2];
    OBSERVE(vm, calls_back, &item, 1);
    return task_call_back(vm, state->key, &item, 1);
}

static Value search(Vm *vm, Value self, Args args) {
    const List *list = arg_list(args, 0);
    if (args.count == 2) return give_position(vm, keys_search(vm, list, args.at[1]));
    *(Bisection *)task_begin(vm, bisect, sizeof(Bisection) / sizeof(Value)) =
        (Bisection){args.at[0], args.at[1], args.at[2], 0, list_length(list)};
    return PENDING;
}

static Value filled(Vm *vm, Value self, Args args) {
    const uint32_t count = count_argument(vm, args, 0, 0);
    List *list = list_new(vm, count);
    list_pad(vm, list, args.at[1], count);
    return list_value(list);
}

static Value generate(Vm *vm, Value self, Args args) {
    const List *indexes = list_sequence(vm, 0, 1, count_argument(vm, args, 0, 0));
    return list_walk(vm, WALK_MAP, list_value(indexes), args.at[1], false, UNSET);
}

static Value pop(Vm *vm, Value self, Args args) {
    List *list = arg_list(args, 0);
    return list_length(list) ? list_pop(list) : NIL;
}

const Method steep_lists_module[] = {
    {"sum", 1, 2, by_keys, "(items: list, key?: callable) -> number",
     "The total of the items, or of their keys. 0 if there are none.", .variant = JOB_SUM,
     .effect = EFFECT_SCAN},
    {"mean", 1, 2, by_keys, "(items: list, key?: callable) -> number | nil",
     "The average of the items, or of their keys. nil if there are none.", .variant = JOB_MEAN,
     .effect = EFFECT_SCAN},
    {"min", 1, 2, by_keys, "(items: list, key?: callable) -> any",
     "The first item with the least key, or nil.", .variant = JOB_MIN, .effect = EFFECT_CHOOSE},
    {"max", 1, 2, by_keys, "(items: list, key?: callable) -> any",
     "The first item with the greatest key, or nil.", .variant = JOB_MAX, .effect = EFFECT_CHOOSE},
    {"sortBy", 2, 3, by_keys, "(items: list, key: callable | nil, descending?: boolean) -> list",
     "The items in order of their keys, with ties as they were. A key is a number, a string or a "
     "list of them.",
     .variant = JOB_SORT, .effect = EFFECT_SORT},
    {"top", 2, 3, by_keys, "(items: list, count: number, key?: callable) -> list",
     "The count items with the greatest keys, from the greatest down.", .variant = JOB_TOP,
     .effect = EFFECT_SORT},
    {"groupBy", 2, 2, by_keys, "(items: list, key: callable) -> map",
     "A map from each key to a list of its items.", .variant = JOB_GROUP, .effect = EFFECT_GROUP},
    {"countBy", 1, 2, by_keys, "(items: list, key?: callable) -> map",
     "A map from each key to how many items have it.", .variant = JOB_COUNT,
     .effect = EFFECT_GROUP},
    {"indexBy", 2, 2, by_keys, "(items: list, key: callable) -> map",
     "A map from each key to the last item that has it.", .variant = JOB_INDEX,
     .effect = EFFECT_GROUP},
    {"partition", 2, 2, by_keys, "(items: list, test: callable) -> list",
     "[passed, failed]: the items that pass test, and the rest.", .variant = JOB_PARTITION,
     .effect = EFFECT_GROUP},
    {"unique", 1, 2, by_keys, "(items: list, key?: callable) -> list",
     "The first item with each key.", .variant = JOB_UNIQUE, .effect = EFFECT_PICK},
    {"intersect", 2, 2, keep_shared, "(items: list, others: list) -> list",
     "The items that are also among others.", .variant = true, .effect = EFFECT_PICK},
    {"without", 2, 2, keep_shared, "(items: list, others: list) -> list",
     "The items that are not among others.", .effect = EFFECT_PICK},
    {"zip", 2, ANY_COUNT, zip, "(items: list, ...others: list) -> list",
     "A list of the first item of each, then of the second, until the shortest ends.",
     .effect = EFFECT_ZIP},
    {"enumerate", 1, 1, enumerate, "(items: list) -> list", "[index, item] for each item.",
     .effect = EFFECT_ZIP},
    {"take", 2, 2, cut_at_count, "(items: list, count: number) -> list",
     "The first count items, or all if there are fewer.", .variant = KEEPS_START,
     .effect = EFFECT_SLICE},
    {"drop", 2, 2, cut_at_count, "(items: list, count: number) -> list",
     "The items after the first count.", .variant = KEEPS_REST, .effect = EFFECT_SLICE},
    {"takeWhile", 2, 2, cut_at_failure, "(items: list, test: callable) -> list",
     "The items before the first that fails test.", .variant = KEEPS_START, .effect = EFFECT_SLICE},
    {"dropWhile", 2, 2, cut_at_failure, "(items: list, test: callable) -> list",
     "The items from the first that fails test.", .variant = KEEPS_REST, .effect = EFFECT_SLICE},
    {"chunk", 2, 2, chunk, "(items: list, size: number) -> list",
     "The items in lists of size, end to end. The last may be shorter.", .effect = EFFECT_CHUNK},
    {"windows", 2, 2, windows, "(items: list, size: number) -> list",
     "Every run of size neighbouring items.", .effect = EFFECT_CHUNK},
    {"fold", 3, 3, walk, "(items: list, seed: any, combine: callable) -> any",
     "Folds the items with combine(total, item), starting from seed.", .variant = WALK_REDUCE,
     .effect = EFFECT_SCAN},
    {"scan", 3, 3, walk, "(items: list, seed: any, combine: callable) -> list",
     "As fold, but gives the total after each item.", .variant = WALK_SCAN,
     .effect = EFFECT_TRANSFORM},
    {"flatMap", 2, 2, walk, "(items: list, transform: callable) -> list",
     "What transform gives for each item, with lists opened one level.", .variant = WALK_FLAT_MAP,
     .effect = EFFECT_TRANSFORM},
    {"some", 2, 2, walk, "(items: list, test: callable) -> boolean",
     "Whether any item passes test.", .variant = WALK_SOME, .effect = EFFECT_SEARCH},
    {"every", 2, 2, walk, "(items: list, test: callable) -> boolean",
     "Whether every item passes test.", .variant = WALK_EVERY, .effect = EFFECT_CHECK},
    {"findIndex", 2, 2, walk, "(items: list, test: callable) -> number",
     "The position of the first item that passes test, or -1.", .variant = WALK_FIND_INDEX,
     .effect = EFFECT_SEARCH},
    {"search", 2, 3, search, "(items: list, value: any, key?: callable) -> number",
     "In a sorted list, the first position whose key is not less than value, or the length.",
     .effect = EFFECT_BISECT},
    {"filled", 2, 2, filled, "(count: number, value: any) -> list", "A list of value, count times.",
     .effect = EFFECT_CREATE},
    {"generate", 2, 2, generate, "(count: number, make: callable) -> list",
     "A list of what make gives for each index from 0.", .effect = EFFECT_CREATE},
    {"pop", 1, 1, pop, "(items: list) -> any", "Takes out the last item and gives it, or nil.",
     .effect = EFFECT_SPLICE, .place = PLACE_LAST},
    {0},
};
