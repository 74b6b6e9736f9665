/* pattern_match.c: follows every way through a pattern at once, one character at a time.
 *
 * Threads are kept in order of preference, and only the best to reach a node survives, so a search
 * is linear. Finding all matches could still be quadratic, since each search may read far past its
 * match on behalf of better threads that fail in the end. So those are handed to the next search
 * as *doomed* threads, which absorb any other that takes the same path. */
#include "library/bytes.h"
#include "library/pattern.h"
#include "library/pattern_program.h"

#define DOOMED UINT32_MAX

typedef struct Thread {
    uint32_t node, start;
} Thread;

typedef struct Threads {
    Thread *items;
    uint32_t count;
} Threads;

typedef struct Matcher {
    const Pattern *pattern;
    const char *text, *end;
    Threads next, doomed;
    Thread *spare;     /* Room for the round after. */
    uint32_t *waiting; /* A stack of nodes. */
    uint64_t *visits;  /* The last round in which each node was reached. */
    uint64_t round;
    const char *position; /* Of this round, or NULL for anywhere but the start. */
} Matcher;

static bool has_bit(const uint32_t *bits, uint32_t index) {
    return bits[index / 32] >> index % 32 & 1;
}

static void begin_round(Matcher *matcher, const char *position) {
    matcher->round++;
    matcher->next.count = 0;
    matcher->position = position;
}

NEVER_INLINE static unsigned properties_now(const Matcher *matcher) {
    const char *at = matcher->position;
    if (!at) return ~(unsigned)AT_TEXT_START;
    bool is_start = at == matcher->text, is_end = at == matcher->end;
    char before = is_start ? '\n' : at[-1], after = is_end ? '\n' : *at;
    return is_start * AT_TEXT_START | is_end * AT_TEXT_END | (before == '\n') * AT_LINE_START |
           (after == '\n') * AT_LINE_END |
           (byte_is_word(before) != byte_is_word(after) ? AT_WORD_EDGE : AT_NO_WORD_EDGE);
}

/* Whether no match can start at `at`, going by its byte alone. */
static bool cannot_start(const Matcher *matcher, const char *at) {
    return at > matcher->text && at < matcher->end && (uint8_t)*at < 0x80 &&
           !has_bit(matcher->pattern->ascii_starts, (uint8_t)*at);
}

/* Adds to `next` every set and match that can be reached without reading a character. */
static void add_thread(Matcher *matcher, uint32_t index, uint32_t start) {
    const PatternNode *nodes = matcher->pattern->nodes;
    uint64_t *visits = matcher->visits, round = matcher->round;
    uint32_t *waiting = matcher->waiting;
    Threads next = matcher->next;
    for (;;) {
        const PatternNode *node = &nodes[index];
        if (visits[index] != round) {
            visits[index] = round;
            if (node->kind == NODE_SET || node->kind == NODE_MATCH) {
                next.items[next.count++] = (Thread){index, start};
            } else if (node->kind != NODE_TEST) {
                if (node->kind == NODE_SPLIT) *waiting++ = index + (uint32_t)node->second;
                index += (uint32_t)node->first;
                continue;
            } else if (properties_now(matcher) & (unsigned)node->first) {
                index++;
                continue;
            }
        }
        if (waiting == matcher->waiting) break;
        index = *--waiting;
    }
    matcher->next.count = next.count;
}

static void find_ascii_starts(Matcher *matcher, Pattern *pattern) {
    begin_round(matcher, NULL);
    add_thread(matcher, 0, 0);
    for (uint32_t i = 0; i < matcher->next.count; i++) {
        const PatternNode *node = &pattern->nodes[matcher->next.items[i].node];
        for (size_t word = 0; word < COUNT_OF(node->ascii); word++)
            pattern->ascii_starts[word] |= node->kind == NODE_MATCH ? ~0U : node->ascii[word];
    }
}

/* The cache is a list of sources, each followed by its pattern, with the newest last. */
enum { CACHED_PATTERNS = 16 };

static Pattern *cache_find(Vm *vm, const String *source) {
    Value *root = &vm->roots[ROOT_PATTERN_CACHE];
    if (*root == NIL) *root = list_value(list_new(vm, 2));
    const List *cache = as_list(*root);
    for (uint32_t end = list_length(cache); end > 0; end -= 2)
        if (string_equal(as_string(cache->items[end - 2]), source))
            return as_block(cache->items[end - 1]);
    return NULL;
}

