/* describe.c: errors, positions and variables, as plain lists. */
#include "../bridge.h"
#include "ghost/language.h"
#include "inspect/preview.h"
#include "library/utf8.h"

static Value text_or_nil(Vm *vm, const char *text) {
    return text ? string_value(string_from_c(vm, text)) : NIL;
}

static Value string_or_nil(const String *string) { return string ? string_value(string) : NIL; }

/* A place in a source, counted as editors do: in UTF-16 units. */
typedef struct Place {
    uint32_t offset, units, line, line_start_units;
} Place;

enum { MILESTONE_BYTES = 256 };

static void advance(const Source *source, Place *place, uint32_t offset) {
    const char *text = source->text->bytes, *end = text + string_length(source->text);
    while (place->offset < offset && text + place->offset < end) {
        uint32_t line_break = source_line_break(text + place->offset);
        uint32_t size = line_break ? line_break : utf8_size(text + place->offset, end);
        place->offset += size;
        place->units += line_break ? line_break : size == 4 ? 2 : 1;
        place->line += line_break != 0;
        if (line_break || place->offset == source_start(source))
            place->line_start_units = place->units;
    }
}

/* A trace asks for thousands of places, so the last source keeps a milestone every so often. */
static Place locate(Vm *vm, const Source *source, uint32_t offset) {
    List *kept = bridge_kept(vm);
    uint32_t last = string_length(source->text) / MILESTONE_BYTES;
    if (kept->items[KEPT_SOURCE] != object_value(source)) {
        Place *milestones = blob_new(vm, (last + 1ULL) * sizeof(Place));
        Place place = {.line = 1};
        for (uint32_t i = 0; i <= last; i++) {
            advance(source, &place, i * MILESTONE_BYTES);
            milestones[i] = place;
        }
        list_set(vm, kept, KEPT_SOURCE, object_value(source));
        list_set(vm, kept, KEPT_MILESTONES, blob_value(milestones));
    }
    uint32_t index = offset / MILESTONE_BYTES;
    Place place = ((Place *)as_blob(kept->items[KEPT_MILESTONES]))[index < last ? index : last];
    advance(source, &place, offset);
    return place;
}

Value describe_span(Vm *vm, const Source *source, Span span) {
    if (!source) return NIL;
    Place start = locate(vm, source, span.start);
    return LIST_OF(vm, string_value(source->path), number_value(start.line),
                   number_value(start.units - start.line_start_units + 1),
                   number_value(start.units), number_value(locate(vm, source, span.end).units));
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
                        LIST_OF(vm, entry.key, preview_new(vm, value, window_of(0, max_items))));
    }
    return list_value(variables);
}
