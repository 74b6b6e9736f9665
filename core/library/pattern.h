/* pattern.h: regular expressions in the style of RE2, matched in time linear in the text.
 * A bad pattern raises ERROR_VALUE. Recent patterns are kept compiled. */
#pragma once
#include "vm/vm.h"

typedef enum {
    PATTERN_PLAIN,     /* Groups capture nothing, and only LF ends a line. */
    PATTERN_FOR_FILES, /* Groups capture. CR LF ends a line too, and `.` takes neither. */
} PatternMode;

/* The `end` of a group that took no part in a match. */
#define NO_OFFSET UINT32_MAX

/* For each match, `width` spans of bytes: the whole, and then each group. */
typedef struct Matches {
    Span *spans; /* A block. */
    uint32_t count, width;
} Matches;

static inline const Span *match_spans(Matches matches, uint32_t index) {
    return matches.spans + (size_t)index * matches.width;
}

/* Up to `most` matches from the left. They do not overlap, and an empty one directly after another
 * is left out. */
Matches pattern_match(Vm *vm, String *pattern, const String *text, PatternMode mode, uint32_t most);
