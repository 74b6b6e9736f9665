/* report.c: Tea's two forms of report, for compile errors and for the rest. Tools parse both. */
#include "library/text.h"
#include "tea/hooks.h"

static Value start_text(Vm *vm, void *value) { return text_of(vm, *(Value *)value); }

static void convert_to_text(Vm *vm, void *value) {
    *(Value *)value = vm_run(vm, start_text, value, false);
}

/* A thrown value may have `tostring` methods in it. They can collect garbage and raise errors of
 * their own, so the error and the text so far are put somewhere safe while they run. */
static Value run_tostring_methods(Vm *vm, const Buffer *text) {
    Error error = vm->error;
    List *kept = list_from(vm, (Value[]){error.value, error.cause}, 2);
    if (text->bytes) list_append(vm, kept, blob_value(text->bytes));
    for (uint32_t index = 0; index < error.frame_count; index++) {
        list_append(vm, kept, object_value(error.frames[index].source));
        if (error.frames[index].name) list_append(vm, kept, string_value(error.frames[index].name));
    }
    task_begin(vm, NULL, 1)[0] = list_value(kept);
    Value message = error.value;
    vm_protect(vm, convert_to_text, &message);
    task_end(vm);
    vm->error = error;
    return message;
}

static void add_place(Vm *vm, Buffer *text, const ErrorFrame *frame, const char *after_path) {
    buffer_format(vm, text, "File %p%s [line %u]", frame->source->path, after_path,
                  source_locate(frame->source, frame->span.start).line);
}

static void add_trace(Vm *vm, Buffer *text, const Error *error) {
    for (uint32_t index = 0; index < error->frame_count; index++) {
        const ErrorFrame *frame = &error->frames[index];
        if (error->skipped && index == MAX_ERROR_FRAMES / 2)
            buffer_format(vm, text, "... %u more calls ...\n", error->skipped);
        add_place(vm, text, frame, "");
        buffer_add_c(vm, text, " in function ");
        if (frame->name) buffer_add_string(vm, text, frame->name);
        else buffer_add_c(vm, text, frame->is_top_level ? "<script>" : "<anonymous>");
        buffer_add_byte(vm, text, '\n');
    }
}

void tea_report(Vm *vm, Buffer *text) {
    const Error *error = &vm->error;
    bool is_compile_error = error->kind == ERROR_SYNTAX && error->frame_count > 0;
    if (is_compile_error) {
        add_place(vm, text, &error->frames[0], ",");
        buffer_add_c(vm, text, ": ");
    }
    bool may_run_scripts = is_object(error->value) && !is_string(error->value);
    text_add(vm, text, may_run_scripts ? run_tostring_methods(vm, text) : error->value);
    buffer_add_byte(vm, text, '\n');
    if (!is_compile_error) add_trace(vm, text, error);
}
