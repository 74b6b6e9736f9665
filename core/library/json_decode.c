/* json_decode.c: reading JSON, with a list of the open containers in place of recursion. */
#include "library/json.h"
#include "library/number.h"
#include "library/reader.h"
#include "library/utf8.h"

typedef struct Decoder {
    Reader text;
    Vm *vm;
    const char *start;
} Decoder;

RAISES static void refuse(const Decoder *decoder, const char *expected) {
    uint32_t line = 1;
    const char *line_start = decoder->start;
    for (const char *at = line_start; at < decoder->text.at; at++) {
        if (*at != '\n') continue;
        line++;
        line_start = at + 1;
    }
    vm_raise(decoder->vm, ERROR_VALUE, "bad JSON: expected %s at line %u, column %u", expected,
             line, utf8_count(line_start, (size_t)(decoder->text.at - line_start)) + 1);
}

ALWAYS_INLINE char peek(const Decoder *decoder) { return reader_peek(&decoder->text); }
ALWAYS_INLINE bool take(Decoder *decoder, char byte) { return reader_take(&decoder->text, byte); }

static char peek_token(Decoder *decoder) {
    for (;; decoder->text.at++) {
        char byte = peek(decoder);
        if (byte != ' ' && byte != '\n' && byte != '\t' && byte != '\r') return byte;
    }
}

static bool take_token(Decoder *decoder, char byte) {
    peek_token(decoder);
    return take(decoder, byte);
}

static void skip_digits(Decoder *decoder) {
    if (!byte_is_digit(peek(decoder))) refuse(decoder, "a digit");
    while (byte_is_digit(peek(decoder))) decoder->text.at++;
}

static Value read_number(Decoder *decoder) {
    const char *start = decoder->text.at;
    take(decoder, '-');
    if (!take(decoder, '0')) skip_digits(decoder);
    if (take(decoder, '.')) skip_digits(decoder);
    if (take(decoder, 'e') || take(decoder, 'E')) {
        if (!take(decoder, '+')) take(decoder, '-');
        skip_digits(decoder);
    }
    Value number = number_read(decoder->vm, start, (size_t)(decoder->text.at - start), NUMBER_SIGN);
    if (isinf(as_number(number))) refuse(decoder, "a smaller number");
    return number;
}

static uint32_t read_code_unit(Decoder *decoder) {
    const int32_t unit = reader_take_number(&decoder->text, 16, 4, 4);
    if (unit < 0) refuse(decoder, "a hexadecimal digit");
    return (uint32_t)unit;
}

/* Reads what follows a backslash. */
static uint32_t read_escape(Decoder *decoder) {
    const int simple = reader_take_any(&decoder->text, "\"\\/bfnrt");
    if (simple >= 0) return (uint32_t) "\"\\/\b\f\n\r\t"[simple];
    if (!take(decoder, 'u')) refuse(decoder, "an escape");
    uint32_t high = read_code_unit(decoder) - 0xD800;
    if (high >= 0x800) return high + 0xD800;
    const char *after = decoder->text.at;
    if (high < 0x400 && reader_take_text(&decoder->text, "\\u")) {
        uint32_t low = read_code_unit(decoder) - 0xDC00;
        if (low < 0x400) return 0x10000 + (high << 10 | low);
    }
    decoder->text.at = after;
    return REPLACEMENT_CHARACTER;
}

/* Reads what follows an opening quote. Keys are interned, since they tend to come again. */
static String *read_string(Decoder *decoder, bool is_key) {
    Vm *vm = decoder->vm;
    Buffer text = {0};
    for (;;) {
        const char *plain = decoder->text.at;
        for (char byte; (uint8_t)(byte = peek(decoder)) >= ' ' && byte != '"' && byte != '\\';)
            decoder->text.at++;
        size_t length = (size_t)(decoder->text.at - plain);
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
    if (first == '-' || byte_is_digit(first)) return read_number(decoder);
    if (take(decoder, '"')) return string_value(read_string(decoder, false));
    if (take(decoder, '[')) return list_value(list_new(decoder->vm, 4));
    if (take(decoder, '{')) return map_value(map_new(decoder->vm));
    if (reader_take_text(&decoder->text, "true")) return TRUE_VALUE;
    if (reader_take_text(&decoder->text, "false")) return FALSE_VALUE;
    if (reader_take_text(&decoder->text, "null")) return NIL;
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
    Decoder decoder = {reader_of(text), vm};
    reader_take_text(&decoder.text, "\xEF\xBB\xBF");
    decoder.start = decoder.text.at;
    List *open = list_new(vm, 8);
    Value whole = read_value(&decoder);
    for (Value item = whole;; item = read_item(&decoder, open->items[list_length(open) - 1])) {
        vm_charge(vm, 8);
        if (is_list(item) || is_map(item)) list_append(vm, open, item);
        if (item == UNSET) open->header.length--;
        if (!list_length(open)) break;
    }
    peek_token(&decoder);
    if (decoder.text.at < decoder.text.end) refuse(&decoder, "the end");
    return whole;
}
