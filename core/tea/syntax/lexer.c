/* lexer.c: reading Tea's comments, numbers, strings, words and symbols. */
#include "tea/syntax/lexer.h"

#include "library/number.h"
#include "library/reader.h"
#include "library/utf8.h"

#define AS_SPELLING(name, spelling) spelling,
const Spelling tea_spellings[TOKEN_KIND_COUNT] = {TEA_TOKENS(AS_SPELLING)};
const size_t tea_spelling_count = TOKEN_KIND_COUNT; /* For scripts/members.c. */

_Static_assert((int)TOKEN_KIND_COUNT <= MAX_TOKEN_KINDS, "the scanner has room for every kind");

struct Interpolation {
    const Interpolation *outer;
    const char *quote; /* The one that opened the string. */
    uint32_t outer_braces;
};

static bool is_line_break(char byte) { return byte == '\n' || byte == '\r'; }

/* The bad token is said to begin at `start`. */
static TokenKind bad_token(Scanner *scanner, const char *start, TokenKind kind,
                           const char *message) {
    scanner->literal.length = 0;
    scanner->start = start;
    scanner->value = string_value(string_from_c(scanner->tree->vm, message));
    return kind;
}

static void keep_byte(Scanner *scanner, char byte) {
    buffer_add_byte(scanner->tree->vm, &scanner->literal, byte);
}

/* CR LF and LF CR are one line break each. */
static bool take_line_break(Scanner *scanner) {
    char first = *scanner->cursor;
    if (!is_line_break(first)) return false;
    scanner->cursor++;
    scanner_take(scanner, first == '\n' ? '\r' : '\n');
    return true;
}

static void skip_rest_of_line(Scanner *scanner) {
    while (!scanner_at_end(scanner) && !is_line_break(*scanner->cursor)) scanner->cursor++;
}

/* Starts after the opening mark. False if the text ends first. */
static bool skip_block_comment(Scanner *scanner, bool *passed_line_break) {
    for (uint32_t depth = 1; depth > 0;) {
        if (scanner_at_end(scanner)) return false;
        char byte = *scanner->cursor++;
        if (is_line_break(byte)) *passed_line_break = true;
        else if (byte == '/' && scanner_take(scanner, '*')) depth++;
        else if (byte == '*' && scanner_take(scanner, '/')) depth--;
    }
    return true;
}

/* Leaves `start` at the next token. False if a comment starts there and is never closed. */
static bool skip_space(Scanner *scanner, bool *passed_line_break) {
    for (;;) {
        const char *at = scanner->start = scanner->cursor;
        if (byte_is_space(*at)) {
            *passed_line_break |= is_line_break(*scanner->cursor++);
        } else if (at[0] == '/' && at[1] == '/') {
            skip_rest_of_line(scanner);
        } else if (at[0] == '/' && at[1] == '*') {
            scanner->cursor += 2;
            if (!skip_block_comment(scanner, passed_line_break)) return false;
        } else {
            return true;
        }
    }
}

/* Takes all that could belong to a number, so that `12ab` and `7.name` are one bad token. */
static TokenKind read_number(Scanner *scanner) {
    const char *start = scanner->cursor;
    char exponent_letter = start[0] == '0' && (start[1] | 32) == 'x' ? 'p' : 'e';
    bool is_valid = true;
    for (char previous = 0;; previous = *scanner->cursor++) {
        char byte = *scanner->cursor;
        bool is_sign = (byte == '+' || byte == '-') && (previous | 32) == exponent_letter;
        bool is_point = byte == '.' && scanner->cursor[1] != '.';
        bool belongs = byte_is_word(byte) || is_sign || is_point;
        if ((previous == '_' || previous == '.') && (!belongs || byte == '_')) is_valid = false;
        if (!belongs) break;
        if (byte != '_') keep_byte(scanner, byte);
    }
    double number;
    if (!is_valid ||
        !number_parse(scanner->literal.bytes, scanner->literal.length, NUMBER_PREFIXES, &number))
        return bad_token(scanner, start, TOKEN_ERROR, "Malformed number");
    scanner->literal.length = 0;
    scanner->value = number_value(number);
    return TOKEN_NUMBER;
}

/* Starts after the backslash. False if what follows is no escape. */
static bool read_escape(Scanner *scanner) {
    Reader reader = {scanner->cursor, scanner->end};
    const int simple = reader_take_any(&reader, "\"'`\\$abtnvfre0");
    const int hexadecimal = simple < 0 ? reader_take_any(&reader, "xuU") : -1;
    int32_t code;
    if (simple >= 0) code = (uint8_t) "\"'`\\$\a\b\t\n\v\f\r\033\0"[simple];
    else if (hexadecimal < 0) code = reader_take_number(&reader, 10, 1, 3);
    else code = reader_take_number(&reader, 16, 2U << hexadecimal, 2U << hexadecimal);
    scanner->cursor = reader.at;

    const bool is_byte = hexadecimal <= 0;
    if (code < 0 || code > (is_byte ? UINT8_MAX : LAST_CODE_POINT) ||
        (code >= 0xD800 && code <= 0xDFFF))
        return false;
    if (is_byte) keep_byte(scanner, (char)code);
    else buffer_add_code_point(scanner->tree->vm, &scanner->literal, (uint32_t)code);
    return true;
}

