#include "tea/syntax/lexer.h"

#include "library/bytes.h"
#include "library/number.h"
#include "library/utf8.h"

#define AS_SPELLING(name, spelling) spelling,
const Spelling tea_spellings[TOKEN_KIND_COUNT] = {TEA_TOKENS(AS_SPELLING)};

_Static_assert((int)TOKEN_KIND_COUNT <= MAX_TOKEN_KINDS, "the scanner has room for every kind");

struct Interpolation {
    const Interpolation *outer;
    const char *quote; /* The one that opened the string. */
    uint32_t outer_braces;
};

static bool is_line_break(char byte) { return byte == '\n' || byte == '\r'; }
static bool is_digit(char byte) { return digit_value(byte) < 10; }
static bool is_name_byte(char byte) { return digit_value(byte) < 36 || byte == '_'; }

static Token token_from(const Scanner *scanner, const char *start, TokenKind kind, Value value) {
    return (Token){.kind = (uint8_t)kind, .span = scanner_span(scanner, start), .value = value};
}

static Token error_from(Scanner *scanner, const char *start, TokenKind kind, const char *message) {
    scanner->literal.length = 0;
    return token_from(scanner, start, kind,
                      string_value(string_from_c(scanner->tree->vm, message)));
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

/* Takes all that could belong to a number, so that `12ab` and `7.name` are one bad token. */
static Token read_number(Scanner *scanner) {
    const char *start = scanner->cursor;
    char exponent_letter = start[0] == '0' && (start[1] | 32) == 'x' ? 'p' : 'e';
    bool is_valid = true;
    for (char previous = 0;; previous = *scanner->cursor++) {
        char byte = *scanner->cursor;
        bool is_sign = (byte == '+' || byte == '-') && (previous | 32) == exponent_letter;
        bool is_point = byte == '.' && scanner->cursor[1] != '.';
        bool belongs = is_name_byte(byte) || is_sign || is_point;
        if ((previous == '_' || previous == '.') && (!belongs || byte == '_')) is_valid = false;
        if (!belongs) break;
        if (byte != '_') keep_byte(scanner, byte);
    }
    double number;
    if (!is_valid ||
        !number_parse(scanner->literal.bytes, scanner->literal.length, NUMBER_PREFIXES, &number))
        return error_from(scanner, start, TOKEN_ERROR, "Malformed number");
    scanner->literal.length = 0;
    return token_from(scanner, start, TOKEN_NUMBER, number_value(number));
}

/* Reads up to `most` digits and gives how many there were. */
static uint32_t read_digits(Scanner *scanner, uint32_t base, uint32_t most, uint32_t *number) {
    uint32_t count = 0;
    for (*number = 0; count < most && digit_value(*scanner->cursor) < base; count++)
        *number = *number * base + digit_value(*scanner->cursor++);
    return count;
}

/* Starts after the backslash. False if what follows is no escape. */
static bool read_escape(Scanner *scanner) {
    static const char letters[] = "\"'`\\$abtnvfre0";
    static const char meanings[] = "\"'`\\$\a\b\t\n\v\f\r\033";
    char letter = *scanner->cursor;
    const char *simple = memchr(letters, letter, sizeof letters - 1);
    uint32_t code;
    if (simple) {
        scanner->cursor++;
        code = (uint8_t)meanings[simple - letters];
    } else if (is_digit(letter)) {
        read_digits(scanner, 10, 3, &code);
    } else if (scanner_take(scanner, 'x')) {
        if (read_digits(scanner, 16, 2, &code) < 2) return false;
    } else if (scanner_take(scanner, 'u') || scanner_take(scanner, 'U')) {
        uint32_t digits = letter == 'u' ? 4 : 8;
        if (read_digits(scanner, 16, digits, &code) < digits) return false;
        if (code > LAST_CODE_POINT || (code >= 0xD800 && code <= 0xDFFF)) return false;
        buffer_add_code_point(scanner->tree->vm, &scanner->literal, code);
        return true;
    } else {
        return false;
    }
    keep_byte(scanner, (char)code);
    return code <= UINT8_MAX;
}

/* Reads to the closing quote or the next `${`. `start` is the opening quote, or else the brace that
 * closed an interpolation. */
static Token read_string_part(Lexer *lexer, const char *start, const char *quote) {
    Scanner *scanner = &lexer->scanner;
    TokenKind kind = start == quote ? TOKEN_STRING : TOKEN_STRING_TAIL;
    const char *bad_escape = NULL;
    while (!scanner_take(scanner, *quote)) {
        if (scanner_at_end(scanner) || is_line_break(*scanner->cursor))
            return error_from(scanner, quote, TOKEN_ERROR, "Unterminated string");
        const char *at = scanner->cursor++;
        if (*at == '$' && scanner_take(scanner, '{')) {
            Interpolation *opened = tree_allocate(scanner->tree, sizeof *opened);
            *opened = (Interpolation){lexer->interpolation, quote, lexer->open_braces};
            lexer->interpolation = opened;
            lexer->open_braces = 0;
            kind = start == quote ? TOKEN_STRING_HEAD : TOKEN_STRING_MIDDLE;
            break;
        }
        if (*at != '\\') keep_byte(scanner, *at);
        else if (!read_escape(scanner) && !bad_escape) bad_escape = at;
    }
    if (bad_escape) return error_from(scanner, bad_escape, TOKEN_ERROR, "Invalid escape character");
    return token_from(scanner, start, kind, scanner_finish_literal(scanner));
}

static bool take_three(Scanner *scanner, char quote) {
    const char *at = scanner->cursor;
    if (at[0] != quote || at[1] != quote || at[2] != quote) return false;
    scanner->cursor += 3;
    return true;
}

static Token read_string(Lexer *lexer) {
    Scanner *scanner = &lexer->scanner;
    const char *start = scanner->cursor;
    if (!take_three(scanner, *start)) {
        scanner->cursor++;
        return read_string_part(lexer, start, start);
    }
    take_line_break(scanner);
    while (!take_three(scanner, *start)) {
        if (scanner_at_end(scanner))
            return error_from(scanner, start, TOKEN_UNFINISHED, "Unterminated string");
        if (take_line_break(scanner)) keep_byte(scanner, '\n');
        else keep_byte(scanner, *scanner->cursor++);
    }
    return token_from(scanner, start, TOKEN_STRING, scanner_finish_literal(scanner));
}

static Token read_word(Scanner *scanner) {
    const char *start = scanner->cursor;
    while (is_name_byte(*scanner->cursor)) scanner->cursor++;
    TokenKind keyword = scanner_keyword(scanner, start);
    if (keyword) return token_from(scanner, start, keyword, NIL);
    String *name = string_intern(scanner->tree->vm, start, (size_t)(scanner->cursor - start));
    return token_from(scanner, start, TOKEN_NAME, string_value(name));
}

static Token read_symbol(Lexer *lexer) {
    Scanner *scanner = &lexer->scanner;
    const char *start = scanner->cursor;
    TokenKind kind = scanner_symbol(scanner);
    const Interpolation *open = lexer->interpolation;
    if (kind == TOKEN_CLOSE_BRACE && open && lexer->open_braces == 0) {
        lexer->interpolation = open->outer;
        lexer->open_braces = open->outer_braces;
        return read_string_part(lexer, start, open->quote);
    }
    if (kind == TOKEN_OPEN_BRACE) lexer->open_braces++;
    if (kind == TOKEN_CLOSE_BRACE) lexer->open_braces--;
    if (kind || scanner_at_end(scanner)) return token_from(scanner, start, kind, NIL);

    String *character = scanner_name_character(scanner);
    String *message =
        string_format(scanner->tree->vm, "Unexpected character %.*s", STRING_ARGUMENT(character));
    return token_from(scanner, start, TOKEN_ERROR, string_value(message));
}

static Token read_token(Lexer *lexer) {
    char first = *lexer->scanner.cursor;
    if (is_digit(first)) return read_number(&lexer->scanner);
    if (is_name_byte(first)) return read_word(&lexer->scanner);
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
    for (;;) {
        const char *at = scanner->cursor;
        if (byte_is_space(*at)) {
            starts_line |= is_line_break(*scanner->cursor++);
        } else if (at[0] == '/' && at[1] == '/') {
            skip_rest_of_line(scanner);
        } else if (at[0] == '/' && at[1] == '*') {
            scanner->cursor += 2;
            if (!skip_block_comment(scanner, &starts_line))
                return error_from(scanner, at, TOKEN_UNFINISHED, "Unterminated block comment");
        } else {
            Token token = read_token(lexer);
            token.starts_line = starts_line;
            return token;
        }
    }
}
