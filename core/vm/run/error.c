/* error.c: making errors, and jumping to whatever catches them. */
#include <stdlib.h>

#include "vm/run/stack.h"
#include "vm/vm.h"

static String *format_list(Vm *vm, const char *format, va_list arguments) {
    Buffer text = {0};
    buffer_format_list(vm, &text, format, arguments);
    return buffer_finish(vm, &text);
}

String *string_format(Vm *vm, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    String *text = format_list(vm, format, arguments);
    va_end(arguments);
    return text;
}

void vm_set_error(Vm *vm, ErrorKind kind, Value value) {
    Error *error = &vm->error;
    error->kind = kind;
    error->value = value;
    error->hint = NULL;
    error->cause = NIL;
    error->needs_more_input = error->has_frames = false;
    error->frame_count = error->skipped = 0;
}

static ErrorFrame describe(const Frame *frame) {
    const Prototype *prototype = frame_prototype(frame);
    return (ErrorFrame){prototype->source, prototype->name, frame_location(frame)->span,
                        prototype->is_top_level};
}

/* Fills in the frames after the first `inner`, which are there already. */
static void capture_frames_after(Vm *vm, uint32_t inner) {
    Error *error = &vm->error;
    error->has_frames = true;
    const uint32_t total = inner + (vm->stack.frame ? stack_call_depth(vm) : 0);
    const uint32_t count = total < MAX_ERROR_FRAMES ? total : MAX_ERROR_FRAMES;
    error->frame_count = count;
    error->skipped = total - count;
    for (const Frame *frame = vm->stack.frame; inner < count && inner < MAX_ERROR_FRAMES / 2;
         frame--)
        if (frame_is_script(frame)) error->frames[inner++] = describe(frame);
    uint32_t outer = count;
    for (const Frame *frame = vm->stack.frames; outer > inner; frame++)
        if (frame_is_script(frame)) error->frames[--outer] = describe(frame);
}

void error_capture_frames(Vm *vm) {
    tier_show_frames(vm);
    if (!vm->error.has_frames && vm->stack.frame) capture_frames_after(vm, 0);
}

void error_capture_frames_around(Vm *vm, ErrorFrame place) {
    vm->error.frames[0] = place;
    capture_frames_after(vm, 1);
}

NEVER_INLINE void vm_rethrow(Vm *vm) {
    error_capture_frames(vm);
    if (vm->stack.catcher) CATCHER_JUMP(*vm->stack.catcher);
    stack_unwind(vm, vm->stack.frames);
    vm->stack.host_depth = 0;
    if (vm->panic) vm->panic(vm);
    abort(); /* The C API promises this for an error that nothing catches, in every build. */
}

void vm_throw(Vm *vm, ErrorKind kind, Value value) {
    vm_set_error(vm, kind, value);
    vm_rethrow(vm);
}

void vm_raise(Vm *vm, ErrorKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const String *message = format_list(vm, format, arguments);
    va_end(arguments);
    vm_throw(vm, kind, string_value(message));
}

void vm_raise_hinted(Vm *vm, ErrorKind kind, String *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vm_set_error(vm, kind, string_value(format_list(vm, format, arguments)));
    va_end(arguments);
    vm->error.hint = hint;
    vm_rethrow(vm);
}

void vm_fail(Vm *vm, Fault fault, Value subject, Value detail, uint32_t position) {
    vm->language->fail(vm, fault, subject, detail, position);
    __builtin_unreachable();
}

bool vm_protect(Vm *vm, void (*body)(Vm *vm, void *context), void *context) {
    tier_show_frames(vm);
    const ptrdiff_t depth = vm->stack.frame ? vm->stack.frame - vm->stack.frames : -1;
    Catcher catcher;
    catcher.outer = vm->stack.catcher;
    vm->stack.catcher = &catcher;
    if (CATCHER_SET(catcher)) {
        vm->stack.catcher = catcher.outer;
        if (depth >= 0) stack_unwind(vm, vm->stack.frames + depth);
        return false;
    }
    body(vm, context);
    vm->stack.catcher = catcher.outer;
    return true;
}
