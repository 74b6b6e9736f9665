/* lexer.c: from Ghost's text to its tokens, one at a time as the parser asks. */
#include "ghost/syntax/lexer.h"

#include "library/number.h"
#include "library/utf8.h"

#define AS_SPELLING(name, spelling) spelling,
const Spelling ghost_spellings[] = {GHOST_TOKENS(AS_SPELLING)};
const size_t ghost_spelling_count = TOKEN_KIND_COUNT; /* For scripts/members.c. */

/* Beyond ASCII, all is a letter but the blocks of spaces, punctuation, symbols and private use. */
static bool is_letter(int32_t code_point) {
    static const int32_t others[][2] = {
        {UTF8_MALFORMED, 0xA9},
        {0xAB, 0xB4},
        {0xB6, 0xB9},
        {0xBB, 0xBF},
        {0xD7, 0xD7},
        {0xF7, 0xF7},
        {0x1680, 0x1680},
        {0x2000, 0x2101},
        {0x2150, 0x2BFF},
        {0x2E00, 0x3004},
        {0x3008, 0x3030},
        {0xE000, 0xF8FF},
        {0xFE00, 0xFE6F},
        {0xFEFF, 0xFF20},
        {0xFFE0, 0xFFFF},
        {0x1F000, 0x1FBFF},
        {0xE0000, LAST_CODE_POINT},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (code_point >= others[i][0] && code_point <= others[i][1]) return false;
    return true;
}

static bool take_name_character(Scanner *scanner) {
    int32_t code_point;
    if (scanner->cursor > scanner->start && scanner_take(scanner, '$')) return true;
    if ((uint8_t)*scanner->cursor < 0x80)
        return byte_is_word(*scanner->cursor) && scanner->cursor++;
    uint32_t size = utf8_decode(scanner->cursor, scanner->end, &code_point);
    if (!is_letter(code_point)) return false;
    scanner->cursor += size;
    return true;
}

/* This and the next raise, except in a survey. */
static TokenKind refuse_character(Scanner *scanner) {
    Vm *vm = scanner->tree->vm;
    const char *start = scanner->cursor;
    const char *hint = NULL;
    if (*start == '&') hint = "write `and`";
    if (*start == '|') hint = "write `or`";
    String *name = scanner_name_character(scanner);
    if (name->bytes[0] == 'b') hint = "save the file as UTF-8";
    const Span span = {(uint32_t)(start - scanner->text),
                       (uint32_t)(scanner->cursor - scanner->text)};
    tree_complain(scanner->tree, span, hint ? string_from_c(vm, hint) : NULL,
                  string_format(vm, "unexpected character %p", name));
    return TOKEN_BAD;
}

static TokenKind refuse_unclosed(Scanner *scanner, Span opening, const char *message) {
    Tree *tree = scanner->tree;
    if (!tree->survey) tree_error_unfinished(tree, opening, message);
    tree_complain(tree, opening, NULL, string_from_c(tree->vm, message));
    scanner->start = scanner->text + opening.start;
    scanner->literal.length = 0;
    return TOKEN_BAD;
}

static void skip_block_comment(Scanner *scanner) {
    const uint32_t opening = (uint32_t)(scanner->cursor - scanner->text);
    scanner->cursor += 2;
    while (!scanner_at_end(scanner))
        if (*scanner->cursor++ == '*' && scanner_take(scanner, '/')) return;
    refuse_unclosed(scanner, (Span){opening, opening + 2}, "this comment is never closed");
}

static void skip_space(Scanner *scanner) {
    for (;;) {
        const char *at = scanner->cursor;
        if (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r') {
            scanner->cursor++;
        } else if (*at == '#' || (*at == '/' && at[1] == '/')) {
            while (at != scanner->end && *at != '\n' && *at != '\r') at++;
            scanner->cursor = at;
        } else if (*at == '/' && at[1] == '*') {
            skip_block_comment(scanner);
        } else {
            return;
        }
    }
}

/* Moves past the digits at `at`, and all before them, if there are any. */
static void take_digits(Scanner *scanner, const char *at) {
    while (byte_is_digit(*at)) scanner->cursor = ++at;
}

static TokenKind scan_number(Scanner *scanner) {
    const char *start = scanner->cursor;
    take_digits(scanner, start);
    if (*scanner->cursor == '.') take_digits(scanner, scanner->cursor + 1);
    if (*scanner->cursor == 'e')
        take_digits(scanner, scanner->cursor + (scanner->cursor[1] == '-' ? 2 : 1));
    scanner->value = number_read(scanner->tree->vm, start, (size_t)(scanner->cursor - start), 0);
    return TOKEN_NUMBER;
}

/* The byte that a backslash stands for, with the next one if they make an escape. */
static char scan_escape(Scanner *scanner, bool in_template) {
    static const char written[] = "ntr\\\"'`$", meant[] = "\n\t\r\\\"'`$";
    for (int i = 0; i < (in_template ? 8 : 6); i++)
        if (scanner_take(scanner, written[i])) return meant[i];
    return '\\';
}

/* Reads a string or a stretch of a template, whose quote is the byte at `opening`. */
static TokenKind scan_text(Scanner *scanner, uint32_t opening) {
    Vm *vm = scanner->tree->vm;
    char quote = scanner->text[opening];
    bool in_template = quote == '`';
    TokenKind kind = in_template ? TOKEN_TEMPLATE_END : TOKEN_STRING;
    while (!scanner_take(scanner, quote)) {
        if (scanner_at_end(scanner))
            return refuse_unclosed(scanner, (Span){opening, opening + 1},
                                   in_template ? "this template is never closed"
                                               : "this string is never closed");
        char byte = *scanner->cursor;
        if ((uint8_t)byte >= 0x80) {
            uint32_t size = utf8_size(scanner->cursor, scanner->end);
            if (size == 1) {
                refuse_character(scanner);
                continue;
            }
            buffer_add(vm, &scanner->literal, scanner->cursor, size);
            scanner->cursor += size;
            continue;
        }
        scanner->cursor++;
        if (in_template && byte == '$' && scanner_take(scanner, '{')) {
            kind = TOKEN_TEMPLATE_PART;
            break;
        }
        if (byte == '\\') byte = scan_escape(scanner, in_template);
        else if (byte == '\r' && scanner_take(scanner, '\n')) byte = '\n';
        buffer_add_byte(vm, &scanner->literal, byte);
    }
    scanner_finish_literal(scanner);
    return kind;
}

TokenKind ghost_scan_template(Scanner *scanner, uint32_t opening) {
    scanner->start = scanner->cursor;
    return scan_text(scanner, opening);
}

TokenKind ghost_scan(Scanner *scanner) {
    skip_space(scanner);
    const char *start = scanner->start = scanner->cursor;
    if (byte_is_digit(*start)) return scan_number(scanner);
    if (*start == '"' || *start == '\'' || *start == '`')
        return scan_text(scanner, (uint32_t)(scanner->cursor++ - scanner->text));
    while (take_name_character(scanner)) continue;
    if (scanner->cursor > start) return scanner_finish_word(scanner, TOKEN_NAME);
    const TokenKind symbol = scanner_symbol(scanner);
    return symbol || scanner_at_end(scanner) ? symbol : refuse_character(scanner);
}
