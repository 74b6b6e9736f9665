/* streams.c: the host's reads and writes, with their failures raised as errors. */
#include "library/streams.h"

#include "library/system/files.h"
#include "library/system/waiting.h"

void stream_check(Vm *vm, int error) {
    if (!error) return;
    /* A wait that was cut short by a cancellation or the time limit is reported as that. */
    vm_check_limits(vm);
    vm_raise(vm, ERROR_SYSTEM, "%s", system_error_text(error));
}

void stream_write(Vm *vm, HostFile *file, const char *bytes, size_t length) {
    const Host *host = vm->host;
    if (file == host->stream(vm, STREAM_OUTPUT) || file == host->stream(vm, STREAM_ERROR))
        vm_charge_output(vm, length);
    vm_charge_bytes(vm, length);
    if (length) stream_check(vm, host->write(vm, file, bytes, length));
}

void output_write(Vm *vm, const char *bytes, size_t length) {
    stream_write(vm, vm->host->stream(vm, STREAM_OUTPUT), bytes, length);
}

void stream_flush(Vm *vm, HostFile *file) { stream_check(vm, vm->host->flush(vm, file)); }

int stream_add(Vm *vm, HostFile *file, Buffer *text, uint64_t most, bool one_line) {
    enum { FIRST_READ = 100, LARGEST_READ = 1 << 20 };
    while (text->length < most) {
        char *end = buffer_reserve(vm, text, FIRST_READ);
        size_t length = text->capacity - text->length - 1;
        if (length > LARGEST_READ) length = LARGEST_READ;
        if (length > most - text->length) length = (size_t)(most - text->length);
        int error = vm->host->read(vm, file, end, &length, one_line);
        if (error || !length) return error;
        text->length += length;
        vm_charge_bytes(vm, length);
        if (one_line && end[length - 1] == '\n') break;
    }
    return 0;
}

String *stream_read(Vm *vm, HostFile *file, uint64_t most) {
    Buffer text = {0};
    stream_check(vm, stream_add(vm, file, &text, most, false));
    return buffer_finish(vm, &text);
}

String *stream_read_line(Vm *vm, HostFile *file, LineKind kind) {
    Buffer text = {0};
    stream_check(vm, stream_add(vm, file, &text, UINT64_MAX, true));
    const uint32_t mark =
        kind == LINE_FIRST_TEXT ? byte_order_mark_size(text.bytes, text.length) : 0;
    if (mark) memmove(text.bytes, text.bytes + mark, text.length -= mark);
    if (!text.length) return NULL;
    if (text.bytes[text.length - 1] == '\n') {
        text.length--;
        if (kind != LINE_BINARY && text.length && text.bytes[text.length - 1] == '\r')
            text.length--;
    }
    return buffer_finish(vm, &text);
}

Value input_ask(Vm *vm, Value self, Args args) {
    const String *prompt = args.count ? arg_string(args, 0) : NULL;
    if (prompt && string_length(prompt)) output_write(vm, prompt->bytes, string_length(prompt));
    /* Whoever is to answer must first see the question. */
    stream_flush(vm, vm->host->stream(vm, STREAM_OUTPUT));
    if (!host_has_input(vm, A_LINE)) return call_when_ready(vm, input_ask, self, (Args){0});
    const LineKind kind = vm->has_read_input ? LINE_TEXT : LINE_FIRST_TEXT;
    vm->has_read_input = true;
    const String *line = stream_read_line(vm, vm->host->stream(vm, STREAM_INPUT), kind);
    return line ? string_value(line) : NIL;
}