/* Reads to the closing quote or the next `${`. The token starts at the opening quote, or else at
 * the brace that closed an interpolation. */
static TokenKind read_string_part(Lexer *lexer, const char *quote) {
    Scanner *scanner = &lexer->scanner;
    const bool is_first = scanner->start == quote;
    TokenKind kind = is_first ? TOKEN_STRING : TOKEN_STRING_TAIL;
    const char *bad_escape = NULL;
    while (!scanner_take(scanner, *quote)) {
        if (scanner_at_end(scanner) || is_line_break(*scanner->cursor))
            return bad_token(scanner, quote, TOKEN_ERROR, "Unterminated string");
        const char *at = scanner->cursor++;
        if (*at == '$' && scanner_take(scanner, '{')) {
            Interpolation *opened = tree_allocate_lasting(scanner->tree, sizeof *opened);
            *opened = (Interpolation){lexer->interpolation, quote, lexer->open_braces};
            lexer->interpolation = opened;
            lexer->open_braces = 0;
            kind = is_first ? TOKEN_STRING_HEAD : TOKEN_STRING_MIDDLE;
            break;
        }
        if (*at != '\\') keep_byte(scanner, *at);
        else if (!read_escape(scanner) && !bad_escape) bad_escape = at;
    }
    if (bad_escape) return bad_token(scanner, bad_escape, TOKEN_ERROR, "Invalid escape character");
    scanner_finish_literal(scanner);
    return kind;
}

static bool take_three(Scanner *scanner, char quote) {
    const char *at = scanner->cursor;
    if (at[0] != quote || at[1] != quote || at[2] != quote) return false;
    scanner->cursor += 3;
    return true;
}

static TokenKind read_string(Lexer *lexer) {
    Scanner *scanner = &lexer->scanner;
    const char *start = scanner->cursor;
    if (!take_three(scanner, *start)) {
        scanner->cursor++;
        return read_string_part(lexer, start);
    }
    take_line_break(scanner);
    while (!take_three(scanner, *start)) {
        if (scanner_at_end(scanner))
            return bad_token(scanner, start, TOKEN_UNFINISHED, "Unterminated string");
        if (take_line_break(scanner)) keep_byte(scanner, '\n');
        else keep_byte(scanner, *scanner->cursor++);
    }
    scanner_finish_literal(scanner);
    return TOKEN_STRING;
}

static TokenKind read_word(Scanner *scanner) {
    while (byte_is_word(*scanner->cursor)) scanner->cursor++;
    return scanner_finish_word(scanner, TOKEN_NAME);
}

static TokenKind read_symbol(Lexer *lexer) {
    Scanner *scanner = &lexer->scanner;
    TokenKind kind = scanner_symbol(scanner);
    const Interpolation *open = lexer->interpolation;
    if (kind == TOKEN_CLOSE_BRACE && open && lexer->open_braces == 0) {
        lexer->interpolation = open->outer;
        lexer->open_braces = open->outer_braces;
        return read_string_part(lexer, open->quote);
    }
    if (kind == TOKEN_OPEN_BRACE) lexer->open_braces++;
    if (kind == TOKEN_CLOSE_BRACE) lexer->open_braces--;
    if (kind || scanner_at_end(scanner)) return kind;

    String *character = scanner_name_character(scanner);
    String *message = string_format(scanner->tree->vm, "Unexpected character %p", character);
    scanner->value = string_value(message);
    return TOKEN_ERROR;
}

static TokenKind read_token(Lexer *lexer) {
    char first = *lexer->scanner.cursor;
    if (byte_is_digit(first)) return read_number(&lexer->scanner);
    if (byte_is_word(first)) return read_word(&lexer->scanner);
    if (first == '"' || first == '\'' || first == '`') return read_string(lexer);
    return read_symbol(lexer);
}

void lexer_begin(Lexer *lexer, Tree *tree) {
    *lexer = (Lexer){0};
    Scanner *scanner = &lexer->scanner;
    scanner_begin(scanner, tree, tea_spellings, TOKEN_KIND_COUNT);
    if (scanner->cursor[0] == '#' && scanner->cursor[1] == '!') skip_rest_of_line(scanner);
}

Token lexer_next(Lexer *lexer) {
    Scanner *scanner = &lexer->scanner;
    bool starts_line = false;
    const TokenKind kind =
        skip_space(scanner, &starts_line)
            ? read_token(lexer)
            : bad_token(scanner, scanner->start, TOKEN_UNFINISHED, "Unterminated block comment");
    Token token = scanner_token(scanner, kind);
    token.starts_line = starts_line;
    return token;
}
