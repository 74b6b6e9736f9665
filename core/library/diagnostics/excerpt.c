/* excerpt.c: writing a line of source and the marks beneath it. */
#include "library/diagnostics/excerpt.h"

#include "library/utf8.h"

/* A line may be of any length, so it is cut this many bytes to each side of the span's start. */
enum { CONTEXT_BYTES = 300 };

int excerpt_add(Vm *vm, Buffer *text, const Source *source, Span span) {
    Position position = source_locate(source, span.start);
    const char *bytes = source->text->bytes;
    uint32_t start = position.line_span.start, end = position.line_span.end;
    bool is_cut = span.start > start + CONTEXT_BYTES;
    if (is_cut) start = span.start - CONTEXT_BYTES;
    while (is_cut && start < span.start && (bytes[start] & 0xC0) == 0x80) start++;

    Buffer line = {0}, marks = {0};
    buffer_add_c(vm, &line, is_cut ? "..." : "");
    buffer_add_c(vm, &marks, is_cut ? "   " : "");
    uint32_t at = start;
    for (uint32_t size; at < end && at < span.start + CONTEXT_BYTES; at += size) {
        int32_t code_point;
        size = utf8_decode(bytes + at, bytes + end, &code_point);
        /* A terminal would act on a control character. */
        bool is_shown =
            code_point >= 0xA0 || (code_point >= ' ' && code_point < 0x7F) || code_point == '\t';
        buffer_add_code_point(vm, &line, is_shown ? (uint32_t)code_point : 0xFFFD);
        if (at < span.start) buffer_add_byte(vm, &marks, code_point == '\t' ? '\t' : ' ');
        else if (at > span.start && at < span.end) buffer_add_byte(vm, &marks, '^');
    }
    buffer_add_c(vm, &line, at < end ? "..." : "");

    String *number = string_format(vm, "%u", position.line);
    int margin = (int)string_length(number);
    buffer_format(vm, text, "%*s |\n%u | %.*s\n%*s | %.*s^\n", margin, "", position.line,
                  (int)line.length, line.bytes, margin, "", (int)marks.length, marks.bytes);
    return margin;
}
