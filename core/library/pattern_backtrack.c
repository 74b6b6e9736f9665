/* pattern_backtrack.c: the quick way to match, which tries one path through a pattern at a time.
 *
 * For everyday patterns the first path is nearly always right, so this is several times faster than
 * following all of them. But on others it takes exponential time, or goes round for ever, as on
 * `(a*)*`. So it has a fixed stack and an allowance of work that is linear in the text, and gives
 * up when either runs out. pattern_threads.c, which finds the same matches, then takes over. */
#include "library/pattern_program.h"

enum { MOST_CHOICES = 256 };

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

/* Looks for a match that starts at `offset`. */
static Outcome follow_paths(Search *search, uint32_t offset, uint32_t *marks) {
    const uint8_t *text = (const uint8_t *)search->text;
    const uint32_t length = (uint32_t)(search->end - search->text);
    const PatternNode *node = search->pattern->nodes;
    Choice choices[MOST_CHOICES], *next = choices;
    uint32_t work = 0;
    marks[0] = offset;
    for (;; work++) {
        if (UNLIKELY(next == choices + MOST_CHOICES)) return MATCH_GIVEN_UP;
        if (node->kind == NODE_SET) {
            if (offset < length && takes_ascii(node, text[offset])) {
                const uint32_t least = ++offset;
                if (node[1].kind == NODE_SPLIT && node[1].first == -1) {
                    /* A greedy repeat of one set takes a whole run, and leaves one choice. */
                    while (offset < length && takes_ascii(node, text[offset])) offset++;
                    work += (offset - least) / 2;
                    if (offset > least) *next++ = (Choice){node + 2, offset - 1, least};
                    node += offset == length || text[offset] < 0x80;
                }
                node++;
                continue;
            }
            const char *at = search->text + offset;
            if (offset < length && text[offset] >= 0x80 &&
                pattern_takes(search, node, pattern_read_character(&at, search->end))) {
                offset = (uint32_t)(at - search->text);
                node++;
                continue;
            }
        } else if (node->kind == NODE_SAVE) {
            *next++ = (Choice){node, marks[node->first], UNDO};
            marks[node++->first] = offset;
            continue;
        } else if (node->kind == NODE_SPLIT || node->kind == NODE_JUMP) {
            if (node->kind == NODE_SPLIT) *next++ = (Choice){node + node->second, offset, offset};
            node += node->first;
            continue;
        } else if (node->kind == NODE_MATCH) {
            marks[1] = offset;
            break;
        } else if (pattern_properties(search, search->text + offset) & (unsigned)node->first) {
            node++;
            continue;
        }

        for (; next > choices && next[-1].least == UNDO; next--)
            marks[next[-1].node->first] = next[-1].offset;
        if (next == choices) break;
        vm_charge(search->vm, work);
        if ((search->allowance -= work) < 0) return MATCH_GIVEN_UP;
        work = 0;
        node = next[-1].node;
        offset = next[-1].offset--;
        next -= offset == next[-1].least;
    }
    vm_charge(search->vm, work + 1);
    search->allowance -= work;
    return node->kind == NODE_MATCH ? MATCH_FOUND : MATCH_NONE;
}

Outcome pattern_backtrack(Search *search, const char *at, uint32_t *marks) {
    for (uint32_t mark = 0; mark < search->pattern->mark_count; mark++) marks[mark] = NO_OFFSET;
    for (; search->allowance >= 0; at += utf8_size(at, search->end)) {
        at = pattern_next_start(search, at);
        const Outcome outcome = follow_paths(search, (uint32_t)(at - search->text), marks);
        if (outcome != MATCH_NONE || at == search->end) return outcome;
    }
    return MATCH_GIVEN_UP;
}
