/* lexer.h: Ghost's tokens. Line breaks only separate them. */
#pragma once
#include "compiler/survey.h"

// clang-format off
#define GHOST_TOKENS(X) /* name, spelling */                                                      \
    X(END, "") X(NAME, "") X(NUMBER, "") X(STRING, "")                                            \
    X(TEMPLATE_PART, "") /* Text up to a `${`. */                                                 \
    X(TEMPLATE_END, "")  /* Text up to the closing backtick. */                                   \
    X(BAD, "")           /* What a survey has complained of, and gone on. */                      \
    X(OR, "or") X(AND, "and") X(QUESTION, "?") X(RANGE, "..") X(EQUAL, "==") X(NOT_EQUAL, "!=")   \
    X(LESS, "<") X(LESS_EQUAL, "<=") X(GREATER, ">") X(GREATER_EQUAL, ">=")                       \
    X(PLUS, "+") X(MINUS, "-") X(STAR, "*") X(SLASH, "/") X(PERCENT, "%")                         \
    X(PLUS_ASSIGN, "+=") X(MINUS_ASSIGN, "-=") X(STAR_ASSIGN, "*=") X(SLASH_ASSIGN, "/=")         \
    X(ASSIGN, "=") X(INCREMENT, "++") X(DECREMENT, "--") X(BANG, "!") X(DOT, ".")                 \
    X(ELLIPSIS, "...") X(COMMA, ",") X(SEMICOLON, ";") X(COLON, ":")                              \
    X(OPEN_PAREN, "(") X(CLOSE_PAREN, ")") X(OPEN_BRACKET, "[") X(CLOSE_BRACKET, "]")             \
    X(OPEN_BRACE, "{") X(CLOSE_BRACE, "}")                                                        \
    X(AS, "as") X(BREAK, "break") X(CASE, "case") X(CLASS, "class") X(CONTINUE, "continue")       \
    X(DEFAULT, "default") X(ELSE, "else") X(EXTENDS, "extends") X(FALSE, "false") X(FOR, "for")   \
    X(FROM, "from") X(FUNCTION, "function") X(IF, "if") X(IMPORT, "import") X(IN, "in")           \
    X(NEW, "new") X(NULL, "null") X(RETURN, "return") X(SUPER, "super") X(SWITCH, "switch")       \
    X(THIS, "this") X(TRAIT, "trait") X(TRUE, "true") X(USE, "use") X(WHILE, "while")
// clang-format on

#define AS_TOKEN_KIND(name, spelling) TOKEN_##name,
typedef enum { GHOST_TOKENS(AS_TOKEN_KIND) TOKEN_KIND_COUNT } TokenKind;

extern const Spelling ghost_spellings[TOKEN_KIND_COUNT];

/* Reads the next token, which scanner_token then gives. */
TokenKind ghost_scan(Scanner *scanner);
/* The same for the rest of a template, from just after the `}` of an insertion. `opening` is the
 * offset of its backtick. */
TokenKind ghost_scan_template(Scanner *scanner, uint32_t opening);
