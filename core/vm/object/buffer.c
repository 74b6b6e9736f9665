/* buffer.c: growing text. */
#include "vm/language.h"
#include "vm/run/budget.h"

void buffer_grow(Vm *vm, Buffer *buffer, uint64_t extra) {
    if (extra > MAX_LENGTH - buffer->length) vm_fail(vm, FAULT_TOO_LONG, NIL, NIL, 0);
    const uint64_t needed = buffer->length + extra + 1;
    const uint64_t roomy = (uint64_t)buffer->capacity + buffer->capacity / 2 + 120;
    buffer->bytes = blob_resize(vm, buffer->bytes, needed > roomy ? needed : roomy);
    buffer->capacity = blob_capacity(buffer->bytes);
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

static void add_padding(Vm *vm, Buffer *buffer, char filler, int count) {
    for (; count > 0; count--) buffer_add_byte(vm, buffer, filler);
}

static int read_count(const char **format, va_list *arguments) {
    if (**format == '*') {
        ++*format;
        return va_arg(*arguments, int);
    }
    int count = 0;
    for (; **format >= '0' && **format <= '9'; ++*format) count = count * 10 + **format - '0';
    return count;
}

/* Writes backward from `end`, and gives the start. */
static char *write_integer(char *end, char letter, unsigned bits) {
    const bool is_negative = letter == 'd' && (int)bits < 0;
    const unsigned radix = letter == 'x' || letter == 'X' ? 16 : 10;
    if (is_negative) bits = -bits;
    do {
        const unsigned digit = bits % radix;
        *--end = (char)(digit < 10 ? '0' + digit : letter - ('x' - 'a') + digit - 10);
    } while ((bits /= radix));
    if (is_negative) *--end = '-';
    return end;
}

/* Gives the text after the conversion at `format`. */
static const char *add_conversion(Vm *vm, Buffer *buffer, const char *format, va_list *arguments) {
    const char filler = *format == '0' ? '0' : ' ';
    const int width = read_count(&format, arguments);
    size_t length = SIZE_MAX;
    if (*format == '.') {
        format++;
        length = (size_t)read_count(&format, arguments);
    }
    char digits[NUMBER_TEXT_SIZE] = {'%'};
    const char *text = digits;
    if (*format == 's') {
        text = va_arg(*arguments, const char *);
        length = strnlen(text, length);
    } else if (*format == 'p') {
        const String *string = va_arg(*arguments, const String *);
        text = string->bytes;
        length = string_length(string);
    } else if (*format == 'g') {
        length = vm->language->format_number(va_arg(*arguments, double), digits);
    } else if (*format == 'c' || *format == '%') {
        if (*format == 'c') digits[0] = (char)va_arg(*arguments, int);
        length = 1;
    } else {
        text = write_integer(digits + sizeof digits, *format, va_arg(*arguments, unsigned));
        length = (size_t)(digits + sizeof digits - text);
    }
    vm_owe_bytes(vm, length);
    add_padding(vm, buffer, filler, width - (int)length);
    buffer_add(vm, buffer, text, length);
    return format + 1;
}

void buffer_format_list(Vm *vm, Buffer *buffer, const char *format, va_list arguments) {
    va_list remaining;
    va_copy(remaining, arguments);
    while (*format) {
        if (*format == '%') format = add_conversion(vm, buffer, format + 1, &remaining);
        else buffer_add_byte(vm, buffer, *format++);
    }
    va_end(remaining);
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
