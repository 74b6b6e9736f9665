/* pattern_match.c: finding one match after another, with the cache of compiled patterns. */
#include "library/ascii.h"
#include "library/pattern_program.h"

unsigned pattern_properties(const Search *search, const char *at) {
    const bool is_start = at == search->text, is_end = at == search->end;
    const char before = is_start ? '\n' : at[-1], after = is_end ? '\n' : *at;
    bool ends_line = after == '\n';
    if (search->pattern->mode == PATTERN_FOR_FILES && !is_end)
        ends_line =
            ends_line ? before != '\r' : after == '\r' && at + 1 < search->end && at[1] == '\n';
    return is_start * AT_TEXT_START | is_end * AT_TEXT_END | (before == '\n') * AT_LINE_START |
           ends_line * AT_LINE_END |
           (byte_is_word(before) != byte_is_word(after) ? AT_WORD_EDGE : AT_NO_WORD_EDGE);
}

/* The cache is a list of sources, each followed by its pattern, with the newest last. */
enum { CACHED_PATTERNS = 16 };

static const Pattern *compiled(Vm *vm, String *source, PatternMode mode) {
    Value *root = &vm->roots[ROOT_PATTERN_CACHE];
    if (*root == NIL) *root = list_value(list_new(vm, 2));
    List *cache = as_list(*root);
    for (uint32_t end = list_length(cache); end > 0; end -= 2) {
        const Pattern *known = as_blob(cache->items[end - 1]);
        if (known->mode == mode && string_equal(as_string(cache->items[end - 2]), source))
            return known;
    }
    Pattern *pattern = pattern_compile(vm, source, mode);
    pattern_find_starts(vm, pattern);
    pattern_find_runs(pattern);
    list_append_items(vm, cache, (Value[]){string_value(source), blob_value(pattern)}, 2);
    for (Value oldest; list_length(cache) > 2 * CACHED_PATTERNS;)
        list_remove_at(vm, cache, 0, &oldest);
    return pattern;
}

/* How much backtracking may do before it gives up: so much, and so much more for each byte. */
enum { FIRST_ALLOWANCE = 256, ALLOWANCE_PER_BYTE = 16 };

Matches pattern_match(Vm *vm, String *pattern, const String *text, PatternMode mode,
                      uint32_t most) {
    const uint32_t length = string_length(text);
    Search search = {vm, compiled(vm, pattern, mode), text->bytes, text->bytes + length,
                     OPTIMIZING(vm) ? FIRST_ALLOWANCE + (int64_t)length * ALLOWANCE_PER_BYTE : -1};
    const uint32_t width = search.pattern->mark_count / 2;
    Threads *threads = NULL;
    Buffer found = {0};
    uint32_t count = 0;
    bool was_empty = false;
    for (const char *at = search.text; count < most && !(was_empty && at == search.end);) {
        const char *earliest = was_empty ? at + utf8_size(at, search.end) : at;
        uint32_t *marks = (uint32_t *)buffer_reserve(vm, &found, width * sizeof(Span));
        Outcome outcome = threads ? MATCH_GIVEN_UP : pattern_backtrack(&search, earliest, marks);
        if (outcome == MATCH_GIVEN_UP) {
            if (!threads) threads = pattern_threads_new(&search);
            outcome = pattern_follow_threads(threads, at, earliest, marks);
        }
        if (outcome == MATCH_NONE) break;
        was_empty = marks[0] == marks[1];
        if (!was_empty || search.text + marks[0] > at || !count) {
            found.length += width * sizeof(Span);
            count++;
        }
        at = search.text + marks[1];
    }
    return (Matches){(Span *)found.bytes, count, width};
}
