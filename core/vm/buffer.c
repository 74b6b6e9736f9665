/* buffer.c: growing text. */
#include <stdio.h>

#include "vm/vm.h"

void buffer_grow(Vm *vm, Buffer *buffer, uint64_t extra) {
    if (extra > MAX_LENGTH - buffer->length) vm_fail(vm, FAULT_TOO_LONG, NIL, NIL, 0);
    const uint64_t needed = buffer->length + extra + 1;
    const uint64_t roomy = (uint64_t)buffer->capacity + buffer->capacity / 2 + 120;
    buffer->bytes = block_resize(vm, buffer->bytes, needed > roomy ? needed : roomy);
    buffer->capacity = block_capacity(buffer->bytes);
}

void buffer_add(Vm *vm, Buffer *buffer, const void *bytes, size_t length) {
    copy_bytes(buffer_reserve(vm, buffer, length), bytes, length);
    buffer->length += length;
}

void buffer_add_c(Vm *vm, Buffer *buffer, const char *text) {
    buffer_add(vm, buffer, text, strlen(text));
}

void buffer_add_string(Vm *vm, Buffer *buffer, const String *string) {
    buffer_add(vm, buffer, string->bytes, string_length(string));
}

void buffer_add_code_point(Vm *vm, Buffer *buffer, uint32_t code_point) {
    static const uint8_t lead_bits[] = {0, 0xC0, 0xE0, 0xF0};
    const size_t trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    char *bytes = buffer_reserve(vm, buffer, 4);
    for (size_t index = trailing; index > 0; index--, code_point >>= 6)
        bytes[index] = (char)(0x80 | (code_point & 0x3F));
    bytes[0] = (char)(lead_bits[trailing] | code_point);
    buffer->length += trailing + 1;
}

void buffer_format_list(Vm *vm, Buffer *buffer, const char *format, va_list arguments) {
    for (size_t needed = 64;;) {
        char *end = buffer_reserve(vm, buffer, needed);
        const size_t room = buffer->capacity - buffer->length;
        va_list copy;
        va_copy(copy, arguments);
        needed = (size_t)vsnprintf(end, room, format, copy);
        va_end(copy);
        if (needed >= room) continue;
        buffer->length += needed;
        return;
    }
}

void buffer_format(Vm *vm, Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(vm, buffer, format, arguments);
    va_end(arguments);
}

String *buffer_finish(Vm *vm, Buffer *buffer) {
    String *string = string_new(vm, buffer->bytes, buffer->length);
    *buffer = (Buffer){0};
    return string;
}
