/* suggest.c: ranking names by their edit distance from a misspelt one. */
#include "library/diagnostics/suggest.h"

/* A script may catch errors in a loop, so a hint must not cost more as its data grows. */
enum { LONGEST_NAME = 48, MOST_KEYS = 128 };

static uint32_t least(uint32_t left, uint32_t right) { return left < right ? left : right; }

/* Letters added, dropped, changed or swapped count two each, and a change of case counts one. */
static uint32_t edit_distance(const String *left, const String *right) {
    uint32_t costs[LONGEST_NAME + 1][LONGEST_NAME + 1];
    const char *from = left->bytes, *to = right->bytes;
    for (uint32_t i = 0; i <= string_length(left); i++) {
        for (uint32_t j = 0; j <= string_length(right); j++) {
            uint32_t cost = 2 * (i + j);
            if (i && j) {
                int difference = from[i - 1] ^ to[j - 1];
                cost = costs[i - 1][j - 1] + (difference == 32 ? 1 : difference ? 2 : 0);
                cost = least(cost, least(costs[i - 1][j], costs[i][j - 1]) + 2);
            }
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                cost = least(cost, costs[i - 2][j - 2] + 2);
            costs[i][j] = cost;
        }
    }
    return costs[string_length(left)][string_length(right)];
}

void suggest_name(Suggestion *suggestion, String *name) {
    uint32_t length = string_length(suggestion->wanted);
    uint32_t other = string_length(name);
    if (length > LONGEST_NAME || other > LONGEST_NAME || other > length + 3 || length > other + 3)
        return;
    /* About one slip in every three letters. */
    uint32_t too_far = suggestion->best ? suggestion->distance : least(length / 3, 3) * 2 + 2;
    uint32_t distance = edit_distance(suggestion->wanted, name);
    if (!distance || distance >= too_far) return;
    suggestion->best = name;
    suggestion->distance = distance;
}

void suggest_keys(Suggestion *suggestion, const Map *map) {
    Entry entry;
    for (uint32_t position = 0; map && position < MOST_KEYS && map_next(map, &position, &entry);)
        if (is_string(entry.key)) suggest_name(suggestion, as_string(entry.key));
}

void suggest_variables(Suggestion *suggestion, const Map *variables) {
    Entry entry;
    for (uint32_t position = 0; map_next(variables, &position, &entry);) {
        const Global *global = as_address(entry.value);
        if (*global->location != UNSET) suggest_name(suggestion, global->name);
    }
}

void suggest_members(Vm *vm, Suggestion *suggestion, Class *class) {
    for (MemberKind kind = 0; kind < MEMBER_KIND_COUNT; kind++)
        suggest_keys(suggestion, class_members(vm, class, kind));
}

const char *suggest_habit(const char *habits, const String *name) {
    while (*habits) {
        const char *way = habits + strlen(habits) + 1;
        if (string_is(name, habits)) return way;
        habits = way + strlen(way) + 1;
    }
    return NULL;
}
