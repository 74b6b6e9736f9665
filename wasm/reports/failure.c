/* failure.c: from the error that ended a command to the message that reports it. */
#include <math.h>

#include "../bridge.h"
#include "library/text.h"

/* The slots of the task that words an error. Script code runs meanwhile, and may raise and catch
 * others, so the first is a copy of the Error. The last keeps alive what that refers to. */
enum { SAVED_ERROR, THROWN_VALUE, REFERENCES, HAS_STARTED, WORDING_SLOTS };

bool failure_needs_words(const Vm *vm) {
    return !is_string(vm->error.value) && vm->error.kind != ERROR_EXIT;
}

static void word_plainly(Vm *vm) {
    if (!failure_needs_words(vm)) return;
    Buffer text = {0};
    text_add_preview(vm, &text, vm->error.value, false, 1000);
    vm->error.value = string_value(buffer_finish(vm, &text));
}

static Value wording_stage(Vm *vm, Value *slots, Value text) {
    if (slots[HAS_STARTED] == NIL) {
        slots[HAS_STARTED] = TRUE_VALUE;
        task_catch(vm, false);
        return task_await(vm, text_of(vm, slots[THROWN_VALUE]));
    }
    if (text != UNSET) {
        vm->error = *(Error *)as_blob(slots[SAVED_ERROR]);
        vm->error.value = text;
    }
    word_plainly(vm);
    vm_rethrow(vm);
}

static Value start_wording(Vm *vm, void *unused) {
    const Error *error = &vm->error;
    List *references = as_list(LIST_OF(vm, error->cause));
    if (error->hint) list_append(vm, references, string_value(error->hint));
    for (uint32_t i = 0; i < error->frame_count; i++) {
        const ErrorFrame *frame = &error->frames[i];
        if (frame->source) list_append(vm, references, object_value(frame->source));
        if (frame->name) list_append(vm, references, string_value(frame->name));
    }
    const Value saved = blob_value(memcpy(blob_new(vm, sizeof *error), error, sizeof *error));
    Value *slots = task_begin(vm, wording_stage, WORDING_SLOTS);
    slots[SAVED_ERROR] = saved;
    slots[THROWN_VALUE] = error->value;
    slots[REFERENCES] = list_value(references);
    return PENDING;
}

static void run_wording(Vm *vm, void *unused) { vm_run(vm, start_wording, NULL, true); }

bool failure_word(Vm *vm) { return !vm_protect(vm, run_wording, NULL); }

static void write_error(Vm *vm, void *message) {
    word_plainly(vm);
    *(const uint64_t **)message = wire_write(vm, describe_error(vm));
}

const uint64_t *failure_write(Vm *vm) {
    /* The limit that ended a run must not also stop its report. */
    const Limits limits = vm->budget.limits;
    const double deadline = vm->budget.deadline;
    const uint64_t *message = NULL;
    vm_set_limits(vm, limits_none());
    vm->budget.deadline = INFINITY;
    vm_protect(vm, write_error, (void *)&message);
    vm_set_limits(vm, limits);
    vm->budget.deadline = deadline;
    return message;
}
