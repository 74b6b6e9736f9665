/* format.c: Ghost's format strings. Widths and precisions count characters. */
#include "library/format.h"

#include "ghost/language.h"
#include "ghost/modules/modules.h"
#include "library/text.h"
#include "library/utf8.h"

enum { MOST_DIGITS = 6 };

static void add_quoted(Vm *vm, Buffer *text, const String *string) {
    buffer_add_byte(vm, text, '"');
    for (const char *at = string->bytes, *end = at + string_length(string); at < end;) {
        int32_t point;
        uint32_t size = utf8_decode(at, end, &point);
        vm_charge(vm, 2);
        if (point == '"' || point == '\\') buffer_format(vm, text, "\\%c", *at);
        else if (point >= '\a' && point <= '\r')
            buffer_format(vm, text, "\\%c", "abtnvfr"[point - '\a']);
        else if (point < ' ' || point == 0x7F) buffer_format(vm, text, "\\x%02x", (uint8_t)*at);
        else if (point >= 0x80 && point < 0xA0) buffer_format(vm, text, "\\u%04x", (unsigned)point);
        else buffer_add(vm, text, at, size);
        at += size;
    }
    buffer_add_byte(vm, text, '"');
}

static void add_text(Vm *vm, Buffer *text, const Directive *directive, Value value) {
    String *string = as_string(text_of(vm, value));
    size_t start = text->length;
    vm_charge(vm, string_length(string) / 8);
    if (directive->precision >= 0 && (uint32_t)directive->precision < utf8_length(vm, string))
        string = utf8_slice(vm, string, 0, (uint32_t)directive->precision);
    if (directive->letter == 'q') add_quoted(vm, text, string);
    else buffer_add_string(vm, text, string);
    if (!directive->width) return;
    size_t width = text->length > start ? utf8_count(text->bytes + start, text->length - start) : 0;
    format_pad(vm, text, directive, start, width);
}

Value ghost_string_format(Vm *vm, Value self, Args args) {
    Buffer text = {0};
    Directive directive;
    String *head = format_begin(as_string(self), arg_or(args, 0, NIL), &directive);
    uint32_t next = head != NULL;
    for (; format_next(vm, &text, as_string(self), &directive, MOST_DIGITS); next++) {
        char letter = directive.letter;
        int size = (int)(directive.end - directive.start);
        if (!format_letter_is(&directive, "sdfvqxeg"))
            vm_raise(vm, ERROR_ARGUMENT, "`format` does not know `%.*s`", size, directive.start);
        if (next == args.count)
            vm_raise(vm, ERROR_ARGUMENT, "`format` has no value left for `%.*s`", size,
                     directive.start);
        if (letter == 's' || letter == 'v' || letter == 'q')
            add_text(vm, &text, &directive, args.at[next]);
        else if (is_any_number(args.at[next]))
            format_add_value(vm, &text, &directive, args.at[next]);
        else ghost_bad_argument(vm, args, next, "a number");
    }
    if (next < args.count)
        vm_raise(vm, ERROR_ARGUMENT, "`format` has a place for %u of its %u values", next,
                 args.count);
    return format_finish(vm, head, &text);
}
