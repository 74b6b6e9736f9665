/* buffer.h: bytes that grow at the end, in a blob. Start one as `Buffer text = {0}`. */
#pragma once
#include "vm/object/string.h"

typedef struct Buffer {
    char *bytes; /* A blob, or NULL while empty. */
    size_t length, capacity;
} Buffer;

/* Raises if the buffer would outgrow the longest string. */
void buffer_grow(Vm *vm, Buffer *buffer, uint64_t extra);

/* Room for `extra` more bytes. The caller writes them there and adds to `length`. */
static inline char *buffer_reserve(Vm *vm, Buffer *buffer, uint64_t extra) {
    if (UNLIKELY(extra >= buffer->capacity - buffer->length)) buffer_grow(vm, buffer, extra);
    return buffer->bytes + buffer->length;
}

static inline void buffer_add_byte(Vm *vm, Buffer *buffer, char byte) {
    *buffer_reserve(vm, buffer, 1) = byte;
    buffer->length++;
}

void buffer_add(Vm *vm, Buffer *buffer, const void *bytes, size_t length);
void buffer_add_c(Vm *vm, Buffer *buffer, const char *text);
void buffer_add_string(Vm *vm, Buffer *buffer, const String *string);
void buffer_add_code_point(Vm *vm, Buffer *buffer, uint32_t code_point); /* As UTF-8. */
/* The part of printf that messages need, since all of it is 9 kB of wasm: %s, %c, %d, %u, %x and %X
 * with a width, and no length modifiers. Two letters have meanings of their own, within what the
 * compiler checks: %g writes a double as the language does, and %p writes a String. */
PRINTF_LIKE(3, 4) void buffer_format(Vm *vm, Buffer *buffer, const char *format, ...);
void buffer_format_list(Vm *vm, Buffer *buffer, const char *format, va_list arguments);

/* The contents as a string. The buffer is left empty. */
String *buffer_finish(Vm *vm, Buffer *buffer);
