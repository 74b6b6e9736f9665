/* source.c: from offsets to lines and columns. */
#include "vm/bytecode/source.h"
#include "vm/object/module.h"

Source *source_new(Vm *vm, Module *module, String *path, String *text) {
    string_terminated(vm, path);
    string_terminated(vm, text);
    Source *source = heap_allocate_zeroed(vm, TYPE_SOURCE, sizeof(Source));
    source->module = module;
    source->path = path;
    source->text = text;
    return source;
}

uint32_t source_start(const Source *source) {
    return strncmp(source->text->bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

uint32_t source_line_break(const char *at) {
    if (at[0] != '\n' && at[0] != '\r') return 0;
    return at[1] == (at[0] == '\n' ? '\r' : '\n') ? 2 : 1;
}

Position source_locate_from(const Source *source, Position from, uint32_t offset) {
    const char *text = source->text->bytes;
    const uint32_t length = string_length(source->text);
    Position position = from;
    if (!from.line || offset < from.line_span.start)
        position = (Position){.line = 1, .line_span.start = source_start(source)};
    position.column = 1;
    uint32_t at = position.line_span.start;
    while (at < length) {
        const uint32_t skipped = source_line_break(text + at);
        if (skipped && at + skipped > offset) break;
        if (skipped) {
            at += skipped;
            position = (Position){position.line + 1, 1, {at, at}};
        } else {
            position.column += at < offset && (text[at] & 0xC0) != 0x80;
            at++;
        }
    }
    position.line_span.end = at;
    return position;
}

Position source_locate(const Source *source, uint32_t offset) {
    return source_locate_from(source, (Position){0}, offset);
}
