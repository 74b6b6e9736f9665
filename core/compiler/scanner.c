/* scanner.c: keywords, symbols and literals, and naming bad text for errors. */
#include "compiler/scanner.h"

#include "vm/object/characters.h"

enum { LONGEST_EXCERPT = 40 };

void scanner_begin(Scanner *scanner, Tree *tree, const Spelling *spellings, uint32_t kind_count) {
    const String *text = tree->source->text;
    *scanner = (Scanner){
        .tree = tree,
        .text = text->bytes,
        .cursor = text->bytes + source_start(tree->source),
        .end = text->bytes + string_length(text),
        .spellings = spellings,
    };
    for (uint32_t kind = 1; kind < kind_count; kind++) {
        uint8_t initial = (uint8_t)spellings[kind][0];
        if (!initial) continue;
        scanner->next_kind[kind] = scanner->first_kind[initial];
        scanner->first_kind[initial] = (uint8_t)kind;
    }
}

/* The kind with the longest spelling that the text at `start` begins with, and that length. */
static uint8_t longest_spelling(const Scanner *scanner, const char *start, size_t *longest) {
    uint8_t initial = (uint8_t)*start;
    uint8_t found = 0;
    *longest = 0;
    if (initial >= COUNT_OF(scanner->first_kind)) return 0;
    for (uint8_t kind = scanner->first_kind[initial]; kind; kind = scanner->next_kind[kind]) {
        const char *spelling = scanner->spellings[kind];
        size_t length = 1;
        while (spelling[length] && spelling[length] == start[length]) length++;
        if (spelling[length] || length < *longest) continue;
        *longest = length;
        found = kind;
    }
    return found;
}

Token scanner_token(const Scanner *scanner, uint8_t kind) {
    const Span span = {(uint32_t)(scanner->start - scanner->text),
                       (uint32_t)(scanner->cursor - scanner->text)};
    return (Token){.kind = kind, .span = span, .value = scanner->value};
}

uint8_t scanner_finish_word(Scanner *scanner, uint8_t name_kind) {
    const size_t length = (size_t)(scanner->cursor - scanner->start);
    size_t spelled;
    uint8_t keyword = longest_spelling(scanner, scanner->start, &spelled);
    if (spelled == length) return keyword;
    scanner->value = string_value(string_intern(scanner->tree->vm, scanner->start, length));
    return name_kind;
}

uint8_t scanner_symbol(Scanner *scanner) {
    size_t length;
    uint8_t kind = longest_spelling(scanner, scanner->cursor, &length);
    scanner->cursor += length;
    return kind;
}

void scanner_finish_literal(Scanner *scanner) {
    size_t length = scanner->literal.length;
    scanner->literal.length = 0;
    scanner->value = string_value(
        string_intern(scanner->tree->vm, length ? scanner->literal.bytes : "", length));
}

/* False for malformed bytes, control characters and the line breaks that Unicode adds. */
static bool is_showable(int32_t code_point) {
    return code_point >= ' ' && (code_point < 0x7F || code_point > 0x9F) && code_point != 0x2028 &&
           code_point != 0x2029;
}

String *scanner_name_character(Scanner *scanner) {
    Vm *vm = scanner->tree->vm;
    const char *start = scanner->cursor;
    int32_t code_point;
    uint32_t size = utf8_decode(start, scanner->end, &code_point);
    scanner->cursor += size;
    if (code_point == UTF8_MALFORMED) return string_format(vm, "byte 0x%02X", (uint8_t)*start);
    if (!is_showable(code_point)) return string_format(vm, "U+%04X", (unsigned)code_point);
    return string_format(vm, "'%.*s' (U+%04X)", (int)size, start, (unsigned)code_point);
}

String *scanner_excerpt(const Scanner *scanner, Span span) {
    const char *start = scanner->text + span.start;
    const char *end = scanner->text + span.end;
    const char *cut = start;
    while (cut < end && cut - start < LONGEST_EXCERPT) {
        int32_t code_point;
        uint32_t size = utf8_decode(cut, end, &code_point);
        if (!is_showable(code_point)) break;
        cut += size;
    }
    return string_format(scanner->tree->vm, "%.*s%s", (int)(cut - start), start,
                         cut < end ? "..." : "");
}
