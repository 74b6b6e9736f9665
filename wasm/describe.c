/* describe.c: errors, positions and variables, as plain lists. */
#include "bridge.h"
#include "ghost/language.h"
#include "library/utf8.h"
#include "list/preview.h"

static Value text_or_nil(Vm *vm, const char *text) {
    return text ? string_value(string_from_c(vm, text)) : NIL;
}

static Value string_or_nil(const String *string) { return string ? string_value(string) : NIL; }

/* The UTF-16 units in these bytes of the source. */
static uint32_t count_units(const Source *source, uint32_t from, uint32_t to) {
    const char *bytes = source->text->bytes, *end = bytes + string_length(source->text);
    uint32_t units = 0;
    for (const char *at = bytes + from; at < bytes + to && at < end;) {
        uint32_t size = utf8_size(at, end);
        units += size == 4 ? 2 : 1;
        at += size;
    }
    return units;
}

Value describe_span(Vm *vm, const Source *source, Span span) {
    if (!source) return NIL;
    Position position = source_locate(vm, source, span.start);
    uint32_t start = count_units(source, 0, span.start);
    return LIST_OF(vm, string_value(source->path), number_value(position.line),
                   number_value(count_units(source, position.line_span.start, span.start) + 1),
                   number_value(start),
                   number_value(start + count_units(source, span.start, span.end)));
}

Value describe_error(Vm *vm) {
    const Error *error = &vm->error;
    List *frames = list_new(vm, error->frame_count);
    for (uint32_t i = 0; i < error->frame_count; i++) {
        const ErrorFrame *frame = &error->frames[i];
        Value name = frame->name
                         ? string_value(frame->name)
                         : text_or_nil(vm, frame->is_top_level ? "<script>" : "<anonymous>");
        Value span = describe_span(vm, frame->source, frame->span);
        if (span != NIL) list_append(vm, frames, LIST_OF(vm, name, span));
    }
    Buffer report = {0};
    if (error->kind != ERROR_EXIT) vm->language->report(vm, &report);
    bool has_category = vm->language == &ghost_language && error->kind < FIRST_FATAL_ERROR;
    return LIST_OF(vm, number_value(error->kind), error->value, list_value(frames),
                   string_value(buffer_finish(vm, &report)), string_or_nil(error->hint),
                   text_or_nil(vm, has_category ? ghost_error_category(error->kind) : NULL),
                   error->cause);
}

Value describe_variables(Vm *vm, const Module *module, uint32_t max_items) {
    List *variables = list_new(vm, 0);
    Entry entry;
    for (uint32_t position = 0; module && map_next(module->variables, &position, &entry);) {
        Value value = *((Global *)as_address(entry.value))->location;
        if (value != UNSET)
            list_append(vm, variables,
                        LIST_OF(vm, entry.key, preview_new(vm, value, 0, max_items)));
    }
    return list_value(variables);
}
