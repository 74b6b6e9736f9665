/* pattern_program.h: what a pattern is compiled to, and the two ways to run that. */
#pragma once
#include "library/pattern.h"
#include "library/utf8.h"

typedef enum {
    NODE_SET,   /* Takes one character that is in the set. */
    NODE_SPLIT, /* Goes on at both `first` and `second`, and prefers the first. */
    NODE_JUMP,  /* Goes on at `first`. */
    NODE_TEST,  /* Goes on if the position has any of the properties in `first`. */
    NODE_SAVE,  /* Sets mark number `first` to the position. */
    NODE_MATCH,
} PatternNodeKind;

/* The properties of a position between characters. */
enum {
    AT_TEXT_START = 1,
    AT_TEXT_END = 2,
    AT_LINE_START = 4,
    AT_LINE_END = 8,
    AT_WORD_EDGE = 16,
    AT_NO_WORD_EDGE = 32,
};

typedef struct CodeRange {
    int32_t low, high;
} CodeRange;

/* What backtracking knows of a set that is followed by a greedy `+`. */
typedef enum {
    RUN_NONE,
    RUN_DIVISIBLE,
    RUN_WHOLE, /* What comes next takes none of its characters, so giving some back cannot help. */
} Run;

/* Jumps are relative, so that a run of nodes can be moved or copied. */
typedef struct PatternNode {
    uint8_t kind;
    bool is_negated, ignores_case;
    uint8_t run;
    int32_t first, second; /* Of a set: its ranges, with `second` excluded. */
    uint32_t ascii[4];     /* Of a set: a bit for each ASCII character that it takes. */
} PatternNode;

/* One blob: the nodes, and then the ranges. */
typedef struct Pattern {
    uint32_t node_count;
    uint32_t mark_count; /* A mark is an offset: where the whole match or a group starts or ends. */
    PatternMode mode;
    bool is_passed_over[256]; /* No match starts with this byte, unless it is the text's first. */
    PatternNode nodes[];
} Pattern;

static inline const CodeRange *pattern_ranges(const Pattern *pattern) {
    return (const CodeRange *)(pattern->nodes + pattern->node_count);
}

Pattern *pattern_compile(Vm *vm, const String *source, PatternMode mode);

/* Works it out from the ranges, for any character. */
bool pattern_set_has(const PatternNode *set, const CodeRange *ranges, int32_t character);

/* A byte that is not valid UTF-8 reads as U+FFFD. */
static inline int32_t pattern_read_character(const char **at, const char *end) {
    int32_t character = (uint8_t) * *at;
    *at += character < 0x80 ? 1 : utf8_decode(*at, end, &character);
    return character == UTF8_MALFORMED ? REPLACEMENT_CHARACTER : character;
}

ALWAYS_INLINE bool pattern_has_bit(const uint32_t *bits, uint32_t index) {
    return bits[index / 32] >> index % 32 & 1;
}

/* A pattern at work on one text. */
typedef struct Search {
    Vm *vm;
    const Pattern *pattern;
    const char *text, *end;
    int64_t allowance; /* The work that backtracking may still do. */
} Search;

/* Those of the position `at`. */
unsigned pattern_properties(const Search *search, const char *at);

static inline bool pattern_takes(const Search *search, const PatternNode *set, int32_t character) {
    if (character < 0x80) return pattern_has_bit(set->ascii, (uint32_t)character);
    vm_charge(search->vm, (uint32_t)(set->second - set->first));
    return pattern_set_has(set, pattern_ranges(search->pattern), character);
}

/* The first position from `from` at which a match might start, going by its byte alone. The caller
 * takes a step for every four bytes. */
ALWAYS_INLINE const char *pattern_next_start(const Search *search, const char *from) {
    const char *at = from;
    const bool *is_passed_over = search->pattern->is_passed_over;
    const char *end = at > search->text ? search->end : at;
    while (at < end && is_passed_over[(uint8_t)*at]) at++;
    return at;
}

/* These fill in `is_passed_over`, and the `run` of each set. */
void pattern_find_starts(Vm *vm, Pattern *pattern);
void pattern_find_runs(Pattern *pattern);

typedef enum { MATCH_NONE, MATCH_FOUND, MATCH_GIVEN_UP } Outcome;

/* Writes the marks of the first match that starts no sooner than `from`. */
Outcome pattern_backtrack(Search *search, const char *from, uint32_t *marks);

/* The same from `earliest`, but it never gives up. `at` is where the last match ended. */
typedef struct Threads Threads;
Threads *pattern_threads_new(const Search *search);
Outcome pattern_follow_threads(Threads *threads, const char *at, const char *earliest,
                               uint32_t *marks);
