#include "library/json.h"
#include "library/number.h"
#include "library/utf8.h"

typedef struct Decoder {
    Vm *vm;
    const char *start, *at, *end;
} Decoder;

RAISES static void refuse(const Decoder *decoder, const char *expected) {
    uint32_t line = 1;
    const char *line_start = decoder->start;
    for (const char *at = line_start; at < decoder->at; at++) {
        if (*at != '\n') continue;
        line++;
        line_start = at + 1;
    }
    vm_raise(decoder->vm, ERROR_VALUE, "bad JSON: expected %s at line %u, column %u", expected,
             line, utf8_count(line_start, (size_t)(decoder->at - line_start)) + 1);
}

static char peek(const Decoder *decoder) { return decoder->at < decoder->end ? *decoder->at : 0; }

static bool take(Decoder *decoder, char byte) {
    bool is_next = peek(decoder) == byte;
    decoder->at += is_next;
    return is_next;
}

static bool take_word(Decoder *decoder, const char *word) {
    size_t length = strlen(word);
    if ((size_t)(decoder->end - decoder->at) < length || memcmp(decoder->at, word, length) != 0)
        return false;
    decoder->at += length;
    return true;
}

static char peek_token(Decoder *decoder) {
    for (;; decoder->at++) {
        char byte = peek(decoder);
        if (byte != ' ' && byte != '\n' && byte != '\t' && byte != '\r') return byte;
    }
}

static bool take_token(Decoder *decoder, char byte) {
    peek_token(decoder);
    return take(decoder, byte);
}

static void skip_digits(Decoder *decoder) {
    if (digit_value(peek(decoder)) >= 10) refuse(decoder, "a digit");
    while (digit_value(peek(decoder)) < 10) decoder->at++;
}

static Value read_number(Decoder *decoder) {
    const char *start = decoder->at;
    take(decoder, '-');
    if (!take(decoder, '0')) skip_digits(decoder);
    if (take(decoder, '.')) skip_digits(decoder);
    if (take(decoder, 'e') || take(decoder, 'E')) {
        if (!take(decoder, '+')) take(decoder, '-');
        skip_digits(decoder);
    }
    double number;
    number_parse(start, (size_t)(decoder->at - start), NUMBER_SIGN, &number);
    if (isinf(number)) refuse(decoder, "a smaller number");
    return number_value(number);
}

static uint32_t read_code_unit(Decoder *decoder) {
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++, decoder->at++) {
        if (digit_value(peek(decoder)) >= 16) refuse(decoder, "a hexadecimal digit");
        unit = unit * 16 + digit_value(*decoder->at);
    }
    return unit;
}

/* Reads what follows a backslash. */
static uint32_t read_escape(Decoder *decoder) {
    for (const char *pair = "\"\"\\\\//b\bf\fn\nr\rt\t"; *pair; pair += 2)
        if (take(decoder, pair[0])) return (uint32_t)pair[1];
    if (!take(decoder, 'u')) refuse(decoder, "an escape");
    uint32_t high = read_code_unit(decoder) - 0xD800;
    if (high >= 0x800) return high + 0xD800;
    const char *after = decoder->at;
    if (high < 0x400 && take_word(decoder, "\\u")) {
        uint32_t low = read_code_unit(decoder) - 0xDC00;
        if (low < 0x400) return 0x10000 + (high << 10 | low);
    }
    decoder->at = after;
    return REPLACEMENT_CHARACTER;
}

/* Reads what follows an opening quote. Keys are interned, since they tend to come again. */
static String *read_string(Decoder *decoder, bool is_key) {
    Vm *vm = decoder->vm;
    Buffer text = {0};
    for (;;) {
        const char *plain = decoder->at;
        for (char byte; (uint8_t)(byte = peek(decoder)) >= ' ' && byte != '"' && byte != '\\';)
            decoder->at++;
        size_t length = (size_t)(decoder->at - plain);
        vm_charge(vm, 1 + (uint32_t)length / 4);
        bool is_last = take(decoder, '"');
        if (is_last && !text.length)
            return (is_key ? string_intern : string_new)(vm, plain, length);
        buffer_add(vm, &text, plain, length);
        if (is_last) return buffer_finish(vm, &text);
        if (!take(decoder, '\\')) refuse(decoder, "a closing quote");
        buffer_add_code_point(vm, &text, read_escape(decoder));
    }
}

/* A list or map comes back empty, with its items still to be read. */
static Value read_value(Decoder *decoder) {
    char first = peek_token(decoder);
    if (first == '-' || digit_value(first) < 10) return read_number(decoder);
    if (take(decoder, '"')) return string_value(read_string(decoder, false));
    if (take(decoder, '[')) return list_value(list_new(decoder->vm, 4));
    if (take(decoder, '{')) return map_value(map_new(decoder->vm));
    if (take_word(decoder, "true")) return TRUE_VALUE;
    if (take_word(decoder, "false")) return FALSE_VALUE;
    if (take_word(decoder, "null")) return NIL;
    refuse(decoder, "a value");
}

/* Reads the next item of `container` into it, and gives the item. UNSET at the container's end. */
static Value read_item(Decoder *decoder, Value container) {
    if (take_token(decoder, is_list(container) ? ']' : '}')) return UNSET;
    if (as_object(container)->length && !take(decoder, ','))
        refuse(decoder, is_list(container) ? "`,` or `]`" : "`,` or `}`");
    if (is_list(container)) {
        Value item = read_value(decoder);
        list_append(decoder->vm, as_list(container), item);
        return item;
    }
    if (!take_token(decoder, '"')) refuse(decoder, "a key in quotes");
    String *key = read_string(decoder, true);
    if (!take_token(decoder, ':')) refuse(decoder, "`:`");
    Value item = read_value(decoder);
    map_set_field(decoder->vm, as_map(container), key, item);
    return item;
}

Value json_decode(Vm *vm, const String *text) {
    Decoder decoder = {vm, text->bytes, text->bytes, text->bytes + string_length(text)};
    take_word(&decoder, "\xEF\xBB\xBF");
    decoder.start = decoder.at;
    List *open = list_new(vm, 8);
    Value whole = read_value(&decoder);
    for (Value item = whole;; item = read_item(&decoder, open->items[list_length(open) - 1])) {
        vm_charge(vm, 8);
        if (is_list(item) || is_map(item)) list_append(vm, open, item);
        if (item == UNSET) open->header.length--;
        if (!list_length(open)) break;
    }
    peek_token(&decoder);
    if (decoder.at < decoder.end) refuse(&decoder, "the end");
    return whole;
}