static void cache_add(Vm *vm, String *source, Pattern *pattern) {
    List *cache = as_list(vm->roots[ROOT_PATTERN_CACHE]);
    list_append_items(vm, cache, (Value[]){string_value(source), block_value(pattern)}, 2);
    for (Value oldest; list_length(cache) > 2 * CACHED_PATTERNS;)
        list_remove_at(vm, cache, 0, &oldest);
}

static void start_matcher(Vm *vm, Matcher *matcher, String *source, const String *text) {
    Pattern *cached = cache_find(vm, source);
    Pattern *pattern = cached ? cached : pattern_compile(vm, source);
    uint32_t count = pattern->node_count;
    uint64_t *visits =
        block_new(vm, count * (sizeof *visits + 3 * sizeof(Thread) + sizeof(uint32_t)));
    Thread *threads = (Thread *)(visits + count);
    memset(visits, 0, count * sizeof *visits);
    *matcher = (Matcher){.pattern = pattern,
                         .text = text->bytes,
                         .end = text->bytes + string_length(text),
                         .spare = threads,
                         .next = {threads + count},
                         .doomed = {threads + 2 * count},
                         .waiting = (uint32_t *)(threads + 3 * count),
                         .visits = visits};
    if (cached) return;
    find_ascii_starts(matcher, pattern);
    cache_add(vm, source, pattern);
}

static const char *next_start(Vm *vm, const Matcher *matcher, const char *from) {
    const char *at = from;
    while (cannot_start(matcher, at)) at++;
    vm_charge(vm, (uint32_t)(at - from) / 4);
    return at;
}

static bool set_takes(Vm *vm, const Pattern *pattern, const PatternNode *set, int32_t character) {
    if (character < 0x80) return has_bit(set->ascii, (uint32_t)character);
    vm_charge(vm, (uint32_t)(set->second - set->first));
    return pattern_set_has(set, pattern_ranges(pattern), character);
}

/* Reads from `at`, where the last match ended, for a match that starts no sooner than `earliest`.
 */
static bool search(Vm *vm, Matcher *matcher, const char *at, const char *earliest, Span *match) {
    const Pattern *pattern = matcher->pattern;
    bool is_found = false;
    begin_round(matcher, at);
    for (uint32_t i = 0; i < matcher->doomed.count; i++)
        add_thread(matcher, matcher->doomed.items[i].node, DOOMED);
    for (;;) {
        bool may_start = !is_found && at >= earliest;
        if (may_start && cannot_start(matcher, at) && OPTIMIZING(vm)) {
            may_start = !matcher->next.count;
            if (may_start) begin_round(matcher, at = next_start(vm, matcher, at));
        }
        uint32_t offset = (uint32_t)(at - matcher->text);
        if (may_start) add_thread(matcher, 0, offset);
        vm_charge(vm, pattern->node_count);

        Threads current = {matcher->next.items, matcher->next.count};
        matcher->next.items = matcher->spare;
        matcher->spare = current.items;
        bool is_end = at == matcher->end;
        int32_t character = is_end ? 0 : pattern_read_character(&at, matcher->end);
        begin_round(matcher, at);
        for (uint32_t i = 0; i < current.count; i++) {
            Thread thread = current.items[i];
            const PatternNode *node = &pattern->nodes[thread.node];
            if (node->kind == NODE_MATCH) {
                if (!match) return true;
                is_found = true;
                *match = (Span){thread.start, offset};
                for (uint32_t j = 0; j < i; j++) matcher->doomed.items[j] = current.items[j];
                matcher->doomed.count = i;
                break;
            }
            if (!is_end && set_takes(vm, pattern, node, character))
                add_thread(matcher, thread.node + 1, thread.start);
        }
        const Threads *next = &matcher->next;
        bool has_hope = next->count && next->items[next->count - 1].start != DOOMED;
        if (is_end || (is_found && !has_hope)) return is_found;
    }
}

bool pattern_find(Vm *vm, String *pattern, const String *text, Span *match) {
    Matcher matcher;
    start_matcher(vm, &matcher, pattern, text);
    return search(vm, &matcher, text->bytes, text->bytes, match);
}

List *pattern_find_all(Vm *vm, String *pattern, String *text) {
    Matcher matcher;
    start_matcher(vm, &matcher, pattern, text);
    List *found = list_new(vm, 4);
    uint32_t from = 0;
    bool was_empty = false;
    for (Span match; from + was_empty <= string_length(text); from = match.end) {
        const char *at = text->bytes + from;
        if (!search(vm, &matcher, at, at + was_empty, &match)) break;
        was_empty = match.start == match.end;
        if (!was_empty || match.start > from || !list_length(found))
            list_append(vm, found, string_value(string_slice(vm, text, match.start, match.end)));
    }
    return found;
}
