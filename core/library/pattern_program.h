/* pattern_program.h: what a pattern is compiled to. */
#pragma once
#include "library/utf8.h"

typedef enum {
    NODE_SET,   /* Takes one character that is in the set. */
    NODE_SPLIT, /* Goes on at both `first` and `second`, and prefers the first. */
    NODE_JUMP,  /* Goes on at `first`. */
    NODE_TEST,  /* Goes on if the position has any of the properties in `first`. */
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

/* Jumps are relative, so that a run of nodes can be moved or copied. */
typedef struct PatternNode {
    uint8_t kind;
    bool is_negated, ignores_case;
    int32_t first, second; /* Of a set: its ranges, with `second` excluded. */
    uint32_t ascii[4];     /* Of a set: a bit for each ASCII character that it takes. */
} PatternNode;

/* One block: the nodes, and then the ranges. */
typedef struct Pattern {
    uint32_t node_count;
    uint32_t ascii_starts[4]; /* The matcher's: where a match may start, past the first byte. */
    PatternNode nodes[];
} Pattern;

static inline const CodeRange *pattern_ranges(const Pattern *pattern) {
    return (const CodeRange *)(pattern->nodes + pattern->node_count);
}

Pattern *pattern_compile(Vm *vm, const String *source);

/* Works it out from the ranges, for any character. */
bool pattern_set_has(const PatternNode *set, const CodeRange *ranges, int32_t character);

/* A byte that is not valid UTF-8 reads as U+FFFD. */
static inline int32_t pattern_read_character(const char **at, const char *end) {
    int32_t character = (uint8_t) * *at;
    *at += character < 0x80 ? 1 : utf8_decode(*at, end, &character);
    return character == UTF8_MALFORMED ? REPLACEMENT_CHARACTER : character;
}
