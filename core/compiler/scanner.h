/* scanner.h: the part of lexing that is the same in every language.
 *
 * A front end numbers its own tokens and lists how its keywords and symbols are spelled. The text
 * ends in a zero byte, so a lexer may look one byte past any byte that is not zero. A zero may
 * also occur inside the text: only scanner_at_end knows the difference. */
#pragma once
#include "compiler/tree.h"

typedef struct Token {
    uint8_t kind;     /* The front end's. 0 is the end of the text. */
    bool starts_line; /* A line break lies between it and the token before. */
    Span span;
    Value value; /* A number, or the interned text of a name or string. */
} Token;

enum { MAX_TOKEN_KINDS = 96 };

/* By token kind: a keyword or symbol, or "" for a kind with no fixed text. */
typedef char Spelling[9];

typedef struct Scanner {
    Tree *tree;
    const char *text, *cursor, *end;
    /* Of the token being read: where it starts, its value, and the bytes of a string so far. */
    const char *start;
    Value value;
    Buffer literal;
    const Spelling *spellings;
    /* The kinds whose spellings start with the same byte, as chains that end in 0. */
    uint8_t first_kind[128], next_kind[MAX_TOKEN_KINDS];
} Scanner;

/* Starts at the beginning of the tree's source, after any byte order mark. */
void scanner_begin(Scanner *scanner, Tree *tree, const Spelling *spellings, uint32_t kind_count);

static inline bool scanner_at_end(const Scanner *scanner) {
    return scanner->cursor == scanner->end;
}

/* The token that has just been read, from `start` to the cursor. */
Token scanner_token(const Scanner *scanner, uint8_t kind);

/* Moves past `byte`, which is not zero, if it is next. */
static inline bool scanner_take(Scanner *scanner, char byte) {
    if (*scanner->cursor != byte) return false;
    scanner->cursor++;
    return true;
}

/* Gives the kind of the keyword that has just been read. Any other word is of `name_kind`, and
 * becomes the value. */
uint8_t scanner_finish_word(Scanner *scanner, uint8_t name_kind);

/* Moves past the longest symbol at the cursor and gives its kind, or 0 if there is none. */
uint8_t scanner_symbol(Scanner *scanner);

/* Makes a value of `literal`, which is left empty. */
void scanner_finish_literal(Scanner *scanner);

/* Moves past the character at the cursor and names it for an error: `'“' (U+201C)`, `U+0007` if
 * it cannot be shown, or `byte 0xFF` if it is not UTF-8. */
String *scanner_name_character(Scanner *scanner);

/* The text of `span` as an error may quote it: valid UTF-8, one line, cut short if it is long. */
String *scanner_excerpt(const Scanner *scanner, Span span);
