/* report.c: an error as Ghost writes it. Tools parse this form:
 *
 *     type error: cannot use `+` between number and string
 *      --> till.gs:2:16
 *       |
 *     2 |   return price + label
 *       |                ^
 *       |
 *       = in total(), called at till.gs:5:1
 *       = help: join them with a template, as in `total: ${total}`                              */
#include "ghost/hooks.h"
#include "library/diagnostics/excerpt.h"
#include "library/text.h"

enum { MAX_LISTED_CALLS = 8 };

const char *ghost_error_category(ErrorKind kind) {
    static const char categories[][9] = {
        [ERROR_SYNTAX] = "syntax",     [ERROR_NAME] = "name",     [ERROR_TYPE] = "type",
        [ERROR_ARGUMENT] = "argument", [ERROR_INDEX] = "index",   [ERROR_VALUE] = "value",
        [ERROR_PROPERTY] = "property", [ERROR_IMPORT] = "import", [ERROR_THROWN] = "value",
        [ERROR_CONVERT] = "type",      [ERROR_DEPTH] = "value",
    };
    return kind < COUNT_OF(categories) && *categories[kind] ? categories[kind] : "system";
}

typedef struct Report {
    Vm *vm;
    Buffer *text;
    int margin;
    bool has_notes;
} Report;

static void begin_line(const Report *report, const char *start) {
    buffer_format(report->vm, report->text, "%*s%s", report->margin, "", start);
}

static void begin_note(Report *report) {
    if (!report->has_notes && report->margin) begin_line(report, " |\n");
    report->has_notes = true;
    begin_line(report, " = ");
}

static void add_place(const Report *report, const ErrorFrame *frame, Position position) {
    buffer_format(report->vm, report->text, "%p:%u:%u\n", frame->source->path, position.line,
                  position.column);
}

static void add_origin(Report *report, const ErrorFrame *frame) {
    Position position = source_locate(frame->source, frame->span.start);
    for (uint32_t rest = position.line; rest; rest /= 10) report->margin++;
    begin_line(report, "--> ");
    add_place(report, frame, position);
    excerpt_add(report->vm, report->text, frame->source, frame->span);
}

static void add_call(Report *report, const ErrorFrame *callee, const ErrorFrame *caller) {
    Vm *vm = report->vm;
    Span span = caller->span;
    const char *token = caller->source->text->bytes + span.start;
    begin_note(report);
    if (callee->is_top_level && (*token == '"' || *token == '\''))
        buffer_format(vm, report->text, "in import of `%.*s`", (int)(span.end - span.start - 2),
                      token + 1);
    else if (callee->is_top_level) buffer_format(vm, report->text, "in %p", callee->source->path);
    else if (callee->name) buffer_format(vm, report->text, "in %p()", callee->name);
    else buffer_add_c(vm, report->text, "in function()");
    buffer_add_c(vm, report->text, ", called at ");
    add_place(report, caller, source_locate(caller->source, span.start));
}

void ghost_report(Vm *vm, Buffer *text) {
    const Error *error = &vm->error;
    Report report = {vm, text};
    buffer_format(vm, text, "%s error: ", ghost_error_category(error->kind));
    text_add(vm, text, error->value);
    buffer_add_byte(vm, text, '\n');
    /* Ghost reports a module that does not compile without the import that asked for it. */
    const bool lists_calls =
        error->frame_count && !(error->kind == ERROR_SYNTAX && error->frames[0].is_top_level);
    uint32_t calls = lists_calls ? error->frame_count + error->skipped - 1 : 0;
    if (error->frame_count) add_origin(&report, error->frames);
    for (uint32_t i = 0; i < calls && i < MAX_LISTED_CALLS; i++)
        add_call(&report, &error->frames[i], &error->frames[i + 1]);
    if (calls > MAX_LISTED_CALLS) {
        begin_note(&report);
        buffer_format(vm, text, "and %u more calls\n", calls - MAX_LISTED_CALLS);
    }
    if (error->hint) {
        begin_note(&report);
        buffer_format(vm, text, "help: %p\n", error->hint);
    }
}
