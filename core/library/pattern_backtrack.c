/* pattern_backtrack.c: the quick way to match, which tries one path through a pattern at a time.
 *
 * For everyday patterns the first path is nearly always right, so this is several times faster than
 * following all of them. But on others it takes exponential time, or goes round for ever, as on
 * `(a*)*`. So it has a fixed stack and an allowance of work that is linear in the text, and gives
 * up when either runs out. pattern_threads.c, which finds the same matches, then takes over. */
#include "library/pattern_program.h"

enum { MOST_CHOICES = 256, WORK_ON_CREDIT = 128 };

/* What to do when a path fails. */
typedef struct Choice {
    const PatternNode *node; /* Where to go on. Or a NODE_SAVE to undo, if `least` is UNDO. */
    uint32_t offset;         /* In the text, or the value to put back. */
    uint32_t least;          /* Each earlier offset down to this one is a choice too. */
} Choice;

#define UNDO UINT32_MAX

ALWAYS_INLINE bool takes_ascii(const PatternNode *set, uint8_t byte) {
    return byte < 0x80 && pattern_has_bit(set->ascii, byte);
}

static const PatternNode *past_saves(const PatternNode *node) {
    while (node->kind == NODE_SAVE) node++;
    return node;
}

void pattern_find_runs(Pattern *pattern) {
    for (PatternNode *node = pattern->nodes; node < pattern->nodes + pattern->node_count; node++) {
        if (node->kind != NODE_SET || node[1].kind != NODE_SPLIT || node[1].first != -1) continue;
        const PatternNode *next = past_saves(node + 2);
        uint32_t shared = next->kind != NODE_SET && next->kind != NODE_MATCH;
        for (size_t word = 0; word < COUNT_OF(node->ascii) && next->kind == NODE_SET; word++)
            shared |= node->ascii[word] & next->ascii[word];
        node->run = shared ? RUN_DIVISIBLE : RUN_WHOLE;
    }
}

ALWAYS_INLINE const uint8_t *end_of_run(const PatternNode *set, const uint8_t *at,
                                        const uint8_t *end) {
    while (at < end && takes_ascii(set, *at)) at++;
    return at;
}

/* Takes `work` from the budget and the allowance, and says whether any of that is left. */
ALWAYS_INLINE bool pay(Search *search, uint32_t work) {
    vm_charge(search->vm, work);
    return (search->allowance -= work) >= 0;
}

Outcome pattern_backtrack(Search *search, const char *from, uint32_t *marks) {
    const Pattern *pattern = search->pattern;
    const PatternNode *opening = past_saves(pattern->nodes);
    const uint8_t *text = (const uint8_t *)search->text, *end = (const uint8_t *)search->end;
    for (uint32_t mark = 0; mark < pattern->mark_count; mark++) marks[mark] = NO_OFFSET;
    if (search->allowance < 0) return MATCH_GIVEN_UP;
    Choice choices[MOST_CHOICES], *next = choices;
    const uint8_t *start = (const uint8_t *)pattern_next_start(search, from), *at = start;
    const PatternNode *node = pattern->nodes;
    for (uint32_t work = (uint32_t)((const char *)start - from) / 4 + 1;; work++) {
        if (LIKELY(node->kind == NODE_SET)) {
            if (at < end && takes_ascii(node, *at)) {
                const uint8_t *least = ++at;
                if (node->run) {
                    /* A greedy repeat of one set takes a whole run, and leaves one choice. */
                    at = end_of_run(node, at, end);
                    work += (uint32_t)(at - least) / 2;
                    if (at > least && node->run == RUN_DIVISIBLE) {
                        if (UNLIKELY(next == choices + MOST_CHOICES)) return MATCH_GIVEN_UP;
                        *next++ =
                            (Choice){node + 2, (uint32_t)(at - text) - 1, (uint32_t)(least - text)};
                    }
                    node += at == end || *at < 0x80;
                }
                node++;
                continue;
            }
            if (UNLIKELY(at < end && *at >= 0x80)) {
                const char *after = (const char *)at;
                if (pattern_takes(search, node++, pattern_read_character(&after, search->end))) {
                    at = (const uint8_t *)after;
                    continue;
                }
            }
        } else if (node->kind == NODE_MATCH) {
            marks[0] = (uint32_t)(start - text);
            marks[1] = (uint32_t)(at - text);
            pay(search, work);
            return MATCH_FOUND;
        } else if (UNLIKELY(next == choices + MOST_CHOICES)) {
            return MATCH_GIVEN_UP;
        } else if (node->kind == NODE_SAVE) {
            *next++ = (Choice){node, marks[node->first], UNDO};
            marks[node++->first] = (uint32_t)(at - text);
            continue;
        } else if (node->kind != NODE_TEST) {
            if (node->kind == NODE_SPLIT)
                *next++ =
                    (Choice){node + node->second, (uint32_t)(at - text), (uint32_t)(at - text)};
            node += node->first;
            continue;
        } else if (pattern_properties(search, (const char *)at) & (unsigned)node->first) {
            node++;
            continue;
        }

        if (UNLIKELY(work > WORK_ON_CREDIT)) {
            if (!pay(search, work)) return MATCH_GIVEN_UP;
            work = 0;
        }
        for (; next > choices && next[-1].least == UNDO; next--)
            marks[next[-1].node->first] = next[-1].offset;
        if (next > choices) {
            node = next[-1].node;
            at = text + next[-1].offset--;
            next -= at == text + next[-1].least;
            continue;
        }
        if (start == end) {
            pay(search, work);
            return MATCH_NONE;
        }
        /* If the pattern opens with a run, a later start inside it has no ending left to try. */
        at = opening->run ? end_of_run(opening, start, end) : start;
        if (at == start) at += *at < 0x80 ? 1 : utf8_size((const char *)at, search->end);
        at = (const uint8_t *)pattern_next_start(search, (const char *)at);
        work += (uint32_t)(at - start) / 4;
        start = at;
        node = pattern->nodes;
    }
}
