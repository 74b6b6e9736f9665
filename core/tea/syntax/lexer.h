/* lexer.h: Tea's tokens.
 *
 * The lexer never raises a syntax error. It gives a token that carries the message, and the parser
 * reports that on reaching it, so looking ahead cannot change which error comes first. */
#pragma once
#include "compiler/scanner.h"

/* clang-format off */
#define TEA_TOKENS(X) /* name, spelling */                                                         \
    X(END, "") X(ERROR, "") X(UNFINISHED, "") X(NAME, "") X(NUMBER, "")                            \
    /* "a${b}c${d}e" is STRING_HEAD, NAME, STRING_MIDDLE, NAME, STRING_TAIL. */                    \
    X(STRING, "") X(STRING_HEAD, "") X(STRING_MIDDLE, "") X(STRING_TAIL, "")                       \
    /* Each operator and its compound assignment are in the order of Operator. */                  \
    X(PLUS, "+") X(MINUS, "-") X(STAR, "*") X(SLASH, "/") X(PERCENT, "%") X(POWER, "**")           \
    X(AMPERSAND, "&") X(BAR, "|") X(CARET, "^") X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>")           \
    X(LESS, "<") X(LESS_EQUAL, "<=") X(GREATER, ">") X(GREATER_EQUAL, ">=")                        \
    X(EQUAL, "==") X(NOT_EQUAL, "!=")                                                              \
    X(ASSIGN, "=") X(PLUS_ASSIGN, "+=") X(MINUS_ASSIGN, "-=") X(STAR_ASSIGN, "*=")                 \
    X(SLASH_ASSIGN, "/=") X(PERCENT_ASSIGN, "%=") X(POWER_ASSIGN, "**=")                           \
    X(AMPERSAND_ASSIGN, "&=") X(BAR_ASSIGN, "|=") X(CARET_ASSIGN, "^=")                            \
    X(SHIFT_LEFT_ASSIGN, "<<=") X(SHIFT_RIGHT_ASSIGN, ">>=")                                       \
    X(OPEN_PAREN, "(") X(CLOSE_PAREN, ")") X(OPEN_BRACKET, "[") X(CLOSE_BRACKET, "]")              \
    X(OPEN_BRACE, "{") X(CLOSE_BRACE, "}") X(COMMA, ",") X(SEMICOLON, ";") X(COLON, ":")           \
    X(QUESTION, "?") X(DOT, ".") X(RANGE, "..") X(RANGE_INCLUSIVE, "..=") X(ELLIPSIS, "...")       \
    X(ARROW, "=>") X(TILDE, "~") X(BANG, "!")                                                      \
    X(AND, "and") X(AS, "as") X(BREAK, "break") X(CASE, "case") X(CLASS, "class")                  \
    X(CONST, "const") X(CONTINUE, "continue") X(DEFAULT, "default") X(DO, "do") X(ELSE, "else")    \
    X(EXPORT, "export") X(FALSE, "false") X(FOR, "for") X(FROM, "from") X(FUNCTION, "function")    \
    X(IF, "if") X(IMPORT, "import") X(IN, "in") X(IS, "is") X(NEW, "new") X(NIL, "nil")            \
    X(NOT, "not") X(OPERATOR, "operator") X(OR, "or") X(RETURN, "return") X(SELF, "self")          \
    X(STATIC, "static") X(SUPER, "super") X(SWITCH, "switch") X(TRUE, "true") X(VAR, "var")        \
    X(WHILE, "while")
/* clang-format on */

#define AS_TOKEN_KIND(name, spelling) TOKEN_##name,
typedef enum { TEA_TOKENS(AS_TOKEN_KIND) TOKEN_KIND_COUNT } TokenKind;

extern const Spelling tea_spellings[TOKEN_KIND_COUNT];

typedef struct Interpolation Interpolation;

/* A copy of one reads ahead without disturbing the original. */
typedef struct Lexer {
    Scanner scanner;
    const Interpolation *interpolation; /* The innermost `${` that is open, or NULL. */
    uint32_t open_braces;               /* Since that. */
} Lexer;

void lexer_begin(Lexer *lexer, Tree *tree);
Token lexer_next(Lexer *lexer);
